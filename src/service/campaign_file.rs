//! A whole campaign as one file, for another machine.
//!
//! Each file carries the fingerprints of all that its campaign's earlier files held. So an import can tell what the
//! file has moved on from, which it replaces, from what has moved on here, which it keeps.

use std::collections::BTreeSet;

use balance::{Party, Settings};
use crawl::{Event, Game};
use dungeon::Floor;
use present::words::{all_of, capitalized};
use rules::{Bestiary, Monster};
use serde::{Deserialize, Serialize};
use store::{Campaign, CampaignId, Draft, Dungeon, Transaction};

use super::blueprints::{blueprint_id, draft, store_blueprint};
use super::campaigns::{campaign_called, checked_name, find_campaign};
use super::locked::{dungeon_id, locked_dungeon, was_another_place};
use super::revisions::revision_of;
use super::shelf::stock;
use super::{Arrival, Error, Service};

/// Enough to fill the table's log.
const EVENTS_CARRIED: u32 = 1_000;

#[derive(Debug, Serialize, Deserialize)]
struct Contents {
    play: Play,
    /// The events of each of the last saves.
    log: Vec<Vec<Event>>,
    dungeons: Vec<Dungeon>,
    blueprints: Vec<Draft>,
    monsters: Vec<Monster>,
    ancestry: BTreeSet<u64>,
}

