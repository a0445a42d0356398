//! The floor as one mover finds it: where it fits, and what bars or slows it.

use enumset::EnumSet;
use rules::{Dragging, Feet, Gift};
use smallvec::SmallVec;

use crate::square::FEET_PER_SQUARE;
use crate::{Battlefield, Direction, Path, Rectangle, Square, Step};

/// One row, with a bit for each place where the mover's northwest square could be.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Lane {
    /// Its space is clear of terrain there.
    pub fits: u64,
    pub blocked: u64,
    pub slow: u64,
    /// It may pass, but not stop.
    pub crowded: u64,
    /// A diagonal between this row and the next can be taken there.
    pub corners: u64,
}

impl Lane {
    /// What a mover finds that covers both.
    #[inline]
    const fn and(self, other: Self) -> Self {
        Self {
            fits: self.fits & other.fits,
            slow: self.slow | other.slow,
            crowded: self.crowded | other.crowded,
            ..self
        }
    }
}

/// How something in the way hinders a mover.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hindrance {
    Blocks,
    Crowds,
    /// It can be passed at no cost, but not stopped in.
    Occupies,
    Slows,
}

/// How a creature gets about.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mover {
    pub crawling: bool,
    pub dragging: Option<Dragging>,
    pub gifts: EnumSet<Gift>,
}

#[derive(Debug, Clone)]
pub(crate) struct Ground<'a> {
    pub field: &'a Battlefield,
    pub start: Rectangle,
    pub top: i16,
    pub lanes: SmallVec<[Lane; 16]>,
    /// The 5-foot units that a plain square takes: one more each for crawling and for a load. A slow square takes one more.
    pub stride: usize,
    /// The feet of movement in one unit: 10 when a load halves its speed.
    pub unit: Feet,
}

impl<'a> Ground<'a> {
    /// The terrain within `limit` of a mover in the space `start`.
    pub fn new(field: &'a Battlefield, start: Rectangle, limit: Feet, mover: Mover) -> Self {
        let Mover { crawling, dragging, gifts } = mover;
        let trips = gifts.is_disjoint(Gift::Flight | Gift::SureFooting);
        let band = start.within(limit).intersection(field.window());
        let crosses = Gift::Flight | Gift::Incorporeal | Gift::Tunneling | Gift::Amorphous;
        let is_ordinary = start.width == 1 && trips && gifts.is_disjoint(crosses);
        // What one row of its space would find, wherever that began.
        let across = |y: i16| {
            let row = field.row(y);
            if is_ordinary {
                return Lane { fits: row.passable, slow: row.difficult, ..Lane::default() };
            }
            let crossable = field.crossable(y, gifts);
            let slow = if trips { row.difficult } else { 0 } | crossable;
            (0..start.width).fold(Lane { fits: u64::MAX, ..Lane::default() }, |lane, shift| {
                lane.and(Lane {
                    fits: (row.passable | crossable) >> shift,
                    crowded: crossable >> shift,
                    slow: slow >> shift,
                    ..Lane::default()
                })
            })
        };
        let mut lanes: SmallVec<[Lane; 16]> = (band.y..band.y + band.height + start.height - 1).map(across).collect();
        for _ in 1..start.height {
            let lanes = lanes.as_mut_slice();
            (1..lanes.len()).for_each(|y| lanes[y - 1] = lanes[y - 1].and(lanes[y]));
        }
        lanes.truncate(band.height as usize);
        for (y, lane) in (band.y..).zip(&mut lanes).take_while(|_| gifts.contains(Gift::Amorphous)) {
            // It flows wherever its northwest square alone could go.
            lane.crowded |= !lane.fits;
            lane.fits |= field.row(y).passable;
        }
        let stride = 1 + usize::from(crawling) + usize::from(dragging == Some(Dragging::CostsExtra));
        let unit = FEET_PER_SQUARE * (1 + Feet::from(dragging == Some(Dragging::HalvesSpeed)));
        Self { field, start, top: band.y, lanes, stride, unit }
    }

    /// Marks every place where the mover's space would overlap `area`.
    pub fn hinder(&mut self, area: Rectangle, hindrance: Hindrance) {
        let places = self.places_touching(area);
        let columns = self.field.columns(places);
        for y in places.y..places.y + places.height {
            let Some(lane) = self.lanes.get_mut((y - self.top) as usize) else { continue };
            lane.slow |= if hindrance == Hindrance::Occupies { 0 } else { columns };
            match hindrance {
                Hindrance::Blocks => lane.blocked |= columns,
                Hindrance::Crowds | Hindrance::Occupies => lane.crowded |= columns,
                Hindrance::Slows => {}
            }
        }
    }

    pub fn places_touching(&self, area: Rectangle) -> Rectangle {
        let more = self.start.width - 1;
        Rectangle { x: area.x - more, y: area.y - more, width: area.width + more, height: area.height + more }
    }

    fn has(&self, square: Square, bits: impl Fn(&Lane) -> u64) -> bool {
        let lane = self.lanes.get((square.y - self.top) as usize);
        lane.is_some_and(|lane| self.has_column(bits(lane), square))
    }

    #[inline]
    pub fn has_column(&self, bits: u64, square: Square) -> bool {
        bits.checked_shr((square.x - self.field.window().x) as u32).is_some_and(|bits| bits & 1 != 0)
    }

    pub fn can_stop(&self, square: Square) -> bool {
        !self.has(square, |lane| lane.crowded)
    }

    pub fn units_to_enter(&self, square: Square) -> usize {
        self.stride + usize::from(self.has(square, |lane| lane.slow))
    }

    /// The step from a square, if it can be taken. A diagonal cannot cut the corner of a wall.
    pub fn step(&self, from: Square, direction: Direction) -> Option<Step> {
        let to = from.step(direction);
        let fits = |square: Square| self.has(square, |lane| lane.fits);
        let is_open = self.has(to, |lane| lane.fits & !lane.blocked);
        let is_straight = from.x == to.x || from.y == to.y;
        (is_open && (is_straight || (fits(Square::new(from.x, to.y)) && fits(Square::new(to.x, from.y)))))
            .then(|| Step { direction, cost: (self.units_to_enter(to) as Feet * self.unit) as u8 })
    }

    /// The steps in one direction that `movement` pays for, up to the first creature or wall.
    pub fn run(&self, direction: Direction, movement: Feet) -> Path {
        let (mut path, mut square, mut spent) = (Path::EMPTY, self.start.corner(), 0);
        while let Some(step) = self.step(square, direction)
            && self.can_stop(square.step(direction))
            && spent + Feet::from(step.cost) <= movement
            && path.push(step)
        {
            (square, spent) = (square.step(direction), spent + Feet::from(step.cost));
        }
        path
    }
}
