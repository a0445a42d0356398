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

/// Each field's usual label comes first, and a label comes before any that it begins with.
const LABELS: &[(&str, Field)] = &[
    ("Armor Class", Field::ArmorClass),
    ("Armour Class", Field::ArmorClass),
    ("AC", Field::ArmorClass),
    ("Hit Points", Field::HitPoints),
    ("HP", Field::HitPoints),
    ("Speed", Field::Speed),
    ("STR", Field::Scores),
    ("Saving Throws", Field::Saves),
    ("Saves", Field::Saves),
    ("Skills", Field::Skills),
    ("Damage Vulnerabilities", Field::Vulnerabilities),
    ("Damage Vulnerability", Field::Vulnerabilities),
    ("Damage Resistances", Field::Resistances),
    ("Damage Resistance", Field::Resistances),
    ("Damage Immunities", Field::Immunities),
    ("Damage Immunity", Field::Immunities),
    ("Condition Immunities", Field::ConditionImmunities),
    ("Condition Immunity", Field::ConditionImmunities),
    ("Senses", Field::Senses),
    ("Languages", Field::Languages),
    ("Challenge Rating", Field::Challenge),
    ("Challenge", Field::Challenge),
    ("CR", Field::Challenge),
    ("Proficiency Bonus", Field::Proficiency),
];

impl Field {
    /// The field that a line opens, and the rest of the line in lower case.
    pub fn opening(line: &str) -> Option<(Self, String)> {
        let line = line.to_lowercase();
        let labelled = LABELS.iter().find_map(|&(label, field)| {
            let value =
                line.strip_prefix(&label.to_lowercase()).filter(|value| !value.starts_with(char::is_alphabetic))?;
            Some((field, value.trim_start_matches([':', '.', ' ']).to_owned()))
        });
        labelled.or_else(|| pattern!(r"^{size} [a-z]").is_in(&line).then_some((Self::Type, line)))
    }

    /// Tells "Large beast, unaligned" from a name like "Large Rat".
    pub fn is_type_line(line: &str) -> bool {
        pattern!(r"(?i)^{size} .*, .*(?:good|evil|neutral|unaligned|alignment)").is_in(line)
    }

    /// What a message calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Type => "size and type",
            Self::Scores => "ability scores",
            _ => LABELS.iter().find(|&&(_, field)| field == self).map_or("", |&(label, _)| label),
        }
    }
}
