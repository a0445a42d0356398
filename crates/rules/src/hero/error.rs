use super::MAX_LEVEL;
use crate::{Ability, CreatureError, UnknownName};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum HeroError {
    #[error("level {0} is out of range\n  fix: use a level from 1 to {MAX_LEVEL}")]
    LevelOutOfRange(i64),
    #[error(
        "the levels add up to {0}\n  fix: keep them to {MAX_LEVEL} in all; `level` is the level in the first class"
    )]
    TooManyLevels(u8),
    #[error("`{0}` is among this hero's classes twice\n  fix: give each class once, with all its levels")]
    ClassTwice(String),
    #[error("{what} needs {needs}\n  fix: raise the hero's `scores`, or choose otherwise")]
    Prerequisite { what: String, needs: String },
    #[error("the party list names no heroes\n  fix: write a list like `fighter 5, cleric 5, 2 rogues 3`")]
    EmptyList,
    #[error("the party list names far too many heroes\n  fix: list only those of one table")]
    LongList,
    #[error("`{0}` is not a class and a level\n  fix: write each hero like `fighter 5`, with commas between them")]
    Unreadable(String),
    #[error("`{entry}` is too many heroes, or none\n  fix: use a number from 1 to {most}")]
    Count { entry: String, most: usize },
    #[error("a hero's name is empty, too long or unprintable\n  fix: use 1 to {most} characters on one line")]
    Name { most: usize },
    #[error("a level {level} {class} has no {feature}\n  fix: remove `{field}`")]
    NoSuchFeature { class: String, level: u8, feature: &'static str, field: &'static str },
    #[error("{ability} {score} is out of range\n  fix: use a score from 1 to 30")]
    Score { ability: Ability, score: u8 },
    #[error("{found} {what} are too many for this hero\n  fix: keep at most {most} of them in `{field}`")]
    TooMany { what: &'static str, field: &'static str, found: usize, most: usize },
    #[error("a {class} is not proficient with {gear}\n  fix: leave it out, and give the final `armor_class` instead")]
    NotProficient { class: String, gear: String },
    #[error("{spell} is not a {class} spell\n  fix: remove it from `spells`")]
    SpellOffList { spell: String, class: String },
    #[error("{spell} needs a slot of level {level}, which this hero lacks\n  fix: remove it from `spells`")]
    SpellTooHigh { spell: String, level: u8 },
    #[error("a {weapon} needs both hands, and a shield takes one\n  fix: set `shield` to false, or change the weapon")]
    ShieldInTheWay { weapon: String },
    #[error("{choice} takes {wanted}, and {found} are given\n  fix: pick {wanted}")]
    Picks { choice: String, found: usize, wanted: String },
    #[error("{option} is not open to this hero for {choice}\n  fix: {fix}")]
    NotOpen { option: String, choice: String, fix: String },
    #[error("a new level can replace {swaps} of the picks for {choice}\n  fix: keep {dropped}")]
    Dropped { choice: String, swaps: usize, dropped: String },
    #[error("{item} {why}\n  fix: remove it from `items`, or give it to another hero")]
    ItemUnfit { item: String, why: String },
    #[error("{0} is used up, so a party file cannot hold it\n  fix: remove it from `items`, and buy it in town")]
    Potion(String),
    #[error("the spell {0} needs a slot that this hero lacks\n  fix: lower its `level`, or remove it from `actions`")]
    NoSlot(String),
    #[error("the character has no class\n  fix: give it a class and a level, and export it again")]
    Classless,
    #[error("the character has {found} features or spells\n  fix: keep at most {most}, and export it again")]
    LongSheet { found: usize, most: usize },
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(transparent)]
    Invalid(#[from] CreatureError),
}
