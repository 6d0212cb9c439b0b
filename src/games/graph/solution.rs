//! Each token is a game of its own, whose value in normal play is its node's.

use std::sync::Arc;

use super::rules::Graph;
use crate::engine::{
    Assessment, Component, Context, Explanation, GraphParts, Method, Need, Numbering, PartRow,
    Parts, Session, Solvable,
};
use crate::error::Result;
use crate::theory::{GraphValues, Play};

impl Solvable for Graph {
    fn assess<'a>(&'a self, need: Need, session: &'a Session) -> Result<Assessment<'a>> {
        let tokens = GraphParts {
            values: self.values(session)?,
            nodes: self.tokens.clone(),
            name: Box::new(|node| self.graph.node(node).to_string()),
            explain: Box::new(|parts, numbering| self.add_up(parts, numbering)),
            budget: &session.budget,
        };
        Ok(tokens.assessment(need.play))
    }

    fn site_components(&self, _: &Context) -> Result<Option<Vec<Component>>> {
        Ok(Some(self.tokens.iter().map(|&node| self.alone(node)).collect()))
    }
}

impl Graph {
    fn values(&self, session: &Session) -> Result<Arc<GraphValues>> {
        let (earlier, targets) = (&mut session.earlier.borrow_mut().graphs, &self.graph.targets);
        if let Some(known) = earlier.get(&self.graph.digest())
            && known.is_of(targets)
            && self.tokens.iter().all(|&node| known.covers(node))
        {
            return Ok(Arc::clone(known));
        }
        let (targets, refuse) = (Arc::clone(targets), |_: &_| unreachable!("no sums"));
        let values = GraphValues::new(targets, &self.tokens, &|_| false, &refuse, &session.budget)?;
        Ok(Arc::clone(earlier.entry(self.graph.digest()).insert(values.into()).get()))
    }

    fn add_up(&self, parts: &dyn Parts, numbering: Numbering) -> Explanation {
        let row = |(token, &node): (usize, _)| PartRow {
            label: format!("token {} on {}", numbering.of(token), self.graph.node(node)),
            size: None,
            value: parts.value(token).normal(),
        };
        Explanation::new(Method::NimSum)
            .say(
                "Tokens do not block each other, so each is a game of its own. Its value is worked \
                 out from the nodes that it can reach.",
            )
            .define_values(Play::Normal)
            .add_up("tokens' values", self.tokens.iter().enumerate().map(row))
    }
}
