//! Building, rating and simulating fights, for the host. None of it changes anything.

use std::sync::Arc;

use axum::Json;
use balance::{Difficulty, Method, OutOfRange, Role, Slot, Start};
use combat::Grade;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Answer, PartyInput};
use crate::server::App;
use crate::server::problem::Problem;
use crate::server::visit::Host;
use crate::service::{
    self, Contender, Encounter, Opposition, Premises, Replay, Seed, Service, Simulation, SimulationRequest,
};

const USUAL_FIGHTS: u32 = 1_000;
/// A request cannot be called off, so it is kept to seconds. The command line plays more.
const MOST_FIGHTS: u32 = 100_000;

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BuildRequest {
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
    /// `forecast` or `budget`. With none, it is the campaign's, or else `forecast`.
    #[schema(value_type = Option<String>)]
    method: Option<Method>,
    /// How well the heroes are played: `new`, `practised` or `expert`. With none, it is the campaign's, or else `practised`.
    #[schema(value_type = Option<String>)]
    grade: Option<Grade>,
    /// A campaign's party starts with its wounds, and without what it has spent.
    #[serde(default)]
    current: bool,
    /// The monsters have heard the party coming.
    #[serde(default)]
    alerted: bool,
    seed: Option<u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RateRequest {
    party: PartyInput,
    /// A list like `wight, 5 skeletons`.
    monsters: String,
    /// How well the heroes are played: `new`, `practised` or `expert`. With none, it is the campaign's, or else `practised`.
    #[schema(value_type = Option<String>)]
    grade: Option<Grade>,
    /// A campaign's party starts with its wounds, and without what it has spent.
    #[serde(default)]
    current: bool,
    /// The monsters have heard the party coming.
    #[serde(default)]
    alerted: bool,
    seed: Option<u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SimulateRequest {
    party: Option<PartyInput>,
    /// Monsters to fight in the party's place.
    side: Option<String>,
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
    /// How well the heroes are played: `new`, `practised` or `expert`. With none, it is the campaign's, or else `practised`.
    #[schema(value_type = Option<String>)]
    grade: Option<Grade>,
    /// A campaign's party starts with its wounds, and without what it has spent.
    #[serde(default)]
    current: bool,
    /// The monsters have heard the party coming.
    #[serde(default)]
    alerted: bool,
    seed: Option<u64>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Played {
    Many(Simulation),
    One(Replay),
}

/// An answer, with the seed that repeats it.
#[derive(Debug, Serialize)]
struct Seeded<T> {
    #[serde(flatten)]
    answer: T,
    seed: u64,
}

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new().routes(routes!(build_encounter)).routes(routes!(rate_encounter)).routes(routes!(simulate))
}

/// Finds monsters that give a party a fight of some difficulty.
#[utoipa::path(post, path = "/api/encounters/build", tag = "host", request_body = BuildRequest, responses(
    (status = OK, body = Object, description = "As `encounter build --json` gives it, with its `seed`."),
    (status = "4XX", body = Problem),
))]
async fn build_encounter(host: Host, Json(request): Json<BuildRequest>) -> Answer<Seeded<Encounter>> {
    let BuildRequest { party, difficulty, tags, roles, with, method, grade, current, alerted, seed } = request;
    let slot = Slot { difficulty, tags, roles: roles.into_iter().collect(), pinned: with.into_iter().collect() };
    let premises = Premises { grade, current, alerted };
    let build =
        move |service: &Service, seed| service.build_encounter(party.source(service)?, &slot, method, premises, seed);
    forecast(host, seed, build).await
}

/// Rates a fight by forecast, by budget and by experience.
#[utoipa::path(post, path = "/api/encounters/rate", tag = "host", request_body = RateRequest, responses(
    (status = OK, body = Object, description = "As `encounter rate --json` gives it, with its `seed`."),
    (status = "4XX", body = Problem),
))]
async fn rate_encounter(host: Host, Json(request): Json<RateRequest>) -> Answer<Seeded<Encounter>> {
    let RateRequest { party, monsters, grade, current, alerted, seed } = request;
    let premises = Premises { grade, current, alerted };
    let rate = move |service: &Service, seed| service.rate_encounter(party.source(service)?, &monsters, premises, seed);
    forecast(host, seed, rate).await
}

/// Plays one fight many times, or replays one of those.
#[utoipa::path(post, path = "/api/simulate", tag = "host", request_body = SimulateRequest, responses(
    (status = OK, body = Object, description = "As `simulate --json` gives it, with its `seed`."),
    (status = "4XX", body = Problem),
))]
async fn simulate(host: Host, Json(request): Json<SimulateRequest>) -> Answer<Seeded<Played>> {
    let SimulateRequest { party, side, monsters, dungeon, room, fights, replay, start, grade, current, alerted, seed } =
        request;
    let fights = fights.unwrap_or(USUAL_FIGHTS);
    if !(1..=MOST_FIGHTS).contains(&fights) {
        let (found, most) = (fights.into(), MOST_FIGHTS.into());
        return Err(Problem::refusal(OutOfRange { field: "fights", found, least: 1.0, most }));
    }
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
    let premises = Premises { grade, current, alerted };
    let play = move |service: &Service, seed| {
        let contender = match party {
            Some(party) => Contender::Party(party.source(service)?),
            None => Contender::Side(side.unwrap_or_default()),
        };
        let request = SimulationRequest { contender, opposition, start, premises, seed };
        match replay {
            Some(fight) => service.replay(request, fight).map(Played::One),
            None => service.simulate(request, fights, |_| true).map(Played::Many),
        }
    };
    forecast(host, seed, play).await
}

async fn forecast<T: Send + 'static>(
    Host(app): Host,
    seed: Option<u64>,
    work: impl FnOnce(&Service, u64) -> Result<T, service::Error> + Send + 'static,
) -> Answer<Seeded<T>> {
    let seed = Seed::given_or_drawn(seed.or(app.seed)).value();
    Ok(Json(Seeded { answer: app.office.forecast(move |service| work(service, seed)).await?, seed }))
}
