//! What instant effects are worth, and what a power goes on giving its user.

use rules::{Condition, Cost, Effect, Ending, Life, Maneuver, Pool, Property, Recovery, Trigger};

use super::USUAL_HIT_CHANCE;
use super::boon::{ADVANTAGE, Boon};
use super::survey::{Survey, greater, lesser};
use super::thrift::slot_worth;
use crate::lasting::Lasting;
use crate::{CreatureId, CreatureSet, Power, Rectangle};

impl Survey<'_, '_> {
    /// What an effect is worth to its target.
    pub fn effect_worth(&self, power: &Power, effect: &Effect, target: CreatureId) -> f32 {
        let (fight, actor) = (self.fight, self.fight.actor(target));
        let might = fight.measure(target).might;
        let for_a_while = |boon: Boon| self.boon_worth(power, &boon, target, 2.0);
        let death = || match self.friends.contains(target) {
            true => self.cost_of_blow(fight.hit_points(target).into(), target),
            false => self.wound_worth(f32::INFINITY, target),
        };
        match *effect {
            Effect::Heal(ref amount) => self.healing_worth(amount.dice.mean() as f32 + power.ploy.extra, target),
            Effect::TemporaryHitPoints(ref amount) => {
                self.padding_worth(amount.dice.mean() as f32 - f32::from(actor.vitals.temporary_hit_points), target)
            }
            Effect::RaiseMaximum(ref amount) => {
                let more = amount.dice.mean() as f32 - f32::from(actor.vitals.bolstered);
                if actor.vitals.hit_points == 0 {
                    self.healing_worth(more, target)
                } else {
                    self.padding_worth(more, target)
                }
            }
            Effect::Stabilize => self.stabilizing_worth(target),
            Effect::Cure(conditions) => {
                let cured = fight.borne_by(target).filter(|it| !fight.status(it).conditions.is_disjoint(conditions));
                cured.map(|lasting| self.relief(lasting)).fold(0.0, greater)
            }
            Effect::LiftCurses => fight
                .borne_by(target)
                .filter(|lasting| fight.is_curse(lasting))
                .map(|lasting| self.relief(lasting))
                .sum(),
            Effect::Restore => 0.3 * f32::from(actor.vitals.drained) + 0.2 * might * f32::from(actor.vitals.exhaustion),
            Effect::Revive if actor.vitals.life == Life::Dead => 100.0 + 10.0 * might,
            Effect::KnockProne if !actor.conditions.contains(Condition::Prone) => {
                0.5 * for_a_while(Boon::of_conditions(Condition::Prone.into())) - 0.5
            }
            Effect::Push(_) | Effect::Pull(_) => -0.03 * might,
            Effect::Fling(feet) => -0.03 * might - 0.25 * f32::from(feet),
            Effect::Afflict(_) => -0.2 * might,
            Effect::Search => {
                let hidden = (self.prey & fight.state.hiding).filter(|foe| fight.actor(foe).is_hidden_from(target));
                hidden.iter().map(|foe| ADVANTAGE * fight.measure(foe).might).sum()
            }
            // It runs only from a fight that is about to kill it.
            Effect::Withdraw if target == self.me && fight.hit_points(target) <= fight.maximum(target) / 4 => {
                2.0 * might
            }
            Effect::Withdraw => -death(),
            Effect::DrainMaximum => -0.2 * power.mean_damage,
            Effect::Sap(ref amount) => -0.1 * might * amount.dice.mean() as f32,
            Effect::Exhaust => -0.3 * might,
            Effect::Siphon(percent) => -0.005 * f32::from(percent) * power.mean_damage,
            Effect::Kill | Effect::DropToZero => -death(),
            Effect::Destroy(most) if fight.sheet(target).creature.challenge.is_some_and(|own| own <= most) => -death(),
            // The first of them only makes up for the action that it takes.
            Effect::ExtraAction if power.action.cost == Cost::Action => 0.6 * self.sheet.playbook.measure.at_will,
            Effect::ExtraAction if self.could_use_another_action() => {
                lesser(self.sheet.playbook.measure.at_will, self.theirs.hit_points)
            }
            Effect::Dispel => {
                let is_spell =
                    |it: &&Lasting| it.origin.action().is_some_and(|id| fight.action(it.source, id).spell.is_some());
                0.8 * fight.borne_by(target).filter(is_spell).map(|lasting| self.relief(lasting)).sum::<f32>()
            }
            Effect::BreakConcentration if fight.concentration(target).is_some() => -self.exchange * might,
            // A form may be too big for the only door.
            Effect::Revert if actor.form.is_some() && target == self.me && fight.is_stalled() => might,
            Effect::Revert if actor.form.is_some() => {
                let gain = fight.own_sheet(target).playbook.measure.might - might;
                gain * self.rounds - 0.5 * self.exchange * f32::from(fight.hit_points(target))
            }
            Effect::Maneuver(maneuver) => self.maneuver_worth(maneuver, target),
            Effect::RegainSlot(level) if fight.is_short_of(target, level) => slot_worth(level),
            Effect::RegainUses { ref counter, count } => {
                let own = fight.own_sheet(target);
                let place =
                    own.powers().iter().find(|it| it.action.counter_name() == Some(counter)).and_then(|it| it.counter);
                let is_dry =
                    place.is_some_and(|it| fight.uses_left(target, it) == 0 && own.counters[it].1 != Recovery::Turn);
                if is_dry { 0.15 * might * f32::from(count) } else { 0.0 }
            }
            Effect::Summon { ref creature, count } => {
                let Some((_, called)) = self.sheet.companion(creature, false) else { return 0.0 };
                let dealt = called.playbook.measure.might * greater(self.rounds - 0.7, 0.1);
                let soaked = lesser(called.creature.hit_points.into(), 0.2 * self.theirs.might * self.rounds);
                // A crowd gets in its own way.
                let worth = f32::from(count).powf(0.8) * (0.7 * dealt + 0.4 * self.exchange * soaked);
                if fight.allies(self.me).contains(target) { worth } else { -worth }
            }
            Effect::Duplicate => 0.7 * might * self.rounds,
            Effect::Redirect => -0.3 * fight.measure(target).blow,
            Effect::Forgo(dice) => self.wound_worth(3.5 * f32::from(dice), target),
            Effect::Split(least) if fight.hit_points(target) >= least => might,
            // These answer an attack or a spell, and are weighed against it.
            Effect::HalveDamage | Effect::Soften(_) | Effect::Spoil(_) | Effect::Counter | Effect::Interrupt => 0.0,
            // Those beside it strike as it goes.
            Effect::Flee => {
                let beside = fight.overlapping(self.friends & fight.state.able, fight.space(target).grown(1));
                let blows: f32 = beside.iter().map(|friend| USUAL_HIT_CHANCE * fight.measure(friend).blow).sum();
                if fight.has_reaction(target) { -0.03 * might - blows } else { 0.0 }
            }
            Effect::Revive
            | Effect::KnockProne
            | Effect::Destroy(_)
            | Effect::ExtraAction
            | Effect::BreakConcentration
            | Effect::Revert
            | Effect::RegainSlot(_)
            | Effect::Split(_) => 0.0,
        }
    }

