//! 21: count up to a target, a few at a time.

use serde::Serialize;

use super::State;
use super::kit::{
    Description, Explanation, Extent, Field, Game, GameInfo, Goals, HeapValues, Kind, Method,
    MoveId, Reading, Session, Shape, Solution, Values, check_total,
};
use crate::error::{Error, Result};
use crate::input::{Object, Value, listed};
use crate::theory::{MoveSet, NimSum, Nimber, Period, Play};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct TwentyOne {
    total: u64,
    target: u64,
    max_step: u64,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Add {
    add: u64,
}

impl TwentyOne {
    fn distance(self) -> u64 {
        self.target.saturating_sub(self.total)
    }

    /// Whatever one player adds, the other can make the pair of moves add up to this.
    fn round(self) -> u64 {
        self.max_step + 1
    }

    /// A distance plays as a Nim heap of what is left after whole rounds.
    fn value_at(self, distance: u64, play: Play) -> Nimber {
        NimSum::of([distance % self.round()]).value(play)
    }

    fn remoteness_at(self, distance: u64, play: Play) -> u128 {
        // Misère play is a race to one short of the target, and then one forced move.
        let forced = u64::from(play == Play::Misere && distance > 0);
        let race = distance - forced;
        let opening = u64::from(!race.is_multiple_of(self.round()));
        2 * u128::from(race / self.round()) + u128::from(opening + forced)
    }
}

impl Game for TwentyOne {
    type Move = Add;

    const INFO: GameInfo = GameInfo {
        name: "twenty_one",
        aliases: &["21"],
        title: "21",
        rules: "Add 1 to `max_step` to the total. The game is over once the total reaches or \
                passes the target.",
        default_play: Play::Misere,
        goals: Goals {
            normal: "who reaches the target wins",
            misere: Ok("who reaches the target loses"),
        },
        fields: &[
            Field::optional("total", Kind::Count, "The last number said.").or("0"),
            Field::optional("target", Kind::Count, "The number that ends the game.").or("21"),
            Field::optional("max_step", Kind::Count, "The most that one move adds.").or("3"),
        ],
        moves: &[Shape {
            name: "AddMove",
            fields: &[Field::required("add", Kind::Count, "How much to add to the total.")],
        }],
        sequence_fields: Some(&["max_step"]),
        limits: &[],
        example: r#"{"game":"twenty_one","total":2}"#,
    };

    fn read(fields: &Object<'_>, _: Reading<'_>) -> Result<Self> {
        let total = fields.optional("total", Value::count)?.unwrap_or(0);
        let target = fields.optional("target", Value::count)?.unwrap_or(21);
        let max_step = fields.optional("max_step", Value::positive_count)?.unwrap_or(3);
        let larger = if target > max_step { "target" } else { "max_step" };
        check_total([target, max_step], "`target` and `max_step` together")
            .map_err(|error| error.at(larger))?;
        Ok(Self { total, target, max_step })
    }

    fn read_move(&self, fields: &Object<'_>) -> Result<Add> {
        Ok(Add { add: fields.required("add", Value::count)? })
    }

    fn sites(&self) -> usize {
        1
    }

    fn moves_at(&self, _: usize) -> u128 {
        if self.distance() == 0 { 0 } else { self.max_step.into() }
    }

    fn nth_move(&self, id: MoveId) -> Add {
        Add { add: id.index as u64 + 1 }
    }

    fn check(&self, &Add { add }: &Add) -> Result<()> {
        let Self { total, target, max_step } = *self;
        if self.distance() == 0 {
            let detail = format!("The game is over: the total of {total} has reached {target}.");
            return Err(Error::illegal(detail));
        }
        if !(1..=max_step).contains(&add) {
            let detail = format!("Cannot add {add}: a move adds 1 to {max_step}.");
            return Err(Error::illegal(detail).at("add"));
        }
        Ok(())
    }

    fn apply(&self, chosen: &Add) -> Self {
        Self { total: self.total + chosen.add, ..*self }
    }

    fn describe(&self, chosen: &Add) -> Description {
        let say = self.total + chosen.add;
        let words = Description::new(format!("add {}", chosen.add), format!("making {say}"));
        Description { say: Some(say), ..words }
    }

    fn weight(&self) -> u64 {
        3
    }

    fn extent(&self) -> Extent {
        Extent::new(self.distance() + 1, self.moves_at(0) as u64)
    }

    fn solve<'a>(&'a self, play: Play, _: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        Ok(Box::new(Race { game: *self, play }))
    }

    /// Steps past the target all end the game alike, so a search needs only one of them.
    fn components(&self) -> Vec<State> {
        let target = self.distance();
        vec![Self { total: 0, target, max_step: self.max_step.min(target.max(1)) }.into()]
    }

    fn heap_values(&self, play: Play) -> Option<HeapValues> {
        let game = *self;
        let period = Period { length: self.round(), preperiod: 0 };
        Some(HeapValues::Formula(Box::new(move |heap| game.value_at(heap, play)), Some(period)))
    }
}

