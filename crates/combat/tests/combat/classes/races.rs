use combat::{Choice, Refusal};
use rules::{Life, Maneuver};

use super::{duel, plain};
use crate::cast::{dummy, foe};
use crate::scene::{Luck, Scene};

#[test]
fn a_halfling_rolls_a_one_again_and_is_clumsy_with_a_heavy_weapon() {
    let mut fight = duel(plain("barbarian", 1, "race = 'halfling', weapons = ['mace', 'maul']"));
    assert_eq!(fight.luck('H', "Maul", 't'), Luck::Disadvantage);
    assert_eq!(fight.act("Mace", 't', "d20=1,10 d6=1").lost('t'), 4);
}

#[test]
fn only_a_lightfoot_hides_behind_a_friend() {
    let may_hide = |race| {
        let scene = Scene::from_map("HA..t").with('H', plain("rogue", 1, race)).with('A', dummy()).with('t', foe());
        scene.begin().check(Choice::Maneuver { maneuver: Maneuver::Hide, bonus_action: false })
    };
    assert_eq!(["race = 'halfling'", "race = 'gnome'"].map(may_hide), [Ok(()), Err(Refusal::InPlainView)]);
}

#[test]
fn a_half_orc_stays_up_once_unless_killed_outright_and_crits_for_a_die_more() {
    let orc = plain("barbarian", 1, "race = 'half-orc', hp = 10");
    assert_eq!(duel(orc.clone()).hurt('H', "20 fire", "").life('H'), Life::Dead);
    let mut fight = duel(orc);
    assert_eq!(fight.hurt('H', "19 fire", "").act("Mace", 't', "d20=20 3d6=2").lost('t'), 6 + 3);
    assert_eq!((fight.hit_points('H'), fight.hurt('H', "1 fire", "").hit_points('H')), (1, 0));
}

#[test]
fn a_dragonborn_breathes_once_between_rests() {
    let mut fight = duel(plain("fighter", 1, "race = 'dragonborn'"));
    assert_eq!(fight.act("Breath Weapon", 't', "2d6=4 d20=13").lost('t'), 4);
    assert_eq!(fight.skip_to('H').may("Breath Weapon", 't'), Err(Refusal::NoUses));
}

#[test]
fn a_tiefling_rebukes_whoever_hurts_it() {
    let mut fight = duel(plain("fighter", 3, "race = 'tiefling'"));
    fight.end_turn("").act("Sword", 'H', "d20=20").act("Hellish Rebuke (legacy)", 't', "d20=1 3d10=2");
    assert_eq!(fight.lost('t'), 6);
}
