//! Numbers that count binary digits: `n.bit_length()` and `n.bit_count()`.
//!
//! No automaton can relate `n` to such a number on a track of its own, since that is far shorter
//! than `n`. But one can count the digits of `n` as it reads them, up to a bound or modulo a
//! constant. So the number gets a *stand-in*: a track that sums may name like any other, but that no
//! automaton reads. A question about a sum of stand-ins becomes an automaton on the tracks that they
//! count. `n.bit_length() - 1 > 4` counts up to 6, and `n.bit_count() % 2` keeps a parity.

use super::linear::Linear;
use super::path::{DigitCount, Followed, MAX_CASES, Path, PathEnd};
use crate::error::Result;
use crate::prover::automaton::{Automaton, Numeration, Sign, Tally, Track};

/// The most stand-ins in one question, and the largest constant that they are compared with.
const MAX_TALLIES: usize = 4;
const MAX_BOUND: u128 = 2 * MAX_CASES as u128;

/// `2**(n.bit_length() + k)` is followed for a `k` up to this.
const MAX_EXPONENT_OFFSET: i128 = 16;

impl Path<'_> {
    /// A stand-in for this tally of the digits of `number`. As in Python, its sign is ignored.
    pub fn count_digits(&mut self, number: Linear, tally: Tally) -> Followed<Linear> {
        self.require_binary()?;
        let size = self.absolute(number)?;
        let of = self.on_a_track(size)?;
        if let Some(known) = self.digit_counts.iter().find(|it| (it.of, it.tally) == (of, tally)) {
            return Ok(known.stand_in.into());
        }
        let stand_in = self.local(&of.into(), self.ceilings.of(&i64::from(i64::BITS).into()))?;
        self.digit_counts.push(DigitCount { stand_in, of, tally });
        Ok(stand_in.into())
    }

    pub fn require_binary(&self) -> Followed<()> {
        match self.numeration {
            Numeration::Binary => Ok(()),
            Numeration::Zeckendorf => Err(PathEnd::beyond("works on binary digits")),
        }
    }

    fn digit_count(&self, track: Track) -> Option<&DigitCount> {
        self.digit_counts.iter().find(|it| it.stand_in == track)
    }

    /// For each stand-in of `number`: the track that it counts, its tally and its coefficient.
    fn tallies(&self, number: &Linear) -> Vec<(Track, Tally, i64)> {
        let tally = |&(track, factor)| self.digit_count(track).map(|it| (it.of, it.tally, factor));
        number.terms.iter().filter_map(tally).collect()
    }

    pub fn counts_digits(&self, number: &Linear) -> bool {
        number.terms.iter().any(|&(track, _)| self.digit_count(track).is_some())
    }

    /// `number` without its stand-ins.
    fn plain_part(&self, number: &Linear) -> Linear {
        let mut plain = number.clone();
        plain.terms.retain(|(track, _)| self.digit_count(*track).is_none());
        plain
    }

    /// Whether an automaton can tell the sign of `number`. A sum of tallies must only rise or only
    /// fall as the digits are read, so that counting can stop once it has passed the constant. The
    /// difference of two lengths does: it grows until the shorter number starts, and then stays.
    pub fn is_comparable(&self, number: &Linear) -> bool {
        let tallies = self.tallies(number);
        let is_monotone = match *tallies {
            [] => return true,
            [(_, Tally::Length, a), (_, Tally::Length, b)] if a == -b => true,
            [(.., first), ..] => tallies.iter().all(|term| term.2.signum() == first.signum()),
        };
        is_monotone
            && tallies.len() == number.terms.len()
            && tallies.len() <= MAX_TALLIES
            && number.constant.unsigned_abs() <= MAX_BOUND
    }

    /// The tuples for which `number`, which is comparable and not constant, has this sign.
    pub fn with_sign(&self, number: &Linear, sign: Sign) -> Result<Automaton> {
        if !self.counts_digits(number) {
            return number.has(sign, self.numeration, self.budget);
        }
        let target = -number.constant as i64;
        let reduce = |sum: i64| sum.clamp(-target.abs() - 1, target.abs() + 1);
        let test = |sum| sum == target || sum < target && sign == Sign::NotPositive;
        Automaton::tallying(&self.tallies(number), reduce, test, self.budget)
    }

    /// A number that is not comparable, with fewer terms: a part that has few values gets a path
    /// for each. So `n.bit_length() - n % 3` becomes a stand-in less 0, 1 or 2.
    pub fn simplified(&mut self, number: Linear) -> Followed<Linear> {
        let plain = self.plain_part(&number);
        let counted = number.clone() - &plain;
        let stand_ins = counted.terms.iter().map(|&(track, factor)| (track.into(), factor));
        for (part, factor) in [(plain, 1)].into_iter().chain(stand_ins) {
            if !part.terms.is_empty() && self.has_few_values(&part)? {
                let value = self.known(&part, "compares")?;
                return Ok(number - (part - value) * factor);
            }
        }
        Err(PathEnd::beyond(
            "uses a number that counts digits other than to compare it, or to take its remainder",
        ))
    }

    /// A number with the remainder of `number` and no stand-ins. Each remainder of theirs gets a
    /// path. If there would be too many, it is `number` itself.
    pub fn congruent(&mut self, number: Linear, modulus: u64) -> Followed<Linear> {
        let tallies = self.tallies(&number);
        if !(1..=MAX_TALLIES).contains(&tallies.len()) || modulus > MAX_CASES as u64 {
            return Ok(number);
        }
        let remainder = self.choose(modulus as usize)? as i64;
        let reduce = |sum: i64| sum.rem_euclid(modulus as i64);
        self.require_in(|it| Automaton::tallying(&tallies, reduce, |n| n == remainder, it.budget))?;
        Ok(self.plain_part(&number) + remainder)
    }

    /// If `exponent` is a `bit_length` plus a constant: a bound on `2**exponent`.
    pub fn bound_on_power(&self, exponent: &Linear) -> Option<Linear> {
        let (&[(of, Tally::Length, 1)], 1) = (&*self.tallies(exponent), exponent.terms.len())
        else {
            return None;
        };
        // `2**n.bit_length()` is at most `2 * n`, or else 1.
        match exponent.constant {
            ..0 => Some(of.into()),
            offset @ ..=MAX_EXPONENT_OFFSET => Some((Linear::from(of) * 2 + 1) * (1 << offset)),
            _ => None,
        }
    }

    /// A new track that holds any power of two, and its exponent. The caller goes on to require
    /// what keeps the power within `bound`.
    pub fn any_power_of_two(&mut self, bound: &Linear) -> Followed<(Linear, Linear)> {
        let track = self.local(bound, self.ceilings.of(bound))?;
        self.require_in(|path| Automaton::powers_of_two(track, path.budget))?;
        let power = self.checked(track.into())?;
        Ok((power.clone(), self.count_digits(power, Tally::Length)? - 1))
    }
}
