//! The features that the 2024 classes and species add or change.

use combat::{Choice, Refusal};
use rules::{Condition, Creature, CreatureType, Ruleset, Vitals};

use super::{duel, plain};
use crate::cast::{Build, foe};
use crate::scene::{Luck, Scene};

/// A dwarf acolyte has nothing that would roll a die unasked.
fn revised(class: &str, level: u8, more: &str) -> Creature {
    let origin = if more.contains("species") { "" } else { "species = 'dwarf', " };
    let background = if more.contains("background") { "" } else { "background = 'acolyte', " };
    plain(class, level, &format!("ruleset = '2024', {origin}{background}{more}"))
}

#[test]
fn a_savage_attacker_rolls_one_hit_a_turn_twice() {
    let mut fight = duel(revised("fighter", 5, "background = 'soldier'"));
    fight.act("Mace", 't', "d20=15 d6=2 d6=5");
    assert_eq!(fight.act("Mace", 't', "d20=15 d6=1").lost('t'), (5 + 3) + (1 + 3));
}

#[test]
fn great_weapon_fighting_counts_low_dice_as_3() {
    let mut fight = duel(revised("fighter", 1, "weapons = ['greatsword']"));
    assert_eq!(fight.act("Greatsword", 't', "d20=15 d6=1 d6=4").lost('t'), 3 + 4 + 3);
}

#[test]
fn a_frenzy_needs_both_rage_and_recklessness() {
    let mut fight = duel(revised("barbarian", 5, ""));
    fight.perform("Rage", "");
    assert_eq!(fight.clone().act("Mace", 't', "d20=15 d6=1").lost('t'), 1 + 3 + 2);
    fight.perform("Reckless Attack", "").act("Mace", 't', "2d20=15 d6=1 2d6=4");
    assert_eq!(fight.act("Mace", 't', "2d20=15 d6=1").lost('t'), (6 + 8) + 6);
}

#[test]
fn a_brutal_strike_gives_up_advantage_once_a_turn() {
    let (mut fight, blow) = (duel(revised("barbarian", 9, "")), "Brutal Strike (hamstring)");
    assert_eq!(fight.may(blow, 't'), Err(Refusal::Unmet));
    fight.perform("Reckless Attack", "").act(blow, 't', "d20=15 d6=1 d10=7");
    assert_eq!((fight.lost('t'), fight.speed('t')), (1 + 3 + 7, 15));
    assert_eq!(fight.may("Brutal Strike (forceful)", 't'), Err(Refusal::NoUses));
    assert_eq!(fight.luck('H', "Mace", 't'), Luck::Advantage);
}

#[test]
fn relentless_rage_leaves_twice_the_level() {
    let mut fight = duel(revised("barbarian", 11, "hp = 40"));
    assert_eq!(fight.perform("Rage", "").hurt('H', "40 fire", "d20=10").hit_points('H'), 22);
}

#[test]
fn a_short_rest_gives_back_one_use() {
    for (class, counter) in [
        ("barbarian", "Rage"),
        ("fighter", "Second Wind"),
        ("cleric", "Channel Divinity"),
        ("druid", "Wild Shape"),
        ("paladin", "Channel Divinity"),
    ] {
        let hero = revised(class, 3, "");
        let (place, mut vitals) =
            (hero.counters().iter().position(|own| own.name == counter).unwrap(), Vitals::fresh(&hero));
        vitals.uses_spent[place] = 2;
        vitals.short_rest(&hero);
        assert_eq!(vitals.uses_spent[place], 1, "{class}");
    }
}

#[test]
fn perfect_focus_brings_the_points_up_to_four() {
    let monk = revised("monk", 15, "");
    let place = monk.counters().iter().position(|own| own.name == "Focus Points").unwrap();
    let spent_after = |spent| {
        let mut vitals = Vitals::fresh(&monk);
        vitals.uses_spent[place] = spent;
        vitals.begin_fight(&monk);
        vitals.uses_spent[place]
    };
    assert_eq!([14, 3].map(spent_after), [11, 3]);
}

