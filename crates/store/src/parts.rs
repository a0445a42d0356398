//! Putting a game together from the rows that hold its parts.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use balance::Party;
use crawl::{Exploration, Game, Level, Progress};
use dungeon::Floor;
use rusqlite::params;
use serde::de::DeserializeOwned;

use crate::json::Json;
use crate::{CampaignId, Error, Transaction};

/// The large parts that have been read, by their rows, since saves mostly share them. A row's id can be used again
/// once it is deleted, so these hold for one transaction.
#[derive(Default)]
pub(crate) struct Parts {
    parties: BTreeMap<i64, Arc<Party>>,
    floors: BTreeMap<i64, Arc<Floor>>,
    explorations: BTreeMap<i64, Arc<Exploration>>,
}

impl Transaction<'_> {
    /// The game without the floors that the party is not on, which is as quick to read on the hundredth as on the
    /// first. It is to be looked at, and not played.
    pub fn glimpse(&self, campaign: CampaignId) -> Result<Option<Game>, Error> {
        if self.revision(campaign)?.is_none() {
            return Ok(None);
        }
        let progress: Progress = self.present_part(campaign, "progress", 0)?;
        let level = progress.level().map(|index| self.level(campaign, index as i64)).transpose()?;
        Ok(Some(Game::glimpse(self.present_part(campaign, "party", 0)?, level, progress)))
    }

    /// The game's own copy of a locked dungeon, if the party has been there.
    pub fn level_of(&self, campaign: CampaignId, dungeon: &str) -> Result<Option<Level>, Error> {
        let visited = self.visited(campaign)?.into_iter().find(|(_, name)| name == dungeon);
        visited.map(|(index, _)| self.level(campaign, index)).transpose()
    }

    /// The names of the locked dungeons that the party has been to, deleted or not. The game knows a dungeon by its
    /// name, so these cannot be given to another.
    pub fn dungeons_visited(&self, campaign: CampaignId) -> Result<Vec<String>, Error> {
        Ok(self.visited(campaign)?.into_iter().map(|(_, name)| name).collect())
    }

    /// The parts of `present`, which must be the game as the database holds it.
    pub(crate) fn parts_of(&self, campaign: CampaignId, present: &Game) -> Result<Parts, Error> {
        let rows = |kind| self.present_rows(campaign, kind).map(Vec::into_iter);
        let levels = || present.levels.iter().cloned();
        Ok(Parts {
            parties: rows("party")?.zip([Arc::clone(&present.party)]).collect(),
            floors: rows("floor")?.zip(levels().map(|level| level.floor)).collect(),
            explorations: rows("exploration")?.zip(levels().map(|level| level.exploration)).collect(),
        })
    }

    /// The game as it is now. Only what is not among `known` is read.
    pub(crate) fn present_game(&self, campaign: CampaignId, known: &mut Parts) -> Result<Game, Error> {
        self.assemble(|kind| self.present_rows(campaign, kind), known)?.ok_or_else(missing)
    }

    /// The same as it was at a save, if that is kept.
    pub(crate) fn past_game(&self, campaign: CampaignId, save: i64, known: &mut Parts) -> Result<Option<Game>, Error> {
        let sql = "SELECT id FROM game_parts JOIN games USING (campaign_id) WHERE campaign_id = ?1 AND kind = ?2
                   AND ?3 BETWEEN oldest_save AND save AND since <= ?3 AND coalesce(until > ?3, TRUE) ORDER BY level";
        self.assemble(|kind| self.column(sql, params![campaign.0, kind, save]), known)
    }

    /// `rows` gives those of one kind of part, in the order of their levels.
    fn assemble(
        &self,
        rows: impl Fn(&str) -> Result<Vec<i64>, Error>,
        known: &mut Parts,
    ) -> Result<Option<Game>, Error> {
        let (Some(party), Some(progress)) = (rows("party")?.pop(), rows("progress")?.pop()) else { return Ok(None) };
        let (floors, explorations) = (rows("floor")?, rows("exploration")?);
        if floors.len() != explorations.len() {
            return Err(missing());
        }
        let mut levels = Vec::new();
        for (floor, exploration) in floors.into_iter().zip(explorations) {
            let floor = self.shared_part(&mut known.floors, floor)?;
            levels.push(Level { floor, exploration: self.shared_part(&mut known.explorations, exploration)? });
        }
        Ok(Some(Game { party: self.shared_part(&mut known.parties, party)?, levels, progress: self.part(progress)? }))
    }

    fn visited(&self, campaign: CampaignId) -> Result<Vec<(i64, String)>, Error> {
        let sql = "SELECT level, state ->> 'dungeon' AS dungeon FROM game_parts
                   WHERE campaign_id = ? AND until IS NULL AND kind = 'exploration' AND dungeon NOT NULL ORDER BY level";
        self.rows(sql, [campaign.0])
    }

    fn level(&self, campaign: CampaignId, index: i64) -> Result<Level, Error> {
        let floor = self.present_part(campaign, "floor", index)?;
        Ok(Level { floor, exploration: self.present_part(campaign, "exploration", index)? })
    }

    fn present_rows(&self, campaign: CampaignId, kind: &str) -> Result<Vec<i64>, Error> {
        let sql = "SELECT id FROM game_parts WHERE campaign_id = ? AND until IS NULL AND kind = ? ORDER BY level";
        self.column(sql, params![campaign.0, kind])
    }

    fn present_part<T: DeserializeOwned>(&self, campaign: CampaignId, kind: &str, level: i64) -> Result<T, Error> {
        let sql = "SELECT id FROM game_parts WHERE campaign_id = ? AND until IS NULL AND kind = ? AND level = ?";
        self.part(self.value(sql, params![campaign.0, kind, level])?.ok_or_else(missing)?)
    }

    fn shared_part<T: DeserializeOwned>(&self, known: &mut BTreeMap<i64, Arc<T>>, row: i64) -> Result<Arc<T>, Error> {
        Ok(Arc::clone(match known.entry(row) {
            Entry::Occupied(part) => part.into_mut(),
            Entry::Vacant(place) => place.insert(self.part(row)?),
        }))
    }

    fn part<T: DeserializeOwned>(&self, row: i64) -> Result<T, Error> {
        let part = self.value("SELECT state FROM game_parts WHERE id = ?", [row])?;
        part.map(|Json(part)| part).ok_or_else(missing)
    }
}

fn missing() -> Error {
    Error::damaged("a part of the game is missing")
}
