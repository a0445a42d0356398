//! What a grapple or a shove needs, and what it takes to resist one.

use rules::{Ability, Condition, Limit, Skill, Wrestling};

use crate::legality::require;
use crate::referee::Peril;
use crate::{Choice, CreatureId, Fight, Refusal};

impl Fight<'_> {
    /// Whether `who` could grapple or shove so, if it had the time.
    pub(crate) fn check_wrestling(&self, who: CreatureId, choice: Choice) -> Result<(), Refusal> {
        let (other, condition) = match choice {
            Choice::Grapple(target) => (target, Some(Condition::Grappled)),
            Choice::Shove { target, prone } => (target, prone.then_some(Condition::Prone)),
            _ => return Err(Refusal::NotNow),
        };
        require(other != who && self.around(who).contains(other), Refusal::WrongTarget)?;
        require(!self.is_limited(who, Limit::Attacks), Refusal::CannotAttack)?;
        require(self.state.present.contains(who), Refusal::WrongTarget)?;
        require(self.size(other).steps_above(self.size(who)) <= 1, Refusal::TooLarge)?;
        require(!self.sources_of(who, Condition::Charmed).contains(other), Refusal::Charmed)?;
        require(condition.is_none_or(|condition| !self.is_immune_to(other, condition)), Refusal::WrongTarget)?;
        if condition == Some(Condition::Grappled) {
            require(!self.sheet(who).creature.hands_full && self.held_by(who).len() < 2, Refusal::NoFreeHand)?;
            require(!self.held_by(who).contains(other), Refusal::Pointless)?;
        }
        // Distance is checked last, so that a choice refused for it is sure to be legal after a walk.
        self.check_line(self.space(who), other, 5)
    }

    /// The same for one that is made as an opportunity attack on `mover`.
    pub(crate) fn check_parting_hold(&self, who: CreatureId, mover: CreatureId, choice: Choice) -> Result<(), Refusal> {
        let is_at_mover = matches!(choice, Choice::Grapple(target) | Choice::Shove { target, .. } if target == mover);
        require(is_at_mover && self.rules().wrestling == Wrestling::UnarmedStrike, Refusal::NotNow)?;
        require(self.has_reaction(who), Refusal::NoReaction)?;
        self.check_wrestling(who, choice)
    }

    /// The DC to resist a creature's grapple or shove, and to escape. There is none where they are contests.
    pub fn wrestling_dc(&self, who: CreatureId) -> Option<u8> {
        let is_a_save = self.rules().wrestling == Wrestling::UnarmedStrike;
        is_a_save.then(|| self.sheet(who).creature.wrestling_dc(self.weakness(who)))
    }

    /// Whichever of a Strength and a Dexterity save is likelier to keep a condition off `who`.
    pub(crate) fn wriggling_save(&self, who: CreatureId, dc: u8, threat: Option<Condition>) -> Peril {
        let [strength, dexterity] = [Ability::Strength, Ability::Dexterity].map(|ability| {
            let mut peril = Peril::new(ability, dc.into());
            peril.trial.threatens.extend(threat);
            let needed = i16::from(dc) - i16::from(self.save_bonus(who, ability));
            (self.edge(who, peril.trial).chance_of(needed), peril)
        });
        if dexterity.0 > strength.0 { dexterity.1 } else { strength.1 }
    }

    /// Whichever of Athletics and Acrobatics a creature is better at.
    pub(crate) fn wriggling_skill(&self, who: CreatureId) -> Option<Skill> {
        let creature = &self.sheet(who).creature;
        [Skill::Athletics, Skill::Acrobatics].into_iter().max_by_key(|&skill| creature.skill_bonus(skill))
    }

    /// Whether a grapple gives `who` disadvantage on attacks against `target`.
    #[inline]
    pub(crate) fn is_held_back_from(&self, who: CreatureId, target: CreatureId) -> bool {
        self.has(who, Condition::Grappled)
            && self.rules().grapple_hinders_attacks
            && !self.sources_of(who, Condition::Grappled).without(target).is_empty()
    }
}
