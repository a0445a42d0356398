use combat::{Map, Rectangle, Square, Terrain};
use rules::Dice;

use super::Outline;
use crate::crowd::Crowd;

/// A chamber that has no place yet.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sketch {
    pub width: i16,
    pub height: i16,
    pub outline: Outline,
}

impl Sketch {
    pub(super) const fn at(self, corner: Square) -> Rectangle {
        Rectangle { x: corner.x, y: corner.y, width: self.width, height: self.height }
    }

    pub(super) const fn turned(self) -> Self {
        Self { width: self.height, height: self.width, ..self }
    }

    pub(super) const fn grown(self, by: i16) -> Self {
        Self { width: self.width + by, height: self.height + by, ..self }
    }

    /// The smallest enlargement of this that holds every one of the crowds.
    pub fn holding(mut self, crowds: &[Crowd], dice: &Dice) -> Self {
        while !self.holds(crowds, dice) {
            self = self.grown(1);
        }
        self
    }

    /// Whether it would hold every one of the crowds, if it were dug with these dice.
    pub(super) fn holds(self, crowds: &[Crowd], dice: &Dice) -> bool {
        let mut map = Map::new(self.width, self.height);
        let floor = self.outline.squares(map.bounds(), &mut dice.clone());
        floor.into_iter().for_each(|square| map.set(square, Terrain::Floor));
        crowds.iter().all(|crowd| crowd.is_at_ease_in(&map, map.bounds()))
    }
}
