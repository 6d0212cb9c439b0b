//! Lower bounds on a game tree, which show at a glance that most large positions cannot be searched.

use std::sync::LazyLock;

use crate::theory::HeapRules;
use crate::theory::search::fits;

/// At least how large the tree of one component is, as far as it stays one component.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TreeBound {
    /// Distinct positions, with all the finished ones counted as one.
    positions: f64,
    /// Their distinct options, all together.
    options: f64,
}

impl TreeBound {
    pub fn new(positions: f64, options: f64) -> Self {
        Self { positions: positions.max(1.0), options: options.max(positions - 1.0) }
    }

    /// Of a heap from which 1 to `max_take` may be taken.
    pub fn of_heap(heap: u64, max_take: u64) -> Self {
        let (heap, max_take) = (heap as f64, max_take.min(heap) as f64);
        Self::new(heap + 1.0, max_take * (heap - max_take / 2.0))
    }

    pub(in crate::engine) fn options(self) -> f64 {
        self.options
    }

    /// At least how many multisets come of choosing one item from each of some sets, whose `sizes`
    /// descend. They are fewest when each set holds the next.
    pub fn multisets(sizes: impl Iterator<Item = f64>) -> f64 {
        sizes.zip(1..).map(|(size, n)| 1.0 + (size - 1.0) / f64::from(n)).product()
    }
}

/// Whether a search must pass `max_states`, given the `bounds` of some components and the heaps of
/// some games of cuts, all side by side.
pub(in crate::engine) fn search_must_fail(
    mut bounds: Vec<TreeBound>,
    cut_games: &[(HeapRules, Vec<u64>)],
    max_states: u64,
) -> bool {
    for (rules, heaps) in cut_games {
        let game = HeapBounds::of(rules);
        if game.partitions(heaps.iter().copied().max().unwrap_or(0)) > max_states {
            return true;
        }
        bounds.extend(heaps.iter().map(|&heap| game.chain(heap)));
    }
    bounds.retain(|bound| bound.positions >= 2.0);
    bounds.sort_unstable_by(|a, b| b.positions.total_cmp(&a.positions));
    let positions = TreeBound::multisets(bounds.iter().map(|bound| bound.positions));
    // Rounding must not make a bound too high.
    let whole = |count: f64| (count * 0.999) as u64;
    let listed =
        |bound: &TreeBound| fits(1, whole(bound.positions), whole(bound.options), max_states);
    !fits(whole(positions), 0, 0, max_states) || !bounds.iter().all(listed)
}

/// How heaps of one game are known to shrink and to split.
struct HeapBounds {
    /// The least take that may leave one heap.
    shrinks_by: Option<u64>,
    /// The least take that may leave two, and a size from which every heap has a move.
    splits: Option<(u64, u64)>,
}

impl HeapBounds {
    fn of(rules: &HeapRules) -> Self {
        match rules {
            HeapRules::Subtraction { takes, .. } => {
                Self { shrinks_by: takes.first().map(|&take| take.into()), splits: None }
            }
            HeapRules::Octal { code, .. } => {
                let least = |bit| (0..=code.max_take()).find(|&take| code.digit(take) & bit != 0);
                let has_move = |heap: &usize| {
                    let needed = |left| [1, 2, 6][usize::min(left, 2)];
                    (0..=*heap).any(|take| code.digit(take) & needed(heap - take) != 0)
                };
                let last_finished = |take| (0..take + 2).rfind(|heap| !has_move(heap)).unwrap_or(0);
                let splits = least(4).map(|take| (take as u64, last_finished(take) as u64 + 1));
                Self { shrinks_by: least(2).map(|take| take as u64), splits }
            }
            // Splitting off 1 leaves one heap in play. Partitions would overcount, as equal halves
            // are not allowed.
            HeapRules::Grundy => Self { shrinks_by: Some(1), splits: None },
        }
    }

    fn chain(&self, heap: u64) -> TreeBound {
        let lost = match self.shrinks_by {
            // In Grundy's game a heap of 2 is finished too.
            Some(1) if self.splits.is_none() => 1,
            _ => 0,
        };
        let positions = self.shrinks_by.map_or(1, |take| heap.saturating_sub(lost).div_ceil(take));
        TreeBound::new(positions as f64, 0.0)
    }

    /// At least how many positions come of shrinking `heap` and then splitting it. With one take
    /// counted into each part, they are the partitions of what it had shrunk to.
    fn partitions(&self, heap: u64) -> u64 {
        let Some((take, least)) = self.splits else { return 0 };
        let Some(row) = PARTITIONS.get((least + take) as usize) else { return 0 };
        let sizes = (least..=heap).rev().step_by(self.shrinks_by.unwrap_or(u64::MAX) as usize);
        sizes.map_while(|size| row.get(usize::try_from(size + take).ok()?)).sum()
    }
}

/// At `[least][n]`, the partitions of `n` into parts of at least `least`.
pub(super) static PARTITIONS: LazyLock<Vec<[u64; 288]>> = LazyLock::new(|| {
    let (mut ways, mut rows) = ([0; 288], Vec::new());
    ways[0] = 1;
    for part in (1..ways.len()).rev() {
        (part..ways.len()).for_each(|n| ways[n] += ways[n - part]);
        rows.extend((part < 16).then_some(ways));
    }
    // No part is empty, so this row is never read.
    rows.push(ways);
    rows.reverse();
    rows
});
