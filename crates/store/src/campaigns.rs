//! A campaign: a party, and how fights are balanced for it.

use balance::{Party, Profile, Settings};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use crate::json::Json;
use crate::{Error, Transaction};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CampaignId(pub(crate) i64);

impl CampaignId {
    pub const fn number(self) -> i64 {
        self.0
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Campaign {
    pub id: CampaignId,
    pub name: String,
    pub party: Party,
    pub settings: Settings,
}

#[derive(Serialize, Deserialize)]
struct Metadata {
    party_profile: Profile,
    #[serde(flatten)]
    settings: Settings,
}

impl Transaction<'_> {
    pub fn add_campaign(&self, name: &str, party: &Party, settings: Settings) -> Result<CampaignId, Error> {
        let metadata = Metadata { party_profile: party.profile, settings };
        let sql = "INSERT INTO campaigns (name, metadata, party) VALUES (?, ?, ?)";
        self.insert(sql, params![name, Json(metadata), Json(party)]).map(CampaignId)
    }

    /// In alphabetical order.
    pub fn campaign_names(&self) -> Result<Vec<(CampaignId, String)>, Error> {
        let sql = "SELECT id, name FROM campaigns
                   WHERE deleted IS NULL AND id NOT IN (SELECT campaign_id FROM classrooms) ORDER BY name";
        let rows = self.rows(sql, [])?;
        Ok(rows.into_iter().map(|(id, name)| (CampaignId(id), name)).collect())
    }

    /// The last played comes first, and those never played come last, the newest first.
    pub fn campaigns_by_last_played(&self) -> Result<Vec<CampaignId>, Error> {
        let sql =
            "SELECT id FROM campaigns WHERE deleted IS NULL AND id NOT IN (SELECT campaign_id FROM classrooms) ORDER BY
                   (SELECT id FROM events WHERE campaign_id = campaigns.id ORDER BY save DESC LIMIT 1) DESC, id DESC";
        Ok(self.column(sql, [])?.into_iter().map(CampaignId).collect())
    }

    pub fn campaign(&self, id: CampaignId) -> Result<Campaign, Error> {
        let row = self.row("SELECT name, party, metadata FROM campaigns WHERE id = ?", [id.0])?;
        let (name, Json(party), Json(settings)) = row.ok_or_else(|| Error::damaged("a campaign is missing"))?;
        Ok(Campaign { id, name, party, settings })
    }

    /// Unlike the lists, this knows hidden campaigns too.
    pub fn campaign_name(&self, id: CampaignId) -> Result<String, Error> {
        self.value("SELECT name FROM campaigns WHERE id = ?", [id.0])?
            .ok_or_else(|| Error::damaged("a campaign is missing"))
    }

    pub fn rename_campaign(&self, id: CampaignId, name: &str) -> Result<(), Error> {
        self.execute("UPDATE campaigns SET name = ? WHERE id = ?", params![name, id.0]).map(drop)
    }

    /// Hides a campaign for as long as a ticket is in the bin. Its name is freed, since no other has two lines.
    pub fn hide_campaign(&self, id: CampaignId, ticket: i64) -> Result<(), Error> {
        let sql = "UPDATE campaigns SET deleted = ?, name = name || char(10) || id WHERE id = ?";
        self.execute(sql, [ticket, id.0]).map(drop)
    }

    pub fn sparring_copy(&self, of: CampaignId) -> Result<Option<CampaignId>, Error> {
        Ok(self.value("SELECT id FROM campaigns WHERE spars_for = ? AND deleted IS NULL", [of.0])?.map(CampaignId))
    }

    pub fn is_sparring_copy(&self, id: CampaignId) -> Result<bool, Error> {
        Ok(self.value("SELECT spars_for IS NOT NULL FROM campaigns WHERE id = ?", [id.0])?.unwrap_or(false))
    }

    pub fn mark_sparring_copy(&self, copy: CampaignId, of: CampaignId) -> Result<(), Error> {
        self.execute("UPDATE campaigns SET spars_for = ? WHERE id = ?", [of.0, copy.0]).map(drop)
    }

    pub fn settings(&self, id: CampaignId) -> Result<Settings, Error> {
        self.profile_and_settings(id).map(|(_, settings)| settings)
    }

    pub fn profile_and_settings(&self, id: CampaignId) -> Result<(Profile, Settings), Error> {
        let row = self.value("SELECT metadata FROM campaigns WHERE id = ?", [id.0])?;
        let Json(Metadata { party_profile, settings }) = row.ok_or_else(|| Error::damaged("a campaign is missing"))?;
        Ok((party_profile, settings))
    }

    pub fn set_settings(&self, id: CampaignId, settings: Settings) -> Result<(), Error> {
        let sql = "UPDATE campaigns SET metadata = json_patch(metadata, ?) WHERE id = ?";
        self.execute(sql, params![Json(settings), id.0])?;
        Ok(())
    }

    /// Replaces a campaign's party, and its profile with it.
    pub fn set_party(&self, id: CampaignId, party: &Party) -> Result<(), Error> {
        let sql =
            "UPDATE campaigns SET party = ?, metadata = json_set(metadata, '$.party_profile', json(?)) WHERE id = ?";
        self.execute(sql, params![Json(party), Json(party.profile), id.0])?;
        Ok(())
    }
}
