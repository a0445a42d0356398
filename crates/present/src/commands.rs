//! What the party may do between fights, and what it has left to do it with.

use crawl::{Command, Game, Habit, POTION_PRICE, selling_price};
use rules::Item;

use crate::mechanics::action_notes;
use crate::words::{aside, counted, joined};
use crate::{Line, Tone, square_name};

/// A command between fights.
pub fn describe_command(game: &Game, command: &Command) -> Line {
    let name = |hero: usize| game.party.heroes.get(hero).map_or("nobody", |hero| hero.name());
    let known = |item: &str| Item::of(game.party.profile.ruleset, item).ok();
    let (deed, note) = match *command {
        Command::Grade(_) => ("Change how well the autopilot fights".into(), ""),
        Command::Harshness(harshness) => (format!("Ask for {harshness} floors"), ""),
        Command::Use { hero, action, target } => {
            let remedies = game.remedies(hero);
            let power = remedies.iter().find(|power| power.id == action);
            let text = format!("{}: {} on {}", name(hero), power.map_or("", |power| &power.action.name), name(target));
            return Line::new(Tone::Plain, text)
                .because(power.map(|power| action_notes(&power.action)).unwrap_or_default());
        }
        Command::BuyPotion(hero) => {
            let line = Line::new(Tone::Plain, format!("Buy {} a potion of healing", name(hero)));
            return line.because([format!("{POTION_PRICE} gp")]);
        }
        Command::Buy { hero, ref item } => {
            return with_item(format!("Buy {} the {item}", name(hero)), known(item), Item::price);
        }
        Command::Sell { ref item, .. } => return with_item(format!("Sell the {item}"), known(item), selling_price),
        Command::Give { ref item, to: Some(hero), .. } => {
            let line = Line::new(Tone::Plain, format!("Give {} the {item}", name(hero)));
            return line.because(known(item).map(Item::about));
        }
        Command::Give { ref item, to: None, .. } => (format!("Put the {item} in the hoard"), ""),
        Command::LevelUp { hero, .. } => (format!("{} gains a level, as suggested", name(hero)), ""),
        Command::Prepare { hero, .. } => (format!("{} prepares spells", name(hero)), ""),
        Command::SpendHitDie(hero) => (format!("{} spends a hit die", name(hero)), ""),
        Command::Walk(square) => (format!("Walk to {}", square_name(square)), ""),
        Command::Explore => ("Explore further".into(), ""),
        Command::Sneak(true) => ("Sneak".into(), "may surprise monsters"),
        Command::Sneak(false) => ("Stop sneaking".into(), ""),
        Command::Listen(_) => ("Listen at the door".into(), ""),
        Command::Search => ("Search here".into(), "for traps and secret doors"),
        Command::PickLock(_) => ("Pick the nearest lock".into(), ""),
        Command::Force(_) => ("Force the nearest stuck or locked door".into(), "LOUD"),
        Command::Disarm(_) => ("Disarm the nearest trap".into(), "a bad failure springs it"),
        Command::ShortRest { .. } => ("Take a short rest".into(), "heal with hit dice"),
        Command::LongRest => ("Take a long rest".into(), "restores everything, and levels are gained"),
        Command::Descend if game.level().is_none() => ("Go down into the dungeon".into(), ""),
        Command::Descend => ("Take the stairs down".into(), ""),
        Command::Retreat if game.level().is_some_and(|level| level.exploration.cleared) => ("Go to town".into(), ""),
        Command::Retreat => ("Flee to town".into(), "safe, but the monsters come back"),
        Command::Improvise { ref action, .. } => (action.name.clone(), ""),
        Command::Forget { ref name, .. } => (format!("Take away {name}"), ""),
        Command::Rule { .. } | Command::Overrule(_) => ("The game master rules".into(), ""),
        Command::Say { hero, .. } => (format!("{} speaks", name(hero)), ""),
        Command::Habit { habit: Some(Habit::Autopilot), .. } => ("Stop asking: the autopilot decides".into(), ""),
        Command::Habit { habit: Some(Habit::Never), .. } => ("Stop asking: never do it".into(), ""),
        Command::Habit { habit: None, .. } => ("Ask about reactions again".into(), ""),
        Command::Auto
        | Command::Visit { .. }
        | Command::Resume { .. }
        | Command::Seat { .. }
        | Command::Choose(_)
        | Command::Roll(_) => ("Let the autopilot go on".into(), ""),
    };
    Line::new(Tone::Plain, deed).because([note])
}

fn with_item(deed: String, item: Option<&Item>, price: fn(&Item) -> u32) -> Line {
    let notes = item.into_iter().flat_map(|item| [format!("{} gp", price(item)), item.about().to_owned()]);
    Line::new(Tone::Plain, deed).because(notes)
}

/// Each hero's hit points, spell slots and potions between fights, and the party's gold.
pub fn party_status(game: &Game) -> String {
    let heroes = game.party.heroes.iter().zip(&game.progress.members).map(|(hero, member)| {
        let slots = (1..=9).filter(|&level| hero.creature.slots(level) > 0);
        let slots = joined(slots.map(|level| member.vitals.slots_left(&hero.creature, level)), "+");
        let slots = (!slots.is_empty()).then(|| format!("slots {slots}"));
        let potions: u32 = member.pack().map(|(_, count)| u32::from(count)).sum();
        let kit = slots.into_iter().chain((potions > 0).then(|| counted(potions, "potion")));
        format!("{} {}{}", hero.name(), crate::health(&hero.creature, &member.vitals), aside(kit))
    });
    joined(heroes.chain([format!("{} gp", game.progress.gold)]), ", ")
}
