//! Every recipe, in both conventions, against its real game.

use serde_json::{Value, json};

use super::real_games::{COIN_GAMES, Part, PlayOut, boxes, sorted};
use super::recipe;
use crate::client::{Client, everything, list, number, numbers};

struct Comparer {
    client: Client,
    real: PlayOut,
}

impl Comparer {
    fn new(k: usize) -> Self {
        Self { client: Client::new(), real: PlayOut::new(k) }
    }

    /// The verdict, every move and the line of best play. `parts_of` reads a reply's position.
    fn compare(&mut self, mut position: Value, parts_of: &dyn Fn(&Value) -> Vec<Part>) {
        let start = parts_of(&position);
        for (play, is_misere) in [("normal", false), ("misere", true)] {
            position["play"] = play.into();
            let (solved, truth) =
                (self.client.judge(&position), self.real.truth(&start, is_misere));
            let next = sorted(self.real.next(&start));
            assert_eq!(solved["grundy"], truth.grundy, "{position}");
            assert_eq!(
                solved["normal_grundy"],
                self.real.truth(&start, false).grundy,
                "{position}"
            );
            assert_eq!(solved["remoteness"], truth.remoteness, "{position}");
            assert_eq!(solved["game_over"], next.is_empty(), "{position}");

            let moves = self.client.moves(&position, &everything());
            let mut listed = Vec::new();
            for entry in list(&moves["moves"]) {
                let after = parts_of(&entry["position"]);
                let truth = self.real.truth(&after, is_misere);
                assert_eq!(entry["grundy"], truth.grundy, "{position}: {entry}");
                assert_eq!(entry["wins"], truth.grundy == 0, "{position}: {entry}");
                listed.push(after);
            }
            assert_eq!(sorted(listed), next, "{position}");

            let line = self.client.line(&position, &everything());
            assert_eq!(list(&line["line"]).len() as u64, truth.remoteness, "{position}");
            let mut now = start.clone();
            for entry in list(&line["line"]) {
                let after = parts_of(&entry["position"]);
                assert!(self.real.next(&now).contains(&after), "{position}: {entry}");
                now = after;
            }
            assert!(self.real.next(&now).is_empty(), "{position}");
        }
    }
}

fn parts(game: &'static str, heaps: &Value) -> Vec<Part> {
    if COIN_GAMES.contains(&game) {
        return vec![(game, sorted(numbers(heaps)))];
    }
    let part = |heap: &Value| match game {
        "silver_dollar" | "welter" => (game, sorted(numbers(heap))),
        _ if heap.is_array() => (game, numbers(heap)),
        _ => (game, vec![number(heap)]),
    };
    sorted(list(heaps).iter().map(part).collect())
}

/// The heads of every row of this many coins.
fn rows(coins: u64) -> impl Iterator<Item = Value> {
    (0..1u64 << coins).map(move |set| (0..coins).filter(|place| set >> place & 1 == 1).collect())
}

/// Values of `heaps` for a game: single heaps, and a few sums of them.
fn samples(game: &str, is_linked: bool) -> Vec<Value> {
    let all_differ = |heap: &Vec<u64>| (1..heap.len()).all(|at| !heap[..at].contains(&heap[at]));
    let heaps: Vec<_> = match game {
        _ if COIN_GAMES.contains(&game) => return rows(6).collect(),
        _ if !is_linked => {
            let alone = (0..=13).map(|n| json!([n]));
            return alone.chain([json!([1, 1]), json!([2, 2]), json!([4, 3, 6])]).collect();
        }
        "never_the_same_step" => boxes(&[7, 3]),
        "silver_dollar" | "welter" => boxes(&[3, 5, 4]).into_iter().filter(all_differ).collect(),
        "chomp" => boxes(&[4; 3]).into_iter().filter(|h| h.is_sorted_by(|a, b| a >= b)).collect(),
        "greedy_nim" | "moores_nim" | "circular_stacks" => {
            [boxes(&[2, 1, 2, 1]), vec![vec![], vec![3], vec![1, 2, 0, 1, 1]]].concat()
        }
        _ => boxes(&[4, 5]),
    };
    let pair = json!([heaps[heaps.len() / 3], heaps[heaps.len() / 2]]);
    heaps.iter().map(|heap| json!([heap])).chain([pair]).collect()
}

#[test]
fn every_recipe_is_its_real_game() {
    let all: Value = include_str!("../../../src/games/custom/recipes.json").parse().unwrap();
    // `shared.rs` has those whose heaps share a number.
    for listed in list(&all).iter().filter(|it| it.get("shared").is_none()) {
        let game: &'static str = listed["name"].as_str().unwrap().to_owned().leak();
        let has_k = listed["constants"].get("k").is_some();
        for &k in if has_k { &[1, 2, 3, 6][..] } else { &[0] } {
            let mut comparer = Comparer::new(k);
            for heaps in samples(game, listed["heaps"][0].is_array()) {
                let mut position = recipe(game, heaps);
                position["constants"] = if has_k { json!({"k": k}) } else { json!({}) };
                comparer.compare(position, &|position| parts(game, &position["heaps"]));
            }
        }
    }
}

#[test]
fn a_row_of_coins_in_a_sum_cancels_only_within_itself() {
    let mut comparer = Comparer::new(0);
    for (game, heads) in COIN_GAMES.into_iter().flat_map(|it| rows(4).map(move |row| (it, row))) {
        let others = [
            (game, recipe(game, json!([1, 2]))),
            ("nimble", json!({"game": "nim", "heaps": [2, 1]})),
        ];
        for (other_game, other) in others {
            let sum = json!({"game": "sum", "parts": [recipe(game, heads.clone()), other]});
            comparer.compare(sum, &|sum| {
                let heaps = |part: usize| &sum["parts"][part]["heaps"];
                sorted([parts(game, heaps(0)), parts(other_game, heaps(1))].concat())
            });
        }
    }
}

#[test]
fn the_sequence_of_a_coin_game_is_of_rows_with_one_head() {
    let (solver, mut real) = (Client::new().0, PlayOut::new(0));
    for game in COIN_GAMES {
        for play in ["normal", "misere"] {
            let query = format!("game=custom&recipe={game}&play={play}&count=7");
            let value = |place| real.truth(&[(game, vec![place])], play == "misere").grundy;
            let expected = Vec::from_iter((0..7).map(value));
            assert_eq!(solver.sequence(&query).unwrap().values, expected, "{query}");
        }
    }
}

/// With too few states for a search, misère play goes to the tame rule or a quotient.
#[test]
fn misere_coins_are_right_past_the_search_too() {
    let (client, mut real) = (Client::with_limits(|it| it.search_states = 40), PlayOut::new(0));
    for (game, heads) in COIN_GAMES.into_iter().flat_map(|it| rows(3).map(move |row| (it, row))) {
        let nim = json!({"game": "nim", "heaps": [1, 1, 1, 1, 1, 1, 1, 2, 2]});
        let whole = [parts(game, &heads), parts("nimble", &nim["heaps"])].concat();
        let sum = json!({"game": "sum", "play": "misere", "parts": [recipe(game, heads), nim]});
        let is_lost = real.truth(&sorted(whole), true).grundy == 0;
        assert_eq!(client.judge(&sum)["outcome"] == "P", is_lost, "{sum}");
    }
}
