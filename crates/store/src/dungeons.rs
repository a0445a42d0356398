//! Locked dungeons. The map is a row of `dungeons`, and each room's monsters are in its row of `markers`.

use std::collections::BTreeMap;

use balance::{Forecast, Rating, Role, RosterGroup};
use dungeon::{Floor, Stock};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use crate::json::Json;
use crate::{CampaignId, Error, Transaction};

/// It goes by its floor's name, which is unique in its campaign.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dungeon {
    pub floor: Floor,
    pub seed: u64,
    /// One for each room, present where the room is stocked.
    pub forecasts: Vec<Option<RoomForecast>>,
}

/// How a room's fight went for the party that it was locked for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RoomForecast {
    #[serde(flatten)]
    pub forecast: Forecast,
    pub rating: Rating,
    pub stand_ins: bool,
    /// What it left out of each imported hero's sheet.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub left_out: BTreeMap<String, Vec<String>>,
}

#[derive(Serialize, Deserialize)]
struct Metadata {
    /// The stock's roster in brief, for people's own queries.
    #[serde(skip_deserializing)]
    monsters: Vec<Headcount>,
    forecast: Option<RoomForecast>,
    stock: Option<Stock>,
}

#[derive(Serialize)]
struct Headcount {
    name: String,
    count: u8,
    role: Role,
}

impl From<&RosterGroup> for Headcount {
    fn from(group: &RosterGroup) -> Self {
        Self { name: group.monster.name().to_owned(), count: group.count, role: group.role }
    }
}

impl Transaction<'_> {
    /// Adds a dungeon, or replaces the campaign's dungeon of that name, and returns its id.
    pub fn put_dungeon(&self, campaign: CampaignId, dungeon: &Dungeon) -> Result<i64, Error> {
        let mut floor = dungeon.floor.clone();
        let stocks = floor.take_stocks();
        let id: Option<i64> = self.value(
            "INSERT INTO dungeons (campaign_id, name, seed, floor) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET (name, seed, floor) = (?2, ?3, ?4) RETURNING id",
            params![campaign.0, floor.name, Json(dungeon.seed), Json(&floor)],
        )?;
        self.execute("DELETE FROM markers WHERE dungeon_id = ? AND position >= ?", params![id, stocks.len() as i64])?;
        for (((room, stock), forecast), position) in
            floor.rooms.iter().zip(stocks).zip(dungeon.forecasts.clone()).zip(0..)
        {
            let monsters = stock.iter().flat_map(|stock| &stock.roster().groups).map(Headcount::from).collect();
            self.execute(
                "INSERT INTO markers (dungeon_id, position, room, name, metadata) VALUES (?1, ?2, ?3, ?4, ?5)
                 ON CONFLICT DO UPDATE SET (room, name, metadata) = (?3, ?4, ?5)",
                params![id, position, room.id, room.name, Json(Metadata { monsters, forecast, stock })],
            )?;
        }
        Ok(id.unwrap_or_default())
    }

    pub fn remove_dungeon(&self, id: i64) -> Result<(), Error> {
        self.execute("DELETE FROM dungeons WHERE id = ?", [id]).map(drop)
    }

    /// Each one's id and name, in the order that they were locked.
    pub fn dungeon_ids(&self, campaign: CampaignId) -> Result<Vec<(i64, String)>, Error> {
        self.rows("SELECT id, name FROM dungeons WHERE campaign_id = ? ORDER BY id", [campaign.0])
    }

    /// In the order that they were locked.
    pub fn dungeon_names(&self, campaign: CampaignId) -> Result<Vec<String>, Error> {
        Ok(self.dungeon_ids(campaign)?.into_iter().map(|(_, name)| name).collect())
    }

    /// The campaign and the name of the dungeon that has this id.
    pub fn dungeon_address(&self, id: i64) -> Result<Option<(CampaignId, String)>, Error> {
        let row = self.row("SELECT campaign_id, name FROM dungeons WHERE id = ?", [id])?;
        Ok(row.map(|(campaign, name)| (CampaignId(campaign), name)))
    }

    /// `name` is one of [`dungeon_names`](Self::dungeon_names).
    pub fn dungeon(&self, campaign: CampaignId, name: &str) -> Result<Dungeon, Error> {
        let sql = "SELECT id, seed, floor FROM dungeons WHERE campaign_id = ? AND name = ?";
        let row: Option<(i64, _, Json<Floor>)> = self.row(sql, params![campaign.0, name])?;
        let (id, Json(seed), Json(mut floor)) = row.ok_or_else(|| Error::damaged("a dungeon is missing"))?;
        let markers: Vec<Metadata> =
            self.documents("SELECT metadata FROM markers WHERE dungeon_id = ? ORDER BY position", [id])?;
        if markers.len() != floor.rooms.len() {
            return Err(Error::damaged(format!("`{name}` does not have one marker for each room")));
        }
        let (stocks, forecasts): (Vec<_>, _) =
            markers.into_iter().map(|marker| (marker.stock, marker.forecast)).unzip();
        floor.put_stocks(stocks);
        Ok(Dungeon { floor, seed, forecasts })
    }
}
