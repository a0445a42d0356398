//! Advantage, disadvantage and the odds of a d20, for the referee and the tacticians alike.

use enumset::EnumSet;
use rules::{Circumstance, Condition, Cost, Feet, Modifier, Property, Skill, Test, vocabulary};
use serde::{Deserialize, Serialize};

use crate::influence::Influence;
use crate::sheet::tests_of;
use crate::state::Flag;
use crate::{Cover, CreatureId, Fight, Power, Rectangle};

vocabulary! {
    /// A rule that gives advantage or disadvantage.
    Reason as "reason" {
        /// A trait or a status, which the event names.
        Feature = "feature",
        UnseenAttacker = "unseen attacker",
        UnseenTarget = "unseen target",
        LongRange = "long range",
        FoeTooClose = "foe too close",
        Helped = "helped",
        Dodging = "dodging",
        TargetDodging = "target dodging",
        TargetProne = "target prone",
        TargetRestrained = "target restrained",
        TargetHelpless = "target helpless",
        Prone = "prone",
        Restrained = "restrained",
        Poisoned = "poisoned",
        Frightened = "frightened",
        Exhausted = "exhausted",
    }
}

/// The reasons for and against a roll. Any of each cancel, however many there are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edge {
    pub advantage: EnumSet<Reason>,
    pub disadvantage: EnumSet<Reason>,
}

impl Edge {
    pub fn has_advantage(self) -> bool {
        !self.advantage.is_empty() && self.disadvantage.is_empty()
    }

    pub fn has_disadvantage(self) -> bool {
        self.advantage.is_empty() && !self.disadvantage.is_empty()
    }

    /// The chance that the die that counts shows `face` or more.
    pub fn chance_of(self, face: i16) -> f32 {
        let plain = f32::from((21 - face).clamp(0, 20)) / 20.0;
        match (self.has_advantage(), self.has_disadvantage()) {
            (true, _) => 1.0 - (1.0 - plain) * (1.0 - plain),
            (_, true) => plain * plain,
            _ => plain,
        }
    }

    fn favour(&mut self, reason: Reason, holds: bool) {
        if holds {
            self.advantage |= reason;
        }
    }

    fn hinder(&mut self, reason: Reason, holds: bool) {
        if holds {
            self.disadvantage |= reason;
        }
    }

    fn sway(&mut self, influences: impl Iterator<Item = Sway>) {
        influences.for_each(|sway| {
            self.favour(Reason::Feature, sway == Sway::For);
            self.hinder(Reason::Feature, sway == Sway::Against);
        });
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sway {
    For,
    Against,
}

/// A d20 that has been rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct D20 {
    pub face: u8,
    pub discarded: Option<u8>,
    pub bonus: i8,
    pub extra: i16,
    pub edge: Edge,
}

impl D20 {
    pub fn total(self) -> i16 {
        i16::from(self.face) + i16::from(self.bonus) + self.extra
    }
}

/// Everything that bears on one attack roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Prospect {
    pub bonus: i8,
    pub edge: Edge,
    pub circumstances: EnumSet<Circumstance>,
    pub defense: Defense,
}

/// What an attack roll has to meet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Defense {
    /// With cover counted.
    pub armor_class: u8,
    pub cover: Cover,
    /// From this face up, the attack hits whatever the total, and is a critical hit.
    pub critical_from: u8,
    /// Any hit is a critical hit.
    pub defenceless: bool,
}

impl Defense {
    pub(crate) fn is_hit_by(self, roll: D20) -> bool {
        roll.face >= self.critical_from || (roll.face > 1 && roll.total() >= self.armor_class.into())
    }
}

impl Prospect {
    /// The chance to hit, before dice such as Bless's.
    pub fn hit_chance(&self) -> f32 {
        let needed = i16::from(self.defense.armor_class) - i16::from(self.bonus);
        self.edge.chance_of(needed.min(self.defense.critical_from.into()).max(2))
    }

    pub fn critical_chance(&self) -> f32 {
        if self.defense.defenceless {
            self.hit_chance()
        } else {
            self.edge.chance_of(self.defense.critical_from.into())
        }
    }
}

