//! Each campaign's game, its earlier states and its events.
//!
//! A save writes only the parts that changed, so it costs the same on the hundredth floor as on the first.

use std::collections::BTreeMap;
use std::sync::Arc;

use crawl::{Event, Game, Level};
use rusqlite::params;
use serde::Serialize;

use crate::json::Json;
use crate::parts::Parts;
use crate::{CampaignId, Error, Transaction};

/// How many states of a game are kept, the present one among them.
pub const SAVES_KEPT: u32 = 1_000;

/// A game as the database held it at one moment.
#[derive(Debug, Clone, PartialEq)]
pub struct SavedGame {
    pub game: Game,
    revision: i64,
}

impl SavedGame {
    /// It rises with every save and every undo.
    pub const fn revision(&self) -> u64 {
        self.revision.unsigned_abs()
    }
}

impl Transaction<'_> {
    pub fn game(&self, campaign: CampaignId) -> Result<Option<SavedGame>, Error> {
        let Some(revision) = self.revision(campaign)? else { return Ok(None) };
        Ok(Some(SavedGame { game: self.present_game(campaign, &mut Parts::default())?, revision }))
    }

    /// Saves the events of one command and the game that they led to, and keeps the campaign's party the same as the
    /// game's. `before` must be what the database holds. A command that changed nothing leaves no save.
    pub fn save_game(
        &self,
        campaign: CampaignId,
        before: Option<&SavedGame>,
        game: Game,
        events: &[Event],
    ) -> Result<SavedGame, Error> {
        self.require_current(campaign, before)?;
        let old = before.map(|saved| &saved.game);
        if let Some(before) = before.filter(|before| events.is_empty() && is_unchanged(&game, &before.game)) {
            return Ok(before.clone());
        }
        let sql = "INSERT INTO games VALUES (?1, 1, 1, 1) ON CONFLICT DO UPDATE
                   SET save = save + 1, oldest_save = max(oldest_save, save + 2 - ?2), revision = revision + 1
                   RETURNING save, oldest_save, revision";
        let (save, oldest, revision): (i64, i64, i64) =
            self.row(sql, params![campaign.0, SAVES_KEPT])?.unwrap_or_default();

        self.put_part(campaign, save, "progress", 0, &game.progress)?;
        if is_new(&game.party, old.map(|old| &old.party)) {
            self.put_part(campaign, save, "party", 0, &game.party)?;
            self.set_party(campaign, &game.party)?;
        }
        for (index, Level { floor, exploration }) in game.levels.iter().enumerate() {
            let old = old.and_then(|old| old.levels.get(index));
            if is_new(floor, old.map(|old| &old.floor)) {
                self.put_part(campaign, save, "floor", index, floor)?;
            }
            if is_new(exploration, old.map(|old| &old.exploration)) {
                self.put_part(campaign, save, "exploration", index, exploration)?;
            }
        }
        self.put_events(campaign, save, events)?;
        self.execute("DELETE FROM game_parts WHERE campaign_id = ? AND until <= ?", [campaign.0, oldest])?;
        Ok(SavedGame { game, revision })
    }

    /// Puts a game that was played somewhere else in place of the campaign's, with the events of its last `saves`.
    /// Undo does not go back past it.
    pub fn put_game(&self, campaign: CampaignId, game: Game, saves: &[Vec<Event>]) -> Result<(), Error> {
        let sql = "DELETE FROM games WHERE campaign_id = ? RETURNING revision";
        let revision: i64 = self.value(sql, [campaign.0])?.unwrap_or_default();
        self.save_game(campaign, None, game, &[])?;
        let sql = "UPDATE games SET (save, oldest_save, revision) = (?1, ?1, ?2) WHERE campaign_id = ?3";
        self.execute(sql, [saves.len().max(1) as i64, revision + 1, campaign.0])?;
        saves.iter().zip(1..).try_for_each(|(events, save)| self.put_events(campaign, save, events))
    }

    /// Steps back to the save before `current`, or returns `None` if none is kept. Its events stay, marked as undone.
    pub fn undo(&self, campaign: CampaignId, current: &SavedGame) -> Result<Option<SavedGame>, Error> {
        self.require_current(campaign, Some(current))?;
        let sql = "UPDATE games SET save = save - 1, revision = revision + 1
                   WHERE campaign_id = ? AND save > oldest_save RETURNING save + 1, revision";
        let Some((undone, revision)) = self.row(sql, [campaign.0])? else { return Ok(None) };
        let mut known = self.parts_of(campaign, &current.game)?;
        for sql in [
            "DELETE FROM game_parts WHERE campaign_id = ? AND until IS NULL AND since = ?",
            "UPDATE game_parts SET until = NULL WHERE campaign_id = ? AND until = ?",
            "UPDATE events SET undone = 1 WHERE campaign_id = ? AND save = ?",
        ] {
            self.execute(sql, [campaign.0, undone])?;
        }
        let game = self.present_game(campaign, &mut known)?;
        if is_new(&game.party, Some(&current.game.party)) {
            self.set_party(campaign, &game.party)?;
        }
        Ok(Some(SavedGame { game, revision }))
    }

    /// Whether a save before the present one is kept.
    pub fn can_undo(&self, campaign: CampaignId) -> Result<bool, Error> {
        Ok(self.value("SELECT save > oldest_save FROM games WHERE campaign_id = ?", [campaign.0])?.unwrap_or(false))
    }

    /// The game as it is now, if it has been moved on since `held`.
    pub fn game_after(&self, campaign: CampaignId, held: &SavedGame) -> Result<Option<SavedGame>, Error> {
        if self.revision(campaign)? == Some(held.revision) { Ok(None) } else { self.game(campaign) }
    }

    /// The events of each of the last saves, oldest first, as far back as it takes to have `enough`. A save is never
    /// cut short, since its events are told as a whole.
    pub fn recent_events(&self, campaign: CampaignId, enough: u32) -> Result<Vec<Vec<Event>>, Error> {
        let sql = "SELECT save, event FROM events WHERE campaign_id = ?1 AND NOT undone AND save >= (
                       SELECT min(save) FROM (
                           SELECT save FROM events WHERE campaign_id = ?1 AND NOT undone ORDER BY save DESC LIMIT ?2))
                   ORDER BY save, id";
        let mut saves = BTreeMap::<i64, Vec<Event>>::new();
        for (save, Json(event)) in self.rows(sql, params![campaign.0, enough])? {
            saves.entry(save).or_default().push(event);
        }
        Ok(saves.into_values().collect())
    }

    fn put_events(&self, campaign: CampaignId, save: i64, events: &[Event]) -> Result<(), Error> {
        let sql = "INSERT INTO events (campaign_id, save, event) VALUES (?, ?, ?)";
        events.iter().try_for_each(|event| self.execute(sql, params![campaign.0, save, Json(event)]).map(drop))
    }

    pub(crate) fn revision(&self, campaign: CampaignId) -> Result<Option<i64>, Error> {
        self.value("SELECT revision FROM games WHERE campaign_id = ?", [campaign.0])
    }

    pub(crate) fn require_current(&self, campaign: CampaignId, held: Option<&SavedGame>) -> Result<(), Error> {
        if self.revision(campaign)? == held.map(|held| held.revision) { Ok(()) } else { Err(Error::MovedOn) }
    }

    fn put_part(
        &self,
        campaign: CampaignId,
        save: i64,
        kind: &str,
        level: usize,
        state: &impl Serialize,
    ) -> Result<(), Error> {
        let sql = "UPDATE game_parts SET until = ? WHERE campaign_id = ? AND until IS NULL AND kind = ? AND level = ?";
        self.execute(sql, params![save, campaign.0, kind, level as i64])?;
        let sql = "INSERT INTO game_parts (since, campaign_id, kind, level, state) VALUES (?, ?, ?, ?, ?)";
        self.execute(sql, params![save, campaign.0, kind, level as i64, Json(state)])?;
        Ok(())
    }
}

fn is_new<T>(part: &Arc<T>, old: Option<&Arc<T>>) -> bool {
    old.is_none_or(|old| !Arc::ptr_eq(part, old))
}

/// As `==`, which would look through every floor of a campaign, though the two games share it.
fn is_unchanged(Game { party, levels, progress }: &Game, old: &Game) -> bool {
    fn same<T: PartialEq>(part: &Arc<T>, old: &Arc<T>) -> bool {
        Arc::ptr_eq(part, old) || part == old
    }
    let same_level =
        |(level, old): (&Level, &Level)| same(&level.floor, &old.floor) && same(&level.exploration, &old.exploration);
    *progress == old.progress
        && same(party, &old.party)
        && levels.len() == old.levels.len()
        && levels.iter().zip(&old.levels).all(same_level)
}
