use rules::{Condition, Creature, Recovery, Uses};

use crate::cast::{Build, dummy, foe};
use crate::scene::Scene;

fn duel(hero: Creature) -> Scene {
    Scene::from_map("Am").with('A', hero.sword()).with('m', foe().sword()).begin()
}

fn once(modifier: &str) -> Creature {
    dummy().modifier(modifier).changed(|own| own.traits[0].uses = Some(Uses::new(1, Recovery::LongRest)))
}

#[test]
fn a_boost_is_spent_only_on_a_failure_that_it_could_turn() {
    let mut fight = duel(dummy());
    fight.improvise('A', "status.modifiers = [{ boost = { on = ['saves'], dice = '1d6' } }]", "");
    for dice in ["d20=10", "d20=3", "d20=4 d6=6", "d20=9"] {
        fight.force_save('A', "wisdom", dice);
    }
    assert_eq!(fight.saves(), [(10, true), (10, false), (10, true), (10, false)]);
}

#[test]
fn a_reroll_takes_a_use_and_its_result_stands() {
    let mut fight = duel(once("{ reroll = ['saves'] }"));
    fight.force_save('A', "wisdom", "d20=9,2").force_save('A', "wisdom", "d20=9");
    assert_eq!(fight.saves(), [(10, false); 2]);
}

#[test]
fn the_lucky_roll_a_1_again_once() {
    assert_eq!(duel(dummy().modifier("'reroll_ones'")).act("Sword", 'm', "d20=1,15").lost('m'), 5);
    assert_eq!(duel(dummy().modifier("'reroll_ones'")).act("Sword", 'm', "d20=1,1").lost('m'), 0);
}

#[test]
fn a_sure_hit_turns_one_miss() {
    let mut fight = duel(once("'sure_hit'"));
    assert_eq!(fight.act("Sword", 'm', "d20=2").skip_to('A').act("Sword", 'm', "d20=2").lost('m'), 5);
}

#[test]
fn each_decoy_that_is_hit_makes_the_next_less_likely() {
    let mut fight = duel(dummy());
    fight.improvise('m', "status.modifiers = [{ decoys = 3 }]", "");
    for (needs, lost) in [(6, 5), (8, 10), (11, 15)] {
        fight.act("Sword", 'm', &format!("d20=15,{}", needs - 1)).skip_to('A');
        assert_eq!(fight.act("Sword", 'm', &format!("d20=15,{needs}")).skip_to('A').lost('m'), lost);
    }
    assert_eq!(fight.act("Sword", 'm', "d20=15").lost('m'), 20);
}

#[test]
fn an_ally_can_spoil_a_hit_and_is_not_asked_once_it_has_been_turned() {
    let bard = dummy().action(
        "name = 'Jeer', cost = 'reaction', trigger.ally_hit_within = 60, impacts = [{ effects = [{ spoil = '1d6' }] }]",
    );
    let scene = Scene::from_map("mABC").with('m', foe().sword()).with('A', dummy()).with_each("BC", bard);
    let mut fight = scene.begin();
    assert!(fight.act("Sword", 'A', "d20=12").is_prompted('C'));
    assert!(fight.act("Jeer", 'A', "d6=3").is_turn_of('m'));
    assert_eq!(fight.lost('A'), 0);
}

#[test]
fn legendary_resistance_is_kept_for_what_matters() {
    let dragon = once("'legendary_resistance'").changed(|own| own.challenge = Some(Default::default()));
    let mut fight = Scene::from_map("Am").with('A', dummy()).with('m', dragon).begin();
    let save = "save = { ability = 'wisdom', dc = 10 }";
    fight.improvise('m', &format!("{save}, damage = [{{ amount = '9', type = 'fire' }}]"), "d20=1");
    fight.improvise('m', &format!("{save}, status.conditions = ['stunned']"), "d20=1");
    assert_eq!((fight.lost('m'), fight.has('m', Condition::Stunned)), (9, false));
}
