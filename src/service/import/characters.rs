//! Adding imported characters to a campaign's party.

use balance::{Lineup, Listed, Member, Party, PartySpec, Settings};
use formats::{FoundCharacter, Listing};
use present::words::joined;
use rules::{Hero, same_name};
use serde::Serialize;
use store::{CampaignId, Transaction};

use super::{ImportOptions, ImportProblem, ImportReport, sound};
use crate::service::campaigns::{campaign_called, checked_name};
use crate::service::{Error, MemberView, Service};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ImportedCharacter {
    #[serde(flatten)]
    pub member: MemberView,
    /// It takes the place of a hero of its name.
    pub updated: bool,
    /// What had to be assumed or changed.
    pub notes: Vec<String>,
    pub unmodelled: Vec<String>,
    #[serde(skip)]
    pub hero: Hero,
    #[serde(skip)]
    pub listing: Listing,
}

/// The campaign that characters are added to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Joined {
    /// In a dry run, a new campaign has none.
    pub id: Option<i64>,
    pub name: String,
    pub is_new: bool,
}

impl From<Hero> for ImportedCharacter {
    fn from(hero: Hero) -> Self {
        Self {
            member: Member::of(&hero, hero.level.into()).into(),
            updated: false,
            notes: hero.spec.imported.iter().flat_map(|imported| imported.notes.clone()).collect(),
            unmodelled: hero.creature.unmodelled.clone(),
            hero,
            listing: Listing::new(),
        }
    }
}

impl From<FoundCharacter> for ImportedCharacter {
    fn from(found: FoundCharacter) -> Self {
        Self { listing: found.listing, ..found.hero.into() }
    }
}

impl Service {
    /// Adds a hero to a campaign's party or updates them there, present tonight.
    pub fn bring_hero(&self, campaign: CampaignId, hero: Hero) -> Result<ImportedCharacter, Error> {
        let bring = |lineup: &mut Lineup| {
            let updated = admit(lineup, hero.clone());
            lineup.heroes.iter_mut().filter(|own| own.hero.name() == hero.name()).for_each(|own| own.absent = false);
            Ok(updated)
        };
        let updated = self.write(|db| self.change_party(db, campaign, None, bring))?;
        Ok(ImportedCharacter { updated, ..hero.into() })
    }

    /// Without a campaign to join, they are only reported.
    pub(super) fn import_characters(
        &self,
        found: Vec<FoundCharacter>,
        options: &ImportOptions,
        report: &mut ImportReport,
    ) -> Result<(), Error> {
        let wanted = found.into_iter().filter(|found| !options.skip.iter().any(|name| name == found.hero.name()));
        let Some(campaign) = &options.campaign else {
            report.characters = wanted.map(Into::into).collect();
            return Ok(());
        };
        let enlist_all = |db: &Transaction<'_>| {
            for found in wanted {
                let (FoundCharacter { file, line, hero, .. }, mut problems) = (&found, Vec::new());
                if let Some((joined, updated)) = sound(self.enlist(db, campaign, hero), file, &mut problems)? {
                    let id = joined.id.filter(|_| !(options.dry_run && joined.is_new));
                    report.joined.get_or_insert(Joined { id, ..joined });
                    report.characters.push(ImportedCharacter { updated, ..found.clone().into() });
                }
                report.problems.extend(problems.into_iter().map(|problem| ImportProblem {
                    line: Some(*line),
                    message: format!("{}: {}", hero.name(), problem.message),
                    ..problem
                }));
            }
            Ok(())
        };
        if options.dry_run { self.store.rehearse(enlist_all) } else { self.write(enlist_all) }
    }

    /// With no campaign of that name, it starts one of the hero's edition. Also says whether they took another's place.
    fn enlist(&self, db: &Transaction<'_>, campaign: &str, hero: &Hero) -> Result<(Joined, bool), Error> {
        let name = checked_name(campaign)?;
        if let Some((id, name)) = campaign_called(db, name)? {
            let updated = self.change_party(db, id, None, |lineup| Ok(admit(lineup, hero.clone())))?;
            return Ok((Joined { id: Some(id.number()), name, is_new: false }, updated));
        }
        let alone = PartySpec { heroes: vec![hero.spec.clone()], ..PartySpec::default() };
        let id = db.add_campaign(name, &Party::new(alone, hero.spec.edition())?, Settings::default())?;
        Ok((Joined { id: Some(id.number()), name: name.to_owned(), is_new: true }, false))
    }
}

/// Puts a hero in the place of their namesake, or else at the end, and says whether there was a namesake.
fn admit(lineup: &mut Lineup, hero: Hero) -> bool {
    let is_namesake = |own: &&mut Listed| same_name(own.hero.name(), hero.name());
    match lineup.heroes.iter_mut().find(is_namesake).filter(|_| !lineup.stand_ins) {
        Some(namesake) => {
            namesake.hero = hero;
            true
        }
        None => {
            lineup.add(hero);
            false
        }
    }
}

impl ImportReport {
    pub(super) fn character_summary(&self, dry_run: bool) -> Vec<String> {
        let names = |updated| {
            let those = self.characters.iter().filter(|character| character.updated == updated);
            joined(those.map(|character| &character.member.name), ", ")
        };
        let (added, updated) = (names(false), names(true));
        let Some(Joined { name, is_new, .. }) = &self.joined else {
            let advice = format!("Read {added}. To keep a character, give `--campaign NAME`.");
            return (!added.is_empty()).then_some(advice).into_iter().collect();
        };
        let place = if *is_new { format!("a new campaign, {name}") } else { name.clone() };
        let (adding, updating) = if dry_run { ("To be added", "To be updated") } else { ("Added", "Updated") };
        let lines = [(format!("{adding} to {place}"), added), (format!("{updating} in {name}"), updated)];
        lines.into_iter().filter(|(_, who)| !who.is_empty()).map(|(what, who)| format!("{what}: {who}.")).collect()
    }
}
