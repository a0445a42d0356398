//! Having a language model write something. It is kept only once it has passed every check, and then all at once.

mod monsters;

use author::{Descriptions, Dungeon, Invention, Rewrite, Task, Watcher, Work, Workshop, Writer, Written};
use balance::{Difficulty, OutOfRange};
use dungeon::{Blueprint, Floor};
use formats::import::Upload;
use rules::{Ruleset, UnknownName};
use serde::Serialize;

pub use self::monsters::AuthoredMonster;
use self::monsters::Source;
use super::{BlueprintEdit, BlueprintSource, Error, PartySource, Revision, Service, free_name};

/// In characters.
pub(super) const LONGEST_PROMPT: usize = 4_000;

/// With a party, a blueprint's fights must suit it, and otherwise heroes of some level.
#[derive(Debug, Clone)]
pub enum Commission {
    Blueprint {
        prompt: String,
        rooms: Option<usize>,
        party: Option<PartySource>,
        /// With a party, it is the party's.
        ruleset: Ruleset,
    },
    /// One room of a stored blueprint, by its id.
    Room { prompt: String, party: Option<PartySource>, blueprint: i64, room: String },
    /// For a locked dungeon. The prompt may be empty.
    Descriptions { prompt: String, dungeon: i64 },
    /// A file that names its own ruleset keeps it.
    StatBlock(Upload, Ruleset),
    /// What is left out is the party played last, and the difficulty that the prompt names, or else Medium.
    Monster {
        prompt: String,
        party: Option<PartySource>,
        difficulty: Option<Difficulty>,
        /// With no party, only the campaigns of this one count.
        ruleset: Option<Ruleset>,
    },
}

#[derive(Debug, Clone, Copy)]
pub struct Authoring<'a> {
    pub writer: &'a Writer,
    pub seed: u64,
    /// Nothing is stored.
    pub dry_run: bool,
    pub watcher: Watcher<'a>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Manuscript {
    #[serde(flatten)]
    pub work: Authored,
    /// Pasted back with the same commission and seed, it gives the same work.
    pub answer: String,
    pub seed: u64,
    pub repairs: u32,
}

#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
pub enum Authored {
    Blueprint {
        /// `None` for a new one that is not stored.
        id: Option<i64>,
        blueprint: Blueprint,
        /// The index of the room that was rewritten, if that is all that was.
        room: Option<usize>,
        #[serde(skip)]
        map: Box<Floor>,
    },
    Descriptions {
        id: i64,
        descriptions: author::FloorText,
        #[serde(skip)]
        floor: Box<Floor>,
    },
    Monster {
        monster: Box<AuthoredMonster>,
    },
}

impl Service {
    /// All that a model would be sent, as one message for any chat.
    pub fn author_prompt(&self, commission: &Commission) -> Result<String, Error> {
        Ok(self.task(commission)?.brief().prompt())
    }

    /// It holds no transaction while it waits for the model.
    pub fn author(&mut self, commission: &Commission, how: Authoring<'_>) -> Result<Manuscript, Error> {
        let held = self.revision_edited_by(commission)?;
        let Written { work, answer, repairs } = how.writer.write(&*self.task(commission)?, how.watcher)?;
        how.require_wanted()?;
        let work = match (commission, work) {
            (Commission::Blueprint { .. }, Work::Blueprint(new)) => self.keep_blueprint(new, how)?,
            (Commission::Room { blueprint, room, .. }, Work::Blueprint(new)) => {
                let (stored, room) = (self.blueprint(*blueprint)?, Some(room_index(&new, room)?));
                let map = Box::new(dungeon::lay_out(&new, self.bestiary(new.ruleset)?, 1, stored.seed)?);
                if !how.dry_run {
                    self.edit_blueprint(stored.id, held, BlueprintEdit::Replace(new.clone()))?;
                }
                Authored::Blueprint { id: Some(stored.id), blueprint: new, room, map }
            }
            (Commission::Descriptions { dungeon, .. }, Work::Descriptions(words)) => {
                self.keep_descriptions(*dungeon, held, words, how)?
            }
            (Commission::StatBlock(upload, ruleset), Work::Transcript(transcript)) => {
                self.keep_transcript(Source::of(upload, *ruleset)?, *transcript, how)?
            }
            (Commission::Monster { prompt, party, difficulty, ruleset }, Work::Concept(concept)) => {
                let difficulty = difficulty.or_else(|| author::difficulty_in(prompt)).unwrap_or_default();
                self.keep_invention(*concept, self.party_to_fit(party.as_ref(), *ruleset)?, difficulty, how)?
            }
            _ => unreachable!("each task has one kind of work"),
        };
        Ok(Manuscript { work, answer, seed: how.seed, repairs })
    }

