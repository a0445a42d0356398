//! What a mastered weapon asks a player after a hit.

use rules::Ruleset;
use table::{Descent, Order, Phase};

use crate::sitting::*;

/// A hero of 2024 who attacks with a greataxe, until the player is asked something with this offer in it.
fn asked_about(hero: &str, monsters: &str, family: &str) -> Sitting {
    let mut sitting = Sitting::in_town_of(Ruleset::Edition2024, hero, 3);
    sitting.order(Order::GoDown(Descent { table: Some(monsters.to_owned()), ..Descent::default() })).unwrap();
    for _ in 0..200 {
        let screen = sitting.screen();
        if screen.phase == Phase::Reaction && screen.offers.iter().any(|offer| offer.family == family) {
            return sitting;
        }
        let attack = screen.offers.iter().filter(|offer| offer.label.ends_with("Greataxe")).find_map(|offer| {
            Some(take(&offer.id, &[marks(offer).iter().find(|mark| mark.unavailable.is_none())?.target]))
        });
        let order = match screen.phase {
            Phase::Turn => attack.unwrap_or(take("end", &[])),
            Phase::Reaction => take("decline", &[]),
            _ => Order::Auto,
        };
        sitting.order(order).unwrap();
    }
    panic!("{family} was never offered: {}", sitting.screen().prompt);
}

#[test]
fn a_player_picks_the_second_foe_of_a_cleave_or_settles_it_for_good() {
    let mut sitting = asked_about("barbarian 8", "6 zombies", "Cleave");
    let screen = sitting.screen();
    assert!(
        screen.prompt.ends_with("a second foe beside it for free. Does Barbarian use Cleave?"),
        "{}",
        screen.prompt
    );
    let offer = screen.offers.iter().find(|offer| offer.family == "Cleave").unwrap();
    let (open, closed): (Vec<_>, Vec<_>) = marks(offer).iter().partition(|mark| mark.unavailable.is_none());
    assert!(!closed.is_empty(), "the first foe, at least, cannot be picked");

    let mut settled = sitting.clone();
    settled.order(take("trust", &[])).unwrap();
    assert!(settled.game.progress.members[0].habits.contains_key("Cleave"));

    sitting.events.clear();
    sitting.order(take(&offer.id, &[open[0].target])).unwrap();
    let is_the_cleave = |event: &crawl::Event| {
        matches!(event, crawl::Event::Combat(combat::Event::Attack { action, target, .. })
            if action.starts_with("Cleave") && *target == open[0].name)
    };
    assert!(sitting.events.iter().any(is_the_cleave));
}
