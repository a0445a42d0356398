//! The attacks that come of a hero's weapons.

use enumset::EnumSet;
use serde::Deserialize;

use super::catalog::equipment;
use super::equipment::{Grip, Weapon};
use super::kit::Wielded;
use super::sheet::Sheet;
use crate::{
    Ability, Action, Attack, Circumstance, Cost, Damage, DamageType, DiceExpression, Filter, Gate, Impact, Mastered,
    Mastery, Property, is_default,
};

/// One of a hero's weapons.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Hand {
    First,
    /// The first melee weapon, or else bare hands.
    Melee,
    /// The first ranged weapon.
    Ranged,
    Unarmed,
}

/// A change to weapon attacks. That of a magic weapon applies to that weapon alone.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WeaponRule {
    /// Each of these three that is given narrows it.
    grip: Option<Grip>,
    hand: Option<Hand>,
    weapons: Vec<String>,

    attack_bonus: i8,
    damage_bonus: i8,
    proficient: bool,
    /// The bonus attack of two-weapon fighting adds the ability modifier to its damage.
    off_hand_modifier: bool,
    /// Dexterity may take the place of Strength.
    deft: bool,
    /// It may take the place of Strength or Dexterity.
    ability: Option<Ability>,
    /// It takes the place of the weapon's own type of damage.
    #[serde(rename = "type")]
    kind: Option<DamageType>,
    /// Rolled in place of the weapon's own dice, if it is better.
    die: Option<DiceExpression>,
    properties: EnumSet<Property>,
    extra: Option<Extra>,
    impacts: Vec<Impact>,
}

/// More damage on a hit, of the weapon's own type if none is given.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Extra {
    dice: DiceExpression,
    #[serde(rename = "type")]
    kind: Option<DamageType>,
    when: Gate,
    only: Filter,
}