    /// What blueprints are made of and checked by. A party's own ruleset comes before the one that is given.
    pub fn workshop(&self, party: Option<PartySource>, ruleset: Ruleset) -> Result<Workshop<'_>, Error> {
        let party = party.map(|party| self.resolve(party.or_in(ruleset))).transpose()?;
        let ruleset = party.as_ref().map_or(ruleset, |(party, _)| party.profile.ruleset);
        Ok(Workshop::new(self.bestiary(ruleset)?, party))
    }

    /// Whatever can be refused is refused here, before anything is sent.
    fn task<'a>(&'a self, commission: &'a Commission) -> Result<Box<dyn Task + 'a>, Error> {
        Ok(match commission {
            Commission::Blueprint { prompt, rooms, party, ruleset } => {
                if let Some(found) = rooms.filter(|rooms| !(1..=Dungeon::MOST_ROOMS).contains(rooms)) {
                    let (found, most) = (found as f64, Dungeon::MOST_ROOMS as f64);
                    return Err(OutOfRange { field: "rooms", found, least: 1.0, most }.into());
                }
                Box::new(Dungeon {
                    prompt: required(prompt)?,
                    rooms: *rooms,
                    workshop: self.workshop(party.clone(), *ruleset)?,
                })
            }
            Commission::Room { prompt, party, blueprint, room } => {
                let blueprint = self.blueprint(*blueprint)?.blueprint;
                let workshop = self.workshop(party.clone(), blueprint.ruleset)?;
                Box::new(Rewrite {
                    prompt: required(prompt)?,
                    room: room_index(&blueprint, room)?,
                    blueprint,
                    workshop,
                })
            }
            Commission::Descriptions { prompt, dungeon } => {
                Box::new(Descriptions { prompt: bounded(prompt)?, floor: self.locked_dungeon(*dungeon)?.dungeon.floor })
            }
            Commission::StatBlock(upload, ruleset) => {
                let Source { text, ruleset, .. } = Source::of(upload, *ruleset)?;
                Box::new(author::Transcription::of(&text, ruleset)?)
            }
            Commission::Monster { prompt, party, ruleset, .. } => {
                let ruleset = self.party_to_fit(party.as_ref(), *ruleset)?.party.profile.ruleset;
                Box::new(Invention { prompt: required(prompt)?, ruleset })
            }
        })
    }

    /// An edit that is made elsewhere while the model writes must not be undone by it.
    fn revision_edited_by(&self, commission: &Commission) -> Result<Option<u64>, Error> {
        Ok(match *commission {
            Commission::Room { blueprint, .. } => Some(self.blueprint(blueprint)?.revision),
            Commission::Descriptions { dungeon, .. } => Some(self.locked_dungeon(dungeon)?.revision),
            _ => None,
        })
    }

    /// Under a built-in blueprint's name, it would hide that one.
    fn keep_blueprint(&self, mut blueprint: Blueprint, how: Authoring<'_>) -> Result<Authored, Error> {
        let stored = self.read(|db| Ok(db.blueprint_names()?))?.into_iter().map(|(_, name)| name);
        let taken: Vec<String> = stored.chain(Blueprint::built_in().iter().map(|own| own.name.clone())).collect();
        blueprint.name = free_name(blueprint.name.trim(), &taken);
        let map = Box::new(dungeon::lay_out(&blueprint, self.bestiary(blueprint.ruleset)?, 1, how.seed)?);
        if how.dry_run {
            return Ok(Authored::Blueprint { id: None, blueprint, room: None, map });
        }
        let stored = self.new_blueprint(BlueprintSource::Given(blueprint), None, how.seed)?;
        Ok(Authored::Blueprint { id: Some(stored.id), blueprint: stored.blueprint, room: None, map })
    }

    fn keep_descriptions(
        &self,
        id: i64,
        held: Option<u64>,
        descriptions: author::FloorText,
        how: Authoring<'_>,
    ) -> Result<Authored, Error> {
        let locked = self.locked_dungeon(id)?;
        let mut floor = Box::new(locked.dungeon.floor);
        descriptions.write_on(&mut floor);
        if !how.dry_run {
            let (campaign, dungeon) = (&locked.campaign_name, &floor.name);
            self.revise(Revision { campaign, dungeon, method: None, seed: how.seed, held }, |dungeon, _, _, _| {
                descriptions.write_on(&mut dungeon.floor);
                Ok(())
            })?;
        }
        Ok(Authored::Descriptions { id, descriptions, floor })
    }
}

impl Authoring<'_> {
    fn require_wanted(&self) -> Result<(), Error> {
        if (self.watcher.is_wanted)() { Ok(()) } else { Err(author::Error::CalledOff.into()) }
    }
}

fn room_index(blueprint: &Blueprint, typed: &str) -> Result<usize, UnknownName> {
    let by_name = || blueprint.rooms.iter().position(|room| super::is_called(&room.name, typed));
    let ids = blueprint.rooms.iter().map(|room| room.id.as_str());
    blueprint.index_of(&typed.into()).or_else(by_name).ok_or_else(|| UnknownName::among("room", typed, ids))
}

fn bounded(prompt: &str) -> Result<&str, Error> {
    Some(prompt.trim()).filter(|prompt| prompt.chars().nth(LONGEST_PROMPT).is_none()).ok_or(Error::Prompt)
}

fn required(prompt: &str) -> Result<&str, Error> {
    Some(bounded(prompt)?).filter(|prompt| !prompt.is_empty()).ok_or(Error::Prompt)
}
