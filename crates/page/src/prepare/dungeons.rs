//! Dungeons: making one quickly, the lists of them and of blueprints, and what their screens share.

mod blueprint;
mod day;
mod files;
mod locked;
mod quick;
mod room_form;

use dungeon::{Blueprint, Floor};
use maud::{Markup, html};
use present::words::{capitalized, counted};
use serde_json::json;

pub use self::blueprint::{BlueprintEditor, blueprint_editor};
pub use self::day::day;
pub use self::locked::{Company, LockedView, RoomFight, locked_dungeon, rooms_to_fill};
pub use self::quick::QuickChoices;
use super::{Frame, Section};
use crate::icons::Icon;
use crate::inputs::{field, input};
use crate::map::THEMED;

const SCRIPT: Option<&str> = Some("dungeons.js");

#[derive(Debug, Clone, PartialEq)]
pub struct DungeonsView {
    pub quick: QuickChoices,
    /// The campaign's.
    pub dungeons: Vec<LockedView>,
    /// The stored ones, with their ids.
    pub blueprints: Vec<(i64, Blueprint)>,
}

pub fn dungeons(frame: &Frame, view: &DungeonsView) -> Markup {
    let content = html! {
        h1 { "Dungeons" }
        div.spread {
            (quick::form(frame, &view.quick))
            div.stack {
                @if !view.dungeons.is_empty() { (locked_list(&view.dungeons)) }
                (blueprint_list(frame, &view.blueprints))
                (campaign_file(frame))
            }
        }
    };
    frame.around(Section::Dungeons, "Dungeons", SCRIPT, content)
}

fn locked_list(dungeons: &[LockedView]) -> Markup {
    html! {
        section #locked-list .card {
            h2 { "Ready to play" }
            ul.shelf {
                @for LockedView { id, floor, visited, cleared, .. } in dungeons {
                    @let fights = floor.rooms.iter().filter(|room| room.stock.is_some()).count();
                    li id={ "dungeon-" (id) } {
                        a href={ "/prepare/dungeons/" (id) } {
                            strong { (floor.name) }
                            small {
                                (extent(floor.rooms.len(), fights))
                                @if let Some(theme) = &floor.theme { " · " (capitalized(theme)) }
                                @if *cleared { " · Cleared" } @else if !visited.is_empty() { " · Begun" }
                            }
                        }
                        (deleter(&format!("/api/dungeons/{id}"), &floor.name, None))
                    }
                }
            }
        }
    }
}

fn blueprint_list(frame: &Frame, stored: &[(i64, Blueprint)]) -> Markup {
    let editor = frame.link("/prepare/blueprints/{id}");
    let about = |blueprint: &Blueprint| {
        extent(blueprint.rooms.len(), blueprint.rooms.iter().filter(|room| room.encounter_slot.is_some()).count())
    };
    html! {
        section #blueprint-list .card {
            div.bar {
                h2 { "Blueprints" }
                button type="button" data-api="POST /api/blueprints" data-then=(editor)
                    data-body=(json!({ "ruleset": frame.ruleset })) { (Icon::Plus) "New blueprint" }
            }
            p.muted {
                "A blueprint says what each room is for, and serves any party. Draw your own, "
                a href=(frame.link("/prepare/author")) { "have one written" } ", or "
                a href=(frame.link("/prepare/import")) { "import a Watabou or donjon map" } "."
            }
            ul.shelf {
                @for (id, blueprint) in stored {
                    li id={ "blueprint-" (id) } {
                        a href=(frame.link(&format!("/prepare/blueprints/{id}"))) {
                            strong { (blueprint.name) } small { (about(blueprint)) }
                        }
                        (deleter(&format!("/api/blueprints/{id}"), &blueprint.name, None))
                    }
                }
                @for blueprint in Blueprint::built_in() {
                    li {
                        div { strong { (blueprint.name) } small { (about(blueprint)) " · Built in" } }
                        button.quiet type="button" data-api="POST /api/blueprints" data-then=(editor)
                            data-body=(json!({ "copy": blueprint.name, "ruleset": frame.ruleset })) {
                            (Icon::Copy) "Copy" span.unseen { " " (blueprint.name) }
                        }
                    }
                }
            }
        }
    }
}

fn campaign_file(frame: &Frame) -> Markup {
    html! {
        section #campaign-file .card {
            div.bar {
                h2 { "Another machine" }
                @if let Some(id) = frame.campaign {
                    a.button href={ "/api/campaigns/" (id) "/file" } download { (Icon::Download) "Download campaign" }
                }
            }
            p.muted { "One file holds a campaign's party, game and dungeons, your blueprints, and the homebrew in them." }
            form #import-campaign .stack {
                (field("Campaign file", html! { input type="file" name="file" accept=".json" required; }))
                div.fields {
                    (input("Import as", "name").or("Its own name").text(""))
                    button { "Import" }
                }
            }
        }
    }
}

fn extent(rooms: usize, fights: usize) -> String {
    format!("{}, {}", counted(rooms, "room"), counted(fights, "fight"))
}

/// With `then`, it goes there afterwards.
fn deleter(address: &str, name: &str, then: Option<&str>) -> Markup {
    html! {
        button.tool type="button" data-api={ "DELETE " (address) } data-then=[then] aria-label={ "Delete " (name) }
            title="Delete" { (Icon::Bin) }
    }
}

/// The page is loaded afresh afterwards, so that its fields show what is stored and not what was typed.
fn undoer(address: &str, revision: u64, may_undo: bool, page: &str) -> Markup {
    html! {
        button type="button" data-api={ "POST " (address) "/undo" } data-body=(json!({ "revision": revision }))
            data-then=(page) disabled[!may_undo] { (Icon::Undo) "Undo" }
    }
}

/// The game master's map, with a link on each room. The list of rooms has the same links, for the keyboard.
pub(super) fn map(floor: &Floor, chosen: Option<usize>, link: impl Fn(usize) -> String) -> Markup {
    let (area, drawing) = present::inline_map(floor, &THEMED);
    html! {
        svg.plan viewBox={ (area.x) " " (area.y) " " (area.width) " " (area.height) } aria-hidden="true" data-plain {
            (drawing)
            @for (index, room) in floor.rooms.iter().enumerate() {
                @let at = room.bounds;
                a.chosen[chosen == Some(index)] href=(link(index)) tabindex="-1" {
                    title { (room.name) }
                    rect x=(at.x) y=(at.y) width=(at.width) height=(at.height) rx=".3" {}
                }
            }
        }
    }
}

/// The fields of a room that a blueprint and a locked dungeon both have, but for its name.
fn key_fields(description: &str, notes: &[String], treasure: dungeon::Treasure) -> Markup {
    html! {
        (field("What the players are told", html! { textarea name="description" rows="2" { (description) } }))
        (field("Notes for you alone", html! { textarea name="notes" rows="2" { (notes.join("\n")) } }))
        div.fields {
            (input("Gold", "gold").number(Some(treasure.gold)))
            (input("Potions of healing", "potions").number(Some(treasure.potions)))
        }
    }
}
