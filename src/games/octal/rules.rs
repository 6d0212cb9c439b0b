//! The position and its moves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::engine::{
    Component, Context, Cut, CutGame, Cuts, HeapSite, HeapSites, MoveId, MoveText, Moves, Rules,
    Session, TreeSize, nth_cut,
};
use crate::error::{Error, Result};
use crate::games::heaps::{item, leaving, read_leave, spliced};
use crate::prose::listed;
use crate::schema::PositiveCount;
use crate::theory::{HeapRules, OctalCode, Play};

/// What a digit's three bits allow a move to leave.
const LEAVINGS: [&str; 3] = ["nothing", "one heap", "two heaps"];

#[derive(Deserialize, Serialize, ToSchema)]
pub(crate) struct OctalSetup {
    /// The tokens in each heap.
    pub(super) heaps: Vec<u64>,
    /// The game's octal code, such as `0.77` or `4.07`.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[schema(required, pattern = "^([04](\\.[0-7]{0,32})?|\\.[0-7]{1,32})$")]
    pub(super) code: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "OctalSetup")]
pub(crate) struct Octal {
    pub(super) heaps: Vec<u64>,
    pub(super) code: OctalCode,
    /// Whether the game's name stands for the code, so that replies leave it out.
    pub(super) is_preset: bool,
}

impl From<Octal> for OctalSetup {
    fn from(Octal { heaps, code, is_preset }: Octal) -> Self {
        Self { heaps, code: if is_preset { String::new() } else { code.to_string() } }
    }
}

/// Take tokens from a heap, and leave the rest in up to two heaps.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct OctalMove {
    /// Which heap, counted from 0.
    heap: usize,
    /// How many tokens to take.
    take: u64,
    /// The non-empty heaps that replace the heap, smaller first.
    #[serde(deserialize_with = "read_leave")]
    #[schema(value_type = Vec<PositiveCount>, max_items = 2)]
    leave: Vec<u64>,
}

impl Octal {
    /// In the language of custom rules: one rule for each bit of a digit.
    pub fn written_rules(&self) -> String {
        let [nothing, one_heap, two_heaps] = [1, 2, 4].map(|bit| {
            let takes = (0..=self.code.max_take()).filter(|&take| self.code.digit(take) & bit != 0);
            takes.collect::<Vec<_>>()
        });
        format!(
            "0 for k in {nothing:?} if k == n; n - k for k in {one_heap:?} if k < n; \
             [a, n - k - a] for k in {two_heaps:?} for a in range(1, (n - k) // 2 + 1)"
        )
    }

    fn cuts_of(&self, heap: u64) -> impl Iterator<Item = Cut> {
        self.code.takes_up_to(heap).filter_map(move |take| {
            let (digit, rest) = (self.code.digit(take as usize), heap - take);
            let stays_whole = digit & if rest == 0 { 1 } else { 2 } != 0;
            let largest_first = if digit & 4 != 0 { rest / 2 } else { 0 };
            let firsts = u64::from(!stays_whole)..largest_first + 1;
            (!firsts.is_empty()).then_some(Cut { take, firsts })
        })
    }

    fn live_heaps(&self) -> impl Iterator<Item = u64> {
        self.heaps.iter().copied().filter(|&heap| self.cuts_of(heap).next().is_some())
    }
}

impl CutGame for Octal {
    fn heap_sites(&self) -> HeapSites {
        self.heaps.iter().copied().map(HeapSite::row).collect()
    }

    fn cuts(&self, site: usize) -> Cuts {
        self.cuts_of(self.heaps[site]).collect()
    }

    fn of_heaps(&self, heaps: Vec<u64>) -> Self {
        Self { heaps, code: self.code.clone(), is_preset: self.is_preset }
    }

    fn table_rules(&self, play: Play) -> Option<HeapRules> {
        let has_table = play == Play::Normal || !self.code.splits();
        has_table.then(|| HeapRules::Octal { code: self.code.clone(), play })
    }
}

impl Moves<OctalMove> for Octal {
    fn sites(&self) -> usize {
        self.heaps.len()
    }

    fn count_at(&self, site: usize) -> u128 {
        self.cuts_of(self.heaps[site]).map(|cut| cut.len()).sum()
    }

    fn nth(&self, id: MoveId) -> OctalMove {
        let heap = self.heaps[id.site];
        let (take, first) = nth_cut(self.cuts_of(heap), id.index);
        let leave = [first, heap - take - first].into_iter().filter(|&part| part > 0).collect();
        OctalMove { heap: id.site, take, leave }
    }
}

impl Rules for Octal {
    type Move = OctalMove;

    fn moves(&self, _: &Context) -> Result<impl Moves<OctalMove>> {
        Ok(self)
    }

    fn check(&self, OctalMove { heap, take, leave }: &OctalMove, session: &Session) -> Result<()> {
        let tokens = *item(&self.heaps, *heap, "heap", session.numbering)?;
        let heap = session.numbering.of(*heap);
        let digit = usize::try_from(*take).map_or(0, |take| self.code.digit(take));
        let left: u64 = leave.iter().sum();
        let (key, cause) = if *take > tokens {
            ("take", format!("heap {heap} has only {tokens}"))
        } else if digit == 0 {
            let takes = (0..=self.code.max_take()).filter(|&take| self.code.digit(take) > 0);
            match listed(takes, "or") {
                takes if takes.is_empty() => ("take", "this code allows no move".to_owned()),
                takes => ("take", format!("a move takes {takes}")),
            }
        } else if left != tokens - take {
            (
                "leave",
                format!("that leaves {} of heap {heap}, but `leave` has {left}", tokens - take),
            )
        } else if digit >> leave.len() & 1 == 0 {
            let allowed = (0..3).filter(|bit| digit >> bit & 1 == 1).map(|bit| LEAVINGS[bit]);
            let allowed = listed(allowed, "or");
            ("leave", format!("such a move must leave {allowed}, not {}", LEAVINGS[leave.len()]))
        } else {
            return Ok(());
        };
        Err(Error::illegal(format!("Cannot take {take}: {cause}.")).at(key))
    }

    fn apply(&self, chosen: &OctalMove) -> Self {
        self.of_heaps(spliced(&self.heaps, chosen.heap, &chosen.leave))
    }

    fn describe(&self, OctalMove { heap, take, leave }: &OctalMove, text: &mut MoveText) {
        let heap = text.number(*heap);
        match leave[..] {
            [a, b] if *take == 0 => write!(text, "split heap {heap} into {a} and {b}"),
            [a, b] => {
                write!(text, "take {take} from heap {heap} and split the rest into {a} and {b}")
            }
            _ => {
                write!(text, "take {take} from heap {heap}");
                write!(text.effect(), "{}", leaving("heap", leave));
            }
        }
    }

    fn weight(&self) -> u64 {
        self.heaps.len() as u64 + 1
    }

    fn tree_size(&self) -> TreeSize {
        if self.code.splits() {
            return TreeSize::of_splittable(self.live_heaps());
        }
        let moves = self.code.max_take() as u64;
        TreeSize::of_sum(self.live_heaps().map(|heap| TreeSize::of_heap(heap, moves)))
    }

    fn components(&self) -> Vec<Component> {
        self.live_heaps().map(|heap| Component::new(self.of_heaps(vec![heap]))).collect()
    }
}
