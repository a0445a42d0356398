use rules::{Condition, Creature, Life};

use crate::cast::*;
use crate::scene::*;

fn against(target: Creature) -> Scene {
    Scene::from_map("A.....t").with('A', dummy().spells(&["Fireball"])).with('t', target)
}

fn taken(target: Creature, damage: &str) -> u16 {
    against(target).begin().hurt('t', damage, "").lost('t')
}

fn resists_fire() -> Creature {
    foe().defenses("resistances = ['fire']")
}

#[test]
fn a_flat_reduction_comes_before_resistance() {
    assert_eq!(taken(resists_fire().modifier("{ reduce_damage = 3 }"), "17 fire"), 7);
}

#[test]
fn resistance_rounds_down_even_to_nothing() {
    assert_eq!(taken(resists_fire(), "1 fire"), 0);
}

#[test]
fn resistance_comes_before_vulnerability() {
    assert_eq!(taken(foe().defenses("resistances = ['fire'], vulnerabilities = ['fire']"), "7 fire"), 6);
}

#[test]
fn two_resistances_count_as_one() {
    assert_eq!(taken(foe().defenses("resistances = ['fire'], nonmagical_resistances = ['fire']"), "12 fire"), 6);
}

#[test]
fn a_save_halves_and_resistance_halves_again() {
    assert_eq!(against(resists_fire()).begin().act("Fireball", 't', "5d6=3 3d6=4 d20=13").lost('t'), 6);
}

#[test]
fn each_type_of_damage_meets_its_own_defense() {
    assert_eq!(taken(monster("skeleton").hit_points(50), "5 bludgeoning + 4 poison + 3 fire"), 13);
}

#[test]
fn a_wight_resists_plain_swords_but_not_silver_or_magic_and_always_resists_necrotic_damage() {
    let blow = |(properties, kind): (&str, &str)| {
        let attacker = dummy().action(&format!(
            "name = 'Blow', properties = [{properties}], attack = {{ bonus = 0, reach = 5 }}, \
             impacts = [{{ damage = [{{ amount = '9', type = '{kind}' }}] }}]"
        ));
        Scene::from_map("Aw")
            .with('A', attacker)
            .with('w', monster("wight"))
            .begin()
            .act("Blow", 'w', "d20=19")
            .lost('w')
    };
    let blows = [("", "slashing"), ("'silvered'", "slashing"), ("'magical'", "slashing"), ("'magical'", "necrotic")];
    assert_eq!(blows.map(blow), [4, 9, 9, 4]);
}

#[test]
fn the_petrified_resist_all_damage_and_are_immune_to_poison() {
    let mut fight = Scene::from_map("Atu").with('A', dummy()).with_each("tu", foe()).begin();
    assert_eq!(fight.afflict('t', Condition::Petrified).hurt('t', "9 force + 8 poison", "").lost('t'), 4);
}

#[test]
fn temporary_hit_points_neither_add_up_nor_come_back_with_healing() {
    let mut fight = against(foe()).whose(|vitals| vitals.temporary_hit_points = 8).begin();
    assert_eq!(
        fight.improvise('t', "effects = [{ temporary_hit_points = '5' }]", "").vitals('t').temporary_hit_points,
        8
    );
    fight.hurt('t', "6 fire", "").improvise('t', "effects = [{ heal = '9' }]", "");
    assert_eq!(fight.vitals('t').temporary_hit_points, 2);
    assert_eq!(
        fight.improvise('t', "effects = [{ temporary_hit_points = '5' }]", "").vitals('t').temporary_hit_points,
        5
    );
}

#[test]
fn temporary_hit_points_are_lost_first_and_after_resistance() {
    for (hit_points, temporary, damage, left) in [(20, 4, "14 fire", (17, 0)), (6, 7, "4 cold", (6, 3))] {
        let scene = against(resists_fire()).down_to(hit_points).whose(|vitals| vitals.temporary_hit_points = temporary);
        let vitals = scene.begin().hurt('t', damage, "").vitals('t');
        assert_eq!((vitals.hit_points, vitals.temporary_hit_points), left);
    }
}

#[test]
fn temporary_hit_points_do_not_raise_the_dying_but_do_shield_them() {
    let dying = Life::Dying { successes: 0, failures: 0 };
    let mut fight = Scene::from_map("ADt").with_each("AD", dummy()).fallen(dying).with('t', foe()).begin();
    fight.improvise('D', "effects = [{ temporary_hit_points = '5' }]", "").hurt('D', "5 fire", "");
    assert_eq!((fight.hit_points('D'), fight.life('D')), (0, dying));
    assert!(fight.has('D', Condition::Unconscious));
    assert_eq!(fight.end_turn("d20=10").life('D'), Life::Dying { successes: 1, failures: 0 });
}
