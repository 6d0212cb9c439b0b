//! The whole game graph of a small board.

use std::sync::Arc;

use super::{Northcott, Row};
use crate::error::Result;
use crate::games::kit::{Game, Session, Side, TableKey};
use crate::limits::Limit;
use crate::theory::{Play, Retrograde};

const MOST_SQUARES: usize = 32;

pub(super) const REMOTENESS_SQUARES: Limit = Limit {
    name: "remoteness_squares",
    value: MOST_SQUARES as u64,
    description: "Rows times width; past it `remoteness` is null",
};

/// A row as the mover sees it: the room behind the mover's checker, the gap, and the room behind
/// the other's.
type View = [u8; 3];

/// A position as its mover sees it, with the rows in descending order and the unused ones zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Node([View; MOST_SQUARES / 2]);

impl Node {
    /// `game` has at most `MOST_SQUARES` squares, and gives the width.
    pub fn of(game: &Northcott, rows: impl Iterator<Item = Row>, mover: Side) -> Self {
        let view = |row: Row| [game.room(row, mover), row.gap(), game.room(row, mover.other())];
        Self::from_views(rows.map(|row| view(row).map(|squares| squares as u8)))
    }

    fn from_views(views: impl Iterator<Item = View>) -> Self {
        let mut rows = [View::default(); MOST_SQUARES / 2];
        let used = rows.iter_mut().zip(views).map(|(slot, view)| *slot = view).count();
        rows[..used].sort_unstable_by(|a, b| b.cmp(a));
        Self(rows)
    }

    fn options(&self, rows: usize) -> Vec<Self> {
        let mut options = Vec::new();
        for (place, &[behind, gap, beyond]) in self.0[..rows].iter().enumerate() {
            for moved in (0..=behind + gap).filter(|&moved| moved != behind) {
                let mut views = self.0;
                views[place] = [moved, behind + gap - moved, beyond];
                options.push(Self::from_views(views[..rows].iter().map(|&[a, b, c]| [c, b, a])));
            }
        }
        options
    }
}

/// Lists every way to add `rows` more of `views` to `chosen`, ignoring order.
fn list_nodes(views: &[View], rows: usize, chosen: &mut Vec<View>, nodes: &mut Vec<Node>) {
    if rows == 0 {
        return nodes.push(Node::from_views(chosen.iter().copied()));
    }
    for (place, &view) in views.iter().enumerate() {
        chosen.push(view);
        list_nodes(&views[place..], rows - 1, chosen, nodes);
        chosen.pop();
    }
}

/// The solved graph that holds `game`, if its board is small enough.
pub(super) fn solved(game: &Northcott, session: &Session) -> Result<Option<Arc<Retrograde<Node>>>> {
    let rows = game.rows.len();
    if !(1..=REMOTENESS_SQUARES.value).contains(&game.width.saturating_mul(rows as u64)) {
        return Ok(None);
    }
    let key = TableKey {
        game: Northcott::INFO.name,
        play: Play::Normal,
        size: [rows, game.width as usize],
    };
    let build = || {
        let free = game.width as u8 - 2;
        let with_room =
            |behind| (0..=free - behind).map(move |gap| [behind, gap, free - behind - gap]);
        let views: Vec<_> = (0..=free).flat_map(with_room).collect();
        let mut nodes = Vec::new();
        list_nodes(&views, rows, &mut Vec::new(), &mut nodes);
        let graph = Retrograde::solve(&nodes, Play::Normal, |node| node.options(rows));
        let bytes = graph.bytes();
        (graph, bytes)
    };
    let views = game.width * (game.width - 1) / 2;
    let nodes = (1..=rows as u64).fold(1, |ways, row| ways * (views + row - 1) / row);
    session.table(key, 80 * nodes * game.width * rows as u64, build).map(Some)
}
