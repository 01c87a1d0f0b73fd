//! A player's own tokens: one for each device or program.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::extract::{Bearer, Body, Id, NoFields, Params, SignedIn};
use super::page::{self, Limit, Page, PageQuery};
use super::reply::JsonText;
use super::{AppState, Routes};
use crate::error::Result;
use crate::players::token_id;
use crate::store::{HeldToken, TokenHash};
use crate::wire::Time;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_tokens, issue_token)).routes(routes!(revoke_token))
}

#[derive(Serialize, ToSchema)]
struct Token {
    /// Names the token, and cannot be used in its place.
    id: Uuid,
    created_at: Time,
    /// Whether this request was made with it.
    current: bool,
}

impl Token {
    fn new(held: &HeldToken, in_use: &TokenHash) -> Self {
        Self { id: token_id(&held.hash), created_at: Time(held.created_at), current: held.hash == *in_use }
    }
}

#[derive(Serialize, ToSchema)]
struct IssuedToken {
    #[serde(flatten)]
    about: Token,
    /// Shown only once: the server keeps just its hash.
    token: String,
}

/// Issue a token
///
/// For a program that plays as you. It can do all that the token in use can. A player who already holds
/// 20 tokens is refused with `not_allowed`.
#[utoipa::path(post, path = "/me/tokens", tag = "Players", security(("player" = [])),
    responses((status = 201, description = "The new token", body = IssuedToken)))]
async fn issue_token(State(app): AppState, me: SignedIn, bearer: Bearer, _: Body<NoFields>) -> Result<Response> {
    let in_use = bearer.hash()?;
    let (held, token) = app.players.issue_token(me.id(), in_use).await?;
    Ok(JsonText::of(&IssuedToken { about: Token::new(&held, &in_use), token }).created())
}

/// List your tokens
///
/// Newest first, with those that signing up and signing in gave.
#[utoipa::path(get, path = "/me/tokens", tag = "Players", security(("player" = [])), params(PageQuery),
    responses((status = 200, description = "A page of tokens", body = Page<Token>)))]
async fn list_tokens(
    State(app): AppState,
    me: SignedIn,
    bearer: Bearer,
    Params(query): Params<PageQuery>,
) -> Result<JsonText> {
    let (limit, in_use) = (Limit::new(query.limit)?, bearer.hash()?);
    // A place in time rather than in the list, so that revoking between pages skips nothing.
    let place =
        |held: &HeldToken| u128::from(held.created_at.0.unsigned_abs()) << 64 | token_id(&held.hash).as_u128() >> 64;
    let before = page::cursor(query.cursor.as_deref())?.unwrap_or(u128::MAX);
    let mut held = app.store.tokens_of(me.id()).await?;
    held.retain(|held| place(held) < before);
    held.sort_by_key(|held| std::cmp::Reverse(place(held)));
    let next_cursor = limit.cut(&mut held, place);
    Ok(JsonText::of(&Page { items: held.iter().map(|held| Token::new(held, &in_use)).collect(), next_cursor }))
}

/// Revoke a token
///
/// Closes its sockets with 1008.
#[utoipa::path(delete, path = "/me/tokens/{id}", tag = "Players", security(("player" = [])),
    params(("id" = Uuid, Path)), responses((status = 204, description = "The token is revoked")))]
async fn revoke_token(State(app): AppState, me: SignedIn, Id(id): Id) -> Result<StatusCode> {
    app.players.revoke_token(me.id(), id).await?;
    Ok(StatusCode::NO_CONTENT)
}
