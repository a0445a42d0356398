//! Standing changes to the rules, held for good by a trait or for a while by a status.

use enumset::EnumSet;
use serde::{Deserialize, Serialize};

use crate::{Ability, DamageType, DiceExpression, Feet, Gate, School, Uses, is_default, vocabulary};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    pub name: String,
    /// Limits the modifiers that say they spend a use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Option<Uses>,
    pub modifiers: Vec<Modifier>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Modifier {
    Advantage {
        on: EnumSet<Test>,
        #[serde(default, skip_serializing_if = "is_default")]
        when: Gate,
    },
    Disadvantage {
        on: EnumSet<Test>,
        #[serde(default, skip_serializing_if = "is_default")]
        when: Gate,
    },
    /// Bless is `1d4`, and Bane `-1d4`.
    RollBonus {
        on: EnumSet<Test>,
        dice: DiceExpression,
    },
    ArmorClass(i8),
    /// Armor Class is at least this plus the Dexterity modifier: Mage Armor.
    BaseArmorClass(u8),
    Speed(i16),
    /// Foes within this distance move at half speed.
    SlowsFoesWithin(Feet),
    /// Added to a hit. Without a type, it takes the attack's own.
    ExtraDamage {
        dice: DiceExpression,
        #[serde(rename = "type", default, skip_serializing_if = "is_default")]
        kind: Option<DamageType>,
        #[serde(default, skip_serializing_if = "is_default")]
        when: Gate,
        #[serde(default, skip_serializing_if = "is_default")]
        once_per_turn: bool,
    },
    /// Weapon attacks are critical hits from this roll up.
    CriticalFrom(u8),
    /// A weapon's damage dice that show this or less are rolled once more: Great Weapon Fighting.
    RerollDamage {
        up_to: u8,
        when: Gate,
    },
    /// Taken off any damage, before resistance.
    ReduceDamage(u16),
    /// A Dexterity save for half damage takes none on a success, and half on a failure.
    Evasion,
    BlocksMissiles,
    /// These can also be taken as a bonus action: Cunning Action, Nimble Escape.
    BonusActions(EnumSet<Maneuver>),
    /// Its movement provokes no opportunity attacks: Flyby.
    Elusive,
    NoReactions,
    /// It spends its turns running from the source of the status: Turn Undead.
    Turned,
    /// It shares squares with other creatures, and gains neither hit points nor temporary hit points.
    Swarm,
    NoHealing,
    /// Any healing that it receives is the most that the dice allow.
    MaximumHealing,
    /// Its healing spells of 1st level or higher restore this much more, plus the slot's level: Disciple of Life.
    HealingBonus(u8),
    /// Its area spells of this school spare as many allies as 1 plus the slot's level: Sculpt Spells.
    SculptSpells(School),
    /// A short rest restores this many levels of spell slots, spending a use: Arcane Recovery.
    SlotRecovery(u8),
    Regeneration {
        amount: u16,
        /// Damage of these types stops it for one turn.
        #[serde(default, skip_serializing_if = "is_default")]
        stopped_by: EnumSet<DamageType>,
        /// It dies only by starting a turn at 0 hit points without regenerating.
        #[serde(default, skip_serializing_if = "is_default")]
        from_zero: bool,
    },
    /// At 0 hit points, a Constitution save of 5 plus the damage leaves it at 1, except against these or a critical hit.
    Fortitude {
        except: EnumSet<DamageType>,
    },
    /// Damage of at most this much that would drop it leaves it at 1 hit point, spending a use.
    Relentless(u16),
    /// A failed save succeeds instead, spending a use.
    LegendaryResistance,
}

vocabulary! {
    /// A kind of d20 roll.
    Test as "kind of roll" {
        Attack = "attacks",
        AttackAgainst = "attacks against it",
        /// Every saving throw, death saves included.
        Save = "saves",
        StrengthSave = "strength saves",
        DexteritySave = "dexterity saves",
        ConstitutionSave = "constitution saves",
        IntelligenceSave = "intelligence saves",
        WisdomSave = "wisdom saves",
        CharismaSave = "charisma saves",
        DeathSave = "death saves",
        /// Every ability check, initiative included.
        Check = "checks",
        Perception = "perception checks",
        Stealth = "stealth checks",
    }
}

impl Test {
    /// The kinds that a saving throw of this ability belongs to.
    pub fn save(ability: Ability) -> EnumSet<Self> {
        Self::Save
            | match ability {
                Ability::Strength => Self::StrengthSave,
                Ability::Dexterity => Self::DexteritySave,
                Ability::Constitution => Self::ConstitutionSave,
                Ability::Intelligence => Self::IntelligenceSave,
                Ability::Wisdom => Self::WisdomSave,
                Ability::Charisma => Self::CharismaSave,
            }
    }
}

vocabulary! {
    /// An action open to everyone, which some creatures can take as a bonus action.
    Maneuver as "maneuver" {
        Dash = "dash",
        Disengage = "disengage",
        Dodge = "dodge",
        Hide = "hide",
    }
}
