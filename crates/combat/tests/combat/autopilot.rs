use combat::{Aim, Choice, CreatureId, CreatureSet, Outcome, Pending};
use rules::Life;

use crate::cast::*;
use crate::scene::*;

const DYING: Life = Life::Dying { successes: 0, failures: 0 };

/// The first action that the autopilot would use after any moves, and its targets.
fn first_use(fight: &mut Scene) -> (String, Vec<CreatureId>) {
    fight.referee("", |referee| {
        loop {
            match referee.suggest().unwrap() {
                _ if matches!(referee.fight().pending(), Pending::Reaction { .. }) => {
                    referee.apply(Choice::Decline).unwrap();
                }
                Choice::Use { action, aim: Aim::Creatures(targets) } => {
                    let fight = referee.fight();
                    return (fight.power(fight.turn().who, action).action.name.clone(), targets.as_slice().to_vec());
                }
                choice => referee.apply(choice).unwrap(),
            }
        }
    })
}

#[test]
fn a_hero_leaves_a_sleeper_for_last() {
    let mut fight = Scene::from_map("mA.n").with('A', dummy().sword()).with_each("mn", monster("orc")).begin();
    fight.improvise('m', "status = { conditions = ['unconscious'], ends_on = ['damage'] }", "");
    assert_eq!(first_use(&mut fight).1, [fight.id('n')]);
}

#[test]
fn a_hero_does_not_walk_into_a_blow_that_would_fell_them() {
    for (hit_points, target) in [(100, 'n'), (5, 'm')] {
        let scene = Scene::from_map("mA...n").with('A', dummy().sword()).down_to(hit_points).with('m', foe().sword());
        let mut fight = scene.with('n', monster("goblin").armor_class(5)).down_to(1).begin();
        assert_eq!(first_use(&mut fight).1, [fight.id(target)]);
    }
}

#[test]
fn a_frail_wizard_keeps_out_of_melee() {
    let wizard = dummy().spells(&["Fire Bolt", "Shocking Grasp"]);
    let mut fight = Scene::from_map("W..=m .....").with('W', wizard).down_to(2).with('m', monster("orc")).begin();
    assert_eq!(first_use(&mut fight).0, "Fire Bolt");
}

#[test]
fn a_rogue_wastes_no_blows_on_what_is_immune_to_them() {
    let mut fight =
        Scene::from_map("RwA").with('R', hero("rogue", 1)).with('w', monster("werewolf")).with('A', dummy()).begin();
    assert!(fight.play_turn("").attacks().is_empty());
}

#[test]
fn a_cleric_raises_a_dying_friend() {
    let scene = Scene::from_map("C..F......m").with('C', hero("cleric", 1));
    let mut fight =
        scene.with('F', hero("fighter", 1)).fallen(DYING).with('m', monster("ogre").size(rules::Size::Medium)).begin();
    assert_eq!(first_use(&mut fight).1, [fight.id('F')]);
}

#[test]
fn once_the_monsters_are_dead_a_hero_walks_over_to_give_first_aid() {
    let scene = Scene::from_map("mA....D").with('A', dummy()).with('D', dummy()).fallen(DYING);
    assert_eq!(scene.with('m', foe()).begin().hurt('m', "100 fire", "").play_turn("d20=10").life('D'), Life::Stable);
}

#[test]
fn a_fleeing_party_leaves_by_the_exit() {
    let mut fight = Scene::from_map("<..AB......m").with_each("AB", dummy().sword()).with('m', foe()).begin();
    fight.set(|fight| fight.set_fleeing(true));
    assert_eq!(fight.referee("", |referee| referee.play_until(CreatureSet::EMPTY)), Some(Outcome::Escape));
}

#[test]
fn asking_twice_for_a_suggestion_gives_the_same_one() {
    let mut fight = Scene::from_map("W.....mn")
        .with('W', dummy().spells(&["Burning Hands"]))
        .with_each("mn", monster("orc"))
        .begin();
    let [first, second] = [(); 2].map(|()| fight.referee("", |referee| referee.suggest()));
    assert!(matches!(first, Some(Choice::Move(_))), "{first:?}");
    assert_eq!(first, second);
}

#[test]
fn an_archer_who_dashes_uses_the_extra_movement() {
    let map = "A..................... #####################. ####################.m";
    let mut fight = Scene::from_map(map).with('A', dummy().bow()).with('m', foe()).begin();
    assert_eq!(fight.play_turn("").square('A'), (12, 0));
}

#[test]
fn a_hero_finishes_off_a_foe_before_starting_on_a_fresh_one() {
    let scene = Scene::from_map("mAn").with('A', dummy().weapon("Axe", "bonus = 0, reach = 5", "8"));
    let mut fight = scene.with_each("mn", monster("skeleton").hit_points(40)).down_to(1).begin();
    assert_eq!(first_use(&mut fight).1, [fight.id('n')]);
}
