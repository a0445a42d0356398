//! A blueprint that brings its own map, which is checked and then used as it is.

use combat::{Map, Rectangle, Square, Terrain};

use super::LONGEST_ROOM;
use super::survey::{Walk, is_way};
use crate::{Blueprint, BlueprintRoom, RoomId};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    #[error("the map is {0} squares across\n  fix: keep it to {most} each way", most = Blueprint::MAX_MAP_SIDE)]
    TooLarge(usize),
    #[error("row {} of the map has {symbol:?}, which means nothing\n  fix: write one of `#.+'%LS<>o=,`", row + 1)]
    Symbol { row: usize, symbol: char },
    #[error("row {} of the map is not as long as the first\n  fix: fill each row out with `#`", .0 + 1)]
    Ragged(usize),
    #[error("row {} of the map is open at the edge\n  fix: put `#` all round the map", .0 + 1)]
    Open(usize),
    #[error("the map has {0} entrances\n  fix: mark exactly one square with `<`")]
    Entrances(usize),
    #[error("the map has {0} secret doors\n  fix: keep it to {most}", most = Blueprint::MAX_SECRET_DOORS)]
    SecretDoors(usize),
    #[error("room `{room}` {fault}")]
    Room { room: RoomId, fault: RoomFault },
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RoomFault {
    #[error("has an `at`, but the blueprint has no `map`\n  fix: remove it, or draw the map")]
    NoMap,
    #[error("has no place on the map\n  fix: give it `at`, with its `x`, `y`, `width` and `height` in squares")]
    Unplaced,
    #[error("has `exits` or a `size`, which the map decides\n  fix: remove them, and change the map instead")]
    LaidOut,
    #[error("is not on the map's floor\n  fix: check its `at`, in which `x` and `y` count from 0")]
    Astray,
    #[error("is more than {LONGEST_ROOM} squares across\n  fix: make its `at` smaller")]
    TooLong,
    #[error("overlaps room `{0}`\n  fix: give each its own squares")]
    Overlaps(RoomId),
    #[error(
        "has monsters, but cannot be reached from the entrance\n  fix: dig a way to it, or remove its `encounter_slot`"
    )]
    CutOff,
}

pub(crate) struct Drawn {
    pub map: Map,
    pub entrance: Square,
    pub rooms: Vec<Rectangle>,
}

impl Drawn {
    /// `None` for a blueprint that has no map.
    pub fn of(blueprint: &Blueprint) -> Result<Option<Self>, MapError> {
        let fault = |room: &BlueprintRoom, fault| MapError::Room { room: room.id.clone(), fault };
        if blueprint.map.is_empty() {
            let placed = blueprint.rooms.iter().find(|room| room.at.is_some());
            return placed.map_or(Ok(None), |room| Err(fault(room, RoomFault::NoMap)));
        }
        let map = read(&blueprint.map)?;
        let entrance = match squares_of(&map, Terrain::Entrance)[..] {
            [entrance] => entrance,
            ref others => return Err(MapError::Entrances(others.len())),
        };
        let secret_doors = squares_of(&map, Terrain::SecretDoor).len();
        if secret_doors > Blueprint::MAX_SECRET_DOORS {
            return Err(MapError::SecretDoors(secret_doors));
        }
        let walk = Walk::new(map.bounds(), [entrance], |square| is_way(map.get(square)));
        let mut rooms: Vec<Rectangle> = Vec::new();
        for room in &blueprint.rooms {
            let bounds = place(room, &map).map_err(|own| fault(room, own))?;
            if let Some(other) = rooms.iter().position(|other| other.overlaps(bounds)) {
                return Err(fault(room, RoomFault::Overlaps(blueprint.rooms[other].id.clone())));
            } else if room.encounter_slot.is_some() && !walk.enters(bounds) {
                return Err(fault(room, RoomFault::CutOff));
            }
            rooms.push(bounds);
        }
        Ok(Some(Self { map, entrance, rooms }))
    }

    /// Makes an ordinary door of each secret one that stands on the only way to a `needed` room.
    pub fn unhide_ways_to(&mut self, needed: &[usize]) {
        let Self { map, entrance, rooms } = self;
        let secret_doors = squares_of(map, Terrain::SecretDoor);
        secret_doors.iter().for_each(|&door| map.set(door, Terrain::Door));
        for door in secret_doors {
            map.set(door, Terrain::SecretDoor);
            let is_plain = |square| is_way(map.get(square)) && map.get(square) != Terrain::SecretDoor;
            let walk = Walk::new(map.bounds(), [*entrance], is_plain);
            if !needed.iter().all(|&room| walk.enters(rooms[room])) {
                map.set(door, Terrain::Door);
            }
        }
    }
}

pub(super) fn squares_of(map: &Map, terrain: Terrain) -> Vec<Square> {
    map.bounds().squares().filter(|&square| map.get(square) == terrain).collect()
}

fn read(rows: &[String]) -> Result<Map, MapError> {
    let width = rows[0].chars().count();
    if width.max(rows.len()) > Blueprint::MAX_MAP_SIDE {
        return Err(MapError::TooLarge(width.max(rows.len())));
    }
    let rock = Terrain::Rock.symbol();
    for (row, text) in rows.iter().enumerate() {
        let is_inner = row > 0 && row + 1 < rows.len();
        if let Some(symbol) = text.chars().find(|&symbol| Terrain::from_symbol(symbol).symbol() != symbol) {
            return Err(MapError::Symbol { row, symbol });
        } else if text.len() != width {
            return Err(MapError::Ragged(row));
        } else if !(text.starts_with(rock) && text.ends_with(rock) && (is_inner || text.chars().all(|own| own == rock)))
        {
            return Err(MapError::Open(row));
        }
    }
    Ok(Map::from_rows(rows))
}

fn place(room: &BlueprintRoom, map: &Map) -> Result<Rectangle, RoomFault> {
    let at = room.at.ok_or(RoomFault::Unplaced)?;
    let is_within =
        |start: i16, length: i16, side: i16| (1..side).contains(&start) && (1..side - start).contains(&length);
    if !room.exits.is_empty() || room.size.is_some() {
        Err(RoomFault::LaidOut)
    } else if !(is_within(at.x, at.width, map.bounds().width) && is_within(at.y, at.height, map.bounds().height)) {
        Err(RoomFault::Astray)
    } else if at.width.max(at.height) > LONGEST_ROOM {
        Err(RoomFault::TooLong)
    } else if !at.squares().any(|square| map.get(square).is_passable()) {
        Err(RoomFault::Astray)
    } else {
        Ok(at)
    }
}