    /// What it is worth to its bearer to be rid of a status. It is negative if the status helps.
    pub fn relief(&self, lasting: &Lasting) -> f32 {
        let (fight, bearer) = (self.fight, lasting.bearer);
        let measure = fight.measure(bearer);
        let (boon, source) = (fight.boon_of(lasting), fight.measure(lasting.source));
        let hindrance = -(boon.attacks * measure.by_attacks + boon.spells * (1.0 - measure.by_attacks));
        let stuck = if measure.fights_close { -0.2 * boon.mobility } else { 0.0 };
        let each_round = measure.might * (hindrance + stuck - 0.5 * boon.guard) - self.exchange * boon.mending;
        // Whatever a caster keeps up beyond the status itself, such as an aura, goes with it.
        let kept_up = if lasting.source == bearer && lasting.concentration { 0.5 * source.might } else { 0.0 };
        let rounds = if fight.status(lasting).ends_on.contains(Ending::Save) { 1.3 } else { boon.rounds };
        (each_round - kept_up) * lesser(rounds, self.rounds)
    }

    fn could_use_another_action(&self) -> bool {
        let (fight, sheet) = (self.fight, self.sheet);
        let range = match sheet.playbook.measure.fights_close {
            true => sheet.reach.unwrap_or(0) + fight.movement_left(),
            false => 60,
        };
        let attacks = sheet.attacks.iter().map(|&attack| sheet.power(attack));
        let can_hurt = |foe: CreatureId| attacks.clone().any(|attack| self.worth(self.here, attack, foe) > 0.0);
        !fight.has_attack_left(self.me)
            && self
                .prey
                .iter()
                .any(|foe| fight.hit_points(foe) > 0 && fight.is_near(self.here, foe, range) && can_hurt(foe))
    }

