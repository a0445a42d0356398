//! Dropping to 0 hit points, death saves, and death.

use enumset::EnumSet;
use rules::{Ability, DamageType, Life, Modifier, ModifierKind, Test};

use super::damage::Blow;
use super::rolls::Peril;
use crate::actor::Flag;
use crate::edge::Trial;
use crate::{CreatureId, Death, Event, Intervention, Moment, Purpose, Referee};

const DEATH_SAVE_DC: u16 = 10;

impl Referee<'_, '_> {
    /// What becomes of a creature that damage has left at 0 hit points. Returns whether it has just gone down.
    pub(super) fn reach_zero(
        &mut self,
        who: CreatureId,
        amount: u16,
        kinds: EnumSet<DamageType>,
        overkill: u16,
        blow: Blow,
    ) -> bool {
        let massive = overkill >= self.fight.maximum(who);
        match self.fight.life(who) {
            Life::Up if self.stays_up(who, amount, kinds, massive, blow) => {
                let actor = self.fight.actor_mut(who);
                (actor.vitals.hit_points, actor.damage_taken) = (1, actor.damage_taken.saturating_sub(1));
                if let Some(rally) = self.fight.influence(who, ModifierKind::Rallies)
                    && let Modifier::Rallies(hit_points) = *rally.modifier
                {
                    self.heal(who, hit_points.saturating_sub(1), rally.name);
                }
            }
            Life::Up => {
                self.drop_to_zero(who, massive, blow.merciful);
                self.credit_felling(who, blow.from, blow.melee);
                return true;
            }
            Life::Stable if blow.merciful && self.fight.rules().knockout_hit_points > 0 && !self.fight.is_hero(who) => {
                self.leave_alive(who);
            }
            // A bite and its venom are one hit, which does not also wound the creature that it has felled.
            Life::Dying { .. } | Life::Stable if blow.overkill.is_some() && (blow.merciful || !massive) => {}
            Life::Dying { .. } | Life::Stable => self.wound_fallen(who, massive, blow),
            Life::Regenerating | Life::Dead => {}
        }
        false
    }

    fn credit_felling(&mut self, fallen: CreatureId, by: CreatureId, in_melee: bool) {
        if !self.fight.allies(by).contains(fallen) {
            self.fight.state.turn.felled |= in_melee && self.fight.state.turn.who == by;
            self.trigger(by, Moment::Fells, fallen);
        }
    }

    fn stays_up(
        &mut self,
        who: CreatureId,
        amount: u16,
        kinds: EnumSet<DamageType>,
        massive: bool,
        blow: Blow,
    ) -> bool {
        let saves = ModifierKind::Fortitude | ModifierKind::Endures;
        let attempt = self.fight.influences_of(who, saves).find_map(|influence| match *influence.modifier {
            Modifier::Fortitude { except } if except.is_disjoint(kinds) && !blow.critical => {
                Some((influence.name, amount.saturating_add(5), 0))
            }
            Modifier::Endures(dc) if !massive => {
                Some((influence.name, u16::from(dc) + 5 * u16::from(self.fight.actor(who).vitals.endured), 1))
            }
            _ => None,
        });
        if let Some((name, dc, strain)) = attempt {
            let endured = &mut self.fight.actor_mut(who).vitals.endured;
            *endured = endured.saturating_add(strain);
            if self.saving_throw(who, Peril::new(Ability::Constitution, dc)) {
                self.announce(who, name, Intervention::StaysUp);
                return true;
            }
        }
        // Only a ward against any death holds against massive damage.
        let least = if massive { u16::MAX } else { amount };
        let outlasts = |modifier: &Modifier| matches!(*modifier, Modifier::Relentless(most) if least <= most);
        self.spend(who, ModifierKind::Relentless, Intervention::StaysUp, outlasts)
    }

    /// Drops a creature to 0 hit points without damage. One in a form loses only the form.
    pub(super) fn fell(&mut self, who: CreatureId, by: CreatureId) {
        if self.fight.has_second_life(who) {
            self.revert(who);
        } else if self.fight.life(who) == Life::Up {
            let actor = self.fight.actor_mut(who);
            actor.damage_taken = actor.damage_taken.saturating_add(std::mem::take(&mut actor.vitals.hit_points));
            self.drop_to_zero(who, false, false);
            self.credit_felling(who, by, false);
        }
    }

