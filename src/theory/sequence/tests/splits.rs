use super::*;
use crate::theory::Nimber;

#[test]
fn splits_are_counted_and_paged_as_by_brute_force() {
    let mut dice = Dice::new(5);
    let (sequences, budget) = (fresh_cache(), unlimited());
    for code in ["0.77", "0.777", "4.0", "0.156", "0.45", "0.07", "0.007"] {
        for round in 0..150 {
            let total = dice.below([8, 400, 20_000][round % 3]);
            let sequence = reach(&sequences, &octal(code), total + dice.below(2) * 5_000);
            let value = |a| sequence.value(a) ^ sequence.value(total - a);
            let (from, to) = (dice.below(total + 2), dice.below(total + 2));
            for firsts in [0..total + 1, 1..total / 2 + 1, 1..total, from..to] {
                let target = [value(dice.below(total + 1)), Nimber(dice.below(3))][round % 2];
                let all: Vec<_> = firsts.clone().filter(|&a| value(a) == target).collect();
                let count = sequence.count_splits(total, firsts.clone(), target, &budget);
                assert_eq!(count, Ok(all.len() as u64), "{code} {total} {firsts:?}");
                let some = dice.below(all.len() as u64 + 2);
                for (skip, max) in [(0, usize::MAX), (0, 1), (some, 7), (some, 0), (u64::MAX, 1)] {
                    let page = all.iter().copied().skip(skip as usize).take(max).collect();
                    let found =
                        sequence.find_splits(total, firsts.clone(), target, skip, max, &budget);
                    assert_eq!(found, Ok(page), "{code} {total} {firsts:?} {skip} {max}");
                }
            }
        }
    }
}

#[test]
fn a_huge_heap_is_split_through_its_period() {
    let total = i64::MAX as u64;
    let budget = Budget::new(100_000, Cutoff::Never);
    let kayles = reach(&fresh_cache(), &octal("0.77"), total);
    let value = |a| kayles.value(a) ^ kayles.value(total - a);
    let target = value(1_000);
    let count = kayles.count_splits(total, 0..total + 1, target, &budget).unwrap();
    assert!(count > total / 12);
    let page = |skip| {
        kayles.find_splits(total, 0..total + 1, target, skip, 50, &budget).unwrap().into_vec()
    };

    let last: Vec<_> = page(0).iter().rev().map(|a| total - a).collect();
    assert_eq!(page(count - 50), last);
    assert_eq!(page(count), [0; 0]);
    let middle = page(count / 3);
    assert!((middle[0]..=middle[49]).filter(|&a| value(a) == target).eq(middle.iter().copied()));
    assert_eq!(kayles.count_splits(total, 0..middle[0], target, &budget), Ok(count / 3));
}

#[test]
fn a_target_too_large_for_a_table_is_not_wrapped() {
    let (sequence, budget) = (reach(&fresh_cache(), &octal("0.777"), 100), unlimited());
    assert_eq!(sequence.count_splits(100, 0..101, Nimber(1 << 16), &budget), Ok(0));
    assert_eq!(
        sequence.find_splits(100, 0..101, Nimber(1 << 16), 0, 9, &budget),
        Ok([].into_iter().collect())
    );
}
