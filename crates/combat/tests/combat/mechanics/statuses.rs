use combat::{Choice, Outcome, Pending, Refusal};
use rules::{Condition, Creature, Life, Size};

use crate::cast::{Build, dummy, foe};
use crate::scene::{Luck, Scene};

/// A monster whose Hex does this to a foe within 30 feet.
fn hexer(impacts: &str) -> Creature {
    foe().action(&format!(
        "name = 'Hex', cost = 'free', target.creatures = {{ range = 30, count = 1 }}, impacts = [{impacts}]"
    ))
}

fn hexed(impacts: &str, dice: &str) -> Scene {
    let fight = Scene::from_map("mAB.... .......").with('m', hexer(impacts));
    let mut fight = fight.with('A', dummy().sword().bow()).with('B', dummy().sword()).begin();
    fight.act("Hex", 'A', dice);
    fight
}

#[test]
fn a_status_burns_at_the_start_of_each_turn_until_its_bearer_douses_it() {
    let burning =
        "{ status.ends_on = ['shaken'] }, { later = 'turn_starts', damage = [{ amount = '3', type = 'fire' }] }";
    let mut fight = hexed(burning, "");
    assert_eq!(fight.lost('A'), 0);
    assert_eq!(fight.skip_to('A').skip_to('A').lost('A'), 6);
    assert_eq!(fight.choose(Choice::Wake(fight.id('A')), "").skip_to('A').lost('A'), 6);
}

const GAZE: &str = "{ save = { ability = 'constitution', dc = 12 }, status = { conditions = ['restrained'], ends_on = ['save'] } }, \
                    { later.fails_again = 1, status.conditions = ['petrified'] }, \
                    { when = ['failed badly'], status.conditions = ['poisoned'] }";

#[test]
fn a_second_failed_save_worsens_a_status_and_a_success_ends_it() {
    for (face, petrified) in [(11, true), (12, false)] {
        let mut fight = hexed(GAZE, "d20=11");
        fight.end_turn("").end_turn(&format!("d20={face}"));
        assert_eq!((fight.has('A', Condition::Restrained), fight.has('A', Condition::Petrified)), (false, petrified));
    }
}

#[test]
fn a_save_fails_badly_by_5_or_more() {
    assert!(!hexed(GAZE, "d20=8").has('A', Condition::Poisoned));
    assert!(hexed(GAZE, "d20=7").has('A', Condition::Poisoned));
}

#[test]
fn a_status_that_stacks_adds_up_to_its_limit() {
    let mut fight = hexed("{ status = { modifiers = [{ armor_class = -1 }], stacks = 2 } }", "");
    fight.act("Hex", 'A', "").act("Hex", 'A', "");
    assert_eq!(fight.fight().actor(fight.id('A')).armor_class, 8);
}

#[test]
fn what_waits_for_the_end_of_a_status_comes_however_it_ends() {
    let haste = "{ status.ends_on = ['damage'] }, { later = 'ends', status.conditions = ['stunned'] }";
    assert!(hexed(haste, "").hurt('A', "1 fire", "").has('A', Condition::Stunned));
}

#[test]
fn the_slowed_have_one_attack_and_no_bonus_action_after_it() {
    let slow = hexer("{ status.modifiers = [{ limits = ['one attack', 'action or bonus action'] }] }");
    let fighter = dummy().sword().changed(|own| own.extra_attacks = 1);
    let mut fight = Scene::from_map("mA").with('m', slow).with('A', fighter).begin();
    fight.act("Hex", 'A', "").end_turn("").act("Sword", 'm', "d20=2");
    assert_eq!(fight.may("Sword", 'm'), Err(Refusal::NoAction));
    assert!(!fight.fight().turn().bonus_action);
}

const SWALLOW: &str = "{ status = { conditions = ['blinded', 'restrained'], modifiers = [{ swallowed = { expelled_by = 5, dc = 10 } }] } }";

#[test]
fn the_swallowed_go_where_their_swallower_goes_can_touch_only_it_and_come_out_when_it_dies() {
    let scene = Scene::from_map("mA....Bn ........").with('m', hexer(SWALLOW)).with('A', dummy().bow());
    let mut fight = scene.with('B', dummy()).with('n', foe().bow()).begin();
    fight.act("Hex", 'A', "").walk_to((3, 1), "").end_turn("");
    assert_eq!(
        (fight.square('A'), fight.may("Bow", 'm'), fight.may("Bow", 'n')),
        ((3, 1), Ok(()), Err(Refusal::WrongTarget))
    );
    assert_eq!(fight.skip_to('n').may("Bow", 'A'), Err(Refusal::WrongTarget));

    fight.hurt('m', "100 fire", "");
    assert_eq!((fight.may("Bow", 'A'), fight.has('A', Condition::Blinded)), (Ok(()), false));
}

