use combat::{Choice, Refusal, Stance};
use rules::{Condition, Creature, Life, Maneuver};

use crate::cast::*;
use crate::scene::*;

/// The hero goes first, and there is room for a monster of any size.
fn facing(hero: Creature, name: &str) -> Scene {
    Scene::from_map("......Am.. .......... ..........").with('A', hero).with('m', monster(name))
}

fn attacked_by(name: &str, hero: Creature) -> Scene {
    let mut fight = facing(hero, name).begin();
    fight.skip_to('m');
    fight
}

fn zombie() -> Scene {
    facing(dummy().sword(), "zombie").down_to(2).begin()
}

#[test]
fn undead_fortitude_is_a_save_at_5_plus_the_whole_damage_as_often_as_needed() {
    let mut fight = zombie();
    assert_eq!(fight.hurt('m', "8 fire", "d20=10").hurt('m', "10 fire", "d20=12").hit_points('m'), 1);
    assert_eq!(fight.hurt('m', "8 fire", "d20=9").life('m'), Life::Dead);
    assert_eq!(fight.saves(), [(13, true), (15, true), (13, false)]);
    assert_eq!(zombie().hurt('m', "19 fire", "d20=20").life('m'), Life::Dead);
}

#[test]
fn any_radiant_damage_or_a_critical_hit_allows_no_undead_fortitude() {
    assert_eq!(zombie().hurt('m', "2 radiant", "").life('m'), Life::Dead);
    assert_eq!(zombie().hurt('m', "5 slashing + 1 radiant", "").life('m'), Life::Dead);
    assert_eq!(zombie().act("Sword", 'm', "d20=20").life('m'), Life::Dead);
}

fn kobolds(map: &str) -> Scene {
    Scene::from_map(map).with('A', dummy()).with_each("kl", monster("kobold"))
}

#[test]
fn pack_tactics_takes_another_able_ally_within_5_feet_of_the_target() {
    assert_eq!(kobolds("lA.....k").begin().luck('k', "Sling", 'A'), Luck::Advantage);
    assert_eq!(kobolds("l.Ak").begin().luck('k', "Dagger", 'A'), Luck::Plain);
    assert_eq!(kobolds("lAk").begin().afflict('l', Condition::Stunned).luck('k', "Dagger", 'A'), Luck::Plain);
}

#[test]
fn sunlight_hinders_a_kobolds_attacks_and_perception_but_not_its_saves() {
    let mut fight = kobolds("lAk").begin();
    assert_eq!(fight.fight().passive_perception(fight.id('k')), 8);
    fight.arena.sunlit = true;
    assert_eq!(fight.fight().passive_perception(fight.id('k')), 3);
    assert_eq!(fight.luck('k', "Dagger", 'A'), Luck::Plain);
    assert_eq!(fight.force_save('k', "dexterity", "d20=8").saves(), [(10, true)]);
}

#[test]
fn life_drain_lowers_the_maximum_by_the_damage_taken_on_a_failed_save() {
    let drained = |hero: Creature, save: u8| {
        let mut fight = attacked_by("wight", hero);
        fight.act("Life Drain", 'A', &format!("d20=15 d6=4 d20={save}"));
        (fight.hit_points('A'), fight.fight().maximum(fight.id('A')), fight.life('A'))
    };
    let hero = || dummy().hit_points(20);
    assert_eq!(drained(hero(), 12), (14, 14, Life::Up));
    assert_eq!(drained(hero(), 13), (14, 20, Life::Up));
    assert_eq!(drained(hero().defenses("resistances = ['necrotic']"), 12), (17, 17, Life::Up));
    assert_eq!(drained(hero().hit_points(6), 12), (0, 0, Life::Dead));
}

#[test]
fn a_wights_multiattack_allows_only_the_pairs_that_it_lists() {
    let attacks = ["Longsword", "Longbow", "Life Drain"];
    let follow_ups = attacks.map(|first| {
        let mut fight = attacked_by("wight", dummy());
        fight.act(first, 'A', if first == "Longbow" { "2d20=1" } else { "d20=1" });
        attacks.map(|second| fight.may(second, 'A').is_ok())
    });
    assert_eq!(follow_ups, [[true, false, true], [false, true, false], [true, false, false]]);
    let mut fight = attacked_by("wight", dummy());
    fight.act("Longsword", 'A', "d20=1").act("Longsword", 'A', "d20=1");
    assert_eq!(attacks.map(|third| fight.may(third, 'A')), [Err(Refusal::NoAction); 3]);
}