impl Sheet<'_> {
    /// Its weapons, the off-hand attack and the unarmed strike.
    pub(super) fn weapon_attacks(&self) -> Vec<Action> {
        let mut attacks: Vec<Action> = Vec::new();
        let spec = &self.career.spec;
        let packed = equipment(spec.edition()).packed().filter(|_| spec.imported.is_none());
        let weapons = self.kit.weapons.iter().copied().chain(packed.map(|weapon| Wielded { weapon, magic: None }));
        for attack in weapons.map(|wielded| self.attack(wielded, false)) {
            if attacks.iter().all(|earlier| earlier.name != attack.name) {
                attacks.push(attack);
            }
        }
        attacks.extend(self.off_hand().map(|wielded| self.attack(wielded, true)));
        attacks.extend(self.in_hand(Hand::Unarmed).map(|bare| self.attack(bare, false)));
        attacks
    }

    /// The second light weapon, unless another would make the attack without the bonus action.
    fn off_hand(&self) -> Option<Wielded<'_>> {
        let (light, second) = (self.kit.light_weapons(), self.kit.light_weapons().nth(1)?);
        let nicks = |own: &Wielded<'_>| self.mastery(own.weapon) == Some(Mastery::Nick);
        Some(std::iter::once(second).chain(light).find(nicks).unwrap_or(second))
    }

    fn mastery(&self, weapon: &Weapon) -> Option<Mastery> {
        let kind =
            self.picks.has_mastered(weapon).then(|| equipment(self.career.spec.edition()).weapon(weapon.kind_name()));
        kind?.ok()?.mastery
    }

    /// Fills in the empty `attack` of an action, or of the one that it grants. The weapon's impacts come first.
    ///
    /// A mastery of the action's own replaces the weapon's, so the action is left out unless the weapon has another.
    pub(super) fn armed(&self, mut action: Action, hand: Hand, more: Option<&DiceExpression>) -> Option<Action> {
        if action.attack == Some(Attack::default()) {
            let mut weapon = self.attack(self.in_hand(hand)?, false);
            if let (Some(dice), Some(hit)) = (more, weapon.impacts.first_mut()) {
                hit.damage.push(Damage::new(dice.clone(), hit.damage.first()?.kind));
            }
            let range = weapon.attack?.range.filter(|_| !matches!(hand, Hand::Melee));
            action.attack = Some(Attack { range, ..weapon.attack? });
            action.mastery = match action.mastery {
                Some(Mastered { property, .. }) => {
                    Some(Mastered { property, ..weapon.mastery.filter(|own| own.property != property)? })
                }
                None => weapon.mastery,
            };
            action.properties |= weapon.properties - Property::Light;
            action.impacts.splice(..0, weapon.impacts);
        }
        if let Some(granted) = action.grants.take() {
            action.grants = Some(Box::new(self.armed(*granted, hand, more)?));
        }
        Some(action)
    }

    fn in_hand(&self, hand: Hand) -> Option<Wielded<'_>> {
        let bare = Wielded { weapon: &equipment(self.career.spec.edition()).unarmed_strike, magic: None };
        let is_at_hand =
            |own: &Wielded<'_>| own.weapon.damage.is_some() && !(self.kit.shield && own.weapon.needs_both_hands());
        let mut weapons = self.kit.weapons.iter().copied().filter(is_at_hand);
        match hand {
            Hand::First => weapons.next().or(Some(bare)),
            Hand::Melee => weapons.find(|own| own.weapon.reach.is_some()).or(Some(bare)),
            Hand::Ranged => weapons.find(|own| own.weapon.reach.is_none()),
            Hand::Unarmed => Some(bare),
        }
    }

    fn rules_for(&self, wielded: Wielded<'_>) -> Vec<&WeaponRule> {
        let weapon = wielded.weapon;
        let of_another_weapon = |name: &str| {
            let mut magic = self.kit.weapons.iter().filter_map(|own| own.magic);
            magic.any(|item| item.name() == name) && wielded.magic.is_none_or(|own| own.name() != name)
        };
        let features = self.features.iter().filter(|(gained, _)| !of_another_weapon(&gained.feature.name));
        let applies = |rule: &&WeaponRule| {
            rule.grip.is_none_or(|grip| grip == self.kit.grip(weapon))
                && rule.hand.is_none_or(|hand| self.in_hand(hand).is_some_and(|own| own.weapon.name == weapon.name))
                && (rule.weapons.is_empty() || weapon.is_among(&rule.weapons))
        };
        features.flat_map(|(_, benefits)| &benefits.weapon_rules).filter(applies).collect()
    }

    fn attack(&self, wielded: Wielded<'_>, off_hand: bool) -> Action {
        let (weapon, grip, rules) = (wielded.weapon, self.kit.grip(wielded.weapon), self.rules_for(wielded));
        let mut properties = rules.iter().fold(weapon.properties, |all, rule| all | rule.properties);
        let (strength, dexterity) = (self.scores.modifier(Ability::Strength), self.scores.modifier(Ability::Dexterity));
        let modifier = if let Some(ability) = weapon.ability {
            self.scores.modifier(ability)
        } else if properties.contains(Property::Finesse) {
            strength.max(dexterity)
        } else if weapon.reach.is_none() {
            dexterity
        } else if dexterity > strength && rules.iter().any(|rule| rule.deft) {
            properties |= Property::Deft;
            dexterity
        } else {
            strength
        };
        let offered = rules.iter().filter_map(|rule| rule.ability).max_by_key(|&own| self.scores.modifier(own));
        let ability = offered.filter(|&own| self.scores.modifier(own) > modifier).or(weapon.ability);
        let modifier = ability.map_or(modifier, |own| self.scores.modifier(own));
        let mastery = self.mastery(weapon).map(|property| Mastered {
            property,
            modifier,
            proficiency: self.career.proficiency(),
        });
        let proficient = grip == Grip::Unarmed
            || rules.iter().any(|rule| rule.proficient)
            || self.career.training().any(|training| weapon.is_among(&training.weapons))
            || self.features.iter().any(|(gained, _)| weapon.is_among(&gained.feature.training.weapons))
            || self.benefits().any(|benefits| weapon.is_among(&benefits.weapons));
        let proficiency = if weapon.proficient.unwrap_or(proficient) { self.career.proficiency() } else { 0 };
        let bonus = modifier + proficiency + rules.iter().map(|rule| rule.attack_bonus).sum::<i8>();
        let bonus = weapon.to_hit.unwrap_or(bonus.saturating_add(weapon.attack_bonus));

        let adds_modifier = !off_hand || modifier < 0 || rules.iter().any(|rule| rule.off_hand_modifier);
        let modifier = modifier * i8::from(adds_modifier && !weapon.dice_alone);
        let damage_bonus = rules.iter().map(|rule| rule.damage_bonus).sum::<i8>() + modifier;
        let damage_bonus = damage_bonus.saturating_add(weapon.damage_bonus);
        // Only an imported hero has both, and only their player can say that the shield is put down.
        if self.kit.shield && weapon.needs_both_hands() {
            properties |= Property::Improvised;
        }
        if grip == Grip::TwoHanded {
            properties |= Property::TwoHanded;
        }
        let magic = wielded.magic.map(|item| item.name().trim_end_matches(" Weapon"));
        let mut action = Action {
            name: magic.map_or_else(|| weapon.name.clone(), |magic| format!("{magic} {}", weapon.name)),
            properties,
            ability,
            mastery,
            attack: Some(Attack { bonus: Some(bonus), reach: weapon.reach, range: weapon.range, charge: None }),
            impacts: impacts(wielded, grip, damage_bonus, &rules),
            ..Action::default()
        };
        if weapon.loading && self.extra_attacks() > 0 {
            action.cost = Cost::Action;
        }
        if off_hand {
            action.name.push_str(" (off hand)");
            action.cost = Cost::BonusAction;
            action.properties |= Property::OffHand;
        }
        action
    }
}

