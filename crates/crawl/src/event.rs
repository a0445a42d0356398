//! What happens in a game, between fights and within them.

use combat::{PlacementRolls, Square};
use dungeon::TableRoll;
use serde::{Deserialize, Serialize};

use crate::Ruling;

/// Rooms are given by id, with the name beside it where the party can know it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// `eased` says that the party is too small or frail for a day of Medium fights, so the floor leans to Easy.
    FloorEntered {
        depth: u32,
        name: String,
        theme: Option<String>,
        eased: bool,
    },
    Walked {
        to: Square,
        feet: u32,
    },
    DoorOpened {
        square: Square,
    },
    RoomEntered {
        room: String,
        name: String,
        description: String,
    },
    Sneaking {
        sneaking: bool,
    },
    /// `heard` counts the creatures beyond the door. It is 0 for a failed check too.
    Listened {
        hero: String,
        heard: u32,
    },
    /// A search has turned up nothing.
    NothingFound,
    /// `passive_perception` is given when it was noticed with no roll.
    Found {
        hero: String,
        what: Finding,
        square: Square,
        passive_perception: Option<i16>,
    },
    LockPicked {
        hero: String,
        square: Square,
        success: bool,
    },
    DoorForced {
        hero: String,
        square: Square,
        success: bool,
    },
    TrapDisarmed {
        hero: String,
        trap: String,
        success: bool,
    },
    TrapSprung {
        hero: String,
        trap: String,
    },
    TreasureFound {
        gold: u32,
        potions: u8,
    },

    FightStarted {
        room: String,
        name: String,
        alerted: bool,
        monsters: Vec<PlacedMonster>,
        roll: Option<StockRoll>,
    },
    /// Another room has seen a hero, and joins the fight.
    RoomJoined {
        room: String,
        name: String,
        alerted: bool,
        monsters: Vec<PlacedMonster>,
        roll: Option<StockRoll>,
    },
    /// A fight or a forced door is loud enough for the next rooms to hear, whether or not anything is in them.
    NoiseCarried,
    /// Players are not told of this.
    RoomAlerted {
        room: String,
    },
    /// Every monster was surprised and fell in the first round, and nothing loud was done.
    SilentKill,
    /// The fight, played on from here by the autopilot, is mostly lost.
    OddsCollapsed {
        win_rate: f64,
    },
    RunningForTheEntrance,
    ExperienceGained {
        each: u32,
        total: u32,
    },

    ShortRest {
        left: u8,
    },
    /// A stable hero with no other healing comes round with 1 hit point.
    CameRound {
        hero: String,
    },
    LongRest,
    /// A player's hero may now choose what the level brings.
    LevelEarned {
        hero: String,
        level: u8,
    },
    LevelGained {
        hero: String,
        level: u8,
    },
    FloorCleared {
        depth: u32,
    },
    /// The party has left a floor that it has not cleared.
    Fled,
    Wiped,
    TownReached,
    HeroReplaced {
        hero: String,
    },
    Restocked {
        depth: u32,
    },
    PotionBought {
        hero: String,
        price: u32,
        gold: u32,
    },
    ItemFound {
        item: String,
        about: String,
    },
    /// With no hero, it goes to the party's hoard.
    ItemGiven {
        item: String,
        hero: Option<String>,
    },
    /// `gold` is what the party is left with.
    ItemBought {
        hero: String,
        item: String,
        price: u32,
        gold: u32,
    },
    ItemSold {
        item: String,
        price: u32,
        gold: u32,
    },
    SpellsPrepared {
        hero: String,
        spells: Vec<String>,
    },

    /// The game has gone back to a moment of a fight, with fresh dice.
    TriedAgain {
        round: u16,
    },
    /// A player writes in character.
    Said {
        hero: String,
        text: String,
    },
    /// `hit_points` are what the creature had before.
    Ruled {
        creature: String,
        ruling: Ruling,
        hit_points: u16,
    },
    /// The game has gone back to the start of a monster's turn. Players are not told the name of one out of sight.
    Overruled {
        creature: Option<String>,
        round: u16,
    },
    /// A monster is seen for the first time, and takes a number in place of its letter. Players are not told of this.
    Sighted {
        creature: String,
        was: String,
    },
    /// The event before this one tells of creatures that no hero could see. See [`as_seen`](crate::as_seen).
    Unseen {
        creatures: Vec<String>,
    },

    #[serde(untagged)]
    Combat(combat::Event),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    Trap(String),
    SecretDoor,
}

/// A monster, and the dice that put it where it stands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacedMonster {
    pub name: String,
    pub square: Square,
    pub rolls: PlacementRolls,
}

/// What a room rolled on its floor's encounter table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StockRoll {
    /// The row that it rolled, such as `1d2+1 Kobolds`.
    pub row: String,
    pub roll: TableRoll,
}
