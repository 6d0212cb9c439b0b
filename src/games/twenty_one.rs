//! 21: count up to a target, a few at a time.

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::game::Game;
use super::heaps::{check_positive, check_total};
use super::info::{GameInfo, Goals};
use super::nim::Nim;
use crate::engine::{
    Assessment, Component, Context, Explanation, MaybeParts, Method, MoveId, MoveSet, MoveText,
    Moves, Need, Numbering, Parts, Rules, Session, Solvable, TreeBound, TreeSize,
};
use crate::error::{Error, Result};
use crate::input::one_of_two_moves;
use crate::prose::listed;
use crate::theory::quotient::HeapGame;
use crate::theory::{PartValue, Play, Wanted};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
#[serde(default)]
pub(crate) struct TwentyOne {
    /// The last number said.
    total: u64,
    /// The number that ends the game.
    target: u64,
    /// The most that one move adds.
    #[schema(minimum = 1)]
    max_step: u64,
}

impl Default for TwentyOne {
    fn default() -> Self {
        Self { total: 0, target: 21, max_step: 3 }
    }
}

/// Add to the total.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct AddMove {
    /// How much to add to the total.
    #[schema(minimum = 1)]
    add: u64,
}

/// Add to the total, by naming the new one. Replies give an `AddMove` instead.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct SayMove {
    /// The new total.
    #[schema(minimum = 1)]
    say: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[serde(untagged)]
pub(crate) enum CountingMove {
    Add(AddMove),
    Say(SayMove),
}

impl<'de> Deserialize<'de> for CountingMove {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        one_of_two_moves(deserializer, &["add", "say"], (Self::Add, Self::Say))
    }
}

impl TwentyOne {
    /// In the language of custom rules, for a heap that is the distance to the target.
    pub fn written_rules(self) -> String {
        Nim::taking_up_to(self.max_step).written_rules()
    }

    /// How much a move adds: 0 if it says a number that has been passed.
    fn step(self, chosen: &CountingMove) -> u64 {
        match *chosen {
            CountingMove::Add(AddMove { add }) => add,
            CountingMove::Say(SayMove { say }) => say.saturating_sub(self.total),
        }
    }

    fn distance(self) -> u64 {
        self.target.saturating_sub(self.total)
    }

    /// Whatever one player adds, the other can make the pair of moves add up to this.
    fn round(self) -> u64 {
        self.max_step + 1
    }

    /// The new total.
    pub fn said(self, chosen: &CountingMove) -> u64 {
        self.total + self.step(chosen)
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
    type Setup = Self;

    const INFO: GameInfo = GameInfo {
        name: "twenty_one",
        aliases: &["21"],
        title: "21",
        rules: "Add 1 to `max_step` to the total. The game is over once the total reaches or \
                passes the target.",
        default_play: Play::Misere,
        goals: Goals {
            normal: "who reaches the target wins",
            misere: "who reaches the target loses",
        },
        sequence_fields: Some(&["max_step"]),
        example: r#"{"game":"twenty_one","total":2}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: Self) -> Result<Self> {
        let Self { target, max_step, .. } = setup;
        check_positive(max_step).map_err(|error| error.at("max_step"))?;
        let larger = if target > max_step { "target" } else { "max_step" };
        check_total([target, max_step], "`target` and `max_step` together")
            .map_err(|error| error.at(larger))?;
        Ok(setup)
    }
}

impl Moves<CountingMove> for TwentyOne {
    fn sites(&self) -> usize {
        1
    }

    fn count_at(&self, _: usize) -> u128 {
        if self.distance() == 0 { 0 } else { self.max_step.into() }
    }

    fn nth(&self, id: MoveId) -> CountingMove {
        CountingMove::Add(AddMove { add: id.index as u64 + 1 })
    }
}

impl Rules for TwentyOne {
    type Move = CountingMove;

    fn moves(&self, _: &Context) -> Result<impl Moves<CountingMove>> {
        Ok(self)
    }

    fn check(&self, chosen: &CountingMove, _: &Session) -> Result<()> {
        let Self { total, target, max_step } = *self;
        if self.distance() == 0 {
            let detail = format!("The game is over: the total of {total} has reached {target}.");
            return Err(Error::illegal(detail));
        }
        let (key, detail) = match *chosen {
            _ if (1..=max_step).contains(&self.step(chosen)) => return Ok(()),
            CountingMove::Add(AddMove { add }) => {
                ("add", format!("Cannot add {add}: a move adds 1 to {max_step}."))
            }
            CountingMove::Say(SayMove { say }) => {
                let (first, last) = (total + 1, total + max_step);
                ("say", format!("Cannot say {say}: after {total}, a move says {first} to {last}."))
            }
        };
        Err(Error::illegal(detail).at(key))
    }

