//! Who hears what.

use combat::Square;

use super::Play;
use crate::Event;

impl Play<'_> {
    /// Alerts the rooms that are adjacent to these.
    pub(super) fn alert_neighbours(&mut self, rooms: &[usize]) {
        let floor = &self.level().floor;
        let neighbours: Vec<usize> = rooms.iter().flat_map(|&room| &floor.rooms[room].adjacent).copied().collect();
        neighbours.into_iter().filter(|room| !rooms.contains(room)).for_each(|room| self.alert(room));
    }

    /// A noise at a door is heard in the nearest room, and in those adjacent to that.
    pub(super) fn make_noise_at(&mut self, square: Square) {
        self.events.push(Event::NoiseCarried);
        let rooms = &self.level().floor.rooms;
        if let Some(nearest) = (0..rooms.len()).min_by_key(|&room| rooms[room].bounds.distance(square.into())) {
            self.alert(nearest);
            self.alert_neighbours(&[nearest]);
        }
    }

    fn alert(&mut self, room: usize) {
        let state = self.level().exploration.rooms[room];
        if state.guarded && !state.alerted {
            self.change().rooms[room].alerted = true;
            self.events.push(Event::RoomAlerted { room: self.level().floor.rooms[room].id.clone() });
        }
    }
}
