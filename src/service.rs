//! The application service. It owns the transactions, returns plain data and prints nothing, so that every door to
//! the program gives the same answers.

mod authoring;
mod bin;
mod blueprints;
mod campaign_file;
mod campaigns;
mod days;
mod dungeons;
mod encounters;
mod error;
mod exports;
mod floors;
mod guests;
mod homebrew;
mod import;
mod learners;
mod lessons;
mod locked;
mod monsters;
mod parties;
mod party_source;
mod remodel;
mod revisions;
mod search;
mod seed;
mod session;
mod shelf;
mod simulations;
mod sparring;
mod spells;
mod standing;
mod unreadable;
mod venture;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use elsa::FrozenVec;
use rules::{Bestiary, Ruleset};
use store::{Store, Transaction};

pub use self::authoring::{Authored, AuthoredMonster, Authoring, Commission, Manuscript};
pub use self::bin::Deletion;
pub use self::blueprints::{Arrival, BlueprintEdit, BlueprintImport, BlueprintSource, BlueprintView};
pub use self::campaign_file::{Arrived, CampaignImport};
pub use self::campaigns::{CampaignView, SettingsChange};
pub use self::days::Progress;
pub use self::dungeons::{DungeonView, Entered, Revision, RoomView, find_room};
pub use self::encounters::{Encounter, Fit, GroupView, Ratings, Sample, Study};
pub use self::error::Error;
pub use self::exports::{FloorExport, FloorFormat};
pub use self::floors::{FloorRoomView, FloorView, PlacedMonster, StairsView, ThemeView};
pub use self::import::{
    ImportOptions, ImportProblem, ImportReport, ImportedCharacter, ImportedMonster, Joined, MonsterOutcome,
};
pub use self::learners::{Happenings, LearnerChange};
pub use self::lessons::{FirstHour, LessonFile, LessonView};
pub use self::locked::{LockedDungeon, RoomKey};
pub use self::monsters::{MonsterView, Removed};
pub use self::parties::{HeroLine, PartyEdit, PartySheet};
pub use self::party_source::{MemberView, PartyInput, PartySource, PartyView};
pub use self::remodel::Remodelling;
pub use self::search::{MonsterFilter, SortKey};
pub use self::seed::Seed;
pub use self::session::Session;
pub use self::shelf::Shelf;
pub use self::simulations::{Contender, Opposition, Replay, Simulation, SimulationRequest, StartingPlace};
pub use self::spells::{Coverage, SpellFilter, SpellView, spell, spells};
pub use self::standing::{HeroStanding, Place, Standing};
pub use self::unreadable::Unreadable;
pub use self::venture::Premises;

pub struct Service {
    store: Store,
    /// Those that it has used so far.
    bestiaries: FrozenVec<Arc<Bestiary>>,
    shelf: Shelf,
    /// The user's own, in place of the built-in ones.
    tables: Option<dungeon::Tables>,
    themes: Option<dungeon::Themes>,
}

impl fmt::Debug for Service {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Service").field("store", &self.store).finish_non_exhaustive()
    }
}

impl Service {
    /// Opens the database in a folder, making both if need be.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        Self::new(Store::open(folder)?)
    }

    /// The same, taking the bestiary from a shelf that other services on that folder share.
    pub fn open_with(folder: &Path, shelf: Shelf) -> Result<Self, Error> {
        Ok(Self { shelf, ..Self::open(folder)? })
    }

    /// A service that saves nothing to disk.
    pub fn in_memory() -> Result<Self, Error> {
        Self::new(Store::in_memory()?)
    }

    fn new(store: Store) -> Result<Self, Error> {
        shelf::stock(&store, Ruleset::default())?;
        Ok(Self { store, bestiaries: FrozenVec::new(), shelf: Shelf::default(), tables: None, themes: None })
    }

    /// A ruleset's monsters as they were on first use, which cannot be inside a transaction.
    fn bestiary(&self, ruleset: Ruleset) -> Result<&Bestiary, Error> {
        match self.bestiaries.iter().find(|own| own.ruleset() == ruleset) {
            Some(bestiary) => Ok(bestiary),
            None => Ok(self.bestiaries.push_get(self.latest_bestiary(ruleset)?)),
        }
    }

    /// The same as they are now, for a service that stays open all evening.
    fn latest_bestiary(&self, ruleset: Ruleset) -> Result<Arc<Bestiary>, Error> {
        self.shelf.fetch(&self.store, ruleset)
    }

    /// To be called before changing monsters that it may use again.
    fn forget_bestiaries(&mut self) {
        self.bestiaries = FrozenVec::new();
    }

    fn read<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T, Error>) -> Result<T, Error> {
        self.store.read(work)
    }

    fn write<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T, Error>) -> Result<T, Error> {
        self.store.write(work)
    }
}

/// The name, with the lowest number after it that sets it apart from those that are taken, if it needs one.
fn free_name(name: &str, taken: &[String]) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
    names.find(|name| !taken.iter().any(|own| is_called(own, name))).unwrap_or_default()
}

/// Whether someone typed this name, in any letter case.
fn is_called(name: &str, typed: &str) -> bool {
    name.to_lowercase() == typed.trim().to_lowercase()
}
