//! Who is learning. A learner is a browser, whether the host's or a guest's, and outlasts any table.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use rules::Ruleset;
use serde::Deserialize;
use store::Learner;
use utoipa::IntoParams;

use super::App;
use super::guests::cookie_in;
use super::invitation::Secret;
use super::problem::Problem;
use super::visit::Visitor;

/// It has no port in it, so a learner stays the same when the server gets another.
const COOKIE: &str = "undercroft-learner";
/// The longest that browsers allow.
const COOKIE_AGE: Duration = Duration::days(400);

/// The learner at the browser that is asking, who is the host or a guest.
#[derive(Debug)]
pub struct Learning(pub Learner);

#[derive(Debug, Clone, Copy, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Edition {
    /// `2014` or `2024`.
    #[param(value_type = Option<String>)]
    pub ruleset: Option<Ruleset>,
}

impl App {
    /// The edition that was chosen, or else the one that the server was started with.
    pub(super) fn edition(&self, chosen: Option<Ruleset>) -> Ruleset {
        chosen.unwrap_or(self.ruleset).edition()
    }
}

#[derive(Debug, Clone)]
struct Token(Secret);

/// Gives a browser that has no token one of its own. Nothing is stored until a route asks for the learner.
pub async fn identify(mut request: Request, next: Next) -> Result<Response, Problem> {
    let known = cookie_in(request.headers(), COOKIE).and_then(|value| Secret::written_as(&value));
    let token = known.clone().unwrap_or_else(Secret::fresh);
    request.extensions_mut().insert(Token(token.clone()));
    let mut response = next.run(request).await;
    if known.is_none() && response.status().is_success() {
        let cookie = Cookie::build((COOKIE, token.reveal())).path("/").http_only(true).same_site(SameSite::Lax);
        let cookie = HeaderValue::try_from(cookie.max_age(COOKIE_AGE).to_string()).map_err(Problem::fault)?;
        response.headers_mut().append(header::SET_COOKIE, cookie);
    }
    Ok(response)
}

impl FromRequestParts<Arc<App>> for Learning {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let visitor = Visitor::of(parts);
        let token = parts.extensions.get().cloned().filter(|_| visitor != Visitor::Stranger);
        let Token(token) = token.ok_or_else(|| visitor.turned_away())?;
        app.office.ask(move |service| Ok(service.learner(token.reveal())?)).await.map(Self)
    }
}
