//! Each recipe against a formula or a table that is known for its game.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::recipe;
use crate::client::{Client, list, number};
use crate::reference::mex;
use crate::samples::lists;

struct Recipes {
    client: Client,
    checked: BTreeSet<String>,
}

impl Recipes {
    fn value(&mut self, name: &str, heap: Value) -> u64 {
        self.checked.insert(name.to_owned());
        number(&self.client.judge(&recipe(name, json!([heap])))["grundy"])
    }

    fn has_values(&mut self, name: &str, below: u64, formula: impl Fn(u64) -> u64) {
        for n in 1..below {
            assert_eq!(self.value(name, json!(n)), formula(n), "{name} at {n}");
        }
    }

    fn has_lost_counts(&mut self, name: &str, lost: &[u64]) {
        let counts = 0..=lost[lost.len() - 1];
        let found: Vec<_> = counts.filter(|n| self.value(name, json!(n)) == 0).collect();
        assert_eq!(found, lost, "{name}");
    }

    fn is_lost_when(&mut self, name: &str, heaps: &[Vec<u64>], is_lost: impl Fn(&[u64]) -> bool) {
        assert!(heaps.iter().any(|heap| is_lost(heap)) && !heaps.iter().all(|heap| is_lost(heap)));
        for heap in heaps {
            assert_eq!(self.value(name, json!(heap)) == 0, is_lost(heap), "{name} at {heap:?}");
        }
    }
}

fn lists_of(length: usize, largest: u64) -> Vec<Vec<u64>> {
    lists(length, largest).into_iter().filter(|list| list.len() == length).collect()
}

fn least_factor(n: u64) -> u64 {
    (2..=n).find(|&d| n.is_multiple_of(d)).unwrap_or(1)
}

fn taking_games(recipes: &mut Recipes) {
    // OEIS A030193 and A025043.
    let squares = [0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44, 52, 57, 62, 65, 67, 72, 85, 95];
    recipes.has_lost_counts("subtract_a_square", &squares);
    recipes.has_lost_counts("take_a_prime", &[0, 1, 9, 10, 25, 34, 35, 49, 55, 85]);
    recipes.has_lost_counts("take_a_digit", &Vec::from_iter((0..=120).step_by(10)));
    recipes.has_values("take_a_power_of_two", 70, |n| n % 3);
    recipes.has_values("take_a_divisor", 70, |n| n.trailing_zeros().into());
    recipes.has_values("at_least_half", 70, |n| u64::from(n.ilog2()) + 1);
    recipes.has_values("at_most_half", 70, |n| (n >> n.trailing_ones()) / 2);
    // The index of the least prime factor, except that even heaps are lost.
    recipes.has_values("take_a_coprime", 70, |n| match least_factor(n) {
        1 => 1,
        2 => 0,
        prime => (2..=prime).filter(|&p| least_factor(p) == p).count() as u64,
    });
    // The number of prime factors.
    recipes.has_values("leave_a_divisor", 70, |n| {
        std::iter::successors(Some(n), |&n| (n > 1).then(|| n / least_factor(n))).count() as u64 - 1
    });
    // No formula is known to us, so its table is worked out here.
    let mut table = vec![0, 1];
    for n in 2..70 {
        table.push(mex([n - 1, n - 2, if n % 2 == 0 { n / 2 } else { n - 1 }].map(|m| table[m])));
    }
    recipes.has_values("one_two_or_half", 70, |n| table[n as usize]);
}

fn splitting_and_coin_games(recipes: &mut Recipes) {
    recipes.has_values("laskers_nim", 40, |n| [n - 1, n, n, n + 1][n as usize % 4]);
    recipes.has_values("split_in_three", 30, |n| (n - 1) / 2);
    recipes.has_values("nimble", 30, |n| n);
    recipes.has_values("turning_turtles", 30, |n| n + 1);
    // The odious numbers, and the ruler function.
    recipes.has_values("mock_turtles", 25, |n| 2 * n + u64::from(n.count_ones() % 2 == 0));
    recipes.has_values("ruler", 35, |n| 1 << n.trailing_ones());
}

fn linked_games(recipes: &mut Recipes) {
    let (pairs, fours) = (lists_of(2, 11), lists_of(4, 3));
    let starts: Vec<_> = (0..30).map(|n| vec![n, 0]).collect();
    recipes.is_lost_when("never_the_same_step", &starts, |h| h[0] % 4 == 0);
    recipes.is_lost_when("corner_the_king", &pairs, |h| h.iter().all(|x| x % 2 == 0));
    recipes.is_lost_when("corner_the_knight", &pairs, |h| h.iter().all(|x| x % 4 < 2));
    recipes.is_lost_when("wythoff", &pairs, |h| {
        let gap = h[0].abs_diff(h[1]);
        h[0].min(h[1]) == (gap + (5 * gap * gap).isqrt()) / 2
    });
    // Albert and Nowakowski: an even number of largest piles.
    recipes.is_lost_when("greedy_nim", &fours, |h| {
        h.iter().filter(|&pile| Some(pile) == h.iter().max()).count() % 2 == 0
    });
    // Moore: every binary column adds up to a multiple of k + 1.
    let is_moore = |h: &[u64], k: u64| {
        (0..3).all(|bit| h.iter().map(|pile| pile >> bit & 1).sum::<u64>() % (k + 1) == 0)
    };
    recipes.is_lost_when("moores_nim", &fours, |h| is_moore(h, 2));
    for (heap, k) in lists_of(4, 2).iter().flat_map(|heap| [(heap, 1), (heap, 3), (heap, 9)]) {
        let mut position = recipe("moores_nim", json!([heap]));
        position["constants"] = json!({"k": k});
        assert_eq!(recipes.client.judge(&position)["outcome"] == "P", is_moore(heap, k));
    }
    // Dufour and Heubach: with four stacks, opposite ones are equal.
    recipes.is_lost_when("circular_stacks", &fours, |h| h[0] == h[2] && h[1] == h[3]);
    let two_rows: Vec<_> = pairs.into_iter().filter(|h| h[0] >= h[1].max(1)).collect();
    recipes.is_lost_when("chomp", &two_rows, |h| h[0] == h[1] + 1);

    for coins in lists_of(3, 7).into_iter().filter(|h| h[0] < h[1] && h[1] < h[2]) {
        let &[a, b, c] = &*coins else { unreachable!() };
        // Nim on every other gap, and Welter's function.
        assert_eq!(recipes.value("silver_dollar", json!([c, a, b])), a ^ (c - b - 1), "{coins:?}");
        let mate = |gap: u64| gap ^ (gap - 1);
        let welter = a ^ b ^ c ^ mate(b - a) ^ mate(c - a) ^ mate(c - b);
        assert_eq!(recipes.value("welter", json!(coins)), welter, "{coins:?}");
    }
}

#[test]
fn every_recipe_plays_its_game_and_has_an_example_that_is_won() {
    let mut recipes = Recipes { client: Client::new(), checked: BTreeSet::new() };
    taking_games(&mut recipes);
    splitting_and_coin_games(&mut recipes);
    linked_games(&mut recipes);

    let all: Value = include_str!("../../../src/games/custom/recipes.json").parse().unwrap();
    // `shared.rs` has those whose heaps share a number.
    let independent = list(&all).iter().filter(|it| it.get("shared").is_none());
    assert_eq!(independent.count(), recipes.checked.len());
    for listed in list(&all) {
        let example = recipe(listed["name"].as_str().unwrap(), listed["heaps"].clone());
        assert_eq!(recipes.client.judge(&example)["outcome"], "N", "{example}");
    }
}
