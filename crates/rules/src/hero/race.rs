//! The schema of `content/races.toml` and `content/2024/origins.toml`.

use std::collections::BTreeMap;

use enumset::EnumSet;
use serde::Deserialize;

use super::catalog::find;
use super::choice::Choice;
use super::feature::Feature;
use super::template::expanded;
use crate::{Ability, Feet, Rules, Size, Skill, UnknownName, same_name};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Origins {
    /// The first is the default.
    pub races: Vec<Race>,
    #[serde(default)]
    pub backgrounds: Vec<Background>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Background {
    pub name: String,
    /// One of these rises by 2, and another by 1.
    pub abilities: EnumSet<Ability>,
    pub feat: String,
    pub skills: EnumSet<Skill>,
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
    #[serde(deserialize_with = "expanded")]
    pub choices: Vec<Choice>,
    #[serde(deserialize_with = "expanded")]
    pub features: Vec<Feature>,
}

impl Origins {
    /// A race by its own name or its subrace's, or else the default one.
    pub fn race(&self, name: Option<&str>, rules: &Rules) -> Result<&Race, UnknownName> {
        let races = &self.races;
        let Some(name) = name else { return Ok(&races[0]) };
        match races.iter().find(|race| race.subrace.as_ref().is_some_and(|subrace| same_name(subrace, name))) {
            Some(race) => Ok(race),
            None => find(rules.word_for_race, name, races, |race| &race.name),
        }
    }
}
