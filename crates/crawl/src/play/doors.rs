//! Listening at doors, picking their locks and forcing them.

use combat::{Square, Terrain};
use rules::Skill;

use super::{Play, Step};
use crate::level::Attempt;
use crate::{Event, Refusal};

/// Wisdom (Perception), to make out the creatures beyond a door.
const LISTEN_DC: u8 = 12;

impl Play<'_> {
    fn is_door(&self, square: Square, kinds: &[Terrain]) -> bool {
        kinds.contains(&self.level().exploration.map.get(square))
    }

    pub(super) fn listen(&mut self, door: Option<Square>) -> Step {
        let closed = [Terrain::Door, Terrain::StuckDoor, Terrain::LockedDoor];
        let Some(door) = self.walk_beside(door, "closed door", |play, square| play.is_door(square, &closed))? else {
            return Ok(());
        };
        self.try_once(Attempt::Listen, door)?;
        let hero = self.best_at(Some(Skill::Perception));
        let hears = self.passes(hero, Some(Skill::Perception), LISTEN_DC)?;
        let level = self.level();
        let beyond = level
            .guarded_rooms()
            .map(|room| &level.floor.rooms[room])
            .filter(|room| hears && room.bounds.distance(door.into()) <= 1);
        let heard = beyond.filter_map(|room| room.stock.as_ref()).map(|stock| stock.roster().headcount()).sum();
        self.events.push(Event::Listened { hero: self.name(hero), heard });
        Ok(())
    }

    /// The hero on their feet who is best with thieves' tools, if any is proficient.
    pub(super) fn thief(&self) -> Option<usize> {
        let tools = |hero: usize| self.game.party.heroes[hero].creature.skills.get(&Skill::ThievesTools).copied();
        self.awake().rev().filter(|&hero| tools(hero).is_some()).max_by_key(|&hero| tools(hero))
    }

    pub(super) fn pick_lock(&mut self, door: Option<Square>) -> Step {
        let hero = self.thief().ok_or(Refusal::NoThief)?;
        let locked = |play: &Self, square: Square| play.is_door(square, &[Terrain::LockedDoor]);
        let Some(square) = self.walk_beside(door, "locked door", locked)? else { return Ok(()) };
        self.try_once(Attempt::Pick, square)?;
        let success = self.passes(hero, Some(Skill::ThievesTools), self.level().floor.door_dcs.pick)?;
        if success {
            self.change().map.set(square, Terrain::Door);
        }
        self.events.push(Event::LockPicked { hero: self.name(hero), square, success });
        Ok(())
    }

    /// Each try is loud, whether or not the door gives.
    pub(super) fn force(&mut self, door: Option<Square>) -> Step {
        let fast = |play: &Self, square: Square| play.is_door(square, &[Terrain::StuckDoor, Terrain::LockedDoor]);
        let Some(square) = self.walk_beside(door, "stuck or locked door", fast)? else { return Ok(()) };
        let (hero, dcs) = (self.best_at(None), self.level().floor.door_dcs);
        let dc = if self.is_door(square, &[Terrain::StuckDoor]) { dcs.force } else { dcs.break_down };
        let success = self.passes(hero, None, dc)?;
        self.events.push(Event::DoorForced { hero: self.name(hero), square, success });
        self.make_noise_at(square);
        if success {
            self.change().map.set(square, Terrain::OpenDoor);
            self.take_in()?;
        }
        Ok(())
    }
}
