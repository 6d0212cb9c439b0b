//! Heaps and constants in requests and replies.

use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error as _, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, de};
use utoipa::ToSchema;

use crate::input::parse_count;
use crate::language::{Constant, Heap};
use crate::limits::Limit;
use crate::prose::quoted;
use crate::schema::Count;

/// Reading stops just past this, and the position is then refused.
pub(super) const CONSTANT_ITEMS: Limit = Limit {
    name: "constant_items",
    value: 100_000,
    description: "Items in all the lists of `constants` together",
};

/// A heap under custom rules: a count, or a list of counts that move together.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it is only the schema of `Heap`")]
pub(super) enum CustomHeap {
    #[schema(value_type = Count)]
    Count(u64),
    #[schema(title = "LinkedCounts", value_type = Vec<Count>)]
    Linked(Vec<u64>),
}

/// A whole number in quotes.
#[derive(Serialize, ToSchema)]
#[schema(pattern = "^-?[0-9]+$")]
pub(super) struct ConstantDigits(String);

/// A whole number, which may be negative or in quotes, or a list of constants.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it is only the schema of `Constant`")]
pub(super) enum CustomConstant {
    #[schema(title = "ConstantNumber")]
    Number(i64),
    Digits(ConstantDigits),
    // The items are left open, since openapi-typescript cannot type a union that holds itself.
    #[schema(title = "ConstantList")]
    List(Vec<serde_json::Value>),
}

impl<'de> Deserialize<'de> for Heap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(HeapVisitor)
    }
}

struct HeapVisitor;

impl<'de> Visitor<'de> for HeapVisitor {
    type Value = Heap;

    fn expecting(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str("a heap: a count, or a list of counts")
    }

    fn visit_u64<E: de::Error>(self, count: u64) -> Result<Heap, E> {
        count.try_into().map(Heap::Count).map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, count: i64) -> Result<Heap, E> {
        self.visit_str(&count.to_string())
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<Heap, E> {
        self.visit_u64(parse_count(digits).map_err(E::custom)?)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, counts: A) -> Result<Heap, A::Error> {
        let counts = Vec::<u64>::deserialize(SeqAccessDeserializer::new(counts))?;
        Ok(Heap::Tuple(counts.into_iter().map(|count| count as i64).collect()))
    }
}

impl<'de> Deserialize<'de> for Constant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ConstantVisitor)
    }
}

struct ConstantVisitor;

impl<'de> Visitor<'de> for ConstantVisitor {
    type Value = Constant;

    fn expecting(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str("a whole number or a list")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Constant, E> {
        Ok(Constant::Number(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Constant, E> {
        i64::deserialize(number.into_deserializer()).map(Constant::Number)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Constant, E> {
        let (sign, digits) = text.trim().strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        Ok(Constant::Number(sign * parse_count(digits).map_err(E::custom)? as i64))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Constant, A::Error> {
        let (mut list, mut count) = (Vec::new(), 0);
        while count as u64 <= CONSTANT_ITEMS.value
            && let Some(item) = items.next_element::<Constant>()?
        {
            count += 1 + item.items();
            list.push(item);
        }
        Ok(Constant::List(list))
    }
}

/// A map that refuses a repeated name, where serde's own would keep the last.
pub(super) fn read_constants<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<BTreeMap<String, Constant>, D::Error> {
    deserializer.deserialize_map(ConstantsVisitor)
}

struct ConstantsVisitor;

impl<'de> Visitor<'de> for ConstantsVisitor {
    type Value = BTreeMap<String, Constant>;

    fn expecting(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str("names and their values")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let (mut constants, mut count) = (BTreeMap::new(), 0);
        while count as u64 <= CONSTANT_ITEMS.value
            && let Some((name, value)) = members.next_entry::<String, Constant>()?
        {
            count += value.items();
            let shown = quoted(&name);
            if constants.insert(name, value).is_some() {
                return Err(A::Error::custom(format!("{shown} is repeated. Give it once.")));
            }
        }
        Ok(constants)
    }
}
