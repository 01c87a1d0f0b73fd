//! Commands for a match. Each returns the match as it stands afterwards.

use std::sync::Arc;

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::domain::{Action, ClaimKind, MatchId, OfferKind, ProgramFault, Result, SignedIn};
use crate::http::extract::{Body, Id, NoFields, Segments};
use crate::http::json::Json;
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::MatchPlay;
use crate::wire::{MatchView, MoveText};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(join_match), Access::Player, Rate::Command),
        Route::new(routes!(leave_match), Access::Player, Rate::Command),
        Route::new(routes!(play_move), Access::Player, Rate::Move),
        Route::new(routes!(resign), Access::Player, Rate::Command),
        Route::new(routes!(abort), Access::Player, Rate::Command),
        Route::new(routes!(agree), Access::Player, Rate::Command),
        Route::new(routes!(decline), Access::Player, Rate::Command),
        Route::new(routes!(claim), Access::Player, Rate::Command),
    ]
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Joining {
    /// The first free one by default. A seat that is kept for you is yours regardless.
    seat: Option<u8>,
}

/// Take a free seat
///
/// The last seat starts the match, unless that waits for its players. Joining again changes nothing.
#[utoipa::path(post, path = "/matches/{id}/join", tag = "Play", params(("id" = Uuid, Path)), request_body = Option<Joining>,
    responses((status = 200, description = "The match", body = MatchView)))]
async fn join_match(
    State(play): Use<MatchPlay>,
    me: SignedIn,
    Id(id): Id,
    Body(wanted): Body<Joining>,
) -> Result<Json<Arc<MatchView>>> {
    play.join(&me, id, wanted.seat).await.map(Json)
}

/// Give up a seat that you joined
///
/// Allowed while the match waits. A seat that you were invited to is kept for you again.
#[utoipa::path(post, path = "/matches/{id}/leave", tag = "Play", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn leave_match(
    State(play): Use<MatchPlay>,
    me: SignedIn,
    Id(id): Id,
    _: Body<NoFields>,
) -> Result<Json<Arc<MatchView>>> {
    play.act(&me, id, Action::Leave).await.map(Json)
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
#[utoipa::path(post, path = "/matches/{id}/moves", tag = "Play", params(("id" = Uuid, Path)),
    request_body = NewMove, responses((status = 200, description = "The match", body = MatchView)))]
async fn play_move(
    State(play): Use<MatchPlay>,
    me: SignedIn,
    Id(id): Id,
    Body(new): Body<NewMove>,
) -> Result<Json<Arc<MatchView>>> {
    play.act(&me, id, Action::Move { text: new.text.0, ply: new.ply }).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Resignation {
    /// For whatever runs a program: how that failed. It becomes the result's `cause`.
    cause: Option<ProgramFault>,
}

/// Resign
///
/// A loss, even before the first move. With more than two seats, the others play on. In chess under
/// `draws: claim`, it is a draw if the opponent could never mate.
#[utoipa::path(post, path = "/matches/{id}/resign", tag = "Play", params(("id" = Uuid, Path)),
    request_body = Option<Resignation>,
    responses((status = 200, description = "The match", body = MatchView)))]
async fn resign(
    State(play): Use<MatchPlay>,
    me: SignedIn,
    Id(id): Id,
    Body(given): Body<Resignation>,
) -> Result<Json<Arc<MatchView>>> {
    play.act(&me, id, given.cause.map_or(Action::Resign, Action::ResignAfter)).await.map(Json)
}

/// Stop a match with no result
///
/// Allowed until every seat has moved. For an invited player, it declines.
#[utoipa::path(post, path = "/matches/{id}/abort", tag = "Play", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn abort(
    State(play): Use<MatchPlay>,
    me: SignedIn,
    Id(id): Id,
    _: Body<NoFields>,
) -> Result<Json<Arc<MatchView>>> {
    play.act(&me, id, Action::Abort).await.map(Json)
}

/// Offer or accept a draw, a takeback or a rematch
///
/// It happens once every seat has agreed. A takeback, in unrated matches only, undoes back to before
/// the asker's last move. A rematch's id comes back as `rematch_id`.
#[utoipa::path(post, path = "/matches/{id}/offers/{kind}", tag = "Play",
    params(("id" = Uuid, Path), ("kind" = inline(OfferKind), Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn agree(
    State(play): Use<MatchPlay>,
    me: SignedIn,
    Segments((id, kind)): Segments<(MatchId, OfferKind)>,
    _: Body<NoFields>,
) -> Result<Json<Arc<MatchView>>> {
    play.act(&me, id, Action::Agree(kind)).await.map(Json)
}

/// Decline or withdraw an offer
#[utoipa::path(delete, path = "/matches/{id}/offers/{kind}", tag = "Play",
    params(("id" = Uuid, Path), ("kind" = inline(OfferKind), Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn decline(
    State(play): Use<MatchPlay>,
    me: SignedIn,
    Segments((id, kind)): Segments<(MatchId, OfferKind)>,
    _: Body<NoFields>,
) -> Result<Json<Arc<MatchView>>> {
    play.act(&me, id, Action::Decline(kind)).await.map(Json)
}

/// Claim a win or a draw
///
/// A win needs a real-time match, and the seat to move to be away. A draw needs `draws: claim`, and a
/// third repetition or fifty quiet moves.
#[utoipa::path(post, path = "/matches/{id}/claims/{kind}", tag = "Play",
    params(("id" = Uuid, Path), ("kind" = inline(ClaimKind), Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn claim(
    State(play): Use<MatchPlay>,
    me: SignedIn,
    Segments((id, kind)): Segments<(MatchId, ClaimKind)>,
    _: Body<NoFields>,
) -> Result<Json<Arc<MatchView>>> {
    play.act(&me, id, Action::Claim(kind)).await.map(Json)
}
