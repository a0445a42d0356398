//! What a hero wears and wields, and the Armor Class and attacks that come of it.
//!
//! Drawing and stowing weapons is free, so every weapon is always at hand. A shield stays on.

use super::HeroError;
use super::catalog::CATALOG;
use super::class::FightingStyle;
use super::equipment::{Armor, Grip, Weapon};
use super::sheet::Sheet;
use crate::{
    Ability, Action, Attack, Circumstance, Cost, Creature, Damage, DamageType, DiceExpression, Gate, Impact, Modifier,
    Property, Size, Test, Trait,
};

const MOST_WEAPONS: usize = 20;
const SHIELD_BONUS: u8 = 2;

pub(super) struct Kit<'a> {
    sheet: &'a Sheet<'a>,
    armor: Option<&'static Armor>,
    shield: bool,
    weapons: Vec<&'static Weapon>,
    unmodelled: Vec<&'static str>,
    style: Option<&'static FightingStyle>,
}

impl<'a> Kit<'a> {
    /// Without a chosen `style`, the hero takes the one that suits the first weapon.
    pub fn new(sheet: &'a Sheet<'a>, style: Option<&'static FightingStyle>) -> Result<Self, HeroError> {
        let mut kit = Self { sheet, armor: None, shield: false, weapons: Vec::new(), unmodelled: Vec::new(), style };
        kit.take_weapons()?;
        kit.take_armor()?;
        kit.take_shield()?;
        if style.is_none() {
            let grip = kit.weapons.first().map(|weapon| kit.grip(weapon));
            kit.style = sheet.styles().find(|style| style.grip == grip);
        }
        Ok(kit)
    }

    pub fn is_armored(&self) -> bool {
        self.armor.is_some()
    }

    pub fn equip(&self, creature: &mut Creature) {
        self.wear(creature);
        self.wield(creature);
        let Some(style) = self.style else { return };
        creature.traits.push(Trait { name: style.name.clone(), uses: None, modifiers: style.modifiers.clone() });
        creature.actions.extend(style.with_shield.clone().filter(|_| self.shield));
    }

    fn take_weapons(&mut self) -> Result<(), HeroError> {
        let chosen = self.sheet.spec.weapons.as_ref().or(self.style.and_then(|style| style.weapons.as_ref()));
        let names = chosen.unwrap_or(&self.sheet.class.ready_made.weapons);
        if names.len() > MOST_WEAPONS {
            return Err(HeroError::TooMany {
                what: "weapons",
                field: "weapons",
                found: names.len(),
                most: MOST_WEAPONS,
            });
        }
        for name in names {
            match CATALOG.equipment.unmodelled_weapon(name) {
                Some(name) => self.unmodelled.push(name),
                None => self.weapons.push(CATALOG.equipment.weapon(name)?),
            }
        }
        Ok(())
    }

    fn take_armor(&mut self) -> Result<(), HeroError> {
        let ready_made = self.sheet.levels.iter().rev().find_map(|level| level.ready_made.armor.as_ref());
        let Some(name) = self.sheet.spec.armor.as_ref().or(ready_made) else { return Ok(()) };
        self.armor = CATALOG.equipment.armor(name)?;
        match self.armor {
            Some(armor) if !self.sheet.class.armor.contains(&armor.weight) => {
                Err(self.not_proficient(format!("{} armor", armor.name.to_lowercase())))
            }
            _ => Ok(()),
        }
    }

    /// The ready-made shield is left behind if the weapons want both hands.
    fn take_shield(&mut self) -> Result<(), HeroError> {
        let class = self.sheet.class;
        let two_handed = self.weapons.iter().find(|weapon| weapon.needs_both_hands());
        let leads_with_pair = self.weapons.first().is_some_and(|weapon| self.grip(weapon) == Grip::Paired);
        let suits = two_handed.is_none() && !leads_with_pair;
        self.shield = self.sheet.spec.shield.unwrap_or(class.ready_made.shield && suits);
        match two_handed {
            _ if !self.shield => Ok(()),
            _ if !class.shields => Err(self.not_proficient("shields".to_owned())),
            Some(weapon) => Err(HeroError::ShieldInTheWay { weapon: weapon.name.to_lowercase() }),
            None => Ok(()),
        }
    }

    fn not_proficient(&self, gear: String) -> HeroError {
        HeroError::NotProficient { class: self.sheet.class.name.clone(), gear }
    }

