//! A game as PGN, or as JSON for a client that asks for it.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};

use super::game::Game;
use crate::domain::{Result, Viewer};
use crate::http::{Id, Use};
use crate::services::MatchPlay;

pub async fn export(State(play): Use<MatchPlay>, viewer: Viewer, Id(id): Id, headers: HeaderMap) -> Result<Response> {
    let accepted = headers.get(header::ACCEPT).and_then(|value| value.to_str().ok()).unwrap_or_default();
    if accepted.contains("application/json") {
        return Ok(Json(Game::read(&play, id).await?.as_export()).into_response());
    }
    let pgn = play.pgn(viewer, id).await?;
    Ok(([(header::CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8")], pgn).into_response())
}