/// What cannot be merged: it is taken from one side or the other.
#[derive(Debug, Serialize, Deserialize)]
struct Play {
    party: Party,
    settings: Settings,
    game: Option<Game>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct CampaignImport {
    /// `None` if a dry run would add it.
    pub id: Option<i64>,
    pub name: String,
    /// Of its party, its settings and its game.
    pub outcome: Arrival,
    pub dungeons: Vec<Arrived>,
    pub blueprints: Vec<Arrived>,
    pub monsters: Vec<Arrived>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Arrived {
    pub name: String,
    pub outcome: Arrival,
}

/// What each side has seen.
struct Lineage {
    here: BTreeSet<u64>,
    file: BTreeSet<u64>,
}

impl Service {
    /// The text of the file. It holds every stored blueprint, since they belong to no campaign.
    pub fn export_campaign(&self, campaign: &str) -> Result<String, Error> {
        let bestiary = self.bestiary(self.ruleset_of(campaign)?)?;
        self.write(|db| {
            let campaign = find_campaign(db, campaign)?;
            let (id, name) = (campaign.id, campaign.name.clone());
            let dungeons = db.dungeon_names(id)?.iter().map(|name| db.dungeon(id, name)).collect::<Result<_, _>>()?;
            let blueprints = db.blueprint_names()?.into_iter().rev().map(|(id, _)| draft(db, id));
            let mut contents = Contents {
                play: Play::of(db, campaign)?,
                log: db.recent_events(id, EVENTS_CARRIED)?,
                dungeons,
                blueprints: blueprints.collect::<Result<_, _>>()?,
                monsters: Vec::new(),
                ancestry: db.ancestry(id)?,
            };
            contents.monsters = contents.homebrew(bestiary, &db.own_monster_names(bestiary.ruleset())?);
            contents.ancestry.insert(revision_of(&contents.play));
            contents.ancestry.extend(contents.blueprints.iter().map(revision_of));
            contents.ancestry.extend(contents.monsters.iter().map(revision_of));
            db.add_to_ancestry(id, &contents.ancestry)?;
            Ok(formats::campaign_text(&name, &contents))
        })
    }

    /// Adds the campaign, under `name` if one is given, or brings the one of that name up to date. It never changes a
    /// locked dungeon, and is refused if the game has moved on both here and in the file.
    pub fn import_campaign(&mut self, text: &str, name: Option<&str>, dry_run: bool) -> Result<CampaignImport, Error> {
        let (own_name, contents): (String, Contents) = formats::parse_campaign(text)?;
        let name = checked_name(name.unwrap_or(&own_name))?;
        self.forget_bestiaries();
        stock(&self.store, contents.play.party.profile.ruleset)?;
        if dry_run {
            let report = self.store.rehearse(|db| contents.import(db, name))?;
            return Ok(CampaignImport { id: report.id.filter(|_| report.outcome != Arrival::Added), ..report });
        }
        self.write(|db| contents.import(db, name))
    }
}

impl Play {
    fn of(db: &Transaction<'_>, Campaign { id, party, settings, .. }: Campaign) -> Result<Self, Error> {
        Ok(Self { party, settings, game: db.game(id)?.map(|saved| saved.game) })
    }
}

impl Contents {
    /// Those of the user's `own` monsters that a floor holds, that a slot pins, or that alone have a slot's tag.
    fn homebrew(&self, bestiary: &Bestiary, own: &[String]) -> Vec<Monster> {
        let own: BTreeSet<&str> = own.iter().map(String::as_str).collect();
        let (homebrew, built_in): (Vec<_>, Vec<_>) = bestiary.all().iter().partition(|it| own.contains(it.name()));
        let played = self.play.game.iter().flat_map(|game| &game.levels).map(|level| &*level.floor);
        let floors = self.dungeons.iter().map(|dungeon| &dungeon.floor).chain(played);
        let slots = self.blueprints.iter().flat_map(|it| &it.blueprint.rooms).flat_map(|room| &room.encounter_slot);

        let pinned = slots.clone().flat_map(|slot| bestiary.parse_list(&slot.pinned.join(",")).unwrap_or_default());
        let named = floors.flat_map(Floor::cast).cloned().chain(pinned.map(|group| group.monster));
        let named: BTreeSet<String> = named.map(|monster| monster.name().to_owned()).collect();
        let mut tags: Vec<&str> = slots.flat_map(|slot| bestiary.known_tags(&slot.tags).unwrap_or_default()).collect();
        tags.retain(|tag| !built_in.iter().any(|monster| monster.has_tag(tag)));
        let is_needed = |it: &Monster| named.contains(it.name()) || tags.iter().any(|tag| it.has_tag(tag));
        homebrew.into_iter().filter(|it| is_needed(it)).map(|monster| Monster::clone(monster)).collect()
    }

    fn import(self, db: &Transaction<'_>, name: &str) -> Result<CampaignImport, Error> {
        let Self { play, log, dungeons, blueprints, monsters, ancestry } = self;
        let ruleset = play.party.profile.ruleset;
        let (id, name, here) = match campaign_called(db, name)? {
            Some((id, name)) => (id, name, Some(Play::of(db, db.campaign(id)?)?)),
            None => (db.add_campaign(name, &play.party, play.settings)?, name.to_owned(), None),
        };
        let mut lineage = Lineage { here: db.ancestry(id)?, file: ancestry };

        let is_older = lineage.here.contains(&revision_of(&play));
        let outcome = lineage.weigh(here.as_ref(), &play);
        match outcome {
            Arrival::Kept if !is_older => return Err(Error::Diverged(name)),
            Arrival::Kept | Arrival::Unchanged => {}
            Arrival::Added | Arrival::Updated => {
                db.set_party(id, &play.party)?;
                db.set_settings(id, play.settings)?;
                play.game.map(|game| db.put_game(id, game, &log)).transpose()?;
            }
        }
        for own in db.dungeon_names(id)? {
            if was_another_place(db, id, &db.dungeon(id, &own)?.floor)? {
                return Err(Error::Diverged(name));
            }
        }

        let dungeons = dungeons.into_iter().map(|it| import_dungeon(db, id, it)).collect::<Result<_, _>>()?;
        let blueprints = blueprints.into_iter().map(|it| lineage.blueprint(db, it)).collect::<Result<_, _>>()?;
        let own = db.own_monster_names(ruleset)?;
        let monsters = monsters.into_iter().map(|it| lineage.monster(db, it, &own)).collect::<Result<_, _>>()?;
        db.add_to_ancestry(id, &lineage.file)?;
        Ok(CampaignImport { id: Some(id.number()), name, outcome, dungeons, blueprints, monsters })
    }
}

fn import_dungeon(db: &Transaction<'_>, campaign: CampaignId, dungeon: Dungeon) -> Result<Arrived, Error> {
    let outcome = match dungeon_id(db, campaign, &dungeon.floor.name)? {
        Some(id) if locked_dungeon(db, id)?.1 == dungeon => Arrival::Unchanged,
        None if !was_another_place(db, campaign, &dungeon.floor)? => {
            db.put_dungeon(campaign, &dungeon).map(|_| Arrival::Added)?
        }
        _ => Arrival::Kept,
    };
    Ok(Arrived { name: dungeon.floor.name, outcome })
}

impl Lineage {
    /// The file's version wins only if it is new here, and has moved on from the one that is here.
    fn weigh<T: Serialize>(&mut self, here: Option<&T>, file: &T) -> Arrival {
        let Some(here) = here.map(revision_of) else { return Arrival::Added };
        let file = revision_of(file);
        if here == file {
            Arrival::Unchanged
        } else if self.file.contains(&here) && !self.here.contains(&file) {
            Arrival::Updated
        } else {
            // What is here has not moved on from the file's version, and must not say so in its own files.
            self.file.remove(&file);
            Arrival::Kept
        }
    }

    fn blueprint(&mut self, db: &Transaction<'_>, file: Draft) -> Result<Arrived, Error> {
        let here = blueprint_id(db, &file.blueprint.name)?.map(|id| draft(db, id)).transpose()?;
        let outcome = self.weigh(here.as_ref(), &file);
        if matches!(outcome, Arrival::Added | Arrival::Updated) {
            store_blueprint(db, &file)?;
        }
        Ok(Arrived { name: file.blueprint.name, outcome })
    }

    /// A built-in monster is never replaced.
    fn monster(&mut self, db: &Transaction<'_>, file: Monster, own: &[String]) -> Result<Arrived, Error> {
        let here = db.monster(file.creature.ruleset, file.name())?;
        let is_built_in = here.as_ref().is_some_and(|here| !own.contains(&here.creature.name));
        let outcome = if is_built_in { Arrival::Kept } else { self.weigh(here.as_ref(), &file) };
        if matches!(outcome, Arrival::Added | Arrival::Updated) {
            db.save_own_monster(&file)?;
        }
        Ok(Arrived { name: file.creature.name, outcome })
    }
}

impl CampaignImport {
    /// What happens, for a person to read.
    pub fn lines(&self) -> Vec<String> {
        let news = match self.outcome {
            Arrival::Added => "is a new campaign",
            Arrival::Updated => "takes up the file's party and game, which are newer",
            Arrival::Unchanged => "has the same party and game as the file",
            Arrival::Kept => "keeps its own party and game, which are newer than the file's",
        };
        let mut lines = vec![format!("{} {news}.", self.name)];
        for (kind, all) in
            [("dungeons", &self.dungeons), ("blueprints", &self.blueprints), ("monsters", &self.monsters)]
        {
            for (outcome, words) in [
                (Arrival::Added, "added"),
                (Arrival::Updated, "updated"),
                (Arrival::Kept, "that differ from the file's, and stay as they are here"),
            ] {
                let names = all_of(all.iter().filter(|own| own.outcome == outcome).map(|own| &own.name));
                lines.extend((!names.is_empty()).then(|| format!("{} {words}: {names}.", capitalized(kind))));
            }
        }
        lines
    }
}
