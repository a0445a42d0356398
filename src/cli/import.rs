//! `import`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use formats::import::{self, Upload};
use present::words::counted;
use rules::Ruleset;

use super::forecast::write_unmodelled;
use super::page::Page;
use super::party::write_members;
use super::{Context, Error, monster};
use crate::service::{ImportOptions, ImportReport, MonsterOutcome};

/// More would scroll past unread.
const MOST_SHOWN: usize = 200;

#[derive(Debug, Args)]
pub struct Import {
    /// Stat blocks as text or Markdown, spreadsheets, other programs' monsters and characters, homebrew files, maps or campaign files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Show what is understood, but store nothing
    #[arg(long)]
    dry_run: bool,
    /// Let a monster take the place of a built-in one of its name [default: it is kept beside it]
    #[arg(long)]
    replace_built_in: bool,
    /// Add characters to this campaign's party, or update them there. It is started if it is new
    #[arg(long, value_name = "NAME")]
    campaign: Option<String>,
}

impl Import {
    pub fn run(self, context: &mut Context) -> Result<(), Error> {
        let (mut uploads, mut unreadable) = (Vec::new(), Vec::new());
        for file in &self.files {
            match Upload::open(file) {
                Ok(upload) => uploads.push(upload),
                Err(error) => unreadable.push(error),
            }
        }
        let Self { dry_run, replace_built_in, campaign, .. } = self;
        let options = ImportOptions { dry_run, replace_built_in, campaign, skip: Vec::new() };
        let mut haul = import::read(&uploads, context.service.ruleset_to_import(context.asked_ruleset, &options)?);
        haul.problems.splice(..0, unreadable);
        let report = context.service.import(haul, &options)?;
        context.show(&report, |page, report| write_report(page, report, dry_run))?;
        let problems: Vec<_> = report.problems.iter().map(|it| format!("{}: {}", it.place(), it.message)).collect();
        if problems.is_empty() { Ok(()) } else { Err(Error::LeftOut(problems)) }
    }
}

fn write_report(page: &mut Page, report: &ImportReport, dry_run: bool) {
    let stored = || report.monsters.iter().filter(|monster| monster.outcome != MonsterOutcome::BuiltIn);
    let shown = || stored().take(MOST_SHOWN);
    if shown().next().is_some() {
        monster::write_table(page, shown().map(|monster| &monster.view));
    }
    page.lines(shown().flat_map(|monster| {
        let (name, saved_as) = (&monster.view.name, &monster.saved_as);
        let is_beside = monster.outcome == MonsterOutcome::Added && name != saved_as;
        let beside = is_beside.then(|| format!("{name}: A built-in monster has that name, so this one is {saved_as}."));
        beside.into_iter().chain(monster.doubts.iter().map(move |doubt| format!("{name}: {}", doubt.message)))
    }));
    if let more @ 1.. = stored().skip(MOST_SHOWN).count() {
        page.line(format!("Not shown: {}. With --json, all are.", counted(more, "more monster")));
    }
    let games = stored().map(|monster| monster.view.ruleset).filter(|ruleset| matches!(ruleset, Ruleset::Other(_)));
    let apart = |game| format!("`{game}` is not fifth edition, so its monsters have a bestiary of their own.");
    page.lines(games.map(apart).collect::<BTreeSet<_>>());
    if !report.characters.is_empty() {
        write_members(page, report.characters.iter().map(|character| &character.member));
    }
    page.lines(
        report.characters.iter().flat_map(|it| it.notes.iter().map(|note| format!("{}: {note}", it.member.name))),
    );
    write_unmodelled(page, report.characters.iter().map(|character| (&character.member.name, &character.unmodelled)));
    page.lines(report.summary(dry_run).into_iter().chain(dry_run.then(|| "Nothing was stored.".to_owned())));
}
