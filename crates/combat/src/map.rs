//! The terrain of a whole floor.

use serde::{Deserialize, Serialize};

use crate::{Rectangle, Square};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Terrain {
    Rock,
    Floor,
    /// A closed door, which opens for whoever walks into it.
    Door,
    OpenDoor,
    StuckDoor,
    LockedDoor,
    SecretDoor,
    Entrance,
    StairsDown,
    /// A pillar or a statue. It blocks the way and gives half cover.
    Obstacle,
    /// Bars or an arrow slit. It blocks the way and gives three-quarters cover.
    Bars,
    /// Rubble or shallow water.
    Difficult,
}

const SYMBOLS: [(Terrain, char); 12] = [
    (Terrain::Rock, '#'),
    (Terrain::Floor, '.'),
    (Terrain::Door, '+'),
    (Terrain::OpenDoor, '\''),
    (Terrain::StuckDoor, '%'),
    (Terrain::LockedDoor, 'L'),
    (Terrain::SecretDoor, 'S'),
    (Terrain::Entrance, '<'),
    (Terrain::StairsDown, '>'),
    (Terrain::Obstacle, 'o'),
    (Terrain::Bars, '='),
    (Terrain::Difficult, ','),
];

impl Terrain {
    pub const fn symbol(self) -> char {
        SYMBOLS[self as usize].1
    }

    /// Any symbol that means nothing else is floor.
    pub fn from_symbol(symbol: char) -> Self {
        SYMBOLS.iter().find(|&&(_, own)| own == symbol).map_or(Self::Floor, |&(terrain, _)| terrain)
    }

    /// Whether a creature can walk here with no roll.
    pub const fn is_passable(self) -> bool {
        matches!(self, Self::Floor | Self::Door | Self::OpenDoor | Self::Entrance | Self::StairsDown | Self::Difficult)
    }

    pub const fn is_opaque(self) -> bool {
        matches!(self, Self::Rock | Self::Door | Self::StuckDoor | Self::LockedDoor | Self::SecretDoor)
    }

    pub const fn is_door(self) -> bool {
        matches!(self, Self::Door | Self::OpenDoor | Self::StuckDoor | Self::LockedDoor | Self::SecretDoor)
    }
}

/// A grid of terrain, with rock all round it. It is stored as rows of symbols.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Map {
    bounds: Rectangle,
    terrain: Vec<Terrain>,
}

impl Map {
    /// A map of solid rock.
    pub fn new(width: i16, height: i16) -> Self {
        let bounds = Rectangle { x: 0, y: 0, width, height };
        Self { bounds, terrain: vec![Terrain::Rock; width as usize * height as usize] }
    }

    /// Reads rows of symbols. Short rows end in rock.
    pub fn from_rows<S: AsRef<str>>(rows: &[S]) -> Self {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        let mut map = Self::new(width as i16, rows.len() as i16);
        for (row, y) in rows.iter().zip(0..) {
            for (symbol, x) in row.as_ref().chars().zip(0..) {
                map.set(Square::new(x, y), Terrain::from_symbol(symbol));
            }
        }
        map
    }

    pub fn rows(&self) -> Vec<String> {
        let rows = self.terrain.chunks(self.bounds.width.max(1) as usize);
        rows.map(|row| row.iter().map(|terrain| terrain.symbol()).collect()).collect()
    }

    /// The squares of an area that lies on the map, row by row.
    pub(crate) fn rows_within(&self, area: Rectangle) -> impl Iterator<Item = &[Terrain]> {
        let start = move |y: i16| y as usize * self.bounds.width as usize + area.x as usize;
        (area.y..=area.bottom()).map(move |y| &self.terrain[start(y)..][..area.width as usize])
    }

    pub const fn bounds(&self) -> Rectangle {
        self.bounds
    }

    #[inline]
    pub fn get(&self, square: Square) -> Terrain {
        self.index(square).map_or(Terrain::Rock, |index| self.terrain[index])
    }

    /// Does nothing outside the map.
    pub fn set(&mut self, square: Square, terrain: Terrain) {
        if let Some(index) = self.index(square) {
            self.terrain[index] = terrain;
        }
    }

    pub fn fill(&mut self, area: Rectangle, terrain: Terrain) {
        area.squares().for_each(|square| self.set(square, terrain));
    }

    #[inline]
    fn index(&self, square: Square) -> Option<usize> {
        self.bounds.contains(square).then(|| square.y as usize * self.bounds.width as usize + square.x as usize)
    }
}

impl From<Vec<String>> for Map {
    fn from(rows: Vec<String>) -> Self {
        Self::from_rows(&rows)
    }
}

impl From<Map> for Vec<String> {
    fn from(map: Map) -> Self {
        map.rows()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_terrain_comes_back_from_its_symbol() {
        for (terrain, _) in SYMBOLS {
            assert_eq!(Terrain::from_symbol(terrain.symbol()), terrain);
        }
    }
}
