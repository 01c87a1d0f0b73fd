//! Errors as HTTP responses.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::request_id::new_request_id;
use crate::domain::{Code, Error};
use crate::wire::to_json;

/// An error, as in RFC 9457. A 4xx changes nothing; a 503 leaves the outcome unknown.
#[derive(Serialize, ToSchema)]
pub struct Problem<'a> {
    /// Always `about:blank`: `code` says more.
    r#type: &'a str,
    title: &'a str,
    status: u16,
    code: Code,
    /// The cause, in words for a person.
    detail: &'a str,
}

pub fn status_of(code: Code) -> StatusCode {
    match code {
        Code::InvalidRequest => StatusCode::BAD_REQUEST,
        Code::Unauthorized => StatusCode::UNAUTHORIZED,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        Code::NameTaken
        | Code::MatchFull
        | Code::NotInProgress
        | Code::NotYourTurn
        | Code::StaleMove
        | Code::NotAllowed
        | Code::InProgress => StatusCode::CONFLICT,
        Code::Gone => StatusCode::GONE,
        Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::IllegalMove | Code::InvalidOptions | Code::KeyReused => StatusCode::UNPROCESSABLE_ENTITY,
        Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
        Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
    }
}

fn problem_json(error: &Error) -> String {
    let status = status_of(error.code);
    to_json(&Problem {
        r#type: "about:blank",
        title: status.canonical_reason().unwrap_or_default(),
        status: status.as_u16(),
        code: error.code,
        detail: &error.detail,
    })
}

/// A whole HTTP response, for a connection that is turned away unread.
pub fn raw_refusal(error: &Error) -> String {
    let body = problem_json(error);
    format!(
        "HTTP/1.1 {}\r\ncontent-type: application/problem+json\r\nretry-after: {}\r\nx-request-id: {}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}",
        status_of(error.code),
        error.retry_after_seconds,
        new_request_id(),
        body.len()
    )
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut response = (status_of(self.code), problem_json(&self)).into_response();
        let headers = response.headers_mut();
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/problem+json"));
        match self.code {
            Code::RateLimited | Code::Unavailable => {
                headers.insert(header::RETRY_AFTER, self.retry_after_seconds.into())
            }
            Code::Unauthorized => headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
            _ => None,
        };
        // For the metrics, the log, and any API that has its own form for errors.
        response.extensions_mut().insert(self);
        response
    }
}
