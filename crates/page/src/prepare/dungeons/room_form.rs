//! One room of a blueprint, as a form.

use balance::{Shape, Slot};
use dungeon::{Blueprint, BlueprintRoom, BlueprintTrap, Feature, Outline, RoomSize, Severity, Tables};
use maud::{Markup, html};
use present::words::capitalized;
use rules::Ruleset;
use serde_json::json;

use super::blueprint::{BlueprintEditor, name_of};
use super::key_fields;
use crate::icons::Icon;
use crate::inputs::{self, checkbox, chips, escaped, field, input, one_of};
use crate::prepare::{Frame, revision};

pub(super) fn card(frame: &Frame, view: &BlueprintEditor) -> Markup {
    let (blueprint, number) = (&view.blueprint, view.room + 1);
    let (room, has_own_map) = (&blueprint.rooms[view.room], !blueprint.map.is_empty());
    let api = format!("{}/rooms/{}", view.api(), escaped(room.id.as_str()));
    html! {
        section #room .card {
            div.bar {
                h2 { "Room " (number) @if number == 1 && !has_own_map { ", the entrance" } }
                @if !has_own_map {
                    button type="button" data-api={ "POST " (view.api()) "/rooms" }
                        data-body=(json!({ "beyond": room.id, "revision": view.revision }))
                        data-then={ (view.link(frame, blueprint.rooms.len())) "#room-name" } { (Icon::Plus) "Add a room beyond" }
                }
                a.button.tool href=(frame.link(&format!("/prepare/author?job=room&id={}&room={number}", view.id)))
                    title="Have it rewritten" aria-label={ "Have room " (number) " rewritten" } { (Icon::Spark) }
                button.tool type="button" data-api={ "DELETE " (api) } data-body=(json!({ "revision": view.revision }))
                    data-then=(view.link(frame, view.room.saturating_sub(1))) disabled[blueprint.rooms.len() == 1]
                    data-done={ "Removed " (name_of(room)) ". Undo brings it back." }
                    title="Remove" aria-label={ "Remove room " (number) } { (Icon::Bin) }
            }
            // Its id has the room's, so that nothing typed for one room is kept for the next.
            form.stack id={ "room-form-" (escaped(room.id.as_str())) } data-api={ "PUT " (api) } data-auto {
                (revision(view.revision))
                (field("Name", html! { input #room-name name="name" value=(room.name) placeholder=(room.id) autocomplete="off"; }))
                (slot(room.encounter_slot.as_ref(), blueprint.ruleset))
                @if !has_own_map { (exits(blueprint, view.room)) }
                (looks(room, has_own_map))
                (key_fields(&room.description, &room.notes, room.treasure))
                (traps(&room.traps))
            }
        }
    }
}

fn slot(slot: Option<&Slot>, ruleset: Ruleset) -> Markup {
    let Slot { tags, roles, pinned, exact, without, shape, .. } = slot.cloned().unwrap_or_default();
    html! {
        (inputs::difficulty("Fight", "difficulty", Some("None"), slot.map(|slot| slot.difficulty), ruleset))
        div.slot.stack {
            div.fields {
                (field("Tags", html! {
                    input name="tags" data-list list="tags" value=(tags.join(", ")) placeholder="Like undead" autocomplete="off";
                }))
                (input("Must appear", "pinned").or("Like wight, 2 zombies").text(&pinned.join(", ")))
            }
            (one_of("Line-up", "fight", Some("Any"), Shape::ALL, shape, |shape| capitalized(shape)))
            details open[exact || !without.is_empty() || !roles.is_empty()] {
                summary { "Roles and limits" }
                div.stack {
                    (inputs::roles(|role| roles.contains(role)))
                    (input("Must not appear", "without").list(without))
                    label.check { input type="checkbox" name="exact" checked[exact]; "Keep to just the numbers that are named" }
                }
            }
        }
    }
}

fn exits(blueprint: &Blueprint, room: usize) -> Markup {
    let neighbours = blueprint.neighbours(room);
    let others = html! {
        @for (index, other) in blueprint.rooms.iter().enumerate().filter(|&(index, _)| index != room) {
            @let label = format!("{}. {}", index + 1, name_of(other));
            (checkbox("exits[]", other.id.as_str(), &label, neighbours.contains(&index)))
        }
    };
    chips("Leads to", others)
}

/// On a blueprint's own map, the shape and the feature say only how the room is inked, so they are not offered.
fn looks(room: &BlueprintRoom, has_own_map: bool) -> Markup {
    html! {
        div.fields hidden[has_own_map] {
            (input("Size", "size").or("To fit").choice(RoomSize::ALL, room.size.map(RoomSize::word)))
            (input("Shape", "shape").or("Any").choice(Outline::ALL, room.shape.map(Outline::word)))
            (input("Feature", "feature").or("None").choice(Feature::ALL, room.feature.map(Feature::word)))
        }
    }
}

/// A row for each, and one to add another.
fn traps(traps: &[BlueprintTrap]) -> Markup {
    let kinds: Vec<&str> = Tables::built_in().traps.iter().map(|kind| kind.name.as_str()).collect();
    let rows = traps.iter().map(Some).chain([None]).take(Blueprint::MAX_TRAPS_IN_A_ROOM);
    html! {
        @for (place, trap) in rows.enumerate() {
            @let kind = trap.map(|trap| trap.name.as_str());
            @let severity = trap.map(|trap| trap.severity).unwrap_or_default();
            // The rows shift when one goes, so each is drawn afresh.
            div.fields id={ "trap-" (place) "-of-" (traps.len()) } {
                (input("Trap", &format!("traps.{place}.name")).or("None").choice(&kinds, kind))
                (input("Severity", &format!("traps.{place}.severity")).choice(Severity::ALL, Some(severity.word())))
            }
        }
    }
}
