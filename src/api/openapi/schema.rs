//! Shorthand for utoipa's schema builders.

use utoipa::openapi::{self, KnownFormat, ObjectBuilder, Ref, RefOr, SchemaFormat, Type};

pub(super) type Schema = RefOr<openapi::Schema>;

pub(super) fn named(name: &str) -> Schema {
    Ref::from_schema_name(name).into()
}

pub(super) fn of_type(kind: Type) -> ObjectBuilder {
    ObjectBuilder::new().schema_type(kind)
}

pub(super) fn whole_number() -> ObjectBuilder {
    let format = SchemaFormat::KnownFormat(KnownFormat::Int64);
    of_type(Type::Integer).format(Some(format)).minimum(Some(0))
}

pub(super) fn choice<'a>(values: impl IntoIterator<Item = &'a str>) -> ObjectBuilder {
    of_type(Type::String).enum_values(Some(values))
}
