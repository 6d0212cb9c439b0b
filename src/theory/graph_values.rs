//! Grundy values in a graph that may have cycles: the generalised Sprague-Grundy function of Smith,
//! and of Fraenkel and Perl.
//!
//! Let m be the least number that is not the value of an option of a node. The node has the finite
//! value m only if each of its options that has none can itself be moved to the value m. Then it
//! plays like a Nim heap of m, since every other move can be answered. Otherwise its value is
//! *infinite*, and all that matters is the set of finite values that it can move to.
//!
//! Take edges both ways between a and b, and one from a to a dead end. The end has the value 0. So
//! has b, since its one option can be moved to the end, and then a has 1. Give b an edge to the end
//! too, and neither can be 0. Nor can either be 1, so both are infinite, with the set {0}.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Adjacency, Nimber, mex};
use crate::budget::Budget;
use crate::distinct::IndexSet;
use crate::error::{Error, Result};

/// Work for a node and for an edge: once, and again for each value that is sought in a cycle.
const NODE_WORK: u64 = 60;
const EDGE_WORK: u64 = 15;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum GraphValue {
    #[default]
    Unknown,
    Finite(u32),
    /// It can move to the members of one of the sets, each xor `shift`.
    Infinite {
        set: u32,
        shift: u32,
    },
}

/// An infinite value that cannot move to any finite one.
const NO_WAY_OUT: GraphValue = GraphValue::Infinite { set: 0, shift: 0 };

#[derive(Debug, Clone, Copy, Default)]
struct Label {
    value: GraphValue,
    /// Nodes that can reach each other have the same number here.
    component: u32,
    /// For a finite value in a cycle: in which round of backward induction it was found.
    round: u32,
    reaches_cycle: bool,
}

/// The values of the nodes that some roots can reach.
#[derive(Debug)]
pub(crate) struct GraphValues {
    graph: Arc<Adjacency>,
    labels: Vec<Label>,
    /// The sets of infinite values, each ascending.
    sets: Adjacency,
}

impl GraphValues {
    /// A node that `is_sum` stands for its targets side by side, as a move that splits a heap leaves
    /// them. `refuse` gets the nodes of a strong component that holds such a node.
    pub fn new(
        graph: Arc<Adjacency>,
        roots: &[u32],
        is_sum: &dyn Fn(u32) -> bool,
        refuse: &dyn Fn(&[u32]) -> Error,
        budget: &Budget,
    ) -> Result<Self> {
        budget.spend(NODE_WORK * graph.len() as u64 + EDGE_WORK * graph.edge_count() as u64)?;
        let (labels, sets) = (vec![Label::default(); graph.len()], Adjacency::default());
        let mut values = Self { graph: Arc::clone(&graph), labels, sets };
        values.sets.push([]);
        let (mut rounds, mut component) = (None, 0);
        graph.for_each_strong_component(roots, |members| {
            let (first, targets) = (members[0], graph.of(members[0]));
            let is_cycle = members.len() > 1 || targets.contains(&first);
            let reaches_cycle = is_cycle || targets.iter().any(|&to| values.reaches_cycle(to));
            component += 1;
            for &node in members {
                values.labels[node as usize] =
                    Label { component, reaches_cycle, ..Label::default() };
            }
            if is_cycle {
                if members.iter().any(|&node| is_sum(node)) {
                    return Err(refuse(members));
                }
                rounds.get_or_insert_with(|| Rounds::new(&graph)).run(&mut values, members, budget)
            } else {
                let value = if is_sum(first) { values.sum(targets) } else { values.mex(targets) };
                values.labels[first as usize].value = value;
                Ok(())
            }
        })?;
        Ok(values)
    }

    fn value(&self, node: u32) -> GraphValue {
        self.labels[node as usize].value
    }

    fn finite_bits(&self, node: u32) -> Option<u32> {
        if let GraphValue::Finite(value) = self.value(node) { Some(value) } else { None }
    }

