//! Walks across a floor, over the squares that the party has seen.

use std::collections::VecDeque;

use combat::{Direction, Square, Terrain};

use crate::Level;
use crate::level::TrapState;

/// Straight steps come first, so that a walk does not zigzag.
const STEPS: [Direction; 8] = [
    Direction::North,
    Direction::East,
    Direction::South,
    Direction::West,
    Direction::Northeast,
    Direction::Southeast,
    Direction::Southwest,
    Direction::Northwest,
];

impl Level {
    /// The squares of a shortest walk to the nearest goal, without the start. It goes around known traps if it can.
    pub(crate) fn route(&self, from: Square, is_goal: impl Fn(Square) -> bool) -> Option<Vec<Square>> {
        let is_safe = |square: Square| self.trap_at(square, TrapState::Known).is_none();
        self.search(from, &is_goal, is_safe).or_else(|| self.search(from, &is_goal, |_| true))
    }

    fn search(
        &self,
        from: Square,
        is_goal: impl Fn(Square) -> bool,
        may_tread: impl Fn(Square) -> bool,
    ) -> Option<Vec<Square>> {
        let bounds = self.exploration.map.bounds();
        let index = |square: Square| square.y as usize * bounds.width as usize + square.x as usize;
        let is_open = |square: Square| self.exploration.known(square).is_some_and(Terrain::is_passable);
        let mut came_from: Vec<Option<Square>> = vec![None; bounds.width as usize * bounds.height as usize];
        let mut queue = VecDeque::from([from]);
        while let Some(square) = queue.pop_front() {
            if is_goal(square) {
                let back = std::iter::successors(Some(square), |&square| came_from[index(square)]);
                let mut route: Vec<Square> = back.take_while(|&square| square != from).collect();
                route.reverse();
                return Some(route);
            }
            for next in STEPS.map(|direction| square.step(direction)) {
                let corners = [next, Square::new(square.x, next.y), Square::new(next.x, square.y)];
                if corners.into_iter().all(is_open)
                    && next != from
                    && came_from[index(next)].is_none()
                    && may_tread(next)
                {
                    came_from[index(next)] = Some(square);
                    queue.push_back(next);
                }
            }
        }
        None
    }

    /// The walk to the nearest room not yet entered, or square from which more can be seen.
    pub(crate) fn route_onward(&self, from: Square) -> Option<Vec<Square>> {
        let known = &self.exploration;
        self.route(from, |square| {
            let borders_unknown = Direction::CARDINAL.iter().any(|&direction| !known.has_seen(square.step(direction)));
            square != from
                && (borders_unknown || self.floor.room_at(square).is_some_and(|room| !known.rooms[room].visited))
        })
    }

    /// The walk to a square beside the nearest that suits, and that square.
    pub(crate) fn route_beside(&self, from: Square, suits: impl Fn(Square) -> bool) -> Option<(Vec<Square>, Square)> {
        let beside = |square: Square| {
            let around = Direction::CARDINAL.into_iter().map(|direction| square.step(direction));
            around.into_iter().find(|&other| self.exploration.has_seen(other) && suits(other))
        };
        let route = self.route(from, |square| beside(square).is_some())?;
        let found = beside(route.last().copied().unwrap_or(from))?;
        Some((route, found))
    }
}
