//! A position as JSON, then optionally `|` and a move.
#![no_main]

use nim_solver::Position;
use nim_solver_fuzz::{exercise, try_move};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut texts = bytes.splitn(2, |&byte| byte == b'|');
    if let Ok(position) = Position::from_json(texts.next().unwrap_or_default()) {
        exercise(&position);
        try_move(&position, texts.next().unwrap_or_default());
    }
});
