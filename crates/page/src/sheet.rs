//! A hero's sheet and a monster's stat block, in the same words as the terminal's.

use maud::{Markup, html};
use present::Sheet;

pub fn sheet(sheet: &Sheet) -> Markup {
    html! {
        article.sheet {
            h2 { (sheet.name) }
            @for line in &sheet.about { p.about { (line) } }
            dl.figures { (pairs(&sheet.basics)) }
            dl.figures.scores { (pairs(&sheet.scores)) }
            dl.facts { (pairs(&sheet.facts)) }
            @for (heading, entries) in &sheet.sections {
                h3 { (heading) }
                dl.facts { (pairs(entries)) }
            }
            dl.facts.muted { (pairs(&sheet.gaps)) }
        }
    }
}

fn pairs(entries: &[(String, String)]) -> Markup {
    html! { @for (name, text) in entries { div { dt { (name) } " " dd { (text) } } } }
}
