//! A floor while it is being dug.

use combat::{Direction, Map, Rectangle, Square, Terrain};
use rules::Dice;

use super::grid::Grid;
use super::{Feature, Outline};

/// Whether a new passage may run through a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ground {
    Free,
    /// In or beside a passage, so that digging here would break into it.
    Claimed,
    /// In a chamber or its walls, or at the edge of the site.
    Solid,
}

/// A stretch of wall that could be opened.
#[derive(Debug, Clone, Copy)]
pub(super) struct Opening {
    pub wall: Rectangle,
    /// Outward from the chamber or passage whose wall it is.
    pub facing: Direction,
    /// How far it is from where a mason would put it.
    pub awkwardness: u32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Chamber {
    pub bounds: Rectangle,
    pub outline: Outline,
    pub feature: Option<Feature>,
}

/// The way between two places.
#[derive(Debug, Clone)]
pub(super) struct Passage {
    /// One, where the two places share a wall. An end that joins another passage has none.
    pub doorways: Vec<Rectangle>,
    pub squares: Vec<Square>,
    /// It breaks into another passage on its way.
    pub crosses: bool,
}

impl Passage {
    pub fn bends(&self) -> bool {
        hull(self.squares.iter().map(|&square| square.into())).squares().count() > self.squares.len()
    }

    /// Its squares, with its doors.
    pub fn length(&self) -> usize {
        self.squares.len() + self.doorways.iter().map(|doorway| doorway.squares().count()).sum::<usize>()
    }
}

#[derive(Clone)]
pub(super) struct Site {
    pub map: Map,
    pub chambers: Vec<Chamber>,
    pub passages: Vec<Passage>,
    ground: Grid<Ground>,
    /// The bounds of everything that has been dug.
    extent: Option<Rectangle>,
}

impl Site {
    pub fn new(width: i16, height: i16) -> Self {
        let map = Map::new(width, height);
        let mut ground = Grid::new(map.bounds(), Ground::Solid);
        map.bounds().grown(-1).squares().for_each(|square| ground[square] = Ground::Free);
        Self { map, chambers: Vec::new(), passages: Vec::new(), ground, extent: None }
    }

    /// The worst ground in a block of at most 2 by 2 squares.
    pub fn ground(&self, area: Rectangle) -> Ground {
        let at = |square| self.ground.get(square).copied().unwrap_or(Ground::Solid);
        at(area.corner())
            .max(at(Square::new(area.right(), area.y)))
            .max(at(Square::new(area.x, area.bottom())))
            .max(at(Square::new(area.right(), area.bottom())))
    }

    /// Whether a chamber and its walls would be in untouched rock. Walls may be shared.
    pub fn has_room_for(&self, bounds: Rectangle) -> bool {
        let walls = bounds.grown(1);
        self.map.bounds().intersection(walls) == walls
            && self.chambers.iter().all(|chamber| !chamber.bounds.overlaps(walls))
            && self.is_rock(walls)
    }

    pub fn add_chamber(&mut self, bounds: Rectangle, outline: Outline, dice: &mut Dice) -> usize {
        outline.squares(bounds, dice).into_iter().for_each(|square| self.map.set(square, Terrain::Floor));
        self.claim(bounds, Ground::Solid);
        self.chambers.push(Chamber { bounds, outline, feature: None });
        self.chambers.len() - 1
    }

    pub fn dig(&mut self, passage: Passage) {
        for &square in &passage.squares {
            self.map.set(square, Terrain::Floor);
            self.claim(square.into(), Ground::Claimed);
        }
        for &doorway in &passage.doorways {
            self.map.fill(doorway, Terrain::Door);
            self.claim(doorway, Ground::Claimed);
        }
        self.passages.push(passage);
    }

    /// Where a chamber could have a doorway this many squares wide.
    pub fn openings(&self, chamber: usize, width: i16) -> Vec<Opening> {
        let bounds = self.chambers[chamber].bounds;
        let mut openings = Vec::new();
        for facing in Direction::CARDINAL {
            let side = edge(bounds, facing);
            let length = side.width.max(side.height);
            for along in 0..=length - width {
                let inside = match facing {
                    Direction::North | Direction::South => Rectangle { x: side.x + along, width, ..side },
                    _ => Rectangle { y: side.y + along, height: width, ..side },
                };
                let in_corner = along == 0 || along == length - width;
                let awkwardness = u32::from((2 * along + width).abs_diff(length)) / 2 + 8 * u32::from(in_corner);
                openings.extend(self.opening(inside, facing, awkwardness));
            }
        }
        openings
    }

    /// Where a side passage could leave any of the passages.
    pub fn turnings(&self) -> Vec<Opening> {
        let squares = self.passages.iter().flat_map(|passage| &passage.squares);
        let sides = squares.flat_map(|&square| Direction::CARDINAL.map(|facing| (square, facing)));
        sides.filter_map(|(square, facing)| self.opening(square.into(), facing, 0)).collect()
    }

    fn opening(&self, inside: Rectangle, facing: Direction, awkwardness: u32) -> Option<Opening> {
        let wall = moved(inside, facing, 1);
        let has_posts = [2, 6].into_iter().all(|turn| self.is_rock(moved(wall, facing.turned(turn), 1)));
        let has_floor = inside.squares().all(|square| self.map.get(square) == Terrain::Floor);
        let is_apart = || wall.grown(1).squares().all(|square| !self.map.get(square).is_door());
        (has_floor && has_posts && self.is_rock(wall) && is_apart()).then_some(Opening { wall, facing, awkwardness })
    }

    /// The squares that have been dug outside the chambers.
    pub fn passage_length(&self) -> usize {
        self.passages.iter().map(Passage::length).sum()
    }

    pub fn extent(&self) -> Rectangle {
        self.extent.unwrap_or_default()
    }

    /// How many passages break into another.
    pub fn crossings(&self) -> usize {
        self.passages.iter().filter(|passage| passage.crosses).count()
    }

    fn is_rock(&self, area: Rectangle) -> bool {
        area.squares().all(|square| self.map.get(square) == Terrain::Rock)
    }

    fn claim(&mut self, area: Rectangle, ground: Ground) {
        self.extent = Some(hull(self.extent.into_iter().chain([area])));
        for square in area.grown(1).intersection(self.map.bounds()).squares() {
            self.ground[square] = self.ground[square].max(ground);
        }
    }
}

pub(super) fn moved(area: Rectangle, direction: Direction, squares: i16) -> Rectangle {
    let (dx, dy) = direction.offset();
    Rectangle { x: area.x + dx * squares, y: area.y + dy * squares, ..area }
}

/// The outermost row or column of an area, on one side.
pub(super) fn edge(area: Rectangle, side: Direction) -> Rectangle {
    match side {
        Direction::North => Rectangle { height: 1, ..area },
        Direction::South => Rectangle { y: area.bottom(), height: 1, ..area },
        Direction::West => Rectangle { width: 1, ..area },
        _ => Rectangle { x: area.right(), width: 1, ..area },
    }
}

/// The smallest rectangle that holds all the areas.
pub(super) fn hull(areas: impl IntoIterator<Item = Rectangle>) -> Rectangle {
    areas.into_iter().reduce(Rectangle::union).unwrap_or_default()
}

/// The columns and the rows that lie between two areas. A count is negative where they overlap on that axis.
pub(super) fn gaps(a: Rectangle, b: Rectangle) -> (i16, i16) {
    (a.x.max(b.x) - a.right().min(b.right()) - 1, a.y.max(b.y) - a.bottom().min(b.bottom()) - 1)
}
