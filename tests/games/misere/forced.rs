//! The rules against the reference, with the search turned off so that it cannot hide a wrong one.

use proptest::prelude::*;
use serde_json::Value;

use crate::check::{Checker, after};
use crate::client::{Client, everything, explained, list, number};
use crate::reference::{Circle, Game, Play};
use crate::samples::{circular, draw, heaps, runner};

/// A small tree is searched whatever the limits. With this many more tokens, none looks small.
const PADDING: usize = 31;

struct Forced {
    checker: Checker,
    /// How many positions the tame rule, a quotient with values and one without have solved.
    solved: [usize; 3],
}

impl Forced {
    fn new(search_states: u64, table_work: u64) -> Self {
        let client = Client::with_limits(|limits| {
            limits.search_states = search_states;
            limits.table_work = table_work;
        });
        Self { checker: Checker { client, ..Checker::new() }, solved: [0; 3] }
    }

    /// Whether a rule covers `game`. If so, all that it says is checked.
    fn check(&mut self, game: &Game) -> bool {
        let (Checker { client, reference }, position) =
            (&mut self.checker, game.json(Play::Misere));
        let Ok(reply) = client.try_solve(&position, &explained()) else { return false };
        let mut agrees = |reply: &Value, game: &Game| {
            let truth = reference.verdict(game, Play::Misere);
            assert_eq!(reply["normal_grundy"], truth.normal_grundy, "{position}: {reply}");
            if !(reply["grundy"].is_null() && truth.mover_wins) {
                assert_eq!(reply["grundy"], truth.grundy, "{position}: {reply}");
            }
            truth.mover_wins
        };
        assert_eq!(reply["outcome"] == "N", agrees(&reply, game), "{position}");
        let (listed, moves) = (client.moves(&position, &everything()), game.moves());
        let entries = list(&listed["moves"]);
        assert_eq!(entries.len(), moves.len(), "{position}");
        for (entry, index) in entries.iter().zip(0..) {
            let (_, left) = moves.iter().find(|(step, _)| *step == entry["move"]).unwrap();
            assert_eq!(entry["wins"], !agrees(entry, left), "{position}: {entry}");
            assert_eq!(entry["wins"], index < number(&reply["winning_move_count"]), "{position}");
        }
        if !reply["best_move"].is_null() {
            let left = reference.verdict(&after(game, &reply["best_move"]["move"]), Play::Misere);
            assert_eq!(left.mover_wins, reply["outcome"] == "P", "{position}");
        }
        let has_values = entries.iter().chain([&reply]).all(|entry| !entry["grundy"].is_null());
        match reply["explanation"]["method"].as_str().unwrap() {
            "misere_rule" => {
                assert!(has_values, "{position}");
                self.solved[0] += 1;
                self.checker.explanation(game, Play::Misere);
            }
            "quotient" => self.solved[if has_values { 1 } else { 2 }] += 1,
            _ => {}
        }
        true
    }
}

/// `game` of `heaps`, and many copies of the smallest heap that has a move.
fn padded(heaps: &[u64], game: impl Fn(Vec<u64>) -> Game) -> Game {
    let smallest = (1..9).find(|&heap| !game(vec![heap]).options().is_empty()).unwrap_or(1);
    game([heaps, &vec![smallest; PADDING.div_ceil(smallest as usize)]].concat())
}

/// Checks one position of each code by the usual limits, and again with almost no work for
/// values, which get a small share of the work on a table. Counts what each rung solved.
fn check_codes(codes: impl Iterator<Item = String>) -> [usize; 3] {
    let (runner, mut solved) = (&mut runner(1), [0; 3]);
    for code in codes {
        let heaps = draw(runner, &(5..11u64, 0..4u64));
        let game = padded(&[heaps.0, heaps.1], |heaps| Game::Octal { heaps, code: code.clone() });
        let (mut with_values, mut without) = (Forced::new(0, 20_000_000), Forced::new(0, 400_000));
        with_values.check(&game);
        without.checker.reference = with_values.checker.reference;
        without.check(&game);
        (0..3).for_each(|rung| solved[rung] += with_values.solved[rung] + without.solved[rung]);
    }
    solved
}

#[test]
fn every_code_of_two_digits() {
    let code = |digits: u32| format!("{}.{:02o}", digits / 0o100 * 4, digits % 0o100);
    let solved = check_codes((1..0o200).map(code));
    assert!(
        solved.iter().all(|&count| count > 15) && solved.iter().sum::<usize>() > 230,
        "{solved:?}"
    );
}

#[test]
fn a_sample_of_longer_codes() {
    let runner = &mut runner(1);
    let solved = check_codes((0..30).map(|_| draw(runner, &"[04]\\.[0-7]{3,4}")));
    assert!(solved.iter().all(|&count| count > 2), "{solved:?}");
}

