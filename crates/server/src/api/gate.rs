//! What every request to the API passes first: whose it is, and whether they have used too much.

use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequestParts, Request, State};
use axum::http::Method;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::Response;
use http_body_util::BodyExt;

use super::AppState;
use super::extract::{Bearer, Caller};
use crate::app::App;
use crate::error::{Error, Result};
use crate::limits::Address;
use crate::listener::Peer;

/// A probe must not fail because its neighbours are busy.
const FREE: [&str; 3] = ["/healthz", "/readyz", "/metrics"];

pub async fn admit(State(app): AppState, request: Request, next: Next) -> Result<Response> {
    let (mut parts, body) = request.into_parts();
    let peer = parts.extensions.get::<Peer>().ok_or_else(Error::interrupted)?;
    let forwarded_for = parts.headers.get_all("x-forwarded-for").iter().map(|line| line.as_bytes());
    let address = app.config.proxies.client(peer.ip, forwarded_for);
    parts.extensions.insert(address);
    if app.config.limits.are_on() && !FREE.contains(&parts.uri.path()) {
        charge(&app, address, &mut parts).await?;
    }
    let hold = may_wait(&parts).then(|| app.guard.hold_wait(address)).transpose()?;
    let response = next.run(Request::from_parts(parts, body)).await;
    Ok(match hold {
        // A stream waits for as long as its body lasts.
        Some(hold) if response.body().size_hint().exact().is_none() => response.map(|body| {
            Body::new(body.map_frame(move |frame| {
                let _ = &hold;
                frame
            }))
        }),
        _ => response,
    })
}

async fn charge(app: &Arc<App>, address: Address, parts: &mut Parts) -> Result<()> {
    let caller = match Bearer::from_request_parts(parts, app).await {
        Ok(Bearer(Some(token))) => Caller::with_token(app, &token).await.unwrap_or(Caller::Anonymous),
        _ => Caller::Anonymous,
    };
    let path = parts.uri.path();
    match caller {
        Caller::Admin => Ok(()),
        _ if parts.method == Method::POST && path == "/api/v1/players" => app.guard.sign_ups.spend(address),
        // Whether a move counts depends on whether it is legal, which only its room knows.
        Caller::Player(_) if parts.method.is_safe() || path.ends_with("/moves") || path.contains("/move/") => Ok(()),
        Caller::Player(account) => app.guard.commands.spend(account.persona.id),
        Caller::Anonymous => app.guard.requests.spend(address),
    }
}

/// Long polls, streams and exports. A socket takes its own hold, which outlives its request.
fn may_wait(parts: &Parts) -> bool {
    let path = parts.uri.path();
    parts.method.is_safe()
        && (form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes()).any(|(name, _)| name == "wait")
            || path.contains("/stream/")
            || path.ends_with("/pgn"))
}
