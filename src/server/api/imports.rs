//! Users' own files in, and the bestiary out.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Query};
use axum::middleware::from_fn_with_state;
use axum::response::Response;
use base64::prelude::{BASE64_STANDARD, Engine};
use formats::import::{self, Upload};
use rules::Ruleset;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::library::Whose;
use super::{Answer, MonsterQuery};
use crate::server::download::download;
use crate::server::problem::Problem;
use crate::server::visit::Host;
use crate::server::{App, body};
use crate::service::{ImportOptions, ImportReport, Service};

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportRequest {
    files: Vec<ImportFile>,
    /// Says what is understood, and stores nothing.
    #[serde(default)]
    pub dry_run: bool,
    /// Lets a monster take the place of a built-in one of its name. Otherwise it is kept beside it.
    #[serde(default)]
    replace_built_in: bool,
    /// The names of monsters and characters to leave out.
    #[serde(default)]
    skip: Vec<String>,
    /// The name of the campaign that characters are added to, or updated in. It is started if it is new.
    campaign: Option<String>,
    /// Of the monsters and blueprints whose files name none. With none, it is the campaign's, or else `2014`.
    #[schema(value_type = Option<String>)]
    ruleset: Option<Ruleset>,
}

/// It has either `text` or `base64`.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ImportFile {
    /// What problems call it. Its extension tells YAML from TOML.
    name: String,
    text: Option<String>,
    /// Its bytes, in whatever encoding it was saved.
    base64: Option<String>,
}

#[derive(Debug, Serialize)]
struct Imported {
    #[serde(flatten)]
    report: ImportReport,
    summary: Vec<String>,
}

impl ImportRequest {
    /// Room for the largest file, as base64.
    pub const MOST_BYTES: usize = import::MAX_BYTES / 2 * 3;

    pub fn carry_out(self, service: &mut Service) -> Result<ImportReport, Problem> {
        let Self { files, dry_run, replace_built_in, skip, campaign, ruleset } = self;
        let uploads = files.into_iter().map(ImportFile::upload).collect::<Result<Vec<_>, _>>()?;
        let options = ImportOptions { dry_run, replace_built_in, skip, campaign };
        let haul = import::read(&uploads, service.ruleset_to_import(ruleset, &options)?);
        Ok(service.import(haul, &options)?)
    }
}

impl ImportFile {
    fn upload(self) -> Result<Upload, Problem> {
        let bytes = match (self.text, self.base64) {
            (Some(text), None) => Some(text.into_bytes()),
            (None, Some(encoded)) => BASE64_STANDARD.decode(encoded).ok(),
            _ => None,
        };
        let refusal = || Problem::invalid("a file's contents cannot be read", "give it one of `text` and `base64`");
        Ok(Upload { name: self.name.into(), bytes: bytes.ok_or_else(refusal)? })
    }
}

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(import_files))
        .layer(from_fn_with_state(ImportRequest::MOST_BYTES, body::limit))
        .routes(routes!(bestiary_csv))
        .routes(routes!(foundry_actor))
}

/// Imports files of any kind that `import` takes. What cannot be read is among the `problems`, and the rest is stored.
#[utoipa::path(post, path = "/api/imports", tag = "host", responses(
    (status = OK, body = Object, description = "As `import --json` gives it, with a `summary` in sentences."),
    (status = "4XX", body = Problem),
))]
async fn import_files(Host(app): Host, Json(request): Json<ImportRequest>) -> Answer<Imported> {
    let dry_run = request.dry_run;
    let report = app.office.change(|service| request.carry_out(service)).await?;
    Ok(Json(Imported { summary: report.summary(dry_run), report }))
}

/// The monsters that a search finds, or all of them, as a table that can be imported again.
#[utoipa::path(get, path = "/api/exports/bestiary.csv", tag = "host", params(MonsterQuery), responses(
    (status = OK, body = String, content_type = "text/csv"),
    (status = "4XX", body = Problem),
))]
async fn bestiary_csv(Host(app): Host, Query(query): Query<MonsterQuery>) -> Result<Response, Problem> {
    let export = move |service: &Service| {
        let found = query.find(service, query.campaign)?;
        let table = formats::bestiary_csv(found.iter().take(query.limit.unwrap_or(usize::MAX)).map(AsRef::as_ref));
        Ok(download("bestiary.csv", "text/csv; charset=utf-8", table))
    };
    app.office.ask(export).await
}

/// One monster as an actor, for Foundry VTT's Import Data.
#[utoipa::path(get, path = "/api/exports/foundry-actors/{name}", tag = "host", params(("name" = String, Path), Whose), responses(
    (status = OK, body = Object),
    (status = "4XX", body = Problem),
))]
async fn foundry_actor(
    Host(app): Host,
    Path(name): Path<String>,
    Query(whose): Query<Whose>,
) -> Result<Response, Problem> {
    let export = move |service: &Service| {
        let view = service.monster(whose.ruleset(service)?, &name)?;
        let actor = export::foundry_actor(&view.monster);
        Ok(download(&format!("{}.json", view.name), "application/json", format!("{actor:#}\n")))
    };
    app.office.ask(export).await
}