#[test]
fn uncanny_metabolism_is_offered_only_to_a_monk_who_has_something_to_regain() {
    let scene = || Scene::from_map("Ht").with('H', revised("monk", 2, "hp = 20"));
    assert!(!scene().with('t', foe()).begin().is_prompted('H'));
    let mut fight = scene().down_to(10).with('t', foe()).begin();
    assert_eq!(fight.perform("Uncanny Metabolism", "d6=3").hit_points('H'), 10 + 3 + 2);
}

#[test]
fn an_indomitable_fighter_adds_their_level_to_the_second_try() {
    let mut fight = duel(revised("fighter", 9, ""));
    fight.force_save('H', "wisdom", "d20=2 d20=1").force_save('H', "wisdom", "d20=2");
    assert_eq!(fight.saves(), [(10, true), (10, false)]);
}

#[test]
fn a_miss_is_studied() {
    let mut fight = duel(revised("fighter", 13, ""));
    assert_eq!(fight.luck('H', "Mace", 't'), Luck::Plain);
    // Heroic Warrior rolls the first miss again.
    assert_eq!(fight.act("Mace", 't', "d20=1 d20=1").luck('H', "Mace", 't'), Luck::Advantage);
}

#[test]
fn steady_aim_trades_movement_for_advantage() {
    let mut fight =
        Scene::from_map("H....t").with('H', revised("rogue", 3, "weapons = ['shortbow']")).with('t', foe()).begin();
    assert_eq!(fight.clone().walk_to((1, 0), "").may("Steady Aim", 'H'), Err(Refusal::Unmet));
    fight.perform("Steady Aim", "");
    assert_eq!((fight.luck('H', "Shortbow", 't'), fight.speed('H')), (Luck::Advantage, 0));
    assert_eq!(fight.skip_to('H').speed('H'), 30);
}

#[test]
fn a_cunning_strike_costs_dice_of_a_sneak_attack_and_needs_one() {
    let mut fight = duel(revised("rogue", 5, "weapons = ['shortsword', 'dagger']"));
    assert!(!fight.clone().act("Shortsword", 't', "d20=15 d6=1").is_prompted('H'));
    fight.perform("Steady Aim", "").act("Shortsword", 't', "2d20=15").act(
        "Cunning Strike (trip)",
        't',
        "d6=1 2d6=5 d20=1",
    );
    assert_eq!((fight.lost('t'), fight.has('t', Condition::Prone)), (1 + 3 + 10, true));
    assert!(!fight.act("Dagger (off hand)", 't', "2d20=15 d4=1").is_prompted('H'));
}

#[test]
fn a_stunning_strike_is_tried_once_a_turn_and_slows_whoever_resists() {
    let mut fight = duel(revised("monk", 5, ""));
    fight.act("Mace", 't', "d20=15").act("Stunning Strike", 't', "d8=1 d20=20");
    assert_eq!((fight.speed('t'), fight.luck('H', "Mace", 't')), (15, Luck::Advantage));
    assert!(!fight.act("Mace", 't', "2d20=15 d8=1").is_prompted('H'));
}

#[test]
fn innate_sorcery_sharpens_spells() {
    let mut fight = duel(revised("sorcerer", 1, "spells = ['acid splash', 'shocking grasp']"));
    fight.perform("Innate Sorcery", "");
    assert_eq!((fight.luck('H', "Shocking Grasp", 't'), fight.luck('H', "Mace", 't')), (Luck::Advantage, Luck::Plain));
    assert_eq!(fight.act("Sacred Flame", 't', "d20=20").saves(), [(8 + 2 + 3 + 1, true)]);
}

