//! Walks across a floor, over the squares that the party has seen.

use std::collections::VecDeque;

use combat::{Direction, Square, Terrain};

use crate::Level;
use crate::level::TrapState;

const STRAIGHT: [Direction; 4] = [Direction::North, Direction::East, Direction::South, Direction::West];
/// Each lies between the straight step in its place and the next.
const DIAGONAL: [Direction; 4] =
    [Direction::Northeast, Direction::Southeast, Direction::Southwest, Direction::Northwest];

impl Level {
    /// The squares of a shortest walk to the nearest goal, without the start. It goes around known traps if it can.
    pub(crate) fn route(&self, from: Square, is_goal: impl Fn(Square) -> bool) -> Option<Vec<Square>> {
        let traps = self.floor.traps.iter().zip(&self.exploration.traps);
        let known: Vec<Square> =
            traps.filter(|&(_, &state)| state == TrapState::Known).map(|(trap, _)| trap.square).collect();
        let across = || if known.is_empty() { None } else { self.search(from, &is_goal, &[]) };
        self.search(from, &is_goal, &known).or_else(across)
    }

    fn search(&self, from: Square, is_goal: impl Fn(Square) -> bool, shunned: &[Square]) -> Option<Vec<Square>> {
        let bounds = self.exploration.map.bounds();
        let index = |square: Square| square.y as usize * bounds.width as usize + square.x as usize;
        let is_open = |square: Square| self.exploration.known(square).is_some_and(Terrain::is_passable);
        let mut came_by: Vec<Option<Direction>> = vec![None; bounds.width as usize * bounds.height as usize];
        let mut queue = VecDeque::with_capacity(64);
        queue.push_back(from);
        while let Some(square) = queue.pop_front() {
            if is_goal(square) {
                let before = |&square: &Square| Some(square.step(came_by[index(square)]?.opposite()));
                let back = std::iter::successors(Some(square), before);
                let mut route: Vec<Square> = back.take_while(|&square| square != from).collect();
                route.reverse();
                return Some(route);
            }
            // Straight steps come first, so that a walk does not zigzag. A diagonal one cuts no corner.
            let sides = STRAIGHT.map(|direction| is_open(square.step(direction)));
            let corners = [0, 1, 2, 3].map(|side| sides[side] && sides[(side + 1) % 4]);
            for (steps, are_open) in [(STRAIGHT, sides), (DIAGONAL, corners)] {
                for (direction, _) in steps.into_iter().zip(are_open).filter(|&(_, is_open)| is_open) {
                    let next = square.step(direction);
                    if came_by[index(next)].is_none() && next != from && is_open(next) && !shunned.contains(&next) {
                        came_by[index(next)] = Some(direction);
                        queue.push_back(next);
                    }
                }
            }
        }
        None
    }

    /// Whether a square is in a room not yet entered, or more can be seen from it.
    pub(crate) fn is_unexplored(&self, square: Square) -> bool {
        let known = &self.exploration;
        known.borders_unknown(square) || self.floor.room_at(square).is_some_and(|room| !known.rooms[room].visited)
    }

    /// The walk to the nearest unexplored square.
    pub(crate) fn route_onward(&self, from: Square) -> Option<Vec<Square>> {
        self.route(from, |square| square != from && self.is_unexplored(square))
    }

    /// The walk to a square beside the nearest that suits, and that square.
    pub(crate) fn route_beside(&self, from: Square, suits: impl Fn(Square) -> bool) -> Option<(Vec<Square>, Square)> {
        let beside = |square: Square| {
            let around = Direction::CARDINAL.map(|direction| square.step(direction));
            around.into_iter().find(|&other| self.exploration.has_seen(other) && suits(other))
        };
        let route = self.route(from, |square| beside(square).is_some())?;
        let found = beside(route.last().copied().unwrap_or(from))?;
        Some((route, found))
    }
}
