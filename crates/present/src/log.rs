//! The game's events as lines that someone who has never played can follow.

pub(crate) mod dice;
mod fight;
mod intervention;
mod narrator;
mod ruling;

use combat::Shift;
use crawl::{Event, Finding, PlacedMonster, StockRoll};
use dungeon::Treasure;
use rules::{Hero, Pick};

use crate::floor_text::loot;
use crate::words::{aside, counted, joined, percent, roll_call};
use crate::{Line, Tone, square_name};

/// Tells what the party saw of one or more commands. News is good or bad as it is for these heroes.
pub fn narrate(events: &[Event], heroes: &[Hero]) -> Vec<Line> {
    narrate_all(&crawl::as_seen(events), heroes)
}

/// Tells what the party did not see as well.
pub fn narrate_all(events: &[Event], heroes: &[Hero]) -> Vec<Line> {
    let events: Vec<Event> = events.iter().filter(|event| !matches!(event, Event::Unseen { .. })).cloned().collect();
    let heroes: Vec<&str> = heroes.iter().map(Hero::name).collect();
    let same_kind = |a: &Event, b: &Event| {
        matches!(
            (a, b),
            (Event::Combat(_), Event::Combat(_))
                | (Event::RoomAlerted { .. }, Event::RoomAlerted { .. })
                | (Event::Walked { .. }, Event::DoorOpened { .. })
        )
    };
    let tell_run = |run: &[Event]| {
        let fought = run.iter().filter_map(|event| if let Event::Combat(event) = event { Some(event) } else { None });
        match run {
            [Event::Combat(_), ..] => fight::narrate(&fought.collect::<Vec<_>>(), &heroes),
            [.., last] => tell(last),
            [] => Vec::new(),
        }
    };
    events.chunk_by(same_kind).flat_map(tell_run).collect()
}

