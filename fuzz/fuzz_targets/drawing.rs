//! Drawings of circles, separated by commas.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let circles: Vec<&str> = text.split(',').collect();
    for (max_take, play) in [(3, "misere"), (5, "normal")] {
        nim_solver_fuzz::exercise_json(&serde_json::json!({
            "game": "circular_nim", "play": play, "circles": circles, "max_take": max_take,
        }));
    }
});
