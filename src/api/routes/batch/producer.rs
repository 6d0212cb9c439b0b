//! Computing a batch's chunks.
//!
//! A batch keeps its pool thread while its reader keeps up. It never waits there: once it is
//! [`CHUNKS_AHEAD`], it gives the thread back, and queues again when the reader has caught up.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use actix_web::web::Data;
use tokio::sync::mpsc;

use super::encoder::BatchEncoder;
use crate::api::admission::{ReplyMemory, Reservation};
use crate::api::deadline::Deadline;
use crate::api::failure::{Failure, Result};
use crate::api::service::Service;
use crate::budget::Cutoff;
use crate::error::Error;

const CHUNKS_AHEAD: usize = 8;

/// A chunk is about 64 KiB. One past this size holds a large item, so the producer pauses after it.
const LARGE_CHUNK_BYTES: usize = 256 << 10;

/// What one item can add to a chunk: a full page.
const LARGEST_ITEM_BYTES: usize = 8 << 20;

pub(super) struct Chunk {
    pub bytes: Box<[u8]>,
    _reservation: Reservation,
}

pub(super) enum Progress {
    Paused,
    Finished,
}

pub(super) struct Producer {
    service: Data<Service>,
    deadline: Deadline,
    /// Shared with the pool, so that it outlives a panic there.
    output: Arc<Output>,
}

impl Producer {
    pub fn new(
        service: Data<Service>,
        encoder: BatchEncoder,
        deadline: Deadline,
    ) -> (Self, mpsc::Receiver<Chunk>) {
        let (chunks, receiver) = mpsc::channel(CHUNKS_AHEAD);
        let output =
            Output { encoder: encoder.into(), chunks, memory: service.reply_memory.clone() };
        (Self { service, deadline, output: output.into() }, receiver)
    }

    /// Computes the first chunks. A small batch is finished here, on the HTTP worker.
    pub async fn begin(&mut self) -> Result<Progress> {
        let cutoff = self.service.replies.quick_cutoff();
        match self.output.fill(|encoder| encoder.answers(cutoff.clone())) {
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
            let progress = self.output.fill(|encoder| Ok(encoder.problems(failure.json())));
            if let Progress::Finished = progress.ok()? {
                return Some(());
            }
            tokio::task::yield_now().await;
        }
    }

    async fn fill_on_pool(&mut self) -> Result<Progress> {
        let permit = self.deadline.wait(self.service.pool.acquire()).await?;
        // A chunk cannot be refused once it is computed, so there has to be room beforehand.
        drop(self.service.reply_memory.reserve(LARGEST_ITEM_BYTES)?);
        let (output, deadline) = (self.output.clone(), Instant::now() + self.deadline.left);
        let mut job = permit.start(move |cancelled| {
            let cutoff = Cutoff::Deadline { cancelled, deadline };
            output.fill(|encoder| encoder.answers(cutoff.clone()))
        });
        match self.deadline.wait(async { Ok((&mut job).await) }).await {
            Ok(outcome) => outcome?.map_err(Failure::from),
            Err(late) => {
                job.cancel();
                job.await?.map_err(|_interrupted| late)
            }
        }
    }
}

struct Output {
    encoder: Mutex<BatchEncoder>,
    chunks: mpsc::Sender<Chunk>,
    memory: ReplyMemory,
}

impl Output {
    /// Queues the chunks that `next` gives, until they end or are far enough ahead of the reader.
    fn fill(
        &self,
        next: impl Fn(&mut BatchEncoder) -> Result<Option<Vec<u8>>, Error>,
    ) -> Result<Progress, Error> {
        let mut encoder = self.encoder.lock().unwrap_or_else(PoisonError::into_inner);
        while let Ok(slot) = self.chunks.try_reserve() {
            let Some(bytes) = next(&mut encoder)? else { return Ok(Progress::Finished) };
            let length = bytes.len();
            slot.send(Chunk { bytes: bytes.into(), _reservation: self.memory.charge(length) });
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
