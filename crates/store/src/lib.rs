//! The SQLite database: its schema, its migrations and its queries. Nothing here decides a rule.
//!
//! Every query is a method of [`Transaction`], so the caller says which changes stand or fall together.

mod bin;
mod blueprints;
mod campaigns;
mod connection;
mod dungeons;
mod error;
mod games;
mod guests;
mod hindsight;
mod json;
mod learners;
mod lessons;
mod monsters;
mod parts;
mod receipts;
mod schema;
mod versions;

pub use blueprints::Draft;
pub use campaigns::{Campaign, CampaignId};
pub use connection::{Store, Transaction};
pub use dungeons::{Dungeon, RoomForecast};
pub use error::Error;
pub use games::{SAVES_KEPT, SavedGame};
pub use guests::{Claim, Guest, GuestId};
pub use hindsight::EarlierSave;
pub use learners::{Learner, LearnerId};
pub use receipts::{Receipt, Request};
pub use versions::Edited;
