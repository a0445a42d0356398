//! Other programs' monsters. Each reader only prints a stat block, and leaves the rules to the `statblock` crate.

pub(crate) mod fivetools;
pub(crate) mod foundry;
pub(crate) mod initiative;
pub(crate) mod obsidian;
pub(crate) mod open5e;
pub(crate) mod prose;
pub(crate) mod row;
pub(crate) mod table;
pub(crate) mod workbook;

use std::fmt::Write;
use std::path::Path;

use rules::{Ability, Ruleset};
use statblock::{Lines, Mark, ParseError, Understood};

use crate::Problem;
use crate::markup::{one_line, plain};
use crate::node::Node;

/// Stat blocks, or why not, each with the line of the file that it begins on.
pub(crate) type Blocks = Vec<(usize, Result<Block, Problem>)>;

/// The headings of a stat block, in the order that they are printed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Section {
    Traits,
    Actions,
    BonusActions,
    Reactions,
    Legendary,
    Mythic,
    Lair,
}

impl Section {
    pub const ALL: [Self; 7] =
        [Self::Traits, Self::Actions, Self::BonusActions, Self::Reactions, Self::Legendary, Self::Mythic, Self::Lair];

    /// With its spaces ignored, it is also the key of the section in most formats.
    pub const fn heading(self) -> &'static str {
        match self {
            Self::Traits => "Traits",
            Self::Actions => "Actions",
            Self::BonusActions => "Bonus Actions",
            Self::Reactions => "Reactions",
            Self::Legendary => "Legendary Actions",
            Self::Mythic => "Mythic Actions",
            Self::Lair => "Lair Actions",
        }
    }
}

/// The labels of the lines of defences. Most formats use the same words as keys.
pub(crate) const DEFENSES: [&str; 4] =
    ["Damage Vulnerabilities", "Damage Resistances", "Damage Immunities", "Condition Immunities"];
const SPEEDS: [&str; 5] = ["walk", "burrow", "climb", "fly", "swim"];
const SENSES: [&str; 4] = ["blindsight", "darkvision", "tremorsense", "truesight"];

/// A printed stat block, and what its file says of it besides.
#[derive(Debug, Clone, Default)]
pub(crate) struct Block {
    pub text: String,
    /// The file's line for each of the text's, if the file has it as text.
    pub lines: Vec<usize>,
    /// Kept apart from the text, where its stars and bars would be taken for Markdown.
    name: Option<String>,
    pub source: String,
    /// The one that its file names.
    pub ruleset: Option<Ruleset>,
    pub doubts: Vec<String>,
}

impl Block {
    pub fn named(name: &str) -> Self {
        let name = one_line(name);
        let shown = if name.contains(char::is_alphanumeric) { &name } else { "?" };
        Self { text: format!("## {shown}\n"), name: Some(name), ..Self::default() }
    }

    /// The line under the name. Whatever is in `tags` becomes one.
    pub fn kind(&mut self, size: &str, kind: &str, tags: &[String], alignment: &str) {
        let tags = joined(tags.iter().cloned()).replace(['(', ')'], "");
        let line = joined([noted(&format!("{size} {kind}"), &tags), alignment.to_owned()]);
        self.field("Type", &line.to_lowercase());
    }

    /// A labelled line, unless it has no value.
    pub fn field(&mut self, label: &str, value: &str) {
        if !value.trim().is_empty() {
            let _ = writeln!(self.text, "**{label}** {}", one_line(&plain(value)));
        }
    }

    pub fn scores(&mut self, score: impl Fn(Ability) -> String) {
        let scores = Ability::ALL.iter().map(|&ability| (short(ability).to_uppercase(), score(ability)));
        let scores: Vec<_> =
            scores.filter(|it| !it.1.is_empty()).map(|(label, score)| format!("{label} {score}")).collect();
        if !scores.is_empty() {
            let _ = writeln!(self.text, "{}", one_line(&scores.join(" ")));
        }
    }

