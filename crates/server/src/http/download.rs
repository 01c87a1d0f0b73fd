//! Replies that are files.

use std::fmt::Display;

use axum::body::Body;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};

/// `name` is an id or a word of ours, since a player's or a tournament's name could be anything.
pub fn download(name: impl Display, extension: &str, media_type: &str, body: impl Into<Body>) -> Response {
    let headers = [
        (header::CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"boardhall-{name}.{extension}\"")),
    ];
    (headers, body.into()).into_response()
}

pub fn download_pgn(name: impl Display, request: &HeaderMap, body: impl Into<Body>) -> Response {
    // Generated clients know no PGN, so the API offers it as plain text too.
    let wants_text = request.get(header::ACCEPT).is_some_and(|accepted| accepted == "text/plain");
    download(name, "pgn", if wants_text { "text/plain" } else { "application/x-chess-pgn" }, body)
}
