//! Opponents, reviews and sentences, against the reference.

use nim_solver::{ErrorCode, Options, Skill};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::check::after;
use crate::client::{Client, bare, everything, list, read, to_json};
use crate::reference::{Game, Play, Reference, Side};
use crate::samples::{self, circular, draw, runner};

fn any_game() -> impl Strategy<Value = Game> {
    prop_oneof![4 => samples::impartial(10), 1 => samples::sum(5), 1 => samples::poker_nim(8), 1 => samples::northcott(2, 6)]
}

fn with_skill(skill: f64, seed: impl ToString) -> Options {
    let mut options = bare(0, 0);
    (options.positions, options.skill, options.seed) =
        (true, Skill::new(skill), Some(seed.to_string()));
    options
}

#[test]
fn a_chosen_move_is_legal_and_says_whether_it_wins() {
    let (client, mut reference, mut dice) = (Client::new(), Reference::default(), runner(0));
    for seed in 0..300 {
        let game = draw(&mut dice, &any_game());
        for &play in game.plays() {
            let ask = |skill| client.solve(&game.json(play), &with_skill(skill, seed));
            let (sure, random) = (ask(1.0), ask(0.0));
            assert_eq!(sure["chosen_move"], sure["best_move"]);
            assert_eq!(random, ask(0.0), "the same request gives the same move");
            let chosen = &random["chosen_move"];
            assert_eq!(chosen.is_null(), game.moves().is_empty());
            if !chosen.is_null() {
                let next = after(&game, &chosen["move"]);
                assert_eq!(chosen["wins"], !reference.verdict(&next, play).mover_wins, "{random}");
            }
        }
    }
}

#[test]
fn skill_is_the_share_of_best_moves_and_the_rest_are_spread_evenly() {
    let (client, position) =
        (Client::new(), json!({"game": "nim", "play": "normal", "heaps": [1, 9]}));
    let mut counts = [0; 10];
    for seed in 0..2_000 {
        let chosen = &client.solve(&position, &with_skill(0.5, seed))["chosen_move"]["move"];
        counts[if chosen["heap"] == 0 { 0 } else { chosen["take"].as_u64().unwrap() as usize }] +=
            1;
    }
    for (take, count) in counts.into_iter().enumerate() {
        assert!(if take == 8 { 1_030..1_170 } else { 65..135 }.contains(&count), "{counts:?}");
    }
}

#[test]
fn games_between_opponents_of_no_skill_end() {
    let client = Client::new();
    let games = [
        Game::Northcott { rows: vec![[0, 4], [2, 7], [3, 4], [1, 7]], width: 8, mover: Side::Left },
        Game::Northcott { rows: vec![[20, 21], [3, 30]], width: 40, mover: Side::Right },
        Game::Poker { heaps: vec![3, 4, 5], caches: [1_000, 1_000], mover: Side::Left },
    ];
    for (game, seed) in games.iter().flat_map(|game| (0..20).map(move |seed| (game, seed))) {
        let next = |position: &Value| {
            let after =
                client.solve(position, &with_skill(0.0, seed))["chosen_move"]["position"].take();
            Some(after).filter(Value::is_object)
        };
        let length = std::iter::successors(Some(game.json(Play::Normal)), next).take(200).count();
        assert!(length < 200, "{game:?} with seed {seed}");
    }
}

fn review(client: &Client, position: &Value, moves: &[Value]) -> Result<Value, nim_solver::Error> {
    let position = read(position).unwrap();
    let moves: Vec<_> =
        moves.iter().map(|each| position.read_move(each.to_string()).unwrap()).collect();
    client.0.review(&position, &moves, &everything()).map(to_json)
}

#[test]
fn a_review_finds_every_mistake_and_no_other() {
    let (client, mut reference, mut dice) = (Client::new(), Reference::default(), runner(0));
    let mut mistakes = 0;
    for _ in 0..150 {
        let (mut games, mut moves) = (vec![draw(&mut dice, &any_game())], Vec::new());
        while let Some(legal) =
            Some(games[moves.len()].moves()).filter(|legal| !legal.is_empty() && moves.len() < 8)
        {
            let (chosen, next) = legal[draw(&mut dice, &(0..legal.len()))].clone();
            moves.push(chosen);
            games.push(next);
        }
        for &play in games[0].plays() {
            let reply = review(&client, &games[0].json(play), &moves).unwrap();
            assert_eq!(
                reply["analysis"],
                client.solve(&games[moves.len()].json(play), &everything())
            );
            assert_eq!(list(&reply["moves"]).len(), moves.len());
            for (index, entry) in list(&reply["moves"]).iter().enumerate() {
                let [won, opponent_wins] =
                    [0, 1].map(|ahead| reference.verdict(&games[index + ahead], play).mover_wins);
                let best =
                    client.solve(&games[index].json(play), &everything())["best_move"].take();
                let better = if won && opponent_wins { best } else { Value::Null };
                assert_eq!(
                    (&entry["move"], &entry["position"]),
                    (&moves[index], &games[index + 1].json(play))
                );
                assert_eq!(
                    (&entry["wins"], &entry["mistake"]),
                    (&json!(!opponent_wins), &json!(won && opponent_wins))
                );
                assert_eq!(entry["better"], better);
                mistakes += usize::from(won && opponent_wins);
            }
        }
    }
    assert!(mistakes > 100, "{mistakes}");
}

