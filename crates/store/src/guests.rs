//! Who has been invited to which table, who has come, and whom they play. Campaigns are given by number.

use std::time::Duration;

use rusqlite::params;

use crate::{CampaignId, Error, LearnerId, Transaction};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct GuestId(pub(crate) i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Guest {
    pub id: GuestId,
    /// The one table that they can reach.
    pub campaign: i64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Claim {
    /// The hero's name.
    pub hero: String,
    /// With none, it is the host's.
    pub guest: Option<GuestId>,
    /// Whose progress the hero's play in a lesson counts toward.
    pub learner: Option<LearnerId>,
}

impl Transaction<'_> {
    /// Each token, with the table that it leads to unless it follows the host.
    pub fn invitations(&self) -> Result<Vec<(String, Option<i64>)>, Error> {
        self.rows("SELECT token, campaign_id FROM invitations", [])
    }

    pub fn add_invitation(&self, token: &str, campaign: Option<i64>) -> Result<(), Error> {
        self.execute("INSERT INTO invitations (token, campaign_id) VALUES (?, ?)", params![token, campaign]).map(drop)
    }

    /// Counts an invitation as having been issued just now.
    pub fn renew_invitation(&self, token: &str) -> Result<(), Error> {
        self.execute("UPDATE invitations SET issued = unixepoch() WHERE token = ?", [token]).map(drop)
    }

    /// Each with the secret that they are known by.
    pub fn guests(&self) -> Result<Vec<(Guest, String)>, Error> {
        let rows = self.rows("SELECT id, campaign_id, secret FROM guests", [])?;
        Ok(rows.into_iter().map(|(id, campaign, secret)| (Guest { id: GuestId(id), campaign }, secret)).collect())
    }

    pub fn add_guest(&self, campaign: i64, secret: &str) -> Result<Guest, Error> {
        let id = self.insert("INSERT INTO guests (campaign_id, secret) VALUES (?, ?)", params![campaign, secret])?;
        Ok(Guest { id: GuestId(id), campaign })
    }

    /// Counts a guest as having joined just now.
    pub fn renew_guest(&self, guest: GuestId) -> Result<(), Error> {
        self.execute("UPDATE guests SET joined = unixepoch() WHERE id = ?", [guest.0]).map(drop)
    }

    /// Forgets the invitations, and the guests with their claims, that are at least this old.
    pub fn forget_guests(&self, age: Duration) -> Result<(), Error> {
        let seconds = age.as_secs().cast_signed();
        self.execute("DELETE FROM invitations WHERE issued <= unixepoch() - ?", [seconds])?;
        self.execute("DELETE FROM guests WHERE joined <= unixepoch() - ?", [seconds]).map(drop)
    }

    pub fn forget_guests_of(&self, campaign: CampaignId) -> Result<(), Error> {
        self.execute("DELETE FROM invitations WHERE campaign_id = ?", [campaign.0])?;
        self.execute("DELETE FROM guests WHERE campaign_id = ?", [campaign.0]).map(drop)
    }

    pub fn claims(&self, campaign: CampaignId) -> Result<Vec<Claim>, Error> {
        let rows = self.rows("SELECT hero, guest_id, learner_id FROM claims WHERE campaign_id = ?", [campaign.0])?;
        let claim = |(hero, guest, learner): (_, Option<i64>, Option<i64>)| Claim {
            hero,
            guest: guest.map(GuestId),
            learner: learner.map(LearnerId),
        };
        Ok(rows.into_iter().map(claim).collect())
    }

    /// Those of guests whom another server has forgotten are left out.
    pub fn set_claims(&self, campaign: CampaignId, claims: &[Claim]) -> Result<(), Error> {
        self.execute("DELETE FROM claims WHERE campaign_id = ?", [campaign.0])?;
        let sql = "REPLACE INTO claims SELECT ?1, ?2, ?3, ?4 WHERE ?3 IS NULL OR ?3 IN (SELECT id FROM guests)";
        claims.iter().try_for_each(|Claim { hero, guest, learner }| {
            self.execute(sql, params![campaign.0, hero, guest.map(|id| id.0), learner.map(|id| id.0)]).map(drop)
        })
    }
}
