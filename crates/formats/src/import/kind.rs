//! Telling what a file is, and what each of its records is, from what is in them.

use std::path::Path;

use rayon::prelude::*;
use rules::Ruleset;
use statblock::{Understood, pattern};

use super::json::{self, Contents};
use super::{Find, FoundMonster, ImportProblem, MAX_BYTES, Upload, source_of};
use crate::blueprint::blueprint_in;
use crate::campaign::is_campaign_file;
use crate::character::Program;
use crate::document::{Document, text_of, unfenced};
use crate::homebrew::homebrew_in;
use crate::monster::{Blocks, fivetools, foundry, initiative, obsidian, open5e, prose, row, table, workbook};
use crate::node::Node;
use crate::syntax::Syntax;
use crate::{MAX_FILE_BYTES, Problem, character};

/// A document that is one thing, known by its outermost keys.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Whole {
    Homebrew,
    /// Or a map.
    Blueprint,
    Party,
    UniversalVtt,
}

/// One object of another program's, known by its keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Record {
    FoundryMonster,
    FiveTools,
    Open5e,
    /// A row of Open5e's database, which needs the others.
    Open5ePart,
    InitiativeMonster,
    Obsidian,
    /// Figures alone, as Kobold+ Fight Club lists them.
    Row,
    Character(Program),
}

pub(super) fn read(upload: &Upload, ruleset: Ruleset) -> Vec<Find> {
    let finds = contents(upload, ruleset)
        .and_then(|finds| if finds.is_empty() { Err(ImportProblem::Nothing.into()) } else { Ok(finds) });
    finds.unwrap_or_else(|problem| vec![Find::problem(&upload.name, None, problem)])
}

fn contents(Upload { name: file, bytes }: &Upload, ruleset: Ruleset) -> Result<Vec<Find>, Problem> {
    let other = |what, fix| Err(ImportProblem::OtherKind { what, fix }.into());
    let blocks =
        |blocks: Blocks| blocks.into_par_iter().map(|(line, block)| Find::of(file, line, block, ruleset)).collect();
    match &bytes[..] {
        _ if bytes.len() > MAX_BYTES => return Err(Problem::TooLarge(MAX_BYTES)),
        [b'P', b'K', 3, 4, ..] => return workbook::read(bytes).map(blocks),
        [b'%', b'P', b'D', b'F', ..] => return other("a PDF", "copy the stat blocks from it, and import the text"),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => return other("an old Office file", "save it as `.xlsx`, `.csv` or `.txt`"),
        _ => {}
    }
    let text = text_of(bytes);
    if text.trim().is_empty() {
        return Err(Problem::Empty);
    } else if text.bytes().take(1_024).any(|byte| byte == 0) {
        return other("a picture or other data that is not text", "save it as text, in UTF-8");
    } else if is_campaign_file(&text) {
        return Ok(vec![Find::Campaign(file.clone(), text.into_owned())]);
    }
    let text = unfenced(&text);
    match syntax(file, text) {
        Some(Syntax::Json) => Ok(json_finds(file, text, ruleset)),
        Some(syntax) => document(file, syntax, text, None, ruleset),
        None => printed(text).map(blocks),
    }
}

fn printed(text: &str) -> Result<Blocks, Problem> {
    match table::read(text, b",;\t").unwrap_or_else(|| prose::read(text))? {
        // Beside stat blocks, a table in Markdown is only their index.
        none if none.is_empty() => table::read(text, b"|").unwrap_or(Ok(none)),
        blocks => Ok(blocks),
    }
}

/// Pasted text has no name to go by, and a download is often misnamed.
fn syntax(file: &Path, text: &str) -> Option<Syntax> {
    let start = &text[..text.floor_char_boundary(4_096)];
    if pattern!(r#"^\s*(?:\[\s*)?\{\s*""#).is_in(start) {
        Some(Syntax::Json)
    } else {
        let by_keys =
            [(pattern!(r"(?m)^\[\[monsters?\]\]"), Syntax::Toml), (pattern!(r"^\s*(?:name|monsters?):"), Syntax::Yaml)];
        let guess = by_keys.into_iter().find(|(cue, _)| file.extension().is_none() && cue.is_in(start));
        Syntax::of(file).or(guess.map(|(_, syntax)| syntax))
    }
}

fn json_finds(file: &Path, text: &str, ruleset: Ruleset) -> Vec<Find> {
    let (records, source) = match json::contents(text) {
        Ok(Contents::Records { records, source }) => (records, source),
        Ok(Contents::Whole(whole)) => {
            return document(file, Syntax::Json, text, Some(whole), ruleset)
                .unwrap_or_else(|it| vec![Find::problem(file, None, it)]);
        }
        Err((line, problem)) => return vec![Find::problem(file, line, problem)],
    };
    let others = fivetools::Others::new(source, || records.iter().filter_map(|record| record.parse().ok()).collect());
    let finds = records.par_iter().map(|record| match record.parse() {
        Ok(node) => Record::of(&node).map(|kind| kind.read(file, record.line, node, &others, ruleset)),
        Err(problem) => Some(Find::problem(file, Some(record.line), problem)),
    });
    with_unknown(file, finds.collect(), |position| records[position].line)
}

/// A record of no known kind is a problem of its own only among others that are known.
fn with_unknown(file: &Path, finds: Vec<Option<Find>>, line: impl Fn(usize) -> usize) -> Vec<Find> {
    if finds.iter().all(Option::is_none) {
        return Vec::new();
    }
    let unknown = |position| Find::problem(file, Some(line(position)), ImportProblem::UnknownEntry);
    finds.into_iter().enumerate().map(|(position, find)| find.unwrap_or_else(|| unknown(position))).collect()
}

