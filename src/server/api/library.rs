//! What the host can look up and work out. None of it changes anything.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use balance::{Difficulty, OutOfRange, Role, Slot, Start};
use dungeon::Blueprint;
use rules::Challenge;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Answer, PartyInput};
use crate::server::App;
use crate::server::problem::Problem;
use crate::server::visit::Host;
use crate::service::{
    self, Contender, Encounter, MonsterFilter, MonsterView, Seed, Service, Simulation, SimulationRequest, ThemeView,
};

const USUAL_FIGHTS: u32 = 1_000;
/// A request cannot be called off, so it is kept to seconds. The command line plays more.
const MOST_FIGHTS: u32 = 100_000;

#[derive(Debug, Serialize, ToSchema)]
struct BlueprintCard {
    name: &'static str,
    description: &'static str,
    rooms: usize,
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct MonsterQuery {
    /// Tags that it must have, with commas between them.
    tags: Option<String>,
    #[param(value_type = Option<String>)]
    role: Option<Role>,
    /// The lowest challenge rating, such as `1/4`.
    min_cr: Option<String>,
    max_cr: Option<String>,
}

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
    seed: Option<u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RateRequest {
    party: PartyInput,
    /// A list like `wight, 5 skeletons`.
    monsters: String,
    seed: Option<u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SimulateRequest {
    party: Option<PartyInput>,
    /// Monsters to fight in the party's place.
    side: Option<String>,
    /// A list like `wight, 5 skeletons`.
    monsters: String,
    /// From 1 to 100,000. With none, it is 1,000.
    fights: Option<u32>,
    /// `room` or `adjacent`.
    #[serde(default)]
    #[schema(value_type = String)]
    start: Start,
    seed: Option<u64>,
}

/// An answer, with the seed that repeats it.
#[derive(Debug, Serialize)]
struct Seeded<T> {
    #[serde(flatten)]
    answer: T,
    seed: u64,
}

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(themes))
        .routes(routes!(blueprints))
        .routes(routes!(monsters))
        .routes(routes!(monster))
        .routes(routes!(build_encounter))
        .routes(routes!(rate_encounter))
        .routes(routes!(simulate))
}

/// Who can live on a random floor.
#[utoipa::path(get, path = "/api/themes", tag = "host", responses(
    (status = OK, body = Vec<Object>, description = "As `theme list --json` gives them."),
    (status = "4XX", body = Problem),
))]
async fn themes(Host(app): Host) -> Answer<Vec<ThemeView>> {
    app.office.ask(|service| Ok(service.themes(None)?)).await.map(Json)
}

/// The built-in dungeons.
#[utoipa::path(get, path = "/api/blueprints", tag = "host", responses(
    (status = OK, body = Vec<BlueprintCard>),
    (status = "4XX", body = Problem),
))]
async fn blueprints(_: Host) -> Json<Vec<BlueprintCard>> {
    let card = |Blueprint { name, description, rooms, .. }: &'static Blueprint| BlueprintCard {
        name,
        description,
        rooms: rooms.len(),
    };
    Json(Blueprint::built_in().iter().map(card).collect())
}

/// The bestiary, in alphabetical order.
#[utoipa::path(get, path = "/api/monsters", tag = "host", params(MonsterQuery), responses(
    (status = OK, body = Vec<Object>, description = "As `monster list --json` gives them."),
    (status = "4XX", body = Problem),
))]
async fn monsters(Host(app): Host, Query(query): Query<MonsterQuery>) -> Answer<Vec<MonsterView>> {
    let MonsterQuery { tags, role, min_cr, max_cr } = query;
    let tags = tags.iter().flat_map(|tags| tags.split(',')).map(str::trim).filter(|tag| !tag.is_empty());
    let end =
        |given: Option<String>, open| given.as_deref().unwrap_or(open).parse::<Challenge>().map_err(Problem::refusal);
    let cr = Some(end(min_cr, "0")?..=end(max_cr, "30")?);
    let filter = MonsterFilter { tags: tags.map(str::to_owned).collect(), role, cr, party: None };
    app.office.ask(|service| Ok(service.monsters(filter)?)).await.map(Json)
}

/// One monster, by name.
#[utoipa::path(get, path = "/api/monsters/{name}", tag = "host", params(("name" = String, Path)), responses(
    (status = OK, body = Object, description = "As `monster show --json` gives it."),
    (status = "4XX", body = Problem),
))]
async fn monster(Host(app): Host, Path(name): Path<String>) -> Answer<MonsterView> {
    let found = app.office.ask(move |service| {
        service.monster(&name).map_err(|error| match error {
            service::Error::Unknown(_) => Problem { status: StatusCode::NOT_FOUND, ..error.into() },
            other => other.into(),
        })
    });
    found.await.map(Json)
}

/// Finds monsters that give a party a fight of some difficulty.
#[utoipa::path(post, path = "/api/encounters/build", tag = "host", request_body = BuildRequest, responses(
    (status = OK, body = Object, description = "As `encounter build --json` gives it, with its `seed`."),
    (status = "4XX", body = Problem),
))]
async fn build_encounter(host: Host, Json(request): Json<BuildRequest>) -> Answer<Seeded<Encounter>> {
    let BuildRequest { party, difficulty, tags, roles, with, seed } = request;
    let slot = Slot { difficulty, tags, roles: roles.into_iter().collect(), pinned: with.into_iter().collect() };
    forecast(host, seed, move |service, seed| service.build_encounter(party.source(service)?, &slot, None, seed)).await
}

/// Rates a fight by forecast, by budget and by experience.
#[utoipa::path(post, path = "/api/encounters/rate", tag = "host", request_body = RateRequest, responses(
    (status = OK, body = Object, description = "As `encounter rate --json` gives it, with its `seed`."),
    (status = "4XX", body = Problem),
))]
async fn rate_encounter(host: Host, Json(request): Json<RateRequest>) -> Answer<Seeded<Encounter>> {
    let RateRequest { party, monsters, seed } = request;
    forecast(host, seed, move |service, seed| service.rate_encounter(party.source(service)?, &monsters, seed)).await
}

/// Plays one fight many times.
#[utoipa::path(post, path = "/api/simulate", tag = "host", request_body = SimulateRequest, responses(
    (status = OK, body = Object, description = "As `simulate --json` gives it, with its `seed`."),
    (status = "4XX", body = Problem),
))]
async fn simulate(host: Host, Json(request): Json<SimulateRequest>) -> Answer<Seeded<Simulation>> {
    let SimulateRequest { party, side, monsters, fights, start, seed } = request;
    let fights = fights.unwrap_or(USUAL_FIGHTS);
    if !(1..=MOST_FIGHTS).contains(&fights) {
        let (found, most) = (fights.into(), MOST_FIGHTS.into());
        return Err(Problem::refusal(OutOfRange { field: "fights", found, least: 1.0, most }));
    }
    if party.is_some() == side.is_some() {
        return Err(Problem::invalid("it is not clear who fights the monsters", "give either `party` or `side`"));
    }
    let play = move |service: &Service, seed| {
        let contender = match party {
            Some(party) => Contender::Party(party.source(service)?),
            None => Contender::Side(side.unwrap_or_default()),
        };
        service.simulate(SimulationRequest { contender, monsters, fights, start, seed }, |_| ())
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
