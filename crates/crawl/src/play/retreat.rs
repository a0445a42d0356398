//! The way back to town, and what happens while the party is there.

use std::sync::Arc;

use combat::{Fight, Terrain};
use rules::Stream;

use super::exploring::Walk;
use super::{Play, Step};
use crate::level::RoomState;
use crate::{Event, Refusal};

impl Play<'_> {
    pub(super) fn retreat(&mut self) -> Result<(), Refusal> {
        if self.game.progress.battle.is_some() {
            return self.with_fight(|play, _, fight| {
                play.run_from(fight);
                Ok(())
            });
        }
        self.game.progress.retreating = true;
        Ok(())
    }

    pub(super) fn run_from(&mut self, fight: &mut Fight<'_>) {
        fight.set_fleeing(true);
        self.game.progress.retreating = true;
        self.events.push(Event::RunningForTheEntrance);
    }

    /// Makes for this floor's entrance, as far as nothing stops the party.
    pub(super) fn fall_back(&mut self) -> Step {
        let level = self.level();
        let route =
            level.route(self.square(), |square| square == level.floor.entrance).filter(|_| !level.exploration.cleared);
        if self.follow(&route.unwrap_or_default())? == Walk::Arrived {
            self.climb()?;
        }
        Ok(())
    }

    /// Leaves this floor by its entrance, for the nearest floor above that has to be walked, or else for town.
    pub(super) fn climb(&mut self) -> Result<(), Refusal> {
        let known = &self.level().exploration;
        let depth = known.depth;
        if !known.cleared {
            self.events.push(Event::Fled);
        }
        let above = self.game.descent().rfind(|&level| {
            let known = &self.game.levels[level].exploration;
            known.depth < depth && !known.cleared
        });
        let Some(level) = above else { return self.reach_town() };
        self.game.progress.retreating = true;
        for member in &mut self.game.progress.members {
            if matches!(member.vitals.life, rules::Life::Dying { .. }) {
                member.vitals.life = rules::Life::Stable;
            }
        }
        let known = Arc::clone(&self.game.levels[level].exploration);
        self.arrive(level, |floor| {
            let mut stairs = floor.stairs_down.iter().map(|stairs| stairs.square);
            stairs.find(|&square| known.has_seen(square)).unwrap_or(floor.entrance)
        })
    }

    /// Every hero is down. The trip ends, and those who lived come to in town.
    pub(super) fn wipe(&mut self) -> Result<(), Refusal> {
        self.game.progress.wiped = true;
        self.events.push(Event::Wiped);
        self.reach_town()
    }

    /// The party rests, the dead are replaced, and the floors that it has not cleared restock.
    pub(crate) fn reach_town(&mut self) -> Result<(), Refusal> {
        self.end_evening(false);
        let failed = !self.level().exploration.cleared;
        let progress = &mut self.game.progress;
        (progress.whereabouts, progress.retreating) = (None, false);
        progress.failed_trips = progress.failed_trips.saturating_add(failed.into());
        self.events.push(Event::TownReached);
        if self.bouts.is_some() {
            // A forecast ends with the trip.
            return Ok(());
        }
        for (member, hero) in
            progress.members.iter_mut().zip(&self.game.party.heroes).filter(|(member, _)| member.is_dead())
        {
            *member = member.succeeded_by(hero);
            self.events.push(Event::HeroReplaced { hero: hero.name().to_owned() });
        }
        self.long_rest();
        let uncleared: Vec<usize> =
            self.game.descent().filter(|&level| !self.game.levels[level].exploration.cleared).collect();
        uncleared.into_iter().try_for_each(|level| self.restock(level))
    }

    /// The newcomers are not alerted, and they shut their doors.
    fn restock(&mut self, index: usize) -> Result<(), Refusal> {
        let mut dice = self.game.progress.side_dice(Stream::Stocking);
        let level = &mut self.game.levels[index];
        Arc::make_mut(&mut level.floor).restock(&self.game.party, &self.sources.settings.tuning, &mut dice)?;
        let floor = Arc::clone(&level.floor);
        for (index, room) in floor.rooms.iter().enumerate().filter(|(_, room)| room.stock.is_some()) {
            let state = &mut level.change().rooms[index];
            *state = RoomState {
                guarded: true,
                visited_before: state.is_known(),
                looted: state.looted,
                ..RoomState::default()
            };
            for square in room.bounds.grown(1).squares() {
                if level.exploration.map.get(square) == Terrain::OpenDoor && floor.map.get(square) != Terrain::OpenDoor
                {
                    level.set(square, Terrain::Door);
                }
            }
        }
        self.events.push(Event::Restocked { depth: level.exploration.depth });
        Ok(())
    }
}
