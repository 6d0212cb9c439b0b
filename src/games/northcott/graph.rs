//! The whole game graph of a small board.

use std::sync::Arc;

use super::rules::{Northcott, NorthcottRow};
use crate::budget::Budget;
use crate::engine::Session;
use crate::error::Result;
use crate::limits::Limit;
use crate::store::WholeTable;
use crate::theory::{Play, Retrograde};

const MAX_SQUARES: usize = 32;

pub(super) const REMOTENESS_SQUARES: Limit = Limit {
    name: "remoteness_squares",
    value: MAX_SQUARES as u64,
    description: "Rows times width; past it `remoteness` is null in normal play",
};

/// A row as the mover sees it: the room behind the mover's checker, the gap, and the room behind
/// the other's.
type RowView = [u8; 3];

/// A position as its mover sees it, with the rows in descending order and the unused ones zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct NorthcottNode([RowView; MAX_SQUARES / 2]);

impl NorthcottNode {
    /// `game` has at most `MAX_SQUARES` squares.
    pub fn of(game: &Northcott) -> Self {
        let (rows, mover) = (game.rows.iter().copied(), game.to_move);
        let view =
            |row: NorthcottRow| [game.room(row, mover), row.gap(), game.room(row, mover.other())];
        Self::from_views(rows.map(|row| view(row).map(|squares| squares as u8)))
    }

    fn from_views(views: impl Iterator<Item = RowView>) -> Self {
        let mut rows = [RowView::default(); MAX_SQUARES / 2];
        let used = rows.iter_mut().zip(views).map(|(slot, view)| *slot = view).count();
        rows[..used].sort_unstable_by(|a, b| b.cmp(a));
        Self(rows)
    }

    fn options(&self, rows: usize) -> Vec<Self> {
        let mut options = Vec::new();
        for (index, &[behind, gap, beyond]) in self.0[..rows].iter().enumerate() {
            for moved in (0..=behind + gap).filter(|&moved| moved != behind) {
                let mut views = self.0;
                views[index] = [moved, behind + gap - moved, beyond];
                options.push(Self::from_views(views[..rows].iter().map(|&[a, b, c]| [c, b, a])));
            }
        }
        options
    }
}

/// Lists every way to add `rows` more of `views` to `chosen`, ignoring order.
fn list_nodes(
    views: &[RowView],
    rows: usize,
    chosen: &mut Vec<RowView>,
    nodes: &mut Vec<NorthcottNode>,
) {
    if rows == 0 {
        return nodes.push(NorthcottNode::from_views(chosen.iter().copied()));
    }
    for (index, &view) in views.iter().enumerate() {
        chosen.push(view);
        list_nodes(&views[index..], rows - 1, chosen, nodes);
        chosen.pop();
    }
}

/// The solved graph that holds `game`, if its board is small enough.
pub(super) fn solved(
    game: &Northcott,
    session: &Session,
) -> Result<Option<Arc<Retrograde<NorthcottNode>>>> {
    let rows = game.rows.len();
    if !(1..=REMOTENESS_SQUARES.value).contains(&game.width.saturating_mul(rows as u64)) {
        return Ok(None);
    }
    session.whole_table(&(rows, game.width as u8)).map(Some)
}

impl WholeTable for Retrograde<NorthcottNode> {
    /// How many rows, and their width.
    type Key = (usize, u8);

    fn build(&(rows, width): &Self::Key, budget: &Budget) -> Result<Self> {
        let free = width - 2;
        let with_room =
            |behind| (0..=free - behind).map(move |gap| [behind, gap, free - behind - gap]);
        let views: Vec<_> = (0..=free).flat_map(with_room).collect();
        let mut nodes = Vec::new();
        list_nodes(&views, rows, &mut Vec::new(), &mut nodes);
        Self::solve(&nodes, Play::Normal, |node| node.options(rows), budget)
    }

    fn bytes(&self) -> usize {
        self.allocated_bytes()
    }
}
