//! `import` and `schema`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use formats::LoadError;
use present::words::counted;
use rules::{Homebrew, Monster, same_name};
use serde::Serialize;

use super::page::{Page, json};
use super::{Context, Error, monster};
use crate::service::{MemberView, MonsterView};

#[derive(Debug, Args)]
pub struct Import {
    /// Homebrew files, in TOML, JSON or YAML
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Check the files and show their monsters, but store nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Debug, Default, Serialize)]
struct Report {
    monsters: Vec<MonsterView>,
    /// A homebrew file holds none.
    characters: Vec<MemberView>,
    problems: Vec<Problem>,
    /// The names of the monsters, built in or imported earlier, whose place these take.
    replaced: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Problem {
    file: String,
    line: Option<usize>,
    message: String,
}

impl Import {
    pub fn run(self, context: &mut Context) -> Result<(), Error> {
        context.require_content()?;
        let monsters = match self.read() {
            Ok(monsters) => monsters,
            Err(errors) => return refuse(context, errors),
        };
        let imported = context.service.import_monsters(monsters, self.dry_run)?;
        let report = Report { monsters: imported.monsters, replaced: imported.replaced, ..Report::default() };
        context.show(&report, |page, report| write_report(page, report, self.dry_run))
    }

    fn read(&self) -> Result<Vec<Monster>, Vec<LoadError>> {
        let (mut monsters, mut errors): (Vec<Monster>, _) = (Vec::new(), Vec::new());
        for file in &self.files {
            match formats::read_homebrew(file) {
                Ok(more) => {
                    let repeated =
                        more.iter().filter(|new| monsters.iter().any(|old| same_name(old.name(), new.name())));
                    errors.extend(repeated.map(|own| LoadError {
                        file: file.clone(),
                        line: None,
                        problem: Box::new(formats::Problem::Repeated(own.name().to_owned())),
                    }));
                    monsters.extend(more);
                }
                Err(more) => errors.extend(more),
            }
        }
        if errors.is_empty() { Ok(monsters) } else { Err(errors) }
    }
}

fn refuse(context: &Context, errors: Vec<LoadError>) -> Result<(), Error> {
    if context.json {
        let problem = |error: &LoadError| Problem {
            file: error.file.display().to_string(),
            line: error.line,
            message: error.problem.to_string(),
        };
        context.show(&Report { problems: errors.iter().map(problem).collect(), ..Report::default() }, |_, _| {})?;
    }
    Err(Error::Files(errors))
}

fn write_report(page: &mut Page, report: &Report, dry_run: bool) {
    monster::write_table(page, &report.monsters);
    let count = counted(report.monsters.len(), "monster");
    let (outcome, replacing) = match dry_run {
        true => (format!("{count} can be imported. Nothing was stored."), "Would replace"),
        false => (format!("Imported {count}."), "Replaced"),
    };
    let replaced = (!report.replaced.is_empty()).then(|| format!("{replacing}: {}.", report.replaced.join("; ")));
    page.lines([outcome].into_iter().chain(replaced));
}

pub fn print_schema() -> Result<(), Error> {
    Ok(io::stdout().write_all(json(&Homebrew::schema())?.as_bytes())?)
}
