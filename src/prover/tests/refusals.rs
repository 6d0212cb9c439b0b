//! What is not proved, and that the reason is the right one.

use super::{HUGE, budget, heap, source, try_to_prove};
use crate::budget::{Budget, Cutoff};
use crate::error::ErrorCode;
use crate::prover::ProofGoal;
use crate::theory::Play;

#[test]
fn a_refusal_names_its_cause() {
    use ProofGoal::*;
    for (rules, counts, goal, cause) in [
        ("h - k*k for k in range(1, h)", 1, Values, "column 6, `rules` multiplies by a number"),
        ("h - d for d in divisors(h)", 1, Values, "column 16, `rules` calls `divisors`"),
        ("sum(1 for k in range(h)) - 1", 1, Values, "an inner loop"),
        ("h - len({h, 1})", 1, Values, "column 9, `rules` uses a set"),
        ("h - a for a, b in permutations([1, 2])", 1, Values, "lists permutations"),
        ("h - 1 - pow(h, 2, 3)", 1, Values, "modulo a number"),
        ("(a - 1, *rest) for a, *rest in [h]", 2, Values, "unpacks a list with `*`"),
        ("h - h.bit_count()", 1, Values, "counts digits other than to compare it"),
        ("(0, 0) if h[0].bit_count() > h[1].bit_count()", 2, Values, "counts digits other than"),
        (
            "(h[0] - 1, h[1] + 1, h[2]) if h[0] > h[1]; (h[0] + 1, h[1] - 1, h[2]) if h[1] > h[0]",
            3,
            Values,
            "may not end",
        ),
        ("h[1:]", 2, Values, "changes how many counts"),
        ("h - 1;\nh - 2 if 1 // min(h, 1)", 1, Values, "line 2, column 12, `rules` has a mistake"),
        ("[h - 1] * 5", 1, Values, "more than 4 heaps"),
        ("h // 2", 1, Values, "may not end"),
        ("h - 2; h + 1 if h % 2", 1, Values, "may not end"),
        ("(h[0] - 1, 2 * h[1])", 2, Values, "may grow past 64 bits"),
        ("[a, h - 2 - a] for a in range(h)", 1, TameValues, "not tame"),
        ("[a, h - 2 - a] for a in range(h)", 1, Outcomes(Play::Misere), "several heaps"),
        ("h - k for k in range(1, h // 2 + 1)", 1, Values, "No pattern was found in the values"),
    ] {
        let budget = Budget::new(50_000_000, Cutoff::Never);
        let error = try_to_prove(source("h", rules), counts, goal, &budget).unwrap_err();
        assert!(error.to_string().contains(cause), "{rules}: {error}");
    }
}

#[test]
fn a_heap_from_which_play_could_overflow_is_not_covered() {
    let rules = source("n, last", "(n - k, 2 * k) for k in range(1, min(n, last) + 1)");
    let (_, proof) = try_to_prove(rules, 2, ProofGoal::Outcomes(Play::Normal), &budget()).unwrap();
    assert!(proof.check_covers(&heap(&[HUGE, HUGE])).is_ok());
    // No first move overflows, but the amount that is taken can double until one does.
    assert!(proof.check_covers(&heap(&[i64::MAX - 1, 1 << 50])).is_err());
}

#[test]
fn rules_that_blow_the_automata_up_are_refused() {
    for (rules, counts) in [
        ("h - 1 if h % 9973 + h % 9967 + h % 9949 == 5", 1),
        ("tuple(sorted(x - 1 for x in h))", 16),
        ("h - sum(t) for t in product(range(9), repeat=20)", 1),
        ("h - len([[0] * 4000] * 4000 + [0 for a in range(200) for b in range(200)])", 1),
    ] {
        let budget = Budget::new(60_000_000, Cutoff::Never);
        assert!(try_to_prove(source("h", rules), counts, ProofGoal::Values, &budget).is_err());
        assert!(budget.billed() < 70_000_000, "{rules}");
    }
}

#[test]
fn a_proof_always_costs_the_same_and_can_be_interrupted_anywhere() {
    let attempt = |budget: &Budget| {
        let rules = source("n", "m for m in range(n); [a, n - a] for a in range(1, n)");
        try_to_prove(rules, 1, ProofGoal::TameValues, budget).map(|_| budget.billed())
    };
    let bill = attempt(&budget()).unwrap();
    assert_eq!(attempt(&budget()), Ok(bill));
    for tenths in 0..10 {
        let cut_short = Budget::new(u64::MAX, Cutoff::Effort { effort: bill * tenths / 10 });
        assert_eq!(attempt(&cut_short).unwrap_err().code(), ErrorCode::Interrupted);
    }
}
