//! The rules of a custom game on heaps that only a proof reaches, against a search of small ones.
#![no_main]

use std::sync::LazyLock;

use nim_solver::{Limits, Options, Outcome, Position, Solver};
use serde_json::{Value, json};

const HUGE: u64 = 1_000_000_000_000_000_003;

/// Enough work for a simple proof, and no more.
static SOLVER: LazyLock<Solver> = LazyLock::new(|| {
    let mut limits = Limits::default();
    limits.request_work = 20_000_000;
    limits.table_work = 3_000_000;
    limits.table_cache_bytes = 1 << 20;
    Solver::with_limits(limits)
});

libfuzzer_sys::fuzz_target!(|rules: &str| {
    let mut options = Options::default();
    options.limit = 2;
    let cases = [("n", json!(37), json!(HUGE)), ("n, k", json!([9, 5]), json!([HUGE, HUGE / 3]))];
    for (state, small, huge) in cases {
        let solve = |heaps: Value, play: &str| {
            let position = json!({"game": "custom", "play": play, "state": state, "rules": rules, "heaps": heaps});
            let position = Position::from_json(position.to_string()).ok()?;
            let reply = SOLVER.solve(&position, &options);
            if let Err(error) = &reply {
                assert!(!error.to_string().contains("a fault in the solver"), "{error}");
            }
            Some((position, reply.ok()?))
        };
        // Two equal heaps cancel, and leave the proof to value the small one.
        if let Some((_, proved)) = solve(json!([small, huge, huge]), "normal")
            && let Some((_, searched)) = solve(json!([small]), "normal")
        {
            assert_eq!(proved.grundy, searched.grundy, "{state}: {rules}");
        }
        for play in ["normal", "misere"] {
            let Some((position, analysis)) = solve(json!([huge]), play) else { continue };
            for entry in analysis.winning_moves.iter().chain(&analysis.best_move) {
                if let Ok(played) = SOLVER.play(&position, &entry.r#move, &options) {
                    assert_eq!(entry.wins, played.analysis.outcome == Outcome::P, "{rules}");
                }
            }
        }
    }
});
