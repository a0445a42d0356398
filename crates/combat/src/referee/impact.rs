//! One impact on one target: the save, then damage, effects and a status.

use enumset::EnumSet;
use rules::{Ability, Circumstance, Condition, DamageType, Effect, Feet, Impact, Life, Modifier, Property, Save};

use super::damage::{Blow, Harm, Wounds};
use super::rolls::{Peril, Throw};
use crate::edge::holding;
use crate::state::{Flag, Origin, Strike, Task};
use crate::{CreatureId, Death, Displacement, Event, Fight, Intervention, Power, Purpose, Referee};

impl<'a> Referee<'_, 'a> {
    pub(super) fn impact(&mut self, mut strike: Strike, index: u8) {
        let Strike { user, target, .. } = strike;
        let power = self.fight.power(user, strike.action);
        let impacts = &power.action.impacts;
        let impact = &impacts[usize::from(index)];
        if !self.fight.state.present.contains(target) && !impact.effects.contains(&Effect::Revive) {
            return;
        }
        if power.properties.contains(Property::Missile)
            && self.invoke(target, Intervention::BlocksMissile, |modifier| *modifier == Modifier::BlocksMissiles)
        {
            return;
        }
        let applies = impact.when.admits(strike.circumstances)
            && impact.only.admits(&self.fight.sheet(target).creature)
            && !self.fight.is_immune(user, impact, target);
        if applies {
            let saved = impact.save.is_some_and(|save| self.resist(&strike, power, impact, save));
            let harm = self.deal(&strike, power, index, saved);
            let dealt_before = std::mem::replace(&mut strike.dealt, harm.amount);
            strike.overkill = harm.overkill.or(strike.overkill);
            if !saved {
                impact.effects.iter().for_each(|effect| self.effect(&strike, power, effect, dealt_before));
                if impact.status.is_some() {
                    self.inflict(user, target, Origin::Impact { action: power.id, index });
                }
            }
        }
        if usize::from(index) + 1 < impacts.len() {
            self.push(Task::Impact(strike, index + 1));
        }
    }

    fn resist(&mut self, strike: &Strike, power: &Power, impact: &Impact, save: Save) -> bool {
        let mut peril = peril_of(power, impact, save);
        if save.ability == Ability::Dexterity && !save.ignores_cover && power.action.attack.is_none() {
            // An area engulfs those in front and those behind alike, so only terrain shelters anyone from it.
            let cover = match strike.origin {
                Some(origin) => self.fight.field().cover_between(origin, self.fight.space(strike.target)),
                None => self.fight.cover(self.fight.space(strike.user), strike.target),
            };
            peril.cover_bonus = cover.bonus();
        }
        let saved = self.saving_throw(strike.target, peril);
        if saved && save.then_immune {
            self.fight.actor_mut(strike.target).inured_to.insert(strike.user);
        }
        saved
    }

    fn deal(&mut self, strike: &Strike, power: &'a Power, index: u8, saved: bool) -> Harm {
        let impact = &power.action.impacts[usize::from(index)];
        let for_half = impact.save.filter(|save| save.half);
        let evades = for_half.is_some_and(|save| {
            save.ability == Ability::Dexterity && self.fight.is_under(strike.target, &Modifier::Evasion)
        });
        if impact.damage.is_empty() || (saved && (for_half.is_none() || evades)) {
            return Harm::default();
        }
        let is_hit = index == 0 && power.action.attack.is_some();
        let reroll_up_to = self.fight.influences(strike.user).find_map(|influence| match *influence.modifier {
            Modifier::RerollDamage { up_to, when } if is_hit && when.admits(strike.circumstances) => Some(up_to),
            _ => None,
        });
        let mut wounds = Wounds::default();
        let rolled = match strike.shared {
            Some(shared) if index == 0 => shared,
            _ => self.roll_damage(strike, power, impact, reroll_up_to.unwrap_or(0)),
        };
        impact.damage.iter().zip(rolled).for_each(|(damage, amount)| wounds.add(damage.kind, amount));
        if is_hit {
            self.add_extra_damage(strike, impact.damage[0].kind, &mut wounds);
        }
        let blow = Blow {
            properties: power.properties,
            critical: strike.critical && is_hit,
            halved: saved || evades || (strike.halved && impact.save.is_none()),
            merciful: strike.circumstances.contains(Circumstance::Melee) && self.fight.is(strike.user, Flag::Merciful),
            overkill: strike.overkill,
        };
        self.wound(strike.target, &wounds, blow)
    }

    /// Rolls each entry of an impact's damage that applies. A critical hit doubles only dice that allow no save.
    pub(super) fn roll_damage(
        &mut self,
        strike: &Strike,
        power: &Power,
        impact: &Impact,
        reroll_up_to: u8,
    ) -> [u16; Impact::MAX_DAMAGE] {
        let mut rolled = [0; Impact::MAX_DAMAGE];
        for (amount, damage) in rolled.iter_mut().zip(&impact.damage) {
            if damage.when.admits(strike.circumstances) {
                let throw = Throw {
                    damage_type: Some(damage.kind),
                    doubled: strike.critical && impact.save.is_none(),
                    reroll_up_to,
                    ..Throw::new(Purpose::Damage, &power.action.name)
                };
                *amount = self.amount(strike.user, &damage.amount.dice, throw);
            }
        }
        rolled
    }

    /// Adds what features and a rider put on top of a hit.
    fn add_extra_damage(&mut self, strike: &Strike, weapons_own: DamageType, wounds: &mut Wounds) {
        let user = strike.user;
        for place in 0.. {
            let Some(influence) = self.fight.influences(user).nth(place) else { break };
            let Modifier::ExtraDamage { dice, kind, when, once_per_turn } = influence.modifier else { continue };
            let (spent, mark) = (&mut self.fight.state.turn.spent_once, (user, place as u8));
            if !when.admits(strike.circumstances)
                || (*once_per_turn && (spent.contains(&mark) || spent.try_push(mark).is_err()))
            {
                continue;
            }
            let kind = kind.unwrap_or(weapons_own);
            let throw = Throw {
                damage_type: Some(kind),
                doubled: strike.critical,
                ..Throw::new(Purpose::Damage, influence.name)
            };
            wounds.add(kind, self.amount(user, dice, throw));
        }
        let Some(rider) = strike.rider.map(|rider| self.fight.power(user, rider)) else { return };
        let victim = &self.fight.sheet(strike.target).creature;
        for impact in rider.action.impacts.iter().filter(|impact| impact.only.admits(victim)) {
            let rolled = self.roll_damage(strike, rider, impact, 0);
            impact.damage.iter().zip(rolled).for_each(|(damage, amount)| wounds.add(damage.kind, amount));
        }
    }

    fn effect(&mut self, strike: &Strike, power: &Power, effect: &Effect, dealt_before: u16) {
        let (Strike { user, target, .. }, name) = (*strike, &power.action.name);
        if self.fight.state.present.contains(target) == (*effect == Effect::Revive) {
            return;
        }
        match effect {
            Effect::Heal(amount) => {
                let rolled = if self.fight.is_under(target, &Modifier::MaximumHealing) {
                    amount.dice.max().clamp(0, u16::MAX.into()) as u16
                } else {
                    self.amount(user, &amount.dice, Throw::new(Purpose::Healing, name))
                };
                self.heal(target, rolled.saturating_add(self.fight.healing_bonus(user, power)), name);
            }
            Effect::TemporaryHitPoints(amount) if !self.fight.sheet(target).is_swarm => {
                let offered = self.amount(user, &amount.dice, Throw::new(Purpose::Healing, name));
                let held = &mut self.fight.actor_mut(target).vitals.temporary_hit_points;
                *held = offered.max(*held);
                let amount = *held;
                self.emit(|fight| Event::TemporaryHitPoints { creature: fight.name(target), amount });
            }
            Effect::TemporaryHitPoints(_) => {}
            Effect::Stabilize => self.stabilize(target),
            Effect::Cure(conditions) => {
                let worst = (*conditions & self.fight.actor(target).conditions)
                    .iter()
                    .max_by_key(|&condition| Condition::HELPLESS.contains(condition));
                self.end_where(|fight, lasting| {
                    lasting.bearer == target
                        && worst.is_some_and(|worst| fight.status(lasting).conditions.contains(worst))
                });
                // No status holds a creature prone.
                if worst == Some(Condition::Prone) && self.fight.state.able.contains(target) {
                    self.stand_up(target, 0);
                }
            }
            Effect::Revive if self.fight.maximum(target) > 0 && self.fight.life(target) == Life::Dead => {
                self.fight.actor_mut(target).vitals.life = Life::Stable;
                self.heal(target, 1, name);
                self.settle_near(target, self.fight.actor(target).square, Displacement::Pushed);
            }
            Effect::Revive => {}
            Effect::KnockProne => self.knock_prone(target),
            Effect::Push(feet) => self.push_away(target, self.fight.space(user), *feet),
            Effect::DrainMaximum => self.drain(target, dealt_before),
            Effect::Destroy(most) => {
                if self.fight.sheet(target).creature.challenge.is_some_and(|challenge| challenge <= *most) {
                    self.die_of(target, Death::Destroyed);
                }
            }
            Effect::ExtraAction => self.fight.state.turn.actions = self.fight.state.turn.actions.saturating_add(1),
            Effect::HalveDamage => self.amend_hit(|strike| strike.halved = true),
            _ => {} // UNFINISHED
        }
    }

    pub(super) fn stand_up(&mut self, who: CreatureId, feet: Feet) {
        self.fight.actor_mut(who).flags -= Flag::Prone;
        self.refresh(who);
        self.emit(|fight| Event::StoodUp { creature: fight.name(who), feet });
    }

    pub(super) fn knock_prone(&mut self, who: CreatureId) {
        let immune = self.fight.sheet(who).is_immune_to(Condition::Prone);
        if !immune && self.fight.actor_mut(who).flags.insert(Flag::Prone) {
            self.emit(|fight| Event::KnockedProne { creature: fight.name(who) });
            self.refresh(who);
        }
    }
}

