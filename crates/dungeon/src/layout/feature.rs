//! What stands in a chamber.

use combat::{Rectangle, Square, Terrain};
use rules::{Dice, vocabulary};

use super::outline::Frame;

vocabulary! {
    Feature as "feature" {
        /// A row down each side.
        Pillars = "pillars",
        /// One in the middle.
        Statue = "statue",
        /// Stone coffins along the walls.
        Tombs = "tombs",
        /// Stacks against the walls.
        Crates = "crates",
        /// A railing with a gap in it, which closes off one end.
        Bars = "bars",
        /// Shallow water in the middle.
        Pool = "pool",
        /// A fall of rock from one wall.
        Rubble = "rubble",
    }
}

impl Feature {
    pub(super) const fn terrain(self) -> Terrain {
        match self {
            Self::Pillars | Self::Statue | Self::Tombs | Self::Crates => Terrain::Obstacle,
            Self::Bars => Terrain::Bars,
            Self::Pool | Self::Rubble => Terrain::Difficult,
        }
    }

    /// The squares that it would cover in a rectangular chamber.
    pub(super) fn squares(self, bounds: Rectangle, dice: &mut Dice) -> Vec<Square> {
        let frame = Frame(bounds);
        let (length, width) = (frame.length(), frame.width());
        let (middle, midway) = ((length - 1) / 2, (width - 1) / 2);
        let aisle = if width >= 9 { 2 } else { 1 };
        let heap = (dice.below(length as usize) as i16, dice.below(2) as i16 * (width - 1));
        let covers = |&(along, across): &(i16, i16)| {
            // Measured from the nearer end and the nearer side, a pattern comes out symmetrical.
            let (end, side) = (along.min(length - 1 - along), across.min(width - 1 - across));
            let from_heap = (along - heap.0).abs() + (across - heap.1).abs();
            let every = |step: i16| end >= aisle && (end - aisle) % step == 0 && (end < middle || length % 2 == 1);
            match self {
                Self::Pillars => side == aisle && every(if (length - 1 - 2 * aisle) % 2 == 0 { 2 } else { 3 }),
                Self::Statue => end == middle && side == midway,
                Self::Tombs => side == 1 && every(2),
                Self::Crates => end.min(side) == 0 && (2..=3).contains(&(end + side)) && dice.below(5) < 2,
                Self::Bars => along == if heap.1 == 0 { 2 } else { length - 3 } && side < midway,
                Self::Pool => {
                    // The shore is two squares from the walls or more, and has its corners rounded off.
                    let (along, across) = (end - (length / 4).max(2), side - (width / 4).max(2));
                    along.min(across) >= 0 && (along + across > 0 || width < 8)
                }
                Self::Rubble => from_heap + dice.below(2) as i16 <= 1 + width / 3,
            }
        };
        frame.offsets().filter(covers).map(|offset| frame.square(offset)).collect()
    }
}
