//! What happens by itself as turns start and end.

use enumset::EnumSet;
use rules::{Ending, Life, Modifier, Recovery, Test};

use crate::state::{Flag, Phase, Task};
use crate::{CreatureId, Death, Event, Intervention, Moment, Prompt, Purpose, Referee, RollRequest, Side, Turn};

impl Referee<'_, '_> {
    pub(super) fn next_turn(&mut self) {
        if self.outcome().is_some() {
            return;
        }
        let state = &self.fight.state;
        let place = state.order.iter().position(|&who| who == state.turn.who).filter(|_| state.round > 0);
        let next = place.and_then(|place| state.order.get(place + 1)).copied();
        let who = next.unwrap_or_else(|| {
            self.start_round();
            self.fight.state.order[0]
        });
        if self.outcome().is_some() {
            return;
        }
        let start = self.fight.actor(who).square;
        self.fight.state.turn = Turn { who, actions: 1, bonus_action: true, start, ..Turn::default() };
        if Side::BOTH.iter().all(|&side| !self.fight.is_beaten(side)) {
            self.fight.state.contested = self.fight.state.round;
        }
        if self.fight.state.present.contains(who) {
            self.start_turn(who);
        } else {
            // The turns of the dead still time the statuses that they left behind.
            self.pass_time(who, Phase::Start);
            self.pass_time(who, Phase::End);
            self.stop_helping(who);
            self.push(Task::NextTurn);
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
        if self.outcome().is_none() {
            self.emit(|fight| Event::RoundStarted { round: fight.round() });
        }
    }

    pub(super) fn total_hit_points(&self) -> [u32; 2] {
        let present = |side: Side| (self.fight.arena.side(side) & self.fight.state.present).iter();
        Side::BOTH.map(|side| present(side).map(|who| u32::from(self.fight.hit_points(who))).sum())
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
        actor.legendary_spent = 0;
        self.drop_readied(who);
        self.stop_helping(who);
        self.pass_time(who, Phase::Start);
        self.regenerate(who);
        if !self.fight.state.present.contains(who) {
            return;
        }
        self.recharge(who);

        if self.fight.state.dying.contains(who) {
            self.push(Task::DeathSave(who));
        } else if self.fight.is(who, Flag::Surprised) || !self.fight.state.able.contains(who) {
            let (surprised, conditions) = (self.fight.is(who, Flag::Surprised), self.fight.actor(who).conditions);
            self.emit(|fight| Event::TurnLost { creature: fight.name(who), surprised, conditions });
        }
        self.trigger_own(who, Moment::TurnStarts, who);
        self.draw_attention(who, Moment::FoeStartsTurn);
    }

    /// Sets off the auras and the readied actions of foes, as `who` starts its turn or takes a step.
    pub(super) fn draw_attention(&mut self, who: CreatureId, moment: Moment) {
        let foes = self.fight.foes(who);
        for holder in (foes & self.fight.state.readying).iter() {
            self.push(Task::Offer { who: holder, prompt: Prompt::Readied(who) });
        }
        for foe in ((foes & self.fight.arena.watchful) - self.fight.state.turn.auras_felt).iter() {
            let before = self.fight.state.stack.len();
            self.trigger(foe, moment, who);
            let felt = self.fight.state.stack.len() > before;
            self.fight.state.turn.auras_felt.set(foe, felt);
        }
    }

    fn stop_helping(&mut self, who: CreatureId) {
        if self.fight.actor_mut(who).flags.remove(Flag::Helping) {
            self.fight.state.actors.iter_mut().for_each(|actor| actor.distracted_by.set(who, false));
        }
    }

    fn regenerate(&mut self, who: CreatureId) {
        let regeneration = self.fight.influences(who).find_map(|influence| match *influence.modifier {
            Modifier::Regeneration { amount, .. } => Some((influence.name, amount)),
            _ => None,
        });
        let Some((name, amount)) = regeneration else { return };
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
        let sheet = self.fight.sheet(who);
        for (counter, &(_, recovery)) in sheet.counters.iter().enumerate() {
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

    pub(super) fn death_save(&mut self, who: CreatureId) {
        let Life::Dying { mut successes, mut failures } = self.fight.life(who) else { return };
        let (rolled, roll) = self.test(who, Purpose::DeathSave, Test::Save | Test::DeathSave, 0, EnumSet::empty());
        match rolled.face {
            1 => failures += 2,
            20 => successes += 1,
            _ if rolled.total() >= 10 => successes += 1,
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

    pub(super) fn end_turn(&mut self) {
        let who = self.fight.state.turn.who;
        self.fight.state.turn.ended = true;
        self.fight.actor_mut(who).flags -= Flag::Surprised;
        self.pass_time(who, Phase::End);

        self.push(Task::NextTurn);
        for legend in (self.fight.arena.legendary & self.fight.state.able).without(who).iter() {
            self.push(Task::Offer { who: legend, prompt: Prompt::Legendary });
        }
        for index in (0..self.fight.state.lasting.len()).rev() {
            let lasting = self.fight.state.lasting[index];
            if lasting.bearer == who && self.fight.status(&lasting).ends_on.contains(Ending::Save) {
                self.push(Task::RepeatSave { serial: lasting.serial });
            }
        }
    }
}
