use combat::{Choice, Refusal};
use rules::{Condition, CreatureType, Life, Size};

use super::{duel, plain};
use crate::cast::{Build, dummy, foe};
use crate::scene::{Luck, Scene};

#[test]
fn rage_adds_to_strength_blows_and_halves_weapon_damage() {
    let mut fight = duel(plain("barbarian", 1, ""));
    assert_eq!(fight.perform("Rage", "").act("Mace", 't', "d20=10 d6=1").lost('t'), 1 + 3 + 2);
    assert_eq!(fight.hurt('H', "9 slashing + 3 fire", "").lost('H'), 4 + 3);
}

#[test]
fn rage_ends_after_a_turn_with_no_attack_and_no_damage_until_it_is_persistent() {
    let taken = |level| {
        duel(plain("barbarian", level, ""))
            .perform("Rage", "")
            .skip_to('H')
            .skip_to('H')
            .hurt('H', "8 slashing", "")
            .lost('H')
    };
    assert_eq!([14, 15].map(taken), [8, 4]);
}

#[test]
fn a_frenzy_gives_a_bonus_attack_and_costs_a_level_of_exhaustion_when_it_ends() {
    let mut fight = duel(plain("barbarian", 3, ""));
    fight.perform("Rage (frenzy)", "").act("Mace", 't', "d20=1");
    assert_eq!(fight.may("Frenzied Strike", 't'), Err(Refusal::NoBonusAction));
    assert_eq!(fight.skip_to('H').act("Frenzied Strike", 't', "d20=10 d6=1").lost('t'), 6);
    assert_eq!(fight.clone().skip_to('H').skip_to('H').vitals('H').exhaustion, 1);
    assert_eq!(fight.hurt('t', "100 fire", "").vitals('H').exhaustion, 1);
}

#[test]
fn two_rages_do_not_add_up() {
    let mut fight = duel(plain("barbarian", 3, ""));
    fight.perform("Rage", "").act("Mace", 't', "d20=1").skip_to('H').perform("Rage (frenzy)", "");
    assert_eq!(fight.act("Mace", 't', "d20=10 d6=1").lost('t'), 6);
}

#[test]
fn a_reckless_attack_has_advantage_and_gives_it_until_the_next_turn() {
    let mut fight = duel(plain("barbarian", 2, ""));
    assert!(fight.clone().act("Mace", 't', "d20=1").may("Reckless Attack", 'H').is_err());
    fight.perform("Reckless Attack", "");
    assert_eq!((fight.luck('H', "Mace", 't'), fight.luck('t', "Sword", 'H')), (Luck::Advantage, Luck::Advantage));
    assert_eq!(fight.skip_to('H').luck('t', "Sword", 'H'), Luck::Plain);
}

#[test]
fn a_brutal_critical_rolls_more_of_the_weapons_dice() {
    assert_eq!(duel(plain("barbarian", 13, "")).act("Mace", 't', "d20=20 4d6=2").lost('t'), 8 + 3);
}

#[test]
fn relentless_rage_gets_harder_each_time() {
    let mut fight = duel(plain("barbarian", 11, "hp = 20"));
    fight.perform("Rage", "").hurt('H', "20 fire", "d20=3").hurt('H', "1 fire", "d20=8");
    assert_eq!((fight.saves(), fight.hit_points('H')), (vec![(10, true), (15, true)], 1));
}

#[test]
fn a_mindless_rage_holds_off_fear() {
    let mut fight = duel(plain("barbarian", 6, ""));
    assert!(fight.afflict('H', Condition::Frightened).has('H', Condition::Frightened));
    assert!(!fight.perform("Rage", "").has('H', Condition::Frightened));
}

#[test]
fn a_berserker_retaliates_when_hurt_from_beside() {
    let mut fight = duel(plain("barbarian", 14, ""));
    assert_eq!(fight.end_turn("").act("Sword", 'H', "d20=19").act("Retaliation", 't', "d20=10 d6=1").lost('t'), 4);
}

