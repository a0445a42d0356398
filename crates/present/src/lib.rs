//! Everything that a person reads.

mod floor_text;
mod grid;
mod line;
mod mechanics;
mod stat_block;
mod svg;
pub mod words;

pub use floor_text::{floor_key, floor_map};
pub use grid::{read_square, square_name};
pub use line::{Line, Picture, Span, Tone};
pub use mechanics::describe_action;
pub use stat_block::{WIDTH, health, hero_sheet, stat_block};
pub use svg::svg;
