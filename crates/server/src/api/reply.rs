//! Successes and errors as HTTP responses.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::error::{Code, Error};
use crate::wire;

/// JSON that is already written.
pub struct JsonText(pub String);

impl JsonText {
    pub fn of(value: &impl Serialize) -> Self {
        Self(wire::json(value))
    }

    pub fn created(self) -> Response {
        (StatusCode::CREATED, self).into_response()
    }
}

impl IntoResponse for JsonText {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], self.0).into_response()
    }
}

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
        | Code::NotAllowed => StatusCode::CONFLICT,
        Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::IllegalMove | Code::InvalidOptions => StatusCode::UNPROCESSABLE_ENTITY,
        Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
        Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
    }
}

fn problem_json(error: &Error) -> String {
    let status = status_of(error.code);
    wire::json(&Problem {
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
        super::request_id::fresh(),
        body.len()
    )
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut response = (status_of(self.code), problem_json(&self)).into_response();
        // For the metrics and the log.
        response.extensions_mut().insert(self.code);
        let headers = response.headers_mut();
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/problem+json"));
        match self.code {
            Code::RateLimited | Code::Unavailable => {
                headers.insert(header::RETRY_AFTER, self.retry_after_seconds.into())
            }
            Code::Unauthorized => headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
            _ => None,
        };
        response
    }
}
