//! Finding an opponent.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::domain::{Result, SignedIn};
use crate::http::extract::{Body, ClockSettings, Id, Params, Wait};
use crate::http::json::Json;
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{Matchmaking, TicketSettings};
use crate::wire::TicketView;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(join_queue), Access::Player, Rate::Command),
        Route::new(routes!(get_ticket), Access::Player, Rate::Poll),
        Route::new(routes!(leave_queue), Access::Player, Rate::Command),
        Route::new(routes!(leave_every_queue), Access::Player, Rate::Command),
    ]
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"game": "chess"}))]
struct NewTicket {
    game: String,
    /// The game's own options.
    #[serde(default)]
    #[schema(value_type = Option<Object>)]
    options: Value,
    /// Absent for an untimed match.
    clock: Option<ClockSettings>,
    /// True by default, where the settings allow.
    rated: Option<bool>,
}

/// Wait for an opponent
///
/// Pairs you with the closest rating among tickets with equal settings; the gap allowed widens as
/// you wait. Asking again while waiting answers the same ticket. A ticket is cancelled after 60 s
/// with no socket open and no poll, and is forgotten when the server restarts.
#[utoipa::path(post, path = "/queue", tag = "Queue", request_body = NewTicket,
    responses((status = 201, description = "The ticket, already matched if someone was waiting", body = TicketView)))]
async fn join_queue(
    State(matchmaking): Use<Matchmaking>,
    me: SignedIn,
    Body(new): Body<NewTicket>,
) -> Result<impl IntoResponse> {
    let wanted =
        TicketSettings { game: new.game, options: new.options, clock: new.clock.map(Into::into), rated: new.rated };
    Ok((StatusCode::CREATED, Json(matchmaking.join(&me, &wanted).await?)))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct TicketQuery {
    /// The longest wait for a change, in seconds, up to 50.
    #[serde(default)]
    #[param(value_type = Option<f64>, minimum = 0)]
    wait: Wait,
}

/// Get a ticket, or wait for it to change
#[utoipa::path(get, path = "/queue/{id}", tag = "Queue", params(("id" = Uuid, Path), TicketQuery),
    responses((status = 200, description = "The ticket", body = TicketView)))]
async fn get_ticket(
    State(matchmaking): Use<Matchmaking>,
    me: SignedIn,
    Id(id): Id,
    Params(query): Params<TicketQuery>,
) -> Result<Json<TicketView>> {
    matchmaking.poll(&me, id, query.wait.0).await.map(Json)
}

/// Leave the queue
///
/// `not_allowed` once the ticket is matched.
#[utoipa::path(delete, path = "/queue/{id}", tag = "Queue", params(("id" = Uuid, Path)),
    responses((status = 204, description = "The ticket is cancelled")))]
async fn leave_queue(State(matchmaking): Use<Matchmaking>, me: SignedIn, Id(id): Id) -> Result<StatusCode> {
    matchmaking.cancel(&me, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Leave every queue
///
/// For a client that does not know its ticket, as when the reply was lost. A pairing that came first stands.
#[utoipa::path(delete, path = "/queue", tag = "Queue", responses((status = 204, description = "You hold no waiting ticket")))]
async fn leave_every_queue(State(matchmaking): Use<Matchmaking>, me: SignedIn) -> Result<StatusCode> {
    matchmaking.cancel_all(&me).await?;
    Ok(StatusCode::NO_CONTENT)
}
