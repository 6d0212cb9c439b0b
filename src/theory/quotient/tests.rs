use std::collections::HashMap;

use super::classes::ProvedClasses;
use super::*;
use crate::budget::{Budget, Cutoff};

const WORK: u64 = 1_000_000_000;

fn octal(code: &str) -> HeapGame {
    HeapGame::octal((0..).zip(code.bytes().filter(|&byte| byte != b'.').map(|byte| byte - b'0')))
}

fn grow(system: &System, goal: Goal, heap: u64, max_work: u64) -> QuotientRounds {
    let (mut table, mut builder) = (QuotientRounds::default(), None);
    let budget = Budget::new(0, Cutoff::Never);
    while !table.is_grown_for(heap) {
        table = table.grown((system, goal), &mut builder, max_work, &budget).unwrap();
    }
    table
}

fn lost_elements(rule: &ProvedClasses) -> usize {
    let monoid = rule.algebra.monoid().unwrap();
    monoid.elements().filter(|&x| monoid.value(x) == 0).count()
}

/// From Plambeck and Siegel's "Misère quotients for impartial games".
#[test]
fn whole_quotients_are_the_published_ones() {
    for (code, order, lost, period, preperiod) in [
        ("0.123", 20, 5, 5, 5),
        ("0.75", 8, 2, 2, 8),
        ("0.15", 42, 12, 10, 66),
        ("0.115", 42, 12, 14, 92),
        ("0.77", 40, 9, 12, 71),
        ("0.644", 172, 7, 442, 3256),
    ] {
        let table = grow(&System::of(octal(code)), Goal::Quotient, u64::MAX, WORK);
        let reach = table.reach(u64::MAX).unwrap();
        let (found, rule) = (reach.closing(0).period.unwrap(), reach.rule);
        let found_order = rule.algebra.monoid().unwrap().order();
        assert_eq!(
            (found_order, lost_elements(&rule), found.length, found.preperiod),
            (order, lost, period, preperiod),
            "{code}"
        );
    }
}

#[test]
fn partial_quotients_grow_as_published_and_then_halt() {
    let table = grow(&System::of(octal("0.07")), Goal::Outcomes, 34, WORK);
    let (heaps, orders): (Vec<_>, Vec<_>) = table.orders(34).unzip();
    assert_eq!(heaps, [0, 2, 4, 10, 14, 25, 27, 30, 31, 32, 33]);
    assert_eq!(orders, [1, 2, 6, 12, 24, 144, 176, 360, 520, 552, 638]);
    assert_eq!(lost_elements(&table.reach(33).unwrap().rule), 109);
    assert_eq!(table.reach(34).unwrap_err(), QuotientHalt::Size);

    let table = grow(&System::of(HeapGame::unequal_splits()), Goal::Outcomes, u64::MAX, WORK);
    assert_eq!((table.largest_heap(), table.orders(28).last()), (Some(28), Some((20, 48))));
}

#[test]
fn games_turn_normal_past_a_heap() {
    for (code, goal, past) in [
        ("0.77", Goal::Outcomes, 25),
        ("0.75", Goal::Outcomes, 7),
        ("0.777", Goal::Values, 10),
        ("0.7777", Goal::Tame, 1),
    ] {
        let table = grow(&System::of(octal(code)), goal, u64::MAX, WORK);
        assert_eq!(table.normal_past(u64::MAX), Some(past), "{code}");
        assert_eq!(table.normal_past(2 * past), None, "{code}");
    }
}

/// The misère value of a sorted sum of components, from the rules alone.
fn brute_force(graph: &[Vec<Vec<u32>>], sum: Vec<u32>, known: &mut HashMap<Vec<u32>, u32>) -> u32 {
    if let Some(&value) = known.get(&sum) {
        return value;
    }
    let mut values = Vec::new();
    for (index, &component) in sum.iter().enumerate() {
        for option in &graph[component as usize] {
            let mut after = [&sum[..index], option, &sum[index + 1..]].concat();
            after.sort_unstable();
            values.push(brute_force(graph, after, known));
        }
    }
    let mex = (0..).find(|value| !values.contains(value)).unwrap();
    *known.entry(sum).or_insert(if values.is_empty() { 1 } else { mex })
}

