use combat::{Map, Rectangle, Square, Terrain};
use rules::Dice;

use super::{Feature, Outline};
use crate::crowd::Crowd;

/// A chamber is enlarged by this many squares at most to keep its feature. After that it does without.
const FEATURE_ALLOWANCE: i16 = 6;

/// A chamber that has no place yet.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sketch {
    pub width: i16,
    pub height: i16,
    pub outline: Outline,
    pub feature: Option<Feature>,
}

impl Sketch {
    pub(super) const fn at(self, corner: Square) -> Rectangle {
        Rectangle { x: corner.x, y: corner.y, width: self.width, height: self.height }
    }

    pub(super) const fn about(self, centre: Square) -> Rectangle {
        self.at(Square::new(centre.x - self.width / 2, centre.y - self.height / 2))
    }

    pub(super) const fn turned(self) -> Self {
        Self { width: self.height, height: self.width, ..self }
    }

    pub(super) const fn grown(self, by: i16) -> Self {
        Self { width: self.width + by, height: self.height + by, ..self }
    }

    /// The smallest enlargement of this that holds every one of the crowds.
    pub fn holding(self, crowds: &[Crowd], dice: &Dice) -> Self {
        let mut bare = Self { feature: None, ..self };
        while !bare.holds(crowds, dice) {
            bare = bare.grown(1);
        }
        let mut furnished = (0..=FEATURE_ALLOWANCE).map(|by| Self { feature: self.feature, ..bare.grown(by) });
        furnished.find(|sketch| sketch.holds(crowds, dice)).unwrap_or(bare)
    }

    /// Whether it would hold every one of the crowds, if it were dug and furnished with these dice.
    pub(super) fn holds(self, crowds: &[Crowd], dice: &Dice) -> bool {
        let mut map = Map::new(self.width, self.height);
        let bounds = map.bounds();
        self.outline.squares(bounds, &mut dice.clone()).into_iter().for_each(|square| map.set(square, Terrain::Floor));
        if let Some(feature) = self.feature {
            let mut covered = feature.squares(bounds, &mut dice.clone());
            covered.retain(|&square| map.get(square) == Terrain::Floor);
            covered.into_iter().for_each(|square| map.set(square, feature.terrain()));
        }
        crowds.iter().all(|crowd| crowd.is_at_ease_in(&map, bounds))
    }
}
