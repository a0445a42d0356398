//! Starting, finding, changing and deleting campaigns.

use balance::{Method, OutOfRange, Profile, Settings};
use combat::Grade;
use rules::{Ruleset, UnknownName};
use serde::Serialize;
use store::{Campaign, CampaignId, Transaction};

use super::bin::Discarded;
use super::party_source::usual_settings;
use super::{Deletion, Error, MemberView, PartySource, PartyView, Service, Standing, is_called};

pub(super) const LONGEST_NAME: usize = 80;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct CampaignView {
    pub id: i64,
    pub name: String,
    pub party_profile: Profile,
    pub members: Vec<MemberView>,
    pub stand_ins: bool,
    #[serde(flatten)]
    pub settings: Settings,
    pub dungeons: Vec<String>,
    /// `None` until it is first played.
    pub game: Option<Standing>,
}

/// What is `None` stays as it is, or for a new campaign is the default.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct SettingsChange {
    pub method: Option<Method>,
    pub grade: Option<Grade>,
    pub rounds: Option<f64>,
}

impl SettingsChange {
    fn laid_over(self, mut settings: Settings) -> Result<Settings, OutOfRange> {
        settings.method = self.method.unwrap_or(settings.method);
        settings.grade = self.grade.unwrap_or(settings.grade);
        settings.tuning.rounds = self.rounds.unwrap_or(settings.tuning.rounds);
        settings.tuning.validate().map(|()| settings)
    }
}

impl Service {
    pub fn new_campaign(&self, name: &str, party: PartySource, change: SettingsChange) -> Result<CampaignView, Error> {
        let name = checked_name(name)?;
        let (party, _) = self.resolve(party)?;
        let settings = change.laid_over(usual_settings(&party))?;
        self.write(|db| match campaign_called(db, name)? {
            Some((_, taken)) => Err(Error::CampaignExists(taken)),
            None => view(db, db.add_campaign(name, &party, settings)?),
        })
    }

    /// With `was`, it is refused unless that is still the campaign's name.
    pub fn rename_campaign(&self, id: i64, name: &str, was: Option<&str>) -> Result<CampaignView, Error> {
        self.write(|db| {
            let (id, name) = (numbered(db, id)?, checked_name(name)?);
            let present = db.campaign_name(id)?;
            if was.is_some_and(|was| was != present) {
                return Err(Error::ChangedElsewhere("the campaign's name"));
            }
            rename(db, id, name)?;
            view(db, id)
        })
    }

    /// Its game and its dungeons go with it, and come back with it. Its guests have to be invited again.
    pub fn delete_campaign(&self, id: i64) -> Result<Deletion, Error> {
        self.write(|db| {
            let campaign = numbered(db, id)?;
            let name = db.campaign_name(campaign)?;
            let deletion = Discarded::Campaign { id, name: name.clone() }.keep(db, &name)?;
            db.hide_campaign(campaign, deletion.ticket)?;
            db.forget_guests_of(campaign)?;
            Ok(deletion)
        })
    }

    /// Locked dungeons stay as they are.
    pub fn change_settings(&self, campaign: &str, change: SettingsChange) -> Result<CampaignView, Error> {
        self.write(|db| {
            let id = campaign_id(db, campaign)?;
            db.set_settings(id, change.laid_over(db.settings(id)?)?)?;
            view(db, id)
        })
    }

    /// In alphabetical order.
    pub fn campaigns(&self) -> Result<Vec<CampaignView>, Error> {
        self.read(|db| db.campaign_names()?.into_iter().map(|(id, _)| view(db, id)).collect())
    }

    pub fn campaigns_by_last_played(&self) -> Result<Vec<CampaignView>, Error> {
        self.read(|db| db.campaigns_by_last_played()?.into_iter().map(|id| view(db, id)).collect())
    }

    /// Each campaign's number and name, without the cost of reading its game. Copies for single fights come last.
    pub fn campaign_names_by_last_played(&self) -> Result<Vec<(i64, String)>, Error> {
        let mut all = self.read(|db| {
            let entry = |id: CampaignId| Ok((db.is_sparring_copy(id)?, id.number(), db.campaign_name(id)?));
            db.campaigns_by_last_played()?.into_iter().map(entry).collect::<Result<Vec<_>, Error>>()
        })?;
        all.sort_by_key(|&(is_copy, ..)| is_copy);
        Ok(all.into_iter().map(|(_, id, name)| (id, name)).collect())
    }

