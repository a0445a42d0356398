//! What the players are told of a monster that no hero can place.

use std::sync::Arc;

use combat::{Choice, CreatureId, Event as InFight, Pending, Refusal};
use crawl::{Command, Event, as_seen, name_known_to};
use rules::{Action, Condition, Cost, Status, Target, Trigger};

use crate::delve::*;

/// A kobold with only a sling, which is invisible from the start, stands 25 feet from the door that the hero opens.
fn shot_at(hero: &str) -> Delve {
    let mut floor = four_rooms().with("kobold", at(10, 2));
    let slinger = &mut floor.rooms[1].stock.as_mut().unwrap().rated.roster.groups[0].monster;
    let creature = &mut Arc::make_mut(slinger).creature;
    creature.speed.walk = 0;
    creature.actions.retain(|action| action.name == "Sling");
    creature.actions.push(Action {
        name: "Fade".to_owned(),
        cost: Cost::Automatic,
        trigger: Some(Trigger::FightStarts),
        target: Target::User,
        sustains: Some(Status { conditions: Condition::Invisible.into(), ..Status::default() }),
        ..Action::default()
    });
    let mut delve = Delve::of(hero, floor);
    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(2)]);
    delve
}

#[test]
fn an_attacker_that_nobody_can_place_is_not_named() {
    let mut delve = shot_at("fighter 1");

    let seen = as_seen(&delve.play(Command::Choose(Choice::EndTurn), [d20(19), d20(19), d(4, 1)]).events);

    let is_the_shot = |event: &Event| matches!(event, Event::Combat(InFight::Attack { attacker, .. }) if attacker == "Something unseen");
    assert!(seen.iter().any(is_the_shot) && !format!("{seen:?}").contains("Kobold"), "{seen:#?}");
}

#[test]
fn nor_is_it_named_to_a_hero_who_may_react() {
    let (mut delve, wizard, kobold) = (shot_at("wizard 1"), CreatureId(0), CreatureId(1));

    let fight = delve.play(Command::Choose(Choice::EndTurn), [d20(12), d20(12)]).game.fight().unwrap();

    assert!(matches!(fight.pending(), Pending::Reaction { who, .. } if who == wizard));
    assert_eq!([wizard, kobold].map(|asked| name_known_to(&fight, asked, kobold)), ["Something unseen", "Kobold A"]);
}

#[test]
fn a_walk_is_planned_as_if_it_were_not_there_and_stops_short_of_it() {
    let mut delve = shot_at("fighter 1");
    let path = delve.game.fight_as_it_seems().unwrap().path_to(at(10, 2)).unwrap();
    assert_eq!(path.cost(), 25);

    let fight = delve.play(Command::Choose(Choice::Move(path)), []).game.fight().unwrap();

    assert_eq!((fight.actor(CreatureId(0)).square.x, fight.movement_left()), (9, 10));
    assert_eq!(
        delve.refusal(Command::Choose(Choice::Move(path.truncated(4)))),
        Refusal::TooFar { needed: 20, left: 10 }.into()
    );
}

#[test]
fn a_lasting_area_adds_to_the_cost_of_a_planned_walk_only_if_it_is_known() {
    let mut delve = Delve::of("druid 1", four_rooms().with("zombie", at(9, 2)));
    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(2)]).strike("Entangle", "Zombie", [d20(20)]);
    let cost = |fight: combat::Fight<'_>| fight.path_to(at(8, 2)).unwrap().cost();

    assert!(cost(delve.game.fight_as_it_seems().unwrap()) > 15);
    assert_eq!(cost(delve.game.fight().unwrap().on_known_ground(|_| false, |_| true)), 15);
}