    fn apply(&self, chosen: &CountingMove) -> Self {
        Self { total: self.said(chosen), ..*self }
    }

    fn describe(&self, chosen: &CountingMove, text: &mut MoveText) {
        write!(text, "add {}", self.step(chosen));
        write!(text.effect(), "making {}", self.said(chosen));
    }

    fn canonical(&self, chosen: &CountingMove, _: &Session) -> Result<CountingMove> {
        Ok(CountingMove::Add(AddMove { add: self.step(chosen) }))
    }

    fn weight(&self) -> u64 {
        3
    }

    fn tree_size(&self) -> TreeSize {
        TreeSize::new(self.distance() + 1, self.count_at(0) as u64)
    }

    /// Steps past the target all end the game alike, so a search needs only one of them.
    fn components(&self) -> Vec<Component> {
        let target = self.distance();
        vec![Component::new(Self { total: 0, target, max_step: self.max_step.min(target.max(1)) })]
    }
}

impl Solvable for TwentyOne {
    fn assess<'a>(&'a self, need: Need, _: &'a Session) -> Result<Assessment<'a>> {
        let parts = |Need { play, .. }: Need| -> MaybeParts<'a> {
            Ok(Some(Box::new(Race { game: *self, play })))
        };
        let bounds = || vec![TreeBound::of_heap(self.distance(), self.max_step)];
        Assessment::by_rule(need, parts, bounds)
    }

    /// A distance to the target is a heap of Nim with a largest take.
    fn with_heaps(&self, heaps: Vec<u64>, context: &Context) -> Result<Box<dyn Solvable>> {
        Nim::taking_up_to(self.max_step).with_heaps(heaps, context)
    }

    fn heap_game(&self, _: u64, _: &Context) -> Result<HeapGame> {
        Ok(HeapGame::taking(1..=self.max_step))
    }
}

/// The distance to the target plays as a Nim heap of what is left after whole rounds.
struct Race {
    game: TwentyOne,
    play: Play,
}

impl Race {
    fn distance(&self, after: Option<MoveId>) -> u64 {
        self.game.distance().saturating_sub(after.map_or(0, |id| id.index as u64 + 1))
    }
}

impl Parts for Race {
    fn value(&self, _: usize) -> PartValue {
        PartValue::of_nim_heap(self.distance(None) % self.game.round())
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        Ok(PartValue::of_nim_heap(self.distance(Some(id)) % self.game.round()))
    }

    /// One distance within a move has the wanted remainder. If it is 0, every longer step wins too.
    fn moves_to(&self, _: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let (distance, round) = (self.game.distance(), self.game.round());
        let mut moves = MoveSet::default();
        if wanted.nim_heap() < round {
            let step = (distance % round + round - wanted.nim_heap()) % round;
            if (1..=distance).contains(&step) {
                let longest_step = if step == distance { self.game.max_step } else { step };
                moves.add_span(u128::from(step - 1)..longest_step.into());
            }
        }
        Ok(moves)
    }

    fn remoteness(&self, after: Option<MoveId>) -> Result<Option<u128>> {
        Ok(Some(self.game.remoteness_at(self.distance(after), self.play)))
    }

    fn explain(&self, _: Numbering) -> Result<Explanation> {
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
        let safe_ahead = match ahead {
            1 => format!("The only safe number ahead is {shown}"),
            _ => format!("The safe numbers ahead are {shown}"),
        };
        let aim = match self.play {
            Play::Normal => format!("Whoever says {last} wins."),
            Play::Misere => {
                format!("Whoever says {last} wins, as the opponent must reach {target}.")
            }
        };
        let verdict = match (ahead, (last - total) % round) {
            (0, _) => format!("The opponent has said {last}, so the player to move loses."),
            (_, 0) => format!(
                "{safe_ahead}. From {total}, one move cannot reach {}, so the player to move loses.",
                total + round
            ),
            (_, step) => format!(
                "{safe_ahead}. The player to move wins by adding {step} to \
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
