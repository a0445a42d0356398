//! Users' files: parties, blueprints and homebrew, in JSON, YAML or TOML, and whatever else can be [imported](import).
//!
//! A file's extension names its format. Its encoding is detected, and each error names its line and a fix.

mod blueprint;
mod campaign;
mod character;
mod decode;
mod document;
mod error;
mod homebrew;
pub mod import;
mod lesson;
mod map;
mod markup;
mod monster;
mod node;
mod party;
mod syntax;

use std::path::Path;

pub use blueprint::{blueprint_text, read_blueprint};
pub use campaign::{CampaignFileError, MAX_CAMPAIGN_BYTES, campaign_text, fingerprint, parse_campaign, read_campaign};
pub use character::{CharacterProblem, FoundCharacter, Listing, MAX_CHARACTER_BYTES, read_characters};
pub use document::text_of;
pub use error::{LoadError, Problem};
pub use lesson::{LESSON_SEEDS, parse_lesson, read_lesson};
pub use map::MapProblem;
pub use monster::table::bestiary_csv;
pub use party::read_party;
use serde::de::DeserializeOwned;

/// About ten times a blueprint of the most rooms, each with a page of description.
pub const MAX_FILE_BYTES: usize = 4 << 20;

/// Reads any type from a file, with no checks beyond the type's own.
pub fn read<T: DeserializeOwned>(path: impl AsRef<Path>) -> Result<T, LoadError> {
    document::Document::open(path.as_ref())?.decode()
}
