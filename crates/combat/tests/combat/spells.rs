use combat::{Aim, Choice, Refusal};
use rules::{Condition, Creature};

use crate::cast::*;
use crate::scene::*;

fn casting(map: &str, spells: &[&str], target: Creature) -> Scene {
    Scene::from_map(map).with('C', dummy().spells(spells)).with('t', target).begin()
}

fn healer() -> Scene {
    casting("C..t", &["Healing Word", "Cure Wounds", "Sacred Flame"], foe())
}

#[test]
fn a_bonus_action_spell_allows_a_cantrip_that_takes_an_action() {
    assert_eq!(healer().act("Healing Word", 'C', "d4=1").may("Sacred Flame", 't'), Ok(()));
    assert_eq!(healer().act("Sacred Flame", 't', "d20=20").may("Healing Word", 'C'), Ok(()));
}

#[test]
fn a_bonus_action_spell_allows_no_greater_spell_before_or_after() {
    assert_eq!(healer().act("Healing Word", 'C', "d4=1").may("Cure Wounds", 'C'), Err(Refusal::BonusSpellRule));
    assert_eq!(healer().act("Cure Wounds", 'C', "d8=1").may("Healing Word", 'C'), Err(Refusal::BonusSpellRule));
}

#[test]
fn a_cantrip_cast_as_a_bonus_action_spends_it_and_forbids_a_greater_spell() {
    let caster = dummy().spells(&["Fireball", "Healing Word"]);
    let caster = caster
        .action("name = 'Charm', cost = 'bonus_action', target = 'self', spell = { level = 0, school = 'illusion' }");
    let mut fight = Scene::from_map("C.....t").with('C', caster).with('t', foe()).begin();
    assert_eq!(fight.perform("Charm", "").may("Fireball", 't'), Err(Refusal::BonusSpellRule));
    assert_eq!(fight.may("Healing Word", 'C'), Err(Refusal::NoBonusAction));
}

#[test]
fn a_bonus_action_spell_forbids_shield_on_that_turn_but_not_on_the_next() {
    let mut fight = casting("C..t", &["Misty Step", "Shield"], foe().sword());
    assert_eq!(fight.act_at("Misty Step", (2, 0), "").walk_to((1, 0), "").act("Sword", 'C', "d20=10").lost('C'), 5);
    assert!(fight.skip_to('t').walk_to((2, 0), "").act("Sword", 'C', "d20=10").is_prompted('C'));
}

#[test]
fn a_legendary_action_comes_after_the_turn_so_shield_can_answer_it() {
    let mut fight = casting("C..t.. ...... ......", &["Misty Step", "Shield"], monster("adult red dragon"));
    assert!(fight.act_at("Misty Step", (1, 0), "").end_turn("").act("Tail Attack", 'C', "d20=10").is_prompted('C'));
}

#[test]
fn action_surge_allows_two_fireballs() {
    let mut fight =
        Scene::from_map("C.....t").with('C', hero("fighter", 2).spells(&["Fireball"])).with('t', foe()).begin();
    fight.act("Fireball", 't', "8d6=1 d20=1").perform("Action Surge", "").act("Fireball", 't', "8d6=1 d20=1");
    assert_eq!(fight.lost('t'), 16);
}

#[test]
fn a_spell_takes_a_slot() {
    let scene =
        Scene::from_map("C.t").with('C', dummy().spells(&["Cure Wounds"])).whose(|vitals| vitals.slots_spent[0] = 3);
    let mut fight = scene.with('t', foe()).begin();
    assert_eq!(fight.act("Cure Wounds", 'C', "d8=1").skip_to('C').may("Cure Wounds", 'C'), Err(Refusal::NoSlot(1)));
}

#[test]
fn a_natural_20_or_1_means_nothing_on_a_save() {
    assert_eq!(healer().act("Sacred Flame", 't', "d20=1 d8=4").lost('t'), 4);
    assert_eq!(healer().improvise('t', "save = { ability = 'wisdom', dc = 21 }", "d20=20").saves(), [(21, false)]);
}

#[test]
fn shield_turns_a_hit_and_lasts_until_the_casters_next_turn() {
    let mut fight = casting("Ct", &["Shield"], foe().sword().changed(|own| own.extra_attacks = 2));
    assert_eq!(fight.skip_to('t').act("Sword", 'C', "d20=14").perform("Shield", "").lost('C'), 0);
    assert_eq!(fight.act("Sword", 'C', "d20=14").act("Sword", 'C', "d20=15").lost('C'), 5);
    assert_eq!(fight.skip_to('C').prospect('t', "Sword", 'C').defense.armor_class, 10);
}

