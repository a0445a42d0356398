//! A rough drawing of a graph, in which rooms that are few exits apart lie close together.

use std::ops::{Add, Mul, Sub};

use rules::Dice;

const PASSES: usize = 30;

/// A place or an offset, in squares. Only exact operations are used, so every platform draws the same map.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

/// An exit between two rooms, and how far apart their centres should be.
pub(super) struct Spring {
    pub rooms: [usize; 2],
    pub length: f32,
}

/// Places each room of a connected graph by stress minimisation, then turns the drawing square to the compass.
pub(super) fn spread(rooms: usize, springs: &[Spring], dice: &mut Dice) -> Vec<Point> {
    let apart = distances(rooms, springs);
    let mut pairs: Vec<(usize, usize)> = (0..rooms).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    let mut points: Vec<Point> = (0..rooms)
        .map(|_| Point { x: dice.below(1_000) as f32 / 100.0, y: dice.below(1_000) as f32 / 100.0 })
        .collect();

    // At first every pair is moved the whole way to its distance, and by the end only near pairs are nudged.
    let mut heat = pairs.iter().map(|&(a, b)| apart[a][b] * apart[a][b]).fold(0.0, f32::max);
    for _ in 0..PASSES {
        dice.shuffle(&mut pairs);
        for &(a, b) in &pairs {
            let offset = points[a] - points[b];
            let length = offset.length().max(0.01);
            let share = (heat / (apart[a][b] * apart[a][b])).min(1.0);
            let pull = offset * (share * (length - apart[a][b]) / (2.0 * length));
            points[a] = points[a] - pull;
            points[b] = points[b] + pull;
        }
        heat *= 0.7;
    }

    let slant = |turn: &Point| -> f32 {
        let offsets = springs.iter().map(|spring| (points[spring.rooms[0]] - points[spring.rooms[1]]).turned(*turn));
        offsets.map(|offset| offset.x.abs().min(offset.y.abs())).sum()
    };
    let turns = (-12..12_i8).map(|rise| Point { x: 12.0, y: rise.into() }).map(|turn| turn * turn.length().recip());
    let turn = turns.min_by(|a, b| slant(a).total_cmp(&slant(b))).unwrap_or_default();
    points.iter().map(|point| point.turned(turn)).collect()
}

/// The shortest way between every two rooms.
fn distances(rooms: usize, springs: &[Spring]) -> Vec<Vec<f32>> {
    let mut apart = vec![vec![f32::INFINITY; rooms]; rooms];
    for &Spring { rooms: [a, b], length } in springs {
        (apart[a][b], apart[b][a]) = (length, length);
    }
    for by in 0..rooms {
        let onward = apart[by].clone();
        for row in &mut apart {
            let there = row[by];
            row.iter_mut().zip(&onward).for_each(|(best, rest)| *best = best.min(there + rest));
        }
    }
    apart
}

impl Point {
    fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// Rotated by the angle of a unit vector.
    fn turned(self, by: Self) -> Self {
        Self { x: self.x * by.x - self.y * by.y, y: self.x * by.y + self.y * by.x }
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
