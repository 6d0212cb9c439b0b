//! Replies as text for a person: what they display as, and what `format=text` gives.

use std::fmt::{self, Display, Formatter};

use serde_json::{Value, json};

use super::{
    Analysis, Entry, Line, MoveList, Played, PositionList, QuotientReply, Review, SequenceReply,
    Strategy,
};
use crate::engine::Explanation;
use crate::prose::printable;
use crate::theory::{Outcome, Play};

impl Display for Analysis {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}\n", self.summary)?;
        writeln!(out, "Outcome        {:?}", self.outcome)?;
        if self.outcome != Outcome::D {
            write!(out, "Grundy value   {}", known(self.grundy))?;
            if self.normal_grundy != self.grundy {
                write!(out, " ({} in normal play)", known(self.normal_grundy))?;
            }
            writeln!(out, "\nMoves left     {}", known(self.remoteness))?;
        }
        if let Some(best) = &self.best_move {
            writeln!(out, "Best move      {}", best.text)?;
        }
        if let Some(Some(chosen)) = &self.chosen_move {
            writeln!(out, "Chosen move    {}", chosen.text)?;
        }
        writeln!(out, "Winning moves  {}", self.winning_move_count)?;
        for entry in &self.winning_moves {
            writeln!(out, "  {}", entry.text)?;
        }
        footer(out, self.next_offset.filter(|_| !self.winning_moves.is_empty()), &self.explanation)
    }
}

impl Display for MoveList {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(
            out,
            "Legal moves    {}\nWinning moves  {}",
            self.move_count, self.winning_move_count
        )?;
        for each in &self.moves {
            let value =
                each.grundy.map(|value| format!(" Grundy value {value}.")).unwrap_or_default();
            writeln!(out, "  {:<5}  {}{value}", verdict(&each.entry), each.entry.text)?;
        }
        footer(out, self.next_offset, &self.explanation)
    }
}

impl Display for Played {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{} That {}.\n\n{}", self.played.text, verdict(&self.played), self.analysis)
    }
}

impl Display for Line {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for entry in &self.line {
            writeln!(out, "{:<6}  {}", by_result(entry, ["Winner", "Draw", "Loser"]), entry.text)?;
        }
        if self.repeats {
            writeln!(out, "The next move would bring back a position, and the game never ends.")?;
        }
        if self.complete {
            writeln!(out, "The game is over.")?;
        }
        footer(out, self.next_offset, &self.explanation)
    }
}

impl Display for Review {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (number, each) in (1..).zip(&self.moves) {
            writeln!(out, "{number:>3}. {}", each.entry.text)?;
            if let Some(better) = &each.better {
                let lost = if better.wins { "win" } else { "draw" };
                writeln!(out, "     That threw a {lost} away. Better: {}", better.text)?;
            }
        }
        write!(out, "\n{}", self.analysis)
    }
}

impl Display for PositionList {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.summary)?;
        for found in &self.positions {
            let position = serde_json::to_string(&found.position).map_err(|_| fmt::Error)?;
            writeln!(out, "  {:?}  {}", found.outcome, printable(&position))?;
        }
        footer(out, self.next_offset, &None)
    }
}

impl Display for Strategy {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}\n", self.summary)?;
        let value = if self.play == Play::Normal { "Grundy value" } else { "Misère value" };
        let normal = self.normal_value.is_some().then_some(("Normal value", &self.normal_value));
        for (label, rule) in
            [("Lost when", &self.lost), (value, &self.value)].into_iter().chain(normal)
        {
            let text = rule.as_ref().map_or("not proved", |rule| {
                rule.formula.as_deref().unwrap_or("no short formula; the JSON has a Python program")
            });
            writeln!(out, "{label:<15}{text}")?;
        }
        self.claim.iter().try_for_each(|claim| writeln!(out, "\n{}", claim.summary))
    }
}

/// As CSV, which is how the command line prints it.
impl Display for SequenceReply {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "heap,value")?;
        (self.from..).zip(&self.values).try_for_each(|(heap, &value)| match value {
            Self::UNKNOWN => writeln!(out, "{heap},"),
            _ => writeln!(out, "{heap},{value}"),
        })
    }
}

fn by_result(entry: &Entry, [win, draw, loss]: [&'static str; 3]) -> &'static str {
    match (entry.wins, entry.draws) {
        (true, _) => win,
        (_, true) => draw,
        _ => loss,
    }
}

fn verdict(entry: &Entry) -> &'static str {
    by_result(entry, ["wins", "draws", "loses"])
}

fn footer(
    out: &mut Formatter<'_>,
    next_offset: Option<u128>,
    explanation: &Option<Explanation>,
) -> fmt::Result {
    if let Some(offset) = next_offset {
        writeln!(out, "  ... and more, from --offset {offset}")?;
    }
    explanation.as_ref().map_or(Ok(()), |explanation| explain(out, explanation))
}

fn known(value: Option<impl Display>) -> String {
    value.map_or_else(|| "none known".into(), |value| value.to_string())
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
    let label = |part: &Value| part["label"].as_str().unwrap_or_default().to_owned();
    let width = parts.iter().map(|part| label(part).chars().count()).fold(12, usize::max);
    let row = |out: &mut Formatter<'_>, label: &str, of: &Value| {
        let binary = of["binary"].as_str().unwrap_or_default();
        writeln!(out, "  {label:<width$} {binary} = {}", of["value"])
    };
    writeln!(out)?;
    for part in parts {
        row(out, &label(part), part)?;
    }
    if data["parts_omitted"] != 0 {
        writeln!(out, "  ... and {} more", data["parts_omitted"])?;
    }
    row(out, "nim-sum", sum)
}

impl Display for QuotientReply {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        // The most heaps whose elements the text lists.
        const MAX_LISTED: usize = 200;

        let changes =
            self.changes.iter().map(|change| format!("{} at {}", change.order, change.heap));
        let period = self
            .period
            .zip(self.preperiod)
            .map(|(period, from)| format!("{period} from heap {from}"));
        let proved = |fact: Option<String>| fact.unwrap_or_else(|| "not proved".into());
        let more = if self.values.len() > MAX_LISTED { " ..." } else { "" };
        let rows = [
            ("Computed to", format!("heap {}", self.heap)),
            ("Order", format!("{}, of which {} lost", self.order, self.p_count)),
            ("Grows to", changes.collect::<Vec<_>>().join(", ")),
            ("Period", proved(period)),
            ("Normal past", proved(self.normal_past.map(|heap| format!("heap {heap}")))),
            ("Generators", self.generators.join(", ")),
            ("Relations", self.relations.join(", ")),
            ("Lost", self.p_portion.join(", ")),
            ("Heaps from 0", self.values[..self.values.len().min(MAX_LISTED)].join(" ") + more),
        ];
        rows.iter().try_for_each(|(label, text)| writeln!(out, "{label:<14}{text}"))
    }
}
