use combat::{Choice, Refusal};
use rules::Condition::{self, *};
use rules::Life;

use crate::cast::*;
use crate::scene::*;

/// `A` is 5 feet from `t`, `G` is 10 feet away, and `B` 30.
fn afflicted(condition: Condition) -> Scene {
    let armed = dummy().weapon("Blade", "bonus = 0, reach = 10", "1d6").bow();
    let scene = Scene::from_map("G.tA..... ........B").with_each("AGB", armed).with('t', foe().sword());
    let mut fight = scene.begin();
    fight.afflict('t', condition);
    fight
}

#[test]
fn a_hit_on_the_paralyzed_is_critical_from_5_feet_but_not_from_10() {
    assert_eq!(afflicted(Paralyzed).act("Blade", 't', "d20=2,10 d6=3,4").lost('t'), 7);
    assert_eq!(afflicted(Paralyzed).skip_to('G').act("Blade", 't', "d20=2,10 d6=3").lost('t'), 3);
    assert_eq!(afflicted(Paralyzed).act("Blade", 't', "d20=2,9").lost('t'), 0);
}

#[test]
fn a_hit_on_the_stunned_has_advantage_but_is_not_critical() {
    assert_eq!(afflicted(Stunned).act("Blade", 't', "d20=2,10 d6=3").lost('t'), 3);
}

#[test]
fn the_paralyzed_and_the_stunned_fail_strength_and_dexterity_saves_but_roll_the_rest() {
    for condition in [Paralyzed, Stunned] {
        let mut fight = afflicted(condition);
        fight.force_save('t', "strength", "").force_save('t', "dexterity", "").force_save(
            't',
            "constitution",
            "d20=10",
        );
        assert_eq!(fight.saves(), [(10, false), (10, false), (10, true)]);
    }
}

#[test]
fn the_poisoned_have_disadvantage_on_attacks_and_checks_but_not_on_saves() {
    let mut fight = afflicted(Poisoned);
    assert_eq!(fight.luck('t', "Sword", 'A'), Luck::Disadvantage);
    assert_eq!(fight.force_save('t', "constitution", "d20=10").saves(), [(10, true)]);
    assert_eq!(fight.skip_to('t').choose(Choice::Search, "d20=18,4").fight().last_check(), 4);
}

#[test]
fn a_condition_given_twice_has_one_effect_and_lasts_until_both_end() {
    let mut fight = Scene::from_map("At").with('A', dummy()).with('t', foe().sword()).begin();
    for rounds in [2, 1] {
        fight.improvise('t', &format!("status = {{ conditions = ['poisoned'], lasts.rounds = {rounds} }}"), "");
    }
    fight.skip_to('t').act("Sword", 'A', "d20=15,2");
    assert!(fight.skip_to('A').has('t', Poisoned));
    assert!(!fight.skip_to('A').has('t', Poisoned));
}

#[test]
fn the_restrained_cannot_move_attack_and_dodge_badly_and_are_easy_to_hit() {
    let mut fight = afflicted(Restrained);
    assert_eq!(fight.speed('t'), 0);
    assert_eq!([fight.luck('t', "Sword", 'A'), fight.luck('A', "Blade", 't')], [Luck::Disadvantage, Luck::Advantage]);
    assert_eq!(fight.force_save('t', "dexterity", "d20=18,4").saves(), [(10, false)]);
}

#[test]
fn the_grappled_only_cannot_move() {
    let mut fight = afflicted(Grappled);
    assert_eq!([fight.luck('t', "Sword", 'A'), fight.luck('A', "Blade", 't')], [Luck::Plain; 2]);
    assert_eq!(fight.force_save('t', "dexterity", "d20=10").skip_to('t').cost_to((1, 0)), Err(Refusal::Immobile));
}

#[test]
fn fear_hinders_only_while_its_source_is_in_sight_but_always_keeps_a_creature_away() {
    let mut fight = Scene::from_map(".m....A #.#####").with('m', foe()).with('A', dummy()).begin();
    assert_eq!(fight.afflict('A', Frightened).skip_to('A').choose(Choice::Search, "d20=18,4").fight().last_check(), 4);
    fight.skip_to('m').walk_to((1, 1), "").skip_to('A');
    assert_eq!(fight.choose(Choice::Search, "d20=18").fight().last_check(), 18);
    assert_eq!(fight.cost_to((5, 0)), Err(Refusal::Blocked));
}

#[test]
fn the_frightened_attack_with_disadvantage() {
    assert_eq!(afflicted(Frightened).luck('t', "Sword", 'A'), Luck::Disadvantage);
}

#[test]
fn the_charmed_cannot_attack_their_charmer() {
    assert_eq!(afflicted(Charmed).skip_to('t').may("Sword", 'A'), Err(Refusal::Charmed));
}

#[test]
fn four_levels_of_exhaustion_halve_speed_and_hit_points_and_hinder_every_roll() {
    let scene = Scene::from_map("BAt").with('A', dummy().hit_points(24).sword()).down_to(12);
    let mut fight = scene.whose(|vitals| vitals.exhaustion = 4).with('B', dummy()).with('t', foe()).begin();
    assert_eq!((fight.speed('A'), fight.fight().maximum(fight.id('A'))), (15, 12));
    assert_eq!(fight.luck('A', "Sword", 't'), Luck::Disadvantage);
    assert_eq!(fight.choose(Choice::Search, "d20=18,4").fight().last_check(), 4);
    assert_eq!(fight.force_save('A', "wisdom", "d20=18,4").saves(), [(10, false)]);
    fight.skip_to('t').hurt('A', "12 fire", "").end_turn("d20=18,4");
    assert_eq!(fight.life('A'), Life::Dying { successes: 0, failures: 1 });
}

#[test]
fn attacks_on_the_prone_go_by_distance_and_not_by_weapon() {
    let fight = afflicted(Prone);
    let lucks =
        [('A', "Blade"), ('G', "Blade"), ('A', "Bow"), ('B', "Bow")].map(|(who, with)| fight.luck(who, with, 't'));
    assert_eq!(lucks, [Luck::Advantage, Luck::Disadvantage, Luck::Plain, Luck::Disadvantage]);
    assert_eq!(fight.luck('t', "Sword", 'A'), Luck::Disadvantage);
}

#[test]
fn the_unconscious_are_prone_so_a_far_shot_rolls_one_die_and_is_not_critical() {
    let mut fight = Scene::from_map("B.....t").with('B', monster("skeleton")).with('t', foe()).begin();
    assert_eq!(fight.afflict('t', Unconscious).act("Shortbow", 't', "d20=15 d6=3").lost('t'), 5);
}

#[test]
fn a_weapon_thrown_at_the_prone_has_disadvantage() {
    let mut fight = Scene::from_map("A..t").with('A', hero("fighter", 1)).with('t', foe()).begin();
    assert_eq!(fight.afflict('t', Prone).luck('A', "Javelin", 't'), Luck::Disadvantage);
}
