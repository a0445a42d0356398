//! The built-in classes, races, equipment and items of each edition. Each file is read when it is first needed.

use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::choice::Choice;
use super::class::Class;
use super::equipment::Equipment;
use super::feature::Feature;
use super::item::Hoard;
use super::race::Origins;
use super::revision::revised;
use super::template::expanded;
use crate::ruleset::ByEdition;
use crate::{Ruleset, UnknownName, same_name};

/// A file of the 2014 content, and what 2024 changes in it.
struct File<T> {
    older: &'static str,
    changes: &'static str,
    read: ByEdition<OnceLock<T>>,
}

impl<T: DeserializeOwned> File<T> {
    const fn new([older, changes]: [&'static str; 2]) -> Self {
        Self { older, changes, read: ByEdition::unread() }
    }

    fn of(&self, edition: Ruleset) -> &T {
        self.read[edition].get_or_init(|| match edition {
            Ruleset::Edition2024 => {
                revised(read(self.older), &read(self.changes)).try_into().expect("tests read the built-in content")
            }
            _ => read(self.older),
        })
    }
}

static CLASSES: LazyLock<[(&str, File<Class>); 12]> =
    LazyLock::new(|| content::CLASSES.map(|(name, texts)| (name, File::new(texts))));

/// What several classes draw on.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Shared {
    /// The spell slots of each caster level, from the 1st.
    pub slots: Vec<Vec<u8>>,
    #[serde(deserialize_with = "expanded")]
    pub styles: Vec<Feature>,
    #[serde(deserialize_with = "expanded")]
    pub feats: Vec<Feature>,
    /// Those that feats open.
    #[serde(default, deserialize_with = "expanded")]
    pub choices: Vec<Choice>,
}

pub(super) fn shared(edition: Ruleset) -> &'static Shared {
    static FILE: File<Shared> = File::new(content::SHARED_BY_CLASSES);
    FILE.of(edition)
}

pub(super) fn origins(edition: Ruleset) -> &'static Origins {
    static FILE: File<Origins> = File::new(content::ORIGINS);
    FILE.of(edition)
}

pub(super) fn equipment(edition: Ruleset) -> &'static Equipment {
    static FILE: File<Equipment> = File::new(content::EQUIPMENT);
    FILE.of(edition)
}

pub(super) fn hoard(edition: Ruleset) -> &'static Hoard {
    static FILE: File<Hoard> = File::new(content::ITEMS);
    FILE.of(edition)
}

pub(super) fn class_names() -> impl Iterator<Item = &'static str> + Clone {
    CLASSES.iter().map(|&(name, _)| name)
}

pub(super) fn class(edition: Ruleset, name: &str) -> Result<&'static Class, UnknownName> {
    find("class", name, &*CLASSES, |&(name, _)| name).map(|(_, file)| file.of(edition))
}

/// What stands for a class from outside the SRD, with the nearest hit die to its own.
pub(super) fn adventurer(hit_die: u8) -> &'static Class {
    static READ: LazyLock<[Class; 4]> =
        LazyLock::new(|| [6, 8, 10, 12].map(|hit_die| Class { hit_die, ..read(content::ADVENTURER) }));
    &READ[usize::from(hit_die.clamp(6, 12) / 2 - 3)]
}

pub(super) fn read<T: DeserializeOwned>(text: &str) -> T {
    toml::from_str(text).expect("tests read the built-in content")
}

/// The item with this name, however it was typed.
pub(super) fn find<'a, T>(
    noun: &'static str,
    name: &str,
    items: impl IntoIterator<Item = &'a T, IntoIter: Clone>,
    name_of: impl Fn(&'a T) -> &'a str,
) -> Result<&'a T, UnknownName> {
    let items = items.into_iter();
    let found = items.clone().find(|&item| same_name(name_of(item), name));
    found.ok_or_else(|| UnknownName::among(noun, name, items.map(name_of)))
}
