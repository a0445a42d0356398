use combat::{Choice, Readied, Refusal, Stance};
use rules::{Condition, Creature, Maneuver};

use crate::cast::*;
use crate::scene::*;

fn beside(guard: Creature) -> Scene {
    Scene::from_map("gA.... ......").with('A', dummy().spells(&["Misty Step"])).with('g', guard).begin()
}

#[test]
fn circling_within_reach_provokes_nothing() {
    assert!(beside(foe().sword()).walk_to((0, 1), "").is_turn_of('A'));
}

#[test]
fn leaving_reach_provokes_one_attack_before_the_step() {
    let mut fight = beside(monster("goblin"));
    assert_eq!(fight.walk_to((3, 0), "").square('A'), (1, 0));
    assert_eq!(fight.may("Shortbow", 'A'), Err(Refusal::NotNow));
    fight.act("Scimitar", 'A', "d20=12 d6=3");
    assert_eq!((fight.lost('A'), fight.square('A')), (5, (3, 0)));
    assert!(fight.is_turn_of('A') && !fight.has_reaction('g'));
}

#[test]
fn a_mover_who_is_felled_or_tripped_goes_no_further() {
    let mut fight = beside(monster("wolf"));
    assert_eq!(fight.walk_to((3, 0), "").act("Bite", 'A', "d20=12 2d4=1 d20=1").square('A'), (1, 0));
    let mut fight =
        Scene::from_map("gA..B").with('A', dummy()).down_to(5).with('B', dummy()).with('g', foe().sword()).begin();
    assert_eq!(fight.walk_to((3, 0), "").act("Sword", 'A', "d20=12").square('A'), (1, 0));
}

#[test]
fn a_glaive_is_provoked_only_by_leaving_10_feet() {
    let mut fight = beside(foe().glaive());
    assert!(fight.walk_to((2, 0), "").is_turn_of('A'));
    assert!(fight.walk_to((3, 0), "").is_prompted('g'));
}

#[test]
fn disengaging_and_teleporting_provoke_nothing() {
    assert_eq!(beside(foe().sword()).maneuver(Maneuver::Disengage, "").walk_to((5, 0), "").square('A'), (5, 0));
    assert!(beside(foe().sword()).act_at("Misty Step", (5, 0), "").is_turn_of('A'));
}

#[test]
fn being_shoved_or_dragged_provokes_nothing() {
    let fight = Scene::from_map("..At. ..G..").with_each("AG", dummy().sword()).with('t', foe().sword()).begin();
    let target = fight.id('t');
    let mut shoved = fight.clone();
    assert_eq!(shoved.choose(Choice::Shove { target, prone: false }, "d20=15,2").square('t'), (4, 0));
    let mut dragged = Scene::from_map("...AtG").with_each("AG", dummy().sword()).with('t', foe().sword()).begin();
    assert_eq!(dragged.choose(Choice::Grapple(target), "d20=15,2").walk_to((0, 0), "").square('t'), (1, 0));
    assert!(shoved.is_turn_of('A') && dragged.is_turn_of('A'));
}

#[test]
fn a_creature_that_cannot_see_the_mover_gets_no_attack() {
    for (who, condition) in [('g', Condition::Blinded), ('A', Condition::Invisible)] {
        assert_eq!(beside(monster("goblin")).afflict(who, condition).walk_to((3, 0), "").square('A'), (3, 0));
    }
}

#[test]
fn a_reaction_is_one_attack_and_returns_at_the_start_of_its_owners_turn() {
    let scene = Scene::from_map("t.A.. ..B.. C.... .....").with('C', dummy()).with('t', monster("troll"));
    let mut fight = scene.with_each("AB", dummy()).begin();
    fight.skip_to('A').walk_to((4, 0), "").act("Claw", 'A', "d20=1");
    assert!(fight.is_turn_of('A'));
    assert_eq!(fight.skip_to('B').walk_to((4, 1), "").square('B'), (4, 1));
    assert_eq!(fight.skip_to('C').walk_to((0, 3), "").square('C'), (0, 3));
    assert!(fight.skip_to('t').has_reaction('t'));
}

fn readied_fighter(map: &str) -> Scene {
    let fighter = dummy().sword().changed(|own| own.extra_attacks = 1);
    let mut fight = Scene::from_map(map).with('F', fighter).with_each("mn", foe()).begin();
    fight.choose(Choice::Ready(Readied::Attack), "").end_turn("");
    fight
}

#[test]
fn a_readied_attack_is_one_attack_after_its_trigger_and_takes_the_reaction() {
    let mut fight = readied_fighter("F..m.n");
    assert_eq!(fight.walk_to((1, 0), "").square('m'), (1, 0));
    assert_eq!(fight.act("Sword", 'm', "d20=10").lost('m'), 5);
    assert!(fight.is_turn_of('m') && !fight.has_reaction('F'));
}

#[test]
fn an_opportunity_attack_leaves_no_reaction_for_a_readied_one() {
    let mut fight = readied_fighter(".mF..n");
    fight.choose(Choice::Decline, "").walk_to((0, 0), "").act("Sword", 'm', "d20=1");
    assert!(fight.skip_to('n').walk_to((3, 0), "").is_turn_of('n'));
}

#[test]
fn a_readied_attack_lapses_at_the_start_of_the_next_turn() {
    assert!(readied_fighter("F..m.n").skip_to('F').skip_to('m').walk_to((1, 0), "").is_turn_of('m'));
}

#[test]
fn readying_a_spell_spends_its_slot_and_takes_concentration() {
    let caster = dummy().spells(&["Blur", "Magic Missile", "Healing Word"]);
    let mut fight = Scene::from_map("W..m").with('W', caster).with('m', foe()).begin();
    let [missile, word] =
        ["Magic Missile", "Healing Word"].map(|spell| Choice::Ready(Readied::Action(fight.action(spell))));
    assert_eq!(fight.check(word), Err(Refusal::CannotReady));
    fight.perform("Blur", "").skip_to('W').choose(missile, "");
    assert_eq!(fight.fight().statuses(fight.id('W')).count(), 0);

    let mut released = fight.clone();
    assert_eq!(released.end_turn("").act("Magic Missile", 'm', "3d4=1").lost('m'), 6);
    assert!(fight.clone().hurt('W', "1 fire", "d20=9").end_turn("").is_turn_of('m'));
    assert_eq!(fight.skip_to('W').concentration('W'), None);
    assert_eq!([&fight, &released].map(|fight| fight.vitals('W').slots_spent[0]), [1, 1]);
}

#[test]
fn an_alerted_monster_shoots_the_first_hero_that_it_sees() {
    let mut fight = Scene::from_map("A...m").with('A', dummy()).with('m', foe().bow()).stance(Stance::Alerted).begin();
    assert_eq!(fight.act("Bow", 'A', "d20=10").lost('A'), 3);
    assert!(fight.is_turn_of('A') && !fight.has_reaction('m'));
}

#[test]
fn parry_turns_one_melee_attack() {
    let attacker = dummy().sword().changed(|own| own.extra_attacks = 1);
    let mut fight = Scene::from_map("Ac").with('A', attacker).with('c', monster("bandit captain")).begin();
    assert_eq!(fight.act("Sword", 'c', "d20=16").perform("Parry", "").lost('c'), 0);
    assert_eq!(fight.act("Sword", 'c', "d20=15").lost('c'), 5);
}
