//! `simulate`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use balance::Start;
use clap::{ArgGroup, Args};
use present::square_name;
use present::words::{counted, joined, percent};
use rayon::ThreadPoolBuilder;
use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

use super::context::PARTY_HELP;
use super::encounter::MONSTERS_HELP;
use super::forecast::{PremiseFlags, write_caveats, write_forecast, write_unmodelled};
use super::page::{Page, note};
use super::{Context, Error, values};
use crate::service::{Contender, Opposition, Replay, Simulation, SimulationRequest};
use crate::terminal::progress::Bar;

const MOST_THREADS: usize = 256;

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("contender").args(["party", "side"]).required(true))]
#[command(group = ArgGroup::new("opposition").args(["monsters", "dungeon"]).required(true))]
pub struct Simulate {
    #[arg(long, help = PARTY_HELP)]
    party: Option<String>,
    /// Monsters to fight in the party's place
    #[arg(long, value_name = "MONSTERS", allow_hyphen_values = true)]
    side: Option<String>,
    #[arg(long, help = MONSTERS_HELP, allow_hyphen_values = true)]
    monsters: Option<String>,
    /// One of the campaign's locked dungeons, to fight in a room of it
    #[arg(long, value_name = "NAME", requires = "room")]
    dungeon: Option<String>,
    /// That room's id or name
    #[arg(long, conflicts_with = "monsters")]
    room: Option<String>,
    /// How many fights to play, up to 10000000
    #[arg(long, value_name = "N", default_value_t = 1_000, allow_negative_numbers = true)]
    #[arg(value_parser = values::number("--fights", 1..=SimulationRequest::MAX_FIGHTS))]
    fights: u32,
    /// Play only the fight of this number, and show its whole log
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = values::number("--replay", 1..=SimulationRequest::MAX_FIGHTS))]
    replay: Option<u32>,
    /// How many threads play them, which never changes the result [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = values::number("--threads", 1..=MOST_THREADS))]
    threads: Option<usize>,
    /// The party starts at the door of a room, or everyone starts next to a foe
    #[arg(long, value_name = "room|adjacent", default_value_t)]
    start: Start,
    #[command(flatten)]
    premises: PremiseFlags,
}

impl Simulate {
    pub fn run(self, context: &Context) -> Result<(), Error> {
        let Self { party, side, monsters, dungeon, room, fights, replay, threads, start, premises } = self;
        let contender = match party {
            Some(party) => Contender::Party(context.party(&party)?),
            None => Contender::Side(side.unwrap_or_default(), context.ruleset()),
        };
        let opposition = match dungeon.zip(room) {
            Some((dungeon, room)) => Opposition::Room { dungeon, room },
            None => Opposition::Monsters(monsters.unwrap_or_default()),
        };
        let (premises, seed) = (premises.into(), context.seed.value());
        let request = SimulationRequest { contender, opposition, start, premises, seed };
        if let Some(fight) = replay {
            context.show(&context.service.replay(request, fight)?, write_replay)?;
            return context.show_seed();
        }
        ThreadPoolBuilder::new().num_threads(threads.unwrap_or_default()).build_global()?;
        simulate(context, request, fights)
    }
}

/// Ctrl-C stops it early, and the figures are then those of the fights so far.
fn simulate(context: &Context, request: SimulationRequest, fights: u32) -> Result<(), Error> {
    let interrupted = Arc::new(AtomicBool::new(false));
    // The first handler ends the program on a second Ctrl-C. Where neither can be set, so does the first Ctrl-C.
    _ = flag::register_conditional_default(SIGINT, Arc::clone(&interrupted))
        .and_then(|_| flag::register(SIGINT, Arc::clone(&interrupted)));

    let bar = Bar::new(fights, "{wide_bar} {human_pos} of {human_len} fights, {eta} to go");
    let go_on = |begun: u32| {
        bar.reach(begun);
        !interrupted.load(Ordering::Relaxed)
    };
    let has_heroes = matches!(request.contender, Contender::Party(_));
    let simulation = context.service.simulate(request, fights, go_on)?;
    drop(bar);
    context.show(&simulation, |page, simulation| write_simulation(page, simulation, has_heroes))?;
    context.show_seed()?;
    if interrupted.load(Ordering::Relaxed) {
        note(&format!("Stopped after {} of {fights}.", counted(simulation.forecast.fights, "fight")));
        // A script that is running this must stop too.
        low_level::emulate_default_handler(SIGINT)?;
    }
    Ok(())
}

fn write_simulation(page: &mut Page, simulation: &Simulation, has_heroes: bool) {
    let Simulation { forecast, rating, stand_ins, unmodelled } = simulation;
    write_forecast(page, forecast, has_heroes);
    let costliest = |fight| format!("To read the costliest fight, add --replay {fight} with the same seed.");
    let costliest = forecast.spread.map(|spread| costliest(spread.costliest_fight));
    page.lines([format!("Rating: {rating}.")].into_iter().chain(costliest));
    write_unmodelled(page, unmodelled);
    if has_heroes {
        write_caveats(page, *stand_ins);
    }
}

fn write_replay(page: &mut Page, Replay { fight, cost, places, events, heroes, .. }: &Replay) {
    let places = places.iter().map(|place| format!("{} at {}", place.name, square_name(place.square)));
    page.line(format!("Fight {fight} begins with {}.", joined(places, ", ")));
    page.lines(present::narrate(events, heroes).iter().map(ToString::to_string));
    page.line(format!("It cost {} of the party's hit points.", percent(*cost)));
}
