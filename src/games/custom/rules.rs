//! The position and its moves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::CustomHeap;
use crate::distinct::distinct;
use crate::engine::{
    Component, Context, Explanation, MoveId, MoveText, Moves, Numbering, PartRow, Parts, Rules,
    Session, checked_count,
};
use crate::error::{Error, Result};
use crate::games::heaps::{item, spliced};
use crate::language::{Heap, RuleText, cancel_pairs};
use crate::prose::listed_briefly;
use crate::theory::Play;
use crate::typed::{PositionMoves, TypedGame};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Custom {
    pub(super) rules: RuleText,
    /// With `coins`, no two are equal.
    pub(super) heaps: Vec<Heap>,
}

/// Replace one heap with what a rule gives for it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct CustomMove {
    /// Which heap, counted from 0.
    heap: usize,
    /// The heaps that take its place, in any order. With `coins`, the other coins that are turned.
    #[schema(value_type = Vec<CustomHeap>)]
    leave: Vec<Heap>,
}

/// A position's heaps, with each of several equal ones taken once.
pub(super) struct DistinctHeaps<'a> {
    pub heaps: Vec<&'a Heap>,
    /// Which of them is at each site, unless they are the position's heaps in order.
    of_site: Option<Vec<u32>>,
}

impl DistinctHeaps<'_> {
    pub fn sites(&self) -> usize {
        self.of_site.as_ref().map_or(self.heaps.len(), Vec::len)
    }

    pub fn at(&self, site: usize) -> usize {
        self.of_site.as_ref().map_or(site, |indices| indices[site] as usize)
    }
}

impl Custom {
    /// How many numbers the heaps hold.
    pub(super) fn counts(&self) -> usize {
        self.heaps.iter().map(|heap| heap.counts().len().max(1)).sum()
    }

    pub(super) fn distinct_heaps(&self) -> DistinctHeaps<'_> {
        // As in a sequence, which may have a million, or in a search, which has one at a time.
        if self.heaps.is_sorted_by(|a, b| a < b) {
            return DistinctHeaps { heaps: Vec::from_iter(&*self.heaps), of_site: None };
        }
        let (heaps, of_site) = distinct(&self.heaps);
        DistinctHeaps { heaps: Vec::from_iter(heaps), of_site: Some(of_site) }
    }

    /// Goes on from where the heaps' values come from to their nim-sum.
    pub(super) fn add_up(
        &self,
        start: Explanation,
        parts: &dyn Parts,
        numbering: Numbering,
    ) -> Explanation {
        let row = |(site, heap): (usize, &Heap)| {
            let label = format!("heap {}", numbering.of(site));
            let (label, size) = match heap {
                place if self.rules.coins => (format!("coin {place}"), None),
                Heap::Count(count) => (label, Some(*count as u64)),
                linked => (format!("{label}, {linked}"), None),
            };
            PartRow { label, size, value: parts.value(site).normal() }
        };
        start
            .say("A move that leaves several heaps has the nim-sum of their values.")
            .define_values(Play::Normal)
            .add_up("heaps' values", self.heaps.iter().enumerate().map(row))
    }

    pub(super) fn alone(&self, heap: Heap) -> Self {
        Self { rules: self.rules.clone(), heaps: vec![heap] }
    }

    /// Compiles the rules, and refuses a heap that does not fit `state` or fails `valid`.
    pub(super) fn checked_game<'a>(&self, context: &'a Context) -> Result<TypedGame<'a>> {
        let game = context.typed(&self.rules)?;
        let shape = game.rules().program().shape();
        for (index, heap) in self.heaps.iter().enumerate() {
            let detail = match shape.holds(heap) {
                false => {
                    let (names, counts) = shape.in_words();
                    format!(
                        "`state` has {names}, so each heap is a list of {counts} counts, in \
                         brackets of its own: one heap of two counts is `[[3, 5]]`."
                    )
                }
                _ if game.rules().is_valid(heap, &context.budget)? => continue,
                _ => format!(
                    "The heap {heap} cannot arise in this game, since it fails `valid`: `{:.200}`.",
                    self.rules
                        .valid
                        .as_deref()
                        .unwrap_or_default()
                        .trim()
                        .escape_debug()
                        .to_string()
                ),
            };
            // Coins may have been drawn, or have cancelled, so their indices are not the request's.
            let error = Error::invalid(detail);
            return Err(if self.rules.coins { error } else { error.at(index) }.at("heaps"));
        }
        Ok(game)
    }
}

