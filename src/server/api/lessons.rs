//! Lessons, a hero's first hour, and a learner's progress.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use rules::Ruleset;
use serde::{Deserialize, Serialize};
use table::{LessonPanel, LessonRequest};
use trainer::lesson::Lesson;
use trainer::progress::{Mastery, Progress};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::bin::Deleted;
use super::{Answer, PartyInput};
use crate::server::App;
use crate::server::learner::{Edition, Learning};
use crate::server::problem::Problem;
use crate::server::sitting::{Outcome, Stamp};
use crate::server::visit::{Host, Seated};
use crate::service::{self, FirstHour, LessonFile, LessonView};

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Upload {
    /// The file's name, whose extension says its format.
    file: String,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct HeroChoice {
    party: PartyInput,
    /// A place in it.
    #[serde(default)]
    hero: usize,
}

/// One of `lesson` and `drills`.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Enrolment {
    /// A lesson's id.
    lesson: Option<String>,
    /// The hero whose first hour it is to be.
    drills: Option<HeroChoice>,
    /// The part or the drill to begin at, counted from 0.
    #[serde(default)]
    part: usize,
    seed: Option<u64>,
    /// `2014` or `2024`. Left out, it is the learner's. A teacher's lesson and a campaign's hero have their own.
    #[schema(value_type = Option<String>)]
    ruleset: Option<Ruleset>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Classroom {
    /// It is played as a campaign with this number is.
    id: i64,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StampedRequest {
    /// As for an order.
    id: String,
    revision: u64,
    request: LessonRequest,
}

/// Each mastery is `seen`, `done with help` or `done alone`. What has not been met is left out.
#[derive(Debug, Serialize, ToSchema)]
struct ProgressView {
    #[schema(value_type = BTreeMap<String, String>)]
    concepts: BTreeMap<String, Mastery>,
    #[schema(value_type = BTreeMap<String, String>)]
    lessons: BTreeMap<String, Mastery>,
    /// There is none once every lesson has been done alone.
    next: Option<Suggestion>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Suggestion {
    lesson: String,
    why: String,
}

impl ProgressView {
    fn new(progress: Progress, lessons: &[Lesson]) -> Self {
        let next = progress.suggestion(lessons);
        Self {
            next: next.map(|(lesson, why)| Suggestion { lesson: lesson.id.clone(), why: present::why_suggested(why) }),
            concepts: progress.concepts.into_iter().map(|(concept, mastery)| (concept.to_string(), mastery)).collect(),
            lessons: progress.lessons,
        }
    }
}

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(list_lessons, add_lesson))
        .routes(routes!(remove_lesson))
        .routes(routes!(first_hour))
        .routes(routes!(start_lesson))
        .routes(routes!(lesson, ask_of_lesson))
        .routes(routes!(progress))
}

/// The lessons of an edition, or else of the learner's, in an order to take them in.
#[utoipa::path(get, path = "/api/lessons", tag = "host", params(Edition), responses(
    (status = OK, body = Vec<Object>, description = "Each as `lesson list --json` gives it."),
    (status = "4XX", body = Problem),
))]
async fn list_lessons(
    Host(app): Host,
    Learning(learner): Learning,
    Query(asked): Query<Edition>,
) -> Answer<Vec<LessonView>> {
    let ruleset = app.edition(asked.ruleset.or(learner.ruleset));
    app.office.ask(move |service| Ok(service.lessons(ruleset)?.iter().map(LessonView::from).collect())).await.map(Json)
}

/// Checks a teacher's lesson by playing it, and keeps it in place of any with its id.
#[utoipa::path(post, path = "/api/lessons", tag = "host", params(Upload),
    request_body(content = String, content_type = "application/octet-stream", description = "The file."),
    responses(
        (status = CREATED, body = Object, description = "As `lesson list --json` gives it."),
        (status = "4XX", body = Problem),
    ),
)]
async fn add_lesson(
    Host(app): Host,
    Query(Upload { file }): Query<Upload>,
    bytes: Bytes,
) -> Result<(StatusCode, Json<LessonView>), Problem> {
    let added = app.office.forecast(move |service| service.add_lesson(LessonFile::Sent { name: &file, bytes: &bytes }));
    Ok((StatusCode::CREATED, Json(added.await?)))
}

