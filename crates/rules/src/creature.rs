//! The fixed numbers of anyone who fights, monster or hero.

use std::collections::BTreeMap;

use enumset::EnumSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Ability, Action, Challenge, Circumstance, Cost, DamageType, Defenses, DiceExpression, Gift, Modifier, Property,
    Recovery, Ruleset, Scores, Skill, Trait, Uses, is_default, vocabulary,
};

pub type Feet = u16;

vocabulary! {
    #[derive(Default)]
    Size as "size" {
        Tiny = "tiny",
        Small = "small",
        #[default]
        Medium = "medium",
        Large = "large",
        Huge = "huge",
        Gargantuan = "gargantuan",
    }
}

impl Size {
    /// The side of its space, in squares.
    pub const fn squares(self) -> u8 {
        match self {
            Self::Tiny | Self::Small | Self::Medium => 1,
            Self::Large => 2,
            Self::Huge => 3,
            Self::Gargantuan => 4,
        }
    }

    /// The squares that it covers.
    pub const fn footprint(self) -> u8 {
        self.squares().pow(2)
    }

    /// How many sizes larger than `other` it is; negative if it is smaller.
    pub const fn steps_above(self, other: Self) -> i8 {
        self as i8 - other as i8
    }
}

vocabulary! {
    #[derive(Default)]
    CreatureType as "creature type" {
        Aberration = "aberration",
        Beast = "beast",
        Celestial = "celestial",
        Construct = "construct",
        Dragon = "dragon",
        Elemental = "elemental",
        Fey = "fey",
        Fiend = "fiend",
        Giant = "giant",
        #[default]
        Humanoid = "humanoid",
        Monstrosity = "monstrosity",
        Ooze = "ooze",
        Plant = "plant",
        Undead = "undead",
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ruleset: Ruleset,
    pub size: Size,
    #[serde(rename = "type")]
    pub kind: CreatureType,
    /// Whole words in lower case, for family, environment and style.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// Heroes have none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub challenge: Option<Challenge>,
    pub armor_class: u8,
    /// It wears metal, which Heat Metal and rust act on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub metal_armor: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shield: bool,
    /// It has no hand free to grapple with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hands_full: bool,
    pub hit_points: u16,
    /// What it spends in a short rest. A monster needs none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hit_dice: DiceExpression,
    pub speed: Speeds,
    pub scores: Scores,
    /// The whole bonus, where it differs from the Dexterity modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub initiative: Option<i8>,
    /// Whole bonuses, where they differ from the ability modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub saves: BTreeMap<Ability, i8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: BTreeMap<Skill, i8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub defenses: Defenses,
    #[serde(default, skip_serializing_if = "is_default")]
    pub senses: Senses,
    /// Attacks of any kind beyond the first in one Attack action: Extra Attack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_attacks: u8,
    /// Each routine lists, by name, actions that can be taken together as one action.
    #[serde(default, skip_serializing_if = "is_default")]
    pub multiattack: Vec<Vec<String>>,
    /// How many it has each round, to spend on actions whose cost is `legendary`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub legendary_actions: u8,
    /// In its lair it has one more legendary action, and one more use of Legendary Resistance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_lair: bool,
    /// Abilities that could change a fight, but that the engine cannot play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unmodelled: Vec<String>,
    /// Its main threat is among the unmodelled, so generated encounters leave it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub main_threat_unmodelled: bool,
    /// Abilities that could not change a fight. They are only listed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_effect_in_play: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spellcasting: Option<Spellcasting>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub actions: Vec<Action>,
    /// The creatures that it summons, and the forms that it takes or gives. Those left out come from the bestiary.
    #[serde(default, skip_serializing_if = "is_default")]
    pub companions: Vec<Creature>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Speeds {
    pub walk: Feet,
    #[serde(skip_serializing_if = "is_default")]
    pub burrow: Feet,
    #[serde(skip_serializing_if = "is_default")]
    pub climb: Feet,
    #[serde(skip_serializing_if = "is_default")]
    pub fly: Feet,
    #[serde(skip_serializing_if = "is_default")]
    pub swim: Feet,
}

impl Speeds {
    pub fn walking(walk: Feet) -> Self {
        Self { walk, ..Self::default() }
    }

    /// The speed at which it crosses a dry floor.
    pub fn over_land(self) -> Feet {
        self.walk.max(self.fly)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Senses {
    #[serde(skip_serializing_if = "is_default")]
    pub blindsight: Feet,
    #[serde(skip_serializing_if = "is_default")]
    pub darkvision: Feet,
    #[serde(skip_serializing_if = "is_default")]
    pub tremorsense: Feet,
    #[serde(skip_serializing_if = "is_default")]
    pub truesight: Feet,
    /// It is blind beyond its blindsight.
    #[serde(skip_serializing_if = "is_default")]
    pub blind: bool,
    /// Its blindsight fails while it cannot hear: Echolocation.
    #[serde(skip_serializing_if = "is_default")]
    pub by_ear: bool,
}

impl Senses {
    /// The better of each.
    pub fn with(self, more: &Self) -> Self {
        Self {
            blindsight: self.blindsight.max(more.blindsight),
            darkvision: self.darkvision.max(more.darkvision),
            tremorsense: self.tremorsense.max(more.tremorsense),
            truesight: self.truesight.max(more.truesight),
            ..self
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spellcasting {
    pub ability: Ability,
    /// The caster level, by which cantrips grow.
    pub level: u8,
    pub dc: u8,
    pub attack_bonus: i8,
    /// Slots of each level, from the 1st.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slots: Vec<u8>,
    /// Spells that are cast with slots, and cantrips.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: Vec<String>,
    /// Spells that are cast without slots.
    #[serde(default, skip_serializing_if = "is_default")]
    pub innate: Vec<KnownSpell>,
    /// Its spells of one action can also be cast as legendary actions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub legendary: Option<LegendaryCasting>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LegendaryCasting {
    pub cost: u8,
    /// The highest level of spell: 0 for cantrips alone.
    pub up_to: u8,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KnownSpell {
    pub name: String,
    /// Left out for a spell that is cast at will.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per_day: Option<u8>,
    /// Any other limit, in place of `per_day`: a recharge, or uses that several spells share.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Option<Uses>,
    /// The level at which it is cast, if that is above its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: u8,
    /// What it takes in place of its casting time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: Option<Cost>,
    /// It is cast on nobody but the caster.
    #[serde(default, skip_serializing_if = "is_default")]
    pub self_only: bool,
    /// It needs no components, so it cannot be countered or silenced.
    #[serde(default, skip_serializing_if = "is_default")]
    pub subtle: bool,
}

/// Something that a creature can do only so often.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Counter<'a> {
    pub name: &'a str,
    pub count: u8,
    pub recovery: Recovery,
}

impl Creature {
    pub const SHIELD_BONUS: u8 = 2;

    pub fn modifier(&self, ability: Ability) -> i8 {
        self.scores.modifier(ability)
    }

    /// By its challenge rating or, for a hero, by the level that the hit dice tell.
    pub fn proficiency(&self) -> i8 {
        crate::proficiency_bonus(self.challenge.map_or(self.hit_dice_count(), Challenge::whole))
    }

    pub(crate) fn hit_dice_count(&self) -> u8 {
        self.hit_dice.terms().iter().fold(0, |count, term| count.saturating_add(term.count))
    }

    pub fn save_bonus(&self, ability: Ability) -> i8 {
        self.saves.get(&ability).copied().unwrap_or_else(|| self.modifier(ability))
    }

    pub fn initiative_bonus(&self) -> i8 {
        self.initiative.unwrap_or_else(|| self.modifier(Ability::Dexterity))
    }

    pub fn skill_bonus(&self, skill: Skill) -> i8 {
        self.skills.get(&skill).copied().unwrap_or_else(|| self.modifier(skill.ability()))
    }

    /// The modifiers of all its traits.
    pub fn modifiers(&self) -> impl Iterator<Item = &Modifier> + Clone {
        self.traits.iter().flat_map(|own| &own.modifiers)
    }

    /// Its Armor Class under these modifiers. Ways of working it out do not add up; the best one counts.
    pub fn armor_class_with<'a>(&self, modifiers: impl Iterator<Item = &'a Modifier>) -> u8 {
        let (mut base, mut bonus, mut least) = (self.armor_class, 0_i8, 0);
        for modifier in modifiers {
            match *modifier {
                Modifier::BaseArmorClass(other) => {
                    let other = other.saturating_add(if self.shield { Self::SHIELD_BONUS } else { 0 });
                    base = base.max(other.saturating_add_signed(self.modifier(Ability::Dexterity)));
                }
                Modifier::ArmorClass(more) => bonus = bonus.saturating_add(more),
                Modifier::LeastArmorClass(floor) => least = least.max(floor),
                _ => {}
            }
        }
        base.saturating_add_signed(bonus).max(least)
    }

    /// Its Armor Class as a fight begins, with its traits counted.
    pub fn standing_armor_class(&self) -> u8 {
        self.armor_class_with(self.modifiers())
    }

    /// Its spell slots of a level from 1 to 9.
    pub fn slots(&self, level: u8) -> u8 {
        let slots = self.spellcasting.as_ref().map_or(&[][..], |casting| &casting.slots);
        slots.get(usize::from(level).wrapping_sub(1)).copied().unwrap_or(0)
    }

    /// Its counters, in the order that [`Vitals::uses_spent`](crate::Vitals::uses_spent) follows.
    pub fn counters(&self) -> Vec<Counter<'_>> {
        let of_traits = self.traits.iter().map(|own| (&own.name, &own.uses));
        let of_actions = self.actions.iter().map(|action| (&action.name, &action.uses));
        let mut counters: Vec<Counter<'_>> = Vec::new();
        for (name, uses) in of_traits.chain(of_actions) {
            let Some(uses) = uses else { continue };
            let name = uses.shared.as_ref().unwrap_or(name);
            if counters.iter().all(|counter| counter.name != name) {
                counters.push(Counter { name, count: uses.count, recovery: uses.recovery });
            }
        }
        counters
    }

    /// Its actions, with each spell only at the lowest level of slot that it is known at.
    pub fn actions_at_lowest_slots(&self) -> impl Iterator<Item = &Action> {
        self.actions.chunk_by(|lower, higher| higher.name == lower.name && higher.slot > lower.slot).map(|run| &run[0])
    }

    /// The ability that it makes an attack with. A spell has none if the creature is no spellcaster.
    pub fn attack_ability(&self, action: &Action) -> Option<Ability> {
        let (attack, properties) = (action.attack?, action.all_properties());
        if properties.contains(Property::Spell) {
            return self.spellcasting.as_ref().map(|casting| casting.ability);
        }
        let is_nimble = match properties.is_disjoint(Property::Finesse | Property::Deft) {
            true => attack.reach.is_none(),
            false => self.modifier(Ability::Dexterity) > self.modifier(Ability::Strength),
        };
        action.ability.or(Some(if is_nimble { Ability::Dexterity } else { Ability::Strength }))
    }

    /// The circumstances that hold for an attack of its own wherever it is made.
    pub fn attack_facts(&self, action: &Action) -> EnumSet<Circumstance> {
        let (properties, has_reach) = (action.all_properties(), action.attack.is_some_and(|it| it.reach.is_some()));
        let is_cast = properties.contains(Property::Spell);
        let is_weapon = !is_cast || properties.contains(Property::WithWeapon);
        let damage = action.impacts.first().and_then(|hit| hit.damage.first());
        let facts = [
            (Circumstance::Weapon, is_weapon),
            (Circumstance::FinesseOrRangedWeapon, is_weapon && (properties.contains(Property::Finesse) || !has_reach)),
            (Circumstance::TwoHanded, properties.contains(Property::TwoHanded)),
            (Circumstance::Strength, !is_cast && has_reach && self.attack_ability(action) == Some(Ability::Strength)),
            (Circumstance::Bludgeoning, damage.is_some_and(|damage| damage.kind == DamageType::Bludgeoning)),
        ];
        facts.into_iter().filter_map(|(fact, holds)| holds.then_some(fact)).collect()
    }

    /// The DC to resist its grapple or shove, where that is a save. `weakness` comes off its Strength modifier.
    pub fn wrestling_dc(&self, weakness: u8) -> u8 {
        let is_deft =
            self.modifiers().any(|it| matches!(it, Modifier::Gifts(own) if own.contains(Gift::DeftGrappling)));
        let strength = self.modifier(Ability::Strength).saturating_sub_unsigned(weakness);
        let modifier = if is_deft { strength.max(self.modifier(Ability::Dexterity)) } else { strength };
        8_u8.saturating_add_signed(modifier + self.proficiency())
    }
}
