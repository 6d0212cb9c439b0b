//! Cutting the text into tokens.

use super::advice::FOR_SYMBOLS;
use crate::language::fault::{Fallible, Fault, Location, RULES_LENGTH};
use crate::prose::quoted;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Token {
    Number(i64),
    Name(String),
    /// An operator, a bracket or a keyword.
    Symbol(&'static str),
    /// `;`, or a line end outside brackets.
    Separator,
    /// Something that the language does not have, with advice. The parser reports it on reaching
    /// it, so that the first mistake in the text is the one shown.
    Mistake(String),
    End,
}

const KEYWORDS: [&str; 9] = ["for", "in", "if", "else", "and", "or", "not", "True", "False"];

/// Longer symbols come first.
const SYMBOLS: [&str; 27] = [
    "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "+", "-", "*", "%", "&", "|", "<", ">", "(",
    ")", "[", "]", "{", "}", "~", ",", ":", ".", "=",
];

/// No rule starts with one of these, so a line that does goes on with the rule above it.
const CONTINUATIONS: [&str; 5] = ["for", "if", "else", "and", "or"];

pub(super) const WHOLE_NUMBERS: &str = "Numbers are whole. For a half, write `n // 2`.";

fn is_in_word(character: char) -> bool {
    character.is_alphabetic() || character.is_ascii_digit() || character == '_'
}

/// Whether a rule could use `text` as a name.
pub(crate) fn is_name(text: &str) -> bool {
    let starts_well = text.starts_with(|first: char| !first.is_ascii_digit());
    starts_well && text.chars().all(|c| is_in_word(c) && plain(c) == c) && !KEYWORDS.contains(&text)
}

/// The ASCII for what word processors and East Asian keyboards put in its place.
fn plain(character: char) -> char {
    match character {
        '−' | '–' => '-',
        '×' | '·' => '*',
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        '\u{200b}' | '\u{feff}' => ' ',
        _ => character,
    }
}

/// The tokens of `text`. The last is `End` or a `Mistake`.
pub(super) fn tokens(text: &str, field: &str) -> Fallible<Vec<(Token, Location)>> {
    if text.chars().nth(RULES_LENGTH.value as usize).is_some() {
        let detail = format!("`{field}` is too long. Put long lists of numbers in `constants`.");
        return Err(Fault::from(RULES_LENGTH.exceeded(detail).at(field)));
    }
    let text: String = text.replace("\r\n", "\n").replace('\r', "\n").chars().map(plain).collect();
    let mut rest = text.as_str();
    let mut location = Location { line: 1, column: 1 };
    let mut tokens = Vec::new();
    let mut open_brackets = 0;
    // Where the tokens end, less the line ends that follow them.
    let mut solid = 0;
    while let Some(first) = rest.chars().next() {
        let (token, length) = match first {
            '\n' => ((open_brackets == 0).then_some(Token::Separator), 1),
            '\\' if rest.starts_with("\\\n") => (None, 2),
            '#' => (None, rest.find('\n').unwrap_or(rest.len())),
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ => {
                let (token, length) = token(rest, first);
                (Some(token), length)
            }
        };
        match token {
            Some(Token::Symbol("(" | "[" | "{")) => open_brackets += 1,
            Some(Token::Symbol(")" | "]" | "}")) => open_brackets -= 1,
            Some(Token::Symbol(word)) if CONTINUATIONS.contains(&word) => tokens.truncate(solid),
            Some(mistake @ Token::Mistake(_)) => {
                tokens.push((mistake, location));
                return Ok(tokens);
            }
            _ => {}
        }
        if let Some(token) = token {
            tokens.push((token, location));
            solid = if first == '\n' { solid } else { tokens.len() };
        }
        let (taken, after) = rest.split_at(length);
        location = match taken.ends_with('\n') {
            true => Location { line: location.line + 1, column: 1 },
            false => {
                Location { column: location.column + taken.chars().count() as u16, ..location }
            }
        };
        rest = after;
    }
    tokens.push((Token::End, location));
    Ok(tokens)
}

/// The token that `rest` starts with, and its length in bytes.
fn token(rest: &str, first: char) -> (Token, usize) {
    if is_in_word(first) {
        let word = &rest[..rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())];
        let token = match KEYWORDS.iter().find(|keyword| **keyword == word) {
            Some(keyword) => Token::Symbol(keyword),
            None if first.is_ascii_digit() => number(word, &rest[word.len()..]),
            None => Token::Name(word.to_owned()),
        };
        return (token, word.len());
    }
    let symbol = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol));
    let foreign = FOR_SYMBOLS.iter().find(|(foreign, _)| rest.starts_with(foreign));
    let token = match (first, symbol, foreign) {
        (_, _, Some((foreign, advice))) if foreign.len() > symbol.map_or(0, str::len) => {
            Token::Mistake((*advice).to_owned())
        }
        (_, Some(symbol), _) => return (Token::Symbol(symbol), symbol.len()),
        (';', ..) => Token::Separator,
        ('≤', ..) => Token::Symbol("<="),
        ('≥', ..) => Token::Symbol(">="),
        ('≠', ..) => Token::Symbol("!="),
        _ => Token::Mistake(format!(
            "`{}` has no meaning in a rule. Take it out.",
            first.escape_debug()
        )),
    };
    (token, first.len_utf8())
}

fn number(word: &str, after: &str) -> Token {
    let lower = word.to_ascii_lowercase().replace('_', "");
    let (digits, radix) = match lower.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0o", digits)) => (digits, 8),
        Some(("0b", digits)) => (digits, 2),
        _ => (lower.as_str(), 10),
    };
    let is_whole = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
    // `1.` is a fraction too, but `1..3` gets advice of its own.
    let has_fraction = after.starts_with('.') && !after.starts_with("..");
    let word = quoted(word);
    Token::Mistake(match i64::from_str_radix(digits, radix) {
        _ if !is_whole => format!(
            "{word} is not a number. Write a product as `2*k`, a million as `10**6`, and a space \
             before a word."
        ),
        _ if has_fraction => WHOLE_NUMBERS.to_owned(),
        Ok(value) if value > 0 && radix == 10 && digits.starts_with('0') => {
            format!("{word} starts with 0. Write it without, and with no commas in a number.")
        }
        Ok(value) => return Token::Number(value),
        Err(_) => format!("{word} is too large. The largest number is 2**63 - 1."),
    })
}
