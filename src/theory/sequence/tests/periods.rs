use super::*;
use crate::theory::Period;

const HUGE: u64 = i64::MAX as u64;

/// The least period that `values` prove, by trying each one against the theorem as stated.
fn plain_period(rules: &HeapRules, values: &[u64]) -> Option<Period> {
    (1..values.len()).find_map(|length| {
        let exception = (0..values.len() - length).rfind(|&n| values[n] != values[n + length]);
        let preperiod = exception.map_or(0, |n| n + 1);
        let n0 = preperiod.max(1);
        let checked_below = match rules {
            HeapRules::Subtraction { takes, .. } => preperiod + *takes.last()? as usize,
            HeapRules::Octal { code, .. } if code.splits() => 2 * n0 + length + code.max_take(),
            HeapRules::Octal { code, .. } => n0 + code.max_take().max(1),
            HeapRules::Grundy => return None,
        };
        let period = Period { length: length as u64, preperiod: preperiod as u64 };
        (checked_below + length <= values.len()).then_some(period)
    })
}

#[test]
fn published_periods_are_found_within_the_default_budget() {
    // Achim Flammenkamp's tables, and github.com/tczajka/octal-games.
    let published = [
        ("0.45", 498, 20),
        ("0.156", 3_479, 349),
        ("0.56", 326_640, 144),
        ("0.16", 105_351, 149_459),
        ("0.77", 71, 12),
        ("4.0", 1, 2),
        ("0.1", 2, 1),
        ("0.4", 54, 34),
        ("0.02", 1, 4),
        ("0.07", 53, 34),
        ("0.137", 52, 34),
    ];
    let sequences = fresh_cache();
    for (code, preperiod, length) in published {
        let sequence = reach(&sequences, &octal(code), HUGE);
        assert_eq!(sequence.period(), Some(Period { length, preperiod }), "{code}");
        assert_eq!(sequence.value(HUGE), sequence.value(preperiod + (HUGE - preperiod) % length));
    }
}

#[test]
fn a_period_shows_exactly_when_the_values_asked_for_prove_it() {
    let mut dice = Dice::new(4);
    let subtractions: Vec<_> = (0..60).map(|_| dice.subtraction(4, 20)).collect();
    let mut proved = 0;
    for rules in all_codes(2).chain(subtractions).chain([HeapRules::Grundy]) {
        let plain = plain_values(&rules, 200);
        let (rising, warm) = (fresh_cache(), fresh_cache());
        reach(&warm, &rules, 2_000);
        let mut builder = SequenceBuilder::new(rules.clone());
        for heap in 0..200 {
            let expected = plain_period(&rules, &plain[..=heap as usize]);
            builder.extend_to(heap + 1).unwrap();
            assert_eq!(builder.period(), expected, "{rules:?} {heap}");
            for sequence in [reach(&rising, &rules, heap), reach(&warm, &rules, heap)] {
                assert_eq!(sequence.period(), expected, "{rules:?} {heap}");
                assert_eq!(sequence.value(heap).0, plain[heap as usize]);
            }
        }
        proved += usize::from(builder.period().is_some());
    }
    assert!(proved > 120, "only {proved} periods were tested");
}
