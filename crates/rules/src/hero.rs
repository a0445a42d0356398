//! Heroes: a class, a level and some choices, worked out into a [`Creature`].

mod error;
mod experience;
mod list;
mod spec;

use serde::{Deserialize, Serialize};

pub use self::error::HeroError;
pub use self::experience::{MAX_LEVEL, level_for_xp, xp_for_level};
pub use self::spec::{ChosenScores, HeroSpec};
use crate::Creature;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hero {
    pub spec: HeroSpec,
    /// In lower case, however the spec wrote it.
    pub class: String,
    pub level: u8,
    /// The sides of its hit dice, of which it has one a level.
    pub hit_die: u8,
    pub creature: Creature,
}

impl Hero {
    pub fn new(spec: HeroSpec) -> Result<Self, HeroError> {
        Err(HeroError::LevelTooHigh { level: spec.level, highest: 0 })
    }

    pub fn ready_made(class: &str, level: u8) -> Result<Self, HeroError> {
        Self::new(HeroSpec::new(class, level))
    }

    pub fn highest_level() -> u8 {
        5
    }

    pub fn name(&self) -> &str {
        &self.creature.name
    }

    pub fn levelled_up(&self) -> Result<Self, HeroError> {
        Self::new(HeroSpec { level: self.level + 1, ..self.spec.clone() })
    }
}
