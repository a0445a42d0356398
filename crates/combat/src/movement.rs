//! What hinders a creature's movement, and what its movement provokes.

use rules::{Condition, Dragging, Feet, Gift, Modifier, ModifierKind, Size};
use smallvec::SmallVec;

use crate::ground::{Ground, Hindrance, Mover};
use crate::square::FEET_PER_SQUARE;
use crate::{CreatureId, CreatureSet, Direction, Fight, Path, Reach, Rectangle, Refusal, Square, Step};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Beeline {
    pub path: Path,
    pub cost: Feet,
    pub end: Rectangle,
    /// No walk takes fewer steps.
    pub is_shortest: bool,
}

impl Fight<'_> {
    /// Where `who` can walk, looking no further than `limit`.
    pub fn reach(&self, who: CreatureId, limit: Feet) -> Reach<'_> {
        Reach::new(self.ground(who, limit, self.foes(who)))
    }

    /// The floor as `who` finds it, if only `blockers` could bar its way.
    pub(crate) fn ground(&self, who: CreatureId, limit: Feet, blockers: CreatureSet) -> Ground<'_> {
        let (sheet, space, held) = (self.sheet(who), self.space(who), self.held_by(who));
        let size_above = |other: CreatureId| self.size(who).steps_above(self.size(other));
        let (rules, is_tiny) = (self.rules(), |other: CreatureId| self.size(other) == Size::Tiny);
        let is_load = |other| size_above(other) < 2 && !(rules.dragging == Dragging::CostsExtra && is_tiny(other));
        let dragging = ((held & self.state.present).iter().any(is_load) && !self.has_gift(who, Gift::Hauling))
            .then_some(rules.dragging);
        let (crawling, gifts) = (self.has(who, Condition::Prone), self.figure(who).summary.gifts);
        let mut ground = Ground::new(self.field(), space, limit, Mover { crawling, dragging, gifts });
        let blockers = if gifts.is_disjoint(Gift::Flowing | Gift::Incorporeal) { blockers } else { CreatureSet::EMPTY };
        // A friend who is being dragged gives up its square, and so can be got past in a doorway.
        let hauled = if held.is_empty() { held } else { self.hauled_by(who) };
        let walkable = space.within(limit);
        for other in self.overlapping(self.state.present.without(who), walkable).iter() {
            let is_shared = sheet.is_swarm || self.sheet(other).is_swarm || hauled.contains(other);
            let is_easy = rules.easy_passage && (self.allies(who).contains(other) || is_tiny(other));
            let bars = || blockers.contains(other) && (!rules.easy_passage || self.state.able.contains(other));
            let hindrance = match (is_shared, is_easy) {
                (true, true) => continue,
                (true, false) => Hindrance::Slows,
                (false, true) => Hindrance::Occupies,
                (false, false) if bars() && size_above(other).abs() < 2 => Hindrance::Blocks,
                (false, false) => Hindrance::Crowds,
            };
            ground.hinder(self.space(other), hindrance);
        }
        self.slowed_areas(who).for_each(|area| ground.hinder(area, Hindrance::Slows));
        self.hedged_areas(who).for_each(|area| ground.hinder(area, Hindrance::Blocks));
        for dreaded in self.dreaded_by(who).iter().map(|source| self.space(source)) {
            ground.hinder(dreaded.grown(space.distance(dreaded) as i16 - 1), Hindrance::Blocks);
        }
        ground
    }

    /// Where foes' auras slow a creature.
    fn slowed_areas(&self, who: CreatureId) -> impl Iterator<Item = Rectangle> {
        (self.foes(who) & self.digest.slowing).iter().filter_map(|foe| {
            let radii = self.influences_of(foe, ModifierKind::SlowsFoesWithin).map(|it| match *it.modifier {
                Modifier::SlowsFoesWithin(feet) => feet,
                _ => 0,
            });
            Some(self.space(foe).within(radii.max()?))
        })
    }

    /// Where foes keep a creature out. One that is already inside is not held there.
    fn hedged_areas(&self, who: CreatureId) -> impl Iterator<Item = Rectangle> {
        let kind = self.sheet(who).creature.kind;
        let hedges = (self.foes(who) & self.digest.hedging).iter().flat_map(move |foe| {
            self.influences_of(foe, ModifierKind::Hedges).filter_map(move |hedge| match *hedge.modifier {
                Modifier::Hedges { feet, types, except_types } if !except_types.contains(kind) => {
                    (types.is_empty() || types.contains(kind)).then(|| self.space(foe).within(feet))
                }
                _ => None,
            })
        });
        hedges.filter(move |area| !area.overlaps(self.space(who)))
    }

    /// A walk to within `range` of `goal` that heads straight there over clear ground, with a sidestep or two
    /// at most. In the open there mostly is one, and it takes no flood to find.
    pub(crate) fn beeline(&self, who: CreatureId, goal: Rectangle, range: Feet) -> Option<Beeline> {
        const MOST_SIDESTEPS: u16 = 2;
        let is_hampered = self.has_any(who, Condition::Prone | Condition::Frightened)
            || self.may_be_under(who, ModifierKind::Turned)
            || !(self.held_by(who) | self.digest.hedging).is_empty();
        if is_hampered {
            return None;
        }
        let (field, mut space) = (self.field(), self.space(who));
        let others = self.state.present.without(who);
        let (mut path, mut sidesteps, mut last) = (Path::EMPTY, 0, space);
        let mut left = space.distance(goal);
        let is_open = |from: Rectangle, to: Rectangle| {
            self.overlapping(others, to).is_empty()
                && field.is_easy(to)
                && (self.is_plain() || field.is_passable(from.union(to)))
        };
        while left > range / FEET_PER_SQUARE {
            let lean = |short: bool, past: bool| i16::from(short) - i16::from(past);
            let (dx, dy) = (
                lean(space.right() < goal.x, space.x > goal.right()),
                lean(space.bottom() < goal.y, space.y > goal.bottom()),
            );
            let (mut direction, mut to) =
                (Direction::of(dx, dy), Rectangle { x: space.x + dx, y: space.y + dy, ..space });
            if to != last && is_open(space, to) {
                left -= 1;
            } else {
                // Half a turn aside may still gain ground. Failing that, it steps around without losing any.
                let turns = [(1, 1), (7, 1), (1, 0), (7, 0), (2, 0), (6, 0)].into_iter();
                let steps = turns.map(|(turn, gain)| (direction.turned(turn), gain));
                let mut steps =
                    steps.map(|(way, gain)| (way, Rectangle::at(space.corner().step(way), space.width), gain));
                let gain;
                (direction, to, gain) = steps
                    .find(|&(_, to, gain)| to.distance(goal) + gain == left && to != last && is_open(space, to))?;
                (left, sidesteps) = (left - gain, sidesteps + 1 - gain);
            }
            (sidesteps <= MOST_SIDESTEPS && path.push(Step { direction, cost: 5 })).then_some(())?;
            (last, space) = (space, to);
        }
        if !self.digest.slowing.is_empty() {
            path = self.slowed(who, &path);
        }
        self.has_line(space, goal).then(|| Beeline { path, cost: path.cost(), end: space, is_shortest: sidesteps == 0 })
    }

    /// A walk over easy ground, with what foes' auras add to its cost.
    #[inline(never)]
    fn slowed(&self, who: CreatureId, path: &Path) -> Path {
        let (here, areas) = (self.space(who), self.slowed_areas(who).collect::<SmallVec<[Rectangle; 2]>>());
        let is_slow = |corner: Square| areas.iter().any(|area| area.overlaps(Rectangle::at(corner, here.width)));
        let steps = path.steps().iter().zip(path.squares(here.corner()));
        steps.map(|(&step, corner)| if is_slow(corner) { Step { cost: 10, ..step } } else { step }).collect()
    }

    /// The helpless friends that `who` has hold of.
    pub(crate) fn hauled_by(&self, who: CreatureId) -> CreatureSet {
        (self.held_by(who) & self.allies(who)) - self.state.able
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
        let is_swap = self.hauled_by(who).iter().any(|friend| self.space(friend) == space);
        if !self.is_free(who, space) && !is_swap {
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
        self.threatening(who, from).filter(|foe| {
            let leaves = |reach: Feet| to.feet_to(self.space(foe)) > reach && self.is_near(from, foe, reach);
            self.sheet(foe).reach.is_some_and(leaves)
                && self.has_reaction(foe)
                && self.foes(foe).contains(who)
                && self.perceives(foe, who)
                && !self.is_under(who, ModifierKind::Elusive)
                && !self.held_by(who).contains(foe)
        })
    }

    /// The able foes who may have some of an area within their reach.
    #[inline(always)]
    pub(crate) fn threatening(&self, who: CreatureId, area: Rectangle) -> CreatureSet {
        self.overlapping(self.foes(who) & self.state.able, area.grown(self.digest.longest_reach))
    }

    /// Those who would get an opportunity attack along a move by the creature whose turn it is.
    pub fn provoked_by(&self, path: &Path) -> CreatureSet {
        self.provoked_along(self.state.turn.who, path)
    }

    pub(crate) fn provoked_along(&self, who: CreatureId, path: &Path) -> CreatureSet {
        let mut from = self.space(who);
        if self.threatening(who, path.left_behind(from)).is_empty() {
            return CreatureSet::EMPTY;
        }
        path.squares(from.corner()).fold(CreatureSet::EMPTY, |provoked, square| {
            let to = Rectangle::at(square, from.width);
            provoked | self.provoked(who, std::mem::replace(&mut from, to), to)
        })
    }
}
