//! The parts of a position whose values come from following the rules to the end of the game.

use std::cell::RefCell;
use std::rc::Rc;

use super::moves::{HeapMoves, LazyMoves};
use super::rules::Custom;
use super::source::{OPTIONAL_PROOF_WORK, ValueRequest};
use super::tables::{KnownValues, PAUSES};
use crate::budget::Held;
use crate::distinct::IndexMap;
use crate::engine::{Explanation, Method, MoveId, MoveSet, Numbering, Parts, Session};
use crate::error::Result;
use crate::language::Heap;
use crate::limits::LISTED_BYTES;
use crate::theory::{PartValue, Period, Play, TameValue, Wanted};

/// A search of the whole tree costs many times as much as the values do, so past this no trial
/// for the remoteness is made. No proof is tried before then, so none costs a remoteness.
const MAX_SMALL_TREE_WORK: u64 = PAUSES[0];

/// The value that each move of a heap leaves, and the memory that they count as.
type OptionValues<'a> = Rc<(Vec<TameValue>, Held<'a>)>;

pub(super) struct SearchedHeaps<'a> {
    game: &'a Custom,
    play: Play,
    known: KnownValues,
    moves: LazyMoves<'a>,
    /// Each distinct heap that has been asked about, and its options once they are listed.
    options: RefCell<IndexMap<&'a Heap, Option<OptionValues<'a>>>>,
    session: &'a Session,
}

impl<'a> SearchedHeaps<'a> {
    pub fn new(game: &'a Custom, play: Play, known: KnownValues, session: &'a Session) -> Self {
        let moves = LazyMoves::new(&game.rules, &game.heaps, &session.budget);
        Self { game, play, known, moves, options: RefCell::default(), session }
    }

    fn value_of(&self, heap: &Heap) -> TameValue {
        self.known.values.get(heap).expect("it was valued")
    }

    fn options(&self, site: usize) -> Result<OptionValues<'a>> {
        let (heap, mut options) = (&self.game.heaps[site], self.options.borrow_mut());
        let budget = &self.session.budget;
        if let Some(known) = options.entry(heap).or_default() {
            return Ok(Rc::clone(known));
        }
        let moves = match self.moves.of(heap) {
            // The options of other heaps make room, and are worked out again if they are needed.
            Err(error) if error.limit() == Some(LISTED_BYTES.name) => {
                budget.spend(options.len() as u64)?;
                options.values_mut().for_each(|known| *known = None);
                self.moves.of(heap)?
            }
            moves => moves?,
        };
        let values = match moves {
            HeapMoves::Listed(listing) => self.known.values.after_each(&listing),
            HeapMoves::Counted(moves) => {
                let after = |index| {
                    budget.spend(moves.move_work())?;
                    let left = moves.nth(index).into_iter().map(|heap| self.value_of(&heap));
                    Ok(left.fold(TameValue::default(), TameValue::plus))
                };
                (0..moves.len()).map(after).collect::<Result<_>>()?
            }
        };
        let held = budget.hold(size_of_val(&*values));
        Ok(Rc::clone(options[heap].insert(Rc::new((values, held)))))
    }
}

impl Parts for SearchedHeaps<'_> {
    fn len(&self) -> usize {
        self.game.heaps.len()
    }

    fn value(&self, part: usize) -> PartValue {
        self.value_of(&self.game.heaps[part]).into()
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        Ok(self.options(id.site)?.0[id.index as usize].into())
    }

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let (options, (play, value)) = (&self.options(site)?.0, wanted.tame_value());
        self.session.budget.spend(2 * options.len() as u64)?;
        let hits = (0..).zip(options).filter(|(_, left)| left.under(play) == value);
        Ok(hits.map(|(index, _)| index).collect())
    }

    fn site_key(&self, site: usize) -> Option<u128> {
        let mut options = self.options.borrow_mut();
        let entry = options.entry(&self.game.heaps[site]);
        let index = entry.index();
        entry.or_default();
        Some(index as u128)
    }

    fn has_large_tree(&self) -> bool {
        // Checking `valid` adds to the work without adding to the tree.
        let checks = u64::from(self.game.rules.source().valid.is_some());
        self.known.work > MAX_SMALL_TREE_WORK * (1 + checks)
    }

    /// No number of values shows a period, so it takes a proof.
    fn period(&self) -> Result<Option<Period>> {
        let Self { game, play, session, .. } = *self;
        let heap = Heap::Count(0);
        let request = ValueRequest { rules: &game.rules, heaps: &[&heap], play, session };
        let proofs = request.prove_values(OPTIONAL_PROOF_WORK)?;
        Ok(proofs.ok().and_then(|proofs| proofs.of(&heap).period(play)))
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let explanation = Explanation::new(Method::NimSum)
            .say("The rules were followed from each heap to the end of the game.");
        Ok(self.game.add_up(explanation, self, numbering))
    }
}
