//! The odds of the floor ahead, as far as the players may know them.

use crawl::Outlook;
use serde::Serialize;
use utoipa::ToSchema;

/// How one trip would go for the party as it is now, with the autopilot playing it. Rates are shares of 1.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Odds {
    /// The floor's name and theme.
    pub floor: String,
    pub depth: u32,
    /// How many were played.
    pub days: u32,
    pub clear_rate: f64,
    pub retreat_rate: f64,
    pub wipe_rate: f64,
    /// Where the party runs dry, and whether the floor leans to Easy, in a sentence each.
    pub notes: Vec<String>,
    /// `gentler`, `fair` or `harsher`, if the order `harshness` can still change this floor.
    pub harshness: Option<String>,
}

impl From<Outlook> for Odds {
    fn from(outlook: Outlook) -> Self {
        Self {
            floor: present::outlook_title(&outlook),
            depth: outlook.depth,
            days: outlook.day.days,
            clear_rate: outlook.day.clear_rate,
            retreat_rate: outlook.day.retreat_rate,
            wipe_rate: outlook.day.wipe_rate,
            notes: present::outlook_notes(&outlook),
            harshness: outlook.harshness.map(|harshness| harshness.to_string()),
        }
    }
}
