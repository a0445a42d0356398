//! A game's earlier saves, read without undoing anything.

use crawl::{Command, Event, Game};
use rusqlite::params;

use crate::json::Json;
use crate::parts::Parts;
use crate::{CampaignId, Error, SavedGame, Transaction};

/// A state of a game, and what came next.
#[derive(Debug, Clone, PartialEq)]
pub struct EarlierSave {
    pub number: i64,
    pub game: Game,
    /// The choices that a player made from here, if any did.
    pub choices: Vec<Command>,
    pub events: Vec<Event>,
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
            let Some(game) = self.past_game(campaign, number, &mut parts)?.filter(|game| game.fight().is_some()) else {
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

    /// The game as it was at a save, if that is kept. It shares with `current` the parts that have not changed since.
    pub fn game_at(&self, campaign: CampaignId, current: &SavedGame, save: i64) -> Result<Option<Game>, Error> {
        self.require_current(campaign, Some(current))?;
        self.past_game(campaign, save, &mut self.parts_of(campaign, &current.game)?)
    }
}
