//! Which web pages may call the API.

use std::str::FromStr;

use actix_cors::Cors;
use actix_web::http::Uri;

/// What a page may send: the headers that the service reads, and those that browsers' libraries add
/// for a proxy in front of it. The list is fixed because allowing any header means echoing the
/// request's own list, which lets a client make our reply's head too long for that proxy.
pub(super) const ALLOWED_HEADERS: [&str; 13] = [
    "accept",
    "accept-language",
    "authorization",
    "baggage",
    "cache-control",
    "content-encoding",
    "content-type",
    "if-none-match",
    "sentry-trace",
    "traceparent",
    "tracestate",
    "x-request-id",
    "x-requested-with",
];

/// The value of `--cors-origins`.
#[derive(Debug, Clone)]
pub(crate) enum Origins {
    Any,
    Only(Vec<String>),
}

impl FromStr for Origins {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim() {
            "*" => Ok(Self::Any),
            "none" | "" => Ok(Self::Only(Vec::new())),
            list => list.split(',').map(origin).collect::<Result<_, _>>().map(Self::Only),
        }
    }
}

/// An origin as a browser writes it. Anything else would silently never match.
fn origin(text: &str) -> Result<String, String> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let uri = origin.parse::<Uri>().unwrap_or_default();
    match (uri.scheme(), uri.authority()) {
        (Some(scheme), Some(host))
            if origin == format!("{scheme}://{host}") && !origin.contains('*') =>
        {
            // A browser leaves out the scheme's default port.
            let default_port = match scheme.as_str() {
                "http" => ":80",
                "https" => ":443",
                _ => "",
            };
            Ok(origin.strip_suffix(default_port).unwrap_or(&origin).into())
        }
        _ => Err(format!("{text:?} is not an origin: write one like https://example.com")),
    }
}

pub(super) fn middleware(origins: &Origins) -> Cors {
    let cors = Cors::default()
        .allowed_methods(["GET", "HEAD", "POST"])
        .allowed_headers(ALLOWED_HEADERS)
        .expose_headers(["etag", "retry-after", "x-cache", "x-request-id"])
        .max_age(86_400);
    match origins {
        Origins::Any => cors.allow_any_origin().send_wildcard(),
        Origins::Only(list) => list.iter().fold(cors, |cors, origin| cors.allowed_origin(origin)),
    }
}
