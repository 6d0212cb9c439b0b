//! Octal games: a code says how many tokens a move may take, and in how many heaps it may leave
//! the rest.

mod variants;

use std::marker::PhantomData;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use variants::Variant;
pub(super) use variants::{AnyCode, DawsonsChess, DawsonsKayles, Kayles};

use super::State;
use super::kit::{
    Cut, CutGame, Description, Extent, Field, Game, GameInfo, HEAPS, HeapValues, Kind, MoveId,
    Reading, Session, Shape, Solution, item, leaving, nth_cut, read_heaps, solve_by_cuts, spliced,
};
use crate::error::{Error, Result};
use crate::input::{Object, Value, listed};
use crate::theory::{HeapRules, OctalCode, Play};

pub(super) const LEAVE: Field = Field::required(
    "leave",
    Kind::List { of: &Kind::Count, least: 0, most: 2 },
    "The non-empty heaps that replace the heap, smaller first.",
);

const SHAPE: Shape = Shape { name: "OctalMove", fields: &[Field::HEAP, Field::TAKE, LEAVE] };

/// What a digit's three bits allow a move to leave.
const LEAVINGS: [&str; 3] = ["nothing", "one heap", "two heaps"];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Octal<V> {
    heaps: Vec<u64>,
    code: OctalCode,
    variant: PhantomData<fn() -> V>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct OctalMove {
    heap: usize,
    take: u64,
    leave: Vec<u64>,
}

/// Reads a move's `leave`, in either order.
pub(super) fn read_leave(fields: &Object<'_>) -> Result<Vec<u64>> {
    let mut leave = fields.required("leave", |leave| leave.list(&HEAPS, Value::count))?;
    leave.sort_unstable();
    match leave[..] {
        [0, ..] => Err(Error::illegal("`leave` lists only heaps that are not empty.").at("leave")),
        [_, _, _, ..] => Err(Error::illegal("A move leaves at most two heaps.").at("leave")),
        _ => Ok(leave),
    }
}

impl<V> Octal<V> {
    fn with_heaps(&self, heaps: Vec<u64>) -> Self {
        Self { heaps, code: self.code.clone(), variant: PhantomData }
    }
}

impl<V: Variant> Serialize for Octal<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Octal", V::INFO.fields.len())?;
        fields.serialize_field("heaps", &self.heaps)?;
        if V::CODE.is_none() {
            fields.serialize_field("code", &self.code)?;
        }
        fields.end()
    }
}

impl<V: Variant> CutGame for Octal<V>
where
    Self: Into<State>,
{
    fn heaps(&self) -> &[u64] {
        &self.heaps
    }

    fn cuts(&self, heap: u64) -> impl Iterator<Item = Cut> {
        (0..=heap.min(self.code.max_take() as u64)).filter_map(move |take| {
            let (digit, rest) = (self.code.digit(take as usize), heap - take);
            let stays_whole = digit & if rest == 0 { 1 } else { 2 } != 0;
            let largest_first = if digit & 4 != 0 { rest / 2 } else { 0 };
            let firsts = u64::from(!stays_whole)..largest_first + 1;
            (!firsts.is_empty()).then_some(Cut { take, firsts })
        })
    }

    fn rules(&self, play: Play) -> Option<HeapRules> {
        let has_table = play == Play::Normal || !self.code.splits();
        has_table.then(|| HeapRules::Octal { code: self.code.clone(), play })
    }
}

impl<V: Variant> Game for Octal<V>
where
    Self: Into<State>,
{
    type Move = OctalMove;

    const INFO: GameInfo = V::INFO;

    fn read(fields: &Object<'_>, _: Reading<'_>) -> Result<Self> {
        let heaps = read_heaps(fields, "heaps")?;
        let code = match V::CODE {
            Some(code) => OctalCode::parse(code)?,
            None => fields.required("code", |code| OctalCode::parse(&code.text()?))?,
        };
        Ok(Self { heaps, code, variant: PhantomData })
    }

    fn read_move(&self, fields: &Object<'_>) -> Result<OctalMove> {
        Ok(OctalMove {
            heap: fields.required("heap", Value::index)?,
            take: fields.required("take", Value::count)?,
            leave: read_leave(fields)?,
        })
    }

    fn sites(&self) -> usize {
        self.heaps.len()
    }

    fn moves_at(&self, site: usize) -> u128 {
        self.moves_on(self.heaps[site])
    }

    fn nth_move(&self, id: MoveId) -> OctalMove {
        let heap = self.heaps[id.site];
        let (take, first) = nth_cut(self.cuts(heap), id.index);
        let leave = [first, heap - take - first].into_iter().filter(|&piece| piece > 0).collect();
        OctalMove { heap: id.site, take, leave }
    }

    fn check(&self, OctalMove { heap, take, leave }: &OctalMove) -> Result<()> {
        let tokens = *item(&self.heaps, *heap, "heap")?;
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
        self.with_heaps(spliced(&self.heaps, chosen.heap, &chosen.leave))
    }

    fn describe(&self, OctalMove { heap, take, leave }: &OctalMove) -> Description {
        let action = match leave[..] {
            [a, b] if *take == 0 => format!("split heap {heap} into {a} and {b}"),
            [a, b] => format!("take {take} from heap {heap} and split the rest into {a} and {b}"),
            _ => format!("take {take} from heap {heap}"),
        };
        let effect = if leave.len() == 2 { String::new() } else { leaving("heap", leave) };
        Description::new(action, effect)
    }

    fn weight(&self) -> u64 {
        self.heaps.len() as u64 + 1
    }

    fn extent(&self) -> Extent {
        if self.code.splits() {
            return Extent::of_splittable(self.live_heaps());
        }
        let moves = self.code.max_take() as u64;
        Extent::of_sum(self.live_heaps().map(|heap| Extent::of_heap(heap, moves)))
    }

    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        solve_by_cuts(self, play, session)
    }

    fn components(&self) -> Vec<State> {
        self.live_heaps().map(|heap| self.with_heaps(vec![heap]).into()).collect()
    }

    fn heap_values(&self, play: Play) -> Option<HeapValues> {
        let game = self.clone();
        let searched =
            || HeapValues::Search(Box::new(move |heap| game.with_heaps(vec![heap]).into()));
        Some(self.rules(play).map_or_else(searched, HeapValues::Table))
    }
}
