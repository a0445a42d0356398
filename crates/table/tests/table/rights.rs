use table::{Descent, Improvised, Order, Phase, Seat};

use crate::sitting::*;

#[test]
fn nobody_is_moved_by_hand_while_the_autopilot_has_every_hero() {
    let mut sitting = Sitting::facing("fighter 5", "1 ogre");
    sitting.order(Order::Seat { hero: 0, seat: Seat::Autopilot }).unwrap();
    assert_eq!(sitting.screen().phase, Phase::Watching);

    for to in sitting.screen().map.unwrap().lit {
        assert_eq!(sitting.order(Order::Move { to }), Err(crawl::Refusal::InFight.into()));
    }
}

#[test]
fn the_autopilots_step_between_fights_belongs_to_the_hero_whose_healing_it_spends() {
    let mut sitting = Sitting::new("cleric 1, fighter 1", 1, Descent::default());
    assert_eq!(Order::Auto.hero(&sitting.game), None);

    // Second Wind comes back with a short rest, so it is spent first.
    sitting.game.progress.members[1].vitals.hit_points = 1;

    assert_eq!(Order::Auto.hero(&sitting.game), Some(1));
}

#[test]
fn something_else_waits_for_another_players_roll() {
    let mut sitting = Sitting::new("fighter 1, cleric 1", 1, Descent::default());
    let fall = |hero| Improvised { hero, name: "Fall".into(), damage: Some("1d6".into()), ..Improvised::default() };
    sitting.order(Order::Seat { hero: 0, seat: Seat::PlayerWithDice }).unwrap();
    sitting.order(Order::Improvise(fall(0))).unwrap();

    assert_eq!(sitting.order(Order::Improvise(fall(1))), Err(combat::Refusal::NotNow.into()));
    assert_eq!(sitting.screen().phase, Phase::Roll);
}

#[test]
fn a_remedy_is_offered_as_its_heros_own() {
    let sitting = Sitting::new("fighter 1, cleric 1", 1, Descent::default());
    assert_eq!((sitting.offer("Cleric: Cure Wounds").hero, sitting.offer("Explore further").hero), (Some(1), None));
}

#[test]
fn something_else_names_the_heroes_that_it_would_harm_but_not_those_that_it_heals() {
    let sitting = Sitting::new("fighter 1, cleric 1", 1, Descent::default());
    let idea = Improvised { name: "Prod".into(), targets: vec![1], ..Improvised::default() };

    let harm = Order::Improvise(Improvised { damage: Some("1d4".into()), ..idea.clone() });
    let help = Order::Improvise(Improvised { healing: Some("1d4".into()), ..idea });

    assert_eq!((harm.victims(&sitting.game), help.victims(&sitting.game)), (vec![1], vec![]));
}
