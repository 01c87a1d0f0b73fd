//! Organised matches, stopping any match, and voiding a result.

use std::sync::Arc;

use axum::extract::State;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::domain::{Result, Staff, Visibility};
use crate::http::audit::about;
use crate::http::extract::{Body, ClockSettings, Id, Keyed, NoFields};
use crate::http::json::{Created, Json};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{MatchCreation, MatchPlay, MatchSettings};
use crate::wire::{MatchView, MoveList};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(organise_match), Access::Staff, Rate::Command),
        Route::new(routes!(void_match), Access::Staff, Rate::Command),
        Route::new(routes!(stop_match), Access::Staff, Rate::Command),
    ]
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"game": "chess", "players": ["alice", "bob"], "tag": "round-1"}))]
struct OrganisedMatch {
    /// An id or a name for each seat, in order.
    players: Vec<String>,
    /// Up to 100 characters, to find the match by.
    tag: Option<String>,
    game: String,
    #[serde(default)]
    #[schema(value_type = Option<Object>)]
    options: Value,
    moves: Option<MoveList>,
    clock: Option<ClockSettings>,
    rated: Option<bool>,
    visibility: Option<Visibility>,
    /// Start only once each player is watching or polling the match. False by default.
    wait_for_players: Option<bool>,
    /// Any JSON object of up to 2 KiB. It comes back in the match and its events, and is as public as the match.
    #[schema(value_type = Option<Object>)]
    metadata: Option<Map<String, Value>>,
}

/// Start a match between named players
///
/// They cannot abort it, and a missed first move loses by `forfeit`.
#[utoipa::path(post, path = "/admin/matches", tag = "Admin", request_body = OrganisedMatch,
    responses((status = 201, description = "The match, in progress unless it waits for its players", body = MatchView)))]
async fn organise_match(
    State(creation): Use<MatchCreation>,
    staff: Staff,
    Keyed(new, key): Keyed<OrganisedMatch>,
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
    let made = creation.organise(staff, settings, &new.players, new.tag.as_deref()).await?;
    Ok((about(Some(made.value.item.id), None), Created(made)))
}

/// Stop any unfinished match, with no result
#[utoipa::path(post, path = "/admin/matches/{id}/abort", tag = "Admin", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn stop_match(
    State(play): Use<MatchPlay>,
    staff: Staff,
    Id(id): Id,
    _: Body<NoFields>,
) -> Result<Json<Arc<MatchView>>> {
    play.stop(staff, id).await.map(Json)
}

/// Void a match's result
///
/// Its rating changes and counts are taken back, and it leaves the ladders. Later games are not rated again, and a
/// tournament keeps the result until its organiser corrects it. It cannot be undone.
#[utoipa::path(post, path = "/admin/matches/{id}/void", tag = "Admin", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn void_match(
    State(play): Use<MatchPlay>,
    staff: Staff,
    Id(id): Id,
    _: Body<NoFields>,
) -> Result<Json<Arc<MatchView>>> {
    play.void(staff, id).await.map(Json)
}
