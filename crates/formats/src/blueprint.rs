use std::path::Path;

use dungeon::{Blueprint, BlueprintError, RoomId};

use crate::document::Document;
use crate::node::Place;
use crate::{LoadError, Problem};

/// Reads a blueprint, and checks that its rooms join up. Its tags and monsters are checked when it is entered.
pub fn read_blueprint(path: impl AsRef<Path>) -> Result<Blueprint, LoadError> {
    let document = Document::open(path.as_ref())?;
    let blueprint: Blueprint = document.decode()?;
    let Err(error) = blueprint.exits() else { return Ok(blueprint) };
    let place = place_of(&error, &blueprint, &document.root());
    Err(document.error_at(&place.map(|place| place.steps).unwrap_or_default(), Problem::Blueprint(error)))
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
        _ => None,
    }
}
