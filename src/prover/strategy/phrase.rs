//! Conditions, written both in the rule language and in words.

use std::fmt::Display;

use crate::language::Comparison;
use crate::prose::listed;

/// A condition on a heap.
#[derive(Debug, Clone)]
pub(crate) struct Formula {
    /// Such as `n % 7 in (0, 2)`.
    pub code: String,
    /// Such as "n % 7 is 0 or 2".
    words: String,
    /// The outermost `and` or `or`, which decides where brackets are needed.
    connective: Option<&'static str>,
}

/// As Python writes a tuple of two or more.
pub(super) fn tuple(items: &[impl Display]) -> String {
    format!("({})", items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
}

impl Formula {
    fn new(code: String, words: String) -> Self {
        Self { code, words, connective: None }
    }

    /// One that has no other words than its code.
    pub fn verbatim(code: &str) -> Self {
        Self::new(code.to_owned(), code.to_owned())
    }

    pub fn in_words(&self) -> &str {
        &self.words
    }

    /// What it says of the player to move, if it holds of exactly the lost heaps.
    pub fn as_predicate(&self) -> String {
        match &*self.code {
            "True" => "always loses".to_owned(),
            "False" => "always wins".to_owned(),
            _ => format!("loses exactly when {}", self.words),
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

    /// `connective` is `and` or `or`. Where the two meet there are brackets, needed or not.
    pub(super) fn joined(self, connective: &'static str, other: Self) -> Self {
        let [left, right] = [self, other].map(|side| match side.connective {
            Some(inner) if inner != connective => {
                Self::new(format!("({})", side.code), format!("({})", side.words))
            }
            _ => side,
        });
        Self {
            code: format!("{} {connective} {}", left.code, right.code),
            words: format!("{} {connective} {}", left.words, right.words),
            connective: Some(connective),
        }
    }

    /// That `subject` is one of `numbers`, which are not empty.
    pub(super) fn among(subject: &str, numbers: &[usize]) -> Self {
        let words = format!("{subject} is {}", listed(numbers, "or"));
        match numbers {
            [only] => Self::comparing(subject, Comparison::Equal, only),
            _ => Self::new(format!("{subject} in {}", tuple(numbers)), words),
        }
    }

    pub(super) fn not_among(subject: &str, numbers: &[usize]) -> Self {
        let words = format!("{subject} is none of {}", listed(numbers, "and"));
        match numbers {
            [only] => Self::comparing(subject, Comparison::NotEqual, only),
            _ => Self::new(format!("{subject} not in {}", tuple(numbers)), words),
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
