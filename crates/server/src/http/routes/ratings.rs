//! Leaderboards, and a rating's history.

use std::fmt;
use std::str::FromStr;

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use crate::domain::{Result, rounded_rating};
use crate::http::extract::{Params, Segments};
use crate::http::json::Json;
use crate::http::page::{Page, PageLimit, parse_cursor};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{LeaderboardRequest, PoolName, RatingSpan, Ratings};
use crate::wire::Time;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(get_leaderboard), Access::Reader, Rate::Read),
        Route::new(routes!(list_rating_history), Access::Reader, Rate::Read),
        Route::new(routes!(get_rating_span), Access::Reader, Rate::Read),
    ]
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct LeaderboardQuery {
    /// Each variant has a table of its own.
    #[param(example = "chess960")]
    variant: Option<String>,
    /// Lists provisional ratings too.
    provisional: Option<bool>,
    /// Lists bot accounts instead of people.
    bots: Option<bool>,
    /// Lists only the members of this group.
    group: Option<String>,
    /// 50 by default, and at most 200.
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct LeaderboardItem {
    /// The place in the table, from 1. Equal ratings take consecutive places, in a fixed order.
    rank: u32,
    player: RankedPlayer,
    rating: i32,
    games: u32,
    provisional: bool,
}

#[derive(Serialize, ToSchema)]
struct RankedPlayer {
    id: Uuid,
    name: String,
    bot: bool,
}

/// The last line of a page. It carries its rank, so that no page has to count those before it.
struct Cursor {
    rank: u32,
    rating: f64,
    player: Uuid,
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}_{}", self.rank, self.rating, self.player.simple())
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let [rank, rating, player] = text.splitn(3, '_').collect::<Vec<_>>()[..] else { return Err(()) };
        Ok(Self {
            rank: rank.parse().map_err(drop)?,
            rating: rating.parse().ok().filter(|rating: &f64| rating.is_finite()).ok_or(())?,
            player: player.parse().map_err(drop)?,
        })
    }
}

/// List a game's players, best first
///
/// A player is listed once they have played a rated game, or an admin has set their rating.
/// Banned and deleted players are left out.
#[utoipa::path(get, path = "/leaderboards/{game}", tag = "Players",
    params(("game" = String, Path, example = "chess"), LeaderboardQuery),
    responses((status = 200, description = "A page of the table", body = Page<LeaderboardItem>)))]
async fn get_leaderboard(
    State(ratings): Use<Ratings>,
    Segments(game): Segments<String>,
    Params(query): Params<LeaderboardQuery>,
) -> Result<Json<Page<LeaderboardItem>>> {
    let limit = PageLimit::new(query.limit)?;
    let last: Option<Cursor> = parse_cursor(query.cursor.as_deref())?;
    let request = LeaderboardRequest {
        pool: PoolName { game: &game, variant: query.variant.as_deref() },
        bots: query.bots.unwrap_or(false),
        group: query.group.as_deref(),
        with_provisional: query.provisional.unwrap_or(false),
        below: last.as_ref().map(|last| (last.rating, last.player)),
    };
    let above = last.map_or(0, |last| last.rank);
    let rows = ratings.leaderboard(request, limit.to_fetch()).await?;
    let mut ranked: Vec<_> = (1..).map(|line| above.saturating_add(line)).zip(rows).collect();
    let next_cursor =
        limit.cut(&mut ranked, |(rank, (row, _))| Cursor { rank: *rank, rating: row.rating, player: row.profile.id });
    let items = ranked.into_iter().map(|(rank, (row, provisional))| LeaderboardItem {
        rank,
        player: RankedPlayer { id: row.profile.id, name: row.profile.name.into(), bot: row.profile.bot },
        rating: rounded_rating(row.rating),
        games: row.games,
        provisional,
    });
    Ok(Json(Page { items: items.collect(), next_cursor }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct HistoryQuery {
    /// Each variant has a rating of its own.
    #[param(example = "chess960")]
    variant: Option<String>,
    /// 50 by default, and at most 200.
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct RatingHistoryItem {
    match_id: Uuid,
    /// After that match.
    rating: i64,
    at: Time,
    /// Present, and true, for an unlisted match, which should not be linked to for strangers.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    unlisted: Option<bool>,
}

/// List a player's rating after each rated game, newest first
#[utoipa::path(get, path = "/players/{player}/ratings/{game}", tag = "Players",
    params(("player" = String, Path, description = "An id or a name"), ("game" = String, Path, example = "chess"),
        HistoryQuery),
    responses((status = 200, description = "A page of the history", body = Page<RatingHistoryItem>)))]
async fn list_rating_history(
    State(ratings): Use<Ratings>,
    Segments((player, game)): Segments<(String, String)>,
    Params(query): Params<HistoryQuery>,
) -> Result<Json<Page<RatingHistoryItem>>> {
    let limit = PageLimit::new(query.limit)?;
    let before = parse_cursor(query.cursor.as_deref())?;
    let pool = PoolName { game: &game, variant: query.variant.as_deref() };

    let mut history = ratings.history(&player, pool, before, limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut history, |past| past.n);
    let items = history.iter().map(|past| RatingHistoryItem {
        match_id: past.match_id,
        rating: past.rating,
        at: Time(past.at),
        unlisted: (!past.is_listed).then_some(true),
    });
    Ok(Json(Page { items: items.collect(), next_cursor }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct SpanQuery {
    #[param(example = "chess960")]
    variant: Option<String>,
}

/// Get where a player's rating started, and its lowest and highest
#[utoipa::path(get, path = "/players/{player}/ratings/{game}/span", tag = "Players",
    params(("player" = String, Path, description = "An id or a name"), ("game" = String, Path, example = "chess"), SpanQuery),
    responses((status = 200, description = "Before the first rated game, all three are the rating", body = RatingSpan)))]
async fn get_rating_span(
    State(ratings): Use<Ratings>,
    Segments((player, game)): Segments<(String, String)>,
    Params(query): Params<SpanQuery>,
) -> Result<Json<RatingSpan>> {
    ratings.span(&player, &PoolName { game: &game, variant: query.variant.as_deref() }).await.map(Json)
}
