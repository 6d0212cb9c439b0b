//! The commands that put one route's question, with no server.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::{Exit, complain};
use super::input;
use super::options::OptionFlags;
use super::patience::{LimitFlags, PatientSolver};
use crate::Options;
use crate::error::{Error, Result};
use crate::games::{EDGES, find_game};
use crate::input::{Object, Query, Value, decode, find_name, is_same_name};
use crate::limits::{HEAPS, Limit};
use crate::prose::printable;
use crate::solver::{ReplyFormat, Request, Route};

/// Contests pose a million heaps or edges, which is more than the service has memory for.
const LONG_LISTS: &[Limit] =
    &[Limit { value: 2_000_000, ..HEAPS }, Limit { value: 2_000_000, ..EDGES }];

#[derive(Debug, Args)]
pub(super) struct AskCommand {
    /// A game and its fields, as in `nim 3 4 5`; or JSON; or a file of JSON [default: standard input]
    #[arg(value_name = "POSITION", conflicts_with = "file")]
    input: Vec<PathBuf>,
    /// Read this file, whatever its name looks like
    #[arg(short, long, value_name = "PATH")]
    file: Option<PathBuf>,
    /// normal or misere, for a position that states none [default: the game's own]
    #[arg(long, value_parser = convention)]
    play: Option<&'static str>,
    #[command(flatten)]
    options: OptionFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Debug, Args)]
pub(super) struct StrategyCommand {
    /// A condition that should hold of exactly the lost heaps, for a request that states none
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    claim: Option<String>,
    #[command(flatten)]
    ask: AskCommand,
}

impl StrategyCommand {
    pub fn run(self) -> Result<(), Exit> {
        // It has to outlive the text of every request, and the process ends with the command.
        self.ask.run_with(Route::Strategy, self.claim.map(|claim| &*claim.leak()))
    }
}

impl AskCommand {
    pub fn run(&self, route: Route) -> Result<(), Exit> {
        self.run_with(route, None)
    }

    fn run_with(&self, route: Route, claim: Option<&'static str>) -> Result<(), Exit> {
        let (solver, options) = (PatientSolver::new(&self.limits), Options::from(&self.options));
        let (mut out, is_json) = (io::stdout().lock(), options.format == ReplyFormat::Json);
        let (mut answered, mut refused) = (false, false);
        let mut answer = |fields: Result<Object<'_>>, line: Option<usize>| {
            let request = fields.and_then(|fields| self.request(route, fields, claim, &options));
            match request.and_then(|request| solver.answer(request)) {
                Ok(reply) => {
                    if std::mem::replace(&mut answered, true) && !is_json {
                        writeln!(out)?;
                    }
                    out.write_all(&reply)
                }
                Err(error) => {
                    refused = true;
                    // An error in the JSON itself has its line already.
                    let line = line
                        .filter(|_| error.line_and_column().is_none() || error.pointer().is_some());
                    let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
                    let pointer = error.pointer().map(|at| format!("{at}: ")).unwrap_or_default();
                    complain(format_args!("{line}{pointer}{error}"));
                    if is_json { writeln!(out, "{}", as_batch_error(&error)) } else { Ok(()) }
                }
            }
        };
        match self.words() {
            Some(words) => answer(words.object(), None)?,
            None => input::for_each(self.open()?, |value, line| {
                answer(value.and_then(|value| Object::of(value, "a position")), line)
            })?,
        }
        if refused { Err(Exit::Refused) } else { Ok(()) }
    }

    fn request(
        &self,
        route: Route,
        mut fields: Object<'_>,
        claim: Option<&'static str>,
        options: &Options,
    ) -> Result<Request> {
        for (name, value) in [("play", self.play), ("claim", claim)] {
            if let Some(value) = value {
                fields.insert_default(name, Value::Flat(value));
            }
        }
        fields.raised_limits = LONG_LISTS;
        Request::read(route, &mut fields, options.clone())
    }

    /// The position, if it is given in words. A word with no `=` belongs to the field before it, or
    /// to the game's first. A field that takes one value is ended by it, unless the first field has
    /// been given already: `rules=n-1 20` has the heap 20, and `20 max_take=1 3` is refused.
    fn words(&self) -> Option<Query<'_>> {
        let (first, rest) = self.input.split_first()?;
        let name = first.to_str()?;
        let game = find_game(name);
        if rest.is_empty() && (first.exists() || game.is_none()) {
            return None;
        }
        let fields = game.map(|game| game.fields()).unwrap_or_default();
        let first_field = fields.first().map_or("heaps", |field| &field.name);
        let singles = fields.iter().filter(|field| !field.is_list()).map(|field| &*field.name);
        let singles: Vec<_> = singles.chain(["play", "claim"]).collect();
        let (mut field, mut has_first) = (first_field.to_owned(), false);
        let pairs = rest.iter().map(|word| {
            let word = decode(word.as_os_str().as_encoded_bytes())?;
            let (name, value) = word.split_once('=').unwrap_or((&field, &word));
            let (name, goes_on) = (name.to_owned(), value.ends_with(','));
            let value = value.trim_end_matches(',').to_owned();
            has_first |= is_same_name(&name, first_field);
            let is_ended = singles.iter().any(|it| is_same_name(&name, it)) && !goes_on;
            field = if is_ended && !has_first { first_field } else { &name }.to_owned();
            Ok((name.into(), value.into()))
        });
        Some(Query::of([Ok(("game".into(), name.into()))].into_iter().chain(pairs)))
    }

    fn open(&self) -> io::Result<Box<dyn BufRead + '_>> {
        let written = self.input.first().map(|input| input.as_os_str().as_encoded_bytes());
        // A Windows shell leaves single quotes in place.
        let is_json =
            |text: &&[u8]| matches!(text.trim_ascii(), [] | [b'{' | b'[', ..] | [b'\'', b'{', ..]);
        if let Some(json) = written.filter(is_json) {
            return Ok(Box::new(json));
        }
        match self.file.as_ref().or(self.input.first()) {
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
}

fn convention(written: &str) -> Result<&'static str, &'static str> {
    find_name(written, &["normal", "misere"]).ok_or("write `normal` or `misere`")
}

fn as_batch_error(error: &Error) -> String {
    format!(r#"{{"error":{}}}"#, printable(&error.to_json()))
}
