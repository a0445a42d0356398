//! The shapes of chambers.

use combat::{Rectangle, Square};
use rules::{Dice, vocabulary};

vocabulary! {
    /// How a chamber fills its bounds.
    #[derive(Default)]
    Outline as "shape" {
        #[default]
        Rectangle = "rectangle",
        Round = "round",
        Octagon = "octagon",
        Cross = "cross",
        /// A quarter is left as rock.
        Ell = "ell",
        /// One end is narrower than the other.
        Tee = "tee",
        /// One end is rounded.
        Apse = "apse",
        /// Niches line the long walls.
        Alcoves = "alcoves",
        Cave = "cave",
    }
}

/// The rock that is left in one corner, with its reach along and across the chamber.
#[derive(Clone, Copy)]
enum Corner {
    Full,
    Notched(i16, i16),
    Bevelled(i16),
    /// Radii are in half squares, so that a chamber of odd width can be a whole ellipse.
    Rounded(i16, i16),
}

impl Corner {
    /// Whether the square this far from the corner is floor.
    fn admits(self, along: i16, across: i16) -> bool {
        match self {
            Self::Full => true,
            Self::Notched(length, width) => along >= length || across >= width,
            Self::Bevelled(cut) => along + across >= cut,
            Self::Rounded(length, width) => {
                let share = |from: i16, radius: i16| f32::from((radius - 2 * from - 1).max(0)) / f32::from(radius);
                let (along, across) = (share(along, length), share(across, width));
                along * along + across * across <= 1.0
            }
        }
    }
}

impl Outline {
    /// The floor of a chamber. It is in one piece, and reaches all four sides of the bounds.
    pub fn squares(self, bounds: Rectangle, dice: &mut Dice) -> Vec<Square> {
        let frame = Frame(bounds);
        let (length, width) = (frame.length(), frame.width());
        // The first two corners are at one end, and the last two at the other.
        let mut corners = [Corner::Full; 4];
        match self {
            _ if width < 5 => {}
            Self::Rectangle | Self::Alcoves => {}
            Self::Round => corners.fill(Corner::Rounded(length, width)),
            Self::Octagon => corners.fill(Corner::Bevelled((width + 1) / 4)),
            Self::Cross => corners.fill(Corner::Notched((length + 1) / 4, (width + 1) / 4)),
            Self::Ell => corners[dice.below(4)] = Corner::Notched(length * 2 / 5, width * 2 / 5),
            Self::Tee => corners[2 * dice.below(2)..][..2].fill(Corner::Notched(length * 2 / 5, (width + 1) / 4)),
            Self::Apse => corners[2 * dice.below(2)..][..2].fill(Corner::Rounded(width, width)),
            Self::Cave => {
                let mut radius = |side: i16| side - dice.below(side as usize / 2) as i16;
                corners.fill_with(|| Corner::Rounded(radius(length), radius(width)));
            }
        }
        let is_floor = |&(along, across): &(i16, i16)| {
            let (back, over) = (length - 1 - along, width - 1 - across);
            let offsets = [(along, across), (along, over), (back, across), (back, over)];
            let between_niches = self == Self::Alcoves && across.min(over) == 0 && along.min(back) % 2 == 0;
            !between_niches && corners.iter().zip(offsets).all(|(corner, (a, b))| corner.admits(a, b))
        };
        frame.offsets().filter(is_floor).map(|offset| frame.square(offset)).collect()
    }
}

/// A chamber measured along and across its longer side, so that each pattern is written once.
#[derive(Clone, Copy)]
pub(super) struct Frame(pub Rectangle);

impl Frame {
    pub fn length(self) -> i16 {
        self.0.width.max(self.0.height)
    }

    pub fn width(self) -> i16 {
        self.0.width.min(self.0.height)
    }

    pub fn offsets(self) -> impl Iterator<Item = (i16, i16)> {
        (0..self.length()).flat_map(move |along| (0..self.width()).map(move |across| (along, across)))
    }

    pub fn square(self, (along, across): (i16, i16)) -> Square {
        let (dx, dy) = if self.0.width >= self.0.height { (along, across) } else { (across, along) };
        Square::new(self.0.x + dx, self.0.y + dy)
    }
}
