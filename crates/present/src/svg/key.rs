//! The words beside and below the map.

use dungeon::{Floor, Room};
use maud::{Markup, html};

use super::{PARCHMENT, SCALE_NOTE, marks_used};
use crate::key::{Topic, door_notes, facts};
use crate::words::printable;

const LINE: i32 = 17;
const COLUMN_WIDTH: i32 = 400;
const LETTERS_A_LINE: usize = 54;
/// A longer key goes on in another column, unless the map is taller still.
const COLUMN_HEIGHT: i32 = 1_200;
const LEGEND_ENTRY_WIDTH: i32 = 140;
pub(super) const LEAST_LEGEND_WIDTH: i32 = 4 * LEGEND_ENTRY_WIDTH;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Heading,
    Description,
    Danger,
    Plain,
}

/// The key to the rooms, with its width and height.
pub(super) fn key(floor: &Floor, map_height: i32) -> (Markup, i32, i32) {
    let rooms = (0..floor.rooms.len()).map(|index| room_entry(floor, index));
    let (mut x, mut y, mut height) = (0, 0, 0);
    let mut lines = Vec::new();
    for entry in rooms.chain(table_entry(floor)) {
        if y > map_height.max(COLUMN_HEIGHT) {
            (x, y) = (x + COLUMN_WIDTH, 0);
        }
        for (style, text) in entry {
            for line in textwrap::wrap(&printable(&text), LETTERS_A_LINE) {
                y += LINE;
                lines.push((x, y, style, line.into_owned()));
            }
        }
        y += LINE / 2;
        height = height.max(y);
    }
    let markup = html! {
        g font-size="13" {
            @for (x, y, style, line) in lines {
                @match style {
                    Style::Heading => text x=(x) y=(y) font-weight="bold" { (line) },
                    Style::Description => text x=(x) y=(y) font-style="italic" fill=(PARCHMENT.faded) { (line) },
                    Style::Danger => text x=(x) y=(y) fill=(PARCHMENT.red) { (line) },
                    Style::Plain => text x=(x) y=(y) { (line) },
                }
            }
        }
    };
    (markup, x + COLUMN_WIDTH, height)
}

fn room_entry(floor: &Floor, index: usize) -> Vec<(Style, String)> {
    let Room { name, description, .. } = &floor.rooms[index];
    let mut entry = vec![(Style::Heading, format!("{}. {name}", index + 1)), (Style::Description, description.clone())];
    // The map beside it shows the ways.
    let facts = facts(floor, index).into_iter().filter(|(topic, _)| !matches!(topic, Topic::Exits | Topic::Noise));
    entry.extend(facts.map(|(topic, text)| (if topic.is_danger() { Style::Danger } else { Style::Plain }, text)));
    entry.retain(|(_, text)| !text.is_empty());
    entry
}

fn table_entry(floor: &Floor) -> Option<Vec<(Style, String)>> {
    let table = floor.encounter_table.as_ref()?;
    Some(
        std::iter::once((Style::Heading, "Encounter table".to_owned()))
            .chain(table.lines().map(|line| (Style::Plain, line)))
            .collect(),
    )
}

/// The marks that this floor uses, with their height when they are set in rows of a width.
pub(super) fn legend(floor: &Floor, width: i32) -> (Markup, i32) {
    const ROW: i32 = 28;
    let used = marks_used(floor);
    let columns = width / LEGEND_ENTRY_WIDTH;
    let bottom = (used.len() as i32 + columns - 1) / columns * ROW + LINE;
    let markup = html! {
        g font-size="12" {
            @for (mark, index) in used.iter().zip(0..) {
                g transform={ "translate(" (index % columns * LEGEND_ENTRY_WIDTH) " " (index / columns * ROW) ")" } {
                    g transform="scale(20)" { (mark.at(0.5, 0.5, 0)) }
                    text x="28" y="14" { (mark.meaning()) }
                }
            }
            text y=(bottom) fill=(PARCHMENT.faded) { (SCALE_NOTE) }
            text y=(bottom + LINE) fill=(PARCHMENT.faded) { (door_notes(floor).join(" ")) }
        }
    };
    (markup, bottom + LINE)
}
