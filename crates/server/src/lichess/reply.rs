//! Successes and errors as Lichess writes them.

use axum::Json;
use axum::body::Body;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::domain::{Error, Result};

pub type JsonReply = Result<Json<Value>>;

/// Clients read every reply as JSON, so none is empty.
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

/// Writes a refusal as `{"error": ...}`, so that the server's extractors and errors serve here too.
pub fn reshape_refusal(response: Response) -> Response {
    let Some(error) = response.extensions().get::<Error>() else { return response };
    let body = json!({"error": error.detail}).to_string();
    let (mut parts, _) = response.into_parts();
    if matches!(parts.status, StatusCode::CONFLICT | StatusCode::UNPROCESSABLE_ENTITY) {
        parts.status = StatusCode::BAD_REQUEST;
    }
    parts.headers.remove(header::CONTENT_LENGTH);
    parts.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    Response::from_parts(parts, body.into())
}
