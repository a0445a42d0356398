//! The menus of spells and features: a shelf, a spell, a way to cast it, and then its aim.

use std::cmp::Reverse;

use combat::{ActionId, Aim, Choice, CreatureId, CreatureSet, Power};
use present::words::{capitalized, joined};
use present::{action_notes, describe_action, gist};
use rules::{Effect, Impact, Life, Pool, Target};
use table::{Decision, Family, MOST_UNSHELVED, Plan, shelves};

use super::entry;
use crate::terminal::menu::{Entry, Menu, Question};

const MOST_AIMS: usize = 9;

/// Every way to use each spell, feature, weapon and potion that is open now.
fn usable<'a>(decision: &Decision<'a>) -> Vec<Family<'a>> {
    let mut families = Family::gather(decision.repertoire());
    families.iter_mut().for_each(|family| family.powers.retain(|power| decision.fight.check_usable(power).is_ok()));
    families.retain(|family| !family.powers.is_empty());
    families.sort_by_key(|family| family.powers[0].action.slot);
    families
}

/// The weapons, spells, features and potions, or if they are many, the shelves that they are on.
pub(super) fn abilities(decision: &Decision<'_>) -> Menu {
    let families = usable(decision);
    if families.len() <= MOST_UNSHELVED {
        return Menu::new("Which?", families.iter().map(|family| opener(decision, family)));
    }
    let mut names: Vec<String> = families.iter().flat_map(|family| shelves(&family.powers[0].action)).collect();
    names.sort();
    names.dedup();
    let shelf = |name: String| {
        let held = families.iter().filter(|family| is_on(family, &name)).map(|family| &family.name);
        Entry::opening(&name, vec![joined(held, ", ")], Question::Shelf(name.clone()))
    };
    Menu::new("Which kind? `find` and a word looks through them all.", names.into_iter().map(shelf))
}

fn is_on(family: &Family<'_>, shelf: &str) -> bool {
    shelves(&family.powers[0].action).iter().any(|own| own == shelf)
}

/// Those whose names or effects hold all the words.
pub(super) fn found(decision: &Decision<'_>, words: &[String]) -> Menu {
    let fits = |family: &&Family<'_>| {
        let text =
            joined(family.powers.iter().flat_map(|it| [it.action.name.clone(), joined(gist(&it.action), " ")]), " ");
        words.iter().all(|word| text.to_lowercase().contains(word))
    };
    Menu::new("Which?", usable(decision).iter().filter(fits).map(|family| opener(decision, family)))
}

/// What a family's entry leads to: its one use, the aims of its plain way, or else its ways.
fn opener(decision: &Decision<'_>, family: &Family<'_>) -> Entry {
    let first = family.powers[0];
    if family.powers.len() == 1
        && let [only] = &aims(decision, first)[..]
    {
        return entry(decision, only.clone());
    }
    match Family::variant(first).is_some() && ways(family).len() > 1 {
        true => Entry::opening(&family.name, Vec::new(), Question::Variant(first.id)),
        false => Entry::opening(&family.name, action_notes(&first.action), Question::Aim(first.id)),
    }
}

/// Each way at its lowest slot.
fn ways<'a>(family: &Family<'a>) -> Vec<&'a Power> {
    family.powers.chunk_by(|a, b| a.action.name == b.action.name).map(|slots| slots[0]).collect()
}

pub fn open(decision: &Decision<'_>, question: &Question) -> Menu {
    let family_of = |id: ActionId| {
        let found = usable(decision).into_iter().find(|family| family.powers.iter().any(|power| power.id == id));
        (decision.fight.power(decision.who, id), found.unwrap_or(Family { name: String::new(), powers: Vec::new() }))
    };
    let aimed =
        |label: &str, power: &Power| Entry::opening(label, action_notes(&power.action), Question::Aim(power.id));
    match question {
        Question::Shelf(name) => {
            let families = usable(decision).into_iter().filter(|family| is_on(family, name));
            Menu::new(format!("{name}: which?"), families.map(|family| opener(decision, &family)))
        }
        &Question::Variant(id) => {
            let (_, family) = family_of(id);
            let way = |power| aimed(&capitalized(Family::variant(power).unwrap_or("plain")), power);
            Menu::new(format!("{}: which way?", family.name), ways(&family).into_iter().map(way))
        }
        &Question::Slot(id) => {
            let (power, family) = family_of(id);
            let slots = family.powers.into_iter().filter(|other| other.action.name == power.action.name);
            let slots = slots.map(|other| aimed(&format!("Level {}", other.action.slot), other));
            Menu::new(format!("{}: which slot?", power.action.name), slots)
        }
        &Question::Aim(id) => {
            let (power, family) = family_of(id);
            let slots = family.powers.iter().filter(|other| other.action.name == power.action.name).count();
            let variants: Vec<&str> = ways(&family).into_iter().filter_map(Family::variant).collect();
            let further = [
                (slots > 1).then(|| Entry::opening("With another slot", Vec::new(), Question::Slot(id))),
                (ways(&family).len() > 1)
                    .then(|| Entry::opening("Another way", vec![joined(variants, "; ")], Question::Variant(id))),
            ];
            let plans = aims(decision, power);
            let question = format!("{}\n{}{}", power.action.name, describe_action(&power.action), hint(power, &plans));
            Menu::new(
                question,
                plans.into_iter().map(|plan| entry(decision, plan)).chain(further.into_iter().flatten()),
            )
        }
    }
}

/// How to aim in a way that the menu does not list.
fn hint(power: &Power, plans: &[Plan]) -> String {
    let name = power.action.name.to_lowercase().replace(['(', ')', ','], "");
    let slot = if power.action.slot > 0 { format!(" slot {}", power.action.slot) } else { String::new() };
    match power.action.target {
        Target::Area(area) if area.range == 0 && area.shape == rules::Shape::Sphere => String::new(),
        Target::Area(_) | Target::Teleport(_) => format!("\nFor any square, type `cast {name} SQUARE{slot}`."),
        Target::Creatures { count: 2.., .. } => format!("\nTo pick the targets, type `cast {name} NAMES{slot}`."),
        _ if plans.is_empty() => "\nIt has no good target from here.".to_owned(),
        _ => String::new(),
    }
}

/// The sensible ways to aim a power.
pub(super) fn aims(decision: &Decision<'_>, power: &Power) -> Vec<Plan> {
    let (fight, who) = (&decision.fight, decision.who);
    let mut marks = match power.action.target {
        _ if fight.aim_at(who, power, who) == Aim::Here => return decision.plan_at(power, who).into_iter().collect(),
        Target::Teleport(_) => [who].into_iter().chain(decision.foes()).collect(),
        _ if power.action.helps() => decision.friends().iter().collect(),
        _ => decision.foes(),
    };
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
    plans.truncate(MOST_AIMS);
    plans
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
    let applies = |impact: &Impact| {
        let only_mends = impact.damage.is_empty() && impact.status.is_none() && !impact.effects.is_empty();
        impact.only.admits(&fight.sheet(target).creature) && (!only_mends || impact.effects.iter().any(is_needed))
    };
    (is_hurt || !matches!(action.pool, Some(Pool::HealsToHalf(_))))
        && (action.impacts.is_empty() || action.impacts.iter().any(applies))
}
