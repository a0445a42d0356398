use combat::{Choice, Event as InFight, Terrain};
use crawl::{Command, Event, as_seen};

use crate::delve::*;

fn kobolds() -> dungeon::Floor {
    four_rooms().with("kobold", at(6, 2)).with("kobold", at(15, 2)).with("kobold", at(22, 1))
}

/// The hero sneaks up with Stealth 20, and wins initiative against the monster behind the first door.
fn ambush(party: &str, floor: dungeon::Floor) -> Delve {
    let mut delve = Delve::of(party, floor);
    delve.play(Command::Sneak(true), []).play(Command::Walk(at(5, 2)), [d20(20), d20(15), d20(2)]);
    assert_eq!(delve.alerted(), [""; 0]);
    delve
}

fn held_attacks(delve: &Delve) -> usize {
    delve.events.iter().filter(|event| matches!(event, Event::Combat(InFight::Attack { readied: true, .. }))).count()
}

#[test]
fn a_fight_alerts_the_adjacent_room_and_no_further() {
    let mut delve = Delve::of("fighter 1", kobolds());

    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(2)]);

    assert_eq!(delve.alerted(), ["2"]);
}

#[test]
fn alerted_monsters_wait_in_their_room() {
    let mut delve = Delve::of("fighter 1", kobolds());

    delve.kill_the_doorkeeper();

    assert!(delve.game.fight().is_none());
}

#[test]
fn an_alerted_monster_holds_one_attack_for_the_door_and_cannot_be_surprised() {
    let mut delve = Delve::of("rogue 1", kobolds());
    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(2)]).strike("Shortsword", "Kobold", [d20(15), d(6, 4)]);

    // No Stealth is rolled. Initiative; then the sling: 19 + 4 hits, for 1 + 2.
    delve.play(Command::Sneak(true), []).play(Command::Walk(at(11, 2)), [d20(15), d20(2), d20(19), d(4, 1)]);

    assert!(delve.events.iter().any(|event| matches!(event, Event::FightStarted { alerted: true, .. })));
    assert!(!delve.events.iter().any(|event| matches!(event, Event::Combat(InFight::Surprised { .. }))));
    assert_eq!(held_attacks(&delve), 1);
    assert!(!delve.game.fight().unwrap().has_reaction(combat::CreatureId(1)));
}

#[test]
fn a_held_melee_attack_waits_for_a_hero_to_come_within_reach() {
    let mut delve = Delve::of("fighter 1", kobolds().with("zombie", at(15, 2)));
    delve.kill_the_doorkeeper().play(Command::Walk(at(11, 2)), [d20(15), d20(2)]);
    assert_eq!(held_attacks(&delve), 0);

    delve.step_to(at(14, 2), [d20(3)]);

    assert_eq!(held_attacks(&delve), 1);
}

#[test]
fn monsters_stay_alerted_through_a_rest_but_not_a_trip_to_town() {
    let is_alerted =
        |delve: &Delve| delve.events.iter().any(|event| matches!(event, Event::FightStarted { alerted: true, .. }));
    let mut delve = Delve::of("fighter 1", kobolds());
    delve.kill_the_doorkeeper().play(Command::ShortRest { spend_hit_dice: false }, []);
    let rested = delve.game.clone();
    assert!(is_alerted(delve.roll(Command::Walk(at(11, 2)), 1)));

    delve.game = rested;
    delve.play(Command::Retreat, []).play(Command::Descend, []).roll(Command::Walk(at(5, 2)), 1);

    assert!(!is_alerted(&delve));
    assert_eq!(delve.alerted(), ["2"], "the second room has to be alerted afresh");
}

#[test]
fn dropping_every_surprised_monster_quietly_in_the_first_round_alerts_nobody() {
    let mut delve = ambush("rogue 1", kobolds());

    delve.strike("Shortsword", "Kobold", [d20(15), d(6, 4)]);

    assert!(delve.saw(&Event::SilentKill));
    assert_eq!(delve.alerted(), [""; 0]);
}

#[test]
fn a_monster_that_is_not_surprised_raises_the_alarm() {
    let mut delve = Delve::of("rogue 1", kobolds());

    // Stealth 1 + 7 does not beat a passive Perception of 8.
    delve.play(Command::Sneak(true), []).play(Command::Walk(at(5, 2)), [d20(1), d20(15), d20(2)]);

    assert_eq!(delve.alerted(), ["2"]);
}

#[test]
fn a_monster_that_lives_to_the_second_round_raises_the_alarm() {
    let mut delve = ambush("rogue 1", kobolds());

    delve.play(Command::Choose(Choice::EndTurn), []);

    assert_eq!(delve.alerted(), ["2"]);
}

#[test]
fn a_spell_with_a_verbal_component_is_loud() {
    let mut delve = ambush("wizard 1", kobolds());

    delve.strike("Magic Missile", "Kobold", [d(4, 4)]);

    assert!(!delve.saw(&Event::SilentKill));
    assert_eq!(delve.alerted(), ["2"]);
}

#[test]
fn a_metal_weapon_that_misses_is_loud_only_against_metal_armor_or_a_shield() {
    assert_eq!(ambush("rogue 1", kobolds()).strike("Shortsword", "Kobold", [d20(2)]).alerted(), [""; 0]);

    let goblin = kobolds().with("goblin", at(6, 2));
    assert_eq!(ambush("rogue 1", goblin).strike("Shortsword", "Goblin", [d20(2)]).alerted(), ["2"]);
}

#[test]
fn forcing_a_door_is_loud_even_if_it_holds() {
    let mut delve = Delve::of("fighter 1", kobolds().terrain(at(5, 2), Terrain::StuckDoor));

    delve.play(Command::Force(None), [d20(1)]);

    assert_eq!(delve.alerted(), ["1"]);
}

#[test]
fn a_room_that_sees_a_hero_joins_the_fight_and_cuts_the_move_short() {
    let floor = four_rooms().with("kobold", at(6, 1)).with("zombie", at(16, 2));
    let mut delve = Delve::of("fighter 1", floor);
    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(2)]);
    let dash = Choice::Maneuver { maneuver: rules::Maneuver::Dash, bonus_action: false };

    // The kobold's opportunity attack misses, and the zombie rolls initiative.
    delve.play(Command::Choose(dash), []).step_to(at(14, 2), [d20(1), d20(1)]);

    assert!(
        delve.events.iter().any(|event| matches!(event, Event::RoomJoined { room, alerted: true, .. } if room == "2"))
    );
    assert_eq!(delve.game.fight().unwrap().actor(combat::CreatureId(0)).square, at(11, 2));
}

#[test]
fn the_party_is_told_the_same_of_a_noise_whether_or_not_a_monster_hears_it() {
    let fight = |floor| as_seen(&Delve::of("fighter 1", floor).play(Command::Walk(at(5, 2)), [d20(15), d20(2)]).events);
    assert_eq!(fight(kobolds()), fight(four_rooms().with("kobold", at(6, 2))));

    let force = |floor: dungeon::Floor| {
        let mut delve = Delve::of("fighter 1", floor.terrain(at(5, 2), Terrain::StuckDoor));
        as_seen(&delve.play(Command::Force(None), [d20(1)]).events)
    };
    assert_eq!(force(kobolds()), force(four_rooms().with("kobold", at(22, 1))));
}
