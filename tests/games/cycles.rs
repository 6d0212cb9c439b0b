//! Games in which play can come back to a position, against backward induction on whole positions.

use std::collections::{HashMap, HashSet};

use nim_solver::{ErrorCode, Move, Options, Outcome};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::check::after;
use crate::client::{Client, bare, everything, explained, list, read, to_json, wide};
use crate::reference::{Fate, Game, Play, backward_induction};
use crate::samples::{self, draw, runner};

fn graph(nodes: u64, tokens: usize) -> impl Strategy<Value = Game> {
    // Most edges lead down, or nearly every position would be a draw.
    let edge = ([0..nodes, 0..nodes], 0..3).prop_map(|([a, b], way)| match way {
        0 => [a, b],
        _ => [a.max(b) + u64::from(a == b), a.min(b)],
    });
    (vec(edge, 0..3 * nodes as usize), vec(0..nodes, 1..=tokens))
        .prop_map(|(edges, tokens)| Game::Graph { edges, tokens })
}

fn letter(fate: Option<Fate>) -> &'static str {
    fate.map_or("D", |fate| if fate.mover_wins { "N" } else { "P" })
}

/// The outcome that an entry leaves.
fn left_by(entry: &Value) -> &'static str {
    match (entry["wins"].as_bool().unwrap(), entry.get("draws")) {
        (true, None) => "P",
        (false, None) => "N",
        (false, Some(Value::Bool(true))) => "D",
        _ => panic!("{entry}"),
    }
}

/// Checks solve and moves, and gives the outcome.
fn check(client: &Client, game: &Game, play: Play) -> &'static str {
    let fates = backward_induction(game.relabelled(), Game::relabelled_options, play);
    let fate = |game: &Game| fates[&game.relabelled()];
    let remoteness = |game: &Game| json!(fate(game).map(|fate| fate.remoteness));
    let (position, outcome) = (game.json(play), letter(fate(game)));
    let solved = client.solve(&position, &explained());
    assert_eq!(solved["outcome"], outcome, "{position}");
    assert_eq!(solved["remoteness"], remoteness(game), "{position}");
    assert_eq!(solved["grundy"] == 0, outcome == "P", "{position}");
    assert_eq!(solved.get("winner").is_some(), game.mover().is_some() && outcome != "D");
    if outcome == "D" {
        assert!(solved["grundy"].is_null(), "{position}");
        let why = solved["explanation"]["sentences"].to_string();
        assert!(why.contains("round in a cycle") && why.contains("is a draw"), "{position}: {why}");
        assert!(!why.contains("value"), "{position}: {why}");
    }

    let listed = client.moves(&position, &bare(0, 1000));
    let entries = list(&listed["moves"]);
    let mut unlisted: HashMap<_, _> = game.moves().into_iter().collect();
    for entry in entries {
        let next = unlisted.remove(&entry["move"]).expect("a legal move, listed once");
        assert_eq!(left_by(entry), letter(fate(&next)), "{position}: {entry}");
        assert_eq!(entry["remoteness"], remoteness(&next), "{position}: {entry}");
    }
    assert!(unlisted.is_empty(), "{position}");
    assert!(entries.is_sorted_by_key(|entry| "PDN".find(left_by(entry))), "{position}");
    assert_eq!(
        solved["winning_move_count"],
        entries.iter().filter(|it| it["wins"] == true).count()
    );
    if let Some(first) = entries.first() {
        let best = &solved["best_move"];
        assert_eq!(left_by(best), left_by(first), "{position}");
        let next = fate(&after(game, &best["move"]));
        assert_eq!(letter(next), left_by(best), "{position}");
        assert_eq!(json!(next.map(|fate| fate.remoteness + 1)), remoteness(game), "{position}");
        let skipped = entries.len() / 2;
        let page = client.moves(&position, &bare(skipped as u128, 2));
        assert_eq!(list(&page["moves"]), &entries[skipped..entries.len().min(skipped + 2)]);
    }
    outcome
}

fn check_many(cases: usize, plays: &[Play], games: impl Strategy<Value = Game>) {
    let (client, mut runner, mut seen) = (Client::new(), runner(0), HashSet::new());
    for _ in 0..cases {
        let game = draw(&mut runner, &games);
        seen.extend(plays.iter().map(|&play| (play, check(&client, &game, play))));
    }
    assert_eq!(seen.len(), 3 * plays.len(), "some outcome never came up: {seen:?}");
}

#[test]
fn graphs_with_up_to_three_tokens() {
    check_many(2_000, &Play::BOTH, graph(5, 3));
    check_many(300, &Play::BOTH, graph(9, 2));
}

#[test]
fn graphs_beside_every_other_game() {
    let parts = (graph(5, 2), samples::impartial(5), any::<bool>());
    let sum = |(a, b, nested)| Game::Sum(vec![b, if nested { Game::Sum(vec![a]) } else { a }]);
    check_many(400, &Play::BOTH, parts.prop_map(sum));
}

