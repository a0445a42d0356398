use combat::{Rectangle, Refusal, Square};
use rules::{Condition, Creature};

use crate::cast::*;
use crate::scene::*;

fn duel(attacker: Creature, armor_class: u8) -> Scene {
    Scene::from_map("At").with('A', attacker).with('t', foe().armor_class(armor_class)).begin()
}

fn blade(bonus: i8, damage: &str) -> Creature {
    dummy().weapon("Blade", &format!("bonus = {bonus}, reach = 5"), damage)
}

#[test]
fn an_attack_hits_when_its_total_equals_armor_class() {
    assert_eq!(duel(blade(4, "5"), 15).act("Blade", 't', "d20=11").lost('t'), 5);
    assert_eq!(duel(blade(4, "5"), 15).act("Blade", 't', "d20=10").lost('t'), 0);
    assert_near(duel(blade(4, "5"), 15).prospect('A', "Blade", 't').hit_chance(), 0.5);
}

#[test]
fn a_natural_20_is_a_critical_hit_whatever_the_armor_class() {
    assert_near(duel(blade(0, "1d6"), 25).prospect('A', "Blade", 't').hit_chance(), 0.05);
    assert_eq!(duel(blade(0, "1d6"), 25).act("Blade", 't', "d20=20 d6=2,3").lost('t'), 5);
}

#[test]
fn a_natural_1_always_misses() {
    assert_near(duel(blade(14, "5"), 10).prospect('A', "Blade", 't').hit_chance(), 0.95);
    assert_eq!(duel(blade(14, "5"), 10).act("Blade", 't', "d20=1").lost('t'), 0);
}

#[test]
fn a_total_of_20_is_no_critical_hit() {
    assert_eq!(duel(blade(4, "1d6"), 10).act("Blade", 't', "d20=16 d6=2").lost('t'), 2);
}

#[test]
fn a_critical_hit_doubles_the_dice_but_not_the_modifier() {
    assert_eq!(duel(blade(0, "1d8+3"), 10).act("Blade", 't', "d20=20 2d8=1").lost('t'), 5);
    assert_eq!(duel(blade(0, "1d8+3"), 10).act("Blade", 't', "d20=20 2d8=8").lost('t'), 19);
    assert_eq!(duel(blade(0, "2d6+3"), 10).act("Blade", 't', "d20=20 d6=2,3,4,5").lost('t'), 17);
}

#[test]
fn a_critical_hit_leaves_flat_damage_alone() {
    assert_eq!(duel(monster("rat"), 10).act("Bite", 't', "d20=20").lost('t'), 1);
    assert_eq!(duel(monster("flying snake"), 10).act("Bite", 't', "d20=20 6d4=2").lost('t'), 1 + 12);
}

#[test]
fn a_critical_hit_doubles_neither_a_penalty_nor_dice_that_allow_a_save() {
    assert_eq!(duel(blade(0, "1d8+3-1d4"), 10).act("Blade", 't', "d20=20 d8=2,3 d4=4").lost('t'), 4);
    let mut fight = Scene::from_map("tA. ...").with('A', monster("giant spider")).with('t', foe()).begin();
    assert_eq!(fight.act("Bite", 't', "d20=20 2d8=1 d20=1 2d8=4").lost('t'), 5 + 8);
}

#[test]
fn a_penalty_can_bring_damage_to_0_but_no_lower() {
    let dealt =
        [1, 2, 3, 4].map(|face| duel(blade(0, "1d4-2"), 10).act("Blade", 't', &format!("d20=15 d4={face}")).lost('t'));
    assert_eq!(dealt, [0, 0, 1, 2]);
}

#[test]
fn a_kobolds_dagger_has_the_expected_damage_that_its_odds_give() {
    let expected = |fight: &Scene| {
        let prospect = fight.prospect('A', "Dagger", 't');
        prospect.hit_chance() * 4.5 + prospect.critical_chance() * 2.5
    };
    let mut fight = duel(monster("kobold"), 15);
    assert_near(expected(&fight), 2.375);
    assert_near(expected(fight.afflict('t', Condition::Restrained)), 3.61875);
}

#[test]
fn a_shot_has_disadvantage_past_normal_range_and_is_refused_past_long_range() {
    let scene = Scene::from_map("t.A").with('A', monster("skeleton")).with('t', foe()).begin();
    let (fight, archer, target) = (scene.fight(), scene.id('A'), scene.id('t'));
    let bow = fight.power(archer, scene.action("Shortbow"));
    let shot = |feet: i16| {
        let from = Rectangle::from(Square::new(feet / 5, 0));
        fight
            .check_target(archer, from, bow, target)
            .map(|()| Luck::from(fight.prospect(archer, from, bow, target).edge))
    };
    assert_eq!([80, 85, 320].map(shot), [Luck::Plain, Luck::Disadvantage, Luck::Disadvantage].map(Ok));
    assert_eq!(shot(325), Err(Refusal::OutOfRange { distance: 325, range: 320 }));
}

#[test]
fn a_ranged_attack_has_disadvantage_beside_a_foe_who_can_see_and_act() {
    let fight = Scene::from_map("nW....t").with('W', dummy().spells(&["Fire Bolt"])).with_each("nt", foe()).begin();
    assert_eq!(fight.luck('W', "Fire Bolt", 't'), Luck::Disadvantage);
    for condition in [Condition::Incapacitated, Condition::Blinded] {
        assert_eq!(fight.clone().afflict('n', condition).luck('W', "Fire Bolt", 't'), Luck::Plain);
    }
}