#[test]
fn enough_damage_from_within_in_one_turn_forces_a_save_to_keep_it_down() {
    let mut fight = hexed(SWALLOW, "");
    fight.end_turn("").hurt('m', "4 fire", "").hurt('m', "1 fire", "d20=9");
    assert_eq!((fight.fight().present().len(), fight.distance('A', 'm')), (3, 5));
}

#[test]
fn the_banished_lose_their_turns_and_the_last_of_a_side_comes_back() {
    let scene = Scene::from_map("A.mn").with('A', dummy()).with('m', foe()).with('n', foe());
    let mut fight = scene.begin();
    assert!(fight.improvise('m', "status.modifiers = ['away']", "").end_turn("").is_turn_of('n'));
    assert!(fight.skip_to('A').hurt('n', "100 fire", "").end_turn("").is_turn_of('m'));
}

#[test]
fn a_dominated_hero_changes_sides_and_a_party_of_them_is_beaten() {
    let mut fight = hexed("{ status.modifiers = ['dominated'] }", "");
    assert!(fight.fight().compelled().contains(fight.id('A')));
    assert_eq!((fight.end_turn("").may("Sword", 'B'), fight.may("Sword", 'm')), (Ok(()), Err(Refusal::WrongTarget)));
    assert_eq!(fight.skip_to('m').act("Hex", 'B', "").pending(), Pending::Over(Outcome::Defeat));
}

#[test]
fn a_confused_creature_wanders_idles_lashes_out_or_acts_by_the_die() {
    let confused =
        || hexed("{ status.modifiers = [{ confused = { wanders = 1, idles = 5, lashes_out = 2, acts = 2 } }] }", "");
    assert_eq!(confused().end_turn("d10=1 d8=5").square('A'), (1, 1));
    assert!(confused().end_turn("d10=6").is_turn_of('B'));
    assert_eq!(confused().end_turn("d10=7 d2=2 d20=15").attacks(), ["A Sword B"]);
    assert!(confused().end_turn("d10=9").is_turn_of('A'));
}

#[test]
fn an_aura_reaches_allies_within_its_distance_and_two_of_one_name_do_not_add_up() {
    let paladin =
        dummy().modifier("{ aura = { feet = 10, modifiers = [{ roll_bonus = { on = ['saves'], dice = '3' } }] } }");
    let scene = Scene::from_map("ACB..Dm").with_each("AB", paladin).with_each("CD", dummy()).with('m', foe());
    let mut fight = scene.begin();
    fight.force_save('C', "wisdom", "d20=7").force_save('C', "wisdom", "d20=6").force_save('D', "wisdom", "d20=9");
    assert_eq!(fight.saves(), [(10, true), (10, false), (10, false)]);
}

#[test]
fn an_aura_of_immunity_holds_a_condition_off_only_while_its_bearer_is_near() {
    let aura = "{ aura = { feet = 5, modifiers = [{ defenses.condition_immunities = ['frightened'] }] } }";
    let scene = Scene::from_map("A..B...m").with('A', dummy().modifier(aura)).with('B', dummy()).with('m', foe());
    let mut fight = scene.begin();
    assert!(fight.afflict('B', Condition::Frightened).has('B', Condition::Frightened));
    assert!(!fight.walk_to((2, 0), "").has('B', Condition::Frightened));
    assert!(fight.walk_to((0, 0), "").has('B', Condition::Frightened));
}

#[test]
fn a_mark_adds_its_dice_only_to_the_hits_of_whoever_set_it() {
    let mut fight = Scene::from_map("AmB").with_each("AB", dummy().sword()).with('m', foe()).begin();
    fight.improvise('m', "status.modifiers = [{ marked = { dice = '1d6', when = ['source'] } }]", "");
    assert_eq!(fight.act("Sword", 'm', "d20=15 d6=4").end_turn("").act("Sword", 'm', "d20=15").lost('m'), 14);
}

#[test]
fn a_status_for_the_busy_ends_after_a_turn_with_no_attack_and_no_damage() {
    let mut fight = Scene::from_map("Am").with('A', dummy().sword()).with('m', foe()).begin();
    fight.improvise('A', "status = { conditions = ['invisible'], ends_on = ['idle'] }", "");
    assert!(fight.act("Sword", 'm', "d20=2,2").skip_to('A').has('A', Condition::Invisible));
    assert!(!fight.end_turn("").has('A', Condition::Invisible));
}

