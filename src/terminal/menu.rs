//! What a typed line or a menu entry comes to.

use combat::ActionId;
use crawl::{Command, Game};
use present::{Line, Tone, describe_command};

use super::growth::Draft;

#[derive(Debug, Clone, PartialEq)]
pub enum Intent {
    /// One command, or a move and what follows it.
    Do(Vec<Command>),
    /// A further question.
    Ask(Menu),
    /// One that is worked out only when it is wanted, since a caster has hundreds.
    Open(Question),
    /// A step in choosing a level, or spells to prepare.
    Draft(Draft),
    /// Something in the market, by name.
    Ware(String),
    /// The party's potions and magic items.
    Belongings,
    Quit,
}

/// About the powers of the hero who is deciding.
#[derive(Debug, Clone, PartialEq)]
pub enum Question {
    Shelf(String),
    /// Which of the ways to use this power's spell or feature.
    Variant(ActionId),
    Slot(ActionId),
    Aim(ActionId),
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

impl Entry {
    pub fn command(game: &Game, command: Command) -> Self {
        Self { label: describe_command(game, &command), intent: command.into() }
    }

    pub fn opening(label: &str, notes: Vec<String>, question: Question) -> Self {
        Self { label: Line::new(Tone::Plain, format!("{label}...")).because(notes), intent: Intent::Open(question) }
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

    /// `None` if there is nothing in it.
    pub fn asked(self) -> Option<Intent> {
        (!self.entries.is_empty()).then_some(Intent::Ask(self))
    }

    /// An entry that leads to this menu, if there is anything in it.
    pub fn under(self, label: &str) -> Option<Entry> {
        self.asked().map(|intent| Entry { label: Line::new(Tone::Plain, label), intent })
    }
}
