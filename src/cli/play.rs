//! `play`.

use std::sync::Arc;

use clap::Args;
use combat::Grade;
use crawl::{Command, Destination, Seat};
use dungeon::{Blueprint, FloorRequest};

use super::context::CAMPAIGN_HELP;
use super::dungeon::enter;
use super::floor::FloorOptions;
use super::{Context, Error, values};
use crate::terminal;

const MOST_FLOORS: u32 = 10_000;

#[derive(Debug, Args)]
pub struct Play {
    #[arg(long, value_name = "NAME", help = CAMPAIGN_HELP)]
    campaign: String,
    /// One of the campaign's dungeons, a built-in blueprint or a blueprint file [default: the one that the party is in, or else random floors]
    #[arg(long, value_name = "NAME", conflicts_with = "FloorOptions")]
    dungeon: Option<String>,
    /// Forget the theme, table and other options that random floors were last given
    #[arg(long, conflicts_with = "dungeon")]
    afresh: bool,
    /// Let the autopilot play the heroes
    #[arg(long)]
    auto: bool,
    /// How many floors the autopilot clears before it stops
    #[arg(long, value_name = "N", requires = "auto", default_value_t = 1, allow_negative_numbers = true)]
    #[arg(value_parser = values::number("--floors", 1..=MOST_FLOORS))]
    floors: u32,
    /// How well the autopilot fights [default: the campaign's]
    #[arg(long, value_name = "new|practised|expert")]
    grade: Option<Grade>,
    /// Roll your own dice for the heroes, and type them in
    #[arg(long, conflicts_with = "auto")]
    real_dice: bool,
    #[command(flatten)]
    floor: FloorOptions,
}

impl Play {
    pub fn run(self, context: &mut Context) -> Result<(), Error> {
        let Self { campaign, dungeon, afresh, auto, floors, grade, real_dice, floor } = self;
        if context.json && !auto {
            return Err(Error::JsonNeedsAuto);
        }
        let party = context.campaign(&campaign)?;
        let destination = match dungeon {
            Some(dungeon) => {
                let lock =
                    |blueprint: &Blueprint, seed| context.service.enter_dungeon_to_visit(&campaign, blueprint, seed);
                Destination::Dungeon(Arc::new(enter(context, &campaign, &dungeon, lock)?.dungeon.floor))
            }
            None => {
                let request = FloorRequest { afresh, ..floor.into_request(context, &party)? };
                match context.service.unfinished_dungeon(&campaign)? {
                    Some(floor) if request == FloorRequest::default() => Destination::Dungeon(floor),
                    _ => Destination::Endless(request),
                }
            }
        };
        let session = &mut terminal::progress::while_choosing(|progress| {
            context.service.play(&campaign, destination, context.seed, progress)
        })?;
        if session.game().progress.seed == context.seed.value() {
            context.show_seed()?;
        }
        session.apply(Command::Grade(grade))?;
        if real_dice {
            session.apply(Command::Seat { hero: None, seat: Seat::PlayerWithDice })?;
        }
        if auto { terminal::watch(session, floors, context.json) } else { terminal::play(session) }?;
        if grade.is_some() {
            // It is for this run, and the page goes by the campaign's.
            session.catch_up()?;
            session.apply(Command::Grade(None))?;
        }
        Ok(())
    }
}
