//! A status in force: who bears it, where it came from, and when it ends.

use rules::{Condition, Mastery};
use serde::{Deserialize, Serialize};

use crate::{ActionId, CreatureId, Square};

/// A status on a creature. What it does is in its source's sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lasting {
    pub serial: u16,
    pub bearer: CreatureId,
    pub source: CreatureId,
    pub origin: Origin,
    pub expiry: Option<Expiry>,
    pub concentration: bool,
    /// Another status of the same name is in force, and the two do not add up.
    pub muted: bool,
    /// Where something conjured stays.
    pub anchor: Square,
    /// The status that it ends with.
    #[serde(default)]
    pub parent: Option<u16>,
    /// The saves against it that have failed, or the decoys that it has lost.
    #[serde(default)]
    pub count: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    Impact {
        action: ActionId,
        index: u8,
    },
    Sustained(ActionId),
    /// The grapple that anyone can attempt.
    Grapple,
    /// A game master's word.
    Ruled(Condition),
    /// What a hit with a mastered weapon leaves.
    Mastery(Mastery),
}

impl Origin {
    pub const fn action(self) -> Option<ActionId> {
        match self {
            Self::Impact { action, .. } | Self::Sustained(action) => Some(action),
            Self::Grapple | Self::Ruled(_) | Self::Mastery(_) => None,
        }
    }
}

/// A status ends when `whose` turn has reached `phase` this many more times.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Expiry {
    pub whose: CreatureId,
    pub phase: Phase,
    pub remaining: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    Start,
    End,
}
