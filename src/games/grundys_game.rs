//! Grundy's game: split one heap into two of different sizes.

use serde::{Deserialize, Deserializer, Serialize, de};
use utoipa::ToSchema;

use super::GameInfo;
use super::game::Game;
use super::heaps::{item, read_leave, spliced};
use crate::engine::{
    Component, Context, Cut, CutGame, Cuts, HeapSite, HeapSites, MoveId, MoveText, Moves, Rules,
    SEARCH_HEAP, Session, TreeSize,
};
use crate::error::{Error, Result};
use crate::limits::HEAPS;
use crate::schema::PositiveCount;
use crate::theory::{HeapRules, Play};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct GrundysGame {
    /// The tokens in each heap.
    heaps: Vec<u64>,
}

/// Split a heap in two.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct SplitMove {
    /// Which heap, counted from 0.
    heap: usize,
    /// The two heaps that replace it, smaller first.
    #[serde(deserialize_with = "read_two_heaps")]
    #[schema(value_type = Vec<PositiveCount>, min_items = 2, max_items = 2)]
    leave: [u64; 2],
}

fn read_two_heaps<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[u64; 2], D::Error> {
    let not_two = |_| de::Error::custom("A move leaves exactly two heaps.");
    read_leave(deserializer)?.try_into().map_err(not_two)
}

impl GrundysGame {
    fn live_heaps(&self) -> impl Iterator<Item = u64> {
        self.heaps.iter().copied().filter(|&heap| heap > 2)
    }
}

impl CutGame for GrundysGame {
    fn heap_sites(&self) -> HeapSites {
        self.heaps.iter().copied().map(HeapSite::row).collect()
    }

    fn cuts(&self, site: usize) -> Cuts {
        let cut = Cut { take: 0, firsts: 1..self.heaps[site].div_ceil(2) };
        [cut].into_iter().filter(|cut| cut.len() > 0).collect()
    }

    fn of_heaps(&self, heaps: Vec<u64>) -> Self {
        Self { heaps }
    }

    fn table_rules(&self, play: Play) -> Option<HeapRules> {
        (play == Play::Normal).then_some(HeapRules::Grundy)
    }
}

impl Game for GrundysGame {
    type Setup = Self;

    const INFO: GameInfo = GameInfo {
        name: "grundys_game",
        aliases: &["grundy", "grundy_game"],
        title: "Grundy's game",
        rules: "Split one heap into two heaps of different sizes.",
        sequence_fields: Some(&[]),
        limits: &[HEAPS, SEARCH_HEAP],
        example: r#"{"game":"grundys_game","heaps":[13]}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: Self) -> Result<Self> {
        Ok(setup)
    }

    fn heap_count(&self) -> usize {
        self.heaps.len()
    }
}

impl Moves<SplitMove> for GrundysGame {
    fn sites(&self) -> usize {
        self.heaps.len()
    }

    fn count_at(&self, site: usize) -> u128 {
        (self.heaps[site].saturating_sub(1) / 2).into()
    }

    fn nth(&self, id: MoveId) -> SplitMove {
        let smaller = id.index as u64 + 1;
        SplitMove { heap: id.site, leave: [smaller, self.heaps[id.site] - smaller] }
    }
}

impl Rules for GrundysGame {
    type Move = SplitMove;

    fn moves(&self, _: &Context) -> Result<impl Moves<SplitMove>> {
        Ok(self)
    }

    fn check(
        &self,
        &SplitMove { heap, leave: [a, b] }: &SplitMove,
        session: &Session,
    ) -> Result<()> {
        let cause = match *item(&self.heaps, heap, "heap", session.numbering)? {
            tokens if a + b != tokens => format!("it has {tokens} tokens"),
            _ if a == b => "the two heaps must differ in size".to_owned(),
            _ => return Ok(()),
        };
        let heap = session.numbering.of(heap);
        let detail = format!("Cannot split heap {heap} into {a} and {b}: {cause}.");
        Err(Error::illegal(detail).at("leave"))
    }

    fn apply(&self, split: &SplitMove) -> Self {
        Self { heaps: spliced(&self.heaps, split.heap, &split.leave) }
    }

    fn describe(&self, &SplitMove { heap, leave: [a, b] }: &SplitMove, text: &mut MoveText) {
        write!(text, "split heap {} into {a} and {b}", text.number(heap));
    }

    fn weight(&self) -> u64 {
        self.heaps.len() as u64
    }

    fn tree_size(&self) -> TreeSize {
        TreeSize::of_splittable(self.live_heaps())
    }

    fn components(&self) -> Vec<Component> {
        self.live_heaps().map(|heap| Component::new(self.of_heaps(vec![heap]))).collect()
    }
}
