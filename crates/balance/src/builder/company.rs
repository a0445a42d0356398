//! Which monsters belong together.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rules::{Monster, TagKind};

/// What each tag that bears on company stands for.
static BY_TAG: LazyLock<BTreeMap<String, Company>> = LazyLock::new(|| {
    let alliances: BTreeMap<String, Vec<String>> =
        toml::from_str(include_str!("../../../../content/balance/company.toml"))
            .expect("the built-in alliances are valid");
    let tags: Vec<&str> = TagKind::Family.tags().chain(TagKind::Type.tags()).collect();
    let bit = |tag: &str| {
        let index = tags.iter().position(|&known| known == tag).expect("alliances name families and types");
        1_u128.checked_shl(index as u32).expect("there are at most 128 families and types")
    };
    let company = |tag: &str| Company {
        is: bit(tag),
        family: if TagKind::of(tag) == Some(TagKind::Family) { bit(tag) } else { 0 },
        joins: alliances.get(tag).into_iter().flatten().fold(0, |bits, ally| bits | bit(ally)),
    };
    tags.iter().copied().chain(alliances.keys().map(String::as_str)).map(|tag| (tag.to_owned(), company(tag))).collect()
});

/// A monster's families and allies, with a bit for each tag.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Company {
    is: u128,
    family: u128,
    joins: u128,
}

impl Company {
    pub fn of(monster: &Monster) -> Self {
        monster.tags().filter_map(|tag| BY_TAG.get(tag)).fold(Self::default(), |all, one| Self {
            is: all.is | one.is,
            family: all.family | one.family,
            joins: all.joins | one.joins,
        })
    }

    pub fn is_kin(self, other: Self) -> bool {
        self.family & other.family != 0
    }

    pub fn welcomes(self, other: Self) -> bool {
        self.is_kin(other) || (self.joins & other.is) | (other.joins & self.is) != 0
    }
}
