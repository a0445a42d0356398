//! Losing and regaining hit points, dropping to 0, and death.

use arrayvec::ArrayVec;
use enumset::EnumSet;
use rules::{Ability, Condition, DamageType, Ending, Life, Modifier, Property};

use super::rolls::Peril;
use crate::state::{Flag, Task};
use crate::{Adjustment, CreatureId, Death, Event, Intervention, Moment, Purpose, Referee};

/// Damage from one source, summed by type.
#[derive(Debug, Default)]
pub(super) struct Wounds(ArrayVec<(DamageType, u16), { DamageType::ALL.len() }>);

impl Wounds {
    pub fn add(&mut self, kind: DamageType, amount: u16) {
        match self.0.iter_mut().find(|(own, _)| *own == kind) {
            Some((_, sum)) => *sum = sum.saturating_add(amount),
            None if amount > 0 => self.0.push((kind, amount)),
            None => {}
        }
    }
}

/// How damage arrives.
#[derive(Debug, Clone, Copy)]
pub(super) struct Blow {
    pub properties: EnumSet<Property>,
    pub critical: bool,
    pub halved: bool,
    /// It knocks out instead of killing.
    pub merciful: bool,
    /// The damage past 0 hit points that an earlier part of the same hit dealt, if it got that far.
    pub overkill: Option<u16>,
}

/// What a blow did.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Harm {
    /// The damage taken, which counts temporary hit points lost and overkill.
    pub amount: u16,
    pub overkill: Option<u16>,
}

/// What gets through a creature's defenses.
#[derive(Debug, Default)]
struct Taken {
    amount: u16,
    kinds: EnumSet<DamageType>,
    adjustments: EnumSet<Adjustment>,
}

impl Referee<'_, '_> {
    pub(super) fn wound(&mut self, who: CreatureId, wounds: &Wounds, blow: Blow) -> Harm {
        let Taken { amount, kinds, mut adjustments } = self.after_defenses(who, wounds, blow);
        let actor = self.fight.actor_mut(who);
        let absorbed = amount.min(actor.vitals.temporary_hit_points);
        let lost = (amount - absorbed).min(actor.vitals.hit_points);
        actor.vitals.temporary_hit_points -= absorbed;
        actor.vitals.hit_points -= lost;
        actor.damage_taken = actor.damage_taken.saturating_add(lost);
        if absorbed > 0 {
            adjustments |= Adjustment::Absorbed;
        }
        self.emit(|fight| Event::Damaged {
            creature: fight.name(who),
            amount,
            adjustments,
            hit_points: fight.hit_points(who),
            maximum: fight.maximum(who),
        });
        if amount == 0 {
            return Harm::default();
        }

        let stops_regeneration = |modifier: &Modifier| matches!(modifier, Modifier::Regeneration { stopped_by, .. } if !stopped_by.is_disjoint(kinds));
        if self.fight.influences(who).any(|influence| stops_regeneration(influence.modifier)) {
            self.fight.actor_mut(who).flags |= Flag::RegenerationStopped;
        }
        let overkill = (self.fight.hit_points(who) == 0 && amount > absorbed)
            .then(|| (amount - absorbed - lost).saturating_add(blow.overkill.unwrap_or(0)));
        if let Some(overkill) = overkill {
            let massive = overkill >= self.fight.maximum(who);
            match self.fight.life(who) {
                Life::Up if self.stays_up(who, amount, kinds, blow) => {
                    let actor = self.fight.actor_mut(who);
                    (actor.vitals.hit_points, actor.damage_taken) = (1, actor.damage_taken - 1);
                }
                Life::Up => self.drop_to_zero(who, massive, blow),
                // A bite and its venom are one hit, which does not also wound the creature that it has felled.
                Life::Dying { .. } | Life::Stable if blow.overkill.is_some() && (blow.merciful || !massive) => {}
                Life::Dying { .. } | Life::Stable => self.wound_fallen(who, massive, blow),
                Life::Regenerating | Life::Dead => {}
            }
        }
        self.end_on(who, Ending::Damage);
        if self.fight.concentration(who).is_some() {
            self.push(Task::KeepConcentration { who, dc: (amount / 2).max(10) });
        }
        Harm { amount, overkill: overkill.filter(|_| self.fight.hit_points(who) == 0) }
    }

    /// Halving comes first, then any flat reduction, then resistance and vulnerability.
    fn after_defenses(&self, who: CreatureId, wounds: &Wounds, blow: Blow) -> Taken {
        let mut defenses = self.fight.sheet(who).creature.defenses;
        if self.fight.has(who, Condition::Petrified) {
            defenses.resistances = EnumSet::all();
            defenses.immunities |= DamageType::Poison;
        }
        let reductions = self.fight.influences(who).map(|influence| match *influence.modifier {
            Modifier::ReduceDamage(amount) => amount,
            _ => 0,
        });
        let mut reduction = reductions.fold(0, u16::saturating_add);
        let (mut taken, mut odd_half) = (Taken::default(), 0);
        for &(kind, mut amount) in &wounds.0 {
            if blow.halved {
                // The whole is halved, so two odd parts lose one point between them, not one each.
                let whole = amount.saturating_add(odd_half);
                (amount, odd_half) = (whole / 2, whole % 2);
                taken.adjustments |= Adjustment::Halved;
            }
            let reduced = reduction.min(amount);
            (amount, reduction) = (amount - reduced, reduction - reduced);
            let through = defenses.damage_taken(amount, kind, blow.properties);
            for (adjustment, applies) in [
                (Adjustment::Reduced, reduced > 0),
                (Adjustment::Immune, defenses.share_taken(kind, blow.properties) == 0.0),
                (Adjustment::Resisted, through < amount && defenses.share_taken(kind, blow.properties) > 0.0),
                (Adjustment::Vulnerable, through > amount),
            ] {
                if applies {
                    taken.adjustments |= adjustment;
                }
            }
            if through > 0 {
                taken.amount = taken.amount.saturating_add(through);
                taken.kinds |= kind;
            }
        }
        taken
    }

