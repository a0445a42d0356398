//! The built-in classes, races, fighting styles and equipment.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::class::{Class, FightingStyle};
use super::equipment::Equipment;
use super::race::Race;
use crate::{UnknownName, same_name};

const CLASSES: &[&str] = &[
    include_str!("../../../../content/classes/cleric.toml"),
    include_str!("../../../../content/classes/fighter.toml"),
    include_str!("../../../../content/classes/rogue.toml"),
    include_str!("../../../../content/classes/wizard.toml"),
];

pub(super) struct Catalog {
    pub classes: Vec<Class>,
    pub styles: Vec<FightingStyle>,
    /// The first is the default.
    pub races: Vec<Race>,
    pub equipment: Equipment,
}

pub(super) static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Styles {
        styles: Vec<FightingStyle>,
    }
    #[derive(Deserialize)]
    struct Races {
        races: Vec<Race>,
    }
    Catalog {
        classes: CLASSES.iter().copied().map(read).collect(),
        styles: read::<Styles>(include_str!("../../../../content/classes/fighting-styles.toml")).styles,
        races: read::<Races>(include_str!("../../../../content/races.toml")).races,
        equipment: read(include_str!("../../../../content/equipment.toml")),
    }
});

fn read<T: DeserializeOwned>(text: &str) -> T {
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
