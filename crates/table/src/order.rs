//! What a player can ask for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{Answer, Seat, Spot};

/// Heroes are given by their place in the party.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "order", rename_all = "snake_case", deny_unknown_fields)]
pub enum Order {
    /// Takes one of the screen's offers. An attack on a foe out of reach walks up to it first.
    Take {
        offer: String,
        #[serde(default)]
        targets: Vec<u8>,
        #[serde(default)]
        square: Option<Spot>,
    },
    /// Moves the hero whose turn it is, or between fights the whole party.
    Move {
        to: Spot,
    },
    /// Does several things in a fight as one move, as the coach advises. Those that have become impossible are dropped.
    Plan {
        steps: Vec<crate::Step>,
    },
    /// The autopilot plays the rest of this turn, or takes one step between fights.
    Auto,
    /// The face of each die that was asked for.
    Roll {
        faces: Vec<u8>,
    },
    Seat {
        hero: usize,
        seat: Seat,
    },
    /// Says whether a hero's player is asked about a reaction: a spell or feature by name, or `Opportunity
    /// attacks`. With none given, `ask` is for them all, and the other answers are for what is being asked now.
    Habit {
        hero: usize,
        #[serde(default)]
        reaction: Option<String>,
        answer: Answer,
    },
    /// Goes down from town.
    GoDown(Descent),
    /// Asks for `gentler`, `fair` or `harsher` random floors, starting with one that the party has not yet gone into.
    Harshness {
        harshness: String,
    },
    /// Gains a level that is due. Each answer is the names of its options, under the name of its question. A question
    /// that is left out takes its suggestion.
    LevelUp {
        hero: usize,
        #[serde(default)]
        answers: BTreeMap<String, Vec<String>>,
    },
    /// Changes a hero's prepared spells, in town.
    Prepare {
        hero: usize,
        answers: BTreeMap<String, Vec<String>>,
    },
    /// Buys one of the screen's `market` for a hero.
    Buy {
        hero: usize,
        item: String,
    },
    /// Sells a potion or a magic item, in town. Where a hero is left out, here and in `give`, the `hoard` is meant.
    Sell {
        item: String,
        #[serde(default)]
        from: Option<usize>,
    },
    /// Hands over a potion or a magic item, between fights.
    Give {
        item: String,
        #[serde(default)]
        from: Option<usize>,
        #[serde(default)]
        to: Option<usize>,
    },
    /// Does something that the engine does not know.
    Improvise(Improvised),
    /// Takes away a button that was kept.
    Forget {
        hero: usize,
        name: String,
    },
    /// Writes in the log, in character.
    Say {
        hero: usize,
        text: String,
    },
    /// For the game master, as are the next three. `creature` is one of the `desk`'s. It falls at 0, and anything more
    /// wakes it, even from death.
    SetHitPoints {
        creature: u8,
        hit_points: u16,
    },
    /// Gives a condition for the rest of the fight, or ends it. Exhaustion comes and goes a level at a time.
    SetCondition {
        creature: u8,
        condition: String,
        on: bool,
    },
    /// Has the game master make a monster's decisions, or hands it back.
    TakeOver {
        creature: u8,
        take: bool,
    },
    /// Goes back to the start of a monster's latest turn, for the game master to play.
    Overrule {
        creature: u8,
    },
}

/// Where to go down to. With nothing given, it is the random floors, where the party left off.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Descent {
    /// One of the campaign's locked dungeons, or a built-in blueprint.
    pub dungeon: Option<String>,
    pub theme: Option<String>,
    /// An encounter table, such as `1d2+1 kobolds`.
    pub table: Option<String>,
    /// How many rooms have monsters.
    pub rooms: Option<u32>,
    /// The difficulty of a boss in the last room.
    pub boss: Option<String>,
    /// `gentler`, `fair` or `harsher`. Given alone, it keeps the rest of what was last asked for.
    pub harshness: Option<String>,
    /// Forgets what was last asked for, so that whatever is left out is left to the dice.
    pub afresh: bool,
    /// One short delve with no levelling, which ends with a summary.
    pub evening: bool,
}

/// "Something else". Whatever is left out does not happen.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Improvised {
    pub hero: usize,
    /// What the hero does, such as "Swing from the chandelier".
    pub name: String,
    pub cost: ImprovisedCost,
    /// The name of one of the hero's spendable supplies.
    pub spends: Option<String>,
    pub roll: Option<ImprovisedRoll>,
    /// Dice, such as `2d6+3`.
    pub damage: Option<String>,
    /// Bludgeoning, if it is left out.
    pub damage_type: Option<String>,
    pub healing: Option<String>,
    pub condition: Option<String>,
    /// How long the condition lasts. Left out, it lasts the fight.
    pub rounds: Option<u16>,
    /// Ends the condition instead of causing it.
    pub cures: bool,
    /// Feet that each target is pushed away.
    pub push: Option<u16>,
    /// Feet that the hero can move, without provoking, to `square`. It has no other targets then.
    pub leap: Option<u16>,
    /// Tokens in a fight, and places in the party between fights. With none, it is the hero.
    pub targets: Vec<u8>,
    pub square: Option<Spot>,
    /// Keeps it as a button on the hero.
    pub keep: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ImprovisedCost {
    #[default]
    Action,
    BonusAction,
    Free,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum ImprovisedRoll {
    /// The hero attacks each target.
    Attack { bonus: i8 },
    /// The hero makes a check, and nothing happens if it fails.
    Check { skill: String, dc: u8 },
    /// Each target saves. Success avoids everything, or with `half`, all but half the damage.
    Save {
        ability: String,
        dc: u8,
        #[serde(default)]
        half: bool,
    },
}
