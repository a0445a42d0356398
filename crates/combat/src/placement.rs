//! Where creatures stand when a fight begins.

use std::collections::VecDeque;

use rules::{Dice, Pick, Size};
use serde::{Deserialize, Serialize};

use crate::{Direction, Map, Rectangle, Square, Terrain};

/// Where the dice put a monster. `square` is the northwest square of its space.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub square: Square,
    pub rolls: PlacementRolls,
}

impl Placement {
    /// With a column and a row that no die chose.
    pub fn unrolled(square: Square, room: Rectangle) -> Self {
        let chosen = |offset: i16| Pick { die: None, number: offset as u8 + 1, rerolls: 0 };
        let (column, row) = (chosen(square.x - room.x), chosen(square.y - room.y));
        Self { square, rolls: PlacementRolls { column, row, rerolls: 0, shift: None } }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacementRolls {
    pub column: Pick,
    pub row: Pick,
    /// How often the dice first gave a square that is not floor.
    pub rerolls: u8,
    /// What was done because the square was taken.
    pub shift: Option<Shift>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shift {
    /// One square, by a d8.
    Toward(Direction),
    /// To one of the room's free squares, because all eight neighbours were blocked too.
    Anywhere,
}

/// Rolls a monster's column and row within a room. Returns `None` if the room has no space left for it.
pub fn place(map: &Map, room: Rectangle, size: Size, taken: &[Rectangle], dice: &mut Dice) -> Option<Placement> {
    let space = |corner: Square| Rectangle::at(corner, size.squares().into());
    let is_floor = |corner: Square| {
        let is_floor = |square: Square| matches!(map.get(square), Terrain::Floor | Terrain::Difficult);
        room.encloses(space(corner))
            && is_floor(corner)
            && (size <= Size::Medium || space(corner).squares().all(is_floor))
    };
    let is_free = |corner: Square| taken.iter().all(|other| !other.overlaps(space(corner))) && is_floor(corner);

    let mut rerolls = 0;
    let (rolled, mut rolls) = loop {
        let (column, row) = (dice.pick(room.width as usize), dice.pick(room.height as usize));
        let rolled = Square::new(room.x + column.index() as i16, room.y + row.index() as i16);
        // The limit matters only in a room with next to no floor.
        if is_floor(rolled) || rerolls == u8::MAX {
            break (rolled, PlacementRolls { column, row, rerolls, shift: None });
        }
        rerolls += 1;
    };
    if is_free(rolled) {
        return Some(Placement { square: rolled, rolls });
    }
    let has_room = Direction::ALL.iter().any(|&direction| is_free(rolled.step(direction)));
    for direction in std::iter::from_fn(|| has_room.then(|| Direction::ALL[usize::from(dice.roll(8) - 1)])) {
        if is_free(rolled.step(direction)) {
            rolls.shift = Some(Shift::Toward(direction));
            return Some(Placement { square: rolled.step(direction), rolls });
        }
    }
    let free: Vec<Square> = room.squares().filter(|&corner| is_free(corner)).collect();
    let index = match free.len() {
        0 => return None,
        count @ 1..=100 => dice.pick(count).index(),
        count => dice.below(count),
    };
    rolls.shift = Some(Shift::Anywhere);
    Some(Placement { square: free[index], rolls })
}

/// The free space with the shortest walk from `start` that passes neither a closed door nor one of `foes`.
pub fn gather(map: &Map, start: Square, size: Size, foes: &[Rectangle], taken: &[Rectangle]) -> Option<Square> {
    let is_open = |square: Square| map.get(square).is_passable() && !map.get(square).is_opaque();
    let mut queue = VecDeque::from([start]);
    let mut queued = vec![start];
    while let Some(corner) = queue.pop_front() {
        let space = Rectangle::at(corner, size.squares().into());
        if space.squares().all(is_open) && taken.iter().all(|other| !other.overlaps(space)) {
            return Some(corner);
        }
        for next in Direction::CARDINAL.map(|direction| corner.step(direction)) {
            if is_open(next) && !queued.contains(&next) && foes.iter().all(|foe| !foe.contains(next)) {
                queued.push(next);
                queue.push_back(next);
            }
        }
    }
    None
}

/// The free space of a room that is nearest to one of `foes`, or to its centre while there are none.
pub fn confront(map: &Map, room: Rectangle, size: Size, foes: &[Rectangle], taken: &[Rectangle]) -> Option<Square> {
    let spaces = room.squares().map(|corner| Rectangle::at(corner, size.squares().into()));
    spaces
        .filter(|space| space.squares().all(|square| room.contains(square) && map.get(square).is_passable()))
        .filter(|&space| taken.iter().all(|other| !other.overlaps(space)))
        .min_by_key(|&space| (foes.iter().map(|foe| foe.distance(space)).min(), space.distance(room.centre().into())))
        .map(Rectangle::corner)
}
