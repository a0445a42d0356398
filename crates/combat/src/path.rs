//! A move, square by square.

use rules::Feet;
use serde::{Deserialize, Serialize};

use crate::{Direction, Rectangle, Square};

/// One square of a move, and the feet of movement that it takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub direction: Direction,
    pub cost: u8,
}

/// A move of up to [`Path::LONGEST`] squares. A longer walk is several moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Step>", into = "Vec<Step>")]
pub struct Path {
    steps: [Step; Self::LONGEST],
    length: u8,
}

impl Path {
    pub const LONGEST: usize = 16;

    pub(crate) const EMPTY: Self =
        Self { steps: [Step { direction: Direction::North, cost: 0 }; Self::LONGEST], length: 0 };

    /// Returns false if it is full.
    #[inline]
    pub(crate) fn push(&mut self, step: Step) -> bool {
        let place = self.steps.get_mut(usize::from(self.length)).map(|place| *place = step);
        self.length += u8::from(place.is_some());
        place.is_some()
    }

    #[inline]
    pub fn steps(&self) -> &[Step] {
        &self.steps[..usize::from(self.length)]
    }

    pub fn cost(&self) -> Feet {
        self.steps().iter().map(|step| Feet::from(step.cost)).sum()
    }

    /// Each square that it enters, when begun at `start`.
    pub fn squares(&self, start: Square) -> impl Iterator<Item = Square> {
        self.steps().iter().scan(start, |at, step| {
            *at = at.step(step.direction);
            Some(*at)
        })
    }

    pub fn end(&self, start: Square) -> Square {
        self.squares(start).last().unwrap_or(start)
    }

    /// The smallest rectangle that holds every space that it steps out of.
    #[inline]
    pub(crate) fn left_behind(&self, start: Rectangle) -> Rectangle {
        let (mut least, mut most) = (start.corner(), start.corner());
        for square in self.squares(start.corner()).take(self.steps().len().saturating_sub(1)) {
            least = Square::new(least.x.min(square.x), least.y.min(square.y));
            most = Square::new(most.x.max(square.x), most.y.max(square.y));
        }
        Rectangle {
            x: least.x,
            y: least.y,
            width: most.x - least.x + start.width,
            height: most.y - least.y + start.height,
        }
    }

    /// As many of its steps as `movement` pays for, if that is any.
    pub(crate) fn within(&self, movement: Feet) -> Option<Self> {
        let mut left = Some(movement);
        let paid = self.steps().iter().take_while(|step| {
            left = left.and_then(|left| left.checked_sub(step.cost.into()));
            left.is_some()
        });
        Some(paid.copied().collect::<Self>()).filter(|path| path.length > 0)
    }

    /// Its first `length` steps.
    pub fn truncated(&self, length: usize) -> Self {
        self.steps().iter().copied().take(length).collect()
    }
}

impl FromIterator<Step> for Path {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        let mut path = Self::EMPTY;
        steps.into_iter().all(|step| path.push(step));
        path
    }
}

impl From<Vec<Step>> for Path {
    fn from(steps: Vec<Step>) -> Self {
        steps.into_iter().collect()
    }
}

impl From<Path> for Vec<Step> {
    fn from(path: Path) -> Self {
        path.steps().to_vec()
    }
}
