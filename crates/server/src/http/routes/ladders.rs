//! Tables of the points won in a period.

use axum::extract::{Extension, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::domain::Result;
use crate::http::download::download;
use crate::http::extract::{Params, Segments, parse_period};
use crate::http::json::Json;
use crate::http::page::{Page, PageLimit, parse_cursor};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{Ladders, ResultSearch};
use crate::support::Meter;
use crate::wire::PlayerRef;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(get_ladder), Access::Reader, Rate::Read),
        Route::new(routes!(export_ladder), Access::Reader, Rate::Read).audited(),
    ]
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct LadderQuery {
    /// A day such as `2026-09-01`, which starts at midnight UTC, or a time in RFC 3339.
    since: Option<String>,
    /// A day, which is included, or a time, which is not.
    until: Option<String>,
    /// Only the members of this group.
    group: Option<String>,
    /// Only rated matches, or only casual ones.
    rated: Option<bool>,
    /// Lists bot accounts instead of people.
    bots: Option<bool>,
    /// 50 by default, and at most 200.
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

impl LadderQuery {
    fn search(&self, game: String) -> Result<ResultSearch> {
        let period = parse_period(self.since.as_deref(), self.until.as_deref())?;
        Ok(ResultSearch { game, period, group: self.group.clone(), rated: self.rated })
    }
}

#[derive(Serialize, ToSchema)]
struct LadderItem {
    /// From 1. Equal points share it.
    rank: u32,
    player: PlayerRef,
    points: f64,
    games: u32,
    wins: u32,
    draws: u32,
    losses: u32,
}

/// List a game's players by the points that they won in a period
///
/// A win is 1 point and a draw a half, in any variant. Void matches, no-shows, games against the computer and
/// games on real boards do not count.
#[utoipa::path(get, path = "/ladders/{game}", tag = "Players", params(("game" = String, Path, example = "chess"), LadderQuery),
    responses((status = 200, description = "A page of the table", body = Page<LadderItem>)))]
async fn get_ladder(
    State(ladders): Use<Ladders>,
    Extension(meter): Extension<Meter>,
    Segments(game): Segments<String>,
    Params(query): Params<LadderQuery>,
) -> Result<Json<Page<LadderItem>>> {
    let (limit, skip) = (PageLimit::new(query.limit)?, parse_cursor::<u32>(query.cursor.as_deref())?.unwrap_or(0));
    let mut rows =
        ladders.table(&meter, &query.search(game)?, query.bots.unwrap_or(false), skip, limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut rows, |_| skip.saturating_add(limit.size()));
    let items = rows.iter().map(|row| LadderItem {
        rank: row.rank,
        player: PlayerRef::from(&row.profile),
        points: row.points(),
        games: row.games,
        wins: row.wins,
        draws: row.draws,
        losses: row.games - row.wins - row.draws,
    });
    Ok(Json(Page { items: items.collect(), next_cursor }))
}

/// Get a ladder as CSV
///
/// It has the first 10,000 lines, whatever the `limit` and the `cursor`.
#[utoipa::path(get, path = "/ladders/{game}/standings.csv", tag = "Players", params(("game" = String, Path, example = "chess"), LadderQuery),
    responses((status = 200, description = "The table", body = String, content_type = "text/csv")))]
async fn export_ladder(
    State(ladders): Use<Ladders>,
    Extension(meter): Extension<Meter>,
    Segments(game): Segments<String>,
    Params(query): Params<LadderQuery>,
) -> Result<Response> {
    Ok(download(
        "ladder",
        "csv",
        "text/csv",
        ladders.table_csv(&meter, &query.search(game)?, query.bots.unwrap_or(false)).await?,
    ))
}
