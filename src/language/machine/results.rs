//! Compiling a rule's result to code that writes it in flat form.
//!
//! Where the text shows the shape, as in `[(a, b), h[:i] + (m,)]`, the counts go straight to the
//! move and no tuple or list is made.

use super::compiler::Compiler;
use super::frame::{CONTINUE, Code, Operand, RuleFrame};
use super::loops::{ItemSource, LOOP_WORK};
use super::operators::mismatch;
use crate::language::arithmetic::Operator;
use crate::language::fault::{Fallible, Fault, Location, RULE_ITEMS};
use crate::language::heap::tuple_header;
use crate::language::syntax::{Expr, ExprKind, Function, Update};
use crate::language::value::{RuleValue, Span};

/// The work of each word of a move.
pub(super) const WORD_WORK: u64 = 1;

/// What `+` joins to make a heap, each with the place of a `+` beside it, if the heap must be a
/// tuple. It must if any of them is one.
pub(super) fn joined_tuples(heap: &Expr) -> Option<Vec<(&Expr, Location)>> {
    fn add<'e>(expr: &'e Expr, at: Location, terms: &mut Vec<(&'e Expr, Location)>) {
        match &expr.kind {
            ExprKind::Binary(Operator::Add, sides) => {
                sides.iter().for_each(|side| add(side, expr.location, terms));
            }
            _ => terms.push((expr, at)),
        }
    }
    let mut terms = Vec::new();
    add(heap, heap.location, &mut terms);
    let is_tuple =
        |term: &Expr| matches!(term.kind, ExprKind::Tuple(_) | ExprKind::Call(Function::Tuple, _));
    terms.iter().any(|(term, _)| is_tuple(term)).then_some(terms)
}

/// Some of the counts of a tuple.
enum TuplePiece {
    Count(Operand),
    /// A term of a `+` at this place, and whether it is the first.
    Term(Operand, Location, bool),
    /// The argument of `tuple`.
    Items(ItemSource),
}

impl Compiler {
    /// The heaps that a rule leaves, and after them any shared numbers.
    pub(super) fn result_with(&mut self, result: &Expr, updates: &[Update]) -> Code<()> {
        let heaps = self.result(result);
        if updates.is_empty() {
            return heaps;
        }
        let values = updates.iter().map(|it| (self.operand(&it.value), it.location)).collect();
        let values = self.slice(values);
        self.work += 2 * WORD_WORK * values.len() as u64;
        self.code(move |frame| {
            heaps(frame)?;
            values.iter().try_for_each(|(value, at)| {
                let value = value.number(frame, *at)?;
                frame.write_count(RuleValue::Number(value))
            })
        })
    }

    fn result(&mut self, result: &Expr) -> Code<()> {
        let at = result.location;
        match &result.kind {
            ExprKind::Conditional(parts) => {
                let condition = self.operand(&parts[0]);
                let (yes, no) = (self.result(&parts[1]), self.result(&parts[2]));
                self.code(move |frame| if condition.holds(frame)? { yes(frame) } else { no(frame) })
            }
            ExprKind::List(heaps) => {
                let heaps = heaps.iter().map(|heap| self.heap(heap)).collect();
                let heaps = self.slice(heaps);
                self.code(move |frame| heaps.iter().try_for_each(|heap| heap(frame)))
            }
            ExprKind::Binary(Operator::Multiply, sides) => {
                let [a, b] = sides.each_ref().map(|side| self.operand(side));
                self.code(move |frame| {
                    let (a, b) = (a.get(frame)?, b.get(frame)?);
                    frame.write_product(a, b).map_err(|fault| fault.at(at))
                })
            }
            _ if joined_tuples(result).is_some() => self.heap(result),
            _ => {
                let result = self.operand(result);
                self.code(move |frame| {
                    let result = result.get(frame)?;
                    frame.write_result(result)
                })
            }
        }
    }

    fn heap(&mut self, heap: &Expr) -> Code<()> {
        let Some(terms) = joined_tuples(heap) else {
            let heap = self.operand(heap);
            return self.code(move |frame| {
                let heap = heap.get(frame)?;
                frame.write_heap(heap)
            });
        };
        let mut pieces = Vec::new();
        for (index, (term, at)) in terms.into_iter().enumerate() {
            match &term.kind {
                ExprKind::Tuple(counts) => {
                    pieces
                        .extend(counts.iter().map(|count| TuplePiece::Count(self.operand(count))));
                }
                ExprKind::Call(Function::Tuple, arguments)
                    if let [items] = &**arguments
                        && matches!(items.kind, ExprKind::Generator(_))
                        && self.level(term) >= self.loop_depth =>
                {
                    self.work += LOOP_WORK;
                    pieces.push(TuplePiece::Items(self.source(items)));
                }
                _ => pieces.push(TuplePiece::Term(self.operand(term), at, index == 0)),
            }
        }
        self.work += 2 * WORD_WORK * pieces.len() as u64;
        let pieces = self.slice(pieces);
        self.code(move |frame| {
            let start = frame.words.len();
            frame.words.push(0);
            pieces.iter().try_for_each(|piece| frame.write_piece(piece))?;
            frame.words[start] = tuple_header(frame.words.len() - start - 1);
            Ok(())
        })
    }
}

