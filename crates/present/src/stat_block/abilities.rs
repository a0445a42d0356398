//! The traits, actions and spells of a sheet, under their headings.

use rules::{Action, Cost, Creature, Hero, Property, Recovery, SpellFacts, Trait, Usage, base_and_variant};

use super::Entry;
use crate::mechanics::{action_notes, cost, describe_action, describe_modifiers, describe_upcast, describe_uses};
use crate::words::{all_of, aside, capitalized, joined};

/// Who makes a creature's choices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mind {
    /// Each ability is shown with its rule of use.
    Procedure,
    /// A hero has many ways to use one spell, which are shown as one entry.
    Player,
}

pub(super) fn sections(creature: &Creature, mind: Mind) -> Vec<(String, Vec<Entry>)> {
    let actions = creature.actions_at_lowest_slots().filter(|action| !only_counts(action));
    let (legendary, actions): (Vec<_>, Vec<_>) = actions.partition(|action| matches!(action.cost, Cost::Legendary(_)));
    let (mut spells, actions): (Vec<_>, Vec<_>) = actions.into_iter().partition(|action| action.spell.is_some());
    spells.sort_by_key(|spell| spell.spell.as_ref().map(|facts| facts.level));
    let (counted_in, traits): (Vec<_>, Vec<_>) = creature.traits.iter().partition(|own| own.modifiers.is_empty());
    let counted_in = (!counted_in.is_empty()).then(|| {
        let names = counted_in.iter().map(|own| format!("{}{}", own.name, aside(own.uses.iter().map(describe_uses))));
        (joined(names, ", "), "Already counted in what is shown here.".to_owned())
    });
    let lair = if creature.has_lair { ", or one more in its lair" } else { "" };
    let mut sections: Vec<(String, Vec<Entry>)> = vec![
        ("Traits".to_owned(), traits.into_iter().map(|own| feature(own, mind)).chain(counted_in).collect()),
        ("Actions".to_owned(), routines(creature).into_iter().chain(entries(&actions, mind, None)).collect()),
        (spells_heading(creature), entries(&spells, mind, Some(Usage::Spell))),
        (
            format!("Legendary actions ({} a round{lair}, after others' turns)", creature.legendary_actions),
            entries(&legendary, mind, Some(Usage::Legendary)),
        ),
    ];
    sections.retain(|(_, entries)| !entries.is_empty());
    sections
}

/// The buttons of an imported hero that the engine has no rules for, each with its sheet's own words.
pub(super) fn buttons(hero: &Hero) -> Option<(String, Vec<Entry>)> {
    let imported = hero.spec.imported.as_ref()?;
    let mut actions: Vec<&Action> = hero.creature.actions.iter().filter(|action| only_counts(action)).collect();
    actions.dedup_by_key(|action| action.name.clone());
    let button = |action: &Action| {
        (entry(action).0, imported.text_of(&action.name).unwrap_or("The table decides what it does.").to_owned())
    };
    (!actions.is_empty()).then(|| ("Something else".to_owned(), actions.into_iter().map(button).collect()))
}

/// Using it spends what it costs, and does nothing more.
fn only_counts(action: &Action) -> bool {
    action.properties.contains(Property::Improvised) && action.impacts.is_empty() && action.sustains.is_none()
}

fn feature(own: &Trait, mind: Mind) -> Entry {
    let effect = format!("{}.", capitalized(describe_modifiers(&own.modifiers)));
    let rule = Usage::of_trait(own).filter(|_| mind == Mind::Procedure);
    with_rule((format!("{}{}", own.name, aside(own.uses.iter().map(describe_uses))), effect), rule)
}

fn with_rule((name, text): Entry, rule: Option<Usage>) -> Entry {
    (name, joined([text.as_str()].into_iter().chain(rule.map(Usage::sentence)), " "))
}

