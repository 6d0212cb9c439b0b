//! The simplest sets, from which all others are made.

use smallvec::SmallVec;

use super::dfa::{Automaton, DEAD, State, Track};
use super::numeration::Numeration;
use crate::budget::Budget;
use crate::error::Result;

/// A constant up to this is compared with directly. That takes as many states as it is large.
const MAX_DIRECT_CONSTANT: u128 = 64;

/// Where a larger constant is spelled out.
const CONSTANT: Track = Track { group: u8::MAX, member: u8::MAX };

/// What a sum must be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    Zero,
    NotPositive,
}

/// What is counted among a number's binary digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tally {
    /// As `bit_count` does.
    Ones,
    /// As `bit_length` does.
    Length,
}

impl Numeration {
    /// Every tuple. In Zeckendorf digits that is not every word, so a set must start from this.
    pub fn every(self, tracks: Vec<Track>, budget: &Budget) -> Result<Automaton> {
        // Bit k of a key says that track k has just read a one.
        let step = |layer: usize, ones: u64| {
            let after_one = match self {
                Self::Binary => Some(0),
                Self::Zeckendorf => (ones >> layer & 1 == 0).then_some(ones | 1 << layer),
            };
            Ok([Some(ones & !(1 << layer)), after_one])
        };
        Automaton::explore(tracks, Some(0), step, |_| true, budget)
    }

    /// The one number on a track.
    pub fn only(self, track: Track, number: u128, budget: &Budget) -> Result<Automaton> {
        // A key is how many digits are still to come.
        let (digits, places) = (self.digits(number), u64::from(self.places(number)));
        let step = |_, left: u64| {
            let mut next = [(left == places).then_some(left), None];
            if let Some(place) = left.checked_sub(1) {
                next[(digits >> place & 1) as usize] = Some(place);
            }
            Ok(next)
        };
        Automaton::explore(vec![track], Some(places), step, |left| left == 0, budget)
    }

    /// The tuples for which `constant`, plus each track times its coefficient, has this `sign`.
    /// The tracks are in order, and there is at least one.
    ///
    /// The state is the sum of the digits read so far, taken as whole numbers. Once that is far
    /// enough from 0, further digits only drive it further, so there are finitely many. A further
    /// binary digit doubles each number. A further Zeckendorf digit multiplies it by about 1.618,
    /// and to know by just how much, the state also has the sum with every digit moved one place up.
    pub fn linear(
        self,
        terms: &[(Track, i64)],
        constant: i128,
        sign: Sign,
        budget: &Budget,
    ) -> Result<Automaton> {
        if constant.unsigned_abs() > MAX_DIRECT_CONSTANT {
            let terms = [terms, &[(CONSTANT, constant.signum() as i64)]].concat();
            let spelled = self.only(CONSTANT, constant.unsigned_abs(), budget)?;
            let compared = self.linear(&terms, 0, sign, budget)?.and(&spelled, budget)?;
            return compared.project(|track| track != CONSTANT, budget);
        }
        // With the coefficients' sizes adding up to w, a sum s is followed by at least 2s - w in
        // binary, and by at least 1.618s - 1.618w in Zeckendorf digits.
        let weight: i64 = terms.iter().map(|&(_, coefficient)| coefficient.abs()).sum();
        let no_return = if self == Self::Binary { weight } else { 3 * weight };
        if no_return >= 1 << 26 {
            return Err(Automaton::too_large());
        }
        let target = -constant as i64;
        let undecided = target.min(-no_return)..=target.max(no_return);

        let pack = |sum: i64, moved_up: i64| (sum as u64) << 32 | u64::from(moved_up as u32);
        let unpack = |key: u64| (key as i64 >> 32, i64::from(key as i32));
        let always_below = pack(i32::MIN.into(), 0);
        let step = |layer: usize, key| {
            if key == always_below {
                return Ok([Some(key); 2]);
            }
            let (sum, moved_up) = match (layer, self, unpack(key)) {
                (0, Self::Binary, (sum, _)) => (2 * sum, 0),
                (0, Self::Zeckendorf, (sum, moved_up)) => (moved_up, sum + moved_up),
                (.., sums) => sums,
            };
            Ok([0, terms[layer].1].map(|added| {
                let sum = sum + added;
                if layer + 1 < terms.len() || undecided.contains(&sum) {
                    Some(pack(sum, if self == Self::Binary { 0 } else { moved_up + 2 * added }))
                } else {
                    (sum < target && sign == Sign::NotPositive).then_some(always_below)
                }
            }))
        };
        let accepts = |key| match sign {
            Sign::Zero => unpack(key).0 == target,
            Sign::NotPositive => unpack(key).0 <= target,
        };
        let tracks = terms.iter().map(|&(track, _)| track).collect();
        Automaton::explore(tracks, Some(pack(0, 0)), step, accepts, budget)?.minimal(budget)
    }
}

