//! The routes that answer with HTML.

use std::sync::Arc;

use axum::extract::{Form, Path, Query, State};
use axum::http::header;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use maud::Markup;
use page::{CampaignCard, HomeView};
use present::Sheet;
use present::words::joined;
use rules::{Answers, Ruleset};
use serde::Deserialize;
use serde_json::{Value, json};
use table::{Descent, Topic};

use super::App;
use super::api::{NewCampaign, PartyInput, create, find_odds, questions, seen_monster};
use super::backstage::{View, Watching};
use super::guests::Guests;
use super::problem::Problem;
use super::snapshot::Viewer;
use super::stream::{self, Follower};
use super::visit::{Host, Seated, Visitor};
use crate::service::{CampaignView, Place};

pub type Page = Result<Html<String>, Problem>;

pub fn router() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(home))
        .route("/campaigns", post(new_campaign))
        .route("/join", get(join))
        .route("/play/{id}", get(play))
        .route("/play/{id}/stream", get(follow))
        .route("/play/{id}/sheet/{hero}", get(sheet))
        .route("/play/{id}/monster/{kind}", get(monster))
        .route("/play/{id}/heroes/{hero}/{topic}", get(interview).post(answer))
        .route("/play/{id}/aim/{offer}", get(aim))
        .route("/play/{id}/odds", get(odds))
        .route("/play/{id}/invite", get(invite))
        .route("/assets/weakest-first.toml", get(example_lesson))
        .route("/assets/{*name}", get(asset))
}

pub fn html(markup: Markup) -> Html<String> {
    Html(markup.into_string())
}

/// A guest's home is their table.
async fn home(Extension(visitor): Extension<Visitor>, host: Result<Host, Problem>) -> Result<Response, Problem> {
    if let Visitor::Guest(guest) = visitor {
        return Ok(to_table(guest.campaign).into_response());
    }
    let Host(app) = host?;
    let campaigns = app.office.ask(|service| Ok(service.campaigns_by_last_played()?)).await?;
    let view = HomeView { campaigns: campaigns.into_iter().map(card).collect(), ruleset: app.ruleset };
    Ok(html(page::home(&view)).into_response())
}

fn card(CampaignView { id, name, members, game, party_profile, .. }: CampaignView) -> CampaignCard {
    let party = joined(members.iter().map(|member| format!("{} {}", member.class, member.level)), ", ");
    let whereabouts = match game.map(|game| game.place) {
        None => String::new(),
        Some(None) => "In town".to_owned(),
        Some(Some(Place { floor, in_fight: true, .. })) => format!("In a fight: {floor}"),
        Some(Some(Place { floor, .. })) => floor,
    };
    CampaignCard { id, name, party, ruleset: party_profile.ruleset, whereabouts }
}

#[derive(Debug, Deserialize)]
struct CampaignForm {
    name: Option<String>,
    /// A list like `fighter 5, cleric 5`, or a JSON array of heroes.
    party: String,
    ruleset: Option<Ruleset>,
    /// Its value does not matter.
    quick: Option<String>,
}

async fn new_campaign(host: Host, Form(form): Form<CampaignForm>) -> Result<Redirect, Problem> {
    let CampaignForm { name, party, ruleset, quick } = form;
    let party = match party.starts_with('[') {
        true => serde_json::from_str(&party)
            .map_err(|error| Problem::invalid(error.to_string(), "choose the party again"))?,
        false => PartyInput::Text(party),
    };
    let new = NewCampaign { name, party, ruleset, quick: quick.is_some(), seed: None };
    Ok(to_table(create(&host, new).await?))
}

#[derive(Debug, Deserialize)]
struct Token {
    #[serde(default)]
    token: String,
}

async fn join(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Query(Token { token }): Query<Token>,
) -> Result<impl IntoResponse, Problem> {
    let already = visitor.guest();
    let (campaign, cookie) =
        Arc::clone(&app).office.ask(move |service| guests(&app)?.join(service, &token, already)).await?;
    Ok(([(header::SET_COOKIE, cookie.to_string())], to_table(campaign)))
}

