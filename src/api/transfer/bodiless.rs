//! Making replies without a body wait for their reader.
//!
//! actix stops taking pipelined requests only when a *body* finds the write buffer full. A client
//! that pipelines requests for 304s and reads nothing could otherwise grow that buffer at will.

use std::convert::Infallible;

use actix_web::body::{BodySize, BodyStream, MessageBody};
use actix_web::dev::ServiceResponse;
use actix_web::http::StatusCode;
use actix_web::web::Bytes;
use futures_util::stream;

pub(super) fn with_a_body(response: ServiceResponse) -> ServiceResponse {
    if !matches!(response.response().body().size(), BodySize::None | BodySize::Sized(0)) {
        return response;
    }
    response.map_body(|head, _| {
        if head.status == StatusCode::NOT_MODIFIED {
            // An empty stream that is not chunked puts nothing on the wire.
            head.no_chunking(true);
            BodyStream::new(stream::empty::<Result<Bytes, Infallible>>()).boxed()
        } else {
            "\n".boxed()
        }
    })
}
