//! Finding positions in a range, against the reference.

use std::collections::BTreeSet;

use nim_solver::{Error, ErrorCode, Options};
use serde_json::{Value, json};

use crate::client::{Client, everything, list, page, to_json};
use crate::reference::{Game, Play, Reference, Side};

fn try_find(client: &Client, request: &Value, options: &Options) -> Result<Value, Error> {
    client.0.positions(request.to_string(), options).map(to_json)
}

fn find(request: &Value, options: &Options) -> Value {
    try_find(&Client::new(), request, options).unwrap()
}

fn range(min: u64, max: u64) -> Value {
    json!({"min": min, "max": max})
}

fn positions(reply: &Value) -> Vec<String> {
    list(&reply["positions"]).iter().map(|found| found["position"].to_string()).collect()
}

#[test]
fn the_matches_are_those_of_the_reference_in_order() {
    type Build = fn(u64, u64) -> Option<Game>;
    let (a, b) = (range(0, 5), range(2, 6));
    let games: [(Value, Build); 4] = [
        (json!({"game": "nim", "heaps": [a, 3, b]}), |a, b| Some(Game::Nim(vec![a, 3, b]))),
        (json!({"game": "subtraction", "heaps": [a], "takes": [1, b]}), |a, b| {
            Some(Game::Subtraction { heaps: vec![a], takes: vec![1, b] })
        }),
        (json!({"game": "northcott", "rows": [{"blue": a, "red": b}], "width": 6}), |a, b| {
            (a != b && b < 6).then(|| Game::Northcott {
                rows: vec![[a, b]],
                width: 6,
                mover: Side::Left,
            })
        }),
        (
            json!({"game": "sum", "parts": [{"game": "kayles", "heap": a}, {"game": "wythoff", "heaps": [2, b]}]}),
            |a, b| Some(Game::Sum(vec![Game::Kayles(vec![a]), Game::Wythoff([2, b])])),
        ),
    ];
    type Test = fn(&Value) -> bool;
    let filters: [(Value, Test); 5] = [
        (json!({}), |_| true),
        (json!({"outcome": "P"}), |found| found["outcome"] == "P"),
        (json!({"grundy": {"min": 2}}), |found| found["grundy"].as_u64() >= Some(2)),
        (json!({"outcome": "n", "winning_move_count": 1}), |found| {
            found["winning_move_count"] == 1
        }),
        (json!({"remoteness": range(2, 4)}), |found| {
            (2..=4).contains(&found["remoteness"].as_u64().unwrap())
        }),
    ];
    let mut reference = Reference::default();
    for (mut template, build) in games {
        for &play in build(0, 2).unwrap().plays() {
            template["play"] = play.name().into();
            let mut row = |game: Game| {
                let truth = reference.verdict(&game, play);
                let wins = game
                    .moves()
                    .iter()
                    .filter(|(_, after)| !reference.verdict(after, play).mover_wins)
                    .count();
                json!({
                    "position": game.json(play), "outcome": if truth.mover_wins { "N" } else { "P" },
                    "grundy": truth.grundy, "winning_move_count": wins, "remoteness": truth.remoteness,
                })
            };
            let pairs = (0..=5).flat_map(|a| (2..=6).map(move |b| (a, b)));
            let all: Vec<_> =
                pairs.filter_map(|(a, b)| Some((a <= b, row(build(a, b)?)))).collect();
            for ((filter, passes), ascending) in
                filters.iter().flat_map(|filter| [(filter, false), (filter, true)])
            {
                let expected: Vec<_> = all
                    .iter()
                    .filter(|(rises, row)| (*rises || !ascending) && passes(row))
                    .map(|(_, row)| row.clone())
                    .collect();
                let mut request =
                    json!({"position": template, "where": filter, "ascending": ascending});
                let reply = find(&request, &everything());
                assert_eq!(
                    (list(&reply["positions"]), &reply["count"]),
                    (&expected[..], &json!(expected.len())),
                    "{request}"
                );

                let second = find(&request, &page(2, 3));
                assert!(list(&second["positions"]).iter().eq(expected.iter().skip(2).take(3)));
                assert_eq!(second["next_offset"], json!((expected.len() > 5).then_some(5)));

                request["seed"] = "any".into();
                let drawn = positions(&find(&request, &everything()));
                assert_eq!(drawn.len(), expected.len(), "{request}");
                assert_eq!(BTreeSet::from_iter(drawn), BTreeSet::from_iter(positions(&reply)));
            }
        }
    }
}

