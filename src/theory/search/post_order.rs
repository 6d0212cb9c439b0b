//! Lists the nodes of a graph so that each comes after all that it can reach.
//!
//! That is the order in which Grundy values can be worked out. With edges from 0 to 1, from 0 to 2
//! and from 1 to 2, a walk from 0 gives 2, 1, 0.

#[derive(Debug, Clone, Copy)]
enum Mark {
    Unseen,
    OnPath,
    Listed,
}

/// Remembers the nodes that it has listed, so a later walk gives only new ones. After an error it
/// must not be used again.
#[derive(Debug, Default)]
pub(super) struct PostOrder(Vec<Mark>);

impl PostOrder {
    /// `next_child` gives a node's children one at a time. It keeps its place in a cursor, which is
    /// `None` at first. The stack is ours, since a game can be a million moves long.
    pub fn walk<Cursor, E>(
        &mut self,
        roots: &[u32],
        mut next_child: impl FnMut(u32, &mut Option<Cursor>) -> Result<Option<u32>, E>,
        refuse_cycle: impl FnOnce() -> E,
    ) -> Result<Vec<u32>, E> {
        let (mut order, mut path, mut roots) = (Vec::new(), Vec::new(), roots.iter().copied());
        loop {
            let next = match path.last_mut() {
                Some((node, cursor)) => next_child(*node, cursor)?,
                None => roots.next(),
            };
            let Some(node) = next else {
                let Some((node, _)) = path.pop() else { return Ok(order) };
                self.0[node as usize] = Mark::Listed;
                order.push(node);
                continue;
            };
            if self.0.len() <= node as usize {
                self.0.resize(node as usize + 1, Mark::Unseen);
            }
            match self.0[node as usize] {
                Mark::Unseen => {
                    self.0[node as usize] = Mark::OnPath;
                    path.push((node, None));
                }
                Mark::OnPath => return Err(refuse_cycle()),
                Mark::Listed => {}
            }
        }
    }
}
