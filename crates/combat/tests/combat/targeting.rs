//! Whom a monster goes for.

use combat::{Aim, Choice, Referee};
use rules::{Condition, Creature, Dice, Life, Stream};

use crate::cast::*;
use crate::scene::*;

fn choosing(map: &str, chooser: Creature) -> Scene {
    let among = |letters: &str| letters.chars().filter(|&letter| map.contains(letter)).collect::<String>();
    Scene::from_map(map).with('m', chooser).with_each(&among("ABC"), dummy()).with_each(&among("np"), foe().sword())
}

#[track_caller]
fn pick(fight: &mut Scene, dice: &str) -> Option<char> {
    fight.referee(dice, |referee| referee.suggest());
    fight.quarry('m')
}

/// `A` and `B` are free, and `C` is engaged.
const MIXED: &str = "m..A.B..Cn ..........";

#[test]
fn with_nobody_or_everybody_engaged_a_monster_picks_by_the_smallest_die() {
    assert_eq!(pick(&mut choosing("m..ABC ......", foe().sword()).begin(), "d4=4,3"), Some('C'));
    assert_eq!(pick(&mut choosing("m..AnB ......", foe().sword()).begin(), "d2=2"), Some('B'));
    assert_eq!(pick(&mut choosing("m..A", foe().sword()).begin(), ""), Some('A'));
}

#[test]
fn a_monster_piles_on_at_8_or_more() {
    let fight = choosing(MIXED, foe().sword()).begin();
    assert_eq!(["d10=7 d2=2", "d10=8"].map(|dice| pick(&mut fight.clone(), dice)), [Some('B'), Some('C')]);
}

#[test]
fn a_pack_hunter_or_a_hobgoblin_piles_on_at_3_or_more() {
    for name in ["wolf", "hobgoblin"] {
        let fight = choosing(MIXED, monster(name)).begin();
        assert_eq!(["d10=2 d2=1", "d10=3"].map(|dice| pick(&mut fight.clone(), dice)), [Some('A'), Some('C')]);
    }
}

#[test]
fn monsters_pile_on_30_percent_of_the_time_and_pack_hunters_80() {
    for (name, expected) in [("zombie", [0.35, 0.35, 0.3]), ("wolf", [0.1, 0.1, 0.8])] {
        let scene = choosing(MIXED, monster(name)).begin();
        let (mut dice, mut shares) = (Dice::seeded(1, Stream::Combat, 0), [0.0_f64; 3]);
        for _ in 0..10_000 {
            let mut fight = scene.fight();
            Referee::new(&mut fight, &mut dice, None).suggest();
            shares[fight.actor(scene.id('m')).quarry().unwrap().index() - 1] += 1e-4;
        }
        assert!(shares.iter().zip(expected).all(|(share, expected)| (share - expected).abs() < 0.02), "{shares:?}");
    }
}

#[test]
fn only_another_monster_that_is_able_engages_a_hero() {
    assert_eq!(pick(&mut choosing("mA.B ....", foe().sword()).begin(), "d2=2"), Some('B'));
    let mut fight = choosing(MIXED, foe().sword()).begin();
    assert_eq!(pick(fight.afflict('n', Condition::Stunned), "d4=3"), Some('C'));
}

#[test]
fn only_conscious_heroes_in_sight_count() {
    let scene = Scene::from_map("m.AB#C").with('m', foe().sword()).with('A', dummy()).fallen(Life::Stable);
    assert_eq!(pick(&mut scene.with_each("BC", dummy()).begin(), ""), Some('B'));
}

#[test]
fn a_monster_keeps_its_target_until_the_target_is_down() {
    let mut fight = choosing("AmBC", foe().sword()).begin();
    fight.play_turn("d4=1 d20=1").skip_to('m').play_turn("d20=1").skip_to('B').afflict('A', Condition::Unconscious);
    assert_eq!(fight.skip_to('m').play_turn("d2=1 d20=1").attacks(), ["m Sword A", "m Sword A", "m Sword B"]);
}

#[test]
fn a_monster_that_loses_sight_of_its_target_picks_again() {
    let mut fight = choosing("B.m...A. #######.", foe().bow()).begin();
    fight.play_turn("d2=1 d20=1").skip_to('A').walk_to((7, 1), "").skip_to('m');
    assert_eq!(fight.play_turn("d20=1").attacks(), ["m Bow A", "m Bow B"]);
}

#[test]
fn the_rest_of_a_multiattack_is_never_spent_on_a_fallen_hero() {
    let scene = Scene::from_map("Am.B ....").with('m', monster("owlbear")).with('A', dummy()).down_to(1);
    let mut fight = scene.with('B', dummy()).begin();
    assert_eq!(fight.play_turn("d2=1 d20=15 d10=1 d20=1").attacks(), ["m Beak A", "m Claws B"]);
}

#[test]
fn the_rest_of_a_volley_is_never_spent_on_a_fallen_hero() {
    let scene = Scene::from_map("m..AB").with('m', foe().spells(&["Magic Missile"])).with('A', dummy()).down_to(1);
    let mut fight = scene.with('B', dummy()).begin();
    assert_eq!(fight.act("Magic Missile", 'A', "d4=1").life('A'), Life::Dying { successes: 0, failures: 0 });
}

#[test]
fn no_area_is_aimed_at_a_fallen_hero() {
    let scene = Scene::from_map("mAB").with('m', monster("hell hound")).with_each("AB", dummy()).fallen(Life::Stable);
    assert_eq!(scene.begin().play_turn("d20=1").attacks(), ["m Bite A"]);
}

#[test]
fn a_breath_is_aimed_at_the_most_heroes_and_the_fewest_allies() {
    let scene = Scene::from_map("DnE.m.AB").with('m', monster("hell hound")).with_each("ABDE", dummy());
    let mut fight = scene.with('n', foe()).begin();
    let choice = fight.referee("d4=3", |referee| referee.suggest());
    assert!(matches!(choice, Some(Choice::Use { aim: Aim::Square(square), .. }) if square.x > 4), "{choice:?}");
}

#[test]
fn a_grappled_monster_turns_on_its_grappler() {
    let mut fight = choosing("AmB", foe().sword()).begin();
    let grapple = Choice::Grapple(fight.id('m'));
    fight.play_turn("d2=1 d20=1").skip_to('B').choose(grapple, "d20=15,2");
    assert_eq!(fight.skip_to('m').play_turn("d20=1").attacks(), ["m Sword A", "m Sword B"]);
    assert_eq!(fight.quarry('m'), Some('B'));
}
