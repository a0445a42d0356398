//! What a hero does with a turn when no player is choosing: the most worthwhile thing, again and again.

use rules::{Ability, Cost, Ending, Feet, Maneuver, SpellLimit, Target, Usage};

use super::aiming::{Scope, Shot};
use super::footwork::Way;
use super::playbook::Ladder;
use super::ploy::Need;
use super::survey::{Survey, greater};
use super::thrift::{Purse, slot_worth};
use crate::{Aim, Choice, CreatureId, CreatureSet, Fight, Grade, Power};

/// Something to do, perhaps after a walk, and what it is worth once it is paid for.
#[derive(Debug, Clone, Copy)]
struct Plan<'a> {
    deed: Deed<'a>,
    approach: Option<(CreatureId, Feet)>,
    worth: f32,
}

#[derive(Debug, Clone, Copy)]
enum Deed<'a> {
    Use(&'a Power, Aim),
    FirstAid(CreatureId),
    Wake(CreatureId),
    Escape,
    Dodge,
}

impl<'a> Plan<'a> {
    const fn power(&self) -> Option<&'a Power> {
        if let Deed::Use(power, _) = self.deed { Some(power) } else { None }
    }

    const fn choice(&self) -> Choice {
        match self.deed {
            Deed::Use(power, aim) => Choice::Use { action: power.id, aim },
            Deed::FirstAid(friend) => Choice::FirstAid(friend),
            Deed::Wake(friend) => Choice::Wake(friend),
            Deed::Escape => Choice::Escape,
            Deed::Dodge => Choice::Maneuver { maneuver: Maneuver::Dodge, bonus_action: false },
        }
    }
}

impl Fight<'_> {
    #[inline(never)]
    pub(super) fn hero_turn(&mut self, me: CreatureId) -> Choice {
        let here = self.actor(me).square;
        if let Some(choice) = self.get_loose(me).or_else(|| self.break_deadlock(me)) {
            return choice;
        }
        if let Some((square, planned)) = self.state.turn.plan
            && square == here
            && self.is_legal(planned)
        {
            return planned;
        }
        let exit = self.arena.exit.filter(|_| self.state.fleeing);
        if let Some(choice) = exit.and_then(|exit| self.run_for(me, exit.into())).or_else(|| self.press_on(me)) {
            return choice;
        }
        if let Some(choice) = self.is_stalled().then(|| self.force_the_issue(me)).flatten() {
            return choice;
        }
        let decided = if self.has_anything_left(me) { self.deliberate(me) } else { None };
        let Some((way, choice)) = decided else { return self.reposition(me) };
        if let Way::Along(path) = way {
            self.state.turn.plan = Some((path.end(here), choice));
        }
        way.then(choice)
    }

    #[inline(never)]
    fn deliberate(&self, me: CreatureId) -> Option<(Way, Choice)> {
        Pilot::new(&Survey::new(self, me)).decide()
    }

    /// The next attack of an action under way, at the same target while that stands.
    fn press_on(&self, me: CreatureId) -> Option<Choice> {
        let turn = &self.state.turn;
        let (power, target) = (self.sheet(me).find((*turn.begun.last()?)?)?, turn.latest?.target);
        let goes_on = power.is_attack()
            && self.continues_action(Some(power))
            && self.prey(me).contains(target)
            && self.hit_points(target) > 0;
        Some(Choice::at(power.id, target)).filter(|&choice| goes_on && self.is_legal(choice))
    }

    /// A quick look, which spares most turns a second survey.
    fn has_anything_left(&self, me: CreatureId) -> bool {
        let sheet = self.sheet(me);
        let is_open = |ladder: &Ladder| {
            let is_needed = ladder.needs != Need::OwnWounds || self.is_bloodied(me);
            is_needed && ladder.rungs(self, me, u16::MAX).any(|power| self.check_usable(power).is_ok())
        };
        self.has_attack_left(me) || sheet.playbook.closers.iter().any(is_open)
    }
}

struct Pilot<'s, 'f, 'a> {
    survey: &'s Survey<'f, 'a>,
    purse: Purse,
    scope: Scope,
    /// The level of the spell that it concentrates on.
    kept_up: Option<u8>,
    /// The share of a power's hope that has to beat the best so far. Only an expert looks for the slightest gain.
    satisfied: f32,
}

