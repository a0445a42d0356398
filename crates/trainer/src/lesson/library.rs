//! The built-in lessons. Each is written for 2014, and 2024 gives only what it changes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rules::Ruleset;
use serde::Deserialize;
use toml::{Table, Value};

use super::Lesson;

const TESTED: &str = "a test reads every lesson";

static OF_2014: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    let lessons = content::LESSONS.iter().map(|text| toml::from_str::<Lesson>(text).expect(TESTED));
    lessons.filter(|lesson| lesson.ruleset == Ruleset::Edition2014).collect()
});

static OF_2024: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    let revisions: Revisions = toml::from_str(content::LESSONS_IN_2024).expect(TESTED);
    content::LESSONS.iter().map(|text| revisions.revise(toml::from_str(text).expect(TESTED))).collect()
});

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Revisions {
    /// What a hero starts from, by class.
    heroes: Table,
    /// By id.
    lessons: BTreeMap<String, Revision>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Revision {
    reword: Vec<(String, String)>,
    change: Option<Value>,
}

impl Lesson {
    /// An edition's, in an order to take them in.
    pub fn built_in(ruleset: Ruleset) -> &'static [Self] {
        if ruleset == Ruleset::Edition2024 { &OF_2024 } else { &OF_2014 }
    }

    /// Whether either edition has a lesson with this id.
    pub fn is_built_in(id: &str) -> bool {
        Ruleset::EDITIONS.into_iter().flat_map(Self::built_in).any(|lesson| lesson.id == id)
    }
}

impl Revisions {
    fn revise(&self, mut lesson: Value) -> Lesson {
        if lesson.get("ruleset").is_none() {
            for hero in lesson["heroes"].as_array_mut().expect(TESTED) {
                overlay(hero, &self.heroes[hero["class"].as_str().expect(TESTED)]);
            }
        }
        if let Some(Revision { reword, change }) = lesson["id"].as_str().and_then(|id| self.lessons.get(id)) {
            for (old, new) in reword {
                // Otherwise an edit to a lesson could leave a rule of 2014 in it unnoticed.
                assert!(replace(&mut lesson, old, new) > 0, "no lesson says `{old}` any longer");
            }
            change.iter().for_each(|change| overlay(&mut lesson, change));
        }
        Lesson { ruleset: Ruleset::Edition2024, ..lesson.try_into().expect(TESTED) }
    }
}

/// Returns how many texts had the words.
fn replace(value: &mut Value, old: &str, new: &str) -> usize {
    match value {
        Value::String(text) if text.contains(old) => {
            *text = text.replace(old, new);
            1
        }
        Value::Array(items) => items.iter_mut().map(|item| replace(item, old, new)).sum(),
        Value::Table(table) => table.iter_mut().map(|(_, item)| replace(item, old, new)).sum(),
        _ => 0,
    }
}

/// A table changes only the keys that it has, or the entries of a list that it numbers.
fn overlay(value: &mut Value, change: &Value) {
    match (value, change) {
        (Value::Table(table), Value::Table(changes)) => {
            changes.iter().for_each(|(key, change)| overlay(table.entry(key).or_insert(change.clone()), change));
        }
        (Value::Array(items), Value::Table(changes)) => {
            for (number, change) in changes {
                overlay(&mut items[number.parse::<usize>().expect(TESTED) - 1], change);
            }
        }
        (value, _) => value.clone_from(change),
    }
}
