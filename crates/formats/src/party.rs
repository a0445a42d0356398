//! Party files, and the line in one that an error belongs to.

use std::path::Path;

use balance::{Party, PartyError, PartySpec};
use rules::{HeroError, HeroSpec, Ruleset};

use crate::document::Document;
use crate::import::Upload;
use crate::node::{Node, Place};
use crate::{CharacterProblem, LoadError, Problem, read_characters};

/// Reads a party file, a bare profile or another program's characters, and checks that a [`Party`] can be made of it.
///
/// A file that names no ruleset is of the one `in_use`. With none in use, characters are played by the first one's.
pub fn read_party(path: impl AsRef<Path>, in_use: Option<Ruleset>) -> Result<PartySpec, LoadError> {
    let path = path.as_ref();
    own_party(path, in_use).or_else(|error| {
        let heroes = Upload::open(path).and_then(read_characters).map_err(|other| match &*other.problem {
            Problem::Character(problem) if *problem != CharacterProblem::Absent => other,
            _ => error,
        })?;
        let ruleset = in_use.or(heroes.first().map(|first| first.spec.edition()));
        let spec =
            PartySpec { ruleset, heroes: heroes.into_iter().map(|hero| hero.spec).collect(), ..PartySpec::default() };
        let party = Party::new(spec.clone(), Ruleset::default());
        party.map(|_| spec).map_err(|error| LoadError::new(path, None, Problem::Party(error)))
    })
}

fn own_party(path: &Path, in_use: Option<Ruleset>) -> Result<PartySpec, LoadError> {
    let document = Document::open(path)?;
    let mut spec: PartySpec = document.decode()?;
    spec.ruleset = spec.ruleset.or(in_use);
    match Party::new(spec.clone(), Ruleset::default()) {
        Ok(_) => Ok(spec),
        Err(error) => Err(document.error_at(&place_of(&error, document.root()).steps, Problem::Party(error))),
    }
}

fn place_of<'a>(error: &PartyError, root: Place<'a>) -> Place<'a> {
    match error {
        PartyError::Hero { number, error } => hero(&root, *number).map_or(root, |hero| place_in_hero(error, hero)),
        PartyError::OutOfRange(figure) => match root.key(figure.field) {
            place if place.steps.is_empty() => root.key("budgets").key(figure.field),
            place => place,
        },
        PartyError::TwoKindsOfHitPoints => root.key("budgets"),
        PartyError::TooMany(_) => root.key("heroes"),
        _ => root,
    }
}

/// The entry that gave a hero, counted from 1. Text such as `2 rogues 3` gives several.
fn hero<'a>(root: &Place<'a>, number: usize) -> Option<Place<'a>> {
    let mut seen = 0;
    root.key("heroes").items().into_iter().find(|entry| {
        seen += match entry.node {
            Node::Text(list) => HeroSpec::parse_list(list).map_or(1, |heroes| heroes.len()),
            _ => 1,
        };
        seen >= number
    })
}

fn place_in_hero<'a>(error: &HeroError, hero: Place<'a>) -> Place<'a> {
    match error {
        HeroError::LevelOutOfRange(_) => hero.key("level"),
        HeroError::TooManyLevels(_) | HeroError::ClassTwice(_) => hero.key("multiclass"),
        HeroError::Prerequisite { .. } => hero.key("scores"),
        HeroError::Picks { choice, .. } => match hero.key(&choice.to_lowercase()) {
            field if field.steps.len() > hero.steps.len() => field,
            _ => hero.key("choices"),
        },
        HeroError::NotOpen { option, .. } => hero.key("choices").text(option),
        HeroError::ItemUnfit { item, .. } | HeroError::Potion(item) => hero.key("items").text(item),
        HeroError::NoSlot(spell) => hero.key("actions").text(spell),
        HeroError::Name { .. } => hero.key("name"),
        HeroError::Score { ability, .. } => hero.key("scores").key(ability.word()),
        HeroError::NoSuchFeature { field, .. } | HeroError::TooMany { field, .. } => hero.key(field),
        HeroError::SpellOffList { spell, .. } | HeroError::SpellTooHigh { spell, .. } => hero.key("spells").text(spell),
        HeroError::ShieldInTheWay { .. } => hero.key("shield"),
        HeroError::Unknown(unknown) => hero.text(&unknown.name),
        _ => hero,
    }
}
