//! Whole games, played by a client that knows only `best_move` and `play`.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::check::after;
use crate::client::{Client, bare, list, wide};
use crate::reference::{Game, Play, Side};
use crate::samples::{self, draw, heaps, runner};

#[derive(Clone, Copy)]
enum Defence {
    Random,
    Stubborn,
}

fn random_move(client: &Client, position: &Value, dice: &mut TestRunner) -> Value {
    let count = wide(&client.moves(position, &bare(0, 0))["move_count"]);
    list(&client.moves(position, &bare(draw(dice, &(0..count)), 1))["moves"])[0]["move"].clone()
}

/// The side that the solver names as the winner follows `best_move`, and must win by the rules.
/// Returns whether the start's remoteness was unknown.
fn play_out(
    client: &Client,
    start: &Game,
    play: Play,
    defence: Defence,
    dice: &mut TestRunner,
) -> bool {
    let mut game = start.clone();
    let mut analysis = client.judge(&game.json(play));
    let promised = analysis["remoteness"].as_u64();
    let mut winner_to_move = analysis["outcome"] == "N";
    let mut played = 0;
    while analysis["game_over"] == false {
        let step = match defence {
            Defence::Random if !winner_to_move => random_move(client, &analysis["position"], dice),
            _ => analysis["best_move"]["move"].clone(),
        };
        let mut reply = client.play(&analysis["position"], &step);
        assert_eq!(reply["played"]["wins"], winner_to_move, "{step} in {game:?}");
        analysis = reply["analysis"].take();
        game = after(&game, &step);
        assert_eq!(analysis["position"], game.json(play));
        winner_to_move = !winner_to_move;
        played += 1;
        assert!(played <= promised.unwrap_or(10_000), "{start:?} goes on too long");
    }
    assert!(game.options().is_empty(), "{game:?} is not over");
    assert_eq!(winner_to_move, play == Play::Misere, "the wrong side won {start:?}");
    if let (Defence::Stubborn, Some(promised)) = (defence, promised) {
        assert_eq!(played, promised, "{start:?}");
    }
    promised.is_none()
}

/// Returns how many of the games began without a known remoteness.
fn play_outs(cases: usize, plays: &[Play], games: impl Strategy<Value = Game>) -> usize {
    let (client, mut dice) = (Client::new(), runner(0));
    let mut unknown = 0;
    for _ in 0..cases {
        let game = draw(&mut dice, &games);
        for &play in plays {
            for defence in [Defence::Random, Defence::Stubborn] {
                unknown += usize::from(play_out(&client, &game, play, defence, &mut dice));
            }
        }
    }
    unknown
}

#[test]
fn best_move_wins_small_games() {
    play_outs(100, &Play::BOTH, prop_oneof![4 => samples::impartial(16), 1 => samples::sum(6)]);
    play_outs(10, &Play::BOTH, samples::poker_nim(15));
    play_outs(10, &[Play::Normal], samples::northcott(3, 6));
}

#[test]
fn best_move_wins_where_remoteness_is_unknown() {
    let large = prop_oneof![3 => samples::impartial(150), 1 => samples::sum(60)];
    assert!(play_outs(20, &[Play::Normal], large) > 0);
    let rings = heaps(4, 120).prop_map(|parts| samples::circular(&parts[1..], &parts[..1], 3));
    assert!(play_outs(5, &Play::BOTH, rings) > 0);
    assert!(play_outs(5, &Play::BOTH, samples::poker_nim(90)) > 0);
    assert!(play_outs(5, &[Play::Normal], samples::northcott(8, 8)) > 0);
}

/// Walks every game in which the winner follows `best_move`, and fails if one repeats a position.
struct EveryDefence {
    client: Client,
    play: Play,
    /// False while a position is on the current path, true once all play from it has ended.
    ends: HashMap<Game, bool>,
}

impl EveryDefence {
    fn winner_moves(&mut self, game: &Game) {
        let best = self.client.judge(&game.json(self.play))["best_move"].take();
        if best.is_null() {
            assert!(game.options().is_empty() && self.play == Play::Misere, "{game:?} is lost");
        } else {
            self.loser_moves(&after(game, &best["move"]));
        }
    }

    fn loser_moves(&mut self, game: &Game) {
        if let Some(&ends) = self.ends.get(game) {
            return assert!(ends, "the defence can return to {game:?} for ever");
        }
        self.ends.insert(game.clone(), false);
        assert!(self.ends.len() < 20_000, "the winner makes too little progress at {game:?}");
        let options = game.options();
        assert!(!options.is_empty() || self.play == Play::Normal, "the defence won at {game:?}");
        options.iter().for_each(|option| self.winner_moves(option));
        self.ends.insert(game.clone(), true);
    }
}

/// Returns whether the start's remoteness was unknown.
fn ends_against_every_defence(game: &Game, play: Play) -> bool {
    let mut walk = EveryDefence { client: Client::new(), play, ends: HashMap::new() };
    let analysis = walk.client.judge(&game.json(play));
    if analysis["outcome"] == "N" {
        walk.winner_moves(game);
    } else {
        walk.loser_moves(game);
    }
    assert!(walk.ends.len() > 10, "{game:?} is too easy to show anything");
    analysis["remoteness"].is_null()
}

#[test]
fn best_move_ends_poker_nim_against_every_defence() {
    for play in Play::BOTH {
        let ends = |heaps: &[u64], caches, mover| {
            ends_against_every_defence(&Game::Poker { heaps: heaps.to_vec(), caches, mover }, play)
        };
        assert!(!ends(&[3, 4, 5], [2, 1], Side::Left));
        assert!(!ends(&[1, 2, 3], [3, 3], Side::Right));
        assert!(ends(&[3, 4, 5], [1_000, 2], Side::Left));
        assert!(ends(&[1, 1, 2, 2], [6, 1_000], Side::Left));
    }
}

#[test]
fn best_move_ends_northcott_against_every_defence() {
    let ends = |rows: &[[u64; 2]], width, mover| {
        let game = Game::Northcott { rows: rows.to_vec(), width, mover };
        ends_against_every_defence(&game, Play::Normal)
    };
    assert!(!ends(&[[0, 5], [1, 3], [2, 5]], 6, Side::Left));
    assert!(!ends(&[[1, 3], [1, 4], [0, 4]], 6, Side::Right));
    assert!(ends(&[[994, 998], [992, 997], [995, 999]], 1_000, Side::Left));
}

#[test]
fn the_first_player_loses_a_classic_game_of_21() {
    let client = Client::new();
    let mut analysis = client.judge(&json!({"game": "21"}));
    let mut wins = Vec::new();
    let totals = [0, 2, 5, 6, 7, 9, 10, 13, 16, 17, 20, 21];
    for said in totals.windows(2) {
        assert_eq!(analysis["game_over"], false);
        let mut reply = client.play(&analysis["position"], &json!({"add": said[1] - said[0]}));
        assert_eq!(reply["played"]["say"], said[1]);
        wins.push(reply["played"]["wins"] == true);
        analysis = reply["analysis"].take();
    }
    assert_eq!(wins, totals[1..].iter().map(|total| total % 4 == 0).collect::<Vec<_>>());
    // After eleven moves it is the second player's turn, and that player has won.
    assert_eq!((&analysis["game_over"], &analysis["outcome"]), (&json!(true), &json!("N")));
}
