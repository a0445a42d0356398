//! Swallowing, clinging, pulling and throwing.

use combat::{Choice, Refusal};
use rules::{Condition, Size};

use super::attacked_by;
use crate::cast::*;
use crate::scene::*;

fn swallowed_by_a_toad() -> Scene {
    let mut fight = attacked_by("giant toad", dummy().sword());
    fight.act("Bite", 'A', "d20=15 2d10=1").skip_to('m').act("Swallow", 'A', "2d20=15 2d10=1");
    fight
}

#[test]
fn only_a_held_creature_that_is_small_enough_can_be_swallowed() {
    assert_eq!(attacked_by("giant toad", dummy()).may("Swallow", 'A'), Err(Refusal::WrongTarget));
    for (size, fits) in [(Size::Small, true), (Size::Medium, false)] {
        let mut fight = attacked_by("giant frog", dummy().size(size));
        assert_eq!(fight.act("Bite", 'A', "d20=15 d6=1").skip_to('m').may("Swallow", 'A').is_ok(), fits);
    }
}

#[test]
fn the_swallowed_are_blind_and_digested_until_the_swallower_dies() {
    let mut fight = swallowed_by_a_toad();
    assert!(fight.has('A', Condition::Blinded) && !fight.has('A', Condition::Grappled));
    assert_eq!(fight.skip_to('B').end_turn("3d6=2").lost('A'), 4 + 4 + 6);
    fight.skip_to('B').hurt('m', "50 force", "");
    assert!(!fight.has('A', Condition::Blinded) && fight.fight().present().contains(fight.id('A')));
}

#[test]
fn a_toad_swallows_one_creature_at_a_time() {
    let mut fight = swallowed_by_a_toad();
    fight.skip_to('B').end_turn("3d6=1").act("Bite", 'B', "d20=15 2d10=1").skip_to('B').end_turn("3d6=1");
    assert!(fight.has('B', Condition::Grappled) && fight.may("Swallow", 'B').is_err());
}

#[test]
fn a_friend_pulls_a_creature_out_of_a_cube_with_a_strength_check() {
    let mut fight = attacked_by("gelatinous cube", dummy().modifier("{ gifts = ['watchful'] }"));
    fight.act("Engulf", 'A', "d20=1 3d6=1").skip_to('B');
    let pull = Choice::Wake(fight.id('A'));
    assert!(fight.clone().choose(pull, "d20=11").has('A', Condition::Restrained));
    assert!(!fight.choose(pull, "d20=12").has('A', Condition::Restrained));
}

#[test]
fn a_stirge_drains_instead_of_attacking_until_it_is_pulled_off() {
    let mut fight = attacked_by("stirge", dummy());
    fight.act("Blood Drain", 'A', "d20=15 d4=1").skip_to('B');
    assert_eq!(fight.clone().choose(Choice::Wake(fight.id('A')), "").end_turn("").lost('A'), 4);
    assert!(fight.end_turn("d4=2").may("Blood Drain", 'A').is_err());
    assert_eq!(fight.skip_to('B').end_turn("d4=3").lost('A'), 4 + 5 + 6);
    assert_eq!(fight.skip_to('m').may("Blood Drain", 'A'), Ok(()));
}

#[test]
fn a_cloaker_blinds_only_with_advantage_and_passes_on_half_its_wounds() {
    let bitten = |prone: bool| {
        let mut fight = attacked_by("cloaker", dummy().modifier("{ gifts = ['watchful'] }"));
        if prone {
            fight.afflict('A', Condition::Prone);
        }
        fight.act("Bite", 'A', if prone { "2d20=15 2d6=1" } else { "d20=15 2d6=1" });
        fight
    };
    assert_eq!([false, true].map(|prone| bitten(prone).has('A', Condition::Blinded)), [false, true]);
    let mut fight = bitten(false);
    fight.skip_to('B').hurt('m', "10 fire", "");
    assert_eq!((fight.lost('m'), fight.lost('A')), (5, 5 + 5));
}

#[test]
fn a_crocodiles_tail_spares_the_one_it_holds_and_a_tyrannosaurs_the_one_it_has_bitten() {
    for (name, dice) in [("giant crocodile", "d20=15 3d10=1"), ("tyrannosaurus rex", "d20=1")] {
        let mut fight = attacked_by(name, dummy());
        fight.act("Bite", 'A', dice);
        assert_eq!([fight.may("Tail", 'A'), fight.may("Tail", 'B')], [Err(Refusal::WrongTarget), Ok(())]);
    }
}

#[test]
fn a_shambling_mound_engulfs_only_after_two_hits() {
    let second = |first: &str| attacked_by("shambling mound", dummy()).act("Slam", 'A', first).clone();
    assert!(second("d20=1").may("Slam and Engulf", 'A').is_err());
    assert!(second("d20=15 2d8=1").act("Slam and Engulf", 'A', "d20=15 2d8=1").has('A', Condition::Blinded));
}

#[test]
fn a_roper_reels_in_whoever_it_holds() {
    let hero = dummy().modifier("{ gifts = ['watchful'] }");
    let mut fight = Scene::from_map("A.......m. B.........").with('m', monster("roper")).with_each("AB", hero).begin();
    fight.act("Tendril", 'A', "d20=15").perform("Reel", "");
    assert_eq!((fight.distance('m', 'A'), fight.distance('m', 'B')), (15, 40));
}

#[test]
fn a_flung_creature_is_hurt_only_if_it_strikes_something() {
    for (map, dice, lost) in [(".....Am. ........", "d20=1 3d8=1", 5), ("..Am. .....", "d20=1 3d8=1 d6=4", 9)] {
        let rows = map.split_once(' ').unwrap();
        let open = [rows.1; 5].join(" ");
        let scene = Scene::from_map(&format!("{open} {map} {open}"));
        let mut fight = scene.with('m', monster("air elemental")).with('A', dummy()).begin();
        assert_eq!(fight.act("Whirlwind", 'A', dice).lost('A'), lost);
    }
}

#[test]
fn barbs_hurt_only_whoever_grapples_the_devil() {
    let mut fight = attacked_by("barbed devil", dummy());
    let grapple = Choice::Grapple(fight.id('m'));
    fight.skip_to('B').choose(grapple, "d20=20,1").end_turn("d10=7");
    assert_eq!((fight.lost('A'), fight.lost('B')), (0, 7));
}

#[test]
fn a_web_does_not_catch_a_web_walker() {
    let webbed =
        |victim, dice| attacked_by("giant spider", victim).act("Web", 'A', dice).has('A', Condition::Restrained);
    assert!(webbed(dummy(), "2d20=15"));
    assert!(!webbed(monster("giant wolf spider"), ""));
}

#[test]
fn each_stirge_drains_by_itself_and_takes_an_action_to_pull_off() {
    let mut fight = Scene::from_map("mAn").with_each("mn", monster("stirge")).with('A', dummy()).begin();
    fight.act("Blood Drain", 'A', "d20=15 d4=1").skip_to('n').act("Blood Drain", 'A', "d20=15 d4=1").skip_to('A');
    assert_eq!(fight.clone().end_turn("d4=1").end_turn("d4=2").lost('A'), 8 + 4 + 5);
    assert_eq!(fight.choose(Choice::Wake(fight.id('A')), "").end_turn("").end_turn("d4=2").lost('A'), 8 + 5);
}
