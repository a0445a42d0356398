//! What an action does to one target.

use enumset::EnumSet;
use serde::{Deserialize, Serialize};

use crate::{
    Ability, Amount, Challenge, Condition, Creature, CreatureType, Damage, Feet, Gate, Modifier, Size, is_default,
    vocabulary,
};

/// One clause of an action: if it applies, the target saves; then come damage, effects and a status.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Impact {
    #[serde(skip_serializing_if = "is_default")]
    pub when: Gate,
    #[serde(skip_serializing_if = "is_default")]
    pub only: Filter,
    #[serde(skip_serializing_if = "is_default")]
    pub save: Option<Save>,
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Vec<Damage>,
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    #[serde(skip_serializing_if = "is_default")]
    pub status: Option<Status>,
}

impl Impact {
    /// The most entries that `damage` may have.
    pub const MAX_DAMAGE: usize = 4;
}

/// Which creatures an impact can affect. The default is all.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    #[serde(skip_serializing_if = "is_default")]
    pub types: EnumSet<CreatureType>,
    #[serde(skip_serializing_if = "is_default")]
    pub except_types: EnumSet<CreatureType>,
    #[serde(skip_serializing_if = "is_default")]
    pub except_tags: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub except_immune_to: EnumSet<Condition>,
    #[serde(skip_serializing_if = "is_default")]
    pub largest: Option<Size>,
}

impl Filter {
    #[inline]
    pub fn admits(&self, creature: &Creature) -> bool {
        (self.types.is_empty() || self.types.contains(creature.kind))
            && !self.except_types.contains(creature.kind)
            && self.except_immune_to.is_disjoint(creature.defenses.condition_immunities)
            && self.largest.is_none_or(|largest| creature.size <= largest)
            && !self.except_tags.iter().any(|tag| creature.tags.contains(tag))
    }
}

/// A saving throw. Success avoids the whole impact, or all but half of its damage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub ability: Ability,
    /// Left out in a spell or a class feature, which takes its user's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dc: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub half: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ignores_cover: bool,
    /// A creature that succeeds, or shakes it off, is immune for the rest of the fight: Frightful Presence.
    #[serde(default, skip_serializing_if = "is_default")]
    pub then_immune: bool,
}

impl Save {
    pub const fn new(ability: Ability, dc: u8) -> Self {
        Self { ability, dc: Some(dc), half: false, ignores_cover: false, then_immune: false }
    }
}

/// Something that happens at once.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Heal(Amount),
    TemporaryHitPoints(Amount),
    Stabilize,
    /// Ends one of these conditions.
    Cure(EnumSet<Condition>),
    /// Brings back, with 1 hit point, a creature that died in this fight.
    Revive,
    KnockProne,
    Push(Feet),
    /// Lowers the hit point maximum, until a long rest, by the damage that the previous impact dealt.
    DrainMaximum,
    /// Destroys a creature of this challenge rating or lower.
    Destroy(Challenge),
    /// One more action this turn: Action Surge.
    ExtraAction,
    /// Halves the damage of the attack that triggered this: Uncanny Dodge.
    HalveDamage,
}

/// Something that lasts. One that grapples also ends when the grappler is incapacitated or out of reach.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Status {
    #[serde(skip_serializing_if = "is_default")]
    pub conditions: EnumSet<Condition>,
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
    #[serde(skip_serializing_if = "is_default")]
    pub lasts: Duration,
    #[serde(skip_serializing_if = "is_default")]
    pub ends_on: EnumSet<Ending>,
    /// The bearer can break free with an action: Athletics or Acrobatics from a grapple, and otherwise Strength.
    #[serde(skip_serializing_if = "is_default")]
    pub escape_dc: Option<u8>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Duration {
    /// Until something ends it, or the fight does.
    #[default]
    Fight,
    /// Counted at the start of the user's turns, so 1 is "until the start of your next turn" and a minute is 10.
    Rounds(u16),
    EndOfUsersNextTurn,
    StartOfTargetsNextTurn,
    EndOfTargetsNextTurn,
}

vocabulary! {
    /// What ends a status early.
    Ending as "ending" {
        /// The bearer repeats the impact's save at the end of each of its turns.
        Save = "save",
        Damage = "damage",
        /// Someone spends an action to shake the bearer.
        Shaken = "shaken",
        /// An attack roll is made against the bearer.
        Attacked = "attacked",
        /// The bearer attacks or casts a spell.
        Attacks = "attacks",
    }
}
