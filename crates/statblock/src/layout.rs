//! Sorting the lines of a stat block into header fields and named entries.

use std::collections::BTreeMap;

use rules::{Recovery, Uses};

use crate::ParseError;
use crate::field::Field;
use crate::wording::{pattern, plain};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Section {
    #[default]
    Traits,
    Actions,
    BonusActions,
    Reactions,
    Legendary,
    /// Lair actions and the like, which the engine has no turn for.
    Other,
}

/// One "Name. Text" paragraph. The prose that opens a section is an entry with no name.
#[derive(Debug, Default)]
pub struct Entry {
    pub section: Section,
    pub name: String,
    /// What its name has in brackets, in lower case.
    pub notes: String,
    /// In [`plain`] form.
    pub text: String,
}

impl Entry {
    /// The limit that its notes set: "(Recharge 5-6)", "(3/Day)".
    pub fn uses(&self) -> Option<Uses> {
        let (count, recovery) = if let Some([lowest]) = pattern!(r"recharges? ([1-6])").find(&self.notes) {
            (1, Recovery::Recharge(lowest.parse().ok()?))
        } else {
            let [count, period] = pattern!(r"(?:{n} ?/ ?|recharges after an? )(day|short|long)").find(&self.notes)?;
            (count.parse().unwrap_or(1), if period == "short" { Recovery::ShortRest } else { Recovery::LongRest })
        };
        Some(Uses::new(count, recovery))
    }
}

#[derive(Debug, Default)]
pub struct Layout {
    pub name: String,
    /// Each field's line number and its text, in lower case and without its label.
    fields: BTreeMap<Field, (usize, String)>,
    pub entries: Vec<Entry>,
}

impl Layout {
    pub fn of(text: &str) -> Self {
        let mut layout = Self::default();
        let mut section = Section::Traits;
        let mut field = None;
        let mut new_paragraph = true;
        let text = text.replace("\r\n", "\n");
        // A variant that follows is another creature.
        let lines: Vec<_> =
            text.split(['\n', '\r']).map(unadorned).take_while(|it| !it.starts_with("Variant:")).collect();
        for (number, line) in (1..).zip(&lines[..without_description(&lines)]) {
            let in_header = layout.entries.is_empty();
            if line.is_empty() {
                // Only its effect on the next line matters.
            } else if layout.name.is_empty() && !Field::is_type_line(line) {
                layout.name.clone_from(line);
            } else if let Some(next) = heading(line) {
                section = next;
                let name = if section == Section::Other { line.clone() } else { String::new() };
                layout.entries.push(Entry { section, name, ..Entry::default() });
            } else if in_header && let Some((next, value)) = layout.new_field(line) {
                layout.fields.insert(next, (number, value));
                field = Some(next);
            } else if section != Section::Other
                && (new_paragraph || layout.entries.last().is_none_or(|last| seems_complete(&last.text)))
                && let Some(entry) = titled(line, section)
            {
                section = entry.section;
                layout.entries.push(entry);
            } else if let Some(last) = layout.entries.last_mut() {
                last.text = format!("{} {line}", last.text);
            } else if field >= Some(Field::Challenge) && line.ends_with('.') {
                layout.entries.push(Entry { text: line.clone(), ..Entry::default() });
            } else if let Some((_, value)) = field.and_then(|field| layout.fields.get_mut(&field)) {
                *value = format!("{value} {}", line.to_lowercase());
            }
            new_paragraph = line.is_empty();
        }
        layout.entries.iter_mut().for_each(|entry| entry.text = plain(entry.text.trim()));
        layout
    }

    fn new_field(&self, line: &str) -> Option<(Field, String)> {
        let past_header = self.fields.contains_key(&Field::Challenge) && titled(line, Section::Traits).is_some();
        // "Str +4" on a line of its own is a wrapped list of saves.
        let repeats = |field| matches!(field, Field::Scores | Field::Type) && self.fields.contains_key(&field);
        Field::opening(line).filter(|&(field, _)| !past_header && !repeats(field))
    }

    /// The text of a field that a stat block may leave out.
    pub fn optional(&self, field: Field) -> &str {
        self.fields.get(&field).map_or("", |(_, value)| value)
    }

