//! Steps of a strategy that may fail without failing the request.

use crate::budget::Budget;
use crate::error::{ErrorCode, Result};

/// Runs `job` on an allowance of its own. Its refusal is the inner one.
pub(super) fn within<T>(
    allowance: u64,
    budget: &Budget,
    job: impl FnOnce() -> Result<T>,
) -> Result<Result<T>> {
    let (outcome, work) = budget.with_own_bill(allowance, job);
    budget.bill_only(work.min(allowance))?;
    match outcome {
        Err(error) if error.code() == ErrorCode::Interrupted => Err(error),
        outcome => Ok(outcome),
    }
}
