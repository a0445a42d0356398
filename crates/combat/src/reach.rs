//! Where a creature can walk, found by flooding rows of bits outward one 5-foot step of cost at a time.

use std::ops::Range;

use rules::Feet;
use smallvec::SmallVec;

use crate::ground::Ground;
use crate::{Direction, Path, Rectangle, Square, Step};

/// The places that a mover can get to, flooded only as far as has been asked.
#[derive(Debug, Clone)]
pub struct Reach<'a> {
    ground: Ground<'a>,
    /// One row of bits for each lane, for each cost in units: the places that take that cost or less.
    layers: SmallVec<[u64; 128]>,
    /// The lanes that the flood has come to. A dungeon has many more, behind rock and closed doors.
    wet: Range<usize>,
    /// The layers up to this one are final.
    settled: usize,
    /// The last layer that added a place.
    last_growth: usize,
}

impl<'a> Reach<'a> {
    pub(crate) fn new(mut ground: Ground<'a>) -> Self {
        let mut fits_below = 0;
        for lane in ground.lanes.iter_mut().rev() {
            let both = lane.fits & std::mem::replace(&mut fits_below, lane.fits);
            lane.corners = both & both >> 1;
        }
        let mut layers = SmallVec::from_elem(0, ground.lanes.len());
        let corner = ground.start.corner();
        let (home, mut wet) = ((corner.y - ground.top) as usize, 0..0);
        if let Some(row) = layers.get_mut(home) {
            (*row, wet) = (ground.field.columns(corner.into()), home..home + 1);
        }
        Self { ground, layers, wet, settled: 0, last_growth: 0 }
    }

    fn layer(&self, cost: usize) -> &[u64] {
        let height = self.ground.lanes.len();
        &self.layers[cost * height..][..height]
    }

    /// Settles the layers up to `cost`. Returns false if the flood stopped spreading before that.
    fn settle(&mut self, cost: usize) -> bool {
        let Ground { ref lanes, stride, .. } = self.ground;
        let (lanes, height) = (lanes.as_slice(), lanes.len());
        while self.settled < cost {
            if self.settled > self.last_growth + stride {
                return false;
            }
            self.layers.resize((self.settled + stride + 2) * height, 0);
            let (from, ahead) = self.layers[self.settled * height..].split_at_mut(height);
            let Range { start, end } = self.wet;
            self.wet.start -= usize::from(start > 0 && from[start] != 0);
            self.wet.end += usize::from(start < end && end < height && from[end - 1] != 0);
            let (mut above, mut grew) = (0, false);
            for y in self.wet.clone() {
                let (lane, places) = (&lanes[y], from[y]);
                // What comes down from the row above, and up from the row below, past no corner of a wall.
                let crossing = |places: u64| places | (places & lane.corners) << 1 | (places >> 1 & lane.corners);
                let below = from.get(y + 1).map_or(0, |&below| crossing(below));
                let spread = (places << 1 | places >> 1 | above | below) & lane.fits & !lane.blocked;
                above = crossing(places);
                ahead[stride * height + y] = spread;
                ahead[(stride - 1) * height + y] |= spread & !lane.slow;
                ahead[y] |= places;
                grew |= ahead[y] != places;
            }
            self.settled += 1;
            if grew {
                self.last_growth = self.settled;
            }
        }
        true
    }

    /// The places where the mover could stop, that take exactly `cost` and touch `area`.
    fn ring(&self, cost: usize, area: Rectangle) -> impl Iterator<Item = Square> {
        let Ground { field, top, ref lanes, .. } = self.ground;
        let places = self.ground.places_touching(area);
        let (columns, outer, inner) = (field.columns(places), self.layer(cost), cost.checked_sub(1));
        (places.y.max(top + self.wet.start as i16)..(places.bottom() + 1).min(top + self.wet.end as i16)).flat_map(
            move |y| {
                let row = (y - top) as usize;
                let earlier = inner.map_or(0, |inner| self.layer(inner)[row]);
                field.squares(y, outer[row] & !earlier & !lanes[row].crowded & columns)
            },
        )
    }

    fn space(&self, corner: Square) -> Rectangle {
        Rectangle::at(corner, self.ground.start.width)
    }

