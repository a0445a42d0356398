//! The party's decisions between fights, and in town.

use combat::Square;
use crawl::{Command, Game, Refusal};
use present::{Line, Tone, party_status, read_square};
use rules::{Item, base_and_variant};
use table::Topic;

use super::menu::{Entry, Intent, Menu};
use super::names::Names;
use super::order::{CrawlVerb, take_slot};
use super::{Puzzled, gear, growth};

pub fn heroes(game: &Game) -> Names<usize> {
    Names::new("hero", game.party.heroes.iter().map(|hero| hero.name()).zip(0..))
}

/// What the game would accept now, with the autopilot's suggestion first.
pub fn menu(game: &Game) -> Menu {
    let is_hurt = wounded(game).next().is_some();
    let cleared = game.level().is_some_and(|level| level.exploration.cleared);
    let usual = [
        Some(Command::Explore),
        game.can_listen_here().then_some(Command::Listen(None)),
        Some(Command::Search),
        Some(Command::PickLock(None)),
        Some(Command::Force(None)),
        Some(Command::Disarm(None)),
        (!game.progress.sneaking && game.level().is_some()).then_some(Command::Sneak(true)),
        (is_hurt && !cleared).then_some(Command::ShortRest { spend_hit_dice: true }),
        is_hurt.then_some(Command::LongRest),
        (cleared || game.level().is_none()).then_some(Command::Descend),
        Some(Command::Retreat),
    ];
    let has_gear = game.hoard().next().is_some()
        || (game.level().is_none() && (0..game.party.heroes.len()).any(|hero| game.belongings(hero).next().is_some()));
    let further = [
        patients(game).under("Heal or restore..."),
        listed(game, "For whom?", purchases(game)).under("Buy a potion of healing..."),
        gear::market(game).under("The market..."),
        Menu::new("Who?", growth::entries(game, Topic::Prepare)).under("Prepare spells..."),
        has_gear.then(|| Entry { label: Line::new(Tone::Plain, "Potions and items..."), intent: Intent::Belongings }),
    ];
    let status = format!("{}{}", if game.level().is_none() { "In town. " } else { "" }, party_status(game));
    let mut menu = listed(game, &status, game.suggestion().into_iter().chain(usual.into_iter().flatten()));
    menu.entries.extend(growth::entries(game, Topic::LevelUp).chain(further.into_iter().flatten()));
    menu
}

pub fn read(game: &Game, verb: CrawlVerb, words: &[String]) -> Result<Intent, Puzzled> {
    let command = match verb {
        CrawlVerb::Explore => Command::Explore,
        CrawlVerb::Go => Command::Walk(place(game, words)?),
        CrawlVerb::Listen => Command::Listen(square(words)),
        CrawlVerb::Pick => Command::PickLock(square(words)),
        CrawlVerb::Force => Command::Force(square(words)),
        CrawlVerb::Disarm => Command::Disarm(square(words)),
        CrawlVerb::Sneak => Command::Sneak(words != ["off"]),
        CrawlVerb::Search => Command::Search,
        CrawlVerb::Rest if words == ["long"] => Command::LongRest,
        CrawlVerb::Rest => Command::ShortRest { spend_hit_dice: words != ["only"] },
        CrawlVerb::Spend => Command::SpendHitDie(heroes(game).one(words)?),
        CrawlVerb::Camp => Command::LongRest,
        CrawlVerb::Descend => Command::Descend,
        CrawlVerb::Town => Command::Retreat,
        CrawlVerb::Heal | CrawlVerb::Potion => return heal(game, verb == CrawlVerb::Potion, words),
        CrawlVerb::Buy => match words.strip_prefix(&["potion".to_owned()]).unwrap_or(words) {
            [] => match listed(game, "For whom?", purchases(game)).or_only() {
                Some(intent) => return Ok(intent),
                // The refusal says why nobody can buy one.
                None => Command::BuyPotion(0),
            },
            name => match heroes(game).one(name) {
                Ok(hero) => Command::BuyPotion(hero),
                Err(_) => return gear::read_purchase(game, words),
            },
        },
        CrawlVerb::Market => return Ok(gear::market(game).asked().ok_or(Refusal::NotInTown)?),
        CrawlVerb::Give | CrawlVerb::Sell => return gear::read_handover(game, words, verb == CrawlVerb::Sell),
        CrawlVerb::Level | CrawlVerb::Prepare => {
            let hero = if words.is_empty() { None } else { Some(heroes(game).one(words)?) };
            return growth::read(game, if verb == CrawlVerb::Level { Topic::LevelUp } else { Topic::Prepare }, hero);
        }
    };
    Ok(command.into())
}

