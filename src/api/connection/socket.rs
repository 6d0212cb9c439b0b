//! A socket that shows actix one request at a time.
//!
//! Left alone, actix decodes every pipelined request that it can read, without bound, and frames
//! each reply for the last of them. So the next request is withheld until a reply is written.

use std::io::{self, IoSlice};
use std::mem::{self, MaybeUninit};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use actix_http::ServiceConfig;
use actix_web::web::{Buf, BytesMut};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Interval, interval_at};

use super::exchange::{Exchange, ReplyStage};
use super::min_rate::MinRate;
use super::scanner::{RequestScanner, RequestStage};

const READ_BYTES: usize = 16 << 10;

/// How often to check whether a client that has stopped sending is still there.
const PROBE_PERIOD: Duration = Duration::from_millis(50);

/// How long a refused upload may stall, and may last, while it is being discarded.
const LINGER_STALL: Duration = Duration::from_secs(1);
const MAX_LINGER: Duration = Duration::from_secs(30);

pub(crate) struct Connection {
    stream: TcpStream,
    pub exchange: Rc<Exchange>,
    scanner: RequestScanner,
    /// Read from the socket, and not yet passed on.
    input: BytesMut,
    /// How much of `input` belongs to the current request.
    passable: usize,
    has_partial_head: bool,
    should_yield: bool,
    at_end_of_input: bool,
    write_rate: MinRate,
    probe_timer: Option<Interval>,
    /// Whether the reply's first byte has gone out as a probe.
    has_probed: bool,
    linger: Option<(Instant, MinRate)>,
}

impl Connection {
    pub fn new(stream: TcpStream, config: ServiceConfig, write_timeout: Duration) -> Self {
        Self {
            stream,
            exchange: Rc::default(),
            scanner: RequestScanner::new(config),
            input: BytesMut::new(),
            passable: 0,
            has_partial_head: false,
            should_yield: false,
            at_end_of_input: false,
            write_rate: MinRate::new(write_timeout),
            probe_timer: None,
            has_probed: false,
            linger: None,
        }
    }

    fn poll_fill(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let mut space = [MaybeUninit::uninit(); READ_BYTES];
        let mut space = ReadBuf::uninit(&mut space);
        ready!(Pin::new(&mut self.stream).poll_read(context, &mut space))?;
        self.at_end_of_input = space.filled().is_empty();
        self.input.extend_from_slice(space.filled());
        Poll::Ready(Ok(()))
    }

    /// Fails once the client is known to have left, which stops its work.
    ///
    /// A client that has left looks like one that has only closed its sending half, until it is
    /// sent something and resets. Every reply starts with `H`, so that byte goes out early.
    fn poll_departure(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let first = || interval_at((Instant::now() + PROBE_PERIOD).into(), PROBE_PERIOD);
        loop {
            ready!(self.probe_timer.get_or_insert_with(first).poll_tick(context));
            if let Some(error) = self.stream.take_error()? {
                return Poll::Ready(Err(error));
            }
            if self.exchange.reply.get() == ReplyStage::Awaited && !self.has_probed {
                self.has_probed = self.stream.try_write(b"H").is_ok();
            }
        }
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        out: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let this = self.get_mut();
        // Lets the handler take each piece of a body, so that actix's buffer stays small.
        if mem::take(&mut this.should_yield) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        while this.passable == 0 {
            match this.scanner.stage {
                RequestStage::Malformed => return Poll::Pending,
                // Otherwise actix would drain the rest of a chunked body for ever.
                RequestStage::Abandoned => return Poll::Ready(Ok(())),
                RequestStage::Complete if this.input.len() >= READ_BYTES => return Poll::Pending,
                RequestStage::Complete if this.at_end_of_input => {
                    return this.poll_departure(context);
                }
                RequestStage::Head | RequestStage::Body if !this.input.is_empty() => {
                    this.passable = this.scanner.scan(&mut this.input);
                    this.exchange.is_received.set(this.scanner.stage == RequestStage::Complete);
                    let is_partial = this.scanner.stage == RequestStage::Head;
                    if !mem::replace(&mut this.has_partial_head, is_partial) && is_partial {
                        // An empty line means nothing, but starts actix's timeout for a head.
                        out.put_slice(b"\n");
                        return Poll::Ready(Ok(()));
                    }
                    if this.passable > 0 {
                        break;
                    }
                }
                _ => {}
            }
            if this.at_end_of_input {
                return Poll::Ready(Ok(()));
            }
            ready!(this.poll_fill(context))?;
        }
        let length = this.passable.min(out.remaining());
        out.put_slice(&this.input[..length]);
        this.input.advance(length);
        this.passable -= length;
        this.should_yield = this.passable == 0 && this.scanner.stage == RequestStage::Body;
        if this.input.is_empty() {
            this.input = BytesMut::new();
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Connection {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        if mem::take(&mut self.has_probed) {
            return Poll::Ready(Ok(1));
        }
        let stream = Pin::new(&mut self.stream);
        let polled = match slices {
            [only] => stream.poll_write(context, only),
            _ => stream.poll_write_vectored(context, slices),
        };
        // A reset tells a reader that is cut off that it does not have the whole reply.
        let written = ready!(self.write_rate.check(context, polled))
            .inspect_err(|_| drop(self.stream.set_zero_linger()))??;
        self.write_rate.moved(written);
        Poll::Ready(Ok(written))
    }

    /// Lets actix write a large body without copying it.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.exchange.reply.get() == ReplyStage::Ended {
            self.exchange.reply.set(ReplyStage::Awaited);
            let is_received = self.exchange.is_received.take();
            self.scanner.stage =
                if is_received { RequestStage::Head } else { RequestStage::Abandoned };
            if !is_received || self.at_end_of_input || !self.input.is_empty() {
                context.waker().wake_by_ref();
            }
        }
        Poll::Ready(Ok(()))
    }

    /// Discards what the client is still sending. To close on it would reset the connection, and
    /// the client would see a broken pipe in place of our reply.
    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let this = self.get_mut();
        if this.linger.is_none() {
            ready!(Pin::new(&mut this.stream).poll_shutdown(context))?;
            if this.scanner.stage == RequestStage::Head && this.input.is_empty() {
                return Poll::Ready(Ok(()));
            }
        }
        while !this.at_end_of_input {
            this.input.clear();
            let polled = this.poll_fill(context);
            let start = || (Instant::now(), MinRate::new(LINGER_STALL));
            let (started, rate) = this.linger.get_or_insert_with(start);
            ready!(rate.check(context, polled))??;
            rate.moved(this.input.len());
            this.at_end_of_input |= started.elapsed() > MAX_LINGER;
        }
        Poll::Ready(Ok(()))
    }
}
