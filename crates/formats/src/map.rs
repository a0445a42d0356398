//! Maps from other generators, read as blueprints that keep their layout.

mod atlas;
mod donjon;
mod stocking;
mod watabou;

use dungeon::Blueprint;
use rules::Ruleset;

use self::atlas::MAX_CELLS;
use crate::document::Document;
use crate::{LoadError, Problem};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MapKind {
    /// The JSON of Watabou's One Page Dungeon.
    Watabou,
    /// The JSON of donjon's Random Dungeon Generator.
    Donjon,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MapProblem {
    #[error("the map is more than {MAX_CELLS} cells across\n  fix: generate a smaller one")]
    TooLarge,
    #[error("the map has more than {most} {things}\n  fix: generate a smaller one")]
    TooMany { things: &'static str, most: usize },
    #[error("the map has no rooms\n  fix: generate one that has, and export it as JSON")]
    NoRooms,
    #[error("{0} does not lie on the map's floor\n  fix: export the map again, and leave its JSON as it is")]
    Astray(String),
}

impl MapKind {
    pub fn of(document: &Document<'_>) -> Option<Self> {
        let has = |key| !document.root().key(key).steps.is_empty();
        [("rects", Self::Watabou), ("cells", Self::Donjon)].into_iter().find_map(|(key, kind)| has(key).then_some(kind))
    }

    pub fn read(self, document: &Document<'_>, edition: Ruleset) -> Result<Blueprint, LoadError> {
        let atlas = match self {
            Self::Watabou => document.decode::<watabou::Dungeon>()?.into_atlas(),
            Self::Donjon => document.decode::<donjon::Dungeon>()?.into_atlas(),
        };
        atlas
            .and_then(|atlas| atlas.into_blueprint(edition))
            .map_err(|problem| document.error_at(&[], Problem::Map(problem)))
    }
}

fn at_most(most: usize, found: usize, things: &'static str) -> Result<(), MapProblem> {
    if found <= most { Ok(()) } else { Err(MapProblem::TooMany { things, most }) }
}
