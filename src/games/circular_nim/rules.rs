//! Which moves a position has.

use super::CircularNim;
use super::circle::Circle;
use super::moves::ArcMove;
use super::stretch::{self, Stretch};
use crate::engine::{Component, Context, MoveId, MoveText, Moves, Rules, Session, TreeSize};
use crate::error::Result;

impl Moves<ArcMove> for CircularNim {
    fn sites(&self) -> usize {
        self.stretches().len()
    }

    fn count_at(&self, site: usize) -> u128 {
        self.stretches()[site].cuts(self.max_take).map(|cut| cut.len()).sum()
    }

    fn nth(&self, id: MoveId) -> ArcMove {
        ArcMove::nth(self, id)
    }
}

impl Rules for CircularNim {
    type Move = ArcMove;

    fn moves(&self, _: &Context) -> Result<impl Moves<ArcMove>> {
        Ok(self)
    }

    fn check(&self, chosen: &ArcMove, session: &Session) -> Result<()> {
        chosen.check(self, session.numbering)
    }

    fn apply(&self, chosen: &ArcMove) -> Self {
        chosen.apply(self)
    }

    fn describe(&self, chosen: &ArcMove, text: &mut MoveText) {
        chosen.describe(self, text);
    }

    fn weight(&self) -> u64 {
        self.circles.iter().map(Circle::weight).sum::<u64>() + self.rows.len() as u64 + 1
    }

    fn tree_size(&self) -> TreeSize {
        TreeSize::of_splittable(self.stretches().iter().map(|stretch| stretch.tokens))
    }

    fn components(&self) -> Vec<Component> {
        let alone = |stretch: Stretch| match stretch.is_ring() {
            true => Self::new(vec![Circle::Intact(stretch.tokens)], Vec::new(), self.max_take),
            false => Self::new(Vec::new(), vec![stretch.tokens], self.max_take),
        };
        let live = stretch::list(&self.circles, &self.rows).filter(|stretch| stretch.tokens > 0);
        live.map(|stretch| Component::new(alone(stretch))).collect()
    }
}
