//! Text that says how it should feel, and leaves colour to whoever shows it.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::words::{joined, printable};

/// Good and bad are as the party sees them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Heading,
    Plain,
    Good,
    Bad,
    Notable,
    Quiet,
}

/// One entry of the log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Line {
    /// What happened, in plain sentences.
    pub text: String,
    /// The dice and the rule behind it. It may be empty.
    pub detail: String,
    pub tone: Tone,
}

impl Line {
    pub fn new(tone: Tone, text: impl AsRef<str>) -> Self {
        Self { text: printable(text.as_ref()), detail: String::new(), tone }
    }

    /// Adds to the detail.
    pub fn because(mut self, details: impl IntoIterator<Item = impl Display>) -> Self {
        let details = [self.detail].into_iter().chain(details.into_iter().map(|detail| detail.to_string()));
        self.detail = printable(&joined(details.filter(|detail| !detail.is_empty()), "; "));
        self
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.detail.is_empty() { f.write_str(&self.text) } else { write!(f, "{} [{}]", self.text, self.detail) }
    }
}

/// A run of text in one tone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub tone: Tone,
}

/// Rows of text whose columns line up, so they must not be wrapped.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Picture {
    pub rows: Vec<Vec<Span>>,
}

impl Picture {
    /// Adds a row, without its trailing spaces.
    pub(crate) fn push(&mut self, pieces: impl IntoIterator<Item = (Tone, String)>) {
        let mut row: Vec<Span> = Vec::new();
        for (tone, text) in pieces {
            match row.last_mut() {
                Some(last) if last.tone == tone || text.trim().is_empty() => last.text += &printable(&text),
                _ => row.push(Span { text: printable(&text), tone }),
            }
        }
        if let Some(last) = row.last_mut() {
            last.text.truncate(last.text.trim_end().len());
        }
        self.rows.push(row);
    }

    /// Puts notes to the right of the picture, or below it if the two are wider than `columns`.
    pub(crate) fn annotate(&mut self, notes: Self, columns: usize) {
        const GAP: usize = 3;
        let width = |row: &Vec<Span>| row.iter().map(|span| span.text.chars().count()).sum::<usize>();
        let indent = self.rows.iter().take(notes.rows.len() + 1).map(width).max().unwrap_or(0) + GAP;
        if notes.rows.iter().any(|note| indent + width(note) > columns) {
            return self.rows.extend(notes.rows);
        }
        self.rows.resize(self.rows.len().max(notes.rows.len()), Vec::new());
        for (row, note) in self.rows.iter_mut().zip(notes.rows) {
            row.push(Span { text: " ".repeat(indent - width(row)), tone: Tone::Plain });
            row.extend(note);
        }
    }
}

impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows.iter().try_for_each(|row| writeln!(f, "{}", joined(row.iter().map(|span| &span.text), "")))
    }
}
