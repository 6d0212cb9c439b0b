//! The position and its moves.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::engine::{
    Component, Context, MoveId, MoveText, Moves, Numbering, Rules, Session, Solvable, TreeSize,
    checked_count, in_part, move_work_by_weight,
};
use crate::error::{Error, ErrorCode, Result};
use crate::games::heaps::{item, replaced};
use crate::games::tagged::Tagged;
use crate::input::Value;
use crate::schema::{InnerMove, InnerPosition};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
#[schema(bound = "")]
pub(crate) struct SumSetup<P> {
    /// The positions that are played side by side.
    #[schema(value_type = Vec<InnerPosition>, no_recursion)]
    pub parts: Vec<P>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Sum<G> {
    #[serde(flatten)]
    setup: SumSetup<Arc<Tagged<G>>>,
    #[serde(skip)]
    weight: u64,
    #[serde(skip)]
    nesting: u64,
    #[serde(skip)]
    move_work: u64,
}

/// Move in one part of a sum.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
#[schema(bound = "")]
pub(crate) struct PartMove<M> {
    /// Which part, counted from 0.
    part: usize,
    /// The move in that part.
    #[serde(rename = "move")]
    #[schema(value_type = InnerMove, no_recursion)]
    pub inner: M,
}

impl<G: Rules> Sum<G> {
    pub fn new(parts: Vec<Arc<Tagged<G>>>) -> Self {
        // A part's braces, game and convention take about as much room as eight numbers.
        let weight = parts.iter().map(|part| 8 + part.state.weight()).sum();
        let nesting = 1 + parts.iter().map(|part| part.state.nesting()).max().unwrap_or(0);
        let costliest = parts.iter().map(|part| part.state.move_work());
        let move_work = costliest.fold(move_work_by_weight(weight), u64::max);
        Self { setup: SumSetup { parts }, weight, nesting, move_work }
    }

    pub fn states(&self) -> impl Iterator<Item = &G> {
        self.setup.parts.iter().map(|part| &part.state)
    }

    /// Reads the inner move with `read`, as a move of the part that it names.
    pub fn read_move(
        &self,
        PartMove { part, inner }: PartMove<Value<'_>>,
        read: impl Fn(&G, Value<'_>) -> Result<G::Move>,
    ) -> Result<PartMove<Box<G::Move>>> {
        let find = |first| item(&self.setup.parts, part, "part", Numbering(first));
        let state = &Error::numbered(find)?.state;
        Ok(PartMove { part, inner: read(state, inner).map_err(|error| error.at("move"))?.into() })
    }

    /// The game that a legal move is made in.
    pub fn part<M>(&self, chosen: &PartMove<M>) -> &G {
        &self.setup.parts[chosen.part].state
    }
}

impl<G: Rules + AsRef<dyn Solvable>> Solvable for Sum<G> {
    fn inner_games(&self) -> Option<Vec<&dyn Solvable>> {
        Some(self.states().map(|game| game.as_ref() as _).collect())
    }
}

struct SumMoves<T> {
    parts: Vec<T>,
    /// The parts' sites follow one another. This has each part's first, and then the total.
    first_sites: Vec<usize>,
    count: u128,
}

impl<T> SumMoves<T> {
    /// The part that holds `site`, and the site's number within it.
    fn locate(&self, site: usize) -> (usize, usize) {
        let part = self.first_sites.partition_point(|&first| first <= site) - 1;
        (part, site - self.first_sites[part])
    }
}

impl<M, T: Moves<M>> Moves<PartMove<Box<M>>> for SumMoves<T> {
    fn sites(&self) -> usize {
        self.first_sites[self.parts.len()]
    }

    fn count_at(&self, site: usize) -> u128 {
        let (part, site) = self.locate(site);
        self.parts[part].count_at(site)
    }

    fn count(&self) -> u128 {
        self.count
    }

    /// A part at a time, since finding each site's part would cost a search at every depth.
    fn first_id(&self) -> Option<MoveId> {
        self.parts.iter().zip(&self.first_sites).find_map(|(part, first_site)| {
            part.first_id().map(|id| MoveId { site: first_site + id.site, ..id })
        })
    }

    fn nth(&self, id: MoveId) -> PartMove<Box<M>> {
        let (part, site) = self.locate(id.site);
        PartMove { part, inner: Box::new(self.parts[part].nth(MoveId { site, ..id })) }
    }
}

impl<G: Rules> Rules for Sum<G> {
    type Move = PartMove<Box<G::Move>>;

    fn moves<'a>(&'a self, context: &'a Context) -> Result<impl Moves<Self::Move>> {
        let moves = |(index, part): (_, &'a G)| {
            part.moves(context).map_err(in_part(index, &context.budget))
        };
        let parts = self.states().enumerate().map(moves).collect::<Result<Vec<_>>>()?;
        let ends = parts.iter().scan(0, |end, part| {
            *end += part.sites();
            Some(*end)
        });
        let count = checked_count(parts.iter().map(Moves::count))?;
        Ok(SumMoves { first_sites: [0].into_iter().chain(ends).collect(), count, parts })
    }

    fn check(&self, chosen: &Self::Move, session: &Session) -> Result<()> {
        let part = item(&self.setup.parts, chosen.part, "part", session.numbering)?;
        part.state.check(&chosen.inner, session).map_err(|error| match error.code() {
            ErrorCode::IllegalMove => error.at("move"),
            _ => in_part(chosen.part, &session.budget)(error),
        })
    }

    fn canonical(
        &self,
        &PartMove { part, ref inner }: &Self::Move,
        session: &Session,
    ) -> Result<Self::Move> {
        Ok(PartMove { part, inner: self.setup.parts[part].state.canonical(inner, session)?.into() })
    }

    fn apply(&self, chosen: &Self::Move) -> Self {
        let parts = &self.setup.parts;
        Self::new(replaced(parts, chosen.part, parts[chosen.part].after(&chosen.inner).into()))
    }

    fn describe(&self, chosen: &Self::Move, text: &mut MoveText) {
        let part = &self.setup.parts[chosen.part];
        write!(text, "in part {} ({}), ", text.number(chosen.part), part.game.0.title);
        part.state.describe(&chosen.inner, text);
    }

    fn weight(&self) -> u64 {
        self.weight
    }

    /// A move may be made in any part, and one in Hackenbush costs more than its weight says.
    fn move_work(&self) -> u64 {
        self.move_work
    }

    fn nesting(&self) -> u64 {
        self.nesting
    }

    fn tree_size(&self) -> TreeSize {
        TreeSize::of_sum(self.states().map(G::tree_size))
    }

    fn components(&self) -> Vec<Component> {
        self.states().flat_map(G::components).collect()
    }

    fn components_after(&self, chosen: &Self::Move) -> Vec<Component> {
        let components = |(index, part): (usize, &G)| match index == chosen.part {
            true => part.components_after(&chosen.inner),
            false => part.components(),
        };
        self.states().enumerate().flat_map(components).collect()
    }
}
