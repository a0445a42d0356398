//! Sorting the lines of a stat block into header fields and named entries.

use std::collections::BTreeMap;

use crate::entry::{Entry, Section};
use crate::field::Field;
use crate::line::{Line, go_on};
use crate::wording::{pattern, title_case};
use crate::{Lines, MAX_ENTRIES, ParseError};

/// Several times the longest ability in print. What runs on past it is lore, and would only be slow to read.
const LONGEST_ENTRY: usize = 8 << 10;

#[derive(Debug, Default)]
pub struct Layout {
    pub name: String,
    /// Each field's lines and its text, in lower case and without its label.
    fields: BTreeMap<Field, (Lines, String)>,
    pub entries: Vec<Entry>,
    /// The section and the field that the lines so far end in.
    open: (Section, Option<Field>),
}

impl Layout {
    pub fn of(text: &str) -> Self {
        let mut layout = Self::default();
        let lines = Line::each(text);
        let mut new_paragraph = true;
        for (number, line) in (1..).zip(&lines[..without_description(&lines)]) {
            let expects_figure = layout.entries.last().is_none_or(|last| !new_paragraph && !last.seems_complete());
            if !line.text.is_empty() && !line.is_furniture(expects_figure) {
                layout.take(line, number, new_paragraph);
            }
            new_paragraph = line.text.is_empty();
        }
        layout.entries = std::mem::take(&mut layout.entries).into_iter().flat_map(unglued).collect();
        // The patterns know a creature by "the" and a few words, or by one: "King Thistletongue" is too long.
        let name = layout.name.split([',', '(']).next().unwrap_or_default().trim();
        let last_word = name.rsplit(' ').next().unwrap_or_default();
        for entry in &mut layout.entries {
            let text = entry.printed[..entry.printed.floor_char_boundary(LONGEST_ENTRY)].trim();
            entry.take_text(&text.strip_prefix(name).map_or(text.to_owned(), |rest| format!("{last_word}{rest}")));
        }
        layout
    }

    fn take(&mut self, line: &Line, number: usize, new_paragraph: bool) {
        let ((section, field), text, lines) = (self.open, line.text.as_str(), Lines::one(number));
        if self.name.is_empty() && (line.is_heading || !Field::is_type_line(text)) {
            // Some books print the rating beside the name.
            let [text, rating] =
                pattern!(r"(?i)^(.+?)(?: (?:challenge|cr) ([0-9/]+))?$").find(text).unwrap_or_default();
            self.fields.extend((!rating.is_empty()).then(|| (Field::Challenge, (lines, rating.to_owned()))));
            let is_shouted = !text.contains(char::is_lowercase);
            self.name = if is_shouted { title_case(&text.to_lowercase()) } else { text.to_owned() };
        } else if let Some(section) = Section::headed_by(line) {
            let name = if section.is_prose() { text.to_owned() } else { String::new() };
            self.entries.push(Entry { section, name, lines, ..Entry::default() });
            self.open.0 = section;
        } else if let Some(opened) = self.new_field(line) {
            self.add_fields(opened, number);
        } else if let Some(entry) = self.new_entry(line, new_paragraph) {
            if (section, entry.section) == (Section::Traits, Section::Actions) {
                self.open.0 = Section::Actions;
            }
            self.entries.push(Entry { lines, ..entry });
        } else if let Some(last) = self.entries.last_mut() {
            go_on(&mut last.printed, text);
            last.lines.last = number;
        } else if field >= Some(Field::Challenge) && text.ends_with('.') {
            self.entries.push(Entry { printed: text.to_owned(), lines, ..Entry::default() });
        } else if let Some(field) = field {
            self.add_fields((field, text), number);
        }
    }

