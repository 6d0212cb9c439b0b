//! Mistakes in rules, and the limits of the language.

use std::fmt::Display;

use crate::error::Error;
use crate::limits::Limit;

pub(crate) const RULES_LENGTH: Limit = Limit {
    name: "rules_length",
    value: 4_000,
    description: "Characters in `rules`, `state`, `valid` or a claim",
};

pub(crate) const RULES_DEPTH: Limit = Limit {
    name: "rules_depth",
    value: 100,
    description: "Operations, brackets and loops nested one inside another in a rule",
};

pub(crate) const RULE_ITEMS: Limit = Limit {
    name: "rule_items",
    value: 500_000,
    description: "Items in all the tuples and lists that a rule holds at one time",
};

/// A place in the text, counted in characters from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Location {
    pub line: u16,
    pub column: u16,
}

impl Location {
    pub fn mistake(self, cause: impl Into<String>) -> Fault {
        Fault::mistake(cause).at(self)
    }
}

/// Why reading or running a rule stopped. Boxed, to keep the evaluator's results small.
#[derive(Debug)]
pub(crate) struct Fault(Box<Cause>);

#[derive(Debug)]
enum Cause {
    Mistake(String, Option<Location>),
    Refusal(Error),
}

pub(crate) type Fallible<T> = Result<T, Fault>;

impl Fault {
    /// `cause` is whole sentences, with the remedy.
    #[cold]
    pub fn mistake(cause: impl Into<String>) -> Self {
        Self(Box::new(Cause::Mistake(cause.into(), None)))
    }

    /// Places a mistake that has no location yet.
    #[cold]
    pub fn at(mut self, location: Location) -> Self {
        if let Cause::Mistake(_, unplaced @ None) = &mut *self.0 {
            *unplaced = Some(location);
        }
        self
    }

    pub fn is_mistake(&self) -> bool {
        matches!(*self.0, Cause::Mistake(..))
    }

    /// The refusal for a fault in `field`. `context` follows the column, as in " with the heap 5".
    pub fn into_error(self, field: &str, context: impl Display) -> Error {
        match *self.0 {
            // The language's limits point at `rules`, whichever field's text passed them.
            Cause::Refusal(error) => {
                error.with_first_key(|key| (key == "rules").then(|| field.to_owned()))
            }
            Cause::Mistake(cause, None) => Error::invalid(cause).at(field),
            Cause::Mistake(cause, Some(Location { line, column })) => {
                let row = if line > 1 { format!("line {line}, ") } else { String::new() };
                Error::invalid(format!("In `{field}` at {row}column {column}{context}: {cause}"))
                    .at_line_and_column(line.into(), column.into())
                    .at(field)
            }
        }
    }
}

impl From<Error> for Fault {
    #[cold]
    fn from(error: Error) -> Self {
        Self(Box::new(Cause::Refusal(error)))
    }
}
