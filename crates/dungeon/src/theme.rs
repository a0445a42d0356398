//! Who lives on a floor: a main monster and its allies.

use std::sync::{Arc, LazyLock};

use rules::{Bestiary, Creature, Monster, Ruleset, Spellbook, UnknownName, is_default, same_name};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub name: String,
    pub main: String,
    /// These come in greater numbers than the main monster.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weaker: Vec<String>,
    /// These come one to a room, and a dragon once to a floor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stronger: Vec<String>,
}

/// A file of themes. The built-in one is `content/themes.toml`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Themes {
    pub themes: Vec<Theme>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ThemeError {
    #[error("theme `{theme}`: {unknown}")]
    Unknown { theme: String, unknown: UnknownName },
    #[error("theme `{theme}` lists {monster} twice\n  fix: make it the main monster, a weaker ally or a stronger one")]
    Repeated { theme: String, monster: String },
    #[error(
        "there are too many themes, or too many allies in one\n  fix: keep to {} themes of {} allies",
        Themes::MAX,
        Themes::MAX_ALLIES
    )]
    TooMany,
}

/// A theme with its monsters looked up.
#[derive(Debug, Clone)]
pub(crate) struct Cast<'a> {
    pub name: String,
    pub main: &'a Arc<Monster>,
    pub weaker: Vec<&'a Arc<Monster>>,
    pub stronger: Vec<&'a Arc<Monster>>,
}

impl Themes {
    pub const MAX: usize = 1_000;
    pub const MAX_ALLIES: usize = 50;

    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Themes> =
            LazyLock::new(|| toml::from_str(content::THEMES).expect("the built-in themes are TOML"));
        &BUILT_IN
    }

    /// The built-in themes of an edition.
    pub fn of(ruleset: Ruleset) -> &'static Self {
        static REVISED: LazyLock<Themes> = LazyLock::new(|| {
            #[derive(Deserialize)]
            struct Revision {
                left_out: Vec<String>,
                themes: Vec<Theme>,
            }
            let Revision { left_out, themes } = toml::from_str(content::THEMES_IN_2024).expect("the revision is TOML");
            let mut all = Themes::built_in().clone();
            all.themes.retain(|theme| !left_out.contains(&theme.name));
            themes.into_iter().for_each(|theme| all.put(theme));
            all
        });
        if ruleset == Ruleset::Edition2024 { &REVISED } else { Self::built_in() }
    }

    /// Checks a user's themes and adds them. One with the name of an earlier theme takes its place.
    pub fn with(&self, added: Self, bestiary: &Bestiary) -> Result<Self, ThemeError> {
        let is_crowded = |theme: &Theme| theme.weaker.len() + theme.stronger.len() > Self::MAX_ALLIES;
        if added.themes.len() > Self::MAX || added.themes.iter().any(is_crowded) {
            return Err(ThemeError::TooMany);
        }
        let mut all = self.clone();
        for theme in added.themes {
            theme.cast(bestiary)?;
            all.put(theme);
        }
        Ok(all)
    }

    fn put(&mut self, theme: Theme) {
        self.themes.retain(|own| !same_name(&own.name, &theme.name));
        self.themes.push(theme);
    }

    /// Finds a theme by its name in any letter case, or else by its main monster's.
    pub fn get(&self, name: &str, bestiary: &Bestiary) -> Result<&Theme, UnknownName> {
        let all = self.themes.iter();
        let by_monster = || {
            let monster = find_monster(bestiary, name)?;
            all.clone().find(|theme| find_monster(bestiary, &theme.main).is_some_and(|main| Arc::ptr_eq(main, monster)))
        };
        (all.clone().find(|theme| same_name(&theme.name, name)).or_else(by_monster))
            .ok_or_else(|| UnknownName::among("theme", name, all.map(|theme| theme.name.as_str())))
    }
}

impl Theme {
    /// With its monsters under the names that a bestiary has for them.
    pub fn named_as_in(&self, bestiary: &Bestiary) -> Self {
        let known = |name: &String| find_monster(bestiary, name).map_or(name.as_str(), |it| it.name()).to_owned();
        let [weaker, stronger] = [&self.weaker, &self.stronger].map(|allies| allies.iter().map(known).collect());
        Self { name: self.name.clone(), main: known(&self.main), weaker, stronger }
    }

    pub(crate) fn cast<'a>(&self, bestiary: &'a Bestiary) -> Result<Cast<'a>, ThemeError> {
        let mut found: Vec<&Arc<Monster>> = Vec::new();
        for name in std::iter::once(&self.main).chain(&self.weaker).chain(&self.stronger) {
            let theme = || self.name.clone();
            let monster =
                get_monster(bestiary, name).map_err(|unknown| ThemeError::Unknown { theme: theme(), unknown })?;
            if found.iter().any(|other| Arc::ptr_eq(other, monster)) {
                return Err(ThemeError::Repeated { theme: theme(), monster: monster.name().to_owned() });
            }
            found.push(monster);
        }
        let stronger = found.split_off(1 + self.weaker.len());
        Ok(Cast { name: self.name.clone(), main: found[0], weaker: found.split_off(1), stronger })
    }
}

/// Looks in the bestiary, and then among the few monsters of our own that themes need and the SRD lacks.
pub(crate) fn find_monster<'a>(bestiary: &'a Bestiary, name: &str) -> Option<&'a Arc<Monster>> {
    static ORIGINALS: LazyLock<[Bestiary; 2]> = LazyLock::new(|| {
        #[derive(Deserialize)]
        struct File {
            monster: Vec<Creature>,
        }
        let file: File = toml::from_str(content::THEME_MONSTERS).expect("it is TOML");
        // None of them casts a spell.
        let book = Spellbook::default();
        Ruleset::EDITIONS.map(|ruleset| {
            let monsters = file.monster.iter().map(|own| Monster::new(Creature { ruleset, ..own.clone() }, &book));
            Bestiary::new(monsters.collect::<Result<_, _>>().expect("our own monsters are valid"))
        })
    });
    let original = || ORIGINALS.iter().find(|own| own.ruleset() == bestiary.ruleset())?.find(name);
    bestiary.find(name).or_else(original)
}

/// The same, with a suggestion if there is no such monster.
pub(crate) fn get_monster<'a>(bestiary: &'a Bestiary, name: &str) -> Result<&'a Arc<Monster>, UnknownName> {
    find_monster(bestiary, name).map_or_else(|| bestiary.get(name), Ok)
}
