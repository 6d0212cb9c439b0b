//! A request is billed for a table as if nothing were cached.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::sequence_table::stored_sequence;
use crate::budget::{Budget, Cutoff};
use crate::error::{ErrorCode, Result};
use crate::store::{Store, StoreAccess};
use crate::theory::sequence::tests::{Dice, octal, subtraction, unlimited};
use crate::theory::{HeapRules, Nimber, Period, Play};

fn new_request(store: &Arc<Store>) -> StoreAccess {
    StoreAccess::new(Arc::clone(store))
}

fn fresh_cache() -> Arc<Store> {
    Arc::new(Store::new(64 << 20, u64::MAX))
}

fn number_after(label: &str, text: &str) -> u64 {
    let (_, rest) = text.split_once(label).unwrap();
    rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
}

type Observed = Result<(Nimber, Option<Period>, u64, Vec<u64>)>;

/// Everything that a request can observe, and its bill.
fn observe(store: &Arc<Store>, rules: &HeapRules, heap: u64) -> (Observed, u64) {
    let budget = unlimited();
    let seen = stored_sequence(rules, heap, &new_request(store), &budget).and_then(|sequence| {
        let count = sequence.count_splits(heap, 0..heap + 1, Nimber(3), &budget)?;
        let page = sequence.find_splits(heap, 0..heap + 1, Nimber(3), count / 2, 5, &budget)?;
        Ok((sequence.value(heap), sequence.period(), count, page.into_vec()))
    });
    (seen, budget.billed())
}

#[test]
fn a_reply_and_its_bill_do_not_depend_on_the_cache() {
    let mut dice = Dice::new(6);
    let games = ["0.777", "0.77", "0.156", "0.007", "0.123"].map(octal);
    let others = [HeapRules::Grundy, subtraction(&[3, 500, 777], Play::Misere), dice.code()];
    let mut refusals = 0;
    for rules in games.iter().chain(&others) {
        let cache = |bytes| Arc::new(Store::new(bytes, 10_000_000));
        let (warm, forgetful) = (cache(64 << 20), cache(0));
        for _ in 0..20 {
            let scale = [40, 300, 9_000, 30_000, 1 << 60][dice.below(5) as usize];
            let heap = dice.below(scale);
            let cold = observe(&cache(64 << 20), rules, heap);
            assert_eq!(observe(&warm, rules, heap), cold, "{rules:?} {heap}");
            assert_eq!(observe(&forgetful, rules, heap), cold, "{rules:?} {heap}");
            refusals += usize::from(cold.0.is_err());
        }
    }
    assert!(refusals > 10);
}

#[test]
fn a_request_pays_for_a_table_once() {
    let (rules, store) = (octal("0.777"), fresh_cache());
    let bill = |heaps: &[u64]| {
        let (paid, budget) = (new_request(&store), unlimited());
        for &heap in heaps {
            stored_sequence(&rules, heap, &paid, &budget).unwrap();
        }
        budget.billed()
    };
    assert_eq!(bill(&[10, 5_000, 300, 9_000, 9_000]), bill(&[9_000]));
    assert!(bill(&[10]) < 20_000 && bill(&[10]) < bill(&[300]));
}

#[test]
fn a_request_keeps_its_tables_until_they_take_too_much_memory() {
    let paid = new_request(&Arc::new(Store::new(0, u64::MAX)));
    let bill = |rules: &HeapRules, heap, cutoff| {
        let budget = Budget::new(u64::MAX, cutoff);
        stored_sequence(rules, heap, &paid, &budget).unwrap();
        budget.billed()
    };
    let first = bill(&octal("0.777"), 30_000, Cutoff::Never);
    assert_eq!(bill(&octal("0.777"), 30_000, Cutoff::Effort { effort: 0 }), 0);
    for take in 2..10_000 {
        bill(&subtraction(&[1, take], Play::Normal), 1, Cutoff::Never);
    }
    assert_eq!(bill(&octal("0.777"), 30_000, Cutoff::Never), first);
}

