//! The rules of a custom game, tried on counts and on linked heaps, on coins, and as `valid`.
#![no_main]

libfuzzer_sys::fuzz_target!(|rules: &str| {
    let cases = [
        ("n", "misere", serde_json::json!([2, 3])),
        ("n", "normal", serde_json::json!([12])),
        ("n", "normal", serde_json::json!([[2, 1, 1]])),
        ("n, k", "normal", serde_json::json!([[3, i64::MAX]])),
    ];
    nim_solver_fuzz::exercise_json(&serde_json::json!({
        "game": "custom", "play": "misere", "coins": true, "rules": rules, "heaps": [1, 3],
    }));
    nim_solver_fuzz::exercise_json(&serde_json::json!({
        "game": "custom", "rules": "n - 1; [n // 2, 0] if n", "valid": rules, "heaps": [9],
    }));
    for (state, play, heaps) in cases {
        nim_solver_fuzz::exercise_json(&serde_json::json!({
            "game": "custom", "play": play, "state": state, "rules": rules, "heaps": heaps,
            "constants": {"c": [1, -2, [3, []]]},
        }));
    }
});
