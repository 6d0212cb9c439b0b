//! Nim: take any number of tokens from one heap.

mod solution;

use serde::Serialize;
pub(super) use solution::NimSolution;

use super::State;
use super::kit::{
    Description, Extent, Field, Game, GameInfo, Goals, HEAPS, HeapTake, HeapValues, MoveId,
    Reading, Session, Solution, read_heaps,
};
use crate::error::Result;
use crate::input::Object;
use crate::theory::{NimSum, Play};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Nim {
    heaps: Vec<u64>,
}

impl Game for Nim {
    type Move = HeapTake;

    const INFO: GameInfo = GameInfo {
        name: "nim",
        aliases: &[],
        title: "Nim",
        rules: "Take any number of tokens from one heap.",
        default_play: Play::Misere,
        goals: Goals::LAST_TOKEN,
        fields: &[Field::HEAPS],
        moves: &[HeapTake::SHAPE],
        sequence_fields: Some(&[]),
        limits: &[HEAPS],
        example: r#"{"game":"nim","heaps":[5,4,3,4]}"#,
    };

    fn read(fields: &Object<'_>, _: Reading<'_>) -> Result<Self> {
        Ok(Self { heaps: read_heaps(fields, "heaps")? })
    }

    fn read_move(&self, fields: &Object<'_>) -> Result<HeapTake> {
        HeapTake::read(fields)
    }

    fn sites(&self) -> usize {
        self.heaps.len()
    }

    fn moves_at(&self, site: usize) -> u128 {
        self.heaps[site].into()
    }

    fn nth_move(&self, id: MoveId) -> HeapTake {
        HeapTake { heap: id.site, take: id.index as u64 + 1 }
    }

    fn check(&self, chosen: &HeapTake) -> Result<()> {
        chosen.check(&self.heaps)
    }

    fn apply(&self, chosen: &HeapTake) -> Self {
        Self { heaps: chosen.apply(&self.heaps) }
    }

    fn describe(&self, chosen: &HeapTake) -> Description {
        chosen.describe(&self.heaps)
    }

    fn weight(&self) -> u64 {
        self.heaps.len() as u64
    }

    fn extent(&self) -> Extent {
        Extent::of_sum(self.heaps.iter().map(|&heap| Extent::of_heap(heap, heap)))
    }

    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        Ok(Box::new(NimSolution::new((&self.heaps).into(), play, &session.budget)))
    }

    fn components(&self) -> Vec<State> {
        let live = self.heaps.iter().filter(|&&heap| heap > 0);
        live.map(|&heap| Self { heaps: vec![heap] }.into()).collect()
    }

    fn as_nim(&self) -> Option<Vec<u64>> {
        Some(self.heaps.clone())
    }

    fn heap_values(&self, play: Play) -> Option<HeapValues> {
        Some(HeapValues::Formula(Box::new(move |heap| NimSum::of([heap]).value(play)), None))
    }
}
