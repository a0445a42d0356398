//! What an action is worth, judged from its mechanics and never from its name.
//!
//! The unit is one hit point taken from a foe. Harm to an ally is negative.

use rules::{
    Condition, Cost, Duration, Effect, Ending, Gate, Impact, Life, Modifier, Pool, Property, Save, Status, Test,
};

use crate::state::Flag;
use crate::{CreatureId, CreatureSet, Fight, Power, Prospect, Rectangle};

/// The share of attacks that land, between sides that are fairly matched.
pub(super) const USUAL_HIT_CHANCE: f32 = 0.6;
/// How many times worse it is to harm an ally than it is good to harm a foe.
const FRIENDLY_FIRE: f32 = 2.0;

/// One creature's view of the fight.
#[derive(Debug, Clone, Copy)]
pub(super) struct Appraiser<'f, 'a> {
    pub fight: &'f Fight<'a>,
    pub me: CreatureId,
    /// The foes that it would attack.
    pub prey: CreatureSet,
    /// Those of its prey who are out of the fight until they are hurt: asleep, or turned.
    pub dormant: CreatureSet,
    /// How long the fight is likely to last, up to a few rounds.
    pub rounds_left: f32,
    /// The share of its side's hit points that the rest of the fight is likely to take.
    pub danger: f32,
}

impl<'f, 'a> Appraiser<'f, 'a> {
    pub fn new(fight: &'f Fight<'a>, me: CreatureId) -> Self {
        let prey = fight.prey(me);
        let totals = |side: CreatureSet| {
            side.iter().fold((0.0, 0.0), |(hit_points, threat), who| {
                (hit_points + f32::from(fight.hit_points(who)), threat + fight.sheet(who).threat())
            })
        };
        let (their_hit_points, their_threat) = totals(prey);
        let (our_hit_points, our_threat) = totals(fight.allies(me) & fight.state.standing);
        let rounds = their_hit_points / (our_threat * USUAL_HIT_CHANCE).max(1.0);
        // Their blows thin out as they fall, unless there is only one of them.
        let thinning = 0.5 + 0.5 / prey.len().max(1) as f32;
        let danger = their_threat * 0.5 * rounds.max(1.0) * thinning / our_hit_points.max(1.0);
        let dormant = (prey & fight.state.affected)
            .filter(|foe| fight.borne_by(foe).any(|lasting| fight.status(lasting).ends_on.contains(Ending::Damage)));
        Self { fight, me, prey, dormant, rounds_left: rounds.clamp(1.0, 4.0), danger }
    }

    /// What one pick of `target` with a power is worth, from the space `from`.
    pub fn worth(&self, from: Rectangle, power: &Power, target: CreatureId) -> f32 {
        let fight = self.fight;
        let prospect = power.action.attack.map(|_| fight.prospect(self.me, from, power, target));
        let (mut damage, mut other) = (0.0, 0.0);
        for (impact, &mean) in power.action.impacts.iter().zip(&power.damage) {
            let circumstances =
                || prospect.map_or_else(|| fight.circumstances(self.me, target), |prospect| prospect.circumstances);
            let applies = impact.when == Gate::default() || impact.when.admits(circumstances());
            if !applies
                || !impact.only.admits(&fight.sheet(target).creature)
                || fight.is_immune(self.me, impact, target)
            {
                continue;
            }
            let fails = impact.save.map_or(1.0, |save| self.failure_chance(save, target));
            let on_success = if impact.save.is_some_and(|save| save.half) { 0.5 } else { 0.0 };
            damage += mean * self.share_taken(power, impact, target) * (fails + (1.0 - fails) * on_success);
            if impact.status.is_some() || !impact.effects.is_empty() {
                other += fails * self.other_worth(power, impact, target);
            }
        }
        if power.properties.contains(Property::Missile) && fight.is_under(target, rules::ModifierKind::BlocksMissiles) {
            return 0.0;
        }
        let lands = prospect.map_or(1.0, |prospect| {
            let share = power.action.impacts.first().map_or(0.0, |first| self.share_taken(power, first, target));
            damage = (damage + share * self.extra_damage(&prospect))
                * (1.0 + 0.6 * prospect.critical_chance() / prospect.hit_chance());
            prospect.hit_chance()
        });
        lands * (self.damage_worth(power, damage, target) + other)
    }