    fn new_field<'a>(&self, line: &'a Line) -> Option<(Field, &'a str)> {
        let (field, value) = Field::opening(&line.text).filter(|_| self.entries.is_empty())?;
        let past_header =
            self.fields.contains_key(&Field::Challenge) && Entry::titled(&line.text, Section::Traits).is_some();
        // "Str +4" on a line of its own is a wrapped list of saves.
        let repeats = matches!(field, Field::Scores | Field::Type) && self.fields.contains_key(&field);
        (!past_header && !repeats).then_some((field, value))
    }

    fn add_fields(&mut self, first: (Field, &str), number: usize) {
        let mut next = Some(first);
        while let Some((field, text)) = next {
            let (own, rest) = field.split(text);
            let (lines, value) = self.fields.entry(field).or_insert((Lines::one(number), String::new()));
            // A field that is given again takes the place of the first.
            if self.open.1 != Some(field) {
                (*lines, *value) = (Lines::one(number), String::new());
            }
            go_on(value, &own.to_lowercase());
            (lines.last, self.open.1, next) = (number, Some(field), rest);
        }
    }

    fn new_entry(&self, line: &Line, new_paragraph: bool) -> Option<Entry> {
        let has_begun = !self.fields.is_empty() || !self.entries.is_empty();
        let section = Some(self.open.0).filter(|section| !section.is_prose() && has_begun)?;
        let may_begin = new_paragraph || self.entries.last().is_none_or(Entry::seems_complete);
        let in_header = self.entries.is_empty() && !self.fields.contains_key(&Field::Challenge);
        let marked = Entry::marked(line, section).filter(|_| !in_header || !line.text.starts_with("DEX"));
        marked.or_else(|| {
            // In the header, "Fly 60 ft." is the rest of a field.
            let entry =
                Entry::titled(&line.text, section).filter(|entry| !in_header || !entry.name.ends_with(" ft"))?;
            // These open an entry even if the one before has lost its full stop.
            let rolls = pattern!(r"^(?:Melee |Ranged |[A-Z][a-z]+ Saving Throw:)").is_in(&entry.printed);
            (may_begin || rolls || entry.notes.contains("recharge")).then_some(entry)
        })
    }

    /// Takes another's name, fields and entries. An entry that is restated keeps its own limits and lines.
    pub fn supplement(&mut self, other: Self) {
        self.name = other.name;
        self.fields.extend(other.fields.into_iter().map(|(field, (_, text))| (field, (Lines::default(), text))));
        for new in other.entries.into_iter().filter(|entry| !entry.name.is_empty()) {
            match self.entries.iter_mut().find(|own| own.name.eq_ignore_ascii_case(&new.name)) {
                Some(own) => (own.section, own.text, own.printed) = (new.section, new.text, new.printed),
                None => self.entries.push(Entry { lines: Lines::default(), ..new }),
            }
        }
    }

    /// The text of a field that a stat block may leave out.
    pub fn optional(&self, field: Field) -> &str {
        self.fields.get(&field).map_or("", |(_, value)| value.trim())
    }

    pub fn lines_of(&self, field: Field) -> Option<Lines> {
        self.fields.get(&field).map(|&(lines, _)| lines)
    }

    /// Each field that is there.
    pub fn fields(&self) -> impl Iterator<Item = (Field, Lines)> {
        self.fields.iter().map(|(&field, &(lines, _))| (field, lines))
    }

    /// Reads a field, unless it is left out or has only a dash. An error offers the example.
    pub fn read<T>(
        &self,
        field: Field,
        example: &'static str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, ParseError> {
        let (value, line) = (self.optional(field), self.lines_of(field).unwrap_or_default().first);
        if pattern!(r"^(?:[-?]*|none|n/a|unknown)(?: ?\(.*)?$").is_in(value) {
            return Ok(None);
        }
        let found = value.chars().take(40).collect();
        read(value).map(Some).ok_or(ParseError::Unreadable { line, part: field.name(), found, example })
    }

    /// Reads a field that every stat block has.
    pub fn required<T>(
        &self,
        field: Field,
        example: &'static str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, ParseError> {
        self.read(field, example, read)?.ok_or(ParseError::Missing { part: field.name(), example })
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

/// Parts an entry from any attacks that have lost the line break before them.
fn unglued(mut entry: Entry) -> Vec<Entry> {
    let mut entries = Vec::new();
    while let Some([before, name, notes, attack]) = pattern!(
        r"^(.*\.) ([A-Z][\w'-]*(?: [\w'-]+){0,2})( \([^()]*\))?\. ((?:Melee|Ranged)[A-Za-z ]* Attack(?: Roll)?:.*)"
    )
    .find(&entry.printed)
    .filter(|[_, name, _, _]| !entry.section.is_prose() && !pattern!(r"^(?:The|It|He|She|They) ").is_in(name))
    {
        entries.push(Entry { lines: entry.lines, ..Entry::new(name, notes, attack, entry.section) });
        entry.printed.truncate(before.len());
        if entries.len() > MAX_ENTRIES {
            break;
        }
    }
    entries.push(entry);
    entries.reverse();
    entries
}

/// How many lines are left without what closes the text and holds no rules: paragraphs that describe the creature,
/// and the heading of whatever comes next.
fn without_description(lines: &[Line]) -> usize {
    let is_description = |paragraph: &[Line]| {
        let text = paragraph.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
        let is_prose = text.ends_with('.') && text.split(' ').count() > 4;
        (is_prose || pattern!(r"^\p{Lu}[\pL']*(?: \p{Lu}[\pL']*){0,2}$").is_in(&text))
            && paragraph.iter().all(|line| line.title.is_none() && Field::opening(&line.text).is_none())
            && Entry::titled(&text, Section::Traits).is_none()
            && !pattern!(r"[0-9]d[0-9]|\b(?i:DC|level|target|turn|saving throw|hit points|damage|action)\b")
                .is_in(&text)
    };
    // The name is never dropped.
    let first = lines.iter().position(|line| !line.text.is_empty()).map_or(0, |first| first + 1);
    let paragraphs = lines.split(|line| line.text.is_empty()).rev();
    let dropped = paragraphs.take_while(|paragraph| paragraph.is_empty() || is_description(paragraph));
    lines.len().saturating_sub(dropped.map(|paragraph| paragraph.len() + 1).sum()).max(first)
}
