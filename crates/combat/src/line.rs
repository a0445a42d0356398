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

    /// The squares that it crosses or grazes, a row at a time from its start.
    #[inline]
    pub fn rows(self) -> impl Iterator<Item = Rectangle> {
        let Self { from, to } = self;
        let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        let mut first = 0;
        (0..down + 1).map(move |row| {
            // Where it leaves this row. If that is exactly at a corner, it grazes a square more on either side.
            let reach = i32::from(across) * (2 * i32::from(row) + 1) + i32::from(down);
            let height = 2 * i32::from(down);
            let last = if row == down { across } else { (reach / height) as i16 };
            let next = last - i16::from(i32::from(last) * height == reach);
            let square = |column: i16| {
                Square::new(from.x + column * (to.x - from.x).signum(), from.y + row * (to.y - from.y).signum())
            };
            Rectangle::spanning(square(std::mem::replace(&mut first, next)), square(last))
        })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_rows_hold_the_squares_that_it_meets_and_no_others() {
        let from = Square::new(3, -2);
        for to in Rectangle::from(from).grown(12).squares().filter(|&to| to != from) {
            let line = Line { from, to };
            for square in line.span().grown(1).squares() {
                let is_met = line.span().contains(square) && line.meets(square) != Meeting::Misses;
                assert_eq!(line.rows().any(|row| row.contains(square)), is_met, "{square:?} on the way to {to:?}");
            }
        }
    }
}
