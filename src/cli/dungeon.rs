//! `dungeon`, apart from `dungeon generate`.

use std::path::Path;

use balance::{Difficulty, Method};
use clap::{Args, Subcommand};
use dungeon::{Blueprint, Origin, Room};
use present::words::{all_of, percent};
use rules::UnknownName;

use super::context::{CAMPAIGN_HELP, names_a_file};
use super::day::{day_in, day_to_read, write_day};
use super::encounter::write_misfit;
use super::export::{ExportBlueprint, ExportDungeon};
use super::floor::Generate;
use super::forecast::{write_caveats, write_unmodelled};
use super::page::{Page, figure, quoted, rating, text};
use super::{Context, Error};
use crate::service::{self, DungeonView, Entered, Revision, RoomView};
use crate::terminal::progress;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Lock a blueprint for a campaign's party, or show it as it was locked
    Enter {
        /// A blueprint file, a Watabou or donjon .json file, or the name of a stored or built-in one
        blueprint: String,
        #[arg(long, value_name = "NAME", help = CAMPAIGN_HELP)]
        campaign: String,
        /// How the rosters are chosen [default: the campaign's]
        #[arg(long, value_name = "forecast|budget")]
        method: Option<Method>,
    },
    /// Roll a random floor, and print its map and key
    Generate(Generate),
    /// List a campaign's locked dungeons
    List {
        #[arg(long, value_name = "NAME", help = CAMPAIGN_HELP)]
        campaign: String,
    },
    /// Show a locked dungeon's map, key and fights
    Show(Locked),
    /// Write a locked dungeon to a file, to print or for a virtual tabletop
    Export(ExportDungeon),
    /// Write a Watabou or donjon map as a blueprint, to stock and edit
    Blueprint(ExportBlueprint),
    /// Forecast one trip to a locked dungeon, for the party as it is now
    Odds(Locked),
    /// Give one room of a locked dungeon other monsters
    Reroll {
        /// The room's id or name
        #[arg(long)]
        room: String,
        /// Build its fight at this difficulty, even if it is empty [default: as it was meant to be]
        #[arg(long)]
        difficulty: Option<Difficulty>,
        #[command(flatten)]
        revise: Revise,
    },
    /// Build the fights of the unvisited rooms again, for the party as it is now
    Rebalance(Revise),
}

/// One of a campaign's dungeons.
#[derive(Debug, Args)]
pub struct Locked {
    /// The dungeon's name; see `dungeon list`
    dungeon: String,
    #[arg(long, value_name = "NAME", help = CAMPAIGN_HELP)]
    pub campaign: String,
}

impl Locked {
    pub fn find(&self, context: &Context) -> Result<DungeonView, Error> {
        context.campaign(&self.campaign)?;
        Ok(context.service.dungeon(&self.campaign, &self.dungeon)?)
    }
}

#[derive(Debug, Args)]
pub struct Revise {
    #[command(flatten)]
    locked: Locked,
    /// How the rosters are chosen [default: the campaign's]
    #[arg(long, value_name = "forecast|budget")]
    method: Option<Method>,
}

