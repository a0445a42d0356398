//! The market, and handing over potions and magic items.

use crawl::{Command, Game, Refusal};
use present::{Line, Tone};
use rules::Item;

use super::Puzzled;
use super::exploring::{heroes, listed};
use super::menu::{Entry, Intent, Menu};
use super::names::Names;

/// What is in the hoard, and then what each hero has.
fn holdings(game: &Game) -> Vec<(Option<usize>, &'static Item)> {
    let own = (0..game.party.heroes.len()).flat_map(|hero| game.belongings(hero).map(move |item| (Some(hero), item)));
    game.hoard().map(|item| (None, item)).chain(own).collect()
}

fn label(item: &Item, note: String) -> Line {
    Line::new(Tone::Plain, format!("{}...", item.name())).because([note, item.about().to_owned()])
}

/// Whom to buy a ware for is asked once it is picked.
pub fn market(game: &Game) -> Menu {
    let entry = |item: &Item| Entry {
        label: label(item, format!("{} gp", item.price())),
        intent: Intent::Ware(item.name().to_owned()),
    };
    Menu::new(format!("The market. The party has {} gp.", game.gold()), game.market().into_iter().map(entry))
}

pub fn buyers(game: &Game, item: &str) -> Result<Menu, Puzzled> {
    game.affordable(item)?;
    let purchases = (0..game.party.heroes.len()).map(|hero| Command::Buy { hero, item: item.to_owned() });
    let menu = listed(game, "For whom?", purchases);
    if menu.entries.is_empty() {
        return Err(Puzzled::new(format!("no hero can use the {item}"), "choose something else"));
    }
    Ok(menu)
}

/// Each thing that the party has, and behind it what can be done with it.
pub fn belongings(game: &Game) -> Menu {
    let entry = |(from, item): (Option<usize>, &Item)| {
        let holder = from.map_or("not given to anyone".to_owned(), |hero| game.party.heroes[hero].name().to_owned());
        let name = || item.name().to_owned();
        let gifts = (0..game.party.heroes.len()).map(|hero| Command::Give { item: name(), from, to: Some(hero) });
        let menu = listed(game, item.name(), gifts.chain([Command::Sell { item: name(), from }]));
        Entry { label: label(item, holder), intent: Intent::Ask(menu) }
    };
    Menu::new("Which?", holdings(game).into_iter().map(entry))
}

/// An item of the market, and then perhaps a hero.
pub fn read_purchase(game: &Game, mut words: &[String]) -> Result<Intent, Puzzled> {
    if game.level().is_some() {
        return Err(Refusal::NotInTown.into());
    }
    let item =
        Names::new("ware", game.market().into_iter().map(|it| (it.name(), it.name()))).take(&mut words)?.to_owned();
    Ok(if words.is_empty() { Intent::Ware(item) } else { Command::Buy { hero: heroes(game).one(words)?, item }.into() })
}

/// An item, and then the hero to give it to or, in a sale, perhaps the hero whose it is.
pub fn read_handover(game: &Game, mut words: &[String], sells: bool) -> Result<Intent, Puzzled> {
    if words.is_empty() {
        let nothing = || Puzzled::new("the party has no potions or magic items", "find some, or `buy` some in town");
        return belongings(game).asked().ok_or_else(nothing);
    }
    let held = holdings(game);
    let item = Names::new("item", held.iter().map(|(_, item)| (item.name(), item.name()))).take(&mut words)?;
    if sells && !words.is_empty() {
        return Ok(Command::Sell { item: item.to_owned(), from: Some(heroes(game).one(words)?) }.into());
    }
    let to = if sells { None } else { Some(heroes(game).one(words)?) };
    let holders = held.iter().filter(|(from, own)| own.name() == item && (sells || *from != to));
    let from = holders.map(|&(from, _)| from).next().unwrap_or(to);
    let item = item.to_owned();
    Ok(if sells { Command::Sell { item, from } } else { Command::Give { item, from, to } }.into())
}
