//! Class features.

use combat::{Choice, Refusal};
use rules::{Condition, Creature, Life, Maneuver};

use crate::cast::*;
use crate::scene::*;

fn paladin() -> Creature {
    dummy().weapon("Sword", "bonus = 0, reach = 5", "1d6").bow().spells(&[]).action(
        "name = 'Divine Smite', cost = 'free', trigger = 'hits', slot = 1, upcast = { dice = '1d8', most_steps = 3 }, \
         impacts = [{ damage = [{ amount = '2d8', type = 'radiant' }] }, \
                    { only.types = ['undead', 'fiend'], damage = [{ amount = '1d8', type = 'radiant' }] }]",
    )
}

fn duel(hero: Creature, target: Creature) -> Scene {
    Scene::from_map("Ht").with('H', hero).with('t', target).begin()
}

#[test]
fn divine_smite_is_chosen_after_a_melee_hit_and_a_critical_hit_doubles_it() {
    let mut fight = duel(paladin(), foe());
    assert!(fight.clone().act("Sword", 't', "d20=9").is_turn_of('H'));
    assert!(fight.clone().act("Bow", 't', "2d20=15").is_turn_of('H'));
    assert_eq!(fight.act("Sword", 't', "d20=20").clone().choose(Choice::Decline, "2d6=1").lost('t'), 2);
    assert_eq!(fight.act("Divine Smite", 't', "2d6=1 4d8=2").lost('t'), 10);
    assert_eq!(fight.vitals('H').slots_spent[0], 1);
}

#[test]
fn divine_smite_adds_a_die_against_the_undead_and_is_part_of_the_hit() {
    let mut fight = duel(paladin(), monster("zombie"));
    assert_eq!(fight.act("Sword", 't', "d20=15").act("Divine Smite", 't', "d6=1 3d8=7").life('t'), Life::Dead);
}

#[test]
fn a_triggered_bonus_action_needs_the_bonus_action() {
    let smiter = dummy().sword().changed(|own| own.extra_attacks = 1).action(
        "name = 'Smite', cost = 'bonus_action', trigger = 'hits', impacts = [{ damage = [{ amount = '2', type = 'fire' }] }]",
    );
    let mut fight = duel(smiter, foe());
    assert_eq!(fight.act("Sword", 't', "d20=15").act("Smite", 't', "").act("Sword", 't', "d20=15").lost('t'), 12);
}

#[test]
fn action_surge_gives_a_whole_second_action_once() {
    let mut fight = duel(hero("fighter", 5), foe());
    fight.act("Longsword", 't', "d20=1").perform("Action Surge", "");
    for _ in 0..3 {
        fight.act("Longsword", 't', "d20=1");
    }
    assert_eq!(fight.may("Longsword", 't'), Err(Refusal::NoAction));
    assert_eq!(fight.skip_to('H').fight().turn().actions, 1);
    assert_eq!(fight.may("Action Surge", 'H'), Err(Refusal::NoUses));
}

#[test]
fn second_wind_heals_a_d10_and_the_level() {
    assert_eq!(duel(hero("fighter", 3), foe()).hurt('H', "20 fire", "").perform("Second Wind", "d10=4").lost('H'), 13);
}

#[test]
fn a_champion_scores_a_critical_hit_on_a_19() {
    let champion = hero("fighter", 3).weapon("Blade", "bonus = 0, reach = 5", "1d6");
    assert_eq!(duel(champion, foe()).act("Blade", 't', "d20=19 2d6=3").lost('t'), 6);
}

#[test]
fn great_weapon_fighting_rerolls_1s_and_2s_once() {
    let fighter = hero_of("class = 'fighter', level = 1, fighting_style = 'Great Weapon Fighting', scores.str = 16");
    assert_eq!(duel(fighter, foe()).act("Greatsword", 't', "d20=15 d6=2,3,1").lost('t'), 3 + 1 + 3);
}

#[test]
fn protection_hinders_one_attack_on_an_ally_within_5_feet() {
    let protector = hero_of("class = 'fighter', level = 1, fighting_style = 'Protection'");
    let attacker = foe().bow().changed(|own| own.extra_attacks = 1);
    let mut fight =
        Scene::from_map("..A..P m....B").with('m', attacker).with('P', protector).with_each("AB", dummy()).begin();
    for unprotected in ['A', 'P'] {
        assert!(fight.clone().act("Bow", unprotected, "d20=1").is_turn_of('m'));
    }
    assert_eq!(fight.act("Bow", 'B', "").act("Protection", 'B', "d20=18,2").lost('B'), 0);
    assert_eq!(fight.act("Bow", 'B', "d20=18").lost('B'), 3);
}

