//! Exact outcomes, Grundy values and winning moves for Nim-like games.
//!
//! Read a [`Position`] from the JSON that the HTTP API takes, and put questions to a [`Solver`].
//! An answer is exact, or it is an [`Error`] that says why not.
//!
//! ```
//! use nim_solver::{Options, Outcome, Position, Solver};
//!
//! let position: Position = r#"{"game": "nim", "heaps": [5, 4, 3, 4]}"#.parse()?;
//! let analysis = Solver::new().solve(&position, &Options::default())?;
//!
//! assert_eq!(analysis.outcome, Outcome::N);
//! assert_eq!(analysis.grundy, Some(6));
//! assert_eq!(analysis.winning_moves[0].text, "Take 2 from heap 0, leaving 3.");
//! # Ok::<(), nim_solver::Error>(())
//! ```
//!
//! The default feature `server` adds the `nim-solver` binary. With `default-features = false`
//! the library builds without a web server.

// The default build finds dead code. This one would only list what the service alone uses.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

// The manual's example is a doctest.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

#[cfg(feature = "server")]
mod api;
mod budget;
#[cfg(feature = "server")]
mod cli;
mod count_ranges;
mod distinct;
mod engine;
mod error;
mod games;
mod input;
mod language;
mod limits;
mod prehashed;
mod prose;
mod prover;
mod schema;
mod solver;
mod store;
mod theory;
mod typed;

#[cfg(feature = "server")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use engine::{Explanation, Side};
pub use error::{Error, ErrorCode};
pub use games::{Move, Position};
pub use limits::Limits;
pub use solver::{
    Analysis, ClaimVerdict, DigitAutomaton, Entry, FoundPosition, HeapCounts, Line, MoveList,
    NumberSystem, Options, OrderChange, Played, PositionList, ProvedRule, QuotientReply,
    QuotientRequest, Review, ReviewedEntry, SequenceReply, SequenceRequest, Skill, Solver,
    Strategy, ValuedEntry,
};
pub use theory::{Outcome, Play};