fn tell(event: &Event) -> Vec<Line> {
    let one = |tone: Tone, text: &str| vec![Line::new(tone, text)];
    let attempt = |success: bool, done: String, failed: String| match success {
        true => one(Tone::Good, &done),
        false => one(Tone::Plain, &failed),
    };
    match event {
        Event::FloorEntered { name, theme, eased, .. } => {
            let heading = Line::new(Tone::Heading, format!("The party enters {name}{}.", aside(theme)));
            let note = "The floor leans to easy fights, so that the party can last the day.";
            [heading].into_iter().chain(eased.then(|| Line::new(Tone::Notable, note))).collect()
        }
        Event::Walked { to, feet } => one(Tone::Quiet, &format!("The party walks {feet} ft to {}.", square_name(*to))),
        Event::DoorOpened { square } => one(Tone::Quiet, &format!("The door at {} opens.", square_name(*square))),
        Event::RoomEntered { name, description, .. } => one(Tone::Notable, format!("{name}. {description}").trim_end()),
        Event::Sneaking { sneaking: true } => one(Tone::Plain, "The party sneaks, hoping to surprise what it meets."),
        Event::Sneaking { sneaking: false } => one(Tone::Plain, "The party stops sneaking."),
        Event::Listened { hero, heard: 0 } => one(Tone::Plain, &format!("{hero} listens, and hears nothing.")),
        Event::Listened { hero, heard } => {
            one(Tone::Notable, &format!("{hero} hears {} beyond the door.", counted(heard, "creature")))
        }
        Event::NothingFound => one(Tone::Plain, "The search turns up nothing."),
        Event::Found { hero, what, square, passive_perception } => {
            let what = match what {
                Finding::Trap(name) => format!("a trap ({name})"),
                Finding::SecretDoor => "a secret door".to_owned(),
            };
            let line = Line::new(Tone::Good, format!("{hero} finds {what} at {}.", square_name(*square)));
            vec![line.because(passive_perception.map(|score| format!("passive Perception {score}")))]
        }
        Event::LockPicked { hero, success, .. } => {
            attempt(*success, format!("{hero} picks the lock."), format!("The lock is too much for {hero} today."))
        }
        Event::DoorForced { hero, success, .. } => attempt(
            *success,
            format!("{hero} forces the door with a crash."),
            format!("{hero} slams into the door, and it holds."),
        ),
        Event::TrapDisarmed { hero, trap, success } => {
            attempt(*success, format!("{hero} disarms the trap ({trap})."), format!("{hero} fails to disarm the trap."))
        }
        Event::TrapSprung { hero, trap } => one(Tone::Bad, &format!("{hero} sets off a trap: {trap}!")),
        Event::TreasureFound { gold, potions } => {
            one(Tone::Good, &format!("The party finds {}.", loot(Treasure { gold: *gold, potions: *potions })))
        }
        Event::FightStarted { name, alerted, monsters, roll, .. } => {
            muster(&format!("A fight in {name}"), *alerted, monsters, roll.as_ref())
        }
        Event::RoomJoined { name, alerted, monsters, roll, .. } => {
            muster(&format!("More join from {name}"), *alerted, monsters, roll.as_ref())
        }
        Event::NoiseCarried => {
            let line = Line::new(Tone::Notable, "The noise carries. Anything in the next rooms is alerted.");
            vec![line.because(["alerted monsters cannot be surprised, and hold an attack for their door"])]
        }
        Event::RoomAlerted { .. } => one(Tone::Bad, "Monsters nearby have heard it."),
        Event::SilentKill => {
            let line = Line::new(Tone::Good, "Nobody else heard a thing.");
            vec![line.because(["all were surprised and fell before acting, and nothing loud was done"])]
        }
        Event::OddsCollapsed { win_rate } => {
            let chance = percent(*win_rate);
            one(Tone::Bad, &format!("This is going badly: about {chance} to win. It may be time to flee."))
        }
        Event::RunningForTheEntrance => one(Tone::Notable, "The party runs for the way out!"),
        Event::ExperienceGained { each, total } => {
            vec![Line::new(Tone::Good, format!("Each hero gains {each} XP.")).because([format!("{total} in all")])]
        }
        Event::ShortRest { left } => one(Tone::Notable, &format!("The party takes a short rest ({left} more today).")),
        Event::CameRound { hero } => one(Tone::Good, &format!("{hero} comes round with 1 hit point.")),
        Event::LongRest => one(Tone::Good, "After a long rest, hit points and spells are back."),
        Event::LevelEarned { hero, level } => one(Tone::Good, &format!("{hero} is ready for level {level}.")),
        Event::ItemFound { item, about } => {
            vec![Line::new(Tone::Good, format!("With it lies a magic item: {item}.")).because([about])]
        }
        Event::ItemGiven { item, hero: Some(hero) } => one(Tone::Plain, &format!("{hero} takes the {item}.")),
        Event::ItemGiven { item, hero: None } => one(Tone::Plain, &format!("The {item} goes in the party's hoard.")),
        Event::ItemBought { hero, item, price, gold } => {
            one(Tone::Plain, &format!("{hero} buys the {item} for {price} gp ({gold} gp left)."))
        }
        Event::ItemSold { item, price, gold } => {
            one(Tone::Plain, &format!("The {item} sells for {price} gp ({gold} gp in all)."))
        }
        Event::SpellsPrepared { hero, spells } => {
            vec![Line::new(Tone::Plain, format!("{hero} prepares spells.")).because([joined(spells, ", ")])]
        }
        Event::LevelGained { hero, level } => one(Tone::Good, &format!("{hero} reaches level {level}!")),
        Event::FloorCleared { .. } => one(Tone::Heading, "Every monster here is defeated. The floor is cleared!"),
        Event::Fled => one(Tone::Notable, "The party leaves the floor uncleared."),
        Event::Wiped => one(Tone::Bad, "Every hero is down, and the trip is over."),
        Event::TownReached => one(Tone::Heading, "The party is back in town."),
        Event::HeroReplaced { hero } => one(Tone::Notable, &format!("A new {hero} takes the place of the dead one.")),
        Event::Restocked { depth } => one(Tone::Notable, &format!("Meanwhile, monsters move back into floor {depth}.")),
        Event::PotionBought { hero, price, gold } => {
            one(Tone::Plain, &format!("{hero} buys a potion of healing for {price} gp ({gold} gp left)."))
        }
        Event::Said { hero, text } => one(Tone::Notable, &format!("{hero}: “{text}”")),
        Event::Ruled { creature, ruling, hit_points } => vec![ruling::ruled(creature, *ruling, *hit_points)],
        Event::TriedAgain { round } => one(Tone::Heading, &format!("Back to round {round}, to try again")),
        Event::Overruled { creature, round } => vec![ruling::overruled(creature.as_deref(), *round)],
        Event::Sighted { creature, was } => {
            one(Tone::Quiet, &format!("The party sees {was}, and knows it as {creature}."))
        }
        Event::Unseen { .. } => Vec::new(),
        Event::Combat(event) => fight::narrate(&[event], &[]),
    }
}

/// Who is in a room, and the dice that put them there.
fn muster(heading: &str, alerted: bool, monsters: &[PlacedMonster], roll: Option<&StockRoll>) -> Vec<Line> {
    let names: Vec<String> = monsters.iter().map(|monster| monster.name.clone()).collect();
    let table = roll.map(|StockRoll { row, roll }| {
        let pick = roll.picks.last().and_then(|&pick| dice::pick(pick));
        format!("encounter table{}: {row}", aside(pick))
    });
    let mut lines = vec![Line::new(Tone::Heading, format!("{heading}: {}!", roll_call(&names))).because(table)];
    // A lesson puts its monsters in place with no dice.
    if let Some(first) = monsters.first().filter(|first| first.rolls.column.die.or(first.rolls.row.die).is_some()) {
        let die = |pick: Pick| pick.die.map_or("no die".to_owned(), |die| format!("d{die}"));
        let dice = format!("column {}, row {}", die(first.rolls.column), die(first.rolls.row));
        let squares = joined(monsters.iter().map(|monster| square_name(monster.square)), ", ");
        let line = Line::new(Tone::Quiet, format!("The dice place them at {squares}."));
        lines.push(line.because([format!("{dice}: {}", joined(monsters.iter().map(placement), " "))]));
    }
    lines.extend(alerted.then(|| Line::new(Tone::Bad, "They heard the party coming, and each holds an attack ready.")));
    lines
}

fn placement(PlacedMonster { rolls, .. }: &PlacedMonster) -> String {
    let shift = rolls.shift.map(|shift| match shift {
        Shift::Toward(direction) => format!("taken, so {direction} by a d8"),
        Shift::Anywhere => "taken, so any free square".to_owned(),
    });
    format!("{},{}{}", rolls.column.number, rolls.row.number, aside(shift))
}
