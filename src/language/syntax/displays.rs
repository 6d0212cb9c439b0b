//! What stands in brackets: tuples, lists, sets and comprehensions.

use super::cursor::TokenCursor;
use super::function::Function;
use super::tree::{Expr, ExprKind};
use crate::language::arithmetic::Operator;
use crate::language::fault::{Fallible, Location};

const NO_DICTIONARIES: &str = "There are no dictionaries. Look a number up in a list, as in \
                               `table[k]`, and write an empty set as `set()`.";

impl TokenCursor {
    /// From an opening bracket to its `closing` one. `kind` is the function that makes the same
    /// kind of value.
    pub(super) fn brackets(&mut self, kind: Function, closing: &str) -> Fallible<Expr> {
        let opened = self.location();
        self.advance();
        let contents = self.nested(|cursor| {
            let first = if cursor.is_at(closing) { None } else { Some(cursor.item()?) };
            if kind == Function::Set && (first.is_none() || cursor.is_at(":")) {
                return Err(opened.mistake(NO_DICTIONARIES));
            }
            let Some(first) = first else { return display(kind, Vec::new(), opened) };
            match (kind, first.is_spread()) {
                (Function::Tuple, false) if cursor.is_at("for") => cursor.generator(first, opened),
                (_, false) if cursor.is_at("for") => {
                    Expr::new(ExprKind::Call(kind, vec![cursor.generator(first, opened)?]), opened)
                }
                (Function::Tuple, false) if !cursor.is_at(",") => Ok(first.bracketed()),
                (Function::Tuple, true) if !cursor.is_at(",") => {
                    Err(first.location.mistake("A tuple needs a comma: write `(*items,)`."))
                }
                _ => display(kind, cursor.rest_of_list(first)?, opened),
            }
        })?;
        self.close(closing, opened)?;
        Ok(contents)
    }

    /// An expression, which may have `*` before it.
    pub(super) fn item(&mut self) -> Fallible<Expr> {
        let location = self.location();
        if !self.eat("*") {
            return self.expression();
        }
        Expr::new(ExprKind::Starred(Box::new(self.expression()?)), location)
    }

    /// `first`, and the items that follow it after commas.
    pub(super) fn rest_of_list(&mut self, first: Expr) -> Fallible<Vec<Expr>> {
        let mut items = vec![first];
        while self.eat(",")
            && !([")", "]", "}"].iter().any(|end| self.is_at(end)) || self.is_at_end_of_rule())
        {
            items.push(self.item()?);
        }
        Ok(items)
    }
}

/// A tuple, list or set that is written out. `{a, b}` is read as `set([a, b])`, and `(a, *rest)`
/// as `(a,) + tuple(rest)`.
pub(super) fn display(kind: Function, items: Vec<Expr>, location: Location) -> Fallible<Expr> {
    if kind == Function::Set {
        let list = display(Function::List, items, location)?;
        return Expr::new(ExprKind::Call(kind, vec![list]), location);
    }
    let written = if kind == Function::Tuple { ExprKind::Tuple } else { ExprKind::List };
    let (mut pieces, mut items) = (Vec::new(), items.into_iter().peekable());
    while let Some(item) = items.next() {
        pieces.push(match item.kind {
            ExprKind::Starred(source) => {
                Expr::new(ExprKind::Call(kind, vec![*source]), item.location)?
            }
            _ => {
                let more = std::iter::from_fn(|| items.next_if(|next| !next.is_spread()));
                Expr::new(written([item].into_iter().chain(more).collect()), location)?
            }
        });
    }
    let mut pieces = pieces.into_iter();
    let first = pieces.next().map_or_else(|| Expr::new(written(Vec::new()), location), Ok)?;
    pieces.try_fold(first, |joined, piece| {
        Expr::new(ExprKind::Binary(Operator::Add, Box::new([joined, piece])), location)
    })
}