#[test]
fn a_fighter_surges_only_once_a_turn() {
    let mut fight = duel(plain("fighter", 17, ""));
    assert!(fight.perform("Action Surge", "").may("Action Surge", 'H').is_err());
    assert_eq!(fight.skip_to('H').may("Action Surge", 'H'), Ok(()));
}

#[test]
fn an_indomitable_fighter_rolls_a_failed_save_again_once_a_day() {
    let mut fight = duel(plain("fighter", 9, ""));
    fight.force_save('H', "wisdom", "d20=2 d20=15").force_save('H', "wisdom", "d20=2");
    assert_eq!(fight.saves(), [(10, true), (10, false)]);
}

#[test]
fn a_survivor_heals_only_at_half_or_less_and_not_at_zero() {
    let after = |damage| {
        let scene =
            Scene::from_map("HtA").with('H', plain("fighter", 18, "hp = 100")).with('t', foe()).with('A', dummy());
        scene.begin().hurt('H', damage, "").skip_to('A').clone()
    };
    assert_eq!(["49 fire", "50 fire"].map(|damage| after(damage).end_turn("").hit_points('H')), [51, 58]);
    assert_eq!(after("100 fire").end_turn("d20=10").hit_points('H'), 0);
}

#[test]
fn martial_arts_and_a_flurry_follow_the_attack_action() {
    let mut fight = duel(plain("monk", 2, ""));
    assert!(fight.may("Martial Arts", 't').is_err() && fight.may("Flurry of Blows", 't').is_err());
    fight.act("Mace", 't', "d20=1");
    assert_eq!(fight.clone().act("Martial Arts", 't', "d20=10 d4=1").lost('t'), 4);
    assert_eq!(fight.act("Flurry of Blows", 't', "d20=10 d4=1 d20=10 d4=2").lost('t'), 4 + 5);
    assert_eq!(fight.vitals('H').uses_spent[0], 1);
}

#[test]
fn the_open_hand_trips_with_a_flurry() {
    let mut fight = duel(plain("monk", 3, ""));
    fight.act("Mace", 't', "d20=1").act("Flurry of Blows (trip)", 't', "d20=10 d4=1 d20=12 2d20=1");
    assert_eq!((fight.saves(), fight.has('t', Condition::Prone)), (vec![(13, false)], true));
}

#[test]
fn a_stunning_strike_lasts_to_the_end_of_the_monks_next_turn() {
    let mut fight = duel(plain("monk", 5, ""));
    fight.act("Mace", 't', "d20=10").act("Stunning Strike", 't', "d6=1 d20=13");
    assert!(fight.skip_to('H').has('t', Condition::Stunned));
    assert!(!fight.end_turn("").has('t', Condition::Stunned));
}

#[test]
fn a_second_stunning_strike_is_offered_only_when_it_would_last_longer() {
    let mut fight = duel(plain("monk", 5, ""));
    fight.act("Mace", 't', "d20=10").act("Stunning Strike", 't', "d6=1 d20=13");
    assert!(!fight.act("Mace", 't', "2d20=10 d6=1").is_prompted('H'));
    assert!(fight.skip_to('H').act("Mace", 't', "2d20=10").is_prompted('H'));
}

#[test]
fn a_monk_deflects_arrows_but_not_swords() {
    let scene = |map| Scene::from_map(map).with('t', foe().sword().weapon("Bow", "bonus = 0, range = [80, 320]", "9"));
    let mut fight = scene("H..t").with('H', plain("monk", 3, "")).begin();
    assert_eq!(fight.act("Bow", 'H', "d20=19").perform("Deflect Missiles", "d10=1").lost('H'), 9 - (1 + 3 + 3));
    assert_eq!(scene("Ht").with('H', plain("monk", 3, "")).begin().act("Sword", 'H', "d20=19").lost('H'), 5);
}

#[test]
fn patient_defense_is_a_dodge_for_a_ki_point() {
    assert_eq!(duel(plain("monk", 2, "")).perform("Patient Defense", "").luck('t', "Sword", 'H'), Luck::Disadvantage);
}

