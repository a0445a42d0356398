//! Working out which of the circumstances that content can name hold.

use enumset::{EnumSet, enum_set};
use rules::{Circumstance, Condition, Cost, CreatureType, Feet, Gate, Nature, Property};

use crate::actor::Flag;
use crate::task::Task;
use crate::{CreatureId, Fight, Power, Rectangle};

/// Facts about the user alone.
const OF_USER: EnumSet<Circumstance> = enum_set!(
    Circumstance::Bloodied
        | Circumstance::Sunlight
        | Circumstance::FirstRound
        | Circumstance::AfterAttack
        | Circumstance::AfterFelling
        | Circumstance::AfterHitOnBloodied
        | Circumstance::AfterSurge
        | Circumstance::OffTurn
        | Circumstance::AfterHittingMark
        | Circumstance::Reckless
        | Circumstance::Unmoved
        | Circumstance::Holding
        | Circumstance::Full
        | Circumstance::Otherworldly
);
/// Facts about the user and one target, with no roll between them.
pub(crate) const OF_TARGET: EnumSet<Circumstance> = enum_set!(
    Circumstance::TargetSurprised
        | Circumstance::TargetWounded
        | Circumstance::TargetBloodied
        | Circumstance::TargetProne
        | Circumstance::TargetHeld
        | Circumstance::TargetInMetal
        | Circumstance::AfterHit
        | Circumstance::AfterMiss
        | Circumstance::TargetAttacked
        | Circumstance::TargetCharmed
        | Circumstance::TargetSees
        | Circumstance::TargetHears
        | Circumstance::TargetUnready
        | Circumstance::TargetLarge
        | Circumstance::TargetIsUser
        | Circumstance::TargetHoldsIt
        | Circumstance::TargetAtMercy
);
const OTHERWORLDLY: EnumSet<CreatureType> = enum_set!(
    CreatureType::Aberration
        | CreatureType::Celestial
        | CreatureType::Elemental
        | CreatureType::Fey
        | CreatureType::Fiend
        | CreatureType::Undead
);

