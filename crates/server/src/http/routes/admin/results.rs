//! A period's matches as files.

use axum::extract::{Extension, State};
use axum::http::HeaderMap;
use axum::response::Response;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::domain::{Result, Staff};
use crate::http::download::{download, download_pgn};
use crate::http::extract::{Params, parse_period};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{Ladders, ResultSearch};
use crate::support::Meter;

pub(super) fn routes() -> Vec<Route> {
    [routes!(export_results), routes!(export_games)]
        .map(|handler| Route::new(handler, Access::Staff, Rate::Stream).audited())
        .into()
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ResultsQuery {
    /// `chess` by default.
    game: Option<String>,
    /// A day such as `2026-09-01`, which starts at midnight UTC, or a time in RFC 3339.
    since: Option<String>,
    /// A day, which is included, or a time, which is not.
    until: Option<String>,
    /// Only matches that a member of this group played.
    group: Option<String>,
    /// Only rated matches, or only casual ones.
    rated: Option<bool>,
}

impl ResultsQuery {
    fn search(self) -> Result<ResultSearch> {
        let period = parse_period(self.since.as_deref(), self.until.as_deref())?;
        Ok(ResultSearch {
            game: self.game.unwrap_or_else(|| "chess".to_owned()),
            period,
            group: self.group,
            rated: self.rated,
        })
    }
}

/// Get the results of a period as CSV, oldest first
///
/// These are the matches that a ladder counts, unlisted ones too.
#[utoipa::path(get, path = "/admin/matches.csv", tag = "Admin", params(ResultsQuery),
    responses((status = 200, description = "The table", body = String, content_type = "text/csv")))]
async fn export_results(
    State(ladders): Use<Ladders>,
    Extension(meter): Extension<Meter>,
    staff: Staff,
    Params(query): Params<ResultsQuery>,
) -> Result<Response> {
    let parts = ladders.matches_csv(staff, meter, &query.search()?).await?;
    Ok(download("results", "csv", "text/csv", axum::body::Body::from_stream(parts)))
}

/// Get a period's games of chess as PGN, oldest first
#[utoipa::path(get, path = "/admin/matches.pgn", tag = "Admin", params(ResultsQuery),
    responses((status = 200, description = "The games", content((String = "application/x-chess-pgn"), (String = "text/plain")))))]
async fn export_games(
    State(ladders): Use<Ladders>,
    Extension(meter): Extension<Meter>,
    staff: Staff,
    request: HeaderMap,
    Params(query): Params<ResultsQuery>,
) -> Result<Response> {
    let parts = ladders.matches_pgn(staff, meter, &query.search()?).await?;
    Ok(download_pgn("games", &request, axum::body::Body::from_stream(parts)))
}
