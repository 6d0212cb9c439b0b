//! Green Hackenbush: against the reference, as it is read, and at full size.

use nim_solver::{ErrorCode, Position};
use serde_json::{Value, json};

use crate::check::Checker;
use crate::client::{Client, bare, read, to_json};
use crate::reference::{Game, Play};
use crate::samples::{draw, hackenbush, runner};

fn picture(edges: impl Into<Value>, ground: Value) -> Value {
    json!({"game": "hackenbush", "play": "normal", "edges": edges.into(), "ground": ground})
}

#[test]
fn pictures_with_loops_repeated_edges_and_several_ground_nodes() {
    let (mut checker, mut runner) = (Checker::new(), runner(0));
    for case in 0..400 {
        let game = draw(&mut runner, &hackenbush(9));
        if case % 20 == 0 {
            checker.all_routes(&game);
        } else {
            checker.answers(&game);
        }
        // A heap beside it asks for the cuts to another value.
        checker.solve_and_moves(&Game::Sum(vec![game, Game::Nim(vec![case % 6])]), Play::Normal);
    }
}

#[test]
fn the_ground_is_one_node_or_a_list() {
    let edges = || json!([["0,0", 2], [2, 3]]);
    let listed = picture(edges(), json!(["0,0"]));
    assert_eq!(to_json(read(&picture(edges(), json!("0,0"))).unwrap()), listed);
    assert_eq!(to_json(read(&picture(edges(), json!(3))).unwrap())["ground"], json!([3]));
    for ground in ["ground=1,4", "ground=1&ground=4", "ground=[1,4]"] {
        let link = Position::from_query(&format!("game=hackenbush&edges=[[1,2],[3,4]]&{ground}"));
        assert_eq!(to_json(link.unwrap()), picture(json!([[1, 2], [3, 4]]), json!([1, 4])));
    }
}

#[test]
fn an_edge_in_the_air_or_a_doubtful_ground_is_refused() {
    let cases = [
        (
            picture(json!([[1, 2], [3, 4]]), json!([1])),
            "/edges/1",
            "between 3 and 4 does not reach",
        ),
        (picture(json!([["a", "b"]]), json!("A")), "/ground", "Did you mean `a`?"),
        (picture(json!([[1, 2], [3, 4]]), json!("1,3")), "/edges/0", "`1,3`, which no edge has"),
        (picture(json!([["a", "b"], ["a", "B "]]), json!("a")), "/edges", "only by case or spaces"),
        (picture(json!([[1, 2], [1, " 2"]]), json!(1)), "/edges", "only by case or spaces"),
        (picture(json!([[1, 2]]), json!([])), "/ground", "at least one"),
        (json!({"game": "hackenbush", "edges": [[1, 2]]}), "/ground", "missing"),
    ];
    for (position, pointer, words) in cases {
        let error = read(&position).unwrap_err();
        assert_eq!((error.code(), error.pointer()), (ErrorCode::InvalidPosition, Some(pointer)));
        assert!(error.to_string().contains(words), "{position}: {error}");
    }
}

/// Node n stands on `below(n)`, which is smaller.
fn tree(edges: usize, below: impl Fn(usize) -> usize) -> Value {
    picture(Vec::from_iter((1..=edges).map(|n| json!([below(n), n]))), json!([0]))
}

#[test]
fn a_path_and_a_bush_of_200_000_edges() {
    let client = Client::new();
    let mut path = tree(200_000, |n| n - 1);
    let solved = client.0.solve(&read(&path).unwrap(), &bare(0, 10)).unwrap();
    assert_eq!((solved.grundy, solved.winning_move_count), (Some(200_000), 1));
    path["play"] = "misere".into();
    let solved = client.0.solve(&read(&path).unwrap(), &bare(0, 10)).unwrap();
    assert_eq!(to_json(&solved.winning_moves[0].r#move), json!({"edge": 1}));

    let below = |n: usize| n * 7919 % 10_007 % n;
    let mut values = vec![0; 200_001];
    (1..=200_000).rev().for_each(|n| values[below(n)] ^= values[n] + 1);
    let bush = read(&tree(200_000, below)).unwrap();
    let solved = client.0.solve(&bush, &bare(0, 2)).unwrap();
    assert_eq!(solved.grundy, Some(values[0]));
    assert!(!solved.winning_moves.is_empty());
    for entry in solved.winning_moves {
        assert_eq!(
            client.0.play(&bush, &entry.r#move, &bare(0, 0)).unwrap().analysis.grundy,
            Some(0)
        );
    }
}

#[test]
fn a_ring_of_2_001_edges_is_won_by_cutting_it_into_equal_stalks() {
    let client = Client::new();
    let ring = |edges: u64| {
        picture(Vec::from_iter((0..edges).map(|n| json!([n, (n + 1) % edges]))), json!([0]))
    };
    let solved = client.solve(&ring(2_001), &bare(0, 10));
    assert_eq!((&solved["grundy"], &solved["winning_move_count"]), (&json!(1), &json!(1)));
    assert_eq!(solved["best_move"]["move"], json!({"edge": 1000}));
    client.refusal(&ring(50_001), ErrorCode::LimitExceeded);
}
