//! A campaign's game, and what can be read from it.

use std::sync::Arc;

use balance::Party;
use combat::{CreatureId, Fight, Grade, Pending, RollRequest, Square};
use dungeon::{FloorRequest, Sources};
use rules::{Dice, Stream};
use serde::{Deserialize, Serialize};

use crate::battle::Battle;
use crate::memo::{Memo, Sheets};
use crate::play::{Play, Stop};
use crate::regrouping::Away;
use crate::{Command, Evening, Event, Level, Member, PlayedTurn, Refusal, Seat};

/// The trips that the autopilot makes to one floor before it gives up.
const TRIPS: u8 = 3;

/// The party and the levels are large and change seldom, so they are shared between copies: a store need write only
/// those that are no longer the same `Arc`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub party: Arc<Party>,
    /// Every floor that the party has set foot on, in any dungeon.
    pub levels: Vec<Level>,
    pub progress: Progress,
}

/// The part of a game that changes with every command.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// One for each hero of the party.
    pub members: Vec<Member>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) away: Vec<Away>,
    pub gold: u32,
    /// The potions and magic items that nobody has been given, by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hoard: Vec<String>,
    pub seed: u64,
    /// The locked dungeon that the party is bound for, or `None` for the endless floors.
    pub dungeon: Option<String>,
    pub request: FloorRequest,
    /// The account of a one-evening delve, until the party sets out for somewhere else.
    pub evening: Option<Evening>,
    /// How well the autopilot fights, if not as the campaign has it. Floors are chosen for the campaign's grade.
    #[serde(default)]
    pub grade: Option<Grade>,
    pub sneaking: bool,
    /// Taken since the last long rest.
    pub short_rests: u8,
    /// A short rest has just ended, so hit dice can be spent.
    pub resting: bool,
    /// The party is in town because every hero fell.
    pub wiped: bool,
    /// It was [set up by hand](Game::staged), by a script that knows the monsters by their rosters' numbers.
    #[serde(default, skip_serializing_if = "rules::is_default")]
    pub(crate) staged: bool,
    pub(crate) dice: Dice,
    /// `None` in town.
    pub(crate) whereabouts: Option<Whereabouts>,
    pub(crate) battle: Option<Battle>,
    pub(crate) retreating: bool,
    pub(crate) failed_trips: u8,
    /// How often side dice have been used, so that each time has dice of its own.
    pub(crate) side_rolls: u64,
    pub(crate) suspended: Option<Suspended>,
    #[serde(skip)]
    pub(crate) sheets: Memo<Arc<Sheets>>,
    #[serde(skip)]
    pub(crate) played: Memo<Vec<Arc<PlayedTurn>>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Whereabouts {
    /// An index into the game's levels.
    pub level: usize,
    pub square: Square,
}

/// A command between fights that waits for a typed roll. It is run again, from the start, once the roll is in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Suspended {
    command: Command,
    rolls: Vec<Vec<u8>>,
    hero: usize,
    request: RollRequest,
}

/// What a game is waiting for. Heroes are given by their place in the party.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Awaiting {
    Town,
    Exploring,
    /// A hero's turn or reaction: [`Game::fight`] says which.
    Decision {
        hero: usize,
    },
    Roll {
        hero: usize,
        request: RollRequest,
    },
    /// The turn or the reaction of a monster that the game master is playing.
    GameMaster,
    /// A fight with no players in it has paused between rounds.
    Autopilot,
}

impl Progress {
    /// The floor that the party is on, as an index into the game's levels, or `None` in town.
    pub fn level(&self) -> Option<usize> {
        self.whereabouts.map(|whereabouts| whereabouts.level)
    }

    /// Dice that leave the dice of play as they are.
    pub(crate) fn side_dice(&mut self, stream: Stream) -> Dice {
        self.side_rolls += 1;
        // Floors use the low indices of a stream.
        Dice::seeded(self.seed, stream, 1 << 55 | self.side_rolls)
    }

    /// Makes a roll that a player was to type. A suspended command must find the dice of play as it left them.
    pub(crate) fn roll_for(&mut self, request: RollRequest) -> Vec<u8> {
        let mut dice = self.side_dice(Stream::Combat);
        (0..request.count).map(|_| dice.roll(request.sides)).collect()
    }
}

