//! What the party has seen of a floor, and who on it can see the party.

use std::borrow::Cow;

use combat::{Battlefield, Direction, Rectangle, Square, Terrain};

use crate::{Exploration, Level};

/// One word for each row of a battlefield, and an empty one at each end.
type Rows = [u64; 66];

impl Level {
    /// Whether a room's waiting monsters see a square. The party's light shows it at any distance.
    pub(crate) fn is_watched_from(&self, index: usize, field: &Battlefield, square: Square) -> bool {
        let room = &self.floor.rooms[index];
        let is_shut = || {
            let is_open = |bounds: &Rectangle| self.exploration.has_gap_around(*bounds);
            let rooms = self.floor.rooms.iter().map(|room| &room.bounds);
            !self.exploration.open_rooms.get_or_init(|| rooms.map(is_open).collect())[index]
        };
        room.bounds.contains(square)
            || (room.bounds.grown(1).contains(square) || !is_shut())
                && room.stock.iter().flat_map(|stock| stock.monsters()).any(|(monster, corner)| {
                    let space = Rectangle::at(corner, monster.creature.size.squares().into());
                    space.intersection(field.window()) == space && field.has_line(space, square.into())
                })
    }

    /// Changes the terrain of a square, as when a door is opened or found.
    pub(crate) fn set(&mut self, square: Square, terrain: Terrain) {
        let Self { floor, exploration } = self;
        let known = std::sync::Arc::make_mut(exploration);
        known.map.set(square, terrain);
        if let Some(field) = known.field.get_mut() {
            field.set(square, terrain);
        }
        // A room that is shut again is only looked into needlessly.
        for (open, room) in known.open_rooms.get_mut().into_iter().flatten().zip(&floor.rooms) {
            *open |= !terrain.is_opaque() && room.bounds.grown(1).contains(square);
        }
    }

    /// The squares not yet mapped that can be seen from one, within `radius` squares.
    pub(crate) fn sighted(&self, field: &Battlefield, from: Square, radius: i16) -> Vec<Square> {
        let (window, mut sighted) = (field.window(), Vec::new());
        let in_light = Rectangle::from(from).grown(radius).intersection(window);
        if let Some(rows) = self.exploration.unmapped_beyond(field, from, in_light) {
            for (mut bits, y) in rows.into_iter().skip(1).zip(in_light.y..=in_light.bottom()) {
                while bits != 0 {
                    let square = Square::new(window.x + bits.trailing_zeros() as i16, y);
                    sighted.extend(field.has_line(from.into(), square.into()).then_some(square));
                    bits &= bits - 1;
                }
            }
        }
        sighted
    }

    /// Whether there is nothing left to map on a battlefield until another door opens.
    pub(crate) fn is_mapped(&self, field: &Battlefield, from: Square) -> bool {
        self.exploration.unmapped_beyond(field, from, field.window()).is_none()
    }

    /// Maps some squares, and the walls around them.
    pub(crate) fn map_out(&mut self, squares: impl IntoIterator<Item = Square>) {
        for square in squares {
            for near in Rectangle::from(square).grown(1).squares() {
                let known = &self.exploration;
                if !known.has_seen(near) && (near == square || known.map.get(near).is_opaque()) {
                    self.change().mark_seen(near);
                }
            }
        }
    }
}

impl Exploration {
    /// The lines of sight around a square.
    pub(crate) fn field(&self, around: Square) -> Cow<'_, Battlefield> {
        let whole = self.field.get_or_init(|| Battlefield::new(&self.map, Square::default()));
        match whole.window() == self.map.bounds() {
            true => Cow::Borrowed(whole),
            false => Cow::Owned(Battlefield::new(&self.map, around)),
        }
    }

    fn has_gap_around(&self, room: Rectangle) -> bool {
        room.grown(1).squares().any(|square| !room.contains(square) && !self.map.get(square).is_opaque())
    }

    /// The unmapped squares of an area that light could spread to from `from` or from mapped ones, if there are any.
    /// No line of sight leads to the rest, and most of a floor lies behind closed doors, so this saves tracing it.
    fn unmapped_beyond(&self, field: &Battlefield, from: Square, area: Rectangle) -> Option<Rows> {
        let left = field.window().x;
        if area.width <= 0 || area.height <= 0 {
            return None;
        }
        let columns = u64::MAX >> (64 - area.width) << (area.x - left);
        let (mut dark, mut lit): (Rows, Rows) = ([0; 66], [0; 66]);
        for (row, y) in (1..).zip(area.y..=area.bottom()) {
            let (clear, seen) = (field.clear_row(y) & columns, self.seen_from(Square::new(left, y)));
            let lantern = if y == from.y && area.contains(from) { 1 << (from.x - left) } else { 0 };
            (dark[row], lit[row]) = (clear & !seen, clear & seen | lantern);
        }
        let (rows, mut found) = (1..area.height as usize + 1, None);
        loop {
            let mut has_spread = false;
            for row in rows.clone() {
                let beside = lit[row - 1] | lit[row + 1] | lit[row] << 1 | lit[row] >> 1;
                let more = dark[row] & beside & !lit[row];
                lit[row] |= more;
                has_spread |= more != 0;
            }
            if !has_spread {
                return found.map(|()| std::array::from_fn(|row| dark[row] & lit[row]));
            }
            found = Some(());
        }
    }

    fn bit(&self, square: Square) -> usize {
        square.y as usize * self.map.bounds().width as usize + square.x as usize
    }

    /// Whether each of 64 squares has been seen, reading on from one.
    fn seen_from(&self, square: Square) -> u64 {
        let bit = self.bit(square);
        let word = |offset: usize| u128::from(self.seen.get(bit / 32 + offset).copied().unwrap_or(0)) << (32 * offset);
        ((word(0) | word(1) | word(2)) >> (bit % 32)) as u64
    }

    /// Beyond the map's edge there is nothing to see.
    #[inline]
    pub(crate) fn has_seen(&self, square: Square) -> bool {
        !self.map.bounds().contains(square) || self.seen[self.bit(square) / 32] & 1 << (self.bit(square) % 32) != 0
    }

    fn mark_seen(&mut self, square: Square) {
        let bit = self.bit(square);
        self.seen[bit / 32] |= 1 << (bit % 32);
    }

    /// Whether more could be seen from a square.
    pub(crate) fn borders_unknown(&self, square: Square) -> bool {
        Direction::CARDINAL.iter().any(|&direction| !self.has_seen(square.step(direction)))
    }

    /// A square as the party knows it: a secret door is rock until it is found.
    #[inline]
    pub(crate) fn known(&self, square: Square) -> Option<Terrain> {
        self.has_seen(square).then(|| match self.map.get(square) {
            Terrain::SecretDoor => Terrain::Rock,
            terrain => terrain,
        })
    }
}
