//! Staircase Nim: move tokens one step down, and from the bottom step off the stairs.

use serde::Serialize;

use super::State;
use super::kit::{
    Description, Explanation, Extent, Field, Game, GameInfo, Goals, HEAPS, Kind, Method, MoveId,
    Part, Reading, Session, Shape, Solution, Values, check_amount, check_total, item, read_heaps,
    solve_by_search,
};
use crate::error::Result;
use crate::input::{Object, Value};
use crate::theory::{MoveSet, Nimber, Play};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct StaircaseNim {
    steps: Vec<u64>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct StepDown {
    step: usize,
    take: u64,
}

impl Game for StaircaseNim {
    type Move = StepDown;

    const INFO: GameInfo = GameInfo {
        name: "staircase_nim",
        aliases: &[],
        title: "Staircase Nim",
        rules: "Move any number of tokens from one step to the step below. From step 0 they leave \
                the game.",
        default_play: Play::Normal,
        goals: Goals::LAST_TOKEN,
        fields: &[Field::required(
            "steps",
            Kind::list(&Kind::Count, HEAPS),
            "The tokens on each step, from the bottom up.",
        )],
        moves: &[Shape {
            name: "StepMove",
            fields: &[
                Field::required("step", Kind::Index, "Which step, counted from 0 at the bottom."),
                Field::required("take", Kind::Count, "How many tokens to move down."),
            ],
        }],
        sequence_fields: None,
        limits: &[HEAPS],
        example: r#"{"game":"staircase_nim","steps":[2,1,4,3]}"#,
    };

    fn read(fields: &Object<'_>, _: Reading<'_>) -> Result<Self> {
        let steps = read_heaps(fields, "steps")?;
        check_total(steps.iter().copied(), "The tokens on all the steps")
            .map_err(|error| error.at("steps"))?;
        Ok(Self { steps })
    }

    fn read_move(&self, fields: &Object<'_>) -> Result<StepDown> {
        Ok(StepDown {
            step: fields.required("step", Value::index)?,
            take: fields.required("take", Value::count)?,
        })
    }

    fn sites(&self) -> usize {
        self.steps.len()
    }

    fn moves_at(&self, site: usize) -> u128 {
        self.steps[site].into()
    }

    fn nth_move(&self, id: MoveId) -> StepDown {
        StepDown { step: id.site, take: id.index as u64 + 1 }
    }

    fn check(&self, &StepDown { step, take }: &StepDown) -> Result<()> {
        check_amount("take", take, &format!("step {step}"), *item(&self.steps, step, "step")?)
    }

    fn apply(&self, &StepDown { step, take }: &StepDown) -> Self {
        let mut steps = self.steps.clone();
        steps[step] -= take;
        if let Some(below) = step.checked_sub(1) {
            steps[below] += take;
        }
        Self { steps }
    }

    fn describe(&self, &StepDown { step, take }: &StepDown) -> Description {
        let action = match step {
            0 => format!("take {take} off step 0"),
            _ => format!("move {take} from step {step} down to step {}", step - 1),
        };
        Description::new(action, format!("leaving {} behind", self.steps[step] - take))
    }

    fn weight(&self) -> u64 {
        self.steps.len() as u64
    }

    /// A step can come to hold every token that is on or above it.
    fn extent(&self) -> Extent {
        let (positions, tokens) = self.steps.iter().rfold((1u64, 0), |(positions, above), step| {
            (positions.saturating_mul(above + step + 1), above + step)
        });
        Extent::new(positions, tokens)
    }

    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        if play == Play::Misere {
            return solve_by_search(self.clone().into(), play, session);
        }
        let total = self.steps.iter().step_by(2).map(|&tokens| Nimber(tokens)).sum();
        Ok(Box::new(EvenSteps { steps: &self.steps, total }))
    }

    fn components(&self) -> Vec<State> {
        let used = self.steps.iter().rposition(|&tokens| tokens > 0).map_or(0, |top| top + 1);
        vec![Self { steps: self.steps[..used].to_vec() }.into()]
    }
}

/// In normal play the even steps are Nim heaps.
struct EvenSteps<'a> {
    steps: &'a [u64],
    total: Nimber,
}

impl EvenSteps<'_> {
    /// The even step that a move from `step` changes: itself, or the one below.
    fn heap(&self, step: usize) -> u64 {
        self.steps[step & !1]
    }
}

impl Solution for EvenSteps<'_> {
    fn values(&self) -> Values {
        Values::normal(self.total)
    }

    fn values_after(&self, id: MoveId) -> Result<Values> {
        let (heap, take) = (self.heap(id.site), id.index as u64 + 1);
        let after = if id.site.is_multiple_of(2) { heap - take } else { heap + take };
        Ok(Values::normal(self.total ^ Nimber(heap ^ after)))
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        let heap = self.heap(site);
        let wanted = heap ^ (self.total ^ target).0;
        let (from, to) = if site.is_multiple_of(2) { (heap, wanted) } else { (wanted, heap) };
        let take = from.checked_sub(to).filter(|take| (1..=self.steps[site]).contains(take));
        Ok(take.map(|take| u128::from(take - 1)).into_iter().collect())
    }

    fn lowers(&self, site: usize, target: Nimber) -> bool {
        site.is_multiple_of(2) && self.heap(site) ^ (self.total ^ target).0 < self.heap(site)
    }

    fn explain(&self) -> Result<Explanation> {
        let even_steps = self.steps.iter().enumerate().step_by(2);
        let explanation = Explanation::new(Method::NimSum)
            .say(
                "Only steps 0, 2, 4 and so on count, and they are Nim heaps. If the loser moves \
                 tokens onto one, the winner moves the same tokens on down.",
            )
            .add_up("even steps", even_steps.map(|(i, &tokens)| Part::nim_heap("step", i, tokens)))
            .conclude(self.values());
        Ok(explanation)
    }
}