#[test]
fn a_review_points_at_an_illegal_move_and_takes_ten_thousand() {
    let client = Client::new();
    let moves = [18, 19, 21, 22].map(|say| json!({"say": say}));
    let error = review(&client, &json!({"game": "21", "total": 17}), &moves).unwrap_err();
    assert_eq!((error.code(), error.pointer()), (ErrorCode::IllegalMove, Some("/moves/3")));
    assert!(error.to_string().contains("The game is over"), "{error}");

    let long =
        review(&client, &json!({"game": "21", "target": 10_001}), &vec![json!({"add": 1}); 10_000])
            .unwrap();
    // Only the move from a lost total, and the one onto the next, are no mistakes.
    assert_eq!(list(&long["moves"]).iter().filter(|entry| entry["mistake"] == true).count(), 5_000);
}

/// The best move, the labels of the explanation's parts, and its sentences.
fn words(game: &Game, play: Play, count_from: u64) -> String {
    let mut options = bare(0, 0);
    (options.explain, options.count_from) = (true, count_from);
    let reply = Client::new().solve(&game.json(play), &options);
    let labels = list(&reply["explanation"]["parts"]).iter().map(|part| &part["label"]);
    let texts = [&reply["summary"], &reply["best_move"]["text"]].into_iter().chain(labels);
    let texts = texts.chain(list(&reply["explanation"]["sentences"])).filter_map(Value::as_str);
    texts.collect::<Vec<_>>().join(" | ")
}

#[test]
fn sentences_say_what_they_mean() {
    let board = |mover| Game::Northcott { rows: vec![[0, 4]], width: 8, mover };
    let beside_nim = |game| Game::Sum(vec![game, Game::Nim(vec![3])]);
    let cases = [
        (Game::Nim(vec![0, 3]), 1, "Take 3 from heap 2, leaving 0. | heap 1 | heap 2 | "),
        (
            circular(&[], &[0, 1], 3),
            1,
            "Take 1 from row 2 at slot 1, leaving nothing of that row. | row 1 | row 2",
        ),
        (
            Game::Staircase(vec![0, 0, 2]),
            1,
            "Move 2 from step 3 down to step 2, leaving 0 behind. | step 1 | step 3 | Only steps 1, 3, 5",
        ),
        (board(Side::Left), 1, "Slide blue forward in row 1 from column 1 to column 4"),
        (board(Side::Right), 0, "Red, who is to move, wins (who cannot move loses): slide red"),
        (
            beside_nim(Game::Wythoff([0, 0])),
            0,
            "take 3 from heap 0, leaving 0. | part 1, heap 0 | Every part",
        ),
        (
            Game::Sum(vec![beside_nim(Game::Euclid([0, 1]))]),
            1,
            "leaving 0. | part 1, part 2, heap 1 | Every part",
        ),
        (
            Game::Sum(vec![Game::Nim(vec![]), Game::Kayles(vec![2])]),
            1,
            " | part 2, heap 1 | Only part 2 has",
        ),
        (Game::Wythoff([0, 2]), 1, "Take 2 from heap 2, leaving 0 and 0."),
        (
            beside_nim(Game::Kayles(vec![1])),
            1,
            "In part 2 (Nim), take 2 from heap 1, leaving 1. | part 1 | part 2 | ",
        ),
        (
            Game::TwentyOne { total: 19, target: 21, max_step: 3 },
            0,
            "The only safe number ahead is 21. ",
        ),
        (
            Game::Nim(vec![]),
            0,
            "The rule is “last token wins”, so the player who moved last has won.",
        ),
    ];
    for (game, count_from, expected) in cases {
        let words = words(&game, Play::Normal, count_from);
        assert!(words.contains(expected), "{words}");
    }
    for (rows, verdict) in [
        ([1, 1], "the first case"),
        ([5, 4], "the second case"),
        ([5, 10], "the third case"),
        ([5, 5], "none of them"),
    ] {
        let words = words(&circular(&[], &rows, 3), Play::Misere, 0);
        assert!(
            words.contains("In the third, one row of 5")
                && words.contains(&format!("This is {verdict}, so")),
            "{words}"
        );
    }
}

#[test]
fn counting_from_one_changes_only_words() {
    let (client, mut dice, mut from_one) = (Client::new(), runner(0), everything());
    from_one.count_from = 1;
    for _ in 0..200 {
        let position = draw(&mut dice, &any_game()).json(Play::Normal);
        let [mut zero, mut one] =
            [&everything(), &from_one].map(|options| client.moves(&position, options));
        for index in 0..list(&zero["moves"]).len() {
            zero["moves"][index]["text"].take();
            let text = one["moves"][index]["text"].take().to_string();
            for noun in ["heap", "row", "circle", "slot", "column", "step", "part"] {
                assert!(!text.contains(&format!("{noun} 0")), "{text}");
            }
        }
        assert_eq!(zero, one);
    }
    let position = read(&json!({"game": "nim", "heaps": [3, 4]})).unwrap();
    let refusal =
        client.0.play(&position, &position.read_move(r#"{"heap":1,"take":5}"#).unwrap(), &from_one);
    assert_eq!(refusal.unwrap_err().to_string(), "Cannot take 5: heap 2 has only 4.");
}
