//! Numbers and ratings as Prepare shows them.

use balance::Rating;
use maud::{Markup, html};
use rules::Ruleset;

use crate::edition::rating_name;

/// To a tenth, with no ".0".
pub(super) fn tenths(figure: f64) -> String {
    ((figure * 10.0).round() / 10.0).to_string()
}

pub(super) fn rating(rating: impl Into<Rating>, ruleset: Ruleset) -> Markup {
    let rating = rating.into();
    html! { span.rating data-rating=(rating) { (rating_name(rating, ruleset)) } }
}

/// It is for the eye, and the figure is given beside it.
pub(super) fn share_bar(share: f64) -> Markup {
    html! { progress value=(format!("{share:.3}")) aria-hidden="true" {} }
}