/// A file that is read in one piece.
fn document(
    file: &Path,
    syntax: Syntax,
    text: &str,
    whole: Option<Whole>,
    ruleset: Ruleset,
) -> Result<Vec<Find>, Problem> {
    if text.len() > MAX_FILE_BYTES {
        return Err(Problem::TooLarge(MAX_FILE_BYTES));
    }
    let document = match Document::parse(file, syntax, text.to_owned()) {
        Ok(document) => document,
        Err(error) => return Ok(vec![Find::Problem(error)]),
    };
    let root = document.root().node;
    Ok(match whole.or_else(|| Whole::of(|key| root.has(key))) {
        Some(Whole::Homebrew) => {
            let (monsters, problems) = homebrew_in(&document, ruleset);
            let found = monsters.into_iter().map(|mut monster| {
                monster.source = source_of(file);
                let understood = Understood { monster, doubts: Vec::new(), gaps: Vec::new(), figures: None };
                Find::Monster(Box::new(FoundMonster {
                    file: file.to_owned(),
                    line: None,
                    printed: String::new(),
                    understood,
                }))
            });
            found.chain(problems.into_iter().map(Find::Problem)).collect()
        }
        Some(Whole::Blueprint) => {
            vec![
                blueprint_in(&document, ruleset)
                    .map_or_else(Find::Problem, |own| Find::Blueprint(file.to_owned(), Box::new(own))),
            ]
        }
        Some(Whole::Party) => {
            let fix = "give it as `--party`, as in `undercroft campaign new NAME --party FILE`";
            return Err(ImportProblem::OtherKind { what: "a party file", fix }.into());
        }
        Some(Whole::UniversalVtt) => {
            let fix = "import the JSON of a Watabou or donjon map, which says where its rooms are";
            return Err(ImportProblem::OtherKind { what: "a Universal VTT map", fix }.into());
        }
        None => {
            let (items, others) = (document.root().items(), fivetools::Others::new(Node::Null, Vec::new));
            let line = |position: usize| document.line_at(&items[position].steps).unwrap_or(1);
            let read = |(position, node): (usize, &Node)| {
                Some(Record::of(node)?.read(file, line(position), node.clone(), &others, ruleset))
            };
            super::at_most(rules::Homebrew::MAX_ENTRIES, items.len(), "entries")?;
            with_unknown(file, items.iter().map(|item| item.node).enumerate().map(read).collect(), line)
        }
    })
}

impl Whole {
    pub fn of(has: impl Fn(&str) -> bool) -> Option<Self> {
        let kinds = [
            (&["rooms", "rects", "cells"][..], Self::Blueprint),
            (&["heroes", "apl"], Self::Party),
            (&["line_of_sight"], Self::UniversalVtt),
            (&["monster", "monsters"], Self::Homebrew),
        ];
        // One of Obsidian's may name the `monster` that it is based on.
        kinds.into_iter().find(|(keys, _)| keys.iter().any(|key| has(key)) && !has("hp")).map(|(_, kind)| kind)
    }
}

impl Record {
    pub fn of(node: &Node) -> Option<Self> {
        let has = |key| node.has(key);
        let is_actor = ["system", "data"].into_iter().any(|key| node.at(key).has("attributes"));
        let is_sheet = |node: &Node| node.has("classes") && node.has("stats");
        Some(match (&*node.at("type").text(), &*node.at("model").text()) {
            ("character", _) if is_actor => Self::Character(Program::Foundry),
            _ if is_actor => Self::FoundryMonster,
            _ if is_sheet(node) || is_sheet(node.at("data")) || is_sheet(node.at("character")) => {
                Self::Character(Program::Beyond)
            }
            _ if character::beyond::is_refusal(node) => Self::Character(Program::Beyond),
            (_, model) if model.starts_with("api_v2.") => Self::Open5ePart,
            _ if has("strength") || has("ability_scores") || node.at("fields").has("strength") => Self::Open5e,
            _ if has("StatBlock") || (has("HP") && !node.at("Player").is_blank()) => {
                Self::Character(Program::Initiative)
            }
            _ if node.at("HP").has("Value") => Self::InitiativeMonster,
            _ if fivetools::is_creature(node) => Self::FiveTools,
            // Our own homebrew.
            _ if has("scores") || node.at("speed").has("walk") => return None,
            _ if has("stats") || node.at("actions").list().iter().any(|action| action.has("desc")) => Self::Obsidian,
            _ if row::is_row(has) => Self::Row,
            _ => return None,
        })
    }

    fn read(self, file: &Path, line: usize, node: Node, others: &fivetools::Others<'_>, ruleset: Ruleset) -> Find {
        let block = match self {
            Self::FoundryMonster => Ok(foundry::block(&node)),
            Self::FiveTools => fivetools::block(&node, others),
            Self::Open5e => Ok(open5e::block(&node)),
            Self::Open5ePart => return Find::Open5e(file.to_owned(), open5e::Part { line, node }),
            Self::InitiativeMonster => Ok(initiative::block(&node)),
            Self::Obsidian => obsidian::block(&node),
            Self::Row => row::block(&node),
            Self::Character(program) => match program.read(file, line, &node) {
                Ok(found) => return Find::Character(Box::new(found)),
                Err(problem) => Err(problem.into()),
            },
        };
        Find::of(file, line, block, ruleset)
    }
}
