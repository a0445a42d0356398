//! A floor that has been dug, while it is given its doors, furniture, traps and stairs.

use combat::{Direction, Map, Rectangle, Square, Terrain};
use rules::Dice;

use super::Feature;
use super::drawn::{Drawn, squares_of};
use super::site::{Chamber, Passage, Site, edge};
use super::survey::{Walk, adjacency, entries};
use crate::crowd::Crowd;
use crate::{BlueprintRoom, DoorDcs, Floor, Room, Stairs, Trap, Treasure};

pub(crate) struct Plan {
    map: Map,
    chambers: Vec<Chamber>,
    passages: Vec<Passage>,
    entrance: Square,
    stairs: Vec<Stairs>,
    traps: Vec<Trap>,
}

/// What the key says of a room.
pub(crate) struct Label {
    pub id: String,
    pub name: String,
    pub description: String,
    pub notes: Vec<String>,
    pub treasure: Treasure,
}

/// Trims the rock from around the site, and puts in the entrance.
impl From<Site> for Plan {
    fn from(site: Site) -> Self {
        let extent = site.extent().grown(1);
        let Site { map: untrimmed, mut chambers, mut passages, .. } = site;
        let shift = |x: &mut i16, y: &mut i16| (*x, *y) = (*x - extent.x, *y - extent.y);

        let mut map = Map::new(extent.width, extent.height);
        map.bounds().squares().zip(extent.squares()).for_each(|(to, from)| map.set(to, untrimmed.get(from)));
        chambers.iter_mut().for_each(|chamber| shift(&mut chamber.bounds.x, &mut chamber.bounds.y));
        for passage in &mut passages {
            passage.doorways.iter_mut().for_each(|doorway| shift(&mut doorway.x, &mut doorway.y));
            passage.squares.iter_mut().for_each(|square| shift(&mut square.x, &mut square.y));
        }
        let entrance = stairs_spot(&map, chambers[0].bounds);
        map.set(entrance, Terrain::Entrance);
        Self { map, chambers, passages, entrance, stairs: Vec::new(), traps: Vec::new() }
    }
}

impl Plan {
    /// A map that is furnished already. A room's shape and feature say only how it is inked.
    pub fn drawn(mut drawn: Drawn, rooms: &[BlueprintRoom]) -> Self {
        let stocked: Vec<usize> = (0..rooms.len()).filter(|&room| rooms[room].encounter_slot.is_some()).collect();
        drawn.unhide_ways_to(&stocked);
        let Drawn { map, entrance, rooms: bounds } = drawn;
        let stairs = squares_of(&map, Terrain::StairsDown).into_iter().filter_map(|square| {
            let room = (0..bounds.len()).min_by_key(|&room| bounds[room].distance(square.into()))?;
            Some(Stairs { square, room, fallback: false })
        });
        let stairs = stairs.collect();
        let chamber = |(bounds, room): (Rectangle, &BlueprintRoom)| Chamber {
            bounds,
            outline: room.shape.unwrap_or_default(),
            feature: room.feature,
        };
        let chambers = bounds.into_iter().zip(rooms).map(chamber).collect();
        Self { map, chambers, passages: Vec::new(), entrance, stairs, traps: Vec::new() }
    }

    /// Rolls every door. One that would need a roll on the only way to a `needed` room is an ordinary door instead,
    /// and so is one that would let a `needed` room see straight into another room.
    pub fn hang_doors(&mut self, needed: &[usize], mut roll: impl FnMut() -> Terrain) {
        for passage in 0..self.passages.len() {
            let doorways = self.passages[passage].doorways.clone();
            let mut may_be_open = doorways.len() == 2;
            for doorway in doorways {
                let door = roll();
                let is_open = !door.is_opaque();
                let is_private = needed.iter().any(|&room| self.chambers[room].bounds.distance(doorway) == 1);
                // A double door is too big to hide.
                let is_too_wide = door == Terrain::SecretDoor && doorway.squares().count() > 1;
                if is_too_wide || (is_open && is_private && !std::mem::take(&mut may_be_open)) {
                    continue;
                }
                self.map.fill(doorway, door);
                if !door.is_passable() && !self.reaches_freely(needed) {
                    self.map.fill(doorway, Terrain::Door);
                }
            }
        }
    }

