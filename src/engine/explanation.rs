//! Why an answer holds, as data and in plain sentences.

use serde::Serialize;
use utoipa::ToSchema;

use super::Numbering;
use crate::prose::listed;
use crate::schema::Count;
use crate::theory::{Evaluation, Nimber, Outcome, Play};

/// The most parts and safe numbers that are listed.
const MAX_LISTED: usize = 100;

/// The most odd columns that a sentence names.
const MAX_NAMED: usize = 6;

/// Why an answer holds.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Explanation {
    /// How the answer was found.
    method: Method,
    /// The reasoning, a plain sentence or two at a time.
    pub sentences: Vec<String>,
    /// The first 100 independent parts of the position, with their normal-play values.
    parts: Vec<ValuedPart>,
    /// How many more parts there are.
    #[schema(format = Int64)]
    parts_omitted: usize,
    /// The normal-play values of all the parts, added in binary without carrying.
    #[schema(required)]
    nim_sum: Option<NimSumColumns>,
    /// How misère play changes the nim-sum, where a rule says so.
    #[schema(required)]
    misere: Option<MisereRule>,
    /// In 21, the next 100 totals that it is safe to say.
    #[schema(required, value_type = Option<Vec<Count>>)]
    safe_numbers: Option<Vec<u64>>,
}

/// How an answer was found: by adding the parts' values (`nim_sum`), by a rule that corrects that
/// sum (`misere_rule`), by a `search` of the game tree, from the `safe_numbers` of a counting game,
/// from a `table` of values, by a `formula`, or from a misère `quotient`.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Method {
    NimSum,
    MisereRule,
    Search,
    SafeNumbers,
    Table,
    Formula,
    Quotient,
}

/// One row of a written nim-sum: an independent part of a position, as its game reports it.
pub(crate) struct PartRow {
    pub label: String,
    pub size: Option<u64>,
    pub value: Nimber,
}

impl PartRow {
    /// Parts that are Nim heaps, so that a value is a size. Each comes with its index.
    pub fn of_nim_heaps(
        noun: &str,
        heaps: impl Iterator<Item = (usize, u64)>,
        numbering: Numbering,
    ) -> impl Iterator<Item = Self> {
        heaps.map(move |(index, size)| {
            let label = format!("{noun} {}", numbering.of(index));
            Self { label, size: Some(size), value: Nimber(size) }
        })
    }
}

/// One independent part of a position.
#[derive(Debug, Clone, Serialize, ToSchema)]
struct ValuedPart {
    /// Such as `heap 0`.
    label: String,
    /// Its tokens, or in Northcott's game its gap.
    #[schema(required, value_type = Option<Count>)]
    size: Option<u64>,
    /// Its Grundy value in normal play.
    #[schema(value_type = Count)]
    value: u64,
    /// The value in binary, with one digit for each column of the nim-sum.
    binary: String,
}

/// A nim-sum, column by column.
#[derive(Debug, Clone, Serialize, ToSchema)]
struct NimSumColumns {
    /// The xor of the parts' values.
    #[schema(value_type = Count)]
    value: u64,
    /// That value in binary, with one digit for each column.
    binary: String,
    /// The binary columns, highest first.
    columns: Vec<Column>,
}

/// One binary column of a nim-sum.
#[derive(Debug, Clone, Serialize, ToSchema)]
struct Column {
    /// What a 1 in it is worth.
    #[schema(value_type = Count)]
    place: u64,
    /// How many parts have a 1 in it.
    #[schema(format = Int64)]
    ones: usize,
    /// Whether that many is odd, which puts a 1 in the nim-sum.
    odd: bool,
}

/// The case of a misère rule that applies.
#[derive(Debug, Clone, Serialize, ToSchema)]
struct MisereRule {
    /// `ordinary`, `small_heaps`, `only_set_aside`, `row_of_five` or `rows_of_five_and_ten`.
    family: &'static str,
    /// The misère value is the nim-sum xor this.
    correction: u64,
}

impl Explanation {
    pub(crate) fn new(method: Method) -> Self {
        Self {
            method,
            sentences: Vec::new(),
            parts: Vec::new(),
            parts_omitted: 0,
            nim_sum: None,
            misere: None,
            safe_numbers: None,
        }
    }

