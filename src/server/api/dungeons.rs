//! A campaign's locked dungeons: making one quickly, looking at it, and taking it to the table or out as a file.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use axum::Json;
use axum::extract::{Path, Query};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use balance::Difficulty;
use crawl::{Day, DayForecast};
use dungeon::{FloorRequest, Harshness};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use super::bin::Deleted;
use crate::server::download::download;
use crate::server::problem::{Problem, at_fault};
use crate::server::visit::Host;
use crate::server::{App, progress};
use crate::service::{FloorExport, FloorFormat, FloorView, LockedDungeon, Service};

/// A printout has its styles and fonts inside it, and no script.
const PRINTOUT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; \
                               base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// What is left out is left to the dice.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct QuickDungeon {
    name: Option<String>,
    /// One of `/api/themes`.
    theme: Option<String>,
    /// Every monster has all of these.
    #[serde(default)]
    tags: Vec<String>,
    /// What every stocked room rolls, like `1d2+1 kobolds`.
    table: Option<String>,
    /// How many rooms have monsters, from 1 to 30.
    rooms: Option<u32>,
    /// The difficulty of a fight in the last room: `easy`, `medium`, `hard` or `deadly`.
    #[schema(value_type = Option<String>)]
    boss: Option<Difficulty>,
    /// `gentler`, `fair` or `harsher`.
    #[schema(value_type = Option<String>)]
    harshness: Option<Harshness>,
    seed: Option<u64>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct FileQuery {
    /// `html`, `png`, `svg`, `md`, `uvtt`, `foundry` or `json`.
    #[param(value_type = String)]
    format: FloorFormat,
    /// Leaves out monsters, traps, secret doors and the key.
    #[serde(default)]
    #[param(required = false)]
    players: bool,
    /// For `html`: any of `map`, `key`, `table`, `stat-blocks`, `procedure` and `battle-maps`, with commas between.
    parts: Option<String>,
    /// For `html`: the ids or names of the rooms that get battle maps, with commas between.
    battle_rooms: Option<String>,
}

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(list_dungeons, quick_dungeon))
        .routes(routes!(dungeon, delete_dungeon))
        .routes(routes!(dungeon_odds))
        .routes(routes!(play_dungeon))
        .routes(routes!(dungeon_file))
}

/// A campaign's locked dungeons, the newest first.
#[utoipa::path(get, path = "/api/campaigns/{id}/dungeons", tag = "host", params(("id" = i64, Path)), responses(
    (status = OK, body = Vec<Object>, description = "Each as `/api/dungeons/{id}` gives it."),
    (status = "4XX", body = Problem),
))]
async fn list_dungeons(Host(app): Host, Path(id): Path<i64>) -> Answer<Vec<LockedDungeon>> {
    app.office.ask(move |service| Ok(service.locked_dungeons(&service.campaign_name(id)?)?)).await.map(Json)
}

/// Rolls a floor for the campaign's party, and locks it.
///
/// With `Accept: text/event-stream`, the answer is events of `{progress}`, a rough share of the work done, and then
/// one of `{answer}` or `{problem}`.
#[utoipa::path(post, path = "/api/campaigns/{id}/dungeons", tag = "host", params(("id" = i64, Path)),
    request_body = QuickDungeon, responses(
    (status = CREATED, body = Object, description = "As `/api/dungeons/{id}` gives it."),
    (status = "4XX", body = Problem),
))]
async fn quick_dungeon(
    Host(app): Host,
    Path(id): Path<i64>,
    headers: HeaderMap,
    Json(asked): Json<QuickDungeon>,
) -> Result<Response, Problem> {
    if !progress::is_asked_for(&headers) {
        return Ok((StatusCode::CREATED, Json(asked.roll(&app, id, |_| {}).await?)).into_response());
    }
    Ok(progress::stream(|teller| async move {
        let played = AtomicU32::new(0);
        let tell = move |days| {
            let days = f64::from(played.fetch_add(days, Ordering::Relaxed) + days);
            // Nobody knows how many days it will take, so the share only ever nears 1.
            teller.tell(1.0 - (-1.5 * days / f64::from(Day::DAYS_TO_CHOOSE)).exp());
        };
        asked.roll(&app, id, tell).await
    }))
}

impl QuickDungeon {
    async fn roll(
        self,
        app: &App,
        campaign: i64,
        progress: impl Fn(u32) + Send + Sync + 'static,
    ) -> Result<LockedDungeon, Problem> {
        let Self { name, theme, tags, table, rooms, boss, harshness, seed } = self;
        let request = FloorRequest { theme, tags, table, rooms, boss, harshness, afresh: false };
        let seed = app.seed(seed).value();
        let roll = move |service: &Service| {
            let campaign = service.campaign_name(campaign)?;
            Ok(service.generate_dungeon(&campaign, name.as_deref(), &request, seed, &progress))
        };
        app.office.forecast(roll).await?.map_err(at_fault)
    }
}

