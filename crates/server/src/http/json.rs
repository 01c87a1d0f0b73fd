//! Replies in JSON.

use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

/// Room for a usual match.
const FIRST_CAPACITY: usize = 2_048;

/// Axum's own writes through a slower buffer, which costs a move over HTTP a tenth more.
pub struct Json<T>(pub T);

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        let mut body = Vec::with_capacity(FIRST_CAPACITY);
        serde_json::to_writer(&mut body, &self.0).expect("views have only string keys, and cannot fail");
        ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response()
    }
}
