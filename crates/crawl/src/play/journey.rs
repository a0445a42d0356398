//! Setting out for a dungeon, and going down through it.

use std::sync::Arc;

use combat::Terrain;
use dungeon::{Floor, FloorRequest, Planner};
use rules::{Dice, Stream};

use super::exploring::Walk;
use super::{Play, Step};
use crate::game::{Progress, Whereabouts};
use crate::permission::require;
use crate::{Destination, Ending, Evening, Event, Level, Refusal};

impl Play<'_> {
    pub(super) fn visit(&mut self, destination: Destination, seed: Option<u64>) -> Step {
        self.make_for(destination, seed)?;
        if self.game.progress.whereabouts.is_none() {
            self.go_down(0)?;
        }
        Ok(())
    }

    pub(super) fn resume(&mut self, destination: Destination, seed: Option<u64>) -> Step {
        let (bound_for, has_been) = (self.game.progress.dungeon.clone(), self.game.descent().next().is_some());
        self.make_for(destination, seed)?;
        let is_new = !has_been || self.game.progress.dungeon != bound_for;
        if is_new && self.game.progress.whereabouts.is_none() {
            self.go_down(0)?;
        }
        Ok(())
    }

    /// Sets where the party is bound. If it is in another dungeon, it goes back to town.
    pub(crate) fn make_for(&mut self, destination: Destination, seed: Option<u64>) -> Step {
        let progress = &mut self.game.progress;
        if let Some(seed) = seed.filter(|&seed| seed != progress.seed) {
            (progress.seed, progress.dice) = (seed, Dice::seeded(seed, Stream::Combat, 0));
        }
        let is_evening = matches!(destination, Destination::Evening(_));
        let (locked, request) = match destination {
            Destination::Dungeon(floor) => (Some(floor), None),
            Destination::Evening(request) => (Some(Arc::new(self.evening_floor(request)?)), None),
            Destination::Endless(request) => {
                (None, Some(request).filter(|request| *request != FloorRequest::default()))
            }
        };
        let (dungeon, progress) = (locked.as_ref().map(|floor| floor.name.clone()), &self.game.progress);
        if progress.dungeon != dungeon && progress.whereabouts.is_some() {
            require(progress.battle.is_none(), Refusal::FightingElsewhere(self.level().floor.name.clone()))?;
            self.reach_town()?;
        }
        if self.game.progress.dungeon != dungeon || self.game.has_given_up() {
            self.game.progress.failed_trips = 0;
        }
        let progress = &mut self.game.progress;
        if progress.whereabouts.is_none() {
            let potions_at_start = progress.members.iter().map(|member| u32::from(member.potions)).sum();
            progress.evening = is_evening.then(|| Evening { potions_at_start, ..Evening::default() });
        }
        progress.dungeon = dungeon;
        if let Some(floor) = locked {
            self.adopt(floor);
        }
        request.map_or(Ok(()), |request| Ok(self.ask_for(request)?))
    }

    /// Takes a request for the floors not yet made. One for a harshness alone keeps the rest of the last, and a new
    /// harshness also holds for a floor that the party has not yet gone into.
    pub(super) fn ask_for(&mut self, mut request: FloorRequest) -> Result<(), Refusal> {
        let (before, harshness) = (&self.game.progress.request, request.harshness);
        if request == (FloorRequest { harshness, ..FloorRequest::default() }) {
            request = FloorRequest { harshness, ..before.clone() };
        }
        let is_change = harshness.unwrap_or_default() != before.harshness.unwrap_or_default();
        // A request that cannot be met is refused now, not at the foot of some later stairs.
        Planner::new(&request, &self.game.party, self.sources, self.game.progress.seed, 1)?;
        self.game.progress.request = FloorRequest { afresh: false, ..request };
        let Some(index) = self.game.untouched_floor().filter(|_| is_change) else { return Ok(()) };
        self.game.levels[index] = self.new_level(self.game.levels[index].exploration.depth)?;
        match self.game.progress.whereabouts {
            Some(here) if here.level == index => self.arrive(index, |floor| floor.entrance),
            _ => Ok(()),
        }
    }

    fn new_level(&self, depth: u32) -> Result<Level, Refusal> {
        let Progress { request, seed, .. } = &self.game.progress;
        let floor = self.game.roll_floor(request, self.sources, (*seed, depth))?;
        Ok(Level::new(Arc::new(floor), None, depth))
    }

    /// A new short floor, with a name of its own and no way further down.
    fn evening_floor(&mut self, request: FloorRequest) -> Result<Floor, Refusal> {
        let request = FloorRequest { rooms: request.rooms.or(Some(Evening::ROOMS)), ..request };
        let seed = self.game.progress.side_dice(Stream::Layout).below(u32::MAX as usize) as u64;
        let mut floor = self.game.roll_floor(&request, self.sources, (seed, 1))?;
        std::mem::take(&mut floor.stairs_down).iter().for_each(|stairs| floor.map.set(stairs.square, Terrain::Floor));
        let (given, mut namesakes) = (floor.name.clone(), 1);
        while self.game.levels.iter().any(|level| level.floor.name == floor.name) {
            namesakes += 1;
            floor.name = format!("{given} {namesakes}");
        }
        Ok(floor)
    }

    pub(super) fn end_evening(&mut self, cleared: bool) {
        let progress = &mut self.game.progress;
        if let Some(evening) = &mut progress.evening {
            evening.ending.get_or_insert_with(|| Ending { cleared, members: progress.members.clone() });
        }
    }

    /// Takes in a locked dungeon, or what its game master has changed in it since the last visit.
    fn adopt(&mut self, locked: Arc<Floor>) {
        if self.game.descent().next().is_some() {
            self.game.take_up(&locked);
        } else {
            self.game.levels.push(Level::new(locked, self.game.progress.dungeon.clone(), 1));
        }
    }

    pub(super) fn descend(&mut self) -> Step {
        let Some(depth) = self.game.level().map(|level| level.exploration.depth) else {
            // A new trip is no part of an evening that has ended.
            self.game.progress.evening.take_if(|evening| evening.ending.is_some());
            return Ok(self.go_down(0)?);
        };
        if self.follow(&self.game.route_down()?)? == Walk::Arrived {
            self.go_down(depth)?;
        }
        Ok(())
    }

    fn go_down(&mut self, depth: u32) -> Result<(), Refusal> {
        let level = self.floor_below(depth)?;
        self.arrive(level, |floor| floor.entrance)
    }

    /// The first floor below `depth` that is not cleared, which is made if need be. Cleared ones are crossed at once.
    pub(crate) fn floor_below(&mut self, depth: u32) -> Result<usize, Refusal> {
        let waits = |&level: &usize| {
            let known = &self.game.levels[level].exploration;
            known.depth > depth && (!known.cleared || known.dungeon.is_some())
        };
        if let Some(level) = self.game.descent().find(waits) {
            return Ok(level);
        }
        let level = self.new_level(self.game.descent().count() as u32 + 1)?;
        self.game.levels.push(level);
        Ok(self.game.levels.len() - 1)
    }

    pub(super) fn arrive(&mut self, level: usize, at: impl FnOnce(&Floor) -> combat::Square) -> Result<(), Refusal> {
        self.let_time_pass();
        self.take_levels_due();
        self.game.progress.wiped = false;
        let Level { floor, exploration } = &self.game.levels[level];
        self.game.progress.whereabouts = Some(Whereabouts { level, square: at(floor) });
        self.events.push(Event::FloorEntered {
            depth: exploration.depth,
            name: floor.name.clone(),
            theme: floor.theme.clone(),
            eased: floor.encounter_table.as_ref().is_some_and(|table| table.eased),
        });
        self.take_in()?;
        self.note_if_cleared();
        Ok(())
    }

    pub(super) fn note_if_cleared(&mut self) {
        if !self.level().exploration.cleared && self.level().guarded_rooms().next().is_none() {
            self.change().cleared = true;
            self.end_evening(true);
            self.game.progress.failed_trips = 0;
            self.events.push(Event::FloorCleared { depth: self.level().exploration.depth });
        }
    }
}
