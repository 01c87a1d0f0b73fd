//! A game as PGN, or as JSON for a client that asks for it.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};

use super::AppState;
use super::game::Game;
use crate::api::extract::{Caller, Id};
use crate::error::Result;
use crate::room::Request;

pub async fn export(State(app): AppState, caller: Caller, Id(id): Id, headers: HeaderMap) -> Result<Response> {
    let accepted = headers.get(header::ACCEPT).and_then(|value| value.to_str().ok()).unwrap_or_default();
    if accepted.contains("application/json") {
        return Ok(Json(Game::read(&app, id).await?.as_export()).into_response());
    }
    let pgn = app.hall.ask(id, Request::Pgn(caller.viewer())).await?;
    Ok(([(header::CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8")], pgn).into_response())
}
