//! What happens by itself as turns start and end.

use rules::{Contact, Ending, Later, Life, Modifier, ModifierKind, Recovery};

use crate::actor::Flag;
use crate::influence::Influence;
use crate::lasting::Phase;
use crate::moment::MomentKind;
use crate::task::Task;
use crate::{
    CreatureId, CreatureSet, Death, Event, Fight, Intervention, Moment, Prompt, Purpose, Referee, RollRequest, Side,
    Turn,
};

impl Referee<'_, '_> {
    pub(super) fn next_turn(&mut self) {
        if self.outcome().is_some() {
            return;
        }
        let state = &self.fight.state;
        let place = state.order.iter().position(|&who| who == state.turn.who).filter(|_| state.round > 0);
        let later = place.map_or(&[][..], |place| &state.order[place + 1..]);
        let who = match self.fight.first_to_matter(later) {
            Some(who) => who,
            None => {
                self.start_round();
                if self.outcome().is_some() {
                    return;
                }
                self.emit(|fight| Event::RoundStarted { round: fight.round() });
                self.fight.first_to_matter(&self.fight.state.order).unwrap_or(self.fight.state.order[0])
            }
        };
        let start = self.fight.actor(who).square;
        self.fight.state.turn = Turn { who, actions: 1, bonus_action: true, start, ..Turn::default() };
        if Side::BOTH.iter().all(|&side| !self.fight.is_beaten(side)) {
            self.fight.state.contested = self.fight.state.round;
        }
        self.fight.state.zones.iter_mut().for_each(|patch| patch.entered = CreatureSet::EMPTY);
        for quick in self.fight.digest.reactive.iter() {
            self.fight.actor_mut(quick).flags -= Flag::ReactionSpent;
        }
        if self.fight.in_play().contains(who) {
            self.start_turn(who);
        } else {
            // The turns of the dead still time the statuses that they left behind.
            self.push(Task::NextTurn);
            self.pass_time(who, Phase::Start);
            self.pass_time(who, Phase::End);
            self.stop_helping(who);
        }
    }

    fn start_round(&mut self) {
        let totals = self.total_hit_points();
        let state = &mut self.fight.state;
        for (lowest, total) in state.lowest.iter_mut().zip(totals).filter(|(lowest, total)| total < lowest) {
            *lowest = total;
            state.last_headway = state.round;
        }
        state.round += 1;
    }

    pub(super) fn total_hit_points(&self) -> [u32; 2] {
        let fight = &*self.fight;
        let in_play = |side: Side| ((fight.side(side) & fight.in_play()) - fight.digest.pawns).iter();
        Side::BOTH.map(|side| in_play(side).map(|who| u32::from(fight.actor(who).vitals.hit_points)).sum())
    }

    fn start_turn(&mut self, who: CreatureId) {
        self.emit(|fight| Event::TurnStarted {
            creature: fight.name(who),
            by_monster: !fight.is_hero(who),
            hit_points: fight.hit_points(who),
            maximum: fight.maximum(who),
        });
        let actor = self.fight.actor_mut(who);
        actor.flags -= Flag::ReactionSpent | Flag::Dodging;
        (actor.legendary_spent, actor.heads.snapped) = (0, 0);
        // It is pushed first so as to come last, as a gibbering that starts now may be what confuses it.
        if self.fight.may_be_under(who, ModifierKind::Confused) || self.fight.can_be_beset(who) {
            self.push(Task::Stagger(who));
        }
        self.drop_readied(who);
        self.stop_helping(who);
        self.pass_time(who, Phase::Start);
        self.release_the_last(who);
        self.regenerate(who);
        if !self.fight.in_play().contains(who) {
            return;
        }
        if self.fight.own_sheet(who).recharges {
            self.recharge(who);
        }
        self.curb_turn();

        if self.fight.state.dying.contains(who) {
            self.push(Task::DeathSave(who));
        } else if self.fight.state.able.contains(who) && !self.fight.is(who, Flag::Surprised) {
            // A monster that was surprised, and is still up for its turn in the first round, raises the alarm.
            if self.fight.is(who, Flag::BeganSurprised) && self.fight.state.round == 1 {
                self.fight.state.loud |= self.fight.side_of(who) == Side::Monsters;
            }
        } else if self.fight.can_only_move(who) {
            (self.fight.state.turn.actions, self.fight.state.turn.bonus_action) = (0, false);
        } else {
            let (surprised, conditions) = (self.fight.is(who, Flag::Surprised), self.fight.actor(who).conditions);
            self.emit(|fight| Event::TurnLost { creature: fight.name(who), surprised, conditions });
        }
        self.trigger(who, Moment::TurnStarts, who);
        self.for_each_lasting(|referee, lasting| {
            if lasting.bearer == who {
                referee.come_due(lasting, Later::TurnStarts);
            }
            if lasting.source == who {
                referee.come_due(lasting, Later::UsersTurnStarts);
            }
        });
        self.meet_zones(who, Contact::StartsTurn.into(), None);
        self.draw_attention(who, Moment::FoeStartsTurn);
    }

