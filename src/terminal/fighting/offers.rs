//! The short menu of a turn, and the longer ones behind it.

use std::cmp::Reverse;

use combat::{Aim, Choice, CreatureId, CreatureSet, Power, Readied};
use present::{Line, Tone, describe_decision, power_notes};
use rules::{Effect, Impact, Life, Maneuver, Pool, Target, Whom};
use table::{Decision, Plan};

use super::entry;
use crate::terminal::menu::{Entry, Intent, Menu};

/// The foes that the short menu offers an attack on.
const NEAREST: usize = 3;
const MOST_AIMS: usize = 9;

/// The autopilot's suggestion comes first.
pub fn menu(decision: &Decision<'_>) -> Menu {
    let (question, suggested) =
        (describe_decision(&decision.fight), decision.suggestion().map(|plan| entry(decision, plan)));
    if !decision.is_turn() {
        let mut answers = decision.fight.choices();
        // A higher slot can still be typed.
        answers.dedup_by_key(|choice| match *choice {
            Choice::Use { action, aim } => Some((&decision.fight.power(decision.who, action).action.name, aim)),
            _ => None,
        });
        let answers = answers.into_iter().map(|choice| entry(decision, vec![choice]));
        return Menu::new(question, suggested.into_iter().chain(answers));
    }
    let attacks =
        decision.foes().into_iter().filter_map(|foe| decision.attacks_on(foe).into_iter().next()).take(NEAREST);
    let dying = (decision.fight.allies(decision.who) & decision.visible()).iter().map(Choice::FirstAid);
    let urgent = [Choice::StandUp, Choice::Escape].into_iter().chain(dying);
    let plans = attacks.chain(urgent.filter_map(|choice| decision.plan(choice).ok()));
    let further =
        [abilities(decision).under("A spell, feature or potion..."), others(decision).under("Something else...")];
    let entries = suggested.into_iter().chain(plans.map(|plan| entry(decision, plan)));
    Menu::new(question, entries.chain(further.into_iter().flatten()).chain([entry(decision, vec![Choice::EndTurn])]))
}

/// A weapon in either hand, as against a spell or what a spell has conjured.
fn is_weapon(power: &Power) -> bool {
    power.action.attack.is_some() && power.action.spell.is_none() && power.granted_by.is_none()
}

/// Each spell, feature and potion that has a use now, at the lowest slot that is left.
pub(super) fn abilities(decision: &Decision<'_>) -> Menu {
    let mut usable: Vec<&Power> =
        decision.powers().filter(|power| !is_weapon(power) && decision.fight.check_usable(power).is_ok()).collect();
    usable.dedup_by_key(|power| power.action.name.clone());
    usable.sort_by_key(|power| power.action.slot);
    let entries = usable.into_iter().filter_map(|power| {
        let mut aims = aims(decision, power);
        if aims.entries.len() <= 1 {
            return aims.entries.pop();
        }
        let label = Line::new(Tone::Plain, format!("{}...", power.action.name)).because(power_notes(power));
        Some(Entry { label, intent: Intent::Ask(aims) })
    });
    Menu::new("Which?", entries)
}

/// The sensible ways to aim a power.
pub(super) fn aims(decision: &Decision<'_>, power: &Power) -> Menu {
    let (fight, who) = (&decision.fight, decision.who);
    let helps = match power.action.target {
        Target::User => true,
        Target::Creatures { whom, .. } | Target::Area(rules::Area { whom, .. }) => whom == Whom::Allies,
        Target::One | Target::Teleport(_) => false,
    };
    let mut marks = if helps { (fight.allies(who) & fight.everyone()).iter().collect() } else { decision.foes() };
    marks.retain(|&mark| would_matter(decision, power, mark));
    let mut plans: Vec<Plan> = marks.iter().filter_map(|&mark| decision.plan_at(power, mark).ok()).collect();
    match power.action.target {
        Target::Creatures { count: count @ 2.., repeats: false, .. } => {
            let in_range = |&mark: &CreatureId| fight.check_target(who, fight.space(who), power, mark).is_ok();
            let aim = Aim::Creatures(marks.iter().copied().filter(in_range).take(count.into()).collect());
            plans.splice(..0, decision.plan(Choice::Use { action: power.id, aim }));
        }
        Target::Area(_) => {
            let caught = |plan: &Plan| match plan[0] {
                Choice::Use { aim, .. } => fight.caught(who, fight.space(who), power, aim) & decision.visible(),
                _ => CreatureSet::EMPTY,
            };
            plans.retain(|plan| marks.iter().any(|&mark| caught(plan).contains(mark)));
            plans.sort_by_key(|plan| ((caught(plan) & fight.allies(who)).len(), Reverse(caught(plan).len())));
        }
        _ => {}
    }
    let mut menu =
        Menu::new(format!("{} on whom?", power.action.name), plans.into_iter().map(|plan| entry(decision, plan)));
    menu.entries.truncate(MOST_AIMS);
    menu
}

/// Whether a power could do anything to a creature: healing is for the hurt, and turning for the undead.
fn would_matter(decision: &Decision<'_>, power: &Power, target: CreatureId) -> bool {
    let (fight, action) = (&decision.fight, &power.action);
    let is_hurt = fight.hit_points(target) < fight.maximum(target);
    let is_needed = |effect: &Effect| match effect {
        Effect::Heal(_) => is_hurt,
        Effect::Stabilize => matches!(fight.life(target), Life::Dying { .. }),
        Effect::Cure(conditions) => !conditions.is_disjoint(fight.actor(target).conditions),
        _ => true,
    };
    let applies =
        |impact: &Impact| impact.only.admits(&fight.sheet(target).creature) && impact.effects.iter().all(is_needed);
    (action.target != Target::User || target == decision.who)
        && (is_hurt || !matches!(action.pool, Some(Pool::HealsToHalf(_))))
        && action.impacts.first().is_none_or(applies)
}

/// The two best attacks on each foe in sight.
pub(super) fn attacks(decision: &Decision<'_>) -> Menu {
    let plans = decision.foes().into_iter().flat_map(|foe| decision.attacks_on(foe).into_iter().take(2));
    Menu::new("Attack whom?", plans.map(|plan| entry(decision, plan)))
}

/// The actions that are open to everyone.
fn others(decision: &Decision<'_>) -> Menu {
    let nearest = decision.foes().first().copied();
    let closing_in = nearest.and_then(|foe| decision.approach(foe).ok()).map(Choice::Move);
    let wrestling = nearest
        .into_iter()
        .flat_map(|foe| [Choice::Help(foe), Choice::Grapple(foe), Choice::Shove { target: foe, prone: true }]);
    let friends = decision.fight.allies(decision.who) & decision.visible();
    let choices = closing_in
        .into_iter()
        .chain(Maneuver::ALL.iter().map(|&maneuver| decision.maneuver(maneuver)))
        .chain([Choice::Ready(Readied::Attack), Choice::Release, Choice::Leave])
        .chain(wrestling)
        .chain(friends.iter().flat_map(|friend| [Choice::Wake(friend), Choice::Drag(friend)]));
    let legal = choices.filter(|choice| decision.fight.check(choice).is_ok());
    Menu::new(
        "What else? To go to a square, type `move` and its name.",
        legal.map(|choice| entry(decision, vec![choice])),
    )
}
