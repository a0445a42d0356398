//! Keeping what users bring from elsewhere.

mod characters;
mod monsters;

use std::path::Path;

use dungeon::{Blueprint, Floor};
use formats::import::Haul;
use present::words::counted;
use rules::Ruleset;
use serde::Serialize;

pub use self::characters::{ImportedCharacter, Joined};
pub use self::monsters::{ImportedMonster, MonsterOutcome};
use super::{BlueprintImport, CampaignImport, Error, Service};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ImportOptions {
    /// Nothing is stored.
    pub dry_run: bool,
    /// A monster with the name of a built-in one takes its place, and is not kept beside it.
    pub replace_built_in: bool,
    /// The names of monsters and characters to leave out.
    pub skip: Vec<String>,
    /// The name of the campaign that characters are added to. It is started if there is none.
    pub campaign: Option<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct ImportReport {
    pub monsters: Vec<ImportedMonster>,
    pub characters: Vec<ImportedCharacter>,
    pub joined: Option<Joined>,
    pub blueprints: Vec<BlueprintImport>,
    pub campaigns: Vec<CampaignImport>,
    pub problems: Vec<ImportProblem>,
    /// The names of the monsters whose place these take.
    pub replaced: Vec<String>,
    /// Those of the blueprints that come with a map.
    #[serde(skip)]
    maps: Vec<Blueprint>,
}

/// Why one entry or one file is left out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ImportProblem {
    pub file: String,
    pub line: Option<usize>,
    pub message: String,
}

impl ImportProblem {
    fn new(file: &Path, line: Option<usize>, cause: impl ToString) -> Self {
        Self { file: file.display().to_string(), line, message: cause.to_string() }
    }

    /// "crypt.md:14"
    pub fn place(&self) -> String {
        self.line.map_or_else(|| self.file.clone(), |line| format!("{}:{line}", self.file))
    }
}

impl Service {
    /// What files are read by: the ruleset that is asked for, or else that of the campaign that characters would join.
    pub fn ruleset_to_import(&self, asked: Option<Ruleset>, options: &ImportOptions) -> Result<Ruleset, Error> {
        match (asked, &options.campaign) {
            (None, Some(campaign)) if self.has_campaign(campaign)? => self.ruleset_of(campaign),
            _ => Ok(asked.unwrap_or_default()),
        }
    }

    /// Stores whatever is sound, and reports the rest. The monsters come first, since a blueprint may name them.
    pub fn import(&mut self, haul: Haul, options: &ImportOptions) -> Result<ImportReport, Error> {
        let problems = haul.problems.iter().map(|it| ImportProblem::new(&it.file, it.line, &it.problem)).collect();
        let mut report = ImportReport { problems, ..ImportReport::default() };
        report.monsters = self.import_monsters(haul.monsters, options)?;
        report.replaced = report.monsters.iter().filter_map(|monster| monster.replaces.clone()).collect();
        self.import_characters(haul.characters, options, &mut report)?;
        for (file, blueprint) in haul.blueprints {
            let imported = self.import_blueprint(&blueprint, options.dry_run);
            report.blueprints.extend(sound(imported, &file, &mut report.problems)?);
            report.maps.extend((!blueprint.map.is_empty()).then_some(blueprint));
        }
        for (file, text) in haul.campaigns {
            let imported = self.import_campaign(&text, None, options.dry_run);
            report.campaigns.extend(sound(imported, &file, &mut report.problems)?);
        }
        Ok(report)
    }

    /// The maps that an import brings, with no monsters. One that names a monster which is not stored is left out.
    pub fn maps_in(&self, report: &ImportReport) -> Result<impl Iterator<Item = Floor>, Error> {
        let maps = report.maps.iter().map(|blueprint| Ok((blueprint, self.bestiary(blueprint.ruleset)?)));
        let maps: Vec<_> = maps.collect::<Result<_, Error>>()?;
        Ok(maps.into_iter().filter_map(|(blueprint, bestiary)| dungeon::lay_out(blueprint, bestiary, 1, 0).ok()))
    }
}

/// A refusal is a problem of its file. Only trouble with the database stops the import.
fn sound<T>(result: Result<T, Error>, file: &Path, problems: &mut Vec<ImportProblem>) -> Result<Option<T>, Error> {
    match result {
        Ok(imported) => Ok(Some(imported)),
        Err(error @ Error::Store(_)) => Err(error),
        Err(refusal) => {
            problems.push(ImportProblem::new(file, None, refusal));
            Ok(None)
        }
    }
}

impl ImportReport {
    /// What has been done, or would be, in a few sentences.
    pub fn summary(&self, dry_run: bool) -> Vec<String> {
        let count = |outcome| self.monsters.iter().filter(|monster| monster.outcome == outcome).count();
        let (updated, built_in) = (count(MonsterOutcome::Updated), count(MonsterOutcome::BuiltIn));
        let stored = counted(self.monsters.len() - built_in, "monster");
        let again = if updated == 0 { String::new() } else { format!(", {updated} in place of earlier ones") };
        let lines = [
            (built_in < self.monsters.len() && dry_run, format!("{stored} can be imported{again}.")),
            (built_in < self.monsters.len() && !dry_run, format!("Imported {stored}{again}.")),
            (built_in > 0, format!("Built in already, with the same numbers: {}.", counted(built_in, "monster"))),
        ];
        let monsters = lines.into_iter().filter_map(|(holds, line)| holds.then_some(line));
        let blueprints = self.blueprints.iter().map(ToString::to_string);
        let campaigns = self.campaigns.iter().flat_map(CampaignImport::lines);
        monsters.chain(self.character_summary(dry_run)).chain(blueprints).chain(campaigns).collect()
    }
}
