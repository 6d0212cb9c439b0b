//! Formulas for two counts whose lost heaps repeat, perhaps differently on each side of a line.
//!
//! Games of a few fixed steps mostly look so. Under `(a - 2, b - 2); (a - 3, b - 2)` the lost heaps
//! form stripes from each axis, which meet along a line:
//!
//! ```text
//! b  ##...##...##..      b % 4 in (0, 1) if 4 * a > 5 * b else a % 5 in (0, 1)
//! 5  ##...#########
//! 4  ##...#########
//! 3  ##............
//! 2  ##............
//! 1  ##############
//! 0  ############## a
//! ```
//!
//! Each region's pattern is read from a square far out along its axis. Near the origin, a heap on
//! which the two patterns differ then shows which side it is on. Nothing here need be right.

use std::collections::BTreeMap;

use super::phrase::{Formula, plus, tuple};
use crate::budget::Budget;
use crate::error::Result;
use crate::language::{Comparison, gcd};

/// A pattern is read from a square with this side, whose corner has these two counts.
const WINDOW: i64 = 48;
const WINDOW_CORNER: [i64; 2] = [4_096, 16];

/// The boundary is fitted to the heaps whose counts are below this.
const GRID: i64 = 72;

/// The longest step of a boundary, along either count.
const MAX_STEP: i64 = 16;

/// So many of the boundaries that fit are worth a check.
const MAX_GUESSES: usize = 3;

/// Beyond every bound that a heap of the grid can set.
const UNBOUNDED: i64 = 1 << 20;

/// Whether the heap with these two counts is lost, or `None` if it fails `valid`.
pub(super) type IsLost<'a> = &'a dyn Fn([i64; 2]) -> Result<Option<bool>>;

/// Guesses at the condition for a lost heap, shortest first.
pub(super) fn guesses(
    names: [&str; 2],
    is_lost: IsLost<'_>,
    budget: &Budget,
) -> Result<Vec<Formula>> {
    let [far, near] = WINDOW_CORNER;
    let pattern = |corner| Tiling::with_formula(corner, names, is_lost, budget);
    let Some((wide, wide_formula)) = pattern([far, near])? else { return Ok(Vec::new()) };
    let Some((tall, tall_formula)) = pattern([near, far])? else { return Ok(Vec::new()) };
    if wide_formula.code == tall_formula.code {
        return Ok(vec![wide_formula]);
    }
    let mut rows = vec![Interval::ANY; GRID as usize];
    for (y, row) in (0..).zip(&mut rows) {
        for x in (0..GRID).filter(|&x| wide.has(x, y) != tall.has(x, y)) {
            match is_lost([x, y])? {
                Some(truth) if truth == wide.has(x, y) => row.high = row.high.min(x),
                Some(_) => row.low = x + 1,
                None => {}
            }
        }
    }
    budget.spend((MAX_STEP * MAX_STEP * GRID * 20) as u64)?;
    let steps = (1..=MAX_STEP).flat_map(|run| (1..=MAX_STEP).map(move |rise| [run, rise]));
    let mut sides = Vec::from_iter(steps.filter_map(|step| boundary(&rows, step, names)));
    sides.sort_by_key(|[wide_side, _]| wide_side.code.len());
    let guess = |sides| Formula::by_cases(sides, [wide_formula.clone(), tall_formula.clone()]);
    Ok(sides.into_iter().take(MAX_GUESSES).map(guess).collect())
}

/// A pattern that repeats after `width` along x, and after `height` along y if it is then moved
/// `shift` along x, as bricks are laid.
struct Tiling {
    corner: [i64; 2],
    width: i64,
    height: i64,
    shift: i64,
    /// The square that it was read from, row by row.
    rows: Vec<Vec<bool>>,
}

impl Tiling {
    /// The pattern of a square, with the shorter of its formulas by rows and by columns.
    fn with_formula(
        [x, y]: [i64; 2],
        names: [&str; 2],
        is_lost: IsLost<'_>,
        budget: &Budget,
    ) -> Result<Option<(Self, Formula)>> {
        let row = |y| (x..x + WINDOW).map(|x| Ok(is_lost([x, y])? == Some(true))).collect();
        let rows: Vec<Vec<bool>> = (y..y + WINDOW).map(row).collect::<Result<_>>()?;
        let columns = (0..rows.len()).map(|at| rows.iter().map(|row| row[at]).collect()).collect();
        budget.spend(100 * (WINDOW * WINDOW) as u64)?;
        let Some(tiling) = Self::of([x, y], rows) else { return Ok(None) };
        let by_columns = Self::of([y, x], columns).map(|it| it.formula([names[1], names[0]]));
        let formulas = [tiling.formula(names)].into_iter().chain(by_columns);
        Ok(Formula::shortest(formulas).map(|formula| (tiling, formula)))
    }