#[test]
fn a_quivering_palm_takes_the_next_action_and_fells_or_wounds() {
    let mut fight = duel(plain("monk", 17, ""));
    fight.act("Unarmed Strike", 't', "d20=10").act("Quivering Palm", 't', "d10=1").skip_to('t');
    assert_eq!(fight.clone().end_turn("d20=1").life('t'), Life::Dead);
    assert_eq!(fight.end_turn("d20=20 10d10=2").lost('t'), 4 + 20);
    assert_eq!(fight.may("Unarmed Strike", 't'), Err(Refusal::NoAction));
    assert_eq!(fight.skip_to('H').may("Unarmed Strike", 't'), Ok(()));
}

#[test]
fn a_perfect_self_begins_a_fight_with_four_ki_at_least_if_it_had_none() {
    let spent = |before| {
        let scene = Scene::from_map("Ht").with('H', plain("monk", 20, "")).whose(|own| own.uses_spent[0] = before);
        scene.with('t', foe()).begin().vitals('H').uses_spent[0]
    };
    assert_eq!([19, 20].map(spent), [19, 16]);
}

#[test]
fn lay_on_hands_draws_on_five_points_a_level() {
    let mut fight = duel(plain("paladin", 1, ""));
    assert_eq!(fight.hurt('H', "9 fire", "").act("Lay on Hands (1)", 'H', "").lost('H'), 8);
    assert_eq!(fight.skip_to('H').may("Lay on Hands (5)", 'H'), Err(Refusal::NoUses));
}

#[test]
fn a_paladin_smites_a_fiend_for_a_die_more_and_later_smites_with_every_blow() {
    let fiend = foe().changed(|own| own.kind = CreatureType::Fiend);
    let mut fight =
        Scene::from_map("Ht").with('H', plain("paladin", 11, "fighting_style = 'defense'")).with('t', fiend).begin();
    assert_eq!(fight.act("Mace", 't', "d20=10").act("Divine Smite", 't', "d6=1 4d8=2").lost('t'), 4 + 8);
}

#[test]
fn a_paladins_auras_reach_ten_feet() {
    let scene = Scene::from_map("H.AB..t").with('H', plain("paladin", 10, "")).with_each("AB", dummy());
    let mut fight = scene.with('t', foe()).begin();
    assert_eq!(
        fight.force_save('A', "wisdom", "d20=7").force_save('B', "wisdom", "d20=7").saves(),
        [(10, true), (10, false)]
    );
    fight.afflict('A', Condition::Frightened).afflict('B', Condition::Frightened);
    assert_eq!(['A', 'B'].map(|ally| fight.has(ally, Condition::Frightened)), [false, true]);
}

#[test]
fn a_sacred_weapon_adds_charisma_to_hit() {
    let mut fight = duel(plain("paladin", 3, "fighting_style = 'defense'"));
    assert_eq!(
        fight
            .perform("Sacred Weapon", "")
            .skip_to('H')
            .act("Mace", 't', "d20=2")
            .choose(Choice::Decline, "d6=1")
            .lost('t'),
        4
    );
}

fn hunter(level: u8, choice: &str, option: &str) -> rules::Creature {
    plain("ranger", level, &format!("weapons = ['shortbow', 'mace'], choices.\"{choice}\" = ['{option}']"))
}

#[test]
fn a_colossus_slayer_adds_a_die_once_a_turn_against_the_wounded() {
    let mut fight = duel(hunter(5, "hunter's prey", "colossus slayer"));
    assert_eq!(fight.act("Mace", 't', "d20=10 d6=1").act("Mace", 't', "d20=10 d6=1 d8=8").lost('t'), 4 + 12);
}

#[test]
fn a_horde_breaker_attacks_another_creature_for_nothing() {
    let scene = Scene::from_map("H...t ....u").with('H', hunter(3, "hunter's prey", "horde breaker"));
    let mut fight = scene.with_each("tu", foe()).begin();
    assert!(fight.act("Shortbow", 't', "d20=1").may("Horde Breaker", 't').is_err());
    assert_eq!(fight.act("Horde Breaker", 'u', "d20=10 d6=1").lost('u'), 4);
}

