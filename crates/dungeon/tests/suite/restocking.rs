//! Restocking, rerolling and rebalancing.

use balance::{Difficulty, Rating};
use combat::Square;
use dungeon::{EncounterRow, EncounterTable, Error, Floor, FloorRequest, Origin, Table};
use rules::{Bestiary, Dice, Face, Stream};

use crate::inspection::{fault, party};
use crate::{SETTINGS, crypt, generate, instantiate, pair, rosters, typed};

fn dice() -> Dice {
    Dice::seeded(99, Stream::Stocking, 0)
}

/// Two bare rooms of 4 by 3 squares, which roll a d4: 1 to 3 for `1d2` kobolds, and 4 for a dragon.
fn two_rooms() -> Floor {
    let mut floor = generate(&FloorRequest { rooms: Some(2), ..typed("1 rat") }, &pair(), 1).unwrap();
    floor.map = combat::Map::from_rows(&["#########<", "....#....#", "....#....#", "....#....#"]);
    (floor.entrance, floor.traps) = (Square::new(9, 0), Vec::new());
    floor.rooms.retain(|room| room.stock.is_some());
    for (room, x) in floor.rooms.iter_mut().zip([0, 5]) {
        room.bounds = combat::Rectangle { x, y: 1, width: 4, height: 3 };
    }
    let row = |faces, text, dragon| {
        let groups = EncounterTable::typed(text, &pair(), Bestiary::built_in()).unwrap().rows.0.remove(0).groups;
        EncounterRow { faces, groups, dragon }
    };
    let rows = Table(vec![row(3, "1d2 kobolds", false), row(1, "white dragon wyrmling", true)]);
    floor.encounter_table = Some(EncounterTable { rows, eased: false });
    floor
}

#[test]
fn each_stocked_room_rolls_the_table_again_and_a_second_dragon_is_rerolled() {
    let first = [(4, 4), (4, 2), (4, 3)]; // The dragon's row; its column and row.
    let second = [(4, 4), (4, 1), (2, 2), (4, 1), (4, 1), (4, 4), (4, 3)]; // A dragon again, so kobolds: 2, and their squares.
    let mut script = Dice::scripted(first.into_iter().chain(second).map(|(sides, shows)| Face { sides, shows }));
    let mut floor = two_rooms();

    floor.restock(&pair(), &SETTINGS.tuning, &mut script).unwrap();

    assert!(script.is_spent());
    assert_eq!(rosters(&floor), ["White Dragon Wyrmling", "2 Kobolds"]);
    let stocks: Vec<_> = floor.rooms.iter().flat_map(|room| &room.stock).collect();
    let squares: Vec<Square> = stocks.iter().flat_map(|stock| stock.monsters()).map(|(_, square)| square).collect();
    assert_eq!(squares, [Square::new(1, 3), Square::new(5, 1), Square::new(8, 3)]);
    let Origin::Table(roll) = &stocks[1].origin else { panic!() };
    assert_eq!(
        (roll.picks.iter().map(|pick| pick.number).collect(), roll.row, &roll.counts),
        (vec![4, 1], 0, &vec![2])
    );
}

#[test]
fn a_blueprints_room_gets_its_locked_roster_back_whoever_the_party_is_now() {
    let locked = instantiate(&crypt(), &party(3, 4), 1).unwrap();
    let mut floor = locked.clone();
    floor.restock(&party(12, 6), &SETTINGS.tuning, &mut dice()).unwrap();
    assert_eq!((fault(&floor), rosters(&floor), &floor.map), (None, rosters(&locked), &locked.map));
}

#[test]
fn a_boss_comes_back_while_the_other_rooms_roll_again() {
    let request = FloorRequest { boss: Some(Difficulty::Hard), ..typed("1d6 goblins") };
    let before = generate(&request, &party(3, 4), 1).unwrap();
    let mut after = before.clone();
    after.restock(&party(3, 4), &SETTINGS.tuning, &mut dice()).unwrap();
    assert_ne!(rosters(&after), rosters(&before));
    assert_eq!((rosters(&after).last(), rosters(&after).len()), (rosters(&before).last(), rosters(&before).len()));
}

#[test]
fn rerolling_changes_one_room_and_no_other() {
    let before = instantiate(&crypt(), &party(5, 4), 1).unwrap();
    let mut after = before.clone();
    let mut reroll = |room| after.reroll(room, &party(5, 4), Bestiary::built_in(), &SETTINGS, &mut dice());
    assert_eq!([reroll(0), reroll(1)], [Err(Error::NotStocked("gate".to_owned())), Ok(())]);
    assert_ne!(rosters(&after)[0], rosters(&before)[0]);
    assert_eq!(after.rooms[2], before.rooms[2]);
}

#[test]
fn rebalancing_fits_the_given_rooms_to_tonights_party() {
    let before = instantiate(&crypt(), &party(3, 4), 1).unwrap();
    let (mut after, tonight) = (before.clone(), party(8, 5));
    after.rebalance([0, 2], &tonight, Bestiary::built_in(), &SETTINGS, &mut dice()).unwrap();
    let rating = |floor: &Floor| {
        SETTINGS.tuning.budget_rating(&tonight.profile, floor.rooms[2].stock.as_ref().unwrap().roster().total())
    };
    assert!(rating(&before) <= Rating::Easy && rating(&after) >= Rating::Hard);
    assert_eq!(after.rooms[1], before.rooms[1]);
}