    fn maneuver_worth(&self, maneuver: Maneuver, who: CreatureId) -> f32 {
        let (fight, measure) = (self.fight, self.fight.measure(who));
        let threat = || self.beside.iter().map(|foe| fight.measure(foe).might).sum::<f32>();
        let peril = if self.wounded.contains(who) { 1.0 } else { 0.4 };
        match maneuver {
            Maneuver::Dodge => ADVANTAGE * self.exchange * peril * lesser(threat(), 2.0 * self.pressure_on(who)),
            Maneuver::Disengage if !measure.fights_close && !fight.state.turn.disengaged => 0.2 * peril * threat(),
            Maneuver::Dash if fight.state.turn.actions > 0 && measure.fights_close => {
                let gap = self.prey.iter().map(|foe| fight.distance(who, foe)).min().unwrap_or(0).saturating_sub(5);
                let closes = (1..=fight.actor(who).speed).contains(&gap.saturating_sub(fight.movement_left()));
                if closes { 0.7 * measure.at_will } else { 0.0 }
            }
            Maneuver::Hide if !fight.state.hiding.contains(who) && fight.clear_viewers(who).is_empty() => {
                ADVANTAGE * measure.might
            }
            Maneuver::Disengage | Maneuver::Dash | Maneuver::Hide => 0.0,
        }
    }

    pub fn stabilizing_worth(&self, target: CreatureId) -> f32 {
        match self.fight.life(target) {
            Life::Dying { failures, .. } => {
                (1.5 * self.fight.measure(target).might + 2.0) * (0.25 + f32::from(failures).powi(2))
            }
            _ => 0.0,
        }
    }

    fn healing_worth(&self, amount: f32, target: CreatureId) -> f32 {
        let fight = self.fight;
        let (hit_points, maximum) = (f32::from(fight.hit_points(target)), f32::from(fight.maximum(target)));
        if amount <= 0.0 || !self.wounded.contains(target) || !fight.can_be_healed(target) {
            0.0
        } else if hit_points == 0.0 {
            let back_in = fight.measure(target).might * lesser(self.rounds, 2.5);
            15.0 + self.stabilizing_worth(target) + back_in + 0.3 * lesser(amount, maximum)
        } else {
            // Healing is worth little until it may keep someone on their feet.
            let at_risk = lesser(self.pressure_on(target) * self.rounds / hit_points, 1.0);
            lesser(amount, maximum - hit_points) * (0.4 + 1.2 * at_risk) * (1.0 - hit_points / maximum).powi(2)
        }
    }

    fn padding_worth(&self, amount: f32, target: CreatureId) -> f32 {
        0.6 * self.exchange * lesser(greater(amount, 0.0), self.pressure_on(target) * self.rounds)
    }

    /// What a pool is worth, shared among those that it catches. `each` is the worth of overcoming one.
    pub fn pool_worth(&self, pool: &Pool, caught: CreatureSet, each: impl Fn(CreatureId) -> f32) -> f32 {
        let fight = self.fight;
        let (Pool::Overcomes(amount) | Pool::HealsToHalf(amount)) = pool;
        let (mut waiting, mut left, mut worth) = (caught, amount.dice.mean() as f32, 0.0);
        while let Some(target) = waiting.iter().min_by_key(|&target| fight.hit_points(target)) {
            waiting.set(target, false);
            let hit_points = f32::from(fight.hit_points(target));
            match pool {
                Pool::Overcomes(_) if hit_points > left => break,
                Pool::Overcomes(_) if each(target) != 0.0 => {
                    left -= hit_points;
                    worth += each(target);
                }
                Pool::Overcomes(_) => {}
                Pool::HealsToHalf(_) => {
                    let share = lesser(greater(f32::from(fight.maximum(target) / 2) - hit_points, 0.0), left);
                    left -= share;
                    worth += self.healing_worth(share, target);
                }
            }
        }
        worth
    }

