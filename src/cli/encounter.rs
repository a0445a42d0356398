//! `encounter` and `simulate`.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use balance::{Budget, Difficulty, Forecast, Method, PartyStep, Role, Slot, Start, XpMethod, XpRating};
use clap::{ArgGroup, Args, Subcommand};
use indicatif::ProgressBar;
use present::words::{counted, percent};
use rayon::ThreadPoolBuilder;

use super::campaign::STAND_INS;
use super::context::PARTY_HELP;
use super::page::{Page, figure, rating, tenths, text};
use super::{Context, Error, values};
use crate::service::{Contender, Encounter, Fit, GroupView, Simulation, SimulationRequest};

const MONSTERS_HELP: &str = "A list like \"wight, 5 skeletons, 2x Zombie\"";
const MOST_THREADS: usize = 256;
/// A quicker simulation shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Find monsters that give a party a fight of some difficulty
    Build {
        #[arg(long, help = PARTY_HELP)]
        party: String,
        /// easy, medium, hard or deadly
        #[arg(long)]
        difficulty: Difficulty,
        /// Tags that the monsters must have
        #[arg(long, value_name = "A,B", value_delimiter = ',')]
        tags: Vec<String>,
        /// Any of leader, minion, brute, artillery, skirmisher and controller
        #[arg(long, value_name = "A,B", value_delimiter = ',')]
        roles: Vec<String>,
        /// Monsters that must appear
        #[arg(long, value_name = "MONSTERS", allow_hyphen_values = true)]
        with: Vec<String>,
        /// How the roster is chosen [default: budget]
        #[arg(long)]
        method: Option<Method>,
    },
    /// Rate a fight by forecast, by budget and by experience
    Rate {
        #[arg(long, help = PARTY_HELP)]
        party: String,
        #[arg(long, help = MONSTERS_HELP, allow_hyphen_values = true)]
        monsters: String,
    },
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("contender").args(["party", "side"]).required(true))]
pub struct Simulate {
    #[arg(long, help = PARTY_HELP)]
    party: Option<String>,
    /// Monsters to fight in the party's place
    #[arg(long, value_name = "MONSTERS", allow_hyphen_values = true)]
    side: Option<String>,
    #[arg(long, help = MONSTERS_HELP, allow_hyphen_values = true)]
    monsters: String,
    /// How many fights to play, up to 10000000
    #[arg(long, value_name = "N", default_value_t = 1_000, allow_negative_numbers = true)]
    #[arg(value_parser = values::number("--fights", 1..=SimulationRequest::MAX_FIGHTS))]
    fights: u32,
    /// How many threads play them, which never changes the result [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = values::number("--threads", 1..=MOST_THREADS))]
    threads: Option<usize>,
    /// The party starts at the door of a room, or everyone starts next to a foe
    #[arg(long, value_name = "room|adjacent", default_value_t)]
    start: Start,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<(), Error> {
        let Context { service, seed, .. } = context;
        let encounter = match self {
            Self::Build { party, difficulty, tags, roles, with, method } => {
                let roles = values::entries(roles).iter().map(|role| role.parse::<Role>()).collect::<Result<_, _>>()?;
                let slot = Slot { difficulty, tags: values::entries(tags), roles, pinned: with };
                service.build_encounter(context.party(&party)?, &slot, method, seed.value())?
            }
            Self::Rate { party, monsters } => {
                service.rate_encounter(context.party(&party)?, &monsters, seed.value())?
            }
        };
        context.show(&encounter, write_encounter)?;
        context.show_seed()
    }
}

impl Simulate {
    pub fn run(self, context: &Context) -> Result<(), Error> {
        context.require_content()?;
        let Self { party, side, monsters, fights, threads, start } = self;
        let contender = match party {
            Some(party) => Contender::Party(context.party(&party)?),
            None => Contender::Side(side.unwrap_or_default()),
        };
        let has_heroes = matches!(contender, Contender::Party(_));
        ThreadPoolBuilder::new().num_threads(threads.unwrap_or_default()).build_global()?;

        let bar = ProgressBar::new(fights.into());
        let played = AtomicU64::new(0);
        let progress = |batch: u32| {
            let before = played.fetch_add(batch.into(), Ordering::Relaxed);
            if bar.elapsed() > PATIENCE {
                bar.set_position(before);
            }
        };
        let request = SimulationRequest { contender, monsters, fights, start, seed: context.seed.value() };
        let simulation = context.service.simulate(request, progress);
        bar.finish_and_clear();
        context.show(&simulation?, |page, simulation| write_simulation(page, simulation, has_heroes))?;
        context.show_seed()
    }
}

