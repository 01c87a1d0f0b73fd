//! Matches of chess as PGN files.

use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use boardhall_core::{Chess, Game};
use futures_util::{StreamExt, stream};
use utoipa_axum::routes;

use super::extract::{Caller, Id, Segments};
use super::{AppState, Routes};
use crate::error::{Error, Result};
use crate::record::{MatchId, PlayerId, Status};
use crate::room::Request;
use crate::store::{MatchFilter, Store};
use crate::wire;

/// Games read, and held in memory, at a time.
const PAGE: u32 = 100;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(export_match)).routes(routes!(export_player))
}

/// The file is named by an id, since a player's name could be anything.
fn download(id: uuid::Uuid, body: impl Into<Body>) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"boardhall-{id}.pgn\"")),
    ];
    (headers, body.into()).into_response()
}

/// Get a match of chess as PGN
#[utoipa::path(get, path = "/matches/{id}/pgn", tag = "Matches", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The game so far", body = String, content_type = "application/x-chess-pgn")))]
async fn export_match(State(app): AppState, caller: Caller, Id(id): Id) -> Result<Response> {
    Ok(download(id, app.hall.ask(id, Request::Pgn(caller.viewer())).await?))
}

/// Get a player's completed games of chess as PGN, newest first
#[utoipa::path(get, path = "/players/{player}/pgn", tag = "Players",
    params(("player" = String, Path, description = "An id or a name")),
    responses((status = 200, description = "The games", body = String, content_type = "application/x-chess-pgn")))]
async fn export_player(State(app): AppState, caller: Caller, Segments(player): Segments<String>) -> Result<Response> {
    let player = app.players.find(&player).await?.persona.id;
    let viewer = caller.viewer().player();
    // The first page is read now, so that a database that is down gets a proper refusal.
    let (first, next) = page(app.store.clone(), player, viewer, None).await?;
    let rest = stream::try_unfold(next, move |before| {
        let store = app.store.clone();
        async move {
            match before {
                Some(_) => page(store, player, viewer, before).await.map(Some),
                None => Ok::<_, Error>(None),
            }
        }
    });
    Ok(download(player, Body::from_stream(stream::iter([Ok(first)]).chain(rest))))
}

/// Some games, and where the next page starts.
async fn page(
    store: Store,
    player: PlayerId,
    viewer: Option<PlayerId>,
    before: Option<MatchId>,
) -> Result<(String, Option<MatchId>)> {
    let filter = MatchFilter {
        status: Some(Status::Completed),
        game: Some(Chess::NAME),
        player: Some(player),
        viewer,
        before,
        ..MatchFilter::default()
    };
    let records = store.list_records(&filter, PAGE).await?;
    let roster = store.roster(records.iter().flat_map(|record| record.summary.players()).collect()).await?;
    let games = records.iter().map(|record| wire::pgn(record, &roster)).collect::<Result<_>>()?;
    Ok((games, records.get(PAGE as usize - 1).map(|last| last.id)))
}
