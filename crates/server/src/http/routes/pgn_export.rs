//! Matches of chess as PGN files.

use axum::body::Body;
use axum::extract::{Extension, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use utoipa_axum::routes;

use crate::domain::{Result, Viewer};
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
async fn export_match(State(play): Use<MatchPlay>, viewer: Viewer, Id(id): Id) -> Result<Response> {
    Ok(download(id, play.pgn(viewer, id).await?))
}

/// Get a player's completed games of chess as PGN, newest first
#[utoipa::path(get, path = "/players/{player}/pgn", tag = "Players",
    params(("player" = String, Path, description = "An id or a name")),
    responses((status = 200, description = "The games", body = String, content_type = "application/x-chess-pgn")))]
async fn export_player(
    State(lists): Use<MatchLists>,
    Extension(meter): Extension<Meter>,
    viewer: Viewer,
    Segments(player): Segments<String>,
) -> Result<Response> {
    let mut export = lists.export(viewer, meter, &player).await?;
    // The first part is read now, so that a database that is down gets a proper refusal.
    let (player, first) = (export.player, export.next().await?);
    let rest = stream::try_unfold(export, async |mut export| export.next().await.map(|part| Some((part?, export))));
    Ok(download(player, Body::from_stream(stream::iter(first.map(Ok)).chain(rest))))
}
