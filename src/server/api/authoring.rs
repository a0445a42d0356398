//! The author: a language model's work, asked for or pasted, through the same checks.

use std::sync::Arc;
use std::time::Duration;

use author::{Choice, Step, Watcher, Writer};
use axum::Json;
use axum::http::HeaderMap;
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use balance::Difficulty;
use formats::import::Upload;
use rules::Ruleset;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use crate::server::office::Asker;
use crate::server::problem::Problem;
use crate::server::visit::Host;
use crate::server::{App, body, progress};
use crate::service::{self, Authoring, Commission, Manuscript, PartyInput, Service};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AuthorJob {
    #[default]
    Blueprint,
    Room,
    Descriptions,
    StatBlock,
    Monster,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AuthorRequest {
    job: AuthorJob,
    /// What is wanted. For `stat_block`, it is the stat block.
    #[serde(default)]
    prompt: String,
    /// Whom a blueprint's fights must suit, or an invented monster is fitted to.
    party: Option<PartyInput>,
    /// `2014` or `2024`. With none, it is the party's, or else `2014`.
    #[schema(value_type = Option<String>)]
    ruleset: Option<Ruleset>,
    /// For `blueprint`: how many it must have, up to 30.
    rooms: Option<usize>,
    /// For `room`: a stored blueprint's id.
    blueprint: Option<i64>,
    /// For `room`: its id.
    room: Option<String>,
    /// For `descriptions`: a locked dungeon's id.
    dungeon: Option<i64>,
    /// For `monster`. With none, it is what the prompt says, or else `medium`.
    #[schema(value_type = Option<String>)]
    difficulty: Option<Difficulty>,
    /// As `--model`. Keys come only from the server's environment.
    model: Option<String>,
    /// As `--endpoint`.
    endpoint: Option<String>,
    /// The seconds that each try may take, up to 3,600. With none, it is 300.
    timeout: Option<u64>,
    /// A chat's answer to the prompt, or the `answer` of a dry run. With this, no model is asked.
    answer: Option<String>,
    seed: Option<u64>,
    /// Stores nothing.
    #[serde(default)]
    pub dry_run: bool,
}

#[derive(Debug, Serialize, ToSchema)]
struct AuthorPrompt {
    prompt: String,
}

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(commission))
        .routes(routes!(prompt))
        .layer(from_fn_with_state(AuthorRequest::MOST_BYTES, body::limit))
}

/// Has a model write something, or takes a pasted answer, and stores it if it passes every check.
///
/// Closing the connection calls it off. With `Accept: text/event-stream`, the reply is a stream of `{progress}`, each a
/// sentence, and then one `{answer}` or `{problem}`.
#[utoipa::path(post, path = "/api/author", tag = "host", responses(
    (status = OK, body = Object, description = "A `blueprint`, `descriptions` or a `monster`, with the `answer` and `seed` that repeat it."),
    (status = "4XX", body = Problem),
    (status = BAD_GATEWAY, body = Problem, description = "The model or its server failed."),
))]
async fn commission(
    Host(app): Host,
    headers: HeaderMap,
    Json(request): Json<AuthorRequest>,
) -> Result<Response, Problem> {
    if progress::is_asked_for(&headers) {
        return Ok(progress::stream(|teller| request.carry_out(app, move |step| teller.tell(step.to_string()))));
    }
    Ok(Json(request.carry_out(app, |_| {}).await?).into_response())
}

/// All that a model would be sent for the same request, as one message to copy into any chat.
#[utoipa::path(post, path = "/api/author/prompt", tag = "host", responses(
    (status = OK, body = AuthorPrompt),
    (status = "4XX", body = Problem),
))]
async fn prompt(Host(app): Host, Json(request): Json<AuthorRequest>) -> Answer<AuthorPrompt> {
    let prompt = app.office.ask(move |service| Ok(service.author_prompt(&request.commission(service)?)?)).await?;
    Ok(Json(AuthorPrompt { prompt }))
}

impl AuthorRequest {
    /// Room for the longest stat block and the longest answer.
    pub const MOST_BYTES: usize = 1 << 20;

    /// Dropping its future calls the model off.
    pub async fn carry_out(
        self,
        app: Arc<App>,
        tell: impl Fn(Step) + Send + Sync + 'static,
    ) -> Result<Manuscript, Problem> {
        let (asker, seed) = (Asker::default(), app.seed(self.seed).value());
        let is_waiting = asker.is_waiting();
        let write = move |service: &mut Service| {
            let watcher = Watcher { tell: &tell, is_wanted: &is_waiting };
            let how = Authoring { writer: &self.writer()?, seed, dry_run: self.dry_run, watcher };
            Ok(service.author(&self.commission(service)?, how)?)
        };
        app.office.change(write).await
    }

    fn writer(&self) -> Result<Writer, Problem> {
        if let Some(answer) = &self.answer {
            return Ok(Writer::Pasted(answer.clone()));
        }
        let longest = Choice::LONGEST_TIMEOUT.as_secs();
        if self.timeout.is_some_and(|seconds| !(1..=longest).contains(&seconds)) {
            return Err(
                Problem::invalid("that cannot be a timeout", format!("give 1 to {longest} seconds")).at("timeout")
            );
        }
        let (model, endpoint) = (self.model.clone(), self.endpoint.clone());
        let choice = Choice { model, endpoint, timeout: self.timeout.map(Duration::from_secs), seed: self.seed };
        Ok(Writer::Model(choice.model(author::ENVIRONMENT).map_err(service::Error::from)?))
    }

    fn commission(&self, service: &Service) -> Result<Commission, Problem> {
        fn needed<T>(field: &str, value: Option<T>) -> Result<T, Problem> {
            value.ok_or_else(|| Problem::invalid(format!("that job needs a `{field}`"), "give its id").at(field))
        }
        let party = self.party.clone().map(|party| party.source_in(service, self.ruleset)).transpose()?;
        let own = party.as_ref().map(|party| service.ruleset_for(party)).transpose()?;
        let (prompt, ruleset) = (self.prompt.clone(), own.or(self.ruleset).unwrap_or_default());
        Ok(match self.job {
            AuthorJob::Blueprint => Commission::Blueprint { prompt, rooms: self.rooms, party, ruleset },
            AuthorJob::Room => {
                let (blueprint, room) = (needed("blueprint", self.blueprint)?, needed("room", self.room.clone())?);
                Commission::Room { prompt, party, blueprint, room }
            }
            AuthorJob::Descriptions => Commission::Descriptions { prompt, dungeon: needed("dungeon", self.dungeon)? },
            AuthorJob::StatBlock => {
                Commission::StatBlock(Upload { name: "Pasted text".into(), bytes: prompt.into() }, ruleset)
            }
            AuthorJob::Monster => {
                Commission::Monster { prompt, party, difficulty: self.difficulty, ruleset: self.ruleset }
            }
        })
    }
}
