//! `isqrt(5 * d * d)`, which is how the golden ratio is written in whole numbers.
//!
//! For m > 0, m times the golden ratio, rounded down, is 1 more than the Zeckendorf digits of m - 1
//! with a zero appended. With m = 4, that makes 1000 of 100, and so 6 of 3. The square root of 5 is
//! twice the ratio less 1, so `isqrt(5 * d * d)` is that number for m = 2d, less d.

use super::interpreter::Interpreter;
use super::linear::Linear;
use super::path::Followed;
use super::symbolic::Symbolic;
use crate::language::{Expr, ExprKind, Operator, RuleValue};
use crate::prover::automaton::{Automaton, Numeration, Sign};

impl Interpreter<'_> {
    /// `isqrt(radicand)`, if that is 5 times a square and the digits are Zeckendorf's. A rule is not
    /// followed so, since the evaluator would overflow on the square of a count near 2^31.
    pub fn root_of_five_squares(&mut self, radicand: &Expr) -> Followed<Option<Linear>> {
        if self.path.numeration != Numeration::Zeckendorf || self.path.needs_safe_count {
            return Ok(None);
        }
        let mut factors = Vec::new();
        self.add_factors(radicand, &mut factors)?;
        let Some(mut factors) = factors.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        factors.sort_by_key(|factor| !factor.terms.is_empty());
        let size = match &*factors {
            [five, a, b] if five.as_constant() == Some(5) && a == b && !a.terms.is_empty() => {
                self.path.absolute(a.clone())?
            }
            _ => return Ok(None),
        };
        let path = &mut self.path;
        if path.decide(size.clone(), Sign::Zero)? {
            return Ok(Some(Linear::default()));
        }
        let size = Linear::from(path.on_a_track(size)?);
        let shorter = path.on_a_track(size.clone() * 2 - 1)?;
        let longer = path.local(&shorter.into(), path.ceilings.of(&(size.clone() * 4)))?;
        path.require_in(|path| Automaton::appending_zero([shorter, longer], path.budget))?;
        Ok(Some(Linear::from(longer) + 1 - size))
    }

    /// The factors of a product, with a square as two. One that is no number is `None`.
    fn add_factors(&mut self, product: &Expr, factors: &mut Vec<Option<Linear>>) -> Followed<()> {
        let (factor, times) = match &product.kind {
            ExprKind::Binary(Operator::Multiply, sides) => {
                return sides.iter().try_for_each(|side| self.add_factors(side, factors));
            }
            ExprKind::Binary(Operator::Power, sides)
                if matches!(sides[1].kind, ExprKind::Constant(RuleValue::Number(2))) =>
            {
                (&sides[0], 2)
            }
            _ => (product, 1),
        };
        let number = if let Symbolic::Number(it) = self.value(factor)? { Some(it) } else { None };
        factors.extend(std::iter::repeat_n(number, times));
        Ok(())
    }
}
