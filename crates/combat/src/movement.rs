//! What hinders a creature's movement, and what its movement provokes.

use rules::{Condition, Feet, Gift, Modifier, ModifierKind};

use crate::reach::{Ground, Hindrance, Mover};
use crate::{CreatureId, CreatureSet, Fight, Path, Reach, Rectangle, Refusal, Square};

impl Fight<'_> {
    /// Where `who` can walk, looking no further than `limit`.
    pub fn reach(&self, who: CreatureId, limit: Feet) -> Reach<'_> {
        Reach::new(self.ground(who, limit, self.foes(who)))
    }

    /// The floor as `who` finds it, if only `blockers` could bar its way.
    pub(crate) fn ground(&self, who: CreatureId, limit: Feet, blockers: CreatureSet) -> Ground<'_> {
        let (sheet, space, held) = (self.sheet(who), self.space(who), self.held_by(who));
        let size_above = |other: CreatureId| self.size(who).steps_above(self.size(other));
        let dragging = (held & self.state.present).iter().any(|other| size_above(other) < 2);
        let (crawling, gifts) = (self.has(who, Condition::Prone), self.figure(who).summary.gifts);
        let mut ground = Ground::new(self.field(), space, limit, Mover { crawling, dragging, gifts });
        let blockers = if gifts.is_disjoint(Gift::Flowing | Gift::Incorporeal) { blockers } else { CreatureSet::EMPTY };
        for other in self.state.present.without(who).iter() {
            let hindrance = if sheet.is_swarm || self.sheet(other).is_swarm {
                Hindrance::Slows
            } else if blockers.contains(other) && size_above(other).abs() < 2 {
                Hindrance::Blocks
            } else {
                Hindrance::Crowds
            };
            ground.hinder(self.space(other), hindrance);
        }
        for foe in self.foes(who).iter() {
            for influence in self.influences_of(foe, ModifierKind::SlowsFoesWithin) {
                if let Modifier::SlowsFoesWithin(feet) = *influence.modifier {
                    ground.hinder(self.space(foe).grown((feet / 5).min(64) as i16), Hindrance::Slows);
                }
            }
        }
        for dreaded in self.dreaded_by(who).iter().map(|source| self.space(source)) {
            ground.hinder(dreaded.grown(space.distance(dreaded) as i16 - 1), Hindrance::Blocks);
        }
        ground
    }

    /// Those that `who` cannot willingly move closer to.
    pub(crate) fn dreaded_by(&self, who: CreatureId) -> CreatureSet {
        let turner = self.influence(who, ModifierKind::Turned).map(|influence| influence.source);
        (self.sources_of(who, Condition::Frightened) | turner.into_iter().collect()) & self.state.present
    }

    /// The cheapest move to a square, for the creature whose turn it is.
    pub fn path_to(&self, goal: Square) -> Result<Path, Refusal> {
        let who = self.state.turn.who;
        let space = Rectangle::at(goal, self.space(who).width);
        if !self.field().window().contains(goal) || !self.field().is_passable(space) {
            return Err(Refusal::Blocked);
        }
        if !self.is_free(who, space) {
            return Err(Refusal::Occupied);
        }
        let mut reach = self.reach(who, Feet::MAX);
        reach.nearest(Feet::MAX, goal.into(), |place| place == space).ok_or(Refusal::Blocked)?;
        self.check_movement(reach.route(goal).iter().map(|step| Feet::from(step.cost)).sum())?;
        reach.path(goal, self.movement_left()).ok_or(Refusal::Pointless)
    }

    pub(crate) fn check_path(&self, who: CreatureId, path: &Path) -> Result<(), Refusal> {
        self.check_movement(path.cost())?;
        let ground = self.ground(who, self.movement_left(), self.foes(who));
        let mut square = self.actor(who).square;
        for &step in path.steps() {
            if ground.step(square, step.direction) != Some(step) {
                return Err(Refusal::Blocked);
            }
            square = square.step(step.direction);
        }
        match path.steps() {
            [] => Err(Refusal::Pointless),
            _ if !ground.can_stop(square) => Err(Refusal::Occupied),
            _ => Ok(()),
        }
    }

    pub(crate) fn check_movement(&self, needed: Feet) -> Result<(), Refusal> {
        match self.movement_left() {
            _ if self.actor(self.state.turn.who).speed == 0 => Err(Refusal::Immobile),
            left if needed > left => Err(Refusal::TooFar { needed, left }),
            _ => Ok(()),
        }
    }

    /// Those who get an opportunity attack when `who` steps from one space to another.
    pub(crate) fn provoked(&self, who: CreatureId, from: Rectangle, to: Rectangle) -> CreatureSet {
        if self.state.turn.disengaged && self.state.turn.who == who {
            return CreatureSet::EMPTY;
        }
        (self.foes(who) & self.state.able).filter(|foe| {
            let leaves = |reach: Feet| to.feet_to(self.space(foe)) > reach && self.is_near(from, foe, reach);
            self.sheet(foe).reach.is_some_and(leaves)
                && self.has_reaction(foe)
                && self.foes(foe).contains(who)
                && self.perceives(foe, who)
                && !self.is_under(who, ModifierKind::Elusive)
                && !self.held_by(who).contains(foe)
        })
    }

    /// Those who would get an opportunity attack along a move by the creature whose turn it is.
    pub fn provoked_by(&self, path: &Path) -> CreatureSet {
        let who = self.state.turn.who;
        let mut from = self.space(who);
        path.squares(from.corner()).fold(CreatureSet::EMPTY, |provoked, square| {
            let to = Rectangle::at(square, from.width);
            provoked | self.provoked(who, std::mem::replace(&mut from, to), to)
        })
    }
}
