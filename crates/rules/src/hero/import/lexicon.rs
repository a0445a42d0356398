//! The schema of `content/characters.toml`, and the ways in which sheets write a name.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::hero::catalog::read;
use crate::{Item, Ruleset, Spellbook, name_key, same_name};

pub(super) static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| read(content::CHARACTERS));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lexicon {
    accounted_for: Vec<String>,
    no_effect_in_play: Vec<String>,
    pub assumed: Vec<String>,
    pub on_the_sheet: Vec<String>,
    also_called: BTreeMap<String, String>,
    pub subclasses: BTreeMap<String, Subclass>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Subclass {
    word: String,
    gives: Vec<String>,
    gives_in_2024: Vec<String>,
}

impl Subclass {
    pub fn gives(&self, edition: Ruleset) -> &[String] {
        if edition == Ruleset::Edition2024 { &self.gives_in_2024 } else { &self.gives }
    }

    pub fn is_called(&self, name: &str) -> bool {
        words(name).contains(&format!(" {}", self.word))
    }
}

impl Lexicon {
    pub fn accounts_for(&self, name: &str) -> bool {
        is_listed(&self.accounted_for, name)
    }

    pub fn is_idle(&self, name: &str) -> bool {
        is_listed(&self.no_effect_in_play, name)
    }

    /// What a name might stand for: "Metamagic: Careful Spell (Sorcerer)" is also "Careful Spell".
    pub fn readings<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let bare = name.split('(').next().unwrap_or(name);
        let last = [": ", " - "].into_iter().filter_map(|mark| Some(bare.split_once(mark)?.1));
        let written = [name, bare].into_iter().chain(last);
        let others = written.clone().filter_map(|own| self.also_called.iter().find(|(other, _)| same_name(other, own)));
        written.chain(others.map(|(_, ours)| ours.as_str())).collect()
    }

    pub fn means(&self, name: &str, ours: &str) -> bool {
        self.readings(name).into_iter().any(|reading| same_name(reading, ours))
    }

    /// The SRD leaves the wizard out of "Melf's Acid Arrow".
    pub fn spell(&self, edition: Ruleset, name: &str) -> Option<&'static str> {
        let unowned = ["'s ", "’s "].into_iter().filter_map(|mark| Some(name.split_once(mark)?.1));
        let mut readings = self.readings(name).into_iter().chain(unowned);
        readings.find_map(|reading| Spellbook::of(edition).names().find(|own| same_name(own, reading)))
    }

    /// The words may be in any order, as in "Wand of the War Mage, +1".
    pub fn item(name: &str) -> Option<&'static Item> {
        let sorted = |name: &str| {
            let mut all: Vec<String> = words(name).split_whitespace().map(str::to_owned).collect();
            all.sort();
            all
        };
        let wanted = sorted(name.trim_end_matches(" (Luckstone)"));
        Item::all().iter().find(|item| !item.is_potion() && item.enchants.is_none() && sorted(item.name()) == wanted)
    }
}

fn is_listed(patterns: &[String], name: &str) -> bool {
    let (whole, bare) = (name_key(name), name_key(name.split('(').next().unwrap_or(name)));
    patterns.iter().any(|pattern| {
        let inner = name_key(pattern);
        match (pattern.starts_with('*'), pattern.trim_matches('*').split_once('*'), pattern.ends_with('*')) {
            (_, Some((start, end)), _) => whole.starts_with(&name_key(start)) && whole.ends_with(&name_key(end)),
            (true, _, true) => whole.contains(&inner),
            (true, _, false) => bare.ends_with(&inner),
            (false, _, true) => whole.starts_with(&inner),
            (false, _, false) => bare == inner,
        }
    })
}

/// In lower case, with one space before and after each.
pub(super) fn words(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |all, word| all + &word.to_lowercase() + " ")
}

/// Of the things whose name is among the words of a text, the one with the longest.
pub(super) fn mentioned<T>(text: &str, things: impl IntoIterator<Item = T>, name: impl Fn(&T) -> &str) -> Option<T> {
    let text = words(text);
    things.into_iter().filter(|thing| text.contains(&words(name(thing)))).max_by_key(|thing| name(thing).len())
}

/// As much as fits, on one line.
pub(super) fn tidy(text: &str, most: usize) -> String {
    let words: Vec<&str> = text.split(|letter: char| letter.is_whitespace() || letter.is_control()).collect();
    let line = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if line.chars().count() <= most { line } else { line.chars().take(most - 1).chain(['…']).collect() }
}
