//! Position in, reply out. It knows no game but through the traits that all implement.

mod analyst;
mod answers;
mod batch;
mod body;
mod by_name;
mod catalogue;
mod entries;
mod finder;
mod json;
mod library;
mod long_sequence;
mod opponent;
mod options;
mod page;
mod problem;
mod quotient;
mod random;
mod reply;
mod request;
mod review;
#[cfg(test)]
mod search_tests;
mod sequence;
mod strategy;
mod text;

pub(crate) use batch::Batch;
pub(crate) use catalogue::{Catalogue, catalogue_json};
pub(crate) use finder::PositionsRequest;
pub use finder::{FoundPosition, PositionList};
pub(crate) use json::write_json;
pub use library::Solver;
pub(crate) use long_sequence::LongSequence;
pub(crate) use options::{
    BigIntegers, BigQuery, FormatQuery, OptionsQuery, PAGE_ENTRIES, ReplyFormat,
};
pub use options::{Options, Skill};
pub(crate) use problem::Problem;
pub(crate) use quotient::QuotientRange;
pub use quotient::{OrderChange, QuotientReply, QuotientRequest};
pub use reply::{Analysis, Entry, Line, MoveList, Played, ValuedEntry};
pub(crate) use request::{PlayRequest, Request, ReviewRequest, Route};
pub use review::{Review, ReviewedEntry};
#[cfg(feature = "server")]
pub(crate) use sequence::PERIOD_WINDOW;
pub(crate) use sequence::SequenceRange;
pub use sequence::{SequenceReply, SequenceRequest};
pub(crate) use strategy::StrategyRequest;
pub use strategy::{ClaimVerdict, DigitAutomaton, HeapCounts, NumberSystem, ProvedRule, Strategy};
