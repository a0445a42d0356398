//! What a monster does about its target.

use combat::{Choice, CreatureSet, Event, Outcome, Tactic};
use rules::{Condition, Creature, Maneuver, Usage};

use crate::cast::*;
use crate::scene::*;

fn against_one(map: &str, monster: Creature) -> Scene {
    Scene::from_map(map).with('m', monster).with('A', dummy().sword()).begin()
}

fn followed(fight: &Scene, rule: Tactic) -> bool {
    fight.log.iter().any(|event| matches!(*event, Event::Decided { tactic, .. } if tactic == rule))
}

#[test]
fn a_prone_monster_stands_up() {
    let mut fight = against_one("mA", foe().sword());
    assert!(!fight.afflict('m', Condition::Prone).play_turn("d20=1").has('m', Condition::Prone));
}

#[test]
fn a_prone_monster_that_is_grappled_tries_to_break_free_instead_of_attacking() {
    let mut fight = against_one("mA", foe().sword());
    let grapple = Choice::Grapple(fight.id('m'));
    fight.skip_to('A').choose(grapple, "d20=15,2").afflict('m', Condition::Prone).skip_to('m');
    assert!(fight.clone().play_turn("d20=2,15").attacks().is_empty());
    assert!(!fight.play_turn("d20=15,2").has('m', Condition::Prone));
}

#[test]
fn a_monster_with_both_kinds_of_attack_shoots_only_what_it_cannot_reach() {
    assert_eq!(against_one("m......A", monster("skeleton")).play_turn("d20=1").attacks(), ["m Shortsword A"]);
    assert_eq!(against_one("m.......A", monster("skeleton")).play_turn("d20=1").attacks(), ["m Shortbow A"]);
}

#[test]
fn a_monster_shoots_when_every_hero_is_engaged() {
    let mut fight = Scene::from_map("m..An").with_each("mn", monster("skeleton")).with('A', dummy()).begin();
    assert_eq!(fight.play_turn("d20=1").attacks(), ["m Shortbow A"]);
}

#[test]
fn a_hero_within_5_feet_becomes_an_archers_target_unless_its_target_is_in_reach_too() {
    let archer = |map| Scene::from_map(map).with('m', monster("skeleton")).with_each("AB", dummy()).begin();
    assert_eq!(archer("Bm..A").play_turn("d2=1 d20=1").attacks(), ["m Shortsword B"]);
    assert_eq!(archer("BmA").play_turn("d2=1 d20=1").attacks(), ["m Shortsword A"]);
}

#[test]
fn a_monster_with_no_way_to_its_target_attacks_a_hero_that_it_can_reach() {
    let mut fight = Scene::from_map("m..BA").with('m', foe().sword()).with_each("AB", dummy()).begin();
    assert_eq!(fight.play_turn("d2=1 d20=1").attacks(), ["m Sword B"]);
}

#[test]
fn a_monster_does_not_dash_past_a_hero_who_is_within_its_reach() {
    let mut fight = Scene::from_map("Bm........A").with('m', foe().sword()).with_each("AB", dummy()).begin();
    assert_eq!(fight.play_turn("d2=1 d20=1").attacks(), ["m Sword B"]);
}

#[test]
fn a_monster_that_can_reach_nobody_dashes_closer() {
    assert_eq!(against_one("m..............A", foe().sword()).play_turn("").square('m'), (12, 0));
}

#[test]
fn a_pursuer_gets_round_a_corner() {
    let map = "m........ ########. ########. ########. ########. ########A";
    assert_eq!(against_one(map, monster("goblin")).play_turn("").distance('m', 'A'), 5);
    let mut fight = against_one(map, monster("zombie").changed(|own| own.speed.walk = 15));
    assert_eq!(fight.play_turn("").square('m'), (6, 0));
    assert_eq!(fight.skip_to('m').play_turn("").distance('m', 'A'), 5);
}

#[test]
fn a_monster_with_no_melee_attack_backs_away_takes_the_opportunity_attack_and_shoots() {
    let mut fight = against_one("Am........", foe().bow());
    assert_eq!(fight.play_turn("d20=1 d20=1").attacks(), ["A Sword m", "m Bow A"]);
    assert_eq!(fight.square('m'), (7, 0));
}

#[test]
fn a_monster_that_backs_away_keeps_a_shot_and_provokes_nobody_else() {
    let mut fight = against_one("Am..#. ###.#. ###...", foe().bow());
    assert_eq!(fight.play_turn("d20=1 d20=1").square('m'), (3, 0));
    let scene = Scene::from_map("Am...... ####B###").with('m', foe().bow()).with_each("AB", dummy().sword());
    assert_eq!(scene.begin().play_turn("d20=1 d20=1").attacks(), ["A Sword m", "m Bow A"]);
}

#[test]
fn a_monster_takes_the_first_opportunity_attack_even_at_someone_who_is_not_its_target() {
    let mut fight = Scene::from_map("AmB..").with('m', foe().sword()).with_each("AB", dummy()).begin();
    fight.play_turn("d2=1 d20=1").skip_to('B').walk_to((4, 0), "").referee("d20=1", |referee| referee.play_one());
    assert_eq!((fight.attacks().pop().unwrap().as_str(), fight.quarry('m')), ("m Sword B", Some('A')));
}

#[test]
fn seeing_nobody_a_monster_goes_to_where_it_last_saw_someone_and_searches() {
    let mut fight =
        against_one("m....A.#.. ######.#.# ######...#", foe().sword().bow().changed(|own| own.speed.walk = 10));
    fight.play_turn("d20=1").skip_to('A').walk_to((8, 1), "").maneuver(Maneuver::Hide, "d20=20").skip_to('m');
    assert_eq!(fight.play_turn("d20=7").square('m'), (4, 0));
    assert!(followed(&fight, Tactic::Searches));
    assert_eq!(fight.fight().last_check(), 7);
}

