//! Replies in JSON.

use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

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
