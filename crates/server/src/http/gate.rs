//! What every request passes before its handler: whose it is, whether they have used too much, and whether they may.

use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;

use super::extract::bearer_token;
use super::listener::ClientConnection;
use super::route::{Access, Policy, Rate};
use super::state::{ApiServices, ApiState};
use crate::domain::{Caller, Error, Result};
use crate::services::{Auth, Limiter};
use crate::support::ClientAddress;

pub(super) async fn admit(
    State((state, policy)): State<(ApiState, Policy)>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let ApiServices { auth, limiter, proxies, .. } = &*state.0;
    let (mut parts, body) = request.into_parts();
    let connection = parts.extensions.get::<ClientConnection>().ok_or_else(Error::interrupted)?;
    let forwarded_for = parts.headers.get_all("x-forwarded-for").iter().map(|line| line.as_bytes());
    let address = proxies.client(connection.ip, forwarded_for);
    parts.extensions.insert(address);

    let is_counted = limiter.is_enabled && policy.rate != Rate::Probe;
    let needs_caller = is_counted || !matches!(policy.access, Access::Open | Access::Metrics);
    let caller = if needs_caller { identify(auth, &parts).await } else { Ok(Caller::Anonymous) };
    if is_counted {
        charge(limiter, policy.rate, caller.as_ref().ok(), address)?;
    }
    let permit = waits(policy.rate, &parts).then(|| limiter.admit_wait(address)).transpose()?;

    let response = match authorise(auth, policy.access, caller, &parts) {
        Ok(caller) => {
            parts.extensions.insert(caller);
            next.run(Request::from_parts(parts, body)).await
        }
        Err(refusal) => refusal.into_response(),
    };
    if policy.rate == Rate::Probe && response.status() == StatusCode::UNAUTHORIZED {
        limiter.requests.spend(address)?;
    }
    let response = (policy.reshape)(response);
    Ok(match permit {
        // A stream waits for as long as its body lasts.
        Some(permit) if response.body().size_hint().exact().is_none() => response.map(|body| {
            Body::new(body.map_frame(move |frame| {
                let _ = &permit;
                frame
            }))
        }),
        _ => response,
    })
}

async fn identify(auth: &Auth, parts: &Parts) -> Result<Caller> {
    match bearer_token(&parts.headers)? {
        Some(token) => auth.identify(token).await,
        None if auth.is_private() => Err(Error::no_token()),
        None => Ok(Caller::Anonymous),
    }
}

fn charge(limiter: &Limiter, rate: Rate, caller: Option<&Caller>, address: ClientAddress) -> Result<()> {
    match (caller, rate) {
        (Some(Caller::Admin(_)), _) | (Some(Caller::Player(_)), Rate::Move) => Ok(()),
        (_, Rate::SignUp) => limiter.sign_ups.spend(address),
        (Some(Caller::Player(me)), Rate::Read | Rate::Poll | Rate::Stream) => limiter.reads.spend(me.id()),
        (Some(Caller::Player(me)), _) => limiter.commands.spend(me.id()),
        _ => limiter.requests.spend(address),
    }
}

fn waits(rate: Rate, parts: &Parts) -> bool {
    let query = parts.uri.query().unwrap_or_default().as_bytes();
    rate == Rate::Stream || (rate == Rate::Poll && form_urlencoded::parse(query).any(|(name, _)| name == "wait"))
}

/// Returns the caller as the handler is to see them.
fn authorise(auth: &Auth, access: Access, caller: Result<Caller>, parts: &Parts) -> Result<Caller> {
    match access {
        Access::Open => Ok(Caller::Anonymous),
        Access::Metrics => auth.check_metrics_reader(bearer_token(&parts.headers)).map(|()| Caller::Anonymous),
        Access::Reader => caller,
        Access::Player => caller.and_then(|caller| caller.player().map(drop).map(|()| caller)),
        Access::Admin => auth.require_admin_routes().and(caller)?.admin().map(Caller::Admin),
    }
}
