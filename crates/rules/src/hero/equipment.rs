//! The schema of `content/equipment.toml`.

use enumset::EnumSet;
use serde::Deserialize;

use super::catalog::find;
use crate::{DamageType, DiceExpression, Feet, Impact, Property, Range, UnknownName};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Equipment {
    weapons: Vec<Weapon>,
    pub unarmed_strike: Weapon,
    armor: Vec<Armor>,
}

impl Equipment {
    pub fn weapon(&self, name: &str) -> Result<&Weapon, UnknownName> {
        // The SRD's table says "Crossbow, light".
        let name = name.split_once(',').map_or_else(|| name.to_owned(), |(noun, kind)| format!("{kind} {noun}"));
        find("weapon", &name, &self.weapons, |weapon| &weapon.name)
    }

    /// A suit of armor, with or without the word "armor" after it, or no armor for `none`.
    pub fn armor(&self, name: &str) -> Result<Option<&Armor>, UnknownName> {
        let name = name.trim().to_lowercase();
        match name.strip_suffix(" armor").or(name.strip_suffix(" armour")).unwrap_or(&name) {
            "none" | "no" => Ok(None),
            suit => find("armor", suit, &self.armor, |armor| &armor.name).map(Some),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Weapon {
    pub name: String,
    pub category: String,
    pub damage: Option<DiceExpression>,
    /// Its damage in two hands.
    pub versatile: Option<DiceExpression>,
    #[serde(rename = "type")]
    pub kind: DamageType,
    /// A melee weapon has reach, and a range too if it can be thrown.
    pub reach: Option<Feet>,
    pub range: Option<Range>,
    #[serde(default)]
    pub properties: EnumSet<Property>,
    #[serde(default)]
    pub ammunition: bool,
    /// It attacks once an action, however many attacks its user has.
    #[serde(default)]
    pub loading: bool,
    /// What a hit does besides its damage.
    #[serde(default)]
    pub impacts: Vec<Impact>,
}

impl Weapon {
    /// Whether its name or its category is among these.
    pub fn is_among(&self, names: &[String]) -> bool {
        names.iter().any(|name| *name == self.name || *name == self.category)
    }

    pub fn is_light_melee(&self) -> bool {
        self.reach.is_some() && self.properties.contains(Property::Light)
    }

    /// Loading even a one-handed weapon takes a free hand.
    pub fn needs_both_hands(&self) -> bool {
        self.ammunition || self.properties.contains(Property::TwoHanded)
    }
}

/// How a weapon is held.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Grip {
    OneHanded,
    TwoHanded,
    /// With a light weapon in each hand.
    Paired,
    Ranged,
    Unarmed,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Armor {
    pub name: String,
    pub weight: Weight,
    armor_class: u8,
    /// A weaker wearer is slowed.
    #[serde(default)]
    pub strength: u8,
    /// It gives disadvantage on Stealth checks.
    #[serde(default)]
    pub noisy: bool,
    #[serde(default)]
    pub metal: bool,
}

impl Armor {
    pub fn armor_class(&self, dexterity_modifier: i8) -> u8 {
        self.armor_class.saturating_add_signed(match self.weight {
            Weight::Light => dexterity_modifier,
            Weight::Medium => dexterity_modifier.min(2),
            Weight::Heavy => 0,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Weight {
    Light,
    Medium,
    Heavy,
}
