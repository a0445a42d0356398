//! The one list of concepts, which lessons, notes and progress all refer to.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::LazyLock;

use rules::{Ruleset, UnknownName, same_name};
use serde::Deserialize;

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Glossary {
        concept: Vec<Entry>,
    }
    let glossary: Glossary = toml::from_str(content::GLOSSARY).expect("a test reads the glossary");
    glossary.concept
});

/// One idea of the game. Concepts sort in the glossary's order, which is an order to learn them in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Concept(usize);

/// What the glossary says of a concept.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// It is stored with what each learner has done, so it never changes.
    pub id: String,
    pub title: String,
    /// The heading that it is listed under.
    pub topic: String,
    /// The words and phrases that name it in running text.
    pub words: Vec<String>,
    /// Phrases in which one of those words means something else.
    #[serde(default)]
    pub except: Vec<String>,
    text: String,
    /// The text, where the 2024 rules need another.
    in_2024: Option<String>,
    /// The edition that has it, unless both do.
    only: Option<Ruleset>,
    pub example: Option<String>,
}

impl Entry {
    /// The rule, as an edition has it.
    pub fn text(&self, ruleset: Ruleset) -> &str {
        self.in_2024.as_ref().filter(|_| ruleset == Ruleset::Edition2024).unwrap_or(&self.text)
    }

    pub fn is_in(&self, ruleset: Ruleset) -> bool {
        self.only.is_none_or(|only| only == ruleset.edition())
    }
}

impl Concept {
    /// Those of either edition.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ENTRIES.len()).map(Self)
    }

    /// For an id that is written in the program.
    ///
    /// # Panics
    /// If the glossary has no such id.
    pub fn named(id: &str) -> Self {
        Self::all().find(|concept| concept.id == id).unwrap_or_else(|| panic!("the glossary has no `{id}`"))
    }

    /// By its id in any letter case.
    pub(crate) fn find(id: &str) -> Option<Self> {
        Self::all().find(|concept| same_name(&concept.id, id))
    }

    /// The one that this is a word for.
    pub fn called(name: &str) -> Option<Self> {
        Self::all().find(|concept| concept.words.iter().any(|word| same_name(word, name)))
    }

    pub fn entry(self) -> &'static Entry {
        &ENTRIES[self.0]
    }
}

impl Deref for Concept {
    type Target = Entry;

    fn deref(&self) -> &Entry {
        self.entry()
    }
}

impl FromStr for Concept {
    type Err = UnknownName;

    fn from_str(id: &str) -> Result<Self, UnknownName> {
        let unknown = || UnknownName::among("concept", id, ENTRIES.iter().map(|entry| entry.id.as_str()));
        Self::find(id).ok_or_else(unknown)
    }
}

impl fmt::Display for Concept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.id)
    }
}

impl fmt::Debug for Concept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

rules::serde_as_text!(Concept);
