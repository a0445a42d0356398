//! Interruptions, typed rolls, saving, refusals and errands.

use combat::{Aim, Choice, CreatureSet, Errand, Outcome, Pending, Purpose, Refusal, RollRequest, Stance};
use rules::{Life, Skill};

use crate::cast::*;
use crate::scene::*;

fn typing(mut scene: Scene, letter: char) -> Scene {
    let typist = CreatureSet::only(scene.id(letter));
    scene.set(|fight| fight.set_typists(typist));
    scene
}

#[track_caller]
fn type_in(fight: &mut Scene, purpose: Purpose, faces: &[u8], dice: &str) {
    assert!(matches!(fight.pending(), Pending::Roll(request) if request.purpose == purpose), "{:?}", fight.pending());
    fight.referee(dice, |referee| referee.type_roll(faces)).unwrap();
}

/// A blurred wizard walks away from two wolves, casts Shield against the first bite, and is hit by the second.
fn run_the_gauntlet(between_decisions: fn(&mut Scene)) -> Scene {
    let scene = Scene::from_map("aW.... b.....").with('W', dummy().spells(&["Shield", "Blur"]));
    let mut fight = typing(scene.with_each("ab", monster("wolf")).begin(), 'W');
    let steps: [fn(&mut Scene); 7] = [
        |fight| _ = fight.perform("Blur", ""),
        |fight| _ = fight.walk_to((4, 0), ""),
        |fight| _ = fight.act("Bite", 'W', "d20=10"),
        |fight| _ = fight.perform("Shield", ""),
        |fight| _ = fight.act("Bite", 'W', "d20=11 d4=2,3"),
        |fight| type_in(fight, Purpose::Save(rules::Ability::Strength), &[11], ""),
        |fight| type_in(fight, Purpose::Concentration, &[9], ""),
    ];
    for step in steps {
        step(&mut fight);
        between_decisions(&mut fight);
    }
    fight
}

#[test]
fn shield_interrupts_an_opportunity_attack_that_interrupts_a_move() {
    let fight = run_the_gauntlet(|_| {});
    assert_eq!((fight.lost('W'), fight.concentration('W'), fight.square('W')), (7, None, (4, 0)));
    assert!(fight.is_turn_of('W'));
}

#[test]
fn saving_at_every_interruption_changes_nothing() {
    let saved = run_the_gauntlet(|fight| {
        fight.state = serde_json::from_str(&serde_json::to_string(&fight.state).unwrap()).unwrap();
    });
    let unsaved = run_the_gauntlet(|_| {});
    assert_eq!((saved.log, saved.state), (unsaved.log, unsaved.state));
}

#[test]
fn typed_dice_give_the_same_events_as_rolled_ones() {
    let mut rolled = Scene::from_map("Rt").with('R', hero("rogue", 1)).with('t', foe()).begin();
    rolled.afflict('t', rules::Condition::Prone);
    let mut typed = typing(rolled.clone(), 'R');
    rolled.act("Shortsword", 't', "d20=3,20 d6=1,2 d6=3,4");
    typed.act("Shortsword", 't', "");
    type_in(&mut typed, Purpose::Attack, &[3, 20], "");
    type_in(&mut typed, Purpose::Damage, &[1, 2], "");
    type_in(&mut typed, Purpose::Damage, &[3, 4], "");
    assert_eq!(typed.log, rolled.log);
}

#[test]
fn a_monsters_die_is_not_rolled_again_while_a_player_is_asked_for_theirs() {
    let mut fight = typing(Scene::from_map("mA").with('m', foe()).with('A', dummy()).begin(), 'A');
    type_in(fight.choose(Choice::Grapple(fight.id('A')), "d20=15"), Purpose::Check(Some(Skill::Acrobatics)), &[14], "");
    assert_eq!(fight.speed('A'), 0);
}

