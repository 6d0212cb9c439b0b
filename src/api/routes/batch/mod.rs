//! `/v1/batch`: the reply is streamed, and computed only a little ahead of its reader.

mod encoder;
mod producer;

use std::future::ready;

use actix_web::body::BodyStream;
use actix_web::http::header;
use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, HttpResponse};
use futures_util::{StreamExt, stream};

use self::encoder::BatchEncoder;
use self::producer::Producer;
use crate::api::config::SMALL_BYTES;
use crate::api::failure::Result;
use crate::api::openapi::{BatchItem, BatchRequest, samples};
use crate::api::service::Service;
use crate::api::transfer::{accepts_gzip, read_body};
use crate::solver::{Batch, BigQuery, OptionsQuery};

/// Solve many positions
///
/// Gives what `/v1/solve` gives for each position, in order. A position that is refused gets an
/// `error` in its place and spoils nothing else. All share one `request_work` budget.
///
/// The body may also be JSON Lines, with a position on each line. The reply is then
/// `application/x-ndjson`, with a `BatchItem` on each line.
#[utoipa::path(
    post, path = "/v1/batch", tag = "solver", params(OptionsQuery, BigQuery),
    request_body = BatchRequest,
    responses((status = 200, description = "A reply for each, in order.", content(
        (Vec<BatchItem> = "application/json", example = json!(samples::batch())),
        (String = "application/x-ndjson", example = json!(format!("{}\n", samples::batch()[0]))),
    ))),
)]
pub(super) async fn batch(
    service: Data<Service>,
    request: HttpRequest,
    payload: Payload,
) -> Result<HttpResponse> {
    let (query, solver) = (request.query_string().to_owned(), service.solver.clone());
    let read = move |body| Batch::read(body, &query, &solver);
    let mut deadline = service.deadline();
    let (batch, share) = read_body(&service, &request, payload, &mut deadline, read).await?;

    let mut response = HttpResponse::Ok();
    response.content_type(batch.content_type()).insert_header((header::VARY, "Accept-Encoding"));
    let compress = accepts_gzip(&request);
    if compress {
        response.insert_header((header::CONTENT_ENCODING, "gzip"));
    }
    let reservation = service.reply_memory.reserve(BatchEncoder::bytes_held(compress))?;
    let encoder = BatchEncoder::new(batch, compress);

    let (mut producer, mut chunks) = Producer::new(service.clone(), encoder, deadline);
    let progress = match producer.begin().await {
        // While no chunk is out, a failure can still be the status of the whole reply.
        Err(failure) if chunks.is_empty() => return Err(failure),
        progress => progress,
    };
    let task = actix_web::rt::spawn(async move {
        let _memory = (share, reservation);
        producer.finish(progress).await
    });
    // actix copies what it is given, outside the reply memory, so it is given little at a time.
    let pieces = stream::poll_fn(move |context| chunks.poll_recv(context)).flat_map(|chunk| {
        let starts = (0..chunk.len()).step_by(SMALL_BYTES);
        stream::iter(starts.map(move |at| Ok(chunk.slice(at..chunk.len().min(at + SMALL_BYTES)))))
    });
    // An error breaks the connection, so that a part of a reply is never taken for the whole.
    let panic = stream::once(task).filter_map(|ended| ready(ended.err().map(Err)));
    Ok(response.body(BodyStream::new(pieces.chain(panic))))
}