#[test]
fn a_seed_settles_the_draws() {
    let heaps = vec![range(1, 1 << 40); 3];
    let draw = |seed| {
        find(
            &json!({"position": {"game": "nim", "heaps": heaps}, "seed": seed, "ascending": true}),
            &page(0, 5),
        )
    };
    let reply = draw("2026-12-25");
    assert_eq!(
        (positions(&reply).len(), &reply["count"], &reply["summary"]),
        (5, &Value::Null, &json!("5 drawn."))
    );
    assert_ne!(positions(&reply), positions(&draw("2026-12-26")));
    // A day's puzzle must be the same in every release.
    assert_eq!(
        reply["positions"][0]["position"]["heaps"],
        json!([681_511_077_035u64, 991_096_595_439u64, 1_028_629_514_398u64])
    );
}

#[test]
fn no_match_and_no_budget_are_said_plainly() {
    let client = Client::with_limits(|limits| limits.request_work = 2_000_000);
    let request = |max, filter: Value, seed: Option<u8>| {
        let position =
            json!({"game": "nim", "play": "normal", "heaps": [range(1, max), range(1, max)]});
        try_find(
            &client,
            &json!({"position": position, "where": filter, "seed": seed}),
            &everything(),
        )
    };
    for seed in [None, Some(1)] {
        let reply = request(9, json!({"winning_move_count": 2}), seed).unwrap();
        assert_eq!(reply["summary"], "No position in these ranges matches.");
        for max in [55, 1 << 40] {
            let error = request(max, json!({"winning_move_count": 2}), seed).unwrap_err();
            assert_eq!(error.limit(), Some("request_work"));
            assert!(error.to_string().contains("combinations"), "{error}");
        }
    }
    let some = request(100, json!({"outcome": "P"}), Some(1)).unwrap();
    assert!(some["out_of_budget"] == true && !positions(&some).is_empty(), "{some}");
}

#[test]
fn a_combination_that_is_no_position_is_billed_for_its_refusal() {
    // Reading 1,000 of these is within the budget. Refusing each takes longer than reading it.
    let client = Client::with_limits(|limits| limits.request_work = 2_000_000);
    let off_the_board = |count: u64| {
        let rows = [json!({"blue": 0, "red": range(8, 7 + count)})];
        try_find(&client, &json!({"position": {"game": "northcott", "rows": rows}}), &everything())
    };
    assert_eq!(off_the_board(100).unwrap()["count"], 0);
    assert_eq!(off_the_board(1000).unwrap_err().limit(), Some("request_work"));
}

#[test]
fn a_combination_that_the_rules_forbid_is_skipped() {
    let rows = [range(1, 3), range(1, 3)];
    let chomp = json!({"position": {"game": "custom", "recipe": "chomp", "heaps": [rows]}});
    let reply = find(&chomp, &everything());
    let shapes: Value =
        list(&reply["positions"]).iter().map(|it| it["position"]["heaps"][0].clone()).collect();
    assert_eq!(shapes, json!([[1, 1], [2, 1], [2, 2], [3, 1], [3, 2], [3, 3]]));
}

#[test]
fn a_fault_of_the_request_is_not_taken_for_no_match() {
    use ErrorCode::{InvalidPosition, LimitExceeded, Unsupported};
    let big = range(5_000, 5_001);
    let cases = [
        (json!({"position": {"game": "nim", "hepas": [big]}}), InvalidPosition, "/position/hepas"),
        (
            json!({"position": {"game": "custom", "rules": "n -", "heaps": [big]}}),
            InvalidPosition,
            "/position/rules",
        ),
        (
            json!({"position": {"game": "nim", "heaps": [range(2, 1)]}}),
            InvalidPosition,
            "/position/heaps/0",
        ),
        (
            json!({"position": {"game": "nim", "heaps": [{"max": 9}]}}),
            InvalidPosition,
            "/position/heaps/0/min",
        ),
        (
            json!({"position": {"game": "21"}, "where": {"grundy": range(2, 1)}}),
            InvalidPosition,
            "/where/grundy",
        ),
        (
            json!({"position": {"game": "21"}, "where": {"value": 1}}),
            InvalidPosition,
            "/where/value",
        ),
        (
            json!({"position": {"game": "wythoff", "heaps": [big, 7]}, "where": {"grundy": 9}}),
            Unsupported,
            "/position",
        ),
        (
            json!({"position": {"game": "circular_nim", "max_take": range(31, 33)}}),
            LimitExceeded,
            "/position/max_take",
        ),
    ];
    for (request, code, pointer) in cases {
        let error = try_find(&Client::new(), &request, &everything()).unwrap_err();
        assert_eq!((error.code(), error.pointer()), (code, Some(pointer)), "{error}");
    }
    let won = json!({"position": Game::Wythoff([5_000, 7]).json(Play::Normal), "where": {"grundy": {"min": 1}}});
    assert_eq!(find(&won, &everything())["count"], 1);
}
