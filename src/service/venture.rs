//! The party's side of a forecast, as a request asks for it.

use balance::{Challengers, Conditions, Forecast, MatchupError, Party, Roster, Settings, Stage, Start, Venue, Veteran};
use combat::Grade;
use crawl::Game;
use serde::Deserialize;
use store::RoomForecast;
use utoipa::ToSchema;

use super::campaigns::campaign_id;
use super::{Error, PartySource, Service};

/// What a forecast takes for granted. The default is a fresh party, and monsters that have not heard it coming.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(default)]
pub struct Premises {
    /// How well the heroes are played: `new`, `practised` or `expert`. The default is the campaign's, or `practised`.
    #[schema(value_type = Option<String>)]
    pub grade: Option<Grade>,
    /// A campaign's party starts with its wounds, and without what it has spent.
    pub current: bool,
    /// The monsters have heard the party coming.
    pub alerted: bool,
}

/// A party that is about to open a door.
#[derive(Debug)]
pub(super) struct Venture {
    pub party: Party,
    pub settings: Settings,
    /// Unless the party is fresh.
    veterans: Option<Vec<Veteran>>,
    alerted: bool,
}

impl Service {
    pub(super) fn venture(&self, source: PartySource, premises: Premises) -> Result<Venture, Error> {
        let game = match &source {
            _ if !premises.current => None,
            PartySource::Campaign(name) => self.read(|db| Ok(db.glimpse(campaign_id(db, name)?)?))?,
            PartySource::Spec(_) => return Err(Error::NeedsCampaign("a current state")),
        };
        let veterans = game.as_ref().map(veterans).transpose()?;
        let (party, settings) = self.resolve(source)?;
        let settings = Settings { grade: premises.grade.unwrap_or(settings.grade), ..settings };
        Ok(Venture { party, settings, veterans, alerted: premises.alerted })
    }
}

impl Venture {
    pub fn fresh(party: &Party, settings: &Settings) -> Self {
        Self { party: party.clone(), settings: *settings, veterans: None, alerted: false }
    }

    pub fn stage<'a>(&self, venue: Option<Venue<'a>>, start: Start) -> Result<Stage<'a>, MatchupError> {
        let party = self.veterans.as_deref().map_or(Challengers::Heroes(&self.party.heroes), Challengers::Veterans);
        Stage::new(
            party,
            Conditions {
                venue,
                start,
                alerted: self.alerted,
                grade: self.settings.grade,
                ..Conditions::of(&self.party)
            },
        )
    }

    pub fn forecast(&self, stage: &mut Stage<'_>, roster: &Roster, seed: u64) -> Result<RoomForecast, MatchupError> {
        let forecast = stage.against(&roster.to_groups())?.forecast(seed, Forecast::FIGHTS_TO_RATE);
        let rating = self.settings.tuning.cost_from.rate(forecast.cost);
        Ok(RoomForecast { forecast, rating, stand_ins: self.party.stand_ins, left_out: self.party.unmodelled() })
    }
}

/// The heroes who are alive, with their potions.
fn veterans(game: &Game) -> Result<Vec<Veteran>, Error> {
    let members = || game.party.heroes.iter().enumerate().map(|(index, hero)| (hero, game.member_now(index)));
    if !members().any(|(_, member)| member.is_up()) {
        return Err(Error::NobodyUp);
    }
    let living = members().filter(|(_, member)| !member.is_dead());
    let veterans =
        living.map(|(hero, member)| Ok(Veteran { sheet: member.sheet(hero, game.rules())?, vitals: member.vitals }));
    Ok(veterans.collect::<Result<_, MatchupError>>()?)
}
