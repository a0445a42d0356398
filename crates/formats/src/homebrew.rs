//! Files of monsters in our own schema.

use rules::{Creature, CreatureError, Entry, Flaw, Homebrew, Monster, Ruleset};
use serde::Deserialize;

use crate::document::Document;
use crate::node::{Node, Place};
use crate::{LoadError, Problem};

/// The sound monsters of a file, taught their spells, and a problem for each entry that has one.
pub(crate) fn homebrew_in(document: &Document<'_>, ruleset: Ruleset) -> (Vec<Monster>, Vec<LoadError>) {
    let (mut sound, mut faults) = (Vec::new(), Vec::new());
    let list = list_in(&document.root(), MONSTERS);
    for entry in list.iter().flat_map(Place::items) {
        match Creature::deserialize(entry.node) {
            Ok(_) => sound.push(entry),
            Err(fault) => faults.push(([entry.steps, fault.steps].concat(), *fault.problem)),
        }
    }
    let mut rest = document.root().node.entries().to_vec();
    if let Some(list) = list {
        rest[list.steps[0]].1 = Node::List(sound.iter().map(|entry| entry.node.clone()).collect());
    }
    let mut monsters = Vec::new();
    match Homebrew::deserialize(&Node::Table(rest)).map(|homebrew| (homebrew.check_size(), homebrew)) {
        Err(fault) => faults.push((fault.steps, *fault.problem)),
        Ok((Err(flaw), _)) if faults.is_empty() => faults.push((Vec::new(), Problem::Flaw(flaw))),
        Ok((Err(_), _)) => {}
        Ok((Ok(()), mut homebrew)) => {
            let companions = list_in(&document.root(), COMPANIONS).map(|list| list.items()).unwrap_or_default();
            let creatures =
                homebrew.monster.iter_mut().zip(&sound).chain(homebrew.companion.iter_mut().zip(&companions));
            creatures.filter(|(_, entry)| !entry.node.has("ruleset")).for_each(|(own, _)| own.ruleset = ruleset);
            let flaws;
            (monsters, flaws) = homebrew.monsters();
            faults.extend(flaws.into_iter().map(|(entry, error)| {
                (place_of(&error, entry_in(&document.root(), &sound, entry)).steps, Problem::Creature(error))
            }));
        }
    }
    faults.sort_by(|a, b| a.0.cmp(&b.0));
    let located = |(count, (steps, problem)): (usize, (Vec<usize>, _))| {
        document.error_at(if count < MOST_LOCATED { &steps } else { &[] }, problem)
    };
    (monsters, faults.into_iter().enumerate().map(located).collect())
}

/// Finding a line reads the file again, and nobody mends more than this at a sitting.
const MOST_LOCATED: usize = 20;
const MONSTERS: [&str; 2] = ["monster", "monsters"];
const COMPANIONS: [&str; 2] = ["companion", "companions"];

fn list_in<'a>(root: &Place<'a>, spellings: [&str; 2]) -> Option<Place<'a>> {
    spellings.into_iter().map(|key| root.key(key)).find(|list| !list.steps.is_empty() && !list.node.is_empty())
}

fn entry_in<'a>(root: &Place<'a>, monsters: &[Place<'a>], entry: Entry) -> Place<'a> {
    let (spellings, position) = match entry {
        Entry::Monster(position) => return monsters[position].clone(),
        Entry::Spell(position) => (["spells", "spell"], position),
        Entry::Companion(position) => (COMPANIONS, position),
    };
    list_in(root, spellings).and_then(|list| list.items().into_iter().nth(position)).unwrap_or_else(|| root.clone())
}

fn place_of<'a>(error: &CreatureError, entry: Place<'a>) -> Place<'a> {
    let part = error.within.iter().fold(entry, |place, name| place.named(name));
    match &*error.flaw {
        Flaw::OutOfRange { key, .. } | Flaw::Length { key, .. } | Flaw::Unfit { key, .. } => part.nearest_key(key),
        Flaw::Missing { .. } => part.key("name"),
        Flaw::Unknown(unknown) => part.text(&unknown.name),
    }
}
