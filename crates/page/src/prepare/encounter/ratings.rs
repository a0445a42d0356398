//! The three ratings side by side, each with where the fight falls on its scale.

use balance::{Bands, Rating, XpMethod};
use maud::{Markup, html};
use present::words::percent;

use super::Appraisal;
use crate::prepare::figures::rating;

pub(super) fn ratings(&Appraisal { rated, forecast, rating: played, profile, tuning, .. }: &Appraisal<'_>) -> Markup {
    let floors = |Bands { easy, medium, hard, deadly, overwhelming }| vec![easy, medium, hard, deadly, overwhelming];
    let (share, xp) = (rated.total.share_of(tuning.deadly(profile)), rated.xp);
    let (xp_floors, xp_note) = match xp.method {
        XpMethod::Thresholds { floors, multiplier, .. } => {
            (floors.map(f64::from).to_vec(), format!("{} XP × {multiplier} = {}", xp.raw, xp.adjusted))
        }
        XpMethod::Budgets { ceilings } => {
            (std::iter::once(0).chain(ceilings).map(f64::from).collect(), format!("{} XP is {}", xp.raw, xp.word()))
        }
    };
    let cards = [
        ("By forecast", played, forecast.cost, floors(tuning.cost_from), format!("costs {}", percent(forecast.cost))),
        ("By budget", rated.budget, share, floors(tuning.budget_from), format!("{} of deadly", percent(share))),
        ("By XP", xp.rating, xp.adjusted, xp_floors, xp_note),
    ];
    html! {
        dl.verdicts {
            @for (method, word, figure, floors, note) in cards {
                div { dt { (method) } dd { (rating(word, profile.ruleset)) (gauge(figure, &floors)) small { (note) } } }
            }
        }
    }
}

/// Each rating has a band of the same width, and `floors` are where those after the first begin.
fn gauge(figure: f64, floors: &[f64]) -> Markup {
    let width = 100.0 / (floors.len() + 1) as f64;
    let at = format!("{:.1}%", width * bands_along(figure, floors));
    html! {
        svg.gauge aria-hidden="true" {
            @for (band, word) in (0..=floors.len()).zip(Rating::ALL) {
                rect data-rating=(word) x=(format!("{:.1}%", width * band as f64)) y="4" height="6"
                    width=(format!("{:.1}%", width - 1.0)) {}
            }
            line x1=(at) x2=(at) y1="0" y2="14" {}
        }
    }
}

/// The last band has no end, so it is drawn as reaching half as far again as its floor.
fn bands_along(figure: f64, floors: &[f64]) -> f64 {
    let band = floors.iter().filter(|&&floor| figure >= floor).count();
    let from = band.checked_sub(1).map_or(0.0, |below| floors[below]);
    let to = floors.get(band).copied().unwrap_or(1.5 * from);
    band as f64 + ((figure - from) / (to - from)).clamp(0.04, 0.9)
}
