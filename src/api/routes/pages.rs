//! The embedded pages: the playground and Swagger UI.

use std::borrow::Cow;
use std::sync::LazyLock;

use actix_web::http::header::{self, HeaderValue};
use actix_web::web::{Bytes, Data};
use actix_web::{HttpRequest, HttpResponse};

use crate::api::failure::{Failure, PROBLEM_CODES, Result};
use crate::api::service::Service;
use crate::api::transfer::{Content, REVALIDATE};

const PLAYGROUND_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'self'; \
    frame-ancestors 'none'";

/// Swagger UI writes style attributes, and offers a reply for download as a blob.
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; \
    style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; connect-src 'self'; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

// build.rs unpacks these.
const SWAGGER_UI_SCRIPT: &str = include_str!(concat!(env!("OUT_DIR"), "/swagger-ui-bundle.js"));
const SWAGGER_UI_STYLE: &str = include_str!(concat!(env!("OUT_DIR"), "/swagger-ui.css"));

#[derive(rust_embed::Embed)]
#[folder = "web/"]
struct Playground;

pub(super) async fn playground(
    service: Data<Service>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let path = request.match_info().get("file").unwrap_or("index.html");
    let file = Playground::get(path).ok_or_else(|| Failure::not_found(None))?;
    send(&service, &request, file.data, file.metadata.mimetype(), PLAYGROUND_POLICY).await
}

pub(super) async fn docs(service: Data<Service>, request: HttpRequest) -> Result<HttpResponse> {
    static PAGE: LazyLock<String> =
        LazyLock::new(|| include_str!("docs.html").replace("<!-- errors -->", &error_rows()));
    let (contents, media_type) = match request.match_info().query("file") {
        "" | "index.html" => (PAGE.as_str(), "text/html"),
        "swagger-initializer.js" => (include_str!("swagger-initializer.js"), "text/javascript"),
        "swagger-ui-bundle.js" => (SWAGGER_UI_SCRIPT, "text/javascript"),
        "swagger-ui.css" => (SWAGGER_UI_STYLE, "text/css"),
        _ => return Err(Failure::not_found(None)),
    };
    send(&service, &request, contents.as_bytes().into(), media_type, DOCS_POLICY).await
}

/// A row for each kind of problem, with the id that the problem's `type` points to.
fn error_rows() -> String {
    let row = |(status, code, cause): (u16, &str, &str)| {
        let cause = cause[..1].to_uppercase() + &cause[1..].replace('`', "");
        format!(r#"<tr id="{code}"><td>{status}</td><td>{code}</td><td>{cause}</td></tr>"#)
    };
    PROBLEM_CODES.map(row).concat()
}

/// The page names its files relative to a folder. The location is relative too, so that it stays
/// under any path prefix that a proxy adds.
pub(super) async fn redirect_to_docs() -> Result<HttpResponse> {
    Ok(HttpResponse::PermanentRedirect()
        .insert_header((header::LOCATION, "docs/"))
        .content_type("text/plain; charset=utf-8")
        .body("The docs are at docs/\n"))
}

async fn send(
    service: &Service,
    request: &HttpRequest,
    contents: Cow<'static, [u8]>,
    media_type: &str,
    policy: &'static str,
) -> Result<HttpResponse> {
    let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
    let content_type = format!("{media_type}{charset}").try_into();
    let content_type = content_type.map_err(|_| Failure::internal())?;
    let content = Content::new(Bytes::from_owner(contents), content_type).cacheable(REVALIDATE);
    let mut response = content.send(service, request).await?;
    let policy = HeaderValue::from_static(policy);
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    Ok(response)
}
