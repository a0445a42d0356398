//! One floor as the party has found and changed it.

use std::sync::{Arc, OnceLock};

use combat::{Battlefield, Map, Square};
use dungeon::{Floor, Room};
use serde::{Deserialize, Serialize};

use crate::memo::Memo;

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
    /// The floor's map, with its doors as they stand now. [`Level::set`] changes it.
    pub(crate) map: Map,
    /// One bit for each square, row by row.
    pub(crate) seen: Vec<u32>,
    pub(crate) rooms: Vec<RoomState>,
    /// Each room's monsters as they were locked, which tells a game master's change from a restocking.
    pub(crate) locked_as: Vec<String>,
    pub(crate) traps: Vec<TrapState>,
    /// What has been tried today, and cannot be tried again before a long rest.
    pub(crate) tried: Vec<(Attempt, Square)>,
    #[serde(skip)]
    pub(crate) field: Memo<OnceLock<Battlefield>>,
    /// For each room, whether anything outside it might be seen from within.
    #[serde(skip)]
    pub(crate) open_rooms: Memo<OnceLock<Vec<bool>>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RoomState {
    /// Its monsters are there, and not yet defeated.
    pub guarded: bool,
    pub alerted: bool,
    /// The party has been inside since it was last stocked.
    pub visited: bool,
    /// The party was inside before that.
    #[serde(default, skip_serializing_if = "rules::is_default")]
    pub visited_before: bool,
    pub looted: bool,
}

impl RoomState {
    /// Whether the party has ever been inside.
    pub const fn is_known(self) -> bool {
        self.visited || self.visited_before || self.looted
    }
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
            locked_as: floor.rooms.iter().map(Room::monsters).collect(),
            traps: vec![TrapState::Hidden; floor.traps.len()],
            tried: Vec::new(),
            field: Memo::default(),
            open_rooms: Memo::default(),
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
}

impl Exploration {
    /// Whether a room has no monsters left.
    pub fn is_defeated(&self, room: usize) -> bool {
        self.rooms.get(room).is_some_and(|room| !room.guarded)
    }

    /// Whether the party has been inside a room since it was last stocked.
    pub fn has_visited(&self, room: usize) -> bool {
        self.rooms.get(room).is_some_and(|room| room.visited)
    }
}
