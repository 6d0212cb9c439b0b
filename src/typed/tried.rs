//! What the methods have reported on one question, and the refusal if none of them has an answer.

use super::gave_up::{GaveUp, NoProof, out_of_proof_work};
use super::valuation::Valuation;
use crate::error::{Error, ErrorCode};
use crate::limits::Limits;

const NO_RULE: &str = "These heaps are too large to search, and no rule was found that holds at every \
                       size. Use smaller heaps. If their lost positions suggest a rule to you, \
                       `strategy` can try to prove it as a `claim`.";

const NO_RULE_FOR_VALUES: &str = "These heaps are too large to search, and no rule was found for their \
                                  Grundy values, which are needed to add them. Use smaller heaps, \
                                  or ask who wins one heap on its own.";

#[derive(Default)]
pub(super) struct Tried {
    /// Whether the search for values was left out, because the heaps are plainly too large for it.
    pub is_search_hopeless: bool,
    /// The first limit that a search has passed.
    pub too_large: Option<Error>,
    pub cycle: Option<String>,
    /// A mistake in the rules, an overflow or a graph too large to list. Only a search that stays
    /// clear of it can still answer.
    pub failure: Option<Error>,
    /// The prover's last reasons for having no values, and no outcomes.
    pub no_values: Option<NoProof>,
    pub no_outcomes: Option<NoProof>,
    /// The answer, unless a later method finds values.
    pub outcomes: Option<Valuation>,
}

impl Tried {
    /// Takes note of a method that gave up, or passes on an interruption.
    pub fn note(&mut self, gave_up: GaveUp, was_for_values: bool) -> Result<(), Error> {
        match gave_up {
            GaveUp::Skipped => {}
            GaveUp::TooLarge(error) => _ = self.too_large.get_or_insert(error),
            GaveUp::NoProof(reason) if was_for_values => self.no_values = Some(reason),
            GaveUp::NoProof(reason) => self.no_outcomes = Some(reason),
            GaveUp::Cycle(cycle) => self.cycle = Some(cycle),
            GaveUp::Refused(error) if error.code() == ErrorCode::Interrupted => return Err(error),
            GaveUp::Refused(error) => _ = self.failure.get_or_insert(error),
        }
        Ok(())
    }

    /// The reason that says most. Outcomes are the easier to find a pattern in, but they cannot be
    /// proved at all of a game that splits heaps.
    pub fn no_proof(&self) -> Option<&NoProof> {
        match &self.no_outcomes {
            Some(no_pattern @ NoProof::NoPattern(_)) => Some(no_pattern),
            unprovable => self.no_values.as_ref().or(unprovable.as_ref()),
        }
    }

    pub fn refusal(&self, limits: &Limits) -> Error {
        if let Some(cycle) = &self.cycle {
            let detail = format!(
                "Play can return to a heap, so the game need not end: {cycle}. Add a condition, \
                 such as `if n > 0`, so that every move makes progress. With `coins`, the head at \
                 `n` is turned already, so a result lists only the other coins."
            );
            return Error::unsupported(detail).at("rules");
        }
        match (self.too_large.clone(), self.no_proof()) {
            (Some(too_large), Some(reason)) => reason.added_to(too_large),
            (Some(too_large), None) => too_large,
            (None, Some(reason)) => {
                let detail = match self.no_outcomes {
                    Some(_) => NO_RULE,
                    None => NO_RULE_FOR_VALUES,
                };
                out_of_proof_work(detail, limits).without_proof(reason.sentence())
            }
            (None, None) => Error::missing("the methods that it tried"),
        }
    }
}
