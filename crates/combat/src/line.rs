//! Which squares a straight line passes through.

use crate::{Rectangle, Square};

/// A straight line between the centres of two squares.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line {
    pub from: Square,
    pub to: Square,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meeting {
    Misses,
    /// The line passes exactly through a corner, which the square shares with `opposite`.
    Grazes {
        opposite: Square,
    },
    Crosses,
}

impl Line {
    /// Between the nearest squares of two spaces.
    #[inline]
    pub fn between(from: Rectangle, to: Rectangle) -> Self {
        let start = from.nearest(to.centre());
        Self { from: start, to: to.nearest(start) }
    }

    #[inline]
    pub fn span(self) -> Rectangle {
        Rectangle::spanning(self.from, self.to)
    }

    /// How it meets a square within its span.
    #[inline]
    pub fn meets(self, square: Square) -> Meeting {
        let (dx, dy) = (self.to.x - self.from.x, self.to.y - self.from.y);
        let aside = dx * (square.y - self.from.y) - dy * (square.x - self.from.x);
        match (2 * aside.abs()).cmp(&(dx.abs() + dy.abs())) {
            std::cmp::Ordering::Greater => Meeting::Misses,
            std::cmp::Ordering::Less => Meeting::Crosses,
            std::cmp::Ordering::Equal => {
                let side = aside.signum();
                Meeting::Grazes { opposite: Square::new(square.x + side * dy.signum(), square.y - side * dx.signum()) }
            }
        }
    }
}