#[test]
fn turning_sears_the_undead_without_freeing_them() {
    let corpse = Creature { kind: CreatureType::Undead, ..foe().sword() };
    let mut fight = Scene::from_map("Ht....").with('H', revised("cleric", 5, "")).with('t', corpse).begin();
    fight.perform("Turn Undead", "3d8=2 d20=1").end_turn("");
    assert_eq!((fight.lost('t'), fight.may("Sword", 'H')), (6, Err(Refusal::Turned)));
}

#[test]
fn a_wild_shape_is_that_of_the_druids_own_edition_wherever_it_is_taken() {
    let mut fight = duel(revised("druid", 2, "hp = 17"));
    assert_eq!(fight.fight().rules(), Ruleset::Edition2014.rules());
    // No wild companion is called.
    fight.choose(Choice::Decline, "").perform("Wild Shape (Wolf)", "");
    assert_eq!((fight.hit_points('H'), fight.vitals('H').temporary_hit_points), (17, 2));
    // The wolf of 2024 bites for 1d6, and allows no save against falling.
    let bite = fight.fight().sheet(fight.id('H')).powers().iter().find(|power| power.action.name == "Bite").unwrap().id;
    assert!(fight.choose(Choice::at(bite, fight.id('t')), "d20=15 d6=1").has('t', Condition::Prone));
}

#[test]
fn an_eldritch_mind_has_advantage_to_keep_concentrating() {
    let mut fight = duel(revised("warlock", 1, "spells = ['hex']"));
    assert!(fight.act("Hex", 't', "").hurt('H', "1 fire", "d20=1 d20=15").concentration('H').is_some());
}

#[test]
fn a_relentless_hunter_keeps_the_mark_and_spreads_its_harm() {
    let scene = Scene::from_map("Ht.u").with('H', revised("ranger", 13, "")).with_each("tu", foe());
    let (mut fight, spread) = (scene.begin(), "Superior Hunter's Prey");
    assert!(fight.act("Hunter's Mark (favored)", 't', "").hurt('H', "1 fire", "").concentration('H').is_some());
    assert_eq!(fight.may(spread, 'u'), Err(Refusal::Unmet));
    assert_eq!(fight.act("Mace", 't', "d20=15 2d6=1").act(spread, 'u', "d6=4").lost('u'), 4);
}

#[test]
fn a_potent_cantrip_deals_half_on_a_miss() {
    let mut fight = duel(revised("wizard", 3, ""));
    assert_eq!(fight.act("Shocking Grasp", 't', "d20=1 d8=8").lost('t'), 4);
}

#[test]
fn a_breath_takes_the_place_of_one_attack() {
    let mut fight = duel(revised("barbarian", 5, "species = 'dragonborn'"));
    fight.act_at("Breath Weapon (line)", (3, 0), "2d10=5 d20=1").act("Mace", 't', "d20=1");
    assert_eq!((fight.lost('t'), fight.may("Mace", 't')), (10, Err(Refusal::NoAction)));
}

#[test]
fn true_strike_with_a_pact_weapon_counts_charisma_once() {
    let pact = "spells = ['true strike'], choices = { 'eldritch invocations' = ['pact of the blade'] }";
    let warlock = revised("warlock", 3, pact);
    let bonus = |name: &str| warlock.actions.iter().find(|it| it.name == name).unwrap().attack.unwrap().bonus;
    let expected = Some(warlock.scores.modifier(rules::Ability::Charisma) + 2);
    assert_eq!([bonus("Mace"), bonus("True Strike (mace)")], [expected; 2]);
}

#[test]
fn a_wild_companion_and_divine_intervention_take_no_gold() {
    for (hero, name) in
        [(revised("druid", 2, ""), "Find Familiar (companion)"), (revised("cleric", 10, ""), "Revivify (intervention)")]
    {
        let spell = hero.actions.iter().find(|action| action.name == name).unwrap().spell.as_ref().unwrap();
        assert_eq!((spell.gold, spell.material), (0, false), "{name}");
    }
}