struct CustomMoves<'a> {
    distinct: DistinctHeaps<'a>,
    moves: PositionMoves<'a>,
}

impl Moves<CustomMove> for CustomMoves<'_> {
    fn sites(&self) -> usize {
        self.distinct.sites()
    }

    fn count_at(&self, site: usize) -> u128 {
        self.moves.count(self.distinct.at(site))
    }

    fn nth(&self, id: MoveId) -> CustomMove {
        CustomMove { heap: id.site, leave: self.moves.nth(self.distinct.at(id.site), id.index) }
    }
}

fn sorted(heaps: impl Iterator<Item = Heap>) -> Vec<Heap> {
    let mut heaps: Vec<_> = heaps.collect();
    heaps.sort_unstable();
    heaps
}

/// Such as `3`, `(1, 2)`, `1 and 2` or `nothing`.
pub(super) fn in_words(heaps: &[Heap]) -> String {
    if heaps.is_empty() { "nothing".to_owned() } else { listed_briefly(heaps.iter(), "and") }
}

impl Rules for Custom {
    type Move = CustomMove;

    fn moves<'a>(&'a self, context: &'a Context) -> Result<impl Moves<CustomMove>> {
        context.budget.spend(30 * self.counts() as u64)?;
        let distinct = self.distinct_heaps();
        let moves = self.checked_game(context)?.moves(&distinct.heaps)?;
        let moves = CustomMoves { distinct, moves };
        checked_count((0..moves.sites()).map(|site| moves.count_at(site))).map(|_| moves)
    }

    fn check(&self, chosen: &CustomMove, session: &Session) -> Result<()> {
        let game = self.checked_game(session)?;
        let heap = item(&self.heaps, chosen.heap, "heap", session.numbering)?;
        let moves = game.moves(&[heap])?;
        if moves.contains(0, &sorted(self.canonical(chosen).leave.into_iter()))? {
            return Ok(());
        }
        let choice = match moves.count(0) {
            0 => "it has no move".to_owned(),
            count => {
                let first = in_words(&moves.nth(0, 0));
                let which = if count == 1 { "only move" } else { "first move" };
                format!("no rule gives that. Its {which} leaves {first}")
            }
        };
        let (index, left) = (session.numbering.of(chosen.heap), in_words(&chosen.leave));
        let detail = format!("Cannot leave {left} of heap {index}, which is {heap}: {choice}.");
        Err(Error::illegal(detail).at("leave"))
    }

    fn canonical(&self, chosen: &CustomMove) -> CustomMove {
        let mut chosen = chosen.clone();
        if self.rules.coins {
            cancel_pairs(&mut chosen.leave);
        }
        chosen
    }

    fn apply(&self, chosen: &CustomMove) -> Self {
        let mut heaps = spliced(&self.heaps, chosen.heap, &chosen.leave);
        if self.rules.coins {
            cancel_pairs(&mut heaps);
        }
        Self { rules: self.rules.clone(), heaps }
    }

    fn describe(&self, chosen: &CustomMove, text: &mut MoveText) {
        let (index, heap) = (text.number(chosen.heap), &self.heaps[chosen.heap]);
        match &*chosen.leave {
            [] if self.rules.coins => write!(text, "turn coin {heap}"),
            others if self.rules.coins => {
                let turned = sorted(others.iter().chain([heap]).cloned());
                write!(text, "turn coins {}", in_words(&turned));
            }
            [] => {
                write!(text, "remove heap {index}");
                write!(text.effect(), "which is {heap}");
            }
            [left] => write!(text, "change heap {index} from {heap} to {left}"),
            left => write!(text, "change heap {index} from {heap} to heaps of {}", in_words(left)),
        }
    }

    /// A move does not copy the rules, so only the heaps count.
    fn weight(&self) -> u64 {
        1 + self.counts() as u64
    }

    /// The values of coins add up in normal play, but the coins are not independent games: under
    /// Turning Turtles, heads at 1 and 2 can be gone in one move, and two heaps cannot. That
    /// decides misère play and remoteness, so a row is searched whole.
    fn components(&self) -> Vec<Component> {
        if self.rules.coins && !self.heaps.is_empty() {
            let heaps = sorted(self.heaps.iter().cloned());
            return vec![Component::new(Self { rules: self.rules.clone(), heaps })];
        }
        self.heaps.iter().map(|heap| Component::new(self.alone(heap.clone()))).collect()
    }
}
