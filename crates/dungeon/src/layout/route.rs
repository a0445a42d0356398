//! Finding the line of a passage: short, with few bends, and clear of everything else.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use combat::{Direction, Rectangle, Square};

use super::grid::Grid;
use super::site::{Ground, Opening, Passage, Site, edge, gaps, hull, moved};

const STEP: u32 = 3;
const BEND: u32 = 8;

#[derive(Debug, Clone, Copy)]
pub(super) enum End {
    Chamber(usize),
    /// Whichever passage is nearest.
    Passage,
}

/// How far a search may go.
#[derive(Debug, Clone, Copy)]
pub(super) enum Reach {
    /// About this many squares, breaking into nothing.
    Squares(u32),
    /// Any distance, breaking into another passage only if there is next to no way round.
    Around,
    /// Any distance, breaking into other passages if that saves much of it.
    Across,
}

impl Reach {
    /// The cost of a square in or beside another passage.
    const fn breaking_in(self) -> Option<u32> {
        match self {
            Self::Squares(_) => None,
            Self::Around => Some(300 * STEP),
            Self::Across => Some(4 * STEP),
        }
    }

    const fn greatest_cost(self) -> u32 {
        match self {
            Self::Squares(squares) => squares * STEP + 2 * BEND,
            Self::Around | Self::Across => u32::MAX,
        }
    }
}

/// The head of a passage: the northwest square of a block as wide as the passage, and the way that it is going.
type Head = (Square, Direction);

#[derive(Clone, Copy)]
struct Visit {
    cost: u32,
    /// The way that the head was going a step earlier, or `None` if it has just left a door.
    before: Option<Direction>,
}

impl Site {
    /// The best passage of 1 or 2 squares' width from a chamber to another place.
    pub fn route(&self, from: usize, to: End, width: i16, reach: Reach) -> Option<Passage> {
        let starts = self.openings(from, width);
        let mut goals = match to {
            End::Chamber(chamber) => self.openings(chamber, width),
            End::Passage => self.turnings(),
        };
        if let Some(wall) = shared_wall(&starts, &goals) {
            return Some(Passage { doorways: vec![wall], squares: Vec::new(), crosses: false });
        }
        if matches!(to, End::Passage) {
            goals.retain(|goal| self.ground(goal.wall) != Ground::Solid);
        }
        let area = match reach {
            Reach::Squares(squares) => self.chambers[from].bounds.grown(squares as i16 + 2),
            Reach::Around | Reach::Across => self.extent().grown(4),
        };
        let (heads, goal) = self.search(&starts, &goals, width, area.intersection(self.map.bounds()), reach)?;

        let blocks = || heads.iter().map(|&(corner, _)| Rectangle::at(corner, width));
        let mut squares: Vec<Square> = blocks().flat_map(Rectangle::squares).collect();
        let &(corner, facing) = heads.last()?;
        let mut doorways = vec![moved(edge(Rectangle::at(corner, width), facing.opposite()), facing, -1)];
        match to {
            End::Chamber(_) => doorways.push(goal.wall),
            End::Passage => squares.extend(goal.wall.squares()),
        }
        squares.sort_unstable();
        squares.dedup();
        Some(Passage { doorways, squares, crosses: blocks().any(|block| self.ground(block) == Ground::Claimed) })
    }

    /// An A* search. Returns the heads from the goal back to the start, and the goal that was reached.
    fn search(
        &self,
        starts: &[Opening],
        goals: &[Opening],
        width: i16,
        area: Rectangle,
        reach: Reach,
    ) -> Option<(Vec<Head>, Opening)> {
        let toll = |corner: Square| match self.ground(Rectangle::at(corner, width)) {
            _ if !area.contains(corner) => None,
            Ground::Free => Some(STEP),
            Ground::Claimed => reach.breaking_in(),
            Ground::Solid => None,
        };
        let mut goal_at = Grid::new(area, None);
        let mut thresholds = Vec::new();
        for (goal, index) in goals.iter().zip(0_u16..) {
            let corner = threshold(goal, width);
            if toll(corner).is_some() {
                goal_at[corner] = Some(index);
                thresholds.push(corner.into());
            }
        }
        if thresholds.is_empty() {
            return None;
        }
        let target = hull(thresholds);
        let estimate = |corner: Square| {
            let (across, down) = gaps(corner.into(), target);
            // In a tangle a fair line, found quickly, will do.
            let haste = if matches!(reach, Reach::Across) { 3 } else { 1 };
            haste * STEP * ((across + 1).max(0) + (down + 1).max(0)) as u32
        };

        let mut visits = Grid::new(area, [Visit { cost: u32::MAX, before: None }; 4]);
        let mut frontier = BinaryHeap::new();
        let offer = |visits: &mut Grid<[Visit; 4]>, (corner, facing): Head, cost: u32, before| {
            let cost = cost + toll(corner)?;
            let known = &mut visits[corner][facing as usize / 2];
            (cost < known.cost && cost + estimate(corner) <= reach.greatest_cost()).then(|| {
                *known = Visit { cost, before };
                Reverse((cost + estimate(corner), Reverse(cost), corner, facing))
            })
        };
        for start in starts {
            frontier.extend(offer(&mut visits, (threshold(start, width), start.facing), start.awkwardness, None));
        }

        let mut best: Option<(u32, Head, Opening)> = None;
        while let Some(Reverse((promise, Reverse(cost), corner, facing))) = frontier.pop() {
            if best.is_some_and(|(least, ..)| least <= promise) {
                break;
            }
            if cost > visits[corner][facing as usize / 2].cost {
                continue;
            }
            if let Some(goal) = goal_at[corner].map(|index| goals[usize::from(index)]) {
                let total = cost + goal.awkwardness + if goal.facing == facing.opposite() { 0 } else { BEND };
                if best.is_none_or(|(least, ..)| total < least) {
                    best = Some((total, (corner, facing), goal));
                }
            }
            for (turn, bend) in [(0, 0), (2, BEND), (6, BEND)] {
                let onward = facing.turned(turn);
                frontier.extend(offer(&mut visits, (corner.step(onward), onward), cost + bend, Some(facing)));
            }
        }

        let (_, last, goal) = best?;
        let earlier = |&(corner, facing): &Head| {
            visits[corner][facing as usize / 2].before.map(|before| (corner.step(facing.opposite()), before))
        };
        Some((std::iter::successors(Some(last), earlier).collect(), goal))
    }
}

/// The best stretch of wall that opens both ways.
fn shared_wall(starts: &[Opening], goals: &[Opening]) -> Option<Rectangle> {
    let pairs = starts.iter().flat_map(|start| goals.iter().map(move |goal| (start, goal)));
    pairs
        .filter(|(start, goal)| start.wall == goal.wall && start.facing == goal.facing.opposite())
        .min_by_key(|(start, goal)| start.awkwardness + goal.awkwardness)
        .map(|(start, _)| start.wall)
}

/// The corner of the first block of passage outside an opening.
fn threshold(opening: &Opening, width: i16) -> Square {
    hull([1, width].map(|squares| moved(opening.wall, opening.facing, squares))).corner()
}