async fn invite(Host(app): Host, _: Seated, Path(id): Path<i64>) -> Page {
    let invitation = Arc::clone(&app).office.ask(move |service| guests(&app)?.invitation_to(service, id)).await?;
    Ok(html(page::invite(&invitation.link, &invitation.qr_svg())))
}

fn guests(app: &App) -> Result<&Guests, Problem> {
    let alone = || Problem::forbidden("other devices cannot join this game", "start it with `undercroft serve --lan`");
    app.guests.as_ref().ok_or_else(alone)
}

fn to_table(campaign: i64) -> Redirect {
    Redirect::to(&format!("/play/{campaign}"))
}

fn viewer(app: &App, Watching { seated, view }: &Watching) -> Viewer {
    Viewer { player: seated.player, on_lan: app.guests.is_some(), map_only: *view == View::Map }
}

async fn play(State(app): State<Arc<App>>, watching: Watching) -> Page {
    watching.seated.table.ask(|sitting| sitting.repaint_signboard()).await?;
    Ok(html(watching.snapshot().await?.draw(viewer(&app, &watching), page::table)))
}

async fn follow(State(app): State<Arc<App>>, watching: Watching) -> Result<Response, Problem> {
    let mut follower = Follower::new(viewer(&app, &watching));
    stream::follow(watching, move |snapshot| follower.update(snapshot)).await
}

async fn sheet(seated: Seated, Path((_, hero)): Path<(i64, usize)>) -> Page {
    let sheet = seated.table.ask(move |sitting| {
        let missing = || Problem::not_found("the party has no such hero", "give a place in the party, from 0");
        Ok(page::sheet(&table::hero_sheet(sitting.game(), hero).ok_or_else(missing)?))
    });
    sheet.await.map(html)
}

async fn aim(State(app): State<Arc<App>>, watching: Watching, Path((_, offer)): Path<(i64, String)>) -> Page {
    let panel = watching.snapshot().await?.draw(viewer(&app, &watching), |view| page::aim_panel(view, &offer));
    panel.map(html).ok_or_else(|| Problem::not_found("that is not on offer now", "take one of the screen's offers"))
}

async fn interview(seated: Seated, Path((id, hero, topic)): Path<(i64, usize, Topic)>) -> Page {
    Ok(html(page::interview(id, hero, topic, &questions(&seated, hero, topic, Answers::new()).await?)))
}

/// A half-made answer is no fault, so its refusal is part of the reply.
async fn answer(
    seated: Seated,
    Path((id, hero, topic)): Path<(i64, usize, Topic)>,
    Json(answers): Json<Answers>,
) -> Json<Value> {
    Json(match questions(&seated, hero, topic, answers).await {
        Ok(asked) => json!({ "form": page::interview(id, hero, topic, &asked).into_string() }),
        Err(problem) => json!({ "refusal": problem }),
    })
}

async fn monster(watching: Watching, Path((_, kind)): Path<(i64, String)>) -> Page {
    Ok(html(page::sheet(&Sheet::of_monster(&*seen_monster(&watching, kind).await?))))
}

/// A delve that is refused has the reason in place of its odds.
async fn odds(State(app): State<Arc<App>>, seated: Seated, Path(id): Path<i64>, Query(asked): Query<Descent>) -> Page {
    match find_odds(&app, &seated, id, asked).await {
        Ok(odds) => Ok(html(page::odds(&odds))),
        Err(problem) if problem.status.is_client_error() => Ok(html(page::no_odds(&problem.error))),
        Err(problem) => Err(problem),
    }
}

async fn asset(Path(name): Path<String>) -> Result<impl IntoResponse, Problem> {
    let missing = || Problem::not_found("the page has no such file", "reload the page");
    let (content_type, contents) = page::asset(&name).ok_or_else(missing)?;
    Ok(([(header::CONTENT_TYPE, content_type)], contents))
}

async fn example_lesson() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/toml")], include_str!("../../examples/lessons/weakest-first.toml"))
}
