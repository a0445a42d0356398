//! Regaining hit points, and losing some of their maximum.

use rules::{Ending, Life, Modifier, ModifierKind};

use super::rolls::Throw;
use crate::task::Strike;
use crate::{CreatureId, Death, Event, Intervention, Purpose, Referee};
use crate::{Fight, Power};
use rules::Amount;

impl Referee<'_, '_> {
    /// A creature in a form heals the form.
    pub(super) fn heal(&mut self, who: CreatureId, amount: u16, source: &str) {
        let (creature, was_up) = (&self.fight.own_sheet(who).creature, self.fight.life(who) == Life::Up);
        let maximum = self.fight.maximum(who);
        let amount = if self.fight.can_be_healed(who) { amount } else { 0 };
        let actor = self.fight.actor_mut(who);
        let amount = match actor.form.as_mut().and_then(|form| form.hit_points.as_mut()) {
            Some(borrowed) => {
                let regained = amount.min(maximum - *borrowed);
                *borrowed += regained;
                regained
            }
            None => actor.vitals.heal(creature, amount),
        };
        self.report_healing(who, amount, source);
        if !was_up {
            self.refresh(who);
        }
    }

    pub(super) fn report_healing(&mut self, who: CreatureId, amount: u16, source: &str) {
        self.emit(|fight| Event::Healed {
            creature: fight.name(who),
            amount,
            source: source.to_owned(),
            hit_points: fight.hit_points(who),
            maximum: fight.maximum(who),
        });
    }

    pub(super) fn drain(&mut self, who: CreatureId, amount: u16) {
        if amount == 0 || self.fight.has_gift(who, rules::Gift::Undiminished) {
            return;
        }
        let vitals = &mut self.fight.actor_mut(who).vitals;
        vitals.drained = vitals.drained.saturating_add(amount);
        let maximum = self.fight.actor(who).vitals.maximum(&self.fight.own_sheet(who).creature);
        self.emit(|fight| Event::Drained { creature: fight.name(who), amount, maximum });
        if maximum == 0 {
            return self.die_of(who, Death::Drained);
        }
        self.cap_hit_points(who);
    }

    /// Brings hit points down to a maximum that has fallen.
    pub(super) fn cap_hit_points(&mut self, who: CreatureId) {
        let creature = &self.fight.own_sheet(who).creature;
        let vitals = &mut self.fight.actor_mut(who).vitals;
        vitals.hit_points = vitals.hit_points.min(vitals.maximum(creature).max(1));
    }

    pub(super) fn heal_by(&mut self, strike: &Strike, power: &Power, amount: &Amount) {
        let rolled = if self.fight.is_under(strike.target, ModifierKind::MaximumHealing) {
            amount.dice.max().clamp(0, u16::MAX.into()) as u16
        } else {
            self.amount(strike.user, &amount.dice, Throw::of(Purpose::Healing, power))
        };
        self.heal(
            strike.target,
            rolled.saturating_add(self.fight.healing_bonus(strike.user, power)),
            &power.action.name,
        );
        self.end_on(strike.target, Ending::Healed);
    }

    pub(super) fn grant_temporary_hit_points(&mut self, who: CreatureId, offered: u16) {
        if !self.fight.sheet(who).is_swarm {
            let held = &mut self.fight.actor_mut(who).vitals.temporary_hit_points;
            *held = offered.max(*held);
            let amount = *held;
            self.emit(|fight| Event::TemporaryHitPoints { creature: fight.name(who), amount });
        }
    }

    pub(super) fn bolster(&mut self, who: CreatureId, offered: u16, source: &str) {
        let vitals = &mut self.fight.actor_mut(who).vitals;
        let gained = offered.saturating_sub(vitals.bolstered);
        vitals.bolstered += gained;
        if gained > 0 {
            self.announce(who, source, Intervention::Bolstered);
            self.heal(who, gained, source);
        }
    }
}

impl Fight<'_> {
    /// What a healer's features add to a spell.
    pub(crate) fn healing_bonus(&self, user: CreatureId, power: &Power) -> u16 {
        let level = power.action.spell_level().unwrap_or(0);
        let bonuses = self.influences_of(user, ModifierKind::HealingBonus).map(|influence| match *influence.modifier {
            Modifier::HealingBonus(bonus) if level > 0 => u16::from(bonus) + u16::from(level),
            _ => 0,
        });
        bonuses.sum()
    }
}
