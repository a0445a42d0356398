//! Everything that a person reads.

mod choices;
mod floor_text;
mod grid;
pub mod ink;
mod line;
mod log;
mod mechanics;
mod stat_block;
mod svg;
mod view_text;
pub mod words;

pub use choices::{attack_odds, describe_command, describe_decision, describe_plan, party_status, power_notes};
pub use floor_text::{floor_key, floor_map};
pub use grid::{read_square, square_name};
pub use line::{Line, Picture, Span, Tone};
pub use log::dice::roll_name;
pub use log::narrate;
pub use mechanics::{action_notes, costs, describe_action, describe_modifiers, describe_nature, gist};
pub use stat_block::{Sheet, WIDTH, health, hero_sheet, stat_block};
pub use svg::svg;
pub use view_text::{Extent, players_map, token_labels, token_states};
