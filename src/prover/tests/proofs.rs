//! Proofs against a search of the whole game, and against published formulas.

use std::collections::HashMap;

use super::generator::Generator;
use super::{HUGE, budget, heap, listed, shape, source, try_to_prove};
use crate::budget::{Budget, Cutoff};
use crate::language::{Heap, RuleSet, RuleSource};
use crate::prover::automaton::{Automaton, Numeration, Track};
use crate::prover::search::prove_guess_of_values;
use crate::prover::values::ValueCode;
use crate::prover::verify::Verifier;
use crate::prover::{MoveRelation, PatternProof, ProofGoal};
use crate::theory::{Nimber, Period, Play};

const LASKER: &str = "m for m in range(n); [a, n - a] for a in range(1, n // 2 + 1)";
const AT_LEAST_HALF: &str = "m for m in range(n // 2 + 1) if n > 0";
const ONE_PILE: &str = "h[:i] + (m,) + h[i+1:] for i in range(len(h)) for m in range(h[i])";

fn proved(
    state: &str,
    rules: &str,
    counts: usize,
    goal: ProofGoal,
) -> (MoveRelation, PatternProof) {
    try_to_prove(source(state, rules), counts, goal, &budget()).unwrap()
}

fn value(proof: &PatternProof, counts: &[i64], play: Play) -> Option<u64> {
    proof.check_covers(&heap(counts)).unwrap();
    proof.value(&heap(counts), play, &budget()).unwrap().map(|value| value.0)
}

/// The value of several heaps from the definition alone, with no rule for sums.
fn searched(
    rules: &RuleSet,
    heaps: Vec<Heap>,
    play: Play,
    known: &mut HashMap<Vec<Heap>, u64>,
) -> u64 {
    if let Some(&value) = known.get(&heaps) {
        return value;
    }
    let mut options = Vec::new();
    for (at, heap) in heaps.iter().enumerate() {
        for left in listed(rules, heap).unwrap() {
            let mut after = [&heaps[..at], &left, &heaps[at + 1..]].concat();
            after.sort();
            options.push(searched(rules, after, play, known));
        }
    }
    let least = (0..).find(|value| !options.contains(value)).unwrap();
    let value = if options.is_empty() { play.finished_value().0 } else { least };
    known.insert(heaps, value);
    value
}

#[test]
fn generated_games_agree_with_a_search_of_the_whole_tree() {
    use {Play::*, ProofGoal::*};
    #[rustfmt::skip]
    let forms: [&[_]; 2] = [
        &["h - 1", "h - 2", "h - 3", "h - 4 if C", "h - 1 if C", "h // 2 if h", "[] if C", "m for m in range(h)",
          "m for m in range(h) if m % 2", "[1, h - 2] if h > 2", "m for m in range(h // 2 + 1) if h", "[a, h - a - 1] for a in range(1, h - 1)"],
        &["(h[0] - 1, h[1])", "(h[0], h[1] - 2) if C", "(h[0] - 1, h[1] - 1)", "(h[0] - 2, h[1] + 1)",
          "(m, h[1]) for m in range(h[0])", "(h[0], m) for m in range(h[1])", "(h[1] - 1, h[0])"],
    ];
    let mut proofs = [0; 4];
    for seed in 0..120 {
        let (mut random, kind) = (Generator::new(seed), seed as usize % 4);
        let (goal, play) = [
            (Values, Normal),
            (TameValues, Misere),
            (Outcomes(Normal), Normal),
            (Outcomes(Misere), Misere),
        ][kind];
        let counts = random.pick(&[1, 1, 2]);
        let valid = Some(random.condition(counts)).filter(|_| seed % 5 == 0);
        let text = [(); 2].map(|()| random.fill(forms[counts - 1], 1)).join("; ");
        let (source, short) =
            (RuleSource { valid, ..source("h", &text) }, Budget::new(30_000_000, Cutoff::Never));
        let Ok((relation, proof)) = try_to_prove(source, counts, goal, &short) else { continue };
        proofs[kind] += 1;
        let (rules, mut known) = (&relation.rules, HashMap::new());
        for counts in (0..12).map(|n| [n, n * 5 % 7][..counts].to_vec()) {
            let heap = heap(&counts);
            if !rules.is_valid(&heap, &budget()).unwrap() {
                continue;
            }
            let mut search = |heaps| searched(rules, heaps, play, &mut known);
            let expected = Some(search(vec![heap.clone()])).filter(|&value| kind < 2 || value == 0);
            assert_eq!(value(&proof, &counts, play), expected, "{text} {goal:?} {heap}");
            for wanted in 0..if kind < 2 { 3 } else { 1 } {
                let moves = proof.moves_to(&heap, play, Nimber(wanted), &budget()).unwrap();
                let mut found: Vec<_> = (0..moves.len()).map(|index| moves.nth(index)).collect();
                found.sort();
                let mut expected = listed(rules, &heap).unwrap();
                expected.retain(|left| search(left.clone()) == wanted);
                assert_eq!(found, expected, "{text} {goal:?} {heap} to {wanted}");
            }
        }
    }
    assert!(proofs.iter().all(|&count| count >= 10), "{proofs:?}");
}