    /// What it costs this creature to take some damage, which is much more if it would fall.
    pub fn cost_of_blow(&self, damage: f32) -> f32 {
        let fells = damage >= f32::from(self.fight.hit_points(self.me));
        damage + if fells { 15.0 + self.fight.sheet(self.me).threat() } else { 0.0 }
    }

    fn failure_chance(&self, save: Save, target: CreatureId) -> f32 {
        if self.fight.fails_outright(target, save.ability) {
            return 1.0;
        }
        let needed =
            i16::from(save.dc.unwrap_or(0)) - i16::from(self.fight.sheet(target).creature.save_bonus(save.ability));
        1.0 - crate::Edge::default().chance_of(needed)
    }

    fn share_taken(&self, power: &Power, impact: &Impact, target: CreatureId) -> f32 {
        let defenses = &self.fight.sheet(target).creature.defenses;
        let shares = impact.damage.iter().map(|damage| defenses.share_taken(damage.kind, power.properties));
        shares.sum::<f32>() / impact.damage.len().max(1) as f32
    }

    fn extra_damage(&self, prospect: &Prospect) -> f32 {
        let spent = self.fight.state.turn.spent_once.iter().any(|&(who, _)| who == self.me);
        let extras = self.fight.influences(self.me).map(|influence| match influence.modifier {
            Modifier::ExtraDamage { dice, when, once_per_turn, .. }
                if when.admits(prospect.circumstances) && !(*once_per_turn && spent) =>
            {
                dice.mean() as f32
            }
            _ => 0.0,
        });
        extras.sum()
    }

    fn damage_worth(&self, power: &Power, damage: f32, target: CreatureId) -> f32 {
        let fight = self.fight;
        if damage <= 0.0 {
            return 0.0;
        }
        let hit_points = f32::from(fight.hit_points(target));
        if fight.allies(self.me).contains(target) {
            let peril = if damage >= hit_points { fight.sheet(target).threat() + 10.0 } else { 0.0 };
            return -FRIENDLY_FIRE * (damage + peril);
        }
        if !self.prey.contains(target) {
            return 0.0;
        }
        let finishing = (damage / hit_points.max(1.0)).min(1.0).powi(2) * f32::from(u8::from(hit_points > 0.0));
        // Blows on a fallen regenerator are wasted, but beat doing nothing.
        damage.min(hit_points).max(0.01)
            + finishing * fight.sheet(target).threat() * USUAL_HIT_CHANCE * self.rounds_left
            + self.regeneration_stopped(power, target)
            - (1.0 - finishing) * self.cost_of_rousing(target)
    }

    /// Sleepers are best left for last.
    fn cost_of_rousing(&self, target: CreatureId) -> f32 {
        let others_fight_on = self.dormant.contains(target) && self.dormant != self.prey;
        if others_fight_on { self.fight.sheet(target).threat() * self.rounds_left.max(2.0) } else { 0.0 }
    }

    fn regeneration_stopped(&self, power: &Power, target: CreatureId) -> f32 {
        let fight = self.fight;
        let stopped = fight.sheet(target).standing.iter().map(|standing| match standing.modifier {
            Modifier::Regeneration { amount, stopped_by, .. } if !fight.is(target, Flag::RegenerationStopped) => {
                let stops = power
                    .action
                    .impacts
                    .iter()
                    .flat_map(|impact| &impact.damage)
                    .any(|damage| stopped_by.contains(damage.kind));
                let kills = if fight.hit_points(target) < 2 * amount { 4.0 } else { 1.0 };
                f32::from(amount) * kills * f32::from(u8::from(stops))
            }
            _ => 0.0,
        });
        stopped.sum()
    }

    /// What an impact's effects and status are worth, if they take hold.
    fn other_worth(&self, power: &Power, impact: &Impact, target: CreatureId) -> f32 {
        let fight = self.fight;
        let is_ally = fight.allies(self.me).contains(target);
        let bears = fight.statuses(target).any(|name| name == power.action.name);
        let status = impact.status.as_ref().filter(|_| !bears).map_or(0.0, |status| self.status_worth(status, target));
        let effects = impact.effects.iter().map(|effect| self.effect_worth(power, effect, target));
        match status + effects.sum::<f32>() {
            benefit if is_ally && benefit < 0.0 => FRIENDLY_FIRE * benefit,
            benefit if is_ally => benefit,
            benefit if self.prey.contains(target) => -benefit,
            _ => 0.0,
        }
    }

