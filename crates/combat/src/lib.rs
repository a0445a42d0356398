//! One fight on a grid.

mod map;
mod placement;
mod square;

pub use map::{Map, Terrain};
pub use placement::{Placement, PlacementRolls, Shift, confront, gather, place};
pub use square::{Direction, Rectangle, Square};
