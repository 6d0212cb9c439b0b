//! The two ways of writing a number in digits 0 and 1.

/// 1, 2, 3, 5, ...: enough for any constant in a rule's arithmetic.
const FIBONACCI: [u128; 120] = {
    let mut numbers = [1; 120];
    numbers[1] = 2;
    let mut index = 2;
    while index < numbers.len() {
        numbers[index] = numbers[index - 1] + numbers[index - 2];
        index += 1;
    }
    numbers
};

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

    pub fn digits(self, mut number: u128) -> u128 {
        if self == Self::Binary {
            return number;
        }
        let places = FIBONACCI.partition_point(|&worth| worth <= number);
        FIBONACCI[..places].iter().rfold(0, |digits, &worth| {
            let fits = worth <= number;
            number -= if fits { worth } else { 0 };
            digits << 1 | u128::from(fits)
        })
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
