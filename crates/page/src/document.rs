//! What every page has around it.

use maud::{DOCTYPE, Markup, html};
use present::words::capitalized;

use crate::icons::{self, Icon};
use crate::map;

/// `body` is the whole `<body>` element.
pub(crate) fn document(title: &str, script: Option<&str>, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href="/assets/icon.svg";
                link rel="stylesheet" href="/assets/styles.css";
                // It blocks the first paint, so that the other theme never flashes.
                script src="/assets/theme.js" {}
                script type="module" src="/assets/glossary.js" {}
                @if let Some(script) = script { script type="module" src={ "/assets/" (script) } {} }
            }
            (body)
        }
    }
}

/// The drawings that the rest of a page refers to.
pub(crate) fn definitions() -> Markup {
    html! { svg.definitions aria-hidden="true" { defs { (icons::definitions()) (map::definitions()) } } }
}

pub(crate) fn theme_switch() -> Markup {
    html! {
        button.tool type="button" data-switch-theme aria-label="Light or dark" title="Light or dark" { (Icon::Moon) }
    }
}

/// A whole document that says what went wrong.
pub fn error(message: &str, fix: Option<&str>) -> Markup {
    let body = html! {
        body {
            main.mishap {
                (icons::gate())
                h1 { "The way is shut" }
                p { (capitalized(message)) }
                @if let Some(fix) = fix { p.muted { (capitalized(fix)) } }
                a.button.primary href="/" { "Back to the start" }
            }
        }
    };
    document("Undercroft", None, body)
}
