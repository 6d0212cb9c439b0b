//! Fibonacci Nim: one heap, and each move may take up to double the last.

mod rules;
mod solution;

pub(super) use rules::FibonacciNim;
use rules::FibonacciSetup;

use super::GameInfo;
use super::game::Game;
use super::value_table::VALUED_HEAP;
use crate::error::Result;

impl Game for FibonacciNim {
    type Setup = FibonacciSetup;

    const INFO: GameInfo = GameInfo {
        name: "fibonacci_nim",
        title: "Fibonacci Nim",
        rules: "Take 1 to `max_take` tokens from the heap. The next player may take up to double \
                what you took. The first move may not take the whole heap.",
        limits: &[VALUED_HEAP],
        example: r#"{"game":"fibonacci_nim","heap":20}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: FibonacciSetup) -> Result<Self> {
        let FibonacciSetup { heap, max_take } = setup;
        Ok(Self { heap, max_take: max_take.unwrap_or(heap.saturating_sub(1)).min(heap) })
    }
}
