//! A position as a query string.
#![no_main]

libfuzzer_sys::fuzz_target!(|query: &str| {
    if let Ok(position) = nim_solver::Position::from_query(query) {
        nim_solver_fuzz::exercise(&position);
    }
});
