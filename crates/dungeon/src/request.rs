//! What a random floor is asked to be, and what it is made from.

use balance::{Difficulty, Party, Settings};
use rules::{Bestiary, is_default, vocabulary};
use serde::{Deserialize, Serialize};

use crate::population::Populator;
use crate::{Tables, Themes};

/// What the player asks of a floor. The default leaves everything to the dice.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FloorRequest {
    #[serde(skip_serializing_if = "is_default")]
    pub theme: Option<String>,
    /// Every monster has all of these.
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// An encounter table as the player typed it.
    #[serde(skip_serializing_if = "is_default")]
    pub table: Option<String>,
    /// How many rooms are stocked, the boss's among them.
    #[serde(skip_serializing_if = "is_default")]
    pub rooms: Option<u32>,
    /// The last room has a fight of this difficulty, in place of a roll on the table.
    #[serde(skip_serializing_if = "is_default")]
    pub boss: Option<Difficulty>,
    #[serde(skip_serializing_if = "is_default")]
    pub harshness: Option<Harshness>,
    /// A game forgets what it was asked for before, even if nothing else is asked for now.
    #[serde(skip_serializing_if = "is_default")]
    pub afresh: bool,
}

vocabulary! {
    /// Where a floor lies beside the hardest one that is still fair.
    #[derive(Default)]
    Harshness as "harshness" {
        Gentler = "gentler",
        #[default]
        Fair = "fair",
        Harsher = "harsher",
    }
}

impl FloorRequest {
    pub const MAX_ROOMS: u32 = 30;
}

/// What floors are made from.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub bestiary: &'a Bestiary,
    pub tables: &'a Tables,
    pub themes: &'a Themes,
    pub settings: &'a Settings,
    /// How many times a fight or a day is played to judge it, while a floor is being chosen.
    pub trials: u32,
    /// It is told of each batch of days that is played to choose a floor, or to give its odds.
    pub progress: &'a (dyn Fn(u32) + Sync),
}

impl std::fmt::Debug for Sources<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sources").field("settings", self.settings).field("trials", &self.trials).finish_non_exhaustive()
    }
}

impl<'a> Sources<'a> {
    /// With the built-in tables and themes.
    pub fn new(bestiary: &'a Bestiary, settings: &'a Settings) -> Self {
        Self {
            bestiary,
            tables: Tables::built_in(),
            themes: Themes::of(bestiary.ruleset()),
            settings,
            trials: 48,
            progress: &|_| {},
        }
    }

    /// The names of the themes whose monsters, by the budget, can fill a party's floor.
    pub fn themes_for(self, party: &'a Party) -> Vec<String> {
        let populator = Populator::new(party, self);
        populator.suitable(populator.aim(crate::planner::usual_cost(party, self)))
    }
}
