//! Which attack a monster makes next, and from where.

use rules::Feet;

use super::aiming::best;
use super::footwork::Way;
use crate::{Choice, CreatureId, Fight, Power};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Melee,
    Ranged,
}

impl<'a> Fight<'a> {
    /// The next step toward attacking `target` in this style this turn: the move, or the attack itself.
    pub(super) fn strike(&self, me: CreatureId, target: CreatureId, style: Style) -> Option<Choice> {
        let (goal, movement) = (self.space(target), self.movement_left());
        let distance = self.distance(me, target);
        let (power, ideal) = self.next_attack(me, target, style, 0)?;
        if let Some((way, _)) = self.way_to(me, goal, ideal, movement) {
            return Some(way.then(Choice::at(power.id, target)))
                .filter(|&choice| way != Way::Here || self.is_legal(choice));
        }
        // It cannot get as close as it would like, so it makes do with whatever goes furthest.
        let furthest = self.attacks(me, target, style).map(|power| style.range(power)).max()?;
        let (way, space) = self.way_to(me, goal, furthest, movement).filter(|_| furthest > ideal)?;
        let (power, _) = self.next_attack(me, target, style, distance.min(space.feet_to(goal)))?;
        Some(way.then(Choice::at(power.id, target)))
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
        let alone = open.iter().map(|&power| (power, style.ideal_range(power), power.punch));
        let together = sheet.routines.iter().filter_map(|routine| {
            let rest = self.rest_of(routine)?;
            let mut parts = rest.iter().filter_map(|&id| open.iter().copied().find(|power| power.id == id));
            let first = parts.next()?;
            Some(parts.fold((first, style.ideal_range(first), first.punch), |(first, range, punch), next| {
                (first, range.min(style.ideal_range(next)), punch + next.punch)
            }))
        });
        best(together.chain(alone), |&(_, _, punch)| punch).map(|(power, range, _)| (power, range))
    }
}

impl Style {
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
