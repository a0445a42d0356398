//! The table: a fixed frame, and the regions in it that follow the game.

mod aiming;
mod desk;
mod dialogs;
mod dock;
mod gear;
mod growth;
mod improvise;
mod lesson;
mod newcomer;
mod odds;
mod offers;
mod party;
mod stage;

use maud::{Markup, html};
use present::Tone;
use serde::Serialize;
use table::{LogLine, Screen};

use crate::document::{definitions, document, theme_switch};
use crate::icons::{Icon, gate};
use crate::{TableView, map};
pub use aiming::aim_panel;
pub use dialogs::invite;
pub use growth::interview;
pub(crate) use odds::chances;
pub use odds::{no_odds, odds};

/// What goes inside each element that follows the game, by its id. Only those that have changed need be sent.
pub fn regions(view: &TableView) -> Vec<(&'static str, Markup)> {
    let mut regions = vec![
        ("place", place(view)),
        ("party", party::party(view)),
        ("order", stage::initiative(view)),
        ("scene", stage::scene(view)),
        ("prompt", dock::prompt(view)),
    ];
    if !view.map_only {
        regions.extend([
            ("undo", undo(view)),
            ("turn", dock::turn(view)),
            ("choices", dock::choices(view)),
            ("speakers", party::options(view)),
            ("descent", dialogs::descent(view)),
            ("improvise", improvise::form(view)),
            ("market", gear::market(view)),
            ("gear", gear::gear(view)),
        ]);
    }
    regions.extend(view.screen.desk.iter().map(|own| ("desk", desk::desk(view, own))));
    regions.extend(view.lesson.map(|own| ("lesson", lesson::lesson(view, own))));
    regions
}

/// The rest of the regions. They are the same for every viewer, so they need be drawn only once.
pub fn map_regions(screen: &Screen) -> Vec<(&'static str, Markup)> {
    vec![("terrain", map::terrain(screen)), ("light", map::light(screen)), ("tokens", map::tokens(screen))]
}

/// The whole document.
pub fn table(view: &TableView) -> Markup {
    let regions = [regions(view), map_regions(view.screen)].concat();
    let region = |id: &str| html! { @for (_, markup) in regions.iter().filter(|region| region.0 == id) { (markup) } };
    let body = html! {
        body.table.in-lesson[view.lesson.is_some()].map-only[view.map_only].game-master[view.screen.desk.is_some()] data-campaign=(view.id) data-ruleset=(view.ruleset) data-revision=(view.revision) {
            (definitions())
            header.bar {
                a.brand href="/" aria-label="Undercroft: home" { (gate()) }
                div #place { (region("place")) }
                div #undo { (region("undo")) }
                (tools(view))
            }
            div.notices {
                p #offline .notice role="alert" hidden {
                    "The connection is lost. Trying again; nothing that was played is lost."
                }
                p #refusal .notice role="alert" hidden {}
            }
            main {
                div.board {
                    section.stage aria-label="The dungeon" {
                        (stage::viewport(region))
                        div #order { (region("order")) }
                        div #scene { (region("scene")) }
                    }
                    @if view.lesson.is_some() {
                        section #lesson aria-label="The lesson" aria-live="polite" tabindex="0" { (region("lesson")) }
                    }
                    section #dock aria-label="What to do" tabindex="-1" {
                        div.asking {
                            h2 #prompt aria-live="polite" { (region("prompt")) }
                            div #turn { (region("turn")) }
                        }
                        div #choices { (region("choices")) }
                        div #aim hidden {}
                        section #coach aria-label="The coach's advice" aria-live="polite" tabindex="-1" hidden {}
                    }
                }
                @if view.screen.desk.is_some() { section #desk aria-label="Game master" { (region("desk")) } }
                section #party aria-label="The party" { (region("party")) }
                section.journal aria-labelledby="log-title" {
                    h2 #log-title { "The log" }
                    div #log role="log" aria-labelledby="log-title" tabindex="0" { (log_lines(view.log)) }
                    form #say data-form="say" {
                        select #speakers name="hero" aria-label="Who speaks" data-key="speaker" { (region("speakers")) }
                        input name="text" required maxlength="500" autocomplete="off" placeholder="says…"
                            aria-label="Write in the log";
                        button.tool aria-label="Write it" title="Write it" { (Icon::Quill) }
                    }
                }
            }
            dialog #dialog aria-labelledby="dialog-title" {
                button.tool.close type="button" data-close aria-label="Close" { (Icon::Cross) }
                div #dialog-content {}
                p #dialog-refusal .notice role="alert" hidden {}
            }
            @for id in ["descent", "improvise", "market", "gear"] { template id=(id) { (region(id)) } }
            template #newcomer { (newcomer::form()) }
            template #help { (dialogs::help()) }
            template #pick-square { (improvise::pick_square()) }
        }
    };
    document(&format!("{} · Undercroft", view.name), Some("table.js"), body)
}

fn place(view: &TableView) -> Markup {
    let screen = view.screen;
    html! {
        h1 { (screen.place) }
        p {
            @if view.lesson.is_some() { a href="/learn" { "All lessons" } } @else { span.campaign { (view.name) } }
            @if let Some(map) = screen.map.as_ref().filter(|_| view.lesson.is_none()) {
                span { "Floor " (map.depth) @if map.cleared { ", cleared" } }
            }
            @if let Some(turn) = screen.turn.filter(|turn| turn.round > 0) { span { "Round " (turn.round) } }
            @if view.lesson.is_none() { span { (Icon::Coin) (screen.gold) " gold" } }
        }
    }
}

fn undo(view: &TableView) -> Markup {
    html! {
        button.quiet type="button" data-undo data-key="undo" data-hotkey="u" aria-disabled=(!view.may_undo) {
            (Icon::Undo) span.wide { "Undo" }
        }
    }
}

fn tools(view: &TableView) -> Markup {
    html! {
        @if !view.map_only {
            @if view.is_host && view.lesson.is_none() { (desk::door(view)) }
            @if view.is_host && view.on_lan {
                button.quiet type="button" data-fetch={ "/play/" (view.id) "/invite" } {
                    (Icon::People) span.wide { "Invite" }
                }
            }
            a.button.tool.desktop href={ "/play/" (view.id) "?view=map" } target="_blank" aria-label="Big screen"
                title="Open the map alone, for a big screen" { (Icon::Screen) }
            (crate::coaching::tool())
            button.tool type="button" data-dialog="help" data-hotkey="?" aria-label="How to play" title="How to play" {
                (Icon::Question)
            }
        }
        (theme_switch())
    }
}

pub fn log_lines(lines: &[LogLine]) -> Markup {
    html! {
        @for LogLine { text, detail, tone } in lines {
            @let class = match tone {
                Tone::Heading => "line heading",
                Tone::Plain => "line",
                Tone::Good => "line good",
                Tone::Bad => "line bad",
                Tone::Notable => "line notable",
                Tone::Quiet => "line minor",
            };
            @if detail.is_empty() {
                p class=(class) { (text) }
            } @else {
                // The arrow keys reach the lines, so that Tab need not pass through hundreds of them.
                details class=(class) { summary tabindex="-1" { (text) } p { (detail) } }
            }
        }
    }
}

/// For an attribute whose value the script posts as it is.
pub(crate) fn json(body: &impl Serialize) -> String {
    serde_json::to_string(body).expect("orders and claims are plain data")
}
