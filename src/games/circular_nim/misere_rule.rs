//! The rule that gives misère values at every size when a move takes up to three tokens.
//!
//! The misère value is the normal value xor a correction, which depends on how many parts of a few
//! small sizes there are. `docs/internals/circular-nim.md` has the proof, and a test runs its
//! finite check.

use crate::engine::{HeapClasses, HeapSite};
use crate::theory::quotient::{Closing, Element};
use crate::theory::{Algebra, Nimber, PartValue};

/// The sizes that the rule tells apart. A position's class has the bit of each that it holds, and
/// that bit shifted by `TWICE` if it holds two or more.
const ROW_4: Element = 1;
const ROW_5: Element = 2;
const ROW_10_OR_CIRCLE_13: Element = 4;
const CIRCLE_5_OR_6: Element = 8;
const CIRCLE_7: Element = 16;
const CIRCLE_11_OR_12: Element = 32;
const TWICE: u32 = 8;

/// The positions whose misère value is not their normal value, in the order of [`Family`].
pub(super) const CASES: &str = "The last token loses, which changes the nim-sum in three cases. Set aside rows of 1 \
    and circles of 4. In the first case, nothing is left. In the second, one row of 5 is \
    left, with nothing but rows of 4, circles of 5 to 7 and at most one circle of 11 or \
    12. In the third, one row of 5 is left, with one row of 10 or circle of 13, and \
    nothing else but circles of 5 or 6.";

fn product(x: Element, y: Element) -> Element {
    x | y | (x & y & 0xFF) << TWICE
}

pub(super) fn classes() -> HeapClasses {
    let value = |heap: HeapSite, normal| {
        let class = match (heap.is_ring(), heap.size) {
            (_, 0 | 1) | (true, 4) => 0,
            (false, 4) => ROW_4,
            (false, 5) => ROW_5,
            (false, 10) | (true, 13) => ROW_10_OR_CIRCLE_13,
            (true, 5 | 6) => CIRCLE_5_OR_6,
            (true, 7) => CIRCLE_7,
            (true, 11 | 12) => CIRCLE_11_OR_12,
            _ => return PartValue::Normal(normal),
        };
        PartValue::Classed(normal, class)
    };
    HeapClasses {
        algebra: Algebra::Corrected {
            product,
            correction: |x| Family::of(x).correction().0 as u32,
        },
        closing: Closing { normal_past: Some(10), period: None },
        // Any move in a longer row or circle leaves a row of 11 or more.
        largest_classed: [23, 13],
        value: Box::new(value),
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
    fn of(class: Element) -> Self {
        let lacks = |sizes: Element| class & sizes == 0;
        let has_one = |size: Element| !lacks(size) && lacks(size << TWICE);
        if class == 0 {
            Self::OnlySetAside
        } else if has_one(ROW_5) && lacks(ROW_10_OR_CIRCLE_13 | CIRCLE_11_OR_12 << TWICE) {
            Self::RowOfFive
        } else if has_one(ROW_5)
            && has_one(ROW_10_OR_CIRCLE_13)
            && lacks(ROW_4 | CIRCLE_7 | CIRCLE_11_OR_12)
        {
            Self::RowsOfFiveAndTen
        } else {
            Self::Ordinary
        }
    }

    pub fn of_parts(parts: &[PartValue]) -> Self {
        let class = parts.iter().try_fold(0, |x, part| Some(product(x, part.class()?)));
        class.map_or(Self::Ordinary, Self::of)
    }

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
        [CASES.to_owned(), verdict]
    }
}
