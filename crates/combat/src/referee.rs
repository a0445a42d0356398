//! The state machine: applies a choice, then works through the stack of tasks until someone must decide again.

mod action;
mod attack;
mod companions;
mod confusion;
mod damage;
mod dying;
mod effect;
mod emanations;
mod errand;
mod healing;
mod impact;
mod magic;
mod maneuver;
mod mastery;
mod motion;
mod opening;
mod refresh;
mod rolls;
mod ruling;
mod status;
mod turn;
mod volatile;
mod walk;
mod wards;
mod zones;

pub(crate) use rolls::Peril;
use rules::{Cost, Dice};

use crate::actor::Flag;
use crate::legality::MOST_DEEDS_A_TURN;
use crate::task::{Strike, Task};
use crate::{Choice, CreatureId, Event, Fight, Moment, Outcome, Pending, Power, Prompt, Refusal, RollRequest, Side};

/// Rounds without headway after which a fight is given up.
const PATIENCE: u16 = 10;
/// An hour, after which a fight is given up whatever headway is being made.
const MOST_ROUNDS: u16 = 600;

/// Advances a fight, with dice from outside and events to outside.
pub struct Referee<'r, 'a> {
    pub(crate) fight: &'r mut Fight<'a>,
    pub(crate) dice: &'r mut Dice,
    /// Without a log, no event is even built.
    log: Option<&'r mut Vec<Event>>,
    /// While a task runs that a player may have to roll for: how much of the tape it has used.
    replay: Option<Replay>,
}

#[derive(Debug, Default)]
struct Replay {
    used: usize,
    awaited: Option<RollRequest>,
}

impl<'r, 'a> Referee<'r, 'a> {
    pub fn new(fight: &'r mut Fight<'a>, dice: &'r mut Dice, log: Option<&'r mut Vec<Event>>) -> Self {
        Self { fight, dice, log, replay: None }
    }

