//! The fields `coins` and `valid`.

use nim_solver::{ErrorCode, Position};
use serde_json::{Value, json};

use super::{custom, leaves, recipe, with};
use crate::client::{Client, bare, everything, list, numbers, read, to_json};

#[test]
fn heads_on_one_place_cancel() {
    let client = Client::new();
    let misere = |name, heads| client.judge(&with(recipe(name, heads), "play", json!("misere")));
    assert_eq!(misere("turning_turtles", json!([1, 2]))["outcome"], "P");
    assert_eq!(misere("mock_turtles", json!([1, 2, 3]))["outcome"], "P");

    let turtles = |heads| recipe("turning_turtles", heads);
    assert_eq!(
        client.judge(&turtles(json!([5, 2, 5, 1, 5, 2])))["position"]["heaps"],
        json!([5, 1])
    );
    let played = client.play(&turtles(json!([1, 4])), &json!({"heap": 1, "leave": [3, 1, 3]}));
    assert_eq!(played["played"]["move"], json!({"heap": 1, "leave": [1]}));
    assert_eq!(played["played"]["text"], "Turn coins 1 and 4.");
    assert_eq!(played["analysis"]["game_over"], true);

    let pairs =
        custom("[a, b] for a in range(n) for b in range(n); [0, 2, 0] if n > 2", json!([3]));
    let rows = json!([[], [0, 1], [0, 2], [1, 2], [2]]);
    assert_eq!(sorted_leaves(&with(pairs, "coins", json!(true))), rows);
}

fn sorted_leaves(position: &Value) -> Value {
    let mut all = list(&leaves(position)).to_vec();
    all.sort_by_key(numbers);
    all.into()
}

#[test]
fn the_values_of_a_long_row_still_add_up() {
    let (client, heads) = (Client::new(), Vec::from_iter((0..600u64).filter(|n| n % 7 < 3)));
    let value = |heads: &[u64]| heads.iter().fold(0, |sum, place| sum ^ (place + 1));
    let reply = client.solve(&recipe("turning_turtles", json!(heads)), &everything());
    assert_eq!(reply["grundy"], value(&heads));
    let after = |entry: &Value| numbers(&entry["position"]["heaps"]);
    let wins: Vec<_> = list(&reply["winning_moves"]).iter().map(after).collect();
    assert!(wins.iter().all(|row| value(row) == 0));
    assert!(wins.iter().any(|row| row.len() == heads.len() - 2), "a win cancels a head");
}

