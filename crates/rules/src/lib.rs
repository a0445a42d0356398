//! The game's vocabulary and its built-in content. Nothing here knows a map or a turn.
//!
//! Monsters, heroes and spells are all data over one closed set of mechanics: a [`Creature`] has [`Action`]s, which
//! are made of [`Impact`]s, and [`Trait`]s, which are made of [`Modifier`]s.

// The `vocabulary!` macro names this crate in the same way inside it and outside.
extern crate self as rules;

mod ability;
mod action;
mod amount;
mod bestiary;
mod binding;
mod challenge;
mod circumstance;
mod companion;
mod condition;
mod creature;
mod damage;
mod dice;
mod dpr;
mod edition;
mod effect;
mod expression;
mod group;
mod hero;
mod homebrew;
mod impact;
mod mastery;
mod modifier;
mod monster;
mod plural;
mod rest;
mod ruleset;
mod spellbook;
mod status;
mod tag;
mod target;
mod usage;
mod validation;
mod vitals;
mod vocabulary;

pub use ability::{Ability, Scores, Skill, proficiency_bonus};
pub use action::{
    Action, Attack, Check, Cost, Pool, Property, Range, Recovery, School, SpellFacts, Trigger, Upcast, Uses,
};
pub use amount::Amount;
pub use bestiary::Bestiary;
pub use challenge::{Challenge, ChallengeError};
pub use circumstance::{Circumstance, Gate};
pub use condition::Condition;
pub use creature::{
    Counter, Creature, CreatureType, Feet, KnownSpell, LegendaryCasting, Senses, Size, Speeds, Spellcasting,
};
pub use damage::{Damage, DamageType, Defenses};
pub use dice::{Dice, Face, Pick, Stream};
pub use edition::{Dragging, Exhaustion, Heavy, Hiding, Rules, SpellLimit, Surprise, Wrestling, XpScale};
pub use effect::{Affliction, Effect};
pub use expression::{DiceError, DiceExpression, Term};
pub use group::{Group, ListError};
pub use hero::{
    Alternative, Answers, Character, ChosenScores, ClassLevels, Hero, HeroError, HeroSpec, Imported, Item, MAX_LEVEL,
    Origin, Pace, Perk, Question, Rarity, Readiness, SheetSpell, Weapon, level_for_xp, xp_for_level,
};
pub use homebrew::{Entry, Homebrew};
pub use impact::{Chance, Filter, Impact, Later, Luck, Save};
pub use mastery::{Mastered, Mastery};
pub use modifier::{Gift, Limit, Maneuver, Modifier, ModifierKind, Test, Trait};
pub use monster::Monster;
pub use plural::plural;
pub use ruleset::{ByEdition, GameName, Ruleset};
#[doc(hidden)]
pub use schemars;
pub use spellbook::Spellbook;
pub use status::{Duration, Ending, Status};
pub use tag::TagKind;
pub use target::{Area, Contact, Gait, Motion, Nature, Shape, Target, Whom, Zone};
pub use usage::Usage;
pub use validation::{CreatureError, Flaw};
pub use vitals::{Life, MAX_COUNTERS, Vitals};
pub use vocabulary::{UnknownName, base_and_variant, capitalized, name_key, same_name};

/// Lets a content file leave out whatever has its usual value.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
