//! Conway's rule for misère play of tame games.
//!
//! A position has a Grundy value under each convention. It is a *swap* if they are 0 and 1, either
//! way round, as a finished game's are. A game is *tame* if each of its positions is a swap or has
//! the same value under both. A sum of tame games is a swap only if every part is, so one bit beside
//! the normal value tells all that misère play needs.
//!
//! Nim is tame, and its swaps are the heaps of 0 and 1. Heaps of 1 and 1 have the nim-sum 0 and are
//! both swaps, so the misère value is 1. Heaps of 2 and 2 are not, and have 0 in both conventions.

use super::nimber::mex;
use super::{Nimber, Play};

/// Twice the normal value, plus 1 unless the position is a swap. The default is a finished game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct TameValue(u64);

impl TameValue {
    pub fn new(Nimber(normal): Nimber, is_swap: bool) -> Self {
        Self(normal << 1 | u64::from(!is_swap))
    }

    pub fn of_nim_heap(size: u64) -> Self {
        Self::new(Nimber(size), size <= 1)
    }

    /// The value of a position whose `options` are tame, and whether it is tame too. If it is not,
    /// only its normal value means anything.
    pub fn of_options(options: impl ExactSizeIterator<Item = Self> + Clone) -> (Self, bool) {
        if options.len() == 0 {
            return (Self::default(), true);
        }
        let value = |play| mex(options.clone().map(move |option| option.under(play).0 as u32));
        let (normal, misere) = (value(Play::Normal), value(Play::Misere));
        let is_swap = normal + misere == 1;
        (Self::new(Nimber(normal.into()), is_swap), is_swap || normal == misere)
    }

    /// Tables keep a value in 32 bits, since it is no larger than a count of listed moves.
    pub fn from_bits(bits: u32) -> Self {
        Self(bits.into())
    }

    pub fn bits(self) -> u32 {
        self.0 as u32
    }

    pub fn is_swap(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn under(self, play: Play) -> Nimber {
        Nimber(self.0 >> 1 ^ u64::from(play == Play::Misere && self.is_swap()))
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self((self.0 ^ other.0) | (self.0 & other.0 & 1))
    }
}
