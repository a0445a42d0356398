//! The sections of actions, bonus actions, reactions and legendary actions.

use rules::{Action, Circumstance, Cost, Creature, Gate, Modifier, Recovery, Test, Trait, Uses};

use crate::entry::{Entry, Section};
use crate::gaps::{Gaps, ODD_LIMIT, SOME_FORMS};
use crate::layout::Layout;
use crate::wording::{count, mentions, pattern, sentences, words};
use crate::{attack, modifiers, multiattack, power, spellcasting};

pub fn read(layout: &Layout, creature: &mut Creature) {
    let is_multiattack = |entry: &&Entry| entry.name.eq_ignore_ascii_case("multiattack");
    let routines: Vec<&Entry> = layout.section(Section::Actions).filter(is_multiattack).collect();
    let free_hand = !creature.shield && !routines.iter().any(|entry| entry.text.contains(" drawn"));

    // An entry such as Breath Weapons only introduces options, which are named after it and share its uses.
    let mut heading: Option<&Entry> = None;
    for entry in layout.section(Section::Actions).filter(|entry| !is_multiattack(entry)) {
        heading = heading.filter(|heading| words(&heading.name).any(|word| mentions(&entry.name, word)));
        if pattern!(r"one of the following[a-z ]*[.:]$").is_in(&entry.text) {
            heading = Some(entry);
        } else if !spellcasting::read(entry, creature) {
            let shared = heading.and_then(|it| Some(Uses { shared: Some(it.name.clone()), ..it.uses()? }));
            add(entry, creature, free_hand, |action| {
                action.uses = action.uses.take().or(shared);
                action.cost != Cost::Automatic
            });
        }
    }
    for entry in routines {
        multiattack::read(entry, layout, creature);
    }
    for entry in layout.section(Section::Reactions) {
        if spellcasting::read(entry, creature) {
            continue;
        }
        add(entry, creature, free_hand, |action| {
            action.cost = Cost::Reaction;
            action.trigger.is_some()
        });
    }
    for entry in layout.section(Section::BonusActions) {
        match modifiers::maneuvers(&entry.text) {
            Some(modifier) if entry.uses().is_none() => {
                creature.traits.push(Trait { name: entry.name.clone(), uses: None, modifiers: vec![modifier] });
            }
            _ if spellcasting::read(entry, creature) => {}
            _ => add_at_cost(entry, Cost::BonusAction, creature, free_hand),
        }
    }
    for entry in layout.section(Section::Legendary) {
        let cost = pattern!(r"(?:costs |\(){n}(?: action|\))").find(&entry.notes).and_then(|[cost]| cost.parse().ok());
        let cost = Cost::Legendary(cost.unwrap_or(1));
        if !spellcasting::read_legendary(entry, cost, creature) {
            add_at_cost(entry, cost, creature, free_hand);
        }
        creature.legendary_actions = legendary_actions(layout);
    }
    for entry in layout.section(Section::Other) {
        creature.unmodelled.push(entry.name.clone());
    }
    let variants = layout.section(Section::Aside).filter(|entry| entry.name.starts_with("Variant"));
    creature.no_effect_in_play.extend(variants.map(|entry| entry.name.clone()));
}

fn legendary_actions(layout: &Layout) -> u8 {
    const USUAL: u8 = 3;
    let mut texts = layout.entries.iter().filter(|entry| entry.section == Section::Legendary).map(|entry| &entry.text);
    let said = pattern!(r"take ([a-z0-9]+) legendary action|legendary action uses: ([0-9]+)");
    texts.find_map(|text| count(&said.find::<2>(text)?.concat())).unwrap_or(USUAL)
}

/// Adds the entry's own action, if `fit` can suit it to its section.
pub fn add(entry: &Entry, creature: &mut Creature, free_hand: bool, fit: impl FnOnce(&mut Action) -> bool) {
    let attack = attack::read(entry, free_hand).or_else(|| attack::on_the_held(entry, creature));
    let attack = attack.map(|(action, reading)| {
        if reading.presses_hold {
            let when = Gate::when(Circumstance::TargetHeld);
            let modifiers = vec![Modifier::Advantage { on: Test::Attack.into(), when }];
            creature.traits.push(Trait { name: entry.name.clone(), uses: None, modifiers });
        }
        (action, reading.unread)
    });
    let Some((mut action, mut unread)) = attack.or_else(|| power::read(entry, creature.speed)) else {
        return creature.leave_out(entry);
    };
    action.uses = entry.uses();
    if (action.attack.is_some() && action.impacts.is_empty()) || !fit(&mut action) {
        return creature.leave_out(entry);
    }
    let mut other_ways = Vec::new();
    unread.retain(|passage| attack::other_way(&action, entry, passage).map(|other| other_ways.push(other)).is_none());
    creature.leave_out_passages(&entry.name, &unread);
    if entry.has_odd_limit() {
        action.uses = Some(Uses::new(1, Recovery::LongRest));
        creature.leave_out_part(&entry.name, ODD_LIMIT);
    }
    if entry.notes.contains("only") {
        creature.leave_out_part(&entry.name, SOME_FORMS);
    }
    [action].into_iter().chain(other_ways).for_each(|action| push(action, creature));
}

/// Adds an action under a name that no other has.
pub fn push(mut action: Action, creature: &mut Creature) {
    if creature.actions.iter().any(|own| own.name == action.name) {
        action.name += match action.cost {
            Cost::Legendary(_) => " (legendary)",
            Cost::BonusAction => " (bonus action)",
            Cost::Reaction | Cost::Automatic => " (in return)",
            _ => " (again)",
        };
    }
    creature.actions.push(action);
}

/// The entry either describes an action, or offers some of the creature's usual ones: "makes one tail attack".
fn add_at_cost(entry: &Entry, cost: Cost, creature: &mut Creature, free_hand: bool) {
    let mut sentences = sentences(&entry.text);
    let offer = sentences.next().and_then(|first| {
        pattern!(r"^{me} (?:(moves [^,]*?),? and (?:it )?)?(?:makes (?:an?|one)|uses|attacks with) (.*)").find(first)
    });
    let first = offer.and_then(|[moves, _]| power::motion(moves, creature.speed));
    let unread_move = offer.map(|[moves, _]| moves).filter(|moves| !moves.is_empty() && first.is_none());
    let is_offered = |action: &&Action| {
        matches!(action.cost, Cost::Attack | Cost::Action)
            && offer.is_some_and(|[_, offer]| mentions(offer, &action.name))
    };
    let offered: Vec<Action> = creature.actions.iter().filter(is_offered).cloned().collect();
    if offered.is_empty() {
        return add(entry, creature, free_hand, |action| {
            action.cost = cost;
            action.trigger.is_none()
        });
    }
    creature.leave_out_passages(&entry.name, &sentences.chain(unread_move).collect::<Vec<_>>());
    let alone = offered.len() == 1;
    for action in offered {
        let shared = action.counter_name().map(str::to_owned);
        let uses = action.uses.clone().map(|uses| Uses { shared, ..uses }).or_else(|| entry.uses());
        let name = if alone { entry.name.clone() } else { action.name.clone() };
        push(Action { name, cost, uses, first: first.or(action.first), ..action }, creature);
    }
}
