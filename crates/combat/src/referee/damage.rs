//! Taking damage.

use arrayvec::ArrayVec;
use enumset::EnumSet;
use rules::{Ability, Condition, DamageType, Ending, Life, Modifier, ModifierKind, Nature, Property};

use super::rolls::Peril;
use crate::actor::Flag;
use crate::moment::MomentKind;
use crate::task::Task;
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

    pub fn take_off(&mut self, kind: DamageType, amount: u16) {
        self.0.iter_mut().filter(|(own, _)| *own == kind).for_each(|(_, sum)| *sum = sum.saturating_sub(amount));
    }
}

/// How damage arrives.
#[derive(Debug, Clone, Copy)]
pub(super) struct Blow {
    pub from: CreatureId,
    pub properties: EnumSet<Property>,
    pub is_spell: bool,
    pub melee: bool,
    pub critical: bool,
    pub halved: bool,
    pub softened: u16,
    /// It knocks out instead of killing.
    pub merciful: bool,
    /// The damage past 0 hit points that an earlier part of the same hit dealt, if it got that far.
    pub overkill: Option<u16>,
}

impl Blow {
    /// Harm that is no hit and no spell.
    pub fn plain(from: CreatureId) -> Self {
        Self {
            from,
            properties: EnumSet::empty(),
            is_spell: false,
            melee: false,
            critical: false,
            halved: false,
            softened: 0,
            merciful: false,
            overkill: None,
        }
    }
}

/// What a blow did.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Harm {
    /// The damage taken, which counts temporary hit points lost and overkill.
    pub amount: u16,
    pub overkill: Option<u16>,
    pub felled: bool,
}

/// What gets through a creature's defenses.
#[derive(Debug, Clone, Copy, Default)]
struct Taken {
    amount: u16,
    kinds: EnumSet<DamageType>,
    adjustments: EnumSet<Adjustment>,
}

impl Referee<'_, '_> {
    pub(super) fn wound(&mut self, who: CreatureId, wounds: &Wounds, mut blow: Blow) -> Harm {
        let passing = ModifierKind::SharesDamage | ModifierKind::Bonded | ModifierKind::Absorbs;
        let is_unusual = self.fight.may_be_under(who, passing | ModifierKind::Dampens);
        if is_unusual {
            blow.softened = blow.softened.saturating_add(self.dampen(who, wounds));
        }
        let mut taken = self.after_defenses(who, wounds, blow);
        let shield = is_unusual.then(|| self.share_out_damage(who, &mut taken)).flatten();
        let harm = self.suffer(who, taken, blow);
        if is_unusual {
            let relayed = Blow { critical: false, merciful: false, overkill: None, ..blow };
            if let Some((other, amount)) = shield.filter(|&(other, _)| self.fight.in_play().contains(other)) {
                self.suffer(other, Taken { amount, adjustments: EnumSet::empty(), ..taken }, relayed);
            }
            self.absorb(who, wounds);
        }
        if self.fight.in_play().contains(who) {
            if self.fight.listeners(MomentKind::Subjected).contains(who) {
                self.trigger(who, Moment::Subjected(wounds.0.iter().map(|&(kind, _)| kind).collect()), blow.from);
            }
            let listeners = self.fight.listeners(MomentKind::Bloodied) | self.fight.listeners(MomentKind::FoeEndsTurn);
            if listeners.contains(who) {
                self.feel_wounds(who, wounds, harm, blow);
            }
            if harm.amount > 0 && blow.from != who {
                self.trigger(who, Moment::Hurt, blow.from);
            }
        }
        harm
    }

    /// Tells a creature that has just become bloodied, and keeps count of what maims it.
    #[inline(never)]
    fn feel_wounds(&mut self, who: CreatureId, wounds: &Wounds, harm: Harm, blow: Blow) {
        let half = self.fight.maximum(who) / 2;
        if self.fight.is_bloodied(who) && self.fight.hit_points(who).saturating_add(harm.amount) > half {
            self.trigger(who, Moment::Bloodied, blow.from);
        }
        let sheet = self.fight.sheet(who);
        for &id in &sheet.triggered {
            if let Some(rules::Trigger::Maimed { by, damage }) = sheet.power(id).action.trigger {
                let part = Wounds(wounds.0.iter().copied().filter(|&(kind, _)| kind == by).collect());
                self.tally_reaches(who, self.after_defenses(who, &part, blow).amount, damage);
            }
        }
    }

