//! The game master's own blueprints. Each edit answers with the blueprint as it then is.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::middleware::from_fn_with_state;
use axum::response::Response;
use balance::{Difficulty, Role, Shape, Slot};
use dungeon::{Blueprint, BlueprintRoom, BlueprintTrap, Feature, Outline, RoomId, RoomSize, Severity, Treasure};
use rules::Ruleset;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use super::bin::Deleted;
use super::rooms::{AtRevision, WithDice, lines};
use crate::server::download::download;
use crate::server::problem::{Problem, at_fault};
use crate::server::visit::Host;
use crate::server::{App, body};
use crate::service::{BlueprintEdit, BlueprintSource, BlueprintView, LockedDungeon, Seed, Service};

#[derive(Debug, Serialize, ToSchema)]
struct BlueprintCard {
    /// A built-in one has none.
    id: Option<i64>,
    name: String,
    description: String,
    rooms: usize,
}

/// With none of `copy`, `dungeon` and `blueprint`, it starts with three rooms.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewBlueprint {
    /// The name of a built-in or a stored blueprint.
    copy: Option<String>,
    /// The id of a locked dungeon.
    dungeon: Option<i64>,
    /// What a blueprint file holds.
    #[schema(value_type = Option<Object>)]
    blueprint: Option<Blueprint>,
    /// `2014` or `2024`: whose monsters and tags it is edited with.
    #[schema(value_type = Option<String>)]
    ruleset: Option<Ruleset>,
    /// What its rooms are laid out from.
    seed: Option<u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WholeBlueprint {
    /// What a blueprint file holds.
    #[schema(value_type = Object)]
    blueprint: Blueprint,
    revision: Option<u64>,
}

#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
struct BlueprintTitle {
    name: String,
    description: String,
    revision: Option<u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SlotTags {
    tags: Vec<String>,
    revision: Option<u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewRoom {
    /// The id of the room that it opens from.
    #[schema(value_type = String)]
    beyond: RoomId,
    revision: Option<u64>,
}

/// A room's fields, as in a blueprint file but flat. What is left out is blank.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
struct RoomFields {
    name: String,
    description: String,
    /// One to a line.
    notes: String,
    /// The ids of all the rooms that it leads to, whichever of them listed the exit before.
    #[schema(value_type = Vec<String>)]
    exits: Vec<RoomId>,
    /// With none, it has no monsters.
    #[schema(value_type = Option<String>)]
    difficulty: Option<Difficulty>,
    tags: Vec<String>,
    #[schema(value_type = Vec<String>)]
    roles: Vec<Role>,
    /// The slot's `shape`: `solo`, `pair`, `leader and minions` or `horde`.
    #[schema(value_type = Option<String>)]
    fight: Option<Shape>,
    /// A list like `wight, 5 skeletons`.
    pinned: Option<String>,
    /// The pinned monsters come in just the numbers given.
    exact: bool,
    /// The names of monsters that are not to be picked.
    without: Vec<String>,
    #[schema(value_type = Option<String>)]
    size: Option<RoomSize>,
    #[schema(value_type = Option<String>)]
    shape: Option<Outline>,
    #[schema(value_type = Option<String>)]
    feature: Option<Feature>,
    gold: u32,
    potions: u8,
    traps: Vec<TrapFields>,
    revision: Option<u64>,
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
struct TrapFields {
    /// With none, there is no trap.
    name: Option<String>,
    #[schema(value_type = String)]
    severity: Severity,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Locking {
    /// The id of the campaign whose party it is stocked for.
    campaign: i64,
    revision: Option<u64>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct Syntax {
    /// `yaml`, which is the default, `toml` or `json`.
    format: Option<String>,
}

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(blueprints, new_blueprint))
        .routes(routes!(blueprint, replace_blueprint, delete_blueprint))
        .routes(routes!(retitle_blueprint))
        .routes(routes!(tag_blueprint))
        .routes(routes!(lay_out_blueprint))
        .routes(routes!(add_blueprint_room))
        .routes(routes!(replace_blueprint_room, remove_blueprint_room))
        .routes(routes!(undo_blueprint))
        .routes(routes!(lock_blueprint))
        .routes(routes!(blueprint_file))
        .layer(from_fn_with_state(formats::MAX_FILE_BYTES, body::limit))
}

/// The built-in blueprints, and then the stored ones.
#[utoipa::path(get, path = "/api/blueprints", tag = "host",
    responses((status = OK, body = Vec<BlueprintCard>), (status = "4XX", body = Problem)))]
async fn blueprints(Host(app): Host) -> Answer<Vec<BlueprintCard>> {
    let stored = app.office.ask(|service| Ok(service.blueprints()?)).await?;
    let built_in = Blueprint::built_in().iter().map(|blueprint| (None, blueprint.clone()));
    let all = built_in.chain(stored.into_iter().map(|view| (Some(view.id), view.blueprint)));
    let card =
        |(id, Blueprint { name, description, rooms, .. })| BlueprintCard { id, name, description, rooms: rooms.len() };
    Ok(Json(all.map(card).collect()))
}

/// Stores a new blueprint. If its name is taken, it is given a number.
#[utoipa::path(post, path = "/api/blueprints", tag = "host", request_body = NewBlueprint,
    responses((status = CREATED, body = Object), (status = "4XX", body = Problem)))]
