//! How a custom position and its moves are read and written.

use nim_solver::{ErrorCode, Position};
use serde_json::{Value, json};

use super::{custom, leaves, recipe, with};
use crate::client::{Client, read, to_json};

#[test]
fn moves_keep_the_rules_order_and_come_once() {
    let rules = "r for r in [[2, 1], -1, (1, 2), [1, 2], 3, [3], [], (3,), [(2, 1), -1]] if n == 9";
    assert_eq!(leaves(&custom(rules, json!([9]))), json!([[2, 1], [[1, 2]], [3], [], [[3]]]));
}

#[test]
fn rules_as_people_type_them_mean_the_same() {
    let clean = leaves(&custom("n - 2*k for k in [1, 2] if k <= n; n - 1", json!([7])));
    for rules in [
        "\u{feff}n − 2×k for k in [1, 2] if k ≤ n；\u{a0}ｎ－１;",
        "# Take 2 or 4\r\nn - 2*k\r\n\tfor k in [1,\r\n 2,]\r\n  if k <= n\r\n\r\nn - 1\r\n",
        "n - \\\n 2*größe for größe in (1, 2);;n-True",
    ] {
        assert_eq!(leaves(&custom(rules, json!([7]))), clean, "{rules}");
    }
}

#[test]
fn a_link_and_a_recipe_are_spelled_out() {
    let spelled = json!({
        "game": "custom", "play": "normal", "heaps": [[3, 0]], "state": "n, last",
        "rules": "(n - k, k) for k in steps[0]", "constants": {"steps": [[1, 2], -3]},
    });
    let link = "game=custom&heaps=[[3,0]]&state=n,+last&rules=(n+-+k,+k)+for+k+in+steps[0]\
                &constants={\"steps\":[[1,\"2\"],\"-3\"]}";
    assert_eq!(to_json(Position::from_query(link).unwrap()), spelled);
    let position =
        to_json(Position::from_query("game=custom&recipe=Lasker's+Nim&heaps=2,5").unwrap());
    assert!(position["rules"].as_str().unwrap().starts_with("m for m in range(n);"));
    assert_eq!((&position["heaps"], position.get("recipe")), (&json!([2, 5]), None));
}

#[test]
fn a_game_that_names_a_recipe_gets_the_request_to_send() {
    let client = Client::new();
    for name in ["chomp", "Moore's Nim", "subtract-a-square"] {
        let error = client.refusal(&json!({"game": name}), ErrorCode::InvalidPosition);
        assert_eq!(error.pointer(), Some("/game"));
        let detail = error.to_string();
        let request = &detail[detail.find('{').unwrap()..=detail.rfind('}').unwrap()];
        assert_eq!(client.judge(&request.parse().unwrap())["outcome"], "N", "{detail}");
    }
}

#[test]
fn a_bad_field_is_named() {
    let plain = || custom("n - 1", json!([1]));
    let cases = [
        (json!({"game": "custom", "heaps": [1]}), "/rules", "missing"),
        (with(plain(), "recipe", json!("chomp")), "/recipe", "not both"),
        (recipe("chmop", json!([])), "/recipe", "Did you mean `chomp`?"),
        (recipe("chomp", json!([4, 4])), "/heaps/0", "a list of counts"),
        (recipe("wythoff", json!([[1, 2], [3]])), "/heaps/1", "2 names"),
        (custom("n - 1", json!([1, -2])), "/heaps/1", "negative"),
        (custom("n - 1", json!([[1, [2]]])), "/heaps/0/1", "flat list"),
        (with(plain(), "constants", json!({"k": 1.5})), "/constants/k", "fractional"),
        (with(plain(), "constants", json!({"2k": 1})), "/constants/2k", "letter"),
        (with(plain(), "constants", json!({"n": 1})), "/state", "two things"),
        (
            with(recipe("moores_nim", json!([])), "constants", json!({"K": 3})),
            "/constants/K",
            "`k`",
        ),
    ];
    for (position, pointer, words) in cases {
        let error = read(&position).unwrap_err();
        assert_eq!((error.code(), error.pointer()), (ErrorCode::InvalidPosition, Some(pointer)));
        assert!(error.to_string().contains(words), "{position}: {error}");
    }
    let twice = r#"{"game":"custom","rules":"n-k","heaps":[],"constants":{"k":1,"k":2}}"#;
    assert!(Position::from_json(twice).unwrap_err().to_string().contains("repeated"));
}

#[test]
fn a_move_may_list_its_heaps_in_any_order() {
    let (client, position) = (Client::new(), recipe("laskers_nim", json!([4, 5])));
    let played = client.play(&position, &json!({"heap": 1, "leave": [4, 1]}));
    assert_eq!(played["analysis"]["position"]["heaps"], json!([4, 4, 1]));
    let error = client.try_play(&position, &json!({"heap": 1, "leave": [4, 4]})).unwrap_err();
    assert_eq!((error.code(), error.pointer()), (ErrorCode::IllegalMove, Some("/move/leave")));
}

