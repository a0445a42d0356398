//! Why a file could not be read.

use std::fmt;
use std::io;
use std::path::PathBuf;

use balance::PartyError;
use dungeon::BlueprintError;
use rules::{CreatureError, Flaw, UnknownName};

use crate::import::ImportProblem;
use crate::{CharacterProblem, MapProblem};

/// Why a file could not be read, shown as `file:line: problem`.
#[derive(Debug, thiserror::Error)]
pub struct LoadError {
    pub file: PathBuf,
    /// Counted from 1, as editors show it. A problem of the whole file has none.
    pub line: Option<usize>,
    pub problem: Box<Problem>,
}

impl LoadError {
    pub fn new(file: impl Into<PathBuf>, line: Option<usize>, problem: Problem) -> Self {
        Self { file: file.into(), line, problem: Box::new(problem) }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.problem)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("the file cannot be read: {0}\n  fix: give the path of a file that you can open")]
    Unreadable(io::Error),
    #[error("the file's name does not say its format\n  fix: end it with `.json`, `.yaml`, `.yml` or `.toml`")]
    UnknownFormat,
    #[error("the file is larger than {} MiB\n  fix: check that it is the one you mean", .0 >> 20)]
    TooLarge(usize),
    #[error("its lists and tables are nested too deeply\n  fix: check that it is the file you mean")]
    TooDeep,
    #[error("the file is empty\n  fix: check that it was saved, and that it is the one you mean")]
    Empty,
    #[error("the file is cut off\n  fix: copy or save it again whole, or close the quote or bracket that is left open")]
    CutOff,
    #[error("`{excerpt}` is not valid {format}: {reason}\n  fix: {fix}")]
    Syntax { excerpt: String, format: &'static str, reason: String, fix: &'static str },
    #[error(transparent)]
    Unknown(UnknownName),
    #[error("`{0}` is missing\n  fix: add it")]
    Missing(&'static str),
    #[error("`{0}` is given twice\n  fix: remove one")]
    Repeated(String),
    #[error("{found} does not belong here\n  fix: write {expected}")]
    Mismatch { found: String, expected: String },
    /// A value's own complaint, which has its fix in it.
    #[error("{0}")]
    Value(String),
    #[error(transparent)]
    Party(PartyError),
    #[error(transparent)]
    Blueprint(BlueprintError),
    #[error(transparent)]
    Map(MapProblem),
    #[error(transparent)]
    Lesson(trainer::lesson::LessonError),
    #[error(transparent)]
    Creature(CreatureError),
    #[error(transparent)]
    Flaw(Flaw),
    #[error(transparent)]
    Import(#[from] ImportProblem),
    #[error(transparent)]
    Character(#[from] CharacterProblem),
}

/// The start of something that a user wrote, with invisible characters spelled out.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown = String::new();
    for letter in text.chars().take(LONGEST) {
        if letter.is_ascii_graphic() { shown.push(letter) } else { shown.extend(letter.escape_debug()) }
    }
    if text.chars().nth(LONGEST).is_some() { shown + "..." } else { shown }
}
