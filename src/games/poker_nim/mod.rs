//! Poker Nim: Nim in which a player keeps the beans taken, and may put them back.

mod graph;
mod solution;

use serde::Serialize;

use super::kit::{
    Description, Extent, Field, Game, GameInfo, Goals, HEAPS, HeapTake, Kind, MoveId, Reading,
    Session, Shape, Side, Solution, check_amount, check_total, item, read_heaps, replaced,
};
use crate::error::{Error, Result};
use crate::input::{Object, Value};
use crate::theory::Play;

const SIDES: &[&str] = &["left", "right"];

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct PokerNim {
    heaps: Vec<u64>,
    left_cache: u64,
    right_cache: u64,
    to_move: Side,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(untagged)]
pub(crate) enum PokerMove {
    Take(HeapTake),
    Add { heap: usize, add: u64 },
}

impl PokerNim {
    fn cache(&self, side: Side) -> u64 {
        side.pick(self.left_cache, self.right_cache)
    }

    /// The heap that a move changes, its new size, and the mover's new cache.
    fn effect(&self, chosen: PokerMove) -> (usize, u64, u64) {
        let cache = self.cache(self.to_move);
        match chosen {
            PokerMove::Take(HeapTake { heap, take }) => {
                (heap, self.heaps[heap] - take, cache + take)
            }
            PokerMove::Add { heap, add } => (heap, self.heaps[heap] + add, cache - add),
        }
    }
}

impl Game for PokerNim {
    type Move = PokerMove;

    const INFO: GameInfo = GameInfo {
        name: "poker_nim",
        aliases: &[],
        title: "Poker Nim",
        rules: "Take beans from one heap into your cache, or add beans from your cache to a heap \
                that is not empty. The game is over when every heap is empty.",
        default_play: Play::Normal,
        goals: Goals { normal: "last bean wins", misere: Ok("last bean loses") },
        fields: &[
            Field { description: "The beans in each heap.", ..Field::HEAPS },
            Field::optional("left_cache", Kind::Count, "The beans that left holds.").or("0"),
            Field::optional("right_cache", Kind::Count, "The beans that right holds.").or("0"),
            Side::field(SIDES, "Whose turn it is."),
        ],
        moves: &[
            HeapTake::SHAPE,
            Shape {
                name: "HeapAddMove",
                fields: &[
                    Field::HEAP,
                    Field::required("add", Kind::Count, "How many beans to add from the cache."),
                ],
            },
        ],
        sequence_fields: None,
        limits: &[HEAPS, graph::REMOTENESS_BEANS],
        example: r#"{"game":"poker_nim","heaps":[3,4,5],"left_cache":4,"right_cache":4}"#,
    };

    fn read(fields: &Object<'_>, _: Reading<'_>) -> Result<Self> {
        let heaps = read_heaps(fields, "heaps")?;
        let left_cache = fields.optional("left_cache", Value::count)?.unwrap_or(0);
        let right_cache = fields.optional("right_cache", Value::count)?.unwrap_or(0);
        let beans = heaps.iter().copied().chain([left_cache, right_cache]);
        check_total(beans, "The beans in the heaps and caches")?;
        Ok(Self { heaps, left_cache, right_cache, to_move: Side::read(fields, SIDES)? })
    }

    fn read_move(&self, fields: &Object<'_>) -> Result<PokerMove> {
        match (fields.has("take"), fields.optional("add", Value::count)?) {
            (true, None) => HeapTake::read(fields).map(PokerMove::Take),
            (false, Some(add)) => {
                Ok(PokerMove::Add { heap: fields.required("heap", Value::index)?, add })
            }
            _ => Err(Error::illegal("A move has exactly one of `take` and `add`.")),
        }
    }

    fn sites(&self) -> usize {
        self.heaps.len()
    }

    fn moves_at(&self, site: usize) -> u128 {
        match self.heaps[site] {
            0 => 0,
            heap => (heap + self.cache(self.to_move)).into(),
        }
    }

    fn nth_move(&self, MoveId { site: heap, index }: MoveId) -> PokerMove {
        match (index as u64).checked_sub(self.heaps[heap]) {
            None => PokerMove::Take(HeapTake { heap, take: index as u64 + 1 }),
            Some(past_takes) => PokerMove::Add { heap, add: past_takes + 1 },
        }
    }

    fn check(&self, chosen: &PokerMove) -> Result<()> {
        match *chosen {
            PokerMove::Take(take) => take.check(&self.heaps),
            PokerMove::Add { heap, add } => {
                if *item(&self.heaps, heap, "heap")? == 0 {
                    let detail =
                        format!("Cannot add to heap {heap}: an emptied heap is out of play.");
                    return Err(Error::illegal(detail).at("heap"));
                }
                let holder = self.to_move.pick("left's cache", "right's cache");
                check_amount("add", add, holder, self.cache(self.to_move))
            }
        }
    }

    fn apply(&self, chosen: &PokerMove) -> Self {
        let (heap, size, cache) = self.effect(*chosen);
        let (left_cache, right_cache) =
            self.to_move.pick((cache, self.right_cache), (self.left_cache, cache));
        let heaps = replaced(&self.heaps, heap, size);
        Self { heaps, left_cache, right_cache, to_move: self.to_move.other() }
    }

    fn describe(&self, chosen: &PokerMove) -> Description {
        let words = match *chosen {
            PokerMove::Take(take) => take.describe(&self.heaps),
            PokerMove::Add { heap, add } => Description::new(
                format!("add {add} from the cache to heap {heap}"),
                format!("making {}", self.heaps[heap] + add),
            ),
        };
        Description { reversible: Some(matches!(chosen, PokerMove::Add { .. })), ..words }
    }

    fn weight(&self) -> u64 {
        self.heaps.len() as u64 + 3
    }

    fn extent(&self) -> Extent {
        Extent::ENDLESS
    }

    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        Ok(Box::new(solution::PokerSolution::new(self, play, session)?))
    }

    fn to_move(&self) -> Option<Side> {
        Some(self.to_move)
    }
}
