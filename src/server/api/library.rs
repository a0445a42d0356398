//! What the host can look up. None of it changes anything.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use balance::Role;
use dungeon::Blueprint;
use rules::Challenge;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use crate::server::App;
use crate::server::problem::Problem;
use crate::server::visit::Host;
use crate::service::{self, MonsterFilter, MonsterView, ThemeView};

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

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(themes))
        .routes(routes!(blueprints))
        .routes(routes!(monsters))
        .routes(routes!(monster))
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
    let filter = MonsterFilter { tags: tags.map(str::to_owned).collect(), role, cr, ..Default::default() };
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