impl Fight<'_> {
    /// The circumstances that something on these two depends on. No others are worked out.
    #[inline]
    fn asked(&self, user: CreatureId, target: CreatureId) -> EnumSet<Circumstance> {
        self.figure(user).summary.asks | self.figure(target).summary.asks | self.digest.radiated.asks
    }

    #[inline]
    fn holding_among(
        &self,
        asked: EnumSet<Circumstance>,
        user: CreatureId,
        target: CreatureId,
    ) -> EnumSet<Circumstance> {
        let mut holding = EnumSet::empty();
        for circumstance in asked {
            if self.holds(circumstance, user, target) {
                holding |= circumstance;
            }
        }
        holding
    }

    fn holds(&self, circumstance: Circumstance, user: CreatureId, target: CreatureId) -> bool {
        let turn = &self.state.turn;
        match circumstance {
            Circumstance::Bloodied => self.is_bloodied(user),
            Circumstance::TargetBloodied => self.is_bloodied(target),
            Circumstance::Sunlight => self.arena.sunlit,
            Circumstance::FirstRound => self.state.round <= 1,
            Circumstance::AfterAttack => turn.is_of(user) && turn.took_attack_action,
            Circumstance::AfterFelling => turn.is_of(user) && turn.felled,
            Circumstance::AfterHitOnBloodied => turn
                .latest
                .is_some_and(|it| it.hit && it.user == user && it.circumstances.contains(Circumstance::TargetBloodied)),
            Circumstance::Unmoved => turn.who != user || turn.moved == 0,
            Circumstance::Holding => !self.fastened_on(user).is_empty(),
            Circumstance::Full => self.digest.enclosed.iter().any(|inside| self.swallower(inside) == Some(user)),
            Circumstance::Otherworldly => OTHERWORLDLY.contains(self.sheet(user).creature.kind),
            Circumstance::TargetSurprised => self.state.round <= 1 && self.is(target, Flag::BeganSurprised),
            Circumstance::TargetWounded => self.hit_points(target) < self.maximum(target),
            Circumstance::TargetProne => self.has(target, Condition::Prone),
            Circumstance::TargetHeld => self.fastened_on(user).contains(target),
            Circumstance::TargetHoldsIt => self.held_by(target).contains(user),
            Circumstance::TargetAtMercy => {
                self.has_any(target, Condition::Incapacitated | Condition::Restrained)
                    || self.holds(Circumstance::TargetHeld, user, target)
                    || self.holds(Circumstance::TargetCharmed, user, target)
            }
            Circumstance::TargetInMetal => self.sheet(target).creature.metal_armor,
            Circumstance::AfterHit => turn.latest.is_some_and(|it| it.hit && (it.user, it.target) == (user, target)),
            Circumstance::AfterMiss => turn.latest.is_some_and(|it| !it.hit && (it.user, it.target) == (user, target)),
            Circumstance::AfterHittingMark => turn.latest.is_some_and(|it| {
                let mut marks = self.influences_of(it.target, rules::ModifierKind::Marked);
                it.hit && it.user == user && marks.any(|mark| mark.source == user)
            }),
            Circumstance::Reckless => self.is_reckless(user),
            Circumstance::TargetAttacked => turn.is_of(user) && turn.attacked.contains(target),
            Circumstance::TargetCharmed => self.sources_of(target, Condition::Charmed).contains(user),
            Circumstance::TargetSees => self.sees(target, user),
            Circumstance::TargetHears => {
                !self.has(target, Condition::Deafened)
                    && [user, target].iter().all(|&who| !self.is_in_zone(self.space(who), Nature::Silent))
            }
            Circumstance::TargetLarge => self.size(target) >= rules::Size::Large,
            Circumstance::TargetIsUser => target == user,
            Circumstance::OffTurn => !turn.is_of(user),
            Circumstance::AfterSurge => turn.is_of(user) && turn.surged,
            Circumstance::TargetUnready => !self.is(target, Flag::HasHadTurn),
            // The rest are facts of a roll, and are added as it is made.
            _ => false,
        }
    }

    fn is_reckless(&self, who: CreatureId) -> bool {
        self.influences_of(who, rules::ModifierKind::Advantage).any(|influence| {
            let exposes = matches!(*influence.modifier, rules::Modifier::Advantage { on, .. } if on.contains(rules::Test::AttackAgainst));
            exposes && influence.source == who
        })
    }

    /// The circumstances of any roll by `who`.
    #[inline]
    pub(crate) fn own_circumstances(&self, who: CreatureId) -> EnumSet<Circumstance> {
        self.holding_among(self.asked(who, who) & OF_USER, who, who)
    }

    /// The circumstances of `user` acting on `target`, apart from those of an attack roll.
    #[inline]
    pub(crate) fn circumstances(&self, user: CreatureId, target: CreatureId) -> EnumSet<Circumstance> {
        self.holding_among(self.asked(user, target) & (OF_USER | OF_TARGET), user, target)
    }

    /// The circumstances of an attack from the space `from`, short of those that follow from its advantage.
    #[inline]
    pub(crate) fn attack_circumstances(
        &self,
        user: CreatureId,
        from: Rectangle,
        power: &Power,
        target: CreatureId,
    ) -> EnumSet<Circumstance> {
        let (attack, properties) = (power.action.attack.unwrap_or_default(), power.properties);
        let (space, turn, asked) = (self.space(target), &self.state.turn, self.asked(user, target));
        let melee = properties.contains(Property::Conjured)
            || attack.reach.is_some_and(|reach| attack.range.is_none() || from.feet_to(space) <= reach);
        let manner = if melee { Circumstance::Melee } else { Circumstance::Ranged };
        if asked.is_empty() && attack.charge.is_none() {
            return power.shortcuts.facts | manner;
        }
        let ally_beside = || {
            let allies = (self.state.able & self.state.present & self.allies(user)).without(user);
            !self.beside(allies, space).is_empty()
        };
        let charged = |feet: Feet| {
            let follows_up = power.action.cost == Cost::BonusAction;
            turn.who == user
                && (follows_up || turn.begun.len() <= 1)
                && Rectangle::at(turn.start, from.width).feet_to(space) >= from.feet_to(space).saturating_add(feet)
        };
        let is_leaving = || {
            let walks = |task: &Task| matches!(task, Task::Walk(walk) if walk.offered.contains(user));
            turn.who != user && self.state.stack.iter().any(walks)
        };
        let is_plain_metal =
            || properties.contains(Property::Metal) && !self.properties(user, power).contains(Property::Magical);
        let asks_for_allies = !asked.is_disjoint(Circumstance::AllyBesideTarget | Circumstance::Opening);
        let mut facts =
            power.shortcuts.facts | manner | self.holding_among(asked & (OF_USER | OF_TARGET), user, target);
        if asks_for_allies && ally_beside() {
            facts |= Circumstance::AllyBesideTarget;
        }
        if !asked.is_disjoint(Circumstance::PlainMetal | Circumstance::Opportunity) || attack.charge.is_some() {
            facts |= holding([
                (Circumstance::PlainMetal, asked.contains(Circumstance::PlainMetal) && is_plain_metal()),
                (Circumstance::Opportunity, asked.contains(Circumstance::Opportunity) && is_leaving()),
                (Circumstance::Charging, attack.charge.is_some_and(charged)),
            ]);
        }
        facts
    }

    /// Whether what a gate asks of the user alone holds.
    #[inline]
    pub(crate) fn admits_user(&self, gate: Gate, user: CreatureId) -> bool {
        self.admits_among(gate, OF_USER, user, user)
    }

    /// Whether what a gate asks of one target holds.
    #[inline]
    pub(crate) fn admits_target(&self, gate: Gate, user: CreatureId, target: CreatureId) -> bool {
        self.admits_among(gate, OF_TARGET, user, target)
    }

    #[inline]
    fn admits_among(&self, gate: Gate, among: EnumSet<Circumstance>, user: CreatureId, target: CreatureId) -> bool {
        let part = Gate { all: gate.all & among, none: gate.none & among };
        part.asks().is_empty() || part.admits(self.holding_among(part.asks(), user, target))
    }

    /// Whether a triggered action's gate holds, with the facts of the attack that set it off.
    pub(crate) fn admits_answer(&self, gate: Gate, who: CreatureId, other: CreatureId) -> bool {
        let attack = self.state.turn.latest.map_or(EnumSet::empty(), |swing| swing.circumstances);
        gate.admits(self.holding_among(gate.asks(), who, other) | (attack - OF_USER - OF_TARGET))
    }
}

/// A gate without what it asks of the target.
pub(crate) fn apart_from_target(gate: Gate) -> Gate {
    Gate { all: gate.all - OF_TARGET, none: gate.none - OF_TARGET }
}

/// The circumstances that hold.
#[inline]
pub(crate) fn holding<const N: usize>(facts: [(Circumstance, bool); N]) -> EnumSet<Circumstance> {
    facts.into_iter().fold(EnumSet::empty(), |all, (circumstance, holds)| if holds { all | circumstance } else { all })
}
