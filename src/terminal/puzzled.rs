//! Why something that was typed cannot be done. Play goes on as if it had not been typed.

use std::fmt::Display;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Puzzled(pub String);

impl Puzzled {
    pub fn new(cause: impl Display, fix: impl Display) -> Self {
        Self(format!("{cause}\n  fix: {fix}"))
    }
}

impl From<combat::Refusal> for Puzzled {
    fn from(refusal: combat::Refusal) -> Self {
        use combat::Refusal::{NoAction, OutOfRange, TooFar, TotalCover};
        match refusal {
            OutOfRange { .. } | TotalCover => Self::new(refusal, "`move` toward it, or choose another target"),
            TooFar { .. } => Self::new(refusal, "choose a nearer square, or `dash` first"),
            NoAction => Self::new(refusal, "`end` the turn, or `undo`"),
            _ => Self(refusal.to_string()),
        }
    }
}

impl From<crawl::Refusal> for Puzzled {
    fn from(refusal: crawl::Refusal) -> Self {
        Self(refusal.to_string())
    }
}
