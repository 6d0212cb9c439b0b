//! What derived types need from our deserializer that serde's derives cannot say.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, EnumAccess, VariantAccess, Visitor};

use super::Value;
use crate::error::Error;

impl de::Error for Error {
    fn custom<T: Display>(detail: T) -> Self {
        Self::invalid(detail.to_string())
    }

    fn invalid_type(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let found = match found {
            // serde would quote all of a string, however long.
            de::Unexpected::Str(_) => de::Unexpected::Other("text"),
            de::Unexpected::Unit => de::Unexpected::Other("`null`"),
            de::Unexpected::Map => de::Unexpected::Other("an object"),
            de::Unexpected::Seq => de::Unexpected::Other("a list"),
            found => found,
        };
        Self::invalid(format!("Expected {expected}, but found {found}."))
    }

    /// Reached by a number that its field's type cannot hold, such as a `usize` of 32 bits.
    fn invalid_value(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        match found {
            de::Unexpected::Unsigned(number) => Self::invalid(format!("{number} is too large.")),
            found => Self::invalid_type(found, expected),
        }
    }

    fn missing_field(name: &'static str) -> Self {
        Self::invalid(format!("`{name}` is missing. Add it.")).at(name)
    }
}

/// A string's contents or a number's digits, borrowed from the request where they can be.
#[derive(serde::Deserialize)]
pub(crate) struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// A field of this type is left unread, for when what it has to be depends on another field.
impl<'de: 'a, 'a> Deserialize<'de> for Value<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Unread;

        impl<'de> Visitor<'de> for Unread {
            type Value = Value<'de>;

            fn expecting(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
                formatter.write_str("a slice of the request")
            }

            fn visit_borrowed_bytes<E: de::Error>(self, json: &'de [u8]) -> Result<Value<'de>, E> {
                str::from_utf8(json).map(Value::Json).map_err(E::custom)
            }

            fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Value<'de>, E> {
                Ok(Value::Flat(text))
            }
        }

        deserializer.deserialize_bytes(Unread)
    }
}

/// The name of an enum whose variant is told by which key an object has.
pub(super) const BY_KEY: &str = "by key";

/// What makes a move of each of its two forms.
type MoveForms<A, B, M> = (fn(A) -> M, fn(B) -> M);

/// Reads the first form of a move if the object has `keys[0]`, and the second if it has `keys[1]`.
/// An untagged enum would do, but it loses the pointer to a fault.
pub(crate) fn one_of_two_moves<
    'de,
    D: Deserializer<'de>,
    A: Deserialize<'de>,
    B: Deserialize<'de>,
    M,
>(
    deserializer: D,
    keys: &'static [&'static str; 2],
    forms: MoveForms<A, B, M>,
) -> Result<M, D::Error> {
    struct ByKey<'de, A, B, M>(&'static str, MoveForms<A, B, M>, PhantomData<&'de ()>);

    impl<'de, A: Deserialize<'de>, B: Deserialize<'de>, M> Visitor<'de> for ByKey<'de, A, B, M> {
        type Value = M;

        fn expecting(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
            formatter.write_str("a move")
        }

        fn visit_enum<E: EnumAccess<'de>>(self, data: E) -> Result<M, E::Error> {
            let Self(first_key, (first, second), _) = self;
            match data.variant::<String>()? {
                (key, form) if key == first_key => form.newtype_variant().map(first),
                (_, form) => form.newtype_variant().map(second),
            }
        }
    }

    deserializer.deserialize_enum(BY_KEY, keys, ByKey(keys[0], forms, PhantomData))
}
