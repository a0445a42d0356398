//! What a fight asks, and how it can be answered.

use rules::{Ability, Maneuver, Skill};
use serde::{Deserialize, Serialize};

use crate::{ActionId, CreatureId, Moment, Path, Readied, Square, Targets};

/// What a fight is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pending {
    Turn(CreatureId),
    Reaction { who: CreatureId, prompt: Prompt },
    Roll(RollRequest),
    Over(Outcome),
}

impl Pending {
    /// Whose decision it is.
    pub const fn who(self) -> Option<CreatureId> {
        match self {
            Self::Turn(who) | Self::Reaction { who, .. } | Self::Roll(RollRequest { who, .. }) => Some(who),
            Self::Over(_) => None,
        }
    }
}

/// How a fight ended, for the party.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Victory,
    Defeat,
    /// Every hero who could has left by the exit.
    Escape,
    /// Neither side has made headway for ten rounds, so the party withdraws.
    Stalemate,
}

/// Why a creature may act outside its turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prompt {
    /// This creature is about to leave its reach.
    Opportunity(CreatureId),
    /// This creature has come within range of what it readied.
    Readied(CreatureId),
    /// Something has happened that involves `other`.
    Triggered {
        moment: Moment,
        other: CreatureId,
    },
    Legendary,
}

/// Dice that a player is to roll and type in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct RollRequest {
    pub who: CreatureId,
    pub purpose: Purpose,
    pub count: u16,
    pub sides: u8,
}

/// What a roll is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Initiative,
    /// Breaks a tie in initiative. Players are not asked for it.
    RollOff,
    Attack,
    Save(Ability),
    Concentration,
    DeathSave,
    /// A check with a skill, or else plain Strength.
    Check(Option<Skill>),
    /// Added to a d20, as by Bless.
    Bonus,
    Damage,
    Healing,
    /// The hit points that an action can affect.
    Pool,
    Recharge,
    /// Decides which of several things happens.
    Chance,
    /// Taken off something: an attack roll, its damage, or a creature's Strength.
    Reduction,
    /// A check with the spellcasting ability, to counter or dispel a spell.
    Spellcraft,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    Move(Path),
    Use {
        action: ActionId,
        aim: Aim,
    },
    /// Dash, Disengage, Dodge or Hide, with the action or with the bonus action.
    Maneuver {
        maneuver: Maneuver,
        bonus_action: bool,
    },
    /// Gives the next attack by an ally on this foe advantage.
    Help(CreatureId),
    Search,
    Ready(Readied),
    Grapple(CreatureId),
    Shove {
        target: CreatureId,
        prone: bool,
    },
    /// Tries to break out of a grapple or a web.
    Escape,
    /// Takes hold of a fallen friend, to drag them.
    Drag(CreatureId),
    /// Lets go of everyone that it holds.
    Release,
    StandUp,
    DropProne,
    FirstAid(CreatureId),
    /// Shakes, douses or cuts loose another creature, or itself.
    Wake(CreatureId),
    StopConcentrating,
    /// Whether its melee attacks knock out instead of killing, from now on.
    Mercy(bool),
    /// Leaves by the exit, with anyone that it drags.
    Leave,
    EndTurn,
    /// Lets a prompt pass.
    Decline,
}

impl Choice {
    /// Uses an action on one creature.
    pub fn at(action: ActionId, target: CreatureId) -> Self {
        Self::Use { action, aim: Aim::at(target) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// The user, or the area all around it.
    Here,
    Creatures(Targets),
    /// The centre of an area, the way that it points, or the end of a teleport.
    Square(Square),
}

impl Aim {
    pub fn at(target: CreatureId) -> Self {
        Self::Creatures(Targets::only(target))
    }
}

/// Something that a creature does between fights, when there are no turns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Errand {
    /// A check with a skill, or else plain Strength.
    Check {
        skill: Option<Skill>,
        dc: Option<u16>,
    },
    /// Range does not matter, as there is time to walk over.
    Use {
        action: ActionId,
        aim: Aim,
    },
    SpendHitDie,
}
