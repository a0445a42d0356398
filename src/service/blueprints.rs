//! The game master's own blueprints. Each edit is saved at once, and can be undone.

use std::fmt;

use balance::Rating;
use dungeon::{Blueprint, BlueprintRoom, Floor, RoomId};
use present::words::counted;
use rules::{Bestiary, Ruleset, UnknownName};
use serde::Serialize;
use store::{Draft, Edited, Transaction};

use super::bin::Discarded;
use super::locked::locked_dungeon;
use super::revisions::{require_revision, revision_of};
use super::{Deletion, Error, Seed, Service, free_name, is_called};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct BlueprintView {
    pub id: i64,
    pub revision: u64,
    pub may_undo: bool,
    /// What its rooms are laid out from, here and when it is locked.
    pub seed: u64,
    pub blueprint: Blueprint,
}

/// What a new blueprint starts as.
#[derive(Debug, Clone, PartialEq)]
pub enum BlueprintSource {
    /// Three rooms.
    Sketch,
    /// A copy of a built-in or a stored one.
    Named(String),
    /// The map and the rooms of a locked dungeon.
    Dungeon(i64),
    Given(Blueprint),
}

/// Rooms are given by their ids.
#[derive(Debug, Clone, PartialEq)]
pub enum BlueprintEdit {
    Replace(Blueprint),
    Title {
        name: String,
        description: String,
    },
    /// Gives every slot these tags, in place of its own.
    Tags(Vec<String>),
    /// Lays the rooms out from this seed, giving up any map of its own.
    LayOut(u64),
    AddRoom {
        beyond: String,
    },
    /// See [`Blueprint::replace_room`].
    ReplaceRoom(BlueprintRoom),
    RemoveRoom(String),
}

/// What importing did with one thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Arrival {
    Added,
    Updated,
    /// It is the same here as in the file.
    Unchanged,
    /// It differs here, and stays as it is.
    Kept,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct BlueprintImport {
    /// `None` if a dry run would add it.
    pub id: Option<i64>,
    pub name: String,
    pub rooms: usize,
    pub outcome: Arrival,
}

impl fmt::Display for BlueprintImport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let news = match self.outcome {
            Arrival::Added => "is a new blueprint",
            Arrival::Updated => "takes the place of the blueprint of that name, which its editor's Undo brings back",
            Arrival::Unchanged => "is a blueprint already",
            Arrival::Kept => "was imported before, and keeps the edits made since",
        };
        write!(f, "{}, with {}, {news}.", self.name, counted(self.rooms, "room"))
    }
}

impl Service {
    /// The newest first.
    pub fn blueprints(&self) -> Result<Vec<BlueprintView>, Error> {
        self.read(|db| db.blueprint_names()?.into_iter().map(|(id, _)| view(db, id)).collect())
    }

    pub fn blueprint(&self, id: i64) -> Result<BlueprintView, Error> {
        self.read(|db| view(db, id))
    }

    /// A stored blueprint with its seed, or else a built-in one.
    pub fn blueprint_called(&self, typed: &str) -> Result<(Blueprint, Option<u64>), Error> {
        self.read(|db| {
            if let Some(id) = blueprint_id(db, typed)? {
                return draft(db, id).map(|Draft { blueprint, seed }| (blueprint, Some(seed)));
            }
            let own = db.blueprint_names()?;
            let known = own.iter().map(|(_, name)| name).chain(Blueprint::built_in().iter().map(|it| &it.name));
            let unknown = |_| UnknownName::among("blueprint", typed, known.map(String::as_str));
            Ok((Blueprint::named(typed).map_err(unknown)?.clone(), None))
        })
    }

    /// The map that locking it will give, with no monsters.
    pub fn blueprint_map(&self, view: &BlueprintView) -> Result<Floor, Error> {
        Ok(dungeon::lay_out(&view.blueprint, self.bestiary(view.blueprint.ruleset)?, 1, view.seed)?)
    }

