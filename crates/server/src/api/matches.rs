//! Making, finding and reading matches.

use axum::extract::State;
use axum::response::Response;
use boardhall_core::{Board, Seat};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::extract::{Body, Caller, ClockSettings, Id, MoveList, Params, SignedIn, Wait};
use super::page::{self, Limit, Page, PageQuery};
use super::reply::JsonText;
use super::{AppState, Routes};
use crate::error::{Code, Error, Result};
use crate::record::{Status, Visibility};
use crate::room::{Request, Setup, Viewer, find_game};
use crate::store::MatchFilter;
use crate::wire::{MatchItem, MatchView};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_match, list_matches))
        .routes(routes!(get_match))
        .routes(routes!(get_board))
        .routes(routes!(list_own_matches))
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
}

fn chosen_seat(choice: &Value, seats: usize) -> Result<Seat> {
    match choice {
        Value::Null => Some(0),
        Value::String(word) if word.trim().eq_ignore_ascii_case("random") => Some(rand::random_range(0..seats as u64)),
        other => other.as_u64().filter(|&seat| seat < seats as u64),
    }
    .map(|seat| seat as Seat)
    .ok_or_else(|| {
        Code::InvalidRequest.because(format!("seat: expected a number from 0 to {}, or \"random\"", seats - 1))
    })
}

/// Make a match, and take a seat in it
#[utoipa::path(post, path = "/matches", tag = "Matches", security(("player" = [])), request_body = NewMatch,
    responses((status = 201, description = "The match", body = MatchView)))]
async fn create_match(State(app): AppState, SignedIn(me): SignedIn, Body(new): Body<NewMatch>) -> Result<Response> {
    let mut setup = Setup::new(&app.catalogue, &new.game, &new.options, rand::random())?;
    if let Some(MoveList(moves)) = new.moves {
        setup = app.guard.workshop.run(move || setup.play(&moves).map(|()| setup)).await?;
    }
    setup.set_rated(new.rated.unwrap_or(false))?;
    setup.visibility = new.visibility.unwrap_or_default();
    setup.clock = new.clock.map(ClockSettings::check).transpose()?;
    if let Some(invitee) = &new.invite {
        let invitee = app.players.find(invitee).await?;
        if invitee.banned {
            return Err(Code::NotAllowed.because("invite: that player cannot play here"));
        }
        let invitee = invitee.persona.clone();
        if invitee.id == me.persona.id {
            return Err(Code::InvalidRequest.because("invite: you cannot invite yourself"));
        }
        crate::lichess::check_invitation(&app, &invitee, &new.game, &new.options).await?;
        app.guard.invitations.spend(me.persona.id)?;
        setup.invitee = Some(invitee);
    }
    let seat = chosen_seat(&new.seat, setup.seat_count())?;
    let mut entrants = vec![(seat, crate::capacity::entrant(&app, &me, None).await?)];
    if let Some(level) = new.bot_level {
        entrants.extend(setup.computers(level, seat)?);
        crate::capacity::check_bots(&app)?;
    }
    Ok(JsonText(app.hall.create(Uuid::now_v7(), &setup, &entrants, false).await?).created())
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
async fn list_matches(State(app): AppState, caller: Caller, Params(query): Params<ListQuery>) -> Result<JsonText> {
    let limit = Limit::new(query.limit)?;
    let player = match &query.player {
        Some(player) => Some(app.players.find(player).await?.persona.id),
        None => None,
    };
    let filter = MatchFilter {
        status: query.status,
        game: query.game.map(|game| find_game(&app.catalogue, &game)).transpose()?.map(|kind| kind.name()),
        player,
        tag: query.tag.as_deref(),
        sees_all: caller.viewer() == Viewer::Admin,
        viewer: caller.viewer().player(),
        before: page::cursor(query.cursor.as_deref())?,
    };
    let mut found = app.store.list_matches(&filter, limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut found, |(id, _)| *id);
    let roster = app.store.roster(found.iter().flat_map(|(_, summary)| summary.people()).collect()).await?;
    let is_connected = app.hall.connected(found.iter().map(|(id, _)| *id).collect()).await;
    let items = found.iter().map(|(id, summary)| MatchItem::new(*id, summary, &roster, |seat| is_connected(*id, seat)));
    Ok(JsonText::of(&Page { items: items.collect(), next_cursor }))
}

/// List your unfinished matches and open invitations, whole
#[utoipa::path(get, path = "/me/matches", tag = "Matches", security(("player" = [])), params(PageQuery),
    responses((status = 200, description = "A page of matches", body = Page<MatchView>)))]
async fn list_own_matches(State(app): AppState, me: SignedIn, Params(query): Params<PageQuery>) -> Result<JsonText> {
    const READ_AT_A_TIME: usize = 8;
    let limit = Limit::new(query.limit)?;
    let mut ids = app.store.open_matches(me.id(), page::cursor(query.cursor.as_deref())?, limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut ids, |id| *id);
    // Glancing at a list is not being at the board, so the rooms are not told who asks.
    let views = stream::iter(ids).map(|id| app.hall.ask(id, Request::View(Viewer::Anonymous))).buffered(READ_AT_A_TIME);
    let items = views.and_then(async |view| RawValue::from_string(view).map_err(|_| Error::interrupted()));
    Ok(JsonText::of(&Page { items: items.try_collect().await?, next_cursor }))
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
    State(app): AppState,
    caller: Caller,
    Id(id): Id,
    Params(query): Params<PollQuery>,
) -> Result<JsonText> {
    match (query.after, query.wait) {
        (Some(after), Wait(wait)) if !wait.is_zero() => app.hall.poll(id, caller.viewer(), after, wait).await,
        _ => app.hall.ask(id, Request::View(caller.viewer())).await,
    }
    .map(JsonText)
}

/// Get a match's board as text
#[utoipa::path(get, path = "/matches/{id}/board", tag = "Matches", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The board, with coordinates", body = String, content_type = "text/plain")))]
async fn get_board(State(app): AppState, caller: Caller, Id(id): Id) -> Result<String> {
    #[derive(Deserialize)]
    struct Cells {
        game: String,
        board: Vec<Vec<Option<char>>>,
    }
    let view = app.hall.ask(id, Request::View(caller.viewer())).await?;
    let cells: Cells = serde_json::from_str(&view).map_err(|_| Error::interrupted())?;
    let text = find_game(&app.catalogue, &cells.game)?.draw(&Board::from_rows(cells.board));
    Ok(format!("{}\n", text.trim_end_matches('\n')))
}
