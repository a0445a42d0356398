//! A game that is set up by hand, as a lesson is.

use std::sync::Arc;

use balance::Party;
use combat::{CreatureId, Entrant, Fight, Referee, Square, Stance};
use dungeon::{Floor, Sources};
use rules::{Dice, Stream, Vitals};

use super::{Play, Stop};
use crate::battle::{Battle, Cast};
use crate::game::Whereabouts;
use crate::{Event, Game, Level, Refusal, Seat, sight};

impl Game {
    /// A party in town that is bound for one floor, with a player in every seat and nobody sneaking.
    pub fn staged(party: Party, floor: Floor) -> Self {
        let mut game = Self::new(party, 0);
        game.progress.members.iter_mut().for_each(|member| member.seat = Seat::Player);
        (game.progress.sneaking, game.progress.dungeon) = (false, Some(floor.name.clone()));
        game.progress.staged = true;
        game.levels.push(Level::new(Arc::new(floor), game.progress.dungeon.clone(), 1));
        game
    }

    /// Starts the dice afresh.
    pub fn reseed(&mut self, seed: u64) {
        (self.progress.seed, self.progress.dice) = (seed, Dice::seeded(seed, Stream::Combat, 0));
    }

    /// Puts a [staged](Self::staged) party on its floor, a hero on each square. If the first one's room has monsters,
    /// a fight begins in this `order`, which holds everyone in it: the heroes are numbered first.
    pub fn take_the_stage(
        &mut self,
        squares: &[Square],
        order: &[CreatureId],
        sources: Sources<'_>,
    ) -> Result<Vec<Event>, Refusal> {
        let mut play = Play::new(self.clone(), sources, &[]);
        play.take_the_stage(squares, order)?;
        if let Err(Stop::Refused(refusal)) = play.play_on() {
            return Err(refusal);
        }
        *self = play.game;
        Ok(play.events)
    }
}

impl Play<'_> {
    fn take_the_stage(&mut self, squares: &[Square], order: &[CreatureId]) -> Result<(), Refusal> {
        let &square = squares.first().ok_or(Refusal::NoSuchHero)?;
        self.game.progress.whereabouts = Some(Whereabouts { level: 0, square });
        let floor = Arc::clone(&self.level().floor);
        let room = floor.room_at(square).ok_or(Refusal::NoWay)?;
        self.level_mut().map_out(floor.rooms[room].bounds.grown(1).squares());
        let Some(stock) = &floor.rooms[room].stock else { return self.take_in().map(drop) };

        let mut cast = Cast::of_party(&self.game, square);
        cast.rooms.push(room);
        let arena = Arc::clone(cast.arena(&self.game, self.level())?);
        let heroes = self.game.progress.members.iter().map(|member| member.vitals).zip(squares.iter().copied());
        let monsters = stock.monsters().map(|(monster, square)| (Vitals::fresh(&monster.creature), square));
        let entrants: Vec<Entrant> = heroes
            .chain(monsters)
            .map(|(vitals, square)| Entrant { vitals, square, stance: Stance::Ordinary })
            .collect();
        let (mut fight, mut log) = (Fight::new(&arena), Vec::new());
        Referee::new(&mut fight, &mut self.game.progress.dice, Some(&mut log)).begin_in_order(&entrants, order);
        let unseen = sight::unseen(&fight);
        log.into_iter().for_each(|event| self.record(Event::Combat(event), &fight, unseen));
        // Whoever set this fight up knows its odds, so they are never weighed.
        self.game.progress.battle = Some(Battle { weighed: u16::MAX, ..Battle::new(cast, fight.into_state()) });
        Ok(())
    }
}