    /// If its name is taken, it is given a number. With a `ruleset`, it is edited with that one's monsters.
    pub fn new_blueprint(
        &self,
        source: BlueprintSource,
        ruleset: Option<Ruleset>,
        seed: u64,
    ) -> Result<BlueprintView, Error> {
        let (mut blueprint, own_seed) = match source {
            BlueprintSource::Sketch => (Blueprint::sketch("New dungeon"), None),
            BlueprintSource::Named(name) => self.blueprint_called(&name)?,
            BlueprintSource::Dungeon(id) => {
                let (campaign, dungeon) = self.read(|db| locked_dungeon(db, id))?;
                let ruleset = self.read(|db| Ok(db.campaign(campaign)?))?.party.profile.ruleset;
                let rating = |room: usize| dungeon.forecasts[room].as_ref().map_or(Rating::Medium, |own| own.rating);
                (Blueprint { ruleset, ..Blueprint::of(&dungeon.floor, rating) }, Some(dungeon.seed))
            }
            BlueprintSource::Given(blueprint) => {
                check(&blueprint, self.bestiary(ruleset.unwrap_or(blueprint.ruleset))?)?;
                (blueprint, None)
            }
        };
        blueprint.ruleset = ruleset.unwrap_or(blueprint.ruleset);
        self.write(|db| {
            let taken: Vec<String> = db.blueprint_names()?.into_iter().map(|(_, name)| name).collect();
            blueprint.name = free_name(blueprint.name.trim(), &taken);
            view(db, db.add_blueprint(&Draft { blueprint, seed: own_seed.unwrap_or(seed) })?)
        })
    }

    /// An edit that would leave it unfit to lock is refused. `held` is the revision that the edit was made to.
    pub fn edit_blueprint(&self, id: i64, held: Option<u64>, edit: BlueprintEdit) -> Result<BlueprintView, Error> {
        let bestiary = self.bestiary(match &edit {
            BlueprintEdit::Replace(new) => new.ruleset,
            _ => self.read(|db| draft(db, id))?.blueprint.ruleset,
        })?;
        self.write(|db| {
            let before = draft(db, id)?;
            require_revision("the blueprint", &before, held)?;
            let after = edit.made_to(before.clone(), bestiary)?;
            if after != before {
                db.push_version(Edited::Blueprint(id), &before)?;
                put(db, id, &after)?;
            }
            view(db, id)
        })
    }

    /// Takes back its last edit.
    pub fn undo_blueprint(&self, id: i64, held: Option<u64>) -> Result<BlueprintView, Error> {
        self.write(|db| {
            require_revision("the blueprint", &draft(db, id)?, held)?;
            put(db, id, &db.pop_version(Edited::Blueprint(id))?.ok_or(Error::NoEditToUndo)?)?;
            view(db, id)
        })
    }

    /// Dungeons that were locked from it stay.
    pub fn delete_blueprint(&self, id: i64) -> Result<Deletion, Error> {
        self.write(|db| {
            let draft = draft(db, id)?;
            db.remove_blueprint(id)?;
            let name = draft.blueprint.name.clone();
            Discarded::Blueprint(Box::new(draft)).keep(db, &name)
        })
    }

    /// Stores a blueprint from a file, in place of any of its name. The same file again leaves later edits alone.
    pub fn import_blueprint(&self, blueprint: &Blueprint, dry_run: bool) -> Result<BlueprintImport, Error> {
        let blueprint = Blueprint { name: blueprint.name.trim().to_owned(), ..blueprint.clone() };
        let (name, rooms, file) =
            (blueprint.name.clone(), blueprint.rooms.len(), revision_of(&blueprint).cast_signed());
        self.write(|db| {
            let mut id = blueprint_id(db, &name)?;
            let outcome = match id {
                None => Arrival::Added,
                Some(id) if draft(db, id)?.blueprint == blueprint => Arrival::Unchanged,
                Some(id) if db.blueprint_import(id)? == Some(file) => Arrival::Kept,
                Some(_) => Arrival::Updated,
            };
            if !dry_run && matches!(outcome, Arrival::Added | Arrival::Updated) {
                let seed = id.map(|id| draft(db, id)).transpose()?.map(|own| own.seed);
                let stored = store_blueprint(db, &Draft { blueprint, seed: Seed::given_or_drawn(seed).value() })?;
                db.set_blueprint_import(*id.insert(stored), file)?;
            }
            Ok(BlueprintImport { id, name, rooms, outcome })
        })
    }
}