    /// Sets off the auras and the readied actions of foes, as `who` starts its turn or takes a step.
    #[inline]
    pub(super) fn draw_attention(&mut self, who: CreatureId, moment: Moment) {
        if !(self.fight.state.readying | self.fight.listeners(moment.into())).is_empty() {
            self.alert_foes(who, moment);
        }
    }

    #[inline(never)]
    fn alert_foes(&mut self, who: CreatureId, moment: Moment) {
        let foes = self.fight.foes(who);
        for holder in (foes & self.fight.state.readying).iter() {
            self.push(Task::Offer { who: holder, prompt: Prompt::Readied(who) });
        }
        for foe in ((foes & self.fight.listeners(moment.into())) - self.fight.state.turn.auras_felt).iter() {
            let before = self.fight.state.stack.len();
            self.trigger(foe, moment, who);
            let felt = self.fight.state.stack.len() > before;
            self.fight.state.turn.auras_felt.set(foe, felt);
        }
    }

    #[inline]
    fn stop_helping(&mut self, who: CreatureId) {
        if self.fight.actor_mut(who).flags.remove(Flag::Helping) {
            self.fight.everyone().iter().for_each(|other| self.fight.actor_mut(other).distracted_by.set(who, false));
        }
    }

    fn regenerate(&mut self, who: CreatureId) {
        let Some(Influence { name, modifier: &Modifier::Regeneration { amount, .. }, .. }) =
            self.fight.influence(who, ModifierKind::Regeneration)
        else {
            return;
        };
        let life = self.fight.life(who);
        if self.fight.actor_mut(who).flags.remove(Flag::RegenerationStopped) || !self.fight.can_be_healed(who) {
            self.announce(who, name, Intervention::Suppressed);
            if life == Life::Regenerating {
                self.die_of(who, Death::Wounds);
            }
        } else if matches!(life, Life::Up | Life::Regenerating) && self.fight.hit_points(who) < self.fight.maximum(who)
        {
            self.heal(who, amount, name);
        }
    }

    fn recharge(&mut self, who: CreatureId) {
        let sheet = self.fight.own_sheet(who);
        for (counter, &(_, recovery)) in sheet.counters.iter().enumerate() {
            if recovery == Recovery::Turn {
                self.fight.actor_mut(who).vitals.uses_spent[counter] = 0;
            }
            let Recovery::Recharge(needs) = recovery else { continue };
            if self.fight.actor(who).vitals.uses_spent[counter] == 0 {
                continue;
            }
            let d6 = self.die(RollRequest { who, purpose: Purpose::Recharge, count: 1, sides: 6 });
            if d6 >= needs {
                self.fight.actor_mut(who).vitals.uses_spent[counter] = 0;
            }
            let action = || sheet.creature.counters()[counter].name.to_owned();
            self.emit(|fight| Event::Recharge { creature: fight.name(who), action: action(), d6, needs });
        }
    }