fn impacts(Wielded { weapon, .. }: Wielded<'_>, grip: Grip, bonus: i8, rules: &[&WeaponRule]) -> Vec<Impact> {
    let Some(usual) = &weapon.damage else { return weapon.impacts.clone() };
    let kind = rules.iter().find_map(|rule| rule.kind).unwrap_or(weapon.kind);
    let roll = |own: &DiceExpression, when: Gate| {
        let others = rules.iter().filter_map(|rule| rule.die.as_ref());
        let mut dice = others.fold(own, |best, other| if other.mean() > best.mean() { other } else { best }).clone();
        dice.add_bonus(bonus.into());
        if dice.max() < 0 {
            dice = DiceExpression::flat(0);
        }
        Damage { when, ..Damage::new(dice, kind) }
    };
    let damage = match weapon.versatile.as_ref().filter(|_| grip == Grip::TwoHanded) {
        // The larger die is for melee only.
        Some(larger) if weapon.range.is_some() => {
            vec![roll(larger, Gate::when(Circumstance::Melee)), roll(usual, Gate::when(Circumstance::Ranged))]
        }
        larger => vec![roll(larger.unwrap_or(usual), Gate::default())],
    };
    let mut impacts = vec![Impact { damage: [damage, weapon.extra_damage.clone()].concat(), ..Impact::default() }];
    for extra in rules.iter().filter_map(|rule| rule.extra.as_ref()) {
        let damage = Damage { when: extra.when, ..Damage::new(extra.dice.clone(), extra.kind.unwrap_or(kind)) };
        if is_default(&extra.only) {
            impacts[0].damage.push(damage);
        } else {
            impacts.push(Impact { only: extra.only.clone(), damage: vec![damage], ..Impact::default() });
        }
    }
    impacts.extend(weapon.impacts.iter().chain(rules.iter().flat_map(|rule| &rule.impacts)).cloned());
    impacts
}
