//! Names as people type them: any letter case, and a suggestion when one is mistyped.

/// A name that is not among those known.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("no {noun} is called `{name}`\n  fix: {fix}")]
pub struct UnknownName {
    pub noun: &'static str,
    pub name: String,
    pub fix: String,
}

impl UnknownName {
    /// Lists the known names if they are few, and otherwise suggests the nearest.
    ///
    /// That is slow, so a lookup that often fails, and needs no message, has a twin that returns an `Option`.
    pub fn among<'a>(noun: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::among_these(noun, name, &Vec::from_iter(known))
    }

    fn among_these(noun: &'static str, name: &str, known: &[&str]) -> Self {
        const FEW: usize = 8;
        const LONGEST_ECHO: usize = 60;
        let name: String = name.trim().chars().take(LONGEST_ECHO).collect();
        let typed = name.to_lowercase();
        let likeness = |other: &str| {
            let other = other.to_lowercase();
            strsim::normalized_damerau_levenshtein(&typed, &other) + strsim::jaro_winkler(&typed, &other)
        };
        let nearest = known.iter().map(|other| (likeness(other), other)).max_by(|a, b| a.0.total_cmp(&b.0));
        let fix = match nearest.map(|(_, other)| other) {
            None => "there are none yet, so add one first".to_owned(),
            Some(_) if (2..=FEW).contains(&known.len()) => format!("write one of `{}`", known.join("`, `")),
            Some(example) if typed.is_empty() => format!("write a name, such as `{example}`"),
            Some(nearest) => format!("write `{nearest}`, if that is the one you mean"),
        };
        Self { noun, name, fix }
    }
}

/// Whether two names differ only in letter case, spacing and punctuation.
pub fn same_name(a: &str, b: &str) -> bool {
    // Lists are searched with this, and most names part at a plain letter, which needs none of Unicode's slow cases.
    let parting = a.bytes().zip(b.bytes()).find(|(a, b)| !a.eq_ignore_ascii_case(b));
    !parting.is_some_and(|(a, b)| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric()) && letters(a).eq(letters(b))
}

/// A text that is equal for two names just when they are the [same](same_name).
pub fn name_key(name: &str) -> String {
    letters(name).collect()
}

/// With its first letter in upper case.
pub fn capitalized(text: impl std::fmt::Display) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// An action's name, and what sets it apart from others of that name: "Fireball (Quickened)".
pub fn base_and_variant(name: &str) -> (&str, Option<&str>) {
    match name.strip_suffix(')').and_then(|rest| rest.split_once(" (")) {
        Some((base, variant)) => (base, Some(variant)),
        None => (name, None),
    }
}

/// A name without its letter case, spacing and punctuation.
pub(crate) fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// Stores a type as the text that its `Display` writes and its `FromStr` reads.
#[macro_export]
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Defines a closed set of the game's words, each read in any letter case and written one way. Other spellings
/// that are read may follow a word, each after a `|`.
#[macro_export]
macro_rules! vocabulary {
    ($(#[$doc:meta])* $name:ident as $noun:literal {
        $($(#[$meta:meta])* $variant:ident = $word:literal $(| $also:literal)*,)+
    }) => {
        $(#[$doc])*
        #[derive(Debug, Hash, PartialOrd, Ord, enumset::EnumSetType, $crate::schemars::JsonSchema)]
        #[schemars(crate = "rules::schemars")]
        #[enumset(serialize_repr = "list")]
        pub enum $name {
            $($(#[$meta])* #[schemars(rename = $word)] $variant,)+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub const fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }

            /// As `parse`, without the cost of a suggestion.
            pub fn from_word(text: &str) -> Option<Self> {
                const SPELLINGS: &[(&str, $name)] = &[$(($word, $name::$variant), $(($also, $name::$variant),)*)+];
                let loosely = || SPELLINGS.iter().find(|(spelling, _)| $crate::same_name(spelling, text));
                SPELLINGS.iter().find(|(spelling, _)| *spelling == text).or_else(loosely).map(|&(_, known)| known)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let words = Self::ALL.iter().map(|known| known.word());
                Self::from_word(text).ok_or_else(|| $crate::UnknownName::among($noun, text, words))
            }
        }

        $crate::serde_as_text!($name);
    };
}

#[cfg(test)]
mod tests {
    use crate::{DamageType, Ruleset, Size, Skill, same_name};

    #[test]
    fn words_are_read_in_any_case_and_spacing() {
        assert_eq!("Sleight_of_Hand".parse(), Ok(Skill::SleightOfHand));
    }

    #[test]
    fn names_differ_only_by_their_letters_and_digits_in_any_alphabet() {
        assert!(same_name("Hunter's Mark", "hunters-MARK") && same_name("Hunter’s Mark", "hunter's mark"));
        assert!(same_name("Élan", "éLAN"));
        assert!(!same_name("Élan", "Elan") && !same_name("Goblin 1", "Goblin 2") && !same_name("Shield", "Shields"));
    }

    #[test]
    fn a_ruleset_is_also_known_by_its_year() {
        assert_eq!(["2014", " 2024"].map(str::parse), [Ok(Ruleset::Edition2014), Ok(Ruleset::Edition2024)]);
    }

    #[test]
    fn a_mistyped_word_gets_the_nearest_or_the_whole_short_list() {
        assert!("lightening".parse::<DamageType>().unwrap_err().fix.contains("`lightning`"));
        assert!("big".parse::<Size>().unwrap_err().fix.contains("`tiny`, `small`"));
    }
}
