use rules::CreatureError;

use crate::{MAX_BYTES, MAX_ENTRIES};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error(
        "the text is too long for one stat block\n  fix: keep it within {} KB and {MAX_ENTRIES} abilities",
        MAX_BYTES / 1024
    )]
    TooLong,
    #[error("the stat block has no {part}\n  fix: add a line like `{example}`")]
    Missing { part: &'static str, example: &'static str },
    #[error("the stat block's {part} cannot be read\n  fix: write the line like `{example}`")]
    Unreadable { line: usize, part: &'static str, example: &'static str },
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
