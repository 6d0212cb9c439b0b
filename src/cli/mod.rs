//! The command line.

mod ask;
mod environment;
mod exit;
mod games;
mod health;
mod input;
mod options;
mod patience;
mod quotient;
mod rules;
mod sequence;
#[cfg(target_os = "linux")]
mod signals;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::ask::{AskCommand, StrategyCommand};
use self::exit::{Exit, complain};
use crate::api;
use crate::solver::Route;

const EXAMPLES: &str = r#"Examples:
  nim-solver solve nim 3 4 5 --play normal
  nim-solver solve circular_nim circles=12 rows=5 --explain
  nim-solver line '{"game":"wythoff","heaps":[9,12]}'
  nim-solver games
  nim-solver serve --port 8080"#;

const SOLVE_EXAMPLES: &str = r#"Examples:
  nim-solver solve nim 3 4 5 --explain
  nim-solver solve subtraction 30 takes=1,3,4 --skill 0.5
  nim-solver solve positions.jsonl --limit 0 | jq .outcome"#;

const PLAY_EXAMPLE: &str = r#"Example:
  nim-solver play '{"position":{"game":"nim","heaps":[3,4,5]},"move":{"heap":0,"take":2}}'"#;

const REVIEW_EXAMPLE: &str = r#"Example:
  nim-solver review '{"position":{"game":"21","total":15},"moves":[{"say":17},{"say":20}]}'"#;

const POSITIONS_EXAMPLE: &str = r#"Example:
  nim-solver positions '{"position":{"game":"21","total":{"min":0,"max":9}},"where":{"grundy":0}}'"#;

const STRATEGY_EXAMPLES: &str = r#"Examples:
  nim-solver strategy subtraction 10 takes=1,3,4 --claim 'n % 7 in (0, 2)'
  nim-solver strategy '{"game":"custom","recipe":"corner_the_king","heaps":[[7,4]]}'
  nim-solver strategy wythoff 9 12 | jq -r .lost.python"#;

const EXIT_CODES: &str = "\
Exit codes:
  0  Success
  1  A position or rule was refused, or the service is not healthy
  2  The arguments are wrong
  3  A file could not be read or written, or the service could not listen";

/// Exact outcomes, Grundy values and winning moves for Nim-like games.
///
/// With no command, it serves the HTTP API, its docs and the playground. `serve --help` has the
/// flags for that.
#[derive(Debug, Parser)]
#[command(version, before_help = EXAMPLES, after_help = EXIT_CODES, args_conflicts_with_subcommands = true)]
#[command(max_term_width = 100, mut_args = |flag| flag.hide(true))]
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
    #[command(before_help = SOLVE_EXAMPLES, after_help = EXIT_CODES)]
    Solve(AskCommand),
    /// Value every legal move
    Moves(AskCommand),
    /// Check a move and make it
    #[command(before_help = PLAY_EXAMPLE, mut_arg("input", json_input), mut_arg("play", |flag| flag.hide(true)))]
    Play(AskCommand),
    /// Follow best play by both sides
    Line(AskCommand),
    /// Judge each move of a game
    #[command(before_help = REVIEW_EXAMPLE, mut_arg("input", json_input), mut_arg("play", |flag| flag.hide(true)))]
    Review(AskCommand),
    /// Find the positions in a range that pass a test
    #[command(before_help = POSITIONS_EXAMPLE, mut_arg("input", json_input), mut_arg("play", |flag| flag.hide(true)))]
    Positions(AskCommand),
    /// Find who wins from every heap of a game, and check a claim
    #[command(before_help = STRATEGY_EXAMPLES, mut_args = hide_if_about_moves)]
    Strategy(StrategyCommand),
    /// List the games and their fields
    Games(games::GamesCommand),
    /// Print the Grundy values of single heaps, past the service's limits
    #[command(after_help = format!("{}\n\n{EXIT_CODES}", sequence::EXAMPLES))]
    Sequence(sequence::SequenceCommand),
    /// Print the misère quotient of a heap game, past the service's limit on work
    #[command(after_help = format!("{}\n\n{EXIT_CODES}", quotient::EXAMPLES))]
    Quotient(quotient::QuotientCommand),
    /// Print the OpenAPI spec
    Openapi,
    /// Check that a running service answers
    Health(health::HealthCommand),
}

fn json_input(input: Arg) -> Arg {
    input.value_name("REQUEST").help("JSON, or a file of it [default: standard input]")
}

/// A strategy has no moves to page, to number or to choose.
fn hide_if_about_moves(flag: Arg) -> Arg {
    let unused = ["explain", "limit", "offset", "no_positions", "skill", "seed", "count_from"];
    if unused.contains(&flag.get_id().as_str()) { flag.hide(true) } else { flag }
}

/// The whole of the `nim-solver` program.
pub fn run_command_line() -> ExitCode {
    let CommandLine { config, command } = parse_arguments();
    let command = command.unwrap_or(Command::Serve(config));
    #[cfg(target_os = "linux")]
    if !matches!(command, Command::Serve(_)) {
        signals::obey_as_process_one();
    }
    environment::start_log();
    let result = match command {
        Command::Serve(config) => serve(&config),
        Command::Solve(ask) => ask.run(Route::Solve),
        Command::Moves(ask) => ask.run(Route::Moves),
        Command::Play(ask) => ask.run(Route::Play),
        Command::Line(ask) => ask.run(Route::Line),
        Command::Review(ask) => ask.run(Route::Review),
        Command::Positions(ask) => ask.run(Route::Positions),
        Command::Strategy(strategy) => strategy.run(),
        Command::Games(games) => games.run(),
        Command::Sequence(sequence) => sequence.run(),
        Command::Quotient(quotient) => quotient.run(),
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
    let mut parser = environment::without_empty_variables(CommandLine::command());
    // A subcommand reads only its own variables, so that a bad `PORT` does not stop `solve`.
    if std::env::args_os().nth(1).is_some_and(|first| parser.find_subcommand(first).is_some()) {
        parser = parser.mut_args(|flag| flag.env(None));
    }
    CommandLine::from_arg_matches(&parser.get_matches()).unwrap_or_else(|error| error.exit())
}

fn serve(config: &api::Config) -> Result<(), Exit> {
    Ok(api::serve(config)?)
}
