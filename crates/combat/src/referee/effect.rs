//! What an impact does at once, besides damage.

use enumset::EnumSet;
use rules::{Ability, Amount, Condition, DamageType, DiceExpression, Effect, Feet, Life, Property};

use super::damage::{Blow, Wounds};
use super::rolls::Throw;
use crate::actor::Flag;
use crate::square::FEET_PER_SQUARE;
use crate::task::Strike;
use crate::{CreatureId, Death, Displacement, Event, Intervention, Power, Purpose, Referee};

/// The level of exhaustion that kills.
const FATAL_EXHAUSTION: u8 = 6;

impl Referee<'_, '_> {
    pub(super) fn effect(&mut self, strike: &Strike, power: &Power, effect: &Effect) {
        let (Strike { user, target, dealt, .. }, name) = (*strike, &power.action.name);
        // These do not need their target alive.
        let is_moot = match effect {
            Effect::Siphon(_) => false,
            Effect::Summon { .. } if power.properties.contains(Property::OnCorpse) => false,
            Effect::Revive => self.fight.life(target) != Life::Dead || self.fight.maximum(target) == 0,
            _ => !self.fight.in_play().contains(target),
        };
        if is_moot {
            return;
        }
        let mut roll = |amount: &Amount, purpose: Purpose| self.amount(user, &amount.dice, Throw::of(purpose, power));
        match effect {
            Effect::Heal(amount) => self.heal_by(strike, power, amount),
            Effect::TemporaryHitPoints(amount) => {
                let offered = roll(amount, Purpose::Healing);
                self.grant_temporary_hit_points(target, offered);
            }
            Effect::RaiseMaximum(amount) => {
                let offered = roll(amount, Purpose::Healing);
                self.bolster(target, offered, name);
            }
            Effect::Sap(amount) => {
                let lost = roll(amount, Purpose::Reduction);
                self.sap(target, lost, name);
            }
            Effect::Soften(amount) => {
                let less = roll(amount, Purpose::Reduction);
                self.amend_hit(|hit, _| hit.softened = hit.softened.saturating_add(less));
            }
            Effect::Spoil(amount) => {
                let less = roll(amount, Purpose::Reduction).min(100) as i16;
                self.amend_hit(|_, roll| roll.amend(-less));
            }
            Effect::HalveDamage => self.amend_hit(|hit, _| hit.halved = true),
            Effect::Stabilize => self.stabilize(target),
            Effect::Cure(conditions) => self.cure(target, *conditions),
            Effect::LiftCurses => {
                self.fight.actor_mut(target).vitals.afflictions.clear();
                self.end_where(|fight, lasting| lasting.bearer == target && fight.is_curse(lasting));
            }
            Effect::Restore => self.restore(target, name),
            Effect::Revive => {
                let eased = u8::from(self.fight.rules().revival_eases_exhaustion);
                let vitals = &mut self.fight.actor_mut(target).vitals;
                (vitals.life, vitals.exhaustion) = (Life::Stable, vitals.exhaustion.saturating_sub(eased));
                self.heal(target, 1, name);
                self.settle_near(target, self.fight.actor(target).square, Displacement::Pushed);
            }
            Effect::KnockProne => self.knock_prone(target),
            Effect::Push(feet) => {
                self.shift(target, strike.origin.unwrap_or(self.fight.space(user)), *feet, Displacement::Pushed);
            }
            Effect::Pull(feet) => self.shift(target, self.fight.space(user), *feet, Displacement::Pulled),
            Effect::DrainMaximum => self.drain(target, dealt),
            Effect::Siphon(percent) => {
                let share = u32::from(dealt) * u32::from(*percent) / 100;
                if share > 0 && self.fight.life(user) == Life::Up {
                    self.heal(user, share.try_into().unwrap_or(u16::MAX), name);
                }
            }
            Effect::Destroy(most) => {
                if self.fight.own_sheet(target).creature.challenge.is_some_and(|challenge| challenge <= *most) {
                    self.die_of(target, Death::Destroyed);
                }
            }
            Effect::Kill => self.slay(target),
            Effect::DropToZero => self.fell(target, user),
            Effect::Exhaust => self.exhaust(target, name),
            Effect::ExtraAction if self.fight.state.turn.is_of(target) => {
                let turn = &mut self.fight.state.turn;
                (turn.actions, turn.surged) = (turn.actions.saturating_add(1), true);
                turn.mundane_actions += u8::from(power.properties.contains(Property::NoMagic));
            }
            Effect::Maneuver(maneuver) if self.fight.state.turn.is_of(target) => self.carry_out(target, *maneuver),
            Effect::ExtraAction | Effect::Maneuver(_) => {}
            Effect::Counter => self.counter(user, power, target),
            Effect::Interrupt => self.interrupt(target),
            Effect::Flee => self.flee(target, user),
            Effect::Dispel => self.dispel(user, power, target),
            Effect::BreakConcentration => self.break_concentration(target),
            Effect::Revert => self.revert(target),
            Effect::RegainSlot(level) => {
                let spent = &mut self.fight.actor_mut(target).vitals.slots_spent[usize::from(level - 1)];
                *spent = spent.saturating_sub(1);
                self.announce(target, name, Intervention::Replenished);
            }
            Effect::RegainUses { counter, count } => {
                if let Some(counter) = self.fight.own_sheet(target).counter_named(counter) {
                    let spent = &mut self.fight.actor_mut(target).vitals.uses_spent[counter];
                    *spent = spent.saturating_sub(*count);
                    self.announce(target, name, Intervention::Replenished);
                }
            }
            Effect::Summon { creature, count } => self.summon(user, power, target, creature, *count),
            Effect::Split(least) => self.split(target, *least),
            Effect::Duplicate => self.duplicate(user, target),
            // It needs the attack that was missed, which the action's prompt has.
            Effect::Redirect => {}
            // The dice were taken off as the hit's damage was rolled.
            Effect::Forgo(_) => {}
            Effect::Fling(feet) => self.fling(user, target, *feet, name),
            Effect::Search => self.look_for_hiders(target),
            Effect::Withdraw => self.depart(target),
            Effect::Afflict(affliction) => {
                if self.fight.actor_mut(target).vitals.afflictions.insert(*affliction) {
                    self.announce(target, name, Intervention::Afflicted);
                }
            }
        }
    }

