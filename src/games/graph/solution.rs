//! Each token is a game of its own, whose value in normal play is its node's.

use super::rules::Graph;
use crate::budget::Budget;
use crate::engine::{
    Component, Explanation, MaybeParts, Method, MoveId, MoveSet, Need, Numbering, PartRow, Parts,
    Session, Solvable,
};
use crate::error::Result;
use crate::theory::{Nimber, PartValue, Play, Wanted};

impl Solvable for Graph {
    fn parts<'a>(&'a self, need: Need, session: &'a Session) -> MaybeParts<'a> {
        Ok((need.play == Play::Normal).then(|| Box::new(Tokens(self, &session.budget)) as _))
    }

    fn site_components(&self, _: &Budget) -> Result<Option<Vec<Component>>> {
        Ok(Some(self.tokens.iter().map(|&node| self.alone(node)).collect()))
    }
}

struct Tokens<'a>(&'a Graph, &'a Budget);

impl Tokens<'_> {
    fn value_on(&self, node: u32) -> PartValue {
        PartValue::Normal(Nimber(self.0.graph.value(node).into()))
    }

    fn targets(&self, token: usize) -> &[u32] {
        self.0.graph.targets(self.0.tokens[token])
    }
}

impl Parts for Tokens<'_> {
    fn len(&self) -> usize {
        self.0.tokens.len()
    }

    fn value(&self, part: usize) -> PartValue {
        self.value_on(self.0.tokens[part])
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        Ok(self.value_on(self.targets(id.site)[id.index as usize]))
    }

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        self.1.spend(60 + 6 * self.targets(site).len() as u64)?;
        let moves = (0..).zip(self.targets(site));
        Ok(moves.filter(|&(_, &to)| wanted.accepts(self.value_on(to))).map(|hit| hit.0).collect())
    }

    fn site_key(&self, site: usize) -> Option<u128> {
        Some(self.0.tokens[site].into())
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let row = |(token, &node): (usize, _)| PartRow {
            label: format!("token {} on {}", numbering.of(token), self.0.graph.node(node)),
            size: None,
            value: self.value_on(node).normal(),
        };
        Ok(Explanation::new(Method::NimSum)
            .say(
                "Tokens do not block each other, so each is a game of its own. Its value is worked \
                 out from the nodes that it can reach.",
            )
            .define_values(Play::Normal)
            .add_up("tokens' values", self.0.tokens.iter().enumerate().map(row)))
    }
}
