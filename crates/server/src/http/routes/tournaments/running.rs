//! Entering a tournament, and running one.

use axum::extract::State;
use axum::http::StatusCode;
use boardhall_tournament::Bye;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::domain::{Caller, Code, Result};
use crate::http::audit::{Noted, about};
use crate::http::extract::{Body, Id, NoFields, Segments};
use crate::http::json::Json;
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::Tournaments;
use crate::wire::{OutcomeView, RoundView, TournamentView, to_json};

pub(super) fn routes() -> Vec<Route> {
    let handlers = [
        routes!(join_tournament),
        routes!(withdraw_from_tournament),
        routes!(start_tournament),
        routes!(finish_tournament),
        routes!(cancel_tournament),
        routes!(pair_round),
        routes!(set_outcome),
        routes!(clear_outcome),
        routes!(unpair_round),
        routes!(give_bye),
        routes!(take_bye_back),
    ];
    handlers.into_iter().map(|handler| Route::new(handler, Access::Member, Rate::Command).audited()).collect()
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WhichPlayer {
    /// An id or a name; you by default. Only the organiser can name someone else.
    player: Option<String>,
}

/// Enter a tournament
///
/// A Swiss or an arena also takes late entries, and the return of someone who has withdrawn. Entering again changes nothing.
#[utoipa::path(post, path = "/tournaments/{id}/join", tag = "Tournaments", params(("id" = Uuid, Path)),
    request_body = Option<WhichPlayer>, responses((status = 200, description = "The tournament", body = TournamentView)))]
async fn join_tournament(
    State(tournaments): Use<Tournaments>,
    caller: Caller,
    Id(id): Id,
    Body(given): Body<WhichPlayer>,
) -> Result<Json<TournamentView>> {
    tournaments.join(&caller, id, given.player.as_deref()).await.map(Json)
}

/// Withdraw from a tournament
///
/// A game in progress goes on. In an arena this is a pause, and in a round robin or a knockout it forfeits what is left.
#[utoipa::path(post, path = "/tournaments/{id}/withdraw", tag = "Tournaments", params(("id" = Uuid, Path)),
    request_body = Option<WhichPlayer>, responses((status = 200, description = "The tournament", body = TournamentView)))]
async fn withdraw_from_tournament(
    State(tournaments): Use<Tournaments>,
    caller: Caller,
    Id(id): Id,
    Body(given): Body<WhichPlayer>,
) -> Result<Json<TournamentView>> {
    tournaments.withdraw(&caller, id, given.player.as_deref()).await.map(Json)
}

/// Start a tournament, and pair its first round
#[utoipa::path(post, path = "/tournaments/{id}/start", tag = "Tournaments", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The tournament", body = TournamentView)))]
async fn start_tournament(
    State(tournaments): Use<Tournaments>,
    caller: Caller,
    Id(id): Id,
    _: Body<NoFields>,
) -> Result<Json<TournamentView>> {
    tournaments.start(&caller, id).await.map(Json)
}

/// End a tournament early, with the standings as they are
///
/// Games in progress play on, and do not count.
#[utoipa::path(post, path = "/tournaments/{id}/finish", tag = "Tournaments", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The tournament", body = TournamentView)))]
async fn finish_tournament(
    State(tournaments): Use<Tournaments>,
    caller: Caller,
    Id(id): Id,
    _: Body<NoFields>,
) -> Result<Json<TournamentView>> {
    tournaments.finish(&caller, id).await.map(Json)
}

/// Cancel a tournament
///
/// Games in progress are aborted.
#[utoipa::path(post, path = "/tournaments/{id}/cancel", tag = "Tournaments", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The tournament", body = TournamentView)))]
async fn cancel_tournament(
    State(tournaments): Use<Tournaments>,
    caller: Caller,
    Id(id): Id,
    _: Body<NoFields>,
) -> Result<Json<TournamentView>> {
    tournaments.cancel(&caller, id).await.map(Json)
}