    pub(super) fn by(self, method: Method) -> Self {
        Self { method, ..self }
    }

    pub(crate) fn say(mut self, sentence: impl Into<String>) -> Self {
        self.sentences.push(sentence.into());
        self
    }

    pub(crate) fn say_first(mut self, sentence: impl Into<String>) -> Self {
        self.sentences.insert(0, sentence.into());
        self
    }

    /// Shows the nim-sum of `parts`. `what` names their values, such as `heap sizes`.
    pub(crate) fn add_up(mut self, what: &str, parts: impl Iterator<Item = PartRow>) -> Self {
        let parts: Vec<_> = parts.collect();
        let all_bits = parts.iter().fold(1, |bits, part| bits | part.value.0);
        let width = all_bits.ilog2() as usize + 1;
        let column = |bit: usize| {
            let ones = parts.iter().filter(|part| part.value.0 >> bit & 1 == 1).count();
            Column { place: 1 << bit, ones, odd: ones % 2 == 1 }
        };
        let columns: Vec<_> = (0..width).rev().map(column).collect();
        let odd: Vec<_> = columns.iter().filter(|c| c.odd).map(|column| column.place).collect();
        let value = odd.iter().sum();
        let finding = match odd.len() {
            0 => "every column is even".to_owned(),
            1 => format!("only the column worth {value} is odd"),
            2..=MAX_NAMED => format!("the columns worth {} are odd", listed(&odd, "and")),
            count => format!("{count} columns are odd"),
        };
        self.nim_sum = Some(NimSumColumns { value, binary: format!("{value:0width$b}"), columns });
        self.parts_omitted = parts.len().saturating_sub(MAX_LISTED);
        let valued = |PartRow { label, size, value: Nimber(value) }| ValuedPart {
            label,
            size,
            value,
            binary: format!("{value:0width$b}"),
        };
        self.parts = parts.into_iter().take(MAX_LISTED).map(valued).collect();
        self.say(format!(
            "Write the {what} in binary and count the ones in each column: {finding}, so the \
             nim-sum is {value}."
        ))
    }

    pub(super) fn has_nim_sum(&self) -> bool {
        self.nim_sum.is_some()
    }

    pub(super) fn has_misere_rule(&self) -> bool {
        self.misere.is_some()
    }

    /// Says that every listed part lies within `outer`, such as `part 1`.
    pub(crate) fn within(mut self, outer: &str) -> Self {
        self.parts.iter_mut().for_each(|part| part.label = format!("{outer}, {}", part.label));
        self
    }

    pub(crate) fn misere_rule(mut self, family: &'static str, correction: Nimber) -> Self {
        self.method = Method::MisereRule;
        self.misere = Some(MisereRule { family, correction: correction.0 });
        self
    }

    pub(crate) fn safe_numbers(mut self, numbers: impl Iterator<Item = u64>) -> Self {
        self.safe_numbers = Some(numbers.take(MAX_LISTED).collect());
        self
    }

    /// Says where a Grundy value comes from.
    pub(crate) fn define_values(self, play: Play) -> Self {
        self.say(format!(
            "A finished game has the value {}, and any other position has the smallest number \
             that is not the value of a position one move away.",
            play.finished_value()
        ))
    }

    /// Draws the outcome from the value.
    pub(crate) fn conclude(self, evaluation: Evaluation) -> Self {
        match evaluation.grundy {
            Some(Nimber::ZERO) => self.say(
                "The position's value is 0, so the player to move loses: no move keeps it at 0, \
                 and the opponent can always bring it back.",
            ),
            Some(value) => self.say(format!(
                "The position's value is {value}, not 0, so the player to move wins by leaving \
                 the opponent a value of 0 at every turn."
            )),
            None => self.conclude_outcome(evaluation.outcome),
        }
    }

    pub(super) fn conclude_outcome(self, outcome: Outcome) -> Self {
        self.say(match outcome {
            Outcome::N => {
                "So the player to move wins, by leaving the opponent a lost position at every turn."
            }
            Outcome::P => "So the player to move loses: every move leaves a won position.",
            Outcome::D => "So the game is a draw: neither player can win, and neither need lose.",
        })
    }
}
