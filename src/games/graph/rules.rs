//! The position and its moves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::digraph::Digraph;
use crate::engine::{Component, Context, MoveId, MoveText, Moves, Rules, Session};
use crate::error::{Error, Result};
use crate::games::heaps::{item, replaced};
use crate::games::nodes::Node;
use crate::prehashed::Prehashed;
use crate::prose::listed_briefly;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Graph {
    pub(super) graph: Prehashed<Digraph>,
    /// The node of each token.
    pub(super) tokens: Vec<u32>,
}

/// Move one token along an edge.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct TokenMove {
    /// Which token, counted from 0.
    token: usize,
    /// The node to move it to.
    to: Node,
}

impl Graph {
    pub(super) fn alone(&self, node: u32) -> Component {
        Component::new(Self { graph: self.graph.clone(), tokens: vec![node] })
    }
}

impl Moves<TokenMove> for Graph {
    fn sites(&self) -> usize {
        self.tokens.len()
    }

    fn count_at(&self, site: usize) -> u128 {
        self.graph.targets.of(self.tokens[site]).len() as u128
    }

    fn nth(&self, id: MoveId) -> TokenMove {
        let to = self.graph.targets.of(self.tokens[id.site])[id.index as usize];
        TokenMove { token: id.site, to: self.graph.node(to).clone() }
    }
}

impl Rules for Graph {
    type Move = TokenMove;

    fn moves(&self, context: &Context) -> Result<impl Moves<TokenMove>> {
        // A move looks its nodes up in several tables, which outgrow the processor's caches.
        context.budget.spend((self.graph.nodes.len() as u64 / 300).min(1_600))?;
        Ok(self)
    }

    fn check(&self, TokenMove { token, to }: &TokenMove, session: &Session) -> Result<()> {
        let from = *item(&self.tokens, *token, "token", session.numbering)?;
        let targets = self.graph.targets.of(from);
        session.budget.spend(targets.len() as u64)?;
        if self.graph.nodes.get_index_of(&to.key()).is_some_and(|to| targets.contains(&(to as u32)))
        {
            return Ok(());
        }
        let choice = match listed_briefly(targets.iter().map(|&id| self.graph.node(id)), "or") {
            _ if targets.is_empty() => "no edge leaves it".to_owned(),
            targets => format!("it can go to {targets}"),
        };
        let (token, from) = (session.numbering.of(*token), self.graph.node(from));
        let detail = format!("Cannot move token {token} to {to}: it is on {from}, and {choice}.");
        Err(Error::illegal(detail).at("to"))
    }

    fn apply(&self, chosen: &TokenMove) -> Self {
        let to =
            self.graph.nodes.get_index_of(&chosen.to.key()).expect("a legal move goes to a node");
        Self { graph: self.graph.clone(), tokens: replaced(&self.tokens, chosen.token, to as u32) }
    }

    fn describe(&self, TokenMove { token, to }: &TokenMove, text: &mut MoveText) {
        let from = self.graph.node(self.tokens[*token]);
        write!(text, "move token {} from {from} to {to}", text.number(*token));
    }

    /// A move does not copy the graph, so only the tokens count.
    fn weight(&self) -> u64 {
        1 + self.tokens.len() as u64
    }

    fn components(&self) -> Vec<Component> {
        let live = self.tokens.iter().filter(|&&node| !self.graph.targets.of(node).is_empty());
        live.map(|&node| self.alone(node)).collect()
    }
}