impl<'a> Fight<'a> {
    /// The modifiers on `who` that give advantage or disadvantage on such a roll.
    #[inline]
    pub(crate) fn swaying(
        &self,
        who: CreatureId,
        tests: EnumSet<Test>,
        circumstances: EnumSet<Circumstance>,
    ) -> impl Iterator<Item = (Sway, Influence<'a>)> {
        self.influences(who).filter_map(move |influence| {
            let (sway, on, when) = match *influence.modifier {
                Modifier::Advantage { on, when } => (Sway::For, on, when),
                Modifier::Disadvantage { on, when } => (Sway::Against, on, when),
                _ => return None,
            };
            (!on.is_disjoint(tests) && when.admits(circumstances)).then_some((sway, influence))
        })
    }

    /// The circumstances of any roll by `who`.
    pub(crate) fn own_circumstances(&self, who: CreatureId) -> EnumSet<Circumstance> {
        holding([
            (Circumstance::Sunlight, self.arena.sunlit),
            (Circumstance::Bloodied, self.hit_points(who) <= self.maximum(who) / 2),
        ])
    }

    /// The edge that a creature's own state gives a roll of these kinds.
    pub(crate) fn edge(&self, who: CreatureId, tests: EnumSet<Test>, circumstances: EnumSet<Circumstance>) -> Edge {
        let mut edge = Edge::default();
        edge.sway(self.swaying(who, tests, circumstances).map(|(sway, _)| sway));
        let exhaustion = self.actor(who).vitals.exhaustion;
        edge.hinder(Reason::Exhausted, exhaustion >= if tests.contains(Test::Check) { 1 } else { 3 });
        edge.favour(Reason::Dodging, tests.contains(Test::DexteritySave) && self.is(who, Flag::Dodging));
        if self.actor(who).conditions.is_empty() {
            return edge;
        }
        let among = |kinds: EnumSet<Test>, condition: Condition| !tests.is_disjoint(kinds) && self.has(who, condition);
        let fear_in_sight = || {
            let sources = self.sources_of(who, Condition::Frightened) & self.state.present;
            sources.iter().any(|source| self.field().has_line(self.space(who), self.space(source)))
        };
        edge.hinder(Reason::Prone, among(Test::Attack.into(), Condition::Prone));
        edge.hinder(Reason::Restrained, among(Test::Attack | Test::DexteritySave, Condition::Restrained));
        edge.hinder(Reason::Poisoned, among(Test::Attack | Test::Check, Condition::Poisoned));
        edge.hinder(Reason::Frightened, among(Test::Attack | Test::Check, Condition::Frightened) && fear_in_sight());
        edge
    }

    pub fn passive_perception(&self, who: CreatureId) -> i16 {
        let edge = self.edge(who, tests_of(Skill::Perception), self.own_circumstances(who));
        let swing = 5 * (i16::from(edge.has_advantage()) - i16::from(edge.has_disadvantage()));
        10 + i16::from(self.sheet(who).creature.skill_bonus(Skill::Perception)) + swing
    }

    /// The circumstances of `user` acting on `target`, apart from those of an attack roll.
    pub(crate) fn circumstances(&self, user: CreatureId, target: CreatureId) -> EnumSet<Circumstance> {
        self.own_circumstances(user)
            | holding([
                (Circumstance::TargetSurprised, self.state.round <= 1 && self.is(target, Flag::BeganSurprised)),
                (Circumstance::TargetWounded, self.hit_points(target) < self.maximum(target)),
                (Circumstance::TargetProne, self.has(target, Condition::Prone)),
                (Circumstance::TargetHeld, self.sources_of(target, Condition::Grappled).contains(user)),
                (Circumstance::TargetInMetal, self.sheet(target).creature.metal_armor),
            ])
    }

