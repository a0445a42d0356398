//! Why a request is refused.

use std::fmt::Display;
use std::io::{self, Write};

use axum::Json;
use axum::body::to_bytes;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use rules::HeroError;
use serde::Serialize;
use utoipa::ToSchema;

use crate::service;

/// The body of every answer whose status is 400 or more.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Problem {
    #[serde(skip)]
    pub status: StatusCode,
    /// The cause, in a sentence.
    pub error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
    /// The part of the request that is at fault, if one is: a path like `budgets.dpr`, or its last word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
}

impl Problem {
    pub fn new(status: StatusCode, error: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { status, error: error.into(), fix: Some(fix.into()), field: None }
    }

    /// Names the field at fault, beside which the page shows the problem.
    pub fn at(self, field: impl Into<String>) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    pub fn forbidden(error: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, error, fix)
    }

    pub fn conflict(error: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::new(StatusCode::CONFLICT, error, fix)
    }

    pub fn not_found(error: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::new(StatusCode::NOT_FOUND, error, fix)
    }

    pub fn invalid(error: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, error, fix)
    }

    pub fn too_many(error: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, error, fix)
    }

    /// For one of the program's own errors, whose fix follows its cause.
    pub fn refusal(error: impl ToString) -> Self {
        let message = error.to_string();
        match message.split_once("\n  fix: ") {
            Some((error, fix)) => Self::invalid(error, fix),
            None => Self { status: StatusCode::UNPROCESSABLE_ENTITY, error: message, fix: None, field: None },
        }
    }

    /// For a fault of ours. Its cause goes to the host's terminal, and not into an answer that a guest might read.
    pub fn fault(cause: impl Display) -> Self {
        _ = writeln!(io::stderr(), "error: {cause}");
        let fix = "try again; the game is as it was last saved";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "something went wrong inside Undercroft", fix)
    }

    /// What an answer that failed has to say, whether it is one of ours or axum's own refusal of a request.
    pub async fn in_response(mut response: Response) -> Self {
        const SEE_API: &str = "see /api/openapi.json for what can be asked";
        let status = response.status();
        match (response.extensions_mut().remove(), status) {
            (Some(problem), _) => problem,
            (_, StatusCode::NOT_FOUND) => Self::not_found("there is nothing at this address", "start again from /"),
            (_, StatusCode::METHOD_NOT_ALLOWED) => Self::new(status, "this address does not take that method", SEE_API),
            _ => {
                let cause = to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
                let cause = String::from_utf8_lossy(&cause);
                match cause.strip_prefix("Failed to deserialize the JSON body into the target type: ") {
                    Some(cause) => {
                        let problem = Self::from(service::Error::from(service::Unreadable::from_serde(cause)));
                        Self { fix: problem.fix.or_else(|| Some(SEE_API.to_owned())), ..problem }
                    }
                    None => Self::new(status, cause, SEE_API),
                }
            }
        }
    }
}

impl From<service::Error> for Problem {
    fn from(error: service::Error) -> Self {
        let status = match &error {
            service::Error::Store(store::Error::MovedOn) => return moved_on(),
            service::Error::Store(store::Error::Busy) => StatusCode::SERVICE_UNAVAILABLE,
            // This one names a folder of the host's.
            service::Error::Store(store::Error::Folder { source, .. }) => {
                let error = format!("the data folder cannot be used: {source}");
                return Self::new(
                    StatusCode::INTERNAL_SERVER_ERROR,
                    error,
                    "have the host check that it is still there",
                );
            }
            service::Error::Store(_) => StatusCode::INTERNAL_SERVER_ERROR,
            service::Error::CampaignExists(_) | service::Error::NameTaken(_) => StatusCode::CONFLICT,
            service::Error::Author(error) if error.is_upstream() => StatusCode::BAD_GATEWAY,
            service::Error::NoSuch(..) => StatusCode::NOT_FOUND,
            service::Error::Diverged(_) | service::Error::NoEditToUndo => StatusCode::CONFLICT,
            service::Error::ChangedElsewhere(_) => StatusCode::CONFLICT,
            service::Error::NoSuchCampaign(_) | service::Error::NotInBin => StatusCode::NOT_FOUND,
            service::Error::TableFull => StatusCode::TOO_MANY_REQUESTS,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        let field = match &error {
            service::Error::Unreadable(unreadable) => unreadable.field.clone(),
            service::Error::CampaignName | service::Error::CampaignExists(_) | service::Error::NameTaken(_) => {
                Some("name".to_owned())
            }
            service::Error::Party(balance::PartyError::List(error)) => field_of_a_hero(error),
            _ => None,
        };
        Self { status, field, ..Self::refusal(error) }
    }
}

/// Names the field of a request that a dungeon's refusal is about, where that is plain.
pub fn at_fault(error: service::Error) -> Problem {
    use dungeon::{BlueprintError as Blueprint, Error as Dungeon};
    let field = match &error {
        service::Error::Dungeon(fault) | service::Error::Refused(crawl::Refusal::Floor(fault)) => match fault {
            Dungeon::Rooms(_) => "rooms",
            Dungeon::TypedTable(_) | Dungeon::TableWithTheme | Dungeon::TableWithHarshness => "table",
            Dungeon::Unknown(unknown) | Dungeon::Blueprint(Blueprint::Unknown { unknown, .. }) => match unknown.noun {
                "tag" => "tags",
                noun => noun,
            },
            Dungeon::Blueprint(Blueprint::NoName) => "name",
            Dungeon::Blueprint(Blueprint::Unreachable { .. } | Blueprint::ExitToNowhere { .. }) => "exits[]",
            Dungeon::Slot { error: balance::BuildError::Pinned(_), .. } => "pinned",
            Dungeon::Cramped { .. } => "monsters",
            _ => return error.into(),
        },
        service::Error::Unknown(unknown) if unknown.noun == "tag" => "tags",
        service::Error::Monsters(_) => "monsters",
        service::Error::NameTaken(_) => "name",
        _ => return error.into(),
    };
    Problem::from(error).at(field)
}

/// For the errors that do not quote the field or what was written in it.
fn field_of_a_hero(error: &HeroError) -> Option<String> {
    match error {
        HeroError::LevelOutOfRange(_) | HeroError::TooManyLevels(_) => Some("level".to_owned()),
        HeroError::Score { ability, .. } => Some(ability.to_string()),
        HeroError::Name { .. } => Some("name".to_owned()),
        _ => None,
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(&self)).into_response();
        response.extensions_mut().insert(self);
        response
    }
}

pub fn moved_on() -> Problem {
    Problem::conflict("the game has moved on since that was chosen", "look at it as it is now, and choose again")
}
