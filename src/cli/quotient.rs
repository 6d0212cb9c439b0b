//! `nim-solver quotient`.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use super::exit::Exit;
use super::options::BigFlag;
use super::rules::RulesArgs;
use crate::solver::{QuotientRequest, write_json};

pub(super) const EXAMPLES: &str = "\
Examples:
  nim-solver quotient --game octal --code 0.123
  nim-solver quotient --game dawsons_kayles --heap 30 --format json | jq .order";

#[derive(Debug, Args)]
pub(super) struct QuotientCommand {
    #[command(flatten)]
    rules: RulesArgs,
    /// The largest heap [default: until the elements repeat, or the quotient is too large]
    #[arg(long, value_name = "N")]
    heap: Option<String>,
    #[arg(long, default_value = "text")]
    format: QuotientFormat,
    #[command(flatten)]
    big: BigFlag,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum QuotientFormat {
    /// For reading, with the elements of the first 200 heaps
    Text,
    /// As `/v1/quotient` gives it
    Json,
}

impl QuotientCommand {
    pub fn run(&self) -> Result<(), Exit> {
        let request = QuotientRequest::read(&mut self.rules.parameters(("heap", &self.heap))?)?;
        // It is drawn only if standard error is a terminal.
        let template = "{wide_bar} heap {human_pos}, order {msg}, {elapsed}";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(request.max_heap()).with_style(style);
        let reply = request.answer_at_length(|heap, order| {
            bar.set_position(heap);
            bar.set_message(order.to_string());
        });
        bar.finish_and_clear();
        let (reply, out) = (reply?, &mut io::stdout().lock());
        match self.format {
            QuotientFormat::Text => write!(out, "{reply}")?,
            QuotientFormat::Json => {
                write_json(&mut *out, &reply, self.big.is_string())?;
                writeln!(out)?;
            }
        }
        Ok(())
    }
}
