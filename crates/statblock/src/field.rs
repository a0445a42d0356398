//! The labelled lines at the head of a stat block.

use crate::wording::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Type,
    ArmorClass,
    HitPoints,
    Speed,
    Scores,
    Saves,
    Skills,
    Vulnerabilities,
    Resistances,
    Immunities,
    ConditionImmunities,
    Senses,
    Languages,
    Challenge,
    Proficiency,
}

/// A label comes before any that it begins with.
const LABELS: &[(&str, Field)] = &[
    ("armor class", Field::ArmorClass),
    ("armour class", Field::ArmorClass),
    ("ac", Field::ArmorClass),
    ("hit points", Field::HitPoints),
    ("hp", Field::HitPoints),
    ("speed", Field::Speed),
    ("str", Field::Scores),
    ("saving throws", Field::Saves),
    ("saves", Field::Saves),
    ("skills", Field::Skills),
    ("damage vulnerabilities", Field::Vulnerabilities),
    ("damage vulnerability", Field::Vulnerabilities),
    ("damage resistances", Field::Resistances),
    ("damage resistance", Field::Resistances),
    ("damage immunities", Field::Immunities),
    ("damage immunity", Field::Immunities),
    ("condition immunities", Field::ConditionImmunities),
    ("condition immunity", Field::ConditionImmunities),
    ("senses", Field::Senses),
    ("languages", Field::Languages),
    ("challenge rating", Field::Challenge),
    ("challenge", Field::Challenge),
    ("cr", Field::Challenge),
    ("proficiency bonus", Field::Proficiency),
];

impl Field {
    /// The field that a line opens, and the rest of the line in lower case.
    pub fn opening(line: &str) -> Option<(Self, String)> {
        let line = line.to_lowercase();
        let labelled = LABELS.iter().find_map(|&(label, field)| {
            let value = line.strip_prefix(label).filter(|value| !value.starts_with(char::is_alphabetic))?;
            Some((field, value.trim_start_matches([':', '.', ' ']).to_owned()))
        });
        labelled.or_else(|| pattern!(r"^{size} [a-z]").is_in(&line).then_some((Self::Type, line)))
    }

    /// Tells "Large beast, unaligned" from a name like "Large Rat".
    pub fn is_type_line(line: &str) -> bool {
        pattern!(r"(?i)^{size} .*, .*(?:good|evil|neutral|unaligned|alignment)").is_in(line)
    }

    /// What an error calls it, and a line that would do.
    pub fn description(self) -> (&'static str, &'static str) {
        match self {
            Self::Type => ("size and type", "Small humanoid (goblinoid), neutral evil"),
            Self::ArmorClass => ("Armor Class", "Armor Class 15 (leather armor, shield)"),
            Self::HitPoints => ("hit points", "Hit Points 7 (2d6)"),
            Self::Speed => ("speed", "Speed 30 ft., fly 60 ft."),
            Self::Scores => ("ability scores", "STR 8 DEX 14 CON 10 INT 10 WIS 8 CHA 8"),
            Self::Challenge => ("challenge rating", "Challenge 1/4 (50 XP)"),
            Self::Saves => ("Saving Throws", "Saving Throws Dex +4"),
            Self::Skills => ("Skills", "Skills Stealth +6"),
            Self::Vulnerabilities => ("Damage Vulnerabilities", "Damage Vulnerabilities fire"),
            Self::Resistances => ("Damage Resistances", "Damage Resistances cold"),
            Self::Immunities => ("Damage Immunities", "Damage Immunities poison"),
            Self::ConditionImmunities => ("Condition Immunities", "Condition Immunities poisoned"),
            Self::Senses => ("Senses", "Senses darkvision 60 ft."),
            Self::Languages => ("Languages", "Languages Common"),
            Self::Proficiency => ("Proficiency Bonus", "Proficiency Bonus +2"),
        }
    }
}
