//! Who is asking, and what that entitles them to. A handler reaches a table or the office only through these.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use store::{Guest, GuestId};

use super::App;
use super::guard::is_from_another_site;
use super::hall::OpenTable;
use super::problem::Problem;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visitor {
    Host,
    Guest(Guest),
    Stranger,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Player {
    Host,
    Guest(GuestId),
}

/// Proof that the host is asking.
#[derive(Debug)]
pub struct Host(pub Arc<App>);

/// Someone who may be at the table that the path names.
#[derive(Debug)]
pub struct Seated {
    pub table: Arc<OpenTable>,
    pub player: Player,
}

impl Player {
    pub const fn guest(self) -> Option<GuestId> {
        if let Self::Guest(guest) = self { Some(guest) } else { None }
    }
}

impl Visitor {
    pub fn of(parts: &Parts) -> Self {
        parts.extensions.get().copied().unwrap_or(Self::Stranger)
    }

    pub const fn guest(self) -> Option<Guest> {
        if let Self::Guest(guest) = self { Some(guest) } else { None }
    }

    pub fn turned_away(self) -> Problem {
        match self {
            Self::Guest(Guest { campaign, .. }) => {
                Problem::forbidden("that is for the host alone", format!("go back to your table, at /play/{campaign}"))
            }
            _ => Problem::forbidden("this device has not joined a table", "scan the host's QR code"),
        }
    }
}

impl FromRequestParts<Arc<App>> for Host {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        match Visitor::of(parts) {
            Visitor::Host => Ok(Self(Arc::clone(app))),
            other => Err(other.turned_away()),
        }
    }
}

impl FromRequestParts<Arc<App>> for Seated {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Response> {
        #[derive(Deserialize)]
        struct InPath {
            id: i64,
        }
        let Path(InPath { id }) = Path::from_request_parts(parts, app).await.map_err(IntoResponse::into_response)?;
        let player = match Visitor::of(parts) {
            Visitor::Host => Player::Host,
            Visitor::Guest(guest) if guest.campaign == id => Player::Guest(guest.id),
            other => return Err(other.turned_away().into_response()),
        };
        let table = app.hall.table(id, app.seed(None)).await.map_err(IntoResponse::into_response)?;
        // A link on another site must not choose where the next guest is seated.
        if let Some(guests) = &app.guests
            && player == Player::Host
            && !is_from_another_site(&parts.headers)
        {
            guests.host_is_at(id);
        }
        Ok(Self { table, player })
    }
}
