//! Answers for a person at a terminal.

use std::fmt::{self, Display, Formatter};

use serde_json::{Value, json};

use crate::{Analysis, Error, Explanation};

pub(super) struct Report<'a>(pub &'a Analysis);

impl Display for Report<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self(analysis) = self;
        writeln!(out, "{}\n", analysis.summary)?;
        writeln!(out, "Outcome        {:?}", analysis.outcome)?;
        write!(out, "Grundy value   {}", known(analysis.grundy))?;
        if analysis.normal_grundy != analysis.grundy {
            write!(out, " ({} in normal play)", known(analysis.normal_grundy))?;
        }
        writeln!(out, "\nMoves left     {}", known(analysis.remoteness))?;
        if let Some(best) = &analysis.best_move {
            writeln!(out, "Best move      {}", best.text)?;
        }
        writeln!(out, "Winning moves  {}", analysis.winning_move_count)?;
        for entry in &analysis.winning_moves {
            writeln!(out, "  {}", entry.text)?;
        }
        if let Some(offset) = analysis.next_offset.filter(|_| !analysis.winning_moves.is_empty()) {
            writeln!(out, "  ... and more, from --offset {offset}")?;
        }
        analysis.explanation.as_ref().map_or(Ok(()), |explanation| explain(out, explanation))
    }
}

fn known(value: Option<impl Display>) -> String {
    value.map_or_else(|| "not known at this size".into(), |value| value.to_string())
}

/// The sentences, and the parts' values above their nim-sum, in binary columns.
fn explain(out: &mut Formatter<'_>, explanation: &Explanation) -> fmt::Result {
    writeln!(out, "\nWhy")?;
    for sentence in &explanation.sentences {
        writeln!(out, "  {sentence}")?;
    }
    let data = json!(explanation);
    let (Some(parts), sum @ Value::Object(_)) = (data["parts"].as_array(), &data["nim_sum"]) else {
        return Ok(());
    };
    let row = |out: &mut Formatter<'_>, label: &str, of: &Value| {
        writeln!(
            out,
            "  {label:<12} {} = {}",
            of["binary"].as_str().unwrap_or_default(),
            of["value"]
        )
    };
    writeln!(out)?;
    for part in parts {
        row(out, part["label"].as_str().unwrap_or_default(), part)?;
    }
    if data["parts_omitted"] != 0 {
        writeln!(out, "  ... and {} more", data["parts_omitted"])?;
    }
    row(out, "nim-sum", sum)
}

/// Why a position was refused, and where it is in the input.
pub(super) fn refusal(error: &Error, line: Option<usize>) -> String {
    let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
    let pointer = error.pointer().map(|at| format!("{}: ", at.escape_debug())).unwrap_or_default();
    format!("{line}{pointer}{error}")
}