    /// The cheapest place within `limit` whose space touches `area` and suits. Of equals, the nearest as the crow flies.
    pub fn nearest(&mut self, limit: Feet, area: Rectangle, suits: impl Fn(Rectangle) -> bool) -> Option<Square> {
        let start = self.ground.start;
        let crow = |square: &Square| (square.x - start.x).pow(2) + (square.y - start.y).pow(2);
        for cost in usize::from(start.distance(area))..=usize::from(limit / self.ground.unit) {
            if !self.settle(cost) {
                break;
            }
            let found = self.ring(cost, area).filter(|&square| suits(self.space(square))).min_by_key(crow);
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// Every space where the mover could stop within `limit`, cheapest first.
    pub fn spaces(&mut self, limit: Feet) -> Vec<Rectangle> {
        self.settle(usize::from(limit / self.ground.unit));
        let costs = 0..=self.settled.min(usize::from(limit / self.ground.unit));
        costs.flat_map(|cost| self.ring(cost, self.ground.field.window())).map(|corner| self.space(corner)).collect()
    }

    /// The place within `limit` where the mover could stop whose space scores highest, if that beats staying.
    /// Of equals, the nearest as the crow flies.
    pub(crate) fn best<S: Ord>(&mut self, limit: Feet, score: impl Fn(Rectangle) -> S) -> Option<Square> {
        let most = usize::from(limit / self.ground.unit);
        self.settle(most);
        let Ground { field, top, start, ref lanes, .. } = self.ground;
        let mut best = (score(start), start.corner());
        for (y, (&reached, lane)) in (top..).zip(self.layer(self.settled.min(most)).iter().zip(lanes)) {
            for corner in field.squares(y, reached & !lane.crowded) {
                let crow = |square: Square| (square.x - start.x).pow(2) + (square.y - start.y).pow(2);
                let scored = score(self.space(corner));
                if scored > best.0 || (scored == best.0 && crow(corner) < crow(best.1)) {
                    best = (scored, corner);
                }
            }
        }
        Some(best.1).filter(|&corner| corner != start.corner())
    }

    /// The same as [`Self::best`] for the distance from a space. Only the ends of each row can be furthest.
    pub(crate) fn furthest_from(&mut self, limit: Feet, shunned: Rectangle) -> Option<Square> {
        let most = usize::from(limit / self.ground.unit);
        self.settle(most);
        let Ground { field, top, start, ref lanes, .. } = self.ground;
        let reached = self.layer(self.settled.min(most)).iter().zip(lanes).map(|(&row, lane)| row & !lane.crowded);
        let rows = (top..).zip(reached).filter(|&(_, row)| row != 0);
        let ends = rows.clone().flat_map(|(y, row)| field.squares(y, row & row.wrapping_neg() | 1 << row.ilog2()));
        let furthest = ends.map(|corner| self.space(corner).distance(shunned)).max()?;
        let nearer = self.ground.places_touching(shunned.grown(furthest as i16 - 1));
        let beyond = rows.flat_map(|(y, row)| {
            field.squares(y, if (nearer.y..=nearer.bottom()).contains(&y) { row & !field.columns(nearer) } else { row })
        });
        let crow = |square: &Square| (square.x - start.x).pow(2) + (square.y - start.y).pow(2);
        beyond.min_by_key(crow).filter(|_| furthest > start.distance(shunned))
    }

    fn is_reached(&self, square: Square, cost: usize) -> bool {
        let row = self.layer(cost).get((square.y - self.ground.top) as usize);
        row.is_some_and(|&row| self.ground.has_column(row, square))
    }

    /// Every step of a cheapest walk to a place that [`Self::nearest`] or [`Self::spaces`] gave, last step first.
    fn steps_back(&self, goal: Square) -> impl Iterator<Item = Step> {
        let start = self.ground.start.corner();
        let cost = (0..=self.settled).find(|&cost| self.is_reached(goal, cost));
        let mut here = cost.map(|cost| (goal, cost));
        std::iter::from_fn(move || {
            let (square, cost) = here.filter(|&(square, _)| square != start)?;
            let before = cost.checked_sub(self.ground.units_to_enter(square))?;
            let straight = Direction::nearest(square.x - start.x, square.y - start.y);
            [0, 1, 7, 2, 6, 3, 5, 4].into_iter().find_map(|turn| {
                let direction = straight.turned(turn);
                let from = square.step(direction.opposite());
                let step = self.is_reached(from, before).then(|| self.ground.step(from, direction))??;
                here = Some((from, before));
                Some(step)
            })
        })
    }

    /// As much of the walk to `goal` as `movement` pays for, ending where the mover may stop. `None` if that is nothing.
    pub fn path(&self, goal: Square, movement: Feet) -> Option<Path> {
        let steps: SmallVec<[Step; 32]> = self.steps_back(goal).collect();
        let (mut square, mut spent, mut length) = (self.ground.start.corner(), 0, 0);
        for (index, step) in steps.iter().rev().take(Path::LONGEST).enumerate() {
            (square, spent) = (square.step(step.direction), spent + Feet::from(step.cost));
            if spent > movement {
                break;
            }
            if self.ground.can_stop(square) {
                length = index + 1;
            }
        }
        (length > 0).then(|| steps.into_iter().rev().take(length).collect())
    }

    /// The whole walk to `goal`, square by square, however long.
    pub fn route(&self, goal: Square) -> Vec<Step> {
        let mut steps: Vec<Step> = self.steps_back(goal).collect();
        steps.reverse();
        steps
    }
}
