//! Numbers as sums of Fibonacci numbers, no two of them neighbours.

/// 1, 2, 3, 5, ...: past 64 bits, for the constants in a rule's arithmetic.
pub(crate) const FIBONACCI: [u128; 120] = {
    let mut numbers = [1; 120];
    numbers[1] = 2;
    let mut index = 2;
    while index < numbers.len() {
        numbers[index] = numbers[index - 1] + numbers[index - 2];
        index += 1;
    }
    numbers
};

/// The Zeckendorf representation of a number: one bit for each Fibonacci number.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Zeckendorf(pub u128);

impl Zeckendorf {
    /// Work to find a representation and read it.
    pub const WORK: u64 = 300;

    pub fn of(number: impl Into<u128>) -> Self {
        let mut number = number.into();
        let count = FIBONACCI.partition_point(|&term| term <= number);
        Self(FIBONACCI[..count].iter().rfold(0, |bits, &term| {
            let fits = term <= number;
            number -= if fits { term } else { 0 };
            bits << 1 | u128::from(fits)
        }))
    }

    /// The terms of a number that fits 64 bits, smallest first.
    pub fn terms(self) -> impl Iterator<Item = u64> {
        let without_lowest = |bits: &u128| Some(bits & bits.wrapping_sub(1));
        std::iter::successors(Some(self.0), without_lowest)
            .take_while(|&bits| bits != 0)
            .map(|bits| FIBONACCI[bits.trailing_zeros() as usize] as u64)
    }

    /// Whether the smallest term is one of 1, 3, 8, 21, ...
    pub fn ends_at_even_index(self) -> bool {
        self.0.trailing_zeros().is_multiple_of(2)
    }

    /// The sum with each term replaced by the next Fibonacci number: near the number times the golden ratio.
    pub fn shifted_up(self) -> u64 {
        Self(self.0 << 1).terms().sum()
    }

    /// The sum with each term replaced by the one before.
    pub fn shifted_down(self) -> u64 {
        Self(self.0 >> 1).terms().sum()
    }
}
