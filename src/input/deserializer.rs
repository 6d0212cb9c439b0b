//! The one serde `Deserializer`, through which every derived type is read leniently.

use std::borrow::Cow;

use serde::de::value::StrDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Visitor};
use serde::forward_to_deserialize_any;

use super::advice::unknown_choice;
use super::names::find_name;
use super::serde_hooks::BY_KEY;
use super::{MAX_COUNT, Object, Value, count};
use crate::error::{Error, ErrorCode, Result};
use crate::limits::{HEAPS, Limit};
use crate::prose::listed_names;

/// Deeper than any valid value, and shallow enough for the stack.
const MAX_DEPTH: u8 = 32;

/// Where a field of a struct gets its value.
pub(crate) enum FieldSource {
    Request,
    /// The request may not give it. It has this JSON, or else its default.
    Fixed(Option<&'static str>),
}

/// How to read the members of an object that no earlier read has taken.
#[derive(Clone, Copy)]
pub(crate) struct ReadOptions<'a> {
    /// What the object is called when a key of it is refused, such as `this game`.
    pub owner: &'a str,
    /// A list is bounded by the limit that has its field's name, or else by [`HEAPS`].
    pub limits: &'static [Limit],
    pub source: &'a dyn Fn(&str) -> FieldSource,
}

impl<'a> ReadOptions<'a> {
    pub fn of(owner: &'a str) -> Self {
        Self { owner, limits: &[], source: &|_| FieldSource::Request }
    }
}

impl<'a> Object<'a> {
    /// Reads the members that are fields of the struct `T`, and leaves the others for later.
    pub fn read_some<T: Deserialize<'a>>(&mut self) -> Result<T> {
        let options = ReadOptions::of("");
        T::deserialize(ObjectReader { object: self, options, is_last: false, depth: 0 })
    }

    /// As [`Object::read_some`], for a route's own query parameters.
    pub fn read_parameters<T: Deserialize<'a>>(&mut self) -> Result<T> {
        self.read_some().map_err(|error: Error| match (error.code(), error.pointer()) {
            (ErrorCode::InvalidPosition, Some(pointer)) => {
                Error::invalid_query(format!("In `{}`: {error}", &pointer[1..]))
            }
            _ => error,
        })
    }

    /// Reads the struct `T`, and refuses any member that neither it nor an earlier read has.
    pub fn read_rest<T: Deserialize<'a>>(&mut self, options: ReadOptions<'_>) -> Result<T> {
        T::deserialize(ObjectReader { object: self, options, is_last: true, depth: 0 })
    }

    /// Refuses any member that no read has taken.
    pub fn finish(mut self, owner: &str) -> Result<()> {
        self.refuse_other_keys(owner)
    }
}

impl<'a> Value<'a> {
    /// Reads a value that was left unread. Its length was checked then. Only the size of the
    /// request bounds the lists within it.
    pub fn read<T: Deserialize<'a>>(self) -> Result<T> {
        const ANY_LENGTH: Limit = Limit { value: u32::MAX as u64 - 1, ..HEAPS };
        T::deserialize(ValueReader { value: self, limit: &ANY_LENGTH, depth: 0 })
    }
}

struct ObjectReader<'o, 'de> {
    object: &'o mut Object<'de>,
    options: ReadOptions<'o>,
    is_last: bool,
    depth: u8,
}

