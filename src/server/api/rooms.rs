//! What a game master changes in a locked dungeon. Each answer is the dungeon as it then is.

use std::sync::Arc;

use axum::Json;
use axum::extract::Path;
use balance::Difficulty;
use dungeon::Treasure;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use crate::server::App;
use crate::server::problem::{Problem, at_fault};
use crate::server::visit::Host;
use crate::service::{self, DungeonView, LockedDungeon, Revision, RoomKey, Seed, Service};

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct AtRevision {
    /// With this, the change is refused if another has been made since.
    pub revision: Option<u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct WithDice {
    pub revision: Option<u64>,
    pub seed: Option<u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Reroll {
    /// `easy`, `medium`, `hard` or `deadly`. With none, the room is as hard as it was meant to be.
    #[schema(value_type = Option<String>)]
    difficulty: Option<Difficulty>,
    revision: Option<u64>,
    seed: Option<u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewRoster {
    /// A list like `wight, 5 skeletons`. An empty one leaves the room empty.
    monsters: String,
    revision: Option<u64>,
    seed: Option<u64>,
}

/// What is left out is blank, but for the name.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
struct LockedRoom {
    name: String,
    description: String,
    /// One to a line.
    notes: String,
    gold: u32,
    potions: u8,
    /// A list like `wight, 5 skeletons`.
    monsters: String,
    revision: Option<u64>,
    seed: Option<u64>,
}

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(stock_room, edit_room))
        .routes(routes!(reroll_room))
        .routes(routes!(rebalance_dungeon))
        .routes(routes!(undo_dungeon))
}

/// Puts exactly these monsters in a room.
#[utoipa::path(post, path = "/api/dungeons/{id}/rooms/{room}", tag = "host",
    params(("id" = i64, Path), ("room" = String, Path)), request_body = NewRoster,
    responses((status = OK, body = Object), (status = "4XX", body = Problem)))]
async fn stock_room(
    host: Host,
    Path((id, room)): Path<(i64, String)>,
    Json(new): Json<NewRoster>,
) -> Answer<LockedDungeon> {
    let NewRoster { monsters, revision, seed } = new;
    revise(host, id, WithDice { revision, seed }, move |service, at| service.edit_room(at, &room, None, &monsters))
        .await
}

/// Replaces what the key says of a room, and its monsters.
#[utoipa::path(put, path = "/api/dungeons/{id}/rooms/{room}", tag = "host",
    params(("id" = i64, Path), ("room" = String, Path)), request_body = LockedRoom,
    responses((status = OK, body = Object), (status = "4XX", body = Problem)))]
async fn edit_room(
    host: Host,
    Path((id, room)): Path<(i64, String)>,
    Json(new): Json<LockedRoom>,
) -> Answer<LockedDungeon> {
    let LockedRoom { name, description, notes, gold, potions, monsters, revision, seed } = new;
    let key = RoomKey { name, description, notes: lines(&notes), treasure: Treasure { gold, potions } };
    let edit = move |service: &Service, at: Revision<'_>| service.edit_room(at, &room, Some(&key), &monsters);
    revise(host, id, WithDice { revision, seed }, edit).await
}

/// Gives a room other monsters, for tonight's party. An empty room needs a `difficulty`.
#[utoipa::path(post, path = "/api/dungeons/{id}/rooms/{room}/reroll", tag = "host",
    params(("id" = i64, Path), ("room" = String, Path)), request_body = Reroll,
    responses((status = OK, body = Object), (status = "4XX", body = Problem)))]
async fn reroll_room(
    host: Host,
    Path((id, room)): Path<(i64, String)>,
    Json(asked): Json<Reroll>,
) -> Answer<LockedDungeon> {
    let Reroll { difficulty, revision, seed } = asked;
    revise(host, id, WithDice { revision, seed }, move |service, at| service.reroll_room(at, &room, difficulty)).await
}

/// Fits the fights of the unvisited rooms to tonight's party.
#[utoipa::path(post, path = "/api/dungeons/{id}/rebalance", tag = "host", params(("id" = i64, Path)),
    request_body = WithDice, responses((status = OK, body = Object), (status = "4XX", body = Problem)))]
async fn rebalance_dungeon(host: Host, Path(id): Path<i64>, Json(asked): Json<WithDice>) -> Answer<LockedDungeon> {
    revise(host, id, asked, |service, at| service.rebalance_dungeon(at)).await
}

/// Takes back a dungeon's last change. The last thirty are kept.
#[utoipa::path(post, path = "/api/dungeons/{id}/undo", tag = "host", params(("id" = i64, Path)),
    request_body = AtRevision, responses((status = OK, body = Object), (status = "4XX", body = Problem)))]
async fn undo_dungeon(Host(app): Host, Path(id): Path<i64>, Json(at): Json<AtRevision>) -> Answer<LockedDungeon> {
    app.office.ask(move |service| Ok(service.undo_dungeon(id, at.revision)?)).await.map(Json)
}

async fn revise(
    Host(app): Host,
    id: i64,
    WithDice { revision, seed }: WithDice,
    change: impl FnOnce(&Service, Revision<'_>) -> Result<DungeonView, service::Error> + Send + 'static,
) -> Answer<LockedDungeon> {
    let own_seed = app.seed;
    let work = move |service: &Service| {
        let LockedDungeon { campaign_name, dungeon, revision: now, .. } = service.locked_dungeon(id)?;
        // The server's own seed is mixed with the dungeon, so that one reroll after another differs.
        let seed = Seed::given_or_drawn(seed.or(own_seed.map(|seed| seed ^ now))).value();
        let at = Revision { campaign: &campaign_name, dungeon: &dungeon.name, method: None, seed, held: revision };
        change(service, at).and_then(|_| service.locked_dungeon(id)).map_err(at_fault)
    };
    // It plays few fights, and should not wait behind the forecast of a day that it is about to outdate.
    app.office.ask(work).await.map(Json)
}

pub(super) fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
}
