//! A rough drawing of a graph in straight lines, in which rooms that are few exits apart lie close together and few
//! exits cross.

use rules::Dice;

use super::Sketch;
use super::point::Point;
use super::settle::Exit;

const SPREADING_PASSES: usize = 30;
const TIDYING_PASSES: usize = 60;

pub(super) struct Drawing<'a> {
    /// The centre of each room.
    pub points: Vec<Point>,
    exits: &'a [Exit],
    radii: Vec<f32>,
    /// The length of the shortest way between every two rooms, which is how far apart they are best drawn.
    apart: Vec<Vec<f32>>,
}

impl<'a> Drawing<'a> {
    /// Draws a connected graph. One without loops is always drawn without crossings.
    pub fn of(sketches: &[Sketch], exits: &'a [Exit], dice: &mut Dice) -> Self {
        let radii: Vec<f32> = sketches.iter().map(|sketch| f32::from(sketch.width + sketch.height) / 4.0).collect();
        let mut drawing =
            Self { points: vec![Point::default(); radii.len()], exits, apart: distances(&radii, exits), radii };
        drawing.spread(dice);
        drawing.tidy(dice);
        if drawing.is_crossed() && exits.len() < sketches.len() {
            drawing.hang(0, None, &mut 0.0);
            drawing.tidy(dice);
        }
        drawing.square_up();
        drawing
    }

    /// Stress minimisation by stochastic descent, from a random start.
    fn spread(&mut self, dice: &mut Dice) {
        let Self { points, apart, .. } = self;
        let mut pairs: Vec<(usize, usize)> = (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
        points.fill_with(|| Point::within(5.0, dice));
        // At first every pair is moved the whole way to its distance, and by the end only near pairs are nudged.
        let mut heat = pairs.iter().map(|&(a, b)| apart[a][b] * apart[a][b]).fold(0.0, f32::max);
        for _ in 0..SPREADING_PASSES {
            dice.shuffle(&mut pairs);
            for &(a, b) in &pairs {
                let share = (heat / (apart[a][b] * apart[a][b])).min(1.0);
                let offset = points[a] - points[b];
                let pull = (offset - offset.of_length(apart[a][b])) * (share / 2.0);
                (points[a], points[b]) = (points[a] - pull, points[b] + pull);
            }
            heat *= 0.7;
        }
    }

    /// Draws a tree in rows, with each room above the middle of those beyond it. Nothing crosses.
    fn hang(&mut self, room: usize, parent: Option<usize>, next_column: &mut f32) {
        const STEP: f32 = 16.0;
        let first_column = *next_column;
        self.points[room].y = parent.map_or(0.0, |parent| self.points[parent].y + 4.0 * STEP);
        for child in self.exits.iter().filter_map(|exit| exit.beyond(room)).filter(|&other| Some(other) != parent) {
            self.hang(child, Some(room), next_column);
        }
        *next_column = next_column.max(first_column + STEP);
        self.points[room].x = f32::midpoint(first_column, *next_column);
    }

    /// Moves one room at a time, toward where its distances would have it or else out of the way of exits, but never so
    /// that more cross.
    fn tidy(&mut self, dice: &mut Dice) {
        // A knot can take several moves to undo, so in some drawings a room in one at first leaps even to no gain.
        let restless_passes = dice.below(2) * TIDYING_PASSES / 2;
        for pass in 0..TIDYING_PASSES {
            for room in 0..self.points.len() {
                let (here, clashes) = (self.points[room], self.clashes(room, self.points[room]));
                let is_restless = clashes.0 > 0 && pass < restless_passes;
                let ideal = self.ideal_point(room);
                let mut steps = [1.5, 0.6, 0.2].into_iter().map(|share| here + (ideal - here) * share);
                let step = steps.find(|&point| self.clashes(room, point) <= clashes);
                let leaps = (0..if clashes == (0, 0) { 0 } else { 3 })
                    .map(|_| ideal + Point::within(8.0 * self.radii[room], dice));
                let leap = leaps
                    .map(|point| (self.clashes(room, point), point))
                    .filter(|&(own, _)| own < clashes || is_restless && own.0 == clashes.0)
                    .min_by_key(|&(own, _)| own);
                self.points[room] = leap.map(|(_, point)| point).or(step).unwrap_or(here);
            }
        }
    }

    /// Where the other rooms would have one, with the nearer ones counting for more.
    fn ideal_point(&self, room: usize) -> Point {
        let (mut sum, mut weights) = (self.points[room] * f32::EPSILON, f32::EPSILON);
        for (other, &point) in self.points.iter().enumerate().filter(|&(other, _)| other != room) {
            let length = self.apart[room][other];
            let weight = (length * length * length).recip();
            (sum, weights) = (sum + (point + (self.points[room] - point).of_length(length)) * weight, weights + weight);
        }
        sum * weights.recip()
    }

    /// With a room at a point: how often its exits would cross others, and how often a room would lie on an exit.
    fn clashes(&self, room: usize, at: Point) -> (usize, usize) {
        let line = |exit: &Exit| exit.rooms.map(|end| self.points[end]);
        let others = || self.exits.iter().filter(|exit| exit.beyond(room).is_none());
        let is_on = |room: usize, at: Point, line| at.is_near(line, self.radii[room] + 3.0);
        let (mut crossings, mut grazes) = (0, others().filter(|exit| is_on(room, at, line(exit))).count());
        for end in self.exits.iter().filter_map(|exit| exit.beyond(room)) {
            let own = [at, self.points[end]];
            crossings += others().filter(|exit| exit.beyond(end).is_none() && Point::cross(own, line(exit))).count();
            grazes += (0..self.points.len())
                .filter(|&other| other != room && other != end && is_on(other, self.points[other], own))
                .count();
        }
        (crossings, grazes)
    }

    fn is_crossed(&self) -> bool {
        self.points.iter().enumerate().any(|(room, &point)| self.clashes(room, point).0 > 0)
    }

    /// Turns the drawing so that its exits run as nearly north, south, east and west as they can.
    fn square_up(&mut self) {
        let slant = |turn: &Point| -> f32 {
            let offsets =
                self.exits.iter().map(|exit| (self.points[exit.rooms[0]] - self.points[exit.rooms[1]]).turned(*turn));
            offsets.map(|offset| offset.x.abs().min(offset.y.abs())).sum()
        };
        let turns = (-12..12_i8).map(|rise| Point { x: 12.0, y: rise.into() }.of_length(1.0));
        let turn = turns.min_by(|a, b| slant(a).total_cmp(&slant(b))).unwrap_or_default();
        self.points.iter_mut().for_each(|point| *point = point.turned(turn));
    }
}

/// By Floyd and Warshall's method.
fn distances(radii: &[f32], exits: &[Exit]) -> Vec<Vec<f32>> {
    let mut apart = vec![vec![f32::INFINITY; radii.len()]; radii.len()];
    for &Exit { rooms: [a, b], gap, .. } in exits {
        let length = radii[a] + radii[b] + f32::from(gap);
        (apart[a][b], apart[b][a]) = (length, length);
    }
    for by in 0..radii.len() {
        let onward = apart[by].clone();
        for row in &mut apart {
            let there = row[by];
            row.iter_mut().zip(&onward).for_each(|(best, rest)| *best = best.min(there + rest));
        }
    }
    apart
}
