//! Statuses: putting them on, timing them, ending them, and what follows from them.

use enumset::EnumSet;
use rules::{Duration, Ending, Impact, Later, Modifier, ModifierKind, Status, base_and_variant};

use super::impact::peril_of;
use crate::lasting::{Expiry, Lasting, Origin, Phase};
use crate::task::Task;
use crate::{ActionId, CreatureId, Event, Fight, Power, Referee};

impl<'a> Referee<'_, 'a> {
    /// Puts a status on a creature. The same status from the same source starts afresh, unless it stacks.
    pub(super) fn inflict(&mut self, source: CreatureId, bearer: CreatureId, origin: Origin) {
        let Some(mut lasting) = self.fight.new_lasting(source, bearer, origin) else { return };
        let fight = &*self.fight;
        let (status, name) = (fight.status(&lasting), fight.status_name(&lasting));
        let is_same = |old: &&Lasting| {
            (old.bearer, old.source) == (bearer, source)
                && matches!(old.origin, Origin::Sustained(_)) == matches!(origin, Origin::Sustained(_))
                && base_and_variant(fight.status_name(old)).0 == base_and_variant(name).0
                && fight.status(old).conditions == status.conditions
                && fight
                    .status(old)
                    .modifiers
                    .iter()
                    .map(Modifier::kind)
                    .eq(status.modifiers.iter().map(Modifier::kind))
        };
        let mut same = fight.state.lasting.iter().filter(is_same);
        let renewed = same.nth(usize::from(status.stacks.saturating_sub(1))).copied();
        match renewed {
            // What hangs on the old status stays, and a second failed save still counts the first.
            Some(old)
                if old.origin == origin
                    && !fight.does(&old, ModifierKind::Form | ModifierKind::Decoys | ModifierKind::Doubles) =>
            {
                (lasting.serial, lasting.count) = (old.serial, old.count);
                self.fight.state.lasting.retain(|other| other.serial != old.serial);
            }
            Some(old) => self.end_status(old.serial),
            None => {}
        }
        self.fight.state.next_serial = self.fight.state.next_serial.wrapping_add(1);
        for modifier in &status.modifiers {
            match modifier {
                Modifier::Form(name) if !self.take_form(&lasting, name) => return,
                Modifier::Swallowed { .. } => self.fight.put(bearer, self.fight.actor(source).square),
                _ => {}
            }
        }
        // Taking a form may have cost the source the form whose action this is.
        if origin.action().is_some_and(|action| self.fight.sheet_with(source, action).find(action).is_none()) {
            return;
        }
        self.fight.state.lasting.push(lasting);
        if !matches!(origin, Origin::Mastery(_)) {
            self.emit(|fight| Event::StatusGained {
                creature: fight.name(bearer),
                status: name.to_owned(),
                conditions: status.conditions,
            });
        }
        self.refresh_for(bearer, status);
    }

    fn refresh_for(&mut self, bearer: CreatureId, status: &Status) {
        self.refresh(bearer);
        if status.modifiers.iter().any(|modifier| modifier.kind() == ModifierKind::Aura) {
            self.refresh_auras();
        }
    }

    #[inline]
    pub(super) fn end_where(&mut self, ends: impl Fn(&Fight<'a>, &Lasting) -> bool) {
        // One ending can bring on others, so each search starts over.
        while let Some(index) = self.fight.state.lasting.iter().position(|lasting| ends(self.fight, lasting)) {
            self.end_at(index);
        }
    }

    pub(super) fn end_status(&mut self, serial: u16) {
        self.end_where(|_, lasting| lasting.serial == serial);
    }

    fn end_at(&mut self, index: usize) {
        let lasting = self.fight.state.lasting.remove(index);
        let (Lasting { serial, bearer, .. }, status) = (lasting, self.fight.status(&lasting));
        // What a mastery leaves is so brief that its end is told as it begins.
        if self.fight.in_play().contains(bearer) && !matches!(lasting.origin, Origin::Mastery(_)) {
            self.emit(|fight| Event::StatusEnded {
                creature: fight.name(bearer),
                status: fight.status_name(&lasting).to_owned(),
                conditions: fight.borne_by(bearer).fold(status.conditions, |rid, it| rid - fight.status(it).conditions),
            });
            self.come_due(&lasting, Later::Ends);
        }
        if matches!(lasting.origin, Origin::Sustained(_)) {
            self.lift_zone(serial);
            self.dismiss(serial);
            self.end_where(|_, other| other.parent == Some(serial));
        }
        if bearer != lasting.source {
            self.end_where(|fight, other| {
                (other.bearer, other.origin.action()) == (lasting.source, lasting.origin.action())
                    && fight.status(other).ends_on.contains(Ending::VictimFreed)
            });
        }
        self.leave_form(bearer, serial);
        self.refresh_for(bearer, status);
    }

    #[inline]
    pub(super) fn end_on(&mut self, who: CreatureId, ending: Ending) {
        if self.fight.figure(who).endings.contains(ending) {
            self.end_each_on(who, ending);
        }
    }

    #[inline(never)]
    fn end_each_on(&mut self, who: CreatureId, ending: Ending) {
        self.end_where(|fight, lasting| lasting.bearer == who && fight.status(lasting).ends_on.contains(ending));
    }

    /// Ends what an action sustains, if that serves only once.
    pub(super) fn spring(&mut self, who: CreatureId, keeper: ActionId) {
        self.end_where(|fight, lasting| {
            (lasting.bearer, lasting.origin) == (who, Origin::Sustained(keeper))
                && fight.status(lasting).ends_on.contains(Ending::Sprung)
        });
    }

    /// Statuses go with the fight, but one whose end exhausts its bearer must still be paid for.
    pub(super) fn end_what_exhausts(&mut self) -> bool {
        let exhausts = |fight: &Fight<'_>, lasting: &Lasting| {
            let Origin::Sustained(action) = lasting.origin else { return false };
            let mut impacts = fight.action(lasting.source, action).impacts.iter();
            impacts.any(|impact| impact.later == Some(Later::Ends) && impact.effects.contains(&rules::Effect::Exhaust))
        };
        self.end_where(exhausts);
        !self.fight.state.stack.is_empty()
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
    #[inline]
    pub(super) fn pass_time(&mut self, who: CreatureId, phase: Phase) {
        let mut is_up = false;
        for expiry in self.fight.state.lasting.iter_mut().filter_map(|lasting| lasting.expiry.as_mut()) {
            if (expiry.whose, expiry.phase) == (who, phase) {
                expiry.remaining = expiry.remaining.saturating_sub(1);
            }
            is_up |= expiry.remaining == 0;
        }
        if !is_up {
            return;
        }
        self.end_where(|_, lasting| lasting.expiry.is_some_and(|expiry| expiry.remaining == 0));
    }

    /// Has a creature save again against each of its statuses that ends so.
    #[inline]
    pub(super) fn repeat_saves(&mut self, who: CreatureId, ending: Ending) {
        if !self.fight.figure(who).endings.contains(ending) {
            return;
        }
        self.for_each_lasting(|referee, lasting| {
            if lasting.bearer == who && referee.fight.status(lasting).ends_on.contains(ending) {
                referee.push(Task::RepeatSave { serial: lasting.serial });
            }
        });
    }

    /// Goes through the statuses from the newest, so that the tasks pushed for the oldest are done first.
    /// `work` must not end any.
    #[inline]
    pub(super) fn for_each_lasting(&mut self, mut work: impl FnMut(&mut Self, &Lasting)) {
        for index in (0..self.fight.state.lasting.len()).rev() {
            let lasting = self.fight.state.lasting[index];
            work(self, &lasting);
        }
    }

    pub(super) fn repeat_save(&mut self, serial: u16) {
        let Some(&lasting) = self.fight.lasting(serial) else { return };
        let (Lasting { source, bearer, .. }, Origin::Impact { action, index }) = (lasting, lasting.origin) else {
            return;
        };
        let power = self.fight.power(source, action);
        let impact = &power.action.impacts[usize::from(index)];
        let Some(save) = impact.save else { return };
        let mut peril = peril_of(source, power, impact, save);
        let is_in_sight = || self.fight.state.present.contains(source) && self.fight.sees(bearer, source);
        peril.trial.luck = save.repeated_with.filter(|_| is_in_sight());
        if self.saving_throw(bearer, peril) {
            if save.then_immune {
                self.fight.inure(bearer, source, power);
            }
            self.end_status(serial);
        } else if self.fight.lasting(serial).is_some() {
            let failures = self.count_against(serial);
            self.come_due(&lasting, Later::FailsAgain(failures));
        }
    }

    /// Counts one more failed save or lost decoy, and returns how many there now are.
    pub(super) fn count_against(&mut self, serial: u16) -> u8 {
        let found = self.fight.state.lasting.iter_mut().find(|lasting| lasting.serial == serial);
        found.map_or(0, |lasting| {
            lasting.count = lasting.count.saturating_add(1);
            lasting.count
        })
    }
}