/// The save against an impact, with what kind of thing it is against.
pub(super) fn peril_of(power: &Power, impact: &Impact, save: Save) -> Peril {
    let conditions = impact.status.as_ref().map_or(EnumSet::empty(), |status| status.conditions);
    let poisons = conditions.contains(Condition::Poisoned)
        || impact.damage.iter().any(|damage| damage.kind == DamageType::Poison);
    let against = holding([
        (
            Circumstance::AgainstMagic,
            power.properties.contains(Property::Spell)
                || (power.action.attack.is_none() && power.properties.contains(Property::Magical)),
        ),
        (Circumstance::AgainstFear, conditions.contains(Condition::Frightened)),
        (Circumstance::AgainstCharm, conditions.contains(Condition::Charmed)),
        (Circumstance::AgainstPoison, poisons),
        (Circumstance::AgainstTurning, impact.status.iter().any(|status| status.modifiers.contains(&Modifier::Turned))),
    ]);
    Peril { against, ..Peril::new(save.ability, save.dc.unwrap_or(0).into()) }
}

impl Fight<'_> {
    /// What a healer's features add to a spell.
    pub(crate) fn healing_bonus(&self, user: CreatureId, power: &Power) -> u16 {
        let level = power.action.spell.as_ref().map_or(0, |spell| spell.level.max(power.action.slot));
        let bonuses = self.influences(user).map(|influence| match *influence.modifier {
            Modifier::HealingBonus(bonus) if level > 0 => u16::from(bonus) + u16::from(level),
            _ => 0,
        });
        bonuses.sum()
    }
}
