//! The translated moves against the evaluator's. A wrong translation is the one way to a wrong answer.

use super::generator::Generator;
use super::{HUGE, budget, heap, listed, shape, source};
use crate::budget::{Budget, Cutoff};
use crate::language::{Constant, Heap, RuleSet, RuleSource, RuleText};
use crate::prover::MoveRelation;
use crate::prover::automaton::Numeration;
use crate::prover::moves::MoveAutomata;
use crate::prover::translate::{ExpressionTranslator, Translation};
use crate::prover::values::ValueCode;

/// Gives whether the rules could be translated.
fn compare(
    source: RuleSource,
    counts: usize,
    numeration: Numeration,
    random: &mut Generator,
) -> bool {
    compare_within(8_000_000, source, counts, numeration, random)
}

fn compare_within(
    work: u64,
    source: RuleSource,
    counts: usize,
    numeration: Numeration,
    random: &mut Generator,
) -> bool {
    let about = format!("{source:?} in {numeration:?}");
    // A generated rule may be refused as a slip, as `-2` is.
    let Ok(rules) = RuleSet::compile(&RuleText::new(source), &budget()) else { return false };
    let short = Budget::new(work, Cutoff::Never);
    let Ok(translation) = Translation::new(&rules, shape(counts), numeration, &short) else {
        return false;
    };
    let sets = translation.branches.iter().map(|branch| branch.moves.clone()).collect();
    let automata = MoveAutomata::new(&translation, sets, &budget()).unwrap();
    let safe = translation.safe_count;
    for _ in 0..12 {
        let base = random.pick(&[0, 0, 0, 20, 4_000_000_000, HUGE.min(safe) / 3, safe - 7]);
        let count = |_| random.pick(&[0, base, base]) + (random.next() % 8) as i64;
        let counts: Vec<_> = (0..counts).map(count).collect();
        let (heap, about) = (heap(&counts), format!("{counts:?} under {about}"));
        let digits: Vec<_> = counts.iter().map(|&n| numeration.digits(n as u128)).collect();
        let is_valid = rules.is_valid(&heap, &budget()).expect(&about);
        assert_eq!(translation.heaps.contains(&digits), is_valid, "{about}");
        if is_valid {
            let (moves, expected) =
                (automata.of(&heap, 0, &budget()).unwrap(), listed(&rules, &heap).expect(&about));
            assert_eq!(moves.len(), expected.len() as u128, "{about}");
            for left in expected {
                assert_eq!(
                    moves.index_of(&left).map(|index| moves.nth(index)),
                    Some(left),
                    "{about}"
                );
            }
        }
    }
    true
}

#[test]
fn generated_rules_have_the_evaluators_moves_on_small_and_huge_heaps() {
    let (seeds, mut translated) = (0..400, 0);
    for seed in seeds.clone() {
        let mut random = Generator::new(seed);
        let counts = random.pick(&[1, 1, 2]);
        let valid = seed.is_multiple_of(5).then(|| random.condition(counts));
        let coins = counts == 1 && seed.is_multiple_of(7);
        let source = RuleSource { valid, coins, ..source("h", &random.rule(counts)) };
        let numeration = if seed % 6 == 1 { Numeration::Zeckendorf } else { Numeration::Binary };
        translated += u64::from(compare(source, counts, numeration, &mut random));
    }
    assert!(translated > seeds.end / 2, "only {translated} were translated");
}

#[test]
fn a_list_compares_with_a_tuple() {
    let pair = |a, b| Constant::List([a, b].map(Constant::Number).into());
    let constants = [("bans".to_owned(), Constant::List([pair(1, 2), pair(0, 3)].into()))].into();
    let rules = "(a - i, b - j) for i, j in bans + [[1, 1]] if (a, b) not in bans; ([] + bans)[:0]";
    let written = "(a - 2, b) if [a % 2, b % 3] == (1, 1) or (a, b) > [4, 2]";
    let source = RuleSource { constants, ..source("a, b", &format!("{rules}; {written}")) };
    assert!(compare(source, 2, Numeration::Binary, &mut Generator::new(3)));
}

