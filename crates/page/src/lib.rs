//! The browser page: its markup, styles and scripts.

mod view;

use maud::{Markup, PreEscaped, html};
use rules::{Hero, Monster, Vitals};
use table::LogLine;

pub use view::{CampaignCard, Claim, HomeView, TableView};

pub fn home(view: &HomeView) -> Markup {
    html! { @for campaign in &view.campaigns { a href={ "/play/" (campaign.id) } { (campaign.name) } } }
}

/// The whole document.
pub fn table(view: &TableView) -> Markup {
    html! { @for (id, region) in regions(view) { div id=(id) { (region) } } (log_lines(view.log)) }
}

/// What goes inside each element that follows the game, by its id. Only those that have changed need be sent.
pub fn regions(view: &TableView) -> Vec<(&'static str, Markup)> {
    vec![("prompt", html! { (view.screen.prompt) })]
}

pub fn log_lines(lines: &[LogLine]) -> Markup {
    html! { @for line in lines { p { (line.text) } } }
}

pub fn hero_sheet(hero: &Hero, vitals: &Vitals) -> Markup {
    html! { pre { (present::hero_sheet(hero, vitals)) } }
}

pub fn stat_block(monster: &Monster) -> Markup {
    html! { pre { (present::stat_block(monster)) } }
}

/// `qr_svg` is trusted markup.
pub fn invite(link: &str, qr_svg: &str) -> Markup {
    html! { (PreEscaped(qr_svg)) p { (link) } }
}

/// A whole document that says what went wrong.
pub fn error(message: &str, fix: Option<&str>) -> Markup {
    html! { p { (message) } @if let Some(fix) = fix { p { (fix) } } }
}

/// The content type and the bytes of a file under `/assets/`.
pub fn asset(_name: &str) -> Option<(&'static str, &'static [u8])> {
    None
}
