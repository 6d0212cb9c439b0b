//! Heaps that can grow without bound, which are explored outward.

use std::collections::HashMap;

use nim_solver::ErrorCode;
use serde_json::{Value, json};

use super::{custom, with};
use crate::client::{Client, bare, explained, list, number, page, to_json};
use crate::samples::{draw, runner};

const PUT_OR_TAKE: &str = "n - isqrt(n)**2 if n > 0; n + isqrt(n)**2 if n > 0";

/// The graph is given up sooner than by default, so that the search outward is soon reached.
fn client() -> Client {
    Client::with_limits(|limits| limits.position_bytes = 1 << 20)
}

/// Whether the player to move can force a win within `moves` if that is odd, or must lose within
/// them if it is even.
fn ends_within(n: u64, moves: u64, known: &mut HashMap<[u64; 2], bool>) -> bool {
    if n == 0 || moves == 0 {
        return n == 0 && moves.is_multiple_of(2);
    }
    if let Some(&ends) = known.get(&[n, moves]) {
        return ends;
    }
    let (square, ends) = (n.isqrt().pow(2), |to| ends_within(to, moves - 1, known));
    let mut options = [n - square, n + square].into_iter();
    let ends = if moves % 2 == 1 { options.any(ends) } else { options.all(ends) };
    known.insert([n, moves], ends);
    ends
}

#[test]
fn put_or_take_a_square_has_the_remoteness_of_brute_force() {
    let search = json!({"position": custom(PUT_OR_TAKE, json!([{"min": 0, "max": 101}]))});
    let table = to_json(client().0.positions(search.to_string(), &page(0, 200)).unwrap());
    let (rows, known) = (list(&table["positions"]), &mut HashMap::new());
    for (n, row) in (0..).zip(rows) {
        let moves = (0..=20).find(|&moves| ends_within(n, moves, known));
        let outcome = moves.map_or("D", |moves| ["P", "N"][moves as usize % 2]);
        assert_eq!((&row["outcome"], &row["remoteness"]), (&json!(outcome), &json!(moves)), "{n}");
    }
    assert_eq!([2, 4, 5, 20].map(|n| rows[n]["outcome"].as_str().unwrap()), ["D", "N", "P", "P"]);
}

#[test]
fn a_cap_would_change_the_game() {
    let position = custom(PUT_OR_TAKE, json!([597]));
    let reply = client().solve(&position, &explained());
    assert!(reply["outcome"] == "D" && reply["best_move"]["draws"] == true, "{reply}");
    assert!(reply["explanation"].to_string().contains("whoever wins further out"), "{reply}");
    assert_eq!(client().judge(&with(position, "valid", json!("n <= 10000")))["outcome"], "P");
}

#[test]
fn best_play_ends_a_won_game_beside_heaps_that_have_no_move() {
    let (client, position) = (client(), custom(PUT_OR_TAKE, json!([0, 11, 0])));
    let line = client.line(&position, &bare(0, 100));
    assert_eq!(line["complete"], true);
    assert_eq!(list(&line["line"]).len() as u64, number(&client.judge(&position)["remoteness"]));
}

#[test]
fn what_the_nearest_heaps_do_not_settle_is_refused() {
    let endless = client().refusal(&custom("n + 1", json!([4])), ErrorCode::LimitExceeded);
    assert!(endless.to_string().contains("do not settle who wins"), "{endless}");
    let doubling = client().refusal(&custom("2 * n", json!([4])), ErrorCode::InvalidPosition);
    assert!(doubling.to_string().contains("64 bits"), "{doubling}");
    assert!(client().try_solve(&custom(PUT_OR_TAKE, json!([4, 5])), &bare(0, 1)).is_err());
    // The win in one move does not hide a mistake close by.
    let mistaken = custom("0 if n > 0; n + 1 if n > 0 and 10 // (9 - n)", json!([4]));
    assert!(
        client().refusal(&mistaken, ErrorCode::InvalidPosition).to_string().contains("by zero")
    );
}

/// With a cap the whole graph can be listed, but only by a solver that has the memory.
#[test]
fn generated_games_have_the_outcomes_of_their_whole_graph() {
    let forms = [
        "n // 3 if n",
        "n % 7 if n > 6",
        "n - 1 if n % 3",
        "[] if n % 11 == 2",
        "n % 23 // 2 if n > 1",
        "n - isqrt(n)**2 if n",
        "n - 2 if n % 5 < 2",
    ];
    let (whole, runner) = (Client::new(), &mut runner(1));
    let near = Client::with_limits(|limits| limits.position_bytes = 100_000);
    let mut explored = HashMap::<String, u32>::new();
    for round in 0..24 {
        let [first, second] = [(); 2].map(|()| forms[draw(runner, &(0..forms.len()))]);
        let rules =
            format!("{first}; {second}; 2 * n + 1 if n % 4; 3 * n + 2 if n % 5; n + 7 if n > 20");
        let position =
            with(custom(&rules, json!([draw(runner, &(1..30))])), "valid", json!("n < 1500"));
        let position = with(position, "play", json!(["normal", "misere"][round % 2]));
        let Ok(reply) = near.try_moves(&position, &bare(0, 100)) else { continue };
        let verdicts = |reply: &Value| {
            let verdict = |entry: &Value| ["move", "wins", "draws"].map(|key| entry[key].clone());
            Vec::from_iter(list(&reply["moves"]).iter().map(verdict))
        };
        assert_eq!(
            verdicts(&reply),
            verdicts(&whole.moves(&position, &bare(0, 100))),
            "{position}"
        );
        let [found, expected] = [&near, &whole].map(|client| client.judge(&position));
        assert_eq!(found["outcome"], expected["outcome"], "{position}");
        if !found["remoteness"].is_null() {
            assert_eq!(found["remoteness"], expected["remoteness"], "{position}");
        }
        let is_explored = near.solve(&position, &explained()).to_string().contains("can grow");
        *explored.entry(position["play"].to_string()).or_default() += u32::from(is_explored);
    }
    assert!(explored.len() == 2 && explored.values().all(|&count| count >= 3), "{explored:?}");
}
