//! Listing, making, changing and erasing accounts.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::api::extract::{Admin, Body, Params, Segments};
use crate::api::page::{self, Limit, Page};
use crate::api::players::PrivatePlayer;
use crate::api::reply::JsonText;
use crate::api::sessions::{Session, enrol};
use crate::api::{AppState, Routes};
use crate::error::Result;
use crate::players::AdminChange;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_players, enrol_player)).routes(routes!(change_player, erase_player))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ListQuery {
    /// The start of a name, in any letter case.
    search: Option<String>,
    /// 50 by default, and at most 200.
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

/// List players, newest first
#[utoipa::path(get, path = "/admin/players", tag = "Admin", security(("admin" = [])), params(ListQuery),
    responses((status = 200, description = "A page of players", body = Page<PrivatePlayer>)))]
async fn list_players(State(app): AppState, _: Admin, Params(query): Params<ListQuery>) -> Result<JsonText> {
    let limit = Limit::new(query.limit)?;
    let before = page::cursor(query.cursor.as_deref())?;
    let mut members = app.players.search(&query.search.unwrap_or_default(), before, limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut members, |last| last.account.persona.id);
    let mut items = Vec::with_capacity(members.len());
    for member in &members {
        items.push(PrivatePlayer::load(&app, member).await?);
    }
    Ok(JsonText::of(&Page { items, next_cursor }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Enrolment {
    /// Without it, one is made up.
    #[schema(example = "alice")]
    name: Option<String>,
    /// 8 to 256 characters.
    #[schema(format = Password)]
    password: Option<String>,
    /// Marks a program's account.
    bot: Option<bool>,
}

/// Make a player, whatever the registration mode
#[utoipa::path(post, path = "/admin/players", tag = "Admin", security(("admin" = [])), request_body = Enrolment,
    responses((status = 201, description = "The player, and their token", body = Session)))]
async fn enrol_player(State(app): AppState, _: Admin, Body(new): Body<Enrolment>) -> Result<Response> {
    enrol(&app, new.name.as_deref(), new.password.as_deref(), new.bot).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PlayerChange {
    /// A ban revokes every token, refuses sign-in, leaves the queues and forfeits unfinished games.
    banned: Option<bool>,
    /// A muted player cannot chat.
    muted: Option<bool>,
    name: Option<String>,
    /// Revokes every token.
    #[schema(format = Password)]
    password: Option<String>,
}

/// Ban, mute or rename a player, or set their password
///
/// All of it happens, or none. A revoked token's sockets close with 1008.
#[utoipa::path(patch, path = "/admin/players/{player}", tag = "Admin", security(("admin" = [])),
    params(("player" = String, Path, description = "An id or a name")), request_body = PlayerChange,
    responses((status = 200, description = "The player", body = PrivatePlayer)))]
async fn change_player(
    State(app): AppState,
    _: Admin,
    Segments(player): Segments<String>,
    Body(PlayerChange { banned, muted, name, password }): Body<PlayerChange>,
) -> Result<JsonText> {
    let id = app.players.find(&player).await?.persona.id;
    let change = AdminChange { name: name.as_deref(), password: password.as_deref(), muted, banned };
    let member = app.players.change_as_admin(id, change).await?;
    Ok(JsonText::of(&PrivatePlayer::load(&app, &member).await?))
}

/// Delete a player
///
/// As if they had deleted the account themselves.
#[utoipa::path(delete, path = "/admin/players/{player}", tag = "Admin", security(("admin" = [])),
    params(("player" = String, Path, description = "An id or a name")),
    responses((status = 204, description = "The account is gone")))]
async fn erase_player(State(app): AppState, _: Admin, Segments(player): Segments<String>) -> Result<StatusCode> {
    app.players.delete(app.players.find(&player).await?.persona.id, None).await?;
    Ok(StatusCode::NO_CONTENT)
}
