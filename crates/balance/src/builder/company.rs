//! Which monsters belong together.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rules::{Monster, TagKind};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Customs {
    solitary: Vec<String>,
    allies: BTreeMap<String, Vec<String>>,
}

/// What each tag that bears on company stands for.
static BY_TAG: LazyLock<BTreeMap<&str, Company>> = LazyLock::new(|| {
    let Customs { solitary, allies } = toml::from_str(content::COMPANY).expect("the built-in company is valid");
    let kinds = [TagKind::Family, TagKind::Type, TagKind::Environment];
    let tags: Vec<&str> = kinds.into_iter().flat_map(TagKind::tags).collect();
    let bit = |tag: &str| {
        let index = tags.iter().position(|&known| known == tag).expect("company names only built-in tags");
        1_u128.checked_shl(index as u32).expect("there are at most 128 families, types and environments")
    };
    let bits = |tags: &Vec<String>| tags.iter().fold(0, |bits, tag| bits | bit(tag));
    let solitary = bits(&solitary);
    let joins: BTreeMap<u128, u128> = allies.iter().map(|(tag, allies)| (bit(tag), bits(allies))).collect();
    let bit_if = |tag: &str, kind| if TagKind::of(tag) == Some(kind) { bit(tag) } else { 0 };
    let company = |tag: &str| Company {
        is: bit(tag),
        families: bit_if(tag, TagKind::Family) & !solitary,
        environments: bit_if(tag, TagKind::Environment),
        joins: joins.get(&bit(tag)).copied().unwrap_or_default(),
    };
    tags.iter().map(|&tag| (tag, company(tag))).collect()
});

/// Where a monster lives and whom it fights beside, with a bit for each tag.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Company {
    is: u128,
    families: u128,
    environments: u128,
    joins: u128,
}

impl Company {
    pub fn of(monster: &Monster) -> Self {
        monster.tags().filter_map(|tag| BY_TAG.get(tag)).fold(Self::default(), |all, one| Self {
            is: all.is | one.is,
            families: all.families | one.families,
            environments: all.environments | one.environments,
            joins: all.joins | one.joins,
        })
    }

    pub fn is_kin(self, other: Self) -> bool {
        self.families & other.families != 0
    }

    /// They are kin or allies, and could meet. A monster with no environment is met anywhere.
    pub fn welcomes(self, other: Self) -> bool {
        let allied = (self.joins & other.is) | (other.joins & self.is) != 0;
        let meet = self.environments & other.environments != 0 || self.environments == 0 || other.environments == 0;
        meet && (allied || self.is_kin(other))
    }
}
