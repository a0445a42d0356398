//! The schema of `content/races.toml`.

use std::collections::BTreeMap;

use enumset::EnumSet;
use serde::Deserialize;

use super::catalog::{CATALOG, find};
use crate::{Ability, Defenses, Feet, Senses, Size, Skill, Trait, UnknownName, same_name};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Race {
    pub name: String,
    pub subrace: Option<String>,
    pub size: Size,
    pub speed: Feet,
    pub increases: BTreeMap<Ability, u8>,
    pub senses: Senses,
    pub defenses: Defenses,
    pub skills: EnumSet<Skill>,
    pub weapons: Vec<String>,
    pub hit_points_per_level: i8,
    pub unslowed_by_armor: bool,
    pub traits: Vec<Trait>,
    pub unmodelled: Vec<String>,
    pub no_effect_in_play: Vec<String>,
}

impl Race {
    /// A race by its own name or its subrace's, or else the default one.
    pub fn named(name: Option<&str>) -> Result<&'static Self, UnknownName> {
        let races = &CATALOG.races;
        let Some(name) = name else { return Ok(&races[0]) };
        match races.iter().find(|race| race.subrace.as_ref().is_some_and(|subrace| same_name(subrace, name))) {
            Some(race) => Ok(race),
            None => find("race", name, races, |race| &race.name),
        }
    }
}
