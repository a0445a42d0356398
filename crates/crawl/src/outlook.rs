//! The odds that the players are shown before they go down.

use dungeon::{Harshness, Sources};

use crate::permission::require;
use crate::play::{Play, Stop};
use crate::{Day, DayForecast, Destination, Game, Refusal};

/// The floor that lies ahead of the party, and how a trip to it would go as they are now.
#[derive(Debug, Clone, PartialEq)]
pub struct Outlook {
    pub name: String,
    pub depth: u32,
    pub theme: Option<String>,
    /// The party is too small or frail for a day of Medium fights.
    pub eased: bool,
    /// `None` where it cannot be changed: in a locked dungeon, with a typed table, or once the floor has been entered.
    pub harshness: Option<Harshness>,
    pub day: DayForecast,
}

impl Game {
    /// Forecasts the floor that the party is on or, from town or a cleared floor, the next one, which is just the
    /// floor that going down will make. A destination stands for a visit to it. Nothing is changed.
    pub fn outlook(&self, destination: Option<Destination>, sources: Sources<'_>) -> Result<Outlook, Refusal> {
        require(self.progress.battle.is_none(), Refusal::InFight)?;
        let mut play = Play::new(self.clone(), sources, &[]);
        if let Some(Err(Stop::Refused(refusal))) = destination.map(|destination| play.make_for(destination, None)) {
            return Err(refusal);
        }
        require(!play.game.is_finished(), Refusal::Finished)?;
        let index = match play.game.progress.whereabouts.zip(play.game.level()) {
            Some((here, level)) if !level.exploration.cleared => here.level,
            here => play.floor_below(here.map_or(0, |(_, level)| level.exploration.depth))?,
        };
        let Play { game, .. } = play;
        let (level, request) = (&game.levels[index], &game.progress.request);
        let may_change = game.untouched_floor() == Some(index) && request.table.is_none();
        Ok(Outlook {
            name: level.floor.name.clone(),
            depth: level.exploration.depth,
            theme: level.floor.theme.clone(),
            eased: level.floor.encounter_table.as_ref().is_some_and(|table| table.eased),
            harshness: may_change.then(|| request.harshness.unwrap_or_default()),
            day: Day::on(&game, level.clone(), sources).forecast(game.progress.seed, sources.progress)?,
        })
    }

    /// The deepest of the endless floors, while the party has been in no room of it but the first.
    pub(crate) fn untouched_floor(&self) -> Option<usize> {
        let deepest = self.levels.iter().rposition(|level| level.exploration.dungeon.is_none())?;
        let mut rooms = self.levels[deepest].exploration.rooms.iter().skip(1);
        (self.progress.battle.is_none() && rooms.all(|room| !room.is_known())).then_some(deepest)
    }
}
