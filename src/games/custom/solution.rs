//! Custom rules solved. Finding the heaps' values also shows whether the game is tame, and misère
//! play of any other goes on up the ladder.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::rules::Custom;
use super::tables::{self, KnownValues};
use crate::budget::{Budget, Held};
use crate::distinct::{IndexMap, distinct};
use crate::engine::{
    Component, Explanation, MaybeParts, Method, MoveId, MoveSet, Need, Numbering, PartRow, Parts,
    Session, Solvable, TreeBound,
};
use crate::error::{Error, Result};
use crate::language::{Heap, MoveListing, Values};
use crate::theory::quotient::HeapGame;
use crate::theory::{Play, TameValue, Value, Wanted};

/// How far the moves are listed for a quotient: the last heap, and about how many heaps they leave.
const MAX_QUOTIENT_HEAP: u64 = 1_000;
const MAX_QUOTIENT_HEAPS_LEFT: usize = 300_000;

/// A search of the whole tree costs many times as much as the values do, so past this no trial
/// for the remoteness is made.
const MAX_SMALL_TREE_WORK: u64 = 4_000_000;

/// More options than a search can list under the default limits.
const HOPELESS_OPTIONS: f64 = 12e6;

impl Solvable for Custom {
    fn parts<'a>(&'a self, need: Need, session: &'a Session) -> MaybeParts<'a> {
        // Under either convention, this finds any cycle and any mistake in the rules.
        let KnownValues { values, work, .. } = self.values(session)?;
        if need.play == Play::Misere && !self.is_tame(&values) {
            return Ok(None);
        }
        let (options, budget) = (RefCell::default(), &session.budget);
        Ok(Some(Box::new(ValuedHeaps { game: self, values, work, options, budget })))
    }

    fn site_components(&self) -> Option<Vec<Component>> {
        let each = self.heaps.iter().map(|heap| Component::new(self.alone(heap.clone())));
        (!self.rules.has_coins()).then(|| each.collect())
    }

    /// Rules that step down through the counts have about half the largest heap's moves at each.
    /// That is an estimate, not a bound, so it is given only for a tame game, where skipping the
    /// search can cost no more than the remoteness.
    fn tree_bounds(&self, session: &Session) -> Result<Vec<TreeBound>> {
        let found = self.values(session)?;
        let (Some(largest), true) = (found.largest_count(), self.is_tame(&found.values)) else {
            return Ok(Vec::new());
        };
        let moves = MoveListing::new(&self.rules, &Heap::Count(largest), &session.budget)?.len();
        let options = largest as f64 * moves as f64 / 2.0;
        Ok(Vec::from_iter((options > HOPELESS_OPTIONS).then(|| TreeBound::new(2.0, options))))
    }

    fn with_heaps(&self, counts: Vec<u64>, budget: &Budget) -> Result<Box<dyn Solvable>> {
        if self.rules.program(budget)?.arity().is_some() {
            let detail = "A sequence needs heaps that are one count each, but `state` unpacks a \
                          list. Solve positions instead.";
            return Err(Error::unsupported(detail).at("state"));
        }
        let heaps: Vec<_> = counts.into_iter().map(|count| Heap::Count(count as i64)).collect();
        let remedy = "Choose `from` and `count` to leave it out, or solve positions instead.";
        heaps.iter().try_for_each(|heap| self.refuse_if_invalid(heap, remedy, budget))?;
        Ok(Box::new(Self { rules: self.rules.clone(), heaps }))
    }

    /// A count of 0 may have moves, so each count is the heap one larger.
    fn heap_game(&self, last_heap: u64, budget: &Budget) -> Result<HeapGame> {
        let refusal = || {
            let detail = "A quotient needs heaps that are one count each, and moves that leave \
                          only smaller counts. Solve positions instead.";
            Error::unsupported(detail).at("rules")
        };
        if self.rules.program(budget)?.arity().is_some() {
            return Err(refusal());
        }
        if self.rules.has_coins() {
            let detail = "A quotient is of independent heaps, and in misère play coins that \
                          cancel are not that. Solve positions instead.";
            return Err(Error::unsupported(detail).at("coins"));
        }
        let (mut heaps, mut heaps_left) = (Vec::new(), 0);
        for count in 0..=last_heap.min(MAX_QUOTIENT_HEAP) as i64 {
            let remedy = "A quotient needs every heap from 0 up. Put the condition in the rules.";
            self.refuse_if_invalid(&Heap::Count(count), remedy, budget)?;
            let listing = MoveListing::new(&self.rules, &Heap::Count(count), budget)?;
            heaps_left += listing.bytes() / 8;
            if heaps_left > MAX_QUOTIENT_HEAPS_LEFT && count > 0 {
                break;
            }
            let smaller = |heap| match heap {
                Heap::Count(left) if left < count => Ok(left as u32 + 1),
                _ => Err(refusal()),
            };
            let option = |index| listing.get(index).map(smaller).collect();
            budget.spend(100 * listing.len() as u64)?;
            heaps.push((0..listing.len()).map(option).collect::<Result<_>>()?);
        }
        Ok(HeapGame::listed(heaps))
    }
}

