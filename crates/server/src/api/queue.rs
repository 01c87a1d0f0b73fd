//! Finding an opponent.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::extract::{Body, ClockSettings, Id, Params, SignedIn, Wait};
use super::reply::JsonText;
use super::{AppState, Routes};
use crate::app::App;
use crate::error::{Code, Result};
use crate::matchmaking::{TicketView, Wish};
use crate::room::Setup;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(join_queue)).routes(routes!(get_ticket, leave_queue))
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

impl NewTicket {
    fn setup(&self, app: &App, seed: u64) -> Result<Setup> {
        let mut setup = Setup::new(&app.catalogue, &self.game, &self.options, seed)?;
        if setup.seat_count() != 2 {
            return Err(
                Code::InvalidOptions.because("the queue makes matches for two; create this one and share its id")
            );
        }
        setup.clock = self.clock.map(ClockSettings::check).transpose()?;
        setup.set_rated(self.rated.unwrap_or(setup.is_rateable()))?;
        Ok(setup)
    }
}

/// Wait for an opponent
///
/// Pairs you with the closest rating among tickets with equal settings; the gap allowed widens as
/// you wait. Asking again while waiting answers the same ticket. A ticket is cancelled after 60 s
/// with no socket open and no poll, and is forgotten when the server restarts.
#[utoipa::path(post, path = "/queue", tag = "Queue", security(("player" = [])), request_body = NewTicket,
    responses((status = 201, description = "The ticket, already matched if someone was waiting", body = TicketView)))]
async fn join_queue(State(app): AppState, SignedIn(me): SignedIn, Body(new): Body<NewTicket>) -> Result<Response> {
    // A fixed seed lets two wishes for a random start compare equal. Programs meet only each other.
    let settings = format!("{} {}", new.setup(&app, 0)?.fingerprint(), me.persona.bot).into();
    let wish = Wish {
        setup: new.setup(&app, rand::random())?,
        entrant: crate::capacity::entrant(&app, &me, None).await?,
        settings,
    };
    Ok(JsonText::of(&app.matchmaker.join(wish).await?).created())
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
#[utoipa::path(get, path = "/queue/{id}", tag = "Queue", security(("player" = [])), params(("id" = Uuid, Path), TicketQuery),
    responses((status = 200, description = "The ticket", body = TicketView)))]
async fn get_ticket(
    State(app): AppState,
    me: SignedIn,
    Id(id): Id,
    Params(query): Params<TicketQuery>,
) -> Result<JsonText> {
    Ok(JsonText::of(&app.matchmaker.poll(id, me.id(), query.wait.0).await?))
}

/// Leave the queue
///
/// `not_allowed` once the ticket is matched.
#[utoipa::path(delete, path = "/queue/{id}", tag = "Queue", security(("player" = [])), params(("id" = Uuid, Path)),
    responses((status = 204, description = "The ticket is cancelled")))]
async fn leave_queue(State(app): AppState, me: SignedIn, Id(id): Id) -> Result<StatusCode> {
    app.matchmaker.cancel(id, me.id()).await?;
    Ok(StatusCode::NO_CONTENT)
}
