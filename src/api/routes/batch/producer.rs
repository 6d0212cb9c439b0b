//! Computing a batch's chunks.
//!
//! A batch keeps its pool thread while its reader keeps up. It never waits there: once it is
//! [`CHUNKS_AHEAD`], it gives the thread back, and queues again when the reader has caught up.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use tokio::sync::mpsc;

use super::writer::Writer;
use crate::api::admission::{Held, ReplyMemory};
use crate::api::failure::{Failure, Result};
use crate::api::service::{Allowance, Service};
use crate::budget::Cutoff;
use crate::error::Error;

const CHUNKS_AHEAD: usize = 8;

/// A chunk is about 64 KiB. One past this size holds a large item, and is enough to be ahead by.
const LARGE_CHUNK_BYTES: usize = 256 << 10;

/// What one item can add to a chunk: a full page.
const LARGEST_ITEM_BYTES: usize = 8 << 20;

pub(super) struct Chunk {
    pub bytes: Box<[u8]>,
    _held: Held,
}

pub(super) enum Progress {
    Paused,
    Finished,
}

pub(super) struct Producer {
    service: Arc<Service>,
    allowance: Allowance,
    /// Shared with the pool, so that it outlives a panic there.
    output: Arc<Output>,
}

impl Producer {
    pub fn new(
        service: Arc<Service>,
        writer: Writer,
        allowance: Allowance,
    ) -> (Self, mpsc::Receiver<Chunk>) {
        let (chunks, receiver) = mpsc::channel(CHUNKS_AHEAD);
        let output = Output { writer: writer.into(), chunks, memory: service.reply_memory.clone() };
        (Self { service, allowance, output: output.into() }, receiver)
    }

    /// Computes the first chunks. A small batch is finished here, on the HTTP worker.
    pub async fn begin(&mut self) -> Result<Progress> {
        let cutoff = self.service.answers.quick_cutoff();
        match self.output.fill(|writer| writer.answers(cutoff.clone())) {
            Ok(progress) => Ok(progress),
            Err(_interrupted) => self.fill_on_pool().await,
        }
    }

    /// Computes the rest: answers while they can be had, and then problems in their places.
    /// `None` if the reader is gone.
    pub async fn finish(mut self, mut progress: Result<Progress>) -> Option<()> {
        let failure = loop {
            match progress {
                Ok(Progress::Finished) => return Some(()),
                Ok(Progress::Paused) => self.output.drained().await?,
                Err(failure) => break failure,
            }
            progress = self.fill_on_pool().await;
        };
        loop {
            self.output.drained().await?;
            let progress = self.output.fill(|writer| Ok(writer.problems(failure.json())));
            if let Progress::Finished = progress.ok()? {
                return Some(());
            }
            tokio::task::yield_now().await;
        }
    }

    async fn fill_on_pool(&mut self) -> Result<Progress> {
        let turn = self.allowance.spend(self.service.pool.turn()).await?;
        // A chunk cannot be refused once it is computed, so there has to be room beforehand.
        drop(self.service.reply_memory.reserve(LARGEST_ITEM_BYTES)?);
        let (output, deadline) = (self.output.clone(), Instant::now() + self.allowance.left());
        let mut job = turn.start(move |cancelled| {
            let cutoff = Cutoff::Deadline { cancelled, deadline };
            output.fill(|writer| writer.answers(cutoff.clone()))
        });
        match self.allowance.spend(async { Ok((&mut job).await) }).await {
            Ok(outcome) => outcome?.map_err(Failure::from),
            Err(late) => {
                job.cancel();
                job.await?.map_err(|_interrupted| late)
            }
        }
    }
}

struct Output {
    writer: Mutex<Writer>,
    chunks: mpsc::Sender<Chunk>,
    memory: ReplyMemory,
}

impl Output {
    /// Queues the chunks that `next` gives, until they end or are far enough ahead of the reader.
    fn fill(
        &self,
        next: impl Fn(&mut Writer) -> Result<Option<Vec<u8>>, Error>,
    ) -> Result<Progress, Error> {
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        while let Ok(place) = self.chunks.try_reserve() {
            let Some(bytes) = next(&mut writer)? else { return Ok(Progress::Finished) };
            let length = bytes.len();
            place.send(Chunk { bytes: bytes.into(), _held: self.memory.charge(length) });
            if length > LARGE_CHUNK_BYTES {
                break;
            }
        }
        Ok(Progress::Paused)
    }

    /// Waits until the reader has taken up every chunk. `None` if it is gone.
    async fn drained(&self) -> Option<()> {
        self.chunks.reserve_many(CHUNKS_AHEAD).await.ok().map(drop)
    }
}
