//! What a party file holds.

use std::fmt;

use rules::{HeroError, HeroSpec, MAX_LEVEL, Ruleset, is_default};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::figure::within;
use crate::{OutOfRange, Party, PartyError, Profile};

/// Heroes, figures, or both. A figure overrides what the heroes give; with no heroes, one that is left out is typical.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a party with `heroes`, or with `apl` and `party_size`")]
pub struct PartySpec {
    /// Each is written as a table of choices, or as text: `"fighter 5"`.
    #[serde(deserialize_with = "heroes", skip_serializing_if = "is_default")]
    pub heroes: Vec<HeroSpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub apl: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub party_size: Option<i64>,
    #[serde(skip_serializing_if = "is_default")]
    pub ruleset: Option<Ruleset>,
    #[serde(skip_serializing_if = "is_default")]
    pub budgets: BudgetsSpec,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "budgets such as `dpr` and `effective_hp`")]
pub struct BudgetsSpec {
    #[serde(skip_serializing_if = "is_default")]
    pub dpr: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub effective_hp: Option<f64>,
    /// Everyone's plain hit points added up, in place of `effective_hp`.
    #[serde(alias = "hp", skip_serializing_if = "is_default")]
    pub hit_points: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub primary_save_dc_avg: Option<f64>,
    #[serde(alias = "ac", skip_serializing_if = "is_default")]
    pub primary_ac_avg: Option<f64>,
}

/// Several times what any hero of level 20 has.
const MOST_DPR_PER_HERO: f64 = 500.0;
const MOST_HP_PER_HERO: f64 = 5_000.0;

impl PartySpec {
    pub(crate) fn level(&self) -> Result<Option<f64>, OutOfRange> {
        self.apl.map(|apl| within("apl", apl, 1.0..=MAX_LEVEL.into())).transpose()
    }

    pub(crate) fn size(&self) -> Result<Option<u8>, OutOfRange> {
        let checked = |size| within("party_size", size as f64, 1.0..=Party::MAX_HEROES.into()).map(|size| size as u8);
        self.party_size.map(checked).transpose()
    }

    /// Checks that each figure is within reason for this many heroes, or for as many as it says there are.
    pub(crate) fn check(&self, heroes: u8) -> Result<(), PartyError> {
        let (_, size) = (self.level()?, self.size()?.unwrap_or(heroes));
        if self.budgets.effective_hp.is_some() && self.budgets.hit_points.is_some() {
            return Err(PartyError::TwoKindsOfHitPoints);
        }
        let per_hero = |most: f64| Profile::LEAST_BUDGET..=most * f64::from(size);
        let figures = [
            ("dpr", self.budgets.dpr, per_hero(MOST_DPR_PER_HERO)),
            ("effective_hp", self.budgets.effective_hp, per_hero(MOST_HP_PER_HERO)),
            ("hit_points", self.budgets.hit_points, per_hero(MOST_HP_PER_HERO)),
            ("primary_save_dc_avg", self.budgets.primary_save_dc_avg, 5.0..=30.0),
            ("primary_ac_avg", self.budgets.primary_ac_avg, 5.0..=30.0),
        ];
        for (field, figure, range) in figures {
            figure.map(|figure| within(field, figure, range)).transpose()?;
        }
        Ok(())
    }

    /// Puts each figure that was given, once checked, in place of the profile's own.
    pub(crate) fn laid_over(&self, mut profile: Profile) -> Profile {
        let (given, own) = (self.budgets, &mut profile.budgets);
        own.dpr = given.dpr.unwrap_or(own.dpr);
        own.effective_hp = given.effective_hp.unwrap_or(own.effective_hp);
        own.primary_save_dc_avg = given.primary_save_dc_avg.unwrap_or(own.primary_save_dc_avg);
        own.primary_ac_avg = given.primary_ac_avg.unwrap_or(own.primary_ac_avg);
        profile.apl = self.apl.unwrap_or(profile.apl);
        profile.party_size = self.party_size.map_or(profile.party_size, |size| size as u8);
        profile.ruleset = self.ruleset.unwrap_or(profile.ruleset);
        given.hit_points.map_or(profile, |hit_points| profile.with_hit_points(hit_points))
    }
}

impl From<Vec<HeroSpec>> for PartySpec {
    fn from(heroes: Vec<HeroSpec>) -> Self {
        Self { heroes, ..Self::default() }
    }
}

impl From<Profile> for PartySpec {
    fn from(Profile { apl, party_size, ruleset, budgets }: Profile) -> Self {
        let budgets = BudgetsSpec {
            dpr: Some(budgets.dpr),
            effective_hp: Some(budgets.effective_hp),
            hit_points: None,
            primary_save_dc_avg: Some(budgets.primary_save_dc_avg),
            primary_ac_avg: Some(budgets.primary_ac_avg),
        };
        Self {
            heroes: Vec::new(),
            apl: Some(apl),
            party_size: Some(party_size.into()),
            ruleset: Some(ruleset),
            budgets,
        }
    }
}

fn heroes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<HeroSpec>, D::Error> {
    Heroes { listed: false }.deserialize(deserializer)
}

/// Reads text, a table, or a list of those. An untagged enum would hide which field of a table is wrong.
struct Heroes {
    listed: bool,
}

impl<'de> DeserializeSeed<'de> for Heroes {
    type Value = Vec<HeroSpec>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Heroes {
    type Value = Vec<HeroSpec>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a hero, as text like `fighter 5` or with a `class` and a `level`")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        HeroSpec::parse_list(text).map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Ok(vec![HeroSpec::deserialize(de::value::MapAccessDeserializer::new(map))?])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        if self.listed {
            return Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        }
        let mut heroes = Vec::new();
        while let Some(more) = list.next_element_seed(Self { listed: true })? {
            heroes.extend(more);
            if heroes.len() > HeroSpec::MOST_LISTED {
                return Err(de::Error::custom(HeroError::LongList));
            }
        }
        Ok(heroes)
    }
}
