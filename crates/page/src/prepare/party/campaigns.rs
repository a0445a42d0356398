//! Starting, renaming and deleting campaigns.

use maud::{Markup, html};
use present::words::{capitalized, joined};
use rules::{Hero, Ruleset};

use super::{PartyPage, profile};
use crate::edition::edition_choice;
use crate::home::CLASSIC_PARTY;
use crate::icons::Icon;
use crate::inputs::input;
use crate::map;
use crate::prepare::{Frame, dialog};

const USUAL_LEVEL: u8 = 3;
const NEW: &str = "POST /api/campaigns";
const THEN: &str = "/prepare?campaign={id}";

pub(super) fn first(frame: &Frame) -> Markup {
    html! {
        section #first .card {
            h1 { "Who is playing?" }
            p { "Every fight and dungeon is fitted to a party. Start with its classes, and change any number later." }
            (forms(frame.ruleset))
            p.muted { "Or " a href=(frame.link("/prepare/import")) { "import" } " characters or a campaign file." }
        }
    }
}

pub(super) fn heading(page: &PartyPage<'_>) -> Markup {
    let rename = html! {
        form #rename-form data-api=(page.api("PATCH", "")) {
            input type="hidden" name="was" value=(page.name);
            div.fields { (input("Name", "name").text(page.name)) button.primary { "Rename" } }
        }
    };
    html! {
        div #campaign-bar .bar {
            h1 { (page.name) }
            span.muted { (page.party.profile.ruleset) }
            button.quiet data-open="rename" { (Icon::Quill) "Rename" }
            a.button.quiet href={ "/api/campaigns/" (page.id) "/file" } download { (Icon::Download) "Download" }
            button.quiet data-api=(page.api("DELETE", "")) data-then="/prepare" { (Icon::Bin) "Delete campaign" }
            button data-open="new-campaign" { (Icon::Plus) "New campaign" }
            (dialog("rename", "Rename the campaign", rename))
            (dialog("new-campaign", "New campaign", forms(page.party.profile.ruleset)))
        }
    }
}

/// The script writes the list from the classes and the level, which are not sent.
fn forms(ruleset: Ruleset) -> Markup {
    let name = input("Campaign name", "name").or("Optional").text("");
    html! {
        form #by-heroes .stack data-api=(NEW) data-then=(THEN) {
            div.fields {
                (name)
                label.field { span { "Level" } input #everyones-level value=(USUAL_LEVEL) inputmode="numeric"; }
            }
            fieldset.chips.recruits {
                legend { "Classes" }
                @for class in Hero::classes() {
                    label {
                        input type="checkbox" value=(class) checked[CLASSIC_PARTY.contains(&class)];
                        (map::emblem(class))
                        (capitalized(class))
                    }
                }
            }
            (input("The party, which can also be typed", "party")
                .text(&joined(CLASSIC_PARTY.map(|class| format!("{class} {USUAL_LEVEL}")), ", ")))
            (edition_choice("ruleset", ruleset))
            button.primary { (Icon::People) "Create the party" }
        }
        details {
            summary { "Or give the figures alone, with no heroes" }
            form #by-figures .stack data-api=(NEW) data-then=(THEN) {
                (name)
                (profile::figure_fields("party.", &balance::PartySpec::default(), None))
                (edition_choice("party.ruleset", ruleset))
                button { "Create from figures" }
            }
        }
    }
}