/// Pair the next round now
///
/// It is `not_allowed` while a result is missing, or if no legal pairing exists.
#[utoipa::path(post, path = "/tournaments/{id}/rounds", tag = "Tournaments", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The tournament", body = TournamentView)))]
async fn pair_round(
    State(tournaments): Use<Tournaments>,
    caller: Caller,
    Id(id): Id,
    _: Body<NoFields>,
) -> Result<Json<TournamentView>> {
    tournaments.pair(&caller, id).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewOutcome {
    outcome: OutcomeView,
}

/// Enter or correct a board's result
///
/// A game that is still being played there is aborted. Pairings that have been made stand, and so do ratings.
#[utoipa::path(put, path = "/tournaments/{id}/rounds/{n}/boards/{board}", tag = "Tournaments",
    params(("id" = Uuid, Path), ("n" = u32, Path), ("board" = u32, Path)), request_body = NewOutcome,
    responses((status = 200, description = "The round", body = RoundView)))]
async fn set_outcome(
    State(tournaments): Use<Tournaments>,
    caller: Caller,
    Segments((id, round, board)): Segments<(Uuid, usize, usize)>,
    Body(new): Body<NewOutcome>,
) -> Result<(Noted, Json<RoundView>)> {
    let noted = about(Some(id), Some(format!("round {round}, board {board}: {}", to_json(&new.outcome))));
    Ok((noted, Json(tournaments.set_outcome(&caller, id, round, board, new.outcome.0).await?)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewBye {
    /// 0.5 or 0.
    #[schema(example = 0.5)]
    points: f64,
}

/// Give a player a bye in a Swiss, for a round that has not been paired
#[utoipa::path(put, path = "/tournaments/{id}/rounds/{n}/byes/{player}", tag = "Tournaments",
    params(("id" = Uuid, Path), ("n" = u32, Path), ("player" = String, Path, description = "An id or a name")), request_body = NewBye,
    responses((status = 200, description = "The tournament", body = TournamentView)))]
async fn give_bye(
    State(tournaments): Use<Tournaments>,
    caller: Caller,
    Segments((id, round, player)): Segments<(Uuid, usize, String)>,
    Body(new): Body<NewBye>,
) -> Result<Json<TournamentView>> {
    let bye = match new.points {
        0.5 => Bye::Half,
        0.0 => Bye::Zero,
        other => return Err(Code::InvalidRequest.because(format!("points: a bye is worth 0.5 or 0, not {other}"))),
    };
    tournaments.set_bye(&caller, id, round, &player, Some(bye)).await.map(Json)
}

/// Take a bye back
#[utoipa::path(delete, path = "/tournaments/{id}/rounds/{n}/byes/{player}", tag = "Tournaments",
    params(("id" = Uuid, Path), ("n" = u32, Path), ("player" = String, Path, description = "An id or a name")),
    responses((status = 204, description = "The player will be paired")))]
async fn take_bye_back(
    State(tournaments): Use<Tournaments>,
    caller: Caller,
    Segments((id, round, player)): Segments<(Uuid, usize, String)>,
) -> Result<StatusCode> {
    tournaments.set_bye(&caller, id, round, &player, None).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Clear a result that was entered by mistake
///
/// It is for the latest round of a tournament on real boards.
#[utoipa::path(delete, path = "/tournaments/{id}/rounds/{n}/boards/{board}", tag = "Tournaments",
    params(("id" = Uuid, Path), ("n" = u32, Path), ("board" = u32, Path)),
    responses((status = 204, description = "The board has no result")))]
async fn clear_outcome(
    State(tournaments): Use<Tournaments>,
    caller: Caller,
    Segments((id, round, board)): Segments<(Uuid, usize, usize)>,
) -> Result<StatusCode> {
    tournaments.clear_outcome(&caller, id, round, board).await.map(|()| StatusCode::NO_CONTENT)
}

/// Take a round's pairings back
///
/// It is for the latest round of a tournament on real boards, while that has no result but forfeits.
#[utoipa::path(delete, path = "/tournaments/{id}/rounds/{n}", tag = "Tournaments",
    params(("id" = Uuid, Path), ("n" = u32, Path)), responses((status = 204, description = "The round can be paired again")))]
async fn unpair_round(
    State(tournaments): Use<Tournaments>,
    caller: Caller,
    Segments((id, round)): Segments<(Uuid, usize)>,
) -> Result<StatusCode> {
    tournaments.unpair(&caller, id, round).await.map(|()| StatusCode::NO_CONTENT)
}
