//! Reading JSON and query strings as people send them. It knows no game.
//!
//! Values stay as slices of the request until a reader asks for them. That keeps what a parsed
//! tree would lose (repeated keys, the exact digits of a number) and lets a reader refuse a
//! list at its limit without building the rest.

mod count;
mod encoding;
mod names;
mod object;
mod query;
mod syntax;
mod value;

pub(crate) use count::MAX_COUNT;
pub(crate) use encoding::decode;
pub(crate) use names::{choose, listed, quoted};
pub(crate) use object::Object;
pub(crate) use query::Query;
pub(crate) use value::{Elements, Value};