    fn of(corner: [i64; 2], rows: Vec<Vec<bool>>) -> Option<Self> {
        let side = rows.len();
        let repeats = |x: usize, y: usize| {
            rows.iter().zip(&rows[y..]).all(|(row, later)| row[..side - x] == later[x..])
        };
        let width = (1..=side / 2).find(|&width| repeats(width, 0))?;
        let steps = (1..=side / 2).flat_map(|height| (0..width).map(move |shift| (shift, height)));
        let (shift, height) = { steps }.find(|&(shift, height)| repeats(shift, height))?;
        Some(Self { corner, width: width as i64, height: height as i64, shift: shift as i64, rows })
    }

    fn has(&self, x: i64, y: i64) -> bool {
        let (x, y) = (x - self.corner[0], y - self.corner[1]);
        let x = (x - self.shift * y.div_euclid(self.height)).rem_euclid(self.width);
        self.rows[y.rem_euclid(self.height) as usize][x as usize]
    }

    /// The shortest formula, among those in a remainder that is the same in every brick.
    fn formula(&self, names: [&str; 2]) -> Formula {
        let Self { width, height, shift, .. } = *self;
        if width * height == 1 {
            return Formula::constant(self.has(0, 0));
        }
        let mut remainders = Vec::new();
        for (x_factor, divisor) in [(1, 1), (1, height), (height, 1)] {
            let modulus = x_factor * width;
            let factors = (modulus / 2 + 1 - modulus..=modulus / 2).rev();
            let fits = |factor: &i64| (x_factor * shift + factor * height / divisor) % modulus == 0;
            let remainder = |y_factor| Remainder { x_factor, y_factor, divisor, modulus };
            remainders.extend(factors.filter(fits).map(remainder));
        }
        let formulas = remainders.iter().map(|remainder| self.formula_in(remainder, names));
        Formula::shortest(formulas).expect("the shift is one of the factors")
    }

    /// Lists the remainders of the lost heaps: once if that is enough, and else row by row.
    fn formula_in(&self, remainder: &Remainder, names: [&str; 2]) -> Formula {
        let remainders = |ys: std::ops::Range<i64>, truth: bool| {
            let cells = ys.flat_map(|y| (0..self.width).map(move |x| (x, y)));
            let cells = cells.filter(|&(x, y)| self.has(x, y) == truth);
            let mut all = Vec::from_iter(cells.map(|(x, y)| remainder.of(x, y)));
            all.sort_unstable();
            all.dedup();
            all
        };
        let among = |numbers: &[usize]| match numbers.len() == remainder.modulus as usize {
            true => Formula::constant(true),
            false => {
                Formula::one_of(&remainder.code(names), numbers, Some(remainder.modulus as usize))
            }
        };
        let [won, lost] = [false, true].map(|truth| remainders(0..self.height, truth));
        if !lost.iter().any(|number| won.contains(number)) {
            return among(&lost);
        }
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for y in 0..self.height {
            alike.entry(remainders(y..y + 1, true)).or_default().push(y as usize);
        }
        let row = format!("{} % {}", names[1], self.height);
        let cases = alike.iter().filter(|(lost, _)| !lost.is_empty()).map(|(lost, ys)| {
            among(lost).joined("and", Formula::one_of(&row, ys, Some(self.height as usize)))
        });
        cases.fold(Formula::constant(false), |all, case| all.joined("or", case))
    }
}

/// `(x_factor * x + y_factor * (y // divisor)) % modulus`.
struct Remainder {
    x_factor: i64,
    y_factor: i64,
    divisor: i64,
    modulus: i64,
}

impl Remainder {
    fn of(&self, x: i64, y: i64) -> usize {
        (self.x_factor * x + self.y_factor * (y / self.divisor)).rem_euclid(self.modulus) as usize
    }

