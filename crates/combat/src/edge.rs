//! Advantage, disadvantage and the odds of a d20, for the referee and the tacticians alike.

use enumset::EnumSet;
use rules::{Circumstance, Condition, Exhaustion, Luck, Modifier, ModifierKind, Skill, Surprise, Test, vocabulary};
use serde::{Deserialize, Serialize};

use crate::actor::Flag;
use crate::influence::Influence;
use crate::{CreatureId, Fight};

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
        /// What it is saving against says so.
        Effect = "the effect itself",
        Unwieldy = "heavy weapon",
        TooWeak = "too weak for the weapon",
        Grappled = "grappled",
        Surprised = "surprised",
        Incapacitated = "incapacitated",
        Invisible = "invisible",
        Hidden = "hidden",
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

    pub(crate) fn favour(&mut self, reason: Reason, holds: bool) {
        if holds {
            self.advantage |= reason;
        }
    }

    pub(crate) fn hinder(&mut self, reason: Reason, holds: bool) {
        if holds {
            self.disadvantage |= reason;
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sway {
    For,
    Against,
}

/// What kind of d20 roll is being made, and what bears on it.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Trial {
    pub tests: EnumSet<Test>,
    pub circumstances: EnumSet<Circumstance>,
    /// The target of an attack, its maker, or whoever forces a save.
    pub other: Option<CreatureId>,
    /// The conditions that a failed save would bring.
    pub threatens: EnumSet<Condition>,
    pub luck: Option<Luck>,
}

impl Trial {
    #[inline]
    pub fn new(tests: impl Into<EnumSet<Test>>, circumstances: EnumSet<Circumstance>) -> Self {
        Self { tests: tests.into(), circumstances, ..Self::default() }
    }

    #[inline]
    pub fn attack(circumstances: EnumSet<Circumstance>, target: CreatureId) -> Self {
        Self { other: Some(target), ..Self::new(Test::Attack, circumstances) }
    }

    #[inline]
    pub fn being_attacked(circumstances: EnumSet<Circumstance>, attacker: CreatureId) -> Self {
        Self { other: Some(attacker), ..Self::new(Test::AttackAgainst, circumstances) }
    }
}

/// A d20 that has been rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct D20 {
    pub face: u8,
    pub discarded: Option<u8>,
    pub bonus: i8,
    pub extra: i16,
    /// The part of `extra` that was added or taken off once the roll had been seen.
    #[serde(default)]
    pub late: i16,
    pub edge: Edge,
}

impl D20 {
    pub fn total(self) -> i16 {
        i16::from(self.face) + i16::from(self.bonus) + self.extra
    }

    pub fn amend(&mut self, by: i16) {
        self.extra += by;
        self.late += by;
    }

    pub fn meets(self, dc: u16) -> bool {
        i32::from(self.total()) >= dc.into()
    }
}

const SWAYING: EnumSet<ModifierKind> =
    enumset::enum_set!(ModifierKind::Advantage | ModifierKind::Disadvantage | ModifierKind::Steadfast);

impl Influence<'_> {
    /// Which way it sways a roll, if it does.
    #[inline]
    fn sway(&self, trial: Trial) -> Option<Sway> {
        let (sway, on, when) = match *self.modifier {
            Modifier::Advantage { on, when } => (Sway::For, on, when),
            Modifier::Disadvantage { on, when } => (Sway::Against, on, when),
            Modifier::Steadfast(against) => return (!against.is_disjoint(trial.threatens)).then_some(Sway::For),
            _ => return None,
        };
        (!on.is_disjoint(trial.tests) && self.admits(when, trial.circumstances, trial.other)).then_some(sway)
    }
}

impl<'a> Fight<'a> {
    /// The modifiers on `who` that give advantage or disadvantage on such a roll.
    #[inline]
    pub(crate) fn swaying(&self, who: CreatureId, trial: Trial) -> impl Iterator<Item = (Sway, Influence<'a>)> {
        self.influences_of(who, SWAYING).filter_map(move |influence| Some((influence.sway(trial)?, influence)))
    }

    #[inline]
    pub(crate) fn sway(&self, edge: &mut Edge, who: CreatureId, trial: Trial) {
        if !(self.figure(who).summary.sways | self.digest.radiated.sways).is_disjoint(trial.tests) {
            self.sway_by_modifiers(edge, who, trial);
        }
    }

