//! Replies in JSON.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::domain::Made;
use crate::wire::to_json_sized;

const USUAL_MATCH_BYTES: usize = 2_048;

/// Axum's own writes through a slower buffer.
pub struct Json<T>(pub T);

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        let body = to_json_sized(&self.0, USUAL_MATCH_BYTES);
        ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response()
    }
}

/// 201, with what a request has made now or under the same key before.
pub struct Created<T>(pub Made<T>);

impl<T: Serialize> IntoResponse for Created<T> {
    fn into_response(self) -> Response {
        let Made { value, is_repeat } = self.0;
        (StatusCode::CREATED, is_repeat.then_some([("idempotent-replayed", "true")]), Json(value)).into_response()
    }
}
