//! What will happen.

use balance::{Forecast, HeroForecast};
use maud::{Markup, html};
use present::words::{counted, percent, tenths};

use super::Appraisal;
use super::histogram::histogram;
use super::ratings::ratings;
use crate::icons::Icon;
use crate::prepare::figures::{rating, share_bar};
use crate::prepare::import;

pub(super) fn outlook(appraisal: &Appraisal<'_>) -> Markup {
    let Appraisal { forecast, losses, disagreement, tuning, stand_ins, left_out, .. } = *appraisal;
    let odds = [
        ("The party wins", percent(forecast.win_rate)),
        ("Someone drops", percent(forecast.down_rate)),
        ("Someone dies", percent(forecast.death_rate)),
        ("Rounds", tenths(forecast.mean_rounds)),
    ];
    let mut heroes: Vec<&HeroForecast> = forecast.heroes.iter().collect();
    heroes.sort_by(|a, b| b.down_rate.total_cmp(&a.down_rate));
    html! {
        (ratings(appraisal))
        @if let Some(sentence) = disagreement { p #disagreement { (sentence) } }
        dl.tiles { @for (label, figure) in odds { div { dt { (label) } dd { (figure) } } } }
        div #losses {
            div.bar {
                h2 { "Hit points lost" }
                @for (label, fight, lost) in
                    [("typical", losses.typical_fight, losses.median), ("worst", losses.worst_fight, losses.worst)] {
                    button data-watch=(fight) { (Icon::Play) "Watch the " (label) " fight" small { (lost) " HP" } }
                }
            }
            (histogram(losses, tuning))
            @if losses.worst > losses.whole { small { "A party can lose more than it has, by being healed and hurt again." } }
        }
        div #dropping {
            h2 { "Who is likely to drop" }
            ul {
                @for hero in heroes {
                    li {
                        span { (hero.name) }
                        (share_bar(hero.down_rate))
                        b { (percent(hero.down_rate)) }
                        small { "dies " (percent(hero.death_rate)) }
                    }
                }
            }
        }
        p #sample .muted data-fights=(forecast.fights) {
            (sample(forecast))
            @if stand_ins { " Stand-ins who match the party's figures played them." }
        }
        (import::left_out(left_out))
    }
}

fn sample(Forecast { fights, margin, .. }: &Forecast) -> String {
    let look = if *fights < Forecast::FIGHTS_TO_RATE { "A first look, from" } else { "From" };
    let margin = margin.map(|margin| format!(", good to ±{:.0} points of cost", (100.0 * margin.cost).ceil()));
    format!("{look} {}{}.", counted(fights, "fight"), margin.unwrap_or_default())
}

/// One line, for a screen reader, and for a phone on which the rest is out of sight.
pub(super) fn glance(Appraisal { forecast, rating: played, profile, .. }: &Appraisal<'_>) -> Markup {
    html! { (rating(*played, profile.ruleset)) " Wins " (percent(forecast.win_rate)) ", costs " (percent(forecast.cost)) }
}
