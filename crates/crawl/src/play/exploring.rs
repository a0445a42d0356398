//! The party moving as one, and what it sees as it goes.

use combat::{Square, Terrain};

use super::{Play, Step};
use crate::level::Attempt;
use crate::{Event, Refusal};

/// How a walk ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Walk {
    Arrived,
    /// A fight, a trap or a find has stopped the party, which may no longer be on this floor.
    Interrupted,
}

impl Play<'_> {
    pub(super) fn explore(&mut self) -> Step {
        let (start, first_event) = (self.square(), self.events.len());
        let mut route = self.game.route_onward()?;
        loop {
            let stretch = route.len().min(4);
            for square in route.drain(..stretch) {
                let before_door = self.level().exploration.map.get(square) == Terrain::Door && self.square() != start;
                if before_door || self.step(square)? == Walk::Interrupted {
                    return Ok(());
                }
            }
            if self.events[first_event..].iter().any(|event| matches!(event, Event::RoomEntered { .. })) {
                return Ok(());
            }
            // Each step shows more, so every few squares the party sees whether it still has reason to go there.
            if route.last().is_none_or(|&goal| !self.level().is_unexplored(goal)) {
                let Some(onward) = self.level().route_onward(self.square()) else { return Ok(()) };
                route = onward;
            }
        }
    }

    pub(super) fn follow(&mut self, route: &[Square]) -> Step<Walk> {
        for &square in route {
            if self.step(square)? == Walk::Interrupted {
                return Ok(Walk::Interrupted);
            }
        }
        Ok(Walk::Arrived)
    }

    /// Walks up to the door or the trap for an attempt, and gives its square. `None` if the party is stopped on the way.
    pub(super) fn walk_up(&mut self, attempt: Attempt, given: Option<Square>) -> Step<Option<Square>> {
        let (route, square) = self.game.approach(attempt, given)?;
        // Even with no walk, the party is on its feet again.
        self.game.progress.resting = false;
        let arrived = self.follow(&route)? == Walk::Arrived;
        // A door can be forced as often as the party likes.
        if arrived && attempt != Attempt::Force {
            self.note_tried(attempt, square);
        }
        Ok(arrived.then_some(square))
    }

    fn step(&mut self, to: Square) -> Step<Walk> {
        self.let_time_pass();
        match self.events.last_mut() {
            Some(Event::Walked { to: end, feet }) => (*end, *feet) = (to, *feet + 5),
            _ => self.events.push(Event::Walked { to, feet: 5 }),
        }
        self.stand_on(to);
        self.open_door(to);
        let sprung = self.tread_on(to)?;
        if self.game.progress.whereabouts.is_none() {
            return Ok(Walk::Interrupted);
        }
        let stopped = self.take_in()? || sprung;
        Ok(if stopped { Walk::Interrupted } else { Walk::Arrived })
    }

    /// Ends whatever lasts only until the party moves on.
    pub(super) fn let_time_pass(&mut self) {
        self.game.progress.resting = false;
        self.game.progress.members.iter_mut().for_each(|member| member.just_died = false);
    }

    pub(super) fn stand_on(&mut self, square: Square) {
        if let Some(whereabouts) = &mut self.game.progress.whereabouts {
            whereabouts.square = square;
        }
    }

    /// Opens the closed door on a square, if there is one. Returns whether there was.
    pub(super) fn open_door(&mut self, square: Square) -> bool {
        let closed = self.level().exploration.map.get(square) == Terrain::Door;
        if closed {
            self.level_mut().set(square, Terrain::OpenDoor);
            self.events.push(Event::DoorOpened { square });
        }
        closed
    }

    /// Looks about from where the party stands. Returns whether it has met or noticed something to stop for.
    pub(super) fn take_in(&mut self) -> Result<bool, Refusal> {
        let here = self.square();
        let level = self.level();
        let field = level.exploration.field(here);
        let sighted = level.sighted(&field, here, self.game.sight_radius());
        let watching = level.guarded_rooms().find(|&room| level.is_watched_from(room, &field, here));
        self.level_mut().map_out(sighted.into_iter().chain([here]));
        if let Some(room) = watching {
            self.start_fight(room)?;
            return Ok(true);
        }
        if let Some(room) = self.level().floor.room_at(here) {
            self.enter_room(room);
            self.loot(room);
        }
        self.notice_nearby()
    }

    /// Maps what can be seen from a square within `radius` squares.
    pub(super) fn look_from(&mut self, square: Square, radius: i16) {
        let level = self.level_mut();
        let sighted = level.sighted(&level.exploration.field(square), square, radius);
        level.map_out(sighted.into_iter().chain([square]));
    }

    pub(super) fn enter_room(&mut self, index: usize) {
        if !self.level().exploration.rooms[index].visited {
            self.change().rooms[index].visited = true;
            let room = &self.level().floor.rooms[index];
            self.events.push(Event::RoomEntered {
                room: room.id.clone(),
                name: room.name.clone(),
                description: room.description.clone(),
            });
        }
    }

    /// Takes a room's treasure, which never comes back. Each potion goes to whoever has fewest.
    pub(super) fn loot(&mut self, room: usize) {
        if self.level().exploration.rooms[room].looted {
            return;
        }
        self.change().rooms[room].looted = true;
        let dungeon::Treasure { gold, potions } = self.level().floor.rooms[room].treasure;
        let progress = &mut self.game.progress;
        progress.gold = progress.gold.saturating_add(gold);
        for _ in 0..potions {
            if let Some(member) =
                progress.members.iter_mut().filter(|member| !member.is_dead()).min_by_key(|member| member.potions)
            {
                member.potions = member.potions.saturating_add(1);
            }
        }
        if let Some(evening) = &mut progress.evening {
            (evening.gold, evening.potions_found) =
                (evening.gold.saturating_add(gold), evening.potions_found + u32::from(potions));
        }
        if gold > 0 || potions > 0 {
            self.events.push(Event::TreasureFound { gold, potions });
            self.find_item(room);
        }
    }
}
