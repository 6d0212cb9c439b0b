//! Subtraction games: take one of a fixed set of amounts from one heap.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa::openapi::{ArrayBuilder, ObjectBuilder, Type};

use super::GameInfo;
use super::game::Game;
use super::heaps::{HeapTakeMove, check_positive};
use crate::engine::{
    Component, Context, Cut, CutGame, Cuts, HeapSite, HeapSites, MoveId, MoveText, Moves, Rules,
    Session, TreeSize,
};
use crate::error::{Error, Result};
use crate::limits::{HEAPS, Limit};
use crate::prose::listed_briefly;
use crate::theory::{HeapRules, Play};

const TAKES: Limit =
    Limit { name: "takes", value: 10_000, description: "Amounts in a subtraction set" };
const TAKE_AMOUNT: Limit =
    Limit { name: "take_amount", value: 1_000_000, description: "One amount in a subtraction set" };

#[derive(Deserialize, Serialize, ToSchema)]
pub(crate) struct SubtractionSetup {
    /// The tokens in each heap.
    heaps: Vec<u64>,
    #[schema(schema_with = takes_schema)]
    takes: Vec<u64>,
}

fn takes_schema() -> ArrayBuilder {
    let amount = ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(1));
    let amounts = ArrayBuilder::new().items(amount.maximum(Some(TAKE_AMOUNT.value)));
    let description =
        "The amounts that a move may take. Replies list them in ascending order, each once.";
    amounts.min_items(Some(1)).description(Some(description))
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "SubtractionSetup")]
pub(crate) struct Subtraction {
    heaps: Vec<u64>,
    /// Ascending, each once.
    takes: Arc<[u32]>,
}

impl From<Subtraction> for SubtractionSetup {
    fn from(Subtraction { heaps, takes }: Subtraction) -> Self {
        Self { heaps, takes: takes.iter().copied().map(u64::from).collect() }
    }
}

fn checked_takes(amounts: Vec<u64>) -> Result<Arc<[u32]>> {
    let checked = |amount| match amount {
        amount if amount <= TAKE_AMOUNT.value => check_positive(amount).map(|()| amount as u32),
        amount => Err(TAKE_AMOUNT.exceeded(format!("An amount of {amount} is too large."))),
    };
    let checked_at = |(index, amount)| checked(amount).map_err(|error| error.at(index));
    let mut takes = amounts.into_iter().enumerate().map(checked_at).collect::<Result<Vec<_>>>()?;
    if takes.is_empty() {
        return Err(Error::invalid("`takes` is empty. List the amounts that a move may take."));
    }
    takes.sort_unstable();
    takes.dedup();
    Ok(takes.into())
}

impl Subtraction {
    pub fn takes(&self) -> &[u32] {
        &self.takes
    }

    fn takes_from(&self, heap: u64) -> &[u32] {
        &self.takes[..self.takes.partition_point(|&take| u64::from(take) <= heap)]
    }

    fn live_heaps(&self) -> impl Iterator<Item = u64> {
        self.heaps.iter().copied().filter(|&heap| heap >= self.takes[0].into())
    }
}

impl CutGame for Subtraction {
    fn heap_sites(&self) -> HeapSites {
        self.heaps.iter().copied().map(HeapSite::row).collect()
    }

    fn cuts(&self, site: usize) -> Cuts {
        let takes = self.takes_from(self.heaps[site]).iter();
        takes.map(|&take| Cut { take: take.into(), firsts: 0..1 }).collect()
    }

    fn of_heaps(&self, heaps: Vec<u64>) -> Self {
        Self { heaps, takes: Arc::clone(&self.takes) }
    }

    fn table_rules(&self, play: Play) -> Option<HeapRules> {
        Some(HeapRules::Subtraction { takes: Arc::clone(&self.takes), play })
    }
}

impl Game for Subtraction {
    type Setup = SubtractionSetup;

    const INFO: GameInfo = GameInfo {
        name: "subtraction",
        aliases: &["subtraction_game"],
        title: "Subtraction game",
        rules: "Take `takes` tokens from one heap: any one of those amounts.",
        sequence_fields: Some(&["takes"]),
        limits: &[HEAPS, TAKES, TAKE_AMOUNT],
        example: r#"{"game":"subtraction","heaps":[10,13],"takes":[1,3,4]}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: SubtractionSetup) -> Result<Self> {
        let takes = checked_takes(setup.takes).map_err(|error| error.at("takes"))?;
        Ok(Self { heaps: setup.heaps, takes })
    }

    fn heap_count(&self) -> usize {
        self.heaps.len()
    }
}

impl Moves<HeapTakeMove> for Subtraction {
    fn sites(&self) -> usize {
        self.heaps.len()
    }

    fn count_at(&self, site: usize) -> u128 {
        self.takes_from(self.heaps[site]).len() as u128
    }

    fn nth(&self, id: MoveId) -> HeapTakeMove {
        HeapTakeMove { heap: id.site, take: self.takes[id.index as usize].into() }
    }
}

impl Rules for Subtraction {
    type Move = HeapTakeMove;

    fn moves(&self, _: &Context) -> Result<impl Moves<HeapTakeMove>> {
        Ok(self)
    }

    fn check(&self, chosen: &HeapTakeMove, session: &Session) -> Result<()> {
        chosen.check(&self.heaps, session.numbering)?;
        if self.takes.iter().all(|&take| u64::from(take) != chosen.take) {
            let takes = listed_briefly(self.takes.iter(), "or");
            let detail = format!("Cannot take {}: a move takes {takes}.", chosen.take);
            return Err(Error::illegal(detail).at("take"));
        }
        Ok(())
    }

    fn apply(&self, chosen: &HeapTakeMove) -> Self {
        self.of_heaps(chosen.apply(&self.heaps))
    }

    fn describe(&self, chosen: &HeapTakeMove, text: &mut MoveText) {
        chosen.describe(&self.heaps, text);
    }

    fn weight(&self) -> u64 {
        (self.heaps.len() + self.takes.len()) as u64
    }

    fn tree_size(&self) -> TreeSize {
        let moves = self.takes.len() as u64;
        TreeSize::of_sum(self.live_heaps().map(|heap| TreeSize::of_heap(heap, moves)))
    }

    fn components(&self) -> Vec<Component> {
        self.live_heaps().map(|heap| Component::new(self.of_heaps(vec![heap]))).collect()
    }
}
