//! A whole campaign as one file.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query};
use axum::middleware::from_fn_with_state;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use crate::server::download::download;
use crate::server::problem::Problem;
use crate::server::visit::Host;
use crate::server::{App, body};
use crate::service::{CampaignImport, Service};

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct ImportQuery {
    /// What to call the campaign here. With none, it keeps the file's name for it.
    name: Option<String>,
    /// Says what would happen, and changes nothing.
    #[serde(default)]
    #[param(required = false)]
    dry_run: bool,
}

#[derive(Debug, Serialize)]
struct Imported {
    #[serde(flatten)]
    campaign: CampaignImport,
    summary: Vec<String>,
}

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(export_campaign))
        .routes(routes!(import_campaign))
        .layer(from_fn_with_state(formats::MAX_CAMPAIGN_BYTES, body::limit))
}

/// The file that `campaign export` writes: the party, the game, the dungeons, the blueprints and their homebrew.
#[utoipa::path(get, path = "/api/campaigns/{id}/file", tag = "host", params(("id" = i64, Path)),
    responses((status = OK, body = Object), (status = "4XX", body = Problem)))]
async fn export_campaign(Host(app): Host, Path(id): Path<i64>) -> Result<Response, Problem> {
    let export = move |service: &Service| {
        let name = service.campaign_name(id)?;
        Ok(download(&format!("{name}.campaign.json"), "application/json", service.export_campaign(&name)?))
    };
    app.office.ask(export).await
}

/// Adds the campaign of a file, or brings the one of its name up to date.
#[utoipa::path(post, path = "/api/campaigns/import", tag = "host", params(ImportQuery), request_body = Object, responses(
    (status = OK, body = Object, description = "As `campaign import --json` gives it, with a `summary` in sentences."),
    (status = "4XX", body = Problem),
))]
async fn import_campaign(Host(app): Host, Query(asked): Query<ImportQuery>, file: Bytes) -> Answer<Imported> {
    let ImportQuery { name, dry_run } = asked;
    let import =
        move |service: &mut Service| Ok(service.import_campaign(&formats::text_of(&file), name.as_deref(), dry_run)?);
    app.office.change(import).await.map(|campaign| Json(Imported { summary: campaign.lines(), campaign }))
}
