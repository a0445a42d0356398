//! The first page: start a game, or go on with one.

use maud::{Markup, html};
use present::words::{capitalized, joined};
use rules::{Hero, MAX_LEVEL, Ruleset};

use crate::document::{definitions, document, theme_switch};
use crate::edition::{ancestry, edition_choice};
use crate::icons::{Icon, gate};
use crate::inputs::field;
use crate::{HomeView, map};

pub(crate) const CLASSIC_PARTY: [&str; 4] = ["fighter", "cleric", "rogue", "wizard"];

pub fn home(view: &HomeView) -> Markup {
    let classic = joined(CLASSIC_PARTY.map(|class| format!("{class} 1")), ", ");
    let body = html! {
        body.home {
            (definitions())
            header {
                a.button.quiet href="/prepare" { (Icon::Quill) "Prepare a game" }
                (theme_switch())
            }
            main {
                section.welcome {
                    div {
                        h1 { (gate()) "Undercroft" }
                        p.lede { "A fifth-edition dungeon crawl that needs no game master. Every die is in the open." }
                        form #play-now method="post" action="/campaigns" {
                            input type="hidden" name="party" value=(classic);
                            input type="hidden" name="quick" value="true";
                            button.primary.large { (Icon::Sword) "Play now" }
                            p.muted { "Four ready-made heroes, straight into their first fight." }
                            (edition_choice("ruleset", view.ruleset))
                        }
                        p.first-visit { a.button href="/learn" { (Icon::Book) "Learn to play" } "Never played? Start here: the first lesson takes three minutes." }
                    }
                    (map::vignette())
                }
                div.shelves {
                    @if !view.campaigns.is_empty() { (campaigns(view)) }
                    (party_form(view.ruleset))
                }
            }
        }
    };
    document("Undercroft", Some("home.js"), body)
}

fn campaigns(view: &HomeView) -> Markup {
    html! {
        section.card {
            h2 { "Continue" }
            ul.campaigns {
                @for campaign in &view.campaigns {
                    li {
                        a href={ "/play/" (campaign.id) } {
                            strong { (campaign.name) }
                            span { (campaign.whereabouts) }
                            small { (campaign.party) " · " (campaign.ruleset) }
                        }
                    }
                }
            }
        }
    }
}

/// The script writes the heroes into the field `party` as the form is sent.
fn party_form(ruleset: Ruleset) -> Markup {
    html! {
        form #party-form .card method="post" action="/campaigns" data-most=(balance::Party::MAX_HEROES) {
            h2 { "Choose your own party" }
            p.muted { "Pick a class to add a hero. Each comes ready to play, and one hero is enough." }
            (edition_choice("ruleset", ruleset))
            div.classes {
                @for class in Hero::classes() {
                    button.class type="button" data-add=(class) {
                        (map::emblem(class))
                        span {
                            span.unseen { "Add a " }
                            (capitalized(class)) " "
                            small { (Hero::about_class(class).unwrap_or_default()) }
                        }
                    }
                    template id={ "hero-" (class) } { (recruit(class)) }
                }
            }
            ul #roster aria-label="The party" aria-live="polite" { @for class in CLASSIC_PARTY { (recruit(class)) } }
            div.fields {
                (field("Level", html! { input #level type="number" min="1" max=(MAX_LEVEL) value="1" required; }))
                (field("Campaign name", html! {
                    input name="name" maxlength="80" placeholder="Optional" autocomplete="off";
                }))
            }
            div.fields {
                button.primary name="quick" value="true" { (Icon::Sword) "Straight to a fight" }
                button { "Start in town" }
            }
        }
    }
}

fn recruit(class: &str) -> Markup {
    html! {
        li data-recruit=(class) {
            (map::emblem(class))
            strong { (capitalized(class)) }
            @for edition in Ruleset::EDITIONS {
                select data-edition=[edition.year()] aria-label={ (ancestry(edition)) " of the " (class) } {
                    @for race in Hero::races_of(edition) { option value=(race) { (capitalized(race)) } }
                }
            }
            button.tool type="button" data-dismiss aria-label={ "Remove the " (class) } { (Icon::Cross) }
        }
    }
}