    fn stays_up(&mut self, who: CreatureId, amount: u16, kinds: EnumSet<DamageType>, blow: Blow) -> bool {
        let fortitude =
            |modifier: &Modifier| matches!(modifier, Modifier::Fortitude { except } if except.is_disjoint(kinds));
        let endures = !blow.critical
            && self.fight.influences(who).any(|influence| fortitude(influence.modifier))
            && self.saving_throw(who, Peril::new(Ability::Constitution, amount.saturating_add(5)));
        self.invoke(who, Intervention::StaysUp, |modifier| match *modifier {
            Modifier::Relentless(most) => amount <= most,
            _ => endures && fortitude(modifier),
        })
    }

    fn drop_to_zero(&mut self, who: CreatureId, massive: bool, blow: Blow) {
        let regenerates = self
            .fight
            .influences(who)
            .any(|influence| matches!(influence.modifier, Modifier::Regeneration { from_zero: true, .. }));
        let life = match self.fight.is_hero(who) {
            _ if regenerates => Life::Regenerating,
            _ if blow.merciful => Life::Stable,
            true if massive => return self.die_of(who, Death::MassiveDamage),
            true => Life::Dying { successes: 0, failures: 0 },
            false => return self.die_of(who, Death::Wounds),
        };
        let actor = self.fight.actor_mut(who);
        actor.vitals.life = life;
        actor.flags |= Flag::Dropped;
        self.emit(|fight| Event::Dropped { creature: fight.name(who) });
        self.refresh(who);
    }

    fn wound_fallen(&mut self, who: CreatureId, massive: bool, blow: Blow) {
        if !self.fight.is_hero(who) {
            return self.die_of(who, Death::Wounds);
        }
        if massive {
            return self.die_of(who, Death::MassiveDamage);
        }
        let (successes, failures) = match self.fight.life(who) {
            Life::Dying { successes, failures } => (successes, failures),
            _ => (0, 0),
        };
        let failures = failures + 1 + u8::from(blow.critical);
        self.emit(|fight| Event::DeathSaveFailed { creature: fight.name(who), failures });
        if failures >= 3 {
            return self.die_of(who, Death::FailedSaves);
        }
        self.fight.actor_mut(who).vitals.life = Life::Dying { successes, failures };
        self.refresh(who);
    }

    pub(super) fn die_of(&mut self, who: CreatureId, cause: Death) {
        let actor = self.fight.actor_mut(who);
        actor.damage_taken = actor.damage_taken.saturating_add(std::mem::take(&mut actor.vitals.hit_points));
        actor.vitals.life = Life::Dead;
        actor.flags |= Flag::Dropped;
        self.emit(|fight| Event::Died { creature: fight.name(who), cause });
        self.refresh(who);
        self.trigger_own(who, Moment::Dies, who);
    }

    pub(super) fn stabilize(&mut self, who: CreatureId) {
        if matches!(self.fight.life(who), Life::Dying { .. }) {
            self.fight.actor_mut(who).vitals.life = Life::Stable;
            self.emit(|fight| Event::Stabilized { creature: fight.name(who) });
            self.refresh(who);
        }
    }

    pub(super) fn heal(&mut self, who: CreatureId, amount: u16, source: &str) {
        let (creature, was_up) = (&self.fight.sheet(who).creature, self.fight.life(who) == Life::Up);
        let amount = if self.fight.can_be_healed(who) { amount } else { 0 };
        let amount = self.fight.actor_mut(who).vitals.heal(creature, amount);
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
        if amount == 0 {
            return;
        }
        let vitals = &mut self.fight.actor_mut(who).vitals;
        vitals.drained = vitals.drained.saturating_add(amount);
        let maximum = self.fight.maximum(who);
        self.emit(|fight| Event::Drained { creature: fight.name(who), amount, maximum });
        if maximum == 0 {
            return self.die_of(who, Death::Drained);
        }
        let hit_points = &mut self.fight.actor_mut(who).vitals.hit_points;
        *hit_points = maximum.min(*hit_points);
    }

    pub(super) fn keep_concentration(&mut self, who: CreatureId, dc: u16) {
        let peril = Peril { purpose: Purpose::Concentration, ..Peril::new(Ability::Constitution, dc) };
        if self.fight.concentration(who).is_some() && !self.saving_throw(who, peril) {
            self.break_concentration(who);
        }
    }
}