#[test]
fn misere_northcott() {
    check_many(100, &[Play::Misere], (2..6u64).prop_flat_map(|width| samples::northcott(2, width)));
    let board = |width| json!({"game": "northcott", "play": "misere", "width": width, "rows": vec![json!({"blue": 0, "red": 3}); 4]});
    assert_eq!(Client::new().judge(&board(8))["outcome"], "D");
    let error = Client::new().refusal(&board(1_000_000), ErrorCode::LimitExceeded);
    assert!(error.to_string().contains("cycle"), "{error}");
}

/// The moves of each heap are written out. Heaps from 4 up lead down, and may be split.
#[test]
fn rules_with_cycles_below_splits() {
    let low = vec(vec(vec(0..4u64, 1), 0..3), 4);
    let high = vec(vec(vec(0..7u64, 0..3), 1..4), 3);
    let (client, mut runner, mut seen) = (Client::new(), runner(0), HashSet::new());
    for _ in 0..300 {
        let (mut table, high, heaps) = draw(&mut runner, &(&low, &high, vec(0..7u64, 1..3)));
        for (heap, moves) in (4..).zip(high) {
            let below = |left: Vec<u64>| left.iter().map(|part| part % heap).collect();
            table.push(moves.into_iter().map(below).collect());
        }
        let after = |heaps: &[u64], at: usize, left: &[u64]| {
            let mut heaps = [&heaps[..at], left, &heaps[at + 1..]].concat();
            heaps.sort_unstable();
            heaps
        };
        let options = |heaps: &Vec<u64>| {
            let moves = (0..heaps.len())
                .flat_map(|at| table[heaps[at] as usize].iter().map(move |left| (at, left)));
            moves.map(|(at, left)| after(heaps, at, left)).collect()
        };
        let passes = (0..).zip(&table).any(|(heap, moves)| moves.contains(&vec![heap]));
        for play in Play::BOTH {
            let fates = backward_induction(heaps.clone(), options, play);
            let position = json!({
                "game": "custom", "play": play.name(), "rules": "left for left in MOVES[n]",
                "constants": {"MOVES": table}, "passes": passes, "heaps": heaps,
            });
            seen.insert(letter(fates[&heaps]));
            assert_eq!(client.judge(&position)["outcome"], letter(fates[&heaps]), "{position}");
            for entry in list(&client.moves(&position, &bare(0, 100))["moves"]) {
                let (at, left) = (entry["move"]["heap"].as_u64().unwrap(), &entry["move"]["leave"]);
                let next = after(&heaps, at as usize, &crate::client::numbers(left));
                assert_eq!(left_by(entry), letter(fates[&next]), "{position}: {entry}");
            }
        }
    }
    assert_eq!(seen.len(), 3);
}

/// Follows the best move, and each other win that does not stall, against every defence. `open`
/// holds the positions on the way here, and `ended` those from which play is known to end.
fn must_end(client: &Client, won: Game, open: &mut HashSet<Game>, ended: &mut HashSet<Game>) {
    if ended.contains(&won) {
        return;
    }
    assert!(open.insert(won.clone()), "best play comes back to {won:?}");
    let solved = client.judge(&won.json(Play::Normal));
    assert_eq!(solved["outcome"], "N", "{won:?}");
    let listed = client.moves(&won.json(Play::Normal), &bare(0, 100));
    let presses_on = |entry: &&Value| entry["wins"] == true && entry.get("stalls").is_none();
    let moves: Vec<_> =
        list(&listed["moves"]).iter().filter(presses_on).map(|it| &it["move"]).collect();
    assert!(moves.contains(&&solved["best_move"]["move"]), "{won:?}");
    for next in moves.into_iter().flat_map(|chosen| after(&won, chosen).options()) {
        must_end(client, next, open, ended);
    }
    open.remove(&won);
    ended.insert(won);
}

#[test]
fn the_best_move_ends_the_game_where_no_remoteness_is_known() {
    // Until someone moves in it, its size keeps the remoteness from being searched for.
    let large = Game::Subtraction { heaps: vec![200; 2], takes: vec![199] };
    let (client, mut runner, mut won) = (Client::new(), runner(0), 0);
    for _ in 0..600 {
        let (pairs, tokens) =
            draw(&mut runner, &(vec([0..7u64, 0..7u64], 0..21), vec(0..7u64, 1..4)));
        let down = pairs.iter().map(|&[a, b]| [a.max(b) + u64::from(a == b), a.min(b)]);
        // An edge back up is a move that can be undone. Those come first, to be the first winning move.
        let edges = down.clone().step_by(4).map(|[from, to]| [to, from]).chain(down).collect();
        let game = Game::Sum(vec![Game::Graph { edges, tokens }, large.clone()]);
        let solved = client.judge(&game.json(Play::Normal));
        assert!(solved["remoteness"].is_null());
        if solved["outcome"] == "N" {
            must_end(&client, game, &mut HashSet::new(), &mut HashSet::new());
            won += 1;
        }
    }
    assert!(won > 50, "only {won} were won");
}

