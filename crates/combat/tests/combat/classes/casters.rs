use combat::{Aim, Choice, Errand, Refusal};
use rules::{Condition, CreatureType};

use super::{duel, plain};
use crate::cast::{Build, dummy, foe};
use crate::scene::Scene;

/// The hero `H`, an ally `A` with a Sword, and `t` and `u` across the room.
fn room(hero: rules::Creature) -> Scene {
    Scene::from_map("H....At ......u").with('H', hero).with('A', dummy().sword()).with_each("tu", foe().sword()).begin()
}

#[test]
fn bardic_inspiration_goes_to_another_and_turns_one_failed_roll() {
    let mut fight = room(plain("bard", 1, ""));
    assert!(fight.may("Bardic Inspiration", 'H').is_err());
    fight.act("Bardic Inspiration", 'A', "").skip_to('A');
    assert_eq!(fight.act("Sword", 't', "d20=7 d6=3").lost('t'), 5);
    assert_eq!(fight.skip_to('A').act("Sword", 't', "d20=7").lost('t'), 5);
}

#[test]
fn cutting_words_take_a_die_off_an_attack_on_an_ally() {
    let mut fight = room(plain("bard", 3, ""));
    assert_eq!(fight.skip_to('t').act("Sword", 'A', "d20=12").act("Cutting Words", 'A', "d6=3").lost('A'), 0);
    assert_eq!(fight.vitals('H').uses_spent[0], 1);
}

#[test]
fn a_song_of_rest_adds_to_the_first_hit_die_of_a_rest() {
    let rest = |soothed, dice| {
        let scene = Scene::from_map("HA").with('H', plain("bard", 2, "")).with('A', plain("fighter", 3, ""));
        let mut scene = scene.down_to(1).whose(|own| own.soothed = soothed);
        let (entrants, who) = (scene.entrants.clone(), scene.id('A'));
        scene.referee(dice, |referee| referee.run_errand(&entrants, who, Errand::SpendHitDie));
        (scene.hit_points('A'), scene.vitals('A').soothed)
    };
    assert_eq!([rest(false, "d10=2 d6=4"), rest(true, "d10=2")], [(1 + 5 + 4, true), (1 + 5, true)]);
}

#[test]
fn a_blessed_healer_is_healed_only_by_healing_another() {
    let mut fight = room(plain("cleric", 6, ""));
    fight.hurt('H', "20 fire", "").hurt('A', "20 fire", "");
    assert_eq!(fight.clone().act("Healing Word", 'H', "d4=1").lost('H'), 20 - (1 + 3 + 3));
    fight.act("Healing Word", 'A', "d4=1");
    assert_eq!((fight.lost('A'), fight.lost('H')), (20 - (1 + 3 + 3), 20 - 3));
}

#[test]
fn supreme_healing_rolls_no_dice() {
    assert_eq!(
        room(plain("cleric", 17, "")).hurt('A', "20 fire", "").act("Healing Word", 'A', "").lost('A'),
        20 - (4 + 3 + 3)
    );
}

#[test]
fn divine_intervention_comes_on_a_roll_of_the_clerics_level_or_less() {
    let left =
        |die| room(plain("cleric", 10, "")).hurt('A', "90 fire", "").act("Divine Intervention", 'A', die).lost('A');
    assert_eq!(["d100=10", "d100=11"].map(left), [20, 90]);
}

#[test]
fn a_wild_shape_takes_damage_first_and_casts_nothing() {
    let mut fight = duel(plain("druid", 2, ""));
    let druid = fight.id('H');
    fight.perform("Wild Shape (Wolf)", "").end_turn("").act("Sword", 'H', "d20=19").end_turn("");
    assert_eq!((fight.fight().hit_points(druid), fight.hit_points('H')), (11 - 5, 8 + 5 + 6));

    let powers = fight.fight().sheet(druid).powers().to_vec();
    assert!(powers.iter().all(|power| power.action.spell.is_none()));
    let leave = powers.iter().find(|power| power.action.name == "Leave Wild Shape").unwrap();
    assert_eq!(fight.choose(Choice::Use { action: leave.id, aim: Aim::Here }, "").fight().form_of(druid), None);
}

#[test]
fn a_beast_must_save_to_hit_a_druid_in_natures_sanctuary() {
    let hit = |kind, dice| {
        let scene = Scene::from_map("Ht").with('t', foe().sword().changed(|own| own.kind = kind));
        scene.with('H', plain("druid", 14, "")).begin().act("Sword", 'H', dice).lost('H')
    };
    assert_eq!(hit(CreatureType::Beast, "d20=19 d20=1"), 0);
    assert_eq!([hit(CreatureType::Beast, "d20=19 d20=20"), hit(CreatureType::Giant, "d20=19")], [5, 5]);
}

