//! Movement that is part of an action. The engine picks the way.

use std::cmp::Reverse;

use rules::{Feet, Gait, Motion};

use crate::actor::Flag;
use crate::square::FEET_PER_SQUARE;
use crate::task::{Deed, Task, Walk};
use crate::{Aim, CreatureId, CreatureSet, Displacement, Fight, Rectangle, Referee};

impl Referee<'_, '_> {
    pub(super) fn follow_through(&mut self, deed: Deed) {
        if let Some(motion) = self.fight.action(deed.who, deed.action).then {
            self.set_off(deed, motion);
        }
    }

    pub(super) fn set_off(&mut self, deed: Deed, motion: Motion) {
        let (fight, who) = (&*self.fight, deed.who);
        if let Some(goal) = fight.goal_of(deed).filter(|_| fight.state.able.contains(who)) {
            self.go(who, motion, goal, fight.foes(who) & fight.state.standing);
        }
    }

    pub(super) fn flee(&mut self, who: CreatureId, from: CreatureId) {
        let motion = Motion { feet: self.fight.actor(who).speed, away: true, gait: Gait::Walk };
        if motion.feet > 0 && self.fight.has_reaction(who) {
            self.fight.actor_mut(who).flags |= Flag::ReactionSpent;
            self.go(who, motion, (self.fight.space(from), FEET_PER_SQUARE), CreatureSet::only(from));
        }
    }

    /// Moves to within `range` of `goal`, or else away from `foes`.
    fn go(&mut self, who: CreatureId, motion: Motion, (goal, range): (Rectangle, Feet), foes: CreatureSet) {
        let (fight, here) = (&*self.fight, self.fight.space(who));
        // Lower is better: near enough with a line to the goal, or else as far from every foe as can be.
        let gap = |space: Rectangle| match motion.away {
            true => (0, Reverse(foes.iter().map(|foe| space.distance(fight.space(foe))).min())),
            false => (space.feet_to(goal).max(range), Reverse(None)),
        };
        let rank = |space: Rectangle| (!motion.away && !fight.has_line(space, goal), gap(space));
        if !fight.state.present.contains(who) || rank(here) == (false, (range, Reverse(None))) {
            return;
        }
        if motion.gait == Gait::Teleport {
            let within = Rectangle::from(here.corner()).within(motion.feet).intersection(fight.field().window());
            let mut best = ((rank(here), 0), None);
            for space in within.squares().map(|corner| Rectangle::at(corner, here.width)) {
                // Lines are slow to trace, so only for a space that could win. Of equals, the nearest.
                let could_win = fight.is_free(who, space) && ((false, gap(space)), space.distance(here)) < best.0;
                if could_win
                    && fight.has_line(here, space)
                    && let ranked = (rank(space), space.distance(here))
                    && ranked < best.0
                {
                    best = (ranked, Some(space.corner()));
                }
            }
            if let Some(square) = best.1 {
                self.displace(who, square, Displacement::Teleported);
            }
        } else if fight.actor(who).speed > 0 {
            let mut reach = fight.reach(who, motion.feet);
            let path = reach.best(motion.feet, |space| Reverse(rank(space))).and_then(|to| reach.path(to, motion.feet));
            let walk = path.map(|path| Walk {
                unbidden: Some(who),
                slips: motion.gait == Gait::Slip,
                ..Walk::new(path, here.corner(), fight.is(who, Flag::Prone))
            });
            drop(reach);
            self.fight.state.stack.extend(walk.map(Task::Walk));
        }
    }
}

impl Fight<'_> {
    /// What a move is toward, and how near it needs to get: the action's target, or else the foe that is pursued.
    fn goal_of(&self, deed: Deed) -> Option<(Rectangle, Feet)> {
        let Deed { who, action, aim, .. } = deed;
        let foes = self.foes(who) & self.state.standing;
        let target = match aim {
            Aim::Creatures(targets) => {
                targets.as_slice().first().copied().filter(|&it| self.state.present.contains(it))
            }
            Aim::Here | Aim::Square(_) => None,
        };
        let pursued = || -> Option<CreatureId> {
            let kept = self.actor(who).quarry.filter(|&quarry| foes.contains(quarry));
            kept.or_else(|| foes.iter().min_by_key(|&foe| self.distance(who, foe)))
        };
        let power = self.power(who, action);
        let range = if target.is_some() { power.reach().unwrap_or(power.standing_range()) } else { 0 };
        Some((self.space(target.or_else(pursued)?), range.max(FEET_PER_SQUARE)))
    }
}