    fn sum(&self, parts: &[u32]) -> GraphValue {
        use GraphValue::{Finite, Infinite};
        parts.iter().fold(Finite(0), |sum, &part| match (sum, self.value(part)) {
            (Finite(a), Finite(b)) => Finite(a ^ b),
            (Finite(a), Infinite { set, shift }) | (Infinite { set, shift }, Finite(a)) => {
                Infinite { set, shift: shift ^ a }
            }
            _ => NO_WAY_OUT,
        })
    }

    /// The value of a node whose `options` all have theirs.
    fn mex(&mut self, options: &[u32]) -> GraphValue {
        let least = mex(options.iter().map(|&to| self.finite_bits(to).unwrap_or(u32::MAX)));
        let is_answered = |&to: &u32| {
            self.finite_bits(to).is_some() || self.can_move_to(to, Nimber(least.into()))
        };
        match options.iter().all(is_answered) {
            true => GraphValue::Finite(least),
            false => self.infinite(options),
        }
    }

    fn infinite(&mut self, options: &[u32]) -> GraphValue {
        let mut set: Vec<_> = options.iter().filter_map(|&to| self.finite_bits(to)).collect();
        set.sort_unstable();
        set.dedup();
        GraphValue::Infinite { set: self.sets.push(set), shift: 0 }
    }

    pub fn options(&self, node: u32) -> &[u32] {
        self.graph.of(node)
    }

    pub fn is_of(&self, graph: &Arc<Adjacency>) -> bool {
        Arc::ptr_eq(&self.graph, graph) || self.graph == *graph
    }

    /// Whether the roots can reach `node`.
    pub fn covers(&self, node: u32) -> bool {
        self.value(node) != GraphValue::Unknown
    }

    pub fn reaches_cycle(&self, node: u32) -> bool {
        self.labels[node as usize].reaches_cycle
    }

    /// The value of a node that the roots can reach, or `None` if that is infinite.
    pub fn finite(&self, node: u32) -> Option<Nimber> {
        assert!(self.covers(node), "the node has not been valued");
        self.finite_bits(node).map(|value| Nimber(value.into()))
    }

    fn set_and_shift(&self, node: u32) -> (&[u32], u64) {
        match self.value(node) {
            GraphValue::Infinite { set, shift } => (self.sets.of(set), shift.into()),
            _ => (&[], 0),
        }
    }

    /// The finite values that a node of infinite value can move to.
    pub fn finite_options(&self, node: u32) -> impl ExactSizeIterator<Item = Nimber> {
        let (set, shift) = self.set_and_shift(node);
        set.iter().map(move |&value| Nimber(u64::from(value) ^ shift))
    }

    /// Whether `value` is among those.
    pub fn can_move_to(&self, node: u32, Nimber(value): Nimber) -> bool {
        let (set, shift) = self.set_and_shift(node);
        u32::try_from(value ^ shift).is_ok_and(|value| set.binary_search(&value).is_ok())
    }

    /// How a move to a finite value changes Fraenkel's counter, or `None` if play cannot come back.
    ///
    /// The counter orders nodes by their value and then by their round. Whatever the loser does,
    /// the winner has a reply that cannot be undone, or that leaves the sum of the parts' counters
    /// below what it was before both moves. So always taking the least ends the game.
    pub fn counter_change(&self, from: u32, to: u32) -> Option<(i64, i64)> {
        let [before, after] = [from, to].map(|node| self.labels[node as usize]);
        let value = |node| i64::from(self.finite_bits(node).unwrap_or(0));
        let change = (value(to) - value(from), i64::from(after.round) - i64::from(before.round));
        (before.component == after.component).then_some(change)
    }

