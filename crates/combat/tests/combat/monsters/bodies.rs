//! Odd bodies: those that split, absorb, flow, change shape or vanish.

use combat::{Outcome, Pending};
use rules::{Condition, Life, Size};

use super::{attacked_by, attacking};
use crate::cast::*;
use crate::scene::*;

#[test]
fn a_jelly_that_is_slashed_splits_into_two_smaller_ones() {
    let mut fight = attacking("ochre jelly", dummy());
    fight.hurt('m', "5 slashing", "");
    let fight = fight.fight();
    let jellies = fight.side(combat::Side::Monsters).iter().map(|who| (fight.size(who), fight.hit_points(who)));
    assert_eq!(jellies.collect::<Vec<_>>(), [(Size::Medium, 22); 2]);
}

#[test]
fn lightning_heals_a_flesh_golem_and_fire_unnerves_it() {
    let mut fight = attacking("flesh golem", dummy());
    assert_eq!(fight.hurt('m', "10 fire", "").hurt('m', "4 lightning", "").lost('m'), 6);
    assert_eq!(fight.luck('m', "Slam", 'A'), Luck::Disadvantage);
}

#[test]
fn a_golem_goes_berserk_on_a_6_once_it_is_badly_hurt() {
    let berserk = |damage, dice| {
        !attacking("flesh golem", dummy()).hurt('m', damage, "").end_turn(dice).fight().compelled().is_empty()
    };
    assert_eq!(
        [berserk("52 force", ""), berserk("53 force", "d6=5"), berserk("53 force", "d6=6")],
        [false, false, true]
    );
}

#[test]
fn a_large_ooze_flows_through_a_doorway_but_cannot_stop_in_it() {
    let fight = |name| Scene::from_map("m.#..A ..'... ..#...").with('m', monster(name)).with('A', dummy()).begin();
    let mut ooze = fight("black pudding");
    ooze.maneuver(rules::Maneuver::Dash, "");
    assert!(ooze.cost_to((3, 1)).is_ok() && ooze.cost_to((2, 1)).is_err());
    assert!(fight("ogre").cost_to((3, 1)).is_err());
}

#[test]
fn a_xorn_glides_through_a_wall() {
    let cost = |name| Scene::from_map("m#.A").with('m', monster(name)).with('A', dummy()).begin().cost_to((2, 0)).ok();
    assert_eq!(["xorn", "orc"].map(cost), [Some(15), None]);
}

#[test]
fn a_changed_shape_has_no_hit_points_but_its_own() {
    let mut fight = attacked_by("couatl", dummy());
    fight.hurt('m', "7 force", "").perform("Change Shape", "");
    assert_eq!((fight.fight().size(fight.id('m')), fight.hit_points('m')), (Size::Huge, 90));
    assert_eq!(fight.skip_to('A').hurt('m', "90 force", "").life('m'), Life::Dead);
}

#[test]
fn nobody_can_polymorph_a_golem_or_a_shapechanger() {
    let changes = |name| {
        let mut witch = dummy().action(
            "name = 'Hex', cost = 'action', target.creatures = { range = 30, count = 1 }, \
             impacts = [{ status.modifiers = [{ form = 'Frog' }] }]",
        );
        witch.gather_companions();
        let mut fight = attacking(name, witch);
        fight.act("Hex", 'm', "");
        fight.fight().form_of(fight.id('m')).is_some()
    };
    assert_eq!(["ogre", "stone golem", "werewolf"].map(changes), [true, false, false]);
}

#[test]
fn a_bat_in_the_dark_needs_its_hearing() {
    let mut fight = attacking("bat", dummy());
    let sees = |fight: &Scene| fight.fight().sees(fight.id('m'), fight.id('A'));
    assert!(sees(fight.afflict('m', Condition::Blinded)));
    assert!(!sees(fight.afflict('m', Condition::Deafened)));
}

#[test]
fn a_phase_spider_is_away_between_every_other_pair_of_turns() {
    let mut fight = attacked_by("phase spider", dummy());
    fight.act("Bite", 'A', "d20=1").perform("Ethereal Jaunt", "");
    assert!(!fight.fight().present().contains(fight.id('m')));
    assert!(fight.skip_to('m').act("Bite", 'A', "d20=1").may("Ethereal Jaunt", 'm').is_err());
    assert!(fight.skip_to('m').act("Bite", 'A', "d20=1").may("Ethereal Jaunt", 'm').is_ok());
}

#[test]
fn a_monster_that_gets_away_leaves_the_party_the_field() {
    let mut fight = attacked_by("night hag", dummy());
    assert_eq!(fight.perform("Etherealness", "").pending(), Pending::Over(Outcome::Victory));
}

#[test]
fn a_stone_giant_catches_a_sling_stone_but_not_an_arrow() {
    let slinger = dummy().bow().action(
        "name = 'Sling', attack = { bonus = 0, range = [30, 120] }, \
         impacts = [{ damage = [{ amount = '3', type = 'bludgeoning' }] }]",
    );
    let lost = |weapon, dice| attacking("stone giant", slinger.clone()).act(weapon, 'm', dice).lost('m');
    assert_eq!([lost("Sling", "2d20=19 d20=5"), lost("Sling", "2d20=19 d20=4"), lost("Bow", "2d20=19")], [0, 3, 3]);
}

#[test]
fn a_violet_fungus_makes_1d4_attacks() {
    let attacks = |face: u8| {
        let hero = dummy().modifier("{ gifts = ['watchful'] }");
        let mut fight = attacking("violet fungus", hero);
        fight.end_turn(&format!("d4={face}"));
        while fight.may("Rotting Touch", 'A').is_ok() {
            fight.act("Rotting Touch", 'A', "d20=1");
        }
        fight.attacks().len()
    };
    assert_eq!([1, 2, 3, 4].map(attacks), [1, 2, 3, 4]);
}

#[test]
fn a_gnoll_rampages_only_after_dropping_someone() {
    let mut fight = attacked_by("gnoll", dummy().hit_points(3));
    assert!(fight.may("Rampage", 'B').is_err());
    assert_eq!(fight.act("Spear", 'A', "d20=15 d6=1").act("Rampage", 'B', "d20=15 d4=1").hit_points('B'), 0);
}
