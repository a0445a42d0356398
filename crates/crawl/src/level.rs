//! One floor as the party has found and changed it.

use std::sync::Arc;

use combat::{Battlefield, Direction, Map, Rectangle, Square, Terrain};
use dungeon::{Floor, Room};
use serde::{Deserialize, Serialize};

/// The two parts are shared between saves, and copied only when they change.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub floor: Arc<Floor>,
    pub exploration: Arc<Exploration>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exploration {
    /// The locked dungeon that this floor is, or `None` for one of the endless floors.
    pub dungeon: Option<String>,
    pub depth: u32,
    pub cleared: bool,
    /// The floor's map, with its doors as they stand now.
    pub(crate) map: Map,
    /// One bit for each square, row by row.
    seen: Vec<u32>,
    pub(crate) rooms: Vec<RoomState>,
    /// Each room's monsters as they were locked, which tells a game master's change from a restocking.
    pub(crate) locked_as: Vec<String>,
    pub(crate) traps: Vec<TrapState>,
    /// What has been tried today, and cannot be tried again before a long rest.
    pub(crate) tried: Vec<(Attempt, Square)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RoomState {
    /// Its monsters are there, and not yet defeated.
    pub guarded: bool,
    pub alerted: bool,
    /// The party has been inside since it was last stocked.
    pub visited: bool,
    pub looted: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TrapState {
    Hidden,
    Known,
    /// Sprung or disarmed.
    Spent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Attempt {
    Listen,
    Search,
    Pick,
    Force,
    Disarm,
}

pub(crate) fn roster_of(room: &Room) -> String {
    room.stock.as_ref().map_or_else(String::new, |stock| stock.roster().to_string())
}

impl Level {
    pub(crate) fn new(floor: Arc<Floor>, dungeon: Option<String>, depth: u32) -> Self {
        let bounds = floor.map.bounds();
        let exploration = Exploration {
            dungeon,
            depth,
            cleared: false,
            map: floor.map.clone(),
            seen: vec![0; (bounds.width as usize * bounds.height as usize).div_ceil(32)],
            rooms: floor
                .rooms
                .iter()
                .map(|room| RoomState { guarded: room.stock.is_some(), ..RoomState::default() })
                .collect(),
            locked_as: floor.rooms.iter().map(roster_of).collect(),
            traps: vec![TrapState::Hidden; floor.traps.len()],
            tried: Vec::new(),
        };
        Self { floor, exploration: Arc::new(exploration) }
    }

    pub(crate) fn change(&mut self) -> &mut Exploration {
        Arc::make_mut(&mut self.exploration)
    }

    /// The rooms whose monsters are still to be defeated.
    pub(crate) fn guarded_rooms(&self) -> impl Iterator<Item = usize> {
        (0..self.floor.rooms.len()).filter(|&room| self.exploration.rooms[room].guarded)
    }

    /// The trap on a square, if it is in this state.
    pub(crate) fn trap_at(&self, square: Square, state: TrapState) -> Option<usize> {
        self.floor
            .traps
            .iter()
            .zip(&self.exploration.traps)
            .position(|(trap, &own)| trap.square == square && own == state)
    }

    /// Whether a room's waiting monsters see a square. The party's light shows it at any distance.
    pub(crate) fn is_watched_from(&self, room: usize, field: &Battlefield, square: Square) -> bool {
        let room = &self.floor.rooms[room];
        room.bounds.contains(square)
            || room.stock.iter().flat_map(|stock| stock.monsters()).any(|(monster, corner)| {
                let space = Rectangle::at(corner, monster.creature.size.squares().into());
                space.intersection(field.window()) == space && field.has_line(space, square.into())
            })
    }

    /// Maps what can be seen from a square within `radius` squares, and the walls around it.
    pub(crate) fn look_from(&mut self, field: &Battlefield, from: Square, radius: i16) {
        let known = &self.exploration;
        let is_new = |square: &Square| !known.has_seen(*square) && !known.map.get(*square).is_opaque();
        let in_light = Rectangle::from(from).grown(radius).intersection(field.window()).squares();
        let sighted: Vec<Square> =
            in_light.filter(is_new).filter(|&square| field.has_line(from.into(), square.into())).collect();
        let walls_unseen = Rectangle::from(from).grown(1).squares().any(|square| !known.has_seen(square));
        if !sighted.is_empty() || walls_unseen {
            self.map_out(sighted.into_iter().chain([from]));
        }
    }

    /// Maps the ground under a creature in sight, which may be partly round a corner.
    pub(crate) fn look_under(&mut self, space: Rectangle) {
        if space.squares().any(|square| !self.exploration.has_seen(square)) {
            self.map_out(space.squares());
        }
    }

    fn map_out(&mut self, squares: impl Iterator<Item = Square>) {
        let known = self.change();
        for square in squares {
            known.mark_seen(square);
            for beside in Direction::ALL.iter().map(|&direction| square.step(direction)) {
                if known.map.get(beside).is_opaque() {
                    known.mark_seen(beside);
                }
            }
        }
    }
}

impl Exploration {
    fn bit(&self, square: Square) -> Option<(usize, u32)> {
        let bounds = self.map.bounds();
        let index = || square.y as usize * bounds.width as usize + square.x as usize;
        bounds.contains(square).then(|| (index() / 32, 1 << (index() % 32)))
    }

    /// Beyond the map's edge there is nothing to see.
    pub(crate) fn has_seen(&self, square: Square) -> bool {
        self.bit(square).is_none_or(|(word, bit)| self.seen[word] & bit != 0)
    }

    fn mark_seen(&mut self, square: Square) {
        if let Some((word, bit)) = self.bit(square) {
            self.seen[word] |= bit;
        }
    }

    /// A square as the party knows it: a secret door is rock until it is found.
    pub(crate) fn known(&self, square: Square) -> Option<Terrain> {
        self.has_seen(square).then(|| match self.map.get(square) {
            Terrain::SecretDoor => Terrain::Rock,
            terrain => terrain,
        })
    }

    /// Whether a room has no monsters left.
    pub fn is_defeated(&self, room: usize) -> bool {
        self.rooms.get(room).is_some_and(|room| !room.guarded)
    }

    /// Whether the party has been inside a room since it was last stocked.
    pub fn has_visited(&self, room: usize) -> bool {
        self.rooms.get(room).is_some_and(|room| room.visited)
    }
}
