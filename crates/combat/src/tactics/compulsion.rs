//! Turns that leave a creature next to no choice.

use rules::{Condition, Cost, Maneuver, ModifierKind};

use super::ploy::Need;
use crate::lasting::Lasting;
use crate::{Choice, CreatureId, Fight, Power, Square, Tactic};

impl Fight<'_> {
    /// What a stunned, a turned or a lured creature does.
    #[inline]
    pub(super) fn driven(&self, me: CreatureId) -> Option<(Choice, Tactic)> {
        if !self.state.able.contains(me) {
            return Some((self.reel(me), Tactic::Reels));
        }
        if self.may_be_under(me, ModifierKind::Turned | ModifierKind::Lured) { self.run_to_or_from(me) } else { None }
    }

    /// A stunned creature stands up, and gets out of a zone or away from foes if that provokes nothing.
    #[cold]
    fn reel(&self, me: CreatureId) -> Choice {
        let away = || match self.hazard(me, self.space(me)) > 0.0 {
            true => self.best_move(me, |space| self.hazard(me, space) == 0.0),
            false if self.measure(me).fights_close => None,
            false => self.retreat(me, self.prey(me), self.movement_left()),
        };
        let away = || away().filter(|path| self.provoked_by(path).is_empty() && self.hazard_along(me, path) == 0.0);
        let stand = Some(Choice::StandUp).filter(|&stand| self.is_legal(stand));
        stand.or_else(|| away().map(Choice::Move)).unwrap_or(Choice::EndTurn)
    }

    #[inline(never)]
    fn run_to_or_from(&self, me: CreatureId) -> Option<(Choice, Tactic)> {
        let legal = |choice: Choice| self.is_legal(choice).then_some(choice);
        if let Some(turner) = self.influence(me, ModifierKind::Turned).map(|turned| self.space(turned.source)) {
            // It runs as far as it can, and dodges if it is cornered.
            let (here, room) = (self.space(me), self.field().plain_room());
            let corners = room.map(|room| [room.corner(), Square::new(room.right(), room.bottom())]);
            let is_furthest =
                corners.is_some_and(|it| it.iter().all(|&end| turner.distance(end.into()) <= turner.distance(here)));
            let away = || (!is_furthest).then(|| self.move_away(me, turner)).flatten().map(Choice::Move);
            let last = || self.maneuver(if self.state.turn.moved > 0 { Maneuver::Dash } else { Maneuver::Dodge }, true);
            let choice = legal(Choice::StandUp).or_else(away).or_else(|| legal(Choice::Escape)).or_else(last);
            return Some((choice.unwrap_or(Choice::EndTurn), Tactic::Flees));
        }
        let lure = self.influence(me, ModifierKind::Lured)?.source;
        let toward = self.approach(me, self.space(lure), 5, true).filter(|_| self.distance(me, lure) > 5);
        Some((legal(Choice::StandUp).or(toward.and_then(legal)).unwrap_or(Choice::EndTurn), Tactic::IsLured))
    }

    /// A prone creature stands up; if something holds it down, it tries to break free instead.
    #[inline]
    pub(super) fn get_loose(&self, me: CreatureId) -> Option<Choice> {
        let options = [Choice::StandUp, Choice::Escape];
        self.has(me, Condition::Prone).then(|| options.into_iter().find(|&choice| self.is_legal(choice)))?
    }

    /// Lets a spell go if it is all that keeps the fight from going on: a wall, a fog, a banishment.
    #[inline(always)]
    pub(super) fn break_deadlock(&self, me: CreatureId) -> Option<Choice> {
        let kept_up = (self.is_stalled() || !self.digest.enclosed.is_empty()).then(|| self.kept_up(me))??;
        let power = self.power(me, kept_up.origin.action()?);
        let only_the_banished_are_left = !self.digest.enclosed.is_empty()
            && (self.present() & self.standing() & self.side(self.side_of(me).other())).is_empty()
            && !power.ploy.helps;
        let is_in_the_way = power.ploy.obstructs() && (self.is_stalled() || only_the_banished_are_left);
        Some(Choice::StopConcentrating).filter(|&stop| is_in_the_way && self.is_legal(stop))
    }

    /// The level of the spell that a creature concentrates on.
    #[inline(always)]
    pub(super) fn concentration_level(&self, me: CreatureId) -> Option<u8> {
        self.kept_up(me)
            .map(|it| it.origin.action().and_then(|id| self.spell_level(me, self.power(me, id))).unwrap_or(1))
    }

    /// Whether using a power would repeat what is already in force, or could stall a fight that is getting nowhere.
    pub(super) fn would_waste(&self, me: CreatureId, power: &Power) -> bool {
        let action = &power.action;
        let is_on_itself = action.sustains.is_some() || action.target == rules::Target::User;
        let is_endless =
            action.cost == Cost::Free && action.trigger.is_none() && power.counter.is_none() && action.slot == 0;
        let is_a_delay = || {
            power.ploy.obstructs()
                || (action.cost == Cost::Action
                    && (power.ploy.needs == Need::Wounds || power.ploy.boons().next().is_some()))
        };
        // Another mode of what it has taken on would only replace it.
        let is_in_force = |lasting: &Lasting| {
            let borne = lasting.origin.action().map(|id| self.action(lasting.source, id));
            borne.is_some_and(|it| {
                it.name == action.name || (lasting.source == me && it.base_name() == action.base_name())
            })
        };
        (is_on_itself && self.borne_by(me).any(is_in_force))
            || (is_endless && self.state.turn.used_free && !action.nicks())
            || (self.is_stalled() && action.trigger.is_none() && !power.ploy.deals_damage() && is_a_delay())
    }

    /// Whether it has its action, or another attack of the one under way.
    #[inline]
    pub(super) fn has_attack_left(&self, me: CreatureId) -> bool {
        let (sheet, turn) = (self.sheet(me), &self.state.turn);
        let has_more = || {
            sheet.routines.iter().any(|it| it.len() > turn.begun.len())
                || turn.begun.len() <= usize::from(self.extra_attacks(me))
        };
        turn.actions > 0
            || (!turn.begun.is_empty()
                && has_more()
                && sheet.attacks.iter().any(|&attack| self.continues_action(Some(sheet.power(attack)))))
    }
}
