//! Following what a game master changes in a locked dungeon that the party has been to.

use std::sync::Arc;

use dungeon::{Floor, Room};

use crate::Game;

impl Game {
    /// Takes up a locked dungeon's rooms as they are now. Those in the present fight keep their monsters, and a room
    /// whose monsters were defeated stays so.
    pub fn take_up(&mut self, locked: &Floor) {
        let is_same = |&index: &usize| self.levels[index].floor.is_laid_out_as(locked);
        let Some(index) = self.place_of(&locked.name).filter(is_same) else { return };
        let is_here = self.progress.whereabouts.is_some_and(|here| here.level == index);
        let fighting = self.progress.battle.as_ref().filter(|_| is_here).map_or(&[][..], |battle| &battle.cast.rooms);
        let level = &mut self.levels[index];
        for (room, new) in locked.rooms.iter().enumerate() {
            let (old, roster) = (&level.floor.rooms[room], new.monsters());
            let mut stock = old.stock.clone();
            if level.exploration.locked_as[room] != roster && !fighting.contains(&room) {
                let was_empty = std::mem::replace(&mut stock, new.stock.clone()).is_none();
                let known = level.change();
                known.locked_as[room] = roster;
                known.rooms[room].guarded = stock.is_some() && (was_empty || known.rooms[room].guarded);
                known.cleared = known.rooms.iter().all(|room| !room.guarded);
            }
            let new = Room { stock, ..new.clone() };
            if level.floor.rooms[room] != new {
                Arc::make_mut(&mut level.floor).rooms[room] = new;
            }
        }
    }

    fn place_of(&self, dungeon: &str) -> Option<usize> {
        self.levels.iter().position(|level| level.exploration.dungeon.as_deref() == Some(dungeon))
    }
}
