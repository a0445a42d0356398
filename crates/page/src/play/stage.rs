//! The middle of the table: the map's window, the order of turns, and the town.

use maud::{Markup, html};
use table::{Descent, Order, Summary, Token};

use super::{json, odds};
use crate::TableView;
use crate::icons::{Icon, gate};
use crate::inputs::escaped;
use crate::map::{badge, health_bar};

/// What is pointed at is drawn partly under the tokens and partly over them, by the script.
pub(super) fn viewport(region: impl Fn(&str) -> Markup) -> Markup {
    let controls = [
        ("in", "+", "Zoom in", Icon::Plus),
        ("out", "-", "Zoom out", Icon::Minus),
        ("centre", "c", "Centre on the action", Icon::Target),
        ("all", "f", "Show the whole floor", Icon::Frame),
    ];
    html! {
        div #viewport tabindex="0" role="application"
            aria-label="Map. The arrow keys move a cursor, N jumps to the next foe, and Enter acts." {
            div #world {
                @for id in ["terrain", "light"] { div.layer id=(id) { (region(id)) } }
                svg #underlay .layer aria-hidden="true" {
                    marker #path-end viewBox="-1 -1 2 2" markerWidth="3.4" markerHeight="3.4" { circle r="1" {} }
                    path #area {}
                    polyline #path {}
                }
                div #tokens .layer { (region("tokens")) }
                svg #overlay .layer aria-hidden="true" { rect #cursor rx=".12" {} g #effects {} }
            }
        }
        div #tip role="status" {}
        div #ticker aria-hidden="true" {}
        div.camera {
            @for (camera, key, name, icon) in controls {
                button.tool type="button" data-camera=(camera) data-hotkey=(key) aria-label=(name) title=(name) {
                    (icon)
                }
            }
        }
    }
}

pub(super) fn initiative(view: &TableView) -> Markup {
    let tokens: Vec<&Token> = view.screen.map.iter().flat_map(|map| map.tokens.iter().chain(&map.absent)).collect();
    html! {
        @if !tokens.is_empty() {
            ol aria-label="Order of turns" data-key="order" {
                @for token in tokens {
                    li.down[token.down || token.label.is_empty()] aria-current=[token.active.then_some("true")] {
                        button type="button" data-fetch=(sheet_address(view, token)) data-points-at=(token.id)
                            data-key={ "order-" (token.id) } data-about={ (token.name) ": " (describe(token)) } {
                            (badge(token))
                            span { span.name { (token.name) } (health_bar(token.hit_points, token.maximum)) }
                            span.unseen { (describe(token)) }
                        }
                    }
                }
            }
        }
    }
}

fn sheet_address(view: &TableView, token: &Token) -> String {
    match token.hero {
        Some(hero) => format!("/play/{}/sheet/{hero}", view.id),
        None => stat_block_address(view, &token.kind),
    }
}

pub(super) fn stat_block_address(view: &TableView, kind: &str) -> String {
    format!("/play/{}/monster/{}", view.id, escaped(kind))
}

fn describe(Token { hit_points, maximum, states, initiative, .. }: &Token) -> String {
    let states: String = states.iter().map(|state| format!(", {state}")).collect();
    format!("{hit_points} of {maximum} hit points{states}, initiative {initiative}")
}

/// What stands in the map's place in town, or lies over it at the end of an evening.
pub(super) fn scene(view: &TableView) -> Markup {
    if view.lesson.is_some() {
        return html! { @if view.screen.map.is_none() { div.town { (gate()) h2 { "Back in town" } } } };
    }
    html! {
        @if view.screen.map.is_none() {
            div.town {
                @if let Some(account) = &view.screen.summary {
                    (summary(account))
                } @else {
                    (gate())
                    h2 { "The stairs are waiting" }
                }
                @if !view.map_only {
                    @if view.screen.summary.is_none() { (odds::awaited(view)) }
                    div.actions {
                        button.primary.large type="button" data-order=(json(&Order::GoDown(Descent::default())))
                            data-key="go-down" { (Icon::Stairs) "Go down" }
                        button.quiet type="button" data-dialog="descent" data-key="descent" { "Choose the delve…" }
                    }
                }
            }
        } @else if let Some(account) = &view.screen.summary {
            details.account open { summary { "The evening’s summary" } (summary(account)) }
        } @else if view.screen.has_odds && !view.map_only {
            details.account open data-key="odds" { summary { "The next floor" } (odds::awaited(view)) }
        }
    }
}

fn summary(summary: &Summary) -> Markup {
    html! {
        article.summary.card {
            h2 { (summary.title) }
            h3 { "Fights" }
            ul { @for fight in &summary.fights { li { (fight) } } }
            h3 { "Loot and experience" }
            p { (summary.loot) }
            p { (summary.experience) }
            h3 { "Spent" }
            ul { @for spent in &summary.spent { li { (spent) } } }
            button type="button" data-copy=(summary.text) data-key="copy" { "Copy for the game master" }
        }
    }
}
