//! The misère quotient of a heap game, as a presentation.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::ReplyFormat;
use super::sequence::SequenceRules;
use crate::engine::{Context, QUOTIENT_HEAP, QUOTIENT_ORDER, Session};
use crate::error::{Error, Result};
use crate::games::Position;
use crate::input::Object;
use crate::schema::Count;
use crate::theory::quotient::{
    Goal, Presentation, QuotientHalt, QuotientRounds, QuotientView, System,
};

/// Work to name one element or relation.
const NAME_WORK: u64 = 2_000;

/// The classes of positions that can stand for each other in any sum, in misère play.
///
/// An element is written as a word such as `ab2`, which is `a` times `b` squared, or as `1`.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct QuotientReply {
    /// `game`, `play` and the game's rules, with every default filled in.
    #[serde(flatten)]
    rules: SequenceRules,
    /// The largest heap that it was computed to. With a `period`, it holds for every heap.
    #[schema(value_type = Count)]
    pub heap: u64,
    /// How many elements it has.
    #[schema(value_type = u32)]
    pub order: usize,
    /// How many of them are lost for the player to move.
    #[schema(value_type = u32)]
    pub p_count: usize,
    /// Each heap at which the order grows.
    pub changes: Vec<OrderChange>,
    /// The least period of the heaps' elements, if it is proved.
    #[schema(required, value_type = Option<Count>)]
    pub period: Option<u64>,
    /// The least heap from which the elements have that period.
    #[schema(required, value_type = Option<Count>)]
    pub preperiod: Option<u64>,
    /// If it is proved: a position with a heap above this size has its outcome of normal play.
    #[schema(required, value_type = Option<Count>)]
    pub normal_past: Option<u64>,
    /// The letters that the words are made of.
    pub generators: Vec<String>,
    /// Such as `b3=b`. Applied from left to right, they reduce any product to its element's word.
    pub relations: Vec<String>,
    /// The elements that are lost.
    pub p_portion: Vec<String>,
    /// The element of each heap from 0 to `heap`.
    pub values: Vec<String>,
}

/// A heap that makes the quotient larger.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct OrderChange {
    /// The heap.
    #[schema(value_type = Count)]
    pub heap: u64,
    /// The order of the quotient of the heaps up to it.
    #[schema(value_type = u32)]
    pub order: usize,
}

/// How far `/v1/quotient` goes.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct QuotientRange {
    /// The largest heap. Without it, the quotient goes as far as the limits reach.
    #[param(value_type = Option<Count>)]
    heap: Option<u64>,
    /// `text` gives the command line's readable text.
    #[param(inline)]
    format: Option<ReplyFormat>,
}

/// A heap game whose misère quotient is wanted.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct QuotientRequest {
    rules: Position,
    /// The largest heap. By default the quotient goes as far as the limits reach.
    pub heap: Option<u64>,
    pub(super) format: ReplyFormat,
}

/// The table that a request needs. Its heaps are `offset` larger than the game's.
struct QuotientPlan {
    system: Arc<System>,
    offset: u64,
    last: u64,
}

impl QuotientRequest {
    /// For the rules of `position`, whatever its heaps and its convention.
    ///
    /// # Errors
    ///
    /// If its game is not one of single heaps.
    pub fn new(position: &Position) -> Result<Self, Error> {
        SequenceRules::of(position).reread(&["play"], Self::read)
    }

    pub(crate) fn read(parameters: &mut Object<'_>) -> Result<Self> {
        let QuotientRange { heap, format } = parameters.read_parameters()?;
        let format = format.unwrap_or_default();
        format.refuse_csv()?;
        Ok(Self { rules: Position::misere_from_rules(parameters)?, heap, format })
    }

    /// The largest heap that could be computed for it.
    #[cfg(feature = "server")]
    pub(crate) fn max_heap(&self) -> u64 {
        self.heap.unwrap_or(u64::MAX).min(crate::theory::quotient::MAX_HEAP)
    }

