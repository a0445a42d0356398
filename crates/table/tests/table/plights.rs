//! Creatures that are swallowed, banished or dominated, and prompts at unusual moments.

use table::{Descent, Order, Phase, Screen, Spot, preview};

use crate::sitting::*;

/// Goes down, and plays on until the screen is as wanted. `choose` gives a player's order, or `None` to leave it to the autopilot.
fn play_until(
    mut sitting: Sitting,
    monsters: &str,
    choose: impl Fn(&Screen) -> Option<Order>,
    is_wanted: impl Fn(&Screen) -> bool,
) -> (Sitting, Screen) {
    sitting.order(Order::GoDown(Descent { table: Some(monsters.to_owned()), ..Descent::default() })).unwrap();
    for _ in 0..200 {
        let screen = sitting.screen();
        if is_wanted(&screen) {
            return (sitting, screen);
        }
        sitting.order(choose(&screen).unwrap_or(Order::Auto)).unwrap();
    }
    panic!("it never came about: {}", sitting.screen().prompt);
}

fn alone(hero: &str) -> Sitting {
    Sitting::in_town(hero, 3)
}

fn waiting(screen: &Screen) -> Option<Order> {
    (screen.phase == Phase::Turn).then(|| take("end", &[]))
}

fn casting(spell: &'static str) -> impl Fn(&Screen) -> Option<Order> {
    move |screen| {
        let offer = screen.offers.iter().find(|offer| offer.family == spell && offer.unavailable.is_none());
        let foe = |target: u8| screen.map.iter().flat_map(|map| &map.tokens).any(|it| it.id == target && !it.friendly);
        let aimed = offer.and_then(|offer| {
            let mark = marks(offer).iter().find(|mark| mark.unavailable.is_none() && foe(mark.target))?;
            Some(take(&offer.id, &[mark.target]))
        });
        aimed.or_else(|| waiting(screen))
    }
}

fn has_absent(screen: &Screen) -> bool {
    screen.map.as_ref().is_some_and(|map| !map.absent.is_empty())
}

#[test]
fn a_swallowed_hero_leaves_the_map_and_can_still_strike_what_swallowed_them() {
    let is_inside = |screen: &Screen| has_absent(screen) && screen.phase == Phase::Turn;
    // The toad is too big for its door, so the hero walks in to it.
    let walking_up = |screen: &Screen| {
        let map = screen.map.as_ref().filter(|_| screen.phase == Phase::Turn)?;
        let toad = map.tokens.iter().find(|token| !token.friendly)?.at;
        let gap = |at: &Spot| (at.x - toad.x).abs().max((at.y - toad.y).abs());
        let here = map.tokens.iter().find(|token| token.friendly)?.at;
        let nearer = map.reachable.iter().copied().min_by_key(gap).filter(|to| gap(to) < gap(&here));
        nearer.map(|to| Order::Move { to }).or_else(|| waiting(screen))
    };
    let (sitting, screen) = play_until(alone("rogue 12"), "1 giant toad", walking_up, is_inside);

    assert_eq!(screen.heroes[0].states[0], "swallowed by Giant Toad");
    assert_eq!(screen.map.unwrap().tokens.iter().map(|token| &*token.name).collect::<Vec<_>>(), ["Giant Toad"]);
    let strike = preview(&sitting.game, None, sitting.foes()[0].at);
    assert!(strike.text.starts_with("Attack Giant Toad"), "{strike:?}");
}

#[test]
fn a_banished_monster_is_listed_as_off_the_map() {
    let (_, screen) = play_until(alone("wizard 20"), "3 zombies", casting("Banishment"), has_absent);

    let map = screen.map.unwrap();
    assert_eq!(map.absent[0].states[0], "off the map");
    assert!(map.tokens.iter().all(|token| token.id != map.absent[0].id));
}

#[test]
fn a_dominated_monster_is_shown_as_a_friend() {
    let turncoat = |screen: &Screen| {
        screen.map.iter().flat_map(|map| map.tokens.clone()).find(|token| token.friendly && token.hero.is_none())
    };
    let mut wizard = alone("wizard 20");
    let answers = [("Wizard Spells".to_owned(), vec!["Dominate Monster".to_owned()])].into();
    wizard.order(Order::Prepare { hero: 0, answers }).unwrap();

    let (_, screen) = play_until(wizard, "3 guards", casting("Dominate Monster"), |it| turncoat(it).is_some());

    assert_eq!(turncoat(&screen).unwrap().states[0], "fighting for the party");
}

#[test]
fn a_zone_is_moved_by_pointing_at_where_it_is_to_go() {
    let has_zone = |screen: &Screen| screen.map.as_ref().is_some_and(|map| !map.zones.is_empty());
    let (mut sitting, screen) = play_until(alone("druid 5"), "2 ogres", casting("Flaming Sphere"), has_zone);
    let mover = screen.offers.iter().find(|it| it.about.contains("area moves there") && it.slot.is_none()).unwrap();
    let map = screen.map.as_ref().unwrap();
    let shown = map.reachable.iter().map(|&at| preview(&sitting.game, Some(&mover.id), at));
    let shown = shown.into_iter().find(|shown| shown.order.is_some() && shown.area != map.zones[0].squares).unwrap();

    sitting.order(shown.order.unwrap()).unwrap();

    assert_eq!(sitting.screen().map.unwrap().zones[0].squares, shown.area);
}

#[test]
fn a_counterspell_prompt_names_the_spell_and_its_level() {
    let (_, screen) =
        play_until(alone("wizard 20"), "1 priest", waiting, |screen| screen.prompt.contains("Counterspell"));

    assert!(screen.prompt.starts_with("Priest is casting ") && screen.prompt.contains(" (level "), "{}", screen.prompt);
}
