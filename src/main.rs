//! The `nim-solver` program.

/// Faster than the system's allocator, and it reuses across threads what one of them has freed.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    nim_solver::run_command_line()
}
