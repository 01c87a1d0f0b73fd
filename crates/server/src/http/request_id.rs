//! Gives each request an id, a log span that carries it, and a count if it is refused.

use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderName, HeaderValue, Method};
use axum::response::{IntoResponse, Response};
use tracing::{Instrument, field};
use uuid::Uuid;

use crate::domain::Error;
use crate::support::{Metrics, Transport};

const HEADER: HeaderName = HeaderName::from_static("x-request-id");
const LONGEST_ID: usize = 64;
const USUAL_METHODS: [Method; 7] =
    [Method::GET, Method::HEAD, Method::POST, Method::PUT, Method::PATCH, Method::DELETE, Method::OPTIONS];

pub async fn trace_request<F: Future<Output: IntoResponse>>(
    metrics: &Metrics,
    request: Request,
    handle: impl FnOnce(Request) -> F,
) -> Response {
    let began = Instant::now();
    let offered = request.headers().get(HEADER).and_then(|id| id.to_str().ok());
    let id = offered.filter(|id| is_plain(id)).map_or_else(new_request_id, str::to_owned);
    // The route's pattern and not the URL, in case a client puts a secret there.
    let route = request.extensions().get::<MatchedPath>().map_or("none", MatchedPath::as_str);
    let method = if USUAL_METHODS.contains(request.method()) { request.method().as_str() } else { "other" };
    // At the highest level, so that a log of errors alone still has their ids.
    let span = tracing::error_span!("request", id, method, route);

    let mut response = handle(request).instrument(span.clone()).await.into_response();

    let code = response.extensions().get::<Error>().map(|error| error.code);
    if let Some(code) = code {
        metrics.refused(Transport::Http, code);
    }
    // Refusals too are only for debugging: a client chooses how many there are.
    span.in_scope(|| {
        let (status, elapsed_ms) = (response.status().as_u16(), began.elapsed().as_millis() as u64);
        tracing::debug!(status, code = code.map(field::display), elapsed_ms, "answered");
    });
    if let Ok(id) = HeaderValue::try_from(id) {
        response.headers_mut().insert(HEADER, id);
    }
    response
}

/// For a response that is given before any route is looked for.
pub fn with_request_id(response: Response) -> Response {
    ([(HEADER, new_request_id())], response).into_response()
}

pub fn new_request_id() -> String {
    Uuid::new_v4().simple().to_string()
}

fn is_plain(id: &str) -> bool {
    (1..=LONGEST_ID).contains(&id.len())
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}
