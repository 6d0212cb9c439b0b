//! Seeded random rules, whose loops are short even on a huge heap.

pub struct Generator {
    seed: u64,
    /// The numbers that are in scope.
    names: Vec<String>,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self { seed, names: Vec::new() }
    }

    /// SplitMix64.
    pub fn next(&mut self) -> u64 {
        self.seed = self.seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.seed ^ self.seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.next() as usize % items.len()].clone()
    }

    /// One of `forms`, with its capital letters filled in: N a number, C a condition, S a sequence,
    /// V a name, K a small constant and D one that is not 0.
    pub fn fill(&mut self, forms: &[&str], depth: u32) -> String {
        let form = self.pick(forms);
        let expand = |letter| match (letter, depth.checked_sub(1)) {
            ('K', _) => self.pick(&["0", "1", "2", "3", "5", "(-1)", "(-2)"]).to_owned(),
            ('D', _) => self.pick(&["1", "2", "3", "4", "(-1)", "(-2)", "(-3)"]).to_owned(),
            ('V', _) | ('N' | 'C', None) => self.pick(&self.names.clone()),
            ('S', None) => self.fill(&["(V, K)", "[V, V]", "(K, V, K)", "[K]"], 0),
            ('N', Some(depth)) => format!("({})", self.fill(NUMBERS, depth)),
            ('C', Some(depth)) => format!("({})", self.fill(CONDITIONS, depth)),
            ('S', Some(depth)) => format!("({})", self.fill(SEQUENCES, depth)),
            _ => letter.to_string(),
        };
        form.chars().map(expand).collect()
    }

    /// A condition on a heap `h` of this many counts.
    pub fn condition(&mut self, counts: usize) -> String {
        self.names = match counts {
            1 => vec!["h".to_owned()],
            _ => (0..counts).map(|index| format!("h[{index}]")).collect(),
        };
        self.fill(CONDITIONS, 1)
    }

    /// One rule for such a heap.
    pub fn rule(&mut self, counts: usize) -> String {
        self.condition(counts);
        let mut clauses = String::new();
        if !self.next().is_multiple_of(4) {
            clauses = self.fill(LOOPS, 1);
            self.names.extend(
                ["k", "j"]
                    .into_iter()
                    .filter(|&name| clauses.contains(&format!(" {name} ")))
                    .map(String::from),
            );
        }
        if self.next().is_multiple_of(2) {
            clauses += &self.fill(&[" if C"], 2);
        }
        let results: &[_] = match counts {
            1 => &["N", "N", "abs(N)", "h - N", "[N, V]", "[V, K, V]", "[]"],
            _ => &["(N, V)", "(h[0], N)", "tuple(sorted((N, V)))", "[(V, V), (N, K)]", "h[::-1]"],
        };
        self.fill(results, 2) + &clauses
    }
}

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "V", "V", "K", "N + N", "N - N", "V - N", "N - K", "-N", "K * N", "N // D", "N % D", "N // D",
    "N % D", "N & N", "N | K", "N & -V", "xor(N, V)", "N >> 2", "N >> 63", "N << 1", "abs(N)", "min(N, N)",
    "max(N, V, N)", "min(V, V + 1, 2 * V)", "max(S + S[:0] * 2, S)[0]", "sum(S)", "len(S)", "S[0]",
    "S[-1]", "(V, K, N)[N % 3]", "(K, V)[C > 0]", "N if C else N", "N and N", "N or N", "C",
    "V * (N % 3)", "V // (1 + N % 3)", "2**(N % 4)", "(N % 5)**2", "V + 100", "V - 4000000000",
    "len(range(N, N, D))", "range(V, V + 9, 2)[K % 4]", "S.count(N)", "(V, K, N, V).index(V)",
    "isqrt(N % 12)", "gcd(N % 6, 4)", "(N % 9 - 4).bit_length()", "sum(digits(N % 13, 3))",
    "len(divisors(N % 8))", "(N % 7).bit_count()", "max(*S, K)", "xor(S)", "V // N", "S[K]",
];

#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "N < N", "N <= K", "N == N", "N != N", "N > N", "N >= V", "K < N <= N", "N % D == K", "not C",
    "C and C", "C or C", "N in S", "N not in S", "N in range(N, N, D)", "S == S", "S < S",
    "(N, V) >= (V, N)", "any(x > N for x in S)", "all(S)", "is_prime(N % 8)", "V and 6 // min(V, 3)",
    "range(N, N)", "N in (x + 1 for x in S)",
];

#[rustfmt::skip]
const SEQUENCES: &[&str] = &[
    "N, N", "[N, K]", "N, K, V", "sorted(S)", "tuple(S) + (N,)", "S[K:]", "S[:K]", "S[::D]",
    "S[N % 2:]", "S * 2", "[x - K for x in S if x != N]", "list(range(N % 3 + 1))",
    "[i - x for i, x in enumerate(S, K)]", "[x - y for x, y in zip(S, S)]",
    "[x + y for x, y in combinations(S, 2)]", "[x - y for x, y in product((V, 1), repeat=2)]",
];

#[rustfmt::skip]
const LOOPS: &[&str] = &[
    " for k in S", " for k in range(3)", " for k in range(K, 40, 2)", " for k in range(min(V, 20))",
    " for j in [N] for k in range(j - 20, j)", " for j in [N] for k in range(j + 21, j, -D)",
    " for k in range(N % 7, K, -1)", " for k , j in product(range(18), range(V % 3))",
    " for k , j in combinations(range(min(V, 5)), 2)", " for k , j in partitions(N % 9, 2)",
    " for k , j in enumerate(S)", " for k in (x + 1 for x in range(19) if x != V)",
    " for i in range((N).bit_length()) for k in [2**i]", " for k in (range(17) if C else S)",
];
