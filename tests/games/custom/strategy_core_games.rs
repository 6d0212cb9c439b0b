//! The strategies of the games that the prover cannot take as they are, against the reference.

use serde_json::{Value, json};

use super::strategy::{accepts, strategy, try_strategy, verdict};
use super::with;
use crate::client::Client;
use crate::reference::{Game, Play, Reference, Side};
use crate::samples::{circular, lists};

fn summary(reply: &Value) -> &str {
    reply["summary"].as_str().unwrap()
}

/// Checks what `reply` says of the heap `n` against the reference's verdict on `game`.
#[track_caller]
fn check_heap(reply: &Value, n: u64, game: &Game, play: Play, reference: &mut Reference) {
    let truth = reference.verdict(game, play);
    assert_eq!(accepts(&reply["lost"]["automaton"], &[n]), !truth.mover_wins, "{game:?} {play:?}");
    assert!(accepts(&reply["value"]["automaton"], &[n, truth.grundy]), "{game:?} {play:?}");
    if play == Play::Misere {
        let normal = &reply["normal_value"]["automaton"];
        assert!(accepts(normal, &[n, truth.normal_grundy]), "{game:?}");
    }
}

#[test]
fn poker_nim_and_northcott_have_the_rule_of_nim() {
    let (client, reference) = (Client::new(), &mut Reference::default());
    let poker = |n| Game::Poker { heaps: vec![n], caches: [2, 1], mover: Side::Left };
    let northcott = |n| Game::Northcott { rows: vec![[1, 2 + n]], width: 8, mover: Side::Left };
    for (game, play, words) in [
        (&poker as &dyn Fn(u64) -> Game, Play::Normal, "caches do not matter"),
        (&poker, Play::Misere, "caches do not matter"),
        (&northcott, Play::Normal, "with one row, the player to move loses exactly when n is 0"),
    ] {
        let position = game(1).json(play);
        let reply = strategy(&position);
        assert!(summary(&reply).contains(words) && reply["state"] == "n", "{reply}");
        (0..5).for_each(|n| check_heap(&reply, n, &game(n), play, reference));
        let expected = if play == Play::Normal { json!([true, null]) } else { json!([false, 0]) };
        assert_eq!(verdict(&client, &position, "grundy == n"), expected);
    }
}

#[test]
fn misere_northcott_is_a_draw_on_wide_boards_as_its_summary_says() {
    let client = Client::new();
    let position = json!({"game": "northcott", "board": ["B..R"], "play": "misere"});
    let reply = try_strategy(&client, &position, Some("n == 1")).unwrap();
    assert!(summary(&reply).contains("at least 4 squares wide"), "{reply}");
    assert_eq!([&reply["lost"], &reply["value"], &reply["claim"]["holds"]], [&Value::Null; 3]);

    let boards = [lists(2, 4), lists(4, 3)].concat();
    for places in boards.iter().filter(|it| !it.is_empty() && it.len() % 2 == 0) {
        let rows = Vec::from_iter(places.chunks(2).map(|row| [row[0], row[1]]));
        if rows.iter().all(|[blue, red]| blue != red) {
            let width = places.iter().copied().fold(3, u64::max) + 1;
            let game = Game::Northcott { rows, width, mover: Side::Left };
            let expected = if game.options().is_empty() { "N" } else { "D" };
            assert_eq!(client.judge(&game.json(Play::Misere))["outcome"], expected, "{game:?}");
        }
    }
}

#[test]
fn intact_circles_have_the_values_of_the_reference_and_of_the_solver() {
    let (client, reference) = (Client::new(), &mut Reference::default());
    for (max_take, play) in [1, 2, 3, 4, 9].into_iter().flat_map(|k| Play::BOTH.map(|it| (k, it))) {
        let circle = |n| circular(&[n], &[], max_take);
        let reply = try_strategy(&client, &circle(5).json(play), None).unwrap();
        (0..=12).for_each(|n| check_heap(&reply, n, &circle(n), play, reference));
        for n in (13..=30).chain([500, 501]) {
            let value = client.judge(&circle(n).json(play))["grundy"].as_u64().unwrap();
            assert!(accepts(&reply["value"]["automaton"], &[n, value]), "{n} by {max_take}");
        }
    }
}

#[test]
fn circular_nim_takes_claims_and_says_what_is_known_of_rows() {
    let (client, misere) = (Client::new(), json!({"game": "circular_nim", "circles": [12]}));
    assert_eq!(verdict(&client, &misere, "n not in (0, 2, 3, 4)"), json!([true, null]));
    assert_eq!(verdict(&client, &misere, "n == 1 or n > 3"), json!([false, 4]));
    let normal = with(misere.clone(), "play", json!("normal"));
    assert_eq!(verdict(&client, &normal, "grundy == (n if n < 4 else 0)"), json!([true, null]));
    let reply = strategy(&normal);
    assert_eq!(
        [&reply["lost"]["formula"], &reply["value"]["formula"]],
        ["n == 0 or n > 3", "n if n < 4 else 0"]
    );
    for (position, words) in [
        (with(misere.clone(), "max_take", json!(2)), "its length is 1, 4, 9, 12 or 20."),
        (misere, "xor the nim-sum with 1, 4 and 6"),
        (normal, "the octal game 0.777,"),
    ] {
        let reply = strategy(&position);
        assert!(summary(&reply).contains(words), "{}", summary(&reply));
    }
}

#[test]
fn fibonacci_nim_is_lost_where_its_automaton_and_its_sentence_say() {
    let smallest_term = |mut rest: u64| loop {
        let term = [21, 13, 8, 5, 3, 2, 1].into_iter().find(|&term| term <= rest).unwrap();
        if term == rest {
            return term;
        }
        rest -= term;
    };
    for play in Play::BOTH {
        let position = Game::Fibonacci { heap: 10, max_take: 9 }.json(play);
        let reply = try_strategy(&Client::new(), &position, Some("max_take == 0")).unwrap();
        assert!(summary(&reply).contains("smallest term") && reply["state"] == "n, max_take");
        assert_eq!(reply["claim"]["holds"], false);
        let mut reference = Reference::default();
        for (n, max_take) in (0..25).flat_map(|n| (0..27).map(move |max_take| (n, max_take))) {
            let game = Game::Fibonacci { heap: n, max_take: max_take.min(n) };
            let is_lost = !reference.verdict(&game, play).mover_wins;
            let is_said_lost = match play {
                Play::Normal => n == 0 || max_take < smallest_term(n),
                Play::Misere => n * max_take > 0 && (n == 1 || max_take < smallest_term(n - 1)),
            };
            let is_accepted = accepts(&reply["lost"]["automaton"], &[n, max_take]);
            assert_eq!([is_accepted, is_said_lost], [is_lost; 2], "{n}, {max_take} {play:?}");
        }
    }
}
