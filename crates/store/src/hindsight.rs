//! A game's earlier saves, read without undoing anything.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use balance::Party;
use crawl::{Command, Event, Exploration, Game, Level};
use dungeon::Floor;
use rusqlite::params;
use serde::de::DeserializeOwned;

use crate::json::Json;
use crate::{CampaignId, Error, Transaction};

/// A state of a game, and what came next.
#[derive(Debug, Clone, PartialEq)]
pub struct EarlierSave {
    pub number: i64,
    pub game: Game,
    /// The choices that a player made from here, if any did.
    pub choices: Vec<Command>,
    pub events: Vec<Event>,
}

/// The large parts that have been read, by their rows, since the saves of one fight mostly share them.
#[derive(Default)]
struct Parts {
    parties: BTreeMap<i64, Arc<Party>>,
    floors: BTreeMap<i64, Arc<Floor>>,
    explorations: BTreeMap<i64, Arc<Exploration>>,
}

impl Transaction<'_> {
    /// Notes the choices in a fight that led to the latest save. They are undone and forgotten with it.
    pub fn keep_choices(&self, campaign: CampaignId, choices: &[Command]) -> Result<(), Error> {
        let sql = "UPDATE game_parts SET choices = ? WHERE campaign_id = ? AND until IS NULL AND kind = 'progress'";
        self.execute(sql, params![Json(choices), campaign.0])?;
        Ok(())
    }

    /// The save at which a fight last ended, if the one before it is still kept.
    pub fn end_of_last_fight(&self, campaign: CampaignId) -> Result<Option<i64>, Error> {
        let sql =
            "SELECT save FROM events WHERE campaign_id = ?1 AND NOT undone AND event LIKE '{\"event\":\"fight_ended\"%'
                   AND save > (SELECT oldest_save FROM games WHERE campaign_id = ?1) ORDER BY save DESC LIMIT 1";
        self.value(sql, [campaign.0])
    }

    /// Each save that is kept from within the last fight to have ended, oldest first. One that was tried again starts
    /// from where it was taken up.
    pub fn last_fight(&self, campaign: CampaignId) -> Result<Vec<EarlierSave>, Error> {
        let (mut saves, mut parts) = (Vec::new(), Parts::default());
        let Some(end) = self.end_of_last_fight(campaign)? else { return Ok(saves) };
        for number in (1..end).rev() {
            let Some(game) = self.assemble(campaign, number, &mut parts)?.filter(|game| game.fight().is_some()) else {
                break;
            };
            let sql = "SELECT event FROM events WHERE campaign_id = ? AND save = ? AND NOT undone ORDER BY id";
            let events: Vec<Event> = self.documents(sql, [campaign.0, number + 1])?;
            let begins = |event: &Event| matches!(event, Event::FightStarted { .. } | Event::TriedAgain { .. });
            if !saves.is_empty() && events.iter().any(begins) {
                break;
            }
            let sql = "SELECT choices FROM game_parts WHERE campaign_id = ? AND kind = 'progress' AND since = ? AND choices IS NOT NULL";
            let choices = self.value(sql, [campaign.0, number + 1])?.map_or_else(Vec::new, |Json(choices)| choices);
            saves.push(EarlierSave { number, game, choices, events });
        }
        saves.reverse();
        Ok(saves)
    }

    /// The game as it was at a save, if that is kept.
    pub fn game_at(&self, campaign: CampaignId, save: i64) -> Result<Option<Game>, Error> {
        self.assemble(campaign, save, &mut Parts::default())
    }

    fn assemble(&self, campaign: CampaignId, save: i64, parts: &mut Parts) -> Result<Option<Game>, Error> {
        let sql = "SELECT id FROM game_parts JOIN games USING (campaign_id) WHERE campaign_id = ?1 AND kind = ?2
                   AND ?3 BETWEEN oldest_save AND save AND since <= ?3 AND coalesce(until > ?3, TRUE) ORDER BY level";
        let rows = |kind: &str| self.column::<i64>(sql, params![campaign.0, kind, save]);
        let (Some(party), Some(progress)) = (rows("party")?.pop(), rows("progress")?.pop()) else {
            return Ok(None);
        };
        let mut levels = Vec::new();
        for (floor, exploration) in rows("floor")?.into_iter().zip(rows("exploration")?) {
            let floor = self.shared_part(&mut parts.floors, floor)?;
            levels.push(Level { floor, exploration: self.shared_part(&mut parts.explorations, exploration)? });
        }
        Ok(Some(Game { party: self.shared_part(&mut parts.parties, party)?, levels, progress: self.part(progress)? }))
    }

    fn shared_part<T: DeserializeOwned>(&self, known: &mut BTreeMap<i64, Arc<T>>, row: i64) -> Result<Arc<T>, Error> {
        Ok(Arc::clone(match known.entry(row) {
            Entry::Occupied(part) => part.into_mut(),
            Entry::Vacant(place) => place.insert(Arc::new(self.part(row)?)),
        }))
    }

    fn part<T: DeserializeOwned>(&self, row: i64) -> Result<T, Error> {
        let part = self.value("SELECT state FROM game_parts WHERE id = ?", [row])?;
        part.map(|Json(part)| part).ok_or_else(|| Error::damaged("a part of the game is missing"))
    }
}