    /// What an effect is worth to its target.
    fn effect_worth(&self, power: &Power, effect: &Effect, target: CreatureId) -> f32 {
        let fight = self.fight;
        let threat = fight.sheet(target).threat() * USUAL_HIT_CHANCE;
        match effect {
            Effect::Heal(amount) => {
                self.healing_worth(amount.dice.mean() as f32 + f32::from(fight.healing_bonus(self.me, power)), target)
            }
            Effect::TemporaryHitPoints(amount) => {
                0.5 * (amount.dice.mean() as f32 - f32::from(fight.actor(target).vitals.temporary_hit_points)).max(0.0)
            }
            Effect::Stabilize => self.stabilizing_worth(target),
            Effect::Cure(conditions) => {
                threat * hindrance(*conditions & fight.actor(target).conditions) * self.rounds_left.min(2.0)
            }
            Effect::Revive if fight.life(target) == Life::Dead => 100.0,
            Effect::KnockProne if !fight.has(target, Condition::Prone) => -1.0 - 0.2 * threat,
            Effect::Push(_) => -0.5,
            Effect::DrainMaximum => -5.0,
            Effect::Destroy(most)
                if fight.sheet(target).creature.challenge.is_some_and(|challenge| challenge <= *most) =>
            {
                -f32::from(fight.hit_points(target))
            }
            Effect::ExtraAction if self.could_use_another_action() => threat,
            _ => 0.0, // UNFINISHED
        }
    }

    fn could_use_another_action(&self) -> bool {
        let (fight, sheet) = (self.fight, self.fight.sheet(self.me));
        let range = if sheet.melee_threat >= sheet.ranged_threat {
            sheet.reach.unwrap_or(0) + fight.movement_left()
        } else {
            60
        };
        let (here, attacks) = (fight.space(self.me), sheet.attacks.iter().map(|&attack| sheet.power(attack)));
        let can_hurt = |foe: CreatureId| attacks.clone().any(|attack| self.worth(here, attack, foe) > 0.0);
        attacks.clone().all(|attack| fight.check_usable(attack).is_err())
            && self.prey.iter().any(|foe| fight.hit_points(foe) > 0 && fight.is_near(here, foe, range) && can_hurt(foe))
    }

    pub fn stabilizing_worth(&self, target: CreatureId) -> f32 {
        match self.fight.life(target) {
            Life::Dying { failures, .. } => {
                (self.fight.sheet(target).threat() + 2.0) * (0.25 + f32::from(failures).powi(2))
            }
            _ => 0.0,
        }
    }

    fn healing_worth(&self, amount: f32, target: CreatureId) -> f32 {
        let fight = self.fight;
        let (hit_points, maximum) = (f32::from(fight.hit_points(target)), f32::from(fight.maximum(target)));
        if !fight.can_be_healed(target) {
            0.0
        } else if hit_points == 0.0 {
            15.0 + self.stabilizing_worth(target)
                + fight.sheet(target).threat() * self.rounds_left.min(2.0)
                + 0.3 * amount.min(maximum)
        } else {
            // Healing is worth little until it may keep someone on their feet.
            amount.min(maximum - hit_points) * 1.6 * (1.0 - hit_points / maximum).powi(2)
        }
    }

    /// What a status is worth to its bearer.
    pub fn status_worth(&self, status: &Status, bearer: CreatureId) -> f32 {
        let fight = self.fight;
        let rounds = match status.lasts {
            Duration::Fight => self.rounds_left,
            Duration::Rounds(rounds) => self.rounds_left.min(rounds.into()),
            _ => 1.0,
        };
        let rounds = if status.ends_on.is_disjoint(Ending::Save | Ending::Attacked | Ending::Attacks) {
            rounds
        } else {
            rounds.min(1.5)
        };
        let already = hindrance(fight.actor(bearer).conditions);
        let change =
            status.modifiers.iter().map(potency).sum::<f32>() - (hindrance(status.conditions) - already).max(0.0);
        let worth = change * (1.0 - already) * fight.sheet(bearer).threat() * rounds;
        // Nothing is worse for a creature than being killed.
        worth.max(-f32::from(fight.hit_points(bearer)) - fight.sheet(bearer).threat()) * USUAL_HIT_CHANCE
    }