    /// What an attack would face, if `user` made it from the space `from` along a clear line.
    pub fn prospect(&self, user: CreatureId, from: Rectangle, power: &Power, target: CreatureId) -> Prospect {
        let attack = power.action.attack.unwrap_or_default();
        let (space, properties) = (self.space(target), power.properties);
        let distance = from.feet_to(space);
        let conjured = properties.contains(Property::Conjured);
        let melee = conjured || attack.reach.is_some_and(|reach| distance <= reach);
        let weapon = !properties.contains(Property::Spell);
        let ally_beside =
            || (self.state.able & self.allies(user)).without(user).iter().any(|ally| self.is_near(space, ally, 5));
        let charged = |feet: Feet| {
            let start = Rectangle::at(self.state.turn.start, from.width);
            let follows_up = power.action.cost == Cost::BonusAction;
            self.state.turn.who == user
                && (follows_up || self.state.turn.begun.len() <= 1)
                && start.feet_to(space) >= distance + feet
        };
        let mut circumstances = self.circumstances(user, target)
            | holding([
                (Circumstance::Melee, melee),
                (Circumstance::Ranged, !melee),
                (Circumstance::Weapon, weapon),
                (
                    Circumstance::FinesseOrRangedWeapon,
                    weapon && (properties.contains(Property::Finesse) || attack.reach.is_none()),
                ),
                (Circumstance::TwoHanded, properties.contains(Property::TwoHanded)),
                (Circumstance::AllyBesideTarget, ally_beside()),
                (Circumstance::Charging, attack.charge.is_some_and(charged)),
            ]);

        let mut edge = self.edge(user, Test::Attack.into(), circumstances);
        edge.sway(self.swaying(target, Test::AttackAgainst.into(), circumstances).map(|(sway, _)| sway));
        let seen = self.perceives(target, user);
        let crowded = || {
            (self.state.able & self.foes(user))
                .iter()
                .any(|foe| self.is_near(from, foe, 5) && self.perceives(foe, user))
        };
        let prone = self.has(target, Condition::Prone);
        edge.favour(Reason::UnseenAttacker, !seen && !self.has(target, Condition::Unconscious));
        edge.favour(Reason::Helped, !(self.actor(target).distracted_by & self.allies(user)).without(user).is_empty());
        edge.favour(Reason::TargetProne, prone && distance <= 5);
        edge.favour(Reason::TargetRestrained, self.has(target, Condition::Restrained));
        edge.favour(Reason::TargetHelpless, self.has_any(target, Condition::HELPLESS));
        edge.hinder(Reason::UnseenTarget, !self.perceives(user, target));
        edge.hinder(Reason::TargetProne, prone && distance > 5);
        edge.hinder(Reason::TargetDodging, seen && self.is(target, Flag::Dodging));
        edge.hinder(Reason::LongRange, !melee && distance > power.normal_range());
        edge.hinder(Reason::FoeTooClose, !melee && crowded());

        if edge.has_advantage() || (circumstances.contains(Circumstance::AllyBesideTarget) && !edge.has_disadvantage())
        {
            circumstances |= Circumstance::Opening;
        }
        Prospect {
            bonus: attack.bonus.unwrap_or(0),
            edge,
            circumstances,
            defense: self.defense(user, from, power, target),
        }
    }

    pub(crate) fn defense(&self, user: CreatureId, from: Rectangle, power: &Power, target: CreatureId) -> Defense {
        let cover = if power.properties.contains(Property::Conjured) { Cover::None } else { self.cover(from, target) };
        let improved = self.influences(user).filter_map(|influence| match *influence.modifier {
            Modifier::CriticalFrom(face) if !power.properties.contains(Property::Spell) => Some(face),
            _ => None,
        });
        Defense {
            armor_class: self.actor(target).armor_class.saturating_add(cover.bonus()),
            cover,
            critical_from: improved.fold(20, u8::min),
            defenceless: self.has_any(target, Condition::DEFENCELESS) && from.feet_to(self.space(target)) <= 5,
        }
    }
}

/// The circumstances that hold.
#[inline]
pub(crate) fn holding<const N: usize>(facts: [(Circumstance, bool); N]) -> EnumSet<Circumstance> {
    facts.into_iter().fold(EnumSet::empty(), |all, (circumstance, holds)| if holds { all | circumstance } else { all })
}
