//! The position and its moves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::moves::DistinctMoves;
use super::wire::CustomHeap;
use crate::budget::Budget;
use crate::distinct::distinct;
use crate::engine::{
    Component, Explanation, MoveId, MoveText, Moves, Numbering, PartRow, Parts, Rules, Session,
    checked_count,
};
use crate::error::{Error, Result};
use crate::games::heaps::{item, spliced};
use crate::language::{Heap, RuleSet, cancel_pairs};
use crate::prose::listed_briefly;
use crate::theory::Play;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Custom {
    pub(super) rules: RuleSet,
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

impl Custom {
    /// How many numbers the heaps hold.
    pub(super) fn counts(&self) -> usize {
        self.heaps.iter().map(|heap| heap.counts().len().max(1)).sum()
    }

    pub(super) fn distinct_heaps(&self) -> Vec<&Heap> {
        // As in a sequence, which may have a million.
        if self.heaps.is_sorted_by(|a, b| a < b) {
            return Vec::from_iter(&*self.heaps);
        }
        Vec::from_iter(distinct(&self.heaps).0)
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
                place if self.rules.has_coins() => (format!("coin {place}"), None),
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
    pub(super) fn check_heaps(&self, budget: &Budget) -> Result<()> {
        let shape = self.rules.program(budget)?.shape();
        for (index, heap) in self.heaps.iter().enumerate() {
            let detail = match shape.holds(heap) {
                false => {
                    let (names, counts) = shape.in_words();
                    format!(
                        "`state` has {names}, so each heap is a list of {counts} counts, in \
                         brackets of its own: one heap of two counts is `[[3, 5]]`."
                    )
                }
                _ if self.rules.is_valid(heap, budget)? => continue,
                _ => format!(
                    "The heap {heap} cannot arise in this game, since it fails `valid`: `{:.200}`.",
                    self.rules
                        .source()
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
            return Err(if self.rules.has_coins() { error } else { error.at(index) }.at("heaps"));
        }
        Ok(())
    }
}

struct CustomMoves<'a> {
    distinct: DistinctMoves<'a>,
    heap_of_site: Vec<u32>,
}

impl Moves<CustomMove> for CustomMoves<'_> {
    fn sites(&self) -> usize {
        self.heap_of_site.len()
    }

    fn count_at(&self, site: usize) -> u128 {
        self.distinct.count(self.heap_of_site[site] as usize)
    }

    fn nth(&self, id: MoveId) -> CustomMove {
        let leave = self.distinct.nth(self.heap_of_site[id.site] as usize, id.index);
        CustomMove { heap: id.site, leave }
    }
}

fn sorted(heaps: impl Iterator<Item = Heap>) -> Vec<Heap> {
    let mut heaps: Vec<_> = heaps.collect();
    heaps.sort_unstable();
    heaps
}

/// Such as `3`, `(1, 2)`, `1 and 2` or `nothing`.
fn in_words(heaps: &[Heap]) -> String {
    if heaps.is_empty() { "nothing".to_owned() } else { listed_briefly(heaps.iter(), "and") }
}

impl Rules for Custom {
    type Move = CustomMove;

    fn moves<'a>(&'a self, budget: &'a Budget) -> Result<impl Moves<CustomMove>> {
        budget.spend(30 * self.counts() as u64)?;
        self.check_heaps(budget)?;
        let (heaps, heap_of_site) = distinct(&self.heaps);
        let distinct = DistinctMoves::new(&self.rules, &Vec::from_iter(heaps), budget)?;
        let moves = CustomMoves { distinct, heap_of_site };
        checked_count((0..moves.sites()).map(|site| moves.count_at(site))).map(|_| moves)
    }

    fn check(&self, chosen: &CustomMove, session: &Session) -> Result<()> {
        self.check_heaps(&session.budget)?;
        let heap = item(&self.heaps, chosen.heap, "heap", session.numbering)?;
        let moves = DistinctMoves::new(&self.rules, &[heap], &session.budget)?;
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
        if self.rules.has_coins() {
            cancel_pairs(&mut chosen.leave);
        }
        chosen
    }

    fn apply(&self, chosen: &CustomMove) -> Self {
        let mut heaps = spliced(&self.heaps, chosen.heap, &chosen.leave);
        if self.rules.has_coins() {
            cancel_pairs(&mut heaps);
        }
        Self { rules: self.rules.clone(), heaps }
    }

    fn describe(&self, chosen: &CustomMove, text: &mut MoveText) {
        let (index, heap) = (text.number(chosen.heap), &self.heaps[chosen.heap]);
        match &*chosen.leave {
            [] if self.rules.has_coins() => write!(text, "turn coin {heap}"),
            others if self.rules.has_coins() => {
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
        if self.rules.has_coins() && !self.heaps.is_empty() {
            let heaps = sorted(self.heaps.iter().cloned());
            return vec![Component::new(Self { rules: self.rules.clone(), heaps })];
        }
        self.heaps.iter().map(|heap| Component::new(self.alone(heap.clone()))).collect()
    }
}