/// `set`, with one tuple taken out or put in.
fn damaged(set: &Automaton, tuple: &[u64]) -> Automaton {
    let budget = budget();
    let one =
        Automaton::of_members(set.tracks().to_vec(), [tuple.into()].into_iter(), &budget).unwrap();
    let is_member = set.meets(&one, &budget).unwrap();
    if is_member { set.minus(&one, &budget) } else { set.or(&one, &budget) }.unwrap()
}

#[test]
fn an_automaton_that_is_wrong_on_one_heap_fails_its_check() {
    let (budget, far) = (budget(), 1 << 20);
    let (relation, proof) = proved("n", LASKER, 1, ProofGoal::TameValues);
    let verifier = Verifier { translation: &relation.translation, budget: &budget };
    let values = &proof.patterns[1].heaps;
    let normal =
        verifier.values(values.clone(), ValueCode::Plain).unwrap().expect("the true values pass");
    let (none, own) = (damaged(values, &[far + 1, far + 1]), far + 1);
    for wrong in [
        damaged(values, &[own, 2 * far]),
        damaged(&none, &[own, far]),
        damaged(&none, &[own, 2 * far]),
        none,
    ] {
        assert!(verifier.values(wrong, ValueCode::Plain).unwrap().is_none());
    }
    let swaps = damaged(&Numeration::Binary.only(Track::count(0), 0, &budget).unwrap(), &[1]);
    assert!(verifier.tame(&normal, &swaps).unwrap().is_some());
    for count in [0, 1, 2, far] {
        assert!(verifier.tame(&normal, &damaged(&swaps, &[count])).unwrap().is_none());
    }
    for play in [Play::Normal, Play::Misere] {
        let (relation, proof) = proved("n", "n - 1; n - 3; n - 4", 1, ProofGoal::Outcomes(play));
        let verifier = Verifier { translation: &relation.translation, budget: &budget };
        let lost = &proof.patterns[0].heaps;
        assert!(verifier.lost(lost, play).unwrap().is_some());
        for count in (0..7).chain(far..far + 7) {
            assert!(verifier.lost(&damaged(lost, &[count]), play).unwrap().is_none());
        }
    }
}

#[test]
fn powers_of_two_that_are_wrong_on_one_heap_fail_their_check() {
    let (budget, far) = (budget(), 1 << 20);
    let (relation, proof) = proved("n", AT_LEAST_HALF, 1, ProofGoal::Values);
    let verifier = Verifier { translation: &relation.translation, budget: &budget };
    let passes = |powers| verifier.values(powers, ValueCode::PowerOfTwo).unwrap().is_some();
    let powers = &proof.patterns[0].heaps;
    assert!(passes(powers.clone()));
    let none = damaged(powers, &[far, 2 * far]);
    for other in [far, 3 * far, 4 * far] {
        assert!(!passes(damaged(&none, &[far, other])), "{other}");
    }
    assert!(!passes(damaged(powers, &[far, 4 * far])) && !passes(none));
}

