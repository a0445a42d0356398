//! A campaign's locked dungeons, which only the game master changes.

use balance::{Method, Party, Tuning, Venue};
use dungeon::{Blueprint, Floor, Room, Stock};
use rules::{Dice, Stream, UnknownName, same_name};
use serde::Serialize;
use store::{Campaign, CampaignId, Dungeon, RoomForecast, Transaction};

use super::campaigns::{campaign_id, find_campaign, require_budget_method};
use super::encounters::forecast;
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
        require_budget_method(method.unwrap_or(settings.method))?;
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
        let floor = dungeon::instantiate(blueprint, &party, self.bestiary()?, &settings.tuning, seed)?;
        let dungeon = with_forecasts(floor, &party, &settings.tuning, seed)?;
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
    pub fn reroll_room(&self, campaign: &str, dungeon: &str, room: &str, seed: u64) -> Result<DungeonView, Error> {
        let bestiary = self.bestiary()?;
        self.revise(campaign, dungeon, seed, |_, floor, campaign, dice| {
            let rooms = || floor.rooms.iter();
            let found = rooms().position(|own| is_called(&own.id, room));
            let found = found.or_else(|| rooms().position(|own| is_called(&own.name, room)));
            let room = found.ok_or_else(|| UnknownName::among("room", room, rooms().map(|own| own.id.as_str())))?;
            let roster = |floor: &Floor| floor.rooms[room].stock.as_ref().map(|stock| stock.roster().clone());
            let before = roster(floor);
            floor.reroll(room, &campaign.party, bestiary, &campaign.settings.tuning, dice)?;
            if roster(floor) == before { Err(Error::SameRoster(floor.rooms[room].id.clone())) } else { Ok(()) }
        })
    }

    /// Resolves the slot of every room that the party has not visited, for the party as it is now.
    pub fn rebalance_dungeon(&self, campaign: &str, dungeon: &str, seed: u64) -> Result<DungeonView, Error> {
        let bestiary = self.bestiary()?;
        self.revise(campaign, dungeon, seed, |db, floor, campaign, dice| {
            let levels = db.game(campaign.id)?.map(|saved| saved.game.levels).unwrap_or_default();
            let level = levels.iter().find(|level| level.exploration.dungeon.as_ref() == Some(&floor.name));
            let unvisited =
                (0..floor.rooms.len()).filter(|&room| level.is_none_or(|level| !level.exploration.has_visited(room)));
            Ok(floor.rebalance(unvisited, &campaign.party, bestiary, &campaign.settings.tuning, dice)?)
        })
    }

    /// Changes a locked dungeon, and forecasts again the rooms that changed.
    fn revise(
        &self,
        campaign: &str,
        name: &str,
        seed: u64,
        change: impl FnOnce(&Transaction<'_>, &mut Floor, &Campaign, &mut Dice) -> Result<(), Error>,
    ) -> Result<DungeonView, Error> {
        self.write(|db| {
            let campaign = find_campaign(db, campaign)?;
            let mut dungeon = find_dungeon(db, campaign.id, name)?;
            let before = dungeon.floor.rooms.clone();
            change(db, &mut dungeon.floor, &campaign, &mut Dice::seeded(seed, Stream::Stocking, 0))?;
            for (index, room) in dungeon.floor.rooms.iter().enumerate().filter(|&(index, room)| *room != before[index])
            {
                dungeon.forecasts[index] =
                    forecast_room(&dungeon.floor, room, &campaign.party, &campaign.settings.tuning, seed)?;
            }
            db.put_dungeon(campaign.id, &dungeon)?;
            Ok(dungeon.into())
        })
    }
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

pub(super) fn with_forecasts(floor: Floor, party: &Party, tuning: &Tuning, seed: u64) -> Result<Dungeon, Error> {
    let forecasts = floor.rooms.iter().map(|room| forecast_room(&floor, room, party, tuning, seed));
    Ok(Dungeon { forecasts: forecasts.collect::<Result<_, _>>()?, floor, seed })
}

fn forecast_room(
    floor: &Floor,
    room: &Room,
    party: &Party,
    tuning: &Tuning,
    seed: u64,
) -> Result<Option<RoomForecast>, Error> {
    let venue = Venue { map: &floor.map, room: room.bounds, entry: room.entry };
    room.stock.as_ref().map(|stock| forecast(stock.roster(), party, tuning, Some(venue), seed)).transpose()
}