impl<'s, 'f, 'a> Pilot<'s, 'f, 'a> {
    fn new(survey: &'s Survey<'f, 'a>) -> Self {
        let Survey { fight, me, .. } = *survey;
        let movement = fight.movement_left();
        let reachable = if movement < 5 { CreatureSet::EMPTY } else { fight.present() };
        let is_exposed = survey.grade > Grade::New && !fight.state.turn.disengaged;
        let watchers =
            if is_exposed { survey.beside.filter(|foe| fight.has_reaction(foe)) } else { CreatureSet::EMPTY };
        let scope = Scope { marks: survey.prey, reachable, movement, risk: survey.cost_of_provoking(watchers) };
        let satisfied = if survey.grade == Grade::Expert { 1.2 } else { 0.92 };
        Self { survey, purse: survey.purse(), scope, kept_up: fight.concentration_level(me), satisfied }
    }

    /// The best thing to do and the way to where it is done. A path is traced only for the plan that wins.
    fn decide(mut self) -> Option<(Way, Choice)> {
        let Survey { fight, me, .. } = *self.survey;
        loop {
            let plan = self.best_plan()?;
            let Some((other, range)) = plan.approach else { return Some((Way::Here, plan.choice())) };
            if let Some((way @ Way::Along(path), _)) = fight.way_to(me, fight.space(other), range, self.scope.movement)
                && self.survey.cost_of_walking(&path) < self.scope.risk + 0.5 * plan.worth
            {
                // An area is aimed afresh on arriving.
                let is_area = plan.power().is_some_and(|power| matches!(power.action.target, Target::Area(_)));
                return Some((way, if is_area { Choice::Decline } else { plan.choice() }));
            }
            self.scope.reachable.set(other, false);
        }
    }

