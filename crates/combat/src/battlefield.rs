//! The part of a map that a fight can use, as rows of bits, and the lines of sight across it.

use enumset::EnumSet;
use rules::Gift;
use serde::{Deserialize, Serialize};

use crate::id::ones;
use crate::line::{Line, Meeting};
use crate::zone::Footprint;
use crate::{Map, Rectangle, Square, Terrain};

/// The side of the largest battlefield: a row is one machine word.
pub(crate) const WIDEST: i16 = 64;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cover {
    #[default]
    None,
    Half,
    ThreeQuarters,
    Total,
}

impl Cover {
    /// What it adds to Armor Class and Dexterity saves.
    pub const fn bonus(self) -> u8 {
        match self {
            Self::None | Self::Total => 0,
            Self::Half => 2,
            Self::ThreeQuarters => 5,
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Row {
    pub passable: u64,
    pub difficult: u64,
    pub opaque: u64,
    bars: u64,
    /// Whatever gives cover of any degree.
    screens: u64,
}

impl Row {
    /// Most of a floor is long runs of rock, so it goes a run at a time.
    fn of(squares: &[Terrain]) -> Self {
        let (mut row, mut column) = (Self::default(), 0);
        for run in squares.chunk_by(PartialEq::eq) {
            row.set(u64::MAX >> (WIDEST as usize - run.len()) << column, run[0]);
            column += run.len();
        }
        row
    }

    #[inline]
    fn set(&mut self, columns: u64, terrain: Terrain) {
        let put = |bits: &mut u64, holds: bool| *bits = *bits & !columns | if holds { columns } else { 0 };
        put(&mut self.passable, terrain.is_passable());
        put(&mut self.difficult, terrain == Terrain::Difficult);
        put(&mut self.opaque, terrain.is_opaque());
        put(&mut self.bars, terrain == Terrain::Bars);
        put(&mut self.screens, terrain.is_opaque() || matches!(terrain, Terrain::Obstacle | Terrain::Bars));
    }
}

#[derive(Debug, Clone)]
pub struct Battlefield {
    window: Rectangle,
    rows: Vec<Row>,
    /// No screen stands in here, so any line within it is clear.
    clearing: Rectangle,
    /// Nobody can stand outside the clearing: it is one plain room.
    is_plain: bool,
    /// Some of it may be difficult terrain.
    is_rough: bool,
}

impl Battlefield {
    /// The 64 by 64 squares of `map` around `focus`, or all of a map no larger than that.
    pub fn new(map: &Map, focus: Square) -> Self {
        let bounds = map.bounds();
        let start = |focus: i16, length: i16| (focus - WIDEST / 2).min(length - WIDEST).max(0);
        let corner = Square::new(start(focus.x, bounds.width), start(focus.y, bounds.height));
        let window = Rectangle::at(corner, WIDEST).intersection(bounds);
        let rows: Vec<Row> = map.rows_within(window).map(Row::of).collect();
        let is_rough = rows.iter().any(|row| row.difficult != 0);
        Self { window, rows, clearing: Rectangle::default(), is_plain: false, is_rough }.focused_on(focus)
    }

    /// Changes the terrain of one square, as when a door opens.
    #[inline]
    pub fn set(&mut self, square: Square, terrain: Terrain) {
        if !self.window.contains(square) {
            return;
        }
        self.rows[(square.y - self.window.y) as usize].set(1 << (square.x - self.window.x), terrain);
        (self.clearing, self.is_plain) = (Rectangle::default(), false);
        self.is_rough |= terrain == Terrain::Difficult;
    }

    /// The same squares, with lines of sight that are quickest to trace near `focus`.
    pub fn focused_on(mut self, focus: Square) -> Self {
        self.clearing = self.clearing_around(focus);
        let floor: u32 = self.rows.iter().map(|row| row.passable.count_ones()).sum();
        self.is_plain = floor == (self.clearing.width * self.clearing.height) as u32;
        self
    }

    /// A bit for each square of row `y` that can be seen through, from the window's west edge.
    #[inline]
    pub fn clear_row(&self, y: i16) -> u64 {
        !self.row(y).opaque & self.columns(self.window)
    }

    fn clearing_around(&self, focus: Square) -> Rectangle {
        let is_clear = |area: Rectangle| {
            let columns = self.columns(area);
            self.window.encloses(area) && (area.y..=area.bottom()).all(|y| self.row(y).screens & columns == 0)
        };
        let mut clearing = Rectangle::from(focus);
        if !is_clear(clearing) {
            return Rectangle::default();
        }
        loop {
            let before = clearing;
            for (x, y, width, height) in [(-1, 0, 1, 0), (0, -1, 0, 1), (0, 0, 1, 0), (0, 0, 0, 1)] {
                let (width, height) = (clearing.width + width, clearing.height + height);
                let wider = Rectangle { x: clearing.x + x, y: clearing.y + y, width, height };
                if is_clear(wider) {
                    clearing = wider;
                }
            }
            if clearing == before {
                return clearing;
            }
        }
    }

    /// Makes some squares difficult terrain.
    pub(crate) fn roughen(&mut self, area: &Footprint) {
        (self.window.y..).zip(&mut self.rows).for_each(|(y, row)| row.difficult |= area.row(y));
        self.is_rough = true;
    }

    /// Leaves a way only over some squares. Lines of sight stay as they are.
    pub(crate) fn confine(&mut self, allows: impl Fn(Square) -> bool) {
        for (y, row) in (self.window.y..).zip(&mut self.rows) {
            for column in
                ones(row.passable).filter(|&column| !allows(Square::new(self.window.x + i16::from(column), y)))
            {
                row.passable &= !(1 << column);
                (self.clearing, self.is_plain) = (Rectangle::default(), false);
            }
        }
    }

    pub(crate) fn wall_off(&mut self, area: &Footprint) {
        for (y, row) in (self.window.y..).zip(&mut self.rows) {
            row.passable &= !area.row(y);
            row.opaque |= area.row(y);
            row.screens |= area.row(y);
        }
        (self.clearing, self.is_plain) = (Rectangle::default(), false);
    }

    /// The squares of row `y` that a mover with these gifts can cross, though nobody can stand there.
    #[inline]
    pub(crate) fn crossable(&self, y: i16, gifts: EnumSet<Gift>) -> u64 {
        let row = self.row(y);
        if !gifts.is_disjoint(Gift::Incorporeal | Gift::Tunneling) {
            // Only thin walls, so that nobody sets out through more rock than a turn can cross.
            let thin = (row.passable << 1 & row.passable >> 1) | (self.row(y - 1).passable & self.row(y + 1).passable);
            (row.screens & !row.opaque) | (thin & !row.passable)
        } else if gifts.contains(Gift::Flight) {
            row.screens & !row.opaque & !row.bars
        } else {
            0
        }
    }

    /// Whether it is one room with nothing in it that blocks the way or the view.
    #[inline]
    pub(crate) const fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// All the floor that there is, if it is plain.
    pub(crate) fn plain_room(&self) -> Option<Rectangle> {
        self.is_plain.then_some(self.clearing)
    }

    pub const fn window(&self) -> Rectangle {
        self.window
    }

    /// Row `y` of the map, which has no bits outside the window.
    #[inline]
    pub(crate) fn row(&self, y: i16) -> Row {
        self.rows.get((y - self.window.y) as usize).copied().unwrap_or_default()
    }

    /// The bits of the columns that `area` spans.
    #[inline]
    pub(crate) fn columns(&self, area: Rectangle) -> u64 {
        let (first, last) = ((area.x - self.window.x).max(0), (area.right() - self.window.x).min(WIDEST - 1));
        if first > last { 0 } else { (u64::MAX << first) & (u64::MAX >> (WIDEST - 1 - last)) }
    }

    /// The squares of row `y` whose bits are set.
    #[inline]
    pub(crate) fn squares(&self, y: i16, bits: u64) -> impl Iterator<Item = Square> + use<> {
        let left = self.window.x;
        ones(bits).map(move |column| Square::new(left + i16::from(column), y))
    }

    /// Whether a creature could stand on all of `space`.
    #[inline]
    pub fn is_passable(&self, space: Rectangle) -> bool {
        self.clearing.encloses(space) || self.is_all(space, |row| row.passable)
    }

    /// Whether none of `space` is an obstacle or difficult terrain.
    #[inline]
    pub(crate) fn is_easy(&self, space: Rectangle) -> bool {
        if self.is_plain && !self.is_rough {
            return self.clearing.encloses(space);
        }
        self.is_all(space, |row| row.passable & !row.difficult)
    }

    fn is_all(&self, space: Rectangle, bits: impl Fn(Row) -> u64) -> bool {
        self.window.encloses(space) && {
            let columns = (u64::MAX >> ((WIDEST - space.width) & 63)) << ((space.x - self.window.x) & 63);
            (space.y..space.y + space.height).all(|y| bits(self.row(y)) & columns == columns)
        }
    }

    pub(crate) fn is_opaque(&self, square: Square) -> bool {
        !self.window.contains(square) || self.row(square.y).opaque & self.columns(square.into()) != 0
    }

    /// The cover that terrain gives to `to` against `from`, along the line between their centres.
    ///
    /// Total cover is the same both ways. Lesser cover is not: a creature leans around what is beside it.
    pub fn cover(&self, from: Square, to: Square) -> Cover {
        let line = Line { from, to };
        let mut cover = Cover::None;
        for run in line.rows() {
            let row = self.row(run.y);
            for screen in self.squares(run.y, row.screens & self.columns(run)) {
                let column = 1 << (screen.x - self.window.x);
                let degree = match (line.meets(screen), row.opaque & column != 0) {
                    _ if screen == from || screen == to => continue,
                    (Meeting::Misses, _) | (Meeting::Grazes { .. }, false) => continue,
                    (Meeting::Crosses, true) => return Cover::Total,
                    (Meeting::Grazes { opposite }, true) if self.is_opaque(opposite) => return Cover::Total,
                    _ if row.bars & column != 0 => Cover::ThreeQuarters,
                    _ => Cover::Half,
                };
                if screen.distance(from) > 1 || screen.distance(to) == 1 {
                    cover = cover.max(degree);
                }
            }
        }
        cover
    }

    /// The least cover between any square of one space and any square of another. Neither may be in a wall.
    #[inline]
    pub fn cover_between(&self, from: Rectangle, to: Rectangle) -> Cover {
        if self.is_plain { Cover::None } else { self.least_cover(from, to, Cover::None) }
    }

    /// It looks no further once it has found as little as `enough`.
    fn least_cover(&self, from: Rectangle, to: Rectangle, enough: Cover) -> Cover {
        if self.clearing.encloses(from) && self.clearing.encloses(to) {
            return Cover::None;
        }
        let mut least = Cover::Total;
        for start in from.squares() {
            for end in to.squares() {
                least = least.min(self.cover(start, end));
                if least <= enough {
                    return least;
                }
            }
        }
        least
    }

    #[inline]
    pub fn has_line(&self, from: Rectangle, to: Rectangle) -> bool {
        self.is_plain || self.least_cover(from, to, Cover::ThreeQuarters) != Cover::Total
    }

    /// Where something sent toward `to` arrives: there, or on the near side of a wall in the way.
    pub(crate) fn last_clear(&self, from: Rectangle, to: Square) -> Square {
        if self.clearing.encloses(from) && self.clearing.contains(to) {
            return to;
        }
        let start = from.nearest(to);
        let length = i32::from(start.distance(to).max(1));
        let along = |start: i16, end: i16, step: i32| start + (i32::from(end - start) * step / length) as i16;
        (0..=length)
            .rev()
            .map(|step| Square::new(along(start.x, to.x, step), along(start.y, to.y, step)))
            .find(|&square| !self.is_opaque(square) && self.has_line(from, square.into()))
            .unwrap_or(start)
    }
}
