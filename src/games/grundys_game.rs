//! Grundy's game: split one heap into two of different sizes.

use serde::Serialize;

use super::State;
use super::kit::{
    Cut, CutGame, Description, Extent, Field, Game, GameInfo, Goals, HEAPS, HeapValues, MoveId,
    Reading, SEARCH_HEAP, Session, Shape, Solution, item, read_heaps, solve_by_cuts, spliced,
};
use super::octal::{LEAVE, read_leave};
use crate::error::{Error, Result};
use crate::input::{Object, Value};
use crate::theory::{HeapRules, Play};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct GrundysGame {
    heaps: Vec<u64>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Split {
    heap: usize,
    leave: [u64; 2],
}

impl CutGame for GrundysGame {
    fn heaps(&self) -> &[u64] {
        &self.heaps
    }

    fn cuts(&self, heap: u64) -> impl Iterator<Item = Cut> {
        [Cut { take: 0, firsts: 1..heap.div_ceil(2) }].into_iter()
    }

    fn rules(&self, play: Play) -> Option<HeapRules> {
        (play == Play::Normal).then_some(HeapRules::Grundy)
    }
}

impl Game for GrundysGame {
    type Move = Split;

    const INFO: GameInfo = GameInfo {
        name: "grundys_game",
        aliases: &["grundy", "grundy_game"],
        title: "Grundy's game",
        rules: "Split one heap into two heaps of different sizes.",
        default_play: Play::Normal,
        goals: Goals::LAST_MOVE,
        fields: &[Field::HEAPS],
        moves: &[Shape { name: "SplitMove", fields: &[Field::HEAP, LEAVE] }],
        sequence_fields: Some(&[]),
        limits: &[HEAPS, SEARCH_HEAP],
        example: r#"{"game":"grundys_game","heaps":[13]}"#,
    };

    fn read(fields: &Object<'_>, _: Reading<'_>) -> Result<Self> {
        Ok(Self { heaps: read_heaps(fields, "heaps")? })
    }

    fn read_move(&self, fields: &Object<'_>) -> Result<Split> {
        let heap = fields.required("heap", Value::index)?;
        let leave = read_leave(fields)?.try_into();
        let not_two = |_| Error::illegal("A move leaves exactly two heaps.").at("leave");
        Ok(Split { heap, leave: leave.map_err(not_two)? })
    }

    fn sites(&self) -> usize {
        self.heaps.len()
    }

    fn moves_at(&self, site: usize) -> u128 {
        self.moves_on(self.heaps[site])
    }

    fn nth_move(&self, id: MoveId) -> Split {
        let smaller = id.index as u64 + 1;
        Split { heap: id.site, leave: [smaller, self.heaps[id.site] - smaller] }
    }

    fn check(&self, &Split { heap, leave: [a, b] }: &Split) -> Result<()> {
        let cause = match *item(&self.heaps, heap, "heap")? {
            tokens if a + b != tokens => format!("it has {tokens} tokens"),
            _ if a == b => "the two heaps must differ in size".to_owned(),
            _ => return Ok(()),
        };
        let detail = format!("Cannot split heap {heap} into {a} and {b}: {cause}.");
        Err(Error::illegal(detail).at("leave"))
    }

    fn apply(&self, split: &Split) -> Self {
        Self { heaps: spliced(&self.heaps, split.heap, &split.leave) }
    }

    fn describe(&self, &Split { heap, leave: [a, b] }: &Split) -> Description {
        Description::new(format!("split heap {heap} into {a} and {b}"), String::new())
    }

    fn weight(&self) -> u64 {
        self.heaps.len() as u64
    }

    fn extent(&self) -> Extent {
        Extent::of_splittable(self.live_heaps())
    }

    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        solve_by_cuts(self, play, session)
    }

    fn components(&self) -> Vec<State> {
        self.live_heaps().map(alone).collect()
    }

    fn heap_values(&self, play: Play) -> Option<HeapValues> {
        Some(self.rules(play).map_or(HeapValues::Search(Box::new(alone)), HeapValues::Table))
    }
}

fn alone(heap: u64) -> State {
    GrundysGame { heaps: vec![heap] }.into()
}
