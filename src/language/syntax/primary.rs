//! The expressions that operators join: numbers, names, indices and slices.

use super::cursor::TokenCursor;
use super::function::Function;
use super::lexer::Token;
use super::tree::{Expr, ExprKind};
use crate::language::fault::Fallible;
use crate::language::value::RuleValue;

impl TokenCursor {
    pub(super) fn primary(&mut self) -> Fallible<Expr> {
        let mut expr = self.atom()?;
        loop {
            let location = self.location();
            if self.is_at("(") {
                return Err(location.mistake("An operator is missing. Write a product with `*`."));
            }
            if self.is_at(".") {
                expr = self.method_call(expr)?;
                continue;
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
            Token::Symbol("(") => return self.brackets(Function::Tuple, ")"),
            Token::Symbol("[") => return self.brackets(Function::List, "]"),
            Token::Symbol("{") => return self.brackets(Function::Set, "}"),
            _ => return Err(self.unexpected("a number, a name or a bracket")),
        };
        self.advance();
        Expr::new(kind, location)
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
