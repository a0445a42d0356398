//! Working out what is in files of any kind, and reading it. One bad entry costs only itself.

pub(crate) mod json;
pub(crate) mod kind;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use dungeon::Blueprint;
use rayon::prelude::*;
use rules::{Ruleset, name_key};
use statblock::{Lines, Mark, ParseError, Understood};

use crate::document::read_bytes;
pub use crate::monster::source_of;
use crate::monster::{Block, open5e};
use crate::{FoundCharacter, LoadError, Problem, character};

/// About forty thousand monsters in the wordiest of the formats.
pub const MAX_BYTES: usize = 128 << 20;
/// The most monsters, rows or other entries in one file.
pub const MAX_ENTRIES: usize = 100_000;

/// A file's contents, or pasted text, and what to call it in a report.
#[derive(Debug, Clone)]
pub struct Upload {
    pub name: PathBuf,
    pub bytes: Vec<u8>,
}

impl Upload {
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let bytes = read_bytes(path, MAX_BYTES).map_err(|problem| LoadError::new(path, None, problem))?;
        Ok(Self { name: path.to_owned(), bytes })
    }
}

/// Everything that some files hold, in their own order.
#[derive(Debug, Default)]
pub struct Haul {
    /// No two have the same name and ruleset.
    pub monsters: Vec<FoundMonster>,
    /// Of two in one file with the same name, it has the later.
    pub characters: Vec<FoundCharacter>,
    /// Maps are among these.
    pub blueprints: Vec<(PathBuf, Blueprint)>,
    /// The text of each campaign file.
    pub campaigns: Vec<(PathBuf, String)>,
    pub problems: Vec<LoadError>,
}

#[derive(Debug, Clone)]
pub struct FoundMonster {
    pub file: PathBuf,
    pub line: Option<usize>,
    /// The stat block that was read, to whose lines its marks refer. A homebrew file needs none.
    pub printed: String,
    pub understood: Understood,
}

/// One entry of a file.
#[derive(Debug)]
enum Find {
    Monster(Box<FoundMonster>),
    Character(Box<FoundCharacter>),
    /// Open5e keeps a creature, its traits and its actions in a file each.
    Open5e(PathBuf, open5e::Part),
    Blueprint(PathBuf, Box<Blueprint>),
    Campaign(PathBuf, String),
    Problem(LoadError),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImportProblem {
    #[error(
        "nothing in it can be imported\n  fix: give stat blocks with an Armor Class and hit points, a table with columns `name`, `hp` and `ac`, or a file that docs/formats.md lists"
    )]
    Nothing,
    #[error("the entry is not a monster or a character of a kind that is known\n  fix: remove it, or export it again")]
    UnknownEntry,
    #[error("it is {what}, which cannot be imported\n  fix: {fix}")]
    OtherKind { what: &'static str, fix: &'static str },
    #[error("it has more than {most} {things}\n  fix: split it into smaller files")]
    TooMany { most: usize, things: &'static str },
    #[error("{}{error}", prefix(name))]
    StatBlock { name: String, error: ParseError },
    #[error("`{name}` differs from the one at {first}, which is the one imported\n  fix: rename one of them")]
    Namesake { name: String, first: String },
    #[error(
        "`{name}` only lists its changes to `{base}`, which is not in the file\n  fix: import its whole stat block, as text or as JSON"
    )]
    Copy { name: String, base: String },
    #[error("it has traits or actions, but not their creatures\n  fix: import it together with `Creature.json`")]
    Orphans,
    #[error(
        "{}the challenge rating `{found}` is a date, which a spreadsheet has made of a fraction\n  fix: write 0.125, 0.25 or 0.5",
        prefix(name)
    )]
    RatingAsDate { name: String, found: String },
    #[error(
        "the row has more cells than there are headings\n  fix: put quotes around each cell that has a comma in it"
    )]
    LongRow,
    #[error("a quote is opened in this row and never closed\n  fix: close it, or write it twice inside quotes")]
    OpenQuote,
    #[error("the workbook cannot be read: {0}\n  fix: save it again as `.xlsx` or `.csv`")]
    Workbook(String),
    #[error("the workbook unpacks to more than {} MiB\n  fix: save only the sheet of monsters, as `.csv`", .0 >> 20)]
    Inflates(usize),
}

fn prefix(name: &str) -> String {
    if name.is_empty() { String::new() } else { format!("{name}: ") }
}

