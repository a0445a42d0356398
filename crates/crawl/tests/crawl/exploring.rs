use combat::Terrain;
use crawl::{Command, Event, Finding, Refusal, View};
use dungeon::{Floor, Severity, Trap, Treasure};
use rules::{Ability, Action, Cost, Damage, DamageType, DiceExpression, Impact, Save, Target, Whom};

use crate::delve::*;

fn guarded() -> Floor {
    four_rooms().with("kobold", at(22, 1))
}

/// A pit in the first room: Dexterity 11, or 1d10.
fn with_pit(notice_dc: u8) -> Floor {
    let impact = Impact {
        save: Some(Save { half: true, ..Save::new(Ability::Dexterity, 11) }),
        damage: vec![Damage::new(DiceExpression::new(1, 10, 0), DamageType::Bludgeoning)],
        ..Impact::default()
    };
    let action = Action {
        name: "Pit".to_owned(),
        cost: Cost::Action,
        target: Target::Creatures { range: 5, count: 1, whom: Whom::Foes, repeats: false },
        impacts: vec![impact],
        ..Action::default()
    };
    let pit = Trap {
        square: at(3, 2),
        name: "Pit".to_owned(),
        severity: Severity::Setback,
        notice_dc,
        disarm_dc: 15,
        action,
    };
    Floor { traps: vec![pit], ..guarded() }
}

#[test]
fn what_lies_behind_a_closed_door_is_not_shown_until_it_opens() {
    let mut delve = Delve::of("fighter 1", guarded());
    assert_eq!((delve.shows(at(5, 2)), delve.shows(at(8, 2))), ('+', View::UNSEEN));
    assert_eq!(delve.refusal(Command::Walk(at(8, 2))), Refusal::NoWay);

    delve.play(Command::Walk(at(5, 2)), []);

    assert_eq!((delve.shows(at(5, 2)), delve.shows(at(8, 2))), ('\'', '.'));
}

#[test]
fn a_torch_shows_forty_feet_and_darkvision_sixty() {
    let hall = || guarded().terrain(at(5, 2), Terrain::Floor).terrain(at(11, 2), Terrain::Floor);
    let human = Delve::of("fighter 1", hall());
    assert_eq!((human.shows(at(9, 2)), human.shows(at(10, 2))), ('.', View::UNSEEN));

    let dwarf = rules::HeroSpec { race: Some("dwarf".to_owned()), ..rules::HeroSpec::new("fighter", 1) };
    let mut game = crawl::Game::new(balance::Party::new(vec![dwarf].into(), Default::default()).unwrap(), 1);
    let destination = crawl::Destination::Dungeon(hall().into());
    game.apply(Command::Visit { destination, seed: None }, sources()).unwrap();
    let dwarf = Delve { game, events: Vec::new() };
    assert_eq!((dwarf.shows(at(13, 2)), dwarf.shows(at(14, 2))), ('.', View::UNSEEN));
}

#[test]
fn exploring_stops_before_a_closed_door_and_opens_it_next() {
    let mut delve = Delve::of("fighter 1", guarded());

    assert_eq!(delve.play(Command::Explore, []).game.view().unwrap().party, at(4, 2));
    assert!(delve.play(Command::Explore, []).saw(&Event::DoorOpened { square: at(5, 2) }));
}

#[test]
fn listening_counts_the_creatures_beyond_a_door_once_a_day() {
    let heard = |face| {
        let mut delve = Delve::of("fighter 1", four_rooms().with("kobold", at(8, 2)));
        let heard = delve.play(Command::Listen(None), [d20(face)]).events.last().cloned();
        assert_eq!(delve.refusal(Command::Listen(None)), Refusal::AlreadyTried);
        heard
    };
    assert_eq!(heard(15), Some(Event::Listened { hero: "Fighter".to_owned(), heard: 1 }));
    assert_eq!(heard(1), Some(Event::Listened { hero: "Fighter".to_owned(), heard: 0 }));
}

#[test]
fn a_secret_door_looks_like_rock_until_a_search_finds_it() {
    let secret = || Delve::of("fighter 1", guarded().terrain(at(5, 2), Terrain::SecretDoor));
    assert_eq!(secret().shows(at(5, 2)), '#');

    let mut unlucky = secret();
    assert!(unlucky.play(Command::Search, [d20(2)]).saw(&Event::NothingFound));
    assert_eq!(unlucky.refusal(Command::Search), Refusal::AlreadyTried);
    assert_eq!(secret().play(Command::Search, [d20(19)]).shows(at(5, 2)), '+');
}

#[test]
fn a_lock_takes_proficiency_with_thieves_tools_or_brute_force() {
    let locked = |party| Delve::of(party, guarded().terrain(at(5, 2), Terrain::LockedDoor));
    assert_eq!(locked("fighter 1").refusal(Command::PickLock(None)), Refusal::NoThief);
    assert_eq!(locked("fighter 1").refusal(Command::Walk(at(5, 2))), Refusal::NoWay);

    assert_eq!(locked("rogue 1").play(Command::PickLock(None), [d20(15)]).shows(at(5, 2)), '+');
    assert_eq!(
        locked("rogue 1").play(Command::PickLock(None), [d20(1)]).refusal(Command::PickLock(None)),
        Refusal::AlreadyTried
    );
    // Strength +3 against 18.
    assert_eq!(locked("fighter 1").play(Command::Force(None), [d20(14)]).shows(at(5, 2)), 'L');
    assert_eq!(locked("fighter 1").play(Command::Force(None), [d20(15)]).shows(at(5, 2)), '\'');
}

