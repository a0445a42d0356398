//! The characters that an import would bring.

use std::collections::BTreeMap;

use maud::{Markup, html};
use present::Sheet;
use present::words::capitalized;
use rules::{Hero, Vitals, base_and_variant};

use super::preview::side_by_side;
use crate::inputs::field;
use crate::prepare::Frame;

/// Where a player keeps a character, and how they get it out.
pub(crate) const CHARACTER_SOURCES: &[(&str, &str)] = &[
    (
        "D&D Beyond",
        "Make the character public, and note the number in its address. Open character-service.dndbeyond.com/character/v5/character/NUMBER, and save that page.",
    ),
    ("Foundry VTT", "Right-click the character in the sidebar, and choose Export Data."),
    ("Improved Initiative", "In Settings, under Account, export your local data."),
];

#[derive(Debug, Clone, Copy)]
pub struct Newcomer<'a> {
    pub hero: &'a Hero,
    /// It takes the place of a hero of its name.
    pub replaces: bool,
    /// The names on its sheet, under their headings.
    pub listing: &'a [(&'static str, Vec<String>)],
    /// What had to be assumed or changed.
    pub notes: &'a [String],
}

/// A name that no campaign has starts a new one.
pub(super) fn campaign_field(frame: &Frame) -> Markup {
    let present = frame.campaigns.iter().find(|(id, _)| Some(*id) == frame.campaign);
    html! {
        (field("Add characters to the campaign", html! {
            input #joining list="campaigns-to-join" autocomplete="off" value=(present.map_or("My campaign", |(_, name)| name));
        }))
        datalist #campaigns-to-join { @for (_, name) in &frame.campaigns { option value=(name) {} } }
    }
}

pub(super) fn newcomer(newcomer: &Newcomer<'_>, is_open: bool) -> Markup {
    let Newcomer { hero, replaces, .. } = *newcomer;
    let (name, creature) = (hero.name(), &hero.creature);
    html! {
        input type="checkbox" value=(name) aria-label={ "Import " (name) } checked;
        details open[is_open] {
            summary {
                strong { (name) }
                span.muted { (capitalized(hero.title())) " · AC " (hero.listed_armor_class()) " · " (creature.hit_points) " HP" }
                span.badges {
                    @if !newcomer.notes.is_empty() { span.doubt { (newcomer.notes.len()) " to check" } }
                    @if !creature.unmodelled.is_empty() { span.gap { (creature.unmodelled.len()) " not played" } }
                    @if replaces { span { "Replaces " (name) } }
                }
            }
            (side_by_side(Some(original(newcomer)), &Sheet::of_hero(hero, &Vitals::fresh(creature))))
        }
    }
}

/// The names on the sheet, with those marked that the engine does not play in full.
fn original(Newcomer { hero, listing, notes, .. }: &Newcomer<'_>) -> Markup {
    let gaps = &hero.creature.unmodelled;
    let is_gap = |name: &str| gaps.iter().any(|gap| gap == name || base_and_variant(gap).0 == name);
    html! {
        p.heading { (hero.name()) }
        @for (heading, names) in *listing {
            p {
                b { (heading) } " "
                @for (place, name) in names.iter().enumerate() {
                    @if place > 0 { ", " }
                    @if is_gap(name) { mark data-marked="gap" { (name) } } @else { (name) }
                }
            }
        }
        @if !gaps.is_empty() {
            p.remark.gap {
                strong { "Not played: " }
                "what is marked, or part of it. Whatever takes an action or has a counter gets a button at the table."
            }
        }
        @for note in *notes { p.remark.doubt { strong { "Check: " } (note) } }
    }
}

/// What a forecast left out of each imported hero's sheet.
pub(in crate::prepare) fn left_out(by_hero: &BTreeMap<String, Vec<String>>) -> Markup {
    html! { @for (hero, abilities) in by_hero { p.muted { "Not played for " (hero) ": " (abilities.join(", ")) "." } } }
}