fn heal(game: &Game, potions_only: bool, words: &[String]) -> Result<Intent, Puzzled> {
    let mut words = words.to_vec();
    let slot = take_slot(&mut words)?;
    // The patient is named last, after the remedy if that is named too.
    let patient = (0..words.len()).find_map(|from| Some((from, heroes(game).one(&words[from..]).ok()?)));
    words.truncate(patient.map_or(words.len(), |(from, _)| from));
    let mut found = remedies(game, patient.map(|(_, hero)| hero), slot);
    found.retain(|(_, name)| !potions_only || Item::named(name).is_ok());
    if !words.is_empty() && !found.is_empty() {
        let names = found.iter().flat_map(|(_, name)| [name, base_and_variant(name).0]);
        let chosen = Names::new("hero or remedy", names.map(|name| (name, name))).one(&words)?.to_owned();
        found.retain(|(_, name)| *name == chosen || base_and_variant(name).0 == chosen);
    } else if patient.is_none()
        && !potions_only
        && let Some(intent) = patients(game).or_only()
    {
        return Ok(intent);
    }
    let nothing = || Puzzled::new("nobody has need of that, or it is not to be had", "try `rest`, or go to `town`");
    listed(game, "Which?", found.into_iter().map(|(command, _)| command)).or_only().ok_or_else(nothing)
}

/// Each hero for whom something can be done, and behind them what.
fn patients(game: &Game) -> Menu {
    let entries = game.party.heroes.iter().zip(0..).filter_map(|(hero, place)| {
        let found = remedies(game, Some(place), None).into_iter().map(|(command, _)| command);
        let health = present::health(&hero.creature, &game.progress.members[place].vitals);
        listed(game, "Which?", found).under(&format!("{} ({health})...", hero.name()))
    });
    Menu::new("Whom?", entries)
}

/// Those of the commands that the game would accept.
pub fn listed(game: &Game, question: &str, commands: impl IntoIterator<Item = Command>) -> Menu {
    let entry = |command: Command| match command {
        Command::Explore if game.is_at_door() => {
            Entry { label: Line::new(Tone::Plain, "Open the door"), intent: command.into() }
        }
        _ => Entry::command(game, command),
    };
    Menu::new(question, commands.into_iter().filter(|command| game.check(command).is_ok()).map(entry))
}

fn wounded(game: &Game) -> impl Iterator<Item = usize> {
    (0..game.party.heroes.len()).filter(|&hero| {
        let vitals = &game.progress.members[hero].vitals;
        vitals.hit_points < vitals.maximum(&game.party.heroes[hero].creature)
    })
}

/// Each remedy with its name, for one hero or for all whom it would help, at the given slot or else its lowest.
fn remedies(game: &Game, patient: Option<usize>, slot: Option<u8>) -> Vec<(Command, String)> {
    let (everyone, mut found) = (0..game.party.heroes.len(), Vec::new());
    for hero in everyone.clone().filter(|&hero| game.level().is_some() && game.progress.members[hero].is_up()) {
        let mut powers = game.remedies(hero);
        powers.retain(|power| slot.is_none_or(|slot| slot == power.action.slot));
        powers.dedup_by_key(|power| power.action.name.clone());
        for target in everyone.clone().filter(|&hero| patient.is_none_or(|patient| patient == hero)) {
            let helpful = powers.iter().filter(|power| game.would_help(power, target));
            found.extend(
                helpful.map(|power| (Command::Use { hero, action: power.id, target }, power.action.name.clone())),
            );
        }
    }
    found
}

fn purchases(game: &Game) -> Vec<Command> {
    (0..game.party.heroes.len()).map(Command::BuyPotion).collect()
}

/// The square among the words, as in `pick the lock at k12`.
fn square(words: &[String]) -> Option<Square> {
    words.iter().find_map(|word| read_square(word))
}

fn place(game: &Game, words: &[String]) -> Result<Square, Puzzled> {
    let view = game.view().ok_or(Refusal::InTown)?;
    let Some(square) = square(words) else {
        let middle =
            Names::new("square or room", view.rooms.iter().map(|(name, middle)| (name, *middle))).one(words)?;
        // A room's middle may be a pillar, or still in the dark.
        let is_floor = |square: &Square| {
            view.grid.get(square.y as usize).and_then(|row| row.as_bytes().get(square.x as usize)) == Some(&b'.')
        };
        let nearby = combat::Rectangle::from(middle).grown(6).squares().filter(is_floor);
        return Ok(nearby.min_by_key(|square| square.distance(middle)).unwrap_or(middle));
    };
    Ok(square)
}
