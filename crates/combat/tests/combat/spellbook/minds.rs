use combat::{Choice, Refusal};
use rules::Condition;

use super::*;

#[test]
fn whoever_is_told_to_grovel_loses_one_turn_prone() {
    let mut fight = duel("Ct", "Command", foe().sword());
    fight.act("Command (grovel)", 't', "d20=1").end_turn("");
    assert!(fight.has('t', Condition::Prone) && fight.check(Choice::StandUp).is_err());
    assert_eq!(fight.may("Sword", 'C'), Err(Refusal::NoAction));
    assert_eq!(fight.skip_to('t').may("Sword", 'C'), Ok(()));
}

#[test]
fn whoever_is_told_to_flee_or_approach_spends_its_turn_so() {
    for (mode, feet) in [("Command (flee)", 85), ("Command (approach)", 5)] {
        let mut fight = duel("C....t............", "Command", foe().bow());
        fight.act(mode, 't', "d20=1").end_turn("").play_turn("");
        assert_eq!(fight.distance('C', 't'), feet, "{mode}");
        assert_eq!(fight.attacks(), [""; 0]);
    }
}

#[test]
fn hideous_laughter_keeps_its_target_down_until_damage_brings_a_save() {
    let mut fight = duel("Ct", "Hideous Laughter", foe());
    fight.act("Hideous Laughter", 't', "d20=1");
    assert!(fight.has('t', Condition::Incapacitated) && fight.has('t', Condition::Prone));
    fight.hurt('t', "1 fire", "d20=20");
    assert!(!fight.has('t', Condition::Incapacitated) && fight.has('t', Condition::Prone));
}

#[test]
fn a_suggestion_holds_until_the_target_is_hurt() {
    let mut fight = duel("Ct", "Suggestion", foe().sword());
    assert_eq!(fight.act("Suggestion", 't', "d20=1").end_turn("").may("Sword", 'C'), Err(Refusal::NoAction));
    assert_eq!(fight.end_turn("").act("Sword", 't', "d20=15").end_turn("").may("Sword", 'C'), Ok(()));
}

#[test]
fn a_target_in_a_fight_saves_against_domination_with_advantage() {
    for (dice, is_ally) in [("d20=1,20", false), ("d20=1,1", true)] {
        let mut fight = with_bystander("Dominate Person", foe());
        fight.act("Dominate Person", 't', dice);
        assert_eq!(fight.fight().allies(fight.id('C')).contains(fight.id('t')), is_ally);
    }
}

#[test]
fn a_curse_of_stupor_takes_the_action_of_each_turn_whose_save_fails() {
    let mut fight = duel("Ct", "Bestow Curse", foe().sword());
    fight.act("Bestow Curse (stupor)", 't', "d20=1");
    assert_eq!(fight.end_turn("d20=1").may("Sword", 'C'), Err(Refusal::NoAction));
    assert_eq!(fight.end_turn("").end_turn("d20=20").may("Sword", 'C'), Ok(()));
    assert_eq!(fight.end_turn("").end_turn("d20=1").may("Sword", 'C'), Err(Refusal::NoAction));
}

#[test]
fn remove_curse_ends_a_curse_and_nothing_else() {
    let mut fight = Scene::from_map("cC")
        .with('c', knowing(foe(), "Bestow Curse"))
        .with('C', knowing(dummy(), "Remove Curse"))
        .begin();
    fight.act("Bestow Curse (withering)", 'C', "d20=1").afflict('C', Condition::Poisoned).end_turn("");
    fight.act("Remove Curse", 'C', "");
    assert_eq!((fight.concentration('c'), fight.has('C', Condition::Poisoned)), (None, true));
}

#[test]
fn phantasmal_killer_hurts_on_each_failed_save_until_one_succeeds() {
    let mut fight = duel("C..t", "Phantasmal Killer", foe());
    fight.act("Phantasmal Killer", 't', "d20=1").end_turn("").end_turn("d20=1 4d10=2");
    fight.end_turn("").end_turn("d20=1 4d10=2").end_turn("").end_turn("d20=20");
    assert_eq!((fight.lost('t'), fight.has('t', Condition::Frightened)), (16, false));
}

#[test]
fn power_word_stun_allows_no_save_at_first() {
    let mut fight = duel("C..t", "Power Word Stun", foe().hit_points(150));
    assert!(fight.act("Power Word Stun", 't', "").has('t', Condition::Stunned));
    assert!(!fight.end_turn("d20=13").has('t', Condition::Stunned));
}

#[test]
fn eyebite_cannot_try_again_on_a_creature_that_has_saved() {
    let mut fight = duel("C..t", "Eyebite", foe());
    fight.act("Eyebite (asleep)", 't', "d20=20").skip_to('C');
    assert!(!fight.act("Eyebite (asleep)", 't', "").has('t', Condition::Unconscious));
}

#[test]
fn feeblemind_ends_spellcasting() {
    let mut fight = duel("C..t", "Feeblemind", knowing(foe(), "Fire Bolt"));
    fight.act("Feeblemind", 't', "4d6=1 d20=1").end_turn("");
    assert_eq!(fight.may("Fire Bolt", 'C'), Err(Refusal::CannotCast));
}

#[test]
fn slow_leaves_one_attack_and_half_the_speed() {
    let mut fight = duel("Ct", "Slow", foe().sword().changed(|own| own.extra_attacks = 1));
    fight.act("Slow", 't', "d20=1").end_turn("").act("Sword", 'C', "d20=1");
    assert!(fight.may("Sword", 'C').is_err() && !fight.has_reaction('t'));
    assert_eq!(fight.speed('t'), 15);
}
