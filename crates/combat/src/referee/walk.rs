//! Moving creatures, one square at a time.

use rules::{Contact, Ending, Feet, ModifierKind};

use crate::actor::Flag;
use crate::moment::MomentKind;
use crate::square::FEET_PER_SQUARE;
use crate::task::{Task, Walk};
use crate::{
    CreatureId, CreatureSet, Direction, Displacement, Event, Fight, Moment, Prompt, Rectangle, Referee, Square, Step,
};

impl Referee<'_, '_> {
    /// Carries a move on until it ends, or until something interrupts it.
    pub(super) fn walk(&mut self, mut walk: Walk) {
        let who = walk.unbidden.unwrap_or(self.fight.state.turn.who);
        if !self.is_logging()
            && let Some(end) = self.fight.quiet_end(who, &walk)
        {
            self.fight.state.turn.moved += walk.path.cost();
            self.fight.put(who, end);
            return self.refresh_auras();
        }
        let passed = walk.path.left_behind(self.fight.space(who));
        let may_provoke = !walk.slips
            && (walk.taken > 0
                || !self.fight.threatening(who, passed).is_empty()
                || !self.fight.digest.fastened.is_empty());
        while let Some(&step) = walk.path.steps().get(usize::from(walk.taken)) {
            let from = self.fight.space(who);
            let to = Rectangle::at(from.corner().step(step.direction), from.width);
            let is_spent = match walk.unbidden {
                Some(_) => self.fight.actor(who).speed == 0,
                None => Feet::from(step.cost) > self.fight.movement_left(),
            };
            let can_walk =
                (self.fight.state.able & self.fight.state.present).contains(who) || self.fight.can_only_move(who);
            let stopped = !can_walk
                || is_spent
                || self.fight.is(who, Flag::Prone) != walk.crawling
                || from.corner() != walk.reached;
            if stopped {
                break;
            }
            if may_provoke && let Some(foe) = (self.fight.provoked(who, from, to) - walk.offered).first() {
                walk.offered.insert(foe);
                self.push(Task::Walk(walk));
                return self.offer(foe, Prompt::Opportunity(who));
            }
            if self.fight.is_free(who, from) {
                walk.last_free = from.corner();
            }
            (walk.taken, walk.reached, walk.offered) = (walk.taken + 1, to.corner(), CreatureSet::EMPTY);
            if walk.unbidden.is_none() {
                self.fight.state.turn.moved += Feet::from(step.cost);
            }
            let base = self.fight.state.stack.len();
            self.take_step(who, from, step);
            self.meet_zones(who, Contact::Enters | Contact::Steps, Some(from));
            self.cross_emanations(who, from);
            self.draw_attention(who, Moment::FoeEnters);
            if self.fight.state.stack.len() > base {
                return self.fight.state.stack.insert(base, Task::Walk(walk));
            }
        }
        if self.fight.state.present.contains(who) && !self.fight.is_free(who, self.fight.space(who)) {
            self.settle_near(who, walk.last_free, Displacement::Pushed);
        }
        self.refresh_auras();
    }

