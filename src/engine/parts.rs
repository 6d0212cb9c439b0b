//! What a game supplies: the independent parts of a position, and the value of each.
//!
//! A game answers only for one part at a time. Asked for the moves of a Nim heap of 5 that leave
//! what is [`Wanted`], here a heap of 3, it names the one that takes 2. It never looks at the other
//! heaps, and so it answers the same way alone and in a sum.

use super::{Explanation, MoveId, MoveSet, Numbering};
use crate::error::Result;
use crate::prose::show_cycle;
use crate::theory::{Algebra, GraphValues, PartValue, Period, Play, Wanted};

/// What the values of a game's parts are needed for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Need {
    pub play: Play,
    /// Whether no other game has a move, so that [`PartValue::Alone`] or an algebra of the game's own
    /// will do. Otherwise the values must be normal ones or, in misère play, tame ones.
    pub is_alone: bool,
}

impl Need {
    pub const MISERE_ALONE: Self = Self { play: Play::Misere, is_alone: true };

    pub fn in_sum(play: Play) -> Self {
        Self { play, is_alone: false }
    }
}

/// A part that can reach a cycle, as a node of a valued graph. It has one site, whose moves are the
/// node's edges in order.
#[derive(Clone, Copy)]
pub(crate) struct CyclicPart<'a> {
    pub values: &'a GraphValues,
    pub node: u32,
    /// What a sentence calls a node.
    pub name: &'a dyn Fn(u32) -> String,
}

impl CyclicPart<'_> {
    pub fn after(self, index: u128) -> Self {
        Self { node: self.values.options(self.node)[index as usize], ..self }
    }

    pub fn shown_cycle(self) -> String {
        let cycle = show_cycle(&self.values.cycle_from(self.node), |&node| (self.name)(node));
        format!("Play can go round in a cycle: {cycle}.")
    }
}

/// `None` if this source of values does not meet the [`Need`].
pub(crate) type MaybeParts<'a> = Result<Option<Box<dyn Parts + 'a>>>;

/// The parts of a position. Once it exists, a question about one site or one move costs little.
pub(crate) trait Parts {
    fn len(&self) -> usize {
        1
    }

    /// The part that the moves at `site` change. By default each site is one, or all are the one.
    fn part_at(&self, site: usize) -> usize {
        site.min(self.len() - 1)
    }

    fn value(&self, part: usize) -> PartValue;

    /// The value of what a move leaves of its part.
    fn value_after(&self, id: MoveId) -> Result<PartValue>;

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet>;

    /// How the parts get their values. If that ends in a nim-sum, the solution draws the conclusion.
    fn explain(&self, numbering: Numbering) -> Result<Explanation>;

    /// How the values add in misère play.
    fn algebra(&self) -> Algebra {
        Algebra::Tame
    }

    /// A number below 2^64 that sites share only if they have the same options, so that their moves
    /// are counted once.
    fn site_key(&self, _site: usize) -> Option<u128> {
        None
    }

    /// Whether a wanted move at `site` would lower its part's value. Such a move always exists and
    /// never undoes another, so the best move is sought there first.
    fn lowers_value(&self, site: usize, wanted: Wanted<'_>) -> bool {
        wanted.nim_heap() < self.value(self.part_at(site)).normal().0
    }

    /// The remoteness of the position, or of the one `after` a move, where it needs no further
    /// search. It is asked only if no other game has a move.
    fn remoteness(&self, _after: Option<MoveId>) -> Result<Option<u128>> {
        Ok(None)
    }

    /// The move to play, if the game knows it better than its values and remoteness can tell. It is
    /// asked only if no other game has a move.
    fn best_move(&self) -> Option<MoveId> {
        None
    }

    /// The part as a node of a graph, if it can reach a cycle, as each one of infinite value can.
    fn cyclic_part(&self, _part: usize) -> Option<CyclicPart<'_>> {
        None
    }

    /// In a game of heaps, the least period of single heaps' values, if one is proved.
    fn period(&self) -> Result<Option<Period>> {
        Ok(None)
    }
}
