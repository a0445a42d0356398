//! Why a text is no stat block.

use rules::CreatureError;

use crate::{MAX_BYTES, MAX_ENTRIES};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error(
        "the text is too long for one stat block\n  fix: keep it within {} KB and {MAX_ENTRIES} abilities",
        MAX_BYTES / 1024
    )]
    TooLong,
    #[error("the stat block has no {part}\n  fix: give it, like `{example}`")]
    Missing { part: &'static str, example: &'static str },
    #[error("the {part} cannot be read from `{found}`\n  fix: write it like `{example}`")]
    Unreadable { line: usize, part: &'static str, found: String, example: &'static str },
    #[error(
        "the stat block has no actions, challenge rating or damage per round, so nothing tells how dangerous it is\n  fix: give one of them, like `Challenge 2` or `DPR 15`"
    )]
    NoMeasure,
    #[error(transparent)]
    Invalid(#[from] CreatureError),
}

impl ParseError {
    /// The line at fault, counted from 1, if one line is.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::Unreadable { line, .. } => Some(*line),
            _ => None,
        }
    }
}
