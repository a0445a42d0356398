//! What a monster does with its turn, one choice at a time.

use std::cmp::Reverse;

use rules::{Condition, Cost, Maneuver};

use super::aiming::best;
use super::appraisal::{Appraiser, USUAL_HIT_CHANCE};
use super::weapons::Style;
use crate::{Choice, CreatureId, CreatureSet, Event, Fight, Power, Readied, Referee, Tactic};

impl Referee<'_, '_> {
    pub(super) fn monster_turn(&mut self, me: CreatureId) -> Choice {
        if let Some(choice) = self.fight.flee_turning(me) {
            self.explain(me, Tactic::Flees);
            return choice;
        }
        if let Some(choice) = self.fight.get_loose(me) {
            return choice;
        }
        if self.fight.prey(me).is_empty() || self.fight.is_spent(me) {
            return Choice::EndTurn;
        }
        let Some(quarry) = self.quarry(me) else { return self.hunt(me) };
        if let Some(choice) = self.fight.special(me, quarry) {
            return choice;
        }
        match self.fight.has_attack_left(me) {
            true => self.engage(me, quarry),
            false => self.fight.follow_through(me, quarry),
        }
    }

    /// Logs the rule that a monster is following, once a turn.
    fn explain(&mut self, me: CreatureId, tactic: Tactic) {
        if self.fight.state.turn.explained.replace(tactic) != Some(tactic) {
            self.emit(|fight| Event::Decided { monster: fight.name(me), tactic });
        }
    }

    fn engage(&mut self, me: CreatureId, mut quarry: CreatureId) -> Choice {
        let fight = &*self.fight;
        let (sheet, here) = (fight.sheet(me), fight.space(me));
        if sheet.shoots {
            let seen = fight.prey(me).filter(|foe| fight.sees(me, foe));
            let beside = seen.filter(|foe| fight.is_near(here, foe, 5));
            let Some(reach) = sheet.reach else { return self.keep_away(me, quarry, beside) };
            if beside.is_empty() {
                // A web is thrown whenever it is ready, as a breath is.
                if fight.attacks(me, quarry, Style::Ranged).any(|power| sheet.recharges(power))
                    && let Some(choice) = fight.strike(me, quarry, Style::Ranged)
                {
                    return choice;
                }
                let all_engaged = fight.engaged(me, seen) == seen;
                let melee = if all_engaged { None } else { fight.strike(me, quarry, Style::Melee) };
                if let Some(choice) = melee {
                    return choice;
                }
                if let Some(choice) = fight.strike(me, quarry, Style::Ranged) {
                    self.explain(me, if all_engaged { Tactic::ShootsIntoMelee } else { Tactic::ShootsOutOfReach });
                    return choice;
                }
            } else if !fight.is_near(here, quarry, reach) {
                quarry = self.turn_on(me, beside, Tactic::FightsNearest);
            }
        }
        self.fight.strike(me, quarry, Style::Melee).unwrap_or_else(|| self.close_in(me, quarry))
    }

    /// A monster with no melee attack gets as far from a foe beside it as it can while keeping a shot, and shoots.
    fn keep_away(&mut self, me: CreatureId, quarry: CreatureId, beside: CreatureSet) -> Choice {
        let fight = &*self.fight;
        let range = fight.next_attack(me, quarry, Style::Ranged, 0).map_or(0, |(power, _)| power.normal_range());
        if let Some(nearest) = beside.first().filter(|_| fight.state.turn.moved == 0) {
            let away = fight.best_move(me, |space, path| {
                let others_provoked = path.map_or(0, |path| fight.provoked_by(path).without(nearest).len());
                fight.is_near(space, quarry, range).then(|| {
                    (
                        fight.foes_beside(me, space).is_empty(),
                        Reverse(others_provoked),
                        space.distance(fight.space(nearest)),
                    )
                })
            });
            if let Some(path) = away {
                let slip = fight.maneuver(Maneuver::Disengage, false);
                self.explain(me, Tactic::BacksAway);
                return slip.unwrap_or(Choice::Move(path));
            }
        }
        fight.strike(me, quarry, Style::Ranged).unwrap_or_else(|| self.close_in(me, quarry))
    }

    /// What a monster does when it cannot attack its target this turn.
    fn close_in(&mut self, me: CreatureId, quarry: CreatureId) -> Choice {
        let fight = &*self.fight;
        let (reach, goal) = (fight.sheet(me).reach.unwrap_or(5), fight.space(quarry));
        let direct = fight.march(me, goal, reach, false).filter(|_| fight.actor(me).speed > 0);
        // With a way to its target it keeps going, but does not run past a hero who is already within its reach.
        let others = fight.prey(me).filter(|foe| {
            (direct.is_none() || fight.is_near(fight.space(me), foe, reach))
                && fight.sees(me, foe)
                && fight.strike(me, foe, Style::Melee).is_some()
        });
        if !others.is_empty() {
            let other = self.turn_on(me, others, Tactic::TakesWhoItCan);
            return self.fight.strike(me, other, Style::Melee).unwrap_or(Choice::EndTurn);
        }
        if let Some(march) = direct {
            return march.next(fight, true);
        }
        if fight.is_legal(Choice::Escape) {
            return Choice::Escape;
        }
        match fight.march_on_anyone(me, quarry, reach) {
            Some(march) => march.next(fight, true),
            None => self.lurk(me),
        }
    }