impl BlueprintEdit {
    fn made_to(self, Draft { mut blueprint, mut seed }: Draft, bestiary: &Bestiary) -> Result<Draft, Error> {
        let find = |blueprint: &Blueprint, typed: &str| {
            let ids = blueprint.rooms.iter().map(|room| room.id.as_str());
            blueprint.index_of(&RoomId::from(typed)).ok_or_else(|| UnknownName::among("room", typed, ids))
        };
        match self {
            Self::Replace(new) => {
                check(&new, bestiary)?;
                blueprint = new;
            }
            Self::Title { name, description } => blueprint = Blueprint { name, description, ..blueprint },
            Self::Tags(tags) => {
                bestiary.known_tags(&tags)?;
                let slots = blueprint.rooms.iter_mut().flat_map(|room| &mut room.encounter_slot);
                slots.for_each(|slot| slot.tags.clone_from(&tags));
            }
            Self::LayOut(new) => {
                blueprint.drop_map().map_err(dungeon::Error::from)?;
                seed = new;
            }
            Self::AddRoom { beyond } => blueprint.add_room(find(&blueprint, &beyond)?),
            Self::ReplaceRoom(room) => {
                let index = find(&blueprint, room.id.as_str())?;
                room.check(bestiary)?;
                blueprint.replace_room(index, room);
            }
            Self::RemoveRoom(room) => blueprint.remove_room(find(&blueprint, &room)?),
        }
        blueprint.name = blueprint.name.trim().to_owned();
        blueprint.exits().map_err(dungeon::Error::from)?;
        Ok(Draft { blueprint, seed })
    }
}

fn check(blueprint: &Blueprint, bestiary: &Bestiary) -> Result<(), dungeon::Error> {
    blueprint.exits()?;
    blueprint.rooms.iter().try_for_each(|room| room.check(bestiary))
}

pub(super) fn blueprint_id(db: &Transaction<'_>, name: &str) -> Result<Option<i64>, Error> {
    Ok(db.blueprint_names()?.into_iter().find(|(_, own)| is_called(own, name)).map(|(id, _)| id))
}

pub(super) fn draft(db: &Transaction<'_>, id: i64) -> Result<Draft, Error> {
    db.blueprint(id)?.ok_or(Error::NoSuch("blueprint", id))
}

/// Adds it, or puts it in place of the one of its name, as an edit that can be undone.
pub(super) fn store_blueprint(db: &Transaction<'_>, new: &Draft) -> Result<i64, Error> {
    let Some(id) = blueprint_id(db, &new.blueprint.name)? else { return Ok(db.add_blueprint(new)?) };
    db.push_version(Edited::Blueprint(id), &draft(db, id)?)?;
    db.set_blueprint(id, new)?;
    Ok(id)
}

/// Puts back one that was deleted.
pub(super) fn restore_blueprint(db: &Transaction<'_>, draft: Draft) -> Result<String, Error> {
    match blueprint_id(db, &draft.blueprint.name)? {
        Some(_) => Err(Error::NameTaken(draft.blueprint.name)),
        None => Ok(db.add_blueprint(&draft).map(|_| draft.blueprint.name)?),
    }
}

fn put(db: &Transaction<'_>, id: i64, draft: &Draft) -> Result<(), Error> {
    if blueprint_id(db, &draft.blueprint.name)?.is_some_and(|other| other != id) {
        return Err(Error::NameTaken(draft.blueprint.name.clone()));
    }
    Ok(db.set_blueprint(id, draft)?)
}

fn view(db: &Transaction<'_>, id: i64) -> Result<BlueprintView, Error> {
    let draft = draft(db, id)?;
    let (revision, may_undo) = (revision_of(&draft), db.has_version(Edited::Blueprint(id))?);
    Ok(BlueprintView { id, revision, may_undo, seed: draft.seed, blueprint: draft.blueprint })
}
