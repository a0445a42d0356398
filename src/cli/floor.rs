//! `dungeon generate`, and the flags that describe a random floor.

use std::path::PathBuf;

use balance::Difficulty;
use clap::{ArgGroup, Args};
use crawl::Day;
use dungeon::{FloorRequest, Harshness};
use present::words::aside;

use super::context::PARTY_HELP;
use super::day::write_day;
use super::dungeon::{write_fights, write_how_to_play};
use super::encounter::write_misfit;
use super::export::{FileOptions, OUT_HELP};
use super::forecast::write_unmodelled;
use super::theme::{THEMES_HELP, add_themes};
use super::{Context, Error, values};
use crate::service::{FloorView, PartySource};
use crate::terminal::progress::while_playing_days;

#[derive(Debug, Args)]
#[command(next_help_heading = "Options for random floors")]
pub struct FloorOptions {
    /// Who lives there; see `theme list`
    #[arg(long)]
    theme: Option<String>,
    /// Tags that every monster must have
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    tags: Vec<String>,
    /// What every stocked room rolls, like "1d2+1 kobolds"
    #[arg(long, allow_hyphen_values = true)]
    table: Option<String>,
    /// How many rooms have monsters [default: 6 to 8]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = values::number("--rooms", 1..=FloorRequest::MAX_ROOMS))]
    rooms: Option<u32>,
    /// Put a fight of this difficulty in the last room
    #[arg(long, value_name = "DIFFICULTY")]
    boss: Option<Difficulty>,
    /// gentler, fair or harsher [default: fair, the hardest floor that the party usually clears]
    #[arg(long)]
    harshness: Option<Harshness>,
    /// A file of your own floor tables, in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    tables: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = THEMES_HELP)]
    themes: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("for").args(["party", "campaign"]).required(true))]
pub struct Generate {
    #[arg(long, help = PARTY_HELP)]
    party: Option<String>,
    /// Roll it for this campaign's party, and lock it there
    #[arg(long, value_name = "NAME")]
    campaign: Option<String>,
    #[arg(long, value_name = "FILE", help = OUT_HELP)]
    out: Option<PathBuf>,
    #[command(flatten)]
    floor: FloorOptions,
    #[command(flatten)]
    file: FileOptions,
}

impl FloorOptions {
    /// Hands the user's own tables and themes to the service, and returns the rest.
    pub fn into_request(self, context: &mut Context, party: &PartySource) -> Result<FloorRequest, Error> {
        let Self { theme, tags, table, rooms, boss, harshness, tables, themes } = self;
        if let Some(file) = tables {
            context
                .service
                .use_tables(formats::read(&file)?)
                .map_err(|error| Error::InFile { file, error: error.into() })?;
        }
        add_themes(context, Some(party), themes)?;
        Ok(FloorRequest { theme, tags: values::entries(tags), table, rooms, boss, harshness, afresh: false })
    }
}

impl Generate {
    pub fn run(self, context: &mut Context) -> Result<(), Error> {
        let party = match &self.campaign {
            Some(name) => context.campaign(name)?,
            None => context.party(self.party.as_deref().unwrap_or_default())?,
        };
        let sources = [self.party.map(PathBuf::from), self.floor.tables.clone(), self.floor.themes.clone()];
        let sources: Vec<PathBuf> = sources.into_iter().flatten().collect();
        let request = self.floor.into_request(context, &party)?;
        // A file that cannot be written is found out before anything is locked.
        let out =
            self.out.as_deref().map(|path| self.file.begin(path, Vec::new())?.apart_from(&sources)).transpose()?;
        let Context { service, seed, .. } = &*context;
        let seed = seed.value();
        let days = Day::DAYS + if request.table.is_some() { 0 } else { Day::DAYS_TO_CHOOSE };
        let (locked, floor, day) = while_playing_days(days, |progress| -> Result<_, Error> {
            let lock = |name: &String| service.generate_dungeon(name, None, &request, seed, progress);
            let locked = self.campaign.as_ref().map(lock).transpose()?.map(|locked| locked.dungeon);
            let floor = match &locked {
                Some(dungeon) => dungeon.floor.clone(),
                None => service.generate_floor(party.clone(), &request, seed, progress)?,
            };
            let day = service.day(party, &floor, seed, progress)?;
            Ok((locked, floor, day))
        })?;
        let view = FloorView::new(&floor, seed, day);
        if let Some(out) = out {
            out.finish(&floor, Some(&view))?;
        }
        context.show(&view, |page, view| {
            let title = format!("{}{}", floor.name, aside(floor.theme.iter().map(|theme| format!("theme: {theme}"))));
            if let Some(file) = &self.out {
                page.line(format!("Wrote {title} to {}.", file.display()));
            } else {
                page.line(title);
                page.verbatim(&present::floor_map(&floor));
                page.verbatim(&present::floor_key(&floor));
            }
            write_day(page, &view.day);
            if let Some((campaign, dungeon)) = self.campaign.as_ref().zip(locked.as_ref()) {
                write_fights(page, dungeon);
                write_how_to_play(page, campaign, &dungeon.name);
            } else {
                view.rooms.iter().for_each(|room| write_misfit(page, "The boss's roster", room.fit.as_ref()));
                let monsters = view.rooms.iter().flat_map(|room| &room.monsters);
                write_unmodelled(page, monsters.map(|monster| (&monster.name, &monster.unmodelled)));
                write_unmodelled(page, &view.day.left_out);
            }
        })?;
        context.show_seed()
    }
}
