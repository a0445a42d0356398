//! The markup of the coach, the review, a learner's notes and questions, and the glossary.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Query, State};
use axum::response::Html;
use axum::routing::get;
use maud::Markup;
use page::coaching::{self, Aids};
use store::Learner;

use super::App;
use super::api::{DatedAdvice, Revisions, advice, last_review, tuition};
use super::learner::{Edition, Learning};
use super::pages::{Page, html};
use super::problem::Problem;
use super::visit::{Player, Seated};

pub fn router() -> Router<Arc<App>> {
    Router::new()
        .route("/play/{id}/coach", get(coach))
        .route("/play/{id}/review", get(review))
        .route("/play/{id}/tutor", get(tutor))
        .route("/learner", get(learner))
        .route("/glossary", get(glossary))
        .route("/glossary/entries", get(glossary_panel))
}

/// Having nothing to say is no fault, so the reason takes the answer's place.
fn or_why_not(drawn: Result<Markup, Problem>, why_not: fn(&str, Option<&str>) -> Markup) -> Page {
    match drawn {
        Err(problem) if problem.status.is_client_error() => Ok(html(why_not(&problem.error, problem.fix.as_deref()))),
        drawn => drawn.map(html),
    }
}

async fn coach(app: State<Arc<App>>, seated: Seated) -> Page {
    let drawn = advice(&app, &seated).await.map(|DatedAdvice { advice, .. }| coaching::advice(&advice));
    or_why_not(drawn, coaching::no_advice)
}

async fn review(app: State<Arc<App>>, seated: Seated) -> Page {
    let drawn = last_review(&app, &seated).await.map(|review| coaching::review(&review, seated.player == Player::Host));
    or_why_not(drawn, coaching::no_review)
}

async fn glossary(app: State<Arc<App>>, Query(asked): Query<Edition>) -> Html<String> {
    html(coaching::glossary(app.edition(asked.ruleset)))
}

async fn glossary_panel(app: State<Arc<App>>, Query(asked): Query<Edition>) -> Html<String> {
    html(coaching::glossary_panel(app.edition(asked.ruleset)))
}

fn aids(learner: &Learner) -> Aids<'_> {
    Aids { name: learner.name.as_deref(), notes: learner.notes, work_it_out: learner.work_it_out }
}

async fn tutor(
    app: State<Arc<App>>,
    seated: Seated,
    Learning(learner): Learning,
    Query(revisions): Query<Revisions>,
) -> Page {
    let tuition = tuition(&app, seated, learner.clone(), revisions).await?;
    Ok(html(coaching::tuition(&tuition, aids(&learner))))
}

async fn learner(Learning(learner): Learning) -> Html<String> {
    html(coaching::aids(aids(&learner)))
}
