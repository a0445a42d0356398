//! Abilities that a creature is immune to once it has saved against them, such as Frightful Presence.

use serde::{Deserialize, Serialize};

use crate::{ActionId, CreatureId, CreatureSet, Fight, Power};

/// Those who have shaken off one ability of one creature's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Immunity {
    user: CreatureId,
    action: ActionId,
    inured: CreatureSet,
}

impl Fight<'_> {
    /// Those who are now immune to a power of `user`'s.
    pub(crate) fn inured_to(&self, user: CreatureId, power: &Power) -> CreatureSet {
        self.immunity(user, power).map_or(CreatureSet::EMPTY, |place| self.state.immunities[place].inured)
    }

    pub(crate) fn inure(&mut self, who: CreatureId, user: CreatureId, power: &Power) {
        match self.immunity(user, power) {
            Some(place) => self.state.immunities[place].inured.insert(who),
            None => self.state.immunities.push(Immunity { user, action: power.id, inured: CreatureSet::only(who) }),
        }
    }

    /// The modes of an ability, such as its legendary use, count as one.
    fn immunity(&self, user: CreatureId, power: &Power) -> Option<usize> {
        let is_a_mode = |action: ActionId| {
            let other = self.sheet_with(user, action).find(action);
            other.is_some_and(|other| other.action.base_name() == power.action.base_name())
        };
        self.state.immunities.iter().position(|it| it.user == user && (it.action == power.id || is_a_mode(it.action)))
    }
}
