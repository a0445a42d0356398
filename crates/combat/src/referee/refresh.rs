//! Working out afresh what follows from a creature's vitals and statuses.

use enumset::{EnumSet, enum_set};
use rules::{Circumstance, Condition, Ending, Exhaustion, Feet, Life, Modifier, ModifierKind, Status};

use crate::actor::Flag;
use crate::lasting::{Lasting, Origin};
use crate::{CreatureId, Displacement, Fight, Referee};

/// A status with one of these cannot outlast its source.
const TIED_TO_SOURCE: EnumSet<ModifierKind> = enum_set!(
    ModifierKind::Swallowed
        | ModifierKind::Clinging
        | ModifierKind::Dominated
        | ModifierKind::Lured
        | ModifierKind::Bonded
);

impl Referee<'_, '_> {
    /// Works out a creature's conditions, Armor Class and speed afresh, and ends what it can no longer keep up.
    pub(super) fn refresh(&mut self, who: CreatureId) {
        self.mute_repeats(who);
        let was_enclosed = self.fight.digest.enclosed.contains(who);
        self.fight.summarize(who);
        let fight = &*self.fight;
        let (conditions, life) = (fight.conditions_now(who), fight.life(who));
        let kinds = ModifierKind::ArmorClass | ModifierKind::BaseArmorClass | ModifierKind::LeastArmorClass;
        let armor = fight.influences_of(who, kinds);
        let armor_class = fight.sheet(who).creature.armor_class_with(armor.map(|influence| influence.modifier));
        let speed = fight.speed_now(who, conditions);
        let in_play = life != Life::Dead && !fight.state.departed.contains(who);
        let enclosed = fight.digest.enclosed.contains(who);
        let conscious = in_play && !conditions.contains(Condition::Incapacitated);
        let able = conscious && !fight.is_under(who, ModifierKind::Away);
        // A sleeping monster has still to be dealt with, but monsters leave a sleeping or an enslaved hero be.
        let is_out = fight.is_hero(who)
            && (conditions.contains(Condition::Unconscious)
                || !fight.digest.for_party.contains(who) && fight.digest.with_party.contains(who));
        let standing = in_play
            && matches!(life, Life::Up | Life::Regenerating)
            && !is_out
            && !conditions.contains(Condition::Petrified);

        let actor = self.fight.actor_mut(who);
        (actor.conditions, actor.armor_class, actor.speed) = (conditions, armor_class, speed);
        if conditions.contains(Condition::Prone) {
            actor.flags |= Flag::Prone;
        }
        if speed == 0 || !able {
            actor.flags -= Flag::Dodging;
        }
        self.fight.note_sight(who);
        let state = &mut self.fight.state;
        let comes_to = able && !state.able.contains(who);
        state.present.set(who, in_play && !enclosed);
        state.able.set(who, able);
        state.standing.set(who, standing);
        state.dying.set(who, in_play && matches!(life, Life::Dying { .. }));
        if state.turn.is_of(who) {
            self.curb_turn();
        }
        if was_enclosed && in_play && !enclosed {
            self.settle_near(who, self.fight.actor(who).square, Displacement::Pushed);
        }
        if !conscious {
            self.break_concentration(who);
        }
        if !able {
            self.drop_readied(who);
        }
        if !in_play || enclosed {
            self.fight.state.hiding.set(who, false);
        }
        if !self.fight.state.lasting.is_empty() && (comes_to || !able || enclosed) {
            self.end_what_it_cannot_keep(who, conscious);
        }
    }

    fn end_what_it_cannot_keep(&mut self, who: CreatureId, conscious: bool) {
        self.end_where(|fight, lasting| {
            let (able, in_play) = (fight.state.able.contains(who), fight.in_play().contains(who));
            let ends_on = fight.status(lasting).ends_on;
            // Only what has swallowed a creature can hold it while it is off the map.
            let loses_hold = fight.is_hold(lasting)
                && !fight.does(lasting, ModifierKind::Swallowed)
                && fight.digest.enclosed.contains(who);
            // Whoever was dragging it lets go as it comes to.
            let is_let_go = able && lasting.origin == Origin::Grapple && fight.allies(who).contains(lasting.source);
            let as_bearer = || !in_play || loses_hold || is_let_go || (!conscious && ends_on.contains(Ending::Falls));
            let as_source = || {
                loses_hold
                    || (!able && fight.is_hold(lasting))
                    || (!conscious && ends_on.contains(Ending::UserFalls))
                    || (!fight.state.present.contains(who)
                        && fight.does(lasting, ModifierKind::Swallowed | ModifierKind::Clinging))
                    || (!in_play && fight.does(lasting, TIED_TO_SOURCE))
            };
            (lasting.bearer == who && as_bearer()) || (lasting.source == who && as_source())
        });
    }

