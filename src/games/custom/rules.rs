//! The position and its moves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::CustomHeap;
use crate::budget::{Budget, Held};
use crate::distinct::distinct;
use crate::engine::{Component, MoveId, MoveText, Moves, Rules, Session};
use crate::error::{Error, Result};
use crate::games::heaps::{item, spliced};
use crate::language::{Heap, MoveListing, RuleSet, cancel_pairs};
use crate::prose::listed_briefly;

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

    pub(super) fn alone(&self, heap: Heap) -> Self {
        Self { rules: self.rules.clone(), heaps: vec![heap] }
    }

    /// Compiles the rules, and refuses a heap that does not fit `state` or fails `valid`.
    pub(super) fn check_heaps(&self, budget: &Budget) -> Result<()> {
        let arity = self.rules.program(budget)?.arity();
        for (index, heap) in self.heaps.iter().enumerate() {
            let has_counts = |names| matches!(heap, Heap::Tuple(counts) if counts.len() == names);
            let detail = match arity {
                Some(names) if !has_counts(names) => format!(
                    "`state` has {names} names, so each heap is a list of {names} counts, in \
                     brackets of its own: one heap of two counts is `[[3, 5]]`."
                ),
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

/// The moves of each distinct heap. Only running the rules can count them.
struct CustomMoves<'a> {
    listings: Vec<(MoveListing, Held<'a>)>,
    listing_of_site: Vec<u32>,
}

impl CustomMoves<'_> {
    fn at(&self, site: usize) -> &MoveListing {
        &self.listings[self.listing_of_site[site] as usize].0
    }
}

impl Moves<CustomMove> for CustomMoves<'_> {
    fn sites(&self) -> usize {
        self.listing_of_site.len()
    }

    fn count_at(&self, site: usize) -> u128 {
        self.at(site).len() as u128
    }

    fn nth(&self, id: MoveId) -> CustomMove {
        CustomMove { heap: id.site, leave: self.at(id.site).get(id.index as usize).collect() }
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
        let (heaps, listing_of_site) = distinct(&self.heaps);
        let list = |heap| {
            let listing = MoveListing::new(&self.rules, heap, budget)?;
            let held = budget.hold(listing.bytes());
            Ok((listing, held))
        };
        let listings = heaps.into_iter().map(list).collect::<Result<_>>()?;
        Ok(CustomMoves { listings, listing_of_site })
    }

    fn check(&self, chosen: &CustomMove, session: &Session) -> Result<()> {
        self.check_heaps(&session.budget)?;
        let heap = item(&self.heaps, chosen.heap, "heap", session.numbering)?;
        let listing = MoveListing::new(&self.rules, heap, &session.budget)?;
        session.budget.spend(100 * listing.len() as u64 + 4 * listing.bytes() as u64)?;
        let wanted = sorted(self.canonical(chosen).leave.into_iter());
        if (0..listing.len()).any(|index| sorted(listing.get(index)) == wanted) {
            return Ok(());
        }
        let choice = match listing.len() {
            0 => "it has no move".to_owned(),
            count => {
                let first = in_words(&listing.get(0).collect::<Vec<_>>());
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