/// A rule of use that is `common` to the section is given once, at its end.
fn entries(actions: &[&Action], mind: Mind, common: Option<Usage>) -> Vec<Entry> {
    if mind == Mind::Player {
        let is_first = |&(place, action): &(usize, &&Action)| {
            actions[..place].iter().all(|earlier| earlier.base_name() != action.base_name())
        };
        return actions.iter().enumerate().filter(is_first).map(|(_, first)| family(first, actions)).collect();
    }
    let own_rule = |action: &Action| Usage::of_action(action).filter(|&rule| Some(rule) != common);
    let shared = common.filter(|&rule| actions.iter().any(|action| Usage::of_action(action) == Some(rule)));
    let shared = shared.map(|rule| ("Rule of use".to_owned(), rule.sentence().to_owned()));
    actions.iter().map(|action| with_rule(entry(action), own_rule(action))).chain(shared).collect()
}

/// The first way to use something in full, and how each other way differs.
fn family(first: &Action, all: &[&Action]) -> Entry {
    let (name, text) = entry(first);
    let usual = action_notes(first);
    let others = all.iter().filter(|other| other.base_name() == first.base_name() && other.name != first.name);
    let ways = others.map(|other| {
        let differences = action_notes(other).into_iter().filter(|note| !usual.contains(note));
        format!("{}{}", base_and_variant(&other.name).1.unwrap_or("plain"), aside(differences))
    });
    match joined(ways, "; ") {
        ways if ways.is_empty() => (name, text),
        ways => (name, format!("{text} Other ways: {ways}.")),
    }
}

fn routines(creature: &Creature) -> Option<Entry> {
    if creature.multiattack.is_empty() {
        let attacks = creature.extra_attacks.saturating_add(1);
        return (attacks > 1).then(|| ("Extra Attack".to_owned(), format!("{attacks} attacks with one action.")));
    }
    let routines = creature.multiattack.iter().map(|routine| {
        all_of(routine.chunk_by(|a, b| a == b).map(|same| match same.len() {
            1 => same[0].clone(),
            2 => format!("{} twice", same[0]),
            times => format!("{} {times} times", same[0]),
        }))
    });
    Some(("Multiattack".to_owned(), joined(routines, "; or ") + "."))
}

fn spells_heading(creature: &Creature) -> String {
    let Some(highest) = (1..=9).rfind(|&level| creature.slots(level) > 0) else { return "Spells".to_owned() };
    format!("Spells (slots from level 1: {})", joined((1..=highest).map(|level| creature.slots(level)), ", "))
}

fn entry(action: &Action) -> Entry {
    let level = match (&action.spell, action.slot) {
        (Some(facts), _) if facts.level == 0 => Some("cantrip".to_owned()),
        (Some(_), 0) => action.uses.is_none().then(|| "at will".to_owned()),
        (None, 0) => None,
        (_, slot) => Some(format!("level {slot}")),
    };
    // Legendary actions come between a creature's turns, so what its turn gives back lasts a round.
    let uses = action.uses.iter().map(|uses| match (action.cost, uses.recovery, uses.count) {
        (Cost::Legendary(_), Recovery::Turn, 1) => {
            joined(uses.shared.as_deref().into_iter().chain(["once a round"]), ", ")
        }
        _ => describe_uses(uses),
    });
    let notes = level.into_iter().chain(cost(action.cost_in_play())).chain(uses);
    let notes = notes.chain(action.concentration.then(|| "concentration".to_owned()));
    let notes = notes.chain(action.spell.as_ref().map(components));
    let upcast = action.upcast.iter().filter(|_| action.slot > 0).map(|upcast| describe_upcast(upcast, action));
    let (name, variant) = base_and_variant(&action.name);
    let notes = variant.map(str::to_owned).into_iter().chain(notes);
    (format!("{name}{}", aside(notes)), joined([describe_action(action)].into_iter().chain(upcast), " "))
}

/// As the rules write them: verbal, somatic and material.
fn components(spell: &SpellFacts) -> String {
    let needed = [("V", !spell.silent), ("S", !spell.still), ("M", spell.material)];
    let letters: String = needed.into_iter().filter_map(|(letter, needed)| needed.then_some(letter)).collect();
    match spell.gold {
        _ if letters.is_empty() => "no components".to_owned(),
        0 => letters,
        gold => format!("{letters} that costs {gold} gp"),
    }
}
