//! At most how large a game tree is.
//!
//! Remoteness is searched for only where the tree is small. Deciding that from the position alone
//! lets requests share a memo and still get the same replies.

use super::bound::PARTITIONS;

const MAX_POSITIONS: u64 = 30_000;
const MAX_POSITIONS_TIMES_MOVES: u64 = 1_000_000;

/// An estimate that no move makes larger, so every position after a small one is small.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TreeSize {
    /// The positions that play can reach.
    positions: u64,
    /// The distinct moves of one of them.
    moves: u64,
    /// The largest heap that can be split.
    pub splittable_heap: u64,
    /// Whether some game in it has no estimate, so that the other fields leave it out.
    is_incomplete: bool,
}

impl TreeSize {
    /// Of a game that no tree search is to be tried on, since it has cycles or is plainly too large.
    pub const HUGE: Self = Self::new(u64::MAX, u64::MAX);

    pub const UNKNOWN: Self = Self { is_incomplete: true, ..Self::new(1, 0) };

    pub const fn new(positions: u64, moves: u64) -> Self {
        Self { positions, moves, splittable_heap: 0, is_incomplete: false }
    }

    /// Of one heap that only shrinks, with at most `moves` moves.
    pub fn of_heap(heap: u64, moves: u64) -> Self {
        Self::new(heap.saturating_add(1), moves.min(heap))
    }

    /// Of heaps that may be split.
    pub fn of_splittable(heaps: impl Iterator<Item = u64>) -> Self {
        let (tokens, splittable_heap) =
            heaps.fold((0u64, 0), |(sum, max), heap| (sum.saturating_add(heap), heap.max(max)));
        // A position is a partition of at most that many tokens. From 32 on, that is never small.
        let positions = (tokens < 32).then(|| PARTITIONS[1][..=tokens as usize].iter().sum());
        Self { splittable_heap, ..Self::new(positions.unwrap_or(u64::MAX), tokens) }
    }

    /// Of independent games played side by side.
    pub fn of_sum(parts: impl Iterator<Item = Self>) -> Self {
        parts.fold(Self::new(1, 0), |sum, part| Self {
            positions: sum.positions.saturating_mul(part.positions),
            moves: sum.moves.saturating_add(part.moves),
            splittable_heap: sum.splittable_heap.max(part.splittable_heap),
            is_incomplete: sum.is_incomplete || part.is_incomplete,
        })
    }

    pub fn is_complete(self) -> bool {
        !self.is_incomplete
    }

    pub fn is_small(self) -> bool {
        !self.is_incomplete && self.known_parts_are_small()
    }

    /// Whether only a search can tell if the tree is small.
    pub fn may_be_small(self) -> bool {
        self.is_incomplete && self.known_parts_are_small()
    }

    fn known_parts_are_small(self) -> bool {
        self.positions <= MAX_POSITIONS
            && self.positions.saturating_mul(self.moves) <= MAX_POSITIONS_TIMES_MOVES
    }
}
