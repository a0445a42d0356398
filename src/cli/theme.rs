//! `theme`.

use std::path::PathBuf;

use clap::Subcommand;

use super::page::text;
use super::{Context, Error};
use crate::service::{PartySource, ThemeView};

pub const THEMES_HELP: &str = "A file of your own themes, added to the built-in ones";

#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the themes, each with its monsters
    List {
        /// Only those that suit this party
        #[arg(long)]
        party: Option<String>,
        #[arg(long, value_name = "FILE", help = THEMES_HELP)]
        themes: Option<PathBuf>,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Error> {
        let Self::List { party, themes } = self;
        let party = party.map(|party| context.party(&party)).transpose()?;
        add_themes(context, party.as_ref(), themes)?;
        let themes = match party {
            Some(party) => context.service.themes_for(party)?,
            None => context.service.themes(context.edition("a theme")?)?,
        };
        context.show(&themes, |page, themes| {
            let row = |ThemeView { name, main, weaker, stronger }: &ThemeView| {
                vec![text(name), text(main), text(weaker.join(", ")), text(stronger.join(", "))]
            };
            page.table(&["Theme", "Main monster", "Weaker allies", "Stronger allies"], themes.iter().map(row));
        })
    }
}

pub fn add_themes(context: &mut Context, party: Option<&PartySource>, file: Option<PathBuf>) -> Result<(), Error> {
    let Some(file) = file else { return Ok(()) };
    let (ruleset, themes) = (context.ruleset_for(party)?, formats::read(&file)?);
    context.service.add_themes(ruleset, themes).map_err(|error| Error::InFile { file, error: error.into() })
}