    /// What a pool is worth, shared among those that it catches.
    pub fn pool_worth(&self, from: Rectangle, power: &Power, pool: &Pool, caught: CreatureSet) -> f32 {
        let fight = self.fight;
        let mut waiting = caught.filter(|target| fight.can_affect(self.me, power, target));
        let (Pool::Overcomes(amount) | Pool::HealsToHalf(amount)) = pool;
        let (mut left, mut worth) = (amount.dice.mean() as f32, 0.0);
        while let Some(target) = waiting.iter().min_by_key(|&target| fight.hit_points(target)) {
            waiting.set(target, false);
            let hit_points = f32::from(fight.hit_points(target));
            match pool {
                Pool::Overcomes(_) if hit_points <= left && !fight.has(target, Condition::Unconscious) => {
                    left -= hit_points;
                    worth += 1.5 * self.worth(from, power, target);
                }
                Pool::HealsToHalf(_) if hit_points < f32::from(fight.maximum(target) / 2) => {
                    let share = (f32::from(fight.maximum(target) / 2) - hit_points).min(left);
                    left -= share;
                    worth += self.healing_worth(share, target);
                }
                _ => {}
            }
        }
        worth
    }

    /// What the status that a power sustains is worth, with the action that it grants.
    pub fn sustained_worth(&self, from: Rectangle, power: &Power) -> f32 {
        let fight = self.fight;
        let Some(status) = &power.action.sustains else { return 0.0 };
        let granted = fight
            .sheet(self.me)
            .powers()
            .get(usize::from(power.id.0) + 1)
            .filter(|next| next.granted_by == Some(power.id));
        let each_round = granted.map_or(0.0, |granted| match granted.aura_radius() {
            Some(radius) => {
                let near = self.prey.filter(|foe| fight.is_near(from, foe, radius + fight.movement_left()));
                0.6 * self.rounds_left * near.iter().map(|foe| self.worth(from, granted, foe)).sum::<f32>()
            }
            None if granted.action.cost == Cost::BonusAction => {
                (self.rounds_left - 1.0) * granted.mean_damage * USUAL_HIT_CHANCE
            }
            None => 0.0,
        });
        self.status_worth(status, self.me) + each_round
    }
}

/// The share of a creature's usefulness that these conditions take away.
fn hindrance(conditions: enumset::EnumSet<Condition>) -> f32 {
    let shares = conditions.iter().map(|condition| match condition {
        Condition::Incapacitated
        | Condition::Paralyzed
        | Condition::Petrified
        | Condition::Stunned
        | Condition::Unconscious => 1.0,
        Condition::Blinded | Condition::Restrained => 0.6,
        Condition::Frightened | Condition::Poisoned | Condition::Charmed => 0.35,
        Condition::Grappled => 0.1,
        Condition::Invisible => -0.5,
        Condition::Deafened | Condition::Exhaustion | Condition::Prone => 0.0,
    });
    shares.reduce(|a: f32, b| if a.abs() > b.abs() { a } else { b }).unwrap_or(0.0)
}

/// The share by which a modifier raises its bearer's usefulness.
fn potency(modifier: &Modifier) -> f32 {
    let weight = |on: enumset::EnumSet<Test>| {
        let each = on.iter().map(|test| match test {
            Test::Attack => 1.0,
            Test::AttackAgainst => -0.6,
            Test::Save => 0.2,
            _ => 0.04,
        });
        each.sum::<f32>()
    };
    match modifier {
        Modifier::Advantage { on, .. } => 0.35 * weight(*on),
        Modifier::Disadvantage { on, .. } => -0.35 * weight(*on),
        Modifier::RollBonus { on, dice } => dice.mean() as f32 / 20.0 / USUAL_HIT_CHANCE * weight(*on),
        Modifier::ArmorClass(bonus) => 0.04 * f32::from(*bonus),
        Modifier::ExtraDamage { .. } => 0.2,
        Modifier::Speed(change) => 0.003 * f32::from(*change),
        Modifier::Turned => -1.0,
        Modifier::NoReactions | Modifier::NoHealing => -0.03,
        _ => 0.0,
    }
}
