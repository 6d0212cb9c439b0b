//! Solutions that need only the rules: each move is made, and what it leaves is searched.

use super::{Addend, Evaluation, Explanation, Method, MoveId, Moves, Numbering, Rules};
use super::{Session, Solution};
use crate::error::Result;
use crate::theory::{MoveSet, Nimber, Play};

#[derive(Clone, Copy)]
pub(super) enum SearchKind {
    /// Normal play: each component is valued once, and the values are added.
    Components,
    /// Misère play, of a position whose tree is small.
    SmallTree,
    /// Misère play, up to the limits.
    DeepTree,
}

impl SearchKind {
    /// The evaluation, and the remoteness if this kind finds it.
    fn run(self, position: &impl Rules, session: &Session) -> Result<(Evaluation, Option<u128>)> {
        let solved = match self {
            Self::Components => {
                let values = session.normal_values(position.components())?;
                return Ok((Evaluation::normal(values.into_iter().sum()), None));
            }
            Self::SmallTree => session.search_small(position.components())?,
            Self::DeepTree => session.search_deep(position.components())?,
        };
        let evaluation = Evaluation::of(Play::Misere, |play| solved.value(play));
        Ok((evaluation, Some(solved.remoteness(Play::Misere))))
    }

    pub fn solution<'a>(
        self,
        position: &'a impl Rules,
        session: &'a Session,
    ) -> Result<Box<dyn Solution + 'a>> {
        let (evaluation, remoteness) = self.run(position, session)?;
        let moves = position.moves(&session.budget)?;
        Ok(Box::new(Searched { position, moves, session, kind: self, evaluation, remoteness }))
    }
}

struct Searched<'a, R, M> {
    position: &'a R,
    moves: M,
    session: &'a Session,
    kind: SearchKind,
    evaluation: Evaluation,
    remoteness: Option<u128>,
}

impl<R: Rules, M: Moves<R::Move>> Searched<'_, R, M> {
    fn after(&self, id: MoveId) -> Result<(Evaluation, Option<u128>)> {
        self.session.budget.spend(self.position.move_work())?;
        self.kind.run(&self.position.apply(&self.moves.nth(id)), self.session)
    }
}

impl<R: Rules, M: Moves<R::Move>> Solution for Searched<'_, R, M> {
    fn evaluation(&self) -> Evaluation {
        self.evaluation
    }

    fn evaluation_after(&self, id: MoveId) -> Result<Evaluation> {
        Ok(self.after(id)?.0)
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        let hit = |index| {
            let after = self.evaluation_after(MoveId { site, index })?;
            Ok((after.grundy == Some(target)).then_some(index))
        };
        (0..self.moves.count_at(site)).map(hit).filter_map(Result::transpose).collect()
    }

    fn remoteness(&self) -> Option<u128> {
        self.remoteness
    }

    fn remoteness_after(&self, id: MoveId) -> Result<Option<u128>> {
        Ok(self.after(id)?.1)
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let explanation = Explanation::new(Method::Search);
        let explanation = if let SearchKind::Components = self.kind {
            let values = self.session.normal_values(self.position.components())?;
            let addend = |(index, value)| Addend {
                label: format!("part {}", numbering.of(index)),
                size: None,
                value,
            };
            explanation
                .say("Each independent part was valued by searching every way that it can go.")
                .define_values(Play::Normal)
                .add_up("parts' values", values.into_iter().enumerate().map(addend))
        } else {
            explanation
                .say(
                    "When the last move loses, the values of the parts no longer add up, so every \
                     way the game can go was searched.",
                )
                .define_values(Play::Misere)
        };
        Ok(explanation.conclude(self.evaluation.grundy))
    }
}
