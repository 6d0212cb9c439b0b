//! Quotients as they are written out.

use nim_solver::{ErrorCode, Solver};
use serde_json::json;

#[test]
fn the_quotient_of_nim_heaps_up_to_3() {
    let reply = Solver::new().quotient("game=nim&heap=3").unwrap();
    let expected = json!({
        "game": "nim", "play": "misere", "heap": 3, "order": 6, "p_count": 2,
        "changes": [{"heap": 1, "order": 2}, {"heap": 2, "order": 6}],
        "period": null, "preperiod": null, "normal_past": null,
        "generators": ["a", "b"], "relations": ["a2=1", "b3=b"], "p_portion": ["a", "b2"],
        "values": ["1", "a", "b", "ab"],
    });
    assert_eq!(json!(reply), expected);
}

#[test]
fn without_a_heap_it_goes_as_far_as_it_can() {
    let solver = Solver::new();
    for (query, heap, order, period, normal_past) in [
        ("game=octal&code=0.123", 12, 20, Some(5), None),
        ("game=circular_nim&max_take=2", 167, 40, Some(12), Some(25)),
        ("game=twenty_one", 7, 6, Some(4), None),
        ("game=subtraction&takes=1,2,3", 7, 6, Some(4), None),
        ("game=grundys_game", 28, 48, None, None),
    ] {
        let reply = solver.quotient(query).unwrap();
        let found = (reply.heap, reply.order, reply.period, reply.normal_past);
        assert_eq!(found, (heap, order, period, normal_past), "{query}");
        assert_eq!(reply.values.len() as u64, heap + 1);
    }
}

#[test]
fn a_partial_quotient_shows_nothing_of_larger_heaps() {
    let warm = Solver::new();
    warm.quotient("game=kayles").unwrap();
    for heap in [0, 26, 51, 52, 166, 167, 1_000] {
        let query = format!("game=kayles&heap={heap}");
        let reply = warm.quotient(&query).unwrap();
        assert_eq!(json!(reply), json!(Solver::new().quotient(&query).unwrap()));
        assert_eq!(
            (reply.normal_past.is_some(), reply.period.is_some()),
            (heap >= 52, heap >= 167)
        );
    }
}

#[test]
fn rules_that_spell_a_game_have_its_quotient() {
    let solver = Solver::new();
    let rules = "[a, n - 2 - a] for a in range(n - 1)";
    let custom = solver.quotient(&format!("game=custom&rules={rules}&heap=26")).unwrap();
    let octal = solver.quotient("game=dawsons_kayles&heap=26").unwrap();
    assert_eq!((custom.heap, custom.order, &custom.changes), (26, 144, &octal.changes));
    assert_eq!((custom.values, custom.p_portion), (octal.values, octal.p_portion));
    // Here a heap of 0 has a move.
    assert_eq!(solver.quotient("game=custom&rules=[]&heap=1").unwrap().values, ["a", "a"]);
}

#[test]
fn refusals_name_their_cause() {
    for (query, code, words) in [
        ("game=grundys_game&heap=29", ErrorCode::LimitExceeded, "heap of 28"),
        ("game=kayles&play=normal", ErrorCode::Unsupported, "misère"),
        ("game=custom&rules=n-1&heap=1001", ErrorCode::LimitExceeded, "heap of 1000"),
        ("game=custom&rules=5 if n == 3", ErrorCode::Unsupported, "smaller counts"),
        ("game=wythoff", ErrorCode::Unsupported, "wythoff"),
        ("game=kayles&heap=-1", ErrorCode::InvalidQuery, "heap"),
    ] {
        let error = Solver::new().quotient(query).unwrap_err();
        assert_eq!(error.code(), code, "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_quotient_of_listed_moves_names_the_heap_at_which_the_list_ends() {
    let error = Solver::new().quotient("game=custom&rules=n-1&heap=1001").unwrap_err();
    assert_eq!(error.limit(), Some("quotient_heap"), "{error}");
}