    fn best_plan(&self) -> Option<Plan<'a>> {
        let Survey { fight, me, sheet, .. } = *self.survey;
        let (book, turn) = (&sheet.playbook, &fight.state.turn);
        // Where a potion takes only the bonus action, a dying friend gets it before the action is spent on them.
        if self.survey.needs.contains(Need::Dying)
            && fight.rules().potion_cost == Cost::BonusAction
            && let Some(rescue) = self.rescue()
        {
            return Some(rescue);
        }
        let action =
            fight.has_attack_left(me).then(|| self.best_of(&book.actions, &self.scope, self.chores())).flatten();
        if turn.actions > 0
            && !book.openers.is_empty()
            && let Some(opener) = self.opener(action.as_ref())
        {
            return Some(opener);
        }
        action.or_else(|| self.best_of(&book.closers, &self.scope, None))
    }

    /// A bonus action that gets a dying friend up.
    #[cold]
    fn rescue(&self) -> Option<Plan<'a>> {
        let Survey { fight, sheet, .. } = *self.survey;
        let cures = sheet.playbook.closers.iter().filter(|ladder| ladder.needs.contains(Need::Wounds));
        let mut best = None;
        for power in cures.filter_map(|ladder| self.lowest(ladder)) {
            self.weigh(power, &self.scope, 0.0, &mut best);
        }
        best.filter(|plan| match plan.deed {
            Deed::Use(_, Aim::Creatures(picks)) => picks.as_slice().iter().any(|&it| fight.state.dying.contains(it)),
            _ => false,
        })
    }

    /// A bonus or free action that is worth taking before `action`, even if it rules that out or a better closer.
    fn opener(&self, action: Option<&Plan<'a>>) -> Option<Plan<'a>> {
        let (book, main) = (&self.survey.sheet.playbook, action.and_then(Plan::power));
        let attacked = action.and_then(|plan| match plan.deed {
            Deed::Use(power, Aim::Creatures(targets)) if power.action.attack.is_some() => {
                targets.as_slice().first().copied()
            }
            _ => None,
        });
        // A mark goes on whoever is about to be attacked.
        let scope = Scope { marks: attacked.map_or(self.scope.marks, CreatureSet::only), ..self.scope };
        let rules_out = |power: &Power| {
            let limit = self.survey.fight.rules().spell_limit;
            power.action.spell.is_some() && (limit == SpellLimit::BonusActionRule || power.action.slot > 0)
        };
        let is_greater_spell =
            main.is_some_and(|it| rules_out(it) && it.action.spell.as_ref().is_some_and(|spell| spell.level > 0));
        let displaced = action.filter(|_| is_greater_spell).map_or(0.0, |plan| plan.worth - 0.8 * book.measure.at_will);
        let closers = book.closers.iter().filter_map(|ladder| self.lowest(ladder));
        let rivals = closers.filter(|power| power.action.cost == Cost::BonusAction && power.action.attack.is_some());
        let rival = rivals.fold(0.0, |most, power| greater(most, 0.5 * power.mean_damage * f32::from(power.picks())));

        let mut best = None;
        for ladder in &book.openers {
            let Some(power) = self.lowest(ladder) else { continue };
            let is_for_attacking = power.action.target == Target::User && power.ploy.sharpens;
            let is_melee = power.ploy.boons().any(|boon| boon.quirks.contains(super::boon::Quirk::Melee));
            let suits = main.is_some_and(|main| main.action.attack.is_some() && (!is_melee || main.reach().is_some()));
            let roots = power.action.when.all.contains(rules::Circumstance::Unmoved);
            if (is_for_attacking && !suits) || (roots && action.is_some_and(|plan| plan.approach.is_some())) {
                continue;
            }
            let is_bonus = power.action.cost == Cost::BonusAction;
            let forgone = if is_bonus { rival } else { 0.0 }
                + if is_bonus && rules_out(power) { greater(displaced, 0.0) } else { 0.0 };
            self.weigh(power, &scope, forgone, &mut best);
        }
        best
    }

    /// The cheapest power of a ladder that is left, if the fight has any call for it.
    #[inline(always)]
    fn lowest(&self, ladder: &Ladder) -> Option<&'a Power> {
        if ladder.needs.is_disjoint(self.survey.needs) {
            return None;
        }
        ladder.rungs(self.survey.fight, self.survey.me, self.purse.levels).next()
    }

    /// The best of some ladders, or else `best`. Only the winner is tried with a higher slot.
    fn best_of(&self, ladders: &[Ladder], scope: &Scope, mut best: Option<Plan<'a>>) -> Option<Plan<'a>> {
        let (weakest, mut winner, mut served) = (&self.survey.weakest, None, 0_u8);
        let is_minded = |power: &Power| !power.ploy.ceiling.deals.is_disjoint(weakest.minds);
        for (place, ladder) in ladders.iter().enumerate() {
            let Some(power) = self.lowest(ladder) else { continue };
            if ladder.betters & served != 0 && !is_minded(power) && !weakest.regenerates {
                continue;
            }
            if self.weigh(power, scope, 0.0, &mut best) {
                winner = Some(ladder);
                served |=
                    if place < 8 && !is_minded(power) && self.survey.grade < Grade::Expert { 1 << place } else { 0 };
            }
        }
        let Some((ladder, plan)) = winner.zip(best.as_ref()).filter(|_| self.survey.grade > Grade::New) else {
            return best;
        };
        let lowest = plan.power().filter(|power| power.action.upcast.is_some());
        let Some(lowest) = lowest else { return best };
        let gross = plan.worth + self.survey.price(&self.purse, lowest);
        let likely = |power: &&Power| gross * power.heft() / lowest.heft() - self.survey.price(&self.purse, power);
        let higher = ladder.rungs(self.survey.fight, self.survey.me, self.purse.levels).skip(1);
        let higher = higher.max_by(|a, b| likely(a).total_cmp(&likely(b))).filter(|power| likely(power) > plan.worth);
        if let Some(power) = higher {
            self.weigh(power, scope, 0.0, &mut best);
        }
        best
    }

    /// Makes a power's best use the `best`, if it beats that once its price and what is `forgone` for it are paid.
    #[inline(always)]
    fn weigh(&self, power: &'a Power, scope: &Scope, forgone: f32, best: &mut Option<Plan<'a>>) -> bool {
        let (survey, ploy) = (self.survey, &power.ploy);
        let mut cost = forgone + survey.price(&self.purse, power);
        if let Some(level) = self.kept_up.filter(|_| power.action.concentration) {
            // Only a much greater spell is worth dropping another for.
            if survey.grade == Grade::New || power.action.spell_level().is_none_or(|own| own < level + 2) {
                return false;
            }
            cost += 2.0 * slot_worth(level);
        }
        let blows = if survey.fight.state.turn.begun.is_empty() { ploy.blows } else { 1.0 };
        let floor = best.as_ref().map_or(0.0, |plan| plan.worth) + cost;
        if survey.is_overkill(power, floor / blows) || survey.hope(power) * blows * self.satisfied <= floor {
            return false;
        }
        let scope = Scope { risk: scope.risk / blows, ..*scope };
        let Some(shot) = &self.look_closer(power, &scope, floor / blows) else { return false };
        *best =
            Some(Plan { deed: Deed::Use(power, shot.aim), approach: shot.approach, worth: blows * shot.worth - cost });
        true
    }

    #[inline(never)]
    fn look_closer(&self, power: &Power, scope: &Scope, floor: f32) -> Option<Shot> {
        let Survey { fight, me, grade, .. } = *self.survey;
        let is_plain = power.ploy.deals_damage() || power.ploy.needs != Need::Nothing;
        let is_beyond_it = grade == Grade::New && !is_plain && power.action.spell.is_some();
        if is_beyond_it || fight.check_usable(power).is_err() || fight.would_waste(me, power) {
            return None;
        }
        match power.ploy.usage {
            Some(Usage::Blink) => self.survey.escape(power).filter(|shot| shot.worth > floor),
            _ => self.survey.shot(power, scope, floor),
        }
    }

    /// First aid, waking or dousing a friend, tearing loose and dodging, as rivals to the hero's powers.
    fn chores(&self) -> Option<Plan<'a>> {
        let (survey, Survey { fight, me, friends, .. }) = (self.survey, *self.survey);
        let is_any = !survey.needs.is_disjoint(Need::Dying | Need::Affliction) || survey.grade == Grade::Expert;
        if fight.state.turn.actions == 0 || !is_any {
            return None;
        }
        let mut best: Option<Plan<'a>> = None;
        let mut consider = |deed: Deed<'a>, friend: CreatureId, worth: f32| {
            let walks = friend != me && !fight.is_near(survey.here, friend, 5);
            let is_in_reach =
                self.scope.reachable.contains(friend) && fight.distance(me, friend) <= self.scope.movement + 5;
            let worth = worth - if walks { self.scope.risk } else { 0.0 };
            if (!walks || is_in_reach) && worth > best.map_or(0.0, |plan| plan.worth) {
                best = Some(Plan { deed, approach: walks.then_some((friend, 5)), worth });
            }
        };
        for friend in (friends & fight.state.dying).iter() {
            consider(Deed::FirstAid(friend), friend, 0.55 * survey.stabilizing_worth(friend));
        }
        for lasting in fight.state.lasting.iter().filter(|it| friends.contains(it.bearer) && it.source != it.bearer) {
            let friend = lasting.bearer;
            let status = fight.status(lasting);
            let yields = status.ends_on.contains(Ending::Shaken) && (friend != me || status.escape_dc.is_none());
            if yields && fight.hit_points(friend) > 0 {
                let strength = f32::from(survey.sheet.creature.modifier(Ability::Strength));
                let chance =
                    status.escape_dc.map_or(1.0, |dc| (0.05 * (21.0 + strength - f32::from(dc))).clamp(0.0, 1.0));
                consider(Deed::Wake(friend), friend, 0.7 * chance * survey.relief(lasting));
            } else if friend == me && fight.bond(me).is_some_and(|bond| bond.serial == lasting.serial) {
                // A grapple alone hinders nobody who has a foe to hit.
                consider(Deed::Escape, me, 0.4 * survey.relief(lasting));
            }
        }
        if survey.grade == Grade::Expert && !fight.is_stalled() && survey.ours.count > 1.0 {
            consider(Deed::Dodge, me, survey.dodging_worth());
        }
        best
    }
}

impl Power {
    /// A rough size, by which one level of a spell compares with another.
    fn heft(&self) -> f32 {
        let summoned = self.action.effects().map(|effect| match effect {
            rules::Effect::Summon { count, .. } => f32::from(*count),
            rules::Effect::Heal(amount) => amount.dice.mean() as f32,
            _ => 0.0,
        });
        let pooled = self
            .action
            .pool
            .as_ref()
            .map_or(0.0, |(rules::Pool::Overcomes(it) | rules::Pool::HealsToHalf(it))| it.dice.mean() as f32);
        greater(self.mean_damage + pooled + summoned.sum::<f32>(), 1.0) * f32::from(self.picks())
    }
}
