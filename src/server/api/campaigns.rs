//! Listing, starting, renaming and deleting campaigns, and changing their settings.

use std::sync::Arc;

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use balance::Method;
use combat::Grade;
use rules::Ruleset;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::bin::Deleted;
use super::{Answer, PartyInput};
use crate::server::App;
use crate::server::problem::Problem;
use crate::server::visit::Host;
use crate::service::{self, CampaignView, Service, SettingsChange};

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewCampaign {
    /// With none, it is given a numbered one.
    pub name: Option<String>,
    pub party: PartyInput,
    /// `2014` or `2024`, for a party that names no ruleset of its own.
    #[schema(value_type = Option<String>)]
    pub ruleset: Option<Ruleset>,
    /// Goes down at once, and walks to the first fight.
    #[serde(default)]
    pub quick: bool,
    /// What its dice start from.
    pub seed: Option<u64>,
}

/// What is left out stays as it is.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewSettings {
    /// How rosters are chosen: `forecast` or `budget`.
    #[schema(value_type = Option<String>)]
    method: Option<Method>,
    /// How well the heroes are played in forecasts: `new`, `practised` or `expert`.
    #[schema(value_type = Option<String>)]
    grade: Option<Grade>,
    /// How many rounds a deadly fight lasts by budget, from 1 to 10.
    rounds: Option<f64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewName {
    name: String,
    /// With it, the change is refused if the campaign is no longer called this.
    was: Option<String>,
}

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(list_campaigns, new_campaign))
        .routes(routes!(rename_campaign, delete_campaign))
        .routes(routes!(change_settings))
}

/// The campaigns, the last played first.
#[utoipa::path(get, path = "/api/campaigns", tag = "host", responses(
    (status = OK, body = Vec<Object>, description = "Each as `campaign show --json` gives it, with its `id`."),
    (status = "4XX", body = Problem),
))]
async fn list_campaigns(Host(app): Host) -> Answer<Vec<CampaignView>> {
    app.office.ask(|service| Ok(service.campaigns_by_last_played()?)).await.map(Json)
}

/// Starts a campaign.
#[utoipa::path(post, path = "/api/campaigns", tag = "host", request_body = NewCampaign, responses(
    (status = CREATED, body = Object, description = "As `campaign show --json` gives it, with its `id`."),
    (status = "4XX", body = Problem),
))]
async fn new_campaign(host: Host, Json(new): Json<NewCampaign>) -> Result<(StatusCode, Json<CampaignView>), Problem> {
    let id = create(&host, new).await?;
    let campaign = host.0.office.ask(move |service| Ok(service.campaign(&service.campaign_name(id)?)?)).await?;
    Ok((StatusCode::CREATED, Json(campaign)))
}

/// Renames a campaign.
#[utoipa::path(patch, path = "/api/campaigns/{id}", tag = "host", params(("id" = i64, Path)), request_body = NewName,
    responses(
    (status = OK, body = Object, description = "As `campaign show --json` gives it, with its `id`."),
    (status = "4XX", body = Problem),
))]
async fn rename_campaign(Host(app): Host, Path(id): Path<i64>, Json(new): Json<NewName>) -> Answer<CampaignView> {
    app.office.ask(move |service| Ok(service.rename_campaign(id, &new.name, new.was.as_deref())?)).await.map(Json)
}

/// Deletes a campaign, with its game and its dungeons.
#[utoipa::path(delete, path = "/api/campaigns/{id}", tag = "host", params(("id" = i64, Path)), responses(
    (status = OK, body = Deleted),
    (status = "4XX", body = Problem),
))]
async fn delete_campaign(Host(app): Host, Path(id): Path<i64>) -> Answer<Deleted> {
    let deletion = app.office.ask(move |service| Ok(service.delete_campaign(id)?)).await?;
    app.hall.close(id);
    app.guests.iter().for_each(|guests| guests.send_home(id));
    Ok(Json(deletion.into()))
}

/// Changes how a campaign's fights are built and forecast. Its locked dungeons stay as they are.
#[utoipa::path(post, path = "/api/campaigns/{id}/settings", tag = "host", params(("id" = i64, Path)),
    request_body = NewSettings, responses(
    (status = OK, body = Object, description = "As `campaign show --json` gives it, with its `id`."),
    (status = "4XX", body = Problem),
))]
async fn change_settings(Host(app): Host, Path(id): Path<i64>, Json(new): Json<NewSettings>) -> Answer<CampaignView> {
    let NewSettings { method, grade, rounds } = new;
    let change = SettingsChange { method, grade, rounds };
    app.office.ask(move |service| Ok(service.change_settings(&service.campaign_name(id)?, change)?)).await.map(Json)
}

/// Makes a campaign, opens its table and returns its number.
pub async fn create(
    Host(app): &Host,
    NewCampaign { name, party, ruleset, quick, seed }: NewCampaign,
) -> Result<i64, Problem> {
    let name = name.filter(|name| !name.trim().is_empty());
    let id = app
        .office
        .ask(move |service| Ok(add(service, name, party.source(service)?.or_in(ruleset.unwrap_or_default()))?.id))
        .await?;
    let table = app.hall.table(id, app.seed(seed)).await?;
    app.guests.iter().for_each(|guests| guests.host_is_at(id));
    if quick {
        table.ask(|sitting| sitting.make_for_a_fight()).await?;
    }
    Ok(id)
}

fn add(service: &Service, name: Option<String>, party: service::PartySource) -> Result<CampaignView, service::Error> {
    if let Some(name) = name {
        return service.new_campaign(&name, party, SettingsChange::default());
    }
    let mut number = 1;
    while service.has_campaign(&format!("Expedition {number}"))? {
        number += 1;
    }
    service.new_campaign(&format!("Expedition {number}"), party, SettingsChange::default())
}
