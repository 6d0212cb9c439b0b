//! The rule that gives misère values at every size when a move takes up to three tokens.
//!
//! The misère value is the normal value xor a correction, which depends on how many parts of a few
//! small sizes there are. `docs/circular-nim.md` has the proof, and a test runs its finite check.

use crate::theory::Nimber;

/// Any move in a longer stretch leaves a row of 11 or more, and with it the ordinary family.
pub(super) const LONGEST_EXCEPTIONAL_SOURCE: u64 = 23;

/// The sizes that the rule tells apart.
#[derive(Clone, Copy)]
enum Class {
    SetAside,
    Row4,
    Row5,
    Row10OrCircle13,
    Circle5Or6,
    Circle7,
    Circle11Or12,
    Other,
}

impl Class {
    fn of(is_ring: bool, tokens: u64) -> Self {
        match (is_ring, tokens) {
            (_, 0 | 1) | (true, 4) => Self::SetAside,
            (false, 4) => Self::Row4,
            (false, 5) => Self::Row5,
            (false, 10) | (true, 13) => Self::Row10OrCircle13,
            (true, 5 | 6) => Self::Circle5Or6,
            (true, 7) => Self::Circle7,
            (true, 11 | 12) => Self::Circle11Or12,
            _ => Self::Other,
        }
    }
}

/// How many parts of each class a position has, so that judging a move costs O(1).
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Census([u32; 8]);

impl Census {
    pub fn with(mut self, is_ring: bool, tokens: u64) -> Self {
        self.0[Class::of(is_ring, tokens) as usize] += 1;
        self
    }

    pub fn without(mut self, is_ring: bool, tokens: u64) -> Self {
        self.0[Class::of(is_ring, tokens) as usize] -= 1;
        self
    }

    /// Whether it is of the ordinary family whatever is added to it.
    pub fn stays_ordinary(self) -> bool {
        self.0[Class::Other as usize] > 0
    }

    pub fn family(self) -> Family {
        // The counts, in the order of `Class`.
        match self.0 {
            [_, 0, 0, 0, 0, 0, 0, 0] => Family::OnlySetAside,
            [_, _, 1, 0, _, _, 0 | 1, 0] => Family::RowOfFive,
            [_, 0, 1, 1, _, 0, 0, 0] => Family::RowsOfFiveAndTen,
            _ => Family::Ordinary,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Family {
    OnlySetAside,
    RowOfFive,
    RowsOfFiveAndTen,
    Ordinary,
}

impl Family {
    pub fn correction(self) -> Nimber {
        Nimber(match self {
            Self::OnlySetAside => 1,
            Self::RowOfFive => 4,
            Self::RowsOfFiveAndTen => 6,
            Self::Ordinary => 0,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::OnlySetAside => "only_set_aside",
            Self::RowOfFive => "row_of_five",
            Self::RowsOfFiveAndTen => "rows_of_five_and_ten",
            Self::Ordinary => "ordinary",
        }
    }

    /// How an explanation states the rule, and which case of it this is.
    pub fn sentences(self) -> [String; 2] {
        let rule = "The last token loses, which changes the nim-sum in three cases. Set aside rows of 1 \
                    and circles of 4. In the first case, nothing is left. In the second, one row of 5 is \
                    left, with nothing but rows of 4, circles of 5 to 7 and at most one circle of 11 or \
                    12. In the third, one row of 5 is left, with one row of 10 or circle of 13, and \
                    nothing else but circles of 5 or 6.";
        let changed = |case| {
            format!(
                "This is the {case} case, so the nim-sum is changed by xor with {}.",
                self.correction()
            )
        };
        let verdict = match self {
            Self::OnlySetAside => changed("first"),
            Self::RowOfFive => changed("second"),
            Self::RowsOfFiveAndTen => changed("third"),
            Self::Ordinary => "This is none of them, so the nim-sum stands.".to_owned(),
        };
        [rule.to_owned(), verdict]
    }
}

pub(super) fn lone_row_correction(tokens: u64) -> Nimber {
    Census::default().with(false, tokens).family().correction()
}
