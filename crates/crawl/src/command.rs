//! What players can ask of a game.

use std::sync::Arc;

use combat::{ActionId, Aim, Choice, CreatureId, Grade, Square};
use dungeon::{Floor, FloorRequest, Harshness};
use rules::{Action, Answers};
use serde::{Deserialize, Serialize};

use crate::{Habit, Ruling, Seat};

/// In characters.
pub const LONGEST_REMARK: usize = 500;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    /// A locked dungeon, known by its name. Rooms that are still to be defeated take on this copy's monsters.
    Dungeon(Arc<Floor>),
    /// Random floors, one below another. The request is for those not yet made; the default keeps the last one.
    Endless(FloorRequest),
    /// One short floor with no levelling, which ends when it is cleared or the party is back in town.
    Evening(FloorRequest),
}

/// Heroes are given by their place in the party. Where a door or a trap may be left out, the nearest is meant, and
/// the party walks up to it first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Makes for a destination, by way of town if the party is in another. If it is there already, it stays as it is.
    /// A new seed starts the dice afresh.
    Visit {
        destination: Destination,
        seed: Option<u64>,
    },
    /// A visit that leaves the party in town if it has come back from that destination, and is still bound for it.
    Resume {
        destination: Destination,
        seed: Option<u64>,
    },
    /// The autopilot does the next thing: a roll that was asked for, a hero's turn or reaction in a fight, or else
    /// one command.
    Auto,
    /// Says how well the autopilot fights, from the next fight on. With `None`, it is as the campaign has it.
    Grade(Option<Grade>),
    /// Says who plays a hero, or every hero.
    Seat {
        hero: Option<usize>,
        seat: Seat,
    },
    /// Says how a hero's reaction is answered from now on, or with no `habit`, that their player is asked again. With
    /// no `reaction`, a habit is for those that are being asked about, and asking again is for them all.
    Habit {
        hero: usize,
        reaction: Option<String>,
        habit: Option<Habit>,
    },

    /// Answers what the fight is waiting for.
    Choose(Choice),
    /// The faces of the dice that a player was asked to roll.
    Roll(Vec<u8>),
    /// Runs for the entrance, in a fight or out of one, and goes back to town.
    Retreat,

    /// Walks to a square that has been seen, opening doors, until something happens.
    Walk(Square),
    /// Walks toward the nearest place not yet explored, and stops before a closed door or when something happens.
    Explore,
    Sneak(bool),
    Listen(Option<Square>),
    /// Searches the room, or the passage nearby, for traps and secret doors.
    Search,
    PickLock(Option<Square>),
    /// Forces a stuck or a locked door, which is loud.
    Force(Option<Square>),
    Disarm(Option<Square>),
    /// Uses one of [`Game::remedies`](crate::Game::remedies) between fights.
    Use {
        hero: usize,
        action: ActionId,
        target: usize,
    },
    /// With `spend_hit_dice`, each hero spends those that would not be wasted.
    ShortRest {
        spend_hit_dice: bool,
    },
    /// Spends a hit die at the end of a short rest.
    SpendHitDie(usize),
    LongRest,
    /// Walks to the stairs and goes down. From town, goes to the first floor that is not cleared.
    Descend,
    /// Asks for gentler or harsher floors, starting with one that the party has not yet gone into.
    Harshness(Harshness),

    BuyPotion(usize),
    /// Buys one of [`Game::market`](crate::Game::market).
    Buy {
        hero: usize,
        item: String,
    },
    /// Where no hero is given, here and in `Give`, the party's hoard is meant.
    Sell {
        item: String,
        from: Option<usize>,
    },
    Give {
        item: String,
        from: Option<usize>,
        to: Option<usize>,
    },
    /// Gains a level that is due. A question that is not answered takes its suggestion.
    LevelUp {
        hero: usize,
        answers: Answers,
    },
    /// Changes a hero's prepared spells, in town.
    Prepare {
        hero: usize,
        answers: Answers,
    },

    /// Does something that the engine does not know, on the hero's turn or between fights, where `aim` gives places in
    /// the party. With `keep`, it stays on the hero as a button.
    Improvise {
        hero: usize,
        action: Box<Action>,
        aim: Aim,
        keep: bool,
    },
    /// Takes a kept button away.
    Forget {
        hero: usize,
        name: String,
    },
    /// Writes in the log, in character.
    Say {
        hero: usize,
        text: String,
    },

    /// The game master's word on one of the fight's creatures, or between fights on a place in the party.
    Rule {
        creature: u8,
        ruling: Ruling,
    },
    /// Goes back to the start of one of [`Game::played_turns`](crate::Game::played_turns), for the game master to play.
    Overrule(CreatureId),
}