struct Race {
    game: TwentyOne,
    play: Play,
}

impl Race {
    fn distance_after(&self, id: MoveId) -> u64 {
        self.game.distance().saturating_sub(id.index as u64 + 1)
    }

    /// The one distance within a move that has the value `target`.
    fn distance_for(&self, target: Nimber) -> Option<u64> {
        let (distance, round) = (self.game.distance(), self.game.round());
        let remainder = NimSum::of([0]).resize_for(0, self.play, target);
        if remainder >= round {
            return None;
        }
        let step = (distance % round + round - remainder) % round;
        distance.checked_sub(step).filter(|_| step > 0)
    }
}

impl Solution for Race {
    fn values(&self) -> Values {
        Values::of(self.play, |play| self.game.value_at(self.game.distance(), play))
    }

    fn values_after(&self, id: MoveId) -> Result<Values> {
        Ok(Values::of(self.play, |play| self.game.value_at(self.distance_after(id), play)))
    }

    fn moves_to(&self, _: usize, target: Nimber) -> Result<MoveSet> {
        let mut moves = MoveSet::default();
        if let Some(left) = self.distance_for(target) {
            let step = self.game.distance() - left;
            let longest_step = if left == 0 { self.game.max_step } else { step };
            moves.add_span(u128::from(step - 1)..longest_step.into());
        }
        Ok(moves)
    }

    fn remoteness(&self) -> Option<u128> {
        Some(self.game.remoteness_at(self.game.distance(), self.play))
    }

    fn remoteness_after(&self, id: MoveId) -> Result<Option<u128>> {
        Ok(Some(self.game.remoteness_at(self.distance_after(id), self.play)))
    }

    /// All winning moves are equally fast, and all losing ones equally slow.
    fn best_move(&self) -> Option<MoveId> {
        let distance = self.game.distance();
        let step = self.distance_for(Nimber::ZERO).map_or(1, |left| distance - left);
        (distance > 0).then(|| MoveId { site: 0, index: (step - 1).into() })
    }

    fn explain(&self) -> Result<Explanation> {
        let TwentyOne { total, target, max_step } = self.game;
        let round = self.game.round();
        let explanation = Explanation::new(Method::SafeNumbers);
        let last = target.checked_sub((self.play == Play::Misere).into());
        let Some(last) = last.filter(|_| total < target) else {
            return Ok(explanation.safe_numbers([].into_iter()));
        };
        let ahead = (last - total).div_ceil(round);
        let safe = (0..ahead).rev().map(|rounds| last - rounds * round);
        let first_few = safe.clone().take(6).map(|number| number.to_string());
        let shown = listed(first_few.chain((ahead > 6).then(|| "so on".to_owned())), "and");
        let aim = match self.play {
            Play::Normal => format!("Whoever says {last} wins."),
            Play::Misere => {
                format!("Whoever says {last} wins, as the opponent must reach {target}.")
            }
        };
        let verdict = match (ahead, (last - total) % round) {
            (0, _) => format!("The opponent has said {last}, so the player to move loses."),
            (_, 0) => format!(
                "The safe numbers ahead are {shown}. The next is out of reach from {total}, so \
                 the player to move loses."
            ),
            (_, step) => format!(
                "The safe numbers ahead are {shown}. The player to move wins by adding {step} to \
                 say {}.",
                total + step
            ),
        };
        let explanation = explanation.safe_numbers(safe).say(aim).say(format!(
            "Whatever one player adds, from 1 to {max_step}, the other can make the two moves add \
             up to {round}. So the safe numbers to say go back from {last} in steps of {round}."
        ));
        Ok(explanation.say(verdict))
    }
}
