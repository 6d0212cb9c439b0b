//! A batch's reply as the bytes that go out.

use crate::api::transfer::Deflater;
use crate::budget::Cutoff;
use crate::error::Error;
use crate::solver::Batch;

pub(super) struct BatchEncoder {
    batch: Batch,
    deflater: Option<Deflater>,
}

impl BatchEncoder {
    pub fn new(batch: Batch, compress: bool) -> Self {
        Self { batch, deflater: compress.then(Deflater::new) }
    }

    /// What an encoder and its connection hold, besides the chunks and a large body.
    pub fn bytes_held(compress: bool) -> usize {
        if compress { 512 << 10 } else { 128 << 10 }
    }

    /// The next chunk of answers. It fails only by being interrupted.
    pub fn answers(&mut self, cutoff: Cutoff) -> Result<Option<Vec<u8>>, Error> {
        let chunk = self.batch.next_chunk(cutoff)?;
        Ok(self.encoded(chunk))
    }

    /// The next chunk in which each item that is left has `problem`.
    pub fn problems(&mut self, problem: &[u8]) -> Option<Vec<u8>> {
        let chunk = self.batch.abandon(problem);
        self.encoded(chunk)
    }

    fn encoded(&mut self, chunk: Option<Vec<u8>>) -> Option<Vec<u8>> {
        match (chunk, &mut self.deflater) {
            (Some(chunk), Some(deflater)) => Some(deflater.push(&chunk)),
            (Some(chunk), None) => Some(chunk),
            (None, deflater) => deflater.take().map(|deflater| deflater.finish(&[])),
        }
    }
}
