//! Two-weapon fighting and Sneak Attack.

use combat::Refusal;
use rules::{Condition, Creature, Life};

use crate::cast::*;
use crate::scene::*;

fn fighter(level: u8, weapons: &str, style: &str, score: u8) -> Creature {
    hero_of(&format!(
        "class = 'fighter', level = {level}, weapons = [{weapons}], fighting_style = '{style}', shield = false, \
         armor = 'leather', scores = {{ str = {score}, dex = {score} }}"
    ))
}

const SHORTSWORDS: &str = "'Shortsword', 'Shortsword'";

fn against_armor_class_15(map: &str, attacker: Creature) -> Scene {
    Scene::from_map(map).with('A', attacker).with('t', foe().armor_class(15)).begin()
}

#[test]
fn the_off_hand_adds_its_modifier_to_hit_but_to_damage_only_with_the_style_or_when_negative() {
    for (style, score, face, dealt) in
        [("Defense", 16, 10, [7, 4]), ("Two-Weapon Fighting", 16, 10, [7, 7]), ("Defense", 8, 14, [3, 3])]
    {
        let mut fight = against_armor_class_15("At", fighter(1, SHORTSWORDS, style, score));
        let first = fight.act("Shortsword", 't', &format!("d20={face} d6=4")).lost('t');
        assert_eq!(fight.clone().act("Shortsword (off hand)", 't', &format!("d20={}", face - 1)).lost('t'), first);
        let both = fight.act("Shortsword (off hand)", 't', &format!("d20={face} d6=4")).lost('t');
        assert_eq!([first, both - first], dealt);
    }
}

#[test]
fn the_off_hand_attack_must_follow_a_light_weapon() {
    let mut fight = against_armor_class_15("At", fighter(1, "'Rapier', 'Dagger', 'Dagger'", "Defense", 16));
    assert_eq!(fight.may("Dagger (off hand)", 't'), Err(Refusal::NeedsLightAttack));
    assert_eq!(fight.act("Rapier", 't', "d20=1").may("Dagger (off hand)", 't'), Err(Refusal::NeedsLightAttack));
}

#[test]
fn two_daggers_can_both_be_thrown() {
    let mut fight = against_armor_class_15("A..t", fighter(1, "'Dagger', 'Dagger'", "Defense", 16));
    assert_eq!(fight.act("Dagger", 't', "d20=10 d4=1").act("Dagger (off hand)", 't', "d20=10 d4=1").lost('t'), 5);
}

#[test]
fn extra_attack_with_two_weapons_makes_three_attacks() {
    let mut fight = against_armor_class_15("At", fighter(5, SHORTSWORDS, "Defense", 16));
    for weapon in ["Shortsword", "Shortsword (off hand)", "Shortsword"] {
        fight.act(weapon, 't', "d20=1");
    }
    assert_eq!(fight.may("Shortsword", 't'), Err(Refusal::NoAction));
    assert_eq!(fight.may("Shortsword (off hand)", 't'), Err(Refusal::NoBonusAction));
}

/// A 3rd-level rogue with a best modifier of +3, and an ally `B`.
fn rogue(map: &str, scores: &str) -> Scene {
    let rogue = hero_of(&format!(
        "class = 'rogue', level = 3, weapons = ['Rapier', 'Dagger', 'Dagger', 'Longsword'], scores = {{ {scores} }}"
    ));
    Scene::from_map(map).with('R', rogue.spells(&["Fire Bolt"])).with('t', foe()).with('B', dummy())
}

fn flanking() -> Scene {
    rogue("RtB ... ...", "str = 10, dex = 16").begin()
}

#[test]
fn a_critical_hit_doubles_sneak_attack() {
    assert_eq!(flanking().act("Rapier", 't', "d20=20 d8=4,5 d6=2,3,4,5").lost('t'), 26);
}

#[test]
fn an_ally_beside_the_target_allows_sneak_attack_unless_the_roll_has_disadvantage() {
    assert_eq!(flanking().act("Rapier", 't', "d20=10 d8=1 2d6=1").lost('t'), 6);
    let mut poisoned = flanking();
    poisoned.afflict('R', Condition::Poisoned);
    assert_eq!(poisoned.clone().act("Rapier", 't', "2d20=10 d8=1").lost('t'), 4);
    assert_eq!(poisoned.afflict('t', Condition::Prone).act("Rapier", 't', "d20=10 d8=1 2d6=1").lost('t'), 6);
}

#[test]
fn without_an_able_ally_sneak_attack_takes_advantage_that_is_not_cancelled() {
    let mut alone = rogue("Rt.B", "dex = 16").begin();
    alone.afflict('t', Condition::Prone);
    assert_eq!(alone.clone().act("Rapier", 't', "2d20=10 d8=1 2d6=1").lost('t'), 6);
    assert_eq!(alone.afflict('R', Condition::Poisoned).act("Rapier", 't', "d20=10 d8=1").lost('t'), 4);
    assert_eq!(rogue("RtB", "dex = 16").fallen(Life::Stable).begin().act("Rapier", 't', "d20=10 d8=1").lost('t'), 4);
}

#[test]
fn sneak_attack_goes_with_the_first_hit_of_a_turn() {
    let off_hand = "Dagger (off hand)";
    assert_eq!(flanking().act("Dagger", 't', "d20=10 d4=1 2d6=1").act(off_hand, 't', "d20=10 d4=1").lost('t'), 7);
    assert_eq!(flanking().act("Dagger", 't', "d20=1").act(off_hand, 't', "d20=10 d4=1 2d6=1").lost('t'), 3);
}

#[test]
fn sneak_attack_applies_again_on_an_opportunity_attack_in_the_same_round() {
    let mut fight = flanking();
    fight.act("Rapier", 't', "d20=10 d8=1 2d6=1").skip_to('t').walk_to((2, 1), "");
    assert_eq!(fight.act("Rapier", 't', "d20=10 d8=1 2d6=1").lost('t'), 12);
    assert_eq!(fight.skip_to('R').walk_to((1, 0), "").act("Rapier", 't', "d20=10 d8=1 2d6=1").lost('t'), 18);
}

#[test]
fn sneak_attack_takes_a_finesse_or_ranged_weapon_whichever_ability_wields_it() {
    assert_eq!(flanking().act("Longsword", 't', "d20=15 d10=1").lost('t'), 1);
    assert_eq!(rogue("R..tB", "dex = 16").begin().act("Fire Bolt", 't', "d20=15 d10=1").lost('t'), 1);
    assert_eq!(rogue("RtB", "str = 16, dex = 10").begin().act("Dagger", 't', "d20=10 d4=1 2d6=1").lost('t'), 6);
}
