//! The sieve, and tables of outcomes, against a search that uses only the evaluator.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::generator::Generator;
use super::{budget, heap, listed, shape, source};
use crate::count_ranges::CountRanges;
use crate::language::{Heap, RuleSet, RuleSource};
use crate::prover::{MoveRelation, OutcomeTable};
use crate::theory::{Outcome, Play};

fn is_lost(rules: &RuleSet, heap: &Heap, play: Play, known: &mut HashMap<Heap, bool>) -> bool {
    if let Some(&is_lost) = known.get(heap) {
        return is_lost;
    }
    let moves = listed(rules, heap).unwrap();
    let wins = |left: &Vec<Heap>| match &**left {
        [left] => is_lost(rules, left, play, known),
        _ => play == Play::Normal,
    };
    let is_lost = if moves.is_empty() { play == Play::Normal } else { !moves.iter().any(wins) };
    known.insert(heap.clone(), is_lost);
    is_lost
}

fn tuples(ranges: &CountRanges) -> Vec<Vec<u64>> {
    let next = |counts: &Vec<u64>| {
        Some(counts.clone()).and_then(|mut it| ranges.advance(&mut it).then_some(it))
    };
    std::iter::successors(ranges.first(), next).collect()
}

/// Compares the heaps within `ranges`, of a sieve up to `largest`. False if there is no sieve.
fn agrees(source: RuleSource, largest: &[u64], ranges: &CountRanges, play: Play) -> bool {
    let about = format!("{} if {:?}, {play:?}, {ranges:?}", source.rules, source.valid);
    let (rules, budget, mut known) = (RuleSet::new(source), budget(), HashMap::new());
    let Ok(relation) = MoveRelation::new(&rules, shape(largest.len()), &budget) else {
        return false;
    };
    let corner = heap(&Vec::from_iter(largest.iter().map(|&count| count as i64)));
    let table = match OutcomeTable::sieved(&relation, &corner, play, &budget) {
        Err(error) if error.to_string().contains("fault") => panic!("{about}: {error}"),
        Err(_) => return false,
        Ok(table) => table,
    };
    let mut all = Vec::new();
    for counts in tuples(ranges) {
        let heap = heap(&Vec::from_iter(counts.iter().map(|&count| count as i64)));
        let outcome = rules.is_valid(&heap, &budget).unwrap().then(|| {
            if is_lost(&rules, &heap, play, &mut known) { Outcome::P } else { Outcome::N }
        });
        assert_eq!(table.outcome(&counts, &budget).unwrap(), outcome, "{heap}: {about}");
        all.extend(outcome.map(|outcome| (counts, outcome)));
    }
    for wanted in [None, Some(Outcome::P), Some(Outcome::N)] {
        let expected = Vec::from_iter(all.iter().filter(|it| wanted.is_none_or(|to| to == it.1)));
        assert_eq!(
            table.count(wanted, ranges, &budget).unwrap(),
            expected.len() as u128,
            "{about}"
        );
        let mut found = Vec::new();
        let keep = |counts: &[u64], outcome| {
            found.push((counts.to_vec(), outcome));
            Ok(ControlFlow::Continue(()))
        };
        table.each(wanted, ranges, 3, &budget, keep).unwrap();
        assert!(found.iter().eq(expected.into_iter().skip(3)), "{wanted:?} {about}");
    }
    true
}