    fn take_step(&mut self, who: CreatureId, from: Rectangle, step: Step) {
        let (to, feet) = (from.corner().step(step.direction), Feet::from(step.cost));
        self.fight.put(who, to);
        // The log shows an unbroken run of steps as one move. Steps roll no dice, so this is never undone.
        match self.log.as_mut().and_then(|log| log.last_mut()) {
            Some(Event::Moved { creature, path, feet: total, .. }) if *creature == self.fight.name(who) => {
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
        if !self.fight.digest.fastened.is_empty() {
            for follower in self.fight.carried_by(who).iter() {
                let is_adrift = self.fight.distance(who, follower) > FEET_PER_SQUARE
                    || !self.fight.is_free(follower, self.fight.space(follower));
                if is_adrift {
                    self.settle_near(follower, from.corner(), Displacement::Dragged);
                }
            }
        }
        self.after_moving(who);
    }

    /// Puts a creature in the free space nearest to `square`: one close by if there is any, and otherwise anywhere.
    pub(super) fn settle_near(&mut self, who: CreatureId, square: Square, how: Displacement) {
        let (fight, width) = (&*self.fight, self.fight.space(who).width);
        let anywhere = || {
            let free =
                fight.field().window().squares().filter(|&corner| fight.is_free(who, Rectangle::at(corner, width)));
            free.min_by_key(|corner| corner.distance(square))
        };
        if let Some(free) = fight.room_near(Some(who), square, width).or_else(anywhere) {
            self.displace(who, free, how);
        }
    }

    /// Moves a creature without its own movement, which provokes nothing.
    pub(super) fn displace(&mut self, who: CreatureId, to: Square, how: Displacement) {
        let from = self.fight.space(who);
        if from.corner() == to {
            return;
        }
        self.fight.put(who, to);
        self.emit(|fight| Event::Displaced { creature: fight.name(who), to, how });
        if how == Displacement::Teleported {
            self.end_where(|fight, lasting| lasting.bearer == who && fight.does(lasting, ModifierKind::Swallowed));
        }
        self.after_moving(who);
        self.meet_zones(who, Contact::Enters.into(), Some(from));
        self.cross_emanations(who, from);
        if how != Displacement::Dragged {
            self.refresh_auras();
        }
    }

    /// Pushes a creature straight away from `source`, or pulls it straight toward it, until something stops it.
    pub(super) fn shift(&mut self, who: CreatureId, source: Rectangle, feet: Feet, how: Displacement) {
        let mut space = self.fight.space(who);
        let doubled_centre = |space: Rectangle| (2 * space.x + space.width, 2 * space.y + space.height);
        let away = |space: Rectangle| {
            let ((x, y), (from_x, from_y)) = (doubled_centre(space), doubled_centre(source));
            Direction::nearest(x - from_x, y - from_y)
        };
        let (is_pulled, outward) = (how == Displacement::Pulled, away(space));
        let steps = if self.fight.state.present.contains(who) { feet / FEET_PER_SQUARE } else { 0 };
        for _ in 0..steps {
            let next = Rectangle::at(
                space.corner().step(if is_pulled { away(space).opposite() } else { outward }),
                space.width,
            );
            let has_arrived = is_pulled && space.distance(source) <= 1;
            if has_arrived || !self.fight.is_free(who, next) || !self.fight.has_line(space, next) {
                break;
            }
            space = next;
        }
        self.displace(who, space.corner(), how);
    }

    /// Brings along what a mover has swallowed, ends what its move has broken, and gives away whoever is now in view.
    #[inline]
    fn after_moving(&mut self, mover: CreatureId) {
        self.end_on(mover, Ending::Moves);
        for inside in self.fight.digest.enclosed.iter() {
            if self.fight.swallower(inside) == Some(mover) {
                self.fight.put(inside, self.fight.actor(mover).square);
            }
        }
        self.end_where(|fight, lasting| {
            let reach = || lasting.origin.action().map_or(0, |action| fight.power(lasting.source, action).range);
            fight.digest.fastened.contains(lasting.bearer)
                && fight.distance(lasting.source, lasting.bearer) > reach().max(FEET_PER_SQUARE)
                && (fight.is_hold(lasting) || fight.does(lasting, ModifierKind::Clinging))
        });
        if !self.fight.state.zones.is_empty() {
            self.free_those_outside_zones();
        }
        for hider in self.fight.state.hiding.iter() {
            if !(self.fight.clear_viewers(hider) & self.fight.actor(hider).hidden_from).is_empty() {
                self.reveal(hider);
            }
        }
    }
}

impl Fight<'_> {
    /// Where a move ends, if it has only begun and nothing on the way could come of any of its steps.
    #[inline]
    fn quiet_end(&self, who: CreatureId, walk: &Walk) -> Option<Square> {
        let (state, here) = (&self.state, self.space(who));
        let watchers =
            (state.readying | (self.listeners(MomentKind::FoeEnters) - state.turn.auras_felt)) & self.foes(who);
        let is_quiet = (walk.taken, walk.unbidden, walk.offered, walk.reached)
            == (0, None, CreatureSet::EMPTY, here.corner())
            && (watchers | state.hiding | self.digest.fastened | self.digest.enclosed).is_empty()
            && state.zones.is_empty()
            && self.listeners(MomentKind::FoeMeets).is_empty()
            && !self.figure(who).endings.contains(Ending::Moves)
            && state.able.contains(who)
            && self.is(who, Flag::Prone) == walk.crawling
            && self.provoked_along(who, &walk.path).is_empty();
        let end = is_quiet.then(|| walk.path.end(here.corner()))?;
        self.is_unoccupied(who, Rectangle::at(end, here.width)).then_some(end)
    }

    /// Those on the map who go where `who` goes: those that it holds, and those that cling to it.
    fn carried_by(&self, who: CreatureId) -> CreatureSet {
        let clinging = self.influences_of(who, ModifierKind::Clinging).map(|influence| influence.source);
        (self.held_by(who) | clinging.collect()) & self.state.present
    }
}
