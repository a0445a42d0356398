//! The schema of `content/equipment.toml`.

use enumset::EnumSet;
use serde::{Deserialize, Serialize};

use super::catalog::{equipment, find};
use crate::{
    Ability, Damage, DamageType, DiceExpression, Feet, Impact, Mastery, Property, Range, Rules, Ruleset, UnknownName,
    is_default, name_key,
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Equipment {
    pub weapons: Vec<Weapon>,
    pub unarmed_strike: Weapon,
    /// Gear that every hero takes underground, and that serves as a weapon.
    #[serde(default)]
    packed: Vec<String>,
    armor: Vec<Armor>,
}

impl Equipment {
    pub fn weapon(&self, name: &str) -> Result<&Weapon, UnknownName> {
        // The SRD's table says "Crossbow, light".
        let name = name.split_once(',').map_or_else(|| name.to_owned(), |(noun, kind)| format!("{kind} {noun}"));
        find("weapon", &name, &self.weapons, |weapon| &weapon.name)
    }

    pub fn packed(&self) -> impl Iterator<Item = &Weapon> {
        self.weapons.iter().filter(|weapon| self.packed.contains(&weapon.name))
    }

    pub fn suits(&self) -> &[Armor] {
        &self.armor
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

/// One of the SRD's, or one from an imported character's sheet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    /// `simple` or `martial`.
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
    /// It counts only for a hero who has mastered this kind of weapon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mastery: Option<Mastery>,
    /// The SRD's weapon that it is a kind of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub attack_bonus: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage_bonus: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_damage: Vec<Damage>,
    /// Each of these three is given only where a sheet overrules what would be worked out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ability: Option<Ability>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub proficient: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_hit: Option<i8>,
    /// No ability modifier is added to its damage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice_alone: bool,
}

impl Weapon {
    /// The SRD's weapon that a name such as "Crossbow, Light +1" speaks of.
    pub fn mentioned_in(name: &str) -> Option<Self> {
        let (name, weapons) = (name_key(name), equipment(Ruleset::default()).weapons.iter());
        let is_in_it = |weapon: &&Self| weapon.name.split(' ').all(|word| name.contains(&name_key(word)));
        let weapon = weapons.filter(is_in_it).max_by_key(|weapon| weapon.name.len())?;
        Some(Self { base: Some(weapon.name.clone()), ..weapon.clone() })
    }

    /// A melee weapon with no properties.
    pub fn plain(name: &str, damage: DiceExpression, kind: DamageType) -> Self {
        let (name, category) = (name.to_owned(), "martial".to_owned());
        Self { name, category, damage: Some(damage), kind, ..equipment(Ruleset::default()).unarmed_strike.clone() }
    }

    pub(super) fn kind_name(&self) -> &str {
        self.base.as_ref().unwrap_or(&self.name)
    }

    /// Whether its name, its category or, for a weapon with reach, the word `melee` is among these.
    pub(super) fn is_among(&self, names: &[String]) -> bool {
        names
            .iter()
            .any(|name| name == self.kind_name() || *name == self.category || (name == "melee" && self.reach.is_some()))
    }

    /// Whether it can be one of the two of two-weapon fighting.
    pub(super) fn pairs_under(&self, rules: &Rules) -> bool {
        self.is_light_melee() || (rules.light_ranged_weapons_pair && self.properties.contains(Property::Light))
    }

    pub(super) fn is_light_melee(&self) -> bool {
        self.reach.is_some() && self.properties.contains(Property::Light)
    }

    /// Loading even a one-handed weapon takes a free hand.
    pub(super) fn needs_both_hands(&self) -> bool {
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