#[test]
fn a_giant_behind_a_narrow_door_steps_out_of_sight_and_readies_an_attack() {
    let mut fight = against_one("...##### ...##### ...##### m......A ...#####", monster("owlbear"));
    fight.play_turn("");
    assert!(followed(&fight, Tactic::Lurks) && !fight.fight().sees(fight.id('A'), fight.id('m')));
    assert!(matches!(fight.log.last(), Some(Event::Readied { .. })));
}

#[test]
fn ten_rounds_without_headway_end_the_fight() {
    let mut fight = against_one("m#A", foe().sword());
    assert_eq!(fight.referee("", |referee| referee.play_until(CreatureSet::EMPTY)), Some(Outcome::Stalemate));
    assert_eq!(fight.fight().rounds_fought(), 10);
}

#[test]
fn a_breath_is_used_whenever_it_is_charged_after_walking_into_range() {
    let mut fight = against_one("m......A", monster("hell hound"));
    assert_eq!(fight.play_turn("6d6=1 d20=1").lost('A'), 6);
    assert_eq!(fight.skip_to('A').end_turn("d6=4").play_turn("d20=1").attacks(), ["m Bite A"]);
    assert_eq!(fight.skip_to('A').end_turn("d6=5").play_turn("6d6=1 d20=1").lost('A'), 12);
}

#[test]
fn a_spider_throws_its_web_before_it_closes_in() {
    let mut fight = against_one("m....A ......", monster("giant spider"));
    assert!(fight.play_turn("d20=15").has('A', Condition::Restrained));
}

#[test]
fn a_goblin_hides_after_shooting() {
    let mut fight = against_one("mo........A", monster("goblin"));
    assert!(fight.play_turn("d20=1 d20=15").fight().actor(combat::CreatureId(0)).is_hidden_from(combat::CreatureId(1)));
}

#[test]
fn a_caster_opens_with_its_strongest_spell() {
    let mut fight = against_one("m.......A", foe().spells(&["Fire Bolt", "Magic Missile", "Fireball"]));
    assert_eq!(fight.play_turn("8d6=1 d20=1").lost('A'), 8);
}

#[test]
fn a_monster_that_dashes_toward_the_only_hero_it_has_a_way_to_keeps_going() {
    let map = "m...................B
               ==================###
               A####################";
    let mut fight = Scene::from_map(map).with('m', foe().sword()).with_each("AB", dummy()).begin();
    let start = fight.square('m').0;
    assert_eq!(fight.play_turn("d2=1").square('m').0, start + 12);
}

fn rules_followed(fight: &Scene) -> Vec<(&str, Usage)> {
    let followed = fight.log.iter().filter_map(|event| match event {
        Event::Followed { ability, usage, .. } => Some((ability.as_str(), *usage)),
        _ => None,
    });
    followed.collect()
}

#[test]
fn the_log_names_the_rule_by_which_an_ability_is_used() {
    let mut fight = against_one("m.A", monster("hell hound"));
    assert_eq!(rules_followed(fight.play_turn("6d6=1 d20=1")), [("Fire Breath", Usage::Charged)]);
    let mut fight = against_one("mo........A", monster("goblin"));
    assert_eq!(rules_followed(fight.play_turn("d20=1 d20=15")), [("Nimble Escape", Usage::Skulks)]);
}

#[test]
fn a_special_ability_is_used_at_the_first_chance_and_after_that_only_if_it_beats_attacking() {
    let howl = "name = 'Howl', cost = 'action', target.creatures = { range = 30, count = 1 }, \
                impacts = [{ status = { conditions = ['deafened'], lasts.rounds = 1 } }]";
    let mut fight = against_one("mA", foe().sword().action(howl));
    assert!(fight.play_turn("").has('A', Condition::Deafened));
    assert_eq!(fight.skip_to('m').play_turn("d20=1").attacks(), ["m Sword A"]);
}

#[test]
fn a_monster_charges_when_it_has_the_run_up() {
    let bull = foe().sword().weapon("Gore", "bonus = 0, reach = 5, charge = 10", "1");
    assert_eq!(against_one("m..A", bull.clone()).play_turn("d20=1").attacks(), ["m Gore A"]);
    assert_eq!(against_one("m.A", bull).play_turn("d20=1").attacks(), ["m Sword A"]);
}

#[test]
fn a_monster_mends_only_those_with_half_their_hit_points_or_fewer() {
    for (hit_points, dice, lost) in [(51, "d20=1", 49), (50, "d8=8", 42)] {
        let priest = foe().sword().spells(&["Cure Wounds"]);
        let monsters = Scene::from_map("nmA").with('m', priest).with('n', foe()).down_to(hit_points);
        assert_eq!(monsters.with('A', dummy()).begin().play_turn(dice).lost('n'), lost);
    }
}

#[test]
fn a_dominated_hero_follows_the_procedure_against_a_friend() {
    let mut fight = Scene::from_map("m.AB").with('m', foe()).with_each("AB", dummy().sword()).begin();
    fight.improvise('A', "status.modifiers = ['dominated']", "").skip_to('A');
    assert_eq!(fight.play_turn("d20=1").attacks(), ["A Sword B"]);
}

#[test]
fn a_monster_that_starts_where_it_does_not_fit_can_walk_out() {
    let mut fight = against_one("m.......A #........", foe().sword().size(rules::Size::Large));
    assert_eq!(fight.play_turn("d20=1").attacks(), ["m Sword A"]);
}
