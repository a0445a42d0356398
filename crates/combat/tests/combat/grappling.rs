use combat::{Choice, Refusal};
use rules::Condition::{Grappled, Invisible, Prone, Stunned};
use rules::{Creature, Life, Size};

use crate::cast::*;
use crate::scene::*;

fn facing(wrestler: Creature, size: Size) -> Scene {
    Scene::from_map(".......At... ............ ............").with('A', wrestler).with('t', foe().size(size)).begin()
}

fn holding(size: Size) -> Scene {
    let mut fight = facing(dummy(), size);
    fight.choose(Choice::Grapple(fight.id('t')), "d20=15,14");
    assert!(fight.has('t', Grappled));
    fight
}

#[test]
fn a_tied_grapple_fails() {
    let mut fight = facing(dummy(), Size::Medium);
    assert!(!fight.choose(Choice::Grapple(fight.id('t')), "d20=14,14").has('t', Grappled));
}

#[test]
fn a_tied_escape_fails_and_spends_the_action() {
    let mut fight = holding(Size::Medium);
    assert!(fight.skip_to('t').choose(Choice::Escape, "d20=14,14").has('t', Grappled));
    assert_eq!(fight.check(Choice::Escape), Err(Refusal::NoAction));
    assert!(!fight.skip_to('t').choose(Choice::Escape, "d20=15,14").has('t', Grappled));
}

#[test]
fn a_grapple_or_a_shove_works_on_a_creature_up_to_one_size_larger() {
    for (size, verdict) in [(Size::Large, Ok(())), (Size::Huge, Err(Refusal::TooLarge))] {
        let fight = facing(dummy(), size);
        let target = fight.id('t');
        assert_eq!(
            [Choice::Grapple(target), Choice::Shove { target, prone: true }].map(|it| fight.check(it)),
            [verdict; 2]
        );
    }
}

#[test]
fn a_grapple_takes_a_free_hand_but_a_shove_does_not() {
    let fight = facing(hero("fighter", 1), Size::Medium);
    assert_eq!(fight.check(Choice::Grapple(fight.id('t'))), Err(Refusal::NoFreeHand));
    assert_eq!(fight.check(Choice::Shove { target: fight.id('t'), prone: false }), Ok(()));
}

#[test]
fn a_shove_replaces_one_attack() {
    let mut fight = facing(hero("fighter", 5), Size::Medium);
    fight.choose(Choice::Shove { target: fight.id('t'), prone: true }, "d20=15,2").act(
        "Longsword",
        't',
        "d20=1,15 d8=1",
    );
    assert_eq!(fight.may("Longsword", 't'), Err(Refusal::NoAction));
}

#[test]
fn dragging_halves_speed_unless_the_captive_is_two_sizes_smaller() {
    for (size, squares) in [(Size::Medium, 3), (Size::Small, 3), (Size::Tiny, 6)] {
        let mut fight = holding(size);
        assert!(matches!(fight.cost_to((6 - squares, 0)), Err(Refusal::TooFar { .. })));
        assert_eq!(fight.walk_to((7 - squares, 0), "").distance('A', 't'), 5);
        assert!(fight.has('t', Grappled));
    }
}

#[test]
fn a_grapple_ends_when_the_grappler_is_incapacitated_or_out_of_reach_or_lets_go() {
    assert!(!holding(Size::Medium).afflict('A', Stunned).has('t', Grappled));
    assert!(!holding(Size::Medium).improvise('t', "effects = [{ push = 5 }]", "").has('t', Grappled));
    assert!(!holding(Size::Medium).choose(Choice::Release, "").has('t', Grappled));
}

#[test]
fn a_prone_creature_that_is_grappled_cannot_stand() {
    assert_eq!(holding(Size::Medium).afflict('t', Prone).skip_to('t').check(Choice::StandUp), Err(Refusal::Immobile));
}

#[test]
fn a_monsters_grip_has_an_escape_dc() {
    let mut fight = Scene::from_map("Ac. ...").with('c', monster("crocodile")).with('A', dummy()).begin();
    assert!(fight.act("Bite", 'A', "d20=15 d10=1").skip_to('A').choose(Choice::Escape, "d20=11").has('A', Grappled));
    assert!(!fight.skip_to('A').choose(Choice::Escape, "d20=12").has('A', Grappled));
}

#[test]
fn a_grapple_is_an_attack_and_so_ends_invisibility() {
    let mut fight = facing(dummy().spells(&["Invisibility"]), Size::Medium);
    let grapple = Choice::Grapple(fight.id('t'));
    assert!(fight.act("Invisibility", 'A', "").skip_to('A').has('A', Invisible));
    assert!(!fight.choose(grapple, "d20=15,2").has('A', Invisible));
}

#[test]
fn a_friend_who_is_being_dragged_is_let_go_on_coming_to() {
    let mut fight = Scene::from_map("AD..m").with_each("AD", dummy()).fallen(Life::Stable).with('m', foe()).begin();
    assert!(fight.choose(Choice::Drag(fight.id('D')), "").has('D', Grappled));
    assert!(!fight.improvise('D', "effects = [{ heal = '1' }]", "").has('D', Grappled));
}
