//! Replies that are files.

use axum::body::Body;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use uuid::Uuid;

/// The file is named by an id, since a player's or a tournament's name could be anything.
pub fn download(id: Uuid, extension: &str, media_type: &str, body: impl Into<Body>) -> Response {
    let headers = [
        (header::CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"boardhall-{id}.{extension}\"")),
    ];
    (headers, body.into()).into_response()
}

pub fn download_pgn(id: Uuid, request: &HeaderMap, body: impl Into<Body>) -> Response {
    // Generated clients know no PGN, so the API offers it as plain text too.
    let wants_text = request.get(header::ACCEPT).is_some_and(|accepted| accepted == "text/plain");
    download(id, "pgn", if wants_text { "text/plain" } else { "application/x-chess-pgn" }, body)
}
