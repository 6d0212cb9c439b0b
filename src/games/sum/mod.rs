//! Sums: several games side by side, with a move in exactly one.

mod solution;

use std::sync::Arc;

use serde::Serialize;

use super::kit::{
    Description, Extent, Field, Game, GameInfo, Goals, HEAPS, HELD_VALUES, Kind, MoveId, Reading,
    SEARCH_HEAP, Session, Shape, Solution, VALUED_HEAP, item, replaced,
};
use super::{AnyMove, Position, State};
use crate::error::{Error, Result};
use crate::input::{Object, Value};
use crate::limits::Limit;
use crate::theory::Play;

const PARTS: Limit = Limit {
    name: "parts",
    value: 10_000,
    description: "Parts of a sum, with those of the sums inside it",
};
const SUM_DEPTH: Limit =
    Limit { name: "sum_depth", value: 10, description: "Sums nested one inside another" };

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Sum {
    parts: Vec<Position>,
    /// The parts' sites follow one another. This has each part's first, and then the total.
    #[serde(skip)]
    first_sites: Arc<[usize]>,
    #[serde(skip)]
    weight: u64,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct PartMove {
    part: usize,
    #[serde(rename = "move")]
    inner: Box<AnyMove>,
}

impl Sum {
    fn new(parts: Vec<Position>) -> Self {
        let ends = parts.iter().scan(0, |end, part| {
            *end += part.state().sites();
            Some(*end)
        });
        let first_sites = [0].into_iter().chain(ends).collect();
        // A part's braces, game and convention take about as much room as eight numbers.
        let weight = parts.iter().map(|part| 8 + part.state().weight()).sum();
        Self { parts, first_sites, weight }
    }

    fn states(&self) -> impl Iterator<Item = &State> {
        self.parts.iter().map(Position::state)
    }

    /// The part that holds `site`, and the site's number within it.
    fn locate(&self, site: usize) -> (usize, usize) {
        let part = self.first_sites.partition_point(|&first| first <= site) - 1;
        (part, site - self.first_sites[part])
    }
}

fn read_part(value: Value<'_>, reading: Reading<'_>) -> Result<Position> {
    reading.parts.set(reading.parts.get() + 1);
    if reading.parts.get() > PARTS.value {
        return Err(PARTS.exceeded("The sum has too many parts."));
    }
    let part = Position::read_part(value, reading)?;
    if part.state().to_move().is_some() {
        let title = part.state().info().title;
        let detail =
            format!("{title} cannot be part of a sum, as its players have different moves.");
        return Err(Error::unsupported(detail).at("game"));
    }
    Ok(part)
}

impl Game for Sum {
    type Move = PartMove;

    const INFO: GameInfo = GameInfo {
        name: "sum",
        aliases: &[],
        title: "Sum of games",
        rules: "Move in exactly one of the parts. The sum's `play` holds for all of them. Poker Nim \
                and Northcott's game cannot be parts.",
        default_play: Play::Normal,
        goals: Goals::LAST_MOVE,
        fields: &[Field::required("parts", Kind::list(&Kind::Position, PARTS), "The positions.")],
        moves: &[Shape {
            name: "PartMove",
            fields: &[
                Field::required("part", Kind::Index, "Which part, counted from 0."),
                Field::required("move", Kind::Move, "The move in that part."),
            ],
        }],
        sequence_fields: None,
        limits: &[PARTS, SUM_DEPTH, HEAPS, HELD_VALUES, SEARCH_HEAP, VALUED_HEAP],
        example: r#"{"game":"sum","parts":[{"game":"nim","heaps":[3]},{"game":"kayles","heaps":[5]},{"game":"wythoff","heaps":[2,3]}]}"#,
    };

    fn read(fields: &Object<'_>, reading: Reading<'_>) -> Result<Self> {
        let reading = Reading { depth: reading.depth + 1, ..reading };
        if reading.depth > SUM_DEPTH.value {
            return Err(SUM_DEPTH.exceeded("Sums are nested too deep. Put their parts in one sum."));
        }
        let mut sites = 0;
        let read = |value| {
            let part = read_part(value, reading)?;
            sites += part.state().sites() as u64;
            if sites > HEAPS.value {
                return Err(HEAPS.exceeded("The parts have too many heaps between them."));
            }
            Ok(part)
        };
        fields.required("parts", |parts| parts.list(&PARTS, read)).map(Self::new)
    }

    fn read_move(&self, fields: &Object<'_>) -> Result<PartMove> {
        let part = fields.required("part", Value::index)?;
        let position = item(&self.parts, part, "part")?;
        let inner = fields.required("move", |value| position.read_move_value(value))?;
        Ok(PartMove { part, inner: Box::new(inner.0) })
    }

    fn sites(&self) -> usize {
        self.first_sites[self.parts.len()]
    }

    fn moves_at(&self, site: usize) -> u128 {
        let (part, site) = self.locate(site);
        self.parts[part].state().moves_at(site)
    }

    fn nth_move(&self, id: MoveId) -> PartMove {
        let (part, site) = self.locate(id.site);
        PartMove { part, inner: Box::new(self.parts[part].state().nth_move(MoveId { site, ..id })) }
    }

    fn check(&self, chosen: &PartMove) -> Result<()> {
        let part = item(&self.parts, chosen.part, "part")?;
        part.state().check(&chosen.inner).map_err(|error| error.at("move"))
    }

    fn apply(&self, chosen: &PartMove) -> Self {
        Self::new(replaced(&self.parts, chosen.part, self.parts[chosen.part].after(&chosen.inner)))
    }

    fn describe(&self, chosen: &PartMove) -> Description {
        let state = self.parts[chosen.part].state();
        let inner = state.describe(&chosen.inner);
        let action = format!("in part {} ({}), {}", chosen.part, state.info().title, inner.action);
        Description { action, ..inner }
    }

    fn weight(&self) -> u64 {
        self.weight
    }

    fn extent(&self) -> Extent {
        Extent::of_sum(self.states().map(State::extent))
    }

    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        solution::solve(self, play, session)
    }

    fn components(&self) -> Vec<State> {
        self.states().flat_map(State::components).collect()
    }

    /// A finished part is as good as empty heaps, whatever its game.
    fn as_nim(&self) -> Option<Vec<u64>> {
        let heaps =
            |part: &State| part.as_nim().or_else(|| part.is_over().then(|| vec![0; part.sites()]));
        Some(self.states().map(heaps).collect::<Option<Vec<_>>>()?.concat())
    }
}
