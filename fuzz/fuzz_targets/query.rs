//! A query string, as a position and as a request for a sequence.
#![no_main]

libfuzzer_sys::fuzz_target!(|query: &str| {
    if let Ok(position) = nim_solver::Position::from_query(query) {
        nim_solver_fuzz::exercise(&position);
    }
    nim_solver_fuzz::try_sequence(query);
});
