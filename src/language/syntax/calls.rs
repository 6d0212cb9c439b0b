//! Calls of functions and of methods, and their arguments.

use super::advice::{for_name, function_names};
use super::cursor::TokenCursor;
use super::function::Function;
use super::lexer::Token;
use super::tree::{Expr, ExprKind};
use super::updates::{LEAVE, misplaced_leave};
use crate::language::fault::{Fallible, Location};
use crate::prose::{listed, quoted};

impl TokenCursor {
    /// From the bracket after `name`.
    pub(super) fn call(&mut self, name: &str, location: Location) -> Fallible<ExprKind> {
        let Some(function) = Function::named(name) else {
            if name == LEAVE {
                return Err(misplaced_leave(location));
            }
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
        Ok(ExprKind::Call(function, self.arguments(function, location)?))
    }

    /// From the dot after `receiver`.
    pub(super) fn method_call(&mut self, receiver: Expr) -> Fallible<Expr> {
        let location = self.location();
        self.advance();
        let is_named = |name| matches!(self.peek(), Token::Name(next) if next == name);
        let method = Function::methods().find(|method| is_named(method.name));
        let advice =
            if let Token::Name(name) = self.peek() { for_name(name, &[]) } else { String::new() };
        self.advance();
        let Some(method) = method.filter(|_| self.is_at("(")) else {
            let methods = listed(Function::methods().map(|method| method.usage), "and");
            let advice = match &*advice {
                "" => "There are no modules: write `isqrt(n)`, not `math.isqrt(n)`.",
                advice => advice,
            };
            return Err(location.mistake(format!("The only methods are {methods}. {advice}")));
        };
        let mut arguments = self.arguments(method.function, location)?;
        arguments.insert(0, receiver);
        Expr::new(ExprKind::Call(method.function, arguments), location)
    }

    /// From the opening bracket to the closing one.
    fn arguments(&mut self, function: Function, call: Location) -> Fallible<Vec<Expr>> {
        let opened = self.location();
        self.advance();
        let mut arguments = self.nested(|cursor| {
            let mut arguments = Vec::new();
            while !cursor.is_at(")") {
                let argument = cursor.argument(function)?;
                if cursor.is_at("for") && arguments.is_empty() && !argument.is_spread() {
                    return Ok(vec![cursor.generator(argument, opened)?]);
                }
                let is_last = matches!(argument.kind, ExprKind::Repeat(_));
                arguments.push(argument);
                if !cursor.eat(",") || is_last || cursor.is_at_end_of_rule() {
                    break;
                }
            }
            Ok(arguments)
        })?;
        self.close(")", opened)?;
        // With `*`, the arguments can be counted only when the rule runs.
        if !arguments.iter().any(Expr::is_spread) {
            function.signature().check_count(arguments.len()).map_err(|fault| fault.at(call))?;
        }
        arguments.shrink_to_fit();
        Ok(arguments)
    }

    fn argument(&mut self, function: Function) -> Fallible<Expr> {
        let location = self.location();
        match self.keyword() {
            Some("repeat") if function == Function::Product => self.advance(),
            Some("key" | "reverse" | "default" | "repeat" | "start" | "r" | "mod") => {
                return Err(location.mistake(
                    "The only argument with a name is `repeat=` of `product`. Write \
                     `combinations(x, 2)` with no name, `sorted(x)[::-1]` to sort downwards, and \
                     `max(x + [0])` for a default.",
                ));
            }
            _ => return self.item(),
        }
        self.advance();
        Expr::new(ExprKind::Repeat(Box::new(self.expression()?)), location)
    }
}