#[test]
fn the_default_budget_reaches_the_stated_sizes_in_the_costliest_games_known() {
    let store = Arc::new(Store::new(0, crate::Limits::default().table_work));
    let spread: Vec<_> = (1..=100).map(|n| n * n).collect();
    let cases = [
        (octal("0.777"), 2_000_000),
        (octal("0.6"), 1_000_000),
        (HeapRules::Grundy, 1_000_000),
        (subtraction(&spread, Play::Normal), 1_000_000),
        (octal("0.2156"), 50_000),
        (octal(&format!("0.{}", "7".repeat(30))), 20_000),
    ];
    for (rules, heap) in cases {
        let reached = stored_sequence(&rules, heap, &new_request(&store), &unlimited());
        assert_eq!(reached.map(|sequence| sequence.period()), Ok(None), "{rules:?}");
    }
}

#[test]
fn a_request_that_cannot_pay_is_refused_warm_or_cold() {
    let (rules, store) = (octal("0.777"), fresh_cache());
    let limit = || {
        let budget = Budget::new(100_000, Cutoff::Never);
        stored_sequence(&rules, 9_000, &new_request(&store), &budget).unwrap_err()
    };
    let cold = limit();
    stored_sequence(&rules, 9_000, &new_request(&store), &unlimited()).unwrap();
    assert_eq!((cold.limit(), &cold), (Some("request_work"), &limit()));
}

#[test]
fn a_refusal_says_how_far_the_table_gets_and_is_remembered() {
    let (rules, store) = (octal("0.007"), Arc::new(Store::new(64 << 20, 2_000_000)));
    let ask = |heap, cutoff| {
        stored_sequence(&rules, heap, &new_request(&store), &Budget::new(u64::MAX, cutoff))
    };
    let error = ask(1_000_000, Cutoff::Never).unwrap_err();
    assert_eq!(error.limit(), Some("table_work"));
    let len = number_after("up to ", &error.to_string()) + 1;
    let idle = Cutoff::Effort { effort: 0 };
    assert_eq!(ask(1_000_000, idle.clone()).unwrap_err(), error);
    assert!(ask(len - 1, idle.clone()).is_ok());
    assert_eq!(ask(len, idle).unwrap_err().limit(), Some("table_work"));
}

#[test]
fn a_game_with_no_period_theorem_is_refused_a_huge_heap_at_once() {
    let budget = Budget::new(0, Cutoff::Effort { effort: 0 });
    let refusal =
        stored_sequence(&HeapRules::Grundy, 1 << 60, &new_request(&fresh_cache()), &budget);
    assert_eq!(refusal.unwrap_err().limit(), Some("table_length"));
}

#[test]
fn interrupted_growth_keeps_its_progress_and_its_bill() {
    let (rules, store) = (octal("0.777"), fresh_cache());
    let quick = || Budget::new(u64::MAX, Cutoff::Effort { effort: 100_000 });
    let attempt = || stored_sequence(&rules, 30_000, &new_request(&store), &quick());
    let interruptions = (0..10_000).position(|_| attempt().is_ok()).unwrap();
    assert!(interruptions > 50);
    assert_eq!(observe(&store, &rules, 30_000), observe(&fresh_cache(), &rules, 30_000));
}

#[test]
fn cancelled_growth_stops() {
    let cancelled = Arc::new(AtomicBool::new(true));
    let deadline = Instant::now() + Duration::from_secs(3_600);
    let budget = Budget::new(u64::MAX, Cutoff::Deadline { cancelled, deadline });
    let stopped = stored_sequence(&octal("0.007"), 1 << 60, &new_request(&fresh_cache()), &budget);
    assert_eq!(stopped.unwrap_err().code(), ErrorCode::Interrupted);
}

#[test]
fn threads_that_share_a_growing_table_see_what_one_alone_would() {
    let (rules, shared) = (octal("0.777"), fresh_cache());
    std::thread::scope(|scope| {
        for heap in [50, 40_000, 3_000, 40_000, 20_000] {
            let (rules, shared) = (&rules, &shared);
            let alone = observe(&fresh_cache(), rules, heap);
            scope.spawn(move || assert_eq!(observe(shared, rules, heap), alone));
        }
    });
}
