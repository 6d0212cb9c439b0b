//! Why the work on a quotient stops short.

use crate::error::{Error, ErrorCode};

/// The most elements that a quotient may have. Its multiplication table is then 8 MiB.
pub(crate) const MAX_ORDER: usize = 2048;

/// Values of this size or more are not computed.
pub(super) const VALUE_CAP: u32 = 128;

/// The most components that are not equal to a sum of earlier ones.
pub(super) const MAX_LEVELS: usize = 32;

/// The most copies of one component that are tried before its pattern must repeat.
pub(super) const MAX_COPIES: usize = 40;

/// The most bytes of nodes in one diagram.
pub(super) const MAX_DIAGRAM_BYTES: usize = 32 << 20;

/// The most bytes of multiplication tables that are kept. Each new order of a quotient adds one.
pub(super) const MAX_KEPT_BYTES: usize = 12 << 20;

/// The largest heap that is computed.
pub(crate) const MAX_HEAP: u64 = 1 << 17;

/// Why a table ends before it covers every heap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum QuotientHalt {
    /// The tame rule was asked for, and the next component is not tame.
    Wild,
    /// The quotient passed a bound above, and may well be infinite.
    Size,
    Work,
}

#[derive(Debug)]
pub(super) enum Stop {
    Halt(QuotientHalt),
    /// The work may be tried again.
    Interrupted(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        match error.code() {
            ErrorCode::LimitExceeded => Self::Halt(QuotientHalt::Work),
            _ => Self::Interrupted(error),
        }
    }
}

pub(super) type Bounded<T> = Result<T, Stop>;

pub(super) fn require(fits: bool) -> Bounded<()> {
    if fits { Ok(()) } else { Err(Stop::Halt(QuotientHalt::Size)) }
}
