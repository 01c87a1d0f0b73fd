//! Organised matches, and stopping any match.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::domain::{Admin, Result, Visibility};
use crate::http::extract::{Body, ClockSettings, Id, NoFields};
use crate::http::json::Json;
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{MatchCreation, MatchPlay, MatchSettings};
use crate::wire::{MatchView, MoveList};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(organise_match), Access::Admin, Rate::Command),
        Route::new(routes!(stop_match), Access::Admin, Rate::Command),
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
}

/// Start a match between named players
///
/// They cannot abort it, and a missed first move loses by `forfeit`.
#[utoipa::path(post, path = "/admin/matches", tag = "Admin", request_body = OrganisedMatch,
    responses((status = 201, description = "The match, in progress", body = MatchView)))]
async fn organise_match(
    State(creation): Use<MatchCreation>,
    admin: Admin,
    Body(new): Body<OrganisedMatch>,
) -> Result<impl IntoResponse> {
    let settings = MatchSettings {
        game: new.game,
        options: new.options,
        moves: new.moves.unwrap_or_default().0,
        clock: new.clock.map(Into::into),
        rated: new.rated.unwrap_or(false),
        visibility: new.visibility.unwrap_or_default(),
        waits_for_players: false,
    };
    Ok((StatusCode::CREATED, Json(creation.organise(admin, settings, &new.players, new.tag.as_deref()).await?)))
}

/// Stop any unfinished match, with no result
#[utoipa::path(post, path = "/admin/matches/{id}/abort", tag = "Admin", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn stop_match(
    State(play): Use<MatchPlay>,
    admin: Admin,
    Id(id): Id,
    _: Body<NoFields>,
) -> Result<Json<Arc<MatchView>>> {
    play.stop(admin, id).await.map(Json)
}