    /// Seeing nobody, a monster goes to where it last saw someone, and searches there.
    fn hunt(&mut self, me: CreatureId) -> Choice {
        let fight = &*self.fight;
        let heard = fight
            .prey(me)
            .iter()
            .filter(|&foe| !fight.actor(foe).is_hidden_from(me))
            .min_by_key(|&foe| fight.distance(me, foe));
        let last_seen = fight.actor(me).last_seen.filter(|&square| fight.space(me).distance(square.into()) > 1);
        // Once the trail is cold, it follows the sound of whoever is not hiding.
        let Some(goal) = last_seen.map(Into::into).or(heard.map(|foe| fight.space(foe))) else {
            return if fight.is_legal(Choice::Search) { Choice::Search } else { Choice::EndTurn };
        };
        if last_seen.is_none() {
            self.fight.actor_mut(me).last_seen = None;
        }
        let fight = &*self.fight;
        if let Some(choice) = heard
            .filter(|&foe| last_seen.is_none() && fight.distance(me, foe) <= 5)
            .and_then(|foe| fight.strike(me, foe, Style::Melee))
        {
            return choice;
        }
        match fight.approach(me, goal, 5, true) {
            Some(choice) => {
                self.explain(me, Tactic::Searches);
                choice
            }
            None => self.lurk(me),
        }
    }

    /// Able neither to reach nor to shoot anyone, a monster steps out of sight and readies an attack.
    fn lurk(&mut self, me: CreatureId) -> Choice {
        self.explain(me, Tactic::Lurks);
        let fight = &*self.fight;
        let watchers = |space| fight.prey(me).filter(|foe| fight.field().has_line(fight.space(foe), space)).len();
        let hidden =
            fight.best_move(me, |space, _| Some(Reverse(watchers(space)))).filter(|_| fight.state.turn.moved == 0);
        let ready = Some(Choice::Ready(Readied::Attack)).filter(|&ready| fight.is_legal(ready));
        hidden.map(Choice::Move).or(ready).unwrap_or(Choice::EndTurn)
    }
}

impl Fight<'_> {
    /// A prone creature stands up; if something holds it down, it tries to break free instead.
    pub(super) fn get_loose(&self, me: CreatureId) -> Option<Choice> {
        let options = [Choice::StandUp, Choice::Escape];
        self.has(me, Condition::Prone).then(|| options.into_iter().find(|&choice| self.is_legal(choice)))?
    }

    fn has_attack_left(&self, me: CreatureId) -> bool {
        let sheet = self.sheet(me);
        self.state.turn.actions > 0
            || sheet.attacks.iter().any(|&attack| self.continues_action(Some(sheet.power(attack))))
    }

    /// Whether a monster has nothing left to do, so that it need not find a new target until its next turn.
    fn is_spent(&self, me: CreatureId) -> bool {
        let (sheet, turn) = (self.sheet(me), &self.state.turn);
        let kept = self.actor(me).quarry.is_some_and(|quarry| self.state.standing.contains(quarry));
        let on_the_move = turn.dashes > 0 && self.movement_left() >= 5;
        let readied = self.actor(me).readied.is_some();
        readied
            || !(self.has_attack_left(me)
                || kept
                || on_the_move
                || sheet.specials.iter().any(|&id| self.check_usable(sheet.power(id)).is_ok()))
    }

    /// The special ability to use now, if any. What recharges is used whenever it has a target; anything else,
    /// when it is part of the multiattack, takes no action, or beats attacking.
    fn special(&self, me: CreatureId, quarry: CreatureId) -> Option<Choice> {
        let sheet = self.sheet(me);
        let mut usable = sheet
            .specials
            .iter()
            .map(|&id| sheet.power(id))
            .filter(|power| self.check_usable(power).is_ok())
            .peekable();
        usable.peek()?;
        let appraiser = Appraiser::new(self, me);
        let attacking = if self.strike(me, quarry, Style::Melee).is_some() || sheet.shoots {
            sheet.attack_threat * USUAL_HIT_CHANCE
        } else {
            0.0
        };
        let shots = usable.filter(|power| !self.would_waste(me, power)).filter_map(|power| {
            let recharges = sheet.recharges(power);
            let in_routine = sheet.routines.iter().any(|routine| routine.contains(&power.id));
            let rival = if power.action.cost != Cost::Action || recharges || in_routine { 0.0 } else { attacking };
            let shot = appraiser.shot(self.space(me), power, CreatureSet::only(quarry), rival)?;
            Some((Choice::Use { action: power.id, aim: shot.aim }, shot.worth + if recharges { 1_000.0 } else { 0.0 }))
        });
        best(shots, |&(_, worth)| worth).map(|(choice, _)| choice)
    }

    /// Whether using a power would throw away something that its user is keeping up.
    pub(super) fn would_waste(&self, me: CreatureId, power: &Power) -> bool {
        let action = &power.action;
        (action.concentration && self.concentration(me).is_some())
            || (action.sustains.is_some() && self.statuses(me).any(|name| name == action.name))
            || (action.cost == Cost::Free && power.counter.is_none() && action.slot == 0 && self.state.turn.used_free)
    }

    /// With its attacks made, a monster hides if it can, and one that hits harder in melee closes in.
    fn follow_through(&self, me: CreatureId, quarry: CreatureId) -> Choice {
        let (sheet, turn) = (self.sheet(me), &self.state.turn);
        let hide = self.maneuver(Maneuver::Hide, false);
        let wants_melee = sheet.melee_threat > sheet.ranged_threat || turn.dashes > 0;
        let reach = sheet.reach.filter(|&reach| {
            wants_melee
                && self.movement_left() >= 5
                && !self.is_near(self.space(me), quarry, reach)
                && (turn.dashes > 0 || self.foes_beside(me, self.space(me)).is_empty())
        });
        let march =
            || self.march(me, self.space(quarry), reach?, false).or_else(|| self.march_on_anyone(me, quarry, reach?));
        hide.or_else(|| Some(march()?.next(self, false))).unwrap_or(Choice::EndTurn)
    }
}
