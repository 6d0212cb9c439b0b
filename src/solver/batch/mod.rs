//! Many positions in one request, answered a chunk at a time under one budget.

use std::mem;

use super::{Analysis, Options, Problem, ReplyFormat, Solver, answers, body};
use crate::budget::Cutoff;
use crate::engine::Session;
use crate::error::{Error, ErrorCode, Result};
use crate::games::Position;
use crate::input::{Cursor, Framing, Value, decode};
use crate::limits::Limit;
use crate::prose::printable;

pub(super) const BATCH_ITEMS: Limit =
    Limit { name: "batch_items", value: 100_000, description: "Positions in one batch" };

const CHUNK_BYTES: usize = 64 << 10;

/// Work to read one byte of an item.
const BYTE_WORK: u64 = 20;

pub(crate) struct Batch {
    text: String,
    options: Options,
    solver: Solver,
    session: Session,
    start: Cursor,
    cursor: Cursor,
    /// The reply that has been written but not yet handed over.
    chunk: Vec<u8>,
    has_sent: bool,
    is_closed: bool,
}

impl Batch {
    pub fn read(body: Vec<u8>, query: &str, solver: &Solver) -> Result<Self> {
        let options = Options::from_query(query)?;
        let text = decode(&body)?.into_owned();
        drop(body);
        Self::new(text, options, solver)
    }

    pub(super) fn new(text: String, options: Options, solver: &Solver) -> Result<Self> {
        options.format.refuse_csv()?;
        let start = Cursor::new(Framing::of(&text)?);
        let mut counter = start;
        if std::iter::from_fn(|| counter.next(&text)).nth(BATCH_ITEMS.value as usize).is_some() {
            return Err(BATCH_ITEMS.exceeded("The batch is too long: send it in parts."));
        }
        Ok(Self {
            text,
            solver: solver.clone(),
            session: solver.session_for(&options, Cutoff::Never)?.for_many_positions(),
            options,
            start,
            cursor: start,
            chunk: Vec::new(),
            has_sent: false,
            is_closed: false,
        })
    }

    pub fn content_type(&self) -> &'static str {
        match self.options.format {
            ReplyFormat::Json if !self.is_array() => "application/x-ndjson",
            format => format.content_type(),
        }
    }

    fn is_array(&self) -> bool {
        self.start.framing == Framing::Array && self.options.format == ReplyFormat::Json
    }

    /// The next part of the reply. After an interruption, the only way on is to abandon the
    /// batch, unless it was the first chunk or a quick try.
    pub fn next_chunk(&mut self, cutoff: Cutoff) -> Result<Option<Vec<u8>>> {
        // Half an item's work cannot be taken off the bill, so a try that is likely to be cut
        // short is made only where the whole batch can start again.
        if self.has_sent && !self.is_closed && cutoff.is_brief() {
            return Err(Error::interrupted());
        }
        self.session.budget.set_cutoff(cutoff);
        let chunk = self.write_chunk(|item, options, session, out| {
            let analysis = item.and_then(|item| solve(item, options, session));
            match analysis.and_then(|analysis| body::write(out, analysis, options)) {
                Err(error) if error.code() != ErrorCode::Interrupted => {
                    let problem = Problem::from(&error.counted_from(options.count_from)).json();
                    write_error(out, printable(&problem).to_string().as_bytes());
                    Ok(())
                }
                result => result,
            }
        });
        if chunk.is_err() && !self.has_sent {
            self.session =
                self.solver.session_for(&self.options, Cutoff::Never)?.for_many_positions();
            self.cursor = self.start;
            self.chunk.clear();
        }
        chunk
    }

    /// The next part of a reply in which every item that is left has `problem`.
    pub fn abandon(&mut self, problem: &[u8]) -> Option<Vec<u8>> {
        let refuse = |_: Result<Value<'_>>, _: &Options, _: &Session, out: &mut Vec<u8>| {
            write_error(out, problem.trim_ascii());
            Ok(())
        };
        self.write_chunk(refuse).ok()?
    }

    /// If `write_item` fails, its item is left unread.
    fn write_chunk(
        &mut self,
        write_item: impl Fn(Result<Value<'_>>, &Options, &Session, &mut Vec<u8>) -> Result<()>,
    ) -> Result<Option<Vec<u8>>> {
        let is_array = self.is_array();
        while !self.is_closed && self.chunk.len() < CHUNK_BYTES {
            let (mut cursor, written) = (self.cursor, self.chunk.len());
            let is_first = cursor == self.start;
            let Some(item) = cursor.next(&self.text) else {
                if is_array {
                    self.chunk.extend_from_slice(if is_first { b"[]\n" } else { b"]\n" });
                }
                self.is_closed = true;
                break;
            };
            self.chunk.extend(is_array.then_some(if is_first { b'[' } else { b',' }));
            write_item(item, &self.options, &self.session, &mut self.chunk)
                .inspect_err(|_| self.chunk.truncate(written))?;
            self.chunk.extend((!is_array).then_some(b'\n'));
            self.cursor = cursor;
        }
        self.has_sent = true;
        Ok(Some(mem::take(&mut self.chunk)).filter(|chunk| !chunk.is_empty()))
    }
}

fn solve(item: Value<'_>, options: &Options, session: &Session) -> Result<Analysis> {
    session.budget.spend_unbilled(BYTE_WORK * item.raw().len() as u64)?;
    let analysis = answers::solve(&Position::read(item)?, options, session);
    session.end_item();
    analysis
}

fn write_error(out: &mut Vec<u8>, problem: &[u8]) {
    out.extend_from_slice(b"{\"error\":");
    out.extend_from_slice(problem);
    out.push(b'}');
}

#[cfg(test)]
mod tests;
