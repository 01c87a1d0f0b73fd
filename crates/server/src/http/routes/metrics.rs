//! For Prometheus.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use prometheus_client::encoding::prometheus_text::CONTENT_TYPE;
use utoipa_axum::routes;

use crate::domain::Result;
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::Monitoring;

pub(super) fn routes() -> Vec<Route> {
    vec![Route::new(routes!(get_metrics), Access::Metrics, Rate::Probe)]
}

/// Read the server's metrics
///
/// Answers 404 on a server with neither a metrics token nor an admin token.
#[utoipa::path(
    get, path = "/metrics", tag = "Server",
    responses((status = 200, description = "Prometheus's text format", body = String, content_type = "text/plain"))
)]
async fn get_metrics(State(monitoring): Use<Monitoring>) -> Result<impl IntoResponse> {
    Ok(([(header::CONTENT_TYPE, CONTENT_TYPE), (header::CACHE_CONTROL, "no-store")], monitoring.render_metrics()?))
}
