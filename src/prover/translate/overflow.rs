//! Finding how large a heap may be before the rules could meet a number past 64 bits.
//!
//! Automata know no such bound, but the evaluator refuses such a number, so a proof must not
//! answer where it could arise. Every track and every number gets a ceiling in terms of the heap's
//! largest count M. In `2 * k for k in range(n)`, k is at most M - 1 and the product at most
//! 2M - 2, which fits up to M = 2^62. Conditions are ignored, which errs on the safe side.

use super::linear::Linear;
use crate::prover::automaton::Track;

/// Slopes are fractions with this denominator, rounded up.
const SLOPE_UNIT: i128 = 1 << 20;

/// Rules that may overflow on a smaller count than this are not worth a proof.
const MIN_SAFE_COUNT: i128 = 1 << 32;

/// At most `slope / SLOPE_UNIT * M + offset`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ceiling {
    slope: i128,
    offset: i128,
}

impl Ceiling {
    const COUNT: Self = Self { slope: SLOPE_UNIT, offset: 0 };

    pub fn divided(self, divisor: u64) -> Self {
        let rounded_up = |number: i128| -(-number).div_euclid(divisor.into());
        Self { slope: rounded_up(self.slope), offset: rounded_up(self.offset) }
    }
}

pub(super) struct Ceilings {
    /// Those of the present path's own tracks. Any other track is a count.
    pub locals: Vec<(Track, Ceiling)>,
    /// No number so far, on any path, overflows while the heap's counts are at most this.
    pub safe_count: i64,
}

impl Ceilings {
    pub fn new() -> Self {
        Self { locals: Vec::new(), safe_count: i64::MAX }
    }

    pub fn of(&self, number: &Linear) -> Ceiling {
        let (mut slope, mut offset) = (0, number.constant);
        for &(track, coefficient) in number.terms.iter().filter(|(_, factor)| *factor > 0) {
            let local = self.locals.iter().find(|(local, _)| *local == track);
            let ceiling = local.map_or(Ceiling::COUNT, |&(_, ceiling)| ceiling);
            slope += ceiling.slope * i128::from(coefficient);
            offset += ceiling.offset * i128::from(coefficient);
        }
        // Raising a ceiling is always safe, and keeps this arithmetic within 128 bits.
        Ceiling { slope, offset: offset.max(-(1 << 64)) }
    }

    /// Lowers the safe count until `number` is at most `limit`. Gives whether it is still of use.
    pub fn keep_within(&mut self, number: &Linear, limit: i128) -> bool {
        let Ceiling { slope, offset } = self.of(number);
        if offset > limit {
            return false;
        }
        let safe = ((limit - offset) * SLOPE_UNIT).checked_div(slope).unwrap_or(i128::MAX);
        self.safe_count = safe.min(self.safe_count.into()) as i64;
        safe >= MIN_SAFE_COUNT
    }
}
