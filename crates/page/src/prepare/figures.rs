//! Numbers and ratings as Prepare shows them.

use balance::Rating;
use maud::{Markup, html};
use rules::Ruleset;

use crate::edition::rating_name;

pub(super) fn rating(rating: impl Into<Rating>, ruleset: Ruleset) -> Markup {
    let rating = rating.into();
    html! { span.rating data-rating=(rating) { (rating_name(rating, ruleset)) } }
}

/// It is for the eye, and the figure is given beside it.
pub(super) fn share_bar(share: f64) -> Markup {
    html! { progress value=(format!("{share:.3}")) aria-hidden="true" {} }
}
