//! Moving creatures, one square at a time.

use rules::Feet;

use crate::square::FEET_PER_SQUARE;
use crate::state::{Flag, Task, Walk};
use crate::{
    CreatureId, CreatureSet, Direction, Displacement, Event, Moment, Prompt, Rectangle, Referee, Square, Step,
};

impl Referee<'_, '_> {
    /// Carries a move on until it ends, or until something interrupts it.
    pub(super) fn walk(&mut self, mut walk: Walk) {
        let who = self.fight.state.turn.who;
        while let Some(&step) = walk.path.steps().get(usize::from(walk.taken)) {
            let from = self.fight.space(who);
            let to = Rectangle::at(from.corner().step(step.direction), from.width);
            let stopped = !self.fight.state.able.contains(who)
                || Feet::from(step.cost) > self.fight.movement_left()
                || self.fight.is(who, Flag::Prone) != walk.crawling
                || from.corner() != walk.reached;
            if stopped {
                break;
            }
            if let Some(foe) = (self.fight.provoked(who, from, to) - walk.offered).first() {
                walk.offered.insert(foe);
                self.push(Task::Walk(walk));
                return self.offer(foe, Prompt::Opportunity(who));
            }
            if self.fight.is_free(who, from) {
                walk.last_free = from.corner();
            }
            (walk.taken, walk.reached, walk.offered) = (walk.taken + 1, to.corner(), CreatureSet::EMPTY);
            self.take_step(who, from, step);

            let base = self.fight.state.stack.len();
            self.draw_attention(who, Moment::FoeEnters);
            if self.fight.state.stack.len() > base {
                return self.fight.state.stack.insert(base, Task::Walk(walk));
            }
        }
        if self.fight.state.present.contains(who) && !self.fight.is_free(who, self.fight.space(who)) {
            self.settle_near(who, walk.last_free, Displacement::Pushed);
        }
    }

    fn take_step(&mut self, who: CreatureId, from: Rectangle, step: Step) {
        let (to, feet) = (from.corner().step(step.direction), Feet::from(step.cost));
        self.fight.state.turn.moved += feet;
        self.fight.actor_mut(who).square = to;
        // The log shows an unbroken run of steps as one move. Steps roll no dice, so this is never undone.
        match self.log.as_mut().and_then(|log| log.last_mut()) {
            Some(Event::Moved { creature, path, feet: total, .. })
                if *creature == self.fight.arena.combatant(who).name =>
            {
                path.push(to);
                *total += feet;
            }
            _ => {
                self.emit(|fight| Event::Moved {
                    creature: fight.name(who),
                    from: from.corner(),
                    path: vec![to],
                    feet,
                });
            }
        }
        for held in self.fight.held_by(who).iter() {
            if self.fight.distance(who, held) > FEET_PER_SQUARE || !self.fight.is_free(held, self.fight.space(held)) {
                self.settle_near(held, from.corner(), Displacement::Dragged);
            }
        }
        self.after_moving();
    }

    /// Puts a creature in the free space nearest to `square`, if there is one close by.
    pub(super) fn settle_near(&mut self, who: CreatureId, square: Square, how: Displacement) {
        let (centre, side) = (Rectangle::from(square), self.fight.sheet(who).side_length());
        let mut nearby = (0..=8)
            .flat_map(|ring| centre.grown(ring).squares().filter(move |near| near.distance(square) == ring as u16));
        let suits = |space: Rectangle| self.fight.is_free(who, space) && self.fight.field().has_line(centre, space);
        if let Some(free) = nearby.find(|&corner| suits(Rectangle::at(corner, side))) {
            self.displace(who, free, how);
        }
    }

    /// Moves a creature without its own movement, which provokes nothing.
    pub(super) fn displace(&mut self, who: CreatureId, to: Square, how: Displacement) {
        if std::mem::replace(&mut self.fight.actor_mut(who).square, to) != to {
            self.emit(|fight| Event::Displaced { creature: fight.name(who), to, how });
            self.after_moving();
        }
    }

    /// Pushes a creature straight away from `source`, until something stops it.
    pub(super) fn push_away(&mut self, who: CreatureId, source: Rectangle, feet: Feet) {
        let mut space = self.fight.space(who);
        let doubled_centre = |space: Rectangle| (2 * space.x + space.width, 2 * space.y + space.height);
        let ((x, y), (from_x, from_y)) = (doubled_centre(space), doubled_centre(source));
        let away = Direction::nearest(x - from_x, y - from_y);
        for _ in 0..feet / FEET_PER_SQUARE {
            let next = Rectangle::at(space.corner().step(away), space.width);
            if !self.fight.is_free(who, next) || !self.fight.field().has_line(space, next) {
                break;
            }
            space = next;
        }
        self.displace(who, space.corner(), Displacement::Pushed);
    }

    /// Ends the grapples that are now out of reach, and gives away whoever is now in plain view.
    fn after_moving(&mut self) {
        self.end_where(|fight, lasting| {
            let reach = lasting.origin.action().map_or(0, |action| fight.power(lasting.source, action).range);
            fight.is_hold(lasting) && fight.distance(lasting.source, lasting.bearer) > reach.max(FEET_PER_SQUARE)
        });
        for hider in self.fight.state.hiding.iter() {
            if !(self.fight.clear_viewers(hider) & self.fight.actor(hider).hidden_from).is_empty() {
                self.reveal(hider);
            }
        }
    }
}
