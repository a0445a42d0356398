//! The odds of the floor ahead.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Query, State};
use table::{Descent, Odds};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use crate::server::App;
use crate::server::problem::Problem;
use crate::server::visit::{Player, Seated};

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new().routes(routes!(odds))
}

/// The odds of the floor that the party is on or, from town or a cleared floor, of the one that lies ahead. The
/// parameters are those of the order `go_down`. Nothing is changed.
#[utoipa::path(get, path = "/api/campaigns/{id}/odds", tag = "play", params(("id" = i64, Path), Descent), responses(
    (status = OK, body = Odds),
    (status = "4XX", body = Problem),
))]
async fn odds(
    app: State<Arc<App>>,
    seated: Seated,
    Path(id): Path<i64>,
    Query(descent): Query<Descent>,
) -> Answer<Odds> {
    find(&app, &seated, id, descent).await.map(Json)
}

pub async fn find(app: &App, seated: &Seated, campaign: i64, descent: Descent) -> Result<Odds, Problem> {
    let is_private = descent.named().is_some_and(|name| dungeon::Blueprint::named(name).is_err());
    if is_private && seated.player != Player::Host {
        return Err(Problem::forbidden("the campaign's own dungeons are for the host to choose", "ask the host"));
    }
    app.office.forecast_for_a_table(move |service| service.outlook(campaign, descent)).await.map(Odds::from)
}
