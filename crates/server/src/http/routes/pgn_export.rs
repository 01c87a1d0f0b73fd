//! Matches of chess as PGN files.

use axum::body::Body;
use axum::extract::{Extension, State};
use axum::http::HeaderMap;
use axum::response::Response;
use futures_util::{StreamExt, stream};
use utoipa_axum::routes;

use crate::domain::{Result, Viewer};
use crate::http::download::download_pgn;
use crate::http::extract::{Id, Segments};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{MatchLists, MatchPlay};
use crate::support::Meter;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(export_match), Access::Reader, Rate::Stream),
        Route::new(routes!(export_player), Access::Reader, Rate::Stream),
    ]
}

/// Get a match of chess as PGN
#[utoipa::path(get, path = "/matches/{id}/pgn", tag = "Matches", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The game so far", content((String = "application/x-chess-pgn"), (String = "text/plain")))))]
async fn export_match(State(play): Use<MatchPlay>, viewer: Viewer, request: HeaderMap, Id(id): Id) -> Result<Response> {
    Ok(download_pgn(id, &request, play.pgn(viewer, id).await?))
}

/// Get a player's completed games of chess as PGN, newest first
#[utoipa::path(get, path = "/players/{player}/pgn", tag = "Players",
    params(("player" = String, Path, description = "An id or a name")),
    responses((status = 200, description = "The games", content((String = "application/x-chess-pgn"), (String = "text/plain")))))]
async fn export_player(
    State(lists): Use<MatchLists>,
    Extension(meter): Extension<Meter>,
    viewer: Viewer,
    request: HeaderMap,
    Segments(player): Segments<String>,
) -> Result<Response> {
    let mut export = lists.export(viewer, meter, &player).await?;
    // The first part is read now, so that a database that is down gets a proper refusal.
    let (player, first) = (export.player, export.next_pgn().await?);
    let rest = stream::try_unfold(export, async |mut export| export.next_pgn().await.map(|part| Some((part?, export))));
    Ok(download_pgn(player, &request, Body::from_stream(stream::iter(first.map(Ok)).chain(rest))))
}