    /// The second light melee weapon, if there is a hand for it.
    fn off_hand(&self) -> Option<&'static Weapon> {
        self.weapons.iter().copied().filter(|weapon| !self.shield && weapon.is_light_melee()).nth(1)
    }

    fn grip(&self, weapon: &Weapon) -> Grip {
        let keeps_a_hand_apart = self.shield || self.style.is_some_and(|style| style.grip == Some(Grip::OneHanded));
        if weapon.reach.is_none() {
            Grip::Ranged
        } else if weapon.is_light_melee() && self.off_hand().is_some() {
            Grip::Paired
        } else if weapon.needs_both_hands() || (weapon.versatile.is_some() && !keeps_a_hand_apart) {
            Grip::TwoHanded
        } else {
            Grip::OneHanded
        }
    }

    fn wear(&self, creature: &mut Creature) {
        let dexterity = creature.modifier(Ability::Dexterity);
        let worn = match self.armor {
            Some(armor) => armor.armor_class(dexterity) + self.style.map_or(0, |style| style.armored_bonus),
            None => 10_u8.saturating_add_signed(dexterity),
        };
        creature.armor_class = self.sheet.spec.armor_class.unwrap_or(worn + if self.shield { SHIELD_BONUS } else { 0 });
        creature.shield = self.shield;
        creature.hands_full = self.shield;

        let Some(armor) = self.armor else { return };
        creature.metal_armor = armor.metal;
        if creature.scores.score(Ability::Strength) < armor.strength && !self.sheet.race.unslowed_by_armor {
            creature.speed.walk -= 10;
        }
        if armor.noisy {
            let modifiers = vec![Modifier::Disadvantage { on: Test::Stealth.into(), when: Gate::default() }];
            creature.traits.push(Trait { name: armor.name.clone(), uses: None, modifiers });
        }
    }

    fn wield(&self, creature: &mut Creature) {
        for weapon in &self.weapons {
            if creature.actions.iter().any(|action| action.name == weapon.name) {
                continue;
            }
            creature.actions.push(self.attack(creature, weapon, false));
            if weapon.heavy && creature.size <= Size::Small {
                creature.unmodelled.push(format!("Disadvantage with a heavy weapon ({})", weapon.name));
            }
        }
        if let Some(weapon) = self.off_hand() {
            creature.actions.push(self.attack(creature, weapon, true));
        }
        creature.actions.push(self.unarmed_strike(creature));
        creature.unmodelled.extend(self.unmodelled.iter().map(|&name| name.to_owned()));
    }

    fn attack(&self, creature: &Creature, weapon: &Weapon, off_hand: bool) -> Action {
        let grip = self.grip(weapon);
        let style = self.style.filter(|style| style.grip == Some(grip));
        let modifier = ability_modifier(creature, weapon);
        let mut trained_in = self.sheet.class.weapons.iter().chain(&self.sheet.race.weapons);
        let proficient = trained_in.any(|known| *known == weapon.name || *known == weapon.category);
        let proficiency = if proficient { self.sheet.proficiency() } else { 0 };
        let bonus = modifier + proficiency + style.map_or(0, |style| style.attack_bonus);

        let adds_modifier = !off_hand || modifier < 0 || style.is_some_and(|style| style.off_hand_modifier);
        let damage_bonus = if adds_modifier { modifier } else { 0 } + style.map_or(0, |style| style.damage_bonus);

        let mut action = Action {
            name: weapon.name.clone(),
            properties: weapon.properties,
            attack: Some(Attack { bonus: Some(bonus), reach: weapon.reach, range: weapon.range, charge: None }),
            impacts: vec![Impact { damage: damage(weapon, grip, damage_bonus), ..Impact::default() }],
            ..Action::default()
        };
        if grip == Grip::TwoHanded {
            action.properties |= Property::TwoHanded;
        }
        // A loading weapon fires once an action, however many attacks its user has.
        if weapon.loading && creature.extra_attacks > 0 {
            action.cost = Cost::Action;
        }
        if off_hand {
            action.name.push_str(" (off hand)");
            action.cost = Cost::BonusAction;
            action.properties |= Property::OffHand;
        }
        action
    }

    fn unarmed_strike(&self, creature: &Creature) -> Action {
        let strength = creature.modifier(Ability::Strength);
        let damage = Damage::new(DiceExpression::flat((1 + strength).max(0).into()), DamageType::Bludgeoning);
        Action {
            name: "Unarmed Strike".to_owned(),
            attack: Some(Attack {
                bonus: Some(strength + self.sheet.proficiency()),
                reach: Some(5),
                ..Attack::default()
            }),
            impacts: vec![Impact { damage: vec![damage], ..Impact::default() }],
            ..Action::default()
        }
    }
}

fn ability_modifier(creature: &Creature, weapon: &Weapon) -> i8 {
    let (strength, dexterity) = (creature.modifier(Ability::Strength), creature.modifier(Ability::Dexterity));
    match weapon.reach {
        _ if weapon.properties.contains(Property::Finesse) => strength.max(dexterity),
        Some(_) => strength,
        None => dexterity,
    }
}

fn damage(weapon: &Weapon, grip: Grip, bonus: i8) -> Vec<Damage> {
    let roll = |dice: &DiceExpression, when: Gate| {
        let mut dice = dice.clone();
        dice.add_bonus(bonus.into());
        Damage { when, ..Damage::new(dice, weapon.kind) }
    };
    match weapon.versatile.as_ref().filter(|_| grip == Grip::TwoHanded) {
        // The larger die is for melee only.
        Some(larger) if weapon.range.is_some() => {
            vec![roll(larger, Gate::when(Circumstance::Melee)), roll(&weapon.damage, Gate::when(Circumstance::Ranged))]
        }
        larger => vec![roll(larger.unwrap_or(&weapon.damage), Gate::default())],
    }
}
