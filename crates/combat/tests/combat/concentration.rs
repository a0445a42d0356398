use rules::{Condition, Creature};

use crate::cast::*;
use crate::scene::*;

fn caster() -> Creature {
    dummy().defenses("immunities = ['poison']").spells(&["Shield of Faith", "Blur", "Fire Bolt"])
}

fn concentrating(temporary_hit_points: u16) -> Scene {
    let scene = Scene::from_map("CA.t").with('C', caster());
    let scene = scene.whose(|vitals| vitals.temporary_hit_points = temporary_hit_points);
    let mut fight = scene.with('A', dummy()).with('t', foe()).begin();
    fight.act("Shield of Faith", 'A', "");
    fight
}

#[test]
fn the_dc_is_half_the_damage_and_at_least_10() {
    let dcs =
        [1, 21, 22, 23, 70].map(|damage| concentrating(0).hurt('C', &format!("{damage} fire"), "d20=1").saves()[0].0);
    assert_eq!(dcs, [10, 10, 11, 11, 35]);
}

#[test]
fn each_hit_takes_its_own_save_and_a_failure_ends_the_spell() {
    let mut fight = concentrating(0);
    let armor_class = |fight: &Scene| fight.fight().actor(fight.id('A')).armor_class;
    assert_eq!(armor_class(fight.hurt('C', "12 fire", "d20=10")), 12);
    assert_eq!(armor_class(fight.hurt('C', "12 fire", "d20=9")), 10);
    assert_eq!(fight.saves(), [(10, true), (10, false)]);
}

#[test]
fn damage_that_temporary_hit_points_absorb_still_counts() {
    let mut fight = concentrating(30);
    assert_eq!(fight.hurt('C', "24 fire", "d20=12").saves(), [(12, true)]);
    assert_eq!(fight.vitals('C').temporary_hit_points, 6);
}

#[test]
fn no_damage_takes_no_save() {
    assert_eq!(
        concentrating(0).hurt('C', "0 fire", "").hurt('C', "9 poison", "").concentration('C'),
        Some("Shield of Faith")
    );
}

#[test]
fn being_incapacitated_ends_concentration_with_no_save() {
    for condition in [Condition::Stunned, Condition::Paralyzed, Condition::Unconscious] {
        assert_eq!(concentrating(0).afflict('C', condition).concentration('C'), None);
    }
    assert_eq!(concentrating(0).hurt('C', "100 fire", "").concentration('C'), None);
}

#[test]
fn a_second_concentration_spell_ends_the_first_but_another_spell_does_not() {
    let mut fight = concentrating(0);
    assert_eq!(fight.act("Fire Bolt", 't', "d20=1").concentration('C'), Some("Shield of Faith"));
    assert_eq!(fight.skip_to('C').perform("Blur", "").concentration('C'), Some("Blur"));
    assert_eq!(fight.fight().statuses(fight.id('A')).count(), 0);
}