    /// Reads a field that every stat block has. An error offers the example.
    pub fn required<T>(
        &self,
        field: Field,
        example: &'static str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, ParseError> {
        let part = field.name();
        let (line, value) = self.fields.get(&field).ok_or(ParseError::Missing { part, example })?;
        read(value.trim()).ok_or(ParseError::Unreadable { line: *line, part, example })
    }

    pub fn section(&self, section: Section) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.section == section && !entry.name.is_empty())
    }

    /// Prose that belongs to no entry, apart from the stock paragraph on legendary actions.
    pub fn strays(&self) -> impl Iterator<Item = &str> {
        let strays = self.entries.iter().filter(|entry| entry.name.is_empty() && entry.section != Section::Legendary);
        strays.map(|entry| entry.text.as_str()).filter(|text| !text.is_empty())
    }
}

/// A line without Markdown's marks, and with ASCII for the typesetter's dashes, quotes and spaces.
fn unadorned(line: &str) -> String {
    let line = line.replace(['\u{feff}', '\u{ad}', '\u{200b}', '*', '_'], "");
    let line = line.replace(['−', '–', '‐', '‑'], "-").replace('—', "--").replace(['’', '‘'], "'");
    let line = line.replace('ﬁ', "fi").replace('ﬂ', "fl").replace('|', " ");
    let line = line.trim_start_matches(|mark: char| mark.is_whitespace() || "#>-•:".contains(mark));
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// How many lines are left without the closing paragraphs that describe the creature and hold no rules.
fn without_description(lines: &[String]) -> usize {
    let is_description = |paragraph: &[String]| {
        let text = paragraph.join(" ");
        text.ends_with('.')
            && titled(&text, Section::Traits).is_none()
            && !pattern!(r"[0-9]d[0-9]|\b(?:DC|level|target|turn|saving throw|hit points|damage|action)\b").is_in(&text)
    };
    let paragraphs = lines.split(String::is_empty).rev();
    let dropped = paragraphs.take_while(|paragraph| paragraph.is_empty() || is_description(paragraph));
    lines.len().saturating_sub(dropped.map(|paragraph| paragraph.len() + 1).sum())
}

fn heading(line: &str) -> Option<Section> {
    Some(match line.trim_end_matches(':').to_lowercase().as_str() {
        "traits" | "special traits" => Section::Traits,
        "actions" => Section::Actions,
        "bonus actions" => Section::BonusActions,
        "reactions" => Section::Reactions,
        "legendary actions" => Section::Legendary,
        "lair actions" | "mythic actions" | "villain actions" | "regional effects" => Section::Other,
        _ => return None,
    })
}

/// In wrapped text, a line that goes on with a sentence may look like a title: "... can use its / Roar. It then".
fn seems_complete(text: &str) -> bool {
    text.is_empty()
        || text.ends_with(['.', ':'])
        || pattern!(r"(?i)(?:slots?\)|at will\)?|/day(?: each)?):").is_in(text)
}

fn titled(line: &str, section: Section) -> Option<Entry> {
    let [name, notes, stop, text] =
        pattern!(r"^(\pL[^ .,:()]*(?: [^ .,:()]+){0,6})((?: ?\([^()]*\))*) ?([.:])(?: (.*))?$").find(line)?;
    let acts =
        name.eq_ignore_ascii_case("multiattack") || pattern!(r"(?i)^(?:melee|ranged)[a-z ]* attack:").is_in(text);
    let is_minor = |word| pattern!(r"^(?:of|the|and|or|to|an?|in|on|with|from|for|by|against)$").is_in(word);
    let title_case = name.split(' ').all(|word| !word.starts_with(char::is_lowercase) || is_minor(word));
    let is_brief =
        !text.is_empty() && name.split(' ').count() <= 3 && !pattern!(r"(?i)^(?:the|it|an?|if|on|this) ").is_in(name);
    let is_title = stop == "." && name.starts_with(char::is_uppercase) && (title_case || is_brief);
    // Pasted text often loses the heading of its actions.
    let section = if acts && section == Section::Traits { Section::Actions } else { section };
    (acts || is_title).then(|| Entry {
        section,
        name: name.to_owned(),
        notes: notes.to_lowercase(),
        text: text.to_owned(),
    })
}
