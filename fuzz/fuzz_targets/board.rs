//! The rows of a Northcott board, separated by commas.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let board: Vec<&str> = text.split(',').collect();
    for to_move in ["blue", "red"] {
        nim_solver_fuzz::exercise_json(&serde_json::json!({
            "game": "northcott", "board": board, "to_move": to_move,
        }));
    }
});
