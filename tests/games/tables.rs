//! The rows of a table share their searches, and lost positions are made where they are rare.

use serde_json::{Value, json};

use crate::client::{Client, everything, list, numbers, page, to_json};

fn range(min: u64, max: u64) -> Value {
    json!({"min": min, "max": max})
}

fn rows(client: &Client, request: Value, limit: usize) -> Vec<Value> {
    let reply = client.0.positions(request.to_string(), &page(0, limit));
    let reply = to_json(reply.unwrap_or_else(|error| panic!("{request}: {error}")));
    assert_eq!(reply["out_of_budget"], false, "{request}");
    list(&reply["positions"]).to_vec()
}

#[test]
fn a_row_has_what_solving_its_position_gives() {
    let recipe = |name, heap| json!({"game": "custom", "recipe": name, "heaps": [heap]});
    let templates = [
        recipe("wythoff", json!([range(0, 9), range(3, 9)])),
        // Most combinations are no bar, and the last is one.
        recipe("chomp", json!([range(1, 4), range(1, 4), range(1, 3)])),
        // The last combination is no position.
        recipe("welter", json!([range(0, 6), range(0, 6)])),
        // No row leads to another of the same heap.
        json!({
            "game": "custom", "state": "n, last", "heaps": [[range(0, 12), range(0, 4)]],
            "rules": "(n - k, k) for k in range(1, 5) if k != last",
        }),
        json!({"game": "custom", "rules": "n // 2 if n; [a, n - 2 - a] for a in range(n)", "heaps": [range(0, 9), range(0, 3)]}),
        json!({"game": "custom", "rules": "n - 1; n - K", "constants": {"K": range(2, 4)}, "heaps": [range(0, 9)]}),
        json!({"game": "custom", "rules": "(n - k) % 11 for k in (2, 3) if n > 0", "heaps": [range(0, 10), 4]}),
    ];
    let client = Client::new();
    for (mut template, play) in
        templates.iter().flat_map(|it| ["normal", "misere"].map(|play| (it.clone(), play)))
    {
        template["play"] = play.into();
        let table = rows(&client, json!({"position": template}), everything().limit);
        assert!(table.len() > 10, "{template}");
        for row in table {
            let solved = client.judge(&row["position"]);
            for key in ["outcome", "grundy", "winning_move_count", "remoteness"] {
                assert_eq!(row[key], solved[key], "{key} of {}", row["position"]);
            }
        }
    }
}

#[test]
fn wythoff_as_typed_rules_to_60_by_60() {
    let (client, heaps) = (Client::new(), [range(0, 60), range(0, 60)]);
    let typed = json!({"position": {"game": "custom", "recipe": "wythoff", "heaps": [heaps]}});
    let built_in = json!({"position": {"game": "wythoff", "heaps": heaps}});
    let [typed, built_in] = [typed, built_in].map(|request| rows(&client, request, 10_000));
    assert_eq!((typed.len(), built_in.len()), (61 * 61, 61 * 61));
    for (row, expected) in typed.iter().zip(built_in) {
        for key in ["grundy", "winning_move_count", "remoteness"] {
            assert_eq!(row[key], expected[key], "{key} of {}", expected["position"]);
        }
    }
}

#[test]
fn lost_positions_are_made_where_no_draw_would_find_one() {
    let (client, billion) = (Client::new(), range(1, 1_000_000_000));
    let lost = |position: Value, ascending: bool| {
        let request = json!({"position": position, "where": {"outcome": "P"}, "seed": "a", "ascending": ascending});
        let found = rows(&client, request.clone(), 20);
        assert_eq!(rows(&Client::new(), request, 5), found[..5]);
        let heaps: Vec<_> = found.iter().map(|row| numbers(&row["position"]["heaps"])).collect();
        assert!(heaps.len() == 20 && heaps.iter().all(|heaps| !ascending || heaps.is_sorted()));
        heaps
    };
    for ascending in [false, true] {
        for heaps in lost(json!({"game": "nim", "heaps": [billion, billion, billion]}), ascending) {
            assert_eq!(heaps[0] ^ heaps[1], heaps[2]);
        }
    }
    let high = range(1 << 40, 1 << 41);
    for heaps in lost(json!({"game": "nim", "heaps": [high, billion, high, 77]}), false) {
        assert!(heaps[0] >= 1 << 40 && heaps[0] ^ heaps[1] ^ heaps[2] == 77 && heaps[3] == 77);
    }
    for heaps in lost(json!({"game": "wythoff", "heaps": [billion, billion]}), true) {
        assert_eq!(heaps[0], ((heaps[1] - heaps[0]) as f64 * 1.618_033_988_749_895) as u64);
    }
}

#[test]
fn a_seed_keeps_the_draws_that_do_find_lost_positions() {
    let heaps = vec![range(1, 8_000); 3];
    let draws = |client: Client| {
        let request = json!({"position": {"game": "nim", "heaps": heaps}, "where": {"outcome": "P"}, "seed": "b"});
        rows(&client, request, 3)
    };
    let drawn = draws(Client::new()).into_iter().map(|row| row["position"]["heaps"].clone());
    assert_eq!(
        Value::from_iter(drawn),
        json!([[5926, 3987, 6325], [508, 5717, 6057], [6477, 4891, 2646]])
    );
    // A budget that runs out first leaves room to make the rest.
    let made = draws(Client::with_limits(|limits| limits.request_work = 5_000_000));
    assert!(made.len() == 3 && made.iter().all(|row| row["outcome"] == "P"));
}