/// Removes one of the teacher's own lessons.
#[utoipa::path(delete, path = "/api/lessons/{lesson}", tag = "host", params(("lesson" = String, Path)), responses(
    (status = OK, body = Deleted),
    (status = "4XX", body = Problem),
))]
async fn remove_lesson(Host(app): Host, Path(id): Path<String>) -> Answer<Deleted> {
    app.office.ask(move |service| Ok(service.remove_lesson(&id)?.into())).await.map(Json)
}

/// The drills for a hero, and the card of what they can do on a turn. It changes nothing.
#[utoipa::path(post, path = "/api/first-hour", tag = "host", request_body = HeroChoice, responses(
    (status = OK, body = Object, description = "`{ruleset, drills: [title], card: {name, about, figures, sections}}`"),
    (status = "4XX", body = Problem),
))]
async fn first_hour(
    Host(app): Host,
    Learning(learner): Learning,
    Json(HeroChoice { party, hero }): Json<HeroChoice>,
) -> Answer<FirstHour> {
    let ruleset = app.edition(learner.ruleset);
    app.office.ask(move |service| Ok(service.first_hour(party.source(service)?.or_in(ruleset), hero)?)).await.map(Json)
}

/// Sets a lesson up at this learner's own table, in place of the one that was there.
#[utoipa::path(post, path = "/api/classroom", tag = "host", request_body = Enrolment, responses(
    (status = OK, body = Classroom),
    (status = "4XX", body = Problem),
))]
async fn start_lesson(
    Host(app): Host,
    Learning(learner): Learning,
    Json(enrolment): Json<Enrolment>,
) -> Answer<Classroom> {
    let Enrolment { lesson, drills, part, seed, ruleset } = enrolment;
    let ruleset = app.edition(ruleset.or(learner.ruleset));
    let seed = app.seed(seed);
    let id = app.office.ask(move |service| {
        let lesson = match (lesson, drills) {
            (Some(id), None) => service.lesson(ruleset, &id)?,
            (None, Some(HeroChoice { party, hero })) => service.drills(party.source(service)?.or_in(ruleset), hero)?,
            _ => return Err(Problem::invalid("that does not say what to play", "give one of `lesson` and `drills`")),
        };
        Ok(service.start_lesson(learner.id, &lesson, part, seed)?)
    });
    Ok(Json(Classroom { id: id.await? }))
}

/// The lesson at a table, with this player's own hints.
#[utoipa::path(get, path = "/api/campaigns/{id}/lesson", tag = "play", params(("id" = i64, Path)), responses(
    (status = OK, body = LessonPanel),
    (status = "4XX", body = Problem),
))]
async fn lesson(Seated { table, player }: Seated) -> Answer<LessonPanel> {
    table.ask(move |sitting| Ok(sitting.snapshot().lesson_for(player).ok_or(service::Error::NoLesson)?)).await.map(Json)
}

/// Asks for a tip, another try or the next part. The host can also pause and rewind.
#[utoipa::path(post, path = "/api/campaigns/{id}/lesson", tag = "play", params(("id" = i64, Path)),
    request_body = StampedRequest,
    responses((status = OK, body = Outcome), (status = "4XX", body = Problem)),
)]
async fn ask_of_lesson(Seated { table, player }: Seated, Json(stamped): Json<StampedRequest>) -> Answer<Outcome> {
    let StampedRequest { id, revision, request } = stamped;
    table.ask(move |sitting| sitting.ask_of_lesson(player, Stamp { id, revision }, request)).await.map(Json)
}

/// How far this learner has come, and the lesson to take next.
#[utoipa::path(get, path = "/api/learner/progress", tag = "play", responses(
    (status = OK, body = ProgressView),
    (status = "4XX", body = Problem),
))]
async fn progress(State(app): State<Arc<App>>, Learning(learner): Learning) -> Answer<ProgressView> {
    let ruleset = app.edition(learner.ruleset);
    app.office
        .ask(move |service| Ok(ProgressView::new(service.progress(learner.id)?, &service.lessons(ruleset)?)))
        .await
        .map(Json)
}
