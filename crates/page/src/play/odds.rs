//! The odds of the floor ahead. They take a moment to play, so the script fetches them into a place that waits.

use dungeon::Harshness;
use maud::{Markup, html};
use present::words::{capitalized, joined, percents};
use table::{HeroPanel, Odds, Order};

use super::json;
use crate::TableView;

/// The place for them. It changes, and so is filled again, with whatever they depend on.
pub(super) fn awaited(view: &TableView) -> Markup {
    let state = |hero: &HeroPanel| {
        let supplies = joined(hero.supplies.iter().map(|supply| supply.left), "");
        format!("{}-{}-{supplies}", hero.level, hero.hit_points)
    };
    let party = joined(view.screen.heroes.iter().map(state), " ");
    html! {
        div.odds role="status" data-odds={ "/play/" (view.id) "/odds" } data-for={ (view.screen.harshness) " " (party) } {
            p.muted { "Playing the floor ahead, to find the odds…" }
        }
    }
}

/// A button for the form that chooses a delve, and the place for that delve's odds.
pub(super) fn on_request(view: &TableView) -> Markup {
    html! {
        div.odds role="status" {}
        button.quiet type="button" data-odds-of-form={ "/play/" (view.id) "/odds" } { "See the odds" }
    }
}

pub fn no_odds(reason: &str) -> Markup {
    html! { p.muted { (capitalized(reason)) "." } }
}

/// How a trip ends, as a bar and as figures.
pub(crate) fn chances(clear_rate: f64, retreat_rate: f64, wipe_rate: f64) -> Markup {
    let chances =
        [("clear", "Cleared", clear_rate), ("retreat", "Retreat", retreat_rate), ("wipe", "Wiped out", wipe_rate)];
    let figures = percents(chances.map(|(.., rate)| rate));
    let start = |place: usize| chances[..place].iter().map(|&(.., rate)| rate).sum::<f64>();
    html! {
        svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true" {
            @for (place, (class, _, rate)) in chances.iter().enumerate() {
                rect class=(class) x=(start(place)) width=(rate) height="1" {}
            }
        }
        dl {
            @for ((class, name, _), figure) in chances.iter().zip(figures) {
                div class=(class) { dt { (name) } dd { (figure) } }
            }
        }
    }
}

pub fn odds(odds: &Odds) -> Markup {
    html! {
        h3 { "Floor " (odds.depth) ": " (odds.floor) }
        (chances(odds.clear_rate, odds.retreat_rate, odds.wipe_rate))
        p.muted { "One trip, played " (odds.days) " times by the autopilot. " (odds.notes.join(" ")) }
        @if let Some(chosen) = &odds.harshness {
            div.harshness role="group" aria-label="How harsh the floor is" {
                @for word in Harshness::ALL.iter().map(|harshness| harshness.word()) {
                    button type="button" aria-pressed=(word == chosen) data-key={ "harshness-" (word) }
                        data-order=(json(&Order::Harshness { harshness: word.to_owned() })) { (capitalized(word)) }
                }
            }
        }
    }
}
