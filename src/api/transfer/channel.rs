//! A reply body that a task of its own feeds to the connection.
//!
//! actix does not poll a body while its reader is stalled, so a body cannot time itself out. The
//! task can, and everything large that it holds goes with it.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use actix_web::body::{BodySize, MessageBody};
use actix_web::web::Bytes;
use tokio::sync::mpsc;

use super::min_rate::MinRate;
use crate::api::config::SMALL_BYTES;

/// The two ends of a body of `size`, whose reader may stall for `timeout`.
pub(crate) fn body_channel(size: BodySize, timeout: Duration) -> (BodySender, ChannelBody) {
    let (sender, receiver) = mpsc::channel(1);
    (BodySender { sender, min_rate: MinRate::new(timeout) }, ChannelBody { receiver, size })
}

enum Piece {
    Data(Bytes),
    End,
}

/// The task's end. Dropping it unfinished breaks the connection, so that a part of a reply is
/// never taken for the whole.
pub(crate) struct BodySender {
    sender: mpsc::Sender<Piece>,
    min_rate: MinRate,
}

impl BodySender {
    /// `None` if the reader is gone or too slow.
    pub async fn send(&mut self, bytes: &[u8]) -> Option<()> {
        for piece in bytes.chunks(SMALL_BYTES) {
            // A copy, since a slice left with the connection would keep the whole reply alive.
            let slot = self.min_rate.wait(self.sender.reserve()).await?.ok()?;
            slot.send(Piece::Data(Bytes::copy_from_slice(piece)));
            self.min_rate.moved(piece.len());
        }
        Some(())
    }

    pub async fn finish(mut self) -> Option<()> {
        self.min_rate.wait(self.sender.send(Piece::End)).await?.ok()
    }

    /// Waits for `work`, unless the reader goes away first.
    pub async fn unless_closed<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            result = work => Some(result),
            () = self.sender.closed() => None,
        }
    }
}

/// The connection's end.
pub(crate) struct ChannelBody {
    receiver: mpsc::Receiver<Piece>,
    size: BodySize,
}

impl MessageBody for ChannelBody {
    type Error = io::Error;

    fn size(&self) -> BodySize {
        self.size
    }

    fn poll_next(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<io::Result<Bytes>>> {
        self.receiver.poll_recv(context).map(|piece| match piece {
            Some(Piece::Data(bytes)) => Some(Ok(bytes)),
            Some(Piece::End) => None,
            None => Some(Err(io::Error::other("the reply was cut off"))),
        })
    }
}
