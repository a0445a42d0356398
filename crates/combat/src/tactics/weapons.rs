//! Which attack a monster makes next, and from where.

use rules::{Circumstance, Condition, Feet, Filter, Gate, ModifierKind, Property, Target};

use super::footwork::Way;
use crate::influence::Influence;
use crate::sheet::Routine;
use crate::{Choice, CreatureId, Fight, Power, Sheet};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Melee,
    Ranged,
}

/// The best attacks in each style, in order, and the range at which they all work. A creature has them only if the
/// choice never depends on the target or on what it has left.
#[derive(Debug, Clone, Default)]
pub(super) struct Drills([Option<(Routine, Feet)>; 2]);

impl Drills {
    pub fn of(sheet: &Sheet) -> Self {
        Self([Style::Melee, Style::Ranged].map(|style| {
            let open = || sheet.attacks.iter().map(|&id| sheet.power(id)).filter(|power| style.suits(power));
            open().all(is_plain).then(|| style.best_of(sheet.routines.iter().cloned(), &open().collect::<Vec<_>>()))?
        }))
    }
}

fn is_plain(power: &Power) -> bool {
    let (action, first) = (&power.action, power.action.impacts.first());
    (power.counter, power.granted_by, action.slot, action.when, action.first) == (None, None, 0, Gate::default(), None)
        && action.spell.is_none()
        && power.properties.is_disjoint(Property::HoldsOne | Property::NeedsSight | Property::OffHand)
        && action.target == Target::One
        && power.mean_damage > 0.0
        && first.is_some_and(|first| first.when == Gate::default() && first.only == Filter::default())
}

impl<'a> Fight<'a> {
    /// The next step toward attacking `target` in this style this turn: the move, or the attack itself.
    pub(super) fn strike(&self, me: CreatureId, target: CreatureId, style: Style) -> Option<Choice> {
        let (goal, movement) = (self.space(target), self.movement_left());
        let drilled = self.first_hold(me, target, style).or_else(|| self.drilled_attack(me, style));
        let (power, ideal) = drilled.or_else(|| self.next_attack(me, target, style, 0))?;
        if let Some((way, _)) = self.way_to(me, goal, ideal, movement) {
            return Some(way.then(Choice::at(power.id, target)))
                .filter(|&choice| drilled.is_some() || way != Way::Here || self.is_legal(choice));
        }
        if style == Style::Melee && self.sheet(me).reach == Some(ideal) {
            return None;
        }
        let distance = self.distance(me, target);
        // It cannot get as close as it would like, so it makes do with whatever goes furthest.
        let furthest = self.attacks(me, target, style).map(|power| style.range(power)).max()?;
        let (way, space) = self.way_to(me, goal, furthest, movement).filter(|_| furthest > ideal)?;
        let (power, _) = self.next_attack(me, target, style, distance.min(space.feet_to(goal)))?;
        Some(way.then(Choice::at(power.id, target))).filter(|&choice| way != Way::Here || self.is_legal(choice))
    }

    /// A monster that has advantage against whoever it holds takes hold first.
    #[inline]
    fn first_hold(&self, me: CreatureId, target: CreatureId, style: Style) -> Option<(&'a Power, Feet)> {
        let presses = |influence: Influence<'_>| influence.modifier.gate().all.contains(Circumstance::TargetHeld);
        let is_wanted = self.sheet(me).traits.asks.contains(Circumstance::TargetHeld)
            && self.influences_of(me, ModifierKind::Advantage).any(presses)
            && !self.held_by(me).contains(target)
            && !self.is_immune_to(target, Condition::Grappled);
        let grapples = |power: &&Power| power.action.statuses().any(|it| it.conditions.contains(Condition::Grappled));
        let power = is_wanted.then(|| self.attacks(me, target, style).find(grapples))??;
        Some((power, style.ideal_range(power)))
    }

    #[inline]
    pub(super) fn drilled_attack(&self, me: CreatureId, style: Style) -> Option<(&'a Power, Feet)> {
        let (sheet, turn) = (self.sheet(me), &self.state.turn);
        let (drill, range) = sheet.playbook.drills.0[style as usize].as_ref()?;
        let made = turn.begun.iter().filter(|part| part.is_some_and(|id| drill.contains(&id))).count();
        let power = sheet.power(*drill.get(made)?);
        let has_time = if turn.begun.is_empty() { turn.actions > 0 } else { self.continues_action(Some(power)) };
        (has_time && self.figure(me).summary.limits.is_empty()).then_some((power, *range))
    }

    /// The attacks of a style that are still open to a monster, distance aside.
    pub(super) fn attacks(
        &self,
        me: CreatureId,
        target: CreatureId,
        style: Style,
    ) -> impl Iterator<Item = &'a Power> + Clone {
        let sheet = self.sheet(me);
        sheet.attacks.iter().map(|&id| sheet.power(id)).filter(move |power| {
            style.suits(power) && self.check_usable(power).is_ok() && self.is_open_to(me, power, target)
        })
    }

    fn is_open_to(&self, me: CreatureId, power: &Power, target: CreatureId) -> bool {
        let beside_it = self.space(target);
        let snared = power.mean_damage == 0.0 && self.statuses(target).any(|name| name == power.action.name);
        !snared && self.check_target(me, beside_it, power, target).is_ok()
    }

    /// The next attack of the best routine that works at `distance`, and the range at which all of that routine works.
    pub(super) fn next_attack(
        &self,
        me: CreatureId,
        target: CreatureId,
        style: Style,
        distance: Feet,
    ) -> Option<(&'a Power, Feet)> {
        let sheet = self.sheet(me);
        let open: smallvec::SmallVec<[&Power; 8]> =
            self.attacks(me, target, style).filter(|power| style.range(power) >= distance).collect();
        let rests = sheet.routines.iter().filter_map(|routine| self.rest_of(routine));
        let (routine, range) = style.best_of(rests, &open)?;
        Some((sheet.power(*routine.first()?), range))
    }
}

impl Style {
    /// The attacks among `open` of the best routine, or the best one alone, and the range at which they all work.
    fn best_of(self, routines: impl Iterator<Item = Routine>, open: &[&Power]) -> Option<(Routine, Feet)> {
        let alone = open.iter().map(|power| Routine::from_iter([power.id]));
        let valued = routines.chain(alone).filter_map(|routine| {
            let parts = || routine.iter().filter_map(|&id| open.iter().find(|power| power.id == id));
            let range = parts().map(|power| self.ideal_range(power)).min()?;
            Some((parts().map(|power| power.punch).sum::<f32>(), (parts().map(|power| power.id).collect(), range)))
        });
        // Of equals, the first is kept.
        valued.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, best)| best)
    }

    fn suits(self, power: &Power) -> bool {
        match self {
            Self::Melee => power.reach().is_some(),
            Self::Ranged => power.action.attack.is_some_and(|attack| attack.range.is_some()),
        }
    }

    fn range(self, power: &Power) -> Feet {
        match self {
            Self::Melee => power.reach().unwrap_or(0),
            Self::Ranged => power.range,
        }
    }

    fn ideal_range(self, power: &Power) -> Feet {
        self.range(power).min(power.normal_range().max(power.reach().unwrap_or(0)))
    }
}
