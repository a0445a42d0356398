//! The forecast of a day, for a game master.

use crawl::{Day, DayForecast};
use present::day_odds;
use present::words::percent;

use super::page::{Page, figure, text};
use super::{Context, Error};
use crate::service::{DungeonView, PartySource};
use crate::terminal::progress::while_playing_days;

/// How a trip to a locked dungeon goes for the campaign's party, when it is rested.
pub fn day_in(context: &Context, campaign: &str, dungeon: &DungeonView) -> Result<DayForecast, Error> {
    let (party, seed) = (PartySource::Campaign(campaign.to_owned()), context.seed.given().unwrap_or(dungeon.seed));
    Ok(while_playing_days(Day::DAYS, |progress| context.service.day(party, &dungeon.floor, seed, progress))?)
}

/// The same beside a dungeon, for people. It follows the party, so it is left out of the JSON of what is locked.
pub fn day_to_read(context: &Context, campaign: &str, dungeon: &DungeonView) -> Result<Option<DayForecast>, Error> {
    (!context.json).then(|| day_in(context, campaign, dungeon)).transpose()
}

pub fn write_day(page: &mut Page, day: &DayForecast) {
    if day.rooms.is_empty() {
        return page.line("No room has monsters.");
    }
    let driest = day.rooms.iter().find(|room| Some(&room.id) == day.runs_dry.as_ref());
    let dry = driest.map(|room| {
        format!(
            "The party runs dry on {} of days, most often in room {} ({}).",
            percent(day.dry_rate),
            room.id,
            room.name
        )
    });
    page.lines([day_odds(day)].into_iter().chain(dry));
    let row = |room: &crawl::RoomOutlook| {
        let figures = [Some(room.cost), Some(room.hit_points), room.slots, Some(room.dry_rate)];
        let figures = figures.map(|own| own.filter(|_| room.reach_rate > 0.0).map_or_else(|| "-".to_owned(), percent));
        [text(&room.id), text(&room.name), figure(percent(room.reach_rate))]
            .into_iter()
            .chain(figures.map(figure))
            .collect()
    };
    page.table(&["Id", "Room", "Reached", "Cost", "HP after", "Slots after", "Runs dry"], day.rooms.iter().map(row));
}
