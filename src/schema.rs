//! Schemas that no one type derives.

use std::borrow::Cow;

use utoipa::openapi::schema::{KnownFormat, SchemaFormat};
use utoipa::openapi::{ObjectBuilder, OneOfBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

fn integer(title: &str, minimum: i64, maximum: Option<i64>) -> ObjectBuilder {
    let integer = ObjectBuilder::new().title(Some(title)).schema_type(Type::Integer);
    let integer = integer.format(Some(SchemaFormat::KnownFormat(KnownFormat::Int64)));
    integer.minimum(Some(minimum)).maximum(maximum)
}

/// An integer from `minimum` to `maximum`, or its digits in a string.
fn count(minimum: i64, maximum: Option<i64>, description: &str) -> RefOr<Schema> {
    let pattern = if minimum == 0 { "^[0-9]+$" } else { "^0*[1-9][0-9]*$" };
    let digits = ObjectBuilder::new().title(Some("Digits")).schema_type(Type::String);
    let description = format!(
        "{description} A request may give it as a string of digits, and a reply does so \
         above 2^53-1 unless it is asked for `big=number`."
    );
    let either = OneOfBuilder::new().description(Some(description));
    either.item(integer("Integer", minimum, maximum)).item(digits.pattern(Some(pattern))).into()
}

/// Declares a type that stands for a schema in `#[schema(value_type = ...)]`.
macro_rules! schema_types {
    ($($(#[$doc:meta])* $type:ident as $name:literal = $schema:expr;)*) => {$(
        $(#[$doc])*
        pub(crate) enum $type {}

        impl PartialSchema for $type {
            fn schema() -> RefOr<Schema> {
                $schema
            }
        }

        impl ToSchema for $type {
            fn name() -> Cow<'static, str> {
                $name.into()
            }
        }
    )*};
}

schema_types! {
    /// What a `u64` of a position or move is, unless it says otherwise.
    Count as "Count" = count(0, Some(i64::MAX), "A whole number up to 2^63-1.");
    PositiveCount as "PositiveCount" = count(1, Some(i64::MAX), "A whole number from 1 to 2^63-1.");
    /// A `u128`.
    MoveCount as "MoveCount" = count(0, None, "A number of moves, which can pass 2^64.");
    NodeNumber as "NodeNumber" = integer("NodeNumber", -i64::MAX, Some(i64::MAX)).into();
    /// Refers to `Position` from within it. Mark the field `no_recursion`.
    InnerPosition as "Position" = ObjectBuilder::new().into();
    /// Likewise for `Move`.
    InnerMove as "Move" = ObjectBuilder::new().into();
}
