//! Position in, reply out. It knows no game but through the traits that all implement.

mod analyst;
mod answers;
mod batch;
mod json;
mod library;
mod long_sequence;
mod options;
mod page;
mod problem;
mod reply;
mod request;
mod sequence;

pub(crate) use batch::Batch;
pub use library::Solver;
pub(crate) use long_sequence::LongSequence;
pub use options::Options;
pub(crate) use options::{OptionsQuery, PAGE_ENTRIES};
pub(crate) use problem::Problem;
pub use reply::{Analysis, Entry, Line, MoveList, Played, ValuedEntry};
pub(crate) use request::{LIMITS, Question, Request, Route};
pub use sequence::SequenceReply;
pub(crate) use sequence::{PERIOD_WINDOW, SequenceRange};
