//! What opens over the table. A form is copied out of its template, so the game can move on while it is filled in.

use maud::{Markup, PreEscaped, html};

use crate::TableView;
use crate::icons::Icon;
use crate::inputs::{field, input};

pub(super) fn descent(view: &TableView) -> Markup {
    html! {
        form data-form="descent" {
            h2 { "Choose the delve" }
            p.muted { "Whatever you leave blank is left to the dice." }
            input type="hidden" name="afresh" value="true";
            (input("Where", "dungeon").or("Random floors").choice(view.dungeons, None))
            fieldset.fields data-when="dungeon=" {
                (input("Theme", "theme").or("Any").choice(view.themes, None))
                (field("Rooms with monsters", html! {
                    input type="number" name="rooms" min="1" max=(dungeon::FloorRequest::MAX_ROOMS) placeholder="Any";
                }))
                (input("Boss", "boss").or("None").difficulty(view.ruleset))
                (input("Harshness", "harshness").or("Fair").choice(["gentler", "harsher"], None))
            }
            fieldset data-when="dungeon= theme=" {
                (field("Or your own encounter table", html! {
                    textarea name="table" rows="2" placeholder="1d2+1 kobolds" {}
                }))
            }
            label.check {
                input type="checkbox" name="evening";
                span {
                    strong { "One evening." }
                    " A short delve with no levelling, which ends with a summary to send to your game master."
                }
            }
            (super::odds::on_request(view))
            button.primary { (Icon::Stairs) "Go down" }
        }
    }
}

/// `qr_svg` is trusted markup.
pub fn invite(link: &str, qr_svg: &str) -> Markup {
    html! {
        div.invite {
            h2 { "Invite your friends" }
            p { "On the same Wi-Fi, scan this with a phone, then pick a hero." }
            div.qr role="img" aria-label="The link as a QR code" { (PreEscaped(qr_svg)) }
            p { code { (link) } }
            button type="button" data-copy=(link) { "Copy the link" }
        }
    }
}

pub(super) fn help() -> Markup {
    let keys = [
        ("Arrows", "Move the cursor on the map, or read through the log"),
        ("Enter", "Act on the cursor's square"),
        ("M", "Go to the map"),
        ("N", "Point at the next foe"),
        ("1 to 9", "Choose an action"),
        ("/", "Find a spell or feature by typing"),
        ("E", "End the turn"),
        ("A", "Let the autopilot play this turn"),
        ("H and R", "Ask the coach, or review the last fight"),
        ("G", "Explain the rules words in whatever has the focus"),
        ("U", "Undo"),
        ("Esc", "Cancel, and skip animations"),
        ("+ and -", "Zoom; Shift and the arrows pan"),
        ("C and F", "Centre on the action, or show the whole floor"),
    ];
    html! {
        h2 { "How to play" }
        p {
            "Point at a square to see the way there, or at a foe to see your chance to hit. Click to do it. On a "
            "touch screen, tap once to see and again to do it."
        }
        p {
            "Your heroes are shields, and monsters are discs. On a turn a hero can move and take one action. A line "
            "of the log opens to its dice, and a name in the order of turns opens to its stat block."
        }
        h3 { "Keys" }
        dl.keys { @for (key, does) in keys { dt { kbd { (key) } } dd { (does) } } }
    }
}