#[test]
fn uncanny_dodge_halves_a_hit_from_an_attacker_in_sight() {
    let mut fight = duel(hero("rogue", 5), foe().sword());
    fight.skip_to('t');
    assert_eq!(fight.clone().afflict('t', Condition::Invisible).act("Sword", 'H', "2d20=19").lost('H'), 5);
    assert_eq!(fight.act("Sword", 'H', "d20=19").perform("Uncanny Dodge", "").lost('H'), 2);
}

#[test]
fn cunning_action_dashes_on_top_of_the_action() {
    let mut fight = duel(hero("rogue", 2), foe());
    fight.choose(Choice::Maneuver { maneuver: Maneuver::Dash, bonus_action: true }, "").maneuver(Maneuver::Dash, "");
    assert_eq!(fight.fight().movement_left(), 3 * fight.speed('H'));
}

#[test]
fn evasion_takes_nothing_on_a_success_and_half_on_a_failure() {
    let blast = "save = { ability = 'dexterity', dc = 10, half = true }, damage = [{ amount = '9', type = 'fire' }]";
    let lost = |dice| duel(dummy(), foe().modifier("'evasion'")).improvise('t', blast, dice).lost('t');
    assert_eq!(["d20=10", "d20=9"].map(lost), [0, 4]);
}

#[test]
fn sculpt_spells_spares_allies() {
    let mut fight =
        Scene::from_map("W.....Bt").with('W', hero("wizard", 5)).with('B', dummy()).with('t', foe()).begin();
    assert_eq!((fight.act("Fireball", 't', "8d6=1 d20=1").lost('t'), fight.lost('B')), (8, 0));
}

#[test]
fn turned_undead_run_and_take_no_reactions_until_they_are_hurt() {
    let scene = Scene::from_map("gCz.........").with('C', hero("cleric", 2)).with('z', monster("zombie"));
    let mut fight = scene.with('g', monster("goblin")).begin();
    assert!(!fight.perform("Turn Undead", "d20=1").has_reaction('z'));
    assert_eq!(fight.clone().skip_to('C').may("Preserve Life", 'C'), Err(Refusal::NoUses));
    assert_eq!(fight.skip_to('z').may("Slam", 'C'), Err(Refusal::Turned));
    fight.walk_to((3, 0), "").choose(Choice::Decline, "");
    assert_eq!(fight.play_turn("").square('z'), (10, 0));
    assert!(fight.skip_to('C').hurt('z', "1 fire", "").has_reaction('z'));
}

#[test]
fn a_5th_level_cleric_destroys_weak_undead_and_turns_the_rest() {
    let scene = Scene::from_map("C.zg").with('C', hero("cleric", 5)).with('z', monster("zombie"));
    let mut fight = scene.with('g', monster("ghoul")).begin();
    assert_eq!((fight.perform("Turn Undead", "2d20=1").life('z'), fight.life('g')), (Life::Dead, Life::Up));
    assert!(!fight.has_reaction('g'));
}

#[test]
fn preserve_life_shares_five_points_a_level_and_takes_nobody_past_half() {
    let scene =
        Scene::from_map("CABD.t").with('C', hero("cleric", 2)).with('A', dummy().hit_points(6)).fallen(Life::Stable);
    let mut fight = scene.with('B', dummy()).down_to(10).with('D', dummy()).down_to(50).with('t', foe()).begin();
    fight.perform("Preserve Life", "");
    assert_eq!(['A', 'B', 'D'].map(|who| fight.hit_points(who)), [3, 17, 50]);
}

#[test]
fn disciple_of_life_adds_2_and_the_spells_level() {
    let cleric = hero_of("class = 'cleric', level = 1, scores.wis = 16");
    let mut fight = Scene::from_map("CA.t").with('C', cleric).with('A', dummy()).down_to(1).with('t', foe()).begin();
    assert_eq!(fight.act("Cure Wounds", 'A', "d8=4").hit_points('A'), 1 + 4 + 3 + 3);
}
