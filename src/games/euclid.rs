//! Euclid's game: take a multiple of the smaller heap from the larger.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use utoipa::ToSchema;

use super::GameInfo;
use super::game::Game;
use super::heaps::{HeapTakeMove, move_resizing};
use crate::engine::{
    Assessment, Context, Explanation, MaybeParts, Method, MoveId, MoveSet, MoveText, Moves, Need,
    Numbering, Parts, Rules, Session, Solvable, TreeBound, TreeSize,
};
use crate::error::{Error, Result};
use crate::theory::{Evaluation, Nimber, PartValue, Play, Wanted};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct Euclid {
    /// The tokens in the two heaps.
    #[schema(min_items = 2, max_items = 2)]
    heaps: [u64; 2],
}

impl Euclid {
    /// How many times the smaller heap goes into the larger, and the position once it has been
    /// taken that often. `None` when the game is over.
    fn divide(self) -> Option<(u64, Self)> {
        let [a, b] = self.heaps;
        let (smaller, larger) = (a.min(b), a.max(b));
        Some((larger.checked_div(smaller)?, Self { heaps: [larger % smaller, smaller] }))
    }

    /// The quotient of each division in turn.
    fn quotients(self) -> impl Iterator<Item = u64> {
        std::iter::successors(self.divide(), |(_, next)| next.divide())
            .map(|(quotient, _)| quotient)
    }
}

/// The Grundy value and the remoteness of a position, under one convention.
#[derive(Clone, Copy)]
struct DivisionValue {
    value: Nimber,
    remoteness: u128,
}

impl DivisionValue {
    fn of(quotients: &[u64], play: Play) -> Self {
        let finished = Self { value: play.finished_value(), remoteness: 0 };
        quotients.iter().rfold(finished, |next, &quotient| next.with_multiples(quotient))
    }

    /// The position with `count` multiples to take before this one is reached. Its options are
    /// every smaller count, so the values count up and skip this one's.
    fn with_multiples(self, count: u64) -> Self {
        if count == 0 {
            return self;
        }
        let value = Nimber(if count > self.value.0 { count } else { count - 1 });
        // The winner hands over a won division by leaving one multiple, which has to be taken.
        let hands_over = count > 1 && self.value != Nimber::ZERO;
        Self { value, remoteness: self.remoteness + 1 + u128::from(hands_over) }
    }
}

impl Game for Euclid {
    type Setup = Self;

    const INFO: GameInfo = GameInfo {
        name: "euclid",
        aliases: &["euclids_game"],
        title: "Euclid's game",
        rules: "Take a multiple of the smaller heap from the larger. The game is over when a heap \
                is empty.",
        example: r#"{"game":"euclid","heaps":[25,7]}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: Self) -> Result<Self> {
        Ok(setup)
    }
}

impl Moves<HeapTakeMove> for Euclid {
    fn sites(&self) -> usize {
        2
    }

    fn count_at(&self, site: usize) -> u128 {
        self.heaps[site].checked_div(self.heaps[1 - site]).unwrap_or(0).into()
    }

    fn nth(&self, id: MoveId) -> HeapTakeMove {
        HeapTakeMove { heap: id.site, take: (id.index as u64 + 1) * self.heaps[1 - id.site] }
    }
}

impl Rules for Euclid {
    type Move = HeapTakeMove;

    fn moves(&self, _: &Context) -> Result<impl Moves<HeapTakeMove>> {
        Ok(self)
    }

    fn check(&self, chosen: &HeapTakeMove, session: &Session) -> Result<()> {
        if self.heaps.contains(&0) {
            return Err(Error::illegal("The game is over: a heap is empty."));
        }
        chosen.check(&self.heaps, session.numbering)?;
        let (take, other) = (chosen.take, self.heaps[1 - chosen.heap]);
        if !take.is_multiple_of(other) {
            let detail = format!(
                "Cannot take {take}: a move takes from the larger heap a multiple of the other, \
                 and the other has {other}."
            );
            return Err(Error::illegal(detail).at("take"));
        }
        Ok(())
    }

    fn apply(&self, chosen: &HeapTakeMove) -> Self {
        let mut heaps = self.heaps;
        heaps[chosen.heap] -= chosen.take;
        Self { heaps }
    }

    fn describe(&self, chosen: &HeapTakeMove, text: &mut MoveText) {
        chosen.describe(&self.heaps, text);
    }

    fn weight(&self) -> u64 {
        2
    }

    fn tree_size(&self) -> TreeSize {
        let multiples = self.quotients().sum();
        TreeSize::of_heap(multiples, multiples)
    }
}

impl Solvable for Euclid {
    /// It is tame, by induction on the divisions. If the next division's two values are equal, so
    /// are this one's. If they are 0 and 1, they are so here with one multiple left, and else equal.
    fn assess<'a>(&'a self, need: Need, _: &'a Session) -> Result<Assessment<'a>> {
        let parts = |Need { play, .. }: Need| -> MaybeParts<'a> {
            // Consecutive Fibonacci numbers take the most divisions: about 90 below 2^63.
            let quotients: SmallVec<[u64; 96]> = self.quotients().collect();
            let (&multiples, later) = quotients.split_first().unwrap_or((&0, &[]));
            let next = [Play::Normal, Play::Misere].map(|play| DivisionValue::of(later, play));
            Ok(Some(Box::new(Divisions { multiples, next, play })))
        };
        let bounds = || {
            let largest = self.quotients().max().unwrap_or(0);
            vec![TreeBound::of_heap(largest, largest)]
        };
        Assessment::by_rule(need, parts, bounds)
    }
}

struct Divisions {
    /// How many times the smaller heap goes into the larger, or 0 if the game is over.
    multiples: u64,
    /// The position once they are all taken, under each convention.
    next: [DivisionValue; 2],
    play: Play,
}

impl Divisions {
    fn solved(&self, after: Option<MoveId>, play: Play) -> DivisionValue {
        let taken = after.map_or(0, |id| id.index as u64 + 1);
        self.next[play as usize].with_multiples(self.multiples - taken)
    }
}

impl Parts for Divisions {
    fn value(&self, _: usize) -> PartValue {
        PartValue::of_tame(|play| self.solved(None, play).value)
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        Ok(PartValue::of_tame(|play| self.solved(Some(id), play).value))
    }

    fn moves_to(&self, _: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let (play, Nimber(value)) = wanted.tame_value();
        let Nimber(next) = self.next[play as usize].value;
        let multiples_left = if value == next { 0 } else { value + u64::from(value < next) };
        Ok(move_resizing(self.multiples, multiples_left, self.multiples.into()))
    }

    fn remoteness(&self, after: Option<MoveId>) -> Result<Option<u128>> {
        Ok(Some(self.solved(after, self.play).remoteness))
    }

    fn explain(&self, _: Numbering) -> Result<Explanation> {
        let explanation = Explanation::new(Method::Formula).say(
            "The game goes through the divisions of Euclid's algorithm. A player who has a choice \
             of multiples wins: that player can finish the division, or leave one multiple and \
             make the opponent finish it, whichever is better.",
        );
        let explanation = match self.multiples {
            0 => explanation,
            1 => explanation.say(
                "Here the smaller heap goes into the larger only once, so moves are forced until \
                 someone gets a choice or the game ends.",
            ),
            quotient => explanation.say(format!(
                "Here the smaller heap goes into the larger {quotient} times, so the player to \
                 move has that choice."
            )),
        };
        Ok(explanation.conclude(Evaluation::from_value(self.solved(None, self.play).value, None)))
    }
}