#[test]
fn sapped_strength_weakens_blows_and_kills_at_0() {
    let mut fight = hexed("{ effects = [{ sap = '4' }] }", "");
    assert_eq!(fight.prospect('A', "Bow", 'm').bonus, 0);
    assert_eq!(fight.end_turn("").act("Sword", 'm', "d20=12").lost('m'), 3);
    assert_eq!(fight.skip_to('m').act("Hex", 'A', "").act("Hex", 'A', "").life('A'), Life::Dead);
}

#[test]
fn a_raised_maximum_comes_with_hit_points_does_not_add_up_and_asks_no_concentration_save() {
    let mut fight = Scene::from_map("Am").with('A', dummy().spells(&["Bless"])).with('m', foe()).begin();
    let aid = "effects = [{ raise_maximum = '5' }]";
    fight.act("Bless", 'A', "").improvise('A', aid, "").improvise('A', aid, "");
    assert_eq!((fight.hit_points('A'), fight.lost('A'), fight.concentration('A')), (105, 0, Some("Bless")));
}

#[test]
fn a_small_creature_has_disadvantage_with_a_heavy_weapon() {
    let heavy = dummy().sword().changed(|own| own.actions[0].properties |= rules::Property::Heavy);
    let fight =
        Scene::from_map("AmB").with('A', heavy.clone().size(Size::Small)).with('B', heavy).with('m', foe()).begin();
    assert_eq!((fight.luck('A', "Sword", 'm'), fight.luck('B', "Sword", 'm')), (Luck::Disadvantage, Luck::Plain));
}

#[test]
fn an_action_that_moves_first_provokes_and_takes_none_of_the_turns_movement() {
    let lunger = dummy().sword().changed(|own| own.actions[0].first = Some(crate::cast::inline("feet = 15")));
    let scene = Scene::from_map("nA...m").with('A', lunger).with('m', foe()).with('n', foe().sword());
    let mut fight = scene.begin();
    assert!(fight.act("Sword", 'm', "").is_prompted('n'));
    fight.choose(Choice::Decline, "d20=15");
    assert_eq!((fight.square('A'), fight.lost('m'), fight.fight().movement_left()), ((4, 0), 5, 30));
}

#[test]
fn two_actions_that_set_each_other_off_come_to_an_end() {
    let echo = |creature: Creature| {
        creature.defenses("immunities = ['fire']").action(
            "name = 'Echo', cost = 'automatic', trigger.subjected_to = ['fire'], \
             impacts = [{ damage = [{ amount = '1', type = 'fire' }] }]",
        )
    };
    let mut fight = Scene::from_map("Am").with('A', echo(dummy())).with('m', echo(foe())).begin();
    assert!(fight.hurt('m', "1 fire", "").is_turn_of('m'));
}

#[test]
fn two_hunters_can_each_have_a_mark_on_one_foe() {
    let hunter = hexer("{ status.modifiers = [{ marked = { dice = '10', when = ['source'] } }] }").sword();
    let mut fight = Scene::from_map("mAn").with_each("mn", hunter).with('A', dummy()).begin();
    fight.act("Hex", 'A', "").skip_to('n').act("Hex", 'A', "");
    assert_eq!(fight.act("Sword", 'A', "d20=15").lost('A'), 5 + 10);
}

#[test]
fn an_area_deals_each_target_the_damage_that_depends_on_that_target() {
    let roarer = foe().action(
        "name = 'Roar', cost = 'action', target.area = { shape = 'sphere', size = 10, whom = 'foes' }, impacts = [{ damage = [\
         { amount = '1', type = 'thunder' }, { amount = '20', type = 'cold', when = ['target wounded'] }] }]",
    );
    let scene = Scene::from_map("AmB").with('m', roarer).with('A', dummy()).down_to(90);
    let mut fight = scene.with('B', dummy()).begin();
    assert_eq!((fight.perform("Roar", "").hit_points('A'), fight.hit_points('B')), (69, 99));
}

#[test]
fn the_images_that_a_trait_gives_take_attacks_until_they_are_gone() {
    let mut fight =
        Scene::from_map("Am").with('A', dummy().sword()).with('m', foe().modifier("{ decoys = 1 }")).begin();
    assert_eq!(fight.act("Sword", 'm', "d20=15,11").lost('m'), 0);
    assert_eq!(fight.skip_to('A').act("Sword", 'm', "d20=15").lost('m'), 5);
}
