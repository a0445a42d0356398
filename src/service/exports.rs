//! A floor as a file: to print, as a picture, or for a virtual tabletop.

use dungeon::Floor;
use enumset::EnumSet;
use present::words::printable_json;
use present::{Audience, Part, Printout};
use rules::vocabulary;
use serde::Serialize;

use super::{Error, FloorView, find_room};

vocabulary! {
    FloorFormat as "format" {
        Html = "html" | "htm",
        Png = "png",
        Svg = "svg",
        Markdown = "md" | "markdown",
        UniversalVtt = "uvtt" | "dd2vtt" | "df2vtt",
        Foundry = "foundry",
        Json = "json",
    }
}

/// How a floor is to be written. It is checked before the floor is there.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FloorExport {
    pub format: FloorFormat,
    audience: Audience,
    parts: EnumSet<Part>,
    battle_rooms: Vec<String>,
}

impl FloorExport {
    /// With no `parts`, a printout has the usual ones. `battle_rooms` are ids or names, and add the battle maps.
    pub fn new(
        format: FloorFormat,
        for_players: bool,
        parts: EnumSet<Part>,
        battle_rooms: Vec<String>,
    ) -> Result<Self, Error> {
        if !(parts.is_empty() && battle_rooms.is_empty()) && format != FloorFormat::Html {
            return Err(Error::PartsNeedHtml);
        } else if for_players && !matches!(format, FloorFormat::Html | FloorFormat::Png | FloorFormat::Svg) {
            return Err(Error::NotForPlayers(format!("the format `{format}`")));
        } else if let Some(part) = (parts - Part::FOR_PLAYERS).iter().find(|_| for_players) {
            return Err(Error::NotForPlayers(format!("the part `{part}`")));
        }
        let mut parts = if parts.is_empty() { Part::USUAL } else { parts };
        parts.extend((!battle_rooms.is_empty()).then_some(Part::BattleMaps));
        let audience = if for_players { Audience::Players } else { Audience::GameMaster };
        Ok(Self { format, audience, parts, battle_rooms })
    }

    /// The view is what JSON holds. Given one, a printout tells of its day too.
    pub fn write(&self, floor: &Floor, view: Option<&FloorView>) -> Result<Vec<u8>, Error> {
        let &Self { format, audience, parts, ref battle_rooms } = self;
        let battle_rooms = battle_rooms.iter().map(|room| find_room(floor, room)).collect::<Result<_, _>>()?;
        let day = view.map(|view| &view.day);
        Ok(match format {
            FloorFormat::Html => present::printout(floor, &Printout { audience, parts, battle_rooms, day }).into(),
            FloorFormat::Png => export::png(floor, audience)?,
            FloorFormat::Svg => present::svg(floor, audience).into(),
            FloorFormat::Markdown => present::markdown_key(floor).into(),
            FloorFormat::UniversalVtt => json(&export::universal_vtt(floor)?),
            FloorFormat::Foundry => json(&export::foundry_scene(floor)?),
            FloorFormat::Json => json(&view),
        })
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    let text = serde_json::to_string_pretty(value).expect("every key of an export is text");
    (printable_json(&text) + "\n").into()
}
