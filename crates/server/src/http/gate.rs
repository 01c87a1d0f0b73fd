//! What every request passes before its handler: whose it is, whether they have used too much, and whether they may.

use axum::body::HttpBody;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::audit::run_audited;
use super::extract::bearer_token;
use super::metering::{Metered, meter_reply, meter_stream};
use super::route::{Access, Policy, Rate};
use super::state::{ApiServices, ApiState};
use crate::domain::{Caller, Code, Error, Result};
use crate::services::{Auth, Limiter};
use crate::support::{ClientAddress, LARGE_BYTES, Meter, Turn};

pub(super) async fn admit(State((state, policy)): State<(ApiState, Policy)>, request: Request, next: Next) -> Response {
    let mut response = (policy.reshape)(pass(&state.0, &policy, request, next).await.into_response());
    response.extensions_mut().insert(Metered);
    response
}

async fn pass(services: &ApiServices, policy: &Policy, request: Request, next: Next) -> Result<Response> {
    let ApiServices { auth, limiter, .. } = services;
    let (mut parts, body) = request.into_parts();
    let meter = parts.extensions.get::<Meter>().ok_or_else(Error::interrupted)?.clone();
    let (address, waits, is_read) = (meter.address(), waits(policy.rate, &parts), parts.method.is_safe());
    let mut turn = take_turn(&meter, policy.rate).await;
    let is_counted = limiter.is_enabled && !matches!(policy.rate, Rate::Probe | Rate::File);
    let needs_caller = is_counted || !matches!(policy.access, Access::Open | Access::Metrics);
    let caller = if needs_caller { identify(auth, &parts).await } else { Ok(Caller::Anonymous) };
    if is_counted {
        charge(limiter, policy.rate, caller.as_ref().ok(), address)?;
    }
    let permit = waits.then(|| limiter.admit_wait(address)).transpose()?;
    // Only a read keeps its place. Anything else may wait for a commit, a change or its own client.
    turn.take_if(|_| !is_read || waits || !body.is_end_stream());
    let response = match authorise(auth, policy.access, caller, &parts).await {
        Ok(caller) => {
            let audited = policy.action.clone().and_then(|action| Some((caller.staff().ok()?, action)));
            let is_stranger = policy.access == Access::Reader && matches!(caller, Caller::Anonymous);
            parts.extensions.insert(caller);
            let request = Request::from_parts(parts, body);
            let response = match audited {
                Some((staff, action)) => run_audited(services.audit.clone(), staff, action, request, next).await,
                None => next.run(request).await,
            };
            // The server may have become private while a poll waited.
            if waits && is_stranger && auth.is_private() { Error::no_token().into_response() } else { response }
        }
        Err(refusal) => refusal.into_response(),
    };
    if policy.rate == Rate::Probe && response.status() == StatusCode::UNAUTHORIZED {
        limiter.requests.spend(address)?;
    }
    let size = response.body().size_hint().exact();
    if size.is_none() && policy.rate != Rate::File {
        return Ok(response.map(|body| meter_stream(body, meter, permit)));
    }
    let response = meter_reply(response, &meter).await.unwrap_or_else(|refusal| {
        // A 4xx would say that nothing has changed.
        if is_read { refusal } else { Code::Unavailable.because(refusal.detail) }.into_response()
    });
    // A move is never held up by its address's downloads, but a long reply to it is.
    if policy.rate == Rate::Move && size > Some(LARGE_BYTES as u64) {
        meter.turn().await;
    }
    Ok(response)
}

async fn take_turn(meter: &Meter, rate: Rate) -> Option<Turn> {
    match rate {
        Rate::Move => meter.wait_to_move().await,
        Rate::Probe => meter.wait_without_turn().await,
        _ => return meter.turn().await,
    }
    None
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
        (Some(Caller::Player(_)), Rate::Move) => Ok(()),
        (Some(caller), _) if caller.admin().is_ok() => Ok(()),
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
async fn authorise(auth: &Auth, access: Access, caller: Result<Caller>, parts: &Parts) -> Result<Caller> {
    match access {
        Access::Open => Ok(Caller::Anonymous),
        Access::Metrics => auth.check_metrics_reader(bearer_token(&parts.headers)).map(|()| Caller::Anonymous),
        Access::Reader => caller,
        Access::Player => caller.and_then(|caller| caller.player().map(drop).map(|()| caller)),
        Access::Member => caller
            .and_then(|caller| if matches!(caller, Caller::Anonymous) { Err(Error::no_token()) } else { Ok(caller) }),
        Access::Staff | Access::Admin => {
            auth.require_admin_routes(caller.as_ref().ok()).await?;
            let caller = caller?;
            if access == Access::Admin { caller.admin().map(drop) } else { caller.staff().map(drop) }.map(|()| caller)
        }
    }
}
