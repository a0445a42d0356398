//! Exhaustion, being stunned, petrified, bloodied or knocked out.

use combat::{Choice, Refusal};
use rules::Condition::{Petrified, Stunned, Unconscious};
use rules::{Life, Maneuver, Ruleset};

use super::*;
use crate::cast::*;
use crate::scene::Luck;

fn exhausted(ruleset: Ruleset, levels: u8) -> Scene {
    let mut fight = by(ruleset, "Am").with('A', dummy().sword()).with('m', foe()).begin();
    (0..levels).for_each(|_| _ = fight.improvise('A', "effects = ['exhaust']", ""));
    fight
}

/// Its bonus and its luck with an attack, its speed and its hit point maximum.
fn state(fight: &Scene) -> (i8, Luck, u16, u16) {
    let bonus = fight.prospect('A', "Sword", 'm').bonus;
    (bonus, fight.luck('A', "Sword", 'm'), fight.speed('A'), fight.fight().maximum(fight.id('A')))
}

#[test]
fn in_2014_four_levels_of_exhaustion_give_disadvantage_and_halve_speed_and_hit_points() {
    let mut fight = exhausted(OLD, 4);
    assert_eq!(state(&fight), (0, Luck::Disadvantage, 15, 50));
    assert_eq!(fight.force_save('A', "wisdom", "d20=10,19").saves(), [(10, true)]);
}

#[test]
fn in_2024_four_levels_of_exhaustion_take_8_off_d20_tests_and_20_feet_off_speed() {
    let mut fight = exhausted(NEW, 4);
    assert_eq!(state(&fight), (-8, Luck::Plain, 10, 100));
    fight.force_save('A', "wisdom", "d20=17").force_save('A', "wisdom", "d20=18");
    assert_eq!(fight.saves(), [(10, false), (10, true)]);
    assert_eq!(exhausted(NEW, 6).life('A'), Life::Dead);
}

fn exhaustion_after_revival(ruleset: Ruleset) -> u8 {
    let priest = dummy().action(
        "name = 'Raise', target.creatures = { range = 5, count = 1, whom = 'allies' }, impacts = [{ effects = ['revive'] }]",
    );
    let scene = by(ruleset, "AB.m").with('A', priest).with('B', dummy()).fallen(Life::Dead);
    scene.whose(|vitals| vitals.exhaustion = 2).with('m', foe()).begin().act("Raise", 'B', "").vitals('B').exhaustion
}

#[test]
fn in_2014_the_revived_are_as_exhausted_as_they_were() {
    assert_eq!(exhaustion_after_revival(OLD), 2);
}

#[test]
fn in_2024_the_revived_have_one_level_of_exhaustion_fewer() {
    assert_eq!(exhaustion_after_revival(NEW), 1);
}

fn after_stunning(ruleset: Ruleset) -> Scene {
    let mut fight = by(ruleset, "Am....").with('A', dummy()).with('m', foe().sword()).begin();
    fight.afflict('m', Stunned).end_turn("");
    fight
}

#[test]
fn in_2014_the_stunned_cannot_move() {
    let fight = after_stunning(OLD);
    assert_eq!((fight.speed('m'), fight.is_turn_of('A')), (0, true));
}

#[test]
fn in_2024_the_stunned_can_move_and_do_nothing_else() {
    let mut fight = after_stunning(NEW);
    assert_eq!(fight.may("Sword", 'A'), Err(Refusal::Stunned));
    assert_eq!(fight.check(Choice::Maneuver { maneuver: Maneuver::Dash, bonus_action: false }), Err(Refusal::Stunned));
    assert_eq!(fight.walk_to((5, 0), "").square('m'), (5, 0));
}

fn poison_taken_by_a_statue(ruleset: Ruleset) -> u16 {
    let mut fight = by(ruleset, "Amn").with('A', dummy()).with_each("mn", foe()).begin();
    fight.afflict('m', Petrified).hurt('m', "10 poison", "").lost('m')
}

#[test]
fn in_2014_the_petrified_take_no_poison_damage() {
    assert_eq!(poison_taken_by_a_statue(OLD), 0);
}