    pub fn fight(&self) -> &Fight<'a> {
        self.fight
    }

    /// Applies a choice if it is legal. A refused choice changes nothing.
    pub fn apply(&mut self, choice: Choice) -> Result<(), Refusal> {
        self.fight.check(&choice)?;
        self.apply_unchecked(&choice);
        Ok(())
    }

    /// Applies a choice that is known to be legal, as the tacticians' are.
    #[inline(always)]
    pub(crate) fn apply_unchecked(&mut self, choice: &Choice) {
        debug_assert_eq!(self.fight.check(choice), Ok(()), "{choice:?} for {:?}", self.fight.pending());
        let (who, prompt) = match self.fight.state.pending {
            Pending::Turn(who) => {
                let turn = &mut self.fight.state.turn;
                turn.plan.take_if(|_| !matches!(choice, Choice::Move(_)));
                // A power is counted as it is used, whoever uses it.
                turn.deeds = turn.deeds.saturating_add(u8::from(!matches!(choice, Choice::Use { .. })));
                (who, None)
            }
            Pending::Reaction { who, prompt } => {
                self.fight.state.stack.pop();
                (who, Some(prompt))
            }
            Pending::Roll(_) | Pending::Over(_) => return,
        };
        if self.may_wait_for_dice() {
            self.push(Task::Act { who, choice: *choice, prompt });
        } else {
            self.act(who, choice, prompt);
        }
        self.run();
    }

    /// Answers a pending roll with the face of each die.
    pub fn type_roll(&mut self, faces: &[u8]) -> Result<(), Refusal> {
        let Pending::Roll(RollRequest { count, sides, .. }) = self.fight.state.pending else {
            return Err(Refusal::NotNow);
        };
        if faces.len() != usize::from(count) || faces.iter().any(|face| !(1..=sides).contains(face)) {
            return Err(Refusal::WrongFaces { count, sides });
        }
        self.fight.state.tape.extend(faces);
        self.run();
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn run(&mut self) {
        self.fight.state.pending = loop {
            let Some(task) = self.fight.state.stack.pop() else {
                if let Some(outcome) = self.outcome() {
                    if self.end_what_exhausts() {
                        continue;
                    }
                    self.emit(|fight| Event::FightEnded { outcome, rounds: fight.rounds_fought() });
                    break Pending::Over(outcome);
                }
                let who = self.fight.state.turn.who;
                let has_room = self.fight.state.turn.deeds < MOST_DEEDS_A_TURN;
                let can_play = self.fight.state.able.contains(who) || self.fight.can_only_move(who);
                if has_room && can_play && !self.fight.is(who, Flag::Surprised) {
                    break Pending::Turn(who);
                }
                self.push(Task::EndTurn);
                continue;
            };
            if let Task::Offer { who, prompt } = task {
                if self.fight.answers_to(who, prompt).next().is_some() {
                    self.push(task);
                    break Pending::Reaction { who, prompt };
                }
            } else if !self.may_wait_for_dice() {
                self.perform(task);
            } else if let Some(request) = self.rehearse(task) {
                break Pending::Roll(request);
            }
        };
    }

    /// Whether a player types any rolls. If none does, work that nothing can come between need not be cut into tasks.
    #[inline]
    fn may_wait_for_dice(&self) -> bool {
        !self.fight.state.typists.is_empty() || !self.fight.state.tape.is_empty()
    }

    /// Performs a task unless it needs a roll that a player has yet to type. In that case everything is put back,
    /// apart from the dice rolled so far, and the task runs again once the roll is in. So no rule has to know
    /// that a roll can wait.
    #[cold]
    fn rehearse(&mut self, task: Task) -> Option<RollRequest> {
        let before = self.fight.clone();
        let logged = self.log.as_ref().map_or(0, |log| log.len());
        self.replay = Some(Replay::default());
        self.perform(task);
        let tape = std::mem::take(&mut self.fight.state.tape);
        let request = self.replay.take()?.awaited?;
        *self.fight = before;
        self.fight.state.tape = tape;
        self.push(task);
        if let Some(log) = &mut self.log {
            log.truncate(logged);
        }
        Some(request)
    }

    fn perform(&mut self, task: Task) {
        // What a form was doing stops if the form is lost.
        if task.action().is_some_and(|(who, id)| id.is_of_form() && self.fight.sheet(who).find(id).is_none()) {
            return;
        }
        match task {
            Task::Errand(who, errand) => self.errand(who, errand),
            Task::Sneak(who) => self.sneak(who),
            Task::SpringSurprise(sneakers) => self.spring_surprise(sneakers),
            Task::RollInitiative(group) => self.roll_initiative(group),
            Task::TakePlaces(newcomers) => self.take_places(newcomers),
            Task::NextTurn => self.next_turn(),
            Task::EndTurn => self.end_turn(),
            Task::DeathSave(who) => self.death_save(who),
            Task::RepeatSave { serial } => self.repeat_save(serial),
            Task::KeepConcentration { who, dc } => self.keep_concentration(who, dc),
            Task::Act { who, choice, prompt } => self.act(who, &choice, prompt),
            Task::Happen(who, moment) => _ = self.trigger(who, moment, who),
            Task::Cast(deed) => self.begin_deed(deed),
            Task::Resolve(deed) => self.resolve(deed),
            Task::FollowThrough(deed) => self.follow_through(deed),
            Task::Stagger(who) => self.stagger(who),
            Task::Retch { who, dc } => self.retch(who, dc),
            Task::CloseTurn => self.close_turn(),
            Task::Touch(strike) => self.touch(strike),
            Task::Walk(walk) => self.walk(walk),
            Task::Declare(strike) => self.declare(strike, self.power_of(&strike)),
            Task::RollAttack(strike) => self.roll_attack(strike, self.power_of(&strike)),
            Task::Land(strike, roll) => self.land(strike, self.power_of(&strike), roll),
            Task::Impact(strike, index) => self.impact(strike, self.power_of(&strike), index),
            // `run` turns an offer into a pending reaction.
            Task::Offer { .. } => {}
        }
    }

    #[inline]
    fn power_of(&self, strike: &Strike) -> &'a Power {
        self.fight.power(strike.user, strike.action)
    }

    /// How the fight has ended, if it has. It goes on while anyone is dying, so that death saves play out.
    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let state = &self.fight.state;
        if !state.dying.is_empty() {
            None
        } else if self.fight.is_beaten(Side::Party) {
            let escaped = state.departed & self.fight.arena.side(Side::Party);
            Some(if escaped.is_empty() { Outcome::Defeat } else { Outcome::Escape })
        } else if self.fight.is_beaten(Side::Monsters) {
            Some(Outcome::Victory)
        } else {
            (state.round > MOST_ROUNDS.min(state.last_headway + PATIENCE)).then_some(Outcome::Stalemate)
        }
    }

    #[inline]
    fn push(&mut self, task: Task) {
        self.fight.state.stack.push(task);
    }

    pub(crate) const fn is_logging(&self) -> bool {
        self.log.is_some()
    }

    #[inline]
    pub(crate) fn emit(&mut self, event: impl FnOnce(&Fight<'a>) -> Event) {
        if self.is_logging() {
            self.record(event);
        }
    }

    /// Kept out of line, so that building an event does not slow the code around it.
    #[cold]
    #[inline(never)]
    fn record(&mut self, event: impl FnOnce(&Fight<'a>) -> Event) {
        if let Some(log) = &mut self.log {
            log.push(event(self.fight));
        }
    }

    /// Sets off what `who` does by itself at this moment, and offers what it may choose to do.
    /// Returns whether there is anything to offer.
    #[inline(always)]
    fn trigger(&mut self, who: CreatureId, moment: Moment, other: CreatureId) -> bool {
        self.fight.listeners(moment.into()).contains(who) && self.answer(who, moment, other)
    }

    #[inline(never)]
    fn answer(&mut self, who: CreatureId, moment: Moment, other: CreatureId) -> bool {
        let prompt = Prompt::Triggered { moment, other };
        let sheet = self.fight.sheet(who);
        for power in sheet.triggered.iter().map(|&id| sheet.power(id)) {
            if power.action.cost == Cost::Automatic
                && self.fight.is_granted(who, power)
                && self.fight.answers(who, power, moment, other)
            {
                let choice = Choice::Use { action: power.id, aim: self.fight.aim_at(who, power, other) };
                self.push(Task::Act { who, choice, prompt: Some(prompt) });
            }
        }
        let offered = self.fight.answers_to(who, prompt).next().is_some();
        if offered {
            self.push(Task::Offer { who, prompt });
        }
        offered
    }
}
