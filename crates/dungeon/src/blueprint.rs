//! What each room of a dungeon is for. A blueprint names no party, so one serves every level.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use balance::Slot;
use combat::Rectangle;
use rules::{Ruleset, UnknownName, is_default, same_name, vocabulary};
use serde::{Deserialize, Serialize};

use crate::layout::Drawn;
use crate::{Feature, MapError, Outline, RoomId, Severity, Treasure};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blueprint {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(default)]
    pub ruleset: Ruleset,
    /// The first is the entrance, unless there is a map.
    #[serde(default)]
    pub rooms: Vec<BlueprintRoom>,
    /// Rows of terrain symbols, from the north. With these, nothing is laid out and each room says where it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub map: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlueprintRoom {
    pub id: RoomId,
    /// Left out, it is the id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    /// What the key tells the game master alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<String>,
    /// Its squares on the blueprint's own map.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Rectangle>,
    /// Exits work both ways, so each needs listing only once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exits: Vec<RoomId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub encounter_slot: Option<Slot>,
    /// The room is made larger if its fight or its doors need the space.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<RoomSize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: Option<Outline>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub feature: Option<Feature>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub treasure: Treasure,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traps: Vec<BlueprintTrap>,
}

vocabulary! {
    RoomSize as "room size" {
        Small = "small",
        Medium = "medium",
        Large = "large",
        Huge = "huge",
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlueprintTrap {
    /// One of the traps in the built-in floor tables.
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub severity: Severity,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BlueprintError {
    #[error("the blueprint has no name\n  fix: give it a `name`")]
    NoName,
    #[error("the blueprint has no rooms\n  fix: list at least one under `rooms`")]
    NoRooms,
    #[error("{whose} has {found} {things}\n  fix: keep it to {most}")]
    TooMany { whose: String, things: &'static str, found: usize, most: usize },
    #[error("room {0} in the list has an empty id\n  fix: give it one, such as `hall`")]
    NoId(usize),
    #[error("two rooms have the id `{0}`\n  fix: give each room its own")]
    DuplicateId(RoomId),
    #[error("room `{room}` has an exit to `{}`, but no room has that id\n  fix: {}", exit.name, exit.fix)]
    ExitToNowhere { room: RoomId, exit: UnknownName },
    #[error(
        "room `{room}` cannot be reached from the entrance\n  fix: add it to the `exits` of a room that can, such as `{entrance}`"
    )]
    Unreachable { room: RoomId, entrance: RoomId },
    #[error("room `{room}`: {unknown}")]
    Unknown { room: RoomId, unknown: UnknownName },
    #[error(transparent)]
    Map(#[from] MapError),
}

impl Blueprint {
    pub const MAX_ROOMS: usize = 200;
    pub const MAX_EXITS: usize = 400;
    pub const MAX_EXITS_OF_A_ROOM: usize = 50;
    pub const MAX_TRAPS_IN_A_ROOM: usize = 4;
    /// A blueprint with its own map needs no layout, so it can have more rooms.
    pub const MAX_DRAWN_ROOMS: usize = 1_000;
    pub const MAX_MAP_SIDE: usize = 500;
    pub const MAX_SECRET_DOORS: usize = 500;

    /// The first is short, for newcomers.
    pub fn built_in() -> &'static [Self] {
        static BUILT_IN: LazyLock<[Blueprint; 3]> = LazyLock::new(|| {
            content::BLUEPRINTS.map(|text| toml::from_str(text).expect("the built-in blueprints are TOML"))
        });
        &*BUILT_IN
    }

    /// Finds a built-in blueprint by its name in any letter case, with or without its "The".
    pub fn named(name: &str) -> Result<&'static Self, UnknownName> {
        let all = Self::built_in().iter();
        all.clone()
            .find(|own| same_name(&own.name, name) || same_name(&own.name, &format!("the {name}")))
            .ok_or_else(|| UnknownName::among("blueprint", name, all.map(|own| own.name.as_str())))
    }

    /// Checks everything that needs no bestiary, and returns each exit once, as the indices of its rooms.
    /// A blueprint with its own map has none.
    pub fn exits(&self) -> Result<Vec<[usize; 2]>, BlueprintError> {
        if self.name.trim().is_empty() {
            return Err(BlueprintError::NoName);
        }
        let entrance = self.rooms.first().ok_or(BlueprintError::NoRooms)?;
        let most_rooms = if self.map.is_empty() { Self::MAX_ROOMS } else { Self::MAX_DRAWN_ROOMS };
        at_most(most_rooms, self.rooms.len(), "rooms", None)?;

        let mut exits = BTreeSet::new();
        for (index, room) in self.rooms.iter().enumerate() {
            if room.id.as_str().is_empty() {
                return Err(BlueprintError::NoId(index + 1));
            } else if self.index_of(&room.id) != Some(index) {
                return Err(BlueprintError::DuplicateId(room.id.clone()));
            }
            at_most(Self::MAX_EXITS_OF_A_ROOM, room.exits.len(), "exits", Some(room))?;
            at_most(Self::MAX_TRAPS_IN_A_ROOM, room.traps.len(), "traps", Some(room))?;
            for exit in &room.exits {
                let other = self.index_of(exit).ok_or_else(|| self.exit_to_nowhere(room, exit))?;
                exits.extend((other != index).then_some([index.min(other), index.max(other)]));
            }
        }
        at_most(Self::MAX_EXITS, exits.len(), "exits", None)?;
        if Drawn::of(self)?.is_some() {
            return Ok(Vec::new());
        }

        let mut reached = vec![false; self.rooms.len()];
        let mut waiting = vec![0];
        while let Some(room) = waiting.pop() {
            if !std::mem::replace(&mut reached[room], true) {
                let own = exits.iter().filter(|exit| exit.contains(&room));
                at_most(Self::MAX_EXITS_OF_A_ROOM, own.clone().count(), "exits", Some(&self.rooms[room]))?;
                waiting.extend(own.flatten());
            }
        }
        match self.rooms.iter().zip(reached).find(|&(_, reached)| !reached) {
            Some((room, _)) => {
                Err(BlueprintError::Unreachable { room: room.id.clone(), entrance: entrance.id.clone() })
            }
            None => Ok(exits.into_iter().collect()),
        }
    }

    pub fn index_of(&self, id: &RoomId) -> Option<usize> {
        self.rooms.iter().position(|room| room.id.matches(id.as_str()))
    }

    fn exit_to_nowhere(&self, room: &BlueprintRoom, exit: &RoomId) -> BlueprintError {
        let others = self.rooms.iter().filter(|other| other.id != room.id).map(|other| other.id.as_str());
        let mut exit = UnknownName::among("room", exit.as_str(), others);
        if self.rooms.len() == 1 {
            exit.fix = "add that room, or remove the exit".to_owned();
        }
        BlueprintError::ExitToNowhere { room: room.id.clone(), exit }
    }
}

fn at_most(
    most: usize,
    found: usize,
    things: &'static str,
    room: Option<&BlueprintRoom>,
) -> Result<(), BlueprintError> {
    if found <= most {
        return Ok(());
    }
    let whose = room.map_or_else(|| "the blueprint".to_owned(), |room| format!("room `{}`", room.id));
    Err(BlueprintError::TooMany { whose, things, found, most })
}
