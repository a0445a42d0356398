//! The things that a model can be asked for.

mod descriptions;
mod dungeon;
mod invention;
mod labels;
mod transcription;

use present::words::{capitalized, joined};
use rules::Ruleset;
use serde_json::Value;

pub use self::descriptions::{Descriptions, FloorText};
pub use self::dungeon::{Dungeon, Rewrite};
pub use self::invention::{Concept, Invention, difficulty_in};
pub use self::labels::{Filled, Provenance};
pub use self::transcription::{Transcript, Transcription};
use crate::Faults;
use crate::answer::one_line;

/// In characters, as a model is asked for them. One that is not held to the schema may go to twice these.
const LONGEST_NAME: usize = 40;
const LONGEST_DESCRIPTION: usize = 300;

/// What a model is told that it writes for.
fn game(ruleset: Ruleset) -> &'static str {
    if ruleset == Ruleset::Edition2024 { "fifth-edition D&D (the 2024 rules)" } else { "fifth-edition D&D" }
}

/// A name with nothing in it that a stat block would read as more than a name.
fn title(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphabetic() && letter != '\'').filter(|word| !word.is_empty());
    one_line(&joined(words.map(capitalized), " "), LONGEST_NAME).trim_end().to_owned()
}

pub trait Task {
    fn brief(&self) -> Brief;

    /// It trusts nothing to the schema, which a pasted answer was never held to.
    fn check(&self, answer: Value) -> Result<Work, Faults>;
}

/// All that is sent.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Brief {
    /// They say all that the schema does, since some servers never show that to the model.
    pub instructions: String,
    pub request: String,
    pub schema: Value,
}

impl Brief {
    /// As one message, to copy into any chat.
    pub fn prompt(&self) -> String {
        let Self { instructions, request, schema } = self;
        format!("{instructions}\n\n{request}\n\nAnswer with one JSON object that keeps to this schema:\n{schema}\n")
    }
}

/// What an answer that passes comes to.
#[derive(Debug, Clone, PartialEq)]
pub enum Work {
    Blueprint(::dungeon::Blueprint),
    Descriptions(FloorText),
    Transcript(Box<Transcript>),
    Concept(Box<Concept>),
}
