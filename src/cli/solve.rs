//! `nim-solver solve`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, value_parser};

use super::exit::{Exit, complain};
use super::{positions, text};
use crate::api::WorkLimits;
use crate::budget::Cutoff;
use crate::solver::{PAGE_ENTRIES, Problem, Question, Request};
use crate::{Error, Options, Position, Solver};

pub(super) const EXAMPLES: &str = r#"Examples:
  nim-solver solve '{"game":"nim","heaps":[5,4,3,4]}' --explain
  nim-solver solve positions.jsonl --limit 0 | jq .outcome"#;

#[derive(Debug, Args)]
pub(super) struct SolveCommand {
    /// JSON, or the name of a file that holds it [default: standard input]
    #[arg(value_name = "POSITION", conflicts_with = "file")]
    input: Option<PathBuf>,
    /// Read this file, whatever its name looks like
    #[arg(short, long, value_name = "PATH")]
    file: Option<PathBuf>,
    /// [default: text on a terminal, else json]
    #[arg(long)]
    format: Option<AnswerFormat>,
    /// Say why the answer holds
    #[arg(long)]
    explain: bool,
    /// The most winning moves to list
    #[arg(long, value_name = "N", default_value_t = Options::default().limit as u64)]
    #[arg(value_parser = value_parser!(u64).range(..=PAGE_ENTRIES.value))]
    limit: u64,
    /// Winning moves to skip
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: u128,
    /// Leave out the position after each move
    #[arg(long)]
    no_positions: bool,
    /// How JSON gives integers above 2^53-1
    #[arg(long, value_name = "FORM", default_value = "number", value_parser = ["number", "string"])]
    big: String,
    #[command(flatten)]
    work: WorkLimits,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum AnswerFormat {
    Text,
    Json,
}

impl SolveCommand {
    pub fn run(&self) -> Result<(), Exit> {
        let solver = Solver::with_limits((&self.work).into());
        let mut out = io::stdout().lock();
        let as_text = self.format.map_or(out.is_terminal(), |format| format == AnswerFormat::Text);
        let (mut answered, mut refused) = (false, false);
        positions::for_each(self.open()?, |position, line| {
            match position.and_then(Position::read).and_then(|at| self.answer(&solver, at, as_text))
            {
                Ok(answer) => {
                    if as_text && answered {
                        writeln!(out)?;
                    }
                    answered = true;
                    out.write_all(&answer)
                }
                Err(error) => {
                    refused = true;
                    complain(text::refusal(&error, line));
                    if as_text { Ok(()) } else { writeln!(out, "{}", as_batch_error(&error)) }
                }
            }
        })?;
        if refused { Err(Exit::Refused) } else { Ok(()) }
    }

    fn open(&self) -> io::Result<Box<dyn BufRead + '_>> {
        let written = self.input.as_ref().map(|input| input.as_os_str().as_encoded_bytes());
        let is_json = |text: &&[u8]| matches!(text.trim_ascii().first(), None | Some(b'{' | b'['));
        if let Some(json) = written.filter(is_json) {
            return Ok(Box::new(json));
        }
        match self.file.as_ref().or(self.input.as_ref()) {
            Some(path) if path != Path::new("-") => match File::open(path) {
                Ok(file) => Ok(Box::new(BufReader::new(file))),
                Err(error) => Err(io::Error::other(format!("cannot read {path:?}: {error}"))),
            },
            _ => {
                if io::stdin().is_terminal() {
                    eprintln!("Type positions as JSON, one on each line. Ctrl-D ends.");
                }
                Ok(Box::new(io::stdin().lock()))
            }
        }
    }

    fn answer(&self, solver: &Solver, position: Position, as_text: bool) -> Result<Vec<u8>, Error> {
        let Self { offset, explain, .. } = *self;
        let (limit, big_as_string) = (self.limit as usize, self.big == "string");
        let options = Options {
            limit,
            offset,
            explain,
            positions: !self.no_positions && !as_text,
            big_as_string,
        };
        if as_text {
            return Ok(text::Report(&solver.solve(&position, &options)?).to_string().into());
        }
        solver.answer(&Request { question: Question::Solve(position), options }, Cutoff::Never)
    }
}

fn as_batch_error(error: &Error) -> String {
    let problem = serde_json::to_string(&Problem::from(error)).expect("a problem is plain data");
    format!(r#"{{"error":{problem}}}"#)
}
