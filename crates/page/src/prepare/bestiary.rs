//! The bestiary: a search, its results as a list and as a plot, and one stat block.
//!
//! The whole search is in the address, so the script has only to change that and draw the page again.

mod editor;
mod scatter;

use std::collections::BTreeSet;
use std::sync::Arc;

use balance::{Profile, Role, Tuning};
use maud::{Markup, html};
use present::Sheet;
use present::words::{capitalized, counted, joined, tenths};
use rules::Monster;

pub use self::editor::{monster_editor, monster_sketch};
use super::{Frame, Section};
use crate::icons::Icon;
use crate::inputs::{challenges, escaped, input};
use crate::sheet;

/// Each column's sort key and heading, and whether it holds numbers.
const COLUMNS: [(&str, &str, bool); 8] = [
    ("name", "Name", false),
    ("type", "Type", false),
    ("role", "Role", false),
    ("cr", "CR", true),
    ("hp", "HP", true),
    ("ac", "AC", true),
    ("dpr", "DPR", true),
    ("source", "Source", false),
];
const ROWS_AT_FIRST: usize = 50;

#[derive(Debug, Clone, Copy)]
pub struct BestiaryPage<'a> {
    /// The parameters of the search, as its address has them.
    pub asked: &'a [(String, String)],
    pub found: &'a [Arc<Monster>],
    /// How many of them to list.
    pub limit: Option<usize>,
    pub chosen: Option<&'a Monster>,
    pub tags: &'a BTreeSet<&'a str>,
    pub sources: &'a BTreeSet<&'a str>,
    pub party: Option<(&'a Profile, &'a Tuning)>,
}

impl BestiaryPage<'_> {
    fn asked(&self, name: &str) -> Option<&str> {
        self.asked.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

pub fn bestiary(frame: &Frame, page: &BestiaryPage<'_>) -> Markup {
    let content = html! {
        div.bar {
            h1 { "Bestiary" }
            a.button.quiet href=(frame.in_ruleset("/api/exports/bestiary.csv")) download { (Icon::Download) "Download as CSV" }
            a.button href=(frame.link("/prepare/import")) { (Icon::Plus) "Import monsters" }
        }
        (search(page))
        div.spread {
            (results(frame, page))
            div #specimen .stack {
                @if let Some(monster) = page.chosen { (stat_block(frame, monster)) }
                (scatter::card(page))
            }
        }
    };
    frame.around(Section::Bestiary, page.chosen.map_or("Bestiary", Monster::name), Some("bestiary.js"), content)
}

fn search(page: &BestiaryPage<'_>) -> Markup {
    let pick = |label, name, any, words: &mut dyn Iterator<Item = String>| {
        input(label, name).or(any).choice(words, page.asked(name))
    };
    let between = |what: &str, key: &str| {
        html! {
            fieldset.between {
                legend { (what) }
                @for (end, hint) in [("min", "from"), ("max", "to")] {
                    @let name = format!("{end}_{key}");
                    input name=(name) type="number" min="0" value=[page.asked(&name)] placeholder=(hint)
                        aria-label={ (what) " " (hint) };
                }
            }
        }
    };
    html! {
        form #search role="search" {
            label.field.words {
                span { "Search" }
                input name="q" type="search" value=[page.asked("q")] placeholder="A name or a tag" autocomplete="off"
                    autofocus[page.chosen.is_none()];
            }
            (pick("Tag", "tags", "Any", &mut page.tags.iter().map(ToString::to_string)))
            (pick("Role", "role", "Any", &mut Role::ALL.iter().map(Role::to_string)))
            (pick("Source", "source", "Any", &mut page.sources.iter().map(ToString::to_string)))
            div.between {
                (pick("CR from", "min_cr", "Any", &mut challenges()))
                (pick("CR to", "max_cr", "Any", &mut challenges()))
            }
            (between("HP", "hp"))
            (between("DPR", "dpr"))
        }
    }
}

fn results(frame: &Frame, page: &BestiaryPage<'_>) -> Markup {
    let listed = page.limit.unwrap_or(ROWS_AT_FIRST).min(page.found.len());
    let order = if page.asked("descending") == Some("true") { "descending" } else { "ascending" };
    html! {
        section #results .card data-plain {
            p role="status" {
                strong { (counted(page.found.len(), "monster")) }
                @if page.found.is_empty() { ". Try fewer words, or loosen a filter." }
            }
            table.ledger.monsters hidden[page.found.is_empty()] {
                thead {
                    tr {
                        @for (key, heading, is_number) in COLUMNS {
                            th.number[is_number] aria-sort=[(page.asked("sort") == Some(key)).then_some(order)] {
                                button.link data-sort=(key) { (heading) }
                            }
                        }
                    }
                }
                tbody { @for monster in &page.found[..listed] { (row(frame, page, monster)) } }
            }
            @if listed < page.found.len() {
                button #more data-limit=(listed + 4 * ROWS_AT_FIRST) { "Show more" }
            }
        }
    }
}

fn row(frame: &Frame, page: &BestiaryPage<'_>, monster: &Monster) -> Markup {
    let (name, creature) = (monster.name(), &monster.creature);
    let is_chosen = page.chosen.is_some_and(|chosen| chosen.name() == name);
    html! {
        tr.chosen[is_chosen] data-monster=(name) {
            th scope="row" { a href=(frame.link(&address(name))) { (name) } }
            td { (capitalized(creature.kind)) }
            td { (capitalized(joined(Role::by_mechanics(monster), ", "))) }
            td.number { (monster.cr) }
            td.number { (creature.hit_points) }
            td.number { (creature.armor_class) }
            td.number { (tenths(monster.dpr)) }
            td { (monster.source_name()) }
        }
    }
}

fn stat_block(frame: &Frame, monster: &Monster) -> Markup {
    let (name, at) = (escaped(monster.name()), address(monster.name()));
    html! {
        section #stat-block .card tabindex="-1" aria-label="Stat block" {
            div.bar {
                a.button.primary href=(frame.link(&format!("/prepare/encounter?add={name}"))) {
                    (Icon::Plus) "Add to encounter"
                }
                a.button href=(frame.link(&format!("{at}/copy"))) { (Icon::Copy) "Copy and edit" }
                @if !monster.source.is_empty() {
                    a.button href=(frame.link(&format!("{at}/edit"))) { (Icon::Quill) "Edit" }
                    button.tool aria-label="Delete" title="Delete" data-api=(frame.in_ruleset(&format!("DELETE /api/monsters/{name}"))) {
                        (Icon::Bin)
                    }
                }
            }
            (sheet(&Sheet::of_monster(monster)))
            p.muted {
                "From " (monster.source_name()) " · "
                a href=(frame.in_ruleset(&format!("/api/exports/foundry-actors/{name}"))) download { "Download for Foundry" }
            }
        }
    }
}

fn address(name: &str) -> String {
    format!("/prepare/bestiary/{}", escaped(name))
}
