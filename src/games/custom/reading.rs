//! Showing how typed rules were understood, so that a slip is seen before the answer is believed.

use super::rules::{Custom, in_words};
use crate::engine::Context;
use crate::error::Result;
use crate::language::{Clause, ExprKind, Heap, MoveListing, Operator, RuleSet};
use crate::prose::listed_briefly;

/// The caps on a heap's counts that are tried in turn, until the heap is valid and has a move.
const COUNT_CAPS: [i64; 4] = [7, 30, 1_000, i64::MAX];
const TUPLE_CAPS: [i64; 4] = [3, 7, 30, i64::MAX];

/// The allowance for listing the moves of one such heap.
const LISTING_WORK: u64 = 1_000_000;

impl Custom {
    /// The moves of one small heap, as in "from 7 a move may leave 6, 4 or 3".
    pub fn reading(&self, context: &Context) -> Result<Option<String>> {
        let (game, budget) = (context.typed(&self.rules)?, &context.budget);
        let heaps = self.written_heaps();
        let Some(largest) = heaps.iter().max() else { return Ok(None) };
        let caps = if matches!(largest, Heap::Count(_)) { COUNT_CAPS } else { TUPLE_CAPS };
        for cap in caps {
            let heap = match largest {
                Heap::Count(count) => Heap::Count(cap.min(*count)),
                Heap::Tuple(counts) => Heap::Tuple(counts.iter().map(|&it| cap.min(it)).collect()),
            };
            let (is_largest, heap) = (heap == *largest, self.with_shared(&heap));
            let list = || match game.rules().is_valid(&heap, budget)? {
                true => MoveListing::new(game.rules(), &heap, budget).map(Some),
                false => Ok(None),
            };
            // A heap of our own choosing may be one that the rules were never meant for.
            let Ok(Some(moves)) = budget.within(LISTING_WORK, list)? else { continue };
            if moves.len() > 0 {
                let bits = works_on_bits(game.rules()).then(|| in_binary(&heap, &moves)).flatten();
                return Ok(Some(self.moves_in_words(&heap, &moves) + &bits.unwrap_or_default()));
            }
            if is_largest {
                return Ok(Some(format!("from {} there is no move", self.rules.shown(&heap))));
            }
        }
        Ok(None)
    }

    fn moves_in_words(&self, heap: &Heap, moves: &MoveListing) -> String {
        let left = |index| match &*Vec::from_iter(moves.get(index)) {
            [] if self.rules.coins => "no other coin".to_owned(),
            [combined] if self.sharing().is_some() => self.rules.shown(combined),
            heaps @ ([] | [_]) => in_words(heaps),
            heaps => format!("[{}]", in_words(heaps)),
        };
        let choices = listed_briefly((0..moves.len()).map(left), "or");
        match self.rules.coins {
            true => format!("a move that turns the head at {heap} also turns {choices}"),
            false => format!("from {} a move may leave {choices}", self.rules.shown(heap)),
        }
    }

    /// A warning for those who keep the last move in `state`, and expect all the heaps to see it.
    pub fn own_counts_note(&self) -> Option<&'static str> {
        let are_linked = self.heaps.iter().all(|heap| heap.counts().len() > 1);
        (self.heaps.len() > 1 && are_linked && !self.rules.coins).then_some(
            "Each heap keeps its own counts, and a move in one heap changes no count of another. A \
             number that all the heaps see, such as the last move or whose turn it is, belongs in \
             `shared`.",
        )
    }
}

fn works_on_bits(rules: &RuleSet) -> bool {
    let is_shift = |kind: &ExprKind| matches!(kind, ExprKind::Binary(Operator::ShiftLeft, _));
    rules.program().rules().any(|rule| {
        rule.clauses
            .iter()
            .map(Clause::expr)
            .chain([&rule.element])
            .any(|it| it.contains(&is_shift))
    })
}

/// The moves of a bit mask once more, as in " (in binary, from 111 to 100 or 1)". It is `None` unless
/// the heap and all that it may become are single counts.
fn in_binary(heap: &Heap, moves: &MoveListing) -> Option<String> {
    let bits = |heaps: &[Heap]| {
        if let [Heap::Count(mask)] = heaps { Some(format!("{mask:b}")) } else { None }
    };
    let from = bits(std::slice::from_ref(heap))?;
    let left = (0..moves.len()).map(|index| bits(&Vec::from_iter(moves.get(index))));
    let left = left.collect::<Option<Vec<_>>>()?;
    Some(format!(" (in binary, from {from} to {})", listed_briefly(left.iter(), "or")))
}
