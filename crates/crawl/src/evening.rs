//! One short delve with no levelling, and the account of it for a game master who was not there.

use combat::Outcome;
use serde::{Deserialize, Serialize};

use crate::Member;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evening {
    pub fights: Vec<FightRecord>,
    pub gold: u32,
    pub potions_found: u32,
    pub potions_at_start: u32,
    /// Earned by each hero. It is for the game master to award, so it is not added to theirs.
    pub xp: u32,
    /// How it ended, once it has.
    pub ending: Option<Ending>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FightRecord {
    pub room: String,
    pub monsters: Vec<String>,
    pub outcome: Outcome,
    pub rounds: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub cleared: bool,
    /// The heroes as they were at that moment, before any rest.
    pub members: Vec<Member>,
}

impl Evening {
    /// The rooms with monsters, unless the players ask for another length.
    pub const ROOMS: u32 = 3;
}
