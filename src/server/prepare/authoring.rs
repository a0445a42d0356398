//! The screen where a language model's work is asked for, and looked over before it is saved.

use std::sync::Arc;

use author::{Choice, ENVIRONMENT, Provider};
use axum::extract::Query;
use axum::middleware::from_fn_with_state;
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use maud::Markup;
use page::prepare::{AuthorPage, HostedModel, Job, MonsterDraft, blueprint_draft, descriptions_draft, monster_draft};
use serde::Deserialize;
use serde_json::json;

use super::Desk;
use crate::server::api::{AuthorJob, AuthorRequest};
use crate::server::pages::Page;
use crate::server::visit::Host;
use crate::server::{App, body, progress};
use crate::service::{Authored, MonsterOutcome};

pub fn router() -> Router<Arc<App>> {
    Router::new()
        .route("/prepare/author", get(screen))
        .route("/prepare/author/draft", post(draft).layer(from_fn_with_state(AuthorRequest::MOST_BYTES, body::limit)))
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Asked {
    job: AuthorJob,
    /// Of the blueprint or the dungeon.
    id: i64,
    /// Counted from 1.
    room: usize,
}

async fn screen(desk: Desk, Query(Asked { job, id, room }): Query<Asked>) -> Page {
    desk.draw(move |service, frame| {
        let job = match job {
            AuthorJob::Blueprint => Job::Blueprint,
            AuthorJob::Monster => Job::Monster,
            AuthorJob::StatBlock => Job::StatBlock,
            AuthorJob::Descriptions => Job::Descriptions { id, name: service.locked_dungeon(id)?.dungeon.name },
            AuthorJob::Room => {
                let blueprint = service.blueprint(id)?.blueprint;
                Job::Room { id, room: room.clamp(1, blueprint.rooms.len()) - 1, blueprint }
            }
        };
        let hosted = Provider::ALL.map(|provider| HostedModel {
            word: provider.word(),
            title: provider.title(),
            usual: provider.usual_model(),
            lacks: (!provider.has_key(ENVIRONMENT)).then_some(provider.key_variable()),
        });
        let standing = Choice::default().model(ENVIRONMENT).ok().map(|model| model.to_string());
        Ok(page::prepare::author(frame, &AuthorPage { job, standing, hosted: hosted.into() }))
    })
    .await
}

/// A dry run, drawn. The page saves it by sending its answer back to the API.
async fn draft(Host(app): Host, Json(mut request): Json<AuthorRequest>) -> Response {
    request.dry_run = true;
    progress::stream(|teller| async move {
        let draft = request.carry_out(app, move |step| teller.tell(step.to_string())).await?;
        Ok(json!({ "markup": drawn(&draft.work).into_string(), "answer": draft.answer, "seed": draft.seed }))
    })
}

fn drawn(work: &Authored) -> Markup {
    match work {
        Authored::Blueprint { blueprint, room, map, .. } => blueprint_draft(blueprint, map, *room),
        Authored::Descriptions { floor, .. } => descriptions_draft(floor),
        Authored::Monster { monster } => monster_draft(&MonsterDraft {
            monster: &monster.imported.view.monster,
            summary: monster.summary(true),
            may_save: monster.imported.outcome != MonsterOutcome::BuiltIn,
            from_model: monster.provenance.from_model.iter().map(|own| (&*own.field, &*own.value)).collect(),
            not_accepted: &monster.provenance.not_accepted,
        }),
    }
}
