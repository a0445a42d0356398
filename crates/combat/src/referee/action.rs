//! Using a power: paying for it, and sending it at its targets.

use rules::{Circumstance, Condition, Contact, Cost, Effect, Ending, Limit, Mastery, Pool, Property, Target};
use smallvec::SmallVec;

use super::rolls::Throw;
use crate::actor::Flag;
use crate::circumstance::OF_TARGET;
use crate::lasting::Origin;
use crate::moment::MomentKind;
use crate::task::{Deed, Strike, Task};
use crate::{
    Aim, CreatureId, CreatureSet, Displacement, Event, Intervention, Moment, Power, Prompt, Purpose, Referee, Timing,
};

type Picks = SmallVec<[CreatureId; 16]>;

impl<'a> Referee<'_, 'a> {
    pub(super) fn use_power(&mut self, who: CreatureId, power: &'a Power, aim: &Aim, prompt: Option<Prompt>) {
        let action = &power.action;
        if action.cost == Cost::Automatic && !self.would_tell(who, power, *aim) {
            return;
        }
        self.fight.state.turn.deeds = self.fight.state.turn.deeds.saturating_add(1);
        let timing = self.pay(who, power, prompt);
        if let (true, Aim::Creatures(targets)) = (power.shortcuts.is_bare_attack && !self.may_wait_for_dice(), aim)
            && let &[target] = targets.as_slice()
        {
            return self.declare(Strike::new(who, power.id, target).answering(prompt), power);
        }
        let aim = *aim;
        if let Some(mastery) = power.follows_by.or(action.nicks().then_some(Mastery::Nick))
            && let Aim::Creatures(targets) = aim
        {
            self.tell_of_mastery(who, targets.as_slice()[0], mastery);
        } else if action.attack.is_none()
            || action.spell.is_some()
            || !matches!(action.cost, Cost::Attack | Cost::BonusAction)
        {
            self.emit(|fight| {
                let is_unaimed = matches!(action.target, Target::User | Target::Teleport(_))
                    || (matches!(action.target, Target::Area(_))
                        && (action.first.is_some() || !strikes_at_once(power)));
                let named =
                    if is_unaimed { CreatureSet::EMPTY } else { fight.caught(who, fight.space(who), power, aim) };
                Event::Used {
                    creature: fight.name(who),
                    action: action.name.clone(),
                    spell: action.spell.is_some(),
                    slot: action.slot,
                    timing,
                    targets: fight.names(named.iter()),
                }
            });
        }
        if action.attack.is_none() && action.spell.is_some() {
            self.end_on(who, Ending::Attacks);
        }
        if action.attack.is_none() && power.is_loud() {
            self.reveal(who);
        }
        if action.concentration {
            self.break_concentration(who);
        }
        let deed = Deed { who, action: power.id, aim, prompt };
        let is_seen_cast = action.spell.as_ref().is_some_and(|spell| spell.shows());
        let rivals = self.fight.listeners(MomentKind::FoeCasts) & self.fight.foes(who);
        // A readied spell was cast when it was readied.
        if is_seen_cast && !rivals.is_empty() && !matches!(prompt, Some(Prompt::Readied(_))) {
            self.push(Task::Cast(deed));
            rivals.iter().for_each(|rival| _ = self.trigger(rival, Moment::FoeCasts { action: power.id }, who));
        } else if self.fight.sheet_with(who, power.id).find(power.id).is_some() {
            self.begin_deed(deed);
        }
    }

    /// Whether something that happens by itself would touch anyone. If not, it passes without a word.
    fn would_tell(&self, who: CreatureId, power: &Power, aim: Aim) -> bool {
        let fight = &*self.fight;
        let caught = fight.caught(who, fight.space(who), power, aim) & fight.in_play();
        fight.check_supply(who, power).is_ok() && caught.iter().any(|target| fight.can_affect(who, power, target))
    }

    pub(super) fn begin_deed(&mut self, deed: Deed) {
        let action = self.fight.action(deed.who, deed.action);
        if action.check.is_some_and(|check| !self.passes(deed.who, Some(check.skill), check.dc)) {
            return;
        }
        if action.then.is_some() {
            self.push(Task::FollowThrough(deed));
        }
        match action.first {
            Some(motion) => {
                self.push(Task::Resolve(deed));
                self.set_off(deed, motion);
            }
            None => self.resolve(deed),
        }
    }

    pub(super) fn resolve(&mut self, deed: Deed) {
        let Deed { who, aim, prompt, .. } = deed;
        let power = self.fight.power(who, deed.action);
        let (action, here) = (&power.action, self.fight.space(who));
        let caught = self.fight.caught(who, here, power, aim);
        let mut targets: Picks = match aim {
            Aim::Creatures(targets) => targets.as_slice().into(),
            Aim::Here | Aim::Square(_) => caught.iter().collect(),
        };
        if action.first.is_some() {
            if !self.fight.state.able.contains(who) {
                return;
            }
            if matches!(aim, Aim::Creatures(_)) {
                targets.retain(|target| self.fight.check_line(here, *target, power.standing_range()).is_ok());
                if targets.is_empty() && !action.impacts.is_empty() {
                    self.announce(who, &action.name, Intervention::FallsShort);
                }
            }
        }
        if power.properties.contains(Property::OneAtATime) {
            self.end_where(|_, lasting| {
                let is_its = |action| action == power.id || Some(action) == power.granted_by;
                lasting.source == who && matches!(lasting.origin, Origin::Impact { action, .. } if is_its(action))
            });
        }
        let origin = match action.target {
            Target::Area(area) => {
                Some(self.fight.template(self.fight.launch_point(who, here, power), area, aim).origin)
            }
            _ => None,
        };
        if action.sustains.is_some() {
            self.inflict(who, who, Origin::Sustained(power.id));
            if self.fight.sheet(who).granted_by(power).is_some_and(|it| it.moments.contains(MomentKind::FoeMeets)) {
                self.emanate(who);
            }
        }
        if action.zone.is_some() || power.properties.contains(Property::MovesZone) {
            self.lay_zone(who, power, aim);
            if strikes_at_once(power) {
                targets.retain(|target| self.is_first_touch(who, power, *target));
            }
        }
        if let (Target::Teleport(_), Aim::Square(square)) = (action.target, aim) {
            self.displace(who, square, Displacement::Teleported);
        }
        if let Some(Prompt::Triggered { moment: Moment::Hits { critical }, other }) = prompt
            && action.target == Target::One
        {
            return self.ride_on_hit(who, power, other, critical);
        }
        if let Some(Prompt::Triggered { moment: Moment::Missed { action: missed }, other }) = prompt
            && let Some(bystander) = self.fight.bystander(other, missed)
            && action.effects().any(|effect| *effect == Effect::Redirect)
        {
            self.push(Task::Declare(Strike::new(other, missed, bystander)));
        }
        if let Some(keeper) = power.granted_by {
            self.spring(who, keeper);
        }
        if !strikes_at_once(power) {
            return;
        }
        if let Some((spared, feature)) = self.fight.sculpted(who, power, caught) {
            spared.iter().for_each(|ally| self.announce(ally, feature, Intervention::Spared));
            targets.retain(|target| !spared.contains(*target));
        }
        if let Some(pool) = &action.pool {
            self.share_out(who, power, pool, &mut targets);
        }
        self.launch(Strike { origin, ..Strike::new(who, power.id, who).answering(prompt) }, power, &targets);
    }

    /// Sends a strike at each target in turn.
    pub(super) fn launch(&mut self, mut strike: Strike, power: &'a Power, targets: &[CreatureId]) {
        let action = &power.action;
        let Some(first) = action.impacts.first().filter(|first| first.later.is_none()) else { return };
        let one_by_one = action.attack.is_some() || power.properties.contains(Property::Missile);
        let at_once = matches!(action.target, Target::Area(_)) || targets.len() > 1;
        let is_plain = first.chance.is_none() && first.when.admits(self.fight.own_circumstances(strike.user));
        let is_the_same_for_all = || first.damage.iter().all(|it| (it.when.all | it.when.none).is_disjoint(OF_TARGET));
        if at_once
            && !one_by_one
            && is_plain
            && !targets.is_empty()
            && !first.damage.is_empty()
            && is_the_same_for_all()
        {
            strike.circumstances = self.fight.own_circumstances(strike.user);
            strike.shared = Some(self.roll_damage(&strike, power, first));
        }
        let burst = action.impacts.last().and_then(rules::Impact::burst);
        for (place, &target) in targets.iter().enumerate().rev() {
            if let Some(feet) = burst {
                self.burst(Strike { target, ..strike }, power, feet);
            }
            self.push(Task::Declare(Strike { target, follows: place > 0, ..strike }));
        }
    }

    /// Adds an action to the hit that set it off: its plain damage joins the hit, and the rest comes after.
    fn ride_on_hit(&mut self, who: CreatureId, power: &Power, target: CreatureId, critical: bool) {
        let is_the_hit = |task: &Task| matches!(task, Task::Impact(hit, 0) if hit.user == who && !hit.joined);
        let Some(place) = self.fight.state.stack.iter().rposition(is_the_hit) else { return };
        let Task::Impact(hit, _) = &mut self.fight.state.stack[place] else { return };
        let joined = *hit.rider.get_or_insert(power.id) == power.id;
        let circumstances = hit.circumstances - Circumstance::Failed;
        let rest = Strike { joined, critical, circumstances, ..Strike::new(who, power.id, target) };
        if power.action.impacts.first().is_some_and(|first| first.later.is_none()) {
            self.fight.state.stack.insert(place, Task::Impact(rest, 0));
        }
    }

    /// Spends the part of the turn that a power takes, and whatever it draws on.
    fn pay(&mut self, who: CreatureId, power: &Power, prompt: Option<Prompt>) -> Timing {
        let prepaid = matches!(prompt, Some(Prompt::Readied(_))) && !power.is_attack();
        let timing = match (prompt, power.action.cost) {
            (Some(Prompt::Opportunity(_) | Prompt::Readied(_)), _) | (_, Cost::Reaction) => {
                self.spend_reaction(who, matches!(prompt, Some(Prompt::Opportunity(_))));
                if matches!(prompt, Some(Prompt::Readied(_))) {
                    self.drop_readied(who);
                }
                Timing::Reaction
            }
            (_, Cost::Attack | Cost::Action) => {
                let mundane = self.fight.state.turn.mundane_actions;
                self.spend_attack(Some(power));
                if mundane > 0 && power.is_magic_action() {
                    self.fight.state.turn.mundane_actions = mundane;
                }
                let light = power.properties.contains(Property::Light)
                    && (power.reach().is_some() || self.fight.rules().light_ranged_weapons_pair);
                self.fight.state.turn.light_attack |= light && power.is_attack();
                Timing::Action
            }
            (_, Cost::BonusAction) => {
                self.spend_bonus_action();
                Timing::BonusAction
            }
            (_, Cost::Legendary(cost)) => {
                self.fight.actor_mut(who).legendary_spent += cost;
                Timing::Legendary
            }
            (_, Cost::Free | Cost::Beforehand | Cost::Unhurried) => {
                let turn = &mut self.fight.state.turn;
                match power.follows_by {
                    Some(Mastery::Cleave) => turn.cleaved.insert(who),
                    _ if power.action.nicks() => turn.nicked = true,
                    _ => turn.used_free |= prompt.is_none(),
                }
                Timing::Free
            }
            (_, Cost::Automatic) => Timing::Automatic,
        };
        if !prepaid {
            self.draw_on(who, power);
        }
        timing
    }

    /// A creature with several heads has an opportunity attack for each.
    pub(super) fn spend_reaction(&mut self, who: CreatureId, on_opportunity: bool) {
        let heads = self.fight.heads(who).filter(|_| on_opportunity);
        let actor = self.fight.actor_mut(who);
        actor.heads.snapped += u8::from(heads.is_some());
        if heads.is_none_or(|heads| actor.heads.snapped >= heads) {
            actor.flags |= Flag::ReactionSpent;
        }
    }

    /// Spends a whole action, which closes any Attack action that was under way.
    pub(super) fn spend_action(&mut self) {
        let turn = &mut self.fight.state.turn;
        (turn.actions, turn.took_action) = (turn.actions.saturating_sub(1), true);
        turn.mundane_actions = turn.mundane_actions.saturating_sub(1);
        turn.begun.clear();
        self.curb_turn();
    }

    pub(super) fn spend_bonus_action(&mut self) {
        self.fight.state.turn.bonus_action = false;
        if self.fight.is_limited(self.fight.state.turn.who, Limit::ActionOrBonus) {
            self.fight.state.turn.actions = 0;
        }
    }

    /// Takes from the turn what its creature's limits forbid.
    #[inline]
    pub(super) fn curb_turn(&mut self) {
        let limits = self.fight.figure(self.fight.state.turn.who).summary.limits;
        let turn = &mut self.fight.state.turn;
        if limits.contains(Limit::Actions) {
            turn.actions = 0;
            turn.begun.clear();
        }
        if limits.contains(Limit::BonusActions) || (limits.contains(Limit::ActionOrBonus) && turn.took_action) {
            turn.bonus_action = false;
        }
    }

    /// Spends a part of the action under way, or else begins a new action. `None` is a grapple or a shove.
    pub(super) fn spend_attack(&mut self, power: Option<&Power>) {
        if !self.fight.continues_action(power) {
            self.spend_action();
        }
        self.fight.state.turn.took_attack_action |= power.is_none_or(Power::takes_an_attack);
        let routines = &self.fight.sheet(self.fight.state.turn.who).routines;
        if power
            .is_none_or(|power| power.takes_an_attack() || routines.iter().any(|routine| routine.contains(&power.id)))
        {
            self.fight.state.turn.begun.push(power.map(|power| power.id));
        }
    }

    /// Spends a power's slot and use.
    #[inline(always)]
    pub(super) fn draw_on(&mut self, who: CreatureId, power: &Power) {
        let (action, actor) = (&power.action, self.fight.actor_mut(who));
        if action.slot > 0 {
            actor.vitals.slots_spent[usize::from(action.slot - 1)] += 1;
            actor.slot_levels_cast = actor.slot_levels_cast.saturating_add(action.slot);
        }
        if let Some(counter) = power.counter {
            actor.vitals.uses_spent[counter] = actor.vitals.uses_spent[counter].saturating_add(power.price);
        }
        if let Some(mark) = power.turn_mark() {
            _ = self.fight.state.turn.spent_once.try_push((who, mark));
        }
        self.fight.state.loud |= power.is_loud();
        if let Some(spell) = action.spell.as_ref().filter(|spell| spell.gold > 0 && self.fight.is_hero(who)) {
            self.fight.state.purse = self.fight.purse().map(|gold| gold.saturating_sub(spell.gold));
        }
        let turn = &mut self.fight.state.turn;
        if let Some(spell) = action.spell.as_ref().filter(|_| turn.is_of(who)) {
            turn.spent_slot |= action.slot > 0;
            turn.bonus_spell |= action.cost == Cost::BonusAction;
            turn.greater_spell |= spell.level > 0 || action.cost != Cost::Action;
        }
    }

    /// Shares a pool among the targets, and keeps those that the impacts are still to reach.
    fn share_out(&mut self, who: CreatureId, power: &Power, pool: &Pool, targets: &mut Picks) {
        let (Pool::Overcomes(amount) | Pool::HealsToHalf(amount)) = pool;
        let name = &power.action.name;
        let mut left = self.amount(who, &amount.dice, Throw::of(Purpose::Pool, power));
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
                let halves: SmallVec<[u16; 16]> = targets.iter().map(|&it| self.fight.maximum(it) / 2).collect();
                fill_evenly(&mut levels, &halves, left);
                for (&target, level) in targets.iter().zip(levels) {
                    if level > self.fight.hit_points(target) {
                        self.heal(target, level - self.fight.hit_points(target), name);
                    }
                }
            }
        }
    }
}

/// Raises the lowest levels first, so that everyone who is down gets up, and none past its limit.
fn fill_evenly(levels: &mut [u16], limits: &[u16], mut left: u16) {
    let taken_by = |mark: u16, levels: &[u16]| -> u32 {
        levels.iter().zip(limits).map(|(&level, &limit)| u32::from(mark.min(limit).saturating_sub(level))).sum()
    };
    // The highest mark that all can be brought up to, a bit at a time.
    let bits = (0..u16::BITS - limits.iter().max().unwrap_or(&0).leading_zeros()).rev().map(|place| 1 << place);
    let mark = bits.fold(0, |mark, bit| if taken_by(mark | bit, levels) <= left.into() { mark | bit } else { mark });
    left -= taken_by(mark, levels) as u16;
    for (level, &limit) in levels.iter_mut().zip(limits) {
        *level = mark.min(limit).max(*level);
        if *level == mark && mark < limit && left > 0 {
            (*level, left) = (mark + 1, left - 1);
        }
    }
}

/// Whether a power touches anyone as it is used. A zone may only lie in wait.
fn strikes_at_once(power: &Power) -> bool {
    power.action.zone.is_none_or(|zone| zone.touches.contains(Contact::Appears))
}