impl Game {
    /// A rested party in town, bound for the endless floors, with the autopilot in every seat.
    pub fn new(party: Party, seed: u64) -> Self {
        let progress = Progress {
            members: party.heroes.iter().map(|hero| Member::new(hero, Seat::Autopilot)).collect(),
            away: Vec::new(),
            gold: 0,
            hoard: Vec::new(),
            seed,
            dungeon: None,
            request: FloorRequest::default(),
            evening: None,
            grade: None,
            sneaking: true,
            short_rests: 0,
            resting: false,
            wiped: false,
            staged: false,
            dice: Dice::seeded(seed, Stream::Combat, 0),
            whereabouts: None,
            battle: None,
            retreating: false,
            failed_trips: 0,
            side_rolls: 0,
            suspended: None,
            sheets: Memo::default(),
            played: Memo::default(),
        };
        Self { party: Arc::new(party), levels: Vec::new(), progress }
    }

    /// A game with only the [floor that the party is on](Progress::level), which is enough to see how things stand.
    pub fn glimpse(party: Arc<Party>, level: Option<Level>, mut progress: Progress) -> Self {
        progress.whereabouts = progress.whereabouts.map(|whereabouts| Whereabouts { level: 0, ..whereabouts });
        Self { party, levels: Vec::from_iter(level), progress }
    }

    /// Carries out a command, and plays on until a player is needed again. A refused command changes nothing.
    pub fn apply(&mut self, command: Command, sources: Sources<'_>) -> Result<Vec<Event>, Refusal> {
        let command = match command {
            Command::Auto if let Awaiting::Roll { request, .. } = self.awaiting() => {
                Command::Roll(self.progress.roll_for(request))
            }
            Command::Rule { .. } if matches!(self.awaiting(), Awaiting::Roll { .. }) => {
                return Err(Refusal::RollAwaited);
            }
            Command::Overrule(who) => return self.overrule(who, sources),
            command => command,
        };
        match (command, self.progress.suspended.clone()) {
            (Command::Roll(faces), Some(Suspended { command, mut rolls, .. })) => {
                rolls.push(faces);
                self.run(command, rolls, sources)
            }
            (seating @ Command::Seat { .. }, Some(Suspended { command, rolls, .. })) => {
                let mut seated = self.clone();
                let mut events = seated.run(seating, Vec::new(), sources)?;
                // Typed rolls are used in order, so they hold only while the same players roll.
                let rolls = if seated.typists().eq(self.typists()) { rolls } else { Vec::new() };
                events.extend(seated.run(command, rolls, sources)?);
                *self = seated;
                Ok(events)
            }
            (command, _) => self.run(command, Vec::new(), sources),
        }
    }

