//! A campaign's locked dungeons, which only the game master changes.

use std::sync::Arc;

use balance::{Difficulty, Method, Party, Settings, Start};
use crawl::{Game, Refusal};
use dungeon::{Blueprint, Floor, Origin, Room, Stock};
use rules::{Dice, Stream, UnknownName, same_name};
use serde::Serialize;
use store::{Campaign, CampaignId, Dungeon, Edited, RoomForecast, Transaction};

use super::campaigns::{campaign_id, find_campaign};
use super::locked::put_and_play_on;
use super::revisions::require_revision;
use super::venture::Venture;
use super::{CampaignView, Encounter, Error, Fit, RoomKey, Service, is_called};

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
    pub description: String,
    pub notes: Vec<String>,
    pub treasure: dungeon::Treasure,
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
    /// With this, the change is refused unless the dungeon is still as it was when it had this fingerprint.
    pub held: Option<u64>,
}

impl From<Dungeon> for DungeonView {
    fn from(Dungeon { floor, seed, forecasts }: Dungeon) -> Self {
        let encounter =
            |(stock, forecast): (&Stock, RoomForecast)| Encounter::new(&stock.rated, forecast, Fit::of(stock));
        let view = |(room, forecast): (&Room, _)| RoomView {
            id: room.id.clone(),
            name: room.name.clone(),
            description: room.description.clone(),
            notes: room.notes.clone(),
            treasure: room.treasure,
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
        // One that was deleted after the party had been there is still the same place.
        let floor = match self.store.read(|db| db.level_of(id, blueprint.name.trim()))? {
            Some(level) => Floor::clone(&level.floor),
            None => {
                let bestiary = self.latest_bestiary(party.profile.ruleset)?;
                dungeon::instantiate(blueprint, &party, &bestiary, &settings, seed)?
            }
        };
        let dungeon = with_forecasts(floor, &party, &settings, seed)?;
        self.write(|db| match locked(db)? {
            Some(entered) => Ok(entered),
            None => {
                db.put_dungeon(id, &dungeon)?;
                Ok(Entered { dungeon: dungeon.into(), already_locked: false })
            }
        })
    }

    /// The same for a party that is going there now. In a fight that would be refused, and must leave no dungeon behind.
    pub fn enter_dungeon_to_visit(&self, campaign: &str, blueprint: &Blueprint, seed: u64) -> Result<Entered, Error> {
        let CampaignView { dungeons, game, .. } = self.campaign(campaign)?;
        let is_in_a_fight = game.and_then(|game| game.place).is_some_and(|place| place.in_fight);
        if is_in_a_fight && !dungeons.iter().any(|own| is_called(own, &blueprint.name)) {
            return Err(Refusal::InFight.into());
        }
        self.enter_dungeon(campaign, blueprint, None, seed)
    }

    /// The one that the party is part of the way through, which would restock if it left.
    pub fn unfinished_dungeon(&self, campaign: &str) -> Result<Option<Arc<Floor>>, Error> {
        let game = self.read(|db| Ok(db.glimpse(campaign_id(db, campaign)?)?))?;
        let level = game.as_ref().filter(|game| game.progress.dungeon.is_some()).and_then(Game::level);
        Ok(level.filter(|level| !level.exploration.cleared).map(|level| Arc::clone(&level.floor)))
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

    /// Gives one room other monsters, for the party as it is now: at a `difficulty`, or as hard as it was meant to be.
    pub fn reroll_room(
        &self,
        revision: Revision<'_>,
        room: &str,
        difficulty: Option<Difficulty>,
    ) -> Result<DungeonView, Error> {
        let bestiary = self.bestiary(self.ruleset_of(revision.campaign)?)?;
        self.revise(revision, |Dungeon { floor, .. }, Campaign { party, settings, .. }, _, dice| {
            let room = find_room(floor, room)?;
            if let Some(difficulty) = difficulty {
                return Ok(floor.rebuild(room, difficulty, party, bestiary, settings, dice)?);
            }
            let before = floor.rooms[room].monsters();
            floor.reroll(room, party, bestiary, settings, dice)?;
            let after = &floor.rooms[room];
            if after.monsters() == before { Err(Error::SameRoster(after.id.clone())) } else { Ok(()) }
        })
    }

    /// Puts a list of monsters in a room, or with an empty list none, and may change what the key says of it.
    pub fn edit_room(
        &self,
        revision: Revision<'_>,
        room: &str,
        key: Option<&RoomKey>,
        monsters: &str,
    ) -> Result<DungeonView, Error> {
        let bestiary = self.bestiary(self.ruleset_of(revision.campaign)?)?;
        self.revise(revision, |Dungeon { floor, .. }, Campaign { party, settings, .. }, _, dice| {
            let index = find_room(floor, room)?;
            let room = &mut floor.rooms[index];
            if let Some(RoomKey { name, description, notes, treasure }) = key.cloned() {
                (room.description, room.notes, room.treasure) = (description, notes, treasure);
                room.name = if name.trim().is_empty() { room.name.clone() } else { name };
            }
            match monsters.trim() {
                "" => room.stock = None,
                same if same == room.monsters() => {}
                list => floor.choose(index, &bestiary.parse_list(list)?, party, settings, dice)?,
            }
            Ok(())
        })
    }

    /// Fits every room that the party has not visited to the party as it is now. A slot is resolved again, and other
    /// rooms keep their kinds of monster, in other numbers.
    pub fn rebalance_dungeon(&self, revision: Revision<'_>) -> Result<DungeonView, Error> {
        let bestiary = self.bestiary(self.ruleset_of(revision.campaign)?)?;
        self.revise(revision, |Dungeon { floor, forecasts, .. }, Campaign { party, settings, .. }, unvisited, dice| {
            floor.rebalance(unvisited.iter().copied(), party, bestiary, settings, dice)?;
            for &room in unvisited {
                if let Some((stock, played)) = floor.rooms[room].stock.as_ref().zip(forecasts[room].as_ref())
                    && !matches!(stock.origin, Origin::Slot { .. })
                {
                    floor.resize(room, played.forecast.cost, party, settings, dice)?;
                }
            }
            Ok(())
        })
    }

    /// Changes a locked dungeon, given its unvisited rooms, and forecasts again the rooms whose monsters changed.
    ///
    /// The slow work keeps no writer waiting. It is done again if what it started from has changed meanwhile.
    pub(super) fn revise(
        &self,
        Revision { campaign, dungeon, method, seed, held }: Revision<'_>,
        change: impl Fn(&mut Dungeon, &Campaign, &[usize], &mut Dice) -> Result<(), Error>,
    ) -> Result<DungeonView, Error> {
        let look = |db: &Transaction<'_>| {
            let campaign = find_campaign(db, campaign)?;
            let dungeon = find_dungeon(db, campaign.id, dungeon)?;
            require_revision("the dungeon", &dungeon, held)?;
            Ok((unvisited_rooms(db, campaign.id, &dungeon.floor)?, campaign, dungeon))
        };
        loop {
            let seen = self.read(look)?;
            let ((unvisited, mut campaign, mut dungeon), before) = (seen.clone(), &seen.2);
            campaign.settings.method = method.unwrap_or(campaign.settings.method);
            change(&mut dungeon, &campaign, &unvisited, &mut Dice::seeded(seed, Stream::Stocking, 0))?;
            let venture = Venture::fresh(&campaign.party, &campaign.settings);
            for (index, (room, old)) in dungeon.floor.rooms.iter().zip(&before.floor.rooms).enumerate() {
                if room.stock != old.stock {
                    dungeon.forecasts[index] = forecast_room(&dungeon.floor, index, &venture, seed)?;
                }
            }
            let put = |db: &Transaction<'_>| {
                let is_current = look(db)? == seen;
                if is_current && dungeon != *before {
                    db.push_version(Edited::Dungeon(put_and_play_on(db, campaign.id, &dungeon)?), before)?;
                }
                Ok(is_current)
            };
            if self.write(put)? {
                return Ok(dungeon.into());
            }
        }
    }
}

fn unvisited_rooms(db: &Transaction<'_>, campaign: CampaignId, floor: &Floor) -> Result<Vec<usize>, Error> {
    let known = db.level_of(campaign, &floor.name)?.map(|level| level.exploration);
    Ok((0..floor.rooms.len()).filter(|&room| known.as_ref().is_none_or(|known| !known.has_visited(room))).collect())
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
