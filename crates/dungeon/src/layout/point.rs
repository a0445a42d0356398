use std::ops::{Add, Mul, Sub};

use combat::Square;
use rules::Dice;

/// A place or an offset, in squares. Only exactly rounded operations are used, so every platform draws the same map.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    /// A random offset of up to `reach` each way.
    pub fn within(reach: f32, dice: &mut Dice) -> Self {
        let mut share = || dice.below(2_001) as f32 / 1_000.0 - 1.0;
        Self { x: share(), y: share() } * reach
    }

    pub fn square(self) -> Square {
        Square::new(self.x.round() as i16, self.y.round() as i16)
    }

    pub fn of_length(self, length: f32) -> Self {
        self * (length / self.dot(self).sqrt().max(f32::EPSILON))
    }

    /// Rotated by the angle of a unit vector.
    pub fn turned(self, by: Self) -> Self {
        Self { x: self.x * by.x - self.y * by.y, y: self.x * by.y + self.y * by.x }
    }

    /// Whether it is less than `reach` from a line between two ends.
    #[inline]
    pub fn is_near(self, line @ [from, to]: [Self; 2], reach: f32) -> bool {
        // Most lines of a large drawing are far off, which takes no root to tell. The margin is far more than rounding.
        let is_beyond = |at: f32, a: f32, b: f32| (2.0 * at - a - b).abs() > (a - b).abs() + 2.0 * reach + 1.0;
        !(is_beyond(self.x, from.x, to.x) | is_beyond(self.y, from.y, to.y)) && self.distance_to(line) < reach
    }

    /// The distance to the nearest point of a line between two ends.
    fn distance_to(self, [from, to]: [Self; 2]) -> f32 {
        let (line, offset) = (to - from, self - from);
        let gap = offset - line * (offset.dot(line) / line.dot(line).max(f32::EPSILON)).clamp(0.0, 1.0);
        gap.dot(gap).sqrt()
    }

    pub fn cross(a: [Self; 2], b: [Self; 2]) -> bool {
        let is_left = |[from, to]: [Self; 2], point: Self| {
            (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x)
        };
        is_left(a, b[0]) != is_left(a, b[1]) && is_left(b, a[0]) != is_left(b, a[1])
    }

    fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }
}

impl From<Square> for Point {
    fn from(square: Square) -> Self {
        Self { x: square.x.into(), y: square.y.into() }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

#[cfg(test)]
mod tests {
    use rules::Stream;

    use super::*;

    #[test]
    fn the_quick_test_of_nearness_agrees_with_the_distance() {
        let dice = &mut Dice::seeded(1, Stream::Layout, 0);
        for _ in 0..20_000 {
            let [at, from, to] = [(); 3].map(|()| Point::within(30.0, dice));
            assert_eq!(at.is_near([from, to], 7.5), at.distance_to([from, to]) < 7.5, "{at:?}, {from:?}, {to:?}");
        }
    }
}
