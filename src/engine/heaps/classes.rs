//! The misère class of every heap of one game, from a theorem or from a computed table.

use std::ops::Range;

use super::HeapSite;
use crate::engine::Session;
use crate::error::Result;
use crate::theory::quotient::{Closing, Element, Goal, HeapGame, QuotientView, System};
use crate::theory::{Algebra, Evaluation, HeapRules, Nimber, PartValue, Sequence, TameValue};

pub(crate) struct HeapClasses {
    pub algebra: Algebra,
    pub closing: Closing,
    /// The largest heap, and the largest ring, with a move that leaves no heap above
    /// [`Closing::normal_past`]. Every move in a larger one is judged as in normal play.
    pub largest_classed: [u64; 2],
    /// From a heap and its normal value.
    pub value: Box<dyn Fn(HeapSite, Nimber) -> PartValue>,
}

/// The heaps that a move in a ring can leave.
pub(in crate::engine) fn ring_options(ring: u64, game: &HeapGame) -> Range<u64> {
    ring.saturating_sub(game.max_take())..ring
}

impl HeapClasses {
    pub fn tame(closing: Closing, value: impl Fn(HeapSite, Nimber) -> PartValue + 'static) -> Self {
        let value = Box::new(value);
        Self { algebra: Algebra::Tame, closing, largest_classed: [u64::MAX; 2], value }
    }

    /// For a position in which one heap has moves, from the `misere` values of single heaps.
    pub(super) fn of_lone_heap(misere: Sequence) -> Self {
        Self::tame(Closing::default(), move |heap, normal| match misere.value(heap.size) {
            Nimber(1) if normal == Nimber::ZERO => PartValue::FINISHED,
            grundy => PartValue::Alone(Evaluation::from_value(grundy, Some(normal))),
        })
    }

    /// `None` unless all that `heaps` can become is tame.
    pub(super) fn if_tame(
        rules: &HeapRules,
        heaps: &[HeapSite],
        session: &Session,
    ) -> Result<Option<Self>> {
        // Ferguson's theorem: a subtraction game is tame, and its swaps have the values 0 and 1.
        if let HeapRules::Subtraction { .. } = rules {
            let value = |_, Nimber(normal)| PartValue::of_nim_heap(normal);
            return Ok(Some(Self::tame(Closing::default(), value)));
        }
        let game = HeapGame::of(rules);
        let largest = heaps.iter().map(|heap| heap.size).max().unwrap_or(0);
        let table = session.quotient(System::of(game.clone()).into(), Goal::Tame, largest)?;
        let Ok(view) = table.reach(largest) else { return Ok(None) };
        let (rows, ring_game) = (view.clone(), game.clone());
        let ring = move |size| {
            let option = |row| TameValue::from_bits(rows.heap_element(0, row));
            let options: Vec<_> = ring_options(size, &ring_game).map(option).collect();
            let (value, is_tame) = TameValue::of_options(options.into_iter());
            is_tame.then(|| value.bits())
        };
        let classes = Self::computed(&view, 0, &game, ring.clone());
        let rings = heaps.iter().filter(|heap| heap.is_ring() && !classes.stays_normal(**heap));
        session.budget.spend(1_000 * rings.clone().count() as u64)?;
        Ok({ rings }.all(|heap| ring(heap.size).is_some()).then_some(classes))
    }

    /// Of the game at `index` in a computed system. `ring` gives the element of a ring of some size,
    /// which it must have for any in the position that does not stay normal.
    pub(in crate::engine) fn computed(
        view: &QuotientView,
        index: usize,
        game: &HeapGame,
        ring: impl Fn(u64) -> Option<Element> + 'static,
    ) -> Self {
        let (view, closing) = (view.clone(), view.closing(index));
        let largest_classed = closing
            .normal_past
            .map_or([u64::MAX; 2], |past| [game.largest_parent(past), past + game.max_take()]);
        let algebra = view.rule.algebra.clone();
        let value = Box::new(move |heap: HeapSite, normal| {
            let element = match heap.size {
                size if heap.is_ring() && size > 0 => {
                    let class =
                        || ring(size).expect("a ring that does not stay normal has a class");
                    (size <= largest_classed[1]).then(class)
                }
                size if closing.normal_past.is_some_and(|past| size > past) => None,
                size => Some(view.heap_element(index, size)),
            };
            element.map_or(PartValue::Normal(normal), |x| view.rule.algebra.classed(normal, x))
        });
        Self { algebra, closing, largest_classed, value }
    }

    /// Whether every move in `heap` leaves a position that is as in normal play.
    pub(super) fn stays_normal(&self, heap: HeapSite) -> bool {
        heap.size > self.largest_classed[usize::from(heap.is_ring())]
    }
}
