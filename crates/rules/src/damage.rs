use enumset::EnumSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Amount, Condition, DiceExpression, Gate, Property, is_default, vocabulary};

vocabulary! {
    DamageType as "damage type" {
        Acid = "acid",
        Bludgeoning = "bludgeoning",
        Cold = "cold",
        Fire = "fire",
        Force = "force",
        Lightning = "lightning",
        Necrotic = "necrotic",
        Piercing = "piercing",
        Poison = "poison",
        Psychic = "psychic",
        Radiant = "radiant",
        Slashing = "slashing",
        Thunder = "thunder",
    }
}

/// Dice of one damage type.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Damage {
    pub amount: Amount,
    #[serde(rename = "type")]
    pub kind: DamageType,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Gate,
}

impl Damage {
    pub fn new(dice: DiceExpression, kind: DamageType) -> Self {
        Self { amount: dice.into(), kind, when: Gate::default() }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Defenses {
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<DamageType>")]
    pub vulnerabilities: EnumSet<DamageType>,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<DamageType>")]
    pub resistances: EnumSet<DamageType>,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<DamageType>")]
    pub immunities: EnumSet<DamageType>,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<DamageType>")]
    pub nonmagical_resistances: EnumSet<DamageType>,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<DamageType>")]
    pub nonmagical_immunities: EnumSet<DamageType>,
    /// What gets past the nonmagical defenses besides magic: `silvered` or `adamantine`.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Property>")]
    pub bypassed_by: EnumSet<Property>,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Condition>")]
    pub condition_immunities: EnumSet<Condition>,
}

impl Defenses {
    /// These and others together.
    pub fn with(self, more: &Self) -> Self {
        Self {
            vulnerabilities: self.vulnerabilities | more.vulnerabilities,
            resistances: self.resistances | more.resistances,
            immunities: self.immunities | more.immunities,
            nonmagical_resistances: self.nonmagical_resistances | more.nonmagical_resistances,
            nonmagical_immunities: self.nonmagical_immunities | more.nonmagical_immunities,
            bypassed_by: self.bypassed_by | more.bypassed_by,
            condition_immunities: self.condition_immunities | more.condition_immunities,
        }
    }

    /// Resistance and Vulnerability: halve (rounding down), then double; Immunity leaves nothing.
    #[inline]
    pub fn damage_taken(&self, amount: u16, kind: DamageType, source: EnumSet<Property>) -> u16 {
        let nonmagical = source.is_disjoint(self.bypassed_by | Property::Magical);
        if self.immunities.contains(kind) || (nonmagical && self.nonmagical_immunities.contains(kind)) {
            return 0;
        }
        let mut taken = amount;
        if self.resistances.contains(kind) || (nonmagical && self.nonmagical_resistances.contains(kind)) {
            taken /= 2;
        }
        if self.vulnerabilities.contains(kind) {
            taken = taken.saturating_mul(2);
        }
        taken
    }

    /// The share of such damage that gets through: 0, a half, 1 or 2.
    #[inline]
    pub fn share_taken(&self, kind: DamageType, source: EnumSet<Property>) -> f32 {
        f32::from(self.damage_taken(2, kind, source)) / 2.0
    }
}
