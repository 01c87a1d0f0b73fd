//! What a client needs to know before it has a token.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::domain::{ChatMode, PHRASES, Registration, TournamentMakers};
use crate::http::json::Json;
use crate::http::route::{Access, Rate, Route};
use crate::http::server_info::{ServerInfo, ServerLimits};
use crate::http::state::Use;
use crate::services::Club;

pub(super) fn routes() -> Vec<Route> {
    vec![Route::new(routes!(get_server), Access::Open, Rate::Read)]
}

#[derive(Serialize, ToSchema)]
#[schema(as = ServerInfo)]
struct ServerView {
    version: &'static str,
    /// The club's.
    name: String,
    registration: Registration,
    chat: ChatMode,
    /// All that may be said when `chat` is `phrases`.
    phrases: Vec<&'static str>,
    /// Reading and watching need a token too.
    private: bool,
    #[schema(example = "glicko2")]
    rating_system: &'static str,
    tournaments: TournamentMakers,
    /// What the browser client calls its OpenID Connect sign-in; null if it offers none.
    oidc_name: Option<String>,
    limits: ServerLimits,
}

/// Describe the server
///
/// It needs no token, and ignores any that is sent.
#[utoipa::path(get, path = "/server", tag = "Server",
    responses((status = 200, description = "The server's version, modes and limits", body = ServerView)))]
async fn get_server(State(info): Use<ServerInfo>, State(club): Use<Club>) -> Json<ServerView> {
    let settings = club.live.get();
    Json(ServerView {
        version: env!("CARGO_PKG_VERSION"),
        name: settings.name.clone(),
        registration: settings.registration,
        chat: settings.chat,
        phrases: PHRASES.into(),
        private: settings.private,
        rating_system: info.rating_system,
        tournaments: settings.tournaments,
        oidc_name: info.oidc_name.clone(),
        limits: info.limits.clone(),
    })
}
