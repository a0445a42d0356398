//! Checks on a finished floor that read only its map, and share no code with the generator.

use std::collections::BTreeSet;

use balance::{Party, Profile};
use combat::{Direction, Rectangle, Square, Terrain};
use dungeon::Floor;

/// Stand-in heroes.
pub fn party(level: u8, size: u8) -> Party {
    Party::from_profile(Profile::typical(level, size)).unwrap()
}

pub fn flood(start: Square, is_open: impl Fn(Square) -> bool) -> BTreeSet<Square> {
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(square) = waiting.pop() {
        if is_open(square) && reached.insert(square) {
            waiting.extend(Direction::CARDINAL.map(|direction| square.step(direction)));
        }
    }
    reached
}

fn is_way(floor: &Floor, square: Square) -> bool {
    !matches!(floor.map.get(square), Terrain::Rock | Terrain::Obstacle | Terrain::Bars)
}

/// Passages and doors.
fn is_corridor(floor: &Floor, square: Square) -> bool {
    is_way(floor, square) && floor.room_at(square).is_none()
}

/// Every square outside the rooms counts as 5 feet: doors too, and both sides of a wide passage.
pub fn corridor_feet_a_room(floor: &Floor) -> f64 {
    let squares = floor.map.bounds().squares().filter(|&square| is_corridor(floor, square)).count();
    5.0 * squares as f64 / floor.rooms.len() as f64
}

/// For each stretch of corridor, the rooms that it opens into. Squares that touch at a corner are of one stretch.
pub fn corridors(floor: &Floor) -> Vec<BTreeSet<usize>> {
    let mut left: BTreeSet<Square> =
        floor.map.bounds().squares().filter(|&square| is_corridor(floor, square)).collect();
    let mut corridors = Vec::new();
    while let Some(start) = left.pop_first() {
        let (mut rooms, mut waiting) = (BTreeSet::new(), vec![start]);
        while let Some(square) = waiting.pop() {
            for next in Rectangle::from(square).grown(1).squares() {
                rooms.extend(floor.room_at(next));
                waiting.extend(left.take(&next));
            }
        }
        corridors.push(rooms);
    }
    corridors
}

/// A connected floor has a loop if it has more joins than a tree of its rooms would.
pub fn has_loop(floor: &Floor) -> bool {
    corridors(floor).iter().map(|rooms| rooms.len() - 1).sum::<usize>() >= floor.rooms.len()
}

/// The first thing that is wrong with a floor of any kind.
pub fn fault(floor: &Floor) -> Option<&'static str> {
    let squares = || floor.map.bounds().squares();
    let terrain = |square| floor.map.get(square);
    let walkable = flood(floor.entrance, |square| is_way(floor, square));
    let has_floor_both_ways = |door: Square, side: Direction| {
        [side, side.opposite()]
            .iter()
            .all(|&side| is_way(floor, door.step(side)) && !terrain(door.step(side)).is_door())
    };
    let is_hung = |door| has_floor_both_ways(door, Direction::North) != has_floor_both_ways(door, Direction::East);
    let mut stood_on = BTreeSet::from([floor.entrance]);
    let stands_clear = floor.rooms.iter().enumerate().all(|(index, room)| {
        room.stock.iter().flat_map(|stock| stock.monsters()).all(|(monster, corner)| {
            let mut space = Rectangle::at(corner, monster.creature.size.squares().into()).squares();
            space.all(|square| is_way(floor, square) && floor.room_at(square) == Some(index) && stood_on.insert(square))
        })
    });
    let is_entered = |(index, room): (usize, &dungeon::Room)| {
        let by_door = Direction::CARDINAL.iter().any(|&side| terrain(room.entry.step(side)).is_door());
        floor.room_at(room.entry) == Some(index) && if index == 0 { room.entry == floor.entrance } else { by_door }
    };
    let inside = floor.map.bounds().grown(-1);
    let checks = [
        (squares().all(|square| walkable.contains(&square) == is_way(floor, square)), "part of it is cut off"),
        (squares().all(|square| inside.contains(square) || terrain(square) == Terrain::Rock), "it has no outer wall"),
        (squares().filter(|&square| terrain(square).is_door()).all(is_hung), "a door is not between two floors"),
        (floor.rooms.iter().enumerate().all(is_entered), "an entry is not inside its room's door"),
        (terrain(floor.entrance) == Terrain::Entrance, "the entrance is not marked"),
        (stands_clear, "a monster is in a wall, on another, or out of its room"),
    ];
    checks.into_iter().find_map(|(passed, fault)| (!passed).then_some(fault))
}

/// The first thing that is wrong with a random floor that had no request.
pub fn random_fault(floor: &Floor) -> Option<&'static str> {
    let is_free = |square| floor.map.get(square).is_passable() && floor.traps.iter().all(|trap| trap.square != square);
    let free = flood(floor.entrance, is_free);
    let stocked = || floor.rooms.iter().filter(|room| room.stock.is_some());
    let Rectangle { width, height, .. } = floor.map.bounds();
    let is_reached =
        |stairs: &dungeon::Stairs| free.contains(&stairs.square) && floor.map.get(stairs.square) == Terrain::StairsDown;
    let checks = [
        ((6..=8).contains(&stocked().count()), "it does not have 6 to 8 stocked rooms"),
        (floor.rooms[0].stock.is_none(), "the first room is stocked"),
        (
            stocked().all(|room| room.bounds.squares().any(|square| free.contains(&square))),
            "a stocked room takes a roll to reach",
        ),
        (!floor.stairs_down.is_empty() && floor.stairs_down.iter().all(is_reached), "a way down takes a roll to reach"),
        (width.max(height) <= 64, "it is more than 64 squares across"),
    ];
    fault(floor).or_else(|| checks.into_iter().find_map(|(passed, fault)| (!passed).then_some(fault)))
}
