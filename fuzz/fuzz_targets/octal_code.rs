//! The code of an octal game, tried on small heaps and on one that needs a period.
#![no_main]

libfuzzer_sys::fuzz_target!(|code: &str| {
    for (heaps, play) in [([2, 5], "misere"), ([0, 40], "normal"), ([1, i64::MAX], "normal")] {
        nim_solver_fuzz::exercise_json(&serde_json::json!({
            "game": "octal", "play": play, "code": code, "heaps": heaps,
        }));
    }
});
