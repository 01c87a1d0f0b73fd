//! What every request to the API passes first: whose it is, and whether they have used too much.

use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequestParts, MatchedPath, Request, State};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use http_body_util::BodyExt;

use super::AppState;
use super::extract::Caller;
use crate::app::App;
use crate::error::{Error, Result};
use crate::limits::Address;
use crate::listener::Peer;

/// How a route is counted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A probe must not fail because its neighbours are busy.
    Probe,
    SignUp,
    /// Whether a move counts depends on whether it is legal, which only its room knows.
    Move,
    /// A long poll, a stream or an export. A socket takes its own hold, which outlives its request.
    Wait,
    Read,
    Command,
}

impl Kind {
    fn of(parts: &Parts) -> Self {
        let query = parts.uri.query().unwrap_or_default().as_bytes();
        match parts.extensions.get::<MatchedPath>().map_or("", MatchedPath::as_str) {
            "/healthz" | "/readyz" | "/metrics" => Self::Probe,
            "/api/v1/players" if parts.method == Method::POST => Self::SignUp,
            "/api/v1/matches/{id}/moves" | "/api/bot/game/{id}/move/{move}" => Self::Move,
            "/api/v1/matches/{id}/pgn"
            | "/api/v1/players/{player}/pgn"
            | "/api/stream/event"
            | "/api/bot/game/stream/{id}" => Self::Wait,
            _ if !parts.method.is_safe() => Self::Command,
            _ if form_urlencoded::parse(query).any(|(name, _)| name == "wait") => Self::Wait,
            _ => Self::Read,
        }
    }
}

pub async fn admit(State(app): AppState, request: Request, next: Next) -> Result<Response> {
    let (mut parts, body) = request.into_parts();
    let peer = parts.extensions.get::<Peer>().ok_or_else(Error::interrupted)?;
    let forwarded_for = parts.headers.get_all("x-forwarded-for").iter().map(|line| line.as_bytes());
    let address = app.config.proxies.client(peer.ip, forwarded_for);
    parts.extensions.insert(address);
    let kind = Kind::of(&parts);
    if app.config.limits.are_on() && kind != Kind::Probe {
        charge(&app, address, kind, &mut parts).await?;
    }
    let hold = (kind == Kind::Wait).then(|| app.guard.hold_wait(address)).transpose()?;
    let response = next.run(Request::from_parts(parts, body)).await;
    if kind == Kind::Probe && response.status() == StatusCode::UNAUTHORIZED {
        app.guard.requests.spend(address)?;
    }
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

async fn charge(app: &Arc<App>, address: Address, kind: Kind, parts: &mut Parts) -> Result<()> {
    let caller = Caller::from_request_parts(parts, app).await;
    let charged = match (&caller, kind) {
        (Ok(Caller::Admin), _) => Ok(()),
        (_, Kind::SignUp) => app.guard.sign_ups.spend(address),
        (Ok(Caller::Player(_)), Kind::Move) => Ok(()),
        (Ok(Caller::Player(account)), Kind::Read | Kind::Wait) => app.guard.reads.spend(account.persona.id),
        (Ok(Caller::Player(account)), _) => app.guard.commands.spend(account.persona.id),
        _ => app.guard.requests.spend(address),
    };
    // So that the handler need not look the token up again.
    parts.extensions.insert(caller);
    charged
}
