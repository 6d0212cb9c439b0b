//! `nim-solver games`.

use std::io::{self, Write};

use clap::Args;

use super::exit::Exit;
use super::options::FormatFlag;
use crate::api::default_catalogue_json;
use crate::games::{Recipe, catalogue};
use crate::solver::ReplyFormat;

#[derive(Debug, Args)]
pub(super) struct GamesCommand {
    /// [default: text on a terminal, else json]
    #[arg(long)]
    format: Option<FormatFlag>,
}

impl GamesCommand {
    pub fn run(&self) -> Result<(), Exit> {
        let mut out = io::stdout().lock();
        if FormatFlag::or_default(self.format) == ReplyFormat::Json {
            out.write_all(&default_catalogue_json())?;
            return Ok(writeln!(out)?);
        }
        for game in catalogue() {
            let info = game.info;
            writeln!(out, "{}: {}\n  {}", info.name, info.title, info.rules)?;
            for field in game.fields() {
                writeln!(out, "    {:<12} {}", field.name, field.description)?;
            }
            writeln!(out, "  nim-solver solve '{}'\n", info.example)?;
        }
        writeln!(out, "Recipes, as in `nim-solver solve custom recipe=NAME heaps=...`")?;
        Ok(Recipe::all()
            .iter()
            .try_for_each(|recipe| writeln!(out, "  {}: {}", recipe.name, recipe.description))?)
    }
}