#[test]
fn grundys_game_and_subtraction_games() {
    let (runner, mut forced) = (&mut runner(1), Forced::new(0, 100_000_000));
    for _ in 0..12 {
        let takes = draw(runner, &proptest::collection::btree_set(1..8u64, 1..4));
        let subtraction =
            |heaps| Game::Subtraction { heaps, takes: takes.iter().copied().collect() };
        assert!(forced.check(&padded(&draw(runner, &heaps(2, 20)), subtraction)));
        assert!(forced.check(&padded(&draw(runner, &heaps(1, 17)), Game::Grundy)));
    }
    assert!(forced.solved[0] > 12 && forced.solved[1] > 0, "{:?}", forced.solved);
}

#[test]
fn circles_beside_rows() {
    let mut forced = Forced::new(0, 1_000_000_000);
    for max_take in [2, 4, 5, 8] {
        for circle in 0..=11 {
            for row in [0, 2, 5] {
                let game = padded(&[row], |rows| circular(&[circle], &rows, max_take));
                assert!(forced.check(&game), "{game:?}");
            }
        }
        let circles = vec![Circle::Drawn(vec![true; 5]), Circle::Intact(3), Circle::Intact(3)];
        assert!(forced.check(&Game::Circular { circles, rows: vec![1; PADDING], max_take }));
    }
    assert!(forced.solved[0] > 100 && forced.solved[1] > 20, "{:?}", forced.solved);
}

#[test]
fn sums_of_tame_and_wild_games() {
    let pair = || (0..5u64, 0..5u64).prop_map(<[u64; 2]>::from);
    let part = prop_oneof![
        heaps(2, 4).prop_map(Game::Nim),
        heaps(3, 3).prop_map(Game::Staircase),
        heaps(2, 8).prop_map(Game::Kayles),
        heaps(1, 12).prop_map(Game::DawsonsKayles),
        heaps(1, 10).prop_map(|heaps| Game::Octal { heaps, code: "0.123".into() }),
        heaps(2, 8).prop_map(|heaps| Game::Subtraction { heaps, takes: vec![1, 3, 4] }),
        (1..4u64, 0..7u64).prop_map(|(max_take, circle)| circular(&[circle], &[], max_take)),
        (0..7u64).prop_map(|target| Game::TwentyOne { total: 0, target, max_step: 3 }),
        (1..7u64).prop_map(|heap| Game::Fibonacci { heap, max_take: heap.min(2) }),
        pair().prop_map(Game::Wythoff),
        pair().prop_map(Game::Euclid),
    ];
    // Enough states to list the components, and too few to search their sums.
    let (runner, mut forced) = (&mut runner(1), Forced::new(100, 100_000_000));
    for _ in 0..120 {
        let parts = [draw(runner, &part), draw(runner, &part), Game::Nim(vec![1; 16])];
        forced.check(&Game::Sum(parts.into()));
    }
    assert!(forced.solved[0] > 25 && forced.solved[1] > 10, "{:?}", forced.solved);
}

#[test]
fn staircases() {
    let (runner, mut forced) = (&mut runner(1), Forced::new(0, 0));
    for _ in 0..40 {
        let mut steps = draw(runner, &heaps(4, 4));
        // A token high up makes the tree look large.
        steps.resize(16, 0);
        steps.push(1);
        assert!(forced.check(&Game::Staircase(steps)));
    }
    assert_eq!(forced.solved[0], 40);
}

/// A sum takes the engine's rule for rows and circles, and a lone position the one in the docs.
#[test]
fn the_engine_derives_the_rule_of_circular_nim() {
    let client = Client::with_limits(|limits| limits.search_states = 0);
    let runner = &mut runner(1);
    let row = prop_oneof![Just(4u64), Just(5), Just(10), 0..26u64];
    let parts = (proptest::collection::vec(0..16u64, 0..4), proptest::collection::vec(row, 0..4));
    let mut corrections = std::collections::BTreeSet::new();
    let special = [(vec![], vec![5, 10]), (vec![13, 5], vec![5]), (vec![7, 11], vec![4, 5])];
    for (circles, rows) in special.into_iter().chain((0..300).map(|_| draw(runner, &parts))) {
        let whole = client
            .judge(&circular(&circles, &[&rows[..], &[1; PADDING]].concat(), 3).json(Play::Misere));
        let apart = vec![circular(&circles, &rows, 3), circular(&[], &[1; PADDING], 3)];
        let derived = client.judge(&Game::Sum(apart).json(Play::Misere));
        for key in ["grundy", "winning_move_count"] {
            assert_eq!(derived[key], whole[key], "{key} of {circles:?} and {rows:?}");
        }
        corrections.insert(number(&whole["grundy"]) ^ number(&whole["normal_grundy"]));
    }
    assert_eq!(Vec::from_iter(corrections), [0, 1, 4, 6]);
}
