//! Signing up, in and out.

use crate::limits::Address;
use axum::extract::{Extension, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::extract::{Bearer, Body, SignedIn};
use super::players::PrivatePlayer;
use super::reply::JsonText;
use super::{AppState, Routes};
use crate::app::App;
use crate::error::Result;
use crate::ratings::Standings;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(sign_up)).routes(routes!(sign_in)).routes(routes!(sign_out))
}

#[derive(Serialize, ToSchema)]
pub struct Session {
    player: PrivatePlayer,
    /// Shown only once: the server keeps just its hash.
    token: String,
}

/// Makes a player, and answers their first session.
pub async fn enrol(app: &App, name: Option<&str>, password: Option<&str>, bot: Option<bool>) -> Result<Response> {
    let (member, token) = app.players.sign_up(name, password, bot.unwrap_or(false)).await?;
    Ok(JsonText::of(&Session { player: PrivatePlayer::new(app, &member, Standings::default()), token }).created())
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
#[utoipa::path(post, path = "/players", tag = "Players", request_body = SignUp,
    responses((status = 201, description = "The player, and their token", body = Session)))]
async fn sign_up(State(app): AppState, Body(new): Body<SignUp>) -> Result<Response> {
    // First, so that a stranger cannot learn which names are taken.
    app.config.admission.check_sign_up(new.code.as_deref())?;
    enrol(&app, new.name.as_deref(), new.password.as_deref(), new.bot).await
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
/// A player holds at most 20 tokens, and one more revokes the oldest. After 10 wrong passwords in a
/// minute, a name is `rate_limited` for the rest of it.
#[utoipa::path(post, path = "/sessions", tag = "Players", request_body = SignIn,
    responses((status = 201, description = "The player, and a new token", body = Session)))]
async fn sign_in(
    State(app): AppState,
    Extension(address): Extension<Address>,
    Body(given): Body<SignIn>,
) -> Result<Response> {
    let (member, token) = app.players.sign_in(&given.name, &given.password, address).await?;
    Ok(JsonText::of(&Session { player: PrivatePlayer::load(&app, &member).await?, token }).created())
}

/// Sign out
///
/// Revokes the token in use, and closes its sockets with 1008.
#[utoipa::path(delete, path = "/sessions/current", tag = "Players", security(("player" = [])),
    responses((status = 204, description = "The token is revoked")))]
async fn sign_out(State(app): AppState, me: SignedIn, bearer: Bearer) -> Result<StatusCode> {
    app.players.sign_out(me.id(), bearer.hash()?).await?;
    Ok(StatusCode::NO_CONTENT)
}
