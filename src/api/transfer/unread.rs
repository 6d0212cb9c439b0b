//! Closing a connection whose chunked body was not read to its end.
//!
//! Once such a body is dropped, actix drains it with no limit of time or size. While it is alive,
//! actix closes the connection after the reply. So the reply keeps it alive.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use actix_web::HttpMessage;
use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::{Payload, ServiceRequest, ServiceResponse};
use actix_web::http::header;
use actix_web::web::Bytes;
use futures_util::{StreamExt, stream};

pub(super) struct ChunkedBody(Rc<RefCell<Payload>>);

impl ChunkedBody {
    /// Keeps a handle on the request's body, if it is chunked.
    pub fn of(request: &mut ServiceRequest) -> Option<Self> {
        request.headers().get(header::TRANSFER_ENCODING)?;
        let payload = Rc::new(RefCell::new(request.take_payload()));
        let lent = payload.clone();
        let chunks = stream::poll_fn(move |context| lent.borrow_mut().poll_next_unpin(context));
        request.set_payload(Payload::Stream { payload: Box::pin(chunks) });
        Some(Self(payload))
    }

    pub fn attach_to(self, response: ServiceResponse) -> ServiceResponse {
        response.map_body(|_, body| BodyWithPayload { body, _payload: self.0 }.boxed())
    }
}

struct BodyWithPayload {
    body: BoxBody,
    _payload: Rc<RefCell<Payload>>,
}

impl MessageBody for BodyWithPayload {
    type Error = Box<dyn std::error::Error>;

    fn size(&self) -> BodySize {
        self.body.size()
    }

    fn poll_next(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Bytes, Self::Error>>> {
        Pin::new(&mut self.body).poll_next(context)
    }
}