async fn new_blueprint(
    Host(app): Host,
    Json(new): Json<NewBlueprint>,
) -> Result<(StatusCode, Json<BlueprintView>), Problem> {
    let source = match (new.copy, new.dungeon, new.blueprint) {
        (None, None, None) => BlueprintSource::Sketch,
        (Some(name), None, None) => BlueprintSource::Named(name),
        (None, Some(id), None) => BlueprintSource::Dungeon(id),
        (None, None, Some(blueprint)) => BlueprintSource::Given(blueprint),
        _ => {
            let fix = "give only one of `copy`, `dungeon` and `blueprint`";
            return Err(Problem::invalid("it is not clear what the blueprint starts as", fix));
        }
    };
    let seed = app.seed(new.seed).value();
    Ok((
        StatusCode::CREATED,
        Json(app.office.ask(move |service| Ok(service.new_blueprint(source, new.ruleset, seed)?)).await?),
    ))
}

/// One stored blueprint.
#[utoipa::path(get, path = "/api/blueprints/{id}", tag = "host", params(("id" = i64, Path)), responses(
    (status = OK, body = Object, description = "`{id, revision, may_undo, seed, blueprint}`, where `blueprint` is \
        what a blueprint file holds."),
    (status = "4XX", body = Problem),
))]
async fn blueprint(Host(app): Host, Path(id): Path<i64>) -> Answer<BlueprintView> {
    app.office.ask(move |service| Ok(service.blueprint(id)?)).await.map(Json)
}

/// Replaces the whole of a blueprint.
#[utoipa::path(put, path = "/api/blueprints/{id}", tag = "host", params(("id" = i64, Path)),
    request_body = WholeBlueprint, responses((status = OK, body = Object), (status = "4XX", body = Problem)))]
async fn replace_blueprint(host: Host, Path(id): Path<i64>, Json(new): Json<WholeBlueprint>) -> Answer<BlueprintView> {
    edit(host, id, new.revision, BlueprintEdit::Replace(new.blueprint)).await
}

/// Deletes a blueprint. Dungeons that were locked from it stay.
#[utoipa::path(delete, path = "/api/blueprints/{id}", tag = "host", params(("id" = i64, Path)),
    responses((status = OK, body = Deleted), (status = "4XX", body = Problem)))]
async fn delete_blueprint(Host(app): Host, Path(id): Path<i64>) -> Answer<Deleted> {
    app.office.ask(move |service| Ok(service.delete_blueprint(id)?.into())).await.map(Json)
}

/// Replaces a blueprint's name and description.
#[utoipa::path(put, path = "/api/blueprints/{id}/title", tag = "host", params(("id" = i64, Path)),
    request_body = BlueprintTitle, responses((status = OK, body = Object), (status = "4XX", body = Problem)))]
async fn retitle_blueprint(host: Host, Path(id): Path<i64>, Json(new): Json<BlueprintTitle>) -> Answer<BlueprintView> {
    let BlueprintTitle { name, description, revision } = new;
    edit(host, id, revision, BlueprintEdit::Title { name, description }).await
}

/// Gives every slot of a blueprint these tags, in place of its own.
#[utoipa::path(put, path = "/api/blueprints/{id}/tags", tag = "host", params(("id" = i64, Path)),
    request_body = SlotTags, responses((status = OK, body = Object), (status = "4XX", body = Problem)))]
async fn tag_blueprint(host: Host, Path(id): Path<i64>, Json(new): Json<SlotTags>) -> Answer<BlueprintView> {
    edit(host, id, new.revision, BlueprintEdit::Tags(new.tags)).await
}

/// Lays the rooms out afresh. A blueprint with a map of its own gives it up for the exits that the map shows.
#[utoipa::path(post, path = "/api/blueprints/{id}/layout", tag = "host", params(("id" = i64, Path)),
    request_body = WithDice, responses((status = OK, body = Object), (status = "4XX", body = Problem)))]
async fn lay_out_blueprint(host: Host, Path(id): Path<i64>, Json(asked): Json<WithDice>) -> Answer<BlueprintView> {
    edit(host, id, asked.revision, BlueprintEdit::LayOut(Seed::given_or_drawn(asked.seed).value())).await
}

/// Adds an empty room, as the last.
#[utoipa::path(post, path = "/api/blueprints/{id}/rooms", tag = "host", params(("id" = i64, Path)),
    request_body = NewRoom, responses((status = OK, body = Object), (status = "4XX", body = Problem)))]
