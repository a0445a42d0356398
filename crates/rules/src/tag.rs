//! The vocabulary of monsters' tags.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::{CreatureType, vocabulary};

vocabulary! {
    /// What a tag says about a monster.
    TagKind as "kind of tag" {
        Type = "type",
        /// Monsters that share a family belong together.
        Family = "family",
        Environment = "environment",
        Style = "style",
        /// A reason to leave it out of generated encounters: `alternate-form`, `good` or `harmless`.
        Caution = "caution",
    }
}

static TAGS: LazyLock<BTreeMap<TagKind, Vec<String>>> = LazyLock::new(|| {
    let mut tags: BTreeMap<_, _> = toml::from_str(content::TAGS).expect("the built-in tags are valid");
    tags.insert(TagKind::Type, CreatureType::ALL.iter().map(CreatureType::to_string).collect());
    tags
});

impl TagKind {
    /// The kind of a built-in tag, in any letter case.
    ///
    /// ```
    /// assert_eq!(rules::TagKind::of("Goblinoid"), Some(rules::TagKind::Family));
    /// ```
    pub fn of(tag: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.tags().any(|known| known.eq_ignore_ascii_case(tag)))
    }

    /// The built-in tags of this kind.
    pub fn tags(self) -> impl Iterator<Item = &'static str> {
        TAGS.get(&self).into_iter().flatten().map(String::as_str)
    }
}