#[test]
fn a_sequence_has_both_conventions_and_needs_a_state_of_one_number() {
    let solver = Client::new().0;
    let values = |query: &str| solver.sequence(&format!("game=custom&{query}")).map(|s| s.values);
    assert_eq!(values("rules=n-1;n-2&count=6").unwrap(), [0, 1, 2, 0, 1, 2]);
    assert_eq!(values("rules=n-1;n-2&count=6&play=misere").unwrap(), [1, 0, 2, 1, 0, 2]);
    assert_eq!(values("rules=n%2B1+if+n%252&count=4").unwrap(), [0, 1, 0, 1]);
    assert_eq!(values("rules=n//2+if+n&from=1152921504606846975&count=2").unwrap(), [0, 1]);
    assert_eq!(values("rules=n-1&count=0").unwrap(), [0; 0]);
    for query in ["recipe=wythoff", "recipe=chomp"] {
        assert!(values(query).is_err(), "{query}");
    }
    assert_eq!(values("recipe=wythoff").unwrap_err().code(), ErrorCode::Unsupported);
}

#[test]
fn constants_and_the_rules_of_a_sum_are_bounded() {
    let limit =
        |position: &Value| read(position).err().map(|error| error.limit().unwrap().to_owned());
    let mut position = custom("n - 1", json!([1]));
    position["constants"] = json!({"a": [vec![0; 49_999]], "b": vec![0; 50_000]});
    assert_eq!(limit(&position), None);
    position["constants"]["c"] = json!([0]);
    assert_eq!(limit(&position).as_deref(), Some("constant_items"));
    position["constants"] = json!({"a": vec![0; 100_000]});
    let sum = |parts: Vec<Value>| json!({"game": "sum", "parts": parts});
    assert_eq!(limit(&sum(vec![position; 11])).as_deref(), Some("heaps"));

    let long = |last: usize| custom(&format!("{}n-{last}", "n-1;".repeat(990)), json!([]));
    assert_eq!(limit(&sum(vec![long(1); 300])), None, "equal rules are compiled once");
    assert_eq!(limit(&sum((0..450).map(long).collect())).as_deref(), Some("request_bytes"));
}

#[test]
fn positions_are_equal_only_under_equal_rules() {
    let [a, b, other] = ["n - 1", "n - 1", "n - 2"].map(|rules| read(&custom(rules, json!([1]))));
    // A second comparison uses what the first one found.
    for _ in 0..2 {
        assert_eq!(a, b);
        assert_ne!(a, other);
    }
}

#[test]
fn a_list_among_the_constants_equals_a_tuple_of_the_same_items() {
    let holds = |condition: &str| {
        let position = custom(&format!("0 if n and {condition}"), json!([1]));
        let constants = json!({"barred": [[1, 1], []], "row": [1, 2], "deep": [[[1], 2]]});
        leaves(&with(position, "constants", constants)) == json!([[0]])
    };
    for condition in [
        "(n, 1) in barred and [n, 1] in barred and () in barred and ((1,), 2) in deep",
        "row == (1, 2) == row and row == [1, 2] and row in [(1, 2)]",
        "(1, 1) < row <= (1, 2) and max(row, (1, 3)) == (1, 3)",
        "row[::-1] == (2, 1) and row[1:] == (2,) and [0] + row == (0, 1, 2) and row * 2 == (1, 2) * 2",
        "barred.index(()) == 1 and barred.count((1, 1)) == 1",
        "(1, 2) not in barred and [1, 2] == (1, 2) and list(row) == (1, 2) and row != 1",
    ] {
        assert!(holds(condition), "{condition}");
    }
    assert!(!holds("(n, 1) not in barred"));
}

#[test]
fn calls_unpack_and_methods_work_as_in_python() {
    for (expression, value) in [
        ("list(product(*[range(2), (5,)]))", "[(0, 5), (1, 5)]"),
        ("list(product((x for x in [1, 2]), repeat=2))", "[(1, 1), (1, 2), (2, 1), (2, 2)]"),
        ("list(product(range(10**18), repeat=0))", "[()]"),
        ("list(zip(*zip([1, 2], [3, 4])))", "[(1, 2), (3, 4)]"),
        ("max(1, *[7, 3], 2), max(*[[4, 5]]), gcd(*[]), range(*(1, 3))", "7, 5, 0, range(1, 3)"),
        ("(4, 5, 4).index(4), range(9, 0, -3).index(3), [4, 5, 4].count(4)", "0, 2, 2"),
        ("(-5).bit_length(), (-5).bit_count(), (0).bit_length(), -n.bit_count()", "3, 2, 0, -1"),
    ] {
        let rules = format!("0 if n and ({expression}) == ({value})");
        assert_eq!(leaves(&custom(&rules, json!([1]))), json!([[0]]), "{expression}");
    }
}
