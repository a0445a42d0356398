//! Emanations that last, and go where their creatures go.

use rules::Feet;

use crate::moment::MomentKind;
use crate::{CreatureId, CreatureSet, Fight, Moment, Rectangle, Referee};

impl Referee<'_, '_> {
    /// Sets off the emanations that `mover` has just entered or carried onto a foe, coming from the space `from`.
    #[inline]
    pub(super) fn cross_emanations(&mut self, mover: CreatureId, from: Rectangle) {
        if !self.fight.listeners(MomentKind::FoeMeets).is_empty() {
            self.cross_each_emanation(mover, from);
        }
    }

    #[inline(never)]
    fn cross_each_emanation(&mut self, mover: CreatureId, from: Rectangle) {
        let (bearers, foes) = (self.fight.listeners(MomentKind::FoeMeets), self.fight.foes(mover));
        for foe in foes.iter() {
            for (bearer, other) in [(mover, foe), (foe, mover)].into_iter().filter(|&(it, _)| bearers.contains(it)) {
                if !self.fight.is_near(from, foe, self.fight.emanation(bearer)) {
                    self.sweep(bearer, other);
                }
            }
        }
    }

    /// Has an emanation that has just appeared touch the foes in it.
    pub(super) fn emanate(&mut self, bearer: CreatureId) {
        self.fight.foes(bearer).iter().for_each(|foe| self.sweep(bearer, foe));
    }

    /// Sets off the emanations that a creature ends its turn in.
    pub(super) fn linger_in_emanations(&mut self, who: CreatureId) {
        let bearers = self.fight.listeners(MomentKind::FoeMeets) & self.fight.foes(who);
        bearers.iter().for_each(|bearer| self.sweep(bearer, who));
    }

    /// Has an emanation touch a foe who is in it, unless it has already this turn.
    fn sweep(&mut self, bearer: CreatureId, foe: CreatureId) {
        let place = self.fight.state.turn.swept.iter().position(|&(own, _)| own == bearer);
        if place.is_some_and(|place| self.fight.state.turn.swept[place].1.contains(foe)) {
            return;
        }
        let before = self.fight.state.stack.len();
        self.trigger(bearer, Moment::FoeMeets, foe);
        let state = &mut self.fight.state;
        match place {
            _ if state.stack.len() == before => {}
            Some(place) => state.turn.swept[place].1.insert(foe),
            // With no room to note it, it could touch the same foe again and again.
            None if state.turn.swept.is_full() => state.stack.truncate(before),
            None => state.turn.swept.push((bearer, CreatureSet::only(foe))),
        }
    }
}

impl Fight<'_> {
    /// How far a creature's emanation extends.
    fn emanation(&self, bearer: CreatureId) -> Feet {
        let sheet = self.sheet(bearer);
        let powers = sheet.triggered.iter().map(|&id| sheet.power(id));
        let in_force = powers.filter(|it| it.moments.contains(MomentKind::FoeMeets) && self.is_granted(bearer, it));
        in_force.filter_map(|power| power.aura_radius()).max().unwrap_or(0)
    }
}
