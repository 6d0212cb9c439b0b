//! What every fuzz target requires of a position that a parser accepted.

use std::sync::LazyLock;

use nim_solver::{Error, ErrorCode, Limits, Options, Outcome, Position, Solver};

/// Small limits keep each input quick, and make refusals common enough to be explored too.
static SOLVER: LazyLock<Solver> = LazyLock::new(|| {
    let mut limits = Limits::default();
    limits.request_work = 1_000_000;
    limits.table_work = 300_000;
    limits.search_states = 200;
    limits.table_cache_bytes = 1 << 20;
    Solver::with_limits(limits)
});

fn options() -> Options {
    let mut options = Options::default();
    options.limit = 3;
    options.explain = true;
    options
}

/// A valid position is answered, or refused because of a limit or of what running its rules finds.
fn within_limits<T>(reply: Result<T, Error>) -> Option<T> {
    let is_expected = |error: &Error| {
        let is_in_rules = error.pointer().is_some_and(|pointer| pointer.ends_with("/rules"));
        error.code() == ErrorCode::LimitExceeded || is_in_rules
    };
    reply.inspect_err(|error| assert!(is_expected(error), "{error}")).ok()
}

/// Checks that the position reads back from its own JSON and gets consistent answers.
pub fn exercise(position: &Position) {
    let json = serde_json::to_string(position).unwrap();
    assert_eq!(Position::from_json(&json).as_ref(), Ok(position), "{json}");

    let Some(analysis) = within_limits(SOLVER.solve(position, &options())) else { return };
    let won = analysis.outcome == Outcome::N;
    assert!(analysis.grundy.is_none_or(|grundy| (grundy != 0) == won), "{json}");
    assert_eq!(analysis.winning_move_count > 0, won && !analysis.game_over, "{json}");
    assert_eq!(analysis.best_move.is_none(), analysis.game_over, "{json}");
    within_limits(SOLVER.line(position, &options()));

    let mut last_winning = options();
    last_winning.offset = analysis.winning_move_count.saturating_sub(1);
    let listed = within_limits(SOLVER.moves(position, &last_winning));
    let entries = listed.iter().flat_map(|list| &list.moves).map(|valued| &valued.entry);
    for entry in entries.chain(&analysis.best_move) {
        let text = serde_json::to_string(&entry.r#move).unwrap();
        let step = position.read_move(&text).unwrap();
        if let Some(played) = within_limits(SOLVER.play(position, &step, &options())) {
            assert_eq!(entry.wins, played.analysis.outcome == Outcome::P, "{json}: {text}");
        }
    }
}

/// Checks that a move, if it can be read, reads back and is played or refused.
pub fn try_move(position: &Position, text: &[u8]) {
    let Ok(step) = position.read_move(text) else { return };
    let json = serde_json::to_string(&step).unwrap();
    assert_eq!(serde_json::to_string(&position.read_move(&json).unwrap()).unwrap(), json);
    match SOLVER.play(position, &step, &options()) {
        Err(error) if error.code() == ErrorCode::IllegalMove => {}
        reply => drop(within_limits(reply)),
    }
}

/// Checks that a sequence, if it is given, has a preperiod exactly when it has a period.
pub fn try_sequence(query: &str) {
    if let Ok(sequence) = SOLVER.sequence(query) {
        assert_eq!(sequence.period.is_some(), sequence.preperiod.is_some(), "{query}");
    }
}

/// Reads a position built around fuzzed text, and exercises it if it is accepted.
pub fn exercise_json(position: &serde_json::Value) {
    match Position::from_json(position.to_string()) {
        Ok(position) => exercise(&position),
        Err(error) => assert_ne!(error.code(), ErrorCode::MalformedJson, "{position}"),
    }
}
