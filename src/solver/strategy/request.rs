//! The body of `/v1/strategy`.

use serde::Deserialize;
use utoipa::ToSchema;

use super::reply::Strategy;
use crate::engine::Session;
use crate::error::Result;
use crate::games::Position;
use crate::input::{Object, ReadOptions, Value};

/// A game whose winning rule is wanted, and perhaps the rule that you believe.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct StrategyRequest<'a> {
    /// Any position of the game. Its first heap tells how many counts a heap has.
    #[serde(borrow)]
    #[schema(value_type = Position)]
    position: Value<'a>,
    /// A condition in the rule language that should hold of exactly the lost heaps, such as
    /// `n % 7 in (0, 2)`. It uses the names of the reply's `state`. If it names `grundy`, which is
    /// the heap's value, it should hold of every heap, as `grundy == n % 3` may.
    #[schema(nullable = false, max_length = 4_000)]
    claim: Option<String>,
}

#[derive(Deserialize)]
struct ClaimField {
    claim: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct StrategyQuestion {
    position: Position,
    claim: Option<String>,
    /// Whether the position came under the key `position`, where a refusal must then point.
    is_nested: bool,
}

impl StrategyQuestion {
    pub fn new(position: Position, claim: Option<&str>) -> Self {
        // A form sends a field that was left blank.
        let claim = claim.filter(|text| !text.trim().is_empty()).map(str::to_owned);
        Self { position, claim, is_nested: false }
    }

    /// The position's fields may also stand beside `claim`, as in a form or on the command line.
    pub fn read(fields: &mut Object<'_>) -> Result<Self> {
        if fields.member("game").is_some() && fields.member("position").is_none() {
            let ClaimField { claim } = fields.read_some()?;
            return Ok(Self::new(Position::from_fields(fields)?, claim.as_deref()));
        }
        let body: StrategyRequest =
            fields.read_rest(ReadOptions::of("a request for a strategy"))?;
        let position = Position::read_member(body.position, fields)?;
        Ok(Self { is_nested: true, ..Self::new(position, body.claim.as_deref()) })
    }

    pub fn answer(&self, session: Session) -> Result<Strategy> {
        // A search for a counterexample solves one heap after another.
        let session = session.for_many_positions();
        let subject = self.position.state().strategy_subject(self.position.play(), &session);
        let (subject, wording) = subject
            .map_err(|error| if self.is_nested { error.under("position") } else { error })?;
        let found = subject.find(self.position.play(), self.claim.as_deref(), &session)?;
        Ok(Strategy::new(&self.position, &subject, &wording, found))
    }
}
