//! Each token is a game of its own, whose value is its node's.

use super::rules::Graph;
use crate::engine::{Numbering, Session, Solution, Solvable, Summand, solve_misere};
use crate::error::Result;
use crate::games::valued_options::{PartNames, PartValues, ValuedOptions, distinct};
use crate::language::PartValue;
use crate::theory::Play;

impl Solvable for Graph {
    fn summands<'a>(&'a self, summands: &mut Vec<Summand<'a>>) {
        summands.push(Summand::listed(self).by_site(|site| self.alone(self.tokens[site])));
    }

    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        if play == Play::Misere {
            return solve_misere(self, session);
        }
        let (nodes, node_of_site) = distinct(&self.tokens);
        let value = |node| PartValue::new(self.graph.value(node), false);
        let part = |&node: &u32| {
            let targets = self.graph.targets(node);
            session.budget.spend(60 + 4 * targets.len() as u64)?;
            let options = targets.iter().map(|&to| value(to)).collect();
            Ok(PartValues { value: value(node), options })
        };
        let parts = nodes.into_iter().map(part).collect::<Result<_>>()?;
        Ok(Box::new(ValuedOptions::new(self, (parts, node_of_site), play, &session.budget)))
    }
}

impl PartNames for Graph {
    const METHOD: &str = "Tokens do not block each other, so each is a game of its own. Its value \
                          is worked out from the nodes that it can reach.";
    const VALUES: &str = "tokens' values";

    fn part(&self, site: usize, numbering: Numbering) -> (String, Option<u64>) {
        (format!("token {} on {}", numbering.of(site), self.graph.node(self.tokens[site])), None)
    }
}
