//! The flags that stand for the API's query parameters.

use std::io::{self, IsTerminal};

use clap::{Args, ValueEnum, value_parser};

use crate::solver::{BigIntegers, PAGE_ENTRIES, ReplyFormat};
use crate::{Options, Skill};

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum FormatFlag {
    Text,
    Json,
    /// For `positions`
    Csv,
    /// For `positions` with two ranges: a picture
    Svg,
}

impl FormatFlag {
    /// Without the flag: text for a person, and JSON for a program.
    pub fn or_default(flag: Option<Self>) -> ReplyFormat {
        match flag {
            Some(Self::Csv) => ReplyFormat::Csv,
            Some(Self::Svg) => ReplyFormat::Svg,
            Some(Self::Text) => ReplyFormat::Text,
            None if io::stdout().is_terminal() => ReplyFormat::Text,
            Some(Self::Json) | None => ReplyFormat::Json,
        }
    }
}

#[derive(Debug, Args)]
pub(super) struct BigFlag {
    /// How JSON gives integers above 2^53-1, which JavaScript would round
    #[arg(long, value_name = "FORM", value_enum, default_value_t)]
    big: BigIntegers,
}

impl BigFlag {
    pub fn is_string(&self) -> bool {
        self.big == BigIntegers::String
    }
}

#[derive(Debug, Args)]
pub(super) struct OptionFlags {
    /// [default: text on a terminal, else json]
    #[arg(long)]
    format: Option<FormatFlag>,
    /// Say why the answer holds
    #[arg(long)]
    explain: bool,
    /// The most entries to list [default: 100, or every match in CSV and SVG]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=PAGE_ENTRIES.value))]
    limit: Option<u64>,
    /// Entries to skip
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: u128,
    /// Leave out the position after each move
    #[arg(long)]
    no_positions: bool,
    #[command(flatten)]
    big: BigFlag,
    /// Also choose a move: the best with this probability, from 0 to 1
    #[arg(long, value_name = "P")]
    skill: Option<Skill>,
    /// Any text, which settles what is drawn at random
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// The number of the first heap, row, slot or column, in sentences
    #[arg(long, value_name = "0|1", default_value_t = 0, value_parser = value_parser!(u64).range(..=1))]
    count_from: u64,
}

impl From<&OptionFlags> for Options {
    fn from(flags: &OptionFlags) -> Self {
        let format = FormatFlag::or_default(flags.format);
        Self {
            limit: flags.limit.map_or(Self::default().limit, |limit| limit as usize),
            offset: flags.offset,
            positions: !flags.no_positions && format == ReplyFormat::Json,
            explain: flags.explain,
            big_as_string: flags.big.is_string(),
            skill: flags.skill,
            seed: flags.seed.clone(),
            count_from: flags.count_from,
            format,
            is_only_written: true,
            is_served: false,
            wants_every_row: format.is_unpaged() && flags.limit.is_none(),
            has_second_try: false,
        }
    }
}
