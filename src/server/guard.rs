//! What every request passes on its way in and out: it works out who is asking, and keeps other web sites away.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::Json;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::App;
use super::guests::Guests;
use super::pages::html;
use super::problem::Problem;
use super::visit::Visitor;

/// In bytes, with its query.
const LONGEST_ADDRESS: usize = 2_048;

/// The page asks for this, since a browser logs every status of 400 or more as an error, a mistyped value's too.
const REFUSAL_IN_REPLY: &str = "refusal-in-reply";

const POLICIES: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; \
         connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    // With `no-referrer`, a browser would give our own forms the origin `null`.
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

pub async fn guard(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let wants_json = request.uri().path().starts_with("/api/");
    let in_reply = text(request.headers(), "prefer") == Some(REFUSAL_IN_REPLY);
    let mut response = match admit(app.guests.as_ref(), peer.ip(), &request) {
        Ok(visitor) => {
            request.extensions_mut().insert(visitor);
            next.run(request).await
        }
        Err(problem) => problem.into_response(),
    };
    if response.status().is_client_error() || response.status().is_server_error() {
        let problem = Problem::in_response(response).await;
        response = if in_reply {
            ([("refusal-status", problem.status.as_str())], Json(&problem)).into_response()
        } else if wants_json {
            problem.into_response()
        } else {
            (problem.status, html(page::error(&problem.error, problem.fix.as_deref()))).into_response()
        };
    }
    for (name, policy) in POLICIES {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(policy));
    }
    response
}

fn admit(guests: Option<&Guests>, peer: IpAddr, request: &Request) -> Result<Visitor, Problem> {
    if request.uri().path_and_query().is_some_and(|address| address.as_str().len() > LONGEST_ADDRESS) {
        let fix = format!("keep it to {LONGEST_ADDRESS} bytes");
        return Err(Problem::new(StatusCode::URI_TOO_LONG, "the address is too long", fix));
    }
    let headers = request.headers();
    let host = text(headers, "host").unwrap_or_default();
    let named = address_of(host).filter(|address| address.is_loopback() || guests.is_some()).ok_or_else(|| {
        Problem::forbidden("Undercroft does not answer to that host name", "use the address that it printed")
    })?;
    if is_from_another_site(headers) && !is_following_a_link(request) {
        return Err(Problem::forbidden("another web site made this request", "use Undercroft's own page"));
    }
    Ok(match guests.and_then(|guests| guests.recognize(headers)) {
        Some(guest) => Visitor::Guest(guest),
        None if peer.is_loopback() && named.is_loopback() => Visitor::Host,
        None => Visitor::Stranger,
    })
}

/// The address in a Host header. Any name but `localhost` could be someone else's, pointed at this machine.
fn address_of(host: &str) -> Option<IpAddr> {
    let authority: Authority = host.parse().ok().filter(|_| !host.contains('@'))?;
    match authority.host() {
        name if name.eq_ignore_ascii_case("localhost") => Some(std::net::Ipv4Addr::LOCALHOST.into()),
        address => address.trim_matches(['[', ']']).parse().ok(),
    }
}

/// A program that is not a browser sends neither header.
pub fn is_from_another_site(headers: &HeaderMap) -> bool {
    let own = headers.get(header::HOST).map(HeaderValue::as_bytes);
    headers.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().strip_prefix(b"http://") != own)
        || headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none")
}

/// An invitation may be opened from a chat or a mail. The site that it came from cannot read the answer.
fn is_following_a_link(request: &Request) -> bool {
    request.method() == Method::GET && text(request.headers(), "sec-fetch-dest") == Some("document")
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

#[cfg(test)]
mod tests {
    use axum::body::Body;

    use super::*;

    #[test]
    fn another_device_is_not_the_host_whatever_host_it_names() {
        let request = Request::get("/").header("host", "localhost").body(Body::empty()).unwrap();

        assert!(matches!(admit(None, [127, 0, 0, 1].into(), &request), Ok(Visitor::Host)));
        assert!(matches!(admit(None, [192, 0, 2, 7].into(), &request), Ok(Visitor::Stranger)));
    }
}
