//! Putting what a rule leaves of one heap back among the others, in a game with shared numbers.
//!
//! A rule gives the heaps that it leaves, and then the shared values. For the second heap of
//! `(3, 4, 0)`, the words `2, 2` of `leave(n - 2, last=2)` become the combined heap `(3, 2, 2)`.

use super::frame::Flow;
use super::sink::{MoveLine, Sink};
use crate::language::fault::{Fallible, Fault};
use crate::language::heap::{split, tuple_header};
use crate::language::meter::Meter;
use crate::language::sharing::Sharing;

/// The work of a move, and of each count of the combined heap.
const MOVE_WORK: u64 = 8;
const COUNT_WORK: u64 = 3;

pub(super) struct Recombiner<'a> {
    pub sharing: &'a Sharing,
    /// The counts of the heaps before the one that is moved in, and of those after it.
    pub before: &'a [i64],
    pub after: &'a [i64],
    /// Whether all the heaps are kept in ascending order. Otherwise they stay where they are.
    pub sorts: bool,
    /// Room for the combined heap, or for a line of them.
    pub combined: &'a mut MoveLine,
    pub sink: &'a mut dyn Sink,
    pub meter: &'a Meter<'a>,
}

impl Recombiner<'_> {
    #[cold]
    fn misfit(&self) -> Fault {
        let shape = match self.sharing.linked_counts {
            None => "one count".to_owned(),
            Some(length) => format!("a tuple of length {length}"),
        };
        Fault::mistake(format!(
            "With `shared`, all heaps keep one shape, so each heap that a rule leaves must be \
             {shape} here. To change a shared number, write `leave(n - k, name=value)`."
        ))
    }
}

impl Sink for Recombiner<'_> {
    fn leave(&mut self, words: &[i64]) -> Flow {
        let (left, values) = words.split_at(words.len() - self.sharing.names.len());
        let (header, combined) =
            (self.sharing.linked_counts.map(tuple_header), &mut self.combined.first);
        combined.clear();
        combined.push(0);
        combined.extend(self.before);
        for heap in split(left) {
            if header != (heap[0] < 0).then_some(heap[0]) {
                return Err(self.misfit());
            }
            combined.extend(&heap[usize::from(header.is_some())..]);
        }
        // Results that leave the same heaps in another order are one move.
        self.sharing.sort_heaps(&mut combined[1 + self.before.len()..]);
        combined.extend(self.after);
        if self.sorts {
            self.sharing.sort_heaps(&mut combined[1..]);
        }
        combined.extend(values);
        combined[0] = tuple_header(combined.len() - 1);
        let sorting = if header.is_some() { 80 } else { 0 };
        self.meter.spend(MOVE_WORK + sorting + COUNT_WORK * combined.len() as u64)?;
        self.sink.leave(combined)
    }

    fn leave_repeated(&mut self, words: &[i64], times: usize) -> Flow {
        let (left, values) = words.split_at(words.len() - self.sharing.names.len());
        self.leave(&[&left.repeat(times), values].concat())
    }

    /// A count that falls steadily passes the other heaps one by one. Between two of them it keeps
    /// its place in the order, so each such stretch is a line of combined heaps.
    fn leave_line(&mut self, moves: &MoveLine) -> Fallible<bool> {
        if !self.sorts || self.sharing.linked_counts.is_some() || moves.first[0] < 0 {
            return Ok(false);
        }
        let (others, step) = (self.before.iter().chain(self.after).copied(), moves.steps[0]);
        let (line, mut done) = (&mut *self.combined, 0);
        while done < moves.len {
            let at = |word: usize| moves.first[word] + moves.steps[word] * done as i64;
            let count = at(0);
            let (lower, higher) =
                (others.clone().filter(|&it| it < count), others.clone().filter(|&it| it >= count));
            let next = if step < 0 { lower.clone().max() } else { higher.clone().min() };
            let turns = next.and_then(|it| it.abs_diff(count).checked_div(step.unsigned_abs()));
            line.len = turns.map_or(u64::MAX, |it| it + 1).min((moves.len - done) as u64) as usize;
            line.first.clear();
            line.steps.clear();
            line.push(tuple_header(self.before.len() + self.after.len() + moves.first.len()), 0);
            lower.for_each(|other| line.push(other, 0));
            line.push(count, step);
            higher.for_each(|other| line.push(other, 0));
            (1..moves.first.len()).for_each(|word| line.push(at(word), moves.steps[word]));
            self.meter.spend(MOVE_WORK + 2 * COUNT_WORK * line.first.len() as u64)?;
            if !self.sink.leave_line(line)? {
                return Ok(false);
            }
            done += line.len;
        }
        Ok(true)
    }

    fn may_stop_soon(&self) -> bool {
        self.sink.may_stop_soon()
    }
}
