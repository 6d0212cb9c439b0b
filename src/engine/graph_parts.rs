//! Parts that are nodes of a valued graph, in normal play: tokens, or the heaps of rules that have
//! cycles. Each is one site, and its moves are the node's edges in order.

use std::sync::Arc;

use super::{Assessment, CyclicPart, Explanation, MoveId, MoveSet, Numbering, Parts, TreeFacts};
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::{GraphValues, PartValue, Play, Wanted};

/// Goes as far as the nim-sum of parts that all have finite values.
type Explain<'a> = Box<dyn Fn(&dyn Parts, Numbering) -> Explanation + 'a>;

pub(crate) struct GraphParts<'a> {
    pub values: Arc<GraphValues>,
    pub nodes: Vec<u32>,
    /// What a sentence calls a node.
    pub name: Box<dyn Fn(u32) -> String + 'a>,
    pub explain: Explain<'a>,
    pub budget: &'a Budget,
}

impl<'a> GraphParts<'a> {
    fn value_on(&self, node: u32) -> PartValue {
        self.values.finite(node).map_or(PartValue::Infinite, PartValue::Normal)
    }

    pub fn assessment(self, play: Play) -> Assessment<'a> {
        let cyclic = (0..self.len()).find_map(|part| self.cyclic_part(part));
        if play == Play::Misere {
            return cyclic.map_or(Assessment::UNKNOWN, |it| Assessment::Cyclic(it.shown_cycle()));
        }
        let facts = TreeFacts { has_cycles: cyclic.is_some(), is_large: false };
        Assessment::Valued(Box::new(self), facts)
    }
}

impl Parts for GraphParts<'_> {
    fn len(&self) -> usize {
        self.nodes.len()
    }

    fn value(&self, part: usize) -> PartValue {
        self.value_on(self.nodes[part])
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        Ok(self.value_on(self.values.options(self.nodes[id.site])[id.index as usize]))
    }

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let options = self.values.options(self.nodes[site]);
        self.budget.spend(60 + 6 * options.len() as u64)?;
        let is_wanted =
            |&(_, &to): &(u128, _)| self.values.finite(to) == Some(wanted.rest.normal());
        Ok((0..).zip(options).filter(is_wanted).map(|hit| hit.0).collect())
    }

    fn site_key(&self, site: usize) -> Option<u128> {
        Some(self.nodes[site].into())
    }

    fn cyclic_part(&self, part: usize) -> Option<CyclicPart<'_>> {
        let (values, node) = (&*self.values, self.nodes[part]);
        values.reaches_cycle(node).then_some(CyclicPart { values, node, name: &*self.name })
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        Ok((self.explain)(self, numbering))
    }
}