impl Automaton {
    /// A finite set, from the digits of each member on each track. It is a tree, and not minimal.
    pub fn of_members(
        tracks: Vec<Track>,
        members: impl Iterator<Item = SmallVec<[u64; 8]>>,
        budget: &Budget,
    ) -> Result<Self> {
        // State 1 of each layer is on the loop that reads leading zeros.
        let mut layers = vec![vec![[DEAD; 2], [1, DEAD]]; tracks.len()];
        let mut accepting = vec![false; 2];
        for member in members {
            let places = u64::BITS - member.iter().fold(0, |all, n| all | n).leading_zeros();
            budget.spend(60 + 6 * u64::from(places) * member.len() as u64)?;
            let mut state = 1;
            for place in (0..places).rev() {
                for (layer, digits) in member.iter().enumerate() {
                    let (bit, next) = ((digits >> place & 1) as usize, (layer + 1) % tracks.len());
                    if layers[layer][state][bit] == DEAD {
                        layers[layer][state][bit] = layers[next].len() as State;
                        layers[next].push([DEAD; 2]);
                    }
                    state = layers[layer][state][bit] as usize;
                }
            }
            accepting.resize(layers[0].len(), false);
            accepting[state] = true;
            Self::check_total(layers.iter().map(Vec::len).sum())?;
        }
        Ok(Self { tracks, layers, accepting, start: 1 })
    }

    /// The tuples whose sum passes `test`, where each term adds a tally of a track's binary digits
    /// times a coefficient. After each place `reduce` brings the sum back into a finite set of
    /// numbers, as a remainder does. It must not change what `test` says in the end.
    pub fn tallying(
        terms: &[(Track, Tally, i64)],
        reduce: impl Fn(i64) -> i64,
        test: impl Fn(i64) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let mut tracks = Vec::from_iter(terms.iter().map(|&(track, ..)| track));
        tracks.sort_unstable();
        tracks.dedup();
        let coefficient = |layer: usize, tally| -> i64 {
            let on_track = terms.iter().filter(|term| (term.0, term.1) == (tracks[layer], tally));
            on_track.map(|term| term.2).sum()
        };
        // The lowest byte of a key has a bit for each track that is past its leading zeros.
        assert!(tracks.len() <= 8, "a sum has few tallies");
        let step = |layer: usize, key: u64| {
            Ok([0, 1].map(|bit| {
                let started = key & 0xFF | bit << layer;
                let sum = (key as i64 >> 8)
                    + coefficient(layer, Tally::Ones) * bit as i64
                    + coefficient(layer, Tally::Length) * (started >> layer & 1) as i64;
                let sum = if layer + 1 == tracks.len() { reduce(sum) } else { sum };
                Some((sum as u64) << 8 | started)
            }))
        };
        let accepts = |key| test(key as i64 >> 8);
        Self::explore(tracks.clone(), Some(0), step, accepts, budget)?.minimal(budget)
    }

    /// The numbers 1, 2, 4, 8 and so on, in binary.
    pub fn powers_of_two(track: Track, budget: &Budget) -> Result<Self> {
        Self::tallying(&[(track, Tally::Ones, 1)], |ones| ones.min(2), |ones| ones == 1, budget)
    }

    /// The pairs in which the second has the digits of the first, and then a zero.
    pub fn appending_zero(pair: [Track; 2], budget: &Budget) -> Result<Self> {
        assert!(pair[0] < pair[1], "the shorter number is read first");
        // A key is the digit that the second number has just had, which the first must have next.
        let step = |layer: usize, due: u64| {
            Ok([0, 1].map(|bit| if layer == 0 { (bit == due).then_some(0) } else { Some(bit) }))
        };
        Self::explore(pair.to_vec(), Some(0), step, |due| due == 0, budget)
    }

    /// The triples whose binary digits pass `test` in every place. It must allow three zeros.
    /// A track may be named twice.
    pub fn digitwise(
        triple: [Track; 3],
        test: impl Fn([bool; 3]) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let mut tracks = triple.to_vec();
        tracks.sort_unstable();
        tracks.dedup();
        let layers = triple.map(|track| tracks.partition_point(|&other| other < track));
        let last = tracks.len() - 1;
        let step = |layer: usize, bits: u64| {
            Ok([bits, bits | 1 << layer].map(|bits| match layer == last {
                true => test(layers.map(|layer| bits >> layer & 1 == 1)).then_some(0),
                false => Some(bits),
            }))
        };
        Self::explore(tracks, Some(0), step, |_| true, budget)?.minimal(budget)
    }
}
