//! The search for a pattern in the lost heaps: guessing from ever larger sieves.

use std::ops::ControlFlow;

use super::automaton::{Automaton, Numeration, RangedMembers, unless_too_large};
use super::ending::Termination;
use super::guess::{SampleTable, generalised};
use super::moves::MoveRelation;
use super::pattern::ProvedPattern;
use super::sieve::{Sieve, SievedHeaps};
use super::translate::Translation;
use super::verify::Verifier;
use crate::budget::Budget;
use crate::count_ranges::CountRanges;
use crate::error::{ErrorCode, Result};
use crate::theory::Play;

/// The most digits of a count in any table.
const MAX_PLACES: u32 = 28;

/// Periods and Zeckendorf digits are tried only for heaps of so few counts.
const FEW_COUNTS: usize = 2;

/// Periods are looked for in tables of up to so many heaps, at this work for each.
const MAX_PERIOD_CELLS: u64 = 1 << 18;
const CELL_WORK: u64 = 8;

/// Binary has a start, so that a pattern which both can read is proved in binary.
const MIN_ZECKENDORF_PLACES: u32 = 7;

/// A guess in Zeckendorf digits is made from a list of the lost heaps, of at most this length.
const MAX_ZECKENDORF_HEAPS: usize = 12_000;

/// Finds and proves the pattern of the lost heaps. `side` is set to that of each table in turn, for
/// the wording of a refusal.
pub(super) fn prove_lost(
    relation: &MoveRelation,
    play: Play,
    ending: &Termination,
    side: &mut usize,
    budget: &Budget,
) -> Result<ProvedPattern> {
    let (translation, shape) = (&relation.translation, relation.translation.shape);
    let (counts, has_few) = (shape.counts(), shape.counts() <= FEW_COUNTS);
    let mut sieve = Sieve::new(relation, ending, &vec![0; counts], play, budget)?;
    let (mut zeckendorf_places, mut in_zeckendorf) = (MIN_ZECKENDORF_PLACES, None);
    for places in 2..=MAX_PLACES {
        // A guess is first tried on a margin round its table, which is far cheaper than its check.
        // With many counts the margin would cost more than the table.
        let wider = (1 << places) + if has_few { 1 << (places - 2) } else { 0 };
        let sieved = sieve.run(&vec![wider - 1; counts], budget)?;
        let table = LostTable { sieved, translation, budget };
        *side = 1 << places;
        let proved = |guess: Result<Option<Automaton>>, translation: &Translation| {
            let Some(guess) = unless_too_large(guess, budget)? else { return Ok(None) };
            unless_too_large(
                ProvedPattern::of_outcomes(&Verifier { translation, budget }, &guess, play),
                budget,
            )
        };
        let tried = |guess: Result<Option<Automaton>>, numeration| match guess? {
            Some(guess) if has_few && !table.has_as_many(&guess, numeration, wider)? => Ok(None),
            guess => Ok(guess),
        };

        let repeated = if has_few { table.repeated(1 << places) } else { Ok(None) };
        if let Some(pattern) = proved(tried(repeated, Numeration::Binary), translation)? {
            return Ok(pattern);
        }
        let merged = generalised(&table.sieved.automaton(places, budget)?, places, budget);
        if let Some(pattern) = proved(tried(merged, Numeration::Binary), translation)? {
            return Ok(pattern);
        }

        let numeration = Numeration::Zeckendorf;
        while has_few && numeration.limit(zeckendorf_places) <= 9 << places >> 3 {
            let guess = tried(table.in_zeckendorf(zeckendorf_places), numeration);
            zeckendorf_places += 1;
            let Some(guess) = unless_too_large(guess, budget)? else { continue };
            let translate = || Translation::new(&relation.rules, shape, numeration, budget);
            match in_zeckendorf.get_or_insert_with(translate) {
                Ok(translation) => {
                    if let Some(pattern) = proved(Ok(Some(guess)), translation)? {
                        return Ok(pattern);
                    }
                }
                Err(error) if error.code() == ErrorCode::Unsupported => {}
                Err(error) => return Err(error.clone()),
            }
        }
    }
    Err(Automaton::too_large())
}

/// The lost heaps of one cube, and the guesses that they suggest.
struct LostTable<'a> {
    sieved: SievedHeaps,
    translation: &'a Translation,
    budget: &'a Budget,
}

impl LostTable<'_> {
    /// The heaps whose counts are all below `side`.
    fn below(&self, side: u64) -> CountRanges {
        CountRanges::new(vec![0..=side - 1; self.translation.shape.counts()], false)
    }

    /// Whether `guess` has the right number of lost heaps with counts below `side`. A guess may say
    /// anything of a heap that fails `valid`, and that set is at hand only in binary.
    fn has_as_many(&self, guess: &Automaton, numeration: Numeration, side: u64) -> Result<bool> {
        let (ranges, budget) = (self.below(side), self.budget);
        let count = |set: &Automaton| RangedMembers::new(set, numeration, &ranges, budget);
        let lost = self.sieved.count(&ranges, budget)?;
        Ok(match numeration {
            Numeration::Binary => {
                count(&guess.and(&self.translation.heaps, budget)?)?.len() == lost
            }
            Numeration::Zeckendorf => {
                let well_written = numeration.every(guess.tracks().to_vec(), budget)?;
                let guessed = count(&guess.and(&well_written, budget)?)?.len();
                guessed == lost || guessed > lost && !self.translation.heaps.is_everything()
            }
        })
    }

    /// The heaps below `side`, repeated for ever if they have periods.
    fn repeated(&self, side: u64) -> Result<Option<Automaton>> {
        let (shape, budget) = (self.translation.shape, self.budget);
        let size = side.pow(shape.counts() as u32);
        if size > MAX_PERIOD_CELLS {
            return Ok(None);
        }
        budget.spend(CELL_WORK * size)?;
        let mut cells = vec![None; size as usize];
        self.sieved.each(&self.below(side), budget, |counts| {
            cells[counts.iter().fold(0, |index, count| index * side + count) as usize] = Some(0);
            Ok(ControlFlow::Continue(()))
        })?;
        let table = SampleTable { shape, side: side as usize, cells, has_values: false };
        table.periods(budget)?.map(|periods| table.repeated(&periods, budget)).transpose()
    }

    /// A guess from the heaps whose counts have up to so many Zeckendorf digits.
    fn in_zeckendorf(&self, places: u32) -> Result<Option<Automaton>> {
        let (numeration, budget, mut members) = (Numeration::Zeckendorf, self.budget, Vec::new());
        self.sieved.each(&self.below(numeration.limit(places) as u64), budget, |counts| {
            members.push(counts.iter().map(|&it| numeration.digits(it.into()) as u64).collect());
            let is_full = members.len() > MAX_ZECKENDORF_HEAPS;
            if is_full { Err(Automaton::too_large()) } else { Ok(ControlFlow::Continue(())) }
        })?;
        let tracks = self.translation.shape.tracks();
        generalised(&Automaton::of_members(tracks, members.into_iter(), budget)?, places, budget)
    }
}
