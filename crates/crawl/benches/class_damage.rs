//! Auto-plays floors with every class, and prints each one's `dpr` beside the damage that it really deals.
//!
//! `cargo bench --workspace --bench class_damage -- [FLOORS] [2024] [tuning] [actions]`. Each class plays `FLOORS` floors at
//! each level, in parties of four. The yardsticks of the estimate were set on the `tuning` seeds. Without that word
//! the seeds are others. `actions` also prints what each class spends its turns on.

use std::collections::BTreeMap;
use std::sync::Arc;

use balance::{Party, Settings};
use combat::Event as InFight;
use crawl::{Command, Destination, Event, Game, TripEnd};
use dungeon::{Floor, FloorRequest, Sources};
use rayon::prelude::*;
use rules::{Bestiary, Dice, Hero, HeroSpec, Ruleset, Stream};

const LEVELS: [u8; 4] = [1, 5, 11, 17];
const TUNING_SEEDS: u64 = 2_000_000;
const HELD_OUT_SEEDS: u64 = 9_000_000;
const PARTY_SIZE: usize = 4;
const TOLERANCE: f64 = 0.15;

/// What one hero did on one trip.
#[derive(Default)]
struct Record {
    class: String,
    dpr: f64,
    /// Dealt to monsters, after resistances, by the hero and whatever it summoned.
    damage: u32,
    /// Turns in a fight that it began above 0 hit points.
    turns: u32,
    fights: u32,
    actions: BTreeMap<String, u32>,
}

fn main() {
    let has = |word: &str| std::env::args().any(|argument| argument == word);
    let ruleset = Ruleset::EDITIONS[usize::from(has("2024"))];
    let floors: u64 =
        std::env::args().find_map(|argument| argument.parse().ok().filter(|&it| it != 2024)).unwrap_or(100);
    let first = if has("tuning") { TUNING_SEEDS } else { HELD_OUT_SEEDS };
    let settings = Settings::default();
    let sources = Sources { trials: 3, ..Sources::new(Bestiary::of(ruleset), &settings) };
    let play_level = |level| {
        (first..first + floors).into_par_iter().flat_map_iter(|seed| play(seed, level, ruleset, sources)).collect()
    };
    let records: [Vec<Record>; 4] = LEVELS.map(play_level);

    println!("| `dpr` / dealt |{}", LEVELS.map(|level| format!(" Level {level} |")).concat());
    println!("|---|---|---|---|---|");
    let mut within = 0;
    for class in Hero::classes() {
        let cells = records.each_ref().map(|records| {
            let own: Vec<&Record> = records.iter().filter(|record| record.class == class).collect();
            let dealt = f64::from(own.iter().map(|it| it.damage).sum::<u32>()) / turns(&own);
            let error = own[0].dpr / dealt - 1.0;
            within += usize::from(error.abs() <= TOLERANCE);
            format!(" {:.1} / {dealt:.1} ({:+.0}%) |", own[0].dpr, 100.0 * error)
        });
        println!("| {class} |{}", cells.concat());
    }
    println!("{within} of {} are within {:.0}%", LEVELS.len() * Hero::classes().count(), 100.0 * TOLERANCE);
    for (level, records) in LEVELS.iter().zip(&records).filter(|_| has("actions")) {
        for class in Hero::classes() {
            print_actions(&format!("{class} {level}"), &Vec::from_iter(records.iter().filter(|it| it.class == class)));
        }
    }
}

fn turns(records: &[&Record]) -> f64 {
    records.iter().map(|record| f64::from(record.turns)).sum()
}