#[test]
fn shield_stops_every_dart_of_magic_missile() {
    let mut fight = casting("C..t", &["Magic Missile"], foe().spells(&["Shield"]));
    assert_eq!(fight.act("Magic Missile", 't', "").perform("Shield", "").lost('t'), 0);
    assert!(fight.is_turn_of('C'));
}

#[test]
fn two_castings_of_bless_add_one_die() {
    let mut fight = Scene::from_map("CDt").with_each("CD", dummy().spells(&["Bless"])).with('t', foe()).begin();
    fight.act("Bless", 'C', "").end_turn("").act("Bless", 'C', "");
    assert_eq!(fight.force_save('C', "wisdom", "d20=7 d4=3").saves(), [(10, true)]);
}

#[test]
fn hold_person_allows_a_save_at_the_end_of_each_turn() {
    let mut fight = casting("C..t", &["Hold Person"], foe());
    assert!(fight.act("Hold Person", 't', "d20=12").end_turn("d20=12").has('t', Condition::Paralyzed));
    assert!(!fight.end_turn("d20=13").has('t', Condition::Paralyzed));
}

#[test]
fn guiding_bolt_gives_the_next_attack_advantage_until_the_end_of_the_casters_next_turn() {
    let mut fight = casting("C..t", &["Guiding Bolt"], foe());
    assert_eq!(
        fight.act("Guiding Bolt", 't', "d20=10 4d6=1").skip_to('C').luck('C', "Guiding Bolt", 't'),
        Luck::Advantage
    );
    assert_eq!(fight.clone().end_turn("").luck('C', "Guiding Bolt", 't'), Luck::Plain);
    assert_eq!(fight.act("Guiding Bolt", 't', "d20=1,2").luck('C', "Guiding Bolt", 't'), Luck::Plain);
}

#[test]
fn sleep_takes_the_weakest_first_and_passes_over_the_undead() {
    let scene = Scene::from_map("C......abcz").with('C', dummy().spells(&["Sleep"]));
    let scene = scene.with('a', foe()).down_to(9).with('b', foe()).down_to(4).with('c', foe()).down_to(8);
    let mut fight = scene.with('z', monster("zombie")).down_to(1).begin();
    let asleep =
        |fight: &Scene| "abcz".chars().filter(|&who| fight.has(who, Condition::Unconscious)).collect::<String>();
    assert_eq!(asleep(fight.act("Sleep", 'b', "5d8=4")), "bc");
    assert_eq!(asleep(fight.hurt('c', "1 fire", "")), "b");
    assert_eq!(asleep(fight.skip_to('a').choose(Choice::Wake(combat::CreatureId(2)), "")), "");
}

#[test]
fn spiritual_weapon_strikes_when_cast_then_moves_20_feet_and_strikes_for_each_bonus_action() {
    let caster = dummy().spells(&["Spiritual Weapon", "Cure Wounds"]);
    let mut fight = Scene::from_map("Ct....uv").with('C', caster).with_each("tuv", foe()).begin();
    let again = combat::ActionId(fight.action("Spiritual Weapon").0 + 1);
    let [near, far] = ['u', 'v'].map(|target| Choice::Use { action: again, aim: Aim::at(fight.id(target)) });
    assert_eq!(fight.check(near), Err(Refusal::NotGranted));
    assert_eq!(fight.act("Spiritual Weapon", 't', "d20=10 d8=4").lost('t'), 4);
    assert_eq!(fight.skip_to('C').check(far), Err(Refusal::OutOfRange { distance: 30, range: 25 }));
    assert_eq!(fight.choose(near, "d20=10 d8=3").lost('u'), 3);
    assert_eq!((fight.may("Cure Wounds", 'C'), fight.concentration('C')), (Ok(()), None));
}

#[test]
fn spirit_guardians_slow_and_strike_a_foe_once_a_turn_as_it_enters_or_starts_there() {
    let mut fight = casting("C....t", &["Spirit Guardians"], foe());
    fight.perform("Spirit Guardians", "").skip_to('t');
    assert_eq!(fight.cost_to((2, 0)), Ok(25));
    assert_eq!(fight.walk_to((2, 0), "d20=12 3d8=3").lost('t'), 9);
    assert_eq!(fight.skip_to('C').end_turn("d20=13 3d8=3").lost('t'), 13);
    assert_eq!(fight.hurt('C', "1 fire", "d20=1").skip_to('t').lost('t'), 13);
}