    /// Sets a feature in a room, clear of its doors, unless that would cut the room in two or cramp one of the crowds.
    pub fn furnish(&mut self, room: usize, feature: Feature, crowds: &[Crowd], dice: &mut Dice) {
        let bounds = self.chambers[room].bounds;
        let mut squares = feature.squares(bounds, dice);
        squares.retain(|&square| self.is_spare(square));
        squares.iter().for_each(|&square| self.map.set(square, feature.terrain()));

        let is_open = |square: Square| self.map.get(square).is_passable();
        let open: Vec<Square> = bounds.squares().filter(|&square| is_open(square)).collect();
        let is_whole = Walk::new(bounds, open.first().copied(), is_open).squares().len() == open.len();
        if !squares.is_empty() && is_whole && crowds.iter().all(|crowd| crowd.is_at_ease_in(&self.map, bounds)) {
            self.chambers[room].feature = Some(feature);
        } else {
            squares.iter().for_each(|&square| self.map.set(square, Terrain::Floor));
        }
    }

    /// Puts stairs down against a wall of a room, away from its doors.
    pub fn add_stairs(&mut self, room: usize) {
        let square = stairs_spot(&self.map, self.chambers[room].bounds);
        self.map.set(square, Terrain::StairsDown);
        self.stairs.push(Stairs { square, room, fallback: false });
    }

    /// Puts stairs down in the last room's corner furthest from its entry.
    pub fn add_fallback_stairs(&mut self, dice: &mut Dice) {
        let room = self.chambers.len() - 1;
        let bounds = self.chambers[room].bounds;
        let square = furthest_corner(bounds, entries(&self.map, self.entrance, &[bounds])[0], dice);
        self.map.set(square, Terrain::StairsDown);
        self.stairs.push(Stairs { square, room, fallback: true });
    }

    /// Sets a trap a few steps inside a room or in a passage to it, where the `needed` rooms can be reached without
    /// crossing it. Returns whether there was such a place.
    pub fn set_trap(&mut self, room: usize, mut trap: Trap, needed: &[usize], dice: &mut Dice) -> bool {
        let bounds = self.chambers[room].bounds;
        let doors = doors_of(&self.map, bounds);
        let walk = Walk::new(self.map.bounds(), doors.iter().copied(), |square| {
            self.is_spare(square) || self.is_by_door(square)
        });
        let in_line = |square: &Square| doors.iter().any(|door| door.x == square.x || door.y == square.y);
        let is_own = |square: &Square| {
            self.chambers.iter().all(|other| other.bounds == bounds || !other.bounds.contains(*square))
        };
        let spare = walk.squares().iter().copied().chain(bounds.squares()).filter(|&square| self.is_spare(square));
        let (mut spots, rest): (Vec<Square>, Vec<Square>) = spare.filter(is_own).partition(in_line);
        spots.truncate(4 * doors.len());
        dice.shuffle(&mut spots);
        for square in spots.into_iter().chain(rest) {
            trap.square = square;
            self.traps.push(trap.clone());
            if self.reaches_freely(needed) {
                return true;
            }
            self.traps.pop();
        }
        false
    }

    /// For each room, whether it can be walked to with no roll.
    pub fn free_rooms(&self) -> Vec<bool> {
        let walk = self.free_walk();
        self.chambers.iter().map(|chamber| walk.first_in(chamber.bounds).is_some()).collect()
    }

