//! A learner: their settings, their notes and questions, and the glossary.

use std::ops::Bound;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use rules::Ruleset;
use serde::{Deserialize, Serialize};
use store::Learner;
use table::{GlossaryEntry, Marking, Tuition};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use crate::server::App;
use crate::server::learner::{Edition, Learning};
use crate::server::problem::Problem;
use crate::server::visit::Seated;
use crate::service::{self, LearnerChange, Service};

/// Whoever holds the cookie `undercroft-learner`, which the first answer sets.
#[derive(Debug, Serialize, ToSchema)]
struct LearnerView {
    name: Option<String>,
    notes: bool,
    work_it_out: bool,
    /// The edition whose lessons they take, once they have chosen one.
    #[schema(value_type = Option<String>)]
    ruleset: Option<Ruleset>,
    /// The kinds of question that are no longer asked.
    known: Vec<&'static str>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Revisions {
    /// The last revision that the learner has been told of. Left out, only the latest move counts.
    since: Option<u64>,
    /// Left out, it is the present one.
    until: Option<u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NoteRead {
    concept: String,
    /// `2014` or `2024`: the edition that it was read in. With none, it is both.
    #[schema(value_type = Option<String>)]
    ruleset: Option<Ruleset>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Attempt {
    /// This and `number` are the question's.
    revision: u64,
    number: usize,
    answer: String,
}

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(glossary))
        .routes(routes!(learner, change_learner))
        .routes(routes!(note_read))
        .routes(routes!(tutor))
        .routes(routes!(mark_answer))
}

/// Every rules word of an edition, in an order to learn them in.
#[utoipa::path(get, path = "/api/glossary", tag = "play", params(Edition), responses((status = OK, body = Vec<GlossaryEntry>)))]
async fn glossary(app: State<Arc<App>>, Query(asked): Query<Edition>) -> Json<Vec<GlossaryEntry>> {
    Json(table::glossary(app.edition(asked.ruleset)))
}

fn view(service: &Service, learner: Learner) -> Result<LearnerView, service::Error> {
    let known = service.known_topics(&learner)?.iter().map(|topic| topic.word()).collect();
    Ok(LearnerView {
        name: learner.name,
        notes: learner.notes,
        work_it_out: learner.work_it_out,
        ruleset: learner.ruleset,
        known,
    })
}

/// The learner who is asking.
#[utoipa::path(get, path = "/api/learner", tag = "play", responses((status = OK, body = LearnerView), (status = "4XX", body = Problem)))]
async fn learner(app: State<Arc<App>>, Learning(learner): Learning) -> Answer<LearnerView> {
    app.office.ask(move |service| Ok(view(service, learner)?)).await.map(Json)
}

/// Changes the learner's name, or how they are helped.
#[utoipa::path(post, path = "/api/learner", tag = "play", request_body = LearnerChange, responses(
    (status = OK, body = LearnerView),
    (status = "4XX", body = Problem),
))]
async fn change_learner(
    app: State<Arc<App>>,
    Learning(learner): Learning,
    Json(change): Json<LearnerChange>,
) -> Answer<LearnerView> {
    app.office.ask(move |service| Ok(view(service, service.change_learner(&learner, change)?)?)).await.map(Json)
}

/// Says that the learner has read a concept's note, which is then offered again only in an edition whose rule differs.
#[utoipa::path(post, path = "/api/learner/notes", tag = "play", request_body = NoteRead, responses(
    (status = NO_CONTENT),
    (status = "4XX", body = Problem),
))]
async fn note_read(
    app: State<Arc<App>>,
    Learning(learner): Learning,
    Json(note): Json<NoteRead>,
) -> Result<StatusCode, Problem> {
    app.office.ask(move |service| Ok(service.mark_note_read(&learner, &note.concept, note.ruleset)?)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The notes and the questions that the latest moves have for this learner. Nothing is changed.
#[utoipa::path(get, path = "/api/campaigns/{id}/tutor", tag = "play", params(("id" = i64, Path), Revisions), responses(
    (status = OK, body = Tuition),
    (status = "4XX", body = Problem),
))]
async fn tutor(
    app: State<Arc<App>>,
    seated: Seated,
    Learning(learner): Learning,
    Query(revisions): Query<Revisions>,
) -> Answer<Tuition> {
    tuition(&app, seated, learner, revisions).await.map(Json)
}

pub async fn tuition(
    app: &App,
    Seated { table, player }: Seated,
    learner: Learner,
    Revisions { since, until }: Revisions,
) -> Result<Tuition, Problem> {
    let happenings = table.ask(move |sitting| {
        let until = until.unwrap_or(sitting.snapshot().revision);
        let revisions = (since.map_or(Bound::Included(until), Bound::Excluded), Bound::Included(until));
        Ok((sitting.happenings(player, revisions), sitting.snapshot().class.is_some()))
    });
    let (happenings, is_lesson) = happenings.await?;
    // A lesson explains one thing at a time, so the notes keep for the learner's first game.
    let learner = Learner { notes: learner.notes && !is_lesson, ..learner };
    app.office.ask(move |service| Ok(service.tuition(&learner, &happenings)?)).await
}

/// Marks an answer, and explains it. The more of a kind are right in a row, the less often that kind is asked.
#[utoipa::path(
    post,
    path = "/api/campaigns/{id}/answers",
    tag = "play",
    params(("id" = i64, Path)),
    request_body = Attempt,
    responses((status = OK, body = Marking), (status = "4XX", body = Problem)),
)]
async fn mark_answer(
    app: State<Arc<App>>,
    Seated { table, player }: Seated,
    Learning(learner): Learning,
    Json(Attempt { revision, number, answer }): Json<Attempt>,
) -> Answer<Marking> {
    let happenings = table.ask(move |sitting| Ok(sitting.happenings(player, revision..=revision))).await?;
    app.office.ask(move |service| Ok(service.mark_answer(&learner, &happenings, number, &answer)?)).await.map(Json)
}
