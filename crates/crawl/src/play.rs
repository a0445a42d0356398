//! One command being carried out, on a copy of the game that is kept only if all goes well.

mod aftermath;
mod doors;
mod errand;
mod exploring;
mod fighting;
mod growth;
mod improvising;
mod journey;
mod muster;
mod naming;
mod noise;
mod odds;
mod rest;
mod retreat;
mod ruling;
mod spilling;
mod staging;
mod trading;
mod traps;

use combat::{CreatureId, RollRequest, Square};
use dungeon::{FloorRequest, Sources};

use crate::day::Bout;
use crate::level::{Attempt, Exploration};
use crate::{Command, Event, Game, Level, Refusal};

/// Why a command did not run to its end.
#[derive(Debug)]
pub(crate) enum Stop {
    Refused(Refusal),
    Awaiting { hero: usize, request: RollRequest },
}

impl<R: Into<Refusal>> From<R> for Stop {
    fn from(refusal: R) -> Self {
        Self::Refused(refusal.into())
    }
}

type Step<T = ()> = Result<T, Stop>;

pub(crate) struct Play<'a> {
    pub game: Game,
    pub events: Vec<Event>,
    /// How each fight has left the party. Only a forecast keeps these.
    pub bouts: Option<Vec<Bout>>,
    /// A monster's turn to stop at, and how many events come before it.
    pub overruling: Option<(CreatureId, usize)>,
    /// A fight with no players in it is not to be played on, as it has only just begun or been ruled on.
    holds_still: bool,
    sources: Sources<'a>,
    /// The rolls typed so far for this command.
    typed: std::slice::Iter<'a, Vec<u8>>,
}

impl<'a> Play<'a> {
    pub fn new(game: Game, sources: Sources<'a>, typed: &'a [Vec<u8>]) -> Self {
        Self {
            game,
            events: Vec::new(),
            bouts: None,
            overruling: None,
            holds_still: false,
            sources,
            typed: typed.iter(),
        }
    }

    /// Whether anyone will read what happens. A forecast does without the blow-by-blow, and plays just the same.
    fn is_watched(&self) -> bool {
        self.bouts.is_none()
    }

    pub fn run(&mut self, command: Command) -> Step {
        // Coming back to a fight leaves it as it stood, so that players can take their seats first.
        let is_visit = matches!(command, Command::Visit { .. } | Command::Resume { .. });
        let resumes = is_visit && self.game.progress.battle.is_some();
        let is_aside = resumes || matches!(command, Command::Say { .. } | Command::Forget { .. } | Command::Grade(_));
        self.holds_still = matches!(command, Command::Rule { .. });
        if self.game.progress.battle.is_none() {
            self.game.progress.played.clear();
        }
        self.carry_out(command)?;
        if is_aside { Ok(()) } else { self.play_on() }
    }

    /// Plays fights and a retreat on, until a player is needed.
    fn play_on(&mut self) -> Step {
        loop {
            if self.game.progress.battle.is_some() {
                if !self.fight_on()? {
                    return Ok(());
                }
            } else if self.game.progress.retreating {
                self.fall_back()?;
            } else {
                return Ok(());
            }
        }
    }

    fn carry_out(&mut self, command: Command) -> Step {
        self.game.check(&command)?;
        self.perform(command)
    }

    fn perform(&mut self, command: Command) -> Step {
        let fighting = self.game.progress.battle.is_some();
        match command {
            Command::Visit { destination, seed } => self.visit(destination, seed),
            Command::Resume { destination, seed } => self.resume(destination, seed),
            Command::Seat { hero, seat } => Ok(self.seat(hero, seat)?),
            Command::Habit { hero, reaction, habit } => Ok(self.game.set_habit(hero, reaction.as_deref(), habit)?),
            Command::Grade(grade) => {
                self.game.progress.grade = grade;
                Ok(())
            }
            Command::Retreat => Ok(self.retreat()?),
            Command::Auto if fighting => Ok(self.autopilot_turn()?),
            Command::Auto => self.perform(self.game.suggestion()?),
            Command::Choose(choice) => Ok(self.choose(choice)?),
            Command::Roll(faces) => Ok(self.type_roll(&faces)?),
            Command::Improvise { hero, action, aim, keep } => self.improvise(hero, *action, aim, keep),
            Command::Forget { hero, name } => {
                self.forget(hero, &name);
                Ok(())
            }
            Command::Say { hero, text } => Ok(self.say(hero, &text)?),
            Command::Rule { creature, ruling } => Ok(self.rule(creature, ruling)?),
            // It replaces the whole game, so it never gets this far.
            Command::Overrule(_) => Err(Refusal::NothingToOverrule.into()),
            Command::Sneak(sneaking) => {
                self.game.progress.sneaking = sneaking;
                self.events.push(Event::Sneaking { sneaking });
                Ok(())
            }
            Command::BuyPotion(hero) => {
                self.buy_potion(hero);
                Ok(())
            }
            Command::Buy { hero, item } => Ok(self.buy(hero, &item)?),
            Command::Sell { item, from } => Ok(self.sell(from, &item)?),
            Command::Give { item, from, to } => Ok(self.give(&item, from, to)?),
            Command::LevelUp { hero, answers } => Ok(self.level_up(hero, &answers)?),
            Command::Prepare { hero, answers } => Ok(self.prepare(hero, &answers)?),
            Command::Descend => self.descend(),
            Command::Harshness(harshness) => {
                Ok(self.ask_for(FloorRequest { harshness: Some(harshness), ..FloorRequest::default() })?)
            }
            Command::Walk(square) => self.follow(&self.game.route_to(square)?).map(drop),
            Command::Explore => self.explore(),
            Command::Listen(door) => self.listen(door),
            Command::Search => self.search(),
            Command::PickLock(door) => self.pick_lock(door),
            Command::Force(door) => self.force(door),
            Command::Disarm(trap) => self.disarm(trap),
            Command::Use { hero, action, target } => self.use_remedy(hero, action, target),
            Command::ShortRest { spend_hit_dice } => self.short_rest(spend_hit_dice),
            Command::SpendHitDie(hero) => self.spend_hit_die(hero),
            Command::LongRest => {
                self.long_rest();
                Ok(())
            }
        }
    }

    /// The index of the floor that the party is on. Commands that need one are refused in town before they get here.
    fn level_index(&self) -> usize {
        self.game.progress.whereabouts.map_or(0, |whereabouts| whereabouts.level)
    }

    fn level(&self) -> &Level {
        &self.game.levels[self.level_index()]
    }

    fn level_mut(&mut self) -> &mut Level {
        let index = self.level_index();
        &mut self.game.levels[index]
    }

    fn change(&mut self) -> &mut Exploration {
        self.level_mut().change()
    }

    fn square(&self) -> Square {
        self.game.progress.whereabouts.map_or_else(Square::default, |whereabouts| whereabouts.square)
    }

    /// Uses up today's one try at something.
    fn note_tried(&mut self, attempt: Attempt, square: Square) {
        self.change().tried.push((attempt, square));
    }
}
