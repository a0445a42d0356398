//! What a player is asked about a hero, and how the answers are recorded.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::catalog::find;
use super::choice::{Offer, Options};
use super::sheet::Sheet;
use super::{HeroError, HeroSpec, Weapon};
use crate::{Action, Effect, Spellbook, Target, capitalized, same_name};

/// The options picked, by the name of each question. A question that is left out takes its suggestion.
pub type Answers = BTreeMap<String, Vec<String>>;

/// One choice that a level opens. An answer is the whole list, so it repeats what the hero holds and keeps.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub name: String,
    pub about: String,
    /// How many options to pick.
    pub least: usize,
    pub most: usize,
    pub options: Vec<Alternative>,
    pub suggested: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alternative {
    pub name: String,
    pub about: String,
    /// The hero has it already.
    pub held: bool,
}

impl Question {
    pub(super) fn of_one(name: &str, about: &str, options: Vec<Alternative>, suggested: String) -> Self {
        Self { name: name.to_owned(), about: about.to_owned(), least: 1, most: 1, options, suggested: vec![suggested] }
    }

    /// The proper names of the options in an answer, if it has as many as it should.
    pub fn read(&self, answer: &[String]) -> Result<Vec<String>, HeroError> {
        let mut picks: Vec<String> = Vec::new();
        for typed in answer {
            let name = &find("option", typed, &self.options, |option| &option.name)?.name;
            if !picks.contains(name) {
                picks.push(name.clone());
            }
        }
        let Self { least, most, .. } = *self;
        if !(least..=most).contains(&picks.len()) {
            let wanted = if least == most { most.to_string() } else { format!("{least} to {most}") };
            return Err(HeroError::Picks { choice: self.name.clone(), found: picks.len(), wanted });
        }
        Ok(picks)
    }
}

/// The same spec, with whatever it picks kept under the name of each choice.
pub(super) fn spelled_out(spec: &HeroSpec, sheet: &Sheet<'_>) -> HeroSpec {
    let mut next = HeroSpec { fighting_style: None, expertise: None, spells: None, ..spec.clone() };
    for offer in sheet.picks.offers.iter().filter(|offer| offer.given) {
        record(&mut next, &offer.name, owned(&offer.picks));
    }
    next
}

pub(super) fn record(spec: &mut HeroSpec, choice: &str, picks: Vec<String>) {
    spec.choices.retain(|name, _| !same_name(name, choice));
    spec.choices.insert(choice.to_owned(), picks);
}

pub(super) fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// Each option's name, and a line about it. Of spells, only those that the engine plays are offered.
pub(super) fn alternatives(offer: &Offer, sheet: &Sheet<'_>) -> Vec<(&'static str, String)> {
    match &offer.options {
        Options::Features(options) => {
            options.iter().map(|own| (&*own.feature.name, own.feature.about.clone())).collect()
        }
        Options::Skills => sheet.skills().iter().map(|own| (own.word(), format!("Uses {}.", own.ability()))).collect(),
        Options::Weapons(options) => {
            let about = |own: &Weapon| own.mastery.map(|mastery| format!("{}.", capitalized(mastery.word())));
            options.iter().map(|own| (own.kind_name(), about(own).unwrap_or_default())).collect()
        }
        Options::Spells(room) => {
            let (book, granted) = (room.spellbook(), sheet.picks.always_prepared());
            let open = |name: &&str| book.level_of(name).is_some() && room.admits(name) && !granted.contains(name);
            let mut names: Vec<&str> = book.spells().iter().map(Action::base_name).filter(open).collect();
            names.sort_by_cached_key(|&name| (book.level_of(name), name));
            names.dedup();
            names.into_iter().map(|name| (name, describe_spell(book, name))).collect()
        }
    }
}

pub(super) fn describe_spell(book: &Spellbook, name: &str) -> String {
    let spell = book.playable(name);
    let Some((spell, facts)) = spell.and_then(|spell| Some((spell, spell.spell.as_ref()?))) else {
        return "It has no effect in play.".to_owned();
    };
    let impacts = || spell.with_granted().flat_map(|action| &action.impacts);
    let mut notes: Vec<String> = Vec::new();
    notes.extend(impacts().flat_map(|impact| &impact.damage).take(1).map(|own| format!("{} {}", own.amount, own.kind)));
    notes.extend(spell.effects().find_map(|effect| match effect {
        Effect::Heal(amount) => Some(format!("heals {amount}")),
        Effect::Summon { creature, count } => Some(format!("summons {count} × {creature}")),
        _ => None,
    }));
    notes.extend(spell.statuses().flat_map(|status| status.conditions).take(1).map(|own| own.to_string()));
    notes.extend(if let Target::Area(area) = spell.target {
        Some(format!("{}-foot {}", area.size, area.shape))
    } else {
        None
    });
    notes.extend(spell.concentration.then(|| "concentration".to_owned()));
    let kind = match facts.level {
        0 => format!("{} cantrip", capitalized(facts.school.word())),
        level => format!("Level {level} {}", facts.school),
    };
    if notes.is_empty() { format!("{kind}.") } else { format!("{kind}: {}.", notes.join(", ")) }
}
