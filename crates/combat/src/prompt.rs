//! What a creature may do outside its turn.

use rules::{Cost, Feet, Modifier, Property, Trigger};

use crate::legality::{require, within};
use crate::state::Flag;
use crate::{Aim, CreatureId, CreatureSet, Fight, Moment, Power, Prompt, Readied, Refusal};

impl<'a> Fight<'a> {
    pub(crate) fn check_answer(&self, who: CreatureId, prompt: Prompt, power: &Power, aim: Aim) -> Result<(), Refusal> {
        let here = self.space(who);
        let reaction = || require(self.has_reaction(who), Refusal::NoReaction);
        let single_attack = |target: CreatureId| {
            require(power.is_attack() && aim == Aim::at(target), Refusal::NotNow)?;
            self.check_supply(who, power)?;
            self.check_target(who, here, power, target)
        };
        match prompt {
            Prompt::Opportunity(mover) => {
                reaction().and(single_attack(mover))?;
                within(self.distance(who, mover), power.reach().ok_or(Refusal::NotNow)?)
            }
            Prompt::Readied(foe) => {
                reaction()?;
                require(self.state.standing.contains(foe) && self.sees(who, foe), Refusal::Unseen)?;
                match self.actor(who).readied {
                    Some(Readied::Attack) => single_attack(foe),
                    Some(Readied::Action(held)) if held == power.id => {
                        self.check_aim(who, here, power, aim)?;
                        require(self.caught(who, here, power, aim).contains(foe), Refusal::WrongTarget)
                    }
                    _ => Err(Refusal::NotNow),
                }
            }
            Prompt::Triggered { moment, other } => {
                require(self.answers(who, power, moment, other), Refusal::NotNow)?;
                require(aim == self.aim_at(who, power, other), Refusal::WrongAim)?;
                match power.action.cost {
                    Cost::Reaction => reaction(),
                    _ if !self.state.able.contains(who) => Err(Refusal::NotNow),
                    Cost::Free => Ok(()),
                    Cost::BonusAction => {
                        require(self.state.turn.is_of(who) && self.state.turn.bonus_action, Refusal::NoBonusAction)
                    }
                    _ => Err(Refusal::NotNow),
                }
            }
            Prompt::Legendary => {
                let Cost::Legendary(cost) = power.action.cost else { return Err(Refusal::NotNow) };
                let left = self.sheet(who).creature.legendary_actions.saturating_sub(self.actor(who).legendary_spent);
                require(cost <= left, Refusal::NoLegendaryActions)?;
                require(self.state.able.contains(who) && !self.is(who, Flag::Surprised), Refusal::NotNow)?;
                self.check_supply(who, power).and(self.check_aim(who, here, power, aim))
            }
        }
    }

    /// The legal ways to take up a prompt, each aimed in the plain way.
    pub(crate) fn answers_to(&self, who: CreatureId, prompt: Prompt) -> impl Iterator<Item = (&'a Power, Aim)> {
        let others = match prompt {
            Prompt::Opportunity(other) | Prompt::Readied(other) | Prompt::Triggered { other, .. } => {
                CreatureSet::only(other)
            }
            Prompt::Legendary => self.foes(who),
        };
        let powers = self.sheet(who).powers().iter();
        powers
            .filter(move |power| power.action.trigger.is_some() == matches!(prompt, Prompt::Triggered { .. }))
            .flat_map(move |power| others.iter().map(move |other| (power, self.aim_at(who, power, other))))
            .filter(move |&(power, aim)| self.check_answer(who, prompt, power, aim).is_ok())
    }

    /// Whether a power's trigger answers a moment that involves `other`, and the power is there to be used.
    pub(crate) fn answers(&self, who: CreatureId, power: &Power, moment: Moment, other: CreatureId) -> bool {
        let near = |feet: Feet| self.is_near(self.space(who), other, feet);
        let sees_enough = || !power.properties.contains(Property::NeedsSight) || self.sees(who, other);
        let fits = match (power.action.trigger, moment) {
            (Some(Trigger::Hit), Moment::AboutToBeHit { .. }) => sees_enough(),
            (Some(Trigger::Hit), Moment::MissileAimed { .. }) => {
                let mut statuses = power.action.impacts.iter().filter_map(|impact| impact.status.as_ref());
                statuses.any(|status| status.modifiers.contains(&Modifier::BlocksMissiles))
            }
            (Some(Trigger::HitInMelee), Moment::AboutToBeHit { melee, .. }) => melee && self.sees(who, other),
            (Some(Trigger::AllyAttackedWithin(feet)), Moment::AllyAttacked { attacker }) => {
                near(feet) && self.sees(who, attacker)
            }
            (Some(Trigger::StruckWithin(feet)), Moment::Struck)
            | (Some(Trigger::FoeStartsTurnWithin(feet)), Moment::FoeStartsTurn)
            | (Some(Trigger::FoeEntersOrStartsWithin(feet)), Moment::FoeStartsTurn | Moment::FoeEnters) => near(feet),
            (Some(Trigger::Hits), Moment::Hits { .. })
            | (Some(Trigger::TurnStarts), Moment::TurnStarts)
            | (Some(Trigger::Dies), Moment::Dies) => true,
            _ => false,
        };
        fits && self.check_supply(who, power).is_ok()
    }
}
