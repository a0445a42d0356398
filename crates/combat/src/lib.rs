//! One fight on a grid.

mod map;
mod square;

pub use map::{Map, Terrain};
pub use square::{Direction, Rectangle, Square};