    /// Carries out a command and those that were to follow it. They are dropped if it changes whose decision is
    /// awaited, or leaves them illegal, as when a walk into reach is cut short.
    pub fn apply_all(&mut self, commands: Vec<Command>, sources: Sources<'_>) -> Result<Vec<Event>, Refusal> {
        let moment = |game: &Self| game.fight().map(|fight| (fight.round(), fight.pending()));
        let (start, mut events) = (moment(self), Vec::new());
        for (place, command) in commands.into_iter().enumerate() {
            if place > 0 && moment(self) != start {
                break;
            }
            match self.apply(command, sources) {
                Ok(more) => events.extend(more),
                Err(_) if place > 0 => break,
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(events)
    }

    fn typists(&self) -> impl Iterator<Item = bool> {
        self.progress.members.iter().map(|member| member.seat == Seat::PlayerWithDice)
    }

    /// Plays a command with the rolls typed for it so far, and suspends it if it needs another.
    fn run(&mut self, command: Command, rolls: Vec<Vec<u8>>, sources: Sources<'_>) -> Result<Vec<Event>, Refusal> {
        let mut play = Play::new(self.clone(), sources, &rolls);
        if !matches!(command, Command::Say { .. }) {
            play.game.progress.suspended = None;
        }
        match play.run(command.clone()) {
            Ok(()) => {
                let (before, events) = (std::mem::replace(self, play.game), play.events);
                self.note_origin(before, command, rolls);
                Ok(events)
            }
            Err(Stop::Refused(refusal)) => Err(refusal),
            Err(Stop::Awaiting { hero, request }) => {
                self.progress.suspended = Some(Suspended { command, rolls, hero, request });
                Ok(Vec::new())
            }
        }
    }

    /// Puts another party in town in this one's place. Gold and maps stay, as do the XP and potions of a hero whose
    /// name and level are the same. Floors that were not cleared restock.
    pub fn replace_party(&mut self, party: Party, sources: Sources<'_>) -> Result<Vec<Event>, Refusal> {
        let carried_over = |hero: &rules::Hero| {
            let same = self.party.heroes.iter().position(|old| (old.name(), old.level) == (hero.name(), hero.level));
            let fresh = Member::new(hero, Seat::Autopilot);
            same.map(|old| &self.progress.members[old]).map_or(fresh.clone(), |old| Member {
                xp: old.xp,
                potions: old.potions,
                seat: old.seat,
                habits: old.habits.clone(),
                elixirs: old.elixirs.clone(),
                improvised: old.improvised.clone(),
                ..fresh
            })
        };
        let members = party.heroes.iter().map(carried_over).collect();
        let progress = Progress { members, battle: None, suspended: None, evening: None, ..self.progress.clone() };
        let mut play = Play::new(Self { party: Arc::new(party), levels: self.levels.clone(), progress }, sources, &[]);
        if play.game.progress.whereabouts.is_some() {
            play.reach_town()?;
        }
        *self = play.game;
        Ok(play.events)
    }

    /// Has every later roll come from these dice.
    pub fn load_dice(&mut self, dice: Dice) {
        self.progress.dice = dice;
    }

    pub const fn dice(&self) -> &Dice {
        &self.progress.dice
    }

    pub fn awaiting(&self) -> Awaiting {
        if let Some(Suspended { hero, request, .. }) = self.progress.suspended {
            return Awaiting::Roll { hero, request };
        }
        let Some((fight, battle)) = self.fight().zip(self.progress.battle.as_ref()) else {
            return if self.progress.whereabouts.is_some() { Awaiting::Exploring } else { Awaiting::Town };
        };
        let pending = fight.pending();
        match (pending, pending.who().and_then(|who| self.hero_of(who))) {
            (Pending::Roll(request), Some(hero)) => Awaiting::Roll { hero, request },
            (_, Some(hero)) if self.progress.members[hero].seat != Seat::Autopilot => Awaiting::Decision { hero },
            _ if battle.reins.holds(&fight) => Awaiting::GameMaster,
            _ => Awaiting::Autopilot,
        }
    }

    /// The fight that is going on, to ask about. It is a copy, and knows things that the players should not.
    pub fn fight(&self) -> Option<Fight<'_>> {
        let battle = self.progress.battle.as_ref()?;
        Some(battle.fight(battle.cast.arena(self, self.level()?).ok()?))
    }

    /// A hero's standing at this moment, in a fight or out of one.
    ///
    /// # Panics
    /// If the party has no such hero.
    pub fn member_now(&self, hero: usize) -> Member {
        let mut member = self.progress.members[hero].clone();
        if let Some(battle) = &self.progress.battle
            && let Some(who) = battle.cast.id_of(hero)
        {
            member.settle(&self.party.heroes[hero], battle.state.actor(who).vitals);
        }
        member
    }

    /// Whether the odds of the fight that is going on have collapsed.
    pub fn is_in_peril(&self) -> bool {
        self.progress.battle.as_ref().is_some_and(|battle| battle.warned)
    }

    /// The place in the party of a creature in the fight, if it is a hero.
    pub fn hero_of(&self, who: CreatureId) -> Option<usize> {
        self.progress.battle.as_ref()?.cast.heroes.get(who.index()).copied()
    }

    /// The floor that the party is on, or `None` in town.
    pub fn level(&self) -> Option<&Level> {
        self.progress.level().map(|index| &self.levels[index])
    }

    /// The floors of the dungeon that the party is bound for, from the top, as indices into `levels`.
    pub(crate) fn descent(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.levels.len()).filter(|&level| self.levels[level].exploration.dungeon == self.progress.dungeon)
    }

    /// Whether the party is bound for a locked dungeon that it has cleared.
    pub fn is_finished(&self) -> bool {
        self.progress.dungeon.is_some() && self.descent().all(|level| self.levels[level].exploration.cleared)
    }

    /// Whether the autopilot has come back from one floor too often to try again.
    pub fn has_given_up(&self) -> bool {
        self.progress.whereabouts.is_none() && self.progress.failed_trips >= TRIPS
    }
}
