//! Successes and errors as Lichess writes them.

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::error::Result;
use crate::limits::BODY_BYTES;

pub type Reply = Result<Json<Value>>;

/// Clients read every answer as JSON, so none is empty.
pub fn ok() -> Json<Value> {
    Json(json!({"ok": true}))
}

/// One JSON value a line.
pub fn ndjson(body: impl Into<Body>) -> Response {
    // The last header keeps nginx from holding lines back.
    let headers =
        [("content-type", "application/x-ndjson"), ("cache-control", "no-store"), ("x-accel-buffering", "no")];
    (headers, body.into()).into_response()
}

/// Turns a problem document into `{"error": ...}`, so that the server's extractors and errors serve here too.
pub async fn reshape_error(response: Response) -> Response {
    if response.status().is_success() {
        return response;
    }
    let (mut parts, body) = response.into_parts();
    let problem: Value =
        serde_json::from_slice(&to_bytes(body, BODY_BYTES).await.unwrap_or_default()).unwrap_or_default();
    if matches!(parts.status, StatusCode::CONFLICT | StatusCode::UNPROCESSABLE_ENTITY) {
        parts.status = StatusCode::BAD_REQUEST;
    }
    parts.headers.remove(header::CONTENT_LENGTH);
    parts.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    Response::from_parts(parts, json!({"error": problem["detail"]}).to_string().into())
}
