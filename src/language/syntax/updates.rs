//! `leave(result, name=value, …)`: a rule's result, with the shared numbers that the move changes.

use super::cursor::TokenCursor;
use super::misread_results::has_negated_count;
use super::tree::{Expr, Update};
use crate::language::fault::{Fallible, Fault, Location};
use crate::prose::quoted;

pub(super) const LEAVE: &str = "leave";

/// The mistake of a `leave` that is not a rule's whole result.
pub(super) fn misplaced_leave(location: Location) -> Fault {
    location.mistake(
        "`leave` must be the whole result of a rule, as in `leave(n - k, last=k) for k in (1, 2)`. \
         To choose between two, write two rules, each with its own `if`.",
    )
}

impl TokenCursor {
    /// From the word `leave` to its closing bracket.
    pub(super) fn leave(&mut self) -> Fallible<(Expr, Vec<Update>)> {
        let start = self.location();
        self.advance();
        let opened = self.location();
        self.advance();
        if self.keyword().is_some() || self.is_at(")") {
            let cause = "`leave` first takes what is left of the heap. To keep the heap as it is, \
                         give it again, as in `leave(n, can_pass=0)`.";
            return Err(self.location().mistake(cause));
        }
        let (result, mut updates) = (self.nested(Self::expression)?, Vec::new());
        while self.eat(",") && !self.is_at(")") {
            updates.push(self.update(&updates)?);
        }
        self.close(")", opened)?;
        let is_part_of_more = match self.is_at("if") {
            true => self.has_else(),
            false => self.is_at(",") || self.is_at("or") || self.is_at("and"),
        };
        if is_part_of_more { Err(misplaced_leave(start)) } else { Ok((result, updates)) }
    }

    fn update(&mut self, earlier: &[Update]) -> Fallible<Update> {
        let location = self.location();
        let Some(name) = self.keyword().map(str::to_owned) else {
            return Err(location.mistake(
                "After what is left, `leave` takes shared numbers by name, as in \
                 `leave(n - k, last=k)`. To leave two heaps, write `leave([a, b], …)`.",
            ));
        };
        if earlier.iter().any(|update| update.name == name) {
            return Err(location.mistake(format!("{} is set twice. Set it once.", quoted(&name))));
        }
        self.advance();
        self.advance();
        let value = self.nested(Self::expression)?;
        if has_negated_count(&value) {
            return Err(value.location.mistake(
                "A negative shared number is no move, so this rule gives none. Number the turns 0 \
                 and 1, and write `turn=1 - turn`.",
            ));
        }
        Ok(Update { name, location, value })
    }
}
