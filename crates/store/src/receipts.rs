//! The requests that have been carried out. Each is noted in the transaction that does its work, so that one which
//! is sent again is known, even to a server that was killed before it could answer.

use crawl::Event;
use rusqlite::params;

use crate::{CampaignId, Error, GuestId, Transaction};

/// For each campaign.
const RECEIPTS_KEPT: i64 = 256;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Request {
    /// With none, it is the host's.
    pub guest: Option<GuestId>,
    /// What its sender calls it.
    pub id: String,
}

/// What a request led to.
#[derive(Debug, Clone, PartialEq)]
pub struct Receipt {
    pub revision: u64,
    pub events: Vec<Event>,
}

impl Request {
    fn sender(&self) -> i64 {
        self.guest.map_or(0, |guest| guest.0)
    }
}

impl Transaction<'_> {
    /// Notes that a request has led to the game as it is now, by these `events`, which are the last to be saved.
    pub fn keep_receipt(&self, campaign: CampaignId, request: &Request, events: &[Event]) -> Result<(), Error> {
        let sql = "INSERT INTO receipts (campaign_id, sender, request, revision, last_event, events)
                   SELECT ?1, ?2, ?3, revision, (SELECT max(id) FROM events), ?4 FROM games WHERE campaign_id = ?1";
        self.execute(sql, params![campaign.0, request.sender(), request.id, events.len() as i64])?;
        let sql = "DELETE FROM receipts WHERE id IN
                   (SELECT id FROM receipts WHERE campaign_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)";
        self.execute(sql, [campaign.0, RECEIPTS_KEPT]).map(drop)
    }

    pub fn receipt(&self, campaign: CampaignId, request: &Request) -> Result<Option<Receipt>, Error> {
        let sql = "SELECT revision, last_event, events FROM receipts WHERE (campaign_id, sender, request) = (?, ?, ?)";
        let row: Option<(i64, Option<i64>, i64)> = self.row(sql, params![campaign.0, request.sender(), request.id])?;
        let Some((revision, last, count)) = row else { return Ok(None) };
        let sql = "SELECT event FROM events WHERE id > ?1 - ?2 AND id <= ?1 ORDER BY id";
        Ok(Some(Receipt { revision: revision.unsigned_abs(), events: self.documents(sql, params![last, count])? }))
    }
}
