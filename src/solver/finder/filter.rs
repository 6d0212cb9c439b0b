//! What a position must be to be found.

use serde::{Deserialize, Deserializer, de};
use utoipa::ToSchema;

use crate::input::{Object, ReadOptions, Value};
use crate::schema::MoveCount;
use crate::theory::Outcome;

/// Tests that a position must all pass.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PositionFilter)]
pub(crate) struct Filter {
    /// `N` for a position that the player to move wins, `P` for one that is lost, `D` for a draw.
    #[schema(nullable = false)]
    pub(super) outcome: Option<Outcome>,
    /// The Grundy value.
    #[schema(nullable = false)]
    pub(super) grundy: Option<NumberTest>,
    /// How many moves win.
    #[schema(nullable = false)]
    pub(super) winning_move_count: Option<NumberTest>,
    /// The moves left under best play.
    #[schema(nullable = false)]
    pub(super) remoteness: Option<NumberTest>,
}

/// A number, or a range of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, ToSchema)]
#[serde(untagged)]
pub(super) enum NumberTest {
    #[schema(value_type = MoveCount)]
    Equal(u128),
    Within(NumberRange),
}

/// The numbers from `min` to `max`, both included. Either end may be left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, serde::Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NumberRange {
    /// The smallest.
    #[schema(value_type = Option<MoveCount>, nullable = false)]
    min: Option<u128>,
    /// The largest.
    #[schema(value_type = Option<MoveCount>, nullable = false)]
    max: Option<u128>,
}

impl NumberTest {
    /// Whether all the numbers from `low` to `high` pass, or none. `None` if only some do.
    pub fn verdict(self, low: u128, high: u128) -> Option<bool> {
        let (min, max) = match self {
            Self::Equal(number) => (number, number),
            Self::Within(NumberRange { min, max }) => (min.unwrap_or(0), max.unwrap_or(u128::MAX)),
        };
        let passes = min <= low && high <= max;
        (passes || high < min || max < low).then_some(passes)
    }
}

impl<'de> Deserialize<'de> for NumberTest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let read = || match value.raw().starts_with('{') {
            true => Object::of(value, "a range")?
                .read_rest(ReadOptions::of("a range"))
                .map(Self::Within),
            false => value.read().map(Self::Equal),
        };
        match read().map_err(de::Error::custom)? {
            Self::Within(NumberRange { min: Some(min), max: Some(max) }) if min > max => Err(
                de::Error::custom(format!("The range is empty: `min` is {min} and `max` {max}.")),
            ),
            test => Ok(test),
        }
    }
}
