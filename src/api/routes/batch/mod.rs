//! `/v1/batch`: the reply is streamed, and computed only a little ahead of its reader.

mod producer;
mod writer;

use std::sync::Arc;

use actix_web::body::BodySize;
use actix_web::http::header;
use actix_web::web::Payload;
use actix_web::{HttpRequest, HttpResponse};
use tokio::sync::mpsc;

use self::producer::{Chunk, Producer};
use self::writer::Writer;
use crate::api::failure::Result;
use crate::api::service::Service;
use crate::api::transfer::{Feeder, accepts_gzip, feed, read_body};
use crate::solver::Batch;

pub(super) async fn post(
    service: &Arc<Service>,
    request: &HttpRequest,
    payload: Payload,
) -> Result<HttpResponse> {
    let (query, solver) = (request.query_string().to_owned(), service.solver.clone());
    let read = move |body| Batch::read(body, &query, &solver);
    let mut allowance = service.allowance();
    let (batch, share) = read_body(service, request, payload, &mut allowance, read).await?;

    let mut response = HttpResponse::Ok();
    let media_type =
        if batch.is_json_lines() { "application/x-ndjson" } else { "application/json" };
    response.content_type(media_type).insert_header((header::VARY, "Accept-Encoding"));
    let compress = accepts_gzip(request);
    if compress {
        response.insert_header((header::CONTENT_ENCODING, "gzip"));
    }
    let held = service.reply_memory.reserve(Writer::bytes_held(compress))?;
    let writer = Writer::new(batch, compress);

    let (mut producer, chunks) = Producer::new(service.clone(), writer, allowance);
    let progress = match producer.begin().await {
        // While no chunk is out, a failure can still be the status of the whole reply.
        Err(failure) if chunks.is_empty() => return Err(failure),
        progress => progress,
    };
    let (feeder, body) = feed(BodySize::Stream, service.limits.write_timeout());
    actix_web::rt::spawn(async move {
        let _memory = (share, held);
        // Whichever fails ends the other, so the work stops when the reader goes away.
        tokio::try_join!(async { producer.finish(progress).await.ok_or(()) }, async {
            send(chunks, feeder).await.ok_or(())
        },)
    });
    Ok(response.body(body))
}

async fn send(mut chunks: mpsc::Receiver<Chunk>, mut feeder: Feeder) -> Option<()> {
    while let Some(chunk) = feeder.while_wanted(chunks.recv()).await? {
        feeder.send(&chunk.bytes).await?;
    }
    feeder.finish().await
}
