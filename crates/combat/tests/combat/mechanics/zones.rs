use combat::{Choice, Refusal};
use rules::{Condition, Creature};

use crate::cast::{Build, dummy, foe};
use crate::scene::{Luck, Scene};

/// A caster whose Zone covers 3 by 3 squares, or a wall of 15 feet, and whatever `impacts` it has.
fn layer(shape: &str, zone: &str, impacts: &str) -> Creature {
    dummy().bow().action(&format!(
        "name = 'Zone', cost = 'free', concentration = true, sustains = {{}}, zone = {{ {zone} }}, \
         target.area = {{ shape = '{shape}', size = 15, range = 60, whom = 'everyone' }}, impacts = [{impacts}]"
    ))
}

const SCORCH: &str = "{ damage = [{ amount = '1', type = 'fire' }] }";

fn corridor(caster: Creature, monster: Creature) -> Scene {
    let mut fight = Scene::from_map("A.......m").with('A', caster).with('m', monster).begin();
    fight.act_at("Zone", (4, 0), "");
    fight
}

#[test]
fn a_zone_strikes_on_entering_once_a_turn() {
    let mut fight = corridor(layer("cube", "touches = ['enters']", SCORCH), foe());
    fight.skip_to('m').walk_to((4, 0), "").walk_to((6, 0), "");
    assert_eq!(fight.lost('m'), 1);
    assert_eq!(fight.skip_to('m').walk_to((5, 0), "").lost('m'), 2);
}

#[test]
fn a_zone_of_spikes_strikes_for_every_step_and_doubles_its_cost() {
    let mut fight = corridor(layer("cube", "is = ['difficult'], touches = ['steps']", SCORCH), foe());
    assert_eq!(fight.skip_to('m').cost_to((4, 0)), Ok(30));
    assert_eq!(fight.walk_to((4, 0), "").lost('m'), 2);
}

#[test]
fn a_flier_passes_over_difficult_terrain_and_what_works_along_the_floor() {
    let caster = layer("cube", "is = ['difficult'], touches = ['steps']", SCORCH)
        .changed(|own| own.actions[1].properties |= rules::Property::Grounded);
    let mut fight = corridor(caster, foe().changed(|own| own.speed.fly = 30));
    assert_eq!(fight.skip_to('m').cost_to((4, 0)), Ok(20));
    assert_eq!(fight.walk_to((4, 0), "").lost('m'), 0);
}

#[test]
fn a_zone_can_wait_for_the_start_or_the_end_of_a_turn() {
    for (contact, after_start, after_end) in [("starts turn", 1, 1), ("ends turn", 0, 1)] {
        let caster = layer("cube", &format!("touches = ['{contact}']"), SCORCH);
        let mut fight = Scene::from_map("A...m").with('A', caster).with('m', foe()).begin();
        assert_eq!(fight.act("Zone", 'm', "").lost('m'), 0);
        assert_eq!(fight.end_turn("").lost('m'), after_start);
        assert_eq!(fight.end_turn("").lost('m'), after_end);
    }
}

#[test]
fn a_wall_stops_shots_and_steps_until_concentration_ends() {
    let mut fight = corridor(layer("wall", "is = ['solid']", ""), foe());
    assert_eq!(fight.may("Bow", 'm'), Err(Refusal::TotalCover));
    assert_eq!(fight.cost_to((5, 0)), Err(Refusal::Blocked));

    fight.choose(Choice::StopConcentrating, "");
    assert_eq!((fight.may("Bow", 'm'), fight.cost_to((5, 0))), (Ok(()), Ok(25)));
}

#[test]
fn darkness_blinds_both_ways_but_not_one_who_sees_in_it_and_fog_blinds_even_them() {
    for (nature, luck) in [("dark", Luck::Advantage), ("obscured", Luck::Plain)] {
        let devil = foe().bow().modifier("{ gifts = ['sees in darkness'] }");
        let fight = corridor(layer("cube", &format!("is = ['{nature}']"), ""), devil);
        assert!(!fight.fight().sees(fight.id('A'), fight.id('m')));
        assert_eq!(fight.luck('m', "Bow", 'A'), luck);
    }
}

#[test]
fn silence_stops_a_spoken_spell_and_thunder() {
    let caster = layer("cube", "is = ['silent']", "");
    let mut fight = Scene::from_map("A...m").with('A', caster).with('m', foe().spells(&["Fire Bolt"])).begin();
    assert_eq!(fight.act("Zone", 'm', "").hurt('m', "9 thunder", "").lost('m'), 0);
    assert_eq!(fight.skip_to('m').may("Fire Bolt", 'A'), Err(Refusal::Silenced));
    assert_eq!(fight.walk_to((2, 0), "").may("Fire Bolt", 'A'), Ok(()));
}

#[test]
fn a_status_that_needs_its_zone_ends_when_its_bearer_is_pushed_out() {
    let snare = "{ status = { conditions = ['restrained'], ends_on = ['leaves zone'] } }";
    let caster = layer("cube", "touches = ['appears']", snare);
    let mut fight = Scene::from_map("A...m...").with('A', caster).with('m', foe()).begin();
    assert!(fight.act("Zone", 'm', "").improvise('m', "effects = [{ push = 5 }]", "").has('m', Condition::Restrained));
    assert!(!fight.improvise('m', "effects = [{ push = 5 }]", "").has('m', Condition::Restrained));
}

#[test]
fn a_zone_moves_by_a_distance_from_where_it_was() {
    let caster = layer("cube", "touches = ['starts turn']", SCORCH).changed(|own| {
        own.actions[1].grants = Some(Box::new(crate::cast::inline(
            "name = 'Drift', cost = 'bonus_action', properties = ['moves zone'], \
             target.area = { shape = 'cube', size = 15, range = 15, whom = 'everyone' }",
        )));
    });
    let mut fight = corridor(caster, foe());
    assert_eq!(fight.may("Drift", 'm'), Err(Refusal::OutOfRange { distance: 20, range: 15 }));
    assert_eq!(fight.act_at("Drift", (7, 0), "").end_turn("").lost('m'), 1);
}

#[test]
fn a_cone_that_helps_can_include_its_user() {
    let healer = dummy().action(
        "name = 'Balm', cost = 'action', target.area = { shape = 'cone', size = 15, whom = 'allies' }, \
         impacts = [{ effects = [{ heal = '2' }] }]",
    );
    let fight = Scene::from_map("AB..m").with('A', healer).down_to(90).with('B', dummy()).down_to(90);
    let mut fight = fight.with('m', foe()).begin();
    fight.act("Balm", 'B', "");
    assert_eq!((fight.lost('A'), fight.lost('B')), (8, 8));
}

#[test]
fn nobody_teleports_by_sight_out_of_magical_darkness() {
    let scene = Scene::from_map("C..........t").with('C', dummy().spells(&["Darkness", "Misty Step"]));
    let mut fight = scene.with('t', foe()).begin();
    let step =
        combat::Choice::Use { action: fight.action("Misty Step"), aim: combat::Aim::Square(combat::Square::new(5, 0)) };
    assert_eq!(fight.check(step), Ok(()));
    assert_eq!(fight.act_at("Darkness", (0, 0), "").skip_to('C').check(step), Err(combat::Refusal::Unseen));
}
