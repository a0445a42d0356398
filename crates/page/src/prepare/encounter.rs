//! The encounter builder. Its script holds the roster, and asks for [`encounter_parts`] after each change.

mod histogram;
mod outlook;
mod ratings;
mod replay;

use std::collections::{BTreeMap, BTreeSet};

use balance::{Difficulty, Forecast, Losses, Profile, Rated, Rating, RosterGroup, Shape, Tuning};
use combat::Grade;
use maud::{Markup, html};
use present::words::{capitalized, counted, tenths};

pub use self::replay::replay;
use super::{Frame, Section, cause_and_fix, needs_a_party, untitled_dialog};
use crate::icons::Icon;
use crate::inputs::{checkbox, chips, difficulty, escaped, input, one_of, roles};

#[derive(Debug, Clone, Copy)]
pub struct EncounterPage<'a> {
    pub profile: &'a Profile,
    /// The campaign's.
    pub grade: Grade,
    pub tags: &'a BTreeSet<&'a str>,
}

/// A roster, and how it has gone against a party.
#[derive(Debug, Clone, Copy)]
pub struct Appraisal<'a> {
    pub rated: &'a Rated,
    pub forecast: &'a Forecast,
    /// By forecast.
    pub rating: Rating,
    pub losses: &'a Losses,
    pub disagreement: Option<&'a str>,
    /// Why a roster that was built does not fit, and a fix.
    pub obstacle: Option<&'a str>,
    pub profile: &'a Profile,
    pub tuning: &'a Tuning,
    pub stand_ins: bool,
    /// By the imported hero's name.
    pub left_out: &'a BTreeMap<String, Vec<String>>,
}

pub fn encounter(frame: &Frame, page: Option<EncounterPage<'_>>) -> Markup {
    let Some(page) = page else {
        let content = needs_a_party("An encounter is built for a party, and forecast by playing it.");
        return frame.around(Section::Encounter, "Encounter", None, content);
    };
    let content = html! {
        div.bar {
            h1 { "Encounter" }
            a href=(frame.link("/prepare")) {
                "For a party of " (page.profile.party_size) " at level " (tenths(page.profile.apl))
            }
        }
        div #builder .spread data-own {
            div.stack { (request(&page)) (monsters()) }
            section.card aria-label="Forecast" {
                div #outlook .stack aria-busy="true" {}
                (premises(page.grade))
            }
            div #glance role="status" aria-busy="true" {}
            (untitled_dialog("viewer", "A closer look", html! { div #viewed {} }))
        }
    };
    frame.around(Section::Encounter, "Encounter", Some("encounter.js"), content)
}

/// By the ids of their places.
pub fn encounter_parts(appraisal: &Appraisal<'_>) -> [(&'static str, Markup); 3] {
    [
        ("roster-place", roster(appraisal)),
        ("outlook", outlook::outlook(appraisal)),
        ("glance", outlook::glance(appraisal)),
    ]
}

fn request(page: &EncounterPage<'_>) -> Markup {
    let tags = html! {
        @for tag in page.tags { (checkbox("tags[]", tag, &capitalized(tag), false)) }
        select #add-tag aria-label="Add a tag" {
            option value="" { "Add a tag" }
            @for tag in page.tags { option value=(tag) { (capitalized(tag)) } }
        }
    };
    html! {
        form #request .card aria-label="What to build" {
            (difficulty("Difficulty", "difficulty", None, Some(Difficulty::default()), page.profile.ruleset))
            (one_of("Shape", "shape", Some("Any"), Shape::ALL, None, |shape| capitalized(shape)))
            (roles(|_| false))
            div #tags { (chips("Tags", tags)) }
        }
    }
}

fn monsters() -> Markup {
    html! {
        section.card {
            div.bar {
                h2 { "Monsters" }
                button #step-back .quiet disabled { (Icon::Undo) "Undo" }
                button #clear .quiet { "Clear" }
                button #roll .primary { (Icon::Die) "Roll again" }
            }
            div #roster-place .stack data-plain aria-busy="true" {}
            form #add .stack role="search" {
                (input("Add by hand", "words").or("Search, or type a list like wight, 5 skeletons").text(""))
                ul #suggestions {}
            }
            div #uses .bar {
                button #play { (Icon::Play) "Play it now" }
                button #save-here .primary hidden { (Icon::Door) "Save to this room" }
                button #save { (Icon::Stairs) "Save to a room" }
            }
            small { "It is played with a copy of the party, so nothing in it touches the campaign." }
        }
    }
}

fn premises(grade: Grade) -> Markup {
    html! {
        form #premises .fields {
            (input("The heroes play as", "grade").choice(Grade::ALL, Some(grade.word())))
            label.check { input type="checkbox" name="alerted"; "Monsters are alerted" }
            label.check { input type="checkbox" name="current"; "With wounds from play" }
        }
        small { "A forecast describes our autopilot playing the heroes in a plain room, not the people at your table." }
    }
}

fn roster(Appraisal { rated, obstacle, .. }: &Appraisal<'_>) -> Markup {
    html! {
        ul.groups { @for own in &rated.roster.groups { (group(own)) } }
        p.muted {
            (counted(rated.roster.headcount(), "monster")) ": " (rated.total.hp) " HP, " (tenths(rated.total.dpr))
            " DPR, " (rated.xp.raw) " XP"
        }
        @if let Some((cause, fix)) = obstacle.map(cause_and_fix) {
            p #obstacle .notice { "This is the nearest there is, and does not fit: " (cause) ". " (fix) }
        }
    }
}

fn group(RosterGroup { monster, count, role }: &RosterGroup) -> Markup {
    let (name, creature) = (monster.name(), &monster.creature);
    let tool = |action: &str, label: &str, icon: Icon| {
        html! { button.tool data-do=(action) aria-label={ (label) " " (name) } title=(label) { (icon) } }
    };
    html! {
        li id={ "group-" (escaped(name)) } data-name=(name) {
            div.stepper {
                (tool("fewer", "One fewer", Icon::Minus))
                b { (count) }
                (tool("more", "One more", Icon::Plus))
            }
            div.who {
                button.link data-do="look" { (name) }
                small {
                    (capitalized(role)) " · CR " (monster.cr) " · " (creature.hit_points) " HP · AC "
                    (creature.armor_class) " · " (tenths(monster.dpr)) " DPR"
                }
                @if !creature.unmodelled.is_empty() { small { "Not played: " (creature.unmodelled.join(", ")) } }
            }
            div.controls {
                (tool("pin", "Pin", Icon::Pin))
                (tool("reroll", "Reroll", Icon::Die))
                (tool("remove", "Remove", Icon::Cross))
            }
        }
    }
}
