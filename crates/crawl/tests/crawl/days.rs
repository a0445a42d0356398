//! The forecast of a day, and the floors that are chosen by it.

use std::sync::Arc;

use balance::Party;
use crawl::{Command, Day, DayForecast, Destination, Game, Refusal, TripEnd};
use dungeon::{Floor, FloorRequest, Harshness, Sources};

use crate::delve::*;

fn game(party: &str) -> Game {
    Game::new(Party::from_list(party).unwrap(), 1)
}

fn forecast(party: &str, floor: Floor) -> DayForecast {
    Day::new(&game(party), Arc::new(floor), sources()).forecast(1, |_| {}).unwrap()
}

fn roll(party: &str, request: &FloorRequest, trials: u32) -> Floor {
    game(party).roll_floor(request, Sources { trials, ..sources() }, (1, 1)).unwrap()
}

fn kobolds(rooms: u32) -> FloorRequest {
    FloorRequest { table: Some("1d2+1 kobolds".to_owned()), rooms: Some(rooms), ..FloorRequest::default() }
}

fn goblins(harshness: Option<Harshness>) -> FloorRequest {
    FloorRequest { theme: Some("goblin".to_owned()), harshness, ..FloorRequest::default() }
}

fn experience(floor: &Floor) -> u32 {
    floor.rooms.iter().flat_map(|room| &room.stock).map(|stock| stock.roster().xp()).sum()
}

#[test]
fn each_day_of_a_forecast_ends_as_it_does_when_it_is_played_command_by_command() {
    const PAIR: &str = "fighter 1, rogue 1";
    let day = Day::new(&game(PAIR), Arc::new(roll(PAIR, &kobolds(3), 0)), sources());
    let replay = |index| {
        let (mut game, mut command) = (day.game(5, index), Command::Descend);
        loop {
            let events = game.apply(std::mem::replace(&mut command, Command::Auto), sources()).unwrap();
            if let Some(end) = TripEnd::of(&events) {
                return end;
            }
        }
    };
    let ends: Vec<TripEnd> = (0..Day::DAYS).map(replay).collect();
    let rate = |end| ends.iter().filter(|&&own| own == end).count() as f64 / f64::from(Day::DAYS);

    let DayForecast { clear_rate, retreat_rate, wipe_rate, .. } = day.forecast(5, |_| {}).unwrap();

    assert_eq!([clear_rate, retreat_rate, wipe_rate], [TripEnd::Cleared, TripEnd::Retreated, TripEnd::Wiped].map(rate));
    assert!(clear_rate > 0.0 && retreat_rate > 0.0 && wipe_rate > 0.0);
}

#[test]
fn a_floor_and_its_forecast_are_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let floor = roll("fighter 2", &FloorRequest { rooms: Some(2), ..FloorRequest::default() }, 12);
            (forecast("fighter 2", floor.clone()), floor)
        })
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn a_forecast_follows_the_party_room_by_room_and_names_where_it_runs_dry() {
    let floor = four_rooms().with("rat", at(9, 1)).with("flesh golem", at(15, 2)).with("rat", at(22, 1));

    let day = forecast("wizard 3", floor);

    let reached: Vec<(&str, f64)> = day.rooms.iter().map(|room| (room.id.as_str(), room.reach_rate)).collect();
    assert_eq!(reached, [("1", 1.0), ("2", 1.0), ("3", 0.0)]);
    assert_eq!((day.clear_rate, day.dry_rate, day.runs_dry.as_deref()), (0.0, 1.0, Some("2")));
    let [rat, golem] = [&day.rooms[0], &day.rooms[1]];
    assert!(rat.hit_points > 0.9 && golem.hit_points < 0.5 && golem.slots < rat.slots, "{day:?}");
}

#[test]
fn a_floor_with_no_monsters_is_always_cleared() {
    let day = forecast("fighter 1", four_rooms());
    assert_eq!((day.clear_rate, day.runs_dry, day.rooms), (1.0, None, Vec::new()));
}

#[test]
fn a_fair_floor_is_mostly_cleared_and_a_harsher_one_less_often() {
    let floors = Harshness::ALL.iter().map(|&harshness| roll("3 fighters 3", &goblins(Some(harshness)), 24));
    let floors: Vec<Floor> = floors.collect();
    assert!(floors.is_sorted_by(|a, b| experience(a) < experience(b)));

    let [fair, harsher] = [1, 2].map(|place| forecast("3 fighters 3", floors[place].clone()));

    assert!(fair.clear_rate > 0.55 && fair.wipe_rate < 0.15, "{fair:?}");
    assert!(harsher.clear_rate < fair.clear_rate.min(0.9), "{harsher:?}");
}

#[test]
fn a_party_too_frail_for_medium_fights_gets_six_easy_ones_and_is_told() {
    let floor = roll("fighter 1, wizard 1", &FloorRequest { theme: Some("kobold".into()), ..goblins(None) }, 48);
    assert_eq!(floor.rooms.iter().flat_map(|room| &room.stock).count(), 6);
    assert!(floor.encounter_table.unwrap().eased);
}

#[test]
fn the_odds_shown_in_town_are_of_the_floor_that_the_party_then_goes_down_to() {
    let (mut game, request) = (game("fighter 2"), FloorRequest { rooms: Some(2), ..FloorRequest::default() });
    let outlook = game.outlook(Some(Destination::Endless(request.clone())), sources()).unwrap();
    assert_eq!((outlook.depth, outlook.harshness), (1, Some(Harshness::Fair)));

    game.apply(Command::Visit { destination: Destination::Endless(request), seed: None }, sources()).unwrap();

    assert_eq!(game.outlook(None, sources()), Ok(outlook));
}

#[test]
fn a_floor_can_be_made_gentler_until_the_party_has_gone_into_it() {
    let mut delve = Delve::to("3 fighters 3", Destination::Endless(goblins(None)));
    let floor = |delve: &Delve| Arc::clone(&delve.game.level().unwrap().floor);
    let fair = floor(&delve);

    let gentler = floor(delve.roll(Command::Harshness(Harshness::Gentler), 1));
    assert!(experience(&gentler) < experience(&fair));
    assert_eq!((gentler.theme.as_deref(), delve.game.levels.len()), (Some("goblin"), 1));

    delve.autopilot_until(1, |game| game.fight().is_some());
    assert_eq!(delve.refusal(Command::Harshness(Harshness::Harsher)), Refusal::InFight);
    delve.autopilot_until(1, |game| game.fight().is_none());
    assert_eq!(floor(delve.roll(Command::Harshness(Harshness::Harsher), 1)), gentler);
}

#[test]
fn a_typed_table_cannot_be_made_gentler() {
    let mut delve = Delve::to("fighter 1", Destination::Endless(kobolds(2)));
    assert_eq!(delve.refusal(Command::Harshness(Harshness::Gentler)), dungeon::Error::TableWithHarshness.into());
}

#[test]
fn a_floor_that_the_party_has_fought_on_and_left_is_not_rolled_again() {
    let mut delve = Delve::to("3 fighters 3", Destination::Endless(goblins(None)));
    delve.autopilot_until(1, |game| game.fight().is_some()).roll(Command::Retreat, 1);
    delve.autopilot_until(1, |game| game.level().is_none());
    let floor = Arc::clone(&delve.game.levels[0].floor);
    assert_eq!(delve.roll(Command::Harshness(Harshness::Gentler), 1).game.levels[0].floor, floor);
}