    /// What is taken off the first damage of its type in a turn.
    fn dampen(&mut self, who: CreatureId, wounds: &Wounds) -> u16 {
        let found = self.fight.influences_of(who, ModifierKind::Dampens).find_map(|it| match it.modifier {
            Modifier::Dampens { dice, kind } if wounds.0.iter().any(|(dealt, _)| dealt == kind) => {
                Some((dice, it.name))
            }
            _ => None,
        });
        let (spent, mark) = (&mut self.fight.state.turn.spent_once, (who, u8::MAX));
        let unspent = found.filter(|_| !spent.contains(&mark) && spent.try_push(mark).is_ok());
        unspent.map_or(0, |(dice, name)| self.amount(who, dice, super::rolls::Throw::new(Purpose::Reduction, name)))
    }

    /// Whoever takes some of a creature's damage with it, or for it, and how much.
    fn share_out_damage(&self, who: CreatureId, taken: &mut Taken) -> Option<(CreatureId, u16)> {
        let held = self.fight.fastened_on(who).first().filter(|_| self.fight.is_under(who, ModifierKind::SharesDamage));
        let shared = held.map(|held| {
            let passed = taken.amount / 2;
            taken.amount -= passed;
            (held, passed)
        });
        let bonded = || self.fight.influence(who, ModifierKind::Bonded).map(|bond| (bond.source, taken.amount));
        shared.or_else(bonded).filter(|&(other, amount)| other != who && amount > 0)
    }

    fn absorb(&mut self, who: CreatureId, wounds: &Wounds) {
        for &(kind, amount) in &wounds.0 {
            let absorbs = |modifier: &Modifier| *modifier == Modifier::Absorbs(kind);
            let found = self.fight.influences_of(who, ModifierKind::Absorbs).find(|it| absorbs(it.modifier));
            if let Some(influence) = found.filter(|_| self.fight.life(who) == Life::Up) {
                self.heal(who, amount, influence.name);
            }
        }
    }

    /// Temporary hit points go first, then a form's, then the creature's own.
    fn suffer(&mut self, who: CreatureId, taken: Taken, blow: Blow) -> Harm {
        let Taken { amount, kinds, mut adjustments } = taken;
        let actor = self.fight.actor_mut(who);
        let absorbed = amount.min(actor.vitals.temporary_hit_points);
        actor.vitals.temporary_hit_points -= absorbed;
        let mut left = amount - absorbed;
        if let Some(borrowed) = actor.form.as_mut().and_then(|form| form.hit_points.as_mut()) {
            let lost = left.min(*borrowed);
            (*borrowed, left) = (*borrowed - lost, left - lost);
            if *borrowed == 0 {
                self.revert(who);
            }
        }
        let actor = self.fight.actor_mut(who);
        let lost = left.min(actor.vitals.hit_points);
        actor.vitals.hit_points -= lost;
        actor.damage_taken = actor.damage_taken.saturating_add(lost);
        if absorbed > 0 {
            adjustments |= Adjustment::Absorbed;
        }
        self.emit(|fight| Event::Damaged {
            creature: fight.name(who),
            by: Some(fight.name(blow.from)),
            amount,
            adjustments,
            hit_points: fight.hit_points(who),
            maximum: fight.maximum(who),
        });
        if amount == 0 {
            return Harm::default();
        }

        self.take_note_of_damage(who, amount, kinds, blow.from);
        let overkill = (self.fight.hit_points(who) == 0 && left > 0)
            .then(|| (left - lost).saturating_add(blow.overkill.unwrap_or(0)));
        let felled = overkill.is_some_and(|overkill| self.reach_zero(who, amount, kinds, overkill, blow));
        self.end_on(who, Ending::Damage);
        self.repeat_saves(who, Ending::SaveOnDamage);
        if self.fight.concentration(who).is_some() {
            self.push(Task::KeepConcentration {
                who,
                dc: (amount / 2).clamp(10, self.fight.rules().highest_concentration_dc),
            });
        }
        Harm { amount, overkill: overkill.filter(|_| self.fight.hit_points(who) == 0), felled }
    }

