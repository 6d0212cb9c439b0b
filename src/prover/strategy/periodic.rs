//! Formulas for heaps of one count whose table repeats, apart from some early exceptions.

use std::collections::BTreeMap;

use super::phrase::{Formula, tuple};
use crate::budget::Budget;
use crate::error::Result;
use crate::language::Comparison;
use crate::prover::guess::SampleTable;
use crate::prover::tracks::HeapShape;

/// A formula that lists more numbers than this cannot be read, so it is not written out.
const MAX_LISTED: usize = 100;

/// For each count from 0, what is known of it, or `None` if it fails `valid`.
pub(super) type CountTable<T> = [Option<T>];

/// The period of some numbers, and a multiple of it from which they have it.
fn period_of(
    numbers: impl Iterator<Item = i64>,
    budget: &Budget,
) -> Result<Option<(usize, usize)>> {
    let cells: Vec<_> = numbers.map(|number| Some(number as u32)).collect();
    let table = SampleTable { shape: HeapShape::Count, side: cells.len(), cells, has_values: true };
    let period = table.periods(budget)?.map(|periods| periods[0]);
    Ok(period.map(|it| (it.length as usize, it.preperiod.next_multiple_of(it.length) as usize)))
}

/// Such as `n % 7 in (0, 2)`, or `(n % 2 == 0 and n > 4) or n == 1`.
pub(super) fn condition(
    name: &str,
    lost: &CountTable<bool>,
    budget: &Budget,
) -> Result<Option<Formula>> {
    let is_lost = |count: usize| lost[count] == Some(true);
    let Some((period, start)) = period_of((0..lost.len()).map(|n| is_lost(n).into()), budget)?
    else {
        return Ok(None);
    };
    let is_regular = |count: usize| is_lost(start + count % period);
    let residues: Vec<_> = (0..period).filter(|&residue| is_regular(residue)).collect();
    let exceptions = |truth: bool| -> Vec<_> {
        (0..start).filter(|&n| lost[n] == Some(truth) && is_regular(n) != truth).collect()
    };
    let (added, removed) = (exceptions(true), exceptions(false));
    let runs = |numbers: &[usize]| numbers.chunk_by(|a, b| a + 1 == *b).count();
    if runs(&residues) + runs(&added) > MAX_LISTED {
        return Ok(None);
    }
    if period == 1
        && let Some(&last) = removed.last()
    {
        let early = Vec::from_iter((0..last).filter(|&n| is_lost(n)));
        let early = (!early.is_empty()).then(|| Formula::one_of(name, &early, None));
        let late = Formula::comparing(name, Comparison::Greater, last);
        let by_lost = early.unwrap_or(Formula::constant(false)).joined("or", late);
        return Ok(Formula::shortest([Formula::not_among(name, &removed), by_lost]));
    }
    let subject = format!("{name} % {period}");
    let regular = (period > 1).then(|| Formula::one_of(&subject, &residues, Some(period)));
    let kept = removed.last().map(|&last| {
        match removed.len() > 1 && !(0..last).any(|n| is_regular(n) && is_lost(n)) {
            true => Formula::comparing(name, Comparison::Greater, last),
            false => Formula::not_among(name, &removed),
        }
    });
    let usual = regular.into_iter().chain(kept).reduce(|all, next| all.joined("and", next));
    let added = (!added.is_empty()).then(|| Formula::one_of(name, &added, None));
    Ok(usual.into_iter().chain(added).reduce(|all, next| all.joined("or", next)))
}

/// For values that repeat, or that gain a constant in each period. Then their differences repeat.
/// Those of 0, 1, 2, 4, 3, 5, 6, 8, 7, … give `0 if n == 0 else n + (-1, 0, 0, 1)[n % 4]`.
pub(super) fn values(
    name: &str,
    values: &CountTable<i64>,
    budget: &Budget,
) -> Result<Option<String>> {
    let value = |count: usize| values[count].unwrap_or(0);
    let differences = (1..values.len()).map(|count| value(count) - value(count - 1));
    let Some((period, start)) = period_of(differences, budget)? else { return Ok(None) };
    let Some(gain) = values.get(start + period).map(|end| end.unwrap_or(0) - value(start)) else {
        return Ok(None);
    };
    let has_unit_slope = gain == period as i64;
    let growth = |n: usize| if has_unit_slope { n as i64 } else { gain * (n / period) as i64 };
    let offsets: Vec<_> = (start..start + period).map(|n| value(n) - growth(n)).collect();
    let growing = match gain {
        _ if has_unit_slope => name.to_owned(),
        1 => format!("{name} // {period}"),
        _ if period == 1 => format!("{gain} * {name}"),
        _ => format!("{gain} * ({name} // {period})"),
    };
    let repeating = repeating(name, &offsets);
    let regular = match repeating.strip_prefix('-') {
        _ if gain == 0 => repeating,
        _ if repeating == "0" => growing,
        Some(size) => format!("{growing} - {size}"),
        None => format!("{growing} + {repeating}"),
    };

    let is_exception =
        |&n: &usize| values[n].is_some_and(|it| it != growth(n) + offsets[n % period]);
    let Some(last) = (0..start).rfind(is_exception) else { return Ok(Some(regular)) };
    let mut by_value = BTreeMap::<_, Vec<_>>::new();
    (0..start).filter(is_exception).for_each(|n| by_value.entry(value(n)).or_default().push(n));
    let case = |(value, counts): (&i64, &Vec<usize>)| {
        format!("{value} if {} else ", Formula::among(name, counts).code)
    };
    let as_cases: String = by_value.iter().map(case).collect();
    let first: Vec<_> = (0..=last.max(1)).map(value).collect();
    let counts_up = last > 1 && first.iter().copied().eq(0..first.len() as i64);
    let listed = if counts_up { name.to_owned() } else { format!("{}[{name}]", tuple(&first)) };
    let as_table = format!("{listed} if {name} < {} else ", first.len());
    Ok(Some(if as_cases.len() <= as_table.len() { as_cases } else { as_table } + &regular))
}

/// An expression that goes through `numbers` again and again.
fn repeating(name: &str, numbers: &[i64]) -> String {
    let period = numbers.len();
    let step = numbers.iter().take_while(|&&number| number == numbers[0]).count();
    let counts_up = numbers.iter().enumerate().all(|(at, &number)| number == (at / step) as i64);
    match step {
        _ if step == period => numbers[0].to_string(),
        1 if counts_up => format!("{name} % {period}"),
        _ if counts_up => format!("{name} % {period} // {step}"),
        _ => format!("{}[{name} % {period}]", tuple(numbers)),
    }
}
