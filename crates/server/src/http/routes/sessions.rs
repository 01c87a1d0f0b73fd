//! Signing up, in and out.

use axum::extract::{Extension, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::player_views::Session;
use crate::domain::{Code, Error, Result, Revocation, SignedIn};
use crate::http::extract::{Keyed, bearer_token};
use crate::http::json::Json;
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{Accounts, Authorization, NewAccount, Oidc, Proof, Ratings};
use crate::support::ClientAddress;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(sign_up), Access::Open, Rate::SignUp),
        Route::new(routes!(sign_in), Access::Open, Rate::Command),
        Route::new(routes!(begin_oidc), Access::Open, Rate::Command),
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
    request_body = SignUp,
    responses((status = 201, description = "The player, and their token", body = Session)))]
async fn sign_up(
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    Extension(address): Extension<ClientAddress>,
    Keyed(new, key): Keyed<SignUp>,
) -> Result<impl IntoResponse> {
    let account =
        NewAccount { name: new.name.as_deref(), password: new.password.as_deref(), bot: new.bot.unwrap_or(false) };
    Session::first(&ratings, accounts.sign_up(account, new.code.as_deref(), key, address).await?).await
}

/// A name and a password; or an ID token; or a code and its verifier.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "alice", "password": "correct horse"}))]
struct SignIn {
    name: Option<String>,
    #[schema(format = Password)]
    password: Option<String>,
    /// From the server's OpenID Connect issuer, with the server's client id as its audience.
    id_token: Option<String>,
    /// If it is given, the ID token must hold it.
    nonce: Option<String>,
    /// What the issuer sent the browser back with, after `GET /sessions/oidc`.
    code: Option<String>,
    code_verifier: Option<String>,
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
    State(oidc): Use<Oidc>,
    Keyed(given, key): Keyed<SignIn>,
) -> Result<impl IntoResponse> {
    let SignIn { name, password, id_token, nonce, code, code_verifier } = &given;
    let made = match [name, password, id_token, nonce, code, code_verifier].map(Option::as_deref) {
        [Some(name), Some(password), None, None, None, None] => accounts.sign_in(name, password, key, address).await,
        [None, None, Some(token), nonce, None, None] => oidc.sign_in(Proof::IdToken { token, nonce }, key).await,
        [None, None, None, None, Some(code), Some(verifier)] => oidc.sign_in(Proof::Code { code, verifier }, key).await,
        _ => {
            Err(Code::InvalidRequest
                .because("give a name and a password, or an id_token, or a code and its code_verifier"))
        }
    };
    Session::load(&ratings, made?).await
}

/// Begin an OpenID Connect sign-in
///
/// This is for the browser client, to whose `/oidc/callback` the issuer returns. An app that has its own sign-in
/// sends the ID token to `POST /sessions` instead.
#[utoipa::path(get, path = "/sessions/oidc", tag = "Players",
    responses((status = 200, description = "Where to go, and what to keep meanwhile", body = Authorization)))]
async fn begin_oidc(State(oidc): Use<Oidc>) -> Result<impl IntoResponse> {
    Ok(([(header::CACHE_CONTROL, "no-store")], Json(oidc.begin().await?)))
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
