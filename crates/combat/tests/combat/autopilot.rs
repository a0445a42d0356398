use combat::{Choice, CreatureSet, Outcome};
use rules::Life;

use crate::cast::*;
use crate::scene::*;

const DYING: Life = Life::Dying { successes: 0, failures: 0 };

#[test]
fn a_cleric_raises_a_dying_friend() {
    let scene = Scene::from_map("C..F......m").with('C', hero("cleric", 1));
    let mut fight =
        scene.with('F', hero("fighter", 1)).fallen(DYING).with('m', monster("ogre").size(rules::Size::Medium)).begin();
    let choice = fight.referee("", |referee| referee.suggest());
    assert_eq!(choice, Some(fight.aimed("Healing Word", 'F')));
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
