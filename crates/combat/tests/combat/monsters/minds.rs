//! Charms, possession, fear and roars.

use rules::Condition;

use super::attacked_by;
use crate::cast::*;
use crate::scene::*;

#[test]
fn an_aboleth_feeds_on_its_thrall_which_fights_for_it() {
    let mut fight = attacked_by("aboleth", dummy());
    fight.hurt('m', "20 force", "").act("Enslave", 'A', "d20=1");
    assert!(fight.fight().allies(fight.id('m')).contains(fight.id('A')));
    fight.end_turn("").end_turn("");
    assert!(fight.may("Psychic Drain", 'B').is_err());
    fight.act("Psychic Drain", 'A', "3d6=2 d20=1");
    assert_eq!((fight.lost('A'), fight.lost('m')), (6, 14));
}

#[test]
fn a_ghost_is_gone_until_the_body_that_it_possesses_falls() {
    let is_there = |fight: &Scene| fight.fight().present().contains(fight.id('m'));
    assert!(is_there(attacked_by("ghost", dummy()).act("Possession", 'A', "d20=13")));
    for blow in ["100 force", "500 force"] {
        let mut fight = attacked_by("ghost", dummy());
        assert!(!is_there(fight.act("Possession", 'A', "d20=12")));
        assert!(is_there(fight.skip_to('B').hurt('A', blow, "")));
    }
}

#[test]
fn a_death_glare_drops_only_the_frightened() {
    let mut fight = attacked_by("sea hag", dummy());
    assert!(fight.may("Death Glare", 'A').is_err());
    assert_eq!(fight.afflict('A', Condition::Frightened).act("Death Glare", 'A', "d20=10").hit_points('A'), 0);
}

#[test]
fn a_sphinx_roars_its_three_roars_in_order() {
    let open = |fight: &Scene| ["First Roar", "Second Roar", "Third Roar"].map(|roar| fight.may(roar, 'A').is_ok());
    let mut fight = attacked_by("androsphinx", dummy());
    assert_eq!(open(&fight), [true, false, false]);
    assert_eq!(open(fight.perform("First Roar", "2d20=20").skip_to('m')), [false, true, false]);
    assert_eq!(open(fight.perform("Second Roar", "2d20=20").skip_to('m')), [false, false, true]);
}

#[test]
fn a_bearded_devil_is_fearless_only_near_an_ally() {
    let frightened = |map| {
        let mut fight = Scene::from_map(map).with('A', dummy()).with_each("mn", monster("bearded devil")).begin();
        fight.afflict('m', Condition::Frightened).has('m', Condition::Frightened)
    };
    assert_eq!(["Am.....n", "Am......n"].map(frightened), [false, true]);
}

#[test]
fn a_dragon_finds_a_hidden_foe_with_a_legendary_action() {
    let scene = Scene::from_map("A#d.. .#... .....").with('A', dummy()).with('d', monster("adult white dragon"));
    let mut fight = scene.begin();
    let is_hidden = |fight: &Scene| fight.fight().actor(fight.id('A')).is_hidden_from(fight.id('d'));
    fight.improvise('A', "status.modifiers = [{ roll_bonus = { on = ['stealth checks'], dice = '5' } }]", "");
    assert!(is_hidden(fight.maneuver(rules::Maneuver::Hide, "d20=20").end_turn("")));
    assert!(!is_hidden(fight.perform("Detect", "d20=20")));
}

#[test]
fn a_save_against_a_ghosts_visage_is_no_proof_against_its_possession() {
    let mut fight = Scene::from_map("mA").with('m', monster("ghost")).with('A', dummy()).begin();
    fight.perform("Horrifying Visage", "d20=20").skip_to('m').act("Possession", 'A', "d20=1");
    assert_eq!(fight.saves(), [(13, true), (13, false)]);
}
