//! The OpenAPI spec. Handlers declare their operations and types derive their schemas, so a new
//! game needs nothing here. A new route needs an example if it has a new kind of body.

mod envelopes;
mod examples;
pub(super) mod parameters;
mod responses;
pub(super) mod samples;
mod schema;

pub(super) use envelopes::{BatchItem, BatchRequest, Health};
use utoipa::openapi::{OpenApi, RefOr, Schema, ServerBuilder, tag::TagBuilder};

/// Completes the spec that is derived from the handlers, and prints it.
pub(super) fn to_json(mut spec: OpenApi) -> String {
    spec.info.description = Some(include_str!("intro.md").replace("\r\n", "\n"));
    // Relative to the spec's own address, so that it holds under any path prefix.
    spec.servers =
        Some(vec![ServerBuilder::new().url(".").description(Some("This service")).build()]);
    let tag = |name, text| TagBuilder::new().name(name).description(Some(text)).build();
    spec.tags = Some(vec![
        tag("solver", "Questions about positions."),
        tag("operations", "For load balancers and monitoring."),
    ]);
    for path in spec.paths.paths.values_mut() {
        for operation in [&mut path.get, &mut path.post].into_iter().flatten() {
            responses::add_to(operation);
            examples::add_to(operation);
            parameters::narrow(operation);
        }
    }
    let components = spec.components.get_or_insert_default();
    // Swagger UI lists an untitled member of a union as "#0 object". The title is the name, since
    // some generators name a class after it.
    for (name, schema) in &mut components.schemas {
        let title = match schema {
            RefOr::T(Schema::Object(object)) => &mut object.title,
            RefOr::T(Schema::OneOf(union)) => &mut union.title,
            _ => continue,
        };
        title.get_or_insert_with(|| name.clone());
    }
    components.responses.extend(responses::problems());
    components.examples.extend(examples::shared());
    spec.to_pretty_json().expect("the spec is plain data") + "\n"
}
