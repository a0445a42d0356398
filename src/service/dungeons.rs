//! A campaign's locked dungeons, which only the game master changes.

use balance::{Method, Party, Settings, Start};
use dungeon::{Blueprint, Floor, Room, Stock};
use rules::{Dice, Stream, UnknownName, same_name};
use serde::Serialize;
use store::{Campaign, CampaignId, Dungeon, RoomForecast, Transaction};

use super::campaigns::{campaign_id, find_campaign};
use super::venture::Venture;
use super::{Encounter, Error, Fit, Service, is_called, require_content};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct DungeonView {
    pub name: String,
    /// The one that it was locked with.
    pub seed: u64,
    pub rooms: Vec<RoomView>,
    /// The whole floor, for a map.
    #[serde(skip)]
    pub floor: Floor,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct RoomView {
    pub id: String,
    pub name: String,
    pub encounter: Option<Encounter>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Entered {
    pub dungeon: DungeonView,
    /// It had been locked before, so the blueprint, the party and the seed made no difference.
    pub already_locked: bool,
}

/// Which locked dungeon the game master is changing, and how its new rosters are chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Revision<'a> {
    pub campaign: &'a str,
    pub dungeon: &'a str,
    /// With none, it is the campaign's.
    pub method: Option<Method>,
    pub seed: u64,
}

impl From<Dungeon> for DungeonView {
    fn from(Dungeon { floor, seed, forecasts }: Dungeon) -> Self {
        let encounter =
            |(stock, forecast): (&Stock, RoomForecast)| Encounter::new(&stock.rated, forecast, Fit::of(stock));
        let view = |(room, forecast): (&Room, _)| RoomView {
            id: room.id.clone(),
            name: room.name.clone(),
            encounter: room.stock.as_ref().zip(forecast).map(encounter),
        };
        Self { name: floor.name.clone(), seed, rooms: floor.rooms.iter().zip(forecasts).map(view).collect(), floor }
    }
}

impl Service {
    /// Locks a blueprint for the campaign's party, unless the campaign has a dungeon of that name already.
    pub fn enter_dungeon(
        &self,
        campaign: &str,
        blueprint: &Blueprint,
        method: Option<Method>,
        seed: u64,
    ) -> Result<Entered, Error> {
        let Campaign { id, party, settings, .. } = self.read(|db| find_campaign(db, campaign))?;
        let settings = Settings { method: method.unwrap_or(settings.method), ..settings };
        let locked = |db: &Transaction<'_>| {
            let name = db.dungeon_names(id)?.into_iter().find(|own| is_called(own, &blueprint.name));
            let dungeon = name.map(|name| db.dungeon(id, &name)).transpose()?;
            Ok(dungeon.map(|dungeon| Entered { dungeon: dungeon.into(), already_locked: true }))
        };
        if let Some(entered) = self.read(locked)? {
            return Ok(entered);
        }

        // The slow work keeps no writer waiting, so another process may lock it first.
        require_content(blueprint.ruleset)?;
        let floor = dungeon::instantiate(blueprint, &party, self.bestiary()?, &settings, seed)?;
        let dungeon = with_forecasts(floor, &party, &settings, seed)?;
        self.write(|db| match locked(db)? {
            Some(entered) => Ok(entered),
            None => {
                db.put_dungeon(id, &dungeon)?;
                Ok(Entered { dungeon: dungeon.into(), already_locked: false })
            }
        })
    }

    /// In the order that they were locked.
    pub fn dungeons(&self, campaign: &str) -> Result<Vec<DungeonView>, Error> {
        self.read(|db| {
            let id = campaign_id(db, campaign)?;
            db.dungeon_names(id)?.iter().map(|name| Ok(db.dungeon(id, name)?.into())).collect()
        })
    }

    pub fn dungeon(&self, campaign: &str, name: &str) -> Result<DungeonView, Error> {
        self.read(|db| Ok(find_dungeon(db, campaign_id(db, campaign)?, name)?.into()))
    }

    /// Gives one room other monsters, for the party as it is now.
    pub fn reroll_room(&self, revision: Revision<'_>, room: &str) -> Result<DungeonView, Error> {
        let bestiary = self.bestiary()?;
        self.revise(revision, |floor, campaign, _, dice| {
            let room = find_room(floor, room)?;
            let roster = |floor: &Floor| floor.rooms[room].stock.as_ref().map(|stock| stock.roster().clone());
            let before = roster(floor);
            floor.reroll(room, &campaign.party, bestiary, &campaign.settings, dice)?;
            if roster(floor) == before { Err(Error::SameRoster(floor.rooms[room].id.clone())) } else { Ok(()) }
        })
    }

    /// Resolves the slot of every room that the party has not visited, for the party as it is now.
    pub fn rebalance_dungeon(&self, revision: Revision<'_>) -> Result<DungeonView, Error> {
        let bestiary = self.bestiary()?;
        self.revise(revision, |floor, campaign, unvisited, dice| {
            Ok(floor.rebalance(unvisited.iter().copied(), &campaign.party, bestiary, &campaign.settings, dice)?)
        })
    }

    /// Changes a locked dungeon, given its unvisited rooms, and forecasts again the rooms that changed.
    ///
    /// The slow work keeps no writer waiting. It is done again if what it started from has changed meanwhile.
    fn revise(
        &self,
        Revision { campaign, dungeon, method, seed }: Revision<'_>,
        change: impl Fn(&mut Floor, &Campaign, &[usize], &mut Dice) -> Result<(), Error>,
    ) -> Result<DungeonView, Error> {
        let look = |db: &Transaction<'_>| {
            let campaign = find_campaign(db, campaign)?;
            let dungeon = find_dungeon(db, campaign.id, dungeon)?;
            Ok((unvisited_rooms(db, campaign.id, &dungeon.floor)?, campaign, dungeon))
        };
        loop {
            let seen = self.read(look)?;
            let (unvisited, mut campaign, mut dungeon) = seen.clone();
            campaign.settings.method = method.unwrap_or(campaign.settings.method);
            let before = dungeon.floor.rooms.clone();
            change(&mut dungeon.floor, &campaign, &unvisited, &mut Dice::seeded(seed, Stream::Stocking, 0))?;
            let venture = Venture::fresh(&campaign.party, &campaign.settings);
            for room in (0..before.len()).filter(|&room| dungeon.floor.rooms[room] != before[room]) {
                dungeon.forecasts[room] = forecast_room(&dungeon.floor, room, &venture, seed)?;
            }
            let put = |db: &Transaction<'_>| {
                Ok((look(db)? == seen).then(|| db.put_dungeon(campaign.id, &dungeon)).transpose()?)
            };
            if self.write(put)?.is_some() {
                return Ok(dungeon.into());
            }
        }
    }
}

