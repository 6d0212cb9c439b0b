//! Allocations for one answer, from JSON text to JSON text, once the tables are built.

use std::alloc::System;

use nim_solver::{Options, Position, Solver};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// A name, a position and the most allocations that it may take.
const CASES: [(&str, &str, usize); 2] = [
    ("Four Nim heaps", r#"{"game":"nim","heaps":[105,104,103,104]}"#, 20),
    ("Two rows of Circular Nim", r#"{"game":"circular_nim","rows":[31,44]}"#, 60),
];

fn main() {
    let (solver, mut reply) = (Solver::new(), Vec::with_capacity(1 << 16));
    for (name, json, target) in CASES {
        let mut answer = || {
            let region = Region::new(ALLOCATOR);
            let position = Position::from_json(json).unwrap();
            let analysis = solver.solve(&position, &Options::default()).unwrap();
            reply.clear();
            serde_json::to_writer(&mut reply, &analysis).unwrap();
            let change = region.change();
            (change.allocations + change.reallocations, analysis.winning_move_count)
        };
        answer();
        let (count, moves) = answer();
        println!("{name}, {moves} winning moves: {count} allocations (target: at most {target})");
        assert!(count <= target, "{name} misses its target");
    }
}
