//! Staircase Nim: move tokens one step down, and from the bottom step off the stairs.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::game::Game;
use super::heaps::{check_amount, check_total, item};
use super::info::{GameInfo, Goals};
use crate::engine::{
    Assessment, Component, Context, Explanation, MaybeParts, Method, MoveId, MoveSet, MoveText,
    Moves, Need, Numbering, PartRow, Parts, Rules, Session, Solvable, TreeBound, TreeSize,
};
use crate::error::Result;
use crate::limits::HEAPS;
use crate::theory::{PartValue, Play, Wanted};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct StaircaseNim {
    /// The tokens on each step, from the bottom up.
    steps: Vec<u64>,
}

/// Move tokens one step down.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct StepMove {
    /// Which step, counted from 0 at the bottom.
    step: usize,
    /// How many tokens to move down.
    #[schema(minimum = 1)]
    take: u64,
}

impl Game for StaircaseNim {
    type Setup = Self;

    const INFO: GameInfo = GameInfo {
        name: "staircase_nim",
        title: "Staircase Nim",
        rules: "Move any number of tokens from one step to the step below. From the lowest step \
                they leave the game.",
        goals: Goals::LAST_TOKEN,
        limits: &[HEAPS],
        example: r#"{"game":"staircase_nim","steps":[2,1,4,3]}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: Self) -> Result<Self> {
        check_total(setup.steps.iter().copied(), "The tokens on all the steps")
            .map_err(|error| error.at("steps"))?;
        Ok(setup)
    }

    fn heap_count(&self) -> usize {
        self.steps.len()
    }
}

impl Moves<StepMove> for StaircaseNim {
    fn sites(&self) -> usize {
        self.steps.len()
    }

    fn count_at(&self, site: usize) -> u128 {
        self.steps[site].into()
    }

    fn nth(&self, id: MoveId) -> StepMove {
        StepMove { step: id.site, take: id.index as u64 + 1 }
    }
}

impl Rules for StaircaseNim {
    type Move = StepMove;

    fn moves(&self, _: &Context) -> Result<impl Moves<StepMove>> {
        Ok(self)
    }

    fn check(&self, &StepMove { step, take }: &StepMove, session: &Session) -> Result<()> {
        let held = *item(&self.steps, step, "step", session.numbering)?;
        check_amount("take", take, format_args!("step {}", session.numbering.of(step)), held)
    }

    fn apply(&self, &StepMove { step, take }: &StepMove) -> Self {
        let mut steps = self.steps.clone();
        steps[step] -= take;
        if let Some(below) = step.checked_sub(1) {
            steps[below] += take;
        }
        Self { steps }
    }

    fn describe(&self, &StepMove { step, take }: &StepMove, text: &mut MoveText) {
        match step {
            0 => write!(text, "take {take} off step {}", text.number(0)),
            _ => write!(
                text,
                "move {take} from step {} down to step {}",
                text.number(step),
                text.number(step - 1)
            ),
        }
        write!(text.effect(), "leaving {} behind", self.steps[step] - take);
    }

    fn weight(&self) -> u64 {
        self.steps.len() as u64
    }

    /// A step can come to hold every token that is on or above it.
    fn tree_size(&self) -> TreeSize {
        let (positions, tokens) = self.steps.iter().rfold((1u64, 0), |(positions, above), step| {
            (positions.saturating_mul(above + step + 1), above + step)
        });
        TreeSize::new(positions, tokens)
    }

    fn components(&self) -> Vec<Component> {
        let used = self.steps.iter().rposition(|&tokens| tokens > 0).map_or(0, |top| top + 1);
        vec![Component::new(Self { steps: self.steps[..used].to_vec() })]
    }
}

impl Solvable for StaircaseNim {
    /// It is tame, by the proof of misère Nim's rule on the even steps. That gives no remoteness,
    /// so misère play is searched first.
    fn assess<'a>(&'a self, need: Need, _: &'a Session) -> Result<Assessment<'a>> {
        let parts = |need: Need| -> MaybeParts<'a> {
            let (steps, play) = (&self.steps, need.play);
            Ok((need != Need::MISERE_ALONE).then(|| Box::new(EvenSteps { steps, play }) as _))
        };
        let bounds = || {
            // A position is its tokens on or above each step, and any that descend and fit can be reached.
            let from_step = self.steps.iter().rev().scan(1.0, |above, &tokens| {
                *above += tokens as f64;
                Some(*above)
            });
            let sizes: Vec<_> = from_step.collect();
            let positions = TreeBound::multisets(sizes.iter().rev().copied());
            let options = positions * (sizes.last().unwrap_or(&1.0) - 1.0) / 2.0;
            vec![TreeBound::new(positions, options)]
        };
        Assessment::by_rule(need, parts, bounds)
    }
}

/// The even steps add up as Nim heaps do. A move from an odd step changes the one below.
struct EvenSteps<'a> {
    steps: &'a [u64],
    play: Play,
}

impl Parts for EvenSteps<'_> {
    fn len(&self) -> usize {
        self.steps.len().div_ceil(2)
    }

    fn part_at(&self, site: usize) -> usize {
        site / 2
    }

    fn value(&self, part: usize) -> PartValue {
        PartValue::of_nim_heap(self.steps[2 * part])
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        let (heap, take) = (self.steps[id.site & !1], id.index as u64 + 1);
        Ok(PartValue::of_nim_heap(if id.site.is_multiple_of(2) {
            heap - take
        } else {
            heap + take
        }))
    }

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let (heap, wanted) = (self.steps[site & !1], wanted.nim_heap());
        let (from, to) = if site.is_multiple_of(2) { (heap, wanted) } else { (wanted, heap) };
        let take = from.checked_sub(to).filter(|take| (1..=self.steps[site]).contains(take));
        Ok(take.map(|take| u128::from(take - 1)).into_iter().collect())
    }

    /// Misère play takes the staircase as a whole, whose value any winning move lowers.
    fn lowers_value(&self, site: usize, wanted: Wanted<'_>) -> bool {
        self.play == Play::Misere || site.is_multiple_of(2) && wanted.nim_heap() < self.steps[site]
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let [first, second, third] = [0, 2, 4].map(|step| numbering.of(step));
        let even_steps = self.steps.iter().copied().enumerate().step_by(2);
        Ok(Explanation::new(Method::NimSum)
            .say(format!(
                "Only steps {first}, {second}, {third} and so on count, and they are Nim heaps. If \
                 the loser moves tokens onto one, the winner moves the same tokens on down.",
            ))
            .add_up("tokens on those steps", PartRow::of_nim_heaps("step", even_steps, numbering)))
    }
}