fn unvisited_rooms(db: &Transaction<'_>, campaign: CampaignId, floor: &Floor) -> Result<Vec<usize>, Error> {
    let levels = db.game(campaign)?.map(|saved| saved.game.levels).unwrap_or_default();
    let level = levels.iter().find(|level| level.exploration.dungeon.as_ref() == Some(&floor.name));
    Ok((0..floor.rooms.len()).filter(|&room| level.is_none_or(|level| !level.exploration.has_visited(room))).collect())
}

/// Finds a room by its id, or failing that by its name.
pub fn find_room(floor: &Floor, typed: &str) -> Result<usize, UnknownName> {
    let rooms = || floor.rooms.iter();
    let found = rooms().position(|own| is_called(&own.id, typed));
    let found = found.or_else(|| rooms().position(|own| is_called(&own.name, typed)));
    found.ok_or_else(|| UnknownName::among("room", typed, rooms().map(|own| own.id.as_str())))
}

/// Finds a dungeon by its name, or failing that by the same without its punctuation or its "The".
pub(super) fn find_dungeon(db: &Transaction<'_>, campaign: CampaignId, typed: &str) -> Result<Dungeon, Error> {
    let names = db.dungeon_names(campaign)?;
    let loosely = || names.iter().find(|own| same_name(own, typed) || same_name(own, &format!("the {typed}")));
    let name = names.iter().find(|own| is_called(own, typed)).or_else(loosely).ok_or_else(|| {
        let mut unknown = UnknownName::among("dungeon of this campaign", typed, names.iter().map(String::as_str));
        if names.is_empty() {
            "lock one with `undercroft dungeon enter` or `undercroft dungeon generate`".clone_into(&mut unknown.fix);
        }
        unknown
    })?;
    Ok(db.dungeon(campaign, name)?)
}

pub(super) fn with_forecasts(floor: Floor, party: &Party, settings: &Settings, seed: u64) -> Result<Dungeon, Error> {
    let venture = Venture::fresh(party, settings);
    let forecasts = (0..floor.rooms.len()).map(|room| forecast_room(&floor, room, &venture, seed));
    Ok(Dungeon { forecasts: forecasts.collect::<Result<_, _>>()?, floor, seed })
}

fn forecast_room(floor: &Floor, room: usize, venture: &Venture, seed: u64) -> Result<Option<RoomForecast>, Error> {
    let Some(stock) = &floor.rooms[room].stock else { return Ok(None) };
    let stage = &mut venture.stage(Some(floor.venue(room)), Start::Room)?;
    Ok(Some(venture.forecast(stage, stock.roster(), seed)?))
}
