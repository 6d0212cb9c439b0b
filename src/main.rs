//! The `nim-solver` program.

use alloc_metrics::MetricAlloc;
use mimalloc::MiMalloc;

/// mimalloc is faster than the system's allocator, and reuses across threads what one of them has
/// freed. The wrapper counts each thread's bytes, so that the service knows which request holds most.
#[global_allocator]
static ALLOCATOR: MetricAlloc<MiMalloc> = MetricAlloc::new(MiMalloc);

fn main() -> std::process::ExitCode {
    nim_solver::run_command_line()
}
