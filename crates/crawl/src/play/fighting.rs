//! Running a fight on a floor: who decides, what spills over from it, and what comes of it.

use std::sync::Arc;

use combat::{Arena, Choice, CreatureId, CreatureSet, Fight, Outcome, Pending, Referee, Side, Square};
use dungeon::Floor;

use super::Play;
use crate::battle::Battle;
use crate::permission::require;
use crate::{Event, FightRecord, Refusal, Seat, sight};

/// An answer to what a fight is waiting for.
enum Answer<'a> {
    Choice(Choice),
    Roll(&'a [u8]),
    Autopilot,
}

impl Play<'_> {
    /// Lends out the battle. It is put back only on success, as the whole command is dropped otherwise.
    pub(super) fn with_battle<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Battle) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut battle = self.game.progress.battle.take().ok_or(Refusal::NoFight)?;
        let result = work(self, &mut battle)?;
        self.game.progress.battle = Some(battle);
        Ok(result)
    }

    pub(super) fn arena(&self, battle: &Battle) -> Result<Arc<Arena>, Refusal> {
        battle.cast.arena(&self.game, self.level()).cloned()
    }

    pub(super) fn choose(&mut self, choice: Choice) -> Result<(), Refusal> {
        self.with_battle(|play, battle| play.answer(battle, Answer::Choice(choice)))
    }

    pub(super) fn type_roll(&mut self, faces: &[u8]) -> Result<(), Refusal> {
        require(self.game.progress.battle.is_some(), Refusal::NoRollAwaited)?;
        self.with_battle(|play, battle| play.answer(battle, Answer::Roll(faces)))
    }

    /// The autopilot answers a reaction, or plays the rest of a turn, for whoever is to decide.
    pub(super) fn autopilot_turn(&mut self) -> Result<(), Refusal> {
        self.with_battle(|play, battle| {
            let first = (battle.state.pending(), battle.state.round());
            loop {
                play.answer(battle, Answer::Autopilot)?;
                if !matches!(first.0, Pending::Turn(_)) || (battle.state.pending(), battle.state.round()) != first {
                    return Ok(());
                }
            }
        })
    }

    pub(super) fn seat(&mut self, hero: Option<usize>, seat: Seat) -> Result<(), Refusal> {
        let members = &mut self.game.progress.members;
        let seated = hero.map_or(0..members.len(), |hero| hero..hero.saturating_add(1));
        members.get_mut(seated).ok_or(Refusal::NoSuchHero)?.iter_mut().for_each(|member| member.seat = seat);
        if self.game.progress.battle.is_none() {
            return Ok(());
        }
        self.with_battle(|play, battle| {
            let (arena, typists) =
                (play.arena(battle)?, battle.cast.seated(&play.game, |seat| seat == Seat::PlayerWithDice));
            let mut fight = battle.fight(&arena);
            fight.set_typists(typists);
            battle.state = fight.into_state();
            match battle.state.pending() {
                // Nobody is left to type the roll that was asked for.
                Pending::Roll(request) if !typists.contains(request.who) => {
                    let faces = play.game.progress.roll_for(request);
                    play.answer(battle, Answer::Roll(&faces))
                }
                _ => Ok(()),
            }
        })
    }

    /// Plays the monsters and the autopilot's heroes until a player is needed. Returns whether the fight is over.
    ///
    /// With no players it pauses between rounds instead, so that there is a moment to save and to show.
    pub(super) fn fight_on(&mut self) -> Result<bool, Refusal> {
        let outcome = self.with_battle(|play, battle| {
            let players = battle.cast.seated(&play.game, |seat| seat != Seat::Autopilot);
            let just_begun = play.events.iter().any(|event| matches!(event, Event::FightStarted { .. }));
            let round = battle.state.round();
            loop {
                play.spill_over(battle)?;
                play.weigh_odds(battle, players.is_empty())?;
                let fleeing = play.game.progress.retreating;
                match battle.state.pending() {
                    Pending::Over(outcome) => return Ok(Some(outcome)),
                    Pending::Roll(_) => return Ok(None),
                    pending if !fleeing && pending.who().is_some_and(|who| players.contains(who)) => return Ok(None),
                    _ if !fleeing && players.is_empty() && (just_begun || battle.state.round() > round) => {
                        return Ok(None);
                    }
                    _ => play.answer(battle, Answer::Autopilot)?,
                }
            }
        })?;
        outcome.map_or(Ok(false), |outcome| self.finish_fight(outcome).map(|()| true))
    }

    fn answer(&mut self, battle: &mut Battle, answer: Answer<'_>) -> Result<(), Refusal> {
        let (arena, mut log) = (self.arena(battle)?, Vec::new());
        let mut fight = battle.fight(&arena);
        let unseen_before = sight::unseen(&fight);
        let choice = match answer {
            Answer::Choice(choice) => Some(choice),
            Answer::Autopilot => Referee::new(&mut fight, &mut self.game.progress.dice, Some(&mut log)).suggest(),
            Answer::Roll(faces) => {
                Referee::new(&mut fight, &mut self.game.progress.dice, Some(&mut log)).type_roll(faces)?;
                None
            }
        };
        if let Some(choice) = choice {
            fight.check(&choice)?;
            let choice = self.stop_when_seen(battle, &fight, choice);
            Referee::new(&mut fight, &mut self.game.progress.dice, Some(&mut log)).apply(choice)?;
        }
        let unseen = unseen_before & (sight::unseen(&fight) | (fight.everyone() - fight.present()));
        for event in log {
            let trodden = if let combat::Event::Moved { path, .. } = &event { path.clone() } else { Vec::new() };
            let by_hero = matches!(&event, combat::Event::Moved { creature, .. } if self.game.party.heroes.iter().any(|hero| hero.name() == creature));
            self.record(Event::Combat(event), &fight, unseen);
            for square in trodden {
                if self.open_door(square) {
                    battle.cast.forget_arena();
                }
                if by_hero {
                    self.look_from(&self.arena(battle)?.field, square);
                }
            }
        }
        battle.state = fight.into_state();
        Ok(())
    }

    /// Logs an event of a fight, marked if it tells of monsters that the party cannot see.
    pub(super) fn record(&mut self, event: Event, fight: &Fight<'_>, unseen: CreatureSet) {
        let mark = sight::mark(&event, fight, unseen);
        self.events.extend([event].into_iter().chain(mark));
    }

    /// Cuts a hero's move short where a waiting room first sees them, so that its monsters can act.
    fn stop_when_seen(&self, battle: &Battle, fight: &Fight<'_>, choice: Choice) -> Choice {
        let (who, field) = (fight.turn().who, &fight.arena().field);
        let Choice::Move(path) = choice else { return choice };
        if fight.arena().side_of(who) != Side::Party {
            return choice;
        }
        let is_seen = |square| self.waiting_rooms(battle).any(|room| self.level().is_watched_from(room, field, square));
        let Some(seen) = path.squares(fight.actor(who).square).position(is_seen) else { return choice };
        let mut shorter = (seen + 1..path.steps().len()).map(|length| Choice::Move(path.truncated(length)));
        shorter.find(|shorter| fight.check(shorter).is_ok()).unwrap_or(choice)
    }

    fn waiting_rooms(&self, battle: &Battle) -> impl Iterator<Item = usize> {
        self.level().guarded_rooms().filter(|room| !battle.cast.rooms.contains(room))
    }

    /// Lets the neighbours hear the fight, and draws in any room that can see a hero.
    fn spill_over(&mut self, battle: &mut Battle) -> Result<(), Refusal> {
        let arena = self.arena(battle)?;
        let fight = battle.fight(&arena);
        // Until Stealth is rolled, nobody knows whether it will be silent.
        if !battle.heard && !fight.order().is_empty() && !fight.is_silent() {
            battle.heard = true;
            self.alert_neighbours(&battle.cast.rooms);
        }
        if let Pending::Over(_) = fight.pending() {
            return Ok(());
        }
        let party = arena.side(Side::Party);
        let heroes: Vec<Square> = (party & fight.standing()).iter().map(|hero| fight.actor(hero).square).collect();
        let visible = fight.present() - sight::unseen(&fight);
        battle.seen = battle.seen | (visible - party);
        self.light(&fight, &heroes, visible);

        let Pending::Turn(_) = fight.pending() else { return Ok(()) };
        let sees_a_hero =
            |&room: &usize| heroes.iter().any(|&square| self.level().is_watched_from(room, &arena.field, square));
        let watcher = self.waiting_rooms(battle).find(sees_a_hero);
        watcher.map_or(Ok(()), |room| self.reinforce(battle, room))
    }

    /// Maps a fight as far as the furthest monster that can be seen, so that nobody stands on unmapped ground.
    fn light(&mut self, fight: &Fight<'_>, heroes: &[Square], visible: CreatureSet) {
        let monsters = (visible & fight.arena().side(Side::Monsters)).iter().map(|monster| fight.space(monster));
        for &square in heroes {
            let far_sides = monsters.clone().map(|space| space.distance(square.into()) as i16 + space.width);
            let radius = far_sides.fold(self.game.sight_radius(), i16::max);
            self.level_mut().look_from(&fight.arena().field, square, radius);
        }
        visible.iter().for_each(|creature| self.level_mut().look_under(fight.space(creature)));
    }

    fn finish_fight(&mut self, outcome: Outcome) -> Result<(), Refusal> {
        let battle = self.game.progress.battle.take().ok_or(Refusal::NoFight)?;
        let arena = self.arena(&battle)?;
        let fight = battle.fight(&arena);
        self.take_back_vitals(&battle.cast, &fight);
        if outcome == Outcome::Victory && !battle.heard {
            self.events.push(Event::SilentKill);
        }
        let defeated = self.reckon(&battle, &fight, outcome);
        if outcome == Outcome::Victory {
            defeated.into_iter().for_each(|room| self.loot(room));
        }
        self.note_if_cleared();

        // Someone may have ended up where there is no walking back from, such as behind bars.
        let heroes: CreatureSet = arena.side(Side::Party) & fight.standing();
        let connected = |square: &Square| self.level().route(*square, |other| other == battle.cast.focus).is_some();
        let square = heroes.iter().map(|hero| fight.actor(hero).square).find(connected);
        self.stand_on(square.unwrap_or(battle.cast.focus));
        match outcome {
            Outcome::Victory => self.take_in().map(drop),
            Outcome::Defeat => self.wipe(),
            Outcome::Escape | Outcome::Stalemate => self.climb(),
        }
    }

    /// Shares out the experience for the monsters that fell, and returns the rooms that have none left.
    fn reckon(&mut self, battle: &Battle, fight: &Fight<'_>, outcome: Outcome) -> Vec<usize> {
        let floor = Arc::clone(&self.level().floor);
        let mut ids = (battle.cast.heroes.len() as u8..).map(CreatureId);
        let (mut total, mut defeated) = (0, Vec::new());
        for &room in &battle.cast.rooms {
            let monsters = floor.rooms[room].stock.iter().flat_map(|stock| stock.roster().monsters());
            let (standing, fallen): (Vec<_>, Vec<_>) =
                monsters.zip(&mut ids).partition(|&(_, id)| fight.standing().contains(id));
            total += fallen.iter().map(|(monster, _)| monster.xp).sum::<u32>();
            self.change().rooms[room].guarded = !standing.is_empty();
            self.change().rooms[room].alerted = !standing.is_empty();
            defeated.extend(standing.is_empty().then_some(room));
        }
        let each = total / battle.cast.heroes.len().max(1) as u32;
        let progress = &mut self.game.progress;
        match &mut progress.evening {
            Some(evening) => {
                let room = battle.cast.rooms.iter().take(1).map(|&room| floor.rooms[room].name.as_str()).collect();
                let monsters = met(battle, fight, &floor);
                evening.fights.push(FightRecord { room, monsters, outcome, rounds: fight.rounds_fought() });
                evening.xp += each;
            }
            None => {
                for &hero in &battle.cast.heroes {
                    progress.members[hero].xp = progress.members[hero].xp.saturating_add(each);
                }
            }
        }
        if total > 0 {
            self.events.push(Event::ExperienceGained { each, total });
        }
        defeated
    }
}

/// Each room's roster, less the monsters that the party neither saw nor felled.
fn met(battle: &Battle, fight: &Fight<'_>, floor: &Floor) -> Vec<String> {
    let known = battle.seen | (fight.everyone() - fight.standing());
    let mut ids = (battle.cast.heroes.len() as u8..).map(CreatureId);
    let rosters = battle.cast.rooms.iter().filter_map(|&room| {
        let mut roster = floor.rooms[room].stock.as_ref()?.roster().clone();
        roster.groups.retain_mut(|group| {
            group.count = (0..group.count).zip(&mut ids).map(|(_, id)| u8::from(known.contains(id))).sum();
            group.count > 0
        });
        (!roster.groups.is_empty()).then(|| roster.to_string())
    });
    rosters.collect()
}
