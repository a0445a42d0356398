//! Copies of a floor that can be shown to players.

use std::collections::BTreeSet;

use combat::{Direction, Square, Terrain};
use dungeon::{Floor, Room, Treasure};

/// Whom a map or a printout is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    GameMaster,
    Players,
}

/// Every room, with nothing in it but its furniture. Secret doors are rock, and no door shows that it is locked.
pub fn bare(floor: &Floor) -> Floor {
    let mut map = floor.map.clone();
    for square in map.bounds().squares() {
        match map.get(square) {
            Terrain::SecretDoor => map.set(square, Terrain::Rock),
            Terrain::StuckDoor | Terrain::LockedDoor => map.set(square, Terrain::Door),
            _ => {}
        }
    }
    let emptied = |room: &Room| Room {
        description: String::new(),
        notes: Vec::new(),
        treasure: Treasure::default(),
        stock: None,
        ..room.clone()
    };
    Floor {
        description: String::new(),
        map,
        rooms: floor.rooms.iter().map(emptied).collect(),
        traps: Vec::new(),
        theme: None,
        encounter_table: None,
        ..floor.clone()
    }
}

/// The [`bare`] floor, without the dead ends of one square's width that would point to its secret doors.
pub(crate) fn discreet(floor: &Floor) -> Floor {
    let mut shown = bare(floor);
    let secret_doors = floor.map.bounds().squares().filter(|&square| floor.map.get(square) == Terrain::SecretDoor);
    let mut suspects: Vec<Square> = secret_doors.flat_map(beside).collect();
    while let Some(square) = suspects.pop() {
        let ways_on = beside(square).into_iter().filter(|&next| shown.map.get(next) != Terrain::Rock);
        let ways_on: Vec<Square> = ways_on.collect();
        if shown.map.get(square) == Terrain::Floor && ways_on.len() == 1 && floor.room_at(square).is_none() {
            // A door keeps a square of passage behind it, since one that opened onto rock would be stranger still.
            if !shown.map.get(ways_on[0]).is_door() {
                shown.map.set(square, Terrain::Rock);
                suspects.extend(ways_on);
            }
        }
    }
    shown
}

/// The [`discreet`] floor, without whatever only a secret door leads to.
pub(crate) fn as_players_know(floor: &Floor) -> Floor {
    let mut known = discreet(floor);
    let reached = flood([floor.entrance], |square| known.map.get(square) != Terrain::Rock);
    for square in floor.map.bounds().squares().filter(|square| !reached.contains(square)) {
        known.map.set(square, Terrain::Rock);
    }
    known.rooms.retain(|room| reached.contains(&room.entry));
    known
}

pub(crate) fn beside(square: Square) -> [Square; 4] {
    Direction::CARDINAL.map(|side| square.step(side))
}

/// The starts, and the open squares that can be walked to from them.
pub(crate) fn flood(starts: impl IntoIterator<Item = Square>, is_open: impl Fn(Square) -> bool) -> BTreeSet<Square> {
    let mut waiting: Vec<Square> = starts.into_iter().collect();
    let mut reached: BTreeSet<Square> = waiting.iter().copied().collect();
    while let Some(square) = waiting.pop() {
        waiting.extend(beside(square).into_iter().filter(|&next| is_open(next) && reached.insert(next)));
    }
    reached
}
