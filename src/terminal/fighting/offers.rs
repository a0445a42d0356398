//! The short menu of a turn, and the longer ones behind it.

use std::cmp::Reverse;

use combat::{Aim, Choice, CreatureId, CreatureSet, Fight, Pending, Power, Readied, Referee};
use present::{Line, Tone, describe_decision, power_notes};
use rules::{Effect, Impact, Life, Maneuver, Pool, Target, Whom};

use super::{Decision, Plan, is_weapon, rehearsal_dice};
use crate::terminal::menu::{Entry, Intent, Menu};

/// The foes that the short menu offers an attack on.
const NEAREST: usize = 3;
/// The share of the best attack's damage below which another is left out of the short menu.
const WORTH_OFFERING: f64 = 0.6;
const MOST_AIMS: usize = 9;

impl Decision<'_> {
    /// The autopilot's suggestion comes first.
    pub fn menu(&self) -> Menu {
        let (question, suggested) = (describe_decision(&self.fight), self.suggestion().map(|plan| self.entry(plan)));
        if !self.is_turn() {
            let mut answers = self.fight.choices();
            // A higher slot can still be typed.
            answers.dedup_by_key(|choice| match *choice {
                Choice::Use { action, aim } => Some((&self.fight.power(self.who, action).action.name, aim)),
                _ => None,
            });
            let answers = answers.into_iter().map(|choice| self.entry(vec![choice]));
            return Menu::new(question, suggested.into_iter().chain(answers));
        }
        let attacks = self.foes().into_iter().filter_map(|foe| self.attacks_on(foe).into_iter().next());
        let mut attacks: Vec<(f64, Plan)> = attacks.collect();
        let best = attacks.iter().map(|&(damage, _)| damage).fold(0.0, f64::max);
        attacks.retain(|&(damage, _)| damage >= WORTH_OFFERING * best);
        let attacks = attacks.into_iter().map(|(_, plan)| plan).take(NEAREST);
        let dying = (self.fight.allies(self.who) & self.visible()).iter().map(Choice::FirstAid);
        let urgent = [Choice::StandUp, Choice::Escape].into_iter().chain(dying);
        let plans = attacks.chain(urgent.filter_map(|choice| self.plan(choice).ok()));
        let further =
            [self.abilities().under("A spell, feature or potion..."), self.others().under("Something else...")];
        let entries = suggested.into_iter().chain(plans.map(|plan| self.entry(plan)));
        Menu::new(question, entries.chain(further.into_iter().flatten()).chain([self.entry(vec![Choice::EndTurn])]))
    }

    /// What the autopilot would do: a move is shown with what it is for.
    fn suggestion(&self) -> Option<Plan> {
        let suggest = |mut fight: Fight<'_>| Referee::new(&mut fight, &mut rehearsal_dice(), None).suggest();
        let first = suggest(self.fight.clone())?;
        let moved = matches!(first, Choice::Move(_)).then(|| self.after(first));
        let second = moved.filter(|moved| moved.pending() == Pending::Turn(self.who)).and_then(suggest);
        let is_known = |choice: &Choice| match choice {
            Choice::Use { aim: Aim::Creatures(targets), .. } => {
                targets.as_slice().iter().all(|&target| self.visible().contains(target))
            }
            other => matches!(other, Choice::Use { .. } | Choice::FirstAid(_) | Choice::Wake(_)),
        };
        Some([first].into_iter().chain(second.filter(is_known)).collect())
    }

    /// Each spell, feature and potion that has a use now, at the lowest slot that is left.
    pub(super) fn abilities(&self) -> Menu {
        let mut usable: Vec<&Power> =
            self.powers().filter(|power| !is_weapon(power) && self.fight.check_usable(power).is_ok()).collect();
        usable.dedup_by_key(|power| power.action.name.clone());
        usable.sort_by_key(|power| power.action.slot);
        let entries = usable.into_iter().filter_map(|power| {
            let mut aims = self.aims(power);
            if aims.entries.len() <= 1 {
                return aims.entries.pop();
            }
            let label = Line::new(Tone::Plain, format!("{}...", power.action.name)).because(power_notes(power));
            Some(Entry { label, intent: Intent::Ask(aims) })
        });
        Menu::new("Which?", entries)
    }

    /// The sensible ways to aim a power.
    pub(super) fn aims(&self, power: &Power) -> Menu {
        let (fight, who) = (&self.fight, self.who);
        let helps = match power.action.target {
            Target::User => true,
            Target::Creatures { whom, .. } | Target::Area(rules::Area { whom, .. }) => whom == Whom::Allies,
            Target::One | Target::Teleport(_) => false,
        };
        let mut marks = if helps { (fight.allies(who) & fight.everyone()).iter().collect() } else { self.foes() };
        marks.retain(|&mark| self.would_matter(power, mark));
        let mut plans: Vec<Plan> = marks.iter().filter_map(|&mark| self.plan_at(power, mark).ok()).collect();
        match power.action.target {
            Target::Creatures { count: count @ 2.., repeats: false, .. } => {
                let in_range = |&mark: &CreatureId| fight.check_target(who, fight.space(who), power, mark).is_ok();
                let aim = Aim::Creatures(marks.iter().copied().filter(in_range).take(count.into()).collect());
                plans.splice(..0, self.plan(Choice::Use { action: power.id, aim }));
            }
            Target::Area(_) => {
                let caught = |plan: &Plan| match plan[0] {
                    Choice::Use { aim, .. } => fight.caught(who, fight.space(who), power, aim) & self.visible(),
                    _ => CreatureSet::EMPTY,
                };
                plans.retain(|plan| marks.iter().any(|&mark| caught(plan).contains(mark)));
                plans.sort_by_key(|plan| ((caught(plan) & fight.allies(who)).len(), Reverse(caught(plan).len())));
            }
            _ => {}
        }
        let mut menu =
            Menu::new(format!("{} on whom?", power.action.name), plans.into_iter().map(|plan| self.entry(plan)));
        menu.entries.truncate(MOST_AIMS);
        menu
    }

    /// Whether a power could do anything to a creature: healing is for the hurt, and turning for the undead.
    fn would_matter(&self, power: &Power, target: CreatureId) -> bool {
        let (fight, action) = (&self.fight, &power.action);
        let is_hurt = fight.hit_points(target) < fight.maximum(target);
        let is_needed = |effect: &Effect| match effect {
            Effect::Heal(_) => is_hurt,
            Effect::Stabilize => matches!(fight.life(target), Life::Dying { .. }),
            Effect::Cure(conditions) => !conditions.is_disjoint(fight.actor(target).conditions),
            _ => true,
        };
        let applies =
            |impact: &Impact| impact.only.admits(&fight.sheet(target).creature) && impact.effects.iter().all(is_needed);
        (action.target != Target::User || target == self.who)
            && (is_hurt || !matches!(action.pool, Some(Pool::HealsToHalf(_))))
            && action.impacts.first().is_none_or(applies)
    }

    /// Every weapon against every foe in sight.
    pub(super) fn attacks(&self) -> Menu {
        let plans = self.foes().into_iter().flat_map(|foe| self.attacks_on(foe).into_iter().take(2));
        Menu::new("Attack whom?", plans.map(|(_, plan)| self.entry(plan)))
    }

    /// The actions that are open to everyone.
    fn others(&self) -> Menu {
        let nearest = self.foes().first().copied();
        let closing_in = nearest.and_then(|foe| self.approach(foe).ok()).map(Choice::Move);
        let wrestling = nearest
            .into_iter()
            .flat_map(|foe| [Choice::Help(foe), Choice::Grapple(foe), Choice::Shove { target: foe, prone: true }]);
        let friends = self.fight.allies(self.who) & self.visible();
        let choices = closing_in
            .into_iter()
            .chain(Maneuver::ALL.iter().map(|&maneuver| self.maneuver(maneuver)))
            .chain([Choice::Ready(Readied::Attack), Choice::Release, Choice::Leave])
            .chain(wrestling)
            .chain(friends.iter().flat_map(|friend| [Choice::Wake(friend), Choice::Drag(friend)]));
        let legal = choices.filter(|choice| self.fight.check(choice).is_ok());
        Menu::new(
            "What else? To go to a square, type `move` and its name.",
            legal.map(|choice| self.entry(vec![choice])),
        )
    }

    /// A maneuver with the bonus action if that is allowed, which leaves the action free.
    pub(super) fn maneuver(&self, maneuver: Maneuver) -> Choice {
        let quick = Choice::Maneuver { maneuver, bonus_action: true };
        if self.fight.check(&quick).is_ok() { quick } else { Choice::Maneuver { maneuver, bonus_action: false } }
    }
}