#[test]
fn generated_games_have_the_outcomes_of_a_search() {
    #[rustfmt::skip]
    let forms: [&[_]; 3] = [
        &["h - 1", "h - 3", "h - 4 if C", "h // 2 if h", "[] if C", "m for m in range(h) if m % 3 == 1",
          "m for m in range((h + 1) // 2, h)"],
        &["(h[0] - 1, h[1])", "(h[0], h[1] - 2) if C", "(h[0] - 2, h[1] + 1)", "(h[0] + 1, h[1] - 2)",
          "(m, h[1]) for m in range(h[0])", "(h[1] - 1, h[0])", "[] if C", "(h[0], h[1] - 1)",
          "(h[0] - k, 2 * k) for k in range(1, min(h) + 1)", "(h[0] - 1, h[1] + 1)"],
        &["(h[0] - 1, h[1], h[2]) if C", "(h[0], m, h[2]) for m in range(h[1])", "(h[1], h[2], h[0] - 1)",
          "(h[0] + 1, h[1], h[2] - 1)", "(h[0] - 1, h[1] + 1, h[2] - 1)", "(h[0], h[1], h[2] // 2) if h[2]"],
    ];
    let mut sieved = [0; 3];
    for seed in 0..150 {
        let (mut random, counts) = (Generator::new(seed), 1 + seed as usize % 3);
        let valid = Some(random.condition(counts)).filter(|_| seed % 4 == 0);
        let text = [(); 3].map(|()| random.fill(forms[counts - 1], 1)).join("; ");
        let sides: &[u64] = [&[0, 5, 64, 150][..], &[0, 1, 8, 13, 19], &[0, 2, 4, 7]][counts - 1];
        let largest = Vec::from_iter((0..counts).map(|_| random.pick(sides)));
        let ranges = largest.iter().map(|&largest| random.next() % (largest / 2 + 1)..=largest);
        let mut ranges = CountRanges::new(ranges.collect(), seed % 5 == 0);
        if !ranges.ascending {
            ranges.order.rotate_left(seed as usize / 3 % counts);
        }
        let play = random.pick(&[Play::Normal, Play::Misere]);
        let source = RuleSource { valid, ..source("h", &text) };
        sieved[counts - 1] +=
            u32::from(ranges.first().is_some() && agrees(source, &largest, &ranges, play));
    }
    assert!(sieved.iter().all(|&count| count >= 20), "{sieved:?}");
}

/// The box is large enough to be sieved by lines, and its corner is small enough to be searched.
#[test]
fn lines_of_moves_give_the_outcomes_of_a_search() {
    let line = |a, b| format!("(a - {a} * k, b - {b} * k) for k in range(1, a + b + 1)");
    let others = ["(a - 1, b - 3)", "(a - 1, b + 1)", "[] if a == 9", "(a // 2, b) if a and b % 2"];
    for seed in 0..16 {
        let mut random = Generator::new(seed);
        let steps = [(1, 0), (0, 1), (1, 1), (1, 2), (2, 1), (3, 2), (2, 0), (0, 1), (1, 0)];
        let rules = [(); 2].map(|()| random.pick(&steps)).map(|(a, b)| line(a, b)).join("; ");
        let text = format!("{rules}; {}", random.pick(&others));
        let valid = random.pick(&[None, None, Some("a <= b + 2"), Some("(a + b) % 5 != 3")]);
        let source = RuleSource { valid: valid.map(String::from), ..source("a, b", &text) };
        let largest = random.pick(&[[400, 400], [9, 20_000], [2_000, 70]]);
        let corner = if largest[0] == 9 { vec![0..=9, 0..=140] } else { vec![0..=70, 0..=20] };
        let play = random.pick(&[Play::Normal, Play::Misere]);
        assert!(agrees(source, &largest, &CountRanges::new(corner, false), play), "{text}");
    }
}

#[test]
fn three_heap_wythoff_has_7342_lost_positions_up_to_100() {
    let rules = "(a - k*i, b - k*j, c - k*l) for i, j, l in product((0, 1), (0, 1), (0, 1)) \
                 if i + j + l > 0 for k in range(1, a + b + c + 1)";
    let (rules, budget) = (RuleSet::new(source("a, b, c", rules)), budget());
    let relation = MoveRelation::new(&rules, shape(3), &budget).unwrap();
    let count = |largest, side: u64| {
        let sieved = relation.sieve(&[largest; 3], Play::Normal, &budget).unwrap();
        sieved.count(&CountRanges::new(vec![0..=side - 1; 3], false), &budget).unwrap()
    };
    assert_eq!((count(100, 101), count(255, 256)), (7_342, 47_101));
    // Only the larger box is sieved by lines.
    assert_eq!(count(45, 46), count(100, 46));
}
