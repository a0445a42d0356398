//! What a mastered weapon does besides its damage.

use rules::{Circumstance, Mastery, ModifierKind};

use super::damage::{Blow, Wounds};
use crate::actor::Flag;
use crate::lasting::Origin;
use crate::task::Strike;
use crate::{CreatureId, Event, Moment, Power, Prompt, Referee};

impl Referee<'_, '_> {
    /// Follows the damage of a hit.
    #[inline(never)]
    pub(super) fn master(&mut self, hit: &Strike, power: &Power, mastery: Mastery) {
        let Strike { user, target, .. } = *hit;
        let leaves_a_mark = match mastery {
            Mastery::Sap => true,
            Mastery::Slow | Mastery::Vex => hit.dealt > 0,
            Mastery::Cleave if !hit.circumstances.contains(Circumstance::Melee) => return,
            Mastery::Cleave | Mastery::Graze | Mastery::Nick | Mastery::Push | Mastery::Topple => false,
        };
        if leaves_a_mark && self.fight.state.standing.contains(target) {
            self.tell_of_mastery(user, target, mastery);
            self.inflict(user, target, Origin::Mastery(mastery));
        } else if let Some(action) = power.follow_up {
            self.offer(user, Prompt::Triggered { moment: Moment::Mastered { action }, other: target });
        }
    }

    /// Nothing adds to the damage of a graze.
    #[inline(never)]
    pub(super) fn graze(&mut self, miss: &Strike, power: &Power) {
        let Strike { user, target, .. } = *miss;
        let modifier = power.action.mastery.and_then(|own| u16::try_from(own.modifier).ok()).filter(|&it| it > 0);
        let weapon = power.action.impacts.first().and_then(|hit| hit.damage.first());
        let Some((amount, weapon)) = modifier.zip(weapon) else { return };
        let mut wounds = Wounds::default();
        wounds.add(weapon.kind, amount);
        self.tell_of_mastery(user, target, Mastery::Graze);
        let melee = miss.circumstances.contains(Circumstance::Melee);
        let (properties, merciful) = (self.fight.properties(user, power), melee && self.fight.is(user, Flag::Merciful));
        self.wound(target, &wounds, Blow { properties, melee, merciful, ..Blow::plain(user) });
    }

    /// Ends the Sap and the Vex that an attack roll has used up.
    #[inline]
    pub(super) fn use_up_masteries(&mut self, user: CreatureId, target: CreatureId) {
        let bears = |who: CreatureId, kind: ModifierKind| self.fight.figure(who).borne.contains(kind);
        if bears(user, ModifierKind::Disadvantage) || bears(target, ModifierKind::Advantage) {
            self.end_where(|_, lasting| match lasting.origin {
                Origin::Mastery(Mastery::Sap) => lasting.bearer == user,
                Origin::Mastery(Mastery::Vex) => (lasting.source, lasting.bearer) == (user, target),
                _ => false,
            });
        }
    }

    pub(super) fn tell_of_mastery(&mut self, user: CreatureId, target: CreatureId, mastery: Mastery) {
        self.emit(|fight| Event::Mastered { creature: fight.name(user), target: fight.name(target), mastery });
    }
}
