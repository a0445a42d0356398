//! The schema of `content/races.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::catalog::{RACES, find};
use super::choice::Choice;
use super::feature::Feature;
use super::template::expanded;
use crate::{Ability, Feet, Size, UnknownName, same_name};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Races {
    /// The first is the default.
    pub races: Vec<Race>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Race {
    pub name: String,
    pub subrace: Option<String>,
    /// Its tags besides its name.
    pub tags: Vec<String>,
    pub size: Size,
    pub speed: Feet,
    pub increases: BTreeMap<Ability, u8>,
    /// How many other abilities rise by 1.
    pub free_increases: usize,
    pub choices: Vec<Choice>,
    #[serde(deserialize_with = "expanded")]
    pub features: Vec<Feature>,
}

impl Race {
    /// A race by its own name or its subrace's, or else the default one.
    pub fn named(name: Option<&str>) -> Result<&'static Self, UnknownName> {
        let races = &RACES.races;
        let Some(name) = name else { return Ok(&races[0]) };
        match races.iter().find(|race| race.subrace.as_ref().is_some_and(|subrace| same_name(subrace, name))) {
            Some(race) => Ok(race),
            None => find("race", name, races, |race| &race.name),
        }
    }
}
