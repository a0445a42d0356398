//! Printing a locked dungeon, and taking it out as a file.

use dungeon::Floor;
use maud::{Markup, html};
use present::Part;

use crate::icons::Icon;
use crate::inputs::{checkbox, chips, radio};

/// Each file's query, its name, and what it is for.
const FILES: [(&str, &str, &str); 7] = [
    ("png", "Map, PNG", "With the key"),
    ("png&players=true", "Players' map, PNG", "With no secrets"),
    ("svg", "Map, SVG", "With the key"),
    ("svg&players=true", "Players' map, SVG", "With no secrets"),
    ("uvtt", "Universal VTT", "Picture, walls and doors"),
    ("foundry", "Foundry scene", "With hidden tokens"),
    ("md", "Key, Markdown", "For your notes"),
];

/// `address` is that of the dungeon's file, with no query.
pub(super) fn choices(address: &str, floor: &Floor) -> Markup {
    let parts = html! {
        @for &part in Part::ALL.iter().filter(|&&part| part != Part::Table || floor.encounter_table.is_some()) {
            span.secret[!Part::FOR_PLAYERS.contains(part)] {
                (checkbox("parts[]", part.word(), title(part), Part::USUAL.contains(part)))
            }
        }
    };
    let rooms = html! {
        @for (room, number) in floor.rooms.iter().zip(1..) {
            (checkbox("battle_rooms[]", &room.id, &format!("{number}. {}", room.name), room.stock.is_some()))
        }
    };
    html! {
        form #printing .stack action=(address) {
            (chips("For", html! {
                (radio("players", "", "The game master", true))
                (radio("players", "true", "The players", false))
            }))
            (chips("Pages", parts))
            div.battle-rooms { (chips("Rooms to print at one inch to the square", rooms)) }
            div.bar {
                button.primary { (Icon::Printer) "Print these" }
                small { "For a file, choose Save as PDF." }
            }
        }
        h3 { "Download" }
        ul.downloads {
            @for (query, name, purpose) in FILES {
                li { a.button href={ (address) "?format=" (query) } download { (Icon::Download) span { (name) small { (purpose) } } } }
            }
        }
    }
}

const fn title(part: Part) -> &'static str {
    match part {
        Part::Map => "Map",
        Part::Key => "Key",
        Part::Table => "Encounter table",
        Part::StatBlocks => "Stat blocks",
        Part::Procedure => "Monsters' procedure",
        Part::BattleMaps => "Battle maps",
    }
}
