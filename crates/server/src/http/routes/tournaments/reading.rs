//! Reading and exporting tournaments.

use axum::body::Body;
use axum::extract::{Extension, State};
use axum::http::HeaderMap;
use axum::response::Response;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::domain::{Result, TournamentStatus, Viewer};
use crate::http::download::{download, download_pgn};
use crate::http::extract::{Id, Params, Segments, Wait};
use crate::http::json::Json;
use crate::http::page::{Page, PageLimit, parse_cursor};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{TournamentReader, Tournaments};
use crate::support::Meter;
use crate::wire::{RoundView, StandingView, TournamentView};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(list_tournaments), Access::Reader, Rate::Read),
        Route::new(routes!(get_tournament), Access::Reader, Rate::Poll),
        Route::new(routes!(get_round), Access::Reader, Rate::Read),
        Route::new(routes!(list_standings), Access::Reader, Rate::Read),
        Route::new(routes!(export_tournament_pgn), Access::Reader, Rate::Stream),
        Route::new(routes!(export_tournament_trf), Access::Reader, Rate::Read),
        Route::new(routes!(export_standings), Access::Reader, Rate::Read),
    ]
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ListQuery {
    #[param(inline)]
    status: Option<TournamentStatus>,
    /// An entrant's id or name.
    player: Option<String>,
    /// 50 by default, and at most 200.
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

/// List tournaments, newest first
#[utoipa::path(get, path = "/tournaments", tag = "Tournaments", params(ListQuery),
    responses((status = 200, description = "A page of tournaments", body = Page<TournamentView>)))]
async fn list_tournaments(
    State(reader): Use<TournamentReader>,
    Params(query): Params<ListQuery>,
) -> Result<Json<Page<TournamentView>>> {
    let (limit, before) = (PageLimit::new(query.limit)?, parse_cursor(query.cursor.as_deref())?);
    let mut items = reader.list(query.status, query.player.as_deref(), before, limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut items, |last| last.id);
    Ok(Json(Page { items, next_cursor }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct PollQuery {
    /// Wait until the tournament's `seq` is past this.
    after: Option<u32>,
    /// The longest wait in seconds, up to 50. When it runs out, the tournament comes back unchanged.
    #[serde(default)]
    #[param(value_type = Option<f64>, minimum = 0)]
    wait: Wait,
}

/// Get a tournament, or wait for it to change
///
/// In an arena, this also shows that you are there, if you have no socket open.
#[utoipa::path(get, path = "/tournaments/{id}", tag = "Tournaments", params(("id" = Uuid, Path), PollQuery),
    responses((status = 200, description = "The tournament", body = TournamentView)))]
async fn get_tournament(
    State(tournaments): Use<Tournaments>,
    viewer: Viewer,
    Id(id): Id,
    Params(query): Params<PollQuery>,
) -> Result<Json<TournamentView>> {
    tournaments.note_reader(viewer, id).await?;
    match (query.after, query.wait) {
        (Some(after), Wait(wait)) if !wait.is_zero() => tournaments.reader.poll(id, after, wait).await.map(Json),
        _ => tournaments.reader.view_of(id).await.map(Json),
    }
}

/// Get a round's pairings and results
#[utoipa::path(get, path = "/tournaments/{id}/rounds/{n}", tag = "Tournaments", params(("id" = Uuid, Path), ("n" = u32, Path)),
    responses((status = 200, description = "The round", body = RoundView)))]
async fn get_round(
    State(reader): Use<TournamentReader>,
    Segments((id, round)): Segments<(Uuid, usize)>,
) -> Result<Json<RoundView>> {
    reader.round(id, round).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct StandingsQuery {
    /// Only the line of the entrant with this id or name.
    player: Option<String>,
    /// 50 by default, and at most 200.
    limit: Option<u32>,
    /// The `next_cursor` of the page before. While games end, a player can move from one page to another.
    cursor: Option<String>,
}

/// List a tournament's standings, best first
///
/// Before the start, these are its entrants by seed.
#[utoipa::path(get, path = "/tournaments/{id}/standings", tag = "Tournaments", params(("id" = Uuid, Path), StandingsQuery),
    responses((status = 200, description = "A page of the standings", body = Page<StandingView>)))]
async fn list_standings(
    State(reader): Use<TournamentReader>,
    Id(id): Id,
    Params(query): Params<StandingsQuery>,
) -> Result<Json<Page<StandingView>>> {
    let (limit, skip) =
        (PageLimit::new(query.limit)?, usize::from(parse_cursor::<u16>(query.cursor.as_deref())?.unwrap_or(0)));
    let mut items = reader.standings(id, query.player.as_deref(), skip, limit.to_fetch() as usize).await?;
    let next_cursor = limit.cut(&mut items, |_| skip + limit.size() as usize);
    Ok(Json(Page { items, next_cursor }))
}

/// Get a chess tournament's completed games as PGN
#[utoipa::path(get, path = "/tournaments/{id}/pgn", tag = "Tournaments", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The games", content((String = "application/x-chess-pgn"), (String = "text/plain")))))]
async fn export_tournament_pgn(
    State(reader): Use<TournamentReader>,
    Extension(meter): Extension<Meter>,
    request: HeaderMap,
    Id(id): Id,
) -> Result<Response> {
    Ok(download_pgn(id, &request, Body::from_stream(reader.pgn(id, meter).await?)))
}

/// Get a Swiss or a round robin as FIDE's TRF-16
#[utoipa::path(get, path = "/tournaments/{id}/trf", tag = "Tournaments", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The report", body = String, content_type = "text/plain")))]
async fn export_tournament_trf(State(reader): Use<TournamentReader>, Id(id): Id) -> Result<Response> {
    Ok(download(id, "trf", "text/plain", reader.trf(id).await?))
}

/// Get a tournament's standings as CSV
#[utoipa::path(get, path = "/tournaments/{id}/standings.csv", tag = "Tournaments", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The table", body = String, content_type = "text/csv")))]
async fn export_standings(State(reader): Use<TournamentReader>, Id(id): Id) -> Result<Response> {
    Ok(download(id, "csv", "text/csv", reader.standings_csv(id).await?))
}
