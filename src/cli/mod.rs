//! The command line.

mod exit;
mod health;
mod positions;
mod sequence;
mod solve;
mod text;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::exit::{Exit, complain};
use crate::api;

const EXIT_CODES: &str = "\
Exit codes:
  0  Success
  1  A position or rule was refused, or the service is not healthy
  2  The arguments are wrong
  3  A file could not be read or written, or the service could not listen";

/// Exact outcomes, Grundy values and winning moves for Nim-like games.
///
/// With no command, it serves the HTTP API, its docs and the playground.
#[derive(Debug, Parser)]
#[command(version, after_help = EXIT_CODES, args_conflicts_with_subcommands = true)]
#[command(max_term_width = 100)]
struct CommandLine {
    #[command(flatten)]
    config: api::Config,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Serve the HTTP API (the default)
    Serve(api::Config),
    /// Solve a position, or one on each line
    #[command(after_help = format!("{}\n\n{EXIT_CODES}", solve::EXAMPLES))]
    Solve(solve::SolveCommand),
    /// Print the Grundy values of single heaps, past the service's limits
    #[command(after_help = format!("{}\n\n{EXIT_CODES}", sequence::EXAMPLES))]
    Sequence(sequence::SequenceCommand),
    /// Print the OpenAPI spec
    Openapi,
    /// Check that a running service answers
    Health(health::HealthCommand),
}

/// The whole of the `nim-solver` program.
pub fn run_command_line() -> ExitCode {
    let CommandLine { config, command } = parse_arguments();
    let result = match command.unwrap_or(Command::Serve(config)) {
        Command::Serve(config) => serve(&config),
        Command::Solve(solve) => solve.run(),
        Command::Sequence(sequence) => sequence.run(),
        Command::Openapi => io::stdout().write_all(api::spec_json().as_bytes()).map_err(Exit::Io),
        Command::Health(health) => health.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(Exit::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Exit::Refused) => ExitCode::from(1),
        Err(Exit::Io(error)) => {
            complain(error);
            ExitCode::from(3)
        }
    }
}

fn parse_arguments() -> CommandLine {
    let mut parser = CommandLine::command();
    // A subcommand reads only its own variables, so that a bad `PORT` does not stop `solve`.
    if std::env::args_os().nth(1).is_some_and(|first| parser.find_subcommand(first).is_some()) {
        parser = parser.mut_args(|flag| flag.env(None));
    }
    CommandLine::from_arg_matches(&parser.get_matches()).unwrap_or_else(|error| error.exit())
}

fn serve(config: &api::Config) -> Result<(), Exit> {
    // actix logs an error for each client that misbehaves, which would let anyone fill the log.
    let filter = "warn,actix_http=off,nim_solver=info";
    env_logger::init_from_env(env_logger::Env::default().default_filter_or(filter));
    Ok(api::serve(config)?)
}
