//! Games for `custom`, each written twice: as the text of its rules, and in Rust.

use serde_json::{Value, json};

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Heap {
    Count(u64),
    Linked(Vec<u64>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Rules {
    OneTwoOrHalf,
    Lasker,
    MockTurtles,
    /// A wild game, some of whose moves make a heap larger.
    UpAndDown,
    NeverTheSameStep,
    Wythoff,
    Chomp,
    /// A count may become a pair, and a pair two counts.
    Mixed,
}

impl Heap {
    pub fn json(&self) -> Value {
        match self {
            Self::Count(count) => json!(count),
            Self::Linked(counts) => json!(counts),
        }
    }

    pub fn tokens(&self) -> u64 {
        match self {
            Self::Count(count) => *count,
            Self::Linked(counts) => counts.iter().sum(),
        }
    }
}

impl Rules {
    /// `state` and `rules`.
    pub fn text(self) -> [&'static str; 2] {
        match self {
            Self::OneTwoOrHalf => ["n", "n - 1; n - 2; n // 2 if n > 0 and n % 2 == 0"],
            Self::Lasker => ["n", "m for m in range(n); [a, n - a] for a in range(1, n)"],
            Self::MockTurtles => {
                ["n", "list(c) for r in range(3) for c in combinations(range(n), r)"]
            }
            Self::UpAndDown => ["n", "n + 1 if n % 3 == 1\n[k, n - 2 - k] for k in range(n - 1)"],
            Self::NeverTheSameStep => ["n, last", "(n - k, k) for k in [1, 2, 3] if k != last"],
            Self::Wythoff => [
                "a, b",
                "(a - k*i, b - k*j) for i, j in [(1, 0), (0, 1), (1, 1)] \
                 for k in range(1, max(a, b) + 1)",
            ],
            Self::Chomp => [
                "h",
                "h[:r] + tuple(min(x, c) for x in h[r:]) for r in range(len(h)) \
                 for c in range(h[r]) if r + c > 0",
            ],
            Self::Mixed => [
                "h",
                "(k, h - 1 - k) for k in (range(h) if h in range(99) else []); \
                 list(h) if h not in range(99)",
            ],
        }
    }

    /// What each move leaves, with those that leave the same heaps counted once.
    pub fn moves(self, heap: &Heap) -> Vec<Vec<Heap>> {
        let results = match heap {
            Heap::Count(count) => self.of_count(*count),
            Heap::Linked(counts) => self.of_linked(counts),
        };
        let sorted = |heaps: &[Heap]| {
            let mut heaps = heaps.to_vec();
            heaps.sort();
            heaps
        };
        let mut seen = std::collections::BTreeSet::new();
        results.into_iter().filter(|heaps| seen.insert(sorted(heaps))).collect()
    }

    fn of_count(self, n: u64) -> Vec<Vec<Heap>> {
        let results: Vec<Vec<u64>> = match self {
            Self::OneTwoOrHalf => {
                let half = (n > 0 && n.is_multiple_of(2)).then_some(n / 2);
                let left = [n.checked_sub(1), n.checked_sub(2), half];
                left.into_iter().flatten().map(|m| vec![m]).collect()
            }
            Self::Lasker => (0..n).map(|m| vec![m]).chain((1..n).map(|a| vec![a, n - a])).collect(),
            Self::MockTurtles => {
                let pairs = (0..n).flat_map(|a| (a + 1..n).map(move |b| vec![a, b]));
                [vec![]].into_iter().chain((0..n).map(|m| vec![m])).chain(pairs).collect()
            }
            Self::UpAndDown => {
                let splits = (2..=n).map(|end| vec![end - 2, n - end]);
                (n % 3 == 1).then(|| vec![n + 1]).into_iter().chain(splits).collect()
            }
            Self::Mixed => return (0..n).map(|k| vec![Heap::Linked(vec![k, n - 1 - k])]).collect(),
            _ => panic!("{self:?} has linked heaps"),
        };
        results.into_iter().map(|counts| counts.into_iter().map(Heap::Count).collect()).collect()
    }

    fn of_linked(self, counts: &[u64]) -> Vec<Vec<Heap>> {
        let results: Vec<Vec<u64>> = match (self, counts) {
            (Self::NeverTheSameStep, &[n, last]) => {
                (1..=n.min(3)).filter(|&k| k != last).map(|k| vec![n - k, k]).collect()
            }
            (Self::Wythoff, &[a, b]) => {
                let singly = (0..a).map(|x| vec![x, b]).chain((0..b).map(|y| vec![a, y]));
                singly.chain((1..=a.min(b)).map(|k| vec![a - k, b - k])).collect()
            }
            (Self::Chomp, rows) => {
                let squares = (0..rows.len()).flat_map(|r| (0..rows[r]).map(move |c| (r, c)));
                let bite = |(r, c): (usize, u64)| {
                    (0..rows.len()).map(|i| if i < r { rows[i] } else { rows[i].min(c) }).collect()
                };
                squares.filter(|&square| square != (0, 0)).map(bite).collect()
            }
            (Self::Mixed, &[a, b]) => return vec![vec![Heap::Count(a), Heap::Count(b)]],
            _ => panic!("{self:?} has no heap {counts:?}"),
        };
        results.into_iter().map(|counts| vec![Heap::Linked(counts)]).collect()
    }
}