impl Custom {
    fn values(&self, session: &Session) -> Result<KnownValues> {
        tables::values(&self.rules, &Vec::from_iter(distinct(&self.heaps).0), session)
    }

    /// Tameness was judged for independent heaps, so it says nothing of a row of coins.
    fn is_tame(&self, values: &Values) -> bool {
        !self.rules.has_coins() && self.heaps.iter().all(|heap| values.is_tame(heap))
    }

    fn refuse_if_invalid(&self, heap: &Heap, remedy: &str, budget: &Budget) -> Result<()> {
        if self.rules.is_valid(heap, budget)? {
            return Ok(());
        }
        let detail = format!("The heap {heap} fails `valid`, so it has no value. {remedy}");
        Err(Error::unsupported(detail).at("valid"))
    }
}

/// The value that each move of a heap leaves, and the memory that they count as.
type OptionValues<'a> = Rc<(Vec<TameValue>, Held<'a>)>;

struct ValuedHeaps<'a> {
    game: &'a Custom,
    values: Arc<Values>,
    /// What the values cost.
    work: u64,
    /// Each distinct heap that has been asked about, and its options once they are listed.
    options: RefCell<IndexMap<&'a Heap, Option<OptionValues<'a>>>>,
    budget: &'a Budget,
}

impl<'a> ValuedHeaps<'a> {
    fn options(&self, site: usize) -> Result<OptionValues<'a>> {
        let (heap, mut options) = (&self.game.heaps[site], self.options.borrow_mut());
        match options.entry(heap).or_default() {
            Some(known) => Ok(Rc::clone(known)),
            unknown => {
                let values =
                    self.values.after_each(&MoveListing::new(&self.game.rules, heap, self.budget)?);
                let held = self.budget.hold(size_of_val(&*values));
                Ok(Rc::clone(unknown.insert(Rc::new((values, held)))))
            }
        }
    }
}

impl Parts for ValuedHeaps<'_> {
    fn len(&self) -> usize {
        self.game.heaps.len()
    }

    fn value(&self, part: usize) -> Value {
        self.values.get(&self.game.heaps[part]).expect("it was valued").into()
    }

    fn value_after(&self, id: MoveId) -> Result<Value> {
        Ok(self.options(id.site)?.0[id.index as usize].into())
    }

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let (options, (play, value)) = (&self.options(site)?.0, wanted.tame_value());
        self.budget.spend(2 * options.len() as u64)?;
        Ok((0..)
            .zip(options)
            .filter(|(_, left)| left.under(play) == value)
            .map(|hit| hit.0)
            .collect())
    }

    fn site_key(&self, site: usize) -> Option<u128> {
        let mut options = self.options.borrow_mut();
        let entry = options.entry(&self.game.heaps[site]);
        let index = entry.index();
        entry.or_default();
        Some(index as u128)
    }

    fn has_large_tree(&self) -> bool {
        self.work > MAX_SMALL_TREE_WORK
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let row = |(site, heap): (usize, &Heap)| {
            let label = format!("heap {}", numbering.of(site));
            let (label, size) = match heap {
                place if self.game.rules.has_coins() => (format!("coin {place}"), None),
                Heap::Count(count) => (label, Some(*count as u64)),
                linked => (format!("{label}, {linked}"), None),
            };
            PartRow { label, size, value: self.value(site).normal() }
        };
        Ok(Explanation::new(Method::NimSum)
            .say(
                "The rules were followed from each heap to the end of the game. A move that leaves \
                 several heaps has the nim-sum of their values.",
            )
            .define_values(Play::Normal)
            .add_up("heaps' values", self.game.heaps.iter().enumerate().map(row)))
    }
}
