use combat::Purpose;
use crawl::{Awaiting, Command, Destination, Event, Game, Seat};
use dungeon::FloorRequest;

use crate::delve::*;

fn reloaded(game: &Game) -> Game {
    serde_json::from_str(&serde_json::to_string(game).unwrap()).unwrap()
}

#[test]
fn a_game_saved_and_loaded_after_every_command_plays_the_same() {
    let request = FloorRequest { rooms: Some(3), ..FloorRequest::default() };
    let mut kept = Delve::to("fighter 3, cleric 3, wizard 3", Destination::Endless(request));
    kept.roll(Command::Seat { hero: None, seat: Seat::Autopilot }, 5);
    let mut saved = reloaded(&kept.game);
    for _ in 0..40 {
        let events = saved.apply(Command::Auto, sources()).unwrap();
        assert_eq!(events, kept.game.apply(Command::Auto, sources()).unwrap());
        assert_eq!(serde_json::from_str::<Vec<Event>>(&serde_json::to_string(&events).unwrap()).unwrap(), events);
        saved = reloaded(&saved);
    }
    assert_eq!(saved, kept.game);
}

#[test]
fn a_check_between_fights_waits_for_a_typed_roll_across_a_save() {
    let mut delve = Delve::of("fighter 1", four_rooms().with("kobold", at(8, 2)));
    delve.play(Command::Seat { hero: None, seat: Seat::PlayerWithDice }, []).play(Command::Listen(None), []);
    delve.game = reloaded(&delve.game);
    let Awaiting::Roll { hero: 0, request } = delve.game.awaiting() else { panic!("no roll is awaited") };
    assert_eq!(
        (request.purpose, request.count, request.sides),
        (Purpose::Check(Some(rules::Skill::Perception)), 1, 20)
    );
    assert_eq!(delve.refusal(Command::Roll(vec![21])), combat::Refusal::WrongFaces { count: 1, sides: 20 }.into());

    delve.play(Command::Roll(vec![18]), []);

    assert!(delve.saw(&Event::Listened { hero: "Fighter".to_owned(), heard: 1 }));
    assert_eq!(delve.game.awaiting(), Awaiting::Exploring);
}

#[test]
fn handing_a_hero_to_the_autopilot_rolls_the_die_that_was_asked_for() {
    let mut delve = Delve::of("fighter 1, cleric 1", four_rooms().with("kobold", at(8, 2)));
    delve.play(Command::Seat { hero: None, seat: Seat::PlayerWithDice }, []).play(Command::Walk(at(5, 2)), []);

    delve.play(Command::Seat { hero: Some(0), seat: Seat::Autopilot }, []);

    assert!(matches!(delve.game.awaiting(), Awaiting::Roll { hero: 1, .. }));
}

#[test]
fn a_change_of_seats_does_not_lose_a_check_that_awaits_its_roll() {
    let mut delve = Delve::of("fighter 1", four_rooms().with("kobold", at(8, 2)));
    let with_dice = Command::Seat { hero: None, seat: Seat::PlayerWithDice };
    delve.play(with_dice.clone(), []).play(Command::Listen(None), []).play(with_dice, []);
    assert!(matches!(delve.game.awaiting(), Awaiting::Roll { hero: 0, .. }));

    delve.play(Command::Seat { hero: None, seat: Seat::Player }, [d20(18)]);

    assert!(delve.saw(&Event::Listened { hero: "Fighter".to_owned(), heard: 1 }));
}

#[test]
fn the_autopilot_makes_one_roll_for_a_player_in_a_fight_or_out_of_one() {
    let mut delve = Delve::of("fighter 1, cleric 1", four_rooms().with("kobold", at(8, 2)));
    delve.play(Command::Seat { hero: None, seat: Seat::PlayerWithDice }, []).play(Command::Listen(None), []);

    delve.play(Command::Auto, []);
    assert!(matches!(delve.events.last(), Some(Event::Listened { .. })));

    delve.play(Command::Walk(at(5, 2)), []).play(Command::Auto, []);
    assert!(matches!(delve.game.awaiting(), Awaiting::Roll { hero: 1, .. }));
}

#[test]
fn initiative_rolled_for_eight_at_once_is_the_same_after_a_reload() {
    let request = FloorRequest { table: Some("goblin, orc, wolf, rat".to_owned()), ..FloorRequest::default() };
    let mut delve = Delve::to("fighter 3, cleric 3, rogue 3, wizard 3", Destination::Endless(request));
    delve.autopilot_until(1, |game| game.fight().is_some());
    let standing = |game: &Game| game.fight().map(|fight| (fight.order().to_vec(), fight.round(), fight.turn().who));

    let (order, ..) = standing(&delve.game).unwrap();

    assert_eq!((order.len(), standing(&reloaded(&delve.game))), (8, standing(&delve.game)));
}
