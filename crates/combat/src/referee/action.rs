//! Using a power: paying for it, and sending it at its targets.

use rules::{Condition, Cost, Ending, Pool, Property, Target};
use smallvec::SmallVec;

use super::rolls::Throw;
use crate::state::{Flag, Origin, Strike, Task};
use crate::{
    Aim, CreatureId, CreatureSet, Displacement, Event, Intervention, Moment, Power, Prompt, Purpose, Referee, Timing,
};

type Picks = SmallVec<[CreatureId; 16]>;

impl<'a> Referee<'_, 'a> {
    pub(super) fn use_power(&mut self, who: CreatureId, power: &'a Power, aim: Aim, prompt: Option<Prompt>) {
        let (action, here) = (&power.action, self.fight.space(who));
        let caught = self.fight.caught(who, here, power, aim);
        let affects = |target: CreatureId| self.fight.can_affect(who, power, target);
        if action.cost == Cost::Automatic && !(caught & self.fight.state.present).iter().any(affects) {
            return;
        }
        let timing = self.pay(who, power, prompt);
        let mut targets: Picks = match aim {
            Aim::Creatures(targets) => targets.as_slice().into(),
            Aim::Here | Aim::Square(_) => caught.iter().collect(),
        };
        if action.attack.is_none() || action.spell.is_some() || !matches!(action.cost, Cost::Attack | Cost::BonusAction)
        {
            let named =
                if matches!(action.target, Target::User | Target::Teleport(_)) { CreatureSet::EMPTY } else { caught };
            self.emit(|fight| Event::Used {
                creature: fight.name(who),
                action: action.name.clone(),
                spell: action.spell.is_some(),
                slot: action.slot,
                timing,
                targets: fight.names(named.iter()),
            });
        }
        if action.attack.is_none() && action.spell.is_some() {
            self.end_on(who, Ending::Attacks);
        }
        if action.attack.is_none() && power.is_loud() {
            self.reveal(who);
        }
        if action.check.is_some_and(|check| !self.passes(who, Some(check.skill), check.dc)) {
            return;
        }
        if action.concentration {
            self.break_concentration(who);
        }
        if action.sustains.is_some() {
            self.inflict(who, who, Origin::Sustained(power.id));
        }
        if let (Target::Teleport(_), Aim::Square(square)) = (action.target, aim) {
            self.displace(who, square, Displacement::Teleported);
        }
        if let Some(Prompt::Triggered { moment: Moment::Hits { .. }, .. }) = prompt {
            return self.amend_hit(|strike| strike.rider = Some(power.id));
        }
        if let Some((spared, feature)) = self.fight.sculpted(who, power, caught) {
            spared.iter().for_each(|ally| self.announce(ally, feature, Intervention::Spared));
            targets.retain(|target| !spared.contains(*target));
        }
        if let Some(pool) = &action.pool {
            self.share_out(who, power, pool, &mut targets);
        }
        self.launch(who, power, aim, &targets, prompt);
    }

    fn launch(&mut self, who: CreatureId, power: &'a Power, aim: Aim, targets: &[CreatureId], prompt: Option<Prompt>) {
        let action = &power.action;
        let Some(first) = action.impacts.first() else { return };
        let one_by_one = action.attack.is_some() || power.properties.contains(Property::Missile);
        let mut strike = Strike::new(who, power.id, who);
        strike.opportunity = matches!(prompt, Some(Prompt::Opportunity(_)));
        strike.readied = matches!(prompt, Some(Prompt::Readied(_)));
        if let Target::Area(area) = action.target {
            strike.origin = Some(self.fight.template(self.fight.space(who), area, aim).origin);
        }
        let at_once = matches!(action.target, Target::Area(_)) || targets.len() > 1;
        if at_once && !one_by_one && !targets.is_empty() && !first.damage.is_empty() {
            strike.circumstances = self.fight.own_circumstances(who);
            strike.shared = Some(self.roll_damage(&strike, power, first, 0));
        }
        for (place, &target) in targets.iter().enumerate().rev() {
            let strike = Strike { target, follows: place > 0, ..strike };
            self.push(if one_by_one {
                Task::Declare(strike)
            } else {
                Task::Impact(Strike { circumstances: self.fight.circumstances(who, target), ..strike }, 0)
            });
        }
    }

    /// Spends the part of the turn that a power takes, and whatever it draws on.
    fn pay(&mut self, who: CreatureId, power: &Power, prompt: Option<Prompt>) -> Timing {
        let prepaid = matches!(prompt, Some(Prompt::Readied(_))) && !power.is_attack();
        let timing = match (prompt, power.action.cost) {
            (Some(Prompt::Opportunity(_) | Prompt::Readied(_)), _) | (_, Cost::Reaction) => {
                self.fight.actor_mut(who).flags |= Flag::ReactionSpent;
                if matches!(prompt, Some(Prompt::Readied(_))) {
                    self.drop_readied(who);
                }
                Timing::Reaction
            }
            (_, Cost::Attack | Cost::Action) => {
                self.spend_attack(Some(power));
                let light = power.properties.contains(Property::Light) && power.reach().is_some();
                self.fight.state.turn.light_attack |= light && power.is_attack();
                Timing::Action
            }
            (_, Cost::BonusAction) => {
                self.fight.state.turn.bonus_action = false;
                Timing::BonusAction
            }
            (_, Cost::Legendary(cost)) => {
                self.fight.actor_mut(who).legendary_spent += cost;
                Timing::Legendary
            }
            (_, Cost::Free | Cost::Beforehand | Cost::Unhurried) => {
                self.fight.state.turn.used_free |= prompt.is_none();
                Timing::Free
            }
            (_, Cost::Automatic) => Timing::Automatic,
        };
        if !prepaid {
            self.draw_on(who, power);
        }
        timing
    }

    /// Spends a part of the action under way, or else begins a new action. `None` is a grapple or a shove.
    pub(super) fn spend_attack(&mut self, power: Option<&Power>) {
        if !self.fight.continues_action(power) {
            self.spend_action();
        }
        let routines = &self.fight.sheet(self.fight.state.turn.who).routines;
        if power.is_none_or(|power| power.is_attack() || routines.iter().any(|routine| routine.contains(&power.id))) {
            self.fight.state.turn.begun.push(power.map(|power| power.id));
        }
    }

    /// Spends a power's slot and use.
    pub(super) fn draw_on(&mut self, who: CreatureId, power: &Power) {
        let (action, actor) = (&power.action, self.fight.actor_mut(who));
        if action.slot > 0 {
            actor.vitals.slots_spent[usize::from(action.slot - 1)] += 1;
            actor.slot_levels_cast = actor.slot_levels_cast.saturating_add(action.slot);
        }
        if let Some(counter) = power.counter {
            actor.vitals.uses_spent[counter] = actor.vitals.uses_spent[counter].saturating_add(1);
        }
        self.fight.state.loud |= power.is_loud();
        let turn = &mut self.fight.state.turn;
        if let Some(spell) = action.spell.as_ref().filter(|_| turn.who == who) {
            turn.bonus_spell |= action.cost == Cost::BonusAction;
            turn.greater_spell |= spell.level > 0 || action.cost != Cost::Action;
        }
    }

    /// Shares a pool among the targets, and keeps those that the impacts are still to reach.
    fn share_out(&mut self, who: CreatureId, power: &Power, pool: &Pool, targets: &mut Picks) {
        let (Pool::Overcomes(amount) | Pool::HealsToHalf(amount)) = pool;
        let name = &power.action.name;
        let mut left = self.amount(who, &amount.dice, Throw::new(Purpose::Pool, name));
        targets.retain(|target| self.fight.can_affect(who, power, *target));
        targets.sort_by_key(|&target| self.fight.hit_points(target));
        match pool {
            Pool::Overcomes(_) => targets.retain(|&mut target| {
                let after = left.checked_sub(self.fight.hit_points(target));
                let after = after.filter(|_| !self.fight.has(target, Condition::Unconscious));
                left = after.unwrap_or(left);
                after.is_some()
            }),
            Pool::HealsToHalf(_) => {
                targets.retain(|target| self.fight.can_be_healed(*target));
                let mut levels: SmallVec<[u16; 16]> =
                    targets.iter().map(|&target| self.fight.hit_points(target)).collect();
                // A point at a time to whoever has fewest, so that everyone who is down gets up.
                for _ in 0..left {
                    let below_half = levels
                        .iter_mut()
                        .zip(&*targets)
                        .filter(|(level, target)| **level < self.fight.maximum(**target) / 2);
                    let Some((level, _)) = below_half.min_by_key(|(level, _)| **level) else { break };
                    *level += 1;
                }
                for (&target, level) in targets.iter().zip(levels) {
                    if level > self.fight.hit_points(target) {
                        self.heal(target, level - self.fight.hit_points(target), name);
                    }
                }
            }
        }
    }
}