    fn fling(&mut self, user: CreatureId, target: CreatureId, feet: Feet, source: &str) {
        let from = self.fight.space(target).corner();
        self.shift(target, self.fight.space(user), feet, Displacement::Pushed);
        let flown = from.distance(self.fight.space(target).corner()) * FEET_PER_SQUARE;
        if (10..feet).contains(&flown) && self.fight.in_play().contains(target) {
            let (dice, kind) = (DiceExpression::new((flown / 10) as u8, 6, 0), DamageType::Bludgeoning);
            let mut wounds = Wounds::default();
            wounds.add(
                kind,
                self.amount(user, &dice, Throw { damage_type: Some(kind), ..Throw::new(Purpose::Damage, source) }),
            );
            self.wound(target, &wounds, Blow::plain(user));
        }
    }

    fn sap(&mut self, who: CreatureId, lost: u16, source: &str) {
        let strength = self.fight.sheet(who).creature.scores.score(Ability::Strength);
        let sapped = &mut self.fight.actor_mut(who).vitals.sapped;
        *sapped = sapped.saturating_add(lost.try_into().unwrap_or(u8::MAX));
        let is_spent = *sapped >= strength;
        self.announce(who, source, Intervention::Sapped);
        if is_spent {
            self.die_of(who, Death::Drained);
        }
    }

    pub(super) fn exhaust(&mut self, who: CreatureId, source: &str) {
        if self.fight.is_immune_to(who, Condition::Exhaustion) {
            return;
        }
        let rules = self.fight.rules();
        self.fight.actor_mut(who).vitals.exhaust(rules);
        self.announce(who, source, Intervention::Exhausted);
        if self.fight.actor(who).vitals.exhaustion >= FATAL_EXHAUSTION {
            return self.die_of(who, Death::Drained);
        }
        self.cap_hit_points(who);
        self.refresh(who);
    }

    fn restore(&mut self, who: CreatureId, source: &str) {
        let vitals = &mut self.fight.actor_mut(who).vitals;
        (vitals.drained, vitals.sapped, vitals.exhaustion) = (0, 0, vitals.exhaustion.saturating_sub(1));
        vitals.afflictions.clear();
        self.announce(who, source, Intervention::Restored);
        self.refresh(who);
    }

    fn cure(&mut self, who: CreatureId, conditions: EnumSet<Condition>) {
        let borne = conditions & self.fight.actor(who).conditions;
        let Some(worst) = borne.iter().max_by_key(|&condition| Condition::HELPLESS.contains(condition)) else { return };
        self.end_where(|fight, lasting| lasting.bearer == who && fight.status(lasting).conditions.contains(worst));
        // No status holds a creature prone.
        if worst == Condition::Prone && self.fight.state.able.contains(who) {
            self.stand_up(who, 0);
        }
    }

    pub(super) fn stand_up(&mut self, who: CreatureId, feet: Feet) {
        self.fight.actor_mut(who).flags -= Flag::Prone;
        self.refresh(who);
        self.emit(|fight| Event::StoodUp { creature: fight.name(who), feet });
    }

    pub(super) fn knock_prone(&mut self, who: CreatureId) {
        let immune = self.fight.is_immune_to(who, Condition::Prone);
        if !immune && self.fight.actor_mut(who).flags.insert(Flag::Prone) {
            self.emit(|fight| Event::KnockedProne { creature: fight.name(who) });
            self.refresh(who);
        }
    }
}
