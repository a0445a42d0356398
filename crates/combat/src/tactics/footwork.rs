//! Getting about: closing in, finding a shot, backing off and running away.

use rules::{Condition, Feet, Hiding, Maneuver};

use crate::{Choice, CreatureId, CreatureSet, Fight, Path, Reach, Rectangle};

/// Whether a creature can get where it wants to be this turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Here,
    /// By this move, or by one that starts with it.
    Along(Path),
}

impl Way {
    /// The move if there is one to make, and otherwise what is to be done on arriving.
    pub fn then(self, choice: Choice) -> Choice {
        match self {
            Self::Here => choice,
            Self::Along(path) => Choice::Move(path),
        }
    }
}

impl Fight<'_> {
    /// The able foes within 5 feet of a space.
    pub(super) fn foes_beside(&self, me: CreatureId, space: Rectangle) -> CreatureSet {
        self.beside(self.foes(me) & self.state.able, space)
    }

    /// A way to get within `range` of a space, with a line to it, on `movement` feet. It gives the space arrived at.
    #[inline]
    pub(super) fn way_to(
        &self,
        me: CreatureId,
        goal: Rectangle,
        range: Feet,
        movement: Feet,
    ) -> Option<(Way, Rectangle)> {
        let here = self.space(me);
        let suits = |space: Rectangle| space.feet_to(goal) <= range && self.has_line(space, goal);
        if suits(here) {
            return Some((Way::Here, here));
        }
        if movement < 5 || here.feet_to(goal) > range.saturating_add(movement) {
            return None;
        }
        match self.beeline(me, goal, range) {
            None if self.dreads(me, goal) => None,
            Some(line) if line.cost <= movement => Some((Way::Along(line.path), line.end)),
            Some(line) if line.is_shortest => None,
            _ => self.way_around(me, goal, range, movement),
        }
    }

    /// Whether fear keeps a creature from getting any nearer to a space.
    #[inline]
    fn dreads(&self, me: CreatureId, goal: Rectangle) -> bool {
        self.has(me, Condition::Frightened)
            && self.dreaded_by(me).iter().any(|source| self.space(source) == goal)
            && self.has_line(self.space(me), goal)
    }

    #[inline(never)]
    fn way_around(&self, me: CreatureId, goal: Rectangle, range: Feet, movement: Feet) -> Option<(Way, Rectangle)> {
        let (here, mut reach) = (self.space(me), self.reach(me, movement));
        let suits = |space: Rectangle| space.feet_to(goal) <= range && self.has_line(space, goal);
        let corner = reach.nearest(movement, goal.within(range), suits)?;
        Some((Way::Along(reach.path(corner, movement)?), Rectangle::at(corner, here.width)))
    }

    /// The walk to within `range` of a space, however many turns it takes, and as much of it as can be walked now.
    /// With `patient`, foes in the way are counted on to move or fall, and the walk stops short of them.
    pub(super) fn march(&self, me: CreatureId, goal: Rectangle, range: Feet, patient: bool) -> Option<March> {
        let here = self.space(me);
        if !self.present().contains(me) || (here.feet_to(goal) > range && self.dreads(me, goal)) {
            return None;
        }
        // A detour much longer than the straight line is no way at all, when foes are what forces it.
        let limit = if patient { Feet::MAX } else { 2 * here.feet_to(goal) + 40 };
        let (movement, speed) = (self.movement_left(), self.actor(me).speed);
        if let Some(line) = self.beeline(me, goal, range) {
            let now = line.path.within(movement);
            return Some(March {
                now,
                gains_by_dashing: now.is_none() && line.path.within(movement + speed).is_some(),
            });
        }
        let mut reach = Reach::new(self.ground(me, limit, if patient { CreatureSet::EMPTY } else { self.foes(me) }));
        let suits = |space: Rectangle| space.feet_to(goal) <= range && self.has_line(space, goal);
        let corner = reach.nearest(limit, goal.within(range), suits)?;
        let legal = |path: Path| {
            let mut starts = (1..=path.steps().len()).rev().map(|length| path.truncated(length));
            starts.find(|start| !patient || self.check_path(me, start).is_ok())
        };
        let now = reach.path(corner, movement).and_then(legal);
        let dashing = now.is_none()
            && reach.path(corner, movement + speed).is_some_and(|path| {
                let squares = path.squares(here.corner()).map(|corner| Rectangle::at(corner, here.width));
                squares.into_iter().all(|space| self.foes(me).iter().all(|foe| !self.space(foe).overlaps(space)))
            });
        Some(March { now, gains_by_dashing: dashing })
    }

    /// A patient march on `quarry` or, with no way there at all, on the first foe that there is a way to.
    pub(super) fn march_on_anyone(&self, me: CreatureId, quarry: CreatureId, reach: Feet) -> Option<March> {
        [quarry].into_iter().chain(self.prey(me).iter()).find_map(|foe| self.march(me, self.space(foe), reach, true))
    }

    /// The next thing to do to get within `range` of a space, or `None` if there is no way there.
    pub(super) fn approach(&self, me: CreatureId, goal: Rectangle, range: Feet, may_dash: bool) -> Option<Choice> {
        let march = self.march(me, goal, range, false).or_else(|| self.march(me, goal, range, true));
        march.map(|march| march.next(self, may_dash))
    }

    /// A maneuver by the cheapest means that is legal: the bonus action, or else, if `with_action`, the action.
    pub(super) fn maneuver(&self, maneuver: Maneuver, with_action: bool) -> Option<Choice> {
        let turn = &self.state.turn;
        let as_bonus = turn.bonus_action && self.sheet(turn.who).bonus_actions.contains(maneuver);
        let choice = Choice::Maneuver { maneuver, bonus_action: as_bonus };
        ((as_bonus || with_action) && self.is_legal(choice)).then_some(choice)
    }

    /// Hiding with the bonus action, if it can and has not already.
    #[inline]
    pub(super) fn hide(&self, me: CreatureId) -> Option<Choice> {
        let foes = self.foes(me) & self.state.able;
        let is_in_the_open = self.is_plain()
            && !foes.is_empty()
            && self.is_plain_to_see(foes | CreatureSet::only(me))
            && !self.has_gift(me, rules::Gift::Unassuming);
        if is_in_the_open || self.state.hiding.contains(me) { None } else { self.maneuver(Maneuver::Hide, false) }
    }

    /// Where hiding takes more than a pillar: a short, safe move out of every foe's sight, with the bonus action to hide.
    #[inline]
    pub(super) fn take_cover(&self, me: CreatureId) -> Option<Choice> {
        let could_hide = self.sheet(me).bonus_actions.contains(Maneuver::Hide)
            && self.rules().hiding != Hiding::Contest
            && self.state.turn.bonus_action
            && !self.is_plain();
        if could_hide { self.way_out_of_sight(me).map(Choice::Move) } else { None }
    }

    #[inline(never)]
    fn way_out_of_sight(&self, me: CreatureId) -> Option<Path> {
        /// Any further, and the way back to a shot would take the next turn's movement.
        const FURTHEST: Feet = 15;
        let (here, movement) = (self.space(me), self.movement_left().min(FURTHEST));
        let is_wanted = movement >= 5 && !self.is_stalled() && !self.state.hiding.contains(me);
        if !is_wanted || !self.foes_beside(me, here).is_empty() || self.watchers_of(me, here).is_empty() {
            return None;
        }
        let mut reach = self.reach(me, movement);
        let is_unseen = |space: Rectangle| self.watchers_of(me, space).is_empty() && self.hazard(me, space) == 0.0;
        let corner = reach.nearest(movement, self.field().window(), is_unseen)?;
        reach.path(corner, movement).filter(|it| self.provoked_by(it).is_empty() && self.hazard_along(me, it) == 0.0)
    }

    pub(super) fn is_legal(&self, choice: Choice) -> bool {
        self.check(&choice).is_ok()
    }

    /// The move to the space that scores highest, if that beats staying.
    pub(super) fn best_move<S: Ord>(&self, me: CreatureId, score: impl Fn(Rectangle) -> S) -> Option<Path> {
        let movement = Some(self.movement_left()).filter(|&feet| feet >= 5)?;
        let mut reach = self.reach(me, movement);
        reach.best(movement, score).and_then(|corner| reach.path(corner, movement))
    }

    /// The move that ends furthest from a space, if that is further than now.
    pub(super) fn move_away(&self, me: CreatureId, shunned: Rectangle) -> Option<Path> {
        let movement = Some(self.movement_left()).filter(|&feet| feet >= 5)?;
        let mut reach = self.reach(me, movement);
        reach.furthest_from(movement, shunned).and_then(|corner| reach.path(corner, movement))
    }

    /// The move to the space that scores highest, when the path has a part in the score. Of equals, the cheapest.
    pub(super) fn best_path<S: Ord>(
        &self,
        me: CreatureId,
        score: impl Fn(Rectangle, Option<&Path>) -> Option<S>,
    ) -> Option<Path> {
        let movement = self.movement_left();
        let mut reach = self.reach(me, movement);
        let mut best = (score(self.space(me), None), None);
        for space in reach.spaces(movement) {
            // The path can only lower a score, so it is traced only for a space that could win.
            if score(space, None) > best.0
                && let Some(path) = reach.path(space.corner(), movement)
                && let scored = score(space, Some(&path))
                && scored > best.0
            {
                best = (scored, Some(path));
            }
        }
        best.1
    }
}

/// How far along a long walk a creature can get.
#[derive(Debug, Clone, Copy)]
pub(super) struct March {
    pub now: Option<Path>,
    gains_by_dashing: bool,
}

impl March {
    pub fn next(self, fight: &Fight<'_>, may_dash: bool) -> Choice {
        let dash = || fight.maneuver(Maneuver::Dash, may_dash).filter(|_| self.gains_by_dashing);
        self.now.map(Choice::Move).or_else(dash).unwrap_or(Choice::EndTurn)
    }
}