    /// What damage does besides taking hit points: it stops regeneration, takes heads, and upsets stomachs.
    #[inline]
    fn take_note_of_damage(&mut self, who: CreatureId, amount: u16, kinds: EnumSet<DamageType>, from: CreatureId) {
        self.fight.actor_mut(who).flags |= Flag::Stirred;
        let is_ordinary = !self.fight.may_be_under(who, ModifierKind::Regeneration | ModifierKind::Heads);
        if is_ordinary && self.fight.digest.enclosed.is_empty() {
            return;
        }
        let stops = |modifier: &Modifier| matches!(modifier, Modifier::Regeneration { stopped_by, .. } if !stopped_by.is_disjoint(kinds));
        if self.fight.influences_of(who, ModifierKind::Regeneration).any(|influence| stops(influence.modifier)) {
            self.fight.actor_mut(who).flags |= Flag::RegenerationStopped;
        }
        if let Some(heads) = self.fight.influence(who, ModifierKind::Heads)
            && let Modifier::Heads { severed_by, .. } = *heads.modifier
        {
            if kinds.contains(DamageType::Fire) {
                self.fight.actor_mut(who).flags |= Flag::Cauterized;
            }
            if self.tally_reaches(who, amount, severed_by) {
                self.sever_head(who, heads.name);
            }
        } else if let Some(gullet) = self.fight.influence(from, ModifierKind::Swallowed)
            && let Modifier::Swallowed { expelled_by: Some(threshold), dc } = *gullet.modifier
            && gullet.source == who
            && self.tally_reaches(who, amount, threshold)
        {
            self.push(Task::Retch { who, dc });
        }
    }

    /// Adds to the damage that a creature has taken this turn. Returns whether that has just reached `threshold`.
    fn tally_reaches(&mut self, who: CreatureId, amount: u16, threshold: u16) -> bool {
        let tallies = &mut self.fight.state.turn.tallies;
        let place = tallies.iter().position(|&(other, _)| other == who);
        let before = place.map_or(0, |place| tallies.swap_remove(place).1);
        let total = before.saturating_add(amount);
        tallies.try_push((who, total)).is_ok() && before < threshold && total >= threshold
    }

    fn sever_head(&mut self, who: CreatureId, feature: &str) {
        let heads = &mut self.fight.actor_mut(who).heads;
        (heads.gained, heads.severed) = (heads.gained.saturating_sub(1), heads.severed.saturating_add(1));
        self.announce(who, feature, Intervention::LosesHead);
        if self.fight.heads(who) == Some(0) {
            self.die_of(who, Death::Wounds);
        }
    }

    pub(super) fn retch(&mut self, who: CreatureId, dc: u8) {
        if self.fight.in_play().contains(who) && !self.saving_throw(who, Peril::new(Ability::Constitution, dc.into())) {
            self.end_where(|fight, lasting| lasting.source == who && fight.does(lasting, ModifierKind::Swallowed));
        }
    }

    /// Halving comes first, then any flat reduction, then resistance and vulnerability.
    fn after_defenses(&self, who: CreatureId, wounds: &Wounds, blow: Blow) -> Taken {
        let mut defenses = self.fight.defenses(who);
        if self.fight.has(who, Condition::Petrified) {
            defenses.resistances = EnumSet::all();
            if self.fight.rules().petrified_ignores_poison_damage {
                defenses.immunities |= DamageType::Poison;
            }
        }
        if self.fight.is_in_zone(self.fight.space(who), Nature::Silent) {
            defenses.immunities |= DamageType::Thunder;
        }
        let mut reduction = blow.softened;
        let kinds = ModifierKind::ReduceDamage | ModifierKind::ResistsSpells | ModifierKind::Absorbs;
        for influence in self.fight.influences_of(who, kinds) {
            match *influence.modifier {
                Modifier::ReduceDamage(amount) => reduction = reduction.saturating_add(amount),
                Modifier::ResistsSpells if blow.is_spell => defenses.resistances = EnumSet::all(),
                Modifier::Absorbs(kind) => defenses.immunities |= kind,
                _ => {}
            }
        }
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
            if through != amount || reduced > 0 || through == 0 {
                let is_immune = defenses.share_taken(kind, blow.properties) == 0.0;
                let adjustments = [
                    (Adjustment::Reduced, reduced > 0),
                    (Adjustment::Immune, is_immune),
                    (Adjustment::Resisted, through < amount && !is_immune),
                    (Adjustment::Vulnerable, through > amount),
                ];
                taken.adjustments.extend(adjustments.into_iter().filter(|&(_, applies)| applies).map(|(it, _)| it));
            }
            if through > 0 {
                taken.amount = taken.amount.saturating_add(through);
                taken.kinds |= kind;
            }
        }
        taken
    }

    pub(super) fn keep_concentration(&mut self, who: CreatureId, dc: u16) {
        let mut peril = Peril { purpose: Purpose::Concentration, ..Peril::new(Ability::Constitution, dc) };
        peril.trial.tests |= rules::Test::Concentration;
        let is_safe = |lasting: &crate::lasting::Lasting| {
            lasting.origin.action().is_some_and(|id| self.fight.power(who, id).properties.contains(Property::Unshaken))
        };
        if self.fight.concentration(who).is_some()
            && !self.fight.kept_up(who).is_some_and(is_safe)
            && !self.saving_throw(who, peril)
        {
            self.break_concentration(who);
        }
    }
}