    /// A cycle that `node` can reach, with only infinite values on it if the node has one.
    pub fn cycle_from(&self, mut node: u32) -> Vec<u32> {
        let (mut path, is_finite) = (IndexSet::default(), self.finite(node).is_some());
        loop {
            if let (start, false) = path.insert_full(node) {
                return path.into_iter().skip(start).collect();
            }
            let leads_on =
                |to: &&u32| self.reaches_cycle(**to) && (is_finite || self.finite(**to).is_none());
            node = *self.options(node).iter().find(leads_on).expect("the node reaches a cycle");
        }
    }

    pub fn bytes(&self) -> usize {
        self.graph.bytes() + size_of_val(&*self.labels) + self.sets.bytes()
    }
}

/// Values one strong component at a time: all its nodes of value 0, then those of 1, and so on.
/// Each of those is a backward induction, in which a node that has the value counts as lost.
struct Rounds {
    sources: Adjacency,
    /// Whether a node can move to the value that is sought.
    is_answered: Vec<bool>,
    /// For a node that might have that value, how many of its options are not yet answered.
    open_options: Vec<u32>,
}

impl Rounds {
    fn new(graph: &Adjacency) -> Self {
        let (is_answered, open_options) = (vec![false; graph.len()], vec![0; graph.len()]);
        Self { sources: graph.reversed(), is_answered, open_options }
    }

    fn run(&mut self, values: &mut GraphValues, members: &[u32], budget: &Budget) -> Result<()> {
        let (mut not_finite, mut sought) = (members.to_vec(), 0);
        while not_finite.iter().any(|&node| !values.covers(node)) {
            let edges =
                |&node: &u32| 2 + 2 * values.options(node).len() + self.sources.of(node).len();
            budget.spend(EDGE_WORK * not_finite.iter().map(edges).sum::<usize>() as u64)?;
            self.find_value(values, &not_finite, sought);
            not_finite.retain(|&node| values.finite_bits(node).is_none());
            sought += 1;
        }
        let graph = Arc::clone(&values.graph);
        for node in not_finite {
            values.labels[node as usize].value = values.infinite(graph.of(node));
        }
        Ok(())
    }

    /// Gives the value `sought` to those `members` that have it. One that neither has it nor can
    /// move to it is infinite.
    fn find_value(&mut self, values: &mut GraphValues, members: &[u32], sought: u32) {
        let component = values.labels[members[0] as usize].component;
        let is_member = |values: &GraphValues, node| {
            values.labels[node as usize].component == component
                && values.finite_bits(node).is_none()
        };
        for &node in members {
            let has_it = |&to: &u32| values.finite_bits(to) == Some(sought);
            self.is_answered[node as usize] = values.options(node).iter().any(has_it);
        }
        let mut found = VecDeque::new();
        for &node in members.iter().filter(|&&node| !values.covers(node)) {
            let is_open = |&&to: &&u32| match is_member(values, to) {
                true => !self.is_answered[to as usize],
                false => {
                    values.finite(to).is_none() && !values.can_move_to(to, Nimber(sought.into()))
                }
            };
            let open = values.options(node).iter().filter(is_open).count() as u32;
            self.open_options[node as usize] = open;
            found.extend((open == 0 && !self.is_answered[node as usize]).then_some((node, 0)));
        }
        while let Some((node, round)) = found.pop_front() {
            let label = &mut values.labels[node as usize];
            (label.value, label.round) = (GraphValue::Finite(sought), round);
            for &answered in self.sources.of(node).iter().filter(|&&from| is_member(values, from)) {
                if std::mem::replace(&mut self.is_answered[answered as usize], true) {
                    continue;
                }
                for &from in self.sources.of(answered) {
                    if is_member(values, from) && !values.covers(from) {
                        self.open_options[from as usize] -= 1;
                        let is_found = self.open_options[from as usize] == 0
                            && !self.is_answered[from as usize];
                        found.extend(is_found.then_some((from, round + 1)));
                    }
                }
            }
        }
        for &node in members {
            if !values.covers(node) && !self.is_answered[node as usize] {
                values.labels[node as usize].value = NO_WAY_OUT;
            }
        }
    }
}
