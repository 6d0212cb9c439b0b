//! Wythoff's game: take from one of two heaps, or equally from both.

mod solution;

use serde::Serialize;

use super::State;
use super::kit::{
    Description, Extent, Field, Game, GameInfo, Goals, MoveId, PAIR, Reading, Session, Shape,
    Solution, VALUED_HEAP, check_amount, read_pair,
};
use crate::error::{Error, Result};
use crate::input::Object;
use crate::theory::Play;

/// The sites: which heaps a move takes from.
const DIRECTIONS: [[u64; 2]; 3] = [[1, 0], [0, 1], [1, 1]];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Wythoff {
    heaps: [u64; 2],
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct PairTake {
    take: [u64; 2],
}

impl Game for Wythoff {
    type Move = PairTake;

    const INFO: GameInfo = GameInfo {
        name: "wythoff",
        aliases: &["wythoffs_game", "wythoff_game"],
        title: "Wythoff's game",
        rules: "Take any number of tokens from one of the two heaps, or the same number from both.",
        default_play: Play::Normal,
        goals: Goals::LAST_TOKEN,
        fields: &[Field::required("heaps", PAIR, "The tokens in the two heaps.")],
        moves: &[Shape {
            name: "PairTakeMove",
            fields: &[Field::required("take", PAIR, "How many tokens to take from each heap.")],
        }],
        sequence_fields: None,
        limits: &[VALUED_HEAP],
        example: r#"{"game":"wythoff","heaps":[9,12]}"#,
    };

    fn read(fields: &Object<'_>, _: Reading<'_>) -> Result<Self> {
        Ok(Self { heaps: fields.required("heaps", read_pair)? })
    }

    fn read_move(&self, fields: &Object<'_>) -> Result<PairTake> {
        Ok(PairTake { take: fields.required("take", read_pair)? })
    }

    fn sites(&self) -> usize {
        DIRECTIONS.len()
    }

    fn moves_at(&self, site: usize) -> u128 {
        let [a, b] = self.heaps;
        [a, b, a.min(b)][site].into()
    }

    fn nth_move(&self, id: MoveId) -> PairTake {
        PairTake { take: DIRECTIONS[id.site].map(|share| share * (id.index as u64 + 1)) }
    }

    fn check(&self, &PairTake { take }: &PairTake) -> Result<()> {
        let cause = match take {
            [0, 0] => "a move must take at least 1",
            [a, b] if a != b && a.min(b) > 0 => "a move that takes from both heaps takes equally",
            _ => {
                return (0..2).filter(|&heap| take[heap] > 0).try_for_each(|heap| {
                    check_amount("take", take[heap], &format!("heap {heap}"), self.heaps[heap])
                });
            }
        };
        Err(Error::illegal(format!("Cannot take {} and {}: {cause}.", take[0], take[1])).at("take"))
    }

    fn apply(&self, chosen: &PairTake) -> Self {
        Self { heaps: [0, 1].map(|heap| self.heaps[heap] - chosen.take[heap]) }
    }

    fn describe(&self, chosen: &PairTake) -> Description {
        let action = match chosen.take {
            [take, 0] => format!("take {take} from heap 0"),
            [0, take] => format!("take {take} from heap 1"),
            [take, _] => format!("take {take} from both heaps"),
        };
        let [a, b] = self.apply(chosen).heaps;
        Description::new(action, format!("leaving {a} and {b}"))
    }

    fn weight(&self) -> u64 {
        2
    }

    fn extent(&self) -> Extent {
        Extent::of_sum(self.heaps.into_iter().map(|heap| Extent::of_heap(heap, heap)))
    }

    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        Ok(Box::new(solution::GoldenPairs::new(*self, play, session)?))
    }

    fn components(&self) -> Vec<State> {
        let [a, b] = self.heaps;
        vec![Self { heaps: [a.min(b), a.max(b)] }.into()]
    }
}
