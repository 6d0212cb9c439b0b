//! The `nim-solver` program.

fn main() -> std::process::ExitCode {
    nim_solver::run_command_line()
}
