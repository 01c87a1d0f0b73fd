//! Signing up, in and out.

use axum::extract::{Extension, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::player_views::Session;
use crate::domain::{Error, Result, Revocation, SignedIn};
use crate::http::extract::{Body, bearer_token, idempotency_key};
use crate::http::json::Json;
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{Accounts, NewAccount, Ratings};
use crate::support::ClientAddress;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(sign_up), Access::Open, Rate::SignUp),
        Route::new(routes!(sign_in), Access::Open, Rate::Command),
        Route::new(routes!(sign_out), Access::Player, Rate::Command),
        Route::new(routes!(explain_sign_out), Access::Open, Rate::Read),
    ]
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SignUp {
    /// 1 to 32 characters in any script. Without it, one is made up.
    #[schema(example = "alice")]
    name: Option<String>,
    /// 8 to 256 characters. Without one, the token is the only way into the account.
    #[schema(format = Password)]
    password: Option<String>,
    /// Marks a program's account.
    bot: Option<bool>,
    /// The registration code, on a server that asks for one.
    code: Option<String>,
}

/// Make a player
///
/// A repeat with the same `Idempotency-Key`, within 10 minutes, returns the same player with a fresh token.
#[utoipa::path(post, path = "/players", tag = "Players",
    params(("Idempotency-Key" = Option<String>, Header, description = "32 to 255 characters that nobody could guess")),
    request_body = SignUp,
    responses((status = 201, description = "The player, and their token", body = Session)))]
async fn sign_up(
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    Extension(address): Extension<ClientAddress>,
    headers: HeaderMap,
    Body(new): Body<SignUp>,
) -> Result<impl IntoResponse> {
    let account =
        NewAccount { name: new.name.as_deref(), password: new.password.as_deref(), bot: new.bot.unwrap_or(false) };
    let made = accounts.sign_up(account, new.code.as_deref(), idempotency_key(&headers)?, address).await?;
    let session = if made.is_repeat {
        Session::load(&ratings, made.session).await?
    } else {
        Session::first(&ratings, made.session)
    };
    Ok((StatusCode::CREATED, made.is_repeat.then_some([("idempotent-replayed", "true")]), Json(session)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SignIn {
    #[schema(example = "alice")]
    name: String,
    #[schema(format = Password)]
    password: String,
}

/// Sign in
///
/// A player holds at most 20 tokens, and one more revokes the oldest that was not issued for a program. After 10 wrong passwords in a
/// minute, a name is `rate_limited` for the rest of it.
#[utoipa::path(post, path = "/sessions", tag = "Players", request_body = SignIn,
    responses((status = 201, description = "The player, and a new token", body = Session)))]
async fn sign_in(
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    Extension(address): Extension<ClientAddress>,
    Body(given): Body<SignIn>,
) -> Result<impl IntoResponse> {
    let signed_in = accounts.sign_in(&given.name, &given.password, address).await?;
    Ok((StatusCode::CREATED, Json(Session::load(&ratings, signed_in).await?)))
}

/// Sign out
///
/// Revokes the token in use, and closes its sockets with 1008.
#[utoipa::path(delete, path = "/sessions/current", tag = "Players",
    responses((status = 204, description = "The token is revoked")))]
async fn sign_out(State(accounts): Use<Accounts>, me: SignedIn) -> Result<StatusCode> {
    accounts.sign_out(&me).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
struct SignOutReason {
    /// Null if the token still works, or is unknown.
    reason: Option<Revocation>,
}

/// Ask why a token stopped working
///
/// Send it as the `Authorization`, as ever. A player's last 40 revoked tokens are remembered.
#[utoipa::path(get, path = "/sessions/current/revocation", tag = "Players",
    responses((status = 200, description = "The reason", body = SignOutReason)))]
async fn explain_sign_out(State(accounts): Use<Accounts>, headers: HeaderMap) -> Result<Json<SignOutReason>> {
    Ok(Json(SignOutReason { reason: accounts.revocation(bearer_token(&headers)?.ok_or_else(Error::no_token)?).await? }))
}
