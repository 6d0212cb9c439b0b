//! Names by which the derived schemas of replies refer to the ones that the API builds from the
//! catalogue of games. The API replaces each of these empty schemas with the real one.

use utoipa::openapi::{Object, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::games::{Move, Position};

/// A whole number that `big=string` may write as a string.
pub(crate) enum Count {}

/// `game`, `play` and the rules of a heap game.
pub(crate) enum SequenceRules {}

macro_rules! built_by_the_api {
    ($($name:ty),*) => {$(
        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                Object::new().into()
            }
        }

        impl ToSchema for $name {}
    )*};
}

built_by_the_api!(Count, Move, Position, SequenceRules);
