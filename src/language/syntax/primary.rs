//! The expressions that operators join: numbers, names, brackets, calls, indices and slices.

use super::advice::{for_name, function_names};
use super::cursor::TokenCursor;
use super::function::Function;
use super::lexer::Token;
use super::tree::{Comprehension, Expr, ExprKind};
use crate::language::fault::{Fallible, Location};
use crate::language::value::RuleValue;
use crate::prose::quoted;

/// What stands between two brackets.
enum Contents {
    /// One expression with no comma.
    Single(Expr),
    Several(Vec<Expr>),
    Generator(Expr),
}

impl TokenCursor {
    pub(super) fn primary(&mut self) -> Fallible<Expr> {
        let mut expr = self.atom()?;
        loop {
            let location = self.location();
            if self.is_at("(") {
                return Err(location.mistake("An operator is missing. Write a product with `*`."));
            }
            if !self.eat("[") {
                return Ok(expr);
            }
            let kind = self.nested(|cursor| cursor.subscript(expr))?;
            self.close("]", location)?;
            expr = Expr::new(kind, location)?;
        }
    }

    fn atom(&mut self) -> Fallible<Expr> {
        let location = self.location();
        let token = self.peek().clone();
        let kind = match token {
            Token::Number(number) => ExprKind::Constant(RuleValue::Number(number)),
            Token::Symbol(truth @ ("True" | "False")) => {
                ExprKind::Constant((truth == "True").into())
            }
            Token::Name(name) => {
                self.advance();
                let is_call = self.is_at("(");
                let kind = if is_call { self.call(&name, location)? } else { ExprKind::Name(name) };
                return Expr::new(kind, location);
            }
            Token::Symbol("(") => {
                return match self.contents(")")? {
                    Contents::Single(expr) | Contents::Generator(expr) => Ok(expr),
                    Contents::Several(items) => Expr::new(ExprKind::Tuple(items), location),
                };
            }
            Token::Symbol("[") => {
                let kind = match self.contents("]")? {
                    Contents::Single(item) => ExprKind::List(vec![item]),
                    Contents::Several(items) => ExprKind::List(items),
                    Contents::Generator(items) => ExprKind::Call(Function::List, vec![items]),
                };
                return Expr::new(kind, location);
            }
            _ => return Err(self.unexpected("a number, a name or a bracket")),
        };
        self.advance();
        Expr::new(kind, location)
    }

    /// From an opening bracket to its `closing` one.
    fn contents(&mut self, closing: &str) -> Fallible<Contents> {
        let opened = self.location();
        self.advance();
        let contents = self.nested(|cursor| {
            if cursor.is_at(closing) {
                return Ok(Contents::Several(Vec::new()));
            }
            let first = cursor.expression()?;
            if cursor.is_at("for") {
                let comprehension = Comprehension::checked(first, cursor.clauses()?)?;
                let kind = ExprKind::Generator(Box::new(comprehension));
                return Expr::new(kind, opened).map(Contents::Generator);
            }
            match cursor.is_at(",") {
                true => cursor.rest_of_list(first).map(Contents::Several),
                false => Ok(Contents::Single(first)),
            }
        })?;
        if let (Contents::Several(items), Token::Mistake(_)) = (&contents, self.peek())
            && let Some(Expr { kind: ExprKind::Name(name), location, .. }) = items.last()
            && ["key", "reverse", "default", "repeat", "start"].contains(&&**name)
        {
            return Err(location.mistake(
                "Arguments have no names here. Write `sorted(x)[::-1]` to sort downwards, \
                 `max(x + [0])` for a default, and `product(x, x)` to repeat.",
            ));
        }
        self.close(closing, opened)?;
        Ok(contents)
    }

    fn call(&mut self, name: &str, location: Location) -> Fallible<ExprKind> {
        let Some(function) = Function::named(name) else {
            let functions = function_names();
            let mut advice = for_name(name, &functions);
            if advice.is_empty() {
                advice =
                    format!("A product needs `*`. The functions are {}.", functions.join(", "));
            }
            return Err(
                location.mistake(format!("There is no function {}. {advice}", quoted(name)))
            );
        };
        let arguments = match self.contents(")")? {
            Contents::Single(only) | Contents::Generator(only) => vec![only],
            Contents::Several(arguments) => arguments,
        };
        let signature = function.signature();
        if !signature.arguments.contains(&arguments.len()) {
            let amount =
                if arguments.len() < *signature.arguments.start() { "few" } else { "many" };
            let cause = format!("`{name}` has too {amount} arguments. Write {}.", signature.usage);
            return Err(location.mistake(cause));
        }
        Ok(ExprKind::Call(function, arguments))
    }

    /// What follows `items[`.
    fn subscript(&mut self, items: Expr) -> Fallible<ExprKind> {
        let mut bounds = [None, None, None];
        if !self.is_at(":") {
            let index = self.expression()?;
            if !self.is_at(":") {
                if self.is_at(",") {
                    return Err(self.location().mistake("Write two indices as `items[i][j]`."));
                }
                return Ok(ExprKind::Index(Box::new([items, index])));
            }
            bounds[0] = Some(index);
        }
        for bound in &mut bounds[1..] {
            if self.eat(":") && !self.is_at(":") && !self.is_at("]") {
                *bound = Some(self.expression()?);
            }
        }
        Ok(ExprKind::Slice(Box::new(items), Box::new(bounds)))
    }
}