#[test]
fn claimed_values_that_are_wrong_on_one_heap_are_not_proved() {
    let (relation, proof) = proved("n", LASKER, 1, ProofGoal::Values);
    let is_proved = |values| prove_guess_of_values(&relation, values, &budget()).unwrap().is_some();
    let (values, far) = (&proof.patterns[0].heaps, (1 << 40) + 1);
    assert!(is_proved(values.clone()));
    assert!(!is_proved(damaged(values, &[far, far])) && !is_proved(damaged(values, &[far, 7])));
}

#[test]
fn values_that_count_digits_are_proved() {
    let (_, proof) = proved("n", AT_LEAST_HALF, 1, ProofGoal::TameValues);
    for n in [0, 1, 2, 1 << 40, HUGE, i64::MAX] {
        let digits = u64::from(i64::BITS - n.leading_zeros());
        assert_eq!(value(&proof, &[n], Play::Normal), Some(digits));
        assert_eq!(value(&proof, &[n], Play::Misere), Some(digits ^ u64::from(n < 2)));
    }
    for (wanted, count) in [(0, 1), (30, 1 << 29), (60, 0), (64, 0), (127, 0), (1 << 40, 0)] {
        let moves = proof.moves_to(&heap(&[HUGE]), Play::Normal, Nimber(wanted), &budget());
        assert_eq!(moves.unwrap().len(), count, "{wanted}");
    }
    // Delete Nim (Abuku and Suetsugu), and the same game with one more token in each heap.
    for (rules, more) in [
        ("(a, x - 1 - a) for a in range(x); (a, y - 1 - a) for a in range(y)", 0),
        ("(a, x - a) for a in range(1, x); (a, y - a) for a in range(1, y)", 1),
    ] {
        let (_, proof) = proved("x, y", rules, 2, ProofGoal::Values);
        for (x, y) in [(0, 0), (5, 2), (HUGE, HUGE - 1), (HUGE, (1 << 60) - 1 - HUGE)] {
            let expected = u64::from((x | y).trailing_ones());
            assert_eq!(value(&proof, &[x + more, y + more], Play::Normal), Some(expected));
        }
    }
}

#[test]
fn a_proof_of_other_rules_is_not_confirmed() {
    let (relation, proof) = proved("n", "n - 1; n - 2", 1, ProofGoal::Values);
    let mut other = MoveRelation::new(&relation.rules, shape(1), &budget()).unwrap();
    other.rules = RuleSet::new(source("n", "n - 1; n - 3"));
    assert!(crate::prover::confirm::confirm(&proof, &other, &budget()).is_err());
}

#[test]
fn laskers_nim_and_mock_turtles_have_their_known_values() {
    let (_, lasker) = proved("n", LASKER, 1, ProofGoal::Values);
    let turtles = "[]; a for a in range(n); [a, b] for a in range(n) for b in range(a)";
    let (relation, turtles) = proved("n", turtles, 1, ProofGoal::Values);
    for n in (HUGE..HUGE + 8).chain([i64::MAX]) {
        let expected = n as u64 + u64::from(n % 4 == 3) - u64::from(n % 4 == 0);
        assert_eq!(value(&lasker, &[n], Play::Normal), Some(expected));
        // The one of 2n and 2n + 1 that has an odd number of ones.
        let odious = 2 * n as u64 + u64::from(n.count_ones() % 2 == 0);
        assert_eq!(value(&turtles, &[n], Play::Normal), Some(odious));
        let (moves, n) = (relation.moves(&heap(&[n]), &budget()).unwrap(), n as u128);
        assert_eq!(moves.len(), 1 + n + n * (n - 1) / 2);
    }
}

#[test]
fn kayles_and_dawsons_kayles_have_their_known_periods() {
    for (rules, length, preperiod) in [
        ("[a, n - k - a] for k in (1, 2) for a in range(n)", 12, 71),
        ("[a, n - 2 - a] for a in range(n - 1)", 34, 53),
        ("n - (1 << k) for k in range(n.bit_length())", 3, 0),
    ] {
        let (_, proof) = proved("n", rules, 1, ProofGoal::Values);
        assert_eq!(proof.period(Play::Normal), Some(Period { length, preperiod }));
    }
    let (_, proof) = proved("n", "n - 1; n // 2 if n", 1, ProofGoal::Values);
    assert_eq!(proof.period(Play::Normal), None);
}

