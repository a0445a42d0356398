//! The first page: start a game, or go on with one.

use maud::{Markup, html};
use present::words::{capitalized, joined};
use rules::Hero;

use crate::document::{definitions, document, field, theme_switch};
use crate::icons::{Icon, gate};
use crate::{HomeView, map};

const MOST_OF_A_CLASS: u8 = 6;

pub fn home(view: &HomeView) -> Markup {
    let one_of_each = joined(Hero::classes().map(|class| format!("{class} 1")), ", ");
    let body = html! {
        body.home {
            (definitions())
            header { (theme_switch()) }
            main {
                section.welcome {
                    div {
                        h1 { (gate()) "Undercroft" }
                        p.lede { "A fifth-edition dungeon crawl that needs no game master. Every die is in the open." }
                        form method="post" action="/campaigns" {
                            input type="hidden" name="party" value=(one_of_each);
                            input type="hidden" name="quick" value="true";
                            button.primary.large { (Icon::Sword) "Play now" }
                        }
                        p.muted { "Four ready-made heroes, straight into their first fight." }
                    }
                    (map::vignette())
                }
                div.shelves {
                    @if !view.campaigns.is_empty() { (campaigns(view)) }
                    (party_form(&one_of_each))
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
                            small { (campaign.party) }
                        }
                    }
                }
            }
        }
    }
}

fn party_form(party: &str) -> Markup {
    html! {
        form #party-form .card method="post" action="/campaigns" {
            h2 { "Choose your own party" }
            div.classes {
                @for class in Hero::classes() {
                    label.class data-class=(class.to_lowercase()) {
                        (map::emblem(class))
                        (capitalized(class))
                        input type="number" min="0" max=(MOST_OF_A_CLASS) value="1" required data-count=(class);
                    }
                }
            }
            div.fields {
                (field("Campaign name", html! {
                    input name="name" maxlength="60" placeholder="Optional" autocomplete="off";
                }))
                (field("Level", html! {
                    input #level type="number" min="1" max=(Hero::highest_level()) value="1" required;
                }))
            }
            input type="hidden" name="party" value=(party);
            button { "Start in town" }
        }
    }
}
