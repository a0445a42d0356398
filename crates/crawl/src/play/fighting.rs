//! Running a fight on a floor: who decides, and when it waits.

use std::sync::Arc;

use combat::{Arena, Choice, CreatureSet, Fight, Outcome, Pending, Referee, Side, Square};

use super::Play;
use crate::battle::Battle;
use crate::permission::require;
use crate::{Awaiting, Event, Refusal, Seat, sight};

/// An answer to what a fight is waiting for.
enum Answer<'a> {
    Choice(Choice),
    Roll(&'a [u8]),
    Autopilot,
}

/// Why a fight is not played on as it stands.
enum Halt {
    Over(Outcome),
    Paused,
    /// A door has opened or a monster has a new name, so the arena has changed.
    Rearranged,
    SeenBy(usize),
}

impl Play<'_> {
    /// Lends out the battle. It is put back only on success, as the whole command is dropped otherwise.
    fn with_battle<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Battle) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut battle = self.game.progress.battle.take().ok_or(Refusal::NoFight)?;
        let result = work(self, &mut battle)?;
        self.game.progress.battle = Some(battle);
        Ok(result)
    }

    /// Lends out the battle with its fight, whose state it takes back afterwards.
    pub(super) fn with_fight<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Battle, &mut Fight<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.with_battle(|play, battle| {
            let arena = play.arena(battle)?;
            let mut fight = battle.fight(&arena);
            let result = work(play, battle, &mut fight)?;
            battle.state = fight.into_state();
            Ok(result)
        })
    }

    pub(super) fn arena(&self, battle: &Battle) -> Result<Arc<Arena>, Refusal> {
        battle.cast.arena(&self.game, self.level()).cloned()
    }

    pub(super) fn choose(&mut self, choice: Choice) -> Result<(), Refusal> {
        self.with_fight(|play, battle, fight| {
            let choice = match choice {
                Choice::Move(path) => Choice::Move(sight::walkable(fight, &play.level().exploration, path)?),
                other => other,
            };
            play.answer(battle, fight, Answer::Choice(choice))
        })
    }

    pub(super) fn type_roll(&mut self, faces: &[u8]) -> Result<(), Refusal> {
        require(self.game.progress.battle.is_some(), Refusal::NoRollAwaited)?;
        self.with_fight(|play, battle, fight| play.answer(battle, fight, Answer::Roll(faces)))
    }

    /// The autopilot answers a reaction, or plays the rest of a turn, for a player who is to decide.
    pub(super) fn autopilot_turn(&mut self) -> Result<(), Refusal> {
        let moment = |play: &Self| {
            play.game.progress.battle.as_ref().map(|battle| (battle.state.pending(), battle.state.round()))
        };
        let first = moment(self);
        // Anything else is played on after every command.
        while matches!(self.game.awaiting(), Awaiting::Decision { .. } | Awaiting::GameMaster) && moment(self) == first
        {
            self.with_fight(|play, battle, fight| play.answer(battle, fight, Answer::Autopilot))?;
            if !matches!(first, Some((Pending::Turn(_), _))) {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn seat(&mut self, hero: Option<usize>, seat: Seat) -> Result<(), Refusal> {
        let members = &mut self.game.progress.members;
        let seated = hero.map_or(0..members.len(), |hero| hero..hero.saturating_add(1));
        members.get_mut(seated).ok_or(Refusal::NoSuchHero)?.iter_mut().for_each(|member| member.seat = seat);
        if self.game.progress.battle.is_none() {
            return Ok(());
        }
        self.with_fight(|play, battle, fight| {
            let typists = battle.cast.seated(&play.game, |seat| seat == Seat::PlayerWithDice);
            fight.set_typists(typists);
            match fight.pending() {
                // Nobody is left to type the roll that was asked for.
                Pending::Roll(request) if !typists.contains(request.who) => {
                    let faces = play.game.progress.roll_for(request);
                    play.answer(battle, fight, Answer::Roll(&faces))
                }
                _ => Ok(()),
            }
        })
    }

    /// Plays the monsters and the autopilot's heroes until a player is needed. Returns whether the fight is over.
    ///
    /// With no players it pauses between rounds instead, so that there is a moment to save and to show.
    pub(super) fn fight_on(&mut self) -> Result<bool, Refusal> {
        let round = self.game.progress.battle.as_ref().map_or(0, |battle| battle.state.round());
        let pause_at = if self.holds_still { round } else { round + 1 };
        loop {
            match self.with_fight(|play, battle, fight| play.play_until_halt(battle, fight, pause_at))? {
                Halt::Over(outcome) => return self.finish_fight(outcome).map(|()| true),
                Halt::Paused => return Ok(false),
                Halt::Rearranged => {}
                Halt::SeenBy(room) => self.with_battle(|play, battle| play.reinforce(battle, room))?,
            }
        }
    }

    fn play_until_halt(&mut self, battle: &mut Battle, fight: &mut Fight<'_>, pause_at: u16) -> Result<Halt, Refusal> {
        let players = battle.cast.seated(&self.game, |seat| seat != Seat::Autopilot);
        // Where everyone stood when the floor last took notice of them. There is no more to see until they move.
        let mut places: Vec<Square> = Vec::new();
        while battle.cast.has_arena() {
            self.carry_noise(battle, fight);
            if let Pending::Over(outcome) = fight.pending() {
                return Ok(Halt::Over(outcome));
            }
            if self.is_watched() {
                battle.seen = battle.seen | (fight.present() - sight::unseen(fight) - fight.arena().side(Side::Party));
                if !self.introduce_strangers(&mut battle.cast, fight).is_empty() {
                    break;
                }
            }
            let squares = fight.present().iter().map(|who| fight.actor(who).square);
            if matches!(fight.pending(), Pending::Turn(_)) && !squares.clone().eq(places.iter().copied()) {
                places.splice(.., squares);
                self.open_doors_underfoot(battle, fight);
                if !battle.cast.has_arena() {
                    break;
                }
                self.light(battle, fight);
                if let Some(room) = self.watcher(battle, fight) {
                    return Ok(Halt::SeenBy(room));
                }
            }
            self.weigh_odds(battle, fight, players.is_empty());
            self.stop_if_overruled(battle, fight);
            let pauses = match fight.pending() {
                Pending::Roll(_) => true,
                _ if self.game.progress.retreating => false,
                _ if battle.reins.holds(fight) => true,
                _ if players.is_empty() => fight.round() >= pause_at,
                pending => pending.who().is_some_and(|who| (players - fight.compelled()).contains(who)),
            };
            if pauses && self.follow_habit(battle, fight)? {
                continue;
            }
            if pauses {
                self.light(battle, fight);
                return Ok(Halt::Paused);
            }
            let recorded_from = self.open_record(fight).then_some(self.events.len());
            self.answer(battle, fight, Answer::Autopilot)?;
            recorded_from.into_iter().for_each(|since| self.extend_record(since));
        }
        Ok(Halt::Rearranged)
    }

    /// Answers a reaction as its player has said to, if they have. Returns whether it did.
    fn follow_habit(&mut self, battle: &mut Battle, fight: &mut Fight<'_>) -> Result<bool, Refusal> {
        let hero = fight.pending().who().and_then(|who| battle.cast.heroes.get(who.index()));
        let progress = &mut self.game.progress;
        let member = hero.map(|&hero| &progress.members[hero]);
        let Some(member) = member.filter(|member| member.has_habits_for(fight)) else { return Ok(false) };
        let suggested = Referee::new(fight, &mut progress.dice, None).suggest();
        let choice = suggested.filter(|&choice| !member.never_takes(fight, choice)).unwrap_or(Choice::Decline);
        self.answer(battle, fight, Answer::Choice(choice)).map(|()| true)
    }

    fn answer(&mut self, battle: &mut Battle, fight: &mut Fight<'_>, answer: Answer<'_>) -> Result<(), Refusal> {
        let (is_watched, mut log) = (self.is_watched(), Vec::new());
        let unseen_before = if is_watched { sight::unseen(fight) } else { CreatureSet::EMPTY };
        let dice = &mut self.game.progress.dice;
        let choice = match answer {
            Answer::Choice(choice) => fight.check(&choice).map(|()| Some(choice))?,
            Answer::Autopilot => Referee::new(fight, dice, is_watched.then_some(&mut log)).suggest(),
            Answer::Roll(faces) => Referee::new(fight, dice, Some(&mut log)).type_roll(faces).map(|()| None)?,
        };
        // Doors open as the log tells of a walk through them, so even a forecast logs what may start or resume one.
        let may_walk = matches!(choice, Some(Choice::Move(_)) | None) || !matches!(fight.pending(), Pending::Turn(_));
        if let Some(choice) = choice {
            let choice = self.stop_when_seen(battle, fight, choice);
            let log = (is_watched || may_walk).then_some(&mut log);
            Referee::new(fight, &mut self.game.progress.dice, log).apply(choice)?;
        }
        let unseen = match unseen_before.is_empty() {
            true => unseen_before,
            false => unseen_before & (sight::unseen(fight) | (fight.everyone() - fight.present())),
        };
        let (renamings, unseen) = match is_watched {
            true => (self.introduce_strangers(&mut battle.cast, fight), unseen | battle.cast.strangers(fight)),
            false => (Vec::new(), unseen),
        };
        let since = self.events.len();
        for event in log {
            if is_watched {
                self.record(Event::Combat(event.clone()), fight, unseen);
            }
            if let combat::Event::Moved { creature, path, .. } = event
                && may_walk
            {
                let by_hero = self.game.party.heroes.iter().any(|hero| hero.name() == creature);
                self.tread_through(battle, &path, by_hero);
            }
        }
        self.rename_since(since, &renamings);
        Ok(())
    }

    /// Logs an event of a fight, marked if it tells of monsters that the party cannot see.
    pub(super) fn record(&mut self, event: Event, fight: &Fight<'_>, unseen: CreatureSet) {
        let mark = sight::mark(&event, fight, unseen);
        self.events.extend([event].into_iter().chain(mark));
    }
}