#[test]
fn a_drawing_is_the_places_of_its_heads() {
    let clean = read(&recipe("ruler", json!([1, 4]))).unwrap();
    for drawing in [json!("THTTH"), json!(" th tth t"), json!("T,H,T,T,H"), json!(["TH", "TTH"])] {
        assert_eq!(read(&recipe("ruler", drawing)).unwrap(), clean);
    }
    assert_eq!(Position::from_query("game=custom&recipe=ruler&heaps=THTTH").unwrap(), clean);
    assert_eq!(to_json(read(&recipe("ruler", json!("TT"))).unwrap())["heaps"], json!([]));
    for (position, words) in [
        (recipe("ruler", json!("THXT")), "only `H`"),
        (recipe("ruler", json!("TH,3")), "mixes"),
        (recipe("nimble", json!("THT")), "not for coins"),
    ] {
        let error = read(&position).unwrap_err();
        assert_eq!(error.pointer(), Some("/heaps"));
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_row_in_zeros_and_ones_is_not_taken_for_places() {
    let long = "1011".repeat(6);
    for (row, drawing) in [
        (json!("01001"), "THTTH"),
        (json!(["01001"]), "THTTH"),
        (json!([0, 1, 0, 0, 1]), "THTTH"),
        (json!("0 1 0 0 1"), "THTTH"),
        (json!("1001"), "HTTH"),
        (json!(110), "HHT"),
        (json!(long), &"HTHH".repeat(6)),
    ] {
        let error = read(&recipe("ruler", row)).unwrap_err();
        assert_eq!(error.pointer(), Some("/heaps"));
        assert!(error.to_string().contains(&format!("`{drawing}`")), "{error}");
    }
    assert!(Position::from_query("game=custom&recipe=ruler&heaps=1011").is_err());
    for places in [json!([1001]), json!(["1000000000000000001"]), json!("1000"), json!([1, 0])] {
        assert!(read(&recipe("ruler", places.clone())).is_ok(), "{places}");
    }
    assert!(read(&recipe("nimble", json!([0, 1, 0, 0, 1]))).is_ok());
}

#[test]
fn replies_hold_each_field_only_when_it_is_set() {
    let fields = |position: Value| {
        let written = to_json(read(&position).unwrap());
        assert_eq!(to_json(read(&written).unwrap()), written);
        (written.get("coins").cloned(), written.get("valid").is_some())
    };
    assert_eq!(fields(recipe("ruler", json!([1]))), (Some(json!(true)), false));
    assert_eq!(fields(recipe("chomp", json!([[1]]))), (None, true));
    let blank = with(with(custom("n - 1", json!([1])), "coins", json!(false)), "valid", json!(" "));
    assert_eq!(fields(blank), (None, false));
}

/// A saved position has the rules of its recipe spelled out, and stays the game that they say.
#[test]
fn rules_without_coins_keep_their_heaps_apart() {
    let saved = with(custom("[]; m for m in range(n)", json!([1, 1])), "play", json!("misere"));
    let reply = Client::new().judge(&saved);
    assert_eq!((&reply["position"]["heaps"], &reply["outcome"]), (&json!([1, 1]), &json!("P")));
}

#[test]
fn a_heap_that_fails_valid_is_no_position() {
    let client = Client::new();
    let in_sum = json!({"game": "sum", "parts": [recipe("welter", json!([[1, 2], [4, 1, 4]]))]});
    for (position, pointer) in [
        (recipe("chomp", json!([[2, 5, 3]])), "/heaps/0"),
        (recipe("silver_dollar", json!([[3, 3]])), "/heaps/0"),
        (in_sum, "/parts/0/heaps/1"),
    ] {
        let error = client.refusal(&position, ErrorCode::InvalidPosition);
        assert_eq!(error.pointer(), Some(pointer));
        assert!(error.to_string().contains("fails `valid`"), "{error}");
    }
}

#[test]
fn a_result_that_fails_valid_is_no_move() {
    let client = Client::new();
    // Each pair is the same game, with the condition in `valid` and in the rules.
    let pairs = [
        ("n - k for k in range(1, 9)", "n - k for k in range(1, 9) if (n - k) % 5 != 2"),
        ("n // 2 if n; n - 9", "m for m in [n // 2, n - 9] if n and m % 5 != 2"),
        (
            "[a, n - 1 - a] for a in range(n)",
            "[a, n - 1 - a] for a in range(n) if a % 5 != 2 and (n - 1 - a) % 5 != 2",
        ),
    ];
    for (rules, spelled_out) in pairs {
        for (play, heaps) in [("normal", json!([300, 41])), ("misere", json!([4, 9, 10]))] {
            let position = |rules| with(custom(rules, heaps.clone()), "play", json!(play));
            let filtered = with(position(rules), "valid", json!("# Not 2 or 7\nn % 5 != 2\n"));
            let moves = |position: &Value| client.moves(position, &bare(0, 1_000))["moves"].clone();
            let values = |position: &Value| {
                let value = |entry: &Value| (entry["move"].clone(), entry["grundy"].clone());
                Vec::from_iter(list(&moves(position)).iter().map(value))
            };
            assert_eq!(values(&filtered), values(&position(spelled_out)), "{filtered}");
        }
    }
    let guarded = with(custom("n - 1; n - 2", json!([3])), "valid", json!("n != 2"));
    let error = client.try_play(&guarded, &json!({"heap": 0, "leave": [2]})).unwrap_err();
    assert_eq!(error.code(), ErrorCode::IllegalMove);
}

#[test]
fn a_mistake_in_valid_points_there() {
    let client = Client::new();
    for (valid, words) in [
        ("n = 2", "column 3"),
        ("k > 0", "`k` is not defined"),
        ("n > 0; n < 9", "`and`"),
        ("n > k for k in [1]", "`all("),
        ("9 // (n - 3)", "with the heap 3"),
        ("[0] * 10**9", "`rule_items`"),
    ] {
        let position = with(custom("n - 1", json!([5])), "valid", json!(valid));
        let error = client.try_solve(&position, &bare(0, 0)).unwrap_err();
        assert_eq!(error.pointer(), Some("/valid"), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn what_has_no_meaning_is_refused() {
    let solver = Client::new().0;
    let gap = "game=custom&rules=n-1;n-2&valid=n!=2";
    assert_eq!(solver.sequence(&format!("{gap}&from=3&count=3")).unwrap().values, [0, 1, 2]);
    for (error, pointer) in [
        (solver.sequence(gap).unwrap_err(), "/valid"),
        (solver.quotient(gap).unwrap_err(), "/valid"),
        (solver.quotient("game=custom&recipe=ruler").unwrap_err(), "/coins"),
    ] {
        assert_eq!((error.code(), error.pointer()), (ErrorCode::Unsupported, Some(pointer)));
    }
    for (key, value) in [("coins", json!(true)), ("valid", json!("n < 9"))] {
        let error = read(&with(recipe("nimble", json!([1])), key, value)).unwrap_err();
        assert_eq!(error.pointer(), Some("/recipe"));
    }
}
