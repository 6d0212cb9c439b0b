//! Each token is a game of its own, whose value in normal play is its node's.

use std::sync::Arc;

use hashbrown::HashMap;

use super::digraph::Digraph;
use super::rules::Graph;
use crate::budget::Budget;
use crate::engine::{
    Component, Explanation, GraphParts, MaybeParts, Method, Need, Numbering, PartRow, Parts,
    Session, Solvable,
};
use crate::error::Result;
use crate::prehashed::Prehashed;
use crate::theory::{GraphValues, Play};

/// The values that this request has found. They cover the positions that follow.
#[derive(Default)]
struct ValuedGraphs(HashMap<Prehashed<Digraph>, Arc<GraphValues>>);

impl Solvable for Graph {
    fn parts<'a>(&'a self, need: Need, session: &'a Session) -> MaybeParts<'a> {
        let parts = || Ok(Box::new(self.valued_tokens(&session.budget)?) as _);
        (need.play == Play::Normal).then(parts).transpose()
    }

    fn cycle(&self, session: &Session) -> Result<Option<String>> {
        Ok(self.valued_tokens(&session.budget)?.cycle())
    }

    fn site_components(&self, _: &Budget) -> Result<Option<Vec<Component>>> {
        Ok(Some(self.tokens.iter().map(|&node| self.alone(node)).collect()))
    }
}

impl Graph {
    fn values(&self, budget: &Budget) -> Result<Arc<GraphValues>> {
        let known = budget.with_local(|all: &mut ValuedGraphs| all.0.get(&self.graph).cloned());
        if let Some(known) = known.filter(|it| self.tokens.iter().all(|&node| it.covers(node))) {
            return Ok(known);
        }
        let (targets, refuse) = (Arc::clone(&self.graph.targets), |_: &_| unreachable!("no sums"));
        let values =
            Arc::new(GraphValues::new(targets, &self.tokens, &|_| false, &refuse, budget)?);
        budget
            .with_local(|all: &mut ValuedGraphs| all.0.insert(self.graph.clone(), values.clone()));
        Ok(values)
    }

    fn valued_tokens<'a>(&'a self, budget: &'a Budget) -> Result<GraphParts<'a>> {
        Ok(GraphParts {
            values: self.values(budget)?,
            nodes: self.tokens.clone(),
            name: Box::new(|node| self.graph.node(node).to_string()),
            explain: Box::new(|parts, numbering| self.add_up(parts, numbering)),
            budget,
        })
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
