//! What a client needs to know before it has a token.

use std::sync::Arc;

use axum::extract::State;
use utoipa_axum::routes;

use crate::http::json::Json;
use crate::http::route::{Access, Rate, Route};
use crate::http::server_info::ServerInfo;
use crate::http::state::Use;

pub(super) fn routes() -> Vec<Route> {
    vec![Route::new(routes!(get_server), Access::Open, Rate::Read)]
}

/// Describe the server
///
/// It needs no token, and ignores any that is sent.
#[utoipa::path(get, path = "/server", tag = "Server",
    responses((status = 200, description = "The server's version, modes and limits", body = ServerInfo)))]
async fn get_server(State(info): Use<ServerInfo>) -> Json<Arc<ServerInfo>> {
    Json(info)
}
