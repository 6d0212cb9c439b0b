//! Reading JSON and query strings as people send them, into derived types. It knows no game.
//!
//! Values stay as slices of the request until a field asks for them. That keeps what a parsed
//! tree would lose (repeated keys, the exact digits of a number), and a list that is too long is
//! refused without being built.

mod advice;
mod count;
mod deserializer;
mod encoding;
mod framing;
mod list;
mod names;
mod object;
mod query;
mod serde_hooks;
mod syntax;
mod template;
mod value;

pub(crate) use advice::{nearest, unknown_choice};
pub(crate) use count::{MAX_COUNT, parse_count};
pub(crate) use deserializer::{FieldSource, ReadOptions};
pub(crate) use encoding::{decode, decode_from_line};
pub(crate) use framing::{Cursor, Framing};
pub(crate) use names::{find_name, same as is_same_name};
pub(crate) use object::Object;
pub(crate) use query::Query;
pub(crate) use serde_hooks::{Text, one_of_two_moves};
pub(crate) use template::{PathStep, Template};
pub(crate) use value::Value;
