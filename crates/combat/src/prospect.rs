//! What an attack roll faces: its edge, and the defense that it has to meet.

use enumset::EnumSet;
use rules::{Ability, Circumstance, Condition, Heavy, Modifier, ModifierKind, Property, Size};

use crate::actor::Flag;
use crate::edge::Trial;
use crate::{Cover, CreatureId, CreatureSet, D20, Edge, Fight, Power, Reason, Rectangle};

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

impl Fight<'_> {
    /// What an attack would face, if `user` made it from the space `from` along a clear line.
    pub fn prospect(&self, user: CreatureId, from: Rectangle, power: &Power, target: CreatureId) -> Prospect {
        let distance = || from.feet_to(self.space(target));
        let mut circumstances = self.attack_circumstances(user, from, power, target);
        let melee = circumstances.contains(Circumstance::Melee);

        let mut edge = self.edge(user, Trial::attack(circumstances, target));
        self.sway(&mut edge, target, Trial::being_attacked(circumstances, user));
        let defender = self.actor(target);
        let is_in_plain_sight = self.is_plain_to_see(CreatureSet::only(user) | CreatureSet::only(target));
        let seen = is_in_plain_sight || self.perceives(target, user);
        if !is_in_plain_sight {
            edge.favour(Reason::UnseenAttacker, !seen && !self.has(target, Condition::Unconscious));
            edge.hinder(Reason::UnseenTarget, !self.perceives(user, target));
        }
        if !defender.conditions.is_empty() {
            let prone = self.has(target, Condition::Prone);
            edge.favour(Reason::TargetProne, prone && distance() <= 5);
            edge.hinder(Reason::TargetProne, prone && distance() > 5);
            edge.favour(Reason::TargetRestrained, self.has(target, Condition::Restrained));
            edge.favour(Reason::TargetHelpless, self.has_any(target, Condition::HELPLESS));
        }
        if !defender.distracted_by.is_empty() {
            edge.favour(Reason::Helped, !(defender.distracted_by & self.allies(user)).without(user).is_empty());
        }
        edge.hinder(Reason::TargetDodging, seen && defender.flags.contains(Flag::Dodging));
        if !melee {
            let beside = self.beside(self.state.able & self.foes(user), from);
            edge.hinder(Reason::FoeTooClose, beside.iter().any(|foe| self.perceives(foe, user)));
            edge.hinder(Reason::LongRange, distance() > power.normal_range());
        }
        edge.hinder(Reason::FoeTooClose, power.properties.contains(Property::Unwieldy) && distance() <= 5);
        if power.properties.contains(Property::Heavy) {
            edge.disadvantage.extend(self.burden(user, power));
        }
        let is_untouchable = self.is_under(target, ModifierKind::Untouchable) && self.state.able.contains(target);
        if is_untouchable || power.properties.contains(Property::NoAdvantage) {
            edge.advantage.clear();
        }

        if edge.has_advantage() || (circumstances.contains(Circumstance::AllyBesideTarget) && !edge.has_disadvantage())
        {
            circumstances |= Circumstance::Opening;
        }
        if edge.has_advantage() {
            circumstances |= Circumstance::Advantage;
        }
        let weakness = if circumstances.contains(Circumstance::Strength) { self.weakness(user) } else { 0 };
        let bonus = power.action.attack.and_then(|attack| attack.bonus).unwrap_or(0);
        let bonus = bonus.saturating_sub_unsigned(weakness.saturating_add(self.fatigue(user)));
        Prospect { bonus, edge, circumstances, defense: self.defense(user, from, power, target, circumstances) }
    }

    #[inline(always)]
    pub(crate) fn defense(
        &self,
        user: CreatureId,
        from: Rectangle,
        power: &Power,
        target: CreatureId,
        circumstances: EnumSet<Circumstance>,
    ) -> Defense {
        let cover = if power.properties.contains(Property::Conjured) { Cover::None } else { self.cover(from, target) };
        let mut defense = Defense {
            armor_class: self.actor(target).armor_class.saturating_add(cover.bonus()),
            cover,
            critical_from: 20,
            defenceless: self.has_any(target, Condition::DEFENCELESS) && from.feet_to(self.space(target)) <= 5,
        };
        self.each_influence(user, ModifierKind::CriticalFrom | ModifierKind::Criticals, |influence| {
            match *influence.modifier {
                Modifier::CriticalFrom(face) if circumstances.contains(Circumstance::Weapon) => {
                    defense.critical_from = defense.critical_from.min(face);
                }
                Modifier::Criticals(when) => defense.defenceless |= when.admits(circumstances),
                _ => {}
            }
        });
        defense
    }

    /// Why a heavy weapon gives its user disadvantage, if it does.
    #[inline]
    pub(crate) fn burden(&self, user: CreatureId, power: &Power) -> Option<Reason> {
        match self.rules().heavy {
            Heavy::HindersTheSmall => (self.size(user) <= Size::Small).then_some(Reason::Unwieldy),
            Heavy::NeedsScore(least) => {
                let scores = &self.sheet(user).creature.scores;
                let score = match power.reach() {
                    Some(_) => scores.score(Ability::Strength).saturating_sub(self.actor(user).vitals.sapped),
                    None => scores.score(Ability::Dexterity),
                };
                (score < least).then_some(Reason::TooWeak)
            }
        }
    }
}
