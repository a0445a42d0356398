//! Finding space in a room for its monsters.

use std::cmp::Reverse;
use std::iter::repeat_n;

use balance::Difficulty;
use combat::{Map, Placement, Rectangle, Square, Terrain};
use rules::{Dice, Group, Size};

/// Dice can leave no gap for the last big monster. After this many tries the room is packed instead.
const TRIES: usize = 8;
/// The open squares that a room needs besides twice its monsters' space.
const ELBOW_ROOM: usize = 12;

/// The sizes of the monsters that share a room.
#[derive(Debug, Clone)]
pub(crate) struct Crowd(Vec<Size>);

impl FromIterator<Size> for Crowd {
    fn from_iter<I: IntoIterator<Item = Size>>(sizes: I) -> Self {
        Self(sizes.into_iter().collect())
    }
}

impl Crowd {
    pub fn of(groups: &[Group]) -> Self {
        groups.iter().flat_map(|group| repeat_n(group.monster.creature.size, group.count.into())).collect()
    }

    /// About the most space that a fight of this difficulty takes, which is at level 20.
    pub fn for_any_level(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy | Difficulty::Medium => Self(vec![Size::Huge, Size::Large, Size::Large, Size::Large]),
            Difficulty::Hard | Difficulty::Deadly => Self(vec![Size::Gargantuan, Size::Huge, Size::Huge]),
        }
    }

    /// With one more of its largest, whose space is given up to stairs or the entrance.
    pub fn with_spare(mut self) -> Self {
        self.0.extend(self.0.iter().copied().max());
        self
    }

    /// The squares that they stand on.
    pub fn footprint(&self) -> usize {
        self.0.iter().map(|size| usize::from(size.footprint())).sum()
    }

    /// Whether any of them is too big for a single door.
    pub fn is_bulky(&self) -> bool {
        self.0.iter().any(|size| size.squares() > 1)
    }

    /// Whether they fit with space left over for a fight.
    pub fn is_at_ease_in(&self, map: &Map, room: Rectangle) -> bool {
        let open = room.squares().filter(|&square| is_standing_room(map, square)).count();
        let widest = self.0.iter().map(|size| i16::from(size.squares())).max().unwrap_or(0);
        open >= 2 * self.footprint() + ELBOW_ROOM
            && room.width.min(room.height) > 2 * widest
            && self.pack(map, room, &[]).is_some()
    }

    /// Places each by dice, largest first, and returns the placements in the crowd's own order.
    pub fn place(&self, map: &Map, room: Rectangle, taken: &[Rectangle], dice: &mut Dice) -> Option<Vec<Placement>> {
        (0..TRIES)
            .find_map(|_| self.place_with(taken, |size, taken| combat::place(map, room, size, taken, dice)))
            .or_else(|| self.pack(map, room, taken))
    }

    /// Gives each the first free space, reading from the northwest, with no dice.
    fn pack(&self, map: &Map, room: Rectangle, taken: &[Rectangle]) -> Option<Vec<Placement>> {
        self.place_with(taken, |size, taken| {
            let is_free = |space: &Rectangle| {
                space.squares().all(|square| room.contains(square) && is_standing_room(map, square))
                    && taken.iter().all(|other| !other.overlaps(*space))
            };
            let space = room.squares().map(|corner| Rectangle::at(corner, size.squares().into())).find(is_free)?;
            Some(Placement::unrolled(space.corner(), room))
        })
    }

    fn place_with(
        &self,
        taken: &[Rectangle],
        mut place: impl FnMut(Size, &[Rectangle]) -> Option<Placement>,
    ) -> Option<Vec<Placement>> {
        let mut order: Vec<(usize, Size)> = self.0.iter().copied().enumerate().collect();
        order.sort_by_key(|&(_, size)| Reverse(size.squares()));
        let mut taken = taken.to_vec();
        let mut placements = vec![None; order.len()];
        for (index, size) in order {
            let placement = place(size, &taken)?;
            taken.push(Rectangle::at(placement.square, size.squares().into()));
            placements[index] = Some(placement);
        }
        placements.into_iter().collect()
    }
}

fn is_standing_room(map: &Map, square: Square) -> bool {
    matches!(map.get(square), Terrain::Floor | Terrain::Difficult)
}
