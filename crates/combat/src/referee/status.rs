//! Statuses: putting them on, timing them, ending them, and what follows from them.

use enumset::EnumSet;
use rules::{Condition, Duration, Ending, Life, Modifier};

use super::impact::peril_of;
use crate::state::{Expiry, Flag, Lasting, Origin, Phase};
use crate::{CreatureId, Event, Fight, Referee};

impl<'a> Referee<'_, 'a> {
    /// Puts a status on a creature. The same status from the same source starts afresh.
    pub(super) fn inflict(&mut self, source: CreatureId, bearer: CreatureId, origin: Origin) {
        let fight = &*self.fight;
        let mut lasting = Lasting {
            serial: fight.state.next_serial,
            bearer,
            source,
            origin,
            expiry: None,
            concentration: origin.action().is_some_and(|action| fight.action(source, action).concentration),
            muted: false,
            anchor: fight.actor(bearer).square,
        };
        let (status, name) = (fight.status(&lasting), fight.status_name(&lasting));
        let needs_source = lasting.concentration || fight.is_hold(&lasting);
        if !fight.state.present.contains(bearer)
            || !status.conditions.is_disjoint(fight.sheet(bearer).creature.defenses.condition_immunities)
            || (needs_source && !fight.state.able.contains(source))
        {
            return;
        }
        let turn = &fight.state.turn;
        let end_of_next =
            |whose: CreatureId| Expiry { whose, phase: Phase::End, remaining: 1 + u16::from(turn.is_of(whose)) };
        lasting.expiry = match status.lasts {
            Duration::Fight => None,
            Duration::Rounds(remaining) => Some(Expiry { whose: source, phase: Phase::Start, remaining }),
            Duration::StartOfTargetsNextTurn => Some(Expiry { whose: bearer, phase: Phase::Start, remaining: 1 }),
            Duration::EndOfUsersNextTurn => Some(end_of_next(source)),
            Duration::EndOfTargetsNextTurn => Some(end_of_next(bearer)),
        };
        let renews = |old: &Lasting| {
            (old.bearer, old.source) == (bearer, source)
                && fight.status_name(old) == name
                && fight.status(old).conditions == status.conditions
        };
        match fight.state.lasting.iter().position(renews) {
            Some(old) => self.fight.state.lasting[old] = lasting,
            None => self.fight.state.lasting.push(lasting),
        }
        self.fight.state.next_serial = lasting.serial.wrapping_add(1);
        self.emit(|fight| Event::StatusGained {
            creature: fight.name(bearer),
            status: name.to_owned(),
            conditions: status.conditions,
        });
        self.refresh(bearer);
    }

    #[inline]
    pub(super) fn end_where(&mut self, ends: impl Fn(&Fight<'a>, &Lasting) -> bool) {
        // One ending can bring on others, so each search starts over.
        while let Some(index) = self.fight.state.lasting.iter().position(|lasting| ends(self.fight, lasting)) {
            let lasting = self.fight.state.lasting.remove(index);
            if self.fight.state.present.contains(lasting.bearer) {
                let status = self.fight.status_name(&lasting);
                self.emit(|fight| Event::StatusEnded {
                    creature: fight.name(lasting.bearer),
                    status: status.to_owned(),
                    conditions: fight
                        .borne_by(lasting.bearer)
                        .fold(fight.status(&lasting).conditions, |rid, other| rid - fight.status(other).conditions),
                });
            }
            self.refresh(lasting.bearer);
        }
    }

    #[inline]
    pub(super) fn end_on(&mut self, who: CreatureId, ending: Ending) {
        if self.fight.state.affected.contains(who) {
            self.end_where(|fight, lasting| lasting.bearer == who && fight.status(lasting).ends_on.contains(ending));
        }
    }

    pub(super) fn release(&mut self, who: CreatureId) {
        self.end_where(|fight, lasting| lasting.source == who && fight.is_hold(lasting));
    }

    pub(super) fn break_concentration(&mut self, who: CreatureId) {
        if let Some(spell) = self.fight.held_spell(who) {
            self.drop_readied(who);
            self.emit(|fight| Event::StatusEnded {
                creature: fight.name(who),
                status: spell.name.clone(),
                conditions: EnumSet::empty(),
            });
        }
        self.end_where(|_, lasting| lasting.concentration && lasting.source == who);
    }

    /// Counts down the statuses that are timed by this phase of this creature's turn.
    pub(super) fn pass_time(&mut self, who: CreatureId, phase: Phase) {
        for expiry in self.fight.state.lasting.iter_mut().filter_map(|lasting| lasting.expiry.as_mut()) {
            if (expiry.whose, expiry.phase) == (who, phase) {
                expiry.remaining = expiry.remaining.saturating_sub(1);
            }
        }
        self.end_where(|_, lasting| lasting.expiry.is_some_and(|expiry| expiry.remaining == 0));
    }

    pub(super) fn repeat_save(&mut self, serial: u16) {
        let Some(&lasting) = self.fight.state.lasting.iter().find(|lasting| lasting.serial == serial) else { return };
        let Origin::Impact { action, index } = lasting.origin else { return };
        let power = self.fight.power(lasting.source, action);
        let impact = &power.action.impacts[usize::from(index)];
        let Some(save) = impact.save else { return };
        if self.saving_throw(lasting.bearer, peril_of(power, impact, save)) {
            if save.then_immune {
                self.fight.actor_mut(lasting.bearer).inured_to.insert(lasting.source);
            }
            self.end_where(|_, other| other.serial == serial);
        }
    }

    /// Works out a creature's conditions, Armor Class and speed afresh, and ends what it can no longer keep up.
    pub(super) fn refresh(&mut self, who: CreatureId) {
        self.mute_repeats(who);
        let fight = &*self.fight;
        let (creature, vitals) = (&fight.sheet(who).creature, &fight.actor(who).vitals);
        let mut conditions =
            fight.borne_by(who).fold(EnumSet::empty(), |all, lasting| all | fight.status(lasting).conditions);
        for (condition, holds) in [
            (Condition::Unconscious, vitals.life != Life::Up),
            (Condition::Prone, fight.is(who, Flag::Prone)),
            (Condition::Exhaustion, vitals.exhaustion > 0),
        ] {
            if holds {
                conditions |= condition;
            }
        }
        let conditions = Condition::with_implied(conditions);
        let modifiers = || fight.influences(who).map(|influence| influence.modifier);
        let armor_class = creature.armor_class_with(modifiers());
        let speed = modifiers().fold(creature.speed.over_land(), |speed, modifier| match *modifier {
            Modifier::Speed(change) => speed.saturating_add_signed(change),
            _ => speed,
        });
        let speed = match vitals.exhaustion {
            _ if !conditions.is_disjoint(Condition::IMMOBILE) => 0,
            0 | 1 => speed,
            2..5 => speed / 2,
            _ => 0,
        };
        let present = vitals.life != Life::Dead && !fight.state.departed.contains(who);
        let able = present && !conditions.contains(Condition::Incapacitated);
        // A sleeping monster has still to be dealt with, but monsters leave a sleeping hero be.
        let out_cold = fight.is_hero(who) && conditions.contains(Condition::Unconscious);
        let standing = present
            && matches!(vitals.life, Life::Up | Life::Regenerating)
            && !out_cold
            && !conditions.contains(Condition::Petrified);
        let dying = present && matches!(vitals.life, Life::Dying { .. });

        let actor = self.fight.actor_mut(who);
        (actor.conditions, actor.armor_class, actor.speed) = (conditions, armor_class, speed);
        if conditions.contains(Condition::Prone) {
            actor.flags |= Flag::Prone;
        }
        if speed == 0 || !able {
            actor.flags -= Flag::Dodging;
        }
        let state = &mut self.fight.state;
        let comes_to = able && !state.able.contains(who);
        state.present.set(who, present);
        state.able.set(who, able);
        state.standing.set(who, standing);
        state.dying.set(who, dying);
        if comes_to {
            // Whoever was dragging it lets go.
            self.end_where(|fight, lasting| {
                (lasting.bearer, lasting.origin) == (who, Origin::Grapple) && fight.allies(who).contains(lasting.source)
            });
        }
        if !able {
            self.break_concentration(who);
            self.drop_readied(who);
            self.release(who);
        }
        if !present {
            self.fight.state.hiding.set(who, false);
            self.end_where(|_, lasting| lasting.bearer == who);
        }
    }

    /// Of the statuses of one name on a creature, only the first changes its numbers.
    fn mute_repeats(&mut self, who: CreatureId) {
        let mut affected = false;
        for index in 0..self.fight.state.lasting.len() {
            let fight = &*self.fight;
            let (earlier, lasting) = (&fight.state.lasting[..index], &fight.state.lasting[index]);
            if lasting.bearer == who {
                let repeats = |other: &Lasting| {
                    other.bearer == who
                        && other.source != lasting.source
                        && fight.status_name(other) == fight.status_name(lasting)
                };
                self.fight.state.lasting[index].muted = earlier.iter().any(repeats);
                affected = true;
            }
        }
        self.fight.state.affected.set(who, affected);
    }
}
