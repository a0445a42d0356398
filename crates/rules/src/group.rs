//! Lists of monsters as people type them: `wight, 5 skeletons, 2x Zombie`.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Bestiary, Monster, UnknownName};

/// Some monsters of one kind.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub monster: Arc<Monster>,
    pub count: u8,
}

impl Group {
    /// The most monsters in one list.
    pub const MAX_MONSTERS: u8 = 64;
}

/// Writes "Wight" or "5 Skeletons", which [`Bestiary::parse_list`] reads back.
impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            1 => f.write_str(self.monster.name()),
            count => write!(f, "{count} {}", self.monster.plural()),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ListError {
    #[error("the list of monsters is empty\n  fix: write one like `wight, 5 skeletons`")]
    Empty,
    #[error("the list asks for 0 of `{0}`\n  fix: ask for at least 1, or leave it out")]
    Zero(String),
    #[error("the list holds too many monsters\n  fix: keep it to {} in all", Group::MAX_MONSTERS)]
    TooMany,
    #[error("a list of monsters takes numbers, not dice\n  fix: write one like `5 skeletons`")]
    Dice,
    #[error(transparent)]
    Unknown(#[from] UnknownName),
}

/// The most comma-separated parts that one name may have.
const MAX_NAME_PARTS: usize = 4;

impl Bestiary {
    /// Reads a list, in its own order, merging entries for the same monster.
    pub fn parse_list(&self, text: &str) -> Result<Vec<Group>, ListError> {
        let parts = text.split([',', ';', '\n']).flat_map(|part| self.split_at_and(part.trim()));
        let parts: Vec<&str> = parts.map(str::trim).filter(|part| !part.is_empty()).collect();
        let mut rest = &parts[..];
        let mut groups: Vec<Group> = Vec::new();
        while let Some(first) = rest.first() {
            let longest = (1..=rest.len().min(MAX_NAME_PARTS)).rev().find_map(|length| {
                let (monster, count) = self.entry(&rest[..length].join(","))?;
                // Only a name with commas of its own spans parts: "ogre, zombie" is not an ogre zombie.
                (monster.name().split(',').count() >= length).then_some((monster, count, length))
            });
            let (monster, count, length) = longest.ok_or_else(|| self.unreadable(first))?;
            rest = &rest[length..];

            let room = Group::MAX_MONSTERS - groups.iter().map(|group| group.count).sum::<u8>();
            if count == 0 {
                return Err(ListError::Zero(monster.name().to_owned()));
            } else if count > room {
                return Err(ListError::TooMany);
            }
            match groups.iter_mut().find(|group| Arc::ptr_eq(&group.monster, monster)) {
                Some(group) => group.count += count,
                None => groups.push(Group { monster: Arc::clone(monster), count }),
            }
        }
        if groups.is_empty() { Err(ListError::Empty) } else { Ok(groups) }
    }

    /// Splits "an ogre and 2 orcs", unless the "and" is part of a name.
    fn split_at_and<'t>(&self, text: &'t str) -> Vec<&'t str> {
        match self.entry(text) {
            Some(_) => vec![text],
            None => text.strip_prefix("and ").unwrap_or(text).split(" and ").collect(),
        }
    }

    fn unreadable(&self, entry: &str) -> ListError {
        let name = counted(entry).map_or(entry, |(_, name)| name);
        match name.as_bytes() {
            [b'd' | b'D', b'0'..=b'9', ..] => ListError::Dice,
            _ => self.unknown(name).into(),
        }
    }

    fn entry(&self, text: &str) -> Option<(&Arc<Monster>, u8)> {
        let with_count = || counted(text).and_then(|(count, name)| Some((self.find(name)?, count)));
        self.find(text).map(|monster| (monster, 1)).or_else(with_count)
    }
}

/// Splits the count from "5 skeletons", "two orcs", "an ogre", "2x Zombie" or "Zombie x2". A huge one is held at 255.
fn counted(text: &str) -> Option<(u8, &str)> {
    in_figures(text).or_else(|| in_words(text))
}

fn in_words(text: &str) -> Option<(u8, &str)> {
    const NUMBERS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let (word, name) = text.split_once(' ')?;
    let mut words = NUMBERS.into_iter().zip(1..).chain([("a", 1), ("an", 1)]);
    words.find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|(_, count)| (count, name.trim()))
}

fn in_figures(text: &str) -> Option<(u8, &str)> {
    const TIMES: [char; 4] = ['x', 'X', '×', '*'];
    let is_digit = |letter: char| letter.is_ascii_digit();
    let (digits, name) = if text.starts_with(is_digit) {
        let (digits, name) = text.split_at(text.find(|letter| !is_digit(letter))?);
        let name = name.trim_start();
        // The x of "2 xorns" is part of the name.
        (digits, name.strip_prefix(TIMES).filter(|name| name.starts_with(' ')).unwrap_or(name))
    } else {
        let (name, digits) = text.split_at(text.trim_end_matches(is_digit).len());
        (digits, name.trim_end().strip_suffix(TIMES)?)
    };
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u8::MAX), name.trim()))
}
