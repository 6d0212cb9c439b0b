//! The legal moves of one position, counted and picked without being listed.

use crate::error::Result;
use crate::limits::Limit;

pub(crate) const MOVE_COUNT_BITS: Limit = Limit {
    name: "move_count_bits",
    value: u128::BITS as u64,
    description: "Binary digits in the number of a position's moves",
};

/// Adds numbers of moves. A game that can have too many to count calls this once, to refuse them.
pub(crate) fn checked_count(mut counts: impl Iterator<Item = u128>) -> Result<u128> {
    let detail = "The moves are too many to count. Use smaller or fewer heaps.";
    counts.try_fold(0, u128::checked_add).ok_or_else(|| MOVE_COUNT_BITS.exceeded(detail))
}

/// Names a legal move without building it.
///
/// A *site* is somewhere to move, such as a heap, a row or a step. A position's moves are in
/// order of site, then of index, so they can be counted and skipped a site at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct MoveId {
    pub site: usize,
    pub index: u128,
}

/// The legal moves of one position. A `Vec` of them will do; a game with too many to list
/// implements this itself.
pub(crate) trait Moves<M> {
    fn sites(&self) -> usize;

    fn count_at(&self, site: usize) -> u128;

    fn nth(&self, id: MoveId) -> M;

    fn count(&self) -> u128 {
        (0..self.sites()).map(|site| self.count_at(site)).sum()
    }

    /// `None` if the game is over.
    fn first_id(&self) -> Option<MoveId> {
        let site = (0..self.sites()).find(|&site| self.count_at(site) > 0)?;
        Some(MoveId { site, index: 0 })
    }

    fn is_over(&self) -> bool {
        self.first_id().is_none()
    }

    /// Every move, in order.
    fn each(&self) -> impl Iterator<Item = M>
    where
        Self: Sized,
    {
        let at = |(site, count)| (0..count).map(move |index| MoveId { site, index });
        let counts = (0..self.sites()).map(|site| (site, self.count_at(site)));
        // An empty site is several times quicker to skip than to flatten.
        counts.filter(|&(_, count)| count > 0).flat_map(at).map(|id| self.nth(id))
    }
}

impl<M: Clone> Moves<M> for Vec<M> {
    fn sites(&self) -> usize {
        1
    }

    fn count_at(&self, _: usize) -> u128 {
        self.len() as u128
    }

    fn nth(&self, id: MoveId) -> M {
        self[id.index as usize].clone()
    }
}

/// Moves that a function turns into another type.
pub(crate) struct MappedMoves<T, M, N>(pub T, pub fn(M) -> N);

impl<T: Moves<M>, M, N> Moves<N> for MappedMoves<T, M, N> {
    fn sites(&self) -> usize {
        self.0.sites()
    }

    fn count_at(&self, site: usize) -> u128 {
        self.0.count_at(site)
    }

    fn nth(&self, id: MoveId) -> N {
        self.1(self.0.nth(id))
    }

    fn count(&self) -> u128 {
        self.0.count()
    }

    fn first_id(&self) -> Option<MoveId> {
        self.0.first_id()
    }
}

macro_rules! moves_behind {
    ($($pointer:ty),*) => {$(
        impl<M, T: Moves<M> + ?Sized> Moves<M> for $pointer {
            fn sites(&self) -> usize {
                T::sites(self)
            }

            fn count_at(&self, site: usize) -> u128 {
                T::count_at(self, site)
            }

            fn nth(&self, id: MoveId) -> M {
                T::nth(self, id)
            }

            fn count(&self) -> u128 {
                T::count(self)
            }

            fn first_id(&self) -> Option<MoveId> {
                T::first_id(self)
            }
        }
    )*};
}

moves_behind!(&T, Box<T>);
