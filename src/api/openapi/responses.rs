//! Responses: their headers, and every error.

use utoipa::openapi::{
    Content, Header, HeaderBuilder, Ref, RefOr, Response, ResponseBuilder, Type,
};

use super::schema::{Schema, choice, named, of_type, whole_number};

/// The status, name and description of each error.
const PROBLEMS: [(u16, &str, &str); 9] = [
    (
        400,
        "BadRequest",
        "`malformed_json`: the body is not JSON, or is broken gzip. \
        `invalid_query`: a parameter is unknown, repeated or out of range.",
    ),
    (404, "NotFound", "`not_found`: nothing is served at the path."),
    (405, "MethodNotAllowed", "`method_not_allowed`: `Allow` lists the path's methods."),
    (408, "RequestTimeout", "`request_timeout`: the body stalled."),
    (413, "BodyTooLarge", "`body_too_large`: the body is past `body_bytes`, as sent or inflated."),
    (415, "UnsupportedEncoding", "`unsupported_encoding`: only gzip is inflated."),
    (
        422,
        "Refused",
        "`invalid_position`: the value at `pointer` is wrong. `illegal_move`: the \
        rules forbid the move. `unsupported`: the question has no answer. `limit_exceeded`: an \
        exact answer would pass the limit named in `limit`.",
    ),
    (500, "InternalError", "`internal_error`: a fault in the service."),
    (
        503,
        "Unavailable",
        "`busy`: there is no room for the request now. `deadline_exceeded`: it \
        was not answered in time.",
    ),
];

/// The errors of a route that takes nothing, a query, or a body too.
pub(super) const PLAIN_ERRORS: &[u16] = &[404, 405, 500, 503];
pub(super) const QUERY_ERRORS: &[u16] = &[400, 404, 405, 422, 500, 503];
pub(super) const BODY_ERRORS: &[u16] = &[400, 404, 405, 408, 413, 415, 422, 500, 503];

pub(super) fn problems() -> impl Iterator<Item = (String, RefOr<Response>)> {
    PROBLEMS.into_iter().map(|(status, name, description)| {
        let mut response = with_body(description, "application/problem+json", named("Problem"));
        if status == 503 {
            response = response.header("Retry-After", header(whole_number(), "Seconds to wait."));
        }
        (name.into(), response.into())
    })
}

pub(super) fn references(statuses: &[u16]) -> impl Iterator<Item = (String, Ref)> {
    let wanted = PROBLEMS.into_iter().filter(|(status, ..)| statuses.contains(status));
    wanted.map(|(status, name, _)| (status.to_string(), Ref::from_response_name(name)))
}

pub(super) fn with_body(description: &str, media_type: &str, schema: Schema) -> ResponseBuilder {
    let id = header(of_type(Type::String), "The request's own id if it is plain, else a new one.");
    let response = ResponseBuilder::new().description(description).header("X-Request-Id", id);
    response.content(media_type, Content::new(Some(schema)))
}

pub(super) fn json(description: &str, schema_name: &str) -> ResponseBuilder {
    with_body(description, "application/json", named(schema_name))
}

/// A reply that goes through the reply cache.
pub(super) fn answer(description: &str, schema_name: &str) -> ResponseBuilder {
    let lookup = header(choice(["hit", "miss"]), "`miss` if this request computed the answer.");
    json(description, schema_name).header("X-Cache", lookup)
}

pub(super) fn with_etag(response: ResponseBuilder) -> ResponseBuilder {
    response
        .header("ETag", header(of_type(Type::String), "For `If-None-Match`."))
        .header("Cache-Control", header(of_type(Type::String), "How long to keep the reply."))
}

pub(super) fn not_modified() -> ResponseBuilder {
    with_etag(ResponseBuilder::new().description("`If-None-Match` lists this reply's `ETag`."))
}

fn header(schema: impl Into<Schema>, description: &str) -> Header {
    HeaderBuilder::new().schema(Some(schema)).description(Some(description)).build()
}
