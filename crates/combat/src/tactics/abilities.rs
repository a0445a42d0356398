//! A monster's special abilities, each used by its [rule of use](Usage).

use rules::{Cost, Target, Usage};

use super::aiming::{Scope, Shot};
use super::footwork::Way;
use super::survey::Survey;
use super::weapons::Style;
use crate::{Aim, Choice, CreatureId, CreatureSet, Event, Fight, Power, Rectangle, Referee, Sheet, Square};

/// What a rule adds to an ability's worth, to put it before those whose rules are less insistent.
const WHENEVER: f32 = 1_000.0;

impl<'a> Referee<'_, 'a> {
    /// The next step toward using a special ability, if a rule calls for one now.
    pub(super) fn use_ability(&mut self, me: CreatureId, quarry: CreatureId) -> Option<Choice> {
        let (power, aim, way) = self.fight.ability(me, quarry)?;
        if way == Way::Here {
            self.follow(me, power);
        }
        Some(way.then(Choice::Use { action: power.id, aim }))
    }

    /// Takes note that a monster is about to use a power, and logs the rule that it follows.
    pub(super) fn follow(&mut self, me: CreatureId, power: &Power) {
        self.fight.actor_mut(me).used |= power.mark();
        if let Some(usage) = power.ploy.usage {
            self.emit(|fight| Event::Followed { monster: fight.name(me), ability: power.action.name.clone(), usage });
        }
    }
}

impl Power {
    /// Its bit in [`Actor::used`](crate::Actor). A creature's spells count as one ability.
    fn mark(&self) -> u64 {
        match (&self.action.spell, self.action.cost) {
            (None, _) => 1 << (self.id.index() % 62),
            (Some(_), Cost::Legendary(_)) => 1 << 62,
            (Some(_), Cost::Action) => 1 << 63,
            (Some(_), _) => 0,
        }
    }
}

impl<'a> Fight<'a> {
    pub(super) fn has_used(&self, me: CreatureId, power: &Power) -> bool {
        self.actor(me).used & power.mark() != 0
    }

