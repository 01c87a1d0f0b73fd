//! Commands for a match. Each answers the match as it stands afterwards.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::extract::{Body, Id, MoveText, NoFields, Segments, SignedIn};
use super::reply::JsonText;
use super::{AppState, Routes};
use crate::app::App;
use crate::error::Result;
use crate::record::{MatchId, OfferKind};
use crate::room::{Action, ClaimKind, Command, Request};
use crate::wire::MatchView;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(join_match))
        .routes(routes!(play_move))
        .routes(routes!(resign))
        .routes(routes!(abort))
        .routes(routes!(agree, decline))
        .routes(routes!(claim))
}

async fn act(app: &App, id: MatchId, me: SignedIn, action: Action) -> Result<JsonText> {
    app.hall.ask(id, Request::Command(Command::Act(me.id(), action))).await.map(JsonText)
}

/// Take a free seat
///
/// The last seat starts the match. Joining again changes nothing.
#[utoipa::path(post, path = "/matches/{id}/join", tag = "Play", security(("player" = [])), params(("id" = Uuid, Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn join_match(State(app): AppState, SignedIn(me): SignedIn, Id(id): Id, _: Body<NoFields>) -> Result<JsonText> {
    let entrant = crate::capacity::entrant(&app, &me, Some(id)).await?;
    app.hall.ask(id, Request::Command(Command::Join(entrant))).await.map(JsonText)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewMove {
    #[serde(rename = "move")]
    text: MoveText,
    /// The number of moves that you have seen. With it, a move is safe to send twice.
    ply: Option<u32>,
}

/// Play a move
///
/// Checks run in this order: `forbidden`, a repeat of your own move at `ply` (which succeeds and
/// changes nothing), `not_in_progress`, `stale_move`, `not_your_turn`, `illegal_move`.
#[utoipa::path(post, path = "/matches/{id}/moves", tag = "Play", security(("player" = [])), params(("id" = Uuid, Path)),
    request_body = NewMove, responses((status = 200, description = "The match", body = MatchView)))]
async fn play_move(State(app): AppState, me: SignedIn, Id(id): Id, Body(new): Body<NewMove>) -> Result<JsonText> {
    act(&app, id, me, Action::Move { text: new.text.0, ply: new.ply }).await
}

/// Resign
///
/// A loss, even before the first move. With more than two seats, the others play on.
#[utoipa::path(post, path = "/matches/{id}/resign", tag = "Play", security(("player" = [])), params(("id" = Uuid, Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn resign(State(app): AppState, me: SignedIn, Id(id): Id, _: Body<NoFields>) -> Result<JsonText> {
    act(&app, id, me, Action::Resign).await
}

/// Stop a match with no result
///
/// Allowed until every seat has moved. For an invited player, it declines.
#[utoipa::path(post, path = "/matches/{id}/abort", tag = "Play", security(("player" = [])), params(("id" = Uuid, Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn abort(State(app): AppState, me: SignedIn, Id(id): Id, _: Body<NoFields>) -> Result<JsonText> {
    act(&app, id, me, Action::Abort).await
}

/// Offer or accept a draw, a takeback or a rematch
///
/// It happens once every seat has agreed. A takeback, in unrated matches only, undoes back to before
/// the asker's last move. A rematch's id comes back as `rematch_id`.
#[utoipa::path(post, path = "/matches/{id}/offers/{kind}", tag = "Play", security(("player" = [])),
    params(("id" = Uuid, Path), ("kind" = inline(OfferKind), Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn agree(
    State(app): AppState,
    me: SignedIn,
    Segments((id, kind)): Segments<(MatchId, OfferKind)>,
    _: Body<NoFields>,
) -> Result<JsonText> {
    act(&app, id, me, Action::Agree(kind)).await
}

/// Decline or withdraw an offer
#[utoipa::path(delete, path = "/matches/{id}/offers/{kind}", tag = "Play", security(("player" = [])),
    params(("id" = Uuid, Path), ("kind" = inline(OfferKind), Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn decline(
    State(app): AppState,
    me: SignedIn,
    Segments((id, kind)): Segments<(MatchId, OfferKind)>,
    _: Body<NoFields>,
) -> Result<JsonText> {
    act(&app, id, me, Action::Decline(kind)).await
}

/// Claim a win or a draw
///
/// A win needs a real-time match, and the seat to move to be away. A draw needs `draws: claim`, and a
/// third repetition or fifty quiet moves.
#[utoipa::path(post, path = "/matches/{id}/claims/{kind}", tag = "Play", security(("player" = [])),
    params(("id" = Uuid, Path), ("kind" = inline(ClaimKind), Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn claim(
    State(app): AppState,
    me: SignedIn,
    Segments((id, kind)): Segments<(MatchId, ClaimKind)>,
    _: Body<NoFields>,
) -> Result<JsonText> {
    act(&app, id, me, Action::Claim(kind)).await
}
