//! What hits with mastered weapons leave on their targets, and whom their follow-ups can be aimed at.

use std::sync::LazyLock;

use rules::{Circumstance, Condition, Duration, Gate, Mastery, Modifier, Status, Test};

use crate::lasting::Origin;
use crate::{CreatureId, Fight, Power};

const SLOWED_BY: i16 = 10;

/// Each mastery's status, in their order. Most leave none.
static STATUSES: LazyLock<Vec<Status>> = LazyLock::new(|| {
    let with = |modifier, lasts| Status { modifiers: vec![modifier], lasts, ..Status::default() };
    let each = Mastery::ALL.iter().map(|mastery| match mastery {
        Mastery::Sap => {
            with(Modifier::Disadvantage { on: Test::Attack.into(), when: Gate::default() }, Duration::Rounds(1))
        }
        Mastery::Slow => with(Modifier::Speed(-SLOWED_BY), Duration::Rounds(1)),
        Mastery::Vex => {
            let opening =
                Modifier::Advantage { on: Test::AttackAgainst.into(), when: Gate::when(Circumstance::Source) };
            // Each attacker has their own.
            Status { stacks: 1, ..with(opening, Duration::EndOfUsersNextTurn) }
        }
        Mastery::Cleave | Mastery::Graze | Mastery::Nick | Mastery::Push | Mastery::Topple => Status::default(),
    });
    each.collect()
});

pub(crate) fn status(mastery: Mastery) -> &'static Status {
    &STATUSES[mastery as usize]
}

impl Fight<'_> {
    /// Whether Vex gives `user` advantage on its next attack against `target`.
    #[inline]
    pub(crate) fn has_vexed(&self, user: CreatureId, target: CreatureId) -> bool {
        self.borne_by(target).any(|lasting| (lasting.origin, lasting.source) == (Origin::Mastery(Mastery::Vex), user))
    }

    /// Whether a follow-up could do anything, now that `who` has hit `struck`.
    pub(crate) fn can_follow_up(&self, who: CreatureId, power: &Power, struck: CreatureId) -> bool {
        let is_there = (self.state.present & self.state.standing).contains(struck);
        match power.follows_by {
            Some(Mastery::Cleave) => !self.state.turn.cleaved.contains(who),
            Some(Mastery::Topple) => {
                is_there && !self.has(struck, Condition::Prone) && !self.is_immune_to(struck, Condition::Prone)
            }
            _ => is_there && self.can_affect(who, power, struck),
        }
    }

    /// Whether Cleave could go on from one creature to another.
    pub(crate) fn cleaves_on_to(&self, struck: CreatureId, next: CreatureId) -> bool {
        next != struck && self.state.standing.contains(next) && self.distance(struck, next) <= 5
    }
}