#[test]
fn a_typed_roll_must_have_one_face_for_each_die() {
    let mut fight = typing(Scene::from_map("Am").with('A', dummy().sword()).with('m', foe()).begin(), 'A');
    assert_eq!(fight.referee("", |referee| referee.type_roll(&[5])), Err(Refusal::NotNow));
    let request = RollRequest { who: fight.id('A'), purpose: Purpose::Attack, count: 1, sides: 20 };
    fight.act("Sword", 'm', "");
    for faces in [&[][..], &[0], &[21], &[5, 5]] {
        let refusal = fight.referee("", |referee| referee.type_roll(faces));
        assert_eq!(
            (refusal, fight.pending()),
            (Err(Refusal::WrongFaces { count: 1, sides: 20 }), Pending::Roll(request))
        );
    }
}

#[test]
fn a_refused_choice_changes_nothing() {
    let mut fight = Scene::from_map("A..m").with('A', dummy().sword()).with('m', foe()).begin();
    let (before, choice) = (fight.clone(), fight.aimed("Sword", 'm'));
    assert_eq!(fight.referee("", |referee| referee.apply(choice)), Err(Refusal::OutOfRange { distance: 15, range: 5 }));
    assert_eq!((fight.state, fight.log), (before.state, before.log));
}

#[test]
fn reinforcements_roll_initiative_and_take_their_place() {
    let mut scene = Scene::from_map("A.mn").with('A', dummy()).with_each("mn", foe());
    let entrants = scene.entrants.clone();
    scene.referee("d20=15,5", |referee| referee.join(&entrants[..2]));
    scene.referee("d20=10", |referee| referee.join(&entrants[2..]));
    assert!(scene.is_turn_of('A') && scene.end_turn("").is_turn_of('n'));
}

fn errand(mut scene: Scene, letter: char, errand: impl FnOnce(&Scene) -> Errand, dice: &str) -> Scene {
    let (entrants, who, errand) = (scene.entrants.clone(), scene.id(letter), errand(&scene));
    scene.referee(dice, |referee| referee.run_errand(&entrants, who, errand));
    scene
}

fn using(user: char, action: &str, target: char) -> impl FnOnce(&Scene) -> Errand {
    move |scene| Errand::Use { action: scene.action_of(scene.id(user), action), aim: Aim::at(scene.id(target)) }
}

#[test]
fn a_check_between_fights_is_over_at_once() {
    let scene = Scene::from_map("A").with('A', dummy().changed(|own| own.skills = inline("stealth = 4")));
    let fight = errand(scene, 'A', |_| Errand::Check { skill: Some(Skill::Stealth), dc: Some(15) }, "d20=11");
    assert_eq!((fight.fight().last_check(), fight.pending()), (15, Pending::Over(Outcome::Victory)));
}

#[test]
fn a_spell_between_fights_takes_its_slot_but_ignores_range() {
    let scene =
        Scene::from_map("C....A").with('C', dummy().spells(&["Cure Wounds"])).with('A', dummy()).fallen(Life::Stable);
    let fight = errand(scene, 'C', using('C', "Cure Wounds", 'A'), "d8=6");
    assert_eq!((fight.hit_points('A'), fight.vitals('C').slots_spent[0]), (6, 1));
}

#[test]
fn a_hit_die_between_fights_adds_constitution() {
    let scene = Scene::from_map("F").with('F', hero_of("class = 'fighter', level = 2, scores.con = 14")).down_to(1);
    let vitals = errand(scene, 'F', |_| Errand::SpendHitDie, "d10=4").vitals('F');
    assert_eq!((vitals.hit_points, vitals.hit_dice_spent), (7, 1));
}

#[test]
fn a_trap_that_fells_the_whole_party_defeats_it_once_death_saves_are_done() {
    let scene = Scene::from_map("At").with('A', dummy()).down_to(5).with('t', foe().sword()).stance(Stance::Absent);
    let fight = errand(scene, 't', using('t', "Sword", 'A'), "d20=15 3d20=10");
    assert_eq!((fight.life('A'), fight.pending()), (Life::Stable, Pending::Over(Outcome::Defeat)));
}

#[test]
fn a_turn_of_choices_that_cost_nothing_comes_to_an_end() {
    let mut fight = Scene::from_map("Am").with('A', dummy()).with('m', foe()).begin();
    for merciful in [true, false].repeat(100) {
        fight.choose(Choice::Mercy(merciful), "");
    }
    assert!(fight.is_turn_of('m'));
}