    /// Saving throws or skills.
    pub fn bonuses<'a>(&mut self, label: &str, bonuses: impl IntoIterator<Item = (&'a str, Option<f64>)>) {
        let each =
            bonuses.into_iter().filter_map(|(name, bonus)| Some(format!("{} {:+}", name.replace('_', " "), bonus?)));
        self.field(label, &joined(each).to_lowercase());
    }

    /// Prints nothing if it has no entries. An entry with no name is a paragraph of its own.
    pub fn section(&mut self, section: Section, entries: impl IntoIterator<Item = (String, String)>) {
        let mut heading = Some(section.heading());
        for (name, text) in entries.into_iter().filter(|(name, text)| !name.is_empty() || !text.is_empty()) {
            if let Some(heading) = heading.take() {
                let _ = write!(self.text, "\n### {heading}\n");
            }
            let name = one_line(&plain(&name)).replace(['*', '_'], "");
            let title = if name.is_empty() { name } else { format!("***{}.*** ", name.trim_end_matches(['.', ':'])) };
            let _ = writeln!(self.text, "\n{title}{}", plain(&text));
        }
    }

    pub fn understand(&self, file: &Path, in_use: Ruleset) -> Result<Understood, ParseError> {
        if self.name.as_ref().is_some_and(|name| !name.contains(char::is_alphanumeric)) {
            return Err(ParseError::Missing { part: "name", example: "Goblin" });
        }
        let mut understood = statblock::read(&self.text, self.ruleset.unwrap_or(in_use))?;
        let monster = &mut understood.monster;
        monster.source = if self.source.is_empty() { source_of(file) } else { brief(&self.source) };
        if let Some(name) = &self.name {
            monster.creature.name.clone_from(name);
            monster.creature.validate()?;
        }
        let doubts = self.doubts.iter().map(|message| Mark { lines: Lines::default(), message: message.clone() });
        understood.doubts.extend(doubts);
        Ok(understood)
    }

    /// What to call it when it cannot be read.
    pub fn title(&self) -> String {
        let first = || self.text.lines().next().unwrap_or_default().trim_matches(|it: char| "#>*_ \t".contains(it));
        brief(self.name.as_deref().unwrap_or_else(first))
    }
}

/// The source of a monster whose file names no book.
pub fn source_of(file: &Path) -> String {
    let stem = brief(&file.file_stem().unwrap_or_default().to_string_lossy());
    if stem.is_empty() { "Homebrew".to_owned() } else { stem }
}

fn brief(text: &str) -> String {
    const LONGEST: usize = 60;
    one_line(text).chars().take(LONGEST).collect()
}

pub(crate) fn short(ability: Ability) -> &'static str {
    &ability.word()[..3]
}

/// Those that are not empty, with commas between.
fn joined(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().filter(|item| !item.trim().is_empty()).collect::<Vec<_>>().join(", ")
}

/// Text, or a list of texts or of things with names, as one line.
pub(crate) fn listed(node: &Node) -> String {
    joined(node.list().iter().map(|item| if item.has("name") { item.at("name") } else { item }).map(Node::text))
}

/// "15 (natural armor)"
pub(crate) fn noted(value: &str, note: &str) -> String {
    match note.trim() {
        "" => value.trim().to_owned(),
        note if note.starts_with('(') => format!("{} {note}", value.trim()),
        note => format!("{} ({note})", value.trim()),
    }
}

/// "walk 30 ft., fly 60 ft.", of those that are more than 0, or else the first at 0 if that is given.
fn distances<'a>(names: &[&str], unit: &str, distance: impl Fn(&str) -> &'a Node) -> String {
    let each = names.iter().enumerate().filter_map(|(position, name)| {
        let text = distance(name).text();
        let length: f64 = text.split(' ').next()?.parse().ok()?;
        (length > 0.0 || (position == 0 && *name == "walk")).then(|| format!("{name} {length} {unit}"))
    });
    joined(each)
}

/// Saving throws or skills, as a table of bonuses or as a list of such tables.
fn bonuses_in(node: &Node) -> impl Iterator<Item = (&str, Option<f64>)> {
    node.list().iter().flat_map(Node::entries).map(|(name, bonus)| (name.as_str(), bonus.number()))
}

/// A list of traits or actions that each have a `name` and a `desc`.
fn described(list: &Node) -> impl Iterator<Item = (String, String)> {
    list.list().iter().map(|entry| match entry {
        Node::Table(_) => (entry.at("name").text(), entry.at_any(&["desc", "description", "text"]).text()),
        _ => (String::new(), entry.text()),
    })
}

/// The tags for where a monster lives. Ours is `aquatic` only if it can live nowhere else.
fn habitats(list: &str) -> Vec<String> {
    let list =
        list.to_lowercase().replace("underground", "cave").replace("underdark", "cave").replace("coastal", "coast");
    let places: Vec<&str> = list.split([',', ';']).map(str::trim).collect();
    let is_known = |place: &&str| rules::TagKind::of(place) == Some(rules::TagKind::Environment);
    let known = places.iter().copied().filter(is_known).filter(|&place| place != "aquatic" || places.len() == 1);
    known.map(str::to_owned).collect()
}

fn ordinal(number: &str) -> String {
    let suffix = [("1", "st"), ("2", "nd"), ("3", "rd")].into_iter().find(|it| it.0 == number).map_or("th", |it| it.1);
    format!("{number}{suffix}")
}
