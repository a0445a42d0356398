//! What a game master can do that no player can: change a creature, play a monster, or take its turn back.

use std::sync::Arc;

use combat::{CreatureId, CreatureSet, Fight};
use dungeon::Sources;
use rules::Condition;
use serde::{Deserialize, Serialize};

use crate::play::{Play, Stop};
use crate::{Command, Event, Game, Refusal, sight};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    HitPoints(u16),
    /// For exhaustion, one level, here and in `Relief`.
    Condition(Condition),
    Relief(Condition),
    /// The game master makes a monster's decisions, until it is handed back or the fight ends.
    TakeOver,
    HandBack,
}

/// The monsters whose decisions the game master makes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Reins {
    pub taken: CreatureSet,
    /// One that they have for a single turn, and the round of that turn.
    pub overruled: Option<(CreatureId, u16)>,
}

/// A turn that a monster has played by itself, which can still be overruled.
#[derive(Debug, Clone)]
pub struct PlayedTurn {
    pub who: CreatureId,
    pub name: String,
    pub round: u16,
    pub events: Vec<Event>,
    /// How many events of its command came before it.
    pub(crate) start: usize,
    /// `None` until that command has been carried out.
    pub(crate) origin: Option<Arc<Origin>>,
}

/// A command and the game that it was given in. The dice are part of the game, so it plays the same way again.
#[derive(Debug)]
pub(crate) struct Origin {
    game: Game,
    command: Command,
    rolls: Vec<Vec<u8>>,
}

impl Reins {
    /// Whether the decision that a fight is waiting for is the game master's.
    pub fn holds(self, fight: &Fight<'_>) -> bool {
        fight.pending().who().is_some_and(|who| {
            let is_overruled = self.overruled == Some((who, fight.round())) && fight.turn().who == who;
            (is_overruled || self.taken.contains(who)) && !fight.compelled().contains(who)
        })
    }
}

impl Game {
    /// The monsters that the game master has taken over.
    pub fn taken_over(&self) -> CreatureSet {
        self.progress.battle.as_ref().map_or(CreatureSet::EMPTY, |battle| battle.reins.taken)
    }

    /// Each monster's latest turn in this fight, or in one that has only just ended, oldest first. They are not saved.
    pub fn played_turns(&self) -> impl Iterator<Item = &PlayedTurn> {
        self.progress.played.iter().map(Arc::as_ref)
    }

    /// Takes over what another copy of the same game remembers, since a save does not keep it.
    pub fn remember(&mut self, copy: &Self) {
        if self.progress == copy.progress {
            self.progress.played = copy.progress.played.clone();
        }
    }

    /// Ties the turns that a command has just played to the game that it was given in.
    pub(crate) fn note_origin(&mut self, mut game: Self, command: Command, rolls: Vec<Vec<u8>>) {
        game.progress.played.clear();
        let origin = Arc::new(Origin { game, command, rolls });
        for turn in self.progress.played.iter_mut().filter(|turn| turn.origin.is_none()) {
            Arc::make_mut(turn).origin = Some(Arc::clone(&origin));
        }
    }

    /// Goes back to the start of a monster's latest turn, and waits for the game master to play it.
    pub(crate) fn overrule(&mut self, who: CreatureId, sources: Sources<'_>) -> Result<Vec<Event>, Refusal> {
        let played = &self.progress.played;
        let place = played.iter().position(|turn| turn.who == who).ok_or(Refusal::NothingToOverrule)?;
        let turn = &played[place];
        let Origin { game, command, rolls } = turn.origin.as_deref().ok_or(Refusal::NothingToOverrule)?;
        let mut play = Play::new(game.clone(), sources, rolls);
        play.game.progress.suspended = None;
        play.overruling = Some((who, turn.start));
        match play.run(command.clone()) {
            Ok(()) if play.overruling.is_none() => {}
            Err(Stop::Refused(refusal)) => return Err(refusal),
            Ok(()) | Err(Stop::Awaiting { .. }) => return Err(Refusal::NothingToOverrule),
        }
        let (fight, battle) = play.game.fight().zip(play.game.progress.battle.as_ref()).ok_or(Refusal::NoFight)?;
        // It may have been a stranger then, though it has been numbered since.
        let event = Event::Overruled { creature: Some(fight.name(who)), round: turn.round };
        let mark = sight::mark(&event, &fight, sight::unseen(&fight) | battle.cast.strangers(&fight));
        *play.game.progress.played = played[..place].to_vec();
        *self = play.game;
        Ok([event].into_iter().chain(mark).collect())
    }
}
