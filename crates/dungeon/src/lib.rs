//! Blueprints, floors and the locked dungeons made from them.
//!
//! A [`Floor`] comes either from a [`Blueprint`], by [`instantiate`], or from the dice, by a [`Planner`]. The same
//! game plays both.

mod band;
mod blueprint;
mod crowd;
mod editing;
mod encounter_table;
mod error;
mod floor;
mod instance;
mod layout;
mod planner;
mod population;
mod random_layout;
mod request;
mod resize;
mod room_id;
mod stock;
mod tables;
mod theme;
mod trap;
mod tribe;

pub use blueprint::{Blueprint, BlueprintError, BlueprintRoom, BlueprintTrap, RoomSize};
pub use encounter_table::{DiceGroup, EncounterRow, EncounterTable, TableRoll, TypedTableError};
pub use error::Error;
pub use floor::{DoorDcs, Floor, Room, Stairs, Treasure};
pub use instance::{instantiate, lay_out};
pub use layout::{Feature, MapError, Outline, RoomFault};
pub use planner::Planner;
pub use request::{FloorRequest, Harshness, Sources};
pub use room_id::RoomId;
pub use stock::{Origin, Stock};
pub use tables::{
    ChamberRow, ContentsRow, DoorKind, DoorRow, PassageRow, Site, Start, Table, Tables, TablesError, Weighted,
};
pub use theme::{Theme, ThemeError, Themes};
pub use trap::{Severity, Trap, TrapKind};
