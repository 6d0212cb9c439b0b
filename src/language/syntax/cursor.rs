//! The parser's place among the tokens.

use super::lexer::{Token, WHOLE_NUMBERS, tokens};
use super::tree::check_depth;
use crate::language::fault::{Fallible, Fault, Location};
use crate::prose::quoted;

pub(super) struct TokenCursor {
    /// The next token is last.
    tokens: Vec<(Token, Location)>,
    depth: u32,
}

impl TokenCursor {
    pub fn new(text: &str, field: &str) -> Fallible<Self> {
        let mut tokens = tokens(text, field)?;
        tokens.reverse();
        Ok(Self { tokens, depth: 0 })
    }

    pub fn peek(&self) -> &Token {
        &self.tokens[self.tokens.len() - 1].0
    }

    /// The name that comes next, if `=` follows it.
    pub fn keyword(&self) -> Option<&str> {
        match &*self.tokens {
            [.., (Token::Symbol("="), _), (Token::Name(name), _)] => Some(name),
            _ => None,
        }
    }

    /// Whether a call of the function `name` comes next.
    pub fn is_at_call(&self, name: &str) -> bool {
        matches!(&*self.tokens, [.., (Token::Symbol("("), _), (Token::Name(next), _)] if next == name)
    }

    pub fn location(&self) -> Location {
        self.tokens[self.tokens.len() - 1].1
    }

    pub fn advance(&mut self) {
        self.tokens.truncate((self.tokens.len() - 1).max(1));
    }

    pub fn is_at(&self, symbol: &str) -> bool {
        matches!(self.peek(), Token::Symbol(next) if *next == symbol)
    }

    pub fn is_at_end_of_rule(&self) -> bool {
        matches!(self.peek(), Token::Separator | Token::End)
    }

    /// Whether the condition of the `if` that comes next is followed by `else`.
    pub fn has_else(&self) -> bool {
        let mut open_brackets = 0;
        for (token, _) in self.tokens.iter().rev().skip(1) {
            match token {
                Token::Symbol("(" | "[" | "{") => open_brackets += 1,
                Token::Symbol(")" | "]" | "}") => open_brackets -= 1,
                Token::Symbol("else") if open_brackets == 0 => return true,
                Token::Symbol("if" | "for") | Token::Separator if open_brackets == 0 => break,
                _ => {}
            }
        }
        false
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let found = self.is_at(symbol);
        if found {
            self.advance();
        }
        found
    }

    /// Takes the bracket that closes the one at `opened`.
    pub fn close(&mut self, bracket: &str, opened: Location) -> Fallible<()> {
        if self.is_at_end_of_rule() {
            return Err(opened.mistake(format!("This bracket is never closed. Add `{bracket}`.")));
        }
        if self.eat(bracket) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`,` or `{bracket}`")))
        }
    }

    /// Parses something that may hold itself, with a bound on the recursion.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        self.depth += 1;
        check_depth(self.depth)?;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// The mistake of finding the next token in place of `expected`.
    pub fn unexpected(&self, expected: &str) -> Fault {
        let found = match self.peek() {
            Token::Mistake(advice) => return self.location().mistake(advice),
            Token::Symbol("=") => {
                return self.location().mistake(
                    "A rule cannot assign. Write `==` to compare, or just what is left, as in `n - 1`.",
                );
            }
            Token::Symbol(".") => return self.location().mistake(WHOLE_NUMBERS),
            Token::Number(number) => format!("`{number}`"),
            Token::Name(name) => quoted(name),
            Token::Symbol(symbol) => format!("`{symbol}`"),
            Token::Separator => "`;` or a line end".to_owned(),
            Token::End => "the end".to_owned(),
        };
        let advice = match self.peek() {
            Token::Name(name) if name == "is" => " Write `==` to compare.",
            Token::Name(name) if name == "mod" => " Write a remainder as `a % b`.",
            Token::Name(name) if name == "xor" => " Write `xor(a, b)`.",
            Token::Name(name) if ["where", "when", "while"].contains(&&**name) => " Write `if`.",
            Token::Name(name) if ["to", "from"].contains(&&**name) => {
                " For 1 to 3, write `for k in range(1, 4)`."
            }
            Token::Name(_) if expected.starts_with("an operator") => {
                " A product needs `*`, and a comment starts with `#`."
            }
            Token::Symbol("if") => " A condition with no `else` goes after the `for` parts.",
            Token::Symbol("for") => " A rule starts with its result: `n - k for k in [1, 2]`.",
            Token::Symbol("*") => {
                " `*` unpacks only in a call or among items in brackets, as in `(a, *rest)`."
            }
            Token::Number(_) if expected != "a name" => " In a link, a `+` must be written `%2B`.",
            _ => "",
        };
        self.location().mistake(format!("Expected {expected}, but found {found}.{advice}"))
    }
}
