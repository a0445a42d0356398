//! The game master's side of the page.
//!
//! Its forms and buttons send their changes to the JSON API (see `prepare-forms.js`), and the page is then drawn again.

mod author;
mod bestiary;
mod dungeons;
mod encounter;
mod figures;
mod import;
mod party;

use maud::{Markup, html};
use present::words::{self, capitalized};
use rules::Ruleset;

pub use self::author::{
    AuthorPage, HostedModel, Job, MonsterDraft, author, blueprint_draft, descriptions_draft, monster_draft,
};
pub use self::bestiary::{BestiaryPage, bestiary, monster_editor, monster_sketch};
pub use self::dungeons::{
    BlueprintEditor, Company, DungeonsView, LockedView, QuickChoices, RoomFight, blueprint_editor, day, dungeons,
    locked_dungeon, rooms_to_fill,
};
pub use self::encounter::{Appraisal, EncounterPage, encounter, encounter_parts, replay};
pub(crate) use self::import::CHARACTER_SOURCES;
pub use self::import::{Arrival, ImportPreview, Newcomer, Remark, import, import_preview};
pub use self::party::{PartyPage, party};
use crate::document::{definitions, document, theme_switch};
use crate::icons::{Icon, gate};
use crate::inputs::escaped;

/// What every screen of Prepare has around it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Frame {
    /// Each campaign's number and name.
    pub campaigns: Vec<(i64, String)>,
    /// The one being prepared for. There is none only in an empty database.
    pub campaign: Option<i64>,
    /// That campaign's, or with none the one to offer.
    pub ruleset: Ruleset,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Section {
    Party,
    Bestiary,
    Encounter,
    Dungeons,
    Import,
    Author,
}

impl Section {
    const ALL: [Self; 6] = [Self::Party, Self::Bestiary, Self::Encounter, Self::Dungeons, Self::Import, Self::Author];

    const fn signpost(self) -> (&'static str, &'static str, Icon) {
        match self {
            Self::Party => ("/prepare", "Party", Icon::People),
            Self::Bestiary => ("/prepare/bestiary", "Bestiary", Icon::Paw),
            Self::Encounter => ("/prepare/encounter", "Encounter", Icon::Sword),
            Self::Dungeons => ("/prepare/dungeons", "Dungeons", Icon::Stairs),
            Self::Import => ("/prepare/import", "Import", Icon::Quill),
            Self::Author => ("/prepare/author", "Author", Icon::Spark),
        }
    }
}

impl Frame {
    /// An address within Prepare that keeps the chosen campaign. It may have a query already.
    pub fn link(&self, address: &str) -> String {
        match self.campaign {
            Some(id) => format!("{address}{}campaign={id}", if address.contains('?') { '&' } else { '?' }),
            None => address.to_owned(),
        }
    }

    /// An address that needs to know whose monsters are meant.
    pub(crate) fn in_ruleset(&self, address: &str) -> String {
        format!("{address}?ruleset={}", escaped(self.ruleset.word()))
    }

    /// A whole document. A screen's own `script` imports `prepare.js`.
    pub(crate) fn around(&self, section: Section, title: &str, script: Option<&str>, content: Markup) -> Markup {
        let body = html! {
            body.prepare data-campaign=[self.campaign] data-ruleset=(self.ruleset) {
                (definitions())
                header #masthead { (self.masthead(section)) }
                main #workbench tabindex="-1" { (content) }
                div #notices role="status" {}
            }
        };
        document(&format!("{title} · Undercroft"), script.or(Some("prepare.js")), body)
    }

    fn masthead(&self, current: Section) -> Markup {
        html! {
            a.brand href="/" { (gate()) span { "Undercroft" } }
            nav aria-label="Prepare" {
                @for section in Section::ALL {
                    @let (path, name, icon) = section.signpost();
                    a href=(self.link(path)) aria-current=[(section == current).then_some("page")] { (icon) (name) }
                }
            }
            @if let Some(chosen) = self.campaign {
                select #campaign aria-label="Campaign" data-switch-campaign=(current.signpost().0) {
                    @for (id, name) in &self.campaigns { option value=(id) selected[*id == chosen] { (name) } }
                }
                a.button href={ "/play/" (chosen) } { (Icon::Play) "Play" }
            }
            (theme_switch())
        }
    }
}

/// In place of a screen that is of no use without a campaign.
pub(crate) fn needs_a_party(purpose: &str) -> Markup {
    html! {
        section.card.vacant {
            (gate())
            h1 { "First, a party" }
            p { (purpose) }
            a.button.primary href="/prepare" { (Icon::People) "Make a party" }
        }
    }
}

/// A refusal without the marks that suit a terminal: its cause as a clause, and any fix as a sentence.
pub(crate) fn cause_and_fix(refusal: &str) -> (String, String) {
    let plain = refusal.replace('`', "");
    let (cause, fix) = words::cause_and_fix(&plain);
    (cause.to_owned(), fix.map(|fix| capitalized(fix) + ".").unwrap_or_default())
}

/// Goes in a form whose change is refused if another tab has made one first.
pub(crate) fn revision(revision: u64) -> Markup {
    html! { input type="hidden" name="revision" value=(revision) data-json; }
}

/// A dialog that a button with `data-open=(id)` opens.
pub(crate) fn dialog(id: &str, title: &str, content: Markup) -> Markup {
    untitled_dialog(id, title, html! { div.stack { h2 { (title) } (content) } })
}

/// The same, for content that has a heading of its own.
pub(crate) fn untitled_dialog(id: &str, label: &str, content: Markup) -> Markup {
    html! {
        dialog id=(id) aria-label=(label) {
            (content)
            button.tool.close type="button" data-close aria-label="Close" { (Icon::Cross) }
        }
    }
}
