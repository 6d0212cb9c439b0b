//! `nim-solver sequence`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::Range;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::json;

use super::exit::{Exit, complain, refuse};
use super::options::BigFlag;
use super::rules::RulesArgs;
use crate::input::MAX_COUNT;
use crate::solver::{LongSequence, PERIOD_WINDOW, write_json};

pub(super) const EXAMPLES: &str = "\
Examples:
  nim-solver sequence --game octal --code 0.777 --count 1000000 > values.csv
  nim-solver sequence --game subtraction --takes 2,5,7 --format json | jq .period";

const MISERE_NOTE: &str = "These are misère values, which is this game's default. Add `--play \
    normal` for those of normal play, or `--play misere` to leave out this note.";

/// Steps grow until one takes this long, so that progress shows and a closed pipe is noticed.
const STEP_TIME: Duration = Duration::from_millis(100);

#[derive(Debug, Args)]
pub(super) struct SequenceCommand {
    #[command(flatten)]
    rules: RulesArgs,
    /// normal or misere [default: the game's own]
    #[arg(long)]
    play: Option<String>,
    /// The first heap
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = value_parser!(u64).range(..=MAX_COUNT))]
    from: u64,
    /// How many values to print
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = value_parser!(u64).range(..=MAX_COUNT))]
    count: u64,
    #[arg(long, default_value = "csv")]
    format: SequenceFormat,
    #[command(flatten)]
    big: BigFlag,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum SequenceFormat {
    /// A header, then `heap,value` on each line
    Csv,
    /// As `/v1/sequence` gives it, with the period if it is proved
    Json,
}

impl SequenceCommand {
    pub fn run(&self) -> Result<(), Exit> {
        let heaps = self.from..self.from + self.count;
        if heaps.end > MAX_COUNT + 1 {
            return Err(refuse(format!(
                "--from and --count go past the largest heap, {MAX_COUNT}."
            )));
        }
        let mut sequence =
            LongSequence::read(&mut self.rules.parameters(("play", &self.play))?, heaps.clone())?;
        let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
        match self.format {
            SequenceFormat::Csv => {
                // JSON states its convention. CSV cannot, and most readers expect normal play.
                if self.play.is_none() && json!(sequence.rule_fields())["play"] == "misere" {
                    complain(MISERE_NOTE);
                }
                write_csv(&mut sequence, heaps, &mut out)?
            }
            SequenceFormat::Json => {
                write_reply(&mut sequence, heaps, self.big.is_string(), &mut out)?
            }
        }
        Ok(out.flush()?)
    }
}

fn write_csv(
    sequence: &mut LongSequence,
    heaps: Range<u64>,
    out: &mut impl Write,
) -> Result<(), Exit> {
    out.write_all(b"heap,value\n")?;
    for_each_value(sequence, heaps, out, |out, heap, value| {
        write_number(out, heap)?;
        out.write_all(b",")?;
        value.map_or(Ok(()), |value| write_number(out, value))?;
        out.write_all(b"\n")
    })
}

/// The body of `/v1/sequence`, with each value written as soon as it is known.
fn write_reply(
    sequence: &mut LongSequence,
    heaps: Range<u64>,
    big_as_string: bool,
    out: &mut impl Write,
) -> Result<(), Exit> {
    let (mut rules, from) = (Vec::new(), heaps.start);
    write_json(&mut rules, &sequence.rule_fields(), big_as_string)?;
    // The object goes on, so its closing brace is left off.
    out.write_all(&rules[..rules.len() - 1])?;
    let write_after = |out: &mut _, before: &str, number: Option<u64>| {
        Write::write_all(out, before.as_bytes())?;
        write_json(out, &number, big_as_string)
    };
    write_after(out, r#","from":"#, Some(from))?;
    out.write_all(br#","values":["#)?;
    for_each_value(sequence, heaps, out, |out, heap, value| {
        write_after(out, if heap > from { "," } else { "" }, value)
    })?;
    if sequence.can_have_period() {
        sequence.extend_to(PERIOD_WINDOW)?;
    }
    let (period, preperiod) =
        sequence.period().map(|found| (found.length, found.preperiod)).unzip();
    write_after(out, r#"],"period":"#, period)?;
    write_after(out, r#","preperiod":"#, preperiod)?;
    Ok(out.write_all(b"}\n")?)
}

/// Several times as fast as `write!`.
fn write_number(out: &mut impl Write, number: u64) -> io::Result<()> {
    Ok(serde_json::to_writer(out, &number)?)
}

/// Computes the values up to the end of `heaps` a step at a time, writing each as soon as it is known.
fn for_each_value<W: Write>(
    sequence: &mut LongSequence,
    heaps: Range<u64>,
    out: &mut W,
    write: impl Fn(&mut W, u64, Option<u64>) -> io::Result<()>,
) -> Result<(), Exit> {
    let bar = progress_bar(heaps.end);
    let (mut reached, mut step) = (0, 1u64);
    while reached < heaps.end {
        let (started, target) = (Instant::now(), heaps.end.min(reached.saturating_add(step)));
        sequence.extend_to(target)?;
        if target > heaps.start {
            // Values that scroll past show the progress by themselves.
            if io::stdout().is_terminal() {
                bar.finish_and_clear();
            }
            for heap in reached.max(heaps.start)..target {
                write(out, heap, sequence.value(heap)?.map(|value| value.0))?;
            }
            out.flush()?;
        }
        reached = target;
        bar.set_position(reached);
        step =
            if started.elapsed() < STEP_TIME { step.saturating_mul(2) } else { step.div_ceil(2) };
    }
    Ok(())
}

/// It is drawn only if standard error is a terminal.
fn progress_bar(heaps: u64) -> ProgressBar {
    let template = "{wide_bar} {human_pos} of {human_len} heaps, {elapsed}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(heaps).with_style(style).with_finish(ProgressFinish::AndClear)
}
