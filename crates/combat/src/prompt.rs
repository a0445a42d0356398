//! What a creature may do outside its turn.

use rules::{Circumstance, Cost, Feet, Gate, Mastery, Modifier, Property, Target, Trigger};

use crate::actor::Flag;
use crate::circumstance::apart_from_target;
use crate::legality::{require, within};
use crate::task::{Strike, Task};
use crate::{
    ActionId, Aim, CreatureId, CreatureSet, Defense, Fight, Moment, Power, Prompt, Readied, Rectangle, Refusal,
};

impl Power {
    /// Whether its user chooses the targets, as the moment that it answers does not give them.
    pub fn picks_freely(&self, moment: Moment) -> bool {
        match moment {
            Moment::FightStarts => matches!(self.action.target, Target::Creatures { .. }),
            Moment::Mastered { .. } => self.action.attack.is_some(),
            _ => false,
        }
    }
}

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
                require(!self.is_limited(who, rules::Limit::OpportunityAttacks), Refusal::NotNow)?;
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
                require(
                    !(matches!(moment, Moment::Hits { .. }) && self.only_repeats(who, power, other)),
                    Refusal::NotNow,
                )?;
                match power.picks_freely(moment) {
                    true => self.check_aim(who, here, power, aim),
                    false => require(aim == self.aim_at(who, power, other), Refusal::WrongAim),
                }?;
                if let (Some(Mastery::Cleave), Aim::Creatures(picks)) = (power.follows_by, aim) {
                    require(picks.as_slice().iter().all(|&it| self.cleaves_on_to(other, it)), Refusal::WrongTarget)?;
                }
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
                require(cost <= self.legendary_left(who), Refusal::NoLegendaryActions)?;
                require(self.state.able.contains(who) && !self.is(who, Flag::Surprised), Refusal::NotNow)?;
                self.check_supply(who, power).and(self.check_aim(who, here, power, aim))
            }
        }
    }

    #[inline]
    pub(crate) fn legendary_left(&self, who: CreatureId) -> u8 {
        self.sheet(who).creature.legendary_actions.saturating_sub(self.actor(who).legendary_spent)
    }

    /// The legal ways to take up a prompt, each aimed in the plain way.
    pub(crate) fn answers_to(&self, who: CreatureId, prompt: Prompt) -> impl Iterator<Item = (&'a Power, Aim)> {
        let sheet = self.sheet(who);
        let held = match &self.actor(who).readied {
            Some(Readied::Action(held)) => std::slice::from_ref(held),
            _ => &sheet.attacks[..],
        };
        let (candidates, others) = match prompt {
            Prompt::Opportunity(other) => (&sheet.attacks[..], CreatureSet::only(other)),
            Prompt::Readied(other) => (held, CreatureSet::only(other)),
            Prompt::Triggered { moment: Moment::FightStarts, .. } => (&sheet.triggered[..], self.around(who)),
            Prompt::Triggered { moment: Moment::Mastered { action }, .. } => {
                (sheet.find(action).map_or(&[][..], |power| std::slice::from_ref(&power.id)), self.foes(who))
            }
            Prompt::Triggered { other, .. } => (&sheet.triggered[..], CreatureSet::only(other)),
            Prompt::Legendary => (&sheet.legendary[..], self.foes(who) | CreatureSet::only(who)),
        };
        let powers =
            candidates.iter().map(|&id| sheet.power(id)).filter(move |power| match (prompt, power.action.cost) {
                (Prompt::Triggered { moment, .. }, cost) => {
                    power.moments.contains(moment.into())
                        && cost != Cost::Automatic
                        && (cost != Cost::Reaction || self.has_reaction(who))
                }
                (Prompt::Legendary, Cost::Legendary(cost)) => cost <= self.legendary_left(who),
                _ => true,
            });
        powers
            .flat_map(move |power| others.iter().map(move |other| (power, self.aim_at(who, power, other))))
            .filter(move |&(power, aim)| self.check_answer(who, prompt, power, aim).is_ok())
    }

    /// Whether a power gives back uses, and would give back neither those nor hit points.
    fn has_nothing_to_regain(&self, who: CreatureId, power: &Power) -> bool {
        let mut effects = power.action.effects();
        effects.clone().any(|effect| matches!(effect, rules::Effect::RegainUses { .. }))
            && effects.all(|effect| match effect {
                rules::Effect::RegainUses { counter, .. } => {
                    self.sheet(who).counter_named(counter).is_none_or(|it| self.actor(who).vitals.uses_spent[it] == 0)
                }
                rules::Effect::Heal(_) => self.hit_points(who) == self.maximum(who),
                _ => false,
            })
    }

    /// Whether a creature has yet to add to a hit what it can add once a turn.
    pub(crate) fn has_once_a_turn_damage(&self, who: CreatureId) -> bool {
        self.state
            .turn
            .spent_once
            .iter()
            .all(|&(other, mark)| other != who || mark >= crate::power::FIRST_MARK_OF_A_POWER)
    }

    /// Whether a power's trigger answers a moment that involves `other`, and the power is there to be used.
    pub(crate) fn answers(&self, who: CreatureId, power: &Power, moment: Moment, other: CreatureId) -> bool {
        let Some(trigger) = power.action.trigger.filter(|_| power.moments.contains(moment.into())) else {
            return false;
        };
        let near = |other: CreatureId, feet: Feet| {
            self.around(who).contains(other) && self.is_near(self.space(who), other, feet)
        };
        let sees_enough = |other: CreatureId| !power.properties.contains(Property::NeedsSight) || self.sees(who, other);
        let fits = || match (trigger, moment) {
            (_, Moment::Mastered { action }) => action == power.id && self.can_follow_up(who, power, other),
            (Trigger::Hit, Moment::MissileAimed { .. }) => {
                power.action.modifiers().any(|modifier| *modifier == Modifier::BlocksMissiles)
            }
            (Trigger::Hit, _) => sees_enough(other) && self.still_hits(),
            (Trigger::HitInMelee, Moment::AboutToBeHit { melee, .. }) => {
                melee && self.sees(who, other) && self.still_hits()
            }
            (Trigger::AllyHitWithin(feet), Moment::AllyAboutToBeHit { attacker, .. }) => {
                near(attacker, feet) && sees_enough(attacker) && self.still_hits()
            }
            (Trigger::AllyAttackedWithin(feet), Moment::AllyAttacked { attacker }) => {
                near(other, feet) && self.sees(who, attacker)
            }
            (Trigger::Lands, _) => power.dice_forgone() == 0 || self.has_once_a_turn_damage(who),
            (Trigger::Hits, _) => {
                self.admits_answer(Gate::when(Circumstance::Melee | Circumstance::Weapon), who, other)
            }
            (Trigger::MissedInMelee, Moment::Missed { action }) => self.bystander(other, action).is_some(),
            (Trigger::SubjectedTo(kinds), Moment::Subjected(dealt)) => !kinds.is_disjoint(dealt),
            (Trigger::FoeCastsWithin(feet), _) => {
                near(other, feet) && self.sees(who, other) && self.spell_being_cast(other).is_some()
            }
            (
                Trigger::StruckWithin(feet)
                | Trigger::LandsWithin(feet)
                | Trigger::HurtWithin(feet)
                | Trigger::FoeStartsTurnWithin(feet)
                | Trigger::FoeEntersOrStartsWithin(feet)
                | Trigger::FoeMeetsWithin(feet)
                | Trigger::FoeEndsTurnWithin(feet),
                _,
            ) => near(other, feet) && sees_enough(other),
            (Trigger::Maimed { damage, .. }, _) => {
                self.state.turn.tallies.iter().any(|&(maimed, taken)| maimed == who && taken >= damage)
            }
            (Trigger::TurnStarts, _) => self.hit_points(who) > 0,
            (Trigger::FightStarts, _) if self.has_nothing_to_regain(who, power) => false,
            (Trigger::FightStarts, _) => power.action.cost == Cost::Automatic || !self.is(who, Flag::Surprised),
            _ => true,
        };
        // An area asks about each creature that it catches, not about the one that set it off.
        let is_area = matches!(power.action.target, Target::Area(_));
        let gate = if is_area { apart_from_target(power.action.when) } else { power.action.when };
        self.check_supply(who, power).is_ok() && fits() && self.admits_answer(gate, who, other)
    }

    /// The ally of an attacker's with the fewest hit points that its attack could reach.
    pub(crate) fn bystander(&self, attacker: CreatureId, action: ActionId) -> Option<CreatureId> {
        let reach = self.sheet_with(attacker, action).find(action)?.reach()?;
        let allies = (self.allies(attacker) & self.around(attacker)).without(attacker).iter();
        allies.filter(|&ally| self.is_near(self.space(attacker), ally, reach)).min_by_key(|&ally| self.hit_points(ally))
    }

    /// Whether the attack that is about to land would still hit, after the reactions so far.
    fn still_hits(&self) -> bool {
        let landing = self.state.stack.iter().rev().find_map(|task| match task {
            Task::Land(strike, roll) => Some((strike, *roll)),
            _ => None,
        });
        landing.is_some_and(|(strike, roll)| self.defense_against(strike).is_some_and(|it| it.is_hit_by(roll)))
    }

    /// What an attack under way has to meet. `None` if the form that was making it is gone.
    pub(crate) fn defense_against(&self, strike: &Strike) -> Option<Defense> {
        let power = self.sheet_with(strike.user, strike.action).find(strike.action)?;
        Some(self.defense(strike.user, self.striking_space(strike, power), power, strike.target, strike.circumstances))
    }

    /// Where an attack comes from. Something conjured strikes from its target's side.
    pub(crate) fn striking_space(&self, strike: &Strike, power: &Power) -> Rectangle {
        self.space(if power.properties.contains(Property::Conjured) { strike.target } else { strike.user })
    }

    /// The place in the stack of a spell of this creature's that can still be countered.
    pub(crate) fn spell_being_cast(&self, caster: CreatureId) -> Option<usize> {
        self.state.stack.iter().rposition(|task| matches!(task, Task::Cast(deed) if deed.who == caster))
    }
}