    /// What a power is worth to its user, whatever befalls its targets.
    #[inline(always)]
    pub fn own_worth(&self, from: Rectangle, power: &Power) -> f32 {
        if power.ploy.concerns_user { self.worth_to_user(from, power) } else { 0.0 }
    }

    fn worth_to_user(&self, from: Rectangle, power: &Power) -> f32 {
        let ploy = &power.ploy;
        let on_user = ploy.clauses.iter().filter(|clause| clause.on_user).map(|clause| {
            let damage = clause.mean_damage;
            let harm = if damage > 0.0 { self.cost_of_blow(damage, self.me) } else { 0.0 };
            clause.share * (self.clause_worth(power, clause, self.me, 1.0) - harm)
        });
        let Some(boon) = &ploy.sustained else { return on_user.sum() };
        let granted = self.sheet.granted_by(power).map_or(0.0, |granted| self.granted_worth(from, power, granted));
        on_user.sum::<f32>() + self.boon_worth(power, boon, self.me, boon.rounds) + granted
    }

    /// What it is worth to have a power for as long as the one that grants it lasts.
    fn granted_worth(&self, from: Rectangle, parent: &Power, power: &Power) -> f32 {
        let (fight, measure) = (self.fight, &self.sheet.playbook.measure);
        let foes = self.prey - self.dormant;
        let rounds = lesser(self.rounds, parent.ploy.sustained.map_or(1.0, |boon| boon.rounds));
        let sum_over = |among: CreatureSet| {
            let mut sum = 0.0;
            self.worths(from, power, among, |_, worth| sum += worth);
            sum
        };
        let around = |feet| sum_over(foes.filter(|foe| from.feet_to(fight.space(foe)) <= feet + fight.movement_left()));
        let typical = || match power.action.target {
            _ if power.ploy.helps => sum_over(self.wounded | CreatureSet::only(self.me)),
            rules::Target::Area(_) => sum_over(foes.iter().take(2).collect()),
            _ => f32::from(power.picks()) * sum_over(foes.first().into_iter().collect()),
        };
        let later =
            rounds - if parent.ploy.clauses.is_empty() && parent.action.cost != Cost::Action { 0.0 } else { 1.0 };
        match (power.action.trigger, power.action.cost) {
            _ if power.properties.contains(Property::OneAtATime) => 0.0,
            _ if power.properties.contains(Property::MovesZone) => 0.3 * later * typical(),
            (None, _) if power.range <= 5 && !measure.fights_close && self.beside.is_empty() && !power.ploy.helps => {
                0.0
            }
            (None, Cost::Action | Cost::Attack) => later * greater(typical() * power.ploy.blows - measure.at_will, 0.0),
            (None, _) => 0.85 * later * typical(),
            _ if let Some(radius) = power.aura_radius() => 0.5 * rounds * around(radius),
            (Some(Trigger::Hits | Trigger::Lands | Trigger::LandsWithin(_)), _) => {
                let is_once = parent.action.sustains.as_ref().is_some_and(|it| it.ends_on.contains(Ending::Hits));
                typical() * if is_once { 0.85 } else { USUAL_HIT_CHANCE * measure.swings * rounds }
            }
            (Some(Trigger::TurnStarts | Trigger::TurnEnds), _) => 0.6 * rounds * typical(),
            (Some(_), _) => rounds * typical() * if self.beside.is_empty() { 0.25 } else { 0.6 },
        }
    }
}

impl crate::Fight<'_> {
    /// What a status that is in force does for its bearer.
    pub(super) fn boon_of(&self, lasting: &Lasting) -> Boon {
        let known = match lasting.origin {
            crate::lasting::Origin::Impact { action, index } => {
                let mut clauses = self.power(lasting.source, action).ploy.clauses.iter();
                clauses.find(|clause| clause.impact == Some(index.into())).and_then(|clause| clause.boon)
            }
            crate::lasting::Origin::Sustained(action) => self.power(lasting.source, action).ploy.sustained,
            _ => None,
        };
        known.unwrap_or_else(|| Boon::of(self.status(lasting)))
    }

    /// Whether a creature has spent all its slots of a level.
    fn is_short_of(&self, who: CreatureId, level: u8) -> bool {
        let creature = &self.own_sheet(who).creature;
        creature.slots(level) > 0 && self.actor(who).vitals.slots_left(creature, level) == 0
    }
}
