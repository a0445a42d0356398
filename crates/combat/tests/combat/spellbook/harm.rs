use rules::{Condition, CreatureType, Life};

use super::*;
use crate::scene::Luck;

fn of_kind(kind: CreatureType) -> Creature {
    foe().changed(|own| own.kind = kind)
}

#[test]
fn acid_arrow_burns_again_at_the_end_of_the_target_s_next_turn() {
    let mut fight = duel("C..t", "Acid Arrow", foe());
    assert_eq!(fight.act("Acid Arrow", 't', "d20=15 4d4=2").end_turn("").lost('t'), 8);
    assert_eq!(fight.end_turn("2d4=3").skip_to('t').skip_to('C').lost('t'), 14);
}

#[test]
fn acid_arrow_that_misses_splashes_for_half_and_does_not_burn_on() {
    assert_eq!(duel("C..t", "Acid Arrow", foe()).act("Acid Arrow", 't', "d20=2 4d4=2").skip_to('C').lost('t'), 4);
}

#[test]
fn chill_touch_gives_an_undead_target_disadvantage_against_the_caster() {
    for (kind, luck) in [(CreatureType::Undead, Luck::Disadvantage), (CreatureType::Beast, Luck::Plain)] {
        let mut fight = duel("C..t", "Chill Touch", of_kind(kind).bow());
        assert_eq!(fight.act("Chill Touch", 't', "d20=15 d8=1").luck('t', "Bow", 'C'), luck);
    }
}

#[test]
fn a_construct_saves_against_shatter_with_disadvantage_and_takes_its_damage_once() {
    let mut fight = duel("C.....t", "Shatter", of_kind(CreatureType::Construct));
    assert_eq!(fight.act("Shatter", 't', "3d8=1 d20=20,1 3d8=4").lost('t'), 12);
}

#[test]
fn vampiric_touch_heals_half_of_what_it_deals() {
    let mut fight =
        Scene::from_map("Ct").with('C', knowing(dummy(), "Vampiric Touch")).down_to(50).with('t', foe()).begin();
    fight.act("Vampiric Touch", 't', "d20=15 3d6=3");
    assert_eq!((fight.lost('t'), fight.hit_points('C')), (9, 54));
}

#[test]
fn heat_metal_needs_metal_armor_and_burns_each_round() {
    assert!(duel("C..t", "Heat Metal", foe()).may("Heat Metal", 't').is_err());
    let mut fight = duel("C..t", "Heat Metal", foe().bow().changed(|own| own.metal_armor = true));
    assert_eq!(fight.act("Heat Metal", 't', "2d8=1").luck('t', "Bow", 'C'), Luck::Disadvantage);
    assert_eq!(fight.end_turn("").end_turn("2d8=5").lost('t'), 12);
}

#[test]
fn hellish_rebuke_answers_damage() {
    let mut fight = duel("Ct", "Hellish Rebuke", foe().sword());
    fight.end_turn("").act("Sword", 'C', "d20=15");
    assert_eq!(fight.act("Hellish Rebuke", 't', "d20=1 2d10=6").lost('t'), 12);
}

#[test]
fn harm_lowers_the_maximum_only_on_a_failed_save() {
    for (d20, maximum) in [(1, 72), (20, 100)] {
        let mut fight = duel("C..t", "Harm", foe());
        fight.act("Harm", 't', &format!("d20={d20} 14d6=2"));
        assert_eq!(fight.fight().maximum(fight.id('t')), maximum);
    }
}

#[test]
fn disintegrate_kills_a_hero_that_it_drops() {
    let mut fight =
        Scene::from_map("c..T").with('c', knowing(foe(), "Disintegrate")).with('T', dummy()).down_to(45).begin();
    assert_eq!(fight.act("Disintegrate", 'T', "d20=1 10d6=1").life('T'), Life::Dead);
}

#[test]
fn power_word_kill_kills_at_100_hit_points_and_not_at_101() {
    assert_eq!(duel("C..t", "Power Word Kill", foe()).act("Power Word Kill", 't', "").life('t'), Life::Dead);
    assert!(duel("C..t", "Power Word Kill", foe().hit_points(101)).may("Power Word Kill", 't').is_err());
}

#[test]
fn divine_word_does_worse_to_those_with_fewer_hit_points() {
    let after = |hit_points| {
        let mut fight = with_bystander("Divine Word", foe().hit_points(hit_points));
        fight.act("Divine Word", 't', "d20=1");
        let conditions = [Condition::Deafened, Condition::Blinded, Condition::Stunned];
        (fight.life('t') == Life::Up).then(|| conditions.into_iter().filter(|&it| fight.has('t', it)).count())
    };
    assert_eq!([51, 50, 40, 30, 20].map(after), [Some(0), Some(1), Some(2), Some(3), None]);
}

#[test]
fn prismatic_spray_strikes_each_target_with_one_ray() {
    let struck = |dice| {
        let mut fight = with_bystander("Prismatic Spray", foe().defenses("immunities = ['fire']"));
        fight.act("Prismatic Spray", 't', &format!("{dice} d7=6 d20=20"));
        (fight.lost('t'), fight.has('t', Condition::Restrained), fight.has('t', Condition::Blinded))
    };
    assert_eq!(struck("d7=2 d20=1 10d6=2"), (20, false, false));
    assert_eq!(struck("d7=6 d20=1"), (0, true, false));
    assert_eq!(struck("d7=7 d20=1"), (0, false, true));
    assert_eq!(struck("d7=7 d20=20"), (0, false, false));
}

#[test]
fn flesh_to_stone_petrifies_on_the_third_failed_save_after_the_first() {
    let mut fight = with_bystander("Flesh to Stone", foe());
    fight.act("Flesh to Stone", 't', "d20=1");
    for _ in 0..3 {
        assert!(fight.has('t', Condition::Restrained) && !fight.has('t', Condition::Petrified));
        fight.end_turn("").end_turn("d20=1").end_turn("");
    }
    assert!(fight.has('t', Condition::Petrified));
}

#[test]
fn ray_of_enfeeblement_allows_no_save_until_the_target_s_turn_ends() {
    let mut fight = duel("C..t", "Ray of Enfeeblement", foe().sword());
    fight.act("Ray of Enfeeblement", 't', "d20=15").end_turn("").walk_to((1, 0), "");
    assert_eq!(fight.act("Sword", 'C', "d20=15 d20=20").lost('C'), 2);
    assert_eq!(fight.end_turn("d20=20").concentration('C'), None);
}
