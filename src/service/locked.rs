//! Locked dungeons as Prepare knows them: by number, with edits that can be undone.

use dungeon::{Floor, Treasure};
use serde::Serialize;
use store::{Campaign, CampaignId, Dungeon, Edited, Transaction};
use table::{Descent, Order};

use super::bin::Discarded;
use super::blueprints::draft;
use super::campaigns::{campaign_id, find_campaign, numbered};
use super::dungeons::with_forecasts;
use super::revisions::{require_revision, revision_of};
use super::{Deletion, DungeonView, Error, Seed, Service, free_name, is_called};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct LockedDungeon {
    pub id: i64,
    pub campaign: i64,
    #[serde(skip)]
    pub campaign_name: String,
    pub revision: u64,
    pub may_undo: bool,
    /// The ids of the rooms that the party has been in since they were last stocked.
    pub visited: Vec<String>,
    pub cleared: bool,
    /// Some unvisited room was stocked for a party of another size or level than tonight's.
    pub party_has_changed: bool,
    #[serde(flatten)]
    pub dungeon: DungeonView,
}

/// What the key says of a room, apart from its monsters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RoomKey {
    /// If it is blank, the room keeps its own.
    pub name: String,
    pub description: String,
    pub notes: Vec<String>,
    pub treasure: Treasure,
}

impl Service {
    /// The newest first.
    pub fn locked_dungeons(&self, campaign: &str) -> Result<Vec<LockedDungeon>, Error> {
        self.read(|db| db.dungeon_ids(campaign_id(db, campaign)?)?.iter().rev().map(|&(id, _)| view(db, id)).collect())
    }

    pub fn locked_dungeon(&self, id: i64) -> Result<LockedDungeon, Error> {
        self.read(|db| view(db, id))
    }

    /// The id of the campaign's dungeon of this name, if it has one.
    pub fn dungeon_id(&self, campaign: &str, name: &str) -> Result<Option<i64>, Error> {
        self.read(|db| dungeon_id(db, campaign_id(db, campaign)?, name))
    }

    /// Locks a stored blueprint as it is now. It takes the place of a dungeon of its name, as an edit that can be
    /// undone, unless the party has been there: then it is given a number.
    pub fn lock_blueprint(&self, id: i64, held: Option<u64>, campaign: &str) -> Result<LockedDungeon, Error> {
        let (campaign, draft) = self.read(|db| Ok((find_campaign(db, campaign)?, draft(db, id)?)))?;
        let Campaign { id: campaign, party, settings, .. } = campaign;
        require_revision("the blueprint", &draft, held)?;
        let floor = dungeon::instantiate(
            &draft.blueprint,
            &party,
            self.bestiary(party.profile.ruleset)?,
            &settings,
            draft.seed,
        )?;
        let mut dungeon = with_forecasts(floor, &party, &settings, draft.seed)?;
        self.write(|db| {
            dungeon.floor.name = free_name(&dungeon.floor.name, &db.dungeons_visited(campaign)?);
            if let Some(id) = dungeon_id(db, campaign, &dungeon.floor.name)? {
                let (_, before) = locked_dungeon(db, id)?;
                dungeon.floor.name.clone_from(&before.floor.name);
                db.push_version(Edited::Dungeon(id), &before)?;
            }
            view(db, db.put_dungeon(campaign, &dungeon)?)
        })
    }

    /// Takes back its last reroll, edit or rebalancing.
    pub fn undo_dungeon(&self, id: i64, held: Option<u64>) -> Result<LockedDungeon, Error> {
        self.write(|db| {
            let (campaign, now) = locked_dungeon(db, id)?;
            require_revision("the dungeon", &now, held)?;
            let earlier: Dungeon = db.pop_version(Edited::Dungeon(id))?.ok_or(Error::NoEditToUndo)?;
            if was_another_place(db, campaign, &earlier.floor)? {
                return Err(Error::NoEditToUndo);
            }
            put_and_play_on(db, campaign, &earlier)?;
            view(db, id)
        })
    }

