//! A monster's name tells nothing of those that the party has not seen.

use combat::{Choice, CreatureId, Square, Terrain};
use crawl::{Command, Event, Game, Ruling, as_seen};

use crate::delve::*;

/// From the door, a stub of wall hides this square.
const NOOK: Square = Square::new(10, 1);

fn floor(squares: &[Square]) -> dungeon::Floor {
    four_rooms().terrain(at(9, 1), Terrain::Rock).with_all(&format!("{} zombies", squares.len()), squares)
}

/// The hero opens the door on some zombies, and wins initiative.
fn meet(squares: &[Square]) -> Delve {
    let mut delve = Delve::of("fighter 5", floor(squares));
    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(2)]);
    delve
}

fn shown(game: &Game) -> Vec<(String, Square)> {
    game.view().unwrap().tokens.into_iter().skip(1).map(|token| (token.name, token.space.corner())).collect()
}

fn zombie(number: &str, square: Square) -> (String, Square) {
    (format!("Zombie {number}").trim_end().to_owned(), square)
}

#[test]
fn a_fight_opens_the_same_with_or_without_a_monster_out_of_sight() {
    for squares in [&[at(10, 3)][..], &[at(10, 3), at(8, 3)]] {
        let (with, without) = (meet(&[&[NOOK], squares].concat()), meet(squares));

        assert_eq!(shown(&with.game), shown(&without.game));
        assert_eq!(as_seen(&with.events), as_seen(&without.events));
    }
}

#[test]
fn a_monster_takes_the_next_number_when_it_is_first_seen_and_the_others_keep_theirs() {
    let mut lone = meet(&[NOOK, at(10, 3)]);
    assert_eq!(shown(&lone.step_to(at(9, 2), []).game), [zombie("2", NOOK), zombie("", at(10, 3))]);

    let mut pair = meet(&[NOOK, at(10, 3), at(9, 3)]);
    pair.step_to(at(9, 2), []);
    assert_eq!(shown(&pair.game), [zombie("3", NOOK), zombie("1", at(10, 3)), zombie("2", at(9, 3))]);

    let reloaded = serde_json::from_str(&serde_json::to_string(&pair.game).unwrap()).unwrap();
    assert_eq!(shown(&reloaded), shown(&pair.game));
}

#[test]
fn the_move_that_brings_a_monster_into_sight_is_told_with_its_number() {
    let mut delve = meet(&[NOOK, at(10, 3)]);

    let seen = as_seen(&delve.roll(Command::Choose(Choice::EndTurn), 1).events);

    let movers = seen.iter().filter_map(|event| match event {
        Event::Combat(combat::Event::Moved { creature, .. }) => Some(creature),
        _ => None,
    });
    assert_eq!(movers.take(1).collect::<Vec<_>>(), ["Zombie 2"]);
    assert!(!format!("{seen:?}").contains("Zombie A"), "{seen:#?}");
}

#[test]
fn a_monster_that_dies_unseen_takes_no_number() {
    let mut delve = meet(&[NOOK, at(10, 3)]);

    delve.play(Command::Rule { creature: 1, ruling: Ruling::HitPoints(0) }, []);
    assert_eq!(as_seen(&delve.events), []);

    assert_eq!(shown(&delve.step_to(at(9, 2), []).game), [zombie("", at(10, 3))]);
}

#[test]
fn a_fight_that_was_saved_with_its_rosters_numbers_keeps_them() {
    let mut saved = serde_json::to_value(meet(&[NOOK, at(10, 3)]).game).unwrap();
    saved["progress"]["battle"]["cast"].as_object_mut().unwrap().remove("sightings");
    let mut delve = Delve { game: serde_json::from_value(saved).unwrap(), events: Vec::new() };

    assert_eq!(shown(&delve.step_to(at(9, 2), []).game), [zombie("1", NOOK), zombie("2", at(10, 3))]);
}

#[test]
fn a_staged_game_keeps_the_numbers_that_its_script_uses() {
    let mut game = Game::staged(balance::Party::from_list("fighter 5").unwrap(), floor(&[NOOK, at(10, 3)]));
    game.take_the_stage(&[at(4, 2)], &[CreatureId(0)], sources()).unwrap();
    let mut delve = Delve { game, events: Vec::new() };

    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(2)]);

    assert_eq!(shown(&delve.game), [zombie("2", at(10, 3))]);
}