#[test]
fn winning_moves_are_counted_and_picked_in_ascending_order() {
    let (_, proof) = proved("n", "n - k for k in range(1, n + 1, 2)", 1, ProofGoal::Values);
    let moves = proof.moves_to(&heap(&[HUGE + 1]), Play::Normal, Nimber::ZERO, &budget()).unwrap();
    assert_eq!(moves.len(), HUGE as u128 / 2 + 1);
    assert_eq!(moves.nth(123_456_789_012_345), [heap(&[246_913_578_024_690])]);
}

/// Checks that a heap is lost, that `won` is not, and that its winning moves all lead to `is_lost`.
fn check_outcomes(
    proof: &PatternProof,
    lost: &[i64],
    won: &[i64],
    is_lost: impl Fn(&[i64]) -> bool,
) {
    assert!(is_lost(lost) && !is_lost(won));
    assert_eq!([lost, won].map(|counts| value(proof, counts, Play::Normal)), [Some(0), None]);
    let moves = proof.moves_to(&heap(won), Play::Normal, Nimber::ZERO, &budget()).unwrap();
    assert!(moves.len() > 0);
    assert!((0..moves.len().min(50)).all(|index| is_lost(moves.nth(index)[0].counts())));
}

#[test]
fn moores_nim_welters_game_and_wythoffs_have_their_known_outcomes() {
    let goal = ProofGoal::Outcomes(Play::Normal);
    let moore = "tuple(left[c.index(i)] if i in c else x for i, x in enumerate(h)) \
                 for c in combinations(range(len(h)), 2) \
                 for left in product(*[range(h[i] + 1) for i in c]) if left != (h[c[0]], h[c[1]])";
    let (high, low) = (HUGE & !0xffff_ffff, HUGE & 0xffff_ffff);
    let has_columns_of_three =
        |h: &[i64]| (0..63).all(|at| h.iter().map(|n| n >> at & 1).sum::<i64>() % 3 == 0);
    let (_, proof) = proved("h", moore, 5, goal);
    check_outcomes(
        &proof,
        &[HUGE, high, low, HUGE, 0],
        &[HUGE, high, 77, HUGE, 5],
        has_columns_of_three,
    );

    // Three coins are lost when their squares, each plus 1, have the nim-sum 0.
    let valid = Some("all(h.count(x) == 1 for x in h)".to_owned());
    let welter = RuleSource { valid, ..source("h", ONE_PILE) };
    let (_, proof) = try_to_prove(welter, 3, goal, &budget()).unwrap();
    let is_lost = |h: &[i64]| h.iter().fold(0, |sum, n| sum ^ (n + 1)) == 0;
    check_outcomes(&proof, &[high - 1, low - 1, HUGE - 1], &[high, low, HUGE], is_lost);

    // The smaller count of a lost pair is the difference times the golden ratio, rounded down.
    let golden = |difference: u128| (difference + (5 * difference * difference).isqrt()) / 2;
    let is_lost = |h: &[i64]| golden(h[0].abs_diff(h[1]).into()) == h[0].min(h[1]) as u128;
    let wythoff =
        "(a - k*i, b - k*j) for i, j in [(1, 0), (0, 1), (1, 1)] for k in range(1, max(a, b) + 1)";
    let (_, proof) = proved("a, b", wythoff, 2, goal);
    let smaller = golden(HUGE as u128) as i64;
    check_outcomes(&proof, &[smaller, smaller + HUGE], &[smaller + 1, smaller + HUGE], is_lost);
}

#[test]
fn misere_nim_on_three_counts_has_its_known_outcomes() {
    let (_, proof) = proved("h", ONE_PILE, 3, ProofGoal::Outcomes(Play::Misere));
    for (counts, is_lost) in
        [([1, 1, 1], true), ([1, 1, 0], false), ([0; 3], false), ([HUGE, 1, HUGE + 1], true)]
    {
        assert_eq!(value(&proof, &counts, Play::Misere), is_lost.then_some(0));
    }
}
