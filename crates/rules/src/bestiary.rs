//! A set of monsters, found by name.

mod visitors;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock, OnceLock};

use serde::Deserialize;

use self::visitors::Visitors;
use crate::plural::plural;
use crate::ruleset::ByEdition;
use crate::{Creature, Monster, Ruleset, Spellbook, UnknownName, name_key, same_name};

static FILES: ByEdition<&[&str]> = ByEdition(content::MONSTERS);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    monster: Vec<Creature>,
}

/// The built-in monsters as they are written, before they learn their spells.
pub(crate) fn printed(ruleset: Ruleset) -> &'static [Creature] {
    static PRINTED: ByEdition<OnceLock<Vec<Creature>>> = ByEdition::unread();
    PRINTED[ruleset].get_or_init(|| {
        let files = FILES[ruleset].iter().map(|text| toml::from_str::<File>(text).expect("tests read the monsters"));
        files
            .flat_map(|file| file.monster)
            .map(|creature| Creature { ruleset: ruleset.edition(), ..creature })
            .collect()
    })
}

/// The names of 2014 that 2024 has changed, with the new ones.
static RENAMED: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| toml::from_str(content::RENAMED_MONSTERS).expect("tests read the new names"));

/// Monsters of one ruleset, with distinct names.
///
/// ```
/// let groups = rules::Bestiary::built_in().parse_list("an ogre and 2 dire wolves")?;
/// assert_eq!((groups[1].count, groups[1].monster.name()), (2, "Dire Wolf"));
/// # Ok::<(), rules::ListError>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Bestiary {
    ruleset: Ruleset,
    monsters: Vec<Arc<Monster>>,
    /// How many of `monsters` are listed. The rest are some of those in their lairs, which are found only by name.
    listed: usize,
    /// Every accepted spelling, reduced by [`name_key`], with its monster's index.
    spellings: BTreeMap<String, usize>,
    visitors: Option<Visitors>,
}

impl Bestiary {
    /// It changes whenever a built-in monster may have.
    pub const FINGERPRINT: &str = env!("BESTIARY_FINGERPRINT");

