//! A Grundy value, with the one bit more that gives misère play of a tame game.

use crate::theory::{Nimber, Play};

/// The value of a heap, or of several.
///
/// A *swap* has the values 0 and 1, one under each convention. In a *tame* game any other position
/// has one value under both, and a sum is a swap only if all its parts are (Conway).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct PartValue(pub(super) u32);

impl PartValue {
    pub fn new(normal: u32, is_swap: bool) -> Self {
        Self(normal << 1 | u32::from(!is_swap))
    }

    pub fn normal(self) -> u32 {
        self.0 >> 1
    }

    pub fn is_swap(self) -> bool {
        self.0 & 1 == 0
    }

    /// In misère play, this holds only for a tame game.
    pub fn under(self, play: Play) -> Nimber {
        Nimber((self.normal() ^ u32::from(play == Play::Misere && self.is_swap())).into())
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self((self.0 ^ other.0) | (self.0 & other.0 & 1))
    }
}