#[test]
fn a_win_stalls_only_if_it_can_come_back_and_is_no_nearer() {
    let stalling = |edges: Value, play: &str| -> Vec<Value> {
        let position = json!({"game": "graph", "play": play, "edges": edges, "tokens": ["a"]});
        let listed = Client::new().moves(&position, &bare(0, 100));
        let entries = list(&listed["moves"]).iter().filter(|entry| entry["stalls"] == true);
        entries.map(|entry| entry["move"]["to"].clone()).collect()
    };
    assert_eq!(stalling(json!([["a", "b"], ["b", "a"], ["a", 0]]), "normal"), ["b"]);
    assert_eq!(stalling(json!([["a", "b"], ["b", "a"], ["a", 1], [1, 0]]), "misere"), ["b"]);
    // The way through 2 is slower, but never comes back.
    let slow = json!([["a", "b"], ["b", "a"], ["a", 0], ["a", 2], [2, 1], [1, 0]]);
    assert_eq!(stalling(slow, "normal"), ["b"]);
}

/// From `a`, the values 0 and 2 can be reached, and no value of its own.
fn stuck_token() -> Value {
    let edges =
        json!([["a", "b"], ["b", "a"], ["a", 0], ["b", 0], ["a", 2], [2, 1], [2, 0], [1, 0]]);
    json!({"game": "graph", "edges": edges, "tokens": ["a"]})
}

#[test]
fn an_infinite_part_beside_a_heap_of_any_size() {
    let (client, heap) = (Client::new(), 10u64.pow(18));
    let beside = |game: &str, heap: u64| json!({"game": "sum", "parts": [{"game": game, "heaps": [heap]}, stuck_token()]});
    let won = client.judge(&beside("nim", 2));
    assert_eq!((&won["outcome"], &won["grundy"]), (&json!("N"), &Value::Null));
    let drawn = beside("nim", heap);
    assert_eq!(client.judge(&drawn)["outcome"], "D");
    // Taking down to 2 or 0 loses, and so does leaving the cycle.
    let last = client.moves(&drawn, &bare(u128::from(heap) - 3, 10));
    let results: Vec<_> = list(&last["moves"]).iter().map(left_by).collect();
    assert_eq!(results, ["D", "D", "N", "N", "N", "N"]);
    assert_eq!(last["moves"][2]["move"]["move"]["take"], heap - 2);

    let kayles = beside("kayles", heap);
    let first = client.moves(&kayles, &bare(0, 20));
    assert!(wide(&first["move_count"]) > 10u128.pow(17));
    for entry in list(&first["moves"]) {
        assert_eq!(left_by(entry), client.play(&kayles, &entry["move"])["analysis"]["outcome"]);
    }
}

#[test]
fn a_drawn_line_stops_before_it_repeats() {
    let client = Client::new();
    let ring = json!({"game": "graph", "edges": [[0, 1], [1, 2], [2, 3], [3, 1]], "tokens": [0]});
    for limit in [3, 100] {
        let line = client.line(&ring, &bare(0, limit));
        assert_eq!(list(&line["line"]).iter().map(left_by).collect::<Vec<_>>(), ["D"; 3]);
        let ending = json!([line["complete"], line["repeats"], line["next_offset"]]);
        assert_eq!(ending, json!([false, true, null]));
    }
    let head = client.line(&ring, &bare(0, 2));
    assert_eq!((head.get("repeats"), &head["next_offset"]), (None, &json!(2)));
    assert_eq!(client.line(&ring, &bare(2, 9))["line"][0]["move"]["to"], 3);
    let why = client.solve(&ring, &explained());
    assert!(why["explanation"]["sentences"][0].as_str().unwrap().ends_with(": 1 → 2 → 3 → 1."));
}

#[test]
fn a_review_marks_a_win_and_a_draw_thrown_away() {
    let edges = json!([["a", "b"], ["a", 0], ["b", "c"], ["c", "b"], ["c", 1], [1, 0]]);
    let start = read(&json!({"game": "graph", "edges": edges, "tokens": ["a"]})).unwrap();
    let step = |to: Value| start.read_move(json!({"token": 0, "to": to}).to_string()).unwrap();
    let moves: Vec<Move> = [json!("b"), json!("c"), json!(1)].map(step).into();
    let review = Client::new().0.review(&start, &moves, &Options::default()).unwrap();
    let marks = review.moves.iter().map(|it| (it.mistake, it.entry.draws));
    assert_eq!(marks.collect::<Vec<_>>(), [(true, true), (false, true), (true, false)]);
    assert!(review.moves[0].better.as_ref().unwrap().wins);
    assert!(review.moves[2].better.as_ref().unwrap().draws);
    assert!(review.to_string().contains("threw a draw away"), "{review}");
}