#[test]
fn a_multiattack_of_melee_attacks_cannot_be_thrown() {
    let throws = |name| {
        let mut fight = Scene::from_map("m..A").with('m', monster(name)).with('A', dummy()).begin();
        let (weapon, mut count) = (if name == "cult fanatic" { "Dagger" } else { "Spear" }, 0);
        let throw = format!("{weapon} (thrown)");
        assert!(fight.may(weapon, 'A').is_err());
        while fight.may(&throw, 'A').is_ok() {
            fight.act(&throw, 'A', "d20=1");
            count += 1;
        }
        count
    };
    assert_eq!(["gladiator", "cult fanatic", "sahuagin"].map(throws), [2, 1, 1]);
}

#[test]
fn a_troll_regains_10_hit_points_a_turn_even_from_0() {
    let troll = || facing(dummy(), "troll").begin();
    assert_eq!(troll().hurt('m', "200 cold", "").skip_to('m').hit_points('m'), 10);
    assert_eq!(troll().hurt('m', "4 cold", "").skip_to('m').hit_points('m'), 84);
}

#[test]
fn fire_stops_one_regeneration_and_a_troll_that_starts_that_turn_at_0_dies() {
    let mut fight = facing(dummy(), "troll").down_to(51).begin();
    assert_eq!(fight.hurt('m', "1 fire", "").skip_to('m').hit_points('m'), 50);
    assert_eq!(fight.skip_to('m').hit_points('m'), 60);
    assert_eq!(fight.skip_to('A').hurt('m', "60 cold", "").hurt('m', "1 acid", "").life('m'), Life::Regenerating);
    assert_eq!(fight.end_turn("").life('m'), Life::Dead);
}

#[test]
fn a_spent_breath_rolls_one_d6_at_the_start_of_each_turn_and_returns_on_a_5_or_6() {
    let mut fight = attacked_by("hell hound", dummy());
    fight.act("Fire Breath", 'A', "6d6=1 d20=1").skip_to('A');
    let charged =
        [1, 2, 3, 4, 5, 6].map(|face| fight.clone().end_turn(&format!("d6={face}")).may("Fire Breath", 'A').is_ok());
    assert_eq!(charged, [false, false, false, false, true, true]);
}

#[test]
fn a_breath_that_is_used_whenever_it_is_charged_averages_five_thirds_uses_in_three_rounds() {
    let breaths = |faces: [u8; 2]| {
        let (mut fight, mut count) = (attacked_by("hell hound", dummy()), 1);
        fight.act("Fire Breath", 'A', "6d6=1 d20=1");
        for face in faces {
            if fight.skip_to('A').end_turn(&format!("d6={face}")).may("Fire Breath", 'A').is_ok() {
                fight.act("Fire Breath", 'A', "6d6=1 d20=1");
                count += 1;
            }
        }
        count
    };
    let all_rolls = (1..=6).flat_map(|first| (1..=6).map(move |second| [first, second]));
    assert_eq!(all_rolls.map(breaths).sum::<u32>(), 36 * 5 / 3);
}

fn dragon() -> Scene {
    Scene::from_map("Ad.. B... C...")
        .with_each("ABC", dummy().spells(&["Lightning Bolt"]))
        .with('d', monster("adult red dragon"))
}

#[test]
fn legendary_actions_come_one_at_a_time_after_other_turns_and_return_at_the_start_of_the_monsters_own() {
    let mut fight = dragon().begin();
    assert!(fight.end_turn("").perform("Wing Attack", "2d6=1 3d20=1").is_turn_of('B'));
    assert_eq!(fight.end_turn("").may("Wing Attack", 'A'), Err(Refusal::NoLegendaryActions));
    assert!(fight.act("Tail Attack", 'A', "2d20=1").end_turn("").is_turn_of('d'));
    assert!(fight.end_turn("").is_turn_of('A'));
    assert_eq!(fight.end_turn("").may("Wing Attack", 'A'), Ok(()));
}

