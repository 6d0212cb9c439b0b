//! Custom rules solved. The search for the heaps' values also shows whether the game is tame, and
//! misère play of any other goes on up the ladder.

use std::ops::Range;

use super::rules::Custom;
use super::tables;
use crate::budget::Budget;
use crate::engine::{
    Component, HeapValues, Numbering, Rules, Session, Solution, Solvable, Summand, solve_misere,
};
use crate::error::{Error, Result};
use crate::games::valued_options::{PartNames, PartValues, ValuedOptions, distinct};
use crate::language::{Heap, MoveListing, Values};
use crate::theory::quotient::HeapGame;
use crate::theory::{Nimber, Play};

/// How far the moves are listed for a quotient: the last heap, and about how many heaps they leave.
const MAX_QUOTIENT_HEAP: u64 = 1_000;
const MAX_QUOTIENT_PIECES: usize = 300_000;

/// A search of the whole tree costs many times as much as the values do, so past this no trial
/// for the remoteness is made.
const MAX_SMALL_TREE_WORK: u64 = 4_000_000;

impl Solvable for Custom {
    fn summands<'a>(&'a self, summands: &mut Vec<Summand<'a>>) {
        let whole = Summand::listed(self);
        summands.push(match self.rules.has_coins() {
            true => whole,
            false => whole.by_site(|site| Component::new(self.alone(self.heaps[site].clone()))),
        });
    }

    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        let (heaps, heap_of_site) = distinct(&self.heaps);
        // Under either convention, this finds any cycle and any mistake in the rules.
        let tables::Found { values, work, .. } = tables::values(&self.rules, &heaps, session)?;
        if play == Play::Misere && !heaps.iter().all(|heap| self.is_tame(heap, &values)) {
            return solve_misere(self, session);
        }
        let part = |heap| {
            let options = values.after_each(&MoveListing::new(&self.rules, heap, &session.budget)?);
            let held = session.budget.hold(size_of_val(&*options));
            Ok((PartValues { value: values.get(heap).expect("it was valued"), options }, held))
        };
        let (parts, _): (_, Vec<_>) = heaps.into_iter().map(part).collect::<Result<_>>()?;
        let mut solution = ValuedOptions::new(self, (parts, heap_of_site), play, &session.budget);
        solution.has_large_tree = work > MAX_SMALL_TREE_WORK;
        Ok(Box::new(solution))
    }

    /// A count of 0 may have moves, so each count is the heap one larger.
    fn heap_game(&self, last_heap: u64, budget: &Budget) -> Result<Option<HeapGame>> {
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
        let (mut heaps, mut pieces) = (Vec::new(), 0);
        for count in 0..=last_heap.min(MAX_QUOTIENT_HEAP) as i64 {
            let remedy = "A quotient needs every heap from 0 up. Put the condition in the rules.";
            self.refuse_if_invalid(&Heap::Count(count), remedy, budget)?;
            let listing = MoveListing::new(&self.rules, &Heap::Count(count), budget)?;
            pieces += listing.bytes() / 8;
            if pieces > MAX_QUOTIENT_PIECES && count > 0 {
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
        Ok(Some(HeapGame::listed(heaps)))
    }

    fn heap_values(&self, play: Play) -> Option<HeapValues> {
        let game = self.clone();
        Some(HeapValues::Run(Box::new(move |run, session| game.values_of(run, play, session))))
    }
}

impl Custom {
    /// Tameness was judged for independent heaps, so it says nothing of a row of coins.
    fn is_tame(&self, heap: &Heap, values: &Values) -> bool {
        !self.rules.has_coins() && values.is_tame(heap)
    }

    fn refuse_if_invalid(&self, heap: &Heap, remedy: &str, budget: &Budget) -> Result<()> {
        if self.rules.is_valid(heap, budget)? {
            return Ok(());
        }
        let detail = format!("The heap {heap} fails `valid`, so it has no value. {remedy}");
        Err(Error::unsupported(detail).at("valid"))
    }

    fn values_of(&self, run: Range<u64>, play: Play, session: &Session) -> Result<Vec<Nimber>> {
        if self.rules.program(&session.budget)?.arity().is_some() {
            let detail = "A sequence needs heaps that are one count each, but `state` unpacks a \
                          list. Solve positions instead.";
            return Err(Error::unsupported(detail).at("state"));
        }
        let heaps: Vec<_> = run.map(|count| Heap::Count(count as i64)).collect();
        let remedy = "Choose `from` and `count` to leave it out, or solve positions instead.";
        heaps.iter().try_for_each(|heap| self.refuse_if_invalid(heap, remedy, &session.budget))?;
        let values = tables::values(&self.rules, &Vec::from_iter(&heaps), session)?.values;
        let value = |heap: Heap| match play == Play::Normal || self.is_tame(&heap, &values) {
            true => Ok(values.get(&heap).expect("it was valued").under(play)),
            false => Ok(session.search_deep(self.alone(heap).components())?.value(play)),
        };
        heaps.into_iter().map(value).collect()
    }
}

impl PartNames for Custom {
    const METHOD: &str = "The rules were followed from each heap to the end of the game. A move \
                          that leaves several heaps has the nim-sum of their values.";
    const VALUES: &str = "heaps' values";

    fn part(&self, site: usize, numbering: Numbering) -> (String, Option<u64>) {
        let label = format!("heap {}", numbering.of(site));
        match &self.heaps[site] {
            place if self.rules.has_coins() => (format!("coin {place}"), None),
            Heap::Count(count) => (label, Some(*count as u64)),
            linked => (format!("{label}, {linked}"), None),
        }
    }
}
