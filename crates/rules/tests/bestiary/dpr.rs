//! Each expected figure is worked out from the printed dice.

use crate::monster;

#[track_caller]
fn check(name: &str, three_rounds: f64) {
    let dpr = monster(name).dpr;
    assert!((dpr * 3.0 - three_rounds).abs() < 1e-9, "{name} deals {dpr} a round");
}

#[test]
fn the_best_routine_counts_with_its_riders() {
    check("wight", 3.0 * 2.0 * 7.5);
    check("giant scorpion", 3.0 * (2.0 * 6.5 + 7.5 + 22.0));
}

#[test]
fn a_negative_roll_deals_nothing() {
    check("baboon", 3.0 * 1.5);
}

#[test]
fn a_breath_counts_once_and_catches_two() {
    check("hell hound", 2.0 * 21.0 + 2.0 * (7.5 + 7.0));
}

#[test]
fn a_charge_a_pounce_and_a_surprise_count_once() {
    check("boar", 3.0 * 4.5 + 3.5);
    check("lion", (6.5 + 7.5) + 2.0 * 7.5);
    check("bugbear", 3.0 * 11.0 + 7.0);
}

#[test]
fn sneak_attack_counts_once_in_every_round() {
    check("spy", 3.0 * (2.0 * 5.5 + 7.0));
}

#[test]
fn a_shield_leaves_no_hand_for_versatile_damage() {
    check("hobgoblin", 3.0 * (5.5 + 7.0));
}

#[test]
fn auras_and_retaliation_count_every_round_and_a_death_burst_once() {
    let (attacks, aura, retaliation, burst) = (21.5 + 13.5 + 15.0 + 10.5, 2.0 * 10.5, 10.5, 2.0 * 70.0);
    check("balor", 3.0 * (attacks + aura + retaliation) + burst);
}

#[test]
fn legendary_actions_count_every_round() {
    let (breath, routine, tails) = (2.0 * 63.0, 19.0 + 7.0 + 2.0 * 15.0, 3.0 * 17.0);
    check("adult red dragon", breath + 2.0 * routine + 3.0 * tails);
}

#[test]
fn spells_count_as_far_as_the_slots_go() {
    // One 5th-level slot for cone of cold, then two of the 4th for fireball.
    check("mage", 2.0 * (36.0 + 2.0 * 31.5));
}

#[test]
fn ongoing_damage_counts_once_a_round_unless_it_adds_up() {
    check("magmin", 3.0 * (7.0 + 3.5) + 2.0 * 7.0);
    check("horned devil", 3.0 * (2.0 * 15.0 + 10.5) + (3.0 + 2.0 + 1.0) * 10.5);
}

#[test]
fn what_needs_a_hold_or_a_charm_waits_for_it() {
    // A bite, then the swallow, then another bite and the first digestion.
    check("giant toad", 3.0 * 13.0 + 10.5);
    check("succubus", 2.0 * 32.5);
    check("stirge", 3.0 * 5.5);
}

#[test]
fn a_rolled_number_of_attacks_counts_as_its_mean() {
    check("violet fungus", 3.0 * 2.5 * 4.5);
}

#[test]
fn the_primary_attack_is_the_one_that_deals_the_most() {
    assert_eq!(monster("ghast").primary_attack_bonus, 3);
}