#[test]
fn subtraction_round_a_clock() {
    let (client, rules) = (Client::new(), "(n - k) % 11 for k in (2, 3) if n > 0");
    let edges: Vec<_> = (1..11).flat_map(|n| [[n, (n + 9) % 11], [n, (n + 8) % 11]]).collect();
    let template = json!({"game": "custom", "rules": rules, "heaps": [{"min": 0, "max": 10}]});
    let table = client.0.positions(json!({"position": template}).to_string(), &everything());
    let table = table.unwrap().positions;
    for (heap, found) in (0..).zip(&table) {
        let game = Game::Graph { edges: edges.clone(), tokens: vec![heap] };
        assert_eq!(to_json(found.outcome), check(&client, &game, Play::Normal), "{heap}");
    }
    assert_eq!((table.len(), table[2].outcome), (11, Outcome::N));
}

#[test]
fn a_draw_passes_no_test_of_a_number_and_is_in_no_sequence() {
    let (client, rules) = (Client::new(), "n - 1 if n < 3; 7 - n if n in (3, 4)");
    let template = json!({"game": "custom", "rules": rules, "heaps": [{"min": 0, "max": 4}]});
    let count = |filter: Value| {
        let request = json!({"position": template, "where": filter});
        client.0.positions(request.to_string(), &everything()).unwrap().count
    };
    assert_eq!(count(json!({"outcome": "D"})), Some(2));
    assert_eq!(count(json!({"grundy": {"min": 1}})), Some(1));
    assert_eq!(count(json!({"remoteness": {"min": 1}})), Some(2));
    for play in ["normal", "misere"] {
        let query = |count| {
            format!(
                "game=custom&play={play}&count={count}&rules={}",
                rules.replace(' ', "%20").replace(';', "%3B")
            )
        };
        assert_eq!(client.0.sequence(&query(3)).unwrap().values.len(), 3);
        assert_eq!(client.0.sequence(&query(5)).unwrap_err().code(), ErrorCode::Unsupported);
    }
}

#[test]
fn a_graph_with_cycles_of_100_000_nodes_and_400_000_edges() {
    let targets = |n: u64| [n - 1, n / 2, n * 7 / 9, n * 31 % 100_003 % 100_001];
    let edges: Vec<_> = (1..=100_000).flat_map(|n| targets(n).map(|to| [n, to])).collect();
    let options = |&n: &u64| if n == 0 { Vec::new() } else { targets(n).into() };
    let client = Client::new();
    for play in Play::BOTH {
        let position =
            json!({"game": "graph", "play": play.name(), "edges": edges, "tokens": [100_000]});
        let moves = client.0.moves(&read(&position).unwrap(), &bare(0, 4)).unwrap().moves;
        let fates = backward_induction(100_000, options, play);
        assert_eq!(moves.len(), 4);
        for entry in moves.iter().map(to_json) {
            assert_eq!(left_by(&entry), letter(fates[&entry["move"]["to"].as_u64().unwrap()]));
        }
    }
}

/// The moves of 9,000,000 are counted and not listed, so they are in another order than a graph's.
#[test]
fn a_graph_from_earlier_in_a_request_never_names_the_wrong_moves() {
    let rules =
        "9000000 if n == 3; n - 1 if n < 3; n - k for k in range(1, n + 1) if n > 3 and n - k <= 3";
    let start = read(&json!({"game": "custom", "rules": rules, "heaps": [3]})).unwrap();
    let moves = [start.read_move(r#"{"heap": 0, "leave": [9000000]}"#).unwrap()];
    match Client::new().0.review(&start, &moves, &Options::default()) {
        Ok(review) => {
            let winning = review.analysis.winning_moves.iter();
            let left: HashSet<_> =
                winning.map(|it| to_json(&it.r#move)["leave"].to_string()).collect();
            assert_eq!(left, ["[0]", "[2]", "[3]"].map(String::from).into());
        }
        Err(error) => assert!(error.to_string().contains("have to be listed"), "{error}"),
    }
}

#[test]
fn a_false_claim_names_no_winner_of_a_draw() {
    let rules = "n + 1 if n == 1; n - 1 if n == 2";
    let position = read(&json!({"game": "custom", "rules": rules, "heaps": [1]})).unwrap();
    let verdict = Client::new().0.strategy(&position, Some("n != 2")).unwrap().claim.unwrap();
    assert!(verdict.summary.ends_with("but 1 is a draw."), "{verdict:?}");
}
