//! Edges with no names, in which all the ground is one node.

use std::cmp::Reverse;

use crate::engine::{Component, Context, MoveText, Moves, Rules};
use crate::error::Result;
use crate::theory::Adjacency;

pub(super) const GROUND: u32 = 0;

/// Work for each edge, to cut one of them and write what is left in its usual form.
const EDGE_WORK: u64 = 100;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Picture {
    /// Every end is below this.
    pub nodes: usize,
    pub edges: Vec<[u32; 2]>,
}

impl Picture {
    /// The indices of the edges at each node. A loop is there twice.
    pub fn edges_at(&self) -> Adjacency {
        let ends = (0..).zip(&self.edges).flat_map(|(edge, ends)| ends.map(|end| [end, edge]));
        Adjacency::of_edges(self.nodes, ends)
    }

    pub fn other_end(&self, edge: u32, node: u32) -> u32 {
        let [a, b] = self.edges[edge as usize];
        a ^ b ^ node
    }

    /// The nodes that reach the ground, nearest first, and for each the one before it on the way.
    fn spanning_tree(&self, edges_at: &Adjacency) -> (Vec<u32>, Vec<Option<u32>>) {
        let (mut order, mut parents, mut next) = (vec![GROUND], vec![None; self.nodes], 0);
        parents[GROUND as usize] = Some(GROUND);
        while let Some(&node) = order.get(next) {
            for end in edges_at.of(node).iter().map(|&edge| self.other_end(edge, node)) {
                if parents[end as usize].is_none() {
                    parents[end as usize] = Some(node);
                    order.push(end);
                }
            }
            next += 1;
        }
        (order, parents)
    }

    /// Whether each edge reaches the ground.
    pub fn standing(&self) -> impl Iterator<Item = bool> {
        let (_, parents) = self.spanning_tree(&self.edges_at());
        self.edges.iter().map(move |&[end, _]| parents[end as usize].is_some())
    }

    /// The standing pieces that meet only in the ground, which are independent games. With them
    /// comes each standing node's place: the index of its piece, and its number there.
    ///
    /// A search goes further if equal pieces are written alike. So the nodes are numbered by a hash
    /// of the shape above each. That gives every tree one form, but a piece with a cycle may get
    /// several.
    fn pieces(&self) -> (Vec<Self>, Vec<(usize, u32)>) {
        let edges_at = self.edges_at();
        let (order, parents) = self.spanning_tree(&edges_at);
        let mut shapes = vec![0u64; self.nodes];
        for &node in order[1..].iter().rev() {
            let shape = shapes[node as usize].wrapping_add(edges_at.of(node).len() as u64);
            let shape = xxhash_rust::xxh3::xxh3_64(&shape.to_le_bytes());
            let parent = parents[node as usize].unwrap_or(GROUND) as usize;
            (shapes[node as usize], shapes[parent]) = (shape, shapes[parent].wrapping_add(shape));
        }
        let ends_by_shape = |node, ends: &mut Vec<u32>| {
            ends.clear();
            ends.extend(edges_at.of(node).iter().map(|&edge| self.other_end(edge, node)));
            ends.sort_unstable_by_key(|&end| Reverse(shapes[end as usize]));
        };
        let loops = self.edges.iter().filter(|&&ends| ends == [GROUND; 2]);
        let mut pieces: Vec<_> = loops.map(|&ends| Self { nodes: 1, edges: vec![ends] }).collect();
        let mut places = vec![(0, GROUND); self.nodes];
        let (mut roots, mut ends) = (Vec::new(), Vec::new());
        ends_by_shape(GROUND, &mut roots);
        for root in roots {
            if root == GROUND || places[root as usize].1 != GROUND {
                continue;
            }
            let (mut nodes, mut edges, mut own) = (vec![GROUND, root], Vec::new(), 1);
            places[root as usize] = (pieces.len(), 1);
            while let Some(&node) = nodes.get(own as usize) {
                ends_by_shape(node, &mut ends);
                let loops = ends.iter().filter(|&&end| end == node).count() / 2;
                edges.extend(std::iter::repeat_n([own, own], loops));
                for &end in &ends {
                    let place = &mut places[end as usize];
                    if end != GROUND && place.1 == GROUND {
                        *place = (pieces.len(), nodes.len() as u32);
                        nodes.push(end);
                    }
                    edges.extend((place.1 < own).then_some([place.1, own]));
                }
                own += 1;
            }
            edges.sort_unstable();
            pieces.push(Self { nodes: nodes.len(), edges });
        }
        (pieces, places)
    }

    /// The pieces that are left when a standing edge is cut. The cut is made in the edge's own
    /// piece, so that what is left of that is numbered as a search of the piece numbers it.
    pub fn pieces_after(&self, edge: usize) -> Vec<Component> {
        let (mut pieces, places) = self.pieces();
        let mut ends = self.edges[edge].map(|node| places[node as usize]);
        ends.sort_unstable_by_key(|&(_, number)| number);
        // A loop on the ground has the index 0, and such loops are the first pieces.
        let piece = pieces.remove(ends[1].0);
        let cut = piece.edges.binary_search(&ends.map(|(_, number)| number));
        pieces.extend(piece.apply(&cut.expect("an edge lies in the piece of its ends")).pieces().0);
        pieces.into_iter().map(Component::new).collect()
    }
}

/// A piece as a search holds it. No reply shows its moves.
impl Rules for Picture {
    type Move = usize;

    /// Equal edges have the same effect, and lie side by side.
    fn moves(&self, Context { budget, .. }: &Context) -> Result<impl Moves<usize>> {
        let is_first = |&edge: &usize| edge == 0 || self.edges[edge - 1] != self.edges[edge];
        let cuts: Vec<_> = (0..self.edges.len()).filter(is_first).collect();
        // A search asks twice: whether there are any, and then to make them all.
        budget.spend(EDGE_WORK / 2 * (cuts.len() as u64) * (4 + self.edges.len() as u64))?;
        Ok(cuts)
    }

    /// Edges that fall are dropped by `components`.
    fn apply(&self, &cut: &usize) -> Self {
        Self { nodes: self.nodes, edges: [&self.edges[..cut], &self.edges[cut + 1..]].concat() }
    }

    fn describe(&self, cut: &usize, text: &mut MoveText) {
        write!(text, "cut edge {}", text.number(*cut));
    }

    fn components(&self) -> Vec<Component> {
        self.pieces().0.into_iter().map(Component::new).collect()
    }

    fn weight(&self) -> u64 {
        1 + self.edges.len() as u64
    }
}
