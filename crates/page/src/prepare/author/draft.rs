//! What the author has written, to look over before it is saved.

use dungeon::{Blueprint, BlueprintRoom, Floor};
use maud::{Markup, html};
use present::Sheet;
use present::words::{counted, joined};
use rules::{Monster, Ruleset};

use crate::prepare::dungeons::map;
use crate::prepare::figures::rating;
use crate::sheet::sheet;

#[derive(Debug, Clone)]
pub struct MonsterDraft<'a> {
    pub monster: &'a Monster,
    pub summary: Vec<String>,
    pub may_save: bool,
    /// Each field's name and value.
    pub from_model: Vec<(&'a str, &'a str)>,
    pub not_accepted: &'a [String],
}

/// With `only`, that one room has been rewritten.
pub fn blueprint_draft(blueprint: &Blueprint, floor: &Floor, only: Option<usize>) -> Markup {
    let shown = blueprint.rooms.iter().enumerate().filter(|&(index, _)| only.is_none_or(|only| only == index));
    let rooms = html! { @for (index, own) in shown { (room(floor, index, contents(own, blueprint.ruleset))) } };
    let news = match only {
        Some(_) => "The room passes every check. Once it is saved, Undo brings the earlier one back.",
        None => "Its rooms join up, and every fight can be filled. Save it to edit it, or to lock it for the party.",
    };
    html! { (verdict(&blueprint.name, &[news.to_owned()], true)) (plan(floor, only, rooms)) }
}

pub fn descriptions_draft(floor: &Floor) -> Markup {
    let rooms = html! { @for index in 0..floor.rooms.len() { (room(floor, index, html! {})) } };
    let news = "Every room has its words. Once they are saved, Undo brings the earlier ones back.";
    html! { (verdict(&floor.name, &[news.to_owned()], true)) (plan(floor, None, rooms)) }
}

pub fn monster_draft(draft: &MonsterDraft<'_>) -> Markup {
    let MonsterDraft { monster, summary, may_save, from_model, not_accepted } = draft;
    html! {
        (verdict(monster.name(), summary, *may_save))
        div.spread {
            section.card aria-label="As it will be played" { (sheet(&Sheet::of_monster(monster))) }
            section #provenance .card {
                h2 { "From the model" }
                @if !from_model.is_empty() {
                    table.ledger { @for (field, value) in from_model { tr { th scope="row" { (field) } td { (value) } } } }
                }
                p.muted { "Everything else, and its damage per round, is Undercroft's own reading or arithmetic." }
                @if !not_accepted.is_empty() {
                    h2 { "Not accepted" }
                    ul { @for reason in *not_accepted { li { (reason.replace('`', "")) "." } } }
                }
            }
        }
    }
}

fn verdict(name: &str, lines: &[String], may_save: bool) -> Markup {
    html! {
        section #passed .card.bar {
            div.grow { h2 tabindex="-1" { (name) } @for line in lines { p { (line) } } }
            @if may_save { button #keep .primary type="button" { "Save" } }
        }
    }
}

fn plan(floor: &Floor, chosen: Option<usize>, rooms: Markup) -> Markup {
    html! {
        div.spread.dungeon {
            div.drawing { (map(floor, chosen, |room| format!("#room-{}", room + 1))) }
            section.card.rooms aria-label="Rooms" {
                @if chosen.is_none() && !floor.description.is_empty() { p.story { (floor.description) } }
                (rooms)
            }
        }
    }
}

fn room(floor: &Floor, index: usize, contents: Markup) -> Markup {
    let room = &floor.rooms[index];
    html! {
        article.room id={ "room-" (index + 1) } {
            div.bar { span.room-number { (index + 1) } h3 { (room.name) } }
            p { (room.description) }
            (contents)
        }
    }
}

fn contents(BlueprintRoom { encounter_slot, treasure, traps, .. }: &BlueprintRoom, ruleset: Ruleset) -> Markup {
    let gold = (treasure.gold > 0).then(|| format!("{} gold", treasure.gold));
    let potions = (treasure.potions > 0).then(|| counted(treasure.potions, "potion"));
    let things = gold.into_iter().chain(potions).chain(traps.iter().map(|trap| format!("Trap: {}", trap.name)));
    let things = joined(things, " · ");
    html! {
        @if let Some(slot) = encounter_slot {
            @let roles = slot.roles.iter().map(|role| role.word());
            p { (rating(slot.difficulty, ruleset)) " " (joined(slot.tags.iter().map(String::as_str).chain(roles), ", ")) }
        }
        @if !things.is_empty() { small { (things) } }
    }
}
