//! The key and the encounter table.

use dungeon::{Floor, Stock};
use maud::{Markup, html};

use crate::key::{Cast, Topic, facts, size, table_rows};
use crate::words::printable;

pub(super) fn key(floor: &Floor, cast: &Cast<'_>) -> Markup {
    html! {
        section #key {
            h2 { "Key" }
            @for line in floor.description.lines().skip(1) { p.preface { (printable(line)) } }
            div.columns {
                @for (index, room) in floor.rooms.iter().enumerate() {
                    article.room {
                        h3 { span.number { (index + 1) } " " span.name { (printable(&room.name)) } " " small { (size(room)) } }
                        @if !room.description.is_empty() { p.story { (printable(&room.description)) } }
                        @for (topic, text) in facts(floor, index) {
                            p.danger[topic.is_danger()].aside[matches!(topic, Topic::Exits | Topic::Noise)] {
                                b { (topic.label()) } " " (printable(&text))
                            }
                            @if let (Topic::Monsters, Some(stock)) = (topic, &room.stock) { (tally(stock, cast)) }
                        }
                    }
                }
            }
        }
    }
}

/// A line for each kind of monster, with a box for each one's hit points.
fn tally(stock: &Stock, cast: &Cast<'_>) -> Markup {
    html! {
        @for group in &stock.roster().groups {
            @let creature = &group.monster.creature;
            p.tally {
                span.token { (cast.letters(&group.monster)) }
                span.armor { "AC " (creature.standing_armor_class()) }
                span.boxes { @for _ in 0..group.count { span { (creature.hit_points) } } }
            }
        }
    }
}

pub(super) fn table(floor: &Floor) -> Markup {
    html! {
        @if let Some((die, rows)) = floor.encounter_table.as_ref().map(table_rows) {
            section #table {
                h2 { "Encounter table" }
                table { @for (faces, row) in rows { tr { th scope="row" { (faces) } td { (printable(&row)) } } } }
                p.aside {
                    @if die.starts_with('d') { "Roll a " (die) " for each stocked room" } @else { "Roll this for each stocked room" }
                    " when the floor restocks. The key has the first rolls."
                }
            }
        }
    }
}
