//! Listening at doors, picking their locks and forcing them.

use combat::{Square, Terrain};
use rules::Skill;

use super::{Play, Step};
use crate::level::Attempt;
use crate::{Event, Refusal};

/// Wisdom (Perception), to make out the creatures beyond a door.
const LISTEN_DC: u8 = 12;

impl Play<'_> {
    pub(super) fn listen(&mut self, door: Option<Square>) -> Step {
        let Some(door) = self.walk_up(Attempt::Listen, door)? else { return Ok(()) };
        let hero = self.best_at(Some(Skill::Perception));
        let hears = self.passes(hero, Some(Skill::Perception), LISTEN_DC)?;
        let level = self.level();
        let beyond = level
            .guarded_rooms()
            .map(|room| &level.floor.rooms[room])
            .filter(|room| hears && room.bounds.distance(door.into()) <= 1);
        let heard = beyond.filter_map(|room| room.stock.as_ref()).map(|stock| stock.roster().headcount()).sum();
        self.events.push(Event::Listened { hero: self.game.name(hero), heard });
        Ok(())
    }

    pub(super) fn pick_lock(&mut self, door: Option<Square>) -> Step {
        let Some(square) = self.walk_up(Attempt::Pick, door)? else { return Ok(()) };
        let hero = self.game.thief().ok_or(Refusal::NoThief)?;
        let success = self.passes(hero, Some(Skill::ThievesTools), self.level().floor.door_dcs.pick)?;
        if success {
            self.level_mut().set(square, Terrain::Door);
        }
        self.events.push(Event::LockPicked { hero: self.game.name(hero), square, success });
        Ok(())
    }

    /// Each try is loud, whether or not the door gives.
    pub(super) fn force(&mut self, door: Option<Square>) -> Step {
        let Some(square) = self.walk_up(Attempt::Force, door)? else { return Ok(()) };
        let (hero, dcs) = (self.best_at(None), self.level().floor.door_dcs);
        let dc =
            if self.level().exploration.map.get(square) == Terrain::StuckDoor { dcs.force } else { dcs.break_down };
        let success = self.passes(hero, None, dc)?;
        self.events.push(Event::DoorForced { hero: self.game.name(hero), square, success });
        self.make_noise_at(square);
        if success {
            self.level_mut().set(square, Terrain::OpenDoor);
            self.take_in()?;
        }
        Ok(())
    }
}