/// A monster or a blueprint that names no ruleset is of the one that is given.
pub fn read(uploads: &[Upload], ruleset: Ruleset) -> Haul {
    let finds: Vec<Find> = uploads.par_iter().flat_map(|upload| kind::read(upload, ruleset)).collect();
    let (mut haul, mut parts) = (Haul::default(), Vec::new());
    for find in finds {
        haul.add(find, &mut parts);
    }
    let joined = open5e::join(parts).into_par_iter().map(|(file, line, block)| Find::of(&file, line, block, ruleset));
    for find in joined.collect::<Vec<_>>() {
        haul.add(find, &mut Vec::new());
    }
    haul.drop_namesakes();
    haul.monsters.iter_mut().for_each(|found| found.remark_on_edition(ruleset));
    character::keep_latest(&mut haul.characters);
    haul
}

impl Haul {
    fn add(&mut self, find: Find, parts: &mut Vec<(PathBuf, open5e::Part)>) {
        match find {
            Find::Monster(found) => self.monsters.push(*found),
            Find::Character(found) => self.characters.push(*found),
            Find::Open5e(file, part) => parts.push((file, part)),
            Find::Blueprint(file, blueprint) => self.blueprints.push((file, *blueprint)),
            Find::Campaign(file, text) => self.campaigns.push((file, text)),
            Find::Problem(problem) => self.problems.push(problem),
        }
    }

    /// A monster that is given twice alike is no problem, and a whole stat block beats a row of figures.
    fn drop_namesakes(&mut self) {
        let mut places = HashMap::new();
        for found in std::mem::take(&mut self.monsters) {
            let Understood { monster, figures, .. } = &found.understood;
            let first: &mut FoundMonster =
                match places.entry((name_key(monster.creature.ruleset.word()), name_key(monster.name()))) {
                    Entry::Occupied(place) => &mut self.monsters[*place.get()],
                    Entry::Vacant(place) => {
                        place.insert(self.monsters.len());
                        self.monsters.push(found);
                        continue;
                    }
                };
            if first.understood.figures.is_some() && figures.is_none() {
                *first = found;
            } else if first.understood.monster.creature != monster.creature
                && first.understood.figures.is_some() == figures.is_some()
            {
                let line = first.line.map(|line| format!(":{line}")).unwrap_or_default();
                let (name, first) = (monster.name().to_owned(), format!("{}{line}", first.file.display()));
                self.problems.push(LoadError::new(
                    found.file,
                    found.line,
                    ImportProblem::Namesake { name, first }.into(),
                ));
            }
        }
    }
}

impl FoundMonster {
    /// One of the other edition will not be in the list where its owner looks for it.
    fn remark_on_edition(&mut self, in_use: Ruleset) {
        let Understood { monster, doubts, .. } = &mut self.understood;
        if let Some(year) = in_use.other_edition().filter(|&it| it == monster.creature.ruleset).and_then(Ruleset::year)
        {
            let message = format!(
                "Its file says that it is of the {year} rules, so it goes in that bestiary. From the other, ask for it \
                 with ({year}) after its name."
            );
            doubts.push(Mark { lines: Lines::default(), message });
        }
    }
}

impl Find {
    fn problem(file: &Path, line: Option<usize>, problem: impl Into<Problem>) -> Self {
        Self::Problem(LoadError::new(file, line, problem.into()))
    }

    /// Hands a stat block to the parser.
    fn of(file: &Path, line: usize, block: Result<Block, Problem>, ruleset: Ruleset) -> Self {
        let block = match block {
            Ok(block) => block,
            Err(problem) => return Self::problem(file, Some(line), problem),
        };
        match block.understand(file, ruleset) {
            Ok(understood) => Self::Monster(Box::new(FoundMonster {
                file: file.to_owned(),
                line: Some(line),
                printed: block.text,
                understood,
            })),
            Err(error) => {
                let line = error.line().and_then(|own| block.lines.get(own.checked_sub(1)?)).unwrap_or(&line);
                // A creature's own error names it.
                let name = if matches!(error, ParseError::Invalid(_)) { String::new() } else { block.title() };
                Self::problem(file, Some(*line), ImportProblem::StatBlock { name, error })
            }
        }
    }
}

pub(crate) fn at_most(most: usize, found: usize, things: &'static str) -> Result<(), Problem> {
    if found <= most { Ok(()) } else { Err(ImportProblem::TooMany { most, things }.into()) }
}