async fn add_blueprint_room(host: Host, Path(id): Path<i64>, Json(new): Json<NewRoom>) -> Answer<BlueprintView> {
    edit(host, id, new.revision, BlueprintEdit::AddRoom { beyond: new.beyond.to_string() }).await
}

/// Replaces one room.
#[utoipa::path(put, path = "/api/blueprints/{id}/rooms/{room}", tag = "host",
    params(("id" = i64, Path), ("room" = String, Path)), request_body = RoomFields,
    responses((status = OK, body = Object), (status = "4XX", body = Problem)))]
async fn replace_blueprint_room(
    host: Host,
    Path((id, room)): Path<(i64, String)>,
    Json(fields): Json<RoomFields>,
) -> Answer<BlueprintView> {
    edit(host, id, fields.revision, BlueprintEdit::ReplaceRoom(fields.into_room(&room))).await
}

/// Removes one room. If that cuts off the rooms that it led to, they are joined to each other.
#[utoipa::path(delete, path = "/api/blueprints/{id}/rooms/{room}", tag = "host",
    params(("id" = i64, Path), ("room" = String, Path)), request_body = Option<AtRevision>,
    responses((status = OK, body = Object), (status = "4XX", body = Problem)))]
async fn remove_blueprint_room(
    host: Host,
    Path((id, room)): Path<(i64, String)>,
    at: Option<Json<AtRevision>>,
) -> Answer<BlueprintView> {
    edit(host, id, at.and_then(|at| at.revision), BlueprintEdit::RemoveRoom(room)).await
}

/// Takes back a blueprint's last edit. The last thirty are kept.
#[utoipa::path(post, path = "/api/blueprints/{id}/undo", tag = "host", params(("id" = i64, Path)),
    request_body = AtRevision, responses((status = OK, body = Object), (status = "4XX", body = Problem)))]
async fn undo_blueprint(Host(app): Host, Path(id): Path<i64>, Json(at): Json<AtRevision>) -> Answer<BlueprintView> {
    app.office.ask(move |service| Ok(service.undo_blueprint(id, at.revision)?)).await.map(Json)
}

/// Stocks a blueprint for a campaign's party, and locks it.
///
/// It takes the place of a dungeon of its name, as a change that can be undone. If the party has been to that one, the
/// new one is given a number instead.
#[utoipa::path(post, path = "/api/blueprints/{id}/lock", tag = "host", params(("id" = i64, Path)),
    request_body = Locking, responses(
    (status = OK, body = Object, description = "As `/api/dungeons/{id}` gives it."),
    (status = "4XX", body = Problem),
))]
async fn lock_blueprint(Host(app): Host, Path(id): Path<i64>, Json(asked): Json<Locking>) -> Answer<LockedDungeon> {
    let Locking { campaign, revision } = asked;
    let lock = move |service: &Service| service.lock_blueprint(id, revision, &service.campaign_name(campaign)?);
    app.office.forecast(lock).await.map(Json)
}

/// A blueprint as a file.
#[utoipa::path(get, path = "/api/blueprints/{id}/file", tag = "host", params(("id" = i64, Path), Syntax),
    responses((status = OK), (status = "4XX", body = Problem)))]
async fn blueprint_file(
    Host(app): Host,
    Path(id): Path<i64>,
    Query(asked): Query<Syntax>,
) -> Result<Response, Problem> {
    let BlueprintView { blueprint, .. } = app.office.ask(move |service| Ok(service.blueprint(id)?)).await?;
    let ending = asked.format.as_deref().unwrap_or("yaml");
    let text = formats::blueprint_text(&blueprint, format!("blueprint.{ending}").as_ref())
        .map_err(|_| Problem::invalid("a blueprint cannot be written in that format", "ask for yaml, toml or json"))?;
    Ok(download(&format!("{}.{ending}", blueprint.name), "text/plain; charset=utf-8", text))
}

async fn edit(Host(app): Host, id: i64, revision: Option<u64>, edit: BlueprintEdit) -> Answer<BlueprintView> {
    app.office.ask(move |service| service.edit_blueprint(id, revision, edit).map_err(at_fault)).await.map(Json)
}

impl RoomFields {
    fn into_room(self, id: &str) -> BlueprintRoom {
        let Self { name, description, exits, tags, exact, without, size, shape, feature, gold, potions, .. } = self;
        let (roles, pinned) = (self.roles.into_iter().collect(), self.pinned.into_iter().collect());
        let slot = |difficulty| Slot { difficulty, tags, roles, pinned, exact, without, shape: self.fight };
        let trap = |TrapFields { name, severity }| Some(BlueprintTrap { name: name?, severity });
        BlueprintRoom {
            id: id.into(),
            name,
            description,
            notes: lines(&self.notes),
            at: None,
            exits,
            encounter_slot: self.difficulty.map(slot),
            size,
            shape,
            feature,
            treasure: Treasure { gold, potions },
            traps: self.traps.into_iter().filter_map(trap).collect(),
        }
    }
}