impl Revise {
    fn run(
        self,
        context: &Context,
        change: impl FnOnce(Revision<'_>) -> Result<DungeonView, service::Error>,
    ) -> Result<(), Error> {
        let Self { locked: Locked { dungeon, campaign }, method } = &self;
        context.campaign(campaign)?;
        let revision = Revision { campaign, dungeon, method: *method, seed: context.seed.value(), held: None };
        context.show(&with_a_spinner(|| change(revision))?, write_fights)?;
        context.show_seed()
    }
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Error> {
        let service = &context.service;
        match self {
            Self::Enter { blueprint, campaign, method } => {
                let lock = |found: &Blueprint, seed| context.service.enter_dungeon(&campaign, found, method, seed);
                let Entered { dungeon, already_locked } = enter(context, &campaign, &blueprint, lock)?;
                let day = day_to_read(context, &campaign, &dungeon)?;
                context.show(&dungeon, |page, dungeon| {
                    let news = if already_locked { "was locked before, and has not changed" } else { "is now locked" };
                    page.line(format!("{} {news}.", dungeon.name));
                    write_fights(page, dungeon);
                    day.iter().for_each(|day| write_day(page, day));
                    write_how_to_play(page, &campaign, &dungeon.name);
                })?;
                if already_locked || dungeon.seed != context.seed.value() { Ok(()) } else { context.show_seed() }
            }
            Self::Generate(command) => command.run(context),
            Self::Export(command) => command.run(context),
            Self::Blueprint(command) => command.run(context),
            Self::List { campaign } => context.show(&service.dungeons(&campaign)?, |page, all| write_list(page, all)),
            Self::Show(locked) => {
                let dungeon = locked.find(context)?;
                let day = day_to_read(context, &locked.campaign, &dungeon)?;
                context.show(&dungeon, |page, dungeon| {
                    page.line(format!("{}, locked with seed {}", dungeon.name, dungeon.seed));
                    page.verbatim(&present::floor_map(&dungeon.floor));
                    page.verbatim(&present::floor_key(&dungeon.floor));
                    write_fights(page, dungeon);
                    day.iter().for_each(|day| write_day(page, day));
                })
            }
            Self::Odds(locked) => {
                context.show(&day_in(context, &locked.campaign, &locked.find(context)?)?, |page, day| {
                    write_day(page, day);
                    write_unmodelled(page, &day.left_out);
                })
            }
            Self::Reroll { room, difficulty, revise } => {
                revise.run(context, |revision| service.reroll_room(revision, &room, difficulty))
            }
            Self::Rebalance(revise) => revise.run(context, |revision| service.rebalance_dungeon(revision)),
        }
    }
}

/// Enters a blueprint file, or else one of the campaign's own dungeons, or else a stored or built-in blueprint.
pub fn enter(
    context: &Context,
    campaign: &str,
    typed: &str,
    lock: impl FnOnce(&Blueprint, u64) -> Result<Entered, service::Error>,
) -> Result<Entered, Error> {
    context.campaign(campaign)?;
    let service = &context.service;
    if !Path::new(typed).is_file() {
        match service.dungeon(campaign, typed) {
            Ok(dungeon) => return Ok(Entered { dungeon, already_locked: true }),
            Err(service::Error::Unknown(_)) => {}
            Err(error) => return Err(error.into()),
        }
    }
    let is_file = names_a_file(typed);
    let (blueprint, own_seed) = if is_file {
        (formats::read_blueprint(typed, service.ruleset_of(campaign)?)?, None)
    } else {
        let (own, stored) = (service.campaign(campaign)?.dungeons, service.blueprints()?);
        let blueprints = stored.iter().map(|view| &view.blueprint).chain(Blueprint::built_in());
        let known = own.iter().chain(blueprints.map(|it| &it.name).filter(|it| !own.contains(it)));
        let unknown = |_| UnknownName::among("dungeon, blueprint or file", typed, known.map(String::as_str));
        service.blueprint_called(typed).map_err(unknown)?
    };
    let seed = context.seed.given().or(own_seed).unwrap_or(context.seed.value());
    with_a_spinner(|| lock(&blueprint, seed)).map_err(|error| match error {
        service::Error::Dungeon(_) if is_file => Error::InFile { file: typed.into(), error: error.into() },
        error => error.into(),
    })
}

fn with_a_spinner<T>(work: impl FnOnce() -> T) -> T {
    let spinner = progress::spinner();
    spinner.set_message("Playing each room's fights");
    work()
}

pub fn write_how_to_play(page: &mut Page, campaign: &str, dungeon: &str) {
    page.verbatim(&format!("Play it: undercroft play --campaign {} --dungeon {}", quoted(campaign), quoted(dungeon)));
}

pub fn write_fights(page: &mut Page, dungeon: &DungeonView) {
    let row = |(view, room): (&RoomView, &Room)| {
        let mut cells = vec![text(&view.id), text(&view.name)];
        if let Some((encounter, stock)) = view.encounter.as_ref().zip(room.stock.as_ref()) {
            let how = if matches!(stock.origin, Origin::Table(_)) { "rolled" } else { "chosen" };
            cells.push(text(stock.roster()));
            cells.push(text(encounter.fit.as_ref().map_or(how, |fit| fit.difficulty.word())));
            cells.extend([encounter.rating.forecast, encounter.rating.budget, encounter.rating.xp].map(rating));
            cells.extend([encounter.forecast.win_rate, encounter.forecast.cost].map(percent).map(figure));
        }
        cells
    };
    let headings = ["Id", "Room", "Monsters", "Asked", "By forecast", "By budget", "By XP", "Won", "Cost"];
    page.table(&headings, dungeon.rooms.iter().zip(&dungeon.floor.rooms).map(row));

    let fights = || dungeon.rooms.iter().filter_map(|room| Some((room, room.encounter.as_ref()?)));
    for (room, encounter) in fights() {
        write_misfit(page, &format!("The roster of room `{}`", room.id), encounter.fit.as_ref());
    }
    let groups = fights().flat_map(|(_, encounter)| &encounter.monsters);
    write_unmodelled(page, groups.map(|group| (&group.name, &group.unmodelled)));
    if fights().next().is_some() {
        write_unmodelled(page, fights().flat_map(|(_, encounter)| &encounter.left_out));
        write_caveats(page, fights().any(|(_, encounter)| encounter.stand_ins));
    }
}

fn write_list(page: &mut Page, dungeons: &[DungeonView]) {
    if dungeons.is_empty() {
        page.line("The campaign has no dungeons. Lock one with `dungeon enter` or `dungeon generate`.");
    } else {
        let row = |DungeonView { name, seed, rooms, .. }: &DungeonView| {
            let fights = rooms.iter().filter(|room| room.encounter.is_some()).count();
            vec![text(name), figure(rooms.len()), figure(fights), figure(seed)]
        };
        page.table(&["Dungeon", "Rooms", "Fights", "Seed"], dungeons.iter().map(row));
    }
    let built_in = Blueprint::built_in().iter().map(|blueprint| &blueprint.name);
    page.line(format!("Built-in blueprints: {}.", all_of(built_in)));
}