    pub(super) fn end_turn(&mut self) {
        let who = self.fight.state.turn.who;
        let listeners = self.fight.listeners(MomentKind::FoeEndsTurn)
            | self.fight.listeners(MomentKind::TurnEnds)
            | self.fight.listeners(MomentKind::FoeMeets);
        if listeners.is_empty() && self.fight.state.zones.is_empty() && !self.fight.state.affected.contains(who) {
            return self.close_turn();
        }
        self.push(Task::CloseTurn);
        let base = self.fight.state.stack.len();
        // What lasts until the end of this turn is still in force for what happens as it ends.
        self.for_each_lasting(|referee, lasting| {
            if lasting.bearer == who {
                referee.come_due(lasting, Later::TurnEnds);
            }
        });
        self.meet_zones(who, Contact::EndsTurn.into(), None);
        self.linger_in_emanations(who);
        for foe in (self.fight.listeners(MomentKind::FoeEndsTurn) & self.fight.foes(who)).iter() {
            self.trigger(foe, Moment::FoeEndsTurn, who);
        }
        if self.fight.in_play().contains(who) {
            self.trigger(who, Moment::TurnEnds, who);
        }
        if self.fight.state.stack.len() == base {
            self.fight.state.stack.pop();
            self.close_turn();
        }
    }

    pub(super) fn close_turn(&mut self) {
        let who = self.fight.state.turn.who;
        self.fight.state.turn.ended = true;
        self.push(Task::NextTurn);
        for legend in (self.fight.digest.legendary & self.fight.state.able).without(who).iter() {
            self.offer(legend, Prompt::Legendary);
        }
        if !self.fight.is(who, Flag::Stirred) {
            self.end_on(who, Ending::Idle);
        }
        self.regrow_heads(who);
        let flags = &mut self.fight.actor_mut(who).flags;
        *flags = (*flags - Flag::Surprised - Flag::Stirred - Flag::Cauterized) | Flag::HasHadTurn;
        self.pass_time(who, Phase::End);
        self.repeat_saves(who, Ending::Save);
    }

    #[inline]
    fn regrow_heads(&mut self, who: CreatureId) {
        const HIT_POINTS_A_HEAD: u16 = 10;
        let Some(feature) = self.fight.influence(who, ModifierKind::Heads) else { return };
        let can_grow = !self.fight.is(who, Flag::Cauterized) && self.fight.life(who) == Life::Up;
        let heads = &mut self.fight.actor_mut(who).heads;
        let grown = std::mem::take(&mut heads.severed).saturating_mul(2);
        if can_grow && grown > 0 {
            heads.gained = heads.gained.saturating_add_unsigned(grown);
            self.announce(who, feature.name, Intervention::GrowsHeads);
            self.heal(who, HIT_POINTS_A_HEAD * u16::from(grown), feature.name);
        }
    }

    /// When a side has nobody left but those who are banished or enslaved, they are let go, so that the fight can end.
    fn release_the_last(&mut self, who: CreatureId) {
        let holds = ModifierKind::Away | ModifierKind::Dominated;
        let fight = &*self.fight;
        if !fight.may_be_under(who, holds) {
            return;
        }
        let side = fight.side(fight.side_of(who));
        let is_held = |other: CreatureId| fight.influences_of(other, holds).any(|hold| !side.contains(hold.source));
        if fight.state.standing.contains(who) && (side & fight.state.standing).iter().all(is_held) {
            self.end_where(|fight, lasting| lasting.bearer == who && fight.does(lasting, holds));
        }
    }
}

impl Fight<'_> {
    /// The first of these who is in play, or whose turn still times something that it left behind.
    #[inline]
    fn first_to_matter(&self, order: &[CreatureId]) -> Option<CreatureId> {
        let times = |who: CreatureId| self.state.lasting.iter().any(|it| it.expiry.is_some_and(|it| it.whose == who));
        order.iter().copied().find(|&who| self.in_play().contains(who) || self.is(who, Flag::Helping) || times(who))
    }

    /// Whether anything may be done to a creature as its turn starts.
    #[inline]
    fn can_be_beset(&self, who: CreatureId) -> bool {
        !self.state.zones.is_empty() || !(self.listeners(MomentKind::FoeStartsTurn) - self.allies(who)).is_empty()
    }
}
