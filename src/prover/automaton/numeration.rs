//! The two ways of writing a number in digits 0 and 1.

use crate::theory::{FIBONACCI, Zeckendorf};

/// Digits are held as the bits of a `u128`, with the lowest place in bit 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Numeration {
    Binary,
    /// The places are worth 1, 2, 3, 5, 8, ..., and no two ones are neighbours: 12 is 10101.
    Zeckendorf,
}

impl Numeration {
    /// The least number that has more than `places` digits.
    pub fn limit(self, places: u32) -> u128 {
        match self {
            Self::Binary => 1 << places,
            Self::Zeckendorf => FIBONACCI[places as usize],
        }
    }

    pub fn digits(self, number: u128) -> u128 {
        match self {
            Self::Binary => number,
            Self::Zeckendorf => Zeckendorf::of(number).0,
        }
    }

    pub fn number(self, digits: u128) -> u128 {
        if self == Self::Binary {
            return digits;
        }
        let places = FIBONACCI.iter().enumerate();
        places.filter(|&(place, _)| digits >> place & 1 == 1).map(|(_, worth)| worth).sum()
    }

    /// How many digits `number` has. 0 has none.
    pub fn places(self, number: u128) -> u32 {
        u128::BITS - self.digits(number).leading_zeros()
    }
}
