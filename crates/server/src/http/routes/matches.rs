//! Making, finding and reading matches.

use std::sync::Arc;

use axum::extract::{Extension, State};
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Map, Value};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::domain::{Caller, MatchId, Result, SignedIn, Status, Viewer, Visibility};
use crate::http::extract::{ClockSettings, Id, Keyed, Params, Wait};
use crate::http::json::{Created, Json};
use crate::http::page::{Page, PageLimit, PageQuery, parse_cursor};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{MatchCreation, MatchLists, MatchPlay, MatchSearch, MatchSettings, SeatChoice, Seating};
use crate::support::{ClientAddress, LARGE_BYTES, Meter};
use crate::wire::{MatchItem, MatchView, MoveList};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(create_match), Access::Player, Rate::Command),
        Route::new(routes!(list_matches), Access::Reader, Rate::Read),
        Route::new(routes!(get_match), Access::Reader, Rate::Poll),
        Route::new(routes!(get_board), Access::Reader, Rate::Read),
        Route::new(routes!(list_own_matches), Access::Player, Rate::Read),
    ]
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"game": "chess"}))]
struct NewMatch {
    game: String,
    /// The game's own options.
    #[serde(default)]
    #[schema(value_type = Option<Object>)]
    options: Value,
    /// Moves already played, to continue an earlier game.
    moves: Option<MoveList>,
    /// Absent for an untimed match.
    clock: Option<ClockSettings>,
    /// False by default. It needs two seats, and the default options or a named variant.
    rated: Option<bool>,
    visibility: Option<Visibility>,
    /// The creator's seat: a number (0 by default), or "random".
    #[serde(default)]
    #[schema(value_type = Option<Value>)]
    seat: Value,
    /// The id or name of a player to keep a seat for.
    invite: Option<String>,
    /// From 1 to 5: fills the other seats with built-in bots.
    bot_level: Option<u8>,
    /// With every seat taken, start only once each player is watching or polling the match. False by default.
    wait_for_players: Option<bool>,
    /// Any JSON object of up to 2 KiB. It comes back in the match and its events, and is as public as the match.
    #[schema(value_type = Option<Object>)]
    metadata: Option<Map<String, Value>>,
}

fn seat_choice(seat: &Value) -> SeatChoice {
    match seat {
        Value::Null => SeatChoice::Number(0),
        Value::String(word) if word.trim().eq_ignore_ascii_case("random") => SeatChoice::Random,
        other => other.as_u64().map_or(SeatChoice::Unreadable, SeatChoice::Number),
    }
}

/// Make a match, and take a seat in it
#[utoipa::path(post, path = "/matches", tag = "Matches", request_body = NewMatch,
    responses((status = 201, description = "The match", body = MatchView)))]
async fn create_match(
    State(creation): Use<MatchCreation>,
    Extension(address): Extension<ClientAddress>,
    me: SignedIn,
    Keyed(new, key): Keyed<NewMatch>,
) -> Result<impl IntoResponse> {
    let settings = MatchSettings {
        game: new.game,
        options: new.options,
        moves: new.moves.unwrap_or_default().0,
        clock: new.clock.map(Into::into),
        rated: new.rated.unwrap_or(false),
        visibility: new.visibility.unwrap_or_default(),
        waits_for_players: new.wait_for_players.unwrap_or(false),
        metadata: new.metadata,
        key,
    };
    let seating = Seating { seat: seat_choice(&new.seat), invite: new.invite.as_deref(), bot_level: new.bot_level };
    creation.create(&me, address, settings, seating).await.map(Created)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ListQuery {
    /// `waiting` is the lobby.
    #[param(inline)]
    status: Option<Status>,
    game: Option<String>,
    /// An id or a name.
    player: Option<String>,
    /// As an organiser gave it.
    tag: Option<String>,
    /// 50 by default, and at most 200.
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

/// List matches, newest first
#[utoipa::path(get, path = "/matches", tag = "Matches", params(ListQuery),
    responses((status = 200, description = "A page of matches", body = Page<MatchItem>)))]
async fn list_matches(
    State(lists): Use<MatchLists>,
    caller: Caller,
    Params(query): Params<ListQuery>,
) -> Result<Json<Page<MatchItem>>> {
    let limit = PageLimit::new(query.limit)?;
    let search = MatchSearch {
        status: query.status,
        game: query.game.as_deref(),
        player: query.player.as_deref(),
        tag: query.tag.as_deref(),
        before: parse_cursor(query.cursor.as_deref())?,
    };
    let mut items = lists.search(&caller, search, limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut items, |last| last.id);
    Ok(Json(Page { items, next_cursor }))
}

/// List your unfinished matches and open invitations, whole
///
/// A page also ends once it is about 256 KiB long, so follow `next_cursor` whatever the `limit`.
#[utoipa::path(get, path = "/me/matches", tag = "Matches", params(PageQuery),
    responses((status = 200, description = "A page of matches", body = Page<MatchView>)))]
async fn list_own_matches(
    State(lists): Use<MatchLists>,
    me: SignedIn,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<Arc<MatchView>>>> {
    let limit = PageLimit::new(query.limit)?;
    let mut ids = lists.open_ids(&me, parse_cursor(query.cursor.as_deref())?, limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut ids, |id| *id);
    let (items, used) = lists.views(&ids).await?;
    let cut_at = ids[..used].last().filter(|_| used < ids.len()).map(MatchId::to_string);
    Ok(Json(Page { items, next_cursor: cut_at.or(next_cursor) }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct PollQuery {
    /// Wait until the match's `seq` is past this.
    after: Option<u32>,
    /// The longest wait in seconds, up to 50. When it runs out, the match comes back unchanged.
    #[serde(default)]
    #[param(value_type = Option<f64>, minimum = 0)]
    wait: Wait,
}

/// Get a match, or wait for it to change
#[utoipa::path(get, path = "/matches/{id}", tag = "Matches", params(("id" = Uuid, Path), PollQuery),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn get_match(
    State(play): Use<MatchPlay>,
    Extension(meter): Extension<Meter>,
    viewer: Viewer,
    Id(id): Id,
    Params(query): Params<PollQuery>,
) -> Result<Json<Arc<MatchView>>> {
    match (query.after, query.wait) {
        (Some(after), Wait(wait)) if !wait.is_zero() => {
            let view = play.poll(viewer, id, after, wait).await?;
            // One change ends every poll at once, and each reply is written afresh.
            if view.estimated_bytes() > LARGE_BYTES {
                meter.turn().await;
            }
            Ok(Json(view))
        }
        _ => play.view(viewer, id).await.map(Json),
    }
}

/// Get a match's board as text
#[utoipa::path(get, path = "/matches/{id}/board", tag = "Matches", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The board, with coordinates", body = String, content_type = "text/plain")))]
async fn get_board(State(play): Use<MatchPlay>, viewer: Viewer, Id(id): Id) -> Result<String> {
    Ok(format!("{}\n", play.draw_board(viewer, id).await?.trim_end_matches('\n')))
}
