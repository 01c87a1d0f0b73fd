//! Leaderboards, and a rating's history.

use std::fmt;
use std::str::FromStr;

use axum::extract::State;
use boardhall_core::Catalogue;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::extract::{Caller, Params, Segments};
use super::page::{self, Limit, Page};
use super::reply::JsonText;
use super::{AppState, Routes};
use crate::error::{Code, Result};
use crate::ratings::whole;
use crate::room::{Setup, find_game};
use crate::store::Leaderboard;
use crate::wire::Time;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_leaderboard)).routes(routes!(list_rating_history))
}

/// The pool that a request names. Its variant may follow the game, as in the key `chess/chess960`.
pub fn find_pool(catalogue: &Catalogue, key: &str, variant: Option<&str>) -> Result<String> {
    let of_variant = |game, variant| Setup::new(catalogue, game, &json!({"variant": variant}), 0).map(|it| it.pool());
    match (key.split_once('/'), variant) {
        (None, None) => Ok(find_game(catalogue, key)?.name().to_owned()),
        (None, Some(variant)) => of_variant(key, variant),
        (Some((game, variant)), None) => of_variant(game, variant),
        (Some(_), Some(_)) => Err(Code::InvalidRequest.because("variant: the path already names one")),
    }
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
struct Place {
    rank: u32,
    rating: f64,
    player: Uuid,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}_{}", self.rank, self.rating, self.player.simple())
    }
}

impl FromStr for Place {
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
    State(app): AppState,
    _: Caller,
    Segments(game): Segments<String>,
    Params(query): Params<LeaderboardQuery>,
) -> Result<JsonText> {
    let limit = Limit::new(query.limit)?;
    let last: Option<Place> = page::cursor(query.cursor.as_deref())?;
    let now = app.timeline.now().wall;
    let board = Leaderboard {
        pool: &find_pool(&app.catalogue, &game, query.variant.as_deref())?,
        bots: query.bots.unwrap_or(false),
        settled_at: (query.provisional != Some(true)).then_some(now),
        below: last.as_ref().map(|last| (last.rating, last.player)),
    };
    let above = last.map_or(0, |last| last.rank);
    let leaders = app.store.leaders(&board, limit.to_fetch()).await?;
    let mut ranked: Vec<_> = (1..).map(|line| above.saturating_add(line)).zip(leaders).collect();
    let next_cursor = limit.cut(&mut ranked, |(rank, leader)| Place {
        rank: *rank,
        rating: leader.rating,
        player: leader.persona.id,
    });
    let items = ranked.into_iter().map(|(rank, leader)| LeaderboardItem {
        rank,
        player: RankedPlayer { id: leader.persona.id, name: leader.persona.name.into(), bot: leader.persona.bot },
        rating: whole(leader.rating),
        games: leader.games,
        provisional: now >= leader.settled_until,
    });
    Ok(JsonText::of(&Page { items: items.collect(), next_cursor }))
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
}

/// List a player's rating after each rated game, newest first
#[utoipa::path(get, path = "/players/{player}/ratings/{game}", tag = "Players",
    params(("player" = String, Path, description = "An id or a name"), ("game" = String, Path, example = "chess"),
        HistoryQuery),
    responses((status = 200, description = "A page of the history", body = Page<RatingHistoryItem>)))]
async fn list_rating_history(
    State(app): AppState,
    _: Caller,
    Segments((player, game)): Segments<(String, String)>,
    Params(query): Params<HistoryQuery>,
) -> Result<JsonText> {
    let limit = Limit::new(query.limit)?;
    let before = page::cursor(query.cursor.as_deref())?;
    let player = app.players.find(&player).await?.persona.id;
    let pool = find_pool(&app.catalogue, &game, query.variant.as_deref())?;
    let mut history = app.store.rating_history(player, &pool, before, limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut history, |past| past.n);
    let items = history.iter().map(|past| RatingHistoryItem {
        match_id: past.match_id,
        rating: past.rating,
        at: Time(past.at),
    });
    Ok(JsonText::of(&Page { items: items.collect(), next_cursor }))
}
