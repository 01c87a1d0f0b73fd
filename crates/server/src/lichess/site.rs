//! The server's own address, for the links in replies.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::header;
use axum::http::request::Parts;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::domain::MatchId;
use crate::http::ApiState;

/// `--public-url`, or else the address that the client used.
#[derive(Clone)]
pub struct Site(Arc<str>);

impl FromRequestParts<ApiState> for Site {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, state: &ApiState) -> Result<Self, Infallible> {
        let addresses = &state.0.addresses;
        let used = || Some(format!("{}://{}", addresses.scheme, request.headers.get(header::HOST)?.to_str().ok()?));
        Ok(Self(addresses.public_url.clone().or_else(used).unwrap_or_else(|| addresses.local()).into()))
    }
}

impl Site {
    pub fn match_page(&self, id: MatchId) -> String {
        format!("{}/m/{id}", self.0)
    }

    pub fn player_page(&self, name: &str) -> String {
        format!("{}/p/{}", self.0, utf8_percent_encode(name, NON_ALPHANUMERIC))
    }
}