fn print_actions(title: &str, records: &[&Record]) {
    let mut counts: BTreeMap<&str, u32> = BTreeMap::new();
    for (action, count) in records.iter().flat_map(|record| &record.actions) {
        *counts.entry(action).or_default() += count;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let trips = records.len() as f64;
    let most_used = counts.iter().take(14).map(|(action, count)| format!("{action} {:.1}", f64::from(*count) / trips));
    let fights = records.iter().map(|record| f64::from(record.fights)).sum::<f64>() / trips;
    println!(
        "{title}, a trip: {fights:.1} fights, {:.1} turns; {}",
        turns(records) / trips,
        Vec::from_iter(most_used).join(", ")
    );
}

/// Deals the classes out into parties, and sends each down one floor, which is rolled for the first of them.
fn play(seed: u64, level: u8, ruleset: Ruleset, sources: Sources<'_>) -> Vec<Record> {
    let mut classes = Vec::from_iter(Hero::classes().enumerate());
    Dice::seeded(seed, Stream::Layout, 0).shuffle(&mut classes);
    let enlist = |party: &mut [(usize, &str)]| {
        party.sort_unstable();
        let heroes: Vec<HeroSpec> = party.iter().map(|(_, class)| HeroSpec::new(class, level)).collect();
        Party::new(heroes.into(), ruleset).expect("every class has a ready-made hero")
    };
    let parties: Vec<Party> = classes.chunks_mut(PARTY_SIZE).map(enlist).collect();
    let floor = Game::new(parties[0].clone(), seed).roll_floor(&FloorRequest::default(), sources, (seed, 1));
    let floor = Arc::new(floor.expect("a floor can be rolled"));
    parties.iter().flat_map(|party| trip(party, &floor, seed, sources)).collect()
}

fn trip(party: &Party, floor: &Arc<Floor>, seed: u64, sources: Sources<'_>) -> Vec<Record> {
    let mut game = Game::new(party.clone(), seed);
    let mut command = Command::Visit { destination: Destination::Dungeon(Arc::clone(floor)), seed: None };
    let mut ledger = Ledger::new(party);
    loop {
        let events = game.apply(std::mem::replace(&mut command, Command::Auto), sources);
        let events = events.expect("the autopilot gives no order that is refused");
        events.iter().for_each(|event| ledger.note(event));
        if TripEnd::of(&events).is_some() {
            return ledger.records;
        }
    }
}

struct Ledger {
    records: Vec<Record>,
    /// The hero whose record each hero and each summoned creature counts toward.
    owners: BTreeMap<String, usize>,
    names: Vec<String>,
    is_fighting: bool,
}

impl Ledger {
    fn new(party: &Party) -> Self {
        let record = |member: balance::Member<'_>| Record {
            class: member.class.to_owned(),
            dpr: member.dpr,
            ..Record::default()
        };
        let names: Vec<String> = party.heroes.iter().map(|hero| hero.name().to_owned()).collect();
        let owners = names.iter().cloned().zip(0..).collect();
        Self { records: party.members().map(record).collect(), owners, names, is_fighting: false }
    }

    fn note(&mut self, event: &Event) {
        let hero = |name: &String| self.names.iter().position(|own| own == name);
        match event {
            Event::FightStarted { .. } => {
                self.is_fighting = true;
                self.records.iter_mut().for_each(|record| record.fights += 1);
            }
            Event::Combat(event) if self.is_fighting => match event {
                InFight::FightEnded { .. } => self.is_fighting = false,
                InFight::TurnStarted { creature, hit_points: 1.., .. } => {
                    hero(creature).into_iter().for_each(|hero| self.records[hero].turns += 1);
                }
                InFight::Summoned { creature, by, .. } => self.owners.extend(hero(by).map(|by| (creature.clone(), by))),
                InFight::Damaged { creature, by: Some(by), amount, .. } if !self.owners.contains_key(creature) => {
                    self.owners.get(by).into_iter().for_each(|&hero| self.records[hero].damage += u32::from(*amount));
                }
                InFight::Used { creature, action, slot, .. } if let Some(hero) = hero(creature) => {
                    let name = if *slot > 0 { format!("{action} {slot}:") } else { format!("{action}:") };
                    *self.records[hero].actions.entry(name).or_default() += 1;
                }
                InFight::Attack { attacker, action, .. } if let Some(hero) = hero(attacker) => {
                    *self.records[hero].actions.entry(format!("rolls of {action}:")).or_default() += 1;
                }
                _ => {}
            },
            _ => {}
        }
    }
}
