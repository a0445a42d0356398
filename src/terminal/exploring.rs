//! The party's decisions between fights, and in town.

use combat::Square;
use crawl::{Command, Game, Refusal};
use present::{Line, Tone, describe_command, party_status, read_square};

use super::Puzzled;
use super::menu::{Entry, Intent, Menu};
use super::names::Names;
use super::order::CrawlVerb;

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
    let further = [
        listed(game, "Heal whom?", remedies(game, None)).under("Heal..."),
        listed(game, "For whom?", purchases(game)).under("Buy a potion of healing..."),
    ];
    let status = format!("{}{}", if game.level().is_none() { "In town. " } else { "" }, party_status(game));
    let mut menu = listed(game, &status, game.suggestion().into_iter().chain(usual.into_iter().flatten()));
    menu.entries.extend(further.into_iter().flatten());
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
            name => Command::BuyPotion(heroes(game).one(name)?),
        },
    };
    Ok(command.into())
}

fn heal(game: &Game, potions_only: bool, words: &[String]) -> Result<Intent, Puzzled> {
    // The patient is named last, after the remedy if that is named too.
    let patient = (0..words.len()).find_map(|from| Some((from, heroes(game).one(&words[from..]).ok()?)));
    let mut wanted = words[..patient.map_or(words.len(), |(from, _)| from)].to_vec();
    wanted.extend(potions_only.then(|| "potion".to_owned()));
    let mut commands = remedies(game, patient.map(|(_, hero)| hero));
    if !wanted.is_empty() && !commands.is_empty() {
        let name = |command: &Command| {
            let &Command::Use { hero, action, .. } = command else { return None };
            game.remedies(hero).into_iter().find(|power| power.id == action).map(|power| power.action.name)
        };
        let known: Vec<String> = commands.iter().filter_map(name).collect();
        let chosen = Names::new("hero or remedy", known.iter().map(|own| (own, own))).one(&wanted)?;
        commands.retain(|command| name(command).as_ref() == Some(chosen));
    }
    let nothing = || Puzzled::new("nobody who is hurt can be healed that way", "try `rest`, or go to `town`");
    listed(game, "Heal whom?", commands).or_only().ok_or_else(nothing)
}

/// Those of the commands that the game would accept.
fn listed(game: &Game, question: &str, commands: impl IntoIterator<Item = Command>) -> Menu {
    let entry = |command: Command| {
        let label = match command {
            Command::Explore if game.is_at_door() => Line::new(Tone::Plain, "Open the door"),
            _ => describe_command(game, &command),
        };
        Entry { label, intent: command.into() }
    };
    Menu::new(question, commands.into_iter().filter(|command| game.check(command).is_ok()).map(entry))
}

fn wounded(game: &Game) -> impl Iterator<Item = usize> {
    (0..game.party.heroes.len()).filter(|&hero| {
        let vitals = &game.progress.members[hero].vitals;
        vitals.hit_points < vitals.maximum(&game.party.heroes[hero].creature)
    })
}

/// Each remedy, at its lowest slot, for each hurt hero or for one.
fn remedies(game: &Game, patient: Option<usize>) -> Vec<Command> {
    let mut commands = Vec::new();
    for target in wounded(game).filter(|&hero| patient.is_none_or(|patient| patient == hero)) {
        for hero in (0..game.party.heroes.len()).filter(|&hero| game.progress.members[hero].is_up()) {
            let mut powers = game.remedies(hero);
            powers.dedup_by_key(|power| power.action.name.clone());
            commands.extend(powers.iter().map(|power| Command::Use { hero, action: power.id, target }));
        }
    }
    commands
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
