//! Lists of numbers, one for each node of a graph, kept end to end.

/// Usually each node's list holds the nodes that its edges lead to.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Adjacency {
    /// Where each list starts in `targets`, and then where the last ends.
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Default for Adjacency {
    fn default() -> Self {
        Self { starts: vec![0], targets: Vec::new() }
    }
}

impl Adjacency {
    /// Each list keeps the order of `edges`, which are `[from, to]`.
    pub fn of_edges(nodes: usize, edges: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        // Until the last loop has moved it back by one place, a start lies one place ahead.
        let mut starts = vec![0; nodes + 2];
        edges.clone().for_each(|[from, _]| starts[from as usize + 2] += 1);
        (2..nodes + 2).for_each(|node| starts[node] += starts[node - 1]);
        let mut targets = vec![0; starts.pop().unwrap_or(0) as usize];
        for [from, to] in edges {
            targets[starts[from as usize + 1] as usize] = to;
            starts[from as usize + 1] += 1;
        }
        Self { starts, targets }
    }

    /// Adds the list of the next node, and gives that node's number.
    pub fn push(&mut self, targets: impl IntoIterator<Item = u32>) -> u32 {
        self.targets.extend(targets);
        self.starts.push(self.targets.len() as u32);
        self.len() as u32 - 1
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn edge_count(&self) -> usize {
        self.targets.len()
    }

    #[inline]
    pub fn of(&self, node: u32) -> &[u32] {
        &self.targets[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    pub fn reversed(&self) -> Self {
        let edges_into = |from| self.of(from).iter().map(move |&to| [to, from]);
        Self::of_edges(self.len(), (0..self.len() as u32).flat_map(edges_into))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.starts) + size_of_val(&*self.targets)
    }

    /// Visits the strongly connected components that `roots` can reach, each after all that it can
    /// reach. This is Tarjan's method, with a stack of our own.
    pub(super) fn for_each_strong_component<E>(
        &self,
        roots: &[u32],
        mut visit: impl FnMut(&[u32]) -> Result<(), E>,
    ) -> Result<(), E> {
        const UNSEEN: u32 = 0;
        const VISITED: u32 = u32::MAX;
        // For a node in `open`, the least place there, from 1, that it is known to reach.
        let mut low = vec![UNSEEN; self.len()];
        let (mut open, mut path, mut roots) = (Vec::new(), Vec::new(), roots.iter());
        let mut next = roots.next().copied();
        while let Some(node) = next {
            if low[node as usize] == UNSEEN {
                open.push(node);
                low[node as usize] = open.len() as u32;
                path.push((node, open.len(), self.of(node).iter()));
            } else if let Some(&(parent, ..)) = path.last() {
                low[parent as usize] = low[parent as usize].min(low[node as usize]);
            }
            next = path.last_mut().map_or_else(|| roots.next(), |last| last.2.next()).copied();
            if next.is_none()
                && let Some((node, place, _)) = path.pop()
            {
                if low[node as usize] as usize == place {
                    visit(&open[place - 1..])?;
                    open.drain(place - 1..).for_each(|member| low[member as usize] = VISITED);
                }
                next = Some(node);
            }
        }
        Ok(())
    }
}
