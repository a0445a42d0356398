use combat::{Choice, Outcome, Pending, Refusal};
use rules::{Ability, Condition, Life};

use crate::cast::*;
use crate::scene::*;

const fn dying(successes: u8, failures: u8) -> Life {
    Life::Dying { successes, failures }
}

/// `D` has a maximum of 10 hit points and a fine Constitution, and goes after `A`.
fn bedside() -> Scene {
    Scene::from_map("ADm....b")
        .with('m', foe().sword())
        .with('b', foe().bow())
        .with('A', dummy().spells(&["Bless"]))
        .with('D', dummy().hit_points(10).score(Ability::Constitution, 20))
}

fn after_death_save(before: Life, face: u8) -> Scene {
    let mut fight = bedside().fallen(before).begin();
    fight.skip_to('A').end_turn(&format!("d20={face}"));
    fight
}

#[test]
fn damage_past_0_kills_outright_when_it_equals_the_maximum() {
    assert_eq!(bedside().down_to(4).begin().hurt('D', "13 fire", "").life('D'), dying(0, 0));
    assert_eq!(bedside().down_to(4).begin().hurt('D', "14 fire", "").life('D'), Life::Dead);
}

#[test]
fn a_death_save_starts_the_turn_and_needs_a_plain_10() {
    let lives = [10, 9, 1].map(|face| after_death_save(dying(0, 0), face).life('D'));
    assert_eq!(lives, [dying(1, 0), dying(0, 1), dying(0, 2)]);
}

#[test]
fn a_natural_20_on_a_death_save_gives_1_hit_point_and_the_turn() {
    let fight = after_death_save(dying(1, 2), 20);
    assert_eq!((fight.life('D'), fight.hit_points('D')), (Life::Up, 1));
    assert!(fight.is_turn_of('D'));
}

#[test]
fn a_third_failure_kills_even_when_the_count_jumps_past_it() {
    assert_eq!([9, 1].map(|face| after_death_save(dying(2, 2), face).life('D')), [Life::Dead; 2]);
}

#[test]
fn a_total_of_1_on_a_death_save_is_only_one_failure() {
    let mut fight = bedside().fallen(dying(0, 0)).begin();
    fight.improvise('D', "status.modifiers = [{ roll_bonus = { on = ['saves'], dice = '-1d4' } }]", "");
    assert_eq!(fight.skip_to('A').end_turn("d20=5 d4=4").life('D'), dying(0, 1));
}

#[test]
fn a_third_success_leaves_a_hero_stable_and_rolling_no_more() {
    let mut fight = after_death_save(dying(2, 2), 10);
    assert_eq!((fight.skip_to('m').life('D'), fight.hit_points('D')), (Life::Stable, 0));
    assert!(fight.has('D', Condition::Unconscious));
    assert_eq!(fight.hurt('D', "1 fire", "").life('D'), dying(0, 1));
}

#[test]
fn a_hit_at_0_hit_points_is_one_failure_from_afar_and_two_from_within_5_feet() {
    for life in [dying(0, 0), Life::Stable] {
        assert_eq!(bedside().fallen(life).begin().skip_to('b').act("Bow", 'D', "d20=15").life('D'), dying(0, 1));
        assert_eq!(bedside().fallen(life).begin().act("Sword", 'D', "d20=2,15").life('D'), dying(0, 2));
    }
}

#[test]
fn damage_equal_to_the_maximum_kills_the_fallen() {
    assert_eq!(bedside().fallen(dying(0, 0)).begin().hurt('D', "9 fire", "").life('D'), dying(0, 1));
    assert_eq!(bedside().fallen(dying(0, 0)).begin().hurt('D', "10 fire", "").life('D'), Life::Dead);
}

#[test]
fn a_bite_and_its_venom_are_one_hit() {
    let bitten = |venom: &str| {
        let scene = Scene::from_map("ADs. ....").with('s', monster("giant spider")).with('A', dummy());
        let mut fight = scene.with('D', dummy().hit_points(10)).down_to(4).begin();
        fight.act("Bite", 'D', &format!("d20=15 d8=5 d20=1 d8={venom}")).life('D')
    };
    // The bite deals 8, which is 4 past 0.
    assert_eq!([bitten("2,3"), bitten("3,3")], [dying(0, 0), Life::Dead]);
}

#[test]
fn healing_starts_from_0_clears_the_count_and_leaves_the_hero_prone() {
    let mut fight = bedside().down_to(2).begin();
    fight.hurt('D', "8 fire", "").hurt('D', "1 fire", "").hurt('D', "1 fire", "");
    fight.improvise('D', "effects = [{ heal = '5' }]", "");
    assert_eq!((fight.hit_points('D'), fight.life('D')), (5, Life::Up));
    assert!(fight.has('D', Condition::Prone) && !fight.has('D', Condition::Unconscious));
    assert_eq!(fight.hurt('D', "5 fire", "").life('D'), dying(0, 0));
}

#[test]
fn the_dead_cannot_be_healed_but_can_be_revived() {
    let cleric = dummy().spells(&["Cure Wounds", "Revivify"]);
    let mut fight = Scene::from_map("CDm").with('C', cleric).with('D', dummy()).with('m', foe()).begin();
    assert_eq!(fight.may("Revivify", 'D'), Err(Refusal::WrongTarget));
    assert_eq!(fight.hurt('D', "200 fire", "").may("Cure Wounds", 'D'), Err(Refusal::WrongTarget));
    assert_eq!((fight.act("Revivify", 'D', "").life('D'), fight.hit_points('D')), (Life::Up, 1));
}

#[test]
fn a_melee_attack_can_knock_out_but_a_shot_cannot() {
    let mut fight = Scene::from_map("At").with('A', dummy().sword().bow()).with('t', foe().hit_points(2)).begin();
    fight.choose(Choice::Mercy(true), "");
    assert_eq!(fight.clone().act("Bow", 't', "d20=15,15").life('t'), Life::Dead);
    assert_eq!(fight.act("Sword", 't', "d20=15").life('t'), Life::Stable);
    assert_eq!(fight.pending(), Pending::Over(Outcome::Victory));
}

#[test]
fn first_aid_is_an_action_and_a_medicine_check_at_dc_10() {
    for (dice, life) in [("d20=9", dying(0, 1)), ("d20=10", Life::Stable)] {
        let mut fight = bedside().fallen(dying(0, 1)).begin();
        let aid = Choice::FirstAid(fight.id('D'));
        fight.skip_to('A').choose(aid, dice);
        assert_eq!((fight.life('D'), fight.hit_points('D'), fight.fight().turn().actions), (life, 0, 0));
    }
}

#[test]
fn death_saves_play_out_before_a_fight_is_lost() {
    let mut fight = Scene::from_map("Dm").with('m', foe()).with('D', dummy()).begin();
    fight.hurt('D', "100 fire", "").end_turn("d20=1").end_turn("d20=9");
    assert_eq!(fight.pending(), Pending::Over(Outcome::Defeat));
}
