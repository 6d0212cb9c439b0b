//! Why a request was refused.

use std::fmt::Display;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

const MAX_POINTER_KEY_BYTES: usize = 1024;

/// The kind of a refusal. Each has a stable name, given by [`ErrorCode::as_str`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorCode {
    /// The bytes are not text, or the text is not JSON.
    MalformedJson,
    /// A query parameter or option is unknown, repeated or out of range.
    InvalidQuery,
    /// The JSON does not describe a position.
    InvalidPosition,
    /// The rules do not allow the move.
    IllegalMove,
    /// The question has no answer for this game or convention.
    Unsupported,
    /// An exact answer would pass a stated limit.
    LimitExceeded,
    /// The work was stopped, as by [`Solver::cancelled_when`](crate::Solver::cancelled_when).
    Interrupted,
}

impl ErrorCode {
    /// The name that the HTTP API gives as `code`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::MalformedJson => "malformed_json",
            Self::InvalidQuery => "invalid_query",
            Self::InvalidPosition => "invalid_position",
            Self::IllegalMove => "illegal_move",
            Self::Unsupported => "unsupported",
            Self::LimitExceeded => "limit_exceeded",
            Self::Interrupted => "interrupted",
        }
    }
}

/// A refusal. It displays as a sentence that names the cause and the remedy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.detail)]
pub struct Error(Box<Refusal>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Refusal {
    code: ErrorCode,
    detail: String,
    /// The detail for a reader who counts from 1, if it names a part or a column by its number.
    detail_from_one: Option<String>,
    pointer: Option<String>,
    limit: Option<&'static str>,
    line_and_column: Option<(usize, usize)>,
    why_no_proof: Option<String>,
}

impl Error {
    /// The kind of refusal.
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    /// The JSON pointer of the value at fault, such as `/heaps/1`, where there is one.
    pub fn pointer(&self) -> Option<&str> {
        self.0.pointer.as_deref()
    }

    /// The name of the limit that was passed, for [`ErrorCode::LimitExceeded`].
    pub fn limit(&self) -> Option<&str> {
        self.0.limit
    }

    /// Where the text stops being JSON, or where the mistake is within the rules that
    /// [`Error::pointer`] names. Both count from 1, and a column of rules is in characters.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.0.line_and_column
    }

    /// Why no rule for heaps of every size was proved, where custom rules were refused for want of
    /// one. It describes what the prover can follow, and is no mistake in the rules.
    pub fn why_no_proof(&self) -> Option<&str> {
        self.0.why_no_proof.as_deref()
    }

    fn new(code: ErrorCode, detail: impl Into<String>) -> Self {
        Self(Box::new(Refusal {
            code,
            detail: detail.into(),
            detail_from_one: None,
            pointer: None,
            limit: None,
            line_and_column: None,
            why_no_proof: None,
        }))
    }

    pub(crate) fn malformed(cause: impl Display, remedy: &str, line: usize, column: usize) -> Self {
        let detail = format!("This is not JSON: {cause} at line {line} column {column}. {remedy}");
        Self::new(ErrorCode::MalformedJson, detail).at_line_and_column(line, column)
    }

    pub(crate) fn undecodable(encoding: &str, line: usize, column: usize) -> Self {
        let detail =
            format!("The text is not {encoding} at line {line} column {column}. Save it as UTF-8.");
        Self::new(ErrorCode::MalformedJson, detail).at_line_and_column(line, column)
    }

    pub(crate) fn invalid_query(detail: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidQuery, detail)
    }

    pub(crate) fn invalid(detail: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidPosition, detail)
    }

    pub(crate) fn illegal(detail: impl Into<String>) -> Self {
        Self::new(ErrorCode::IllegalMove, detail)
    }

    pub(crate) fn unsupported(detail: impl Into<String>) -> Self {
        Self::new(ErrorCode::Unsupported, detail)
    }

    /// `detail` says what passed the limit and what to do; the limit's name and value are added.
    pub(crate) fn past_limit(name: &'static str, value: u64, detail: impl Display) -> Self {
        Self::out_of_reach(name, format!("{detail} (The limit `{name}` is {value}.)"))
    }

    /// For a limit whose value would mislead, as a heap of `search_heap` tokens is seldom solved.
    /// `detail` gives a size that does work, if one is known.
    pub(crate) fn out_of_reach(name: &'static str, detail: impl Into<String>) -> Self {
        let mut error = Self::new(ErrorCode::LimitExceeded, detail);
        error.0.limit = Some(name);
        error
    }

    /// For a lookup that should have found `what`. Any value in its place could be a wrong answer.
    #[cold]
    pub(crate) fn missing(what: &str) -> Self {
        Self::unsupported(format!(
            "The solver has lost track of {what}, so it cannot answer exactly. That is a fault in \
             the solver. Please report this request."
        ))
    }

    pub(crate) fn interrupted() -> Self {
        Self::new(ErrorCode::Interrupted, "The work was stopped before it had an answer.")
    }

    /// Runs a check whose refusal names an item by its number, where `count_from` is not known.
    ///
    /// Positions and moves are read without the options. So `check` is told what the first item is
    /// called, and a refusal is worded for both 0 and 1. [`Error::counted_from`] then picks one.
    pub(crate) fn numbered<T>(check: impl Fn(u64) -> Result<T>) -> Result<T> {
        check(0).map_err(|mut error| {
            error.0.detail_from_one = check(1).err().map(|other| other.0.detail);
            error
        })
    }

    pub(crate) fn counted_from(mut self, first: u64) -> Self {
        if let (1, Some(detail)) = (first, self.0.detail_from_one.take()) {
            self.0.detail = detail;
        }
        self
    }

    /// Puts the fault under `key`. Readers call this on the way out, innermost key first.
    pub(crate) fn at(mut self, key: impl Display) -> Self {
        let key = key.to_string();
        // A shortened key would point at nothing, so a very long one gives way to its object.
        self.0.pointer = (key.len() <= MAX_POINTER_KEY_BYTES).then(|| {
            let key = key.replace('~', "~0").replace('/', "~1");
            format!("/{key}{}", self.pointer().unwrap_or_default())
        });
        self
    }

    /// As [`Error::at`], unless the refusal is about no value in particular.
    pub(crate) fn under(self, key: impl Display) -> Self {
        if self.pointer().is_some() { self.at(key) } else { self }
    }

    /// Blames the whole of the value that was being read, rather than something within it.
    pub(crate) fn of_whole(mut self) -> Self {
        self.0.pointer = None;
        self
    }

    /// Says something more at the end.
    pub(crate) fn adding(mut self, sentences: impl Display) -> Self {
        self.0.detail = format!("{} {sentences}", self.0.detail);
        self
    }

    /// Adds the prover's reason for having no proof.
    pub(crate) fn without_proof(mut self, reason: impl Display) -> Self {
        self.0.why_no_proof = Some(reason.to_string());
        self
    }

    /// Says first what the refusal is about.
    pub(crate) fn about(mut self, subject: impl Display) -> Self {
        for detail in [&mut self.0.detail].into_iter().chain(&mut self.0.detail_from_one) {
            *detail = format!("For {subject}: {detail}");
        }
        self
    }

    pub(crate) fn at_line_and_column(mut self, line: usize, column: usize) -> Self {
        self.0.line_and_column = Some((line, column));
        self
    }

    /// Replaces the outermost key of the pointer with what `respell` gives for it, if anything.
    pub(crate) fn with_first_key(mut self, respell: impl FnOnce(&str) -> Option<String>) -> Self {
        let Some(pointer) = self.pointer() else { return self };
        let end = pointer[1..].find('/').map_or(pointer.len(), |length| 1 + length);
        let Some(key) = respell(&pointer[1..end]) else { return self };
        self.0.pointer = Some(pointer[end..].to_owned());
        self.at(key)
    }

    /// Turns a reader's complaint about a value into the kind of refusal its context calls for.
    pub(crate) fn recoded(mut self, code: ErrorCode) -> Self {
        if self.0.code == ErrorCode::InvalidPosition {
            self.0.code = code;
        }
        self
    }
}