    /// A party that is in it can play on.
    pub fn delete_dungeon(&self, id: i64) -> Result<Deletion, Error> {
        self.write(|db| {
            let (campaign, dungeon) = locked_dungeon(db, id)?;
            db.remove_dungeon(id)?;
            let (campaign, name) = (campaign.number(), dungeon.floor.name.clone());
            Discarded::Dungeon { campaign, dungeon: Box::new(dungeon) }.keep(db, &name)
        })
    }

    /// Takes the party to its entrance, unless they are in it. The seed is for a campaign that has no game yet.
    pub fn go_down_to(&self, dungeon: &LockedDungeon, seed: Seed) -> Result<(), Error> {
        let descent = Descent { dungeon: Some(dungeon.dungeon.name.clone()), ..Descent::default() };
        self.resume(&dungeon.campaign_name, seed)?.order(Order::GoDown(descent), None).map(drop)
    }
}

pub(super) fn locked_dungeon(db: &Transaction<'_>, id: i64) -> Result<(CampaignId, Dungeon), Error> {
    let (campaign, name) = db.dungeon_address(id)?.ok_or(Error::NoSuch("dungeon", id))?;
    // A deleted campaign's dungeons wait out of sight with it.
    Ok((numbered(db, campaign.number())?, db.dungeon(campaign, &name)?))
}

pub(super) fn dungeon_id(db: &Transaction<'_>, campaign: CampaignId, name: &str) -> Result<Option<i64>, Error> {
    Ok(db.dungeon_ids(campaign)?.into_iter().find(|(_, own)| is_called(own, name)).map(|(id, _)| id))
}

/// Whether the party has been to a dungeon of this name that is laid out otherwise.
pub(super) fn was_another_place(db: &Transaction<'_>, campaign: CampaignId, floor: &Floor) -> Result<bool, Error> {
    Ok(db.level_of(campaign, &floor.name)?.is_some_and(|level| !level.floor.is_laid_out_as(floor)))
}

/// Stores a dungeon that has changed, and has the game take up the change if the party has been there.
pub(super) fn put_and_play_on(db: &Transaction<'_>, campaign: CampaignId, dungeon: &Dungeon) -> Result<i64, Error> {
    if let Some(before) = db.game(campaign)? {
        let mut game = before.game.clone();
        game.take_up(&dungeon.floor);
        db.save_game(campaign, Some(&before), game, &[])?;
    }
    Ok(db.put_dungeon(campaign, dungeon)?)
}

/// Puts back one that was deleted.
pub(super) fn restore_dungeon(db: &Transaction<'_>, campaign: i64, dungeon: Dungeon) -> Result<String, Error> {
    let campaign = numbered(db, campaign)?;
    if dungeon_id(db, campaign, &dungeon.floor.name)?.is_some() || was_another_place(db, campaign, &dungeon.floor)? {
        return Err(Error::NameTaken(dungeon.floor.name));
    }
    db.put_dungeon(campaign, &dungeon)?;
    Ok(dungeon.floor.name)
}

pub(super) fn view(db: &Transaction<'_>, id: i64) -> Result<LockedDungeon, Error> {
    let (campaign, dungeon) = locked_dungeon(db, id)?;
    let Campaign { name, party, settings, .. } = db.campaign(campaign)?;
    let known = db.level_of(campaign, &dungeon.floor.name)?.map(|level| level.exploration);
    let rooms = dungeon.floor.rooms.iter().enumerate();
    let (visited, ahead): (Vec<_>, Vec<_>) =
        rooms.partition(|&(room, _)| known.as_ref().is_some_and(|known| known.has_visited(room)));
    let mut stocks = ahead.iter().filter_map(|(_, room)| room.stock.as_ref());
    Ok(LockedDungeon {
        id,
        campaign: campaign.number(),
        campaign_name: name,
        revision: revision_of(&dungeon),
        may_undo: db.has_version(Edited::Dungeon(id))?,
        visited: visited.iter().map(|(_, room)| room.id.clone()).collect(),
        cleared: known.is_some_and(|known| known.cleared),
        party_has_changed: stocks.any(|own| own.roster().clone().rate(&party, &settings.tuning).xp != own.rated.xp),
        dungeon: dungeon.into(),
    })
}