    /// The monsters of the System Reference Document 5.1.
    pub fn built_in() -> &'static Self {
        Self::of(Ruleset::Edition2014)
    }

    /// The monsters of an edition's System Reference Document.
    pub fn of(ruleset: Ruleset) -> &'static Self {
        static BUILT_IN: ByEdition<OnceLock<Bestiary>> = ByEdition::unread();
        BUILT_IN[ruleset].get_or_init(|| {
            let monsters = printed(ruleset).iter().map(|own| Monster::new(own.clone(), Spellbook::of(ruleset)));
            Self::new(monsters.collect::<Result<_, _>>().expect("the built-in monsters are valid"))
        })
    }

    /// Of monsters with the same name, the last is kept.
    pub fn new(monsters: Vec<Monster>) -> Self {
        let ruleset = monsters.first().map(|monster| monster.creature.ruleset).unwrap_or_default();
        let by_name: BTreeMap<String, _> =
            monsters.into_iter().map(|own| (name_key(own.name()), Arc::new(own))).collect();
        let mut monsters: Vec<_> = by_name.into_values().collect();
        monsters.sort_by_cached_key(|monster| monster.name().to_lowercase());
        let listed = monsters.len();
        let at_home: Vec<_> = monsters.iter().filter_map(|monster| monster.in_lair()).map(Arc::new).collect();
        monsters.extend(at_home);

        let names = monsters.iter().enumerate().map(|(index, monster)| (monster.name(), index));
        let mut main_forms: Vec<_> = names.clone().filter(|it| !monsters[it.1].has_tag("alternate-form")).collect();
        // An imported monster does not take a short name from a built-in one.
        main_forms.sort_by_key(|&(_, index)| !monsters[index].source.is_empty());
        let short_names =
            main_forms.iter().flat_map(|&(name, index)| short_names(name).map(move |short| (short, index)));
        let renamed = (ruleset == Ruleset::Edition2024).then(|| RENAMED.iter()).into_iter().flatten();
        let former_names: Vec<_> =
            renamed.filter_map(|(old, new)| Some((old.as_str(), names.clone().find(|it| it.0 == new)?.1))).collect();
        let singulars = names.chain(short_names).chain(former_names);
        let plurals = singulars.clone().flat_map(|(name, index)| {
            [plural(name), format!("{name}s"), format!("{name}es")].map(|many| (name_key(&many), index))
        });
        // Where two monsters claim a spelling, a whole name beats a short one, and either beats a plural.
        let mut spellings = BTreeMap::new();
        for (spelling, index) in singulars.map(|(name, index)| (name_key(name), index)).chain(plurals) {
            spellings.entry(spelling).or_insert(index);
        }
        Self { ruleset, monsters, listed, spellings, visitors: Visitors::to(ruleset) }
    }

    /// Lets a user's own monsters of the other edition be asked for, as its built-in ones can.
    pub fn visited_by(mut self, imported: Vec<Monster>) -> Self {
        if let Some(visitors) = &mut self.visitors {
            visitors.imported = imported;
        }
        self
    }

    pub const fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    /// Every monster, sorted by name.
    pub fn all(&self) -> &[Arc<Monster>] {
        &self.monsters[..self.listed]
    }

    /// Finds a monster by its name in any letter case, its plural, or its name without a qualifier ("werewolf").
    /// One of the other edition is found by its name and that edition's year.
    pub fn get(&self, name: &str) -> Result<&Arc<Monster>, UnknownName> {
        self.find(name).ok_or_else(|| self.unknown(name))
    }

    /// Every tag that some monster has, creature types included, in alphabetical order.
    pub fn tags(&self) -> BTreeSet<&str> {
        self.monsters.iter().flat_map(|monster| monster.tags()).collect()
    }

    /// Tags as they were typed, in the bestiary's own spelling and without repeats.
    pub fn known_tags(&self, typed: &[String]) -> Result<Vec<&str>, UnknownName> {
        let known = if typed.is_empty() { BTreeSet::new() } else { self.tags() };
        let mut tags = Vec::new();
        for typed in typed {
            let tag = known.iter().copied().find(|tag| same_name(tag, typed));
            let tag = tag.ok_or_else(|| UnknownName::among("tag", typed, known.iter().copied()))?;
            if !tags.contains(&tag) {
                tags.push(tag);
            }
        }
        Ok(tags)
    }

    /// As [`get`](Self::get), without the cost of a suggestion.
    pub fn find(&self, name: &str) -> Option<&Arc<Monster>> {
        let spelling = name_key(name);
        (self.spelled(&spelling))
            .or_else(|| self.spelled(spelling.strip_suffix(self.ruleset.year()?)?))
            .or_else(|| self.visitors.as_ref()?.asked_for(&spelling))
    }

    fn spelled(&self, spelling: &str) -> Option<&Arc<Monster>> {
        self.spellings.get(spelling).map(|&index| &self.monsters[index])
    }

    pub(crate) fn unknown(&self, name: &str) -> UnknownName {
        let unknown = UnknownName::among("monster", name, self.monsters.iter().map(|monster| monster.name()));
        let Some(visitor) = self.visitors.as_ref().and_then(|it| it.spelled(&name_key(name))) else { return unknown };
        UnknownName { fix: format!("write `{}` to bring it from the other edition", visitor.name()), ..unknown }
    }
}

/// What "Vampire, Vampire Form", "Deep Gnome (Svirfneblin)" and "Succubus/Incubus" are called for short.
fn short_names(name: &str) -> impl Iterator<Item = &str> + Clone {
    name.split([',', '(']).take(1).flat_map(|head| head.split('/')).map(str::trim).filter(move |&short| short != name)
}
