//! What things used to be: for undoing an edit, and for telling a newer campaign file from an older one.

use std::collections::BTreeSet;

use rusqlite::params;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::json::Json;
use crate::{CampaignId, Error, Transaction};

/// How many edits of one thing can be undone.
const EDITS_KEPT: i64 = 30;

/// Something that the game master edits, by its id.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edited {
    Blueprint(i64),
    Dungeon(i64),
}

impl Edited {
    const fn columns(self) -> [Option<i64>; 2] {
        match self {
            Self::Blueprint(id) => [Some(id), None],
            Self::Dungeon(id) => [None, Some(id)],
        }
    }
}

impl Transaction<'_> {
    /// Keeps what something was before an edit.
    pub fn push_version(&self, of: Edited, contents: &impl Serialize) -> Result<(), Error> {
        let [blueprint, dungeon] = of.columns();
        let sql = "INSERT INTO earlier_versions (blueprint_id, dungeon_id, contents) VALUES (?, ?, ?)";
        self.execute(sql, params![blueprint, dungeon, Json(contents)])?;
        let sql = "DELETE FROM earlier_versions WHERE id IN (SELECT id FROM earlier_versions
                   WHERE blueprint_id IS ? AND dungeon_id IS ? ORDER BY id DESC LIMIT -1 OFFSET ?)";
        self.execute(sql, params![blueprint, dungeon, EDITS_KEPT]).map(drop)
    }

    /// Takes out the last that was kept.
    pub fn pop_version<T: DeserializeOwned>(&self, of: Edited) -> Result<Option<T>, Error> {
        let sql = "DELETE FROM earlier_versions WHERE id = (SELECT max(id) FROM earlier_versions
                   WHERE blueprint_id IS ? AND dungeon_id IS ?) RETURNING contents";
        Ok(self.value(sql, of.columns())?.map(|Json(contents)| contents))
    }

    pub fn has_version(&self, of: Edited) -> Result<bool, Error> {
        let sql = "SELECT id FROM earlier_versions WHERE blueprint_id IS ? AND dungeon_id IS ?";
        Ok(self.value::<i64>(sql, of.columns())?.is_some())
    }

    /// The fingerprints of all that has gone out or come in with a campaign's files.
    pub fn ancestry(&self, campaign: CampaignId) -> Result<BTreeSet<u64>, Error> {
        let fingerprints = self.column("SELECT fingerprint FROM ancestry WHERE campaign_id = ?", [campaign.0])?;
        Ok(fingerprints.into_iter().map(i64::cast_unsigned).collect())
    }

    pub fn add_to_ancestry(&self, campaign: CampaignId, fingerprints: &BTreeSet<u64>) -> Result<(), Error> {
        let add = |fingerprint: &u64| {
            self.execute("INSERT OR IGNORE INTO ancestry VALUES (?, ?)", [campaign.0, fingerprint.cast_signed()])
        };
        fingerprints.iter().try_for_each(|fingerprint| add(fingerprint).map(drop))
    }
}