impl<'de> Deserializer<'de> for ObjectReader<'_, 'de> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let Self { object, options, is_last, depth } = self;
        let is_open = |name: &&&str| matches!((options.source)(name), FieldSource::Request);
        fields.iter().filter(is_open).try_for_each(|name| object.allow(name))?;
        if is_last {
            object.refuse_other_keys(options.owner)?;
        }
        let members = fields.iter().filter_map(|&name| {
            let (key, value) = match (options.source)(name) {
                FieldSource::Request => object.member(name)?,
                FieldSource::Fixed(json) => (name, Value::Json(json?)),
            };
            let limit = Limit::of_list(name, options.limits).or_raised(object.raised_limits);
            Some((name, key, ValueReader { value, limit, depth }))
        });
        visitor.visit_map(Members { members, next: None })
    }

    /// Picks the variant whose name is a key of the object: see `one_of_two_moves`.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let mut present = keys.iter().filter(|key| self.object.member(key).is_some());
        let (BY_KEY, Some(&key), None) = (name, present.next(), present.next()) else {
            let keys = listed_names(keys, "and");
            return Err(Error::invalid(format!("A move has exactly one of {keys}.")));
        };
        // The other key may be there too, as `null`.
        keys.iter().try_for_each(|key| self.object.allow(key))?;
        let variant = de::value::MapDeserializer::new([(key, self)].into_iter());
        visitor.visit_enum(de::value::MapAccessDeserializer::new(variant))
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let reader = |value| ValueReader { value, limit: &HEAPS, depth: self.depth };
        let members = self.object.members().map(|(key, value)| (key, key, reader(value)));
        visitor.visit_map(Members { members, next: None })
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}

impl<'de> de::IntoDeserializer<'de, Error> for ObjectReader<'_, 'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Each member is its field's name, its key as written, and its value.
struct Members<'o, 'de, I> {
    members: I,
    next: Option<(&'o str, ValueReader<'de>)>,
}

impl<'o, 'de, I> de::MapAccess<'de> for Members<'o, 'de, I>
where
    I: Iterator<Item = (&'o str, &'o str, ValueReader<'de>)>,
{
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        let Some((name, key, value)) = self.members.next() else { return Ok(None) };
        self.next = Some((key, value));
        seed.deserialize(StrDeserializer::new(name)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        let (key, value) = self.next.take().expect("serde asks for a key before its value");
        seed.deserialize(value).map_err(|error| error.at(key))
    }
}

#[derive(Clone, Copy)]
struct ValueReader<'de> {
    value: Value<'de>,
    /// Bounds the value if it is a list.
    limit: &'static Limit,
    depth: u8,
}

impl<'de> ValueReader<'de> {
    fn inner_depth(self) -> Result<u8> {
        let too_deep =
            || Error::invalid(format!("Lists or objects are nested over {MAX_DEPTH} deep."));
        Some(self.depth + 1).filter(|&depth| depth <= MAX_DEPTH).ok_or_else(too_deep)
    }

    fn in_object<T>(self, read: impl FnOnce(ObjectReader<'_, 'de>) -> Result<T>) -> Result<T> {
        let (object, depth) = (&mut Object::of(self.value, "named values")?, self.inner_depth()?);
        read(ObjectReader { object, options: ReadOptions::of("this object"), is_last: true, depth })
    }

    fn number_up_to(self, max: impl Into<u128>) -> Result<u128> {
        self.parse(&self.value.scalar("a whole number")?, max.into())
    }

    /// `digits` are the value's own. Only in a JSON number is a dot sure to be a decimal point.
    fn parse(self, digits: &str, max: u128) -> Result<u128> {
        match self.value {
            Value::Json(json) if !json.starts_with('"') => count::parse(digits, max),
            _ => count::parse_typed(digits, max),
        }
    }
}