    /// The abilities that a monster has the means and the time for.
    pub(super) fn open_abilities(&self, me: CreatureId) -> impl Iterator<Item = &'a Power> {
        let sheet = self.sheet(me);
        let left = move |power: &&Power| sheet.check_supply(&self.actor(me).vitals, power).is_ok();
        let lowest =
            sheet.playbook.abilities.iter().filter_map(move |ladder| ladder.rungs(self, me, u16::MAX).find(left));
        lowest.filter(move |power| self.check_usable(power).is_ok() && !self.is_busy_with(me, power))
    }

    /// Whether using a power would undo or repeat something. A monster never drops one spell for another.
    pub(super) fn is_busy_with(&self, me: CreatureId, power: &Power) -> bool {
        self.would_waste(me, power) || (power.action.concentration && self.concentration_level(me).is_some())
    }

    fn ability(&self, me: CreatureId, quarry: CreatureId) -> Option<(&'a Power, Aim, Way)> {
        let mut open = self.open_abilities(me).filter(|power| self.has_run_up(me, power, quarry)).peekable();
        open.peek()?;
        let (survey, movement) = (Survey::new(self, me), self.movement_left());
        let mut best: (f32, Option<(&'a Power, Shot)>) = (0.0, None);
        for power in open {
            let Some(usage) = power.ploy.usage else { continue };
            let (insistence, floor) = self.rule(&survey, power, usage, quarry);
            let floor = if best.0 > insistence { floor.max(best.0 - insistence) } else { floor };
            // It walks up only for an ability that it would use whatever else it could do.
            let reachable = if insistence > 0.0 && movement >= 5 { self.present() } else { CreatureSet::EMPTY };
            let at = |marks: CreatureSet| survey.shot(power, &Scope { marks, reachable, movement, risk: 0.0 }, floor);
            let moving = |aim: Aim| Shot { aim, worth: 1.0, approach: None };
            // Only what its target is proof against, or what another is set up for, makes it look further.
            let looks_around = !power.ploy.deals_damage() || matches!(usage, Usage::Swallow | Usage::FollowUp);
            let shot = match usage {
                Usage::Blink | Usage::Rush => {
                    self.aim_motion(me, power, Some(quarry)).filter(|_| floor < 1.0).map(moving)
                }
                _ if survey.hope(power) <= floor => None,
                _ if matches!(power.action.target, Target::Area(_) | Target::User) => at(survey.prey),
                _ => at(CreatureSet::only(quarry)).or_else(|| at(survey.prey).filter(|_| looks_around)),
            };
            if let Some(shot) = shot {
                best = (shot.worth + insistence, Some((power, shot)));
            }
        }
        let (power, shot) = best.1?;
        let Some((other, range)) = shot.approach else { return Some((power, shot.aim, Way::Here)) };
        let (way, _) = self.way_to(me, self.space(other), range, movement)?;
        (way != Way::Here).then_some((power, shot.aim, way))
    }

    /// False for a charge, unless the turn began far enough off and no other attack has been made.
    fn has_run_up(&self, me: CreatureId, power: &Power, quarry: CreatureId) -> bool {
        let Some(feet) = power.action.attack.and_then(|it| it.charge).filter(|_| power.is_attack()) else {
            return true;
        };
        let start = Rectangle::at(self.state.turn.start, self.space(me).width);
        self.state.turn.begun.is_empty() && start.feet_to(self.space(quarry)) >= feet.saturating_add(power.range)
    }

    /// How strongly an ability's rule calls for it, and the worth that it must have to be used at all.
    fn rule(&self, survey: &Survey<'_, 'a>, power: &Power, usage: Usage, quarry: CreatureId) -> (f32, f32) {
        let (me, sheet) = (survey.me, survey.sheet);
        let takes_action = matches!(power.action.cost, Cost::Action | Cost::Attack);
        let is_untried = !self.has_used(me, power);
        let in_routine = sheet.routines.iter().any(|routine| routine.contains(&power.id));
        // Its own traits are used for their own sake, even those that cut both ways.
        let is_own_status = power.action.target == Target::User && power.ploy.boons().next().is_some();
        let is_for_its_own_sake = match usage {
            Usage::Buff | Usage::Summon => is_own_status,
            Usage::FollowUp => is_own_status || (is_untried && power.picks() == 1 && !power.ploy.deals_damage()),
            _ => false,
        };
        let is_area = matches!(power.action.target, Target::Area(_));
        let least = if is_for_its_own_sake && !is_area { -WHENEVER / 4.0 } else { 0.0 };
        // What stands in for a part of its multiattack has only that part to beat.
        if let Some(forgone) = forgone_for(sheet, power).filter(|_| matches!(usage, Usage::Spell | Usage::Special)) {
            if forgone < 1.0 && usage == Usage::Spell {
                return (WHENEVER, 0.0);
            } else if forgone >= 1.0 && !is_untried {
                return (0.0, survey.wound_worth(super::USUAL_HIT_CHANCE * forgone, quarry));
            }
        }
        let insistence = match usage {
            Usage::Spell if is_untried || !takes_action => 0.0,
            Usage::Blink if takes_action => 0.5,
            _ if !takes_action => 5.0,
            Usage::Getaway => 6.0,
            // Of two breaths on one charge, each gets its turn.
            Usage::Charged if is_untried => 4.5,
            Usage::Charged | Usage::Swallow => 4.0,
            Usage::Mend | Usage::Summon | Usage::Limited => 3.0,
            Usage::FollowUp if !in_routine => 3.0,
            Usage::Special | Usage::Buff if is_untried => 2.0,
            Usage::Charge | Usage::Seek => 1.0,
            Usage::Special | Usage::FollowUp | Usage::Buff if in_routine => 1.0,
            Usage::Rush => 0.5,
            _ => {
                let can_attack = sheet.shoots || self.strike(me, quarry, Style::Melee).is_some();
                let each = super::USUAL_HIT_CHANCE * sheet.attack_threat;
                return (0.0, if can_attack { survey.wound_worth(each, quarry) } else { 0.0 });
            }
        };
        (insistence * WHENEVER, least)
    }

    /// The aim of a power that does nothing but move its user, if there is a reason to use it.
    pub(super) fn aim_motion(&self, me: CreatureId, power: &Power, quarry: Option<CreatureId>) -> Option<Aim> {
        let (sheet, here, turn) = (self.sheet(me), self.space(me), &self.state.turn);
        let motion = power.action.first.or(power.action.then);
        let fights_close = sheet.playbook.measure.fights_close;
        let takes_action = matches!(power.action.cost, Cost::Action | Cost::Attack);
        if motion.is_none_or(|motion| motion.away) && !self.foes_beside(me, here).is_empty() {
            // Running off takes the place of a blow only once.
            let is_worth_it = !takes_action || !self.has_used(me, power);
            return self.aim_away(me, power).filter(|_| is_worth_it && (self.is_bloodied(me) || !fights_close));
        }
        let (quarry, reach) = (quarry?, sheet.reach?);
        let is_teleport = matches!(power.action.target, Target::Teleport(_));
        let walk = if turn.is_of(me) && (takes_action || is_teleport) { self.movement_left() } else { 0 };
        let is_far = self.distance(me, quarry) > reach + walk && (fights_close || !is_teleport);
        if !is_far || motion.is_some_and(|motion| motion.away) || (!is_teleport && self.actor(me).speed == 0) {
            return None;
        }
        let is_legal = |aim: &Aim| self.check_aim(me, here, power, *aim).is_ok();
        let Target::Teleport(_) = power.action.target else {
            return Some(self.aim_at(me, power, quarry)).filter(is_legal);
        };
        let goal = self.space(quarry);
        let corner = Square::new(goal.x - here.width, goal.y - here.width);
        let corners = Rectangle::at(corner, goal.width + here.width + 1);
        corners.squares().map(Aim::Square).find(is_legal)
    }
}

/// The damage of the attacks that each use of a power takes the place of, if it is part of a multiattack.
fn forgone_for(sheet: &Sheet, power: &Power) -> Option<f32> {
    if !sheet.creature.ruleset.rules().multiattacks_swap_parts || power.is_attack() {
        return None;
    }
    let with_it = sheet.routines.iter().filter(|routine| routine.contains(&power.id));
    let forgone = with_it.map(|routine| {
        let attacks = routine.iter().map(|&id| sheet.power(id)).filter(|part| part.is_attack());
        let uses = routine.iter().filter(|&&id| id == power.id).count();
        (sheet.attack_threat - attacks.map(|part| part.mean_damage).sum::<f32>()).max(0.0) / uses as f32
    });
    forgone.reduce(f32::min)
}