#[test]
fn an_incapacitated_or_surprised_monster_takes_no_legendary_actions() {
    assert!(dragon().begin().afflict('d', Condition::Incapacitated).end_turn("").is_turn_of('B'));
    let sneak = dummy().changed(|own| own.skills = inline("stealth = 10"));
    let scene = Scene::from_map("Ad.. .... ....").with('A', sneak).stance(Stance::Sneaking);
    let mut fight = scene.with('d', monster("adult red dragon")).begin_rolling("d20=20");
    assert!(fight.end_turn("").is_turn_of('A'));
    assert!(fight.end_turn("").is_prompted('d'));
}

#[test]
fn legendary_resistance_turns_three_failed_saves_into_successes() {
    let mut fight = dragon().begin();
    assert_eq!(fight.act("Lightning Bolt", 'd', "4d6=3,4 d20=1").lost('d'), 14);
    let stun = "save = { ability = 'intelligence', dc = 10 }, status.conditions = ['stunned']";
    for dice in ["d20=20", "d20=1", "d20=1"] {
        assert!(!fight.improvise('d', stun, dice).has('d', Condition::Stunned));
    }
    assert!(fight.improvise('d', stun, "d20=1").has('d', Condition::Stunned));
}

#[test]
fn legendary_resistance_is_no_help_in_a_contest() {
    let mut fight =
        Scene::from_map("Am").with('A', dummy()).with('m', foe().modifier("'legendary_resistance'")).begin();
    assert!(fight.choose(Choice::Grapple(fight.id('m')), "d20=15,2").has('m', Condition::Grappled));
}

#[test]
fn frightful_presence_cannot_touch_a_creature_that_has_saved_against_it() {
    let mut fight = dragon().begin();
    fight.skip_to('d').perform("Frightful Presence", "d20=19,19,19").act("Bite", 'A', "d20=1");
    assert_eq!(fight.skip_to('d').perform("Frightful Presence", "").saves().len(), 3);
}

#[test]
fn a_swarm_bites_only_in_its_own_space_and_for_half_at_half_its_hit_points() {
    for (hit_points, dice, dealt) in [(13, "d20=15 2d6=3", 6), (12, "d20=15 d6=3", 3)] {
        let mut fight = facing(dummy(), "swarm of rats").down_to(hit_points).begin();
        assert_eq!(fight.skip_to('m').may("Bites", 'A'), Err(Refusal::OutOfRange { distance: 5, range: 0 }));
        assert_eq!(fight.walk_to((6, 0), "").act("Bites", 'A', dice).lost('A'), dealt);
    }
}

#[test]
fn a_swarm_cannot_be_healed_grappled_or_tripped_and_resists_even_a_magic_sword() {
    let hero = dummy()
        .weapon("Sword", "bonus = 0, reach = 5", "9")
        .changed(|own| own.actions[0].properties |= rules::Property::Magical);
    let mut fight = facing(hero, "swarm of rats").begin();
    let target = fight.id('m');
    for choice in [Choice::Grapple(target), Choice::Shove { target, prone: true }] {
        assert_eq!(fight.check(choice), Err(Refusal::WrongTarget));
    }
    fight.act("Sword", 'm', "d20=15").improvise(
        'm',
        "effects = [{ heal = '3' }, { temporary_hit_points = '3' }, 'knock_prone']",
        "",
    );
    assert_eq!(
        (fight.lost('m'), fight.vitals('m').temporary_hit_points, fight.has('m', Condition::Prone)),
        (4, 0, false)
    );
}

#[test]
fn nimble_escape_buys_disengage_or_hide_but_not_both_and_never_dash() {
    let quickly = |maneuver| Choice::Maneuver { maneuver, bonus_action: true };
    let mut fight = Scene::from_map("Ag......").with('g', monster("goblin")).with('A', dummy().sword()).begin();
    assert_eq!(fight.check(quickly(Maneuver::Dash)), Err(Refusal::NotABonusAction));
    fight.act("Scimitar", 'A', "d20=1").choose(quickly(Maneuver::Disengage), "").walk_to((7, 0), "");
    assert_eq!((fight.square('g'), fight.check(quickly(Maneuver::Hide))), ((7, 0), Err(Refusal::NoBonusAction)));
}

fn hobgoblins(map: &str) -> Scene {
    let hobgoblin =
        monster("hobgoblin").weapon("Blade", "bonus = 3, reach = 5", "1d8+1").changed(|own| own.extra_attacks = 1);
    Scene::from_map(map).with_each("hi", hobgoblin).with('A', dummy()).begin()
}

