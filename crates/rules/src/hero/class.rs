//! The schema of `content/classes`.

use enumset::EnumSet;
use serde::Deserialize;

use super::catalog::{CATALOG, find};
use super::equipment::{Grip, Weight};
use crate::{Ability, Action, Modifier, Skill, Trait, UnknownName};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Class {
    pub name: String,
    pub hit_die: u8,
    pub saves: EnumSet<Ability>,
    /// An ability score increase goes to the best of these.
    pub key_abilities: Vec<Ability>,
    pub spellcasting: Option<Ability>,
    #[serde(default)]
    pub armor: Vec<Weight>,
    #[serde(default)]
    pub shields: bool,
    /// Weapons by name, or by category.
    pub weapons: Vec<String>,
    #[serde(default)]
    pub tools: EnumSet<Skill>,
    pub ready_made: ReadyMade,
    pub levels: Vec<Level>,
}

impl Class {
    pub fn named(name: &str) -> Result<&'static Self, UnknownName> {
        find("class", name, &CATALOG.classes, |class| &class.name)
    }
}

/// The choices of a hero who makes none.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ReadyMade {
    /// The order in which the standard array is handed out.
    pub abilities: [Ability; 6],
    /// With those of a background. Expertise goes to the first.
    pub skills: Vec<Skill>,
    pub weapons: Vec<String>,
    #[serde(default)]
    pub shield: bool,
}

/// What one level adds. A trait or an action replaces an earlier one of the same name.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Level {
    pub ready_made: LevelChoices,
    pub ability_increase: bool,
    pub extra_attacks: u8,
    pub expertise: usize,
    /// The styles to choose from, the default first.
    pub fighting_styles: Vec<String>,
    pub cantrips: usize,
    /// The whole row of the class table.
    pub slots: Vec<u8>,
    pub always_prepared: Vec<String>,
    pub traits: Vec<Trait>,
    pub actions: Vec<Action>,
    pub no_effect_in_play: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LevelChoices {
    /// Worn from this level on.
    pub armor: Option<String>,
    /// The most wanted first.
    pub spells: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FightingStyle {
    pub name: String,
    /// How a weapon must be held to gain the attack and damage bonuses.
    pub grip: Option<Grip>,
    pub attack_bonus: i8,
    pub damage_bonus: i8,
    /// Added to Armor Class while armor is worn.
    pub armored_bonus: u8,
    /// The bonus attack of two-weapon fighting adds the ability modifier to its damage.
    pub off_hand_modifier: bool,
    pub modifiers: Vec<Modifier>,
    pub with_shield: Option<Action>,
    /// These two replace the class's ready-made choices.
    pub weapons: Option<Vec<String>>,
    pub best_ability: Option<Ability>,
}
