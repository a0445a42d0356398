//! The blueprint editor: the map, the list of rooms, and one room's form. Every change is saved as it is made.

use dungeon::{Blueprint, BlueprintRoom, Floor};
use maud::{Markup, html};
use present::words::capitalized;
use serde_json::json;

use super::{SCRIPT, deleter, map, room_form, undoer};
use crate::icons::Icon;
use crate::inputs::field;
use crate::prepare::figures::rating;
use crate::prepare::{Frame, Section, cause_and_fix, revision};

#[derive(Debug, Clone, PartialEq)]
pub struct BlueprintEditor {
    pub id: i64,
    pub revision: u64,
    pub may_undo: bool,
    pub blueprint: Blueprint,
    /// Its map, or why it cannot be drawn.
    pub floor: Result<Floor, String>,
    /// The index of the room that is being edited.
    pub room: usize,
    /// The id of the campaign's dungeon of the same name.
    pub locked: Option<i64>,
    /// Those of the bestiary.
    pub tags: Vec<String>,
}

impl BlueprintEditor {
    pub(super) fn api(&self) -> String {
        format!("/api/blueprints/{}", self.id)
    }

    /// The editor, open at the room with this index.
    pub(super) fn link(&self, frame: &Frame, room: usize) -> String {
        frame.link(&format!("/prepare/blueprints/{}?room={}", self.id, room + 1))
    }
}

pub fn blueprint_editor(frame: &Frame, view: &BlueprintEditor) -> Markup {
    let (api, blueprint) = (view.api(), &view.blueprint);
    let content = html! {
        h1.unseen { (blueprint.name) }
        div.bar.dungeon-bar {
            form #blueprint-title .grow data-api={ "PUT " (api) "/title" } data-auto {
                (revision(view.revision))
                div.field { input.title name="name" value=(blueprint.name) aria-label="Blueprint's name" autocomplete="off"; }
                textarea.story name="description" rows="1" aria-label="Its story" placeholder="Its story" { (blueprint.description) }
            }
            (locker(frame, view))
            (undoer(&api, view.revision, view.may_undo, &view.link(frame, view.room)))
            a.button.tool href={ (api) "/file" } download title="Download as YAML" aria-label="Download as YAML" { (Icon::Download) }
            (deleter(&api, &blueprint.name, Some(&frame.link("/prepare/dungeons"))))
        }
        div #blueprint .spread.dungeon {
            div.drawing {
                @match &view.floor {
                    Ok(floor) => (map(floor, Some(view.room), |room| view.link(frame, room))),
                    Err(reason) => {
                        @let (cause, fix) = cause_and_fix(reason);
                        p.notice { (capitalized(cause)) ". " (fix) }
                    }
                }
                div.bar {
                    @let (about, deed) = match blueprint.map.is_empty() {
                        true => ("The map follows the exits, and is the one that will be locked.", "Another layout"),
                        false => ("It has its own map. Redraw it to add rooms or change exits.", "Redraw"),
                    };
                    small.grow { (about) }
                    button type="button" data-api={ "POST " (api) "/layout" } data-body=(json!({ "revision": view.revision })) {
                        (Icon::Die) (deed)
                    }
                }
            }
            div.stack {
                (tagger(frame, view))
                nav.room-list aria-label="Rooms" {
                    @for (index, room) in blueprint.rooms.iter().enumerate() {
                        a href=(view.link(frame, index)) aria-current=[(index == view.room).then_some("true")] {
                            span.room-number { (index + 1) } " " span { (name_of(room)) }
                            @if let Some(slot) = &room.encounter_slot {
                                " " (rating(slot.difficulty, blueprint.ruleset))
                            }
                        }
                    }
                }
                (room_form::card(frame, view))
            }
        }
    };
    frame.around(Section::Dungeons, &blueprint.name, SCRIPT, content)
}

/// An imported map's fights have no tags, and so could hold anything.
fn tagger(frame: &Frame, view: &BlueprintEditor) -> Markup {
    html! {
        form #tagger .fields data-api={ "PUT " (view.api()) "/tags" } data-then=(view.link(frame, view.room))
            data-done="Every fight has those tags now." {
            (revision(view.revision))
            (field("Tags for every fight", html! {
                input name="tags" data-list list="tags" placeholder="Like undead" autocomplete="off" required;
            }))
            button { "Tag them all" }
            datalist #tags { @for tag in &view.tags { option value=(tag) {} } }
        }
    }
}

fn locker(frame: &Frame, view: &BlueprintEditor) -> Markup {
    html! {
        @if let Some((id, name)) = frame.campaigns.iter().find(|&&(id, _)| Some(id) == frame.campaign) {
            button #lock .primary type="button" data-api={ "POST " (view.api()) "/lock" } data-then="/prepare/dungeons/{id}"
                data-body=(json!({ "campaign": id, "revision": view.revision }))
                data-done=[view.locked.map(|_| "Locked again. If it took the earlier one's place, Undo brings that back.")] {
                (Icon::Lock) @if view.locked.is_some() { "Lock again for " } @else { "Lock for " } (name)
            }
            @if let Some(locked) = view.locked { a.button href={ "/prepare/dungeons/" (locked) } { "See it locked" } }
        } @else {
            a.button.primary href="/prepare" { (Icon::People) "Make a party, to lock it" }
        }
    }
}

pub(super) fn name_of(room: &BlueprintRoom) -> &str {
    if room.name.trim().is_empty() { room.id.as_str() } else { &room.name }
}