    fn plan(&self, context: &Context) -> Result<QuotientPlan> {
        let last = self.heap.unwrap_or(u64::MAX);
        let game = self.rules.state().as_ref().heap_game(last, context)?;
        let offset = game.listed_heaps().is_some().into();
        Ok(QuotientPlan {
            system: System::of(game).into(),
            offset,
            last: last.saturating_add(offset),
        })
    }

    pub(crate) fn answer(&self, session: &Session) -> Result<QuotientReply> {
        let plan = self.plan(session)?;
        let table = session.quotient(Arc::clone(&plan.system), Goal::Quotient, plan.last)?;
        let reply = self.reply(&plan, &table, session.limits().table_work)?;
        session.budget.spend(NAME_WORK * (reply.order + reply.relations.len()) as u64)?;
        Ok(reply)
    }

    /// With no limit on the table's work, for the command line. `progress` is told each heap and
    /// order that is reached.
    #[cfg(feature = "server")]
    pub(crate) fn answer_at_length(
        &self,
        mut progress: impl FnMut(u64, usize),
    ) -> Result<QuotientReply> {
        let context = Context::uncached();
        let (plan, mut table, mut builder) =
            (self.plan(&context)?, QuotientRounds::default(), None);
        while !table.is_grown_for(plan.last) {
            table = table.grown(
                (&plan.system, Goal::Quotient),
                &mut builder,
                u64::MAX,
                &context.budget,
            )?;
            let order = table.orders(u64::MAX).last().map_or(1, |(_, order)| order);
            progress(table.largest_heap().unwrap_or(0), order);
        }
        self.reply(&plan, &table, u64::MAX)
    }

    fn reply(
        &self,
        plan: &QuotientPlan,
        table: &QuotientRounds,
        table_work: u64,
    ) -> Result<QuotientReply> {
        let (offset, largest) = (plan.offset, table.largest_heap().unwrap_or(0));
        let wanted = if self.heap.is_some() { plan.last } else { largest.max(offset) };
        let covers =
            |reach: &QuotientView| reach.heap == wanted || reach.closing(0).period.is_some();
        let reach = match table.reach(wanted) {
            Ok(reach) if covers(&reach) => reach,
            short => {
                let detail = format!(
                    "The quotient could be computed only as far as a heap of {}. Ask for that, or \
                     leave `heap` out.",
                    largest.saturating_sub(offset)
                );
                return Err(match short {
                    Err(QuotientHalt::Work) => Error::past_limit("table_work", table_work, detail),
                    Err(_) if largest < QUOTIENT_HEAP.value => QUOTIENT_ORDER.exceeded(detail),
                    // The table ran to its last heap, which for listed moves depends on how many.
                    _ => Error::past_limit(QUOTIENT_HEAP.name, largest - offset, detail),
                });
            }
        };
        let monoid = reach.rule.algebra.monoid().expect("a quotient has a monoid");
        let presentation = Presentation::of(monoid);
        let names: Vec<_> = monoid.elements().map(|x| presentation.name(x)).collect();
        let name = |x: u32| names[x as usize].clone();
        let p_portion: Vec<_> =
            monoid.elements().filter(|&x| monoid.value(x) == 0).map(name).collect();
        let change = |(heap, order): (u64, usize)| OrderChange { heap: heap - offset, order };
        let period = reach.closing(0).period;
        Ok(QuotientReply {
            rules: SequenceRules::of(&self.rules),
            heap: reach.heap - offset,
            order: monoid.order(),
            p_count: p_portion.len(),
            changes: table.orders(reach.heap).skip(1).map(change).collect(),
            period: period.map(|period| period.length),
            preperiod: period.map(|period| period.preperiod),
            normal_past: table.normal_past(reach.heap),
            generators: presentation.generators(),
            relations: presentation.relations(),
            p_portion,
            values: reach.rule.heaps(0)[offset as usize..=reach.heap as usize]
                .iter()
                .copied()
                .map(name)
                .collect(),
        })
    }
}