#[test]
fn every_rule_agrees_with_brute_force_on_random_components() {
    let mut state = 1u64;
    let mut below = |bound: u32| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as u32 % bound
    };
    let mut solved = [0; 3];
    for _ in 0..100 {
        let (mut graph, mut system) = (Vec::new(), System::default());
        for component in 0..8 {
            let options = if component == 0 { 0 } else { 1 + below(4) };
            let option = |_| (0..1 + below(5) / 4).map(|_| below(component)).collect();
            let options: Vec<Vec<u32>> = (0..options).map(option).collect();
            let parts =
                |option: &Vec<u32>| option.iter().copied().map(ComponentKey::Listed).collect();
            system.list(&options.iter().map(parts).collect::<Vec<_>>());
            graph.push(options);
        }
        let mut known = HashMap::new();
        brute_force(&graph, vec![3, 5, 6, 7], &mut known);
        brute_force(&graph, vec![7, 7], &mut known);
        for (goal, solved) in [Goal::Tame, Goal::Values, Goal::Outcomes].iter().zip(&mut solved) {
            let Ok(QuotientView { rule, .. }) = grow(&system, *goal, 0, 5_000_000).reach(0) else {
                continue;
            };
            *solved += 1;
            for (sum, &value) in &known {
                let elements = sum.iter().map(|&index| rule.element(ComponentKey::Listed(index)));
                let element = elements.fold(0, |x, y| rule.algebra.product(x, y));
                let wanted = rule.algebra.capped(value);
                assert_eq!(rule.algebra.value(element), wanted, "{goal:?} {sum:?} of {graph:?}");
            }
        }
    }
    assert!(solved[0] > 25 && solved[0] + 10 < solved[1] && solved[1] <= solved[2], "{solved:?}");
}

#[test]
fn work_and_rules_do_not_depend_on_interruptions_or_on_later_growth() {
    let system = System::of(octal("0.15"));
    let whole = grow(&system, Goal::Outcomes, u64::MAX, WORK);
    let (mut table, mut builder, mut interruptions) = (QuotientRounds::default(), None, 0);
    for attempt in 1.. {
        if attempt == 40 {
            builder = None;
        }
        let budget = Budget::new(0, Cutoff::Effort { effort: 300 * attempt });
        match table.grown((&system, Goal::Outcomes), &mut builder, WORK, &budget) {
            Ok(grown) => table = grown,
            Err(_) => interruptions += 1,
        }
        let Some(heap) = table.largest_heap() else { continue };
        let seen = |table: &QuotientRounds| {
            let QuotientView { rule, heap, is_complete } = table.reach(heap).unwrap();
            (table.work_for(heap), rule.heaps(0)[..=heap as usize].to_vec(), is_complete)
        };
        assert_eq!(seen(&table), seen(&whole));
        assert_eq!(table.bytes_for(heap), whole.bytes_for(heap));
        if table.is_grown_for(u64::MAX) {
            break;
        }
    }
    assert!(interruptions > 10);
}

#[test]
fn growth_halts_at_the_limit_of_work() {
    let table = grow(&System::of(octal("0.07")), Goal::Outcomes, 33, 2_000_000);
    assert_eq!(table.reach(33).unwrap_err(), QuotientHalt::Work);
    assert!(table.reach(24).is_ok() && table.work_for(33) < 2_500_000);
}

#[test]
fn the_relations_rewrite_every_product_into_its_name() {
    let parse = |word: &str| {
        let mut counts = [0i32; 26];
        for (at, letter) in word.char_indices().filter(|(_, c)| c.is_alphabetic()) {
            let digits = word[at + 1..].split(char::is_alphabetic).next().unwrap();
            counts[letter as usize - 'a' as usize] = digits.parse().unwrap_or(1);
        }
        counts
    };
    for code in ["0.123", "0.77", "0.15"] {
        let table = grow(&System::of(octal(code)), Goal::Quotient, u64::MAX, WORK);
        let rule = table.reach(u64::MAX).unwrap().rule;
        let monoid = rule.algebra.monoid().unwrap();
        let presentation = Presentation::of(monoid);
        let relations = presentation.relations();
        let sides = relations.iter().map(|relation| relation.split_once('=').unwrap());
        let rules: Vec<_> = sides.map(|(left, right)| (parse(left), parse(right))).collect();
        let word = |x| parse(&presentation.name(x));
        for (x, y) in monoid.elements().flat_map(|x| monoid.elements().map(move |y| (x, y))) {
            let mut product: [i32; 26] = std::array::from_fn(|i| word(x)[i] + word(y)[i]);
            while let Some((left, right)) =
                rules.iter().find(|(left, _)| left.iter().zip(product).all(|(&l, p)| l <= p))
            {
                (0..26).for_each(|i| product[i] += right[i] - left[i]);
            }
            assert_eq!(product, word(monoid.product(x, y)), "{code}");
        }
    }
}
