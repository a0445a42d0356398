//! The flags and the words that every command with a forecast shares.

use std::collections::BTreeMap;

use balance::{Forecast, HeroForecast, Margin, Spread};
use clap::Args;
use combat::Grade;
use present::words::{counted, joined, percent};

use super::page::{Page, figure, text};
use super::party::STAND_INS;
use crate::service::Premises;

/// A mean below this would be written as 0.0.
const WORTH_A_MENTION: f64 = 0.05;

#[derive(Debug, Clone, Copy, Args)]
pub struct PremiseFlags {
    /// How well the autopilot plays the heroes [default: the campaign's, or else practised]
    #[arg(long, value_name = "new|practised|expert")]
    grade: Option<Grade>,
    /// A campaign's party starts with its wounds, and without what it has spent
    #[arg(long)]
    current: bool,
    /// The monsters have heard the party coming, and each holds an attack
    #[arg(long)]
    alerted: bool,
}

impl From<PremiseFlags> for Premises {
    fn from(PremiseFlags { grade, current, alerted }: PremiseFlags) -> Self {
        Self { grade, current, alerted }
    }
}

/// Without heroes, monsters stood in the party's place.
pub fn write_forecast(page: &mut Page, forecast: &Forecast, has_heroes: bool) {
    let Forecast { fights, win_rate, cost, mean_rounds, down_rate, death_rate, spread, margin, .. } = *forecast;
    let give_or_take =
        |of: fn(Margin) -> f64| margin.map(|margin| format!("± {:.1}", 100.0 * of(margin))).unwrap_or_default();
    let range = |Spread { cost_p10, cost_p90, .. }| {
        ("Cost of 8 fights in 10", format!("{} to {}", percent(cost_p10), percent(cost_p90)), String::new())
    };
    let rows = [
        Some(("Won", precisely(win_rate), give_or_take(|margin| margin.win_rate))),
        Some(("Cost in hit points", precisely(cost), give_or_take(|margin| margin.cost))),
        spread.map(range),
        Some(("Rounds", format!("{mean_rounds:.2}"), String::new())),
        Some(("Someone dropped", precisely(down_rate), String::new())),
        Some(("Someone died", precisely(death_rate), String::new())),
    ];
    let rows = rows.into_iter().flatten().map(|(name, value, margin)| vec![text(name), figure(value), text(margin)]);
    let who = if has_heroes { format!("The party, played as {}", forecast.grade) } else { "The side".to_owned() };
    page.table(&[&who, &counted(fights, "fight"), "Margin"], rows);
    if has_heroes {
        write_heroes(page, &forecast.heroes);
    }
}

fn write_heroes(page: &mut Page, heroes: &[HeroForecast]) {
    let row = |HeroForecast { name, down_rate, death_rate, slots_spent, features_spent }: &HeroForecast| {
        let slots = slots_spent.iter().zip(1..).map(|(&spent, level)| (format!("level-{level} slots"), spent));
        let spent = slots.chain(features_spent.clone()).filter(|&(_, spent)| spent >= WORTH_A_MENTION);
        let spent = joined(spent.map(|(what, spent)| format!("{spent:.1} {what}")), ", ");
        vec![text(name), figure(precisely(*down_rate)), figure(precisely(*death_rate)), text(spent)]
    };
    page.table(&["Hero", "Drops", "Dies", "Spends"], heroes.iter().map(row));
}

/// What to bear in mind about the forecasts on a page.
pub fn write_caveats(page: &mut Page, stand_ins: bool) {
    let autopilot = "A forecast describes our autopilot playing the heroes, not the people at your table.";
    let targeting = "The monsters roll for their targets as they do in play, and sometimes pile on.";
    page.lines([autopilot, targeting].into_iter().chain(stand_ins.then_some(STAND_INS)));
}

/// Lists each creature's unmodelled abilities once, given its name and the abilities.
pub fn write_unmodelled<'a>(page: &mut Page, creatures: impl IntoIterator<Item = (&'a String, &'a Vec<String>)>) {
    let gaps: BTreeMap<_, _> = creatures.into_iter().filter(|(_, abilities)| !abilities.is_empty()).collect();
    page.lines(gaps.iter().map(|(name, abilities)| format!("Unmodelled in {name}: {}.", abilities.join("; "))));
}

fn precisely(share: f64) -> String {
    balance::percent_to(1, share)
}
