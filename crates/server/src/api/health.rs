//! For load balancers and orchestrators.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::reply::JsonText;
use super::{AppState, Routes};
use crate::error::{Code, Error, Result};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_liveness)).routes(routes!(get_readiness))
}

#[derive(Serialize, ToSchema)]
struct Health {
    status: &'static str,
}

const OK: Health = Health { status: "ok" };

/// Whether the process is alive
#[utoipa::path(get, path = "/healthz", tag = "Server", responses((status = 200, description = "It is", body = Health)))]
async fn get_liveness() -> JsonText {
    JsonText::of(&OK)
}

/// Whether the server can take moves
///
/// Answers 503 while the database is down, while the server is stopping, and on a node
/// that is cut off from the rest of its cluster.
#[utoipa::path(get, path = "/readyz", tag = "Server", responses((status = 200, description = "It can", body = Health)))]
async fn get_readiness(State(app): AppState) -> Result<JsonText> {
    if app.stopping.is_cancelled() {
        return Err(Error::shutting_down());
    }
    if app.peers.is_cut_off() {
        return Err(Code::Unavailable.because("this node cannot reach the others"));
    }
    app.store.check().await?;
    Ok(JsonText::of(&OK))
}
