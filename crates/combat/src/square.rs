//! Places on the grid. North is up, and a square is 5 feet across.

use rules::{Feet, vocabulary};
use serde::{Deserialize, Serialize};

use crate::battlefield::WIDEST;

pub(crate) const FEET_PER_SQUARE: Feet = 5;

/// The whole squares in a distance, up to the width of a battlefield.
#[inline]
pub(crate) fn squares_in(feet: Feet) -> i16 {
    (feet / FEET_PER_SQUARE).min(WIDEST as Feet) as i16
}

/// A square of a map, counted from 0 at the northwest corner.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Square {
    pub x: i16,
    pub y: i16,
}

vocabulary! {
    /// In the order of a d8 rolled for a direction.
    Direction as "direction" {
        North = "north",
        Northeast = "northeast",
        East = "east",
        Southeast = "southeast",
        South = "south",
        Southwest = "southwest",
        West = "west",
        Northwest = "northwest",
    }
}

impl Direction {
    pub const CARDINAL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    #[inline]
    pub const fn offset(self) -> (i16, i16) {
        const OFFSETS: [(i16, i16); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        OFFSETS[self as usize]
    }

    /// The direction this many eighths of a turn clockwise.
    #[inline]
    pub const fn turned(self, eighths: usize) -> Self {
        Self::ALL[(self as usize + eighths) % 8]
    }

    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// The direction nearest to an offset; north for no offset at all.
    pub fn nearest(dx: i16, dy: i16) -> Self {
        let lean = |along: i16, across: i16| if 2 * along.abs() > across.abs() { along.signum() } else { 0 };
        Self::of(lean(dx, dy), lean(dy, dx))
    }

    /// The direction of a step, each part of which is -1, 0 or 1; north for no step at all.
    #[inline]
    pub(crate) const fn of(dx: i16, dy: i16) -> Self {
        use Direction::*;
        const ROSE: [Direction; 9] = [Northwest, North, Northeast, West, North, East, Southwest, South, Southeast];
        ROSE[(4 + 3 * dy + dx) as usize]
    }
}

impl Square {
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x + dx, self.y + dy)
    }

    /// The distance in squares, where a diagonal counts as one.
    pub fn distance(self, other: Self) -> u16 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

/// A block of squares, such as a room or a creature's space. `x, y` is its northwest square.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rectangle {
    pub x: i16,
    pub y: i16,
    pub width: i16,
    pub height: i16,
}

impl Rectangle {
    #[inline]
    pub const fn at(corner: Square, side: i16) -> Self {
        Self { x: corner.x, y: corner.y, width: side, height: side }
    }

    /// The smallest rectangle that holds both squares.
    #[inline]
    pub fn spanning(a: Square, b: Square) -> Self {
        Self { x: a.x.min(b.x), y: a.y.min(b.y), width: (a.x - b.x).abs() + 1, height: (a.y - b.y).abs() + 1 }
    }

    pub const fn corner(self) -> Square {
        Square::new(self.x, self.y)
    }

    pub const fn centre(self) -> Square {
        Square::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    pub const fn right(self) -> i16 {
        self.x + self.width - 1
    }

    pub const fn bottom(self) -> i16 {
        self.y + self.height - 1
    }

    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.x <= square.x && square.x <= self.right() && self.y <= square.y && square.y <= self.bottom()
    }

    pub const fn grown(self, by: i16) -> Self {
        Self { x: self.x - by, y: self.y - by, width: self.width + 2 * by, height: self.height + 2 * by }
    }

    /// The squares that are no more than `feet` from it.
    #[inline]
    pub(crate) fn within(self, feet: Feet) -> Self {
        self.grown(squares_in(feet))
    }

    /// The squares in both. It has no width or no height if there are none.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = (self.right().min(other.right()) - x + 1).max(0);
        Self { x, y, width, height: (self.bottom().min(other.bottom()) - y + 1).max(0) }
    }

    /// The distance in squares between the nearest squares of the two: 0 if they overlap, 1 if they touch.
    #[inline]
    pub fn distance(self, other: Self) -> u16 {
        let (east, south) = (other.x - self.x, other.y - self.y);
        let across = (east - self.width).max(-east - other.width);
        let down = (south - self.height).max(-south - other.height);
        (across.max(down) + 1).max(0) as u16
    }

    #[inline]
    pub fn feet_to(self, other: Self) -> Feet {
        self.distance(other) * FEET_PER_SQUARE
    }

    #[inline]
    pub const fn overlaps(self, other: Self) -> bool {
        other.x < self.x + self.width
            && self.x < other.x + other.width
            && other.y < self.y + self.height
            && self.y < other.y + other.height
    }

    /// Whether all of `other` is in it.
    #[inline]
    pub const fn encloses(self, other: Self) -> bool {
        self.x <= other.x
            && self.y <= other.y
            && other.x + other.width <= self.x + self.width
            && other.y + other.height <= self.y + self.height
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self { x, y, width: self.right().max(other.right()) - x + 1, height: self.bottom().max(other.bottom()) - y + 1 }
    }

    /// Its square nearest to `square`.
    #[inline]
    pub fn nearest(self, square: Square) -> Square {
        Square::new(square.x.max(self.x).min(self.right()), square.y.max(self.y).min(self.bottom()))
    }

    /// Row by row from the northwest.
    #[inline]
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        // A `flat_map` takes several times as long, and most rectangles are one square.
        let first = (self.width > 0 && self.height > 0).then(|| self.corner());
        std::iter::successors(first, move |&Square { x, y }| match x < self.right() {
            true => Some(Square::new(x + 1, y)),
            false => (y < self.bottom()).then(|| Square::new(self.x, y + 1)),
        })
    }
}

impl From<Square> for Rectangle {
    fn from(square: Square) -> Self {
        Self::at(square, 1)
    }
}
