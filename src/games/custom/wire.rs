//! Heaps and constants in requests and replies.

use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error as _, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, de};
use utoipa::ToSchema;

use crate::error::Error;
use crate::input::{Value, parse_count};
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
pub(crate) enum CustomHeap {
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
        let counts = Vec::<LinkedCount>::deserialize(SeqAccessDeserializer::new(counts))?;
        Ok(Heap::Tuple(counts.into_iter().map(|LinkedCount(count)| count).collect()))
    }
}

/// One of the counts of a heap that is a list.
struct LinkedCount(i64);

impl<'de> Deserialize<'de> for LinkedCount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Heap::deserialize(deserializer)? {
            Heap::Count(count) => Ok(Self(count)),
            Heap::Tuple(_) => Err(D::Error::custom(
                "A heap is a flat list of counts. Write `[3, 1, 2]` for `[3, [1, 2]]`, and take it \
                 apart with a `state` such as `n, *rest`.",
            )),
        }
    }
}

/// The field `heaps`. How to take a row of zeros and ones depends on `coins`, another field.
pub(super) struct HeapsField {
    pub written: Result<WrittenHeaps, Error>,
    /// The digits of a lone item such as `01001`, which may be a number or a row of coins.
    pub bits: Option<String>,
}

impl<'de> Deserialize<'de> for HeapsField {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let text = value.raw().trim();
        let digits = text.trim_matches(['[', ']', '"', ' ']);
        let is_bits = digits.len() > 2 && digits.bytes().all(|digit| matches!(digit, b'0' | b'1'));
        // Replies write a place in brackets, and nobody draws a row whose only head is its first.
        let is_place = digits
            .strip_prefix('1')
            .is_some_and(|rest| text.starts_with('[') || rest.bytes().all(|digit| digit == b'0'));
        Ok(Self { written: value.read(), bits: (is_bits && !is_place).then(|| digits.to_owned()) })
    }
}

/// A list of heaps, or a drawing of coins such as `THTTH`.
pub(super) struct WrittenHeaps {
    pub heaps: Vec<Heap>,
    pub is_drawn: bool,
}

impl<'de> Deserialize<'de> for WrittenHeaps {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(WrittenHeapsVisitor)
    }
}

struct WrittenHeapsVisitor;

impl<'de> Visitor<'de> for WrittenHeapsVisitor {
    type Value = WrittenHeaps;

    fn expecting(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of heaps")
    }

    /// The reader cuts text at its commas, so `THTTH` is one item and `T,H,T,T,H` is five.
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<WrittenHeaps, A::Error> {
        let (mut heaps, mut has_numbers, mut coins_drawn) = (Vec::new(), false, 0);
        while let Some(item) = items.next_element()? {
            match item {
                HeapsItem::Heap(heap) => {
                    heaps.push(heap);
                    has_numbers = true;
                }
                HeapsItem::Coins(are_heads) => {
                    let heads = (coins_drawn..).zip(&are_heads).filter(|(_, is_head)| **is_head);
                    heaps.extend(heads.map(|(place, _)| Heap::Count(place)));
                    coins_drawn += are_heads.len() as i64;
                }
            }
        }
        if has_numbers && coins_drawn > 0 {
            let detail = "This mixes numbers with a drawing of coins. Write one or the other.";
            return Err(A::Error::custom(detail));
        }
        Ok(WrittenHeaps { heaps, is_drawn: coins_drawn > 0 })
    }
}

enum HeapsItem {
    Heap(Heap),
    /// Whether each coin is a head.
    Coins(Vec<bool>),
}

impl<'de> Deserialize<'de> for HeapsItem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(HeapsItemVisitor)
    }
}

struct HeapsItemVisitor;

impl<'de> Visitor<'de> for HeapsItemVisitor {
    type Value = HeapsItem;

    fn expecting(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        HeapVisitor.expecting(formatter)
    }

    fn visit_u64<E: de::Error>(self, count: u64) -> Result<HeapsItem, E> {
        HeapVisitor.visit_u64(count).map(HeapsItem::Heap)
    }

    fn visit_i64<E: de::Error>(self, count: i64) -> Result<HeapsItem, E> {
        HeapVisitor.visit_i64(count).map(HeapsItem::Heap)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, counts: A) -> Result<HeapsItem, A::Error> {
        HeapVisitor.visit_seq(counts).map(HeapsItem::Heap)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<HeapsItem, E> {
        if !text.trim_start().starts_with(['H', 'T', 'h', 't']) {
            return HeapVisitor.visit_str(text).map(HeapsItem::Heap);
        }
        let is_head = |letter: char| match letter.to_ascii_uppercase() {
            'H' => Ok(true),
            'T' => Ok(false),
            _ => Err(E::custom(format!(
                "{} is neither a whole number nor a drawing of coins, which has only `H` for a \
                 head and `T` for a tail.",
                quoted(text)
            ))),
        };
        let letters = text.chars().filter(|letter| !letter.is_whitespace());
        letters.map(is_head).collect::<Result<_, E>>().map(HeapsItem::Coins)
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

    fn visit_map<A: MapAccess<'de>>(self, _: A) -> Result<Constant, A::Error> {
        Err(A::Error::custom(
            "A constant is a whole number or a list, not an object. Write a table as a list in the \
             order of its keys 0, 1, 2 and so on. For moves along edges, use the game `graph`.",
        ))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Constant, A::Error> {
        let (mut list, mut count) = (Vec::new(), 0);
        while count as u64 <= CONSTANT_ITEMS.value
            && let Some(item) = items.next_element::<Constant>()?
        {
            count += 1 + item.items();
            list.push(item);
        }
        Ok(Constant::List(list.into()))
    }
}

pub(super) fn read_constants<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<BTreeMap<String, Constant>, D::Error> {
    deserializer.deserialize_map(NamedValues(Constant::items))
}

/// Reads a map, and refuses a repeated name where serde's own would keep the last. Its function says
/// how many items a value holds.
pub(super) struct NamedValues<T>(pub fn(&T) -> usize);

impl<'de, T: Deserialize<'de>> Visitor<'de> for NamedValues<T> {
    type Value = BTreeMap<String, T>;

    fn expecting(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str("names and their values")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let (mut named, mut count) = (BTreeMap::new(), 0);
        while count as u64 <= CONSTANT_ITEMS.value
            && let Some((name, value)) = members.next_entry::<String, T>()?
        {
            count += self.0(&value);
            let shown = quoted(&name);
            if named.insert(name, value).is_some() {
                return Err(A::Error::custom(format!("{shown} is repeated. Give it once.")));
            }
        }
        Ok(named)
    }
}
