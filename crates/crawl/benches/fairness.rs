//! Rolls first floors for random parties, forecasts each, plays it for real, and prints how fair and how quick it was.
//!
//! `cargo bench --workspace --bench fairness -- [FLOORS] [2024] [tuning] [each]`. The constants that choose floors were set on
//! the `tuning` seeds. Without that word the seeds are others. `each` prints a line for every floor.

use std::sync::Arc;
use std::time::Instant;

use balance::{Challengers, Conditions, Party, Rating, Settings, Stage};
use crawl::{Command, Day, DayForecast, Destination, Game, TripEnd};
use dungeon::{Floor, FloorRequest, Sources};
use rules::{Bestiary, Dice, Hero, HeroSpec, Ruleset, Stream};

const TUNING_SEEDS: u64 = 1_000_000;
const HELD_OUT_SEEDS: u64 = 7_000_000;
/// The real trips that are made to each floor, and the fights that are played to rate each of its rooms.
const TRIPS: u64 = 4;
const FIGHTS: u32 = 64;

struct Sample {
    level: u8,
    size: usize,
    day: DayForecast,
    trips: Vec<TripEnd>,
    /// What each room costs the party when it is fresh.
    costs: Vec<f64>,
    eased: bool,
    seconds: f64,
}

fn main() {
    let has = |word: &str| std::env::args().any(|argument| argument == word);
    let floors: u64 =
        std::env::args().find_map(|argument| argument.parse().ok().filter(|&it| it != 2024)).unwrap_or(1_000);
    let first = if has("tuning") { TUNING_SEEDS } else { HELD_OUT_SEEDS };
    let settings = Settings::default();
    let sources = Sources::new(Bestiary::of(Ruleset::EDITIONS[usize::from(has("2024"))]), &settings);

    // Each run of 120 seeds has every level at every size, and any shorter run has a spread of both.
    let level = |index: u64| 1 + ((index * 7 + index / 60) % u64::from(rules::MAX_LEVEL)) as u8;
    let all: Vec<Sample> = (0..floors)
        .map(|index| sample(first + index, level(index), 1 + index as usize % 6, sources, has("each")))
        .collect();
    let pairs: Vec<Sample> =
        (0..floors.div_ceil(8)).map(|index| sample(first + floors + index, 1, 2, sources, has("each"))).collect();

    println!("| Parties | Floors | Cleared | Retreated | Wiped out | Forecast | Room's cost | In the day | Rooms |");
    println!("|---|---|---|---|---|---|---|---|---|");
    let those = |suits: fn(&Sample) -> bool| all.iter().filter(|sample| suits(sample)).collect::<Vec<_>>();
    row("All", &those(|_| true));
    row("Three to six heroes", &those(|sample| sample.size >= 3));
    row("One or two heroes", &those(|sample| sample.size < 3));
    row("Levels 1 to 4", &those(|sample| sample.level < 5));
    row("Levels 5 to 10", &those(|sample| (5..=10).contains(&sample.level)));
    row("Levels 11 to 20", &those(|sample| sample.level > 10));
    row("Two heroes of level 1, apart", &pairs.iter().collect::<Vec<_>>());

    for (name, samples) in [("eased", those(|sample| sample.eased)), ("not eased", those(|sample| !sample.eased))] {
        let ratings = || samples.iter().flat_map(|sample| &sample.costs).map(|&cost| Rating::of_cost(cost));
        let share = |rating: &Rating| format!("{rating} {:.0}%", percent(ratings().map(|own| own == *rating)));
        let shares: Vec<String> = Rating::ALL.iter().map(share).collect();
        println!("Rooms of the {} floors that are {name}: {}", samples.len(), shares.join(", "));
    }
    println!("A floor with its forecast, on {} threads:", rayon::current_num_threads());
    for (name, samples) in [("to level 10", those(|it| it.level <= 10)), ("above", those(|it| it.level > 10))] {
        let mut times: Vec<f64> = samples.iter().map(|sample| sample.seconds).collect();
        times.sort_by(f64::total_cmp);
        if let Some(longest) = times.last() {
            let [median, high] = [50, 95].map(|percentile| times[times.len() * percentile / 100]);
            println!("  {name}: median {median:.2} s, 95th percentile {high:.2} s, longest {longest:.2} s");
        }
    }
}

