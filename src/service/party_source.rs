//! The ways to say which party is meant, and what is told of one.

use balance::{Member, Method, Party, PartyError, PartySpec, Profile, Settings};
use rules::{HeroSpec, Ruleset};
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::{Value, json};
use store::Campaign;
use utoipa::ToSchema;

use super::campaigns::find_campaign;
use super::{Error, Service};

/// Where a party comes from.
#[derive(Debug, Clone, PartialEq)]
pub enum PartySource {
    /// A campaign's party, with the campaign's settings.
    Campaign(String),
    Spec(PartySpec),
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PartyView {
    #[serde(flatten)]
    pub profile: Profile,
    pub members: Vec<MemberView>,
    /// Only figures were given, and the members were made up to match them.
    pub stand_ins: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct MemberView {
    pub name: String,
    pub class: String,
    pub level: u8,
    pub hp: u16,
    pub ac: u8,
    pub dpr: f64,
}

/// A party as a request gives it. It is never a file.
#[derive(Debug, Clone, PartialEq, ToSchema)]
#[serde(untagged)]
pub enum PartyInput {
    /// A campaign's name, or a list like `fighter 5, cleric 5`.
    Text(String),
    /// A campaign's `id`.
    Campaign(i64),
    /// What a party file holds.
    #[schema(value_type = Object)]
    Spec(Box<PartySpec>),
}

/// An untagged enum would hide which field of a party is wrong.
impl<'de> Deserialize<'de> for PartyInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let spec = match Value::deserialize(deserializer)? {
            Value::String(text) => return Ok(Self::Text(text)),
            Value::Number(number) if let Some(id) = number.as_i64() => return Ok(Self::Campaign(id)),
            Value::Array(heroes) => json!({ "heroes": heroes }),
            spec => spec,
        };
        serde_path_to_error::deserialize(spec).map(Self::Spec).map_err(de::Error::custom)
    }
}

impl PartyInput {
    /// With the ruleset that was asked for beside it, if any. A campaign plays by no other than its own.
    pub fn source_in(self, service: &Service, asked: Option<Ruleset>) -> Result<PartySource, Error> {
        match (self.source(service)?, asked) {
            (party, None) => Ok(party),
            (PartySource::Campaign(name), Some(asked)) => service.campaign_playing(name, asked),
            (party, Some(asked)) => Ok(party.or_in(asked)),
        }
    }

    pub fn source(self, service: &Service) -> Result<PartySource, Error> {
        Ok(match self {
            Self::Text(name) if service.has_campaign(&name)? => PartySource::Campaign(name),
            Self::Text(list) => PartySource::Spec(HeroSpec::parse_list(&list).map_err(PartyError::from)?.into()),
            Self::Campaign(id) => PartySource::Campaign(service.campaign_name(id)?),
            Self::Spec(spec) => PartySource::Spec(*spec),
        })
    }
}

impl From<Member<'_>> for MemberView {
    fn from(Member { name, class, level, hp, ac, dpr }: Member<'_>) -> Self {
        Self { name: name.to_owned(), class: class.to_owned(), level, hp, ac, dpr }
    }
}

impl From<&Party> for PartyView {
    fn from(party: &Party) -> Self {
        Self { profile: party.profile, members: party.members().map(Into::into).collect(), stand_ins: party.stand_ins }
    }
}

impl PartySource {
    /// Gives a ruleset to a party that names none.
    pub fn or_in(mut self, ruleset: Ruleset) -> Self {
        if let Self::Spec(spec) = &mut self {
            spec.ruleset.get_or_insert(ruleset);
        }
        self
    }
}

impl Service {
    pub fn party(&self, source: PartySource) -> Result<PartyView, Error> {
        Ok(PartyView::from(&self.resolve(source)?.0))
    }

    /// A campaign plays by its own ruleset, so asking for another is a mistake.
    pub fn campaign_playing(&self, name: String, asked: Ruleset) -> Result<PartySource, Error> {
        let own = self.ruleset_of(&name)?;
        if own == asked { Ok(PartySource::Campaign(name)) } else { Err(Error::OtherRuleset(name, own)) }
    }

    pub fn ruleset_for(&self, party: &PartySource) -> Result<Ruleset, Error> {
        match party {
            PartySource::Campaign(name) => self.ruleset_of(name),
            PartySource::Spec(spec) => Ok(spec.ruleset.unwrap_or_default()),
        }
    }

    pub(super) fn resolve(&self, source: PartySource) -> Result<(Party, Settings), Error> {
        match source {
            PartySource::Campaign(name) => {
                let Campaign { party, settings, .. } = self.read(|db| find_campaign(db, &name))?;
                Ok((party, settings))
            }
            PartySource::Spec(spec) => {
                let party = Party::new(spec, Ruleset::default())?;
                let settings = usual_settings(&party);
                Ok((party, settings))
            }
        }
    }
}

/// The engine does not play another game's rules, so there its forecast is no measure to build by.
pub(super) fn usual_settings(party: &Party) -> Settings {
    match party.profile.ruleset {
        Ruleset::Other(_) => Settings { method: Method::Budget, ..Settings::default() },
        _ => Settings::default(),
    }
}
