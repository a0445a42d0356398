//! Blueprints, floors and the locked dungeons made from them.
//!
//! A [`Floor`] comes either from a [`Blueprint`], by [`instantiate`], or from the dice, by [`generate`]. The same game plays both.

mod blueprint;
mod crowd;
mod encounter_table;
mod error;
mod floor;
mod generate;
mod instance;
mod layout;
mod population;
mod random_layout;
mod room_id;
mod stock;
mod strain;
mod tables;
mod theme;
mod trap;

pub use blueprint::{Blueprint, BlueprintError, BlueprintRoom, BlueprintTrap, RoomSize};
pub use encounter_table::{DiceGroup, EncounterRow, EncounterTable, TableRoll, TypedTableError};
pub use error::Error;
pub use floor::{DoorDcs, Floor, Room, Stairs, Treasure};
pub use generate::{FloorRequest, Sources, generate};
pub use instance::instantiate;
pub use layout::{Feature, Outline};
pub use room_id::RoomId;
pub use stock::{Origin, Stock};
pub use strain::Odds;
pub use tables::{ChamberRow, ContentsRow, DoorKind, DoorRow, PassageRow, Start, Table, Tables, TablesError, Weighted};
pub use theme::{Theme, ThemeError, Themes};
pub use trap::{Severity, Trap, TrapKind};