#[test]
fn sets_stars_powers_and_complements_have_the_evaluators_moves() {
    for (rules, counts) in [
        ("h - k for k in {4, 1, 3, 1} if h % 5 not in {k, 2}", 1),
        ("h - sum(k for k in {1, h % 3, 2})", 1),
        ("h - pow(2, k) for k in range(h.bit_length()); h + ~3", 1),
        ("(*h[1:], h[0] - 1); [*[h] * 0, (0, h[1] // 2)]", 2),
    ] {
        let random = &mut Generator::new(5);
        assert!(compare(source("h", rules), counts, Numeration::Binary, random), "{rules}");
    }
}

#[test]
fn a_heap_is_refused_just_where_the_evaluator_overflows() {
    for (rules, largest) in [
        ("n - k for k in range(n - 2, n + 1)", i64::MAX - 1),
        ("2 * n - n - 1", i64::MAX / 2),
        ("n - 1 if n + 2**62 > 0", (1 << 62) - 1),
        ("n - 1 if -n - 10 < 0", i64::MAX - 9),
    ] {
        let rules = RuleSet::new(source("n", rules));
        let relation = MoveRelation::new(&rules, shape(1), &budget()).unwrap();
        for (count, fits) in [(largest, true), (largest + 1, false)] {
            assert_eq!(listed(&rules, &Heap::Count(count)).is_ok(), fits);
            assert_eq!(relation.moves(&Heap::Count(count), &budget()).is_ok(), fits);
        }
    }
}

#[test]
fn numbers_that_count_digits_have_the_evaluators_moves() {
    for (rules, counts) in [
        ("h - h.bit_length() % 3; h - 2 if h.bit_count() % 2", 1),
        ("h - 1 if (h - 9).bit_length() > 32; h - 2 if (5 - h).bit_count() in (1, 2, 13)", 1),
        ("h - (h.bit_count() & 3); h - (h.bit_count() | 2) % 4", 1),
        ("h - xor(1, h.bit_length()) % 3", 1),
        ("h - (2 * h.bit_count() - h.bit_length() + h) % -5", 1),
        ("h - min(h.bit_count(), 3); h - 4 if (h & -h).bit_length() - 1 == h % 3", 1),
        ("h - 2**k for k in range(2, h.bit_length() - 1) if k % 3 != 1", 1),
        ("(1 << h.bit_length()) - h - 1; h - 2**(h.bit_length() - 2) if h > 1", 1),
        ("(h[0], 0) if h[0].bit_length() == h[1].bit_length() + 1", 2),
        ("(0, h[1]) if h[0].bit_length() < h[1].bit_length(); (1, 1) if sum(h).bit_count() < 3", 2),
        ("(h[0] - 1, 0) if h[0].bit_count() + h[1].bit_length() > 4", 2),
    ] {
        for seed in 0..3 {
            let (source, random) = (source("h", rules), &mut Generator::new(seed));
            assert!(
                compare_within(100_000_000, source, counts, Numeration::Binary, random),
                "{rules}"
            );
        }
    }
}

/// The evaluator overflows on such a square, so the roots are taken in 128 bits.
#[test]
fn the_root_of_five_times_a_square_is_exact_on_huge_counts() {
    let (budget, numeration, random) = (budget(), Numeration::Zeckendorf, &mut Generator::new(8));
    let rules = RuleSet::new(source("a, b", "(a - 1, b)"));
    let every = numeration.every(shape(2).tracks(), &budget).unwrap();
    for (claim, offset) in [("b == isqrt(5 * a * a)", 0), ("b == isqrt((a - 7)**2 * 5)", 7)] {
        let program = &rules.expression(claim, "claim", &budget).unwrap();
        let (shape, code) = (shape(2), ValueCode::Plain);
        let translator = ExpressionTranslator { program, shape, numeration, code, budget: &budget };
        let pairs = translator.members(&every).unwrap();
        // The root is nearest to a whole number at a Fibonacci number, or at half of one.
        let fibonacci = (60..85).map(|places| numeration.limit(places));
        let hard = fibonacci.flat_map(|number| [number + offset, number / 2 + offset]);
        for a in (0..40).chain(hard).chain((0..40).map(|_| u128::from(random.next() >> 3))) {
            let root = (5 * a.abs_diff(offset).pow(2)).isqrt();
            for b in root.saturating_sub(1)..=root + 1 {
                let digits = [a, b].map(|count| numeration.digits(count));
                assert_eq!(pairs.contains(&digits), b == root, "{claim} at {a}, {b}");
            }
        }
    }
}