    /// Kills a creature without damage, unless a ward against any death is spent.
    pub(super) fn slay(&mut self, who: CreatureId) {
        let wards = |modifier: &Modifier| *modifier == Modifier::Relentless(u16::MAX);
        let is_warded = self.fight.status_influences(who).any(|influence| wards(influence.modifier));
        if !is_warded || !self.spend(who, ModifierKind::Relentless, Intervention::Spared, wards) {
            self.die_of(who, Death::Slain);
        }
    }

    fn drop_to_zero(&mut self, who: CreatureId, massive: bool, merciful: bool) {
        let regenerates = self
            .fight
            .influences_of(who, ModifierKind::Regeneration)
            .any(|influence| matches!(influence.modifier, Modifier::Regeneration { from_zero: true, .. }));
        let life = match self.fight.is_hero(who) {
            _ if regenerates => Life::Regenerating,
            _ if merciful => Life::Stable,
            true if massive => return self.die_of(who, Death::MassiveDamage),
            true => Life::Dying { successes: 0, failures: 0 },
            false => return self.die_of(who, Death::Wounds),
        };
        let actor = self.fight.actor_mut(who);
        actor.vitals.life = life;
        actor.flags |= Flag::Dropped;
        self.emit(|fight| Event::Dropped { creature: fight.name(who) });
        if life == Life::Stable && self.fight.rules().knockout_hit_points > 0 {
            self.leave_alive(who);
        }
        self.refresh(who);
    }

    /// Gives back what a blow that only knocks out does not take.
    fn leave_alive(&mut self, who: CreatureId) {
        let left = self.fight.rules().knockout_hit_points;
        let actor = self.fight.actor_mut(who);
        (actor.vitals.hit_points, actor.damage_taken) = (left, actor.damage_taken.saturating_sub(left));
        self.announce(who, "a pulled blow", Intervention::KnockedOut);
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
        let failures = (failures + 1 + u8::from(blow.critical)).min(3);
        self.emit(|fight| Event::DeathSaveFailed { creature: fight.name(who), failures });
        if failures >= 3 {
            return self.die_of(who, Death::FailedSaves);
        }
        let vitals = &mut self.fight.actor_mut(who).vitals;
        (vitals.life, vitals.hours_out) = (Life::Dying { successes, failures }, 0);
        self.refresh(who);
    }

    pub(super) fn die_of(&mut self, who: CreatureId, cause: Death) {
        self.revert(who);
        let actor = self.fight.actor_mut(who);
        actor.damage_taken = actor.damage_taken.saturating_add(std::mem::take(&mut actor.vitals.hit_points));
        actor.vitals.life = Life::Dead;
        actor.flags |= Flag::Dropped;
        self.emit(|fight| Event::Died { creature: fight.name(who), cause });
        self.refresh(who);
        self.trigger(who, Moment::Dies, who);
    }

    pub(super) fn stabilize(&mut self, who: CreatureId) {
        if matches!(self.fight.life(who), Life::Dying { .. }) {
            self.fight.actor_mut(who).vitals.life = Life::Stable;
            self.emit(|fight| Event::Stabilized { creature: fight.name(who) });
            self.refresh(who);
        }
    }

    pub(super) fn death_save(&mut self, who: CreatureId) {
        let Life::Dying { mut successes, mut failures } = self.fight.life(who) else { return };
        let trial = Trial::new(Test::Save | Test::DeathSave, EnumSet::empty());
        let (rolled, roll) = self.test(who, Purpose::DeathSave, trial, 0, Some(DEATH_SAVE_DC));
        match rolled.face {
            1 => failures = (failures + 2).min(3),
            20 => successes += 1,
            _ if rolled.meets(DEATH_SAVE_DC) => successes += 1,
            _ => failures += 1,
        }
        if let Some(roll) = roll {
            self.emit(|fight| Event::DeathSave { creature: fight.name(who), roll, successes, failures });
        }
        self.fight.actor_mut(who).vitals.life = Life::Dying { successes, failures };
        if rolled.face == 20 {
            self.heal(who, 1, "a natural 20");
        } else if failures >= 3 {
            self.die_of(who, Death::FailedSaves);
        } else if successes >= 3 {
            self.stabilize(who);
        }
    }
}
