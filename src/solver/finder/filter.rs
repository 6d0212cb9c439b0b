//! What a position must be to be found.

use serde::{Deserialize, Deserializer, de};
use utoipa::ToSchema;

use crate::engine::Solution;
use crate::error::{Error, Result};
use crate::input::{Object, ReadOptions, Value};
use crate::schema::MoveCount;
use crate::solver::analyst::Analyst;
use crate::theory::{Evaluation, Outcome};

/// Tests that a position must all pass.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PositionFilter)]
pub(crate) struct Filter {
    /// `N` for a position that the player to move wins, `P` for one that is lost, `D` for a draw.
    #[schema(nullable = false)]
    outcome: Option<Outcome>,
    /// The Grundy value.
    #[schema(nullable = false)]
    grundy: Option<NumberTest>,
    /// How many moves win.
    #[schema(nullable = false)]
    winning_move_count: Option<NumberTest>,
    /// The moves left under best play.
    #[schema(nullable = false)]
    remoteness: Option<NumberTest>,
}

impl Filter {
    /// Whether only lost positions can pass.
    pub(super) fn wants_lost(&self) -> bool {
        let is_zero = |test: Option<NumberTest>| {
            test.is_some_and(|it| it.verdict(1, u128::MAX) == Some(false))
        };
        self.outcome == Some(Outcome::P) || is_zero(self.grundy) || is_zero(self.winning_move_count)
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// `None` if a number is tested. Otherwise the outcome that passes, if only one does.
    pub(super) fn only_outcome(&self) -> Option<Option<Outcome>> {
        (self.grundy.is_none() && !self.tests_moves()).then_some(self.outcome)
    }

    pub(super) fn tests_moves(&self) -> bool {
        self.winning_move_count.or(self.remoteness).is_some()
    }

    /// A clause for each test.
    pub(super) fn in_words(&self) -> Vec<String> {
        let outcome = self.outcome.map(|outcome| match outcome {
            Outcome::N => "the player to move wins",
            Outcome::P => "the player to move loses",
            Outcome::D => "the game is a draw",
        });
        let numbers = [
            ("the Grundy value", self.grundy),
            ("the number of winning moves", self.winning_move_count),
            ("the remoteness", self.remoteness),
        ];
        let clause = |(subject, test): (_, Option<NumberTest>)| {
            Some(match test?.bounds() {
                (min, max) if min == max => format!("{subject} is {min}"),
                (min, u128::MAX) => format!("{subject} is at least {min}"),
                (min, max) => format!("{subject} is {min} to {max}"),
            })
        };
        outcome
            .map(String::from)
            .into_iter()
            .chain(numbers.into_iter().filter_map(clause))
            .collect()
    }

    pub(super) fn tests_remoteness(&self) -> bool {
        self.remoteness.is_some()
    }

    /// The tests that need no moves. A draw's remoteness and an infinite value are no numbers.
    pub(super) fn passes_value(&self, solution: &Solution<'_>) -> Result<bool> {
        let Evaluation { outcome, grundy, .. } = solution.evaluation();
        Ok(self.outcome.is_none_or(|wanted| wanted == outcome)
            && (outcome != Outcome::D || self.grundy.or(self.remoteness).is_none())
            && (!solution.has_infinite_part() || self.grundy.is_none())
            && passes("grundy", self.grundy, || Ok(grundy.map(|value| value.0.into())))?)
    }

    /// The tests that need the moves.
    pub(super) fn passes_moves(&self, analyst: &Analyst<'_>) -> Result<bool> {
        let winning_moves = || Ok(Some(analyst.winning_moves(0, 0)?.1));
        Ok(passes("winning_move_count", self.winning_move_count, winning_moves)?
            && passes("remoteness", self.remoteness, || analyst.remoteness())?)
    }
}

/// A value or a remoteness that is not known is at least 1, which settles some tests.
fn passes(
    name: &str,
    test: Option<NumberTest>,
    number: impl FnOnce() -> Result<Option<u128>>,
) -> Result<bool> {
    let Some(test) = test else { return Ok(true) };
    let (low, high) = number()?.map_or((1, u128::MAX), |number| (number, number));
    test.verdict(low, high).ok_or_else(|| {
        Error::unsupported(format!(
            "Its `{name}` is not known at this size, so `where` cannot test it. Use smaller ranges."
        ))
    })
}

/// A number, or a range of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, ToSchema)]
#[serde(untagged)]
enum NumberTest {
    #[schema(value_type = MoveCount)]
    Equal(u128),
    Within(NumberRange),
}

/// The numbers from `min` to `max`, both included. Either end may be left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, serde::Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NumberRange {
    /// The smallest.
    #[schema(value_type = Option<MoveCount>, nullable = false)]
    min: Option<u128>,
    /// The largest.
    #[schema(value_type = Option<MoveCount>, nullable = false)]
    max: Option<u128>,
}

impl NumberTest {
    /// The least and the greatest number that pass.
    fn bounds(self) -> (u128, u128) {
        match self {
            Self::Equal(number) => (number, number),
            Self::Within(NumberRange { min, max }) => (min.unwrap_or(0), max.unwrap_or(u128::MAX)),
        }
    }

    /// Whether all the numbers from `low` to `high` pass, or none. `None` if only some do.
    fn verdict(self, low: u128, high: u128) -> Option<bool> {
        let (min, max) = self.bounds();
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
