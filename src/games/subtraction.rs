//! Subtraction games: take one of a fixed set of amounts from one heap.

use std::sync::Arc;

use serde::Serialize;

use super::State;
use super::kit::{
    Cut, CutGame, Description, Extent, Field, Game, GameInfo, Goals, HEAPS, HeapTake, HeapValues,
    Kind, MoveId, Reading, Session, Solution, read_heaps, solve_by_cuts,
};
use crate::error::{Error, Result};
use crate::input::{Object, Value, listed};
use crate::limits::Limit;
use crate::theory::{HeapRules, Play};

const TAKES: Limit =
    Limit { name: "takes", value: 100, description: "Amounts in a subtraction set" };
const TAKE_AMOUNT: Limit =
    Limit { name: "take_amount", value: 10_000, description: "One amount in a subtraction set" };

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Subtraction {
    heaps: Vec<u64>,
    /// Ascending, each once.
    takes: Arc<[u32]>,
}

fn read_takes(value: Value<'_>) -> Result<Arc<[u32]>> {
    let mut takes = value.list(&TAKES, |amount| match amount.positive_count()? {
        amount if amount <= TAKE_AMOUNT.value => Ok(amount as u32),
        amount => Err(TAKE_AMOUNT.exceeded(format!("An amount of {amount} is too large."))),
    })?;
    if takes.is_empty() {
        return Err(Error::invalid("`takes` is empty. List the amounts that a move may take."));
    }
    takes.sort_unstable();
    takes.dedup();
    Ok(takes.into())
}

impl Subtraction {
    fn takes_from(&self, heap: u64) -> &[u32] {
        &self.takes[..self.takes.partition_point(|&take| u64::from(take) <= heap)]
    }
}

impl CutGame for Subtraction {
    fn heaps(&self) -> &[u64] {
        &self.heaps
    }

    fn cuts(&self, heap: u64) -> impl Iterator<Item = Cut> {
        self.takes_from(heap).iter().map(|&take| Cut { take: take.into(), firsts: 0..1 })
    }

    fn rules(&self, play: Play) -> Option<HeapRules> {
        Some(HeapRules::Subtraction { takes: Arc::clone(&self.takes), play })
    }
}

impl Game for Subtraction {
    type Move = HeapTake;

    const INFO: GameInfo = GameInfo {
        name: "subtraction",
        aliases: &["subtraction_game"],
        title: "Subtraction game",
        rules: "Take one of the amounts in `takes` from one heap.",
        default_play: Play::Normal,
        goals: Goals::LAST_MOVE,
        fields: &[
            Field::HEAPS,
            Field::required(
                "takes",
                Kind::List { of: &Kind::Index, least: 1, most: TAKES.value },
                "The amounts that a move may take, each from 1 to 10,000.",
            ),
        ],
        moves: &[HeapTake::SHAPE],
        sequence_fields: Some(&["takes"]),
        limits: &[HEAPS, TAKES, TAKE_AMOUNT],
        example: r#"{"game":"subtraction","heaps":[10,13],"takes":[1,3,4]}"#,
    };

    fn read(fields: &Object<'_>, _: Reading<'_>) -> Result<Self> {
        let heaps = read_heaps(fields, "heaps")?;
        Ok(Self { heaps, takes: fields.required("takes", read_takes)? })
    }

    fn read_move(&self, fields: &Object<'_>) -> Result<HeapTake> {
        HeapTake::read(fields)
    }

    fn sites(&self) -> usize {
        self.heaps.len()
    }

    fn moves_at(&self, site: usize) -> u128 {
        self.takes_from(self.heaps[site]).len() as u128
    }

    fn nth_move(&self, id: MoveId) -> HeapTake {
        HeapTake { heap: id.site, take: self.takes[id.index as usize].into() }
    }

    fn check(&self, chosen: &HeapTake) -> Result<()> {
        chosen.check(&self.heaps)?;
        if self.takes.iter().all(|&take| u64::from(take) != chosen.take) {
            let takes = listed(self.takes.iter(), "or");
            let detail = format!("Cannot take {}: a move takes {takes}.", chosen.take);
            return Err(Error::illegal(detail).at("take"));
        }
        Ok(())
    }

    fn apply(&self, chosen: &HeapTake) -> Self {
        Self { heaps: chosen.apply(&self.heaps), takes: Arc::clone(&self.takes) }
    }

    fn describe(&self, chosen: &HeapTake) -> Description {
        chosen.describe(&self.heaps)
    }

    fn weight(&self) -> u64 {
        (self.heaps.len() + self.takes.len()) as u64
    }

    fn extent(&self) -> Extent {
        let moves = self.takes.len() as u64;
        Extent::of_sum(self.live_heaps().map(|heap| Extent::of_heap(heap, moves)))
    }

    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        solve_by_cuts(self, play, session)
    }

    fn components(&self) -> Vec<State> {
        let alone = |heap| Self { heaps: vec![heap], takes: Arc::clone(&self.takes) }.into();
        self.live_heaps().map(alone).collect()
    }

    fn heap_values(&self, play: Play) -> Option<HeapValues> {
        self.rules(play).map(HeapValues::Table)
    }
}
