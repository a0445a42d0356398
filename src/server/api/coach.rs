//! The coach, and the review of a fight.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use table::{Advice, Review};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use crate::server::App;
use crate::server::problem::Problem;
use crate::server::sitting::{Outcome, Stamp};
use crate::server::visit::Seated;

#[derive(Debug, Serialize, ToSchema)]
pub struct DatedAdvice {
    /// That of the screen that it is about, to send with an option's order.
    pub revision: u64,
    #[serde(flatten)]
    pub advice: Advice,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Retry {
    /// Any text of 1 to 64 bytes that this player has not used for another request.
    id: String,
    /// That of the screen as it is now.
    revision: u64,
    /// From one of a review's `moments` or `odds`.
    save: i64,
}

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new().routes(routes!(coach)).routes(routes!(review)).routes(routes!(try_again))
}

/// The best few choices for the hero who is deciding, each with its odds, its reason and its order. Nothing is changed.
#[utoipa::path(get, path = "/api/campaigns/{id}/coach", tag = "play", params(("id" = i64, Path)), responses(
    (status = OK, body = DatedAdvice),
    (status = "4XX", body = Problem),
))]
async fn coach(app: State<Arc<App>>, seated: Seated) -> Answer<DatedAdvice> {
    advice(&app, &seated).await.map(Json)
}

pub async fn advice(app: &App, seated: &Seated) -> Result<DatedAdvice, Problem> {
    let (revision, game) =
        seated.table.ask(|sitting| Ok((sitting.snapshot().revision, sitting.game().clone()))).await?;
    let advice = app.office.ponder(move || table::advise(&game)).await?.map_err(Problem::refusal)?;
    Ok(DatedAdvice { revision, advice })
}

/// The last fight to have ended: its odds turn by turn, what went well, what mattered and what went unused.
#[utoipa::path(get, path = "/api/campaigns/{id}/review", tag = "play", params(("id" = i64, Path)), responses(
    (status = OK, body = Review),
    (status = "4XX", body = Problem),
))]
async fn review(app: State<Arc<App>>, seated: Seated) -> Answer<Review> {
    last_review(&app, &seated).await.map(Json)
}

pub async fn last_review(app: &App, seated: &Seated) -> Result<Review, Problem> {
    let campaign = seated.table.ask(|sitting| Ok(sitting.campaign())).await?;
    app.office.forecast_for_a_table(move |service| service.review(campaign)).await
}

/// Takes a fight up again from one of its saves, with fresh dice. Undo reverses it.
#[utoipa::path(
    post,
    path = "/api/campaigns/{id}/retry",
    tag = "host",
    params(("id" = i64, Path)),
    request_body = Retry,
    responses((status = OK, body = Outcome), (status = "4XX", body = Problem)),
)]
async fn try_again(
    Seated { table, player }: Seated,
    Json(Retry { id, revision, save }): Json<Retry>,
) -> Answer<Outcome> {
    table.ask(move |sitting| sitting.try_again(player, Stamp { id, revision }, save)).await.map(Json)
}
