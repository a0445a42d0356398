use combat::Choice;
use rules::Condition::{Blinded, Invisible, Poisoned, Prone, Restrained};
use rules::Maneuver;

use crate::cast::*;
use crate::scene::*;

fn duel() -> Scene {
    Scene::from_map("At")
        .with('A', dummy().weapon("Sword", "bonus = 0, reach = 5", "1d6"))
        .with('t', foe().armor_class(11))
        .begin()
}

#[test]
fn one_disadvantage_cancels_any_number_of_advantages() {
    let mut fight = duel();
    fight.afflict('t', Prone).afflict('t', Restrained).afflict('t', Blinded).afflict('A', Poisoned);
    assert_eq!(fight.act("Sword", 't', "d20=11 d6=4").lost('t'), 4);
}

#[test]
fn two_advantages_roll_two_dice_and_keep_the_higher() {
    assert_eq!(duel().afflict('t', Prone).afflict('t', Restrained).act("Sword", 't', "d20=2,11 d6=4").lost('t'), 4);
}

#[test]
fn needing_11_is_75_percent_with_advantage_and_25_with_disadvantage() {
    for (who, hit, critical) in [('t', 0.75, 0.0975), ('A', 0.25, 0.0025)] {
        let prospect = duel().afflict(who, Restrained).prospect('A', "Sword", 't');
        assert_near(prospect.hit_chance(), hit);
        assert_near(prospect.critical_chance(), critical);
    }
}

#[test]
fn a_20_that_disadvantage_discards_is_no_critical_hit() {
    assert_eq!(duel().afflict('A', Poisoned).act("Sword", 't', "d20=20,3").lost('t'), 0);
}

#[test]
fn two_who_cannot_see_each_other_roll_one_die_whatever_else_applies() {
    for (who, condition) in [('t', Prone), ('A', Poisoned)] {
        let mut fight = duel();
        fight.afflict(who, condition).afflict('A', Invisible).afflict('t', Invisible);
        assert_eq!(fight.act("Sword", 't', "d20=11 d6=4").lost('t'), 4);
    }
}

#[test]
fn help_gives_advantage_to_an_allys_first_attack_before_the_helpers_next_turn() {
    let mut fight = Scene::from_map("HtA").with_each("HA", dummy().sword()).with('t', foe()).begin();
    fight.choose(Choice::Help(fight.id('t')), "");
    assert_eq!(fight.luck('H', "Sword", 't'), Luck::Plain);
    assert_eq!(fight.clone().skip_to('H').luck('A', "Sword", 't'), Luck::Plain);
    fight.skip_to('A').act("Sword", 't', "d20=1,2");
    assert_eq!(fight.luck('A', "Sword", 't'), Luck::Plain);
}

#[test]
fn dodging_hinders_attacks_and_helps_dexterity_saves_until_the_next_turn() {
    let mut fight = duel();
    fight.skip_to('t').maneuver(Maneuver::Dodge, "").skip_to('A');
    assert_eq!(fight.luck('A', "Sword", 't'), Luck::Disadvantage);
    assert_eq!(fight.force_save('t', "dexterity", "d20=1,10").saves(), [(10, true)]);
    assert_eq!(fight.skip_to('t').luck('A', "Sword", 't'), Luck::Plain);
}

#[test]
fn dodging_ends_when_speed_drops_to_0_and_does_nothing_against_the_unseen() {
    let mut fight = duel();
    fight.skip_to('t').maneuver(Maneuver::Dodge, "").skip_to('A');
    assert_eq!(fight.clone().afflict('A', Invisible).luck('A', "Sword", 't'), Luck::Advantage);
    assert_eq!(fight.choose(Choice::Grapple(fight.id('t')), "d20=15,5").luck('A', "Sword", 't'), Luck::Plain);
}