    /// Refreshes those whose numbers an aura may change, after someone has moved or an aura has come or gone.
    #[inline]
    pub(crate) fn refresh_auras(&mut self) {
        let kinds = self.fight.digest.radiated.kinds;
        let numbers = ModifierKind::ArmorClass
            | ModifierKind::Speed
            | ModifierKind::Pace
            | ModifierKind::Limits
            | ModifierKind::Gifts;
        if !kinds.is_disjoint(numbers) {
            self.fight.state.present.iter().for_each(|who| self.refresh(who));
        } else if kinds.contains(ModifierKind::Defenses) {
            (self.fight.state.present & self.fight.state.affected).iter().for_each(|who| self.refresh(who));
        }
    }

    /// Of the statuses of one name on a creature, only the first changes its numbers, unless each is its source's own.
    fn mute_repeats(&mut self, who: CreatureId) {
        let mut affected = false;
        for index in 0..self.fight.state.lasting.len() {
            let fight = &*self.fight;
            let (earlier, lasting) = (&fight.state.lasting[..index], &fight.state.lasting[index]);
            if lasting.bearer == who {
                let repeats = |other: &Lasting| {
                    other.bearer == who
                        && other.source != lasting.source
                        && !is_its_sources_own(fight.status(lasting))
                        && fight.status_name(other) == fight.status_name(lasting)
                };
                self.fight.state.lasting[index].muted = earlier.iter().any(repeats);
                affected = true;
            }
        }
        self.fight.state.affected.set(who, affected);
    }
}

/// Whether a status is in force beside another creature's of the same name: a hunter's mark, or a stirge that clings.
fn is_its_sources_own(status: &Status) -> bool {
    let is_personal = |it: &Modifier| *it == Modifier::Clinging || it.gate().all.contains(Circumstance::Source);
    status.stacks > 0 || status.modifiers.iter().any(is_personal)
}

impl Fight<'_> {
    fn conditions_now(&self, who: CreatureId) -> EnumSet<Condition> {
        let vitals = &self.actor(who).vitals;
        let mut conditions = self.borne_by(who).fold(EnumSet::empty(), |all, it| all | self.status(it).conditions);
        if !conditions.is_empty() {
            conditions -= self.defenses(who).condition_immunities;
        }
        for (condition, holds) in [
            (Condition::Unconscious, vitals.life != Life::Up),
            (Condition::Prone, self.is(who, Flag::Prone)),
            (Condition::Exhaustion, vitals.exhaustion > 0),
        ] {
            if holds {
                conditions |= condition;
            }
        }
        Condition::with_implied(conditions)
    }

    fn speed_now(&self, who: CreatureId, conditions: EnumSet<Condition>) -> Feet {
        const FASTEST: u32 = 1_000;
        let (mut speed, mut percent) = (self.sheet(who).creature.speed.over_land(), 100);
        for influence in self.influences_of(who, ModifierKind::Speed | ModifierKind::Pace) {
            match *influence.modifier {
                Modifier::Speed(change) => speed = speed.saturating_add_signed(change),
                Modifier::Pace(pace) => percent = (percent * u32::from(pace) / 100).min(FASTEST),
                _ => {}
            }
        }
        let speed = (u32::from(speed) * percent / 100).min(FASTEST) as Feet;
        let rules = self.rules();
        let holding = if rules.stunned_can_move { conditions - Condition::Stunned } else { conditions };
        match self.actor(who).vitals.exhaustion {
            _ if !holding.is_disjoint(Condition::IMMOBILE) || self.digest.enclosed.contains(who) => 0,
            levels if rules.exhaustion == Exhaustion::Penalties => speed.saturating_sub(5 * Feet::from(levels)),
            0 | 1 => speed,
            2..5 => speed / 2,
            _ => 0,
        }
    }
}