#[test]
fn a_giant_killer_answers_only_the_large() {
    let answers = |size| {
        let scene = Scene::from_map("Ht. ...").with('t', foe().sword().size(size));
        scene.with('H', hunter(3, "hunter's prey", "giant killer")).begin().act("Sword", 'H', "d20=19").is_prompted('H')
    };
    assert_eq!([Size::Medium, Size::Large].map(answers), [false, true]);
}

#[test]
fn a_volley_and_a_whirlwind_roll_against_each_foe_in_their_area() {
    let scene = Scene::from_map("H.....t....v ......u.....").with('H', hunter(11, "multiattack", "volley"));
    let mut fight = scene.with_each("tuv", foe()).begin();
    fight.act_at("Volley", (6, 0), "d20=10 d6=1 d20=10 d6=1");
    assert_eq!(['t', 'u', 'v'].map(|foe| fight.lost(foe)), [4, 4, 0]);

    let scene = Scene::from_map("tHu.v").with('H', hunter(11, "multiattack", "whirlwind attack"));
    let mut fight = scene.with_each("tuv", foe()).begin();
    fight.perform("Whirlwind Attack", "d20=10 d6=1 d20=10 d6=1");
    assert_eq!(['t', 'u', 'v'].map(|foe| fight.lost(foe)), [4, 4, 0]);
}

#[test]
fn a_reliable_talent_never_rolls_below_ten_with_a_skill() {
    let mut fight = duel(plain("rogue", 11, "skills = ['athletics'], expertise = []"));
    fight.choose(Choice::Shove { target: fight.id('t'), prone: true }, "d20=1 d20=16");
    assert!(fight.has('t', Condition::Prone));
}

#[test]
fn a_thief_acts_twice_in_the_first_round_and_turns_one_miss_into_a_hit() {
    let mut fight = duel(plain("rogue", 20, ""));
    fight.act("Mace", 't', "d20=1 d6=1").perform("Thief's Reflexes", "").act("Mace", 't', "d20=1");
    assert_eq!(fight.lost('t'), 4);
    assert!(fight.skip_to('H').may("Thief's Reflexes", 'H').is_err());
}

#[test]
fn a_lance_is_clumsy_up_close_and_a_net_restrains() {
    let scene = Scene::from_map("tH.u").with('H', plain("fighter", 1, "weapons = ['lance', 'net']"));
    let mut fight = scene.with_each("tu", foe()).begin();
    assert_eq!(['t', 'u'].map(|foe| fight.luck('H', "Lance", foe)), [Luck::Disadvantage, Luck::Plain]);
    fight.act("Net", 't', "2d20=15");
    assert!(fight.has('t', Condition::Restrained));
}

#[test]
fn standing_against_the_tide_turns_a_missed_blow_on_the_attacker_s_ally() {
    let ranger = plain("ranger", 15, "choices.\"Superior Hunter's Defense\" = ['Stand Against the Tide']");
    let mut fight = Scene::from_map("Htu").with('H', ranger).with_each("tu", foe().sword()).begin();
    fight.end_turn("").act("Sword", 'H', "d20=1");
    assert_eq!(fight.act("Stand Against the Tide", 't', "d20=19").lost('u'), 5);
}

#[test]
fn relentless_rage_gets_harder_with_a_failure_too_and_stays_so_until_a_rest() {
    let barbarian = plain("barbarian", 11, "hp = 20");
    let mut vitals = duel(barbarian.clone()).perform("Rage", "").hurt('H', "20 fire", "d20=1").vitals('H');
    vitals.heal(&barbarian, 20);
    for dc in [15, 10] {
        let mut fight =
            Scene::from_map("Ht").with('H', barbarian.clone()).whose(|own| *own = vitals).with('t', foe()).begin();
        assert_eq!(fight.perform("Rage", "").hurt('H', "20 fire", "d20=20").saves(), [(dc, true)]);
        vitals.short_rest(&barbarian);
    }
}
