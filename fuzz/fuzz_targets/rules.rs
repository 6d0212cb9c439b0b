//! The rules of a custom game, tried on counts and on linked heaps.
#![no_main]

libfuzzer_sys::fuzz_target!(|rules: &str| {
    let cases = [
        ("n", "misere", serde_json::json!([2, 3])),
        ("n", "normal", serde_json::json!([12])),
        ("n", "normal", serde_json::json!([[2, 1, 1]])),
        ("n, k", "normal", serde_json::json!([[3, i64::MAX]])),
    ];
    for (state, play, heaps) in cases {
        nim_solver_fuzz::exercise_json(&serde_json::json!({
            "game": "custom", "play": play, "state": state, "rules": rules, "heaps": heaps,
            "constants": {"c": [1, -2, [3, []]]},
        }));
    }
});
