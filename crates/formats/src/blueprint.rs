//! Blueprint files, in and out.

use std::path::Path;

use dungeon::{Blueprint, BlueprintError, MapError, RoomId};
use rules::Ruleset;

use crate::document::Document;
use crate::map::MapKind;
use crate::node::Place;
use crate::syntax::Syntax;
use crate::{LoadError, Problem};

/// Reads a blueprint, or a Watabou or donjon map as one, and checks that its rooms join up. Its tags and monsters are
/// checked when it is entered.
///
/// One that names no ruleset is of the edition that is given.
pub fn read_blueprint(path: impl AsRef<Path>, ruleset: Ruleset) -> Result<Blueprint, LoadError> {
    blueprint_in(&Document::open(path.as_ref())?, ruleset)
}

pub(crate) fn blueprint_in(document: &Document<'_>, ruleset: Ruleset) -> Result<Blueprint, LoadError> {
    let kind = MapKind::of(document);
    let blueprint = match kind {
        Some(kind) => kind.read(document, ruleset.edition())?,
        None if document.root().node.has("ruleset") => document.decode()?,
        None => Blueprint { ruleset: ruleset.edition(), ..document.decode()? },
    };
    let Err(error) = blueprint.exits() else { return Ok(blueprint) };
    let place = place_of(&error, &blueprint, &document.root()).filter(|_| kind.is_none());
    Err(document.error_at(&place.map(|place| place.steps).unwrap_or_default(), Problem::Blueprint(error)))
}

/// A blueprint as the contents of a file, in the format that the file's name says.
pub fn blueprint_text(blueprint: &Blueprint, path: &Path) -> Result<String, LoadError> {
    let unknown = || LoadError { file: path.to_owned(), line: None, problem: Box::new(Problem::UnknownFormat) };
    let text = match Syntax::of(path).ok_or_else(unknown)? {
        Syntax::Json => serde_json::to_string_pretty(blueprint).ok().map(|text| text + "\n"),
        Syntax::Yaml => serde_saphyr::to_string(blueprint).ok(),
        Syntax::Toml => toml::to_string_pretty(blueprint).ok(),
    };
    Ok(text.expect("a blueprint holds only text, numbers, lists and tables"))
}

fn place_of<'a>(error: &BlueprintError, blueprint: &Blueprint, root: &Place<'a>) -> Option<Place<'a>> {
    let mut rooms = root.key("rooms").items().into_iter();
    let called = |id: &RoomId| {
        let id = id.clone();
        rooms
            .clone()
            .zip(&blueprint.rooms)
            .filter(move |(_, room)| room.id.matches(id.as_str()))
            .map(|(place, _)| place)
    };
    match error {
        BlueprintError::NoName => Some(root.key("name")),
        BlueprintError::DuplicateId(id) => Some(called(id).nth(1)?.key("id")),
        BlueprintError::ExitToNowhere { room, exit } => Some(called(room).next()?.key("exits").text(&exit.name)),
        BlueprintError::Unreachable { room, .. } => called(room).next(),
        BlueprintError::NoId(number) => rooms.nth(number - 1),
        BlueprintError::Map(MapError::Room { room, .. }) => called(room).next(),
        BlueprintError::Map(MapError::Symbol { row, .. } | MapError::Ragged(row) | MapError::Open(row)) => {
            root.key("map").items().into_iter().nth(*row)
        }
        BlueprintError::Map(_) => Some(root.key("map")),
        _ => None,
    }
}
