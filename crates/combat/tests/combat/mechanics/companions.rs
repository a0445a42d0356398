use combat::{Choice, Outcome, Pending, Refusal};
use rules::{Creature, Life, Size};

use crate::cast::{Build, dummy, foe};
use crate::scene::Scene;

fn with_beast(creature: Creature, size: Size, action: &str) -> Creature {
    let beast = foe().sword().hit_points(10).armor_class(15).size(size).changed(|own| own.name = "Beast".into());
    creature.action(action).changed(|own| own.companions.push(beast))
}

fn summoner() -> Creature {
    let call = "name = 'Call', cost = 'action', target = 'self', concentration = true, sustains = {}, \
                impacts = [{ effects = [{ summon = { creature = 'Beast', count = 2 } }] }]";
    with_beast(dummy(), Size::Medium, call)
}

fn shifter(size: Size) -> Creature {
    let shift = "name = 'Shift', cost = 'bonus_action', target = 'self', impacts = [{ status.modifiers = [{ form = 'Beast' }] }]";
    with_beast(dummy().bow(), size, shift)
}

#[test]
fn the_summoned_roll_initiative_together_fight_for_their_summoner_and_vanish_with_the_spell() {
    let mut scene = Scene::from_map(".A.....m").with('A', summoner()).with('m', foe()).begin();
    scene.perform("Call", "d20=20");
    let fight = scene.fight();
    let names: Vec<_> = fight.order().iter().map(|&who| fight.name(who)).collect();
    assert_eq!(names, ["A's Beast 2", "A's Beast 1", "A", "m"]);
    assert_eq!(fight.foes(scene.id('m')).len(), 3);

    assert_eq!(scene.choose(Choice::StopConcentrating, "").fight().present().len(), 2);
}

#[test]
fn a_party_is_beaten_when_its_heroes_are_though_what_they_summoned_stands() {
    let summoner = summoner().changed(|own| own.actions[0].concentration = false);
    let mut fight = Scene::from_map(".A.....m").with('A', summoner).with('m', foe()).begin();
    fight.perform("Call", "d20=20").improvise('A', "effects = ['kill']", "");
    assert_eq!(fight.pending(), Pending::Over(Outcome::Defeat));
}

#[test]
fn nothing_is_summoned_or_shaped_where_there_is_no_room() {
    let fight = Scene::from_map("Am").with('A', summoner()).with('m', foe()).begin();
    assert_eq!(fight.may("Call", 'A'), Err(Refusal::NoRoom));
    let fight = Scene::from_map("A..m").with('A', shifter(Size::Large)).with('m', foe()).begin();
    assert_eq!(fight.may("Shift", 'A'), Err(Refusal::NoRoom));
}

#[test]
fn a_form_has_its_own_attacks_and_takes_damage_first_and_the_excess_carries_over() {
    let mut scene = Scene::from_map("Am").with('A', shifter(Size::Medium)).with('m', foe()).begin();
    let (me, bow) = (scene.id('A'), scene.aimed("Bow", 'm'));
    scene.perform("Shift", "").hurt_by_foe(4);
    let fight = scene.fight();
    assert_eq!((fight.form_of(me), fight.hit_points(me), fight.actor(me).armor_class), (Some("Beast"), 6, 15));
    assert_eq!(scene.check(bow), Err(Refusal::NoSuchAction));

    scene.hurt_by_foe(9);
    let fight = scene.fight();
    assert_eq!((fight.form_of(me), fight.hit_points(me), fight.actor(me).damage_taken), (None, 97, 3));
    assert_eq!(scene.check(bow), Ok(()));
}

#[test]
fn a_hero_in_a_form_still_makes_death_saves() {
    let mut fight = Scene::from_map("ABm").with('A', shifter(Size::Medium)).with('B', dummy()).with('m', foe()).begin();
    fight.perform("Shift", "").end_turn("").hurt('A', "120 fire", "");
    assert_eq!(fight.life('A'), Life::Dying { successes: 0, failures: 0 });
}

#[test]
fn an_ooze_splits_in_half_until_it_is_small_and_every_part_must_fall() {
    let ooze = foe().size(Size::Large).hit_points(45).defenses("immunities = ['slashing']").action(
        "name = 'Split', cost = 'automatic', trigger.subjected_to = ['slashing'], target = 'self', \
         impacts = [{ effects = [{ split = 10 }] }]",
    );
    let mut scene = Scene::from_map("Ao... .....").with('A', dummy()).with('o', ooze).begin();
    for expected in [&[22, 22][..], &[11, 11, 22], &[11, 11, 22]] {
        let fight = scene.hurt('o', "1 slashing", "").fight();
        let parts = fight.present().iter().skip(1).map(|part| fight.hit_points(part));
        assert_eq!(parts.collect::<Vec<_>>(), expected);
    }
    assert!(scene.hurt('o', "11 fire", "").is_turn_of('A'));
}

impl Scene {
    /// Has the monster hurt the hero, whose own sheet may be a form's, and hands the turn back.
    fn hurt_by_foe(&mut self, damage: u16) -> &mut Self {
        self.skip_to('m').hurt('A', &format!("{damage} fire"), "").skip_to('A')
    }
}
