//! The browser page: its markup, styles and scripts.
//!
//! It draws a [`table::Screen`] and knows no rules. The server sends a whole document once, and after that the
//! [`regions`] that change. The scripts find their way by `data-` attributes, since nothing may be inline.

mod assets;
pub mod coaching;
mod document;
mod edition;
mod home;
mod icons;
mod inputs;
pub mod learn;
mod map;
mod play;
pub mod prepare;
mod sheet;
mod view;

pub use assets::asset;
pub use document::error;
pub use home::home;
pub use play::{aim_panel, interview, invite, log_lines, map_regions, no_odds, odds, regions, table};
pub use sheet::sheet;
pub use view::{CampaignCard, Claim, HomeView, TableView};