#[test]
fn a_quickened_spell_leaves_the_action_for_a_cantrip_only() {
    let mut fight = room(plain("sorcerer", 3, ""));
    fight.act("Magic Missile (quickened)", 't', "3d4=1");
    assert_eq!((fight.may("Magic Missile", 't'), fight.may("Fire Bolt", 't')), (Err(Refusal::BonusSpellRule), Ok(())));
    assert_eq!((fight.vitals('H').uses_spent[0], fight.vitals('H').slots_spent[0]), (2, 1));
}

#[test]
fn a_twinned_spell_takes_two_different_targets() {
    let mut fight = room(plain("sorcerer", 3, ""));
    let twinned = |targets: [char; 2]| Choice::Use {
        action: fight.action("Fire Bolt (twinned)"),
        aim: Aim::Creatures(targets.iter().map(|&letter| fight.id(letter)).collect()),
    };
    assert!(fight.check(twinned(['t', 't'])).is_err());
    fight.choose(twinned(['t', 'u']), "d20=15 d10=3 d20=15 d10=4");
    assert_eq!((fight.lost('t'), fight.lost('u')), (3, 4));
}

#[test]
fn a_heightened_spell_is_saved_against_with_disadvantage() {
    let mut fight = room(plain("sorcerer", 3, "spells = ['hold person'], choices.metamagic = ['heightened']"));
    assert!(fight.act("Hold Person (heightened)", 't', "d20=20,1").has('t', Condition::Paralyzed));
}

#[test]
fn sorcery_points_and_slots_turn_into_each_other() {
    let mut fight = room(plain("sorcerer", 3, ""));
    fight.act("Magic Missile", 't', "3d4=1").perform("Create Slot (level 1)", "");
    assert_eq!((fight.vitals('H').uses_spent[0], fight.vitals('H').slots_spent[0]), (2, 0));
    fight.skip_to('H').perform("Convert Slot", "");
    assert_eq!((fight.vitals('H').uses_spent[0], fight.vitals('H').slots_spent[0]), (1, 1));
}

#[test]
fn empowered_evocation_adds_to_one_ray_only() {
    let mut fight = room(plain("wizard", 10, ""));
    assert_eq!(fight.act("Scorching Ray", 'u', "d20=15 2d6=1 d20=15 2d6=1 d20=15 2d6=1").lost('u'), 6 + 3);
}

#[test]
fn an_overchannelled_spell_deals_its_most_once_a_day() {
    let mut fight = room(plain("wizard", 14, "spells = ['blight']"));
    assert_eq!(fight.act("Blight (overchannel)", 'u', "d20=1").lost('u'), 9 * 8);
    assert_eq!(fight.skip_to('H').may("Blight (overchannel)", 'u'), Err(Refusal::NoUses));
}

#[test]
fn a_repelling_blast_pushes_and_a_kill_blesses_the_warlock() {
    let warlock = plain("warlock", 2, "choices.eldritch_invocations = ['agonizing', 'repelling']");
    let mut fight = Scene::from_map("H.t....").with('H', warlock).with('t', foe().hit_points(8)).begin();
    assert_eq!(fight.act("Eldritch Blast", 't', "d20=15 d10=1").distance('H', 't'), 20);
    assert_eq!(fight.skip_to('H').act("Eldritch Blast", 't', "d20=15 d10=1").vitals('H').temporary_hit_points, 3 + 2);
}

#[test]
fn a_creature_hurled_through_hell_is_gone_for_a_round_and_comes_back_hurt() {
    let mut fight = Scene::from_map("Htu").with('H', plain("warlock", 14, "")).with_each("tu", foe()).begin();
    fight.act("Mace", 't', "d20=15").act("Hurl Through Hell", 't', "d6=1");
    assert!(!fight.fight().present().contains(fight.id('t')));
    assert_eq!(fight.skip_to('H').end_turn("10d10=3").lost('t'), 4 + 30);
}

#[test]
fn from_level_18_a_druid_in_wild_shape_casts_the_spells_that_need_no_materials() {
    let spells_of_a_wolf = |level| {
        let druid = plain("druid", level, "spells = ['Cure Wounds', 'Moonbeam'], choices.\"Wild Shape\" = ['Wolf']");
        let mut fight = duel(druid);
        let fight = fight.perform("Wild Shape (Wolf)", "").fight();
        let knows = |name| fight.sheet(fight.turn().who).powers().iter().any(|power| power.action.name == name);
        ["Cure Wounds", "Moonbeam"].map(knows)
    };
    assert_eq!([17, 18].map(spells_of_a_wolf), [[false, false], [true, false]]);
}

#[test]
fn divine_strike_adds_nothing_to_an_opportunity_attack() {
    let mut fight = Scene::from_map("Ht..").with('H', plain("cleric", 8, "")).with('t', foe()).begin();
    fight.act("Mace", 't', "d20=19 d6=1 d8=1").end_turn("").walk_to((3, 0), "");
    let before = fight.lost('t');
    assert_eq!(fight.act("Mace", 't', "d20=19 d6=1").lost('t'), 2 * before - 1);
}