    #[inline(never)]
    fn sway_by_modifiers(&self, edge: &mut Edge, who: CreatureId, trial: Trial) {
        self.each_influence(who, SWAYING, |influence| {
            let sway = influence.sway(trial);
            edge.favour(Reason::Feature, sway == Some(Sway::For));
            edge.hinder(Reason::Feature, sway == Some(Sway::Against));
        });
    }

    /// The edge that a creature's own state gives a roll.
    #[inline(always)]
    pub(crate) fn edge(&self, who: CreatureId, trial: Trial) -> Edge {
        let (mut edge, tests) = (Edge::default(), trial.tests);
        self.sway(&mut edge, who, trial);
        edge.favour(Reason::Effect, trial.luck == Some(Luck::Advantage));
        edge.hinder(Reason::Effect, trial.luck == Some(Luck::Disadvantage));
        let exhaustion = self.actor(who).vitals.exhaustion;
        if exhaustion > 0 && self.rules().exhaustion == Exhaustion::Stages {
            edge.hinder(Reason::Exhausted, tests.contains(Test::Check) || exhaustion >= 3);
        }
        if tests.contains(Test::Initiative) {
            self.sway_initiative(&mut edge, who);
        }
        edge.favour(Reason::Dodging, tests.contains(Test::DexteritySave) && self.is(who, Flag::Dodging));
        if self.actor(who).conditions.is_empty() { edge } else { self.under_conditions(edge, who, trial) }
    }

    #[inline]
    fn sway_initiative(&self, edge: &mut Edge, who: CreatureId) {
        let rules = self.rules();
        edge.hinder(
            Reason::Surprised,
            rules.surprise == Surprise::HindersInitiative && self.is(who, Flag::BeganSurprised),
        );
        if rules.conditions_sway_initiative {
            edge.hinder(Reason::Incapacitated, self.has(who, Condition::Incapacitated));
            edge.favour(
                Reason::Invisible,
                self.has(who, Condition::Invisible) || self.sheet(who).is_always_invisible(),
            );
            edge.favour(Reason::Hidden, self.is(who, Flag::BeganHidden));
        }
    }

    /// What exhaustion takes off each of a creature's d20 tests.
    #[inline]
    pub(crate) fn fatigue(&self, who: CreatureId) -> u8 {
        match self.actor(who).vitals.exhaustion {
            levels @ 1.. if self.rules().exhaustion == Exhaustion::Penalties => levels.saturating_mul(2),
            _ => 0,
        }
    }

    fn under_conditions(&self, mut edge: Edge, who: CreatureId, Trial { tests, other, .. }: Trial) -> Edge {
        let among = |kinds: EnumSet<Test>, condition: Condition| !tests.is_disjoint(kinds) && self.has(who, condition);
        let fear_in_sight = || {
            let sources = self.sources_of(who, Condition::Frightened) & self.state.present;
            sources.iter().any(|source| self.has_line(self.space(who), self.space(source)))
        };
        edge.hinder(Reason::Prone, among(Test::Attack.into(), Condition::Prone));
        edge.hinder(Reason::Restrained, among(Test::Attack | Test::DexteritySave, Condition::Restrained));
        edge.hinder(Reason::Poisoned, among(Test::Attack | Test::Check, Condition::Poisoned));
        edge.hinder(Reason::Frightened, among(Test::Attack | Test::Check, Condition::Frightened) && fear_in_sight());
        let target = other.filter(|_| tests.contains(Test::Attack));
        edge.hinder(Reason::Grappled, target.is_some_and(|target| self.is_held_back_from(who, target)));
        edge
    }

    pub fn passive_perception(&self, who: CreatureId) -> i16 {
        let edge = self.edge(who, Trial::new(tests_of(Some(Skill::Perception)), self.own_circumstances(who)));
        let swing = 5 * (i16::from(edge.has_advantage()) - i16::from(edge.has_disadvantage()));
        10 + i16::from(self.sheet(who).creature.skill_bonus(Skill::Perception)) + swing
    }
}

/// The kinds of roll that a check with this skill, or else with plain Strength, belongs to.
pub(crate) fn tests_of(skill: Option<Skill>) -> EnumSet<Test> {
    match skill {
        Some(Skill::Perception) => Test::Check | Test::Perception,
        Some(Skill::Stealth) => Test::Check | Test::Stealth,
        Some(Skill::Athletics) | None => Test::Check | Test::StrengthCheck,
        _ => Test::Check.into(),
    }
}