#[test]
fn a_trap_that_nobody_notices_springs_once_on_the_leader() {
    let mut delve = Delve::of("fighter 1, wizard 1", with_pit(25));
    assert_eq!(delve.game.view().unwrap().traps, []);

    delve.play(Command::Walk(at(4, 2)), [d20(2), d(10, 7)]);

    assert_eq!((delve.hit_points(0), delve.game.view().unwrap().party), (12 - 7, at(3, 2)));
    delve.play(Command::Walk(at(2, 2)), []).play(Command::Walk(at(3, 2)), []);
}

#[test]
fn passive_perception_stops_the_party_short_of_a_trap_and_it_walks_around() {
    let mut delve = Delve::of("fighter 1", with_pit(10));

    delve.play(Command::Walk(at(4, 2)), []);

    assert!(
        delve
            .events
            .iter()
            .any(|event| matches!(event, Event::Found { what: Finding::Trap(_), passive_perception: Some(_), .. }))
    );
    assert_eq!(delve.game.view().unwrap().party, at(2, 2));
    assert_eq!(delve.play(Command::Walk(at(4, 2)), []).hit_points(0), 12);
}

#[test]
fn disarming_removes_a_trap_and_failing_by_five_springs_it() {
    let found = || {
        let mut delve = Delve::of("fighter 1", with_pit(10));
        delve.play(Command::Walk(at(2, 2)), []);
        delve
    };
    let armed = |delve: &Delve| delve.game.view().unwrap().traps.len();
    // Dexterity +2 against 15.
    assert_eq!(armed(found().play(Command::Disarm(None), [d20(13)])), 0);
    assert_eq!(armed(found().play(Command::Disarm(None), [d20(9)])), 1);
    assert_eq!(found().play(Command::Disarm(None), [d20(8), d20(20), d(10, 7)]).hit_points(0), 12 - 3);
}

#[test]
fn treasure_is_taken_once_its_guard_is_beaten_and_never_returns() {
    let mut floor = guarded().with("kobold", at(6, 2));
    floor.rooms[1].treasure = Treasure { gold: 30, potions: 1 };
    let mut delve = Delve::of("fighter 1", floor);

    assert!(delve.kill_the_doorkeeper().saw(&Event::TreasureFound { gold: 30, potions: 1 }));

    delve.play(Command::Retreat, []).play(Command::Descend, []).autopilot_until(1, crawl::Game::is_finished);
    assert_eq!(delve.game.progress.gold, 30);
}

#[test]
fn a_monster_that_is_seen_beyond_the_torchlight_stands_on_mapped_ground() {
    let hall =
        four_rooms().with("zombie", at(22, 2)).terrain(at(11, 2), Terrain::Floor).terrain(at(17, 2), Terrain::Floor);
    let mut delve = Delve::of("fighter 1", hall);

    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(2)]);

    assert_eq!(delve.shows(at(22, 2)), '.');
}

#[test]
fn a_lock_that_has_been_tried_does_not_keep_the_thief_from_the_next() {
    let floor = guarded().terrain(at(5, 2), Terrain::LockedDoor).terrain(at(5, 3), Terrain::LockedDoor);
    let mut delve = Delve::of("rogue 1", floor);
    delve.play(Command::PickLock(None), [d20(1)]).play(Command::PickLock(None), [d20(1)]);
    assert_eq!(delve.refusal(Command::PickLock(None)), Refusal::AlreadyTried);
}

#[test]
fn disadvantage_takes_five_off_the_passive_perception_that_finds_a_trap() {
    let mut delve = Delve::of("fighter 1", with_pit(10));
    delve.game.progress.members[0].vitals.exhaustion = 1;
    assert_eq!(delve.play(Command::Walk(at(4, 2)), [d20(2), d(10, 7)]).hit_points(0), 12 - 7);
}

#[test]
fn monsters_at_the_far_end_of_a_very_long_hall_start_on_the_fights_map() {
    let mut floor = four_rooms();
    let [wall, hall] = [format!("#{}#", "#".repeat(95)), format!("#....+{}#", ".".repeat(90))];
    floor.map = combat::Map::from_rows(&[&wall, &hall, &hall.replacen('.', "<", 1), &hall, &wall].map(String::as_str));
    floor.rooms.truncate(2);
    (floor.rooms[1].bounds.width, floor.rooms[1].adjacent) = (90, vec![0]);
    let mut delve = Delve::of("fighter 5", floor.with("kobold", at(95, 2)));
    delve.autopilot_until(1, |game| game.fight().is_some());
    let fight = delve.game.fight().unwrap();
    assert!(fight.field().window().contains(fight.actor(combat::CreatureId(1)).square));
}
