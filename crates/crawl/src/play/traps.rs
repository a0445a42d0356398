//! Finding what is hidden, and what traps do to those who do not.

use combat::{Rectangle, Square, Terrain};
use rules::Skill;

use super::{Play, Step};
use crate::level::{Attempt, TrapState};
use crate::{Event, Finding, Refusal};

/// Dexterity (Acrobatics), to get past a known trap that fills the way.
const SIDESTEP_DC: u8 = 10;
/// A try at disarming that fails by this much springs the trap.
const FUMBLE: i16 = 5;

impl Play<'_> {
    /// Passive Perception finds what is beside the party. Returns whether it found anything.
    pub(super) fn notice_nearby(&mut self) -> Result<bool, Refusal> {
        let (level, area) = (self.level(), Rectangle::from(self.square()).grown(1));
        let hides = |square: Square| {
            level.exploration.map.get(square) == Terrain::SecretDoor
                || level.trap_at(square, TrapState::Hidden).is_some()
        };
        if !area.squares().any(hides) {
            return Ok(false);
        }
        Ok(self.most_watchful()?.is_some_and(|(hero, passive)| self.find(area, hero, passive, Some(passive))))
    }

    pub(super) fn search(&mut self) -> Step {
        let (area, mark) = self.game.search_area()?;
        self.note_tried(Attempt::Search, mark);
        self.let_time_pass();
        let hero = self.best_at(Some(Skill::Perception));
        let total = self.check(hero, Some(Skill::Perception), None)?;
        if !self.find(area, hero, total, None) {
            self.events.push(Event::NothingFound);
        }
        Ok(())
    }

    /// Reveals the traps and secret doors in the mapped part of an area whose DC this total meets.
    fn find(&mut self, area: Rectangle, hero: usize, total: i16, passive_perception: Option<i16>) -> bool {
        let before = self.events.len();
        for square in area.squares() {
            let level = self.level();
            let (floor, known) = (&level.floor, &level.exploration);
            let trap =
                level.trap_at(square, TrapState::Hidden).filter(|&trap| total >= floor.traps[trap].notice_dc.into());
            let what = if !known.has_seen(square) {
                continue;
            } else if let Some(trap) = trap {
                let name = floor.traps[trap].name.clone();
                self.change().traps[trap] = TrapState::Known;
                Finding::Trap(name)
            } else if known.map.get(square) == Terrain::SecretDoor && total >= floor.door_dcs.find.into() {
                self.level_mut().set(square, Terrain::Door);
                Finding::SecretDoor
            } else {
                continue;
            };
            self.events.push(Event::Found { hero: self.game.name(hero), what, square, passive_perception });
        }
        self.events.len() > before
    }

    /// The leader treads on a square. Returns whether a trap sprang.
    pub(super) fn tread_on(&mut self, square: Square) -> Step<bool> {
        let leader = self.game.awake().next().unwrap_or(0);
        let sprung = match self.level().trap_at(square, TrapState::Known) {
            Some(_) if self.passes(leader, Some(Skill::Acrobatics), SIDESTEP_DC)? => None,
            known => known.or(self.level().trap_at(square, TrapState::Hidden)),
        };
        sprung.map_or(Ok(false), |trap| self.spring(trap, leader).map(|()| true))
    }

    fn spring(&mut self, index: usize, hero: usize) -> Step {
        self.change().traps[index] = TrapState::Spent;
        let trap = self.level().floor.traps[index].clone();
        self.events.push(Event::TrapSprung { hero: self.game.name(hero), trap: trap.name });
        self.unleash(&trap.action, hero)
    }

    pub(super) fn disarm(&mut self, trap: Option<Square>) -> Step {
        let Some(square) = self.walk_up(Attempt::Disarm, trap)? else { return Ok(()) };
        let Some(index) = self.level().trap_at(square, TrapState::Known) else { return Ok(()) };
        let (hero, trap) = (self.best_at(Some(Skill::ThievesTools)), self.level().floor.traps[index].clone());
        let short_by = i16::from(trap.disarm_dc) - self.check(hero, Some(Skill::ThievesTools), Some(trap.disarm_dc))?;
        self.events.push(Event::TrapDisarmed { hero: self.game.name(hero), trap: trap.name, success: short_by <= 0 });
        match short_by {
            ..=0 => self.change().traps[index] = TrapState::Spent,
            FUMBLE.. => self.spring(index, hero)?,
            _ => {}
        }
        Ok(())
    }
}