impl RuleFrame<'_> {
    #[inline(always)]
    fn write_piece(&mut self, piece: &TuplePiece) -> Fallible<()> {
        match piece {
            TuplePiece::Count(count) => {
                let count = count.get(self)?;
                self.write_count(count)
            }
            TuplePiece::Term(term, at, is_first) => match term.get(self)? {
                RuleValue::Tuple(counts) => self.write_counts(counts),
                other => {
                    let tuple = RuleValue::Tuple(Span::new(0, 0));
                    let (a, b) = if *is_first { (other, tuple) } else { (tuple, other) };
                    Err(mismatch(Operator::Add, a, b).at(*at))
                }
            },
            TuplePiece::Items(source) => self.write_items(source),
        }
    }

    #[inline(never)]
    fn write_items(&mut self, source: &ItemSource) -> Fallible<()> {
        let start = self.words.len();
        let flow = source.each(self, |frame, count| {
            frame.arena.check_room((frame.words.len() - start / 2) as u64)?;
            frame.write_count(count).and(CONTINUE)
        });
        flow.map(drop)
    }

    #[inline(always)]
    fn write_count(&mut self, count: RuleValue) -> Fallible<()> {
        let RuleValue::Number(count) = count else { return Err(not_a_count(count)) };
        self.signs |= count;
        self.words.push(count);
        Ok(())
    }

    #[inline]
    fn write_counts(&mut self, counts: Span) -> Fallible<()> {
        // A list may hold one long tuple many times over.
        self.arena.check_room((self.words.len() + counts.len()) as u64 / 2)?;
        self.meter.spend(WORD_WORK * (3 + counts.len() as u64))?;
        for &count in self.arena.items(counts) {
            let RuleValue::Number(count) = count else { return Err(not_a_count(count)) };
            self.signs |= count;
            self.words.push(count);
        }
        Ok(())
    }

    #[inline(always)]
    fn write_heap(&mut self, heap: RuleValue) -> Fallible<()> {
        match heap {
            RuleValue::Number(_) => self.write_count(heap),
            RuleValue::Tuple(counts) => {
                self.words.push(tuple_header(counts.len()));
                self.write_counts(counts)
            }
            _ => Err(not_a_heap(heap)),
        }
    }

    #[inline]
    fn write_result(&mut self, result: RuleValue) -> Fallible<()> {
        let RuleValue::List(heaps) = result else {
            return self.write_heap(result);
        };
        self.meter.spend(2 * WORD_WORK * heaps.len() as u64)?;
        (0..heaps.len()).try_for_each(|index| self.write_heap(self.arena.items(heaps)[index]))
    }

    /// `[n // d] * d` is written as one heap and a number of times.
    fn write_product(&mut self, a: RuleValue, b: RuleValue) -> Fallible<()> {
        use RuleValue::{List, Number};
        let ((list @ List(heaps), Number(times @ 2..)) | (Number(times @ 2..), list @ List(heaps))) =
            (a, b)
        else {
            let product = self.arena.binary(Operator::Multiply, a, b)?;
            return self.write_result(product);
        };
        // A reply spells the move out, so it is held to the same limits as any other.
        let all = (heaps.len() as u64).saturating_mul(times as u64);
        self.arena.check_room(all).map_err(|_| too_many_copies())?;
        self.write_result(list)?;
        self.times = if heaps.len() == 0 { 1 } else { times as usize };
        self.arena
            .check_room((self.words.len() * self.times) as u64 / 2)
            .map_err(|_| too_many_copies())
    }
}

#[cold]
fn too_many_copies() -> Fault {
    let detail = "A move leaves too many equal heaps to list. In normal play two equal heaps \
                  cancel, so `[n // s] * (s % 2)` has the same value as `[n // s] * s`. Write it \
                  that way, or use smaller heaps.";
    RULE_ITEMS.exceeded(detail).at("rules").into()
}

#[cold]
fn not_a_heap(value: RuleValue) -> Fault {
    Fault::mistake(format!(
        "This gives {} where a heap should be. A heap is a number or a tuple, as `tuple(…)` makes. \
         For a move to each item, write `x for x in …`. For one move that leaves them all, write \
         `[a, b]` or `list(…)`.",
        value.kind()
    ))
}

#[cold]
fn not_a_count(value: RuleValue) -> Fault {
    Fault::mistake(format!(
        "This gives a tuple with {} in it. A heap holds only numbers. To put its items in, \
         write `(a, *rest)`. To leave several heaps, put them in square brackets.",
        value.kind()
    ))
}
