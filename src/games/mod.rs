//! The games: their rules, their moves and their solutions.
//!
//! Each is one file or folder that implements [`kit::Game`], and one line in the list below.

mod circular_nim;
mod euclid;
mod fibonacci_nim;
mod grundys_game;
mod kit;
mod nim;
mod northcott;
mod octal;
mod poker_nim;
mod position;
mod staircase_nim;
mod subtraction;
mod sum;
mod twenty_one;
mod wythoff;

pub(crate) use kit::{
    Caches, Description, Field, GameInfo, HeapValues, Kind, MoveId, Presence, Session, Shape,
    Solution,
};
pub use kit::{Explanation, Side};
pub use position::{Move, Position};

kit::list_games! {
    Nim(nim::Nim),
    CircularNim(circular_nim::CircularNim),
    TwentyOne(twenty_one::TwentyOne),
    PokerNim(poker_nim::PokerNim),
    Northcott(northcott::Northcott),
    Subtraction(subtraction::Subtraction),
    Octal(octal::Octal<octal::AnyCode>),
    Kayles(octal::Octal<octal::Kayles>),
    DawsonsKayles(octal::Octal<octal::DawsonsKayles>),
    DawsonsChess(octal::Octal<octal::DawsonsChess>),
    GrundysGame(grundys_game::GrundysGame),
    StaircaseNim(staircase_nim::StaircaseNim),
    Wythoff(wythoff::Wythoff),
    FibonacciNim(fibonacci_nim::FibonacciNim),
    Euclid(euclid::Euclid),
    Sum(sum::Sum),
}
