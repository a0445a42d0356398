//! The odds of a day, in words.

use crawl::{DayForecast, Outlook};

use crate::words::{all_of, aside, counted, percent, percents};

pub fn day_odds(day: &DayForecast) -> String {
    let [clear, retreat, wipe] = percents([day.clear_rate, day.retreat_rate, day.wipe_rate]);
    let days = counted(day.days, "day");
    format!("Over {days} played by the autopilot: cleared in one trip {clear}, retreat {retreat}, wiped out {wipe}.")
}

/// The floor ahead, as the players may know it.
pub fn outlook_title(outlook: &Outlook) -> String {
    format!("{}{}", outlook.name, aside(&outlook.theme))
}

/// What else the players may know of the day. It names no room, since they have seen none.
pub fn outlook_notes(Outlook { day, eased, .. }: &Outlook) -> Vec<String> {
    let driest = day.rooms.iter().position(|room| Some(&room.id) == day.runs_dry.as_ref());
    let dry = driest.map(|place| {
        let (days, fight, fights) = (percent(day.dry_rate), place + 1, day.rooms.len());
        format!("On {days} of days the party runs dry, most often around fight {fight} of {fights}.")
    });
    let left_out = (!day.left_out.is_empty())
        .then(|| format!("It leaves out what is not played for {}, as each sheet lists.", all_of(day.left_out.keys())));
    dry.into_iter().chain(eased.then(|| "Its fights lean to Easy.".to_owned())).chain(left_out).collect()
}