/// One locked dungeon.
#[utoipa::path(get, path = "/api/dungeons/{id}", tag = "host", params(("id" = i64, Path)), responses(
    (status = OK, body = Object, description = "As `dungeon show --json` gives it, with `id`, `campaign`, `revision`, \
        `may_undo`, `visited`, `cleared` and `party_has_changed`."),
    (status = "4XX", body = Problem),
))]
async fn dungeon(Host(app): Host, Path(id): Path<i64>) -> Answer<LockedDungeon> {
    app.office.ask(move |service| Ok(service.locked_dungeon(id)?)).await.map(Json)
}

/// Deletes a locked dungeon.
#[utoipa::path(delete, path = "/api/dungeons/{id}", tag = "host", params(("id" = i64, Path)), responses(
    (status = OK, body = Deleted),
    (status = "4XX", body = Problem),
))]
async fn delete_dungeon(Host(app): Host, Path(id): Path<i64>) -> Answer<Deleted> {
    app.office.ask(move |service| Ok(service.delete_dungeon(id)?.into())).await.map(Json)
}

/// How one trip goes for tonight's party, when it is rested, room by room.
#[utoipa::path(get, path = "/api/dungeons/{id}/odds", tag = "host", params(("id" = i64, Path)), responses(
    (status = OK, body = Object, description = "As `dungeon odds --json` gives it."),
    (status = "4XX", body = Problem),
))]
async fn dungeon_odds(Host(app): Host, Path(id): Path<i64>) -> Answer<DayForecast> {
    app.office
        .forecast_while_wanted(move |service, gone| service.day_in(&service.locked_dungeon(id)?, gone))
        .await
        .map(Json)
}

/// Takes the campaign's party to its entrance, unless they are in it. The table is then at `/play/{campaign}`.
#[utoipa::path(post, path = "/api/dungeons/{id}/play", tag = "host", params(("id" = i64, Path)), responses(
    (status = OK, body = Object, description = "As `/api/dungeons/{id}` gives it."),
    (status = "4XX", body = Problem),
))]
async fn play_dungeon(Host(app): Host, Path(id): Path<i64>) -> Answer<LockedDungeon> {
    let seed = app.seed(None);
    let go = move |service: &Service| {
        service.go_down_to(&service.locked_dungeon(id)?, seed)?;
        Ok(service.locked_dungeon(id)?)
    };
    app.office.ask(go).await.map(Json)
}

/// The file that `dungeon export` writes.
#[utoipa::path(get, path = "/api/dungeons/{id}/file", tag = "host", params(("id" = i64, Path), FileQuery), responses(
    (status = OK, description = "A printout is shown in the browser, and the other formats are downloaded."),
    (status = "4XX", body = Problem),
))]
async fn dungeon_file(
    Host(app): Host,
    Path(id): Path<i64>,
    Query(asked): Query<FileQuery>,
) -> Result<Response, Problem> {
    let FileQuery { format, players, parts, battle_rooms } = asked;
    let entries = |list: Option<String>| -> Vec<String> {
        list.iter().flat_map(|list| list.split(',')).filter(|entry| !entry.trim().is_empty()).map(Into::into).collect()
    };
    let parts = entries(parts).into_iter().map(|part| part.parse::<present::Part>());
    let parts = parts.collect::<Result<_, _>>().map_err(Problem::refusal)?;
    let export = FloorExport::new(format, players, parts, entries(battle_rooms))?;
    let write = move |service: &Service| {
        let locked = service.locked_dungeon(id)?;
        let (floor, seed) = (&locked.dungeon.floor, locked.dungeon.seed);
        let day =
            (format == FloorFormat::Json).then(|| service.day_in(&locked, &AtomicBool::new(false))).transpose()?;
        Ok((export.write(floor, day.map(|day| FloorView::new(floor, seed, day)).as_ref())?, locked.dungeon.name))
    };
    let (bytes, name) = app.office.ask(write).await?;
    let (ending, kind) = match format {
        FloorFormat::Html => {
            let headers = [("content-type", "text/html; charset=utf-8"), ("content-security-policy", PRINTOUT_POLICY)];
            return Ok((headers, bytes).into_response());
        }
        FloorFormat::Png => ("png", "image/png"),
        FloorFormat::Svg => ("svg", "image/svg+xml"),
        FloorFormat::Markdown => ("md", "text/markdown; charset=utf-8"),
        FloorFormat::UniversalVtt => ("uvtt", "application/json"),
        FloorFormat::Foundry => ("foundry.json", "application/json"),
        FloorFormat::Json => ("json", "application/json"),
    };
    Ok(download(&format!("{name}{}.{ending}", if players { " (players)" } else { "" }), kind, bytes))
}
