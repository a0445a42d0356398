//! The game's vocabulary and its built-in content. Nothing here knows a map or a turn.
//!
//! Monsters, heroes and spells are all data over one closed set of mechanics: a [`Creature`] has [`Action`]s, which
//! are made of [`Impact`]s, and [`Trait`]s, which are made of [`Modifier`]s.

mod ability;
mod action;
mod amount;
mod bestiary;
mod binding;
mod challenge;
mod circumstance;
mod condition;
mod creature;
mod damage;
mod dice;
mod dpr;
mod expression;
mod group;
mod hero;
mod impact;
mod modifier;
mod monster;
mod plural;
mod rest;
mod ruleset;
mod spellbook;
mod tag;
mod validation;
mod vitals;
mod vocabulary;

pub use ability::{Ability, Scores, Skill, proficiency_bonus};
pub use action::{
    Action, Area, Attack, Check, Cost, Pool, Property, Range, Recovery, School, Shape, SpellFacts, Target, Trigger,
    Upcast, Uses, Whom,
};
pub use amount::Amount;
pub use bestiary::Bestiary;
pub use challenge::{Challenge, ChallengeError};
pub use circumstance::{Circumstance, Gate};
pub use condition::Condition;
pub use creature::{Counter, Creature, CreatureType, Feet, KnownSpell, Senses, Size, Speeds, Spellcasting};
pub use damage::{Damage, DamageType, Defenses};
pub use dice::{Dice, Face, Pick, Stream};
pub use expression::{DiceError, DiceExpression, Term};
pub use group::{Group, ListError};
pub use hero::{ChosenScores, Hero, HeroError, HeroSpec, MAX_LEVEL, level_for_xp, xp_for_level};
pub use impact::{Duration, Effect, Ending, Filter, Impact, Save, Status};
pub use modifier::{Maneuver, Modifier, Test, Trait};
pub use monster::Monster;
pub use plural::plural;
pub use ruleset::Ruleset;
pub use spellbook::Spellbook;
pub use tag::TagKind;
pub use validation::{CreatureError, Flaw};
pub use vitals::{Life, MAX_COUNTERS, Vitals};
pub use vocabulary::{UnknownName, same_name};

/// Lets a content file leave out whatever has its usual value.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