#[test]
fn martial_advantage_adds_2d6_once_a_turn_with_any_weapon_while_an_ally_is_beside_the_target() {
    assert_eq!(
        hobgoblins("hAi").act("Blade", 'A', "d20=10 d8=4 d6=3,4").act("Blade", 'A', "d20=10 d8=4").lost('A'),
        12 + 5
    );
    assert_eq!(hobgoblins("hAi").act("Blade", 'A', "d20=20 d8=4,5 2d6=3,4").lost('A'), 24);
    assert_eq!(hobgoblins("h..Ai").act("Longbow", 'A', "d20=10 d8=4 d6=3,4").lost('A'), 12);
    assert_eq!(hobgoblins("hA.i").act("Blade", 'A', "d20=10 d8=4").lost('A'), 5);
}

#[test]
fn brute_is_already_in_a_bugbears_melee_damage() {
    assert_eq!(attacked_by("bugbear", dummy()).act("Morningstar", 'A', "d20=10 d8=4,5").lost('A'), 11);
    let mut fight = attacked_by("bugbear", dummy());
    assert_eq!(fight.clone().act("Javelin", 'A', "d20=10 2d6=3").lost('A'), 8);
    assert_eq!(fight.walk_to((9, 0), "").act("Javelin", 'A', "d20=10 d6=3").lost('A'), 5);
}

#[test]
fn surprise_attack_adds_2d6_against_the_surprised_in_the_first_round() {
    let mut fight = facing(dummy(), "bugbear").stance(Stance::Sneaking).begin_rolling("d20=10");
    assert_eq!(fight.clone().act("Morningstar", 'A', "d20=10 d8=4,5 d6=3,4").lost('A'), 18);
    assert_eq!(fight.clone().act("Morningstar", 'A', "d20=20 2d8=4,5 2d6=3,4").lost('A'), 34);
    assert_eq!(fight.skip_to('m').act("Morningstar", 'A', "d20=10 d8=4,5").lost('A'), 11);
}

#[test]
fn a_charge_takes_its_distance_straight_toward_the_target() {
    let boar = |map| Scene::from_map(map).with('b', monster("boar")).with('A', dummy()).begin();
    assert!(boar("A....b").walk_to((1, 0), "").act("Tusk", 'A', "d20=10 2d6=1 d20=10").has('A', Condition::Prone));
    assert_eq!(boar("A...b").walk_to((1, 0), "").act("Tusk", 'A', "d20=10 d6=1").lost('A'), 2);
}

#[test]
fn relentless_works_once_and_only_against_a_small_blow() {
    let boar = || facing(dummy(), "boar").down_to(3).begin();
    assert_eq!(boar().hurt('m', "7 fire", "").hit_points('m'), 1);
    assert_eq!(boar().hurt('m', "7 fire", "").hurt('m', "1 fire", "").life('m'), Life::Dead);
    assert_eq!(boar().hurt('m', "8 fire", "").life('m'), Life::Dead);
}

#[test]
fn a_heated_body_burns_whoever_hits_it_from_within_5_feet() {
    let hero = || dummy().glaive();
    assert_eq!(facing(hero(), "azer").begin().act("Glaive", 'm', "d20=19 d10=6").lost('A'), 6);
    assert_eq!(facing(hero(), "azer").begin().act("Glaive", 'm', "d20=2").lost('A'), 0);
    let mut apart = Scene::from_map("A.m").with('A', hero()).with('m', monster("azer")).begin();
    assert_eq!(apart.act("Glaive", 'm', "d20=19").lost('A'), 0);
}

#[test]
fn a_death_burst_goes_off_before_the_fight_ends() {
    assert_eq!(facing(dummy(), "magma mephit").begin().hurt('m', "50 force", "2d6=3 d20=1").lost('A'), 6);
}

#[test]
fn a_stench_poisons_a_foe_that_starts_its_turn_nearby_until_it_has_once_saved() {
    let mut fight = facing(dummy(), "ghast").begin_rolling("d20=9");
    assert!(fight.has('A', Condition::Poisoned));
    assert!(!fight.skip_to('m').end_turn("d20=10").has('A', Condition::Poisoned));
    assert!(!fight.skip_to('A').has('A', Condition::Poisoned));
}