fn write_encounter(page: &mut Page, encounter: &Encounter) {
    let row = |group: &GroupView| {
        let GroupView { name, count, role, cr, hp, ac, dpr, .. } = group;
        vec![figure(count), text(name), text(role), figure(cr), figure(hp), figure(ac), figure(format!("{dpr:.1}"))]
    };
    page.table(&["", "Monster", "Role", "CR", "HP", "AC", "DPR"], encounter.monsters.iter().map(row));
    let target = encounter.fit.as_ref().map(|fit| format!("Target for {}: {}.", fit.difficulty, budget(fit.target)));
    page.lines([format!("In all: {}.", budget(encounter.total))].into_iter().chain(target));
    write_misfit(page, "This roster", encounter.fit.as_ref());
    write_unmodelled(page, encounter.monsters.iter().map(|group| (&group.name, &group.unmodelled)));

    let ratings = [encounter.rating.forecast, encounter.rating.budget, encounter.rating.xp];
    page.table(&["By forecast", "By budget", "By XP"], [ratings.map(rating).into()]);
    let Forecast { fights, win_rate, cost, mean_rounds, down_rate, death_rate } = encounter.forecast;
    let [wins, cost, downs, deaths] = [win_rate, cost, down_rate, death_rate].map(share);
    page.lines([
        format!("In {fights} fights the party won {wins}, in {mean_rounds:.1} rounds, at a cost of {cost} of its hit points."),
        format!("A hero dropped in {downs} of them, and one died in {deaths}."),
        experience(encounter.xp),
    ]);
    write_caveats(page, encounter.stand_ins);
}

fn write_simulation(page: &mut Page, simulation: &Simulation, has_heroes: bool) {
    let Forecast { fights, win_rate, cost, mean_rounds, down_rate, death_rate } = simulation.forecast;
    let precisely = |share: f64| format!("{:.1}%", 100.0 * share);
    let rows = [
        ("Won", precisely(win_rate)),
        ("Cost in hit points", precisely(cost)),
        ("Rounds", format!("{mean_rounds:.2}")),
        ("Someone dropped", precisely(down_rate)),
        ("Someone died", precisely(death_rate)),
    ];
    let rows = rows.into_iter().map(|(name, value)| vec![text(name), figure(value)]);
    let verdict = vec![text("Rating"), rating(simulation.rating)];
    page.table(&[if has_heroes { "The party" } else { "The side" }, &counted(fights, "fight")], rows.chain([verdict]));
    write_unmodelled(page, &simulation.unmodelled);
    if has_heroes {
        write_caveats(page, simulation.stand_ins);
    }
}

/// What to bear in mind about the forecasts on a page.
pub fn write_caveats(page: &mut Page, stand_ins: bool) {
    let autopilot = "A forecast describes our autopilot playing the heroes, not the people at your table.";
    page.lines([autopilot].into_iter().chain(stand_ins.then_some(STAND_INS)));
}

/// Says what is in the way of a roster that fits, if anything is. `roster` starts the sentence.
pub fn write_misfit(page: &mut Page, roster: &str, fit: Option<&Fit>) {
    if let Some(obstacle) = fit.and_then(|fit| fit.obstacle.as_ref()) {
        page.lines(format!("{roster} is the nearest there is, and does not fit: {obstacle}").lines());
    }
}

/// Lists each monster's unmodelled abilities once, given its name and the abilities.
pub fn write_unmodelled<'a>(page: &mut Page, monsters: impl IntoIterator<Item = (&'a String, &'a Vec<String>)>) {
    let gaps: BTreeMap<_, _> = monsters.into_iter().filter(|(_, abilities)| !abilities.is_empty()).collect();
    page.lines(gaps.iter().map(|(name, abilities)| format!("Unmodelled in {name}: {}.", abilities.join("; "))));
}

pub fn share(share: f64) -> String {
    percent(share as f32)
}

fn budget(Budget { hp, dpr }: Budget) -> String {
    format!("{} HP and {} DPR", tenths(hp), tenths(dpr))
}

fn experience(XpRating { raw, adjusted, method, .. }: XpRating) -> String {
    match method {
        XpMethod::Thresholds { floors: [easy, medium, hard, deadly], multiplier, step } => {
            let step = match step {
                Some(PartyStep::SmallParty) => " (a step up, for fewer than three heroes)",
                Some(PartyStep::LargeParty) => " (a step down, for six heroes or more)",
                None => "",
            };
            let floors = format!("Easy starts at {easy}, medium {medium}, hard {hard}, deadly {deadly}.");
            format!("{raw} XP × {multiplier}{step} is {adjusted} adjusted XP. {floors}")
        }
        XpMethod::Budgets { ceilings: [low, moderate, high] } => {
            format!("{raw} XP. Low ends at {low}, moderate {moderate}, high {high}.")
        }
    }
}
