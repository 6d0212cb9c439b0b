//! Fibonacci Nim: one heap, and each move may take up to double the last.

mod solution;

use serde::Serialize;

use super::kit::{
    Description, Extent, Field, Game, GameInfo, Goals, Kind, MoveId, Reading, Session, Shape,
    Solution, VALUED_HEAP, check_amount,
};
use crate::error::{Error, Result};
use crate::input::{Object, Value};
use crate::theory::Play;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct FibonacciNim {
    heap: u64,
    /// At most `heap`.
    max_take: u64,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Take {
    take: u64,
}

impl FibonacciNim {
    fn after(self, take: u64) -> Self {
        let heap = self.heap - take;
        Self { heap, max_take: heap.min(2 * take) }
    }
}

impl Game for FibonacciNim {
    type Move = Take;

    const INFO: GameInfo = GameInfo {
        name: "fibonacci_nim",
        aliases: &[],
        title: "Fibonacci Nim",
        rules: "Take 1 to `max_take` tokens from the heap. The next player may take up to double \
                that. The first move may not take the whole heap.",
        default_play: Play::Normal,
        goals: Goals::LAST_MOVE,
        fields: &[
            Field::required("heap", Kind::Count, "The tokens in the heap."),
            Field::optional(
                "max_take",
                Kind::Count,
                "The most that this move may take: by default, all but one.",
            ),
        ],
        moves: &[Shape { name: "TakeMove", fields: &[Field::TAKE] }],
        sequence_fields: None,
        limits: &[VALUED_HEAP],
        example: r#"{"game":"fibonacci_nim","heap":20}"#,
    };

    fn read(fields: &Object<'_>, _: Reading<'_>) -> Result<Self> {
        let heap = fields.required("heap", Value::count)?;
        let max_take = fields.optional("max_take", Value::count)?;
        Ok(Self { heap, max_take: max_take.unwrap_or(heap.saturating_sub(1)).min(heap) })
    }

    fn read_move(&self, fields: &Object<'_>) -> Result<Take> {
        Ok(Take { take: fields.required("take", Value::count)? })
    }

    fn sites(&self) -> usize {
        1
    }

    fn moves_at(&self, _: usize) -> u128 {
        self.max_take.into()
    }

    fn nth_move(&self, id: MoveId) -> Take {
        Take { take: id.index as u64 + 1 }
    }

    fn check(&self, &Take { take }: &Take) -> Result<()> {
        check_amount("take", take, "the heap", self.heap)?;
        if take > self.max_take {
            let detail =
                format!("Cannot take {take}: this move may take at most {}.", self.max_take);
            return Err(Error::illegal(detail).at("take"));
        }
        Ok(())
    }

    fn apply(&self, chosen: &Take) -> Self {
        self.after(chosen.take)
    }

    fn describe(&self, &Take { take }: &Take) -> Description {
        let effect = match self.after(take) {
            Self { heap: 0, .. } => "leaving 0".to_owned(),
            Self { heap, max_take } => {
                format!("leaving {heap}, of which up to {max_take} may go next")
            }
        };
        Description::new(format!("take {take}"), effect)
    }

    fn weight(&self) -> u64 {
        2
    }

    fn extent(&self) -> Extent {
        let heap = if self.max_take == 0 { 0 } else { self.heap };
        Extent::new(heap.saturating_mul(heap) / 2 + 2, heap)
    }

    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        Ok(Box::new(solution::SmallestTerm::new(*self, play, session)?))
    }
}
