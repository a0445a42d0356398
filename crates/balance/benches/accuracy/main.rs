//! Builds fights for random parties by forecast, by budget and by XP, and replays each on fresh dice.
//!
//! `cargo bench --workspace --bench accuracy -- [REQUESTS] [--2024] [--tuning] [--stand-ins] [--rosters] [--variety]`
//!
//! The requests are held out, and the plot is written to `docs/`. Tune the search only with `--tuning`, which draws
//! other requests. `--stand-ins` plays bare profiles in place of heroes. None of the three writes the plot.
//! `--variety` counts instead the different rosters that twenty seeds give each request.

mod plot;

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt;
use std::path::Path;
use std::time::{Duration, Instant};

use balance::{
    Builder, Built, Challengers, Conditions, Difficulty, Forecast, Limits, Matchup, Method, Party, Profile, Rating,
    Slot, Stage, Tuning, XpMethod,
};
use rules::{Bestiary, Dice, Hero, HeroSpec, MAX_LEVEL, Ruleset, Stream};

const HELD_OUT_SEED: u64 = 20_140_819;
const TUNING_SEED: u64 = 1;
const USUAL_REQUESTS: u64 = 100;
const MOST_HEROES: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Way {
    Forecast,
    Budget,
    Xp,
}

impl Way {
    const ALL: [Self; 3] = [Self::Forecast, Self::Budget, Self::Xp];

    fn name(self) -> &'static str {
        ["Forecast", "Budget", "XP"][self as usize]
    }

    /// The dice's own error matters only beside a small one.
    fn replays(self) -> u32 {
        if self == Self::Forecast { 1_000 } else { 200 }
    }
}

struct Request {
    party: Party,
    difficulty: Difficulty,
    seed: u64,
}

/// What one way of building made of one request.
struct Shot {
    level: u8,
    difficulty: Difficulty,
    built: Built,
    /// With the forecast that is shown beside it.
    time: Duration,
    replayed: Forecast,
}

impl Shot {
    fn is_in_band(&self) -> bool {
        Rating::of_cost(self.replayed.cost) == Rating::from(self.difficulty)
    }

    /// In points of the party's hit points.
    fn error(&self) -> f64 {
        100.0 * (self.replayed.cost - Tuning::default().aim(self.difficulty)).abs()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [revised, tuning, stand_ins, rosters, variety] =
        ["--2024", "--tuning", "--stand-ins", "--rosters", "--variety"]
            .map(|flag| arguments.iter().any(|argument| argument == flag));
    let requests = arguments.iter().find_map(|argument| argument.parse().ok()).unwrap_or(USUAL_REQUESTS).max(1);

    let seed = if tuning { TUNING_SEED } else { HELD_OUT_SEED };
    let ruleset = Ruleset::EDITIONS[usize::from(revised)];
    let draw = |number| Request::draw(ruleset, stand_ins, &mut Dice::seeded(seed, Stream::Layout, number));
    let drawn = (0..requests).map(draw).collect::<Result<Vec<_>, _>>()?;
    if variety {
        return count_rosters(&drawn);
    }

    let mut shots = Way::ALL.map(|way| (way, Vec::new()));
    for request in &drawn {
        for (way, shots) in &mut shots {
            let shot = request.shoot(*way)?;
            if rosters && *way == Way::Forecast {
                println!("{request}: {shot}");
            }
            shots.push(shot);
        }
    }

    println!("{requests} requests on {} threads\n", rayon::current_num_threads());
    println!(
        "| Method | In band | Mean error, in points | 3 to 5 rounds | Fights to build | Levels 1–10 | Levels 11–20 |"
    );
    println!("|---|---|---|---|---|---|---|");
    shots.iter().for_each(|(way, shots)| println!("{}", row(*way, shots)));
    println!("\nTimes are the median and the 95th percentile.");
    if !revised && !tuning && !stand_ins {
        std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/accuracy.svg"), plot::draw(&shots))?;
    }
    Ok(())
}

impl Request {
    fn draw(ruleset: Ruleset, stand_ins: bool, dice: &mut Dice) -> Result<Self, Box<dyn Error>> {
        let level = dice.roll(MAX_LEVEL);
        let (size, classes) = (1 + dice.below(MOST_HEROES), Hero::classes().collect::<Vec<_>>());
        let (difficulty, seed) = (Difficulty::ALL[dice.below(Difficulty::ALL.len())], dice.below(1 << 31) as u64);
        let party = if stand_ins {
            Party::from_profile(Profile { ruleset, ..Profile::typical(level, size as u8) })
        } else {
            let heroes = (0..size).map(|_| format!("{} {level}", classes[dice.below(classes.len())]));
            Party::new(HeroSpec::parse_list(&heroes.collect::<Vec<_>>().join(", "))?.into(), ruleset)
        };
        Ok(Self { party: party?, difficulty, seed })
    }

