//! A reply as the bytes that go out, which the service keeps within `page_bytes`.

use std::fmt::Display;
use std::io::Write;

use serde::Serialize;

use super::page::PAGE_BYTES;
use super::{
    Analysis, Entry, Line, MoveList, Options, Played, PositionList, QuotientReply, ReplyFormat,
    Review, SequenceReply, Strategy, json,
};
use crate::error::Result;

/// What a route answers with.
pub(super) trait Reply: Serialize + Display {
    /// Its entries, each of which may hold the position after its move.
    fn entries(&mut self) -> impl Iterator<Item = &mut Entry> {
        std::iter::empty()
    }
}

/// Appends `reply` to `out`, with no newline after JSON. A refusal leaves `out` as it was.
///
/// Ending a page early is not always enough. The shortest analysis has its position, the one after
/// the best move and the one after the first entry, so a position of 3 MiB would make it 9 MiB.
/// The entries then go without their positions, and a reply that is still too long is refused.
pub(super) fn write(out: &mut Vec<u8>, mut reply: impl Reply, options: &Options) -> Result<()> {
    let start = out.len();
    loop {
        if options.format == ReplyFormat::Json {
            json::write(&mut *out, &reply, options.big_as_string);
        } else {
            write!(out, "{reply}").expect("writing to memory does not fail");
        }
        // The newline needs a byte too.
        if !options.is_served || ((out.len() - start) as u64) < PAGE_BYTES.value {
            return Ok(());
        }
        out.truncate(start);
        let mut has_shrunk = false;
        for entry in reply.entries() {
            has_shrunk |= entry.drop_position();
        }
        if !has_shrunk {
            return Err(PAGE_BYTES.exceeded(
                "The reply would be too long, even with no position after each move. Ask about \
                 less at a time, or use the command line.",
            ));
        }
    }
}

impl Entry {
    /// Says whether there was one.
    fn drop_position(&mut self) -> bool {
        self.position.take().is_some() | self.written_position.take().is_some()
    }
}

impl Reply for Analysis {
    fn entries(&mut self) -> impl Iterator<Item = &mut Entry> {
        let chosen = self.chosen_move.iter_mut().flatten();
        self.best_move.iter_mut().chain(chosen).chain(&mut self.winning_moves)
    }
}

impl Reply for MoveList {
    fn entries(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.moves.iter_mut().map(|valued| &mut valued.entry)
    }
}

impl Reply for Played {
    fn entries(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.analysis.entries().chain([&mut self.played])
    }
}

impl Reply for Line {
    fn entries(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.line.iter_mut()
    }
}

impl Reply for Review {
    fn entries(&mut self) -> impl Iterator<Item = &mut Entry> {
        let moves = self.moves.iter_mut();
        let judged = moves.flat_map(|each| each.better.iter_mut().chain([&mut each.entry]));
        judged.chain(self.analysis.entries())
    }
}

impl Reply for PositionList {}
impl Reply for SequenceReply {}
impl Reply for QuotientReply {}
impl Reply for Strategy {}