impl Fight<'_> {
    /// A status as it would begin now. `None` if it cannot take hold.
    fn new_lasting(&self, source: CreatureId, bearer: CreatureId, origin: Origin) -> Option<Lasting> {
        let power = match origin.action() {
            Some(action) => Some(self.sheet_with(source, action).find(action)?),
            None => None,
        };
        // What a granted action or a zone does ends with the status that keeps it up.
        let keeper = power.and_then(|power| power.granted_by.or(power.action.zone.map(|_| power.id)));
        let parent = keeper.map(Origin::Sustained).filter(|&keeper| keeper != origin);
        let parent = parent.and_then(|keeper| self.borne_by(source).find(|lasting| lasting.origin == keeper));
        let is_aftermath = matches!(origin, Origin::Impact { action, index }
            if self.action(source, action).impacts[usize::from(index)].later == Some(Later::Ends));
        let mut lasting = Lasting {
            serial: self.state.next_serial,
            bearer,
            source,
            origin,
            expiry: None,
            concentration: !is_aftermath && power.is_some_and(|power| power.action.concentration),
            muted: false,
            anchor: self.actor(bearer).square,
            parent: parent.map(|parent| parent.serial),
            count: 0,
        };
        let status = self.status(&lasting);
        let binds = self.does(&lasting, ModifierKind::Swallowed | ModifierKind::Clinging);
        let needs_source =
            lasting.concentration || binds || self.is_hold(&lasting) || status.ends_on.contains(Ending::UserFalls);
        let is_apart =
            binds && (source == bearer || !self.state.present.contains(source) || !self.state.present.contains(bearer));
        if !self.in_play().contains(bearer)
            || !status.conditions.is_disjoint(self.defenses(bearer).condition_immunities)
            || (needs_source && !self.state.able.contains(source))
            || is_apart
        {
            return None;
        }
        let end_of_next = |whose: CreatureId| Expiry {
            whose,
            phase: Phase::End,
            remaining: 1 + u16::from(self.state.turn.is_of(whose)),
        };
        lasting.expiry = match status.lasts {
            Duration::Fight => None,
            Duration::Rounds(remaining) => Some(Expiry { whose: source, phase: Phase::Start, remaining }),
            Duration::StartOfTargetsNextTurn => Some(Expiry { whose: bearer, phase: Phase::Start, remaining: 1 }),
            Duration::EndOfUsersNextTurn => Some(end_of_next(source)),
            Duration::EndOfTargetsNextTurn => Some(end_of_next(bearer)),
        };
        Some(lasting)
    }

    /// Whether all that a power could do is leave statuses that its user has left already, to end at the same time.
    pub(crate) fn only_repeats(&self, user: CreatureId, power: &Power, target: CreatureId) -> bool {
        let repeats = |(impact, index): (&Impact, u8)| {
            let origin = Origin::Impact { action: power.id, index };
            let is_as_long =
                |old: &Lasting| self.new_lasting(user, target, origin).is_some_and(|new| new.expiry == old.expiry);
            impact.damage.is_empty()
                && impact.effects.is_empty()
                && impact.status.as_ref().is_some_and(|status| status.stacks < 2)
                && self.borne_by(target).any(|old| (old.source, old.origin) == (user, origin) && is_as_long(old))
        };
        !power.action.impacts.is_empty() && power.action.impacts.iter().zip(0..).all(repeats)
    }
}