impl<'de> Deserializer<'de> for ValueReader<'de> {
    type Error = Error;

    /// For a type with several forms. A JSON number comes as a whole number, perhaps negative.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match (self.value, self.value.raw().bytes().next()) {
            (_, Some(b'[')) => self.deserialize_seq(visitor),
            (_, Some(b'{')) => self.deserialize_map(visitor),
            (Value::Json(_), Some(b't' | b'f')) => self.deserialize_bool(visitor),
            (Value::Json(_), Some(b'n')) => visitor.visit_unit(),
            (Value::Json(_), Some(b'-')) => self.deserialize_i64(visitor),
            (Value::Json(_), Some(b'0'..=b'9')) => self.deserialize_u64(visitor),
            _ => self.deserialize_str(visitor),
        }
    }

    /// A count, which may be written as text or as a whole float.
    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u64(self.number_up_to(MAX_COUNT)? as u64)
    }

    fn deserialize_u128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u128(self.number_up_to(u128::MAX)?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value.scalar("a whole number")?.trim().strip_prefix('-') {
            Some(size) => visitor.visit_i64(-(self.parse(size, MAX_COUNT.into())? as i64)),
            None => self.deserialize_u64(visitor),
        }
    }

    /// A parameter with no value, as in `?explain`, is on.
    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let text = if let Value::Repeated(_) = self.value {
            self.value.text()?
        } else {
            self.value.raw().trim_matches('"').into()
        };
        match find_name(&text, &["true", "false", "1", "0", ""]) {
            Some(name) => visitor.visit_bool(!matches!(name, "false" | "0")),
            None => Err(unknown_choice(&text, &["true", "false"])),
        }
    }

    /// A string's contents or a number's digits.
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value.text()? {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_string(text),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    /// For a [`Value`], which is read later: JSON comes as bytes, and anything else as a string.
    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let max = self.limit.value as usize;
        if self.value.raw().len() > max
            && !self.value.raw().trim_start().starts_with('{')
            && self.value.items().is_ok_and(|mut items| items.nth(max).is_some())
        {
            return Err(too_long(self.limit));
        }
        match self.value {
            Value::Json(json) => visitor.visit_borrowed_bytes(json.as_bytes()),
            // Only a list can be given several times, and no list starts with a brace.
            Value::Repeated(text) if text.starts_with('{') => Err(self.value.mismatch("one value")),
            Value::Flat(text) | Value::Repeated(text) => visitor.visit_borrowed_str(text),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let list = Self { depth: self.inner_depth()?, ..self };
        let read =
            |visitor: V| visitor.visit_seq(Items { items: self.value.items()?.enumerate(), list });
        let first_byte =
            if let Value::Json(json) = self.value { json.bytes().next() } else { None };
        // A JSON pointer cannot lead into a number or a string.
        match first_byte {
            // One count is a list of one heap. Elsewhere it could mean more: `takes: 3` may be 1 to 3.
            Some(b'0'..=b'9') if self.limit.name == HEAPS.name => {
                let items = [(0, self.value)].into_iter();
                visitor.visit_seq(Items { items, list }).map_err(Error::of_whole)
            }
            Some(b'"') => read(visitor).map_err(Error::of_whole),
            _ => read(visitor),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        match self.value.items()?.take(self.limit.value as usize + 1).count() {
            found if found == len => self.deserialize_seq(visitor),
            found if found as u64 > self.limit.value => Err(too_long(self.limit)),
            found => {
                Err(Error::invalid(format!("Expected exactly {len} items, but found {found}.")))
            }
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.in_object(|object| object.deserialize_any(visitor))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.in_object(|object| object.deserialize_struct(name, fields, visitor))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let written = self.value.text()?;
        let name =
            find_name(&written, variants).ok_or_else(|| unknown_choice(&written, variants))?;
        visitor.visit_enum(StrDeserializer::new(name))
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i128 u8 u16 u32 f32 f64 char byte_buf unit unit_struct tuple_struct identifier
        ignored_any
    }
}

struct Items<'de, I> {
    items: I,
    list: ValueReader<'de>,
}

impl<'de, I: Iterator<Item = (usize, Value<'de>)>> de::SeqAccess<'de> for Items<'de, I> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        let Some((index, value)) = self.items.next() else { return Ok(None) };
        if index as u64 >= self.list.limit.value {
            return Err(too_long(self.list.limit));
        }
        let item = seed.deserialize(ValueReader { value, ..self.list });
        item.map(Some).map_err(|error| error.at(index))
    }
}

fn too_long(limit: &Limit) -> Error {
    limit.exceeded("The list is too long: send fewer items.")
}
