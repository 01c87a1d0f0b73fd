//! For load balancers and orchestrators.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::domain::Result;
use crate::http::json::Json;
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::Monitoring;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(get_liveness), Access::Open, Rate::Probe),
        Route::new(routes!(get_readiness), Access::Open, Rate::Probe),
    ]
}

#[derive(Serialize, ToSchema)]
struct Health {
    status: &'static str,
}

const OK: Health = Health { status: "ok" };

/// Whether the process is alive
#[utoipa::path(get, path = "/healthz", tag = "Server", responses((status = 200, description = "It is", body = Health)))]
async fn get_liveness() -> Json<Health> {
    Json(OK)
}

/// Whether the server can take moves
///
/// Answers 503 while the database is down, while the server is stopping, and on a node
/// that is cut off from the rest of its cluster.
#[utoipa::path(get, path = "/readyz", tag = "Server", responses((status = 200, description = "It can", body = Health)))]
async fn get_readiness(State(monitoring): Use<Monitoring>) -> Result<Json<Health>> {
    monitoring.check_ready().await.map(|()| Json(OK))
}
