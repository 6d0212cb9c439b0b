//! Conditions, written both in the rule language and in words.

use std::fmt::Display;

use crate::language::Comparison;
use crate::prose::listed;

/// A condition on a heap.
#[derive(Debug, Clone)]
pub(crate) struct Formula {
    /// Such as `n % 7 in (0, 2)`.
    pub code: String,
    /// Such as "n % 7 is 0 or 2". `None` where the code reads better.
    words: Option<String>,
    /// The outermost `and`, `or` or `if`, which decides where brackets are needed.
    connective: Option<&'static str>,
}

/// As Python writes a tuple of two or more.
pub(super) fn tuple(items: &[impl Display]) -> String {
    format!("({})", items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
}

/// `sum` with a constant added, which may be 0 or negative.
pub(super) fn plus(sum: &str, constant: i64) -> String {
    match constant {
        0 => sum.to_owned(),
        1.. => format!("{sum} + {constant}"),
        _ => format!("{sum} - {}", -constant),
    }
}

impl Formula {
    /// Words do for sums, remainders and calls. Around operators on bits, methods or nested brackets
    /// they only hide the grouping, as in "last is last & (last - n)".
    fn new(code: String, words: String) -> Self {
        let reads_well = !words.contains(['&', '|', '<', '.']) && !words.contains("))");
        Self { code, words: reads_well.then_some(words), connective: None }
    }

    /// One that has no other words than its code.
    pub fn verbatim(code: &str) -> Self {
        Self { code: code.to_owned(), words: None, connective: None }
    }

    pub(super) fn constant(truth: bool) -> Self {
        Self::verbatim(if truth { "True" } else { "False" })
    }

    pub fn as_constant(&self) -> Option<bool> {
        [true, false].into_iter().find(|&truth| self.code == Self::constant(truth).code)
    }

    /// The first of those whose code is shortest.
    pub(super) fn shortest(formulas: impl IntoIterator<Item = Self>) -> Option<Self> {
        formulas.into_iter().min_by_key(|it| it.code.bytes().filter(|&byte| byte != b' ').count())
    }

    /// For a sentence: its words, or else its code in backticks.
    pub fn in_words(&self) -> String {
        self.words.clone().unwrap_or_else(|| format!("`{}`", self.code))
    }

    /// What it says of the player to move, if it holds of exactly the lost heaps.
    pub fn as_predicate(&self) -> String {
        match self.as_constant() {
            Some(true) => "always loses".to_owned(),
            Some(false) => "always wins".to_owned(),
            None => format!("loses exactly when {}", self.in_words()),
        }
    }

    pub(super) fn comparing(left: &str, comparison: Comparison, right: impl Display) -> Self {
        let (symbol, verb) = match comparison {
            Comparison::Equal => ("==", "is"),
            Comparison::NotEqual => ("!=", "is not"),
            Comparison::Less => ("<", "is less than"),
            Comparison::LessOrEqual => ("<=", "is at most"),
            Comparison::Greater => (">", "is more than"),
            Comparison::GreaterOrEqual => (">=", "is at least"),
            Comparison::In | Comparison::NotIn => unreachable!("these compare with a list"),
        };
        Self::new(format!("{left} {symbol} {right}"), format!("{left} {verb} {right}"))
    }

    /// As an operand of `connective`. Where two different ones meet there are brackets, needed or not.
    fn within(self, connective: &str) -> Self {
        if self.connective.is_none_or(|inner| inner == connective) {
            return self;
        }
        let words = self.words.map(|words| format!("({words})"));
        Self { code: format!("({})", self.code), words, connective: None }
    }

    /// `connective` is `and` or `or`.
    pub(super) fn joined(self, connective: &'static str, other: Self) -> Self {
        let decisive = connective == "or";
        match [&self, &other].map(Self::as_constant) {
            [Some(truth), _] => return if truth == decisive { self } else { other },
            [_, Some(truth)] => return if truth == decisive { other } else { self },
            _ => {}
        }
        let [left, right] = [self, other].map(|side| side.within(connective));
        Self {
            code: format!("{} {connective} {}", left.code, right.code),
            words: left.words.zip(right.words).map(|(a, b)| format!("{a} {connective} {b}")),
            connective: Some(connective),
        }
    }

    /// `first` where `side` holds, and `second` where its negation, `other_side`, does.
    pub(super) fn by_cases([side, other_side]: [Self; 2], [first, second]: [Self; 2]) -> Self {
        match [&first, &second].map(Self::as_constant) {
            [Some(true), _] => side.joined("or", second),
            [_, Some(true)] => other_side.joined("or", first),
            [None, None] => {
                let [a, condition, b] =
                    [&first, &side, &second].map(|it| it.clone().within("if").code);
                let words =
                    side.joined("and", first).joined("or", other_side.joined("and", second));
                let code = format!("{a} if {condition} else {b}");
                Self { code, words: words.words, connective: Some("if") }
            }
            _ => side.joined("and", first).joined("or", other_side.joined("and", second)),
        }
    }

    /// That `subject` is one of `items`, which are not empty.
    pub(super) fn among(subject: &str, items: &[impl Display]) -> Self {
        let words = format!("{subject} is {}", listed(items, "or"));
        match items {
            [only] => Self::comparing(subject, Comparison::Equal, only),
            _ => Self::new(format!("{subject} in {}", tuple(items)), words),
        }
    }

    pub(super) fn not_among(subject: &str, items: &[impl Display]) -> Self {
        let words = format!("{subject} is none of {}", listed(items, "and"));
        match items {
            [only] => Self::comparing(subject, Comparison::NotEqual, only),
            _ => Self::new(format!("{subject} not in {}", tuple(items)), words),
        }
    }

    /// The shortest way to say that `subject` is one of the ascending `numbers`: by a list, by
    /// ranges or, if it is always below `end`, by a list of the others. There are some of each.
    pub(super) fn one_of(subject: &str, numbers: &[usize], end: Option<usize>) -> Self {
        let (mut ranges, mut singles) = (Vec::new(), Vec::new());
        for run in numbers.chunk_by(|a, b| a + 1 == *b) {
            match (run[0], run[run.len() - 1]) {
                _ if run.len() < 3 => singles.extend_from_slice(run),
                (0, last) => ranges.push(Self::comparing(subject, Comparison::Less, last + 1)),
                (first, last) if Some(last + 1) == end => {
                    ranges.push(Self::comparing(subject, Comparison::GreaterOrEqual, first));
                }
                (first, last) => ranges.push(Self::new(
                    format!("{first} <= {subject} <= {last}"),
                    format!("{subject} is from {first} to {last}"),
                )),
            }
        }
        ranges.extend((!singles.is_empty()).then(|| Self::among(subject, &singles)));
        let by_ranges = ranges.into_iter().reduce(|all, range| all.joined("or", range));
        let by_others = end.map(|end| {
            let others: Vec<_> = (0..end).filter(|n| numbers.binary_search(n).is_err()).collect();
            Self::not_among(subject, &others)
        });
        let forms = [Some(Self::among(subject, numbers)), by_ranges, by_others];
        forms.into_iter().flatten().min_by_key(|form| form.code.len()).expect("a list is a form")
    }
}
