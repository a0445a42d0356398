//! Bringing one's own character to the table.

use maud::{Markup, html};

use crate::TableView;
use crate::icons::Icon;
use crate::inputs::field;
use crate::prepare::CHARACTER_SOURCES;

/// What the server takes, in MiB.
const LARGEST_FILE: usize = 4;

/// Heroes cannot be changed in a fight.
pub(super) fn door(view: &TableView) -> Markup {
    html! {
        @if view.lesson.is_none() && !view.map_only && view.screen.turn.is_none() {
            button.quiet.newcomer type="button" data-dialog="newcomer" data-key="newcomer" { (Icon::Plus) "Bring your own hero" }
        }
    }
}

pub(super) fn form() -> Markup {
    html! {
        form data-newcomer=(LARGEST_FILE) data-plain {
            h2 { "Bring your own hero" }
            p { "Your character joins the party, with the numbers of its sheet. Bring it again to update it." }
            (field(&format!("The character's file, of at most {LARGEST_FILE} MiB"), html! { input type="file" name="file" required; }))
            (field("Its name, if the file has several characters", html! { input name="name" autocomplete="off"; }))
            details {
                summary { "How to get the file" }
                dl { @for (name, how) in CHARACTER_SOURCES { dt { (name) } dd { (how) } } }
                p.muted { "The file goes only to the host's computer. Undercroft calls nobody's service." }
            }
            button.primary { "Join the party" }
        }
    }
}
