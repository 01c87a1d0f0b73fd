//! Looking players up, and changing one's own account.

use axum::extract::{Extension, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::player_views::{Player, PrivatePlayer};
use crate::domain::{Result, SignedIn};
use crate::http::extract::{Body, Segments};
use crate::http::json::Json;
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{Accounts, OwnChange, OwnData, PresenceLookup, Ratings};
use crate::support::Meter;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(get_me), Access::Player, Rate::Read),
        Route::new(routes!(change_me), Access::Player, Rate::Command),
        Route::new(routes!(delete_me), Access::Player, Rate::Command),
        Route::new(routes!(export_me), Access::Player, Rate::Stream),
        Route::new(routes!(get_player), Access::Reader, Rate::Read),
    ]
}

/// Get your own player
#[utoipa::path(get, path = "/me", tag = "Players",
    responses((status = 200, description = "The player", body = PrivatePlayer)))]
async fn get_me(
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    me: SignedIn,
) -> Result<Json<PrivatePlayer>> {
    PrivatePlayer::load(&ratings, &accounts.stored(me.id()).await?).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AccountChange {
    /// It can change 5 times at once, and then once a minute.
    name: Option<String>,
    /// 8 to 256 characters. It revokes your other tokens.
    #[schema(format = Password)]
    password: Option<String>,
    /// Needed to replace a password, but not to set the first.
    #[schema(format = Password)]
    current_password: Option<String>,
}

/// Change your name or password
#[utoipa::path(patch, path = "/me", tag = "Players", request_body = AccountChange,
    responses((status = 200, description = "The player", body = PrivatePlayer)))]
async fn change_me(
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    me: SignedIn,
    Body(new): Body<AccountChange>,
) -> Result<Json<PrivatePlayer>> {
    let change = OwnChange {
        name: new.name.as_deref(),
        password: new.password.as_deref(),
        current_password: new.current_password.as_deref(),
    };
    PrivatePlayer::load(&ratings, &accounts.change_own(&me, change).await?).await.map(Json)
}

/// Delete your account
///
/// Unfinished games are resigned, and the name is freed. Your messages are erased, and your matches stay under "Deleted player".
#[utoipa::path(delete, path = "/me", tag = "Players",
    responses((status = 204, description = "The account is gone")))]
async fn delete_me(State(accounts): Use<Accounts>, me: SignedIn) -> Result<StatusCode> {
    accounts.delete_own(&me).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Download your own data
///
/// One object, with your `player` and lists of your `tokens`, `rating_history`, `matches`, `messages`, `tournaments`,
/// `blocks` and the `reports` that you have made.
#[utoipa::path(get, path = "/me/export", tag = "Players",
    responses((status = 200, description = "The data", body = Object)))]
async fn export_me(
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    State(data): Use<OwnData>,
    Extension(meter): Extension<Meter>,
    me: SignedIn,
) -> Result<Response> {
    let player = serde_json::json!(PrivatePlayer::load(&ratings, &accounts.stored(me.id()).await?).await?);
    let body = axum::body::Body::from_stream(data.export(&me, player, meter).await?);
    Ok(([(header::CONTENT_TYPE, "application/json")], body).into_response())
}

#[derive(Serialize, ToSchema)]
struct PlayerNow {
    #[serde(flatten)]
    player: Player,
    /// They have a socket or a stream open.
    online: bool,
}

/// Get a player
#[utoipa::path(get, path = "/players/{player}", tag = "Players",
    params(("player" = String, Path, description = "An id or a name")),
    responses((status = 200, description = "The player", body = PlayerNow)))]
async fn get_player(
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    State(presence): Use<PresenceLookup>,
    Segments(player): Segments<String>,
) -> Result<Json<PlayerNow>> {
    let account = accounts.find(&player).await?;
    let online = !presence.online(&[account.profile.id]).await.is_empty();
    Ok(Json(PlayerNow { player: Player::load(&ratings, &account).await?, online }))
}