    pub fn campaign_name(&self, id: i64) -> Result<String, Error> {
        self.read(|db| Ok(db.campaign_name(numbered(db, id)?)?))
    }

    pub fn campaign(&self, name: &str) -> Result<CampaignView, Error> {
        self.read(|db| view(db, campaign_id(db, name)?))
    }

    pub fn ruleset_of(&self, campaign: &str) -> Result<Ruleset, Error> {
        self.read(|db| Ok(db.profile_and_settings(campaign_id(db, campaign)?)?.0.ruleset))
    }

    pub fn has_campaign(&self, name: &str) -> Result<bool, Error> {
        self.read(|db| Ok(campaign_called(db, name)?.is_some()))
    }

    /// Replaces a campaign's party and its profile. The new party starts in town, and locked dungeons stay as they are.
    pub fn replace_party(&self, campaign: &str, party: PartySource) -> Result<CampaignView, Error> {
        let (party, _) = self.resolve(party.or_in(self.ruleset_of(campaign)?))?;
        let ruleset = party.profile.ruleset;
        self.bestiary(ruleset)?;
        self.write(|db| {
            let Campaign { id, settings, .. } = find_campaign(db, campaign)?;
            match db.game(id)? {
                Some(before) => {
                    let mut game = before.game.clone();
                    let events = game.replace_party(party, self.sources(ruleset, &settings)?)?;
                    db.save_game(id, Some(&before), game, &events)?;
                }
                None => db.set_party(id, &party)?,
            }
            view(db, id)
        })
    }
}

pub(super) fn checked_name(name: &str) -> Result<&str, Error> {
    let is_fit = |name: &&str| (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(char::is_control);
    Some(name.trim()).filter(is_fit).ok_or(Error::CampaignName)
}

pub(super) fn rename(db: &Transaction<'_>, id: CampaignId, name: &str) -> Result<(), Error> {
    match db.campaign_names()?.into_iter().find(|(other, own)| *other != id && is_called(own, name)) {
        Some(_) => Err(Error::NameTaken(name.to_owned())),
        None => Ok(db.rename_campaign(id, name)?),
    }
}

pub(super) fn numbered(db: &Transaction<'_>, number: i64) -> Result<CampaignId, Error> {
    let mut all = db.campaign_names()?.into_iter().map(|(id, _)| id);
    all.find(|id| id.number() == number).ok_or(Error::NoSuchCampaign(number))
}

/// With its name as it is spelled there.
pub(super) fn campaign_called(db: &Transaction<'_>, name: &str) -> Result<Option<(CampaignId, String)>, Error> {
    Ok(db.campaign_names()?.into_iter().find(|(_, own)| is_called(own, name)))
}

pub(super) fn campaign_id(db: &Transaction<'_>, name: &str) -> Result<CampaignId, Error> {
    if let Some((id, _)) = campaign_called(db, name)? {
        return Ok(id);
    }
    let all = db.campaign_names()?;
    let mut unknown = UnknownName::among("campaign", name, all.iter().map(|(_, own)| own.as_str()));
    if all.is_empty() {
        "start one with `undercroft campaign new`".clone_into(&mut unknown.fix);
    }
    Err(unknown.into())
}

pub(super) fn find_campaign(db: &Transaction<'_>, name: &str) -> Result<Campaign, Error> {
    Ok(db.campaign(campaign_id(db, name)?)?)
}

fn view(db: &Transaction<'_>, id: CampaignId) -> Result<CampaignView, Error> {
    let Campaign { name, party, settings, .. } = db.campaign(id)?;
    let PartyView { profile, members, stand_ins } = PartyView::from(&party);
    let (dungeons, game) = (db.dungeon_names(id)?, db.glimpse(id)?.as_ref().map(Standing::from));
    Ok(CampaignView { id: id.number(), name, party_profile: profile, members, stand_ins, settings, dungeons, game })
}