    fn build(&self, way: Way, seed: u64) -> Result<(Built, Matchup), Box<dyn Error>> {
        let Self { party, difficulty, .. } = self;
        let (bestiary, slot, tuning) =
            (Bestiary::of(party.profile.ruleset), Slot::from(*difficulty), Tuning::default());
        let builder = Builder::new(bestiary, party, &slot, Limits::default(), &tuning)?;
        let stage = &mut Stage::new(Challengers::Heroes(&party.heroes), Conditions::of(party))?;
        let dice = &mut Dice::seeded(seed, Stream::Stocking, 0);
        let built = match way {
            Way::Forecast => builder.build(Method::Forecast, stage, dice)?,
            Way::Budget => builder.build(Method::Budget, stage, dice)?,
            Way::Xp => by_experience(&builder, *difficulty, dice),
        };
        let matchup = stage.against(&built.rated.roster.to_groups())?;
        Ok((built, matchup))
    }

    fn shoot(&self, way: Way) -> Result<Shot, Box<dyn Error>> {
        let Self { party, difficulty, seed } = self;
        let start = Instant::now();
        let (built, matchup) = self.build(way, *seed)?;
        std::hint::black_box(matchup.forecast(*seed, Forecast::FIGHTS_TO_RATE));
        let time = start.elapsed();
        let replayed = matchup.forecast(!seed, way.replays());
        Ok(Shot { level: party.profile.apl as u8, difficulty: *difficulty, built, time, replayed })
    }
}

/// The roster nearest the middle of the difficulty's band of adjusted XP, of those that the same knapsack offers.
fn by_experience(builder: &Builder<'_>, difficulty: Difficulty, dice: &mut Dice) -> Built {
    const TRIES: usize = 12;
    let excess = |built: &Built| {
        let floors = match built.rated.xp.method {
            XpMethod::Thresholds { floors, .. } => floors,
            // Low has no floor. It is taken to begin at half its ceiling.
            XpMethod::Budgets { ceilings: [low, moderate, high] } => [low / 2, low, moderate, high],
        };
        let floor = f64::from(floors[difficulty as usize]);
        // Deadly has no ceiling. It is taken to be as wide as Hard is, about half its floor.
        let ceiling = floors.get(difficulty as usize + 1).map_or(1.5 * floor, |&next| next.into());
        built.rated.xp.adjusted.max(1.0) / floor.midpoint(ceiling)
    };
    let first = builder.meet(builder.target(), dice);
    let next = |last: &Built| Some(builder.meet(last.target * excess(last).powf(-0.4), dice));
    let tries = std::iter::successors(Some(first), next).take(TRIES);
    tries.min_by(|a, b| excess(a).ln().abs().total_cmp(&excess(b).ln().abs())).expect("there is a first try")
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let classes: Vec<&str> = self.party.heroes.iter().map(|hero| hero.class.as_str()).collect();
        write!(f, "Level {} {}, {}", self.party.profile.apl, classes.join(" "), self.difficulty)
    }
}

impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { built, time, replayed: Forecast { cost, mean_rounds, .. }, .. } = self;
        let Built { rated, fights, .. } = built;
        write!(f, "{}; cost {cost:.3}, {mean_rounds:.1} rounds, {fights} fights, {time:.0?}", rated.roster)?;
        let notes = [(self.is_in_band(), "out of band"), (built.fits(), "marked as not fitting")];
        notes.iter().filter(|(is_well, _)| !is_well).try_for_each(|(_, note)| write!(f, "; {note}"))
    }
}

fn count_rosters(requests: &[Request]) -> Result<(), Box<dyn Error>> {
    let mut varied = 0;
    for request in requests {
        let roster = |seed| request.build(Way::Forecast, seed).map(|(built, _)| built.rated.roster.to_string());
        let rosters = (request.seed..).take(20).map(roster).collect::<Result<BTreeSet<_>, _>>()?.len();
        varied += usize::from(rosters >= 15);
        println!("{request}: {rosters}");
    }
    println!("\n{varied} of {} requests have at least 15 different rosters in 20 seeds.", requests.len());
    Ok(())
}

fn row(way: Way, shots: &[Shot]) -> String {
    let times = |high: bool| {
        let mut times: Vec<Duration> =
            shots.iter().filter(|shot| (shot.level > 10) == high).map(|shot| shot.time).collect();
        times.sort();
        let percentile = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1].as_millis();
        if times.is_empty() { "none".to_owned() } else { format!("{} and {} ms", percentile(50), percentile(95)) }
    };
    format!(
        "| {} | {:.1}% | {:.1} | {:.0}% | {:.0} | {} | {} |",
        way.name(),
        percent(shots, Shot::is_in_band),
        mean(shots, Shot::error),
        percent(shots, |shot| (3.0..=5.0).contains(&shot.replayed.mean_rounds)),
        mean(shots, |shot| shot.built.fights.into()),
        times(false),
        times(true),
    )
}

fn mean(shots: &[Shot], figure: impl Fn(&Shot) -> f64) -> f64 {
    shots.iter().map(figure).sum::<f64>() / shots.len() as f64
}

fn percent(shots: &[Shot], holds: impl Fn(&Shot) -> bool) -> f64 {
    mean(shots, |shot| if holds(shot) { 100.0 } else { 0.0 })
}
