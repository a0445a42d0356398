//! What a typed line or a menu entry comes to.

use crawl::Command;
use present::{Line, Tone};

#[derive(Debug, Clone, PartialEq)]
pub enum Intent {
    /// One command, or a move and what follows it.
    Do(Vec<Command>),
    /// A further question.
    Ask(Menu),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub label: Line,
    pub intent: Intent,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Menu {
    pub question: String,
    pub entries: Vec<Entry>,
}

impl From<Command> for Intent {
    fn from(command: Command) -> Self {
        Self::Do(vec![command])
    }
}

impl Menu {
    /// A menu of these entries, without repeats.
    pub fn new(question: impl Into<String>, all: impl IntoIterator<Item = Entry>) -> Self {
        let mut entries: Vec<Entry> = Vec::new();
        for entry in all {
            if entries.iter().all(|own| own.intent != entry.intent && own.label != entry.label) {
                entries.push(entry);
            }
        }
        Self { question: question.into(), entries }
    }

    /// Asks, unless there is only one answer. `None` if there is none.
    pub fn or_only(mut self) -> Option<Intent> {
        if self.entries.len() > 1 { Some(Intent::Ask(self)) } else { self.entries.pop().map(|only| only.intent) }
    }

    /// An entry that leads to this menu, if there is anything in it.
    pub fn under(self, label: &str) -> Option<Entry> {
        (!self.entries.is_empty()).then(|| Entry { label: Line::new(Tone::Plain, label), intent: Intent::Ask(self) })
    }
}