    pub fn into_floor(self, name: String, labels: Vec<Label>, door_dcs: DoorDcs) -> Floor {
        let Self { map, chambers, entrance, stairs, traps, .. } = self;
        let bounds: Vec<Rectangle> = chambers.iter().map(|chamber| chamber.bounds).collect();
        let ways = entries(&map, entrance, &bounds).into_iter().zip(adjacency(&map, &bounds));
        let rooms = chambers.into_iter().zip(labels).zip(ways).map(|((chamber, label), (entry, adjacent))| {
            let Chamber { bounds, outline, feature } = chamber;
            let Label { id, name, description, notes, treasure } = label;
            Room { id, name, description, notes, bounds, outline, feature, entry, adjacent, treasure, stock: None }
        });
        let rooms = rooms.collect();
        Floor {
            name,
            description: String::new(),
            map,
            entrance,
            stairs_down: stairs,
            rooms,
            traps,
            door_dcs,
            theme: None,
            encounter_table: None,
        }
    }

    fn free_walk(&self) -> Walk {
        let is_free = |square| self.map.get(square).is_passable() && !self.is_trapped(square);
        Walk::new(self.map.bounds(), [self.entrance], is_free)
    }

    fn reaches_freely(&self, rooms: &[usize]) -> bool {
        let walk = self.free_walk();
        rooms.iter().all(|&room| walk.first_in(self.chambers[room].bounds).is_some())
            && self.stairs.iter().all(|stairs| walk.first_in(stairs.square.into()).is_some())
    }

    fn is_trapped(&self, square: Square) -> bool {
        self.traps.iter().any(|trap| trap.square == square)
    }

    fn is_by_door(&self, square: Square) -> bool {
        self.map.get(square) == Terrain::Floor
            && Direction::CARDINAL.into_iter().any(|side| self.map.get(square.step(side)).is_door())
    }

    /// Whether a square is bare floor that no door needs.
    fn is_spare(&self, square: Square) -> bool {
        self.map.get(square) == Terrain::Floor && !self.is_by_door(square) && !self.is_trapped(square)
    }
}

fn doors_of(map: &Map, room: Rectangle) -> Vec<Square> {
    room.grown(1).squares().filter(|&square| map.get(square).is_door()).collect()
}

/// The middle of the wall that is furthest from a room's doors, or of the room if every wall has one there.
fn stairs_spot(map: &Map, room: Rectangle) -> Square {
    let doors = doors_of(map, room);
    let clearance = |&square: &Square| doors.iter().map(|&door| door.distance(square)).min();
    let middles = Direction::CARDINAL.map(|side| edge(room, side).centre()).into_iter();
    let spots = middles.filter(|&square| map.get(square) == Terrain::Floor && clearance(&square) != Some(1));
    spots.max_by_key(clearance).unwrap_or(room.centre())
}

/// A tie is rolled off among the corners, from the northwest in reading order.
fn furthest_corner(room: Rectangle, entry: Square, dice: &mut Dice) -> Square {
    let corners = [room.y, room.bottom()].map(|y| [room.x, room.right()].map(|x| Square::new(x, y)));
    let away = |corner: &Square| corner.x.abs_diff(entry.x) + corner.y.abs_diff(entry.y);
    let furthest = corners.as_flattened().iter().map(away).max();
    let tied: Vec<&Square> = corners.as_flattened().iter().filter(|corner| Some(away(corner)) == furthest).collect();
    *tied[dice.pick(tied.len()).index()]
}

#[cfg(test)]
mod tests {
    use rules::Face;

    use super::*;

    const ROOM: Rectangle = Rectangle { x: 1, y: 1, width: 7, height: 5 };

    #[test]
    fn fallback_stairs_go_in_the_corner_furthest_from_the_entry() {
        assert_eq!(furthest_corner(ROOM, Square::new(1, 2), &mut Dice::scripted([])), Square::new(7, 5));
    }

    #[test]
    fn corners_that_are_equally_far_roll_off() {
        for (shows, corner) in [(1, Square::new(7, 1)), (2, Square::new(7, 5))] {
            let mut dice = Dice::scripted([Face { sides: 2, shows }]);
            assert_eq!(furthest_corner(ROOM, Square::new(1, 3), &mut dice), corner);
            assert!(dice.is_spent());
        }
    }
}
