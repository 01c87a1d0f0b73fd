//! Who is asking.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::header;
use axum::http::request::Parts;

use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::players::{hash_token, same_secret};
use crate::record::{Account, PlayerId};
use crate::room::Viewer;
use crate::store::TokenHash;

/// Anyone. A token is optional unless the server is private, but a wrong one is refused rather than ignored.
#[derive(Clone)]
pub enum Caller {
    Anonymous,
    Player(Arc<Account>),
    Admin,
}

/// A player, by their token.
pub struct SignedIn(pub Arc<Account>);

/// The holder of the admin token.
pub struct Admin;

/// The token in the header, if there is one, not yet checked.
pub struct Bearer(pub Option<String>);

impl Bearer {
    pub fn hash(&self) -> Result<TokenHash> {
        self.0.as_deref().map(hash_token).ok_or_else(no_token)
    }
}

impl Caller {
    pub async fn with_token(app: &App, token: &str) -> Result<Self> {
        let token = token.trim();
        if app.config.admin_token().is_some_and(|admin| same_secret(token, admin)) {
            return Ok(Self::Admin);
        }
        app.players.authenticate(token).await.map(Self::Player)
    }

    pub fn viewer(&self) -> Viewer {
        match self {
            Self::Anonymous => Viewer::Anonymous,
            Self::Player(account) => Viewer::Player(account.persona.id),
            Self::Admin => Viewer::Admin,
        }
    }
}

impl SignedIn {
    pub fn id(&self) -> PlayerId {
        self.0.persona.id
    }
}

fn bearer_token(parts: &Parts) -> Result<Option<&str>> {
    let Some(value) = parts.headers.get(header::AUTHORIZATION) else { return Ok(None) };
    match value.to_str().ok().and_then(|value| value.trim().split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(Some(token.trim())),
        _ => Err(Code::Unauthorized.because("the Authorization header must be \"Bearer TOKEN\"")),
    }
}

fn no_token() -> Error {
    Code::Unauthorized.because("this needs a token, as \"Authorization: Bearer TOKEN\"")
}

impl<S: Sync> FromRequestParts<S> for Bearer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        Ok(Self(bearer_token(parts)?.map(str::to_owned)))
    }
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        if let Some(known) = parts.extensions.get::<Result<Self>>() {
            return known.clone();
        }
        match bearer_token(parts)? {
            Some(token) => Self::with_token(app, token).await,
            None if app.config.admission.private => Err(no_token()),
            None => Ok(Self::Anonymous),
        }
    }
}

impl FromRequestParts<Arc<App>> for SignedIn {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        match Caller::from_request_parts(parts, app).await? {
            Caller::Player(account) => Ok(Self(account)),
            Caller::Admin => Err(Code::Forbidden.because("the admin token is not a player's")),
            Caller::Anonymous => Err(no_token()),
        }
    }
}

impl FromRequestParts<Arc<App>> for Admin {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        if app.config.admin_token().is_none() {
            return Err(Code::NotFound.because("this server has no admin routes; they need --admin-token"));
        }
        match Caller::from_request_parts(parts, app).await? {
            Caller::Admin => Ok(Self),
            Caller::Player(_) => Err(Code::Forbidden.because("this needs the admin token")),
            Caller::Anonymous => Err(no_token()),
        }
    }
}
