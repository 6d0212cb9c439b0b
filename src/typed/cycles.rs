//! Rules under which play can come back to a heap. All that the heaps can reach is listed as a
//! graph, with a node for each heap and one for each move that leaves several or none.

use std::sync::Arc;

use super::request::RulesRequest;
use crate::budget::{Budget, Held, unless_interrupted};
use crate::distinct::IndexSet;
use crate::error::{Error, Result};
use crate::language::{Heap, MoveListing, RuleSet, RuleSource};
use crate::limits::POSITION_BYTES;
use crate::prose::listed_briefly;
use crate::store::WholeTable;
use crate::theory::{Adjacency, GraphValues};

/// Work to find the node of one heap that a move leaves.
const LOOKUP_WORK: u64 = 120;

/// The bytes of a node, apart from its counts: its key, its place in the index, and its value.
const NODE_BYTES: usize = 100;

#[derive(PartialEq, Eq, Hash)]
pub(super) enum HeapNode {
    One(Heap),
    /// The nodes of the heaps that a move leaves.
    Several(Box<[u32]>),
}

pub(crate) struct HeapGraph {
    nodes: IndexSet<HeapNode>,
    pub values: Arc<GraphValues>,
    bytes: usize,
}

fn name(nodes: &IndexSet<HeapNode>, node: u32, rules: &RuleSource) -> String {
    match &nodes[node as usize] {
        HeapNode::One(heap) => rules.shown(heap),
        HeapNode::Several(parts) => {
            listed_briefly(parts.iter().map(|&it| name(nodes, it, rules)), "and")
        }
    }
}

/// The graph of what some heaps can reach, listed a node at a time, nearest first.
pub(super) struct GraphListing<'a> {
    pub nodes: IndexSet<HeapNode>,
    /// The edges of the nodes that have been listed, which are the first.
    pub graph: Adjacency,
    pub node_bytes: usize,
    rules: &'a RuleSet,
    budget: &'a Budget,
}

impl<'a> GraphListing<'a> {
    pub fn new(rules: &'a RuleSet, heaps: &[Heap], budget: &'a Budget) -> Self {
        let nodes = heaps.iter().cloned().map(HeapNode::One).collect();
        Self { nodes, graph: Adjacency::default(), node_bytes: 0, rules, budget }
    }

    /// The first node that has not been listed.
    pub fn next_node(&self) -> Option<u32> {
        (self.graph.len() < self.nodes.len()).then_some(self.graph.len() as u32)
    }

    /// How many nodes and edges there are so far.
    pub fn size(&self) -> usize {
        self.nodes.len() + self.graph.edge_count()
    }

    /// Lists the edges of the next node. There must be one.
    pub fn list_next(&mut self) -> Result<()> {
        let Self { nodes, graph, node_bytes, rules, budget } = self;
        let heap = match &nodes[graph.len()] {
            HeapNode::One(heap) => heap.clone(),
            HeapNode::Several(parts) => {
                graph.push(parts.iter().copied());
                return Ok(());
            }
        };
        let listing = MoveListing::new(rules, &heap, budget)?;
        let (limit, mut targets) = (budget.limits.as_set(POSITION_BYTES), Vec::new());
        let mut add = |node: HeapNode| {
            let words = match &node {
                HeapNode::One(heap) => heap.counts().len(),
                HeapNode::Several(parts) => parts.len(),
            };
            budget.spend(LOOKUP_WORK + 4 * words as u64)?;
            let (id, is_new) = nodes.insert_full(node);
            *node_bytes += usize::from(is_new) * (NODE_BYTES + 8 * words);
            // An edge is kept in both directions.
            match (*node_bytes + 2 * graph.bytes()) as u64 <= limit.value {
                true => Ok(id as u32),
                false => Err(limit.exceeded(TOO_MANY)),
            }
        };
        for index in 0..listing.len() {
            let left = listing.get(index).map(|left| add(HeapNode::One(left)));
            let left = left.collect::<Result<smallvec::SmallVec<[u32; 4]>>>()?;
            targets.push(match *left {
                [only] => only,
                _ => add(HeapNode::Several(left.into_boxed_slice()))?,
            });
        }
        if !rules.source().passes && targets.contains(&(graph.len() as u32)) {
            let heap = rules.source().shown(&heap);
            let advice = "Mind that `for k in [1, m]` gives two numbers, not those between, \
                          and that `a + b` is one heap where `[a, b]` is two.";
            let detail = format!(
                "A move leaves a heap as it was: {heap} → {heap}. Add a condition, such as \
                 `if n > 0`, or set `passes` to `true` if a player may pass. {advice}"
            );
            return Err(Error::unsupported(detail).at("rules"));
        }
        graph.push(targets);
        Ok(())
    }
}

