//! A player's own tokens: one for each device or program.

use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::domain::{Made, Result, SignedIn};
use crate::http::extract::{Id, Keyed, Params};
use crate::http::json::{Created, Json};
use crate::http::page::{Page, PageLimit, PageQuery, parse_cursor};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::Accounts;
use crate::store::HeldToken;
use crate::wire::Time;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(list_tokens), Access::Player, Rate::Read),
        Route::new(routes!(issue_token), Access::Player, Rate::Command),
        Route::new(routes!(revoke_token), Access::Player, Rate::Command),
    ]
}

#[derive(Serialize, ToSchema)]
struct Token {
    /// Names the token, and cannot be used in its place.
    id: Uuid,
    created_at: Time,
    /// Null for a token that lasts until it is revoked.
    expires_at: Option<Time>,
    /// Null for a token that signing up or in gave; empty for one that was issued without a label.
    label: Option<String>,
    /// Whether this request was made with it.
    current: bool,
}

impl Token {
    fn new(held: &HeldToken, current: bool) -> Self {
        Self {
            id: held.id(),
            expires_at: held.expires_at.map(Time),
            created_at: Time(held.created_at),
            label: held.label.clone(),
            current,
        }
    }
}

#[derive(Serialize, ToSchema)]
struct IssuedToken {
    #[serde(flatten)]
    about: Token,
    /// Shown only once: the server keeps just its hash.
    token: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TokenRequest {
    /// Up to 60 characters, to tell it from the others.
    label: Option<String>,
}

/// Issue a token
///
/// For a program that plays as you. It can do all that the token in use can, and expires with it. A player who
/// already holds 20 tokens is refused with `not_allowed`.
#[utoipa::path(post, path = "/me/tokens", tag = "Players", request_body = Option<TokenRequest>,
    responses((status = 201, description = "The new token", body = IssuedToken)))]
async fn issue_token(
    State(accounts): Use<Accounts>,
    me: SignedIn,
    Keyed(new, key): Keyed<TokenRequest>,
) -> Result<Created<IssuedToken>> {
    let Made { value: (held, token), is_repeat } =
        accounts.issue_token(&me, &new.label.unwrap_or_default(), key).await?;
    Ok(Created(Made { value: IssuedToken { about: Token::new(&held, false), token }, is_repeat }))
}

/// List your tokens
///
/// Newest first, with those that signing up and signing in gave.
#[utoipa::path(get, path = "/me/tokens", tag = "Players", params(PageQuery),
    responses((status = 200, description = "A page of tokens", body = Page<Token>)))]
async fn list_tokens(
    State(accounts): Use<Accounts>,
    me: SignedIn,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<Token>>> {
    let limit = PageLimit::new(query.limit)?;
    // A place in time rather than in the list, so that revoking between pages skips nothing.
    let place = |held: &HeldToken| u128::from(held.created_at.0.unsigned_abs()) << 64 | held.id().as_u128() >> 64;
    let before = parse_cursor(query.cursor.as_deref())?.unwrap_or(u128::MAX);
    let mut held = accounts.tokens(&me).await?;
    let current = held.iter().find(|held| held.hash == me.token).map(HeldToken::id);
    held.retain(|held| place(held) < before);
    held.sort_by_key(|held| std::cmp::Reverse(place(held)));
    held.dedup_by_key(|held| held.id());
    let next_cursor = limit.cut(&mut held, place);
    Ok(Json(Page {
        items: held.iter().map(|held| Token::new(held, Some(held.id()) == current)).collect(),
        next_cursor,
    }))
}

/// Revoke a token
///
/// Closes its sockets with 1008.
#[utoipa::path(delete, path = "/me/tokens/{id}", tag = "Players",
    params(("id" = Uuid, Path)), responses((status = 204, description = "The token is revoked")))]
async fn revoke_token(State(accounts): Use<Accounts>, me: SignedIn, Id(id): Id) -> Result<StatusCode> {
    accounts.revoke_token(&me, id).await?;
    Ok(StatusCode::NO_CONTENT)
}
