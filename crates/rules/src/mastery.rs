//! Weapon mastery: what a weapon does besides its damage, in the hands of one who has mastered it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Ability, Action, Cost, Effect, Feet, Filter, Gate, Impact, Property, Save, Size, Trigger, vocabulary};

const PUSH: Feet = 10;

vocabulary! {
    #[derive(strum::IntoStaticStr)]
    Mastery as "weapon mastery" {
        /// Once a turn, a melee hit brings an attack on a second foe beside the first, without the modifier's damage.
        Cleave = "cleave",
        /// A miss deals the ability modifier as damage.
        Graze = "graze",
        /// Once a turn, its `off hand` attack takes no bonus action.
        Nick = "nick",
        /// A hit pushes a Large or smaller target 10 feet.
        Push = "push",
        /// A hit gives the target disadvantage on its next attack.
        Sap = "sap",
        /// Damage takes 10 feet off the target's speed.
        Slow = "slow",
        /// A hit knocks the target prone, unless it passes a Constitution save.
        Topple = "topple",
        /// Damage gives advantage on the next attack on the same target.
        Vex = "vex",
    }
}

/// A mastery as one wielder has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mastered {
    pub property: Mastery,
    /// The ability modifier of the attack roll.
    pub modifier: i8,
    /// The wielder's proficiency bonus.
    pub proficiency: i8,
}

impl Mastery {
    /// As the rules print it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Mastered {
    /// The DC of the save against being toppled.
    pub const fn dc(self) -> u8 {
        8_u8.saturating_add_signed(self.modifier.saturating_add(self.proficiency))
    }
}

impl Action {
    #[inline]
    pub fn has_mastery(&self, property: Mastery) -> bool {
        self.mastery.is_some_and(|own| own.property == property)
    }

    /// Whether it is an off-hand attack that is part of the Attack action.
    pub fn nicks(&self) -> bool {
        self.has_mastery(Mastery::Nick) && self.properties.contains(Property::OffHand)
    }

    /// What it takes of a turn, with its mastery counted.
    pub fn cost_in_play(&self) -> Cost {
        if self.nicks() { Cost::Free } else { self.cost }
    }

    /// What its user may choose to do after a hit, if its mastery leaves a choice: Cleave, Push or Topple.
    pub fn follow_up(&self) -> Option<Self> {
        let (mastered, attack) = self.mastery.zip(self.attack)?;
        let name = format!("{} ({})", mastered.property.name(), self.name);
        let bare = Self { name, cost: Cost::Free, trigger: Some(Trigger::Lands), ..Self::default() };
        let doing = |effect| Impact { effects: vec![effect], ..Impact::default() };
        let impact = match mastered.property {
            Mastery::Push => {
                Impact { only: Filter { largest: Some(Size::Large), ..Filter::default() }, ..doing(Effect::Push(PUSH)) }
            }
            Mastery::Topple => {
                Impact { save: Some(Save::new(Ability::Constitution, mastered.dc())), ..doing(Effect::KnockProne) }
            }
            Mastery::Cleave => {
                // What a feature adds to one attack with the weapon does not come again.
                let is_plain = self.uses.is_none() && self.spell.is_none() && self.when == Gate::default();
                let mut impacts = self.impacts.get(..if is_plain { self.impacts.len() } else { 1 })?.to_vec();
                impacts.first_mut()?.damage.first_mut()?.amount.dice.add_bonus(-i16::from(mastered.modifier.max(0)));
                let attack = Some(crate::Attack { reach: Some(attack.reach?), range: None, ..attack });
                return Some(Self { attack, impacts, properties: self.properties - Property::OffHand, ..bare });
            }
            Mastery::Graze | Mastery::Nick | Mastery::Sap | Mastery::Slow | Mastery::Vex => return None,
        };
        Some(Self { impacts: vec![impact], ..bare })
    }
}
