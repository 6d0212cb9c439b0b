//! Sets of tuples of numbers, as finite automata that read the numbers' digits.
//!
//! Each number of a tuple is on a *track*. An automaton reads the highest digit of every track,
//! then the next digit of every track, and so on, one bit at a time. So the pair (5, 3), which is
//! (101, 011) in binary, is the word `10 01 11`. The states are in *layers*, one for each track,
//! and the last layer leads back to the first, where a word may end. Leading zeros never matter.
//!
//! Every operation bills its work, and refuses a result that would take too much memory.

mod atoms;
mod dfa;
mod diagram;
mod key_index;
mod least;
mod numeration;
mod product;
mod projection;
mod ranged;

pub(super) use atoms::{Sign, Tally};
pub(crate) use dfa::PROOF_WORK;
pub(super) use dfa::{Automaton, DEAD, State, Track, unless_too_large};
pub(super) use diagram::MemberDiagram;
pub(crate) use numeration::Numeration;
pub(super) use ranged::RangedMembers;
