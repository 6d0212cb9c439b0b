//! Why a method has no answer. A user sees a refusal only once every method has given up.

use crate::error::{Error, ErrorCode};
use crate::limits::Limits;
use crate::prover::PROOF_WORK;

#[derive(Debug, Clone)]
pub(super) enum GaveUp {
    /// The method does not apply to the question, or is sure to fail.
    Skipped,
    /// A search has passed a limit of its own. The error names that limit.
    TooLarge(Error),
    NoProof(NoProof),
    /// A search for games that end has met this cycle, written as `1 → 2 → 1`.
    Cycle(String),
    /// Any other refusal, such as a mistake in the rules or a request that is out of work.
    Refused(Error),
}

impl From<Error> for GaveUp {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<NoProof> for GaveUp {
    fn from(reason: NoProof) -> Self {
        Self::NoProof(reason)
    }
}

impl GaveUp {
    /// For a search that ran on an allowance of its own, so that any limit it passed was its own.
    pub fn within_allowance(self) -> Self {
        match self {
            Self::Refused(error) if error.code() == ErrorCode::LimitExceeded => {
                Self::TooLarge(error)
            }
            other => other,
        }
    }
}

/// The prover's reason for having no proof, in a sentence.
#[derive(Debug, Clone)]
pub(crate) enum NoProof {
    /// The prover cannot follow these rules, or cannot prove this of them, with any amount of work.
    Unprovable(String),
    /// It found no pattern with the work that it had.
    NoPattern(String),
}

impl NoProof {
    /// From the error of one of the prover's functions.
    pub(super) fn of(error: &Error) -> Self {
        match error.code() {
            ErrorCode::LimitExceeded => Self::NoPattern(error.to_string()),
            _ => Self::Unprovable(error.to_string()),
        }
    }

    pub fn sentence(&self) -> &str {
        let (Self::Unprovable(sentence) | Self::NoPattern(sentence)) = self;
        sentence
    }

    /// Adds to the refusal of a search, or of a listing, that the prover could not help.
    pub(super) fn added_to(&self, refusal: Error) -> Error {
        let refusal = refusal.adding("No rule for heaps of every size could be proved either.");
        refusal.without_proof(self.sentence())
    }

    /// The refusal of a request for the rule of `heaps`, which is a phrase such as "valid heaps".
    pub fn refusal(&self, heaps: &str, limits: &Limits) -> Error {
        let detail = format!(
            "No rule could be proved for {heaps} of every size, which does not mean that the rules \
             have a mistake. `solve` and `positions` still answer exactly for heaps that are small \
             enough to search."
        );
        let refusal = match self {
            Self::Unprovable(_) => Error::unsupported(detail),
            Self::NoPattern(_) => out_of_proof_work(&detail, limits),
        };
        refusal.without_proof(self.sentence())
    }
}

/// Names the limit that stopped a proof. A proof is a table, so `table_work` does if it is the lower.
pub(super) fn out_of_proof_work(detail: &str, limits: &Limits) -> Error {
    match limits.table_work < PROOF_WORK.value {
        true => Error::past_limit("table_work", limits.table_work, detail),
        false => PROOF_WORK.exceeded(detail),
    }
}
