//! Building, rating, watching and simulating fights, for the host. None of it changes a campaign.

use std::num::NonZero;
use std::sync::Arc;

use axum::Json;
use balance::{Difficulty, Forecast, Method, OutOfRange, Role, Shape, Slot, Start};
use rules::Ruleset;
use serde::{Deserialize, Serialize};
use table::Recording;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Answer, PartyInput};
use crate::server::App;
use crate::server::office::Asker;
use crate::server::problem::Problem;
use crate::server::visit::Host;
use crate::service::{
    self, Contender, Opposition, Premises, Replay, Sample, Service, Simulation, SimulationRequest, Study,
};

const USUAL_FIGHTS: u32 = 1_000;
/// The host's other forecasts wait for it, so it is kept to seconds. The command line plays more.
const MOST_FIGHTS: u32 = 100_000;
/// A study keeps a tally of each of its fights.
const MOST_STUDIED: u32 = 10_000;
/// So few fights are over in moments, and need not wait for a longer forecast to end.
const A_GLANCE: u32 = 64;

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BuildRequest {
    party: PartyInput,
    /// `easy`, `medium`, `hard` or `deadly`.
    #[schema(value_type = String)]
    difficulty: Difficulty,
    #[serde(default)]
    tags: Vec<String>,
    #[serde(default)]
    #[schema(value_type = Vec<String>)]
    roles: Vec<Role>,
    /// Monsters that must appear, as a list like `wight, 5 skeletons`.
    with: Option<String>,
    /// No more of those kinds are added.
    #[serde(default)]
    exact: bool,
    /// The names of monsters that are not to be picked. With the rest `with` and `exact`, this rerolls one group.
    #[serde(default)]
    without: Vec<String>,
    /// `solo`, `pair`, `leader and minions` or `horde`.
    #[schema(value_type = Option<String>)]
    shape: Option<Shape>,
    /// How many are played for its forecast, from 1 to 10,000. With none, it is 400.
    fights: Option<u32>,
    /// `forecast` or `budget`. With none, it is the campaign's, or else `forecast`.
    #[schema(value_type = Option<String>)]
    method: Option<Method>,
    #[serde(flatten)]
    premises: Premises,
    seed: Option<u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RateRequest {
    party: PartyInput,
    /// A list like `wight, 5 skeletons`.
    monsters: String,
    /// How many are played, from 1 to 10,000. With none, it is 400.
    fights: Option<u32>,
    #[serde(flatten)]
    premises: Premises,
    seed: Option<u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SimulateRequest {
    party: Option<PartyInput>,
    /// Monsters to fight in the party's place.
    side: Option<String>,
    /// `2014` or `2024`, for a `side` or a party that names no ruleset of its own.
    #[serde(default)]
    #[schema(value_type = String)]
    ruleset: Ruleset,
    /// A list like `wight, 5 skeletons`.
    monsters: Option<String>,
    /// One of the campaign's locked dungeons, to fight the monsters of a room in it.
    dungeon: Option<String>,
    /// That room's id or name.
    room: Option<String>,
    /// From 1 to 100,000. With none, it is 1,000.
    fights: Option<u32>,
    /// Plays only the fight of this number, counted from 1, and gives its events.
    replay: Option<u32>,
    /// `room` or `adjacent`.
    #[serde(default)]
    #[schema(value_type = String)]
    start: Start,
    #[serde(flatten)]
    premises: Premises,
    seed: Option<u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WatchRequest {
    party: PartyInput,
    /// A list like `wight, 5 skeletons`.
    monsters: String,
    /// The number of a fight of the forecast that has this `seed`, such as its `typical_fight` or `worst_fight`.
    #[schema(value_type = u32, minimum = 1)]
    fight: NonZero<u32>,
    #[serde(flatten)]
    premises: Premises,
    seed: u64,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PlayRequest {
    /// The `id` of the campaign whose party is copied.
    party: i64,
    /// A list like `wight, 5 skeletons`.
    monsters: String,
    seed: Option<u64>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Table {
    /// That of the campaign in which it is played, at `/play/{id}`.
    id: i64,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Played {
    Many(Simulation),
    One(Replay),
}

/// An answer, with the seed that repeats it.
#[derive(Debug, Serialize)]
pub struct Seeded<T> {
    #[serde(flatten)]
    pub answer: T,
    pub seed: u64,
}

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(build_encounter))
        .routes(routes!(rate_encounter))
        .routes(routes!(watch))
        .routes(routes!(play_encounter))
        .routes(routes!(simulate))
}

/// Finds monsters that give a party a fight of some difficulty.
#[utoipa::path(post, path = "/api/encounters/build", tag = "host", request_body = BuildRequest, responses(
    (status = OK, body = Object, description = "As `encounter build --json` gives it, with its `seed`."),
    (status = "4XX", body = Problem),
))]
async fn build_encounter(host: Host, Json(request): Json<BuildRequest>) -> Answer<Seeded<Study>> {
    request.answer(&host.0).await.map(Json)
}

/// Rates a fight by forecast, by budget and by experience.
#[utoipa::path(post, path = "/api/encounters/rate", tag = "host", request_body = RateRequest, responses(
    (status = OK, body = Object, description = "As `encounter rate --json` gives it, with its `seed`."),
    (status = "4XX", body = Problem),
))]
async fn rate_encounter(host: Host, Json(request): Json<RateRequest>) -> Answer<Seeded<Study>> {
    request.answer(&host.0).await.map(Json)
}

