//! The time and memory that a search is charged for.

use crate::error::{Error, Result};

/// What a typical position takes to store. A larger one counts as several against the limit.
const BYTES_PER_STATE: u64 = 96;

/// Work to look up one option, and more for each component in it.
pub(super) const OPTION_WORK: u64 = 40;
pub(super) const WORK_PER_COMPONENT: u64 = 2;

/// The bytes of a component, apart from the numbers that it is written with.
pub(super) const COMPONENT_BYTES: u64 = 192;

/// The further work of a look-up in a table of `entries`, which outgrows the processor's caches.
pub(super) fn cache_miss_work(entries: usize) -> u64 {
    (entries as u64 / 2_000).min(160)
}

pub(super) fn states(positions: usize, bytes: usize) -> u64 {
    (positions as u64).max(bytes as u64 / BYTES_PER_STATE)
}

pub(super) fn check_size(positions: usize, bytes: usize, max_states: u64) -> Result<(), Halt> {
    if states(positions, bytes) <= max_states { Ok(()) } else { Err(Halt::Full { max_states }) }
}

/// Whether a search could hold so many positions, components and options of components. All but
/// one option of each component leave a part.
pub(crate) fn fits(states: u64, components: u64, options: u64, max_states: u64) -> bool {
    let bytes = u128::from(components) * u128::from(COMPONENT_BYTES - 4) + 8 * u128::from(options);
    states <= max_states && bytes / u128::from(BYTES_PER_STATE) <= max_states.into()
}

/// Why a search has stopped short.
#[derive(Debug)]
pub(crate) enum Halt {
    /// It would hold more states than it was allowed. A caller may have another method.
    Full { max_states: u64 },
    /// The budget, or a game's own rules, refused.
    Refused(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        let detail = "No proved rule covers this position, and it is too large to search. Use fewer \
                      tokens or, if the play is misère, normal play.";
        match halt {
            Halt::Full { max_states } => Self::past_limit("search_states", max_states, detail),
            Halt::Refused(error) => error,
        }
    }
}