    fn code(&self, [x, y]: [&str; 2]) -> String {
        let Self { x_factor, y_factor, divisor, modulus } = *self;
        let (x, y) = (multiple(x_factor, x), multiple(y_factor.abs(), &quotient(y, 0, divisor)));
        match y_factor {
            0 => format!("{x} % {modulus}"),
            1.. => format!("({x} + {y}) % {modulus}"),
            _ => format!("({x} - {y}) % {modulus}"),
        }
    }
}

/// The numbers from `low` to `high`.
#[derive(Clone, Copy)]
struct Interval {
    low: i64,
    high: i64,
}

impl Interval {
    const ANY: Self = Self { low: -UNBOUNDED, high: UNBOUNDED };

    fn less(self, amount: i64) -> Self {
        Self { low: self.low - amount, high: self.high - amount }
    }

    /// The numbers that are in all of `spans`, if there are any.
    fn common(spans: impl Iterator<Item = Self>) -> Option<Self> {
        let both = |a: Self, b: Self| Self { low: a.low.max(b.low), high: a.high.min(b.high) };
        Some(spans.fold(Self::ANY, both)).filter(|span| span.low <= span.high)
    }

    fn nearest(self, number: i64) -> i64 {
        number.clamp(self.low, self.high)
    }
}

/// The conditions for each side of a boundary that goes `run` along x in every `rise` along y.
/// `rows` has, for each y, where the side of the larger x may start.
fn boundary(rows: &[Interval], [run, rise]: [i64; 2], [x, y]: [&str; 2]) -> Option<[Formula; 2]> {
    let start = |row: i64| {
        let same = rows[row as usize..].iter().step_by(rise as usize);
        Interval::common((0..).zip(same).map(|(steps, span)| span.less(steps * run)))
    };
    let starts: Vec<Interval> = (0..rise).map(start).collect::<Option<_>>()?;
    let each_start = || (0..).zip(starts.iter().copied());
    let sides = |left: String, is_strict: bool, right: String| {
        use Comparison::{Greater, GreaterOrEqual, Less, LessOrEqual};
        let comparisons = if is_strict { [Greater, LessOrEqual] } else { [GreaterOrEqual, Less] };
        comparisons.map(|comparison| Formula::comparing(&left, comparison, &right))
    };
    let offsets = Vec::from_iter(starts.iter().map(|start| start.nearest(0)));
    let steps = multiple(run, &quotient(y, 0, rise));
    let mut forms = Vec::new();
    if rise > 1 {
        forms.push(sides(
            x.to_owned(),
            false,
            format!("{steps} + {}[{y} % {rise}]", tuple(&offsets)),
        ));
    }
    // A straight line: `rise * x >= run * y + constant`.
    let constants = each_start().map(|(row, Interval { low, high })| {
        Interval { low: rise * (low - 1) + 1, high: rise * high }.less(run * row)
    });
    let line = Interval::common(constants).filter(|_| gcd(run as u64, rise as u64) == 1);
    for strict in [0, 1] {
        forms.extend(line.map(|line| {
            let right = plus(&multiple(run, y), line.nearest(strict) - strict);
            sides(multiple(rise, x), strict == 1, right)
        }));
        // A staircase: `(x - offset) // run >= (y + phase) // rise`.
        for phase in 0..rise {
            let offsets =
                each_start().map(|(row, it)| it.less(run * ((row + phase) / rise + strict)));
            forms.extend(Interval::common(offsets).map(|offset| {
                sides(quotient(x, -offset.nearest(0), run), strict == 1, quotient(y, phase, rise))
            }));
        }
    }
    forms.into_iter().min_by_key(|[side, _]| side.code.len())
}

fn multiple(factor: i64, operand: &str) -> String {
    match factor {
        1 => operand.to_owned(),
        _ if operand.contains(' ') => format!("{factor} * ({operand})"),
        _ => format!("{factor} * {operand}"),
    }
}

/// `(name + offset) // divisor`, without what changes nothing.
fn quotient(name: &str, offset: i64, divisor: i64) -> String {
    match (offset, divisor) {
        (_, 1) => plus(name, offset),
        (0, _) => format!("{name} // {divisor}"),
        _ => format!("({}) // {divisor}", plus(name, offset)),
    }
}
