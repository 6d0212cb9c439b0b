//! How large a game tree can be, judged without walking it.
//!
//! Remoteness is searched for only where the tree is small. Deciding that from the position alone
//! lets requests share a memo and still get the same replies.

const MAX_POSITIONS: u64 = 30_000;
const MAX_POSITIONS_TIMES_MOVES: u64 = 1_000_000;

/// At `n`, the number of ways to part at most `n` tokens into heaps.
const PARTITIONS_UP_TO: [u64; 32] = {
    let mut ways = [1; 32];
    let mut heap = 1;
    while heap < ways.len() {
        let mut tokens = heap;
        while tokens < ways.len() {
            ways[tokens] += ways[tokens - heap];
            tokens += 1;
        }
        heap += 1;
    }
    ways
};

/// An estimate that no move makes larger, so every position after a small one is small.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TreeSize {
    /// The positions that play can reach.
    positions: u64,
    /// The distinct moves of one of them.
    moves: u64,
    /// The largest heap that can be split.
    pub splittable_heap: u64,
    /// Whether a part has no estimate, so that the other fields leave it out.
    pub has_unknown_part: bool,
}

impl TreeSize {
    /// Of a game whose play can go round in circles, which no tree search can solve.
    pub const ENDLESS: Self = Self::new(u64::MAX, u64::MAX);

    pub const UNKNOWN: Self = Self { has_unknown_part: true, ..Self::new(1, 0) };

    pub const fn new(positions: u64, moves: u64) -> Self {
        Self { positions, moves, splittable_heap: 0, has_unknown_part: false }
    }

    /// Of one heap that only shrinks, with at most `moves` moves.
    pub fn of_heap(heap: u64, moves: u64) -> Self {
        Self::new(heap.saturating_add(1), moves.min(heap))
    }

    /// Of heaps that may be split.
    pub fn of_splittable(heaps: impl Iterator<Item = u64>) -> Self {
        let (tokens, splittable_heap) =
            heaps.fold((0u64, 0), |(sum, max), heap| (sum.saturating_add(heap), heap.max(max)));
        let positions = usize::try_from(tokens).ok().and_then(|n| PARTITIONS_UP_TO.get(n));
        Self { splittable_heap, ..Self::new(positions.copied().unwrap_or(u64::MAX), tokens) }
    }

    /// Of independent games played side by side.
    pub fn of_sum(parts: impl Iterator<Item = Self>) -> Self {
        parts.fold(Self::new(1, 0), |sum, part| Self {
            positions: sum.positions.saturating_mul(part.positions),
            moves: sum.moves.saturating_add(part.moves),
            splittable_heap: sum.splittable_heap.max(part.splittable_heap),
            has_unknown_part: sum.has_unknown_part || part.has_unknown_part,
        })
    }

    pub fn is_small(self) -> bool {
        !self.has_unknown_part && self.known_parts_are_small()
    }

    /// Whether only a search can tell if the tree is small.
    pub fn may_be_small(self) -> bool {
        self.has_unknown_part && self.known_parts_are_small()
    }

    fn known_parts_are_small(self) -> bool {
        self.positions <= MAX_POSITIONS
            && self.positions.saturating_mul(self.moves) <= MAX_POSITIONS_TIMES_MOVES
    }
}
