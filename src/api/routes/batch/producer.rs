//! Computing a batch's chunks.
//!
//! A batch keeps its pool thread while its reader keeps up. It never waits there: once it is
//! [`CHUNKS_AHEAD`], it gives the thread back, and queues again when the reader has caught up.

use std::sync::{Arc, Mutex, PoisonError};

use actix_web::web::{Bytes, Data};
use tokio::sync::mpsc;

use super::encoder::BatchEncoder;
use crate::api::admission::ReplyMemory;
use crate::api::deadline::Deadline;
use crate::api::failure::Result;
use crate::api::service::Service;
use crate::error::Error;

const CHUNKS_AHEAD: usize = 8;

/// A chunk is about 64 KiB. One past this size holds a large item, so the producer pauses after it.
const LARGE_CHUNK_BYTES: usize = 256 << 10;

/// What one item can add to a chunk: a full page.
const LARGEST_ITEM_BYTES: usize = 8 << 20;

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
    ) -> (Self, mpsc::Receiver<Bytes>) {
        let (chunks, receiver) = mpsc::channel(CHUNKS_AHEAD);
        let output =
            Output { encoder: encoder.into(), chunks, memory: service.reply_memory.clone() };
        (Self { service, deadline, output: output.into() }, receiver)
    }

    /// Computes the first chunks. A small batch is finished here, on the HTTP worker.
    pub async fn begin(&mut self) -> Result<Progress> {
        let cutoff = self.service.scheduler.worker_cutoff();
        match self.output.fill(|encoder| encoder.answers(cutoff.clone())) {
            Ok(progress) => Ok(progress),
            Err(_interrupted) => self.fill_as_job().await,
        }
    }

    /// [`Self::fill_rest`], stopped early if the reader goes away.
    pub async fn finish(self, progress: Result<Progress>) -> Option<()> {
        let chunks = self.output.chunks.clone();
        tokio::select! {
            finished = self.fill_rest(progress) => finished,
            () = chunks.closed() => None,
        }
    }

    /// Computes the rest: answers while they can be had, and then problems in their places.
    /// `None` if the reader is gone.
    async fn fill_rest(mut self, mut progress: Result<Progress>) -> Option<()> {
        let failure = loop {
            match progress {
                Ok(Progress::Finished) => return Some(()),
                Ok(Progress::Paused) => self.output.drained().await?,
                Err(failure) => break failure,
            }
            progress = self.fill_as_job().await;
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

    async fn fill_as_job(&mut self) -> Result<Progress> {
        self.deadline.check()?;
        let output = self.output.clone();
        let mut job = self.service.scheduler.submit(move |cutoff| {
            // A chunk cannot be refused once it is computed, so there has to be room beforehand.
            if let Err(no_room) = output.memory.reserve(LARGEST_ITEM_BYTES) {
                return Some(Err(no_room));
            }
            output.fill(|encoder| encoder.answers(cutoff.clone())).ok().map(Ok)
        });
        match self.deadline.wait(async { Ok(job.result().await) }).await {
            Ok(progress) => progress,
            Err(late) => {
                // The job has to let go of the output before the rest is filled with problems.
                job.cancel();
                job.result().await.map_err(|_| late)
            }
        }
    }
}

struct Output {
    encoder: Mutex<BatchEncoder>,
    chunks: mpsc::Sender<Bytes>,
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
            slot.send(self.memory.hold_anyway(bytes.into_boxed_slice().into()));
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
