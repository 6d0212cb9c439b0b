//! The embedded pages: the playground and Swagger UI.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use actix_web::http::header::{self, HeaderValue};
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse};
use utoipa_swagger_ui::Config;

use super::REVALIDATE;
use crate::api::failure::{Failure, Result};
use crate::api::service::Service;
use crate::api::transfer::Reply;

const PLAYGROUND_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'self'; \
    frame-ancestors 'none'";

/// Swagger UI writes style attributes, and offers a reply for download as a blob.
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; \
    style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; connect-src 'self'; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

#[derive(rust_embed::Embed)]
#[folder = "web/"]
struct Playground;

pub(super) async fn playground(
    service: &Service,
    request: &HttpRequest,
    path: &str,
) -> Result<HttpResponse> {
    let file = Playground::get(path).ok_or_else(|| Failure::not_found(None))?;
    let reply = file_reply(file.data, file.metadata.mimetype())?;
    send(service, request, reply, PLAYGROUND_POLICY).await
}

pub(super) async fn docs(
    service: &Service,
    request: &HttpRequest,
    path: &str,
) -> Result<HttpResponse> {
    static CONFIG: LazyLock<Arc<Config>> = LazyLock::new(|| {
        // With a validator, Swagger UI would send the spec's address to another host.
        let config = Config::from("../openapi.json").validator_url("none");
        Arc::new(config.use_base_layout().display_request_duration(true))
    });
    let file = utoipa_swagger_ui::serve(path, CONFIG.clone()).map_err(|_| Failure::internal())?;
    let file = file.ok_or_else(|| Failure::not_found(None))?;
    send(service, request, file_reply(file.bytes, &file.content_type)?, DOCS_POLICY).await
}

/// Swagger UI names its files relative to a folder.
pub(super) fn redirect_to_docs() -> HttpResponse {
    HttpResponse::PermanentRedirect()
        .insert_header((header::LOCATION, "/docs/"))
        .content_type("text/plain; charset=utf-8")
        .body("The docs are at /docs/\n")
}

fn file_reply(contents: Cow<'static, [u8]>, media_type: &str) -> Result<Reply> {
    let contents = match contents {
        Cow::Borrowed(bytes) => Bytes::from_static(bytes),
        Cow::Owned(bytes) => bytes.into(),
    };
    let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
    let content_type = format!("{media_type}{charset}").try_into();
    Ok(Reply::new(contents, content_type.map_err(|_| Failure::internal())?).cacheable(REVALIDATE))
}

async fn send(
    service: &Service,
    request: &HttpRequest,
    reply: Reply,
    policy: &'static str,
) -> Result<HttpResponse> {
    let mut response = reply.send(service, request).await?;
    response
        .headers_mut()
        .insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(policy));
    Ok(response)
}