#[test]
fn in_2024_the_petrified_only_resist_poison_damage() {
    assert_eq!(poison_taken_by_a_statue(NEW), 5);
}

fn knocked_out(ruleset: Ruleset) -> Scene {
    let scene = by(ruleset, "Am..n").with('A', dummy().sword()).with('m', foe().hit_points(4)).with('n', foe());
    let mut fight = scene.begin();
    fight.choose(Choice::Mercy(true), "").act("Sword", 'm', "d20=15").skip_to('A');
    assert!(fight.has('m', Unconscious) && !fight.fight().standing().contains(fight.id('m')));
    fight
}

#[test]
fn in_2014_the_knocked_out_are_stable_at_0_hit_points() {
    let fight = knocked_out(OLD);
    assert_eq!((fight.hit_points('m'), fight.life('m')), (0, Life::Stable));
    assert_eq!(fight.check(Choice::FirstAid(fight.id('m'))), Err(Refusal::WrongTarget));
}

#[test]
fn in_2024_the_knocked_out_have_1_hit_point_and_wake_to_first_aid_or_healing() {
    let fight = knocked_out(NEW);
    let aid = Choice::FirstAid(fight.id('m'));
    assert_eq!(fight.hit_points('m'), 1);
    assert!(fight.clone().choose(aid, "d20=9").has('m', Unconscious));
    assert!(!fight.clone().choose(aid, "d20=10").has('m', Unconscious));
    assert!(!fight.clone().improvise('m', "effects = [{ heal = '1' }]", "").has('m', Unconscious));
    assert_eq!(fight.clone().act("Sword", 'm', "d20=15,15").hit_points('m'), 1);
    assert_eq!(fight.clone().hurt('m', "1 fire", "").life('m'), Life::Dead);
}

#[test]
fn in_both_a_creature_is_bloodied_at_half_its_hit_points_rounded_down() {
    let hunter = dummy().sword().modifier("{ advantage = { on = ['attacks'], when = ['target bloodied'] } }");
    for ruleset in [OLD, NEW] {
        let luck = |left| {
            let scene = by(ruleset, "Am").with('A', hunter.clone()).with('m', foe().hit_points(15)).down_to(left);
            scene.begin().luck('A', "Sword", 'm')
        };
        assert_eq!([8, 7].map(luck), [Luck::Plain, Luck::Advantage]);
    }
}

fn lost_to_a_blast_while_paralyzed(ruleset: Ruleset) -> u16 {
    let rogue = foe().modifier("'evasion'").changed(|own| own.ruleset = ruleset);
    let mut fight = by(ruleset, "Am").with('A', dummy()).with('m', rogue).begin();
    let blast = "save = { ability = 'dexterity', dc = 10, half = true }, damage = [{ amount = '20', type = 'fire' }]";
    fight.afflict('m', rules::Condition::Paralyzed).improvise('m', blast, "").lost('m')
}

#[test]
fn in_2014_evasion_helps_even_the_incapacitated() {
    assert_eq!(lost_to_a_blast_while_paralyzed(OLD), 10);
}

#[test]
fn in_2024_evasion_fails_the_incapacitated() {
    assert_eq!(lost_to_a_blast_while_paralyzed(NEW), 20);
}

fn saves_by_the_aura_of_a_stunned_friend(ruleset: Ruleset) -> bool {
    let paladin =
        dummy().modifier("{ aura = { feet = 10, modifiers = [{ roll_bonus = { on = ['saves'], dice = '3' } }] } }");
    let scene = by(ruleset, "APm").with('A', dummy()).with('P', paladin.changed(|own| own.ruleset = ruleset));
    scene.with('m', foe()).begin().afflict('P', Stunned).force_save('A', "wisdom", "d20=8").saves()[0].1
}

#[test]
fn in_2014_an_aura_lasts_while_its_bearer_is_conscious() {
    assert!(saves_by_the_aura_of_a_stunned_friend(OLD));
}

#[test]
fn in_2024_an_aura_fails_while_its_bearer_is_incapacitated() {
    assert!(!saves_by_the_aura_of_a_stunned_friend(NEW));
}