fn sample(seed: u64, level: u8, size: usize, sources: Sources<'_>, prints: bool) -> Sample {
    let (mut dice, classes) = (Dice::seeded(seed, Stream::Layout, 0), Vec::from_iter(Hero::classes()));
    let list: Vec<String> = (0..size).map(|_| format!("{} {level}", classes[dice.below(classes.len())])).collect();
    let heroes = HeroSpec::parse_list(&list.join(", ")).expect("they are classes");
    let party = Party::new(heroes.into(), sources.bestiary.ruleset()).expect("every class has a ready-made hero");
    let game = Game::new(party.clone(), seed);

    let start = Instant::now();
    let floor = game.roll_floor(&FloorRequest::default(), sources, (seed, 1));
    let floor = Arc::new(floor.unwrap_or_else(|refusal| panic!("seed {seed}, {list:?}: {refusal}")));
    let day = Day::new(&game, Arc::clone(&floor), sources).forecast(seed, |_| {}).expect("a day can be played");
    let seconds = start.elapsed().as_secs_f64();

    let trips = (0..TRIPS).map(|trip| play(Game::new(party.clone(), seed * TRIPS + trip), &floor, sources)).collect();
    let table = floor.encounter_table.as_ref().expect("a random floor has a table");
    let costs = costs(&floor, &party, !seed);
    if prints {
        let (cost, rows) = (100.0 * mean(costs.iter().copied()), table.lines().collect::<Vec<_>>().join("; "));
        let [clear, wipe] = [day.clear_rate, day.wipe_rate].map(|rate| 100.0 * rate);
        let heroes = list.join(", ");
        println!(
            "{seed} {seconds:.2} s, clear {clear:.0}, wipe {wipe:.0}, {} x {cost:.0}: {heroes}: {rows}",
            costs.len()
        );
    }
    Sample { level, size, day, trips, costs, eased: table.eased, seconds }
}

/// One trip, by the commands that `play --auto` gives.
fn play(mut game: Game, floor: &Arc<Floor>, sources: Sources<'_>) -> TripEnd {
    let mut command = Command::Visit { destination: Destination::Dungeon(Arc::clone(floor)), seed: None };
    loop {
        let events = game.apply(std::mem::replace(&mut command, Command::Auto), sources);
        if let Some(end) = TripEnd::of(&events.expect("the autopilot gives no order that is refused")) {
            return end;
        }
    }
}

fn costs(floor: &Floor, party: &Party, seed: u64) -> Vec<f64> {
    let cost = |(index, room): (usize, &dungeon::Room)| {
        let groups = room.stock.as_ref()?.roster().to_groups();
        let venue = Some(floor.venue(index));
        let stage = Stage::new(Challengers::Heroes(&party.heroes), Conditions { venue, ..Conditions::of(party) });
        Some(stage.and_then(|mut stage| stage.against(&groups)).expect("it fits").forecast(seed, FIGHTS).cost)
    };
    floor.rooms.iter().enumerate().filter_map(cost).collect()
}

fn row(name: &str, samples: &[&Sample]) {
    if samples.is_empty() {
        return;
    }
    let trips = || samples.iter().flat_map(|sample| &sample.trips);
    let [cleared, retreated, wiped] =
        [TripEnd::Cleared, TripEnd::Retreated, TripEnd::Wiped].map(|end| percent(trips().map(|&own| own == end)));
    let forecast = |rate: fn(&DayForecast) -> f64| 100.0 * mean(samples.iter().map(|sample| rate(&sample.day)));
    let [clear, retreat, wipe] =
        [forecast(|day| day.clear_rate), forecast(|day| day.retreat_rate), forecast(|day| day.wipe_rate)];
    let cost = 100.0 * mean(samples.iter().flat_map(|sample| sample.costs.iter().copied()));
    let met = samples.iter().flat_map(|sample| &sample.day.rooms).filter(|room| room.reach_rate > 0.0);
    let in_the_day = 100.0 * mean(met.map(|room| room.cost));
    let rooms = mean(samples.iter().map(|sample| sample.costs.len() as f64));
    println!(
        "| {name} | {} | {cleared:.1}% | {retreated:.1}% | {wiped:.1}% | {clear:.1}, {retreat:.1}, {wipe:.1} | {cost:.1}% | {in_the_day:.1}% | {rooms:.1} |",
        samples.len()
    );
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

fn percent(cases: impl Iterator<Item = bool>) -> f64 {
    100.0 * mean(cases.map(|holds| f64::from(u8::from(holds))))
}
