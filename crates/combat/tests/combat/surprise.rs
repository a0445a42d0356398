use combat::Stance;
use rules::{Ability, Creature};

use crate::cast::*;
use crate::scene::*;

fn perceptive(passive: u8) -> Creature {
    dummy().sword().score(Ability::Wisdom, 10 + 2 * (passive - 10))
}

fn roll_initiative(mut scene: Scene, dice: &str) -> (Scene, String) {
    let entrants = scene.entrants.clone();
    scene.referee(dice, |referee| referee.join(&entrants));
    let fight = scene.fight();
    let order = fight.order().iter().map(|&who| fight.name(who)).collect();
    (scene, order)
}

fn surprised(fight: &Scene, letters: &str) -> String {
    letters.chars().filter(|&letter| fight.fight().actor(fight.id(letter)).began_surprised()).collect()
}

#[test]
fn only_those_whose_passive_perception_is_beaten_are_surprised_and_everyone_rolls_initiative() {
    let scene = Scene::from_map("ABC.m").with('A', perceptive(12)).with('B', perceptive(15)).with('C', perceptive(14));
    let (fight, order) = roll_initiative(scene.with('m', foe()).stance(Stance::Sneaking), "d20=14 d20=18,3,2,10");
    assert_eq!((surprised(&fight, "ABCm"), order), ("A".into(), "AmBC".into()));
    assert_eq!(fight.fight().round(), 1);
}

#[test]
fn noticing_one_foe_or_being_alerted_prevents_surprise() {
    let scene = Scene::from_map("A.mn").with('A', dummy()).with('m', foe()).stance(Stance::Sneaking);
    assert_eq!(surprised(&scene.with('n', foe()).begin_rolling("d20=20"), "A"), "");
    let scene = Scene::from_map("A.m").with('A', dummy()).stance(Stance::Sneaking);
    assert_eq!(surprised(&scene.with('m', foe()).stance(Stance::Alerted).begin_rolling("d20=20"), "m"), "");
}

#[test]
fn the_surprised_lose_their_first_turn_and_can_react_once_it_has_passed() {
    let scene = Scene::from_map("Am..").with('A', dummy().sword()).with('m', foe().sword()).stance(Stance::Sneaking);
    let mut fight = scene.begin_rolling("d20=15");
    assert!(fight.is_turn_of('m'));
    assert!(fight.walk_to((3, 0), "").is_prompted('A'));
}

#[test]
fn the_surprised_cannot_react_before_their_turn_but_give_attackers_no_advantage() {
    let scene = Scene::from_map("Am..").with('m', foe().sword()).stance(Stance::Sneaking).with('A', dummy().sword());
    let mut fight = scene.begin_rolling("d20=15");
    assert_eq!(fight.luck('m', "Sword", 'A'), Luck::Plain);
    assert_eq!(fight.walk_to((3, 0), "").square('m'), (3, 0));
    assert!(fight.end_turn("").is_turn_of('m'));
}

#[test]
fn identical_monsters_share_one_initiative_roll() {
    let scene =
        Scene::from_map("A.ghz").with('A', dummy()).with_each("gh", monster("goblin")).with('z', monster("zombie"));
    assert_eq!(roll_initiative(scene, "d20=10,9,11").1, "ghAz");
}

#[test]
fn the_sides_roll_off_a_tie_and_party_order_settles_the_rest() {
    let scene = Scene::from_map("AB.m").with_each("AB", dummy()).with('m', foe());
    assert_eq!(["3d20=10 d2=1", "3d20=10 d2=2"].map(|dice| roll_initiative(scene.clone(), dice).1), ["ABm", "mAB"]);
}

#[test]
fn initiative_is_an_ability_check() {
    let scene = Scene::from_map("A.m").with('A', dummy()).whose(|vitals| vitals.exhaustion = 1).with('m', foe());
    assert_eq!(roll_initiative(scene, "d20=18,4 d20=10").1, "mA");
}
