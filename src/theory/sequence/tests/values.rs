use super::*;

fn assert_plain(rules: &HeapRules, len: usize) {
    let (found, plain) = (values(rules, len as u64), plain_values(rules, len));
    let wrong = (0..len).find(|&heap| found[heap] != plain[heap]);
    assert_eq!(wrong, None, "{rules:?}");
}

#[test]
fn every_code_of_three_digits_follows_the_definition() {
    all_codes(3).for_each(|rules| assert_plain(&rules, 700));
}

#[test]
fn long_codes_follow_the_definition() {
    let mut dice = Dice::new(1);
    (0..60).for_each(|_| assert_plain(&dice.code(), 2_500));
}

#[test]
fn larger_heaps_follow_the_definition() {
    let codes = ["0.777", "0.6", "0.007", "0.127", "0.16", "0.106", "0.04", "4.045", "0.7777"];
    codes.iter().for_each(|code| assert_plain(&octal(code), 12_000));
    assert_plain(&HeapRules::Grundy, 20_000);
}

#[test]
fn far_heaps_follow_from_the_smaller_ones() {
    let mut dice = Dice::new(2);
    for rules in [HeapRules::Grundy, octal("0.6"), octal("0.127"), octal("0.161"), octal("0.054")] {
        let values = values(&rules, 150_000);
        for heap in (0..200).map(|_| dice.below(150_000) as usize) {
            assert_eq!(values[heap], plain_value(&rules, &values, heap), "{rules:?} {heap}");
        }
    }
}

#[test]
fn games_without_splits_follow_the_definition_in_both_conventions() {
    let mut dice = Dice::new(3);
    (0..200).for_each(|_| assert_plain(&dice.subtraction(6, 40), 1_000));
    (0..10).for_each(|_| assert_plain(&dice.subtraction(100, 300), 5_000));
    (0..3).for_each(|_| assert_plain(&dice.subtraction(100, 10_000), 25_000));
    assert_plain(&subtraction(&Vec::from_iter(1..=100), Play::Misere), 500);
    for rules in all_codes(4) {
        if let HeapRules::Octal { code, .. } = rules
            && !code.splits()
        {
            assert_plain(&HeapRules::Octal { code, play: Play::Misere }, 200);
        }
    }
}

#[test]
fn first_values_are_the_published_ones() {
    // OEIS A002186, A002187 and A002188.
    let kayles = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1, 4, 6, 7, 4, 1];
    let dawson = [0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0, 5, 2, 2, 3, 3, 0, 1, 1, 3, 0, 2];
    let grundy = [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3, 2, 1, 3, 2, 4, 3, 0, 4, 3, 0, 4, 3];
    // Achim Flammenkamp's row for 4.44, shifted by one.
    let rows = [0, 1, 2, 3, 4, 1, 6, 3, 2, 1, 6, 7, 4, 5, 8, 1, 10, 5, 4, 7, 6, 1, 2, 3, 6, 1];
    assert_eq!(values(&octal("0.77"), 26), kayles);
    assert_eq!(values(&octal("0.137"), 26), dawson);
    assert_eq!(values(&HeapRules::Grundy, 26), grundy);
    assert_eq!(values(&octal("0.777"), 26), rows);
}

#[test]
fn a_million_rows_of_circular_nim_have_the_known_figures() {
    let values = values(&octal("0.777"), 1_000_001);
    let is_rare = |&row: &usize| (values[row] & 0x179).count_ones().is_multiple_of(2);
    let rare: Vec<_> = (1..values.len()).filter(is_rare).collect();
    assert_eq!((rare.len(), rare.last()), (502, Some(&7_348)));
    assert_eq!((values.iter().max(), values[5_487]), (Some(&296), 296));
    assert_eq!((values[1_000_000], values.iter().sum::<u64>()), (211, 68_511_144));
}