/// Plays one fight of a forecast again, and gives the map after each turn.
#[utoipa::path(post, path = "/api/encounters/watch", tag = "host", request_body = WatchRequest, responses(
    (status = OK, body = Recording),
    (status = "4XX", body = Problem),
))]
async fn watch(host: Host, Json(request): Json<WatchRequest>) -> Answer<Recording> {
    request.answer(&host.0).await.map(Json)
}

/// Starts a fight at a table of its own, with a rested copy of a campaign's party. It replaces the last such fight.
#[utoipa::path(post, path = "/api/encounters/play", tag = "host", request_body = PlayRequest, responses(
    (status = OK, body = Table),
    (status = "4XX", body = Problem),
))]
async fn play_encounter(Host(app): Host, Json(request): Json<PlayRequest>) -> Answer<Table> {
    let seed = app.seed(request.seed).value();
    app.office
        .ask(move |service| Ok(Table { id: service.spar(request.party, &request.monsters, seed)? }))
        .await
        .map(Json)
}

/// Plays one fight many times, or replays one of those.
#[utoipa::path(post, path = "/api/simulate", tag = "host", request_body = SimulateRequest, responses(
    (status = OK, body = Object, description = "As `simulate --json` gives it, with its `seed`."),
    (status = "4XX", body = Problem),
))]
async fn simulate(Host(app): Host, Json(request): Json<SimulateRequest>) -> Answer<Seeded<Played>> {
    let SimulateRequest { party, side, ruleset, monsters, dungeon, room, fights, replay, start, premises, seed } =
        request;
    let fights = at_most(MOST_FIGHTS, fights.unwrap_or(USUAL_FIGHTS))?;
    if party.is_some() == side.is_some() {
        return Err(Problem::invalid("it is not clear who fights the monsters", "give either `party` or `side`"));
    }
    let opposition = match (monsters, dungeon, room) {
        (Some(monsters), None, None) => Opposition::Monsters(monsters),
        (None, Some(dungeon), Some(room)) => Opposition::Room { dungeon, room },
        _ => {
            let fix = "give either `monsters`, or `dungeon` and `room`";
            return Err(Problem::invalid("it is not clear which monsters are fought", fix));
        }
    };
    let (asker, seed) = (Asker::default(), app.seed(seed).value());
    let is_waiting = asker.is_waiting();
    let play = move |service: &Service| {
        let contender = match party {
            Some(party) => Contender::Party(party.source(service)?.or_in(ruleset)),
            None => Contender::Side(side.unwrap_or_default(), ruleset),
        };
        let request = SimulationRequest { contender, opposition, start, premises, seed };
        match replay {
            Some(fight) => service.replay(request, fight).map(Played::One),
            None => service.simulate(request, fights, |_| is_waiting()).map(Played::Many),
        }
    };
    Ok(Json(Seeded { answer: app.office.forecast(play).await?, seed }))
}

impl BuildRequest {
    pub async fn answer(self, app: &App) -> Result<Seeded<Study>, Problem> {
        let Self { party, difficulty, tags, roles, with, exact, without, shape, fights, method, premises, seed } = self;
        let (roles, pinned) = (roles.into_iter().collect(), with.into_iter().collect());
        let slot = Slot { difficulty, tags, roles, pinned, exact, without, shape };
        let build = move |service: &Service, sample: Sample<'_>| {
            service.build_encounter(party.source(service)?, &slot, method, premises, sample)
        };
        study(app, seed, fights, build).await
    }
}

impl RateRequest {
    pub async fn answer(self, app: &App) -> Result<Seeded<Study>, Problem> {
        let Self { party, monsters, fights, premises, seed } = self;
        let rate = move |service: &Service, sample: Sample<'_>| {
            service.rate_encounter(party.source(service)?, &monsters, premises, sample)
        };
        study(app, seed, fights, rate).await
    }
}

impl WatchRequest {
    pub async fn answer(self, app: &App) -> Result<Recording, Problem> {
        let Self { party, monsters, fight, premises, seed } = self;
        let record =
            move |service: &Service| service.record_fight(party.source(service)?, &monsters, premises, (seed, fight));
        app.office.ask(move |service| Ok(record(service)?)).await
    }
}

async fn study(
    app: &App,
    seed: Option<u64>,
    fights: Option<u32>,
    work: impl FnOnce(&Service, Sample<'_>) -> Result<Study, service::Error> + Send + 'static,
) -> Result<Seeded<Study>, Problem> {
    let (seed, fights) = (app.seed(seed).value(), at_most(MOST_STUDIED, fights.unwrap_or(Forecast::FIGHTS_TO_RATE))?);
    let asker = Asker::default();
    let is_waiting = asker.is_waiting();
    let work = move |service: &Service| work(service, Sample { seed, fights, is_wanted: &is_waiting });
    let answer = match fights {
        ..=A_GLANCE => app.office.ask(|service| Ok(work(service)?)).await?,
        _ => app.office.forecast(work).await?,
    };
    Ok(Seeded { answer, seed })
}

fn at_most(most: u32, fights: u32) -> Result<u32, Problem> {
    match fights {
        1.. if fights <= most => Ok(fights),
        _ => Err(Problem::refusal(OutOfRange { field: "fights", found: fights.into(), least: 1.0, most: most.into() })),
    }
}
