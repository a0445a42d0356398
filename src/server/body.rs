//! How large the body of a request may be.

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::problem::Problem;

/// Middleware whose state is the most bytes. The one nearest to a route counts, and its refusal gives its own figure.
pub async fn limit(State(most): State<usize>, mut request: Request, next: Next) -> Response {
    DefaultBodyLimit::max(most).apply(&mut request);
    let response = next.run(request).await;
    match (response.status(), response.extensions().get::<Problem>()) {
        (status @ StatusCode::PAYLOAD_TOO_LARGE, None) => {
            Problem::new(status, "the request is too large", format!("send at most {most} bytes")).into_response()
        }
        _ => response,
    }
}