impl HeapGraph {
    fn new(rules: &RuleSet, heaps: &[Heap], budget: &Budget) -> Result<Self> {
        let mut listing = GraphListing::new(rules, heaps, budget);
        while listing.next_node().is_some() {
            listing.list_next()?;
        }
        let GraphListing { nodes, graph, node_bytes, .. } = listing;
        let is_split = |node: u32| matches!(nodes[node as usize], HeapNode::Several(_));
        let refuse = |members: &[u32]| {
            let split = members.iter().find(|&&node| is_split(node));
            let detail = format!(
                "A move that leaves {} can come round again, so the heaps could multiply for \
                 ever, and no method is known for that. Add a condition, so that play cannot \
                 return to a heap that has been split.",
                name(&nodes, *split.expect("that is why it is refused"), rules.source())
            );
            Error::unsupported(detail).at("rules")
        };
        let roots = Vec::from_iter(0..heaps.len() as u32);
        let values = GraphValues::new(Arc::new(graph), &roots, &is_split, &refuse, budget)?;
        Ok(Self { bytes: node_bytes + values.bytes(), nodes, values: Arc::new(values) })
    }

    pub fn node_of(&self, heap: &Heap) -> Option<u32> {
        self.nodes.get_index_of(&HeapNode::One(heap.clone())).map(|node| node as u32)
    }

    /// Whether the graph holds all of `heaps`, and one of them can reach a cycle.
    pub(super) fn has_cycle_from(&self, heaps: &[&Heap]) -> bool {
        let nodes: Option<Vec<_>> = heaps.iter().map(|heap| self.node_of(heap)).collect();
        nodes.is_some_and(|nodes| nodes.iter().any(|&node| self.values.reaches_cycle(node)))
    }
}

const TOO_MANY: &str = "Play can return to a heap, so every heap that it can reach has to be \
                        listed, and they are too many. Use smaller heaps, or add a condition so \
                        that every move brings the end nearer.";

struct StoredGraph(Result<Arc<HeapGraph>>, usize);

impl WholeTable for StoredGraph {
    /// With the allowance of work.
    type Key = (RuleSet, Arc<[Heap]>, u64);

    fn build((rules, heaps, allowance): &Self::Key, budget: &Budget) -> Result<Self> {
        let (graph, work) =
            budget.with_own_bill(*allowance, || HeapGraph::new(rules, heaps, budget));
        budget.bill_only(work.min(*allowance))?;
        let graph = match unless_interrupted(graph)? {
            Err(_) if work > *allowance => {
                Err(Error::past_limit("table_work", *allowance, TOO_MANY))
            }
            graph => graph.map(Arc::new),
        };
        let heap_bytes: usize = heaps.iter().map(|heap| 32 + size_of_val(heap.counts())).sum();
        Ok(Self(graph, rules.bytes() + heap_bytes))
    }

    fn bytes(&self) -> usize {
        self.1 + self.0.as_ref().map_or(0, |graph| graph.bytes)
    }
}

/// A graph that a request is using.
#[derive(Clone)]
pub(crate) struct KnownGraph {
    pub graph: Arc<HeapGraph>,
    _held: Arc<Held>,
}

impl KnownGraph {
    /// What a sentence calls a node.
    pub fn name(&self, node: u32, rules: &RuleSource) -> String {
        name(&self.graph.nodes, node, rules)
    }
}

/// The graph of all that some distinct `heaps` can reach.
pub(super) fn graph(request: &RulesRequest<'_>, heaps: &[&Heap]) -> Result<KnownGraph> {
    let mut heaps: Vec<_> = heaps.iter().copied().cloned().collect();
    heaps.sort_unstable();
    let key = (request.rules.clone(), heaps.into(), request.budget.limits.table_work);
    let graph = request.whole_table::<StoredGraph>(&key)?.0.clone()?;
    Ok(KnownGraph { _held: request.budget.hold(graph.bytes)?.into(), graph })
}
