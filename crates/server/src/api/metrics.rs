//! For Prometheus.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use prometheus_client::encoding::prometheus_text::CONTENT_TYPE;
use utoipa_axum::routes;

use super::extract::Bearer;
use super::{AppState, Routes};
use crate::Config;
use crate::error::{Code, Error, Result};
use crate::metrics::Levels;
use crate::peers::Others;
use crate::players::same_secret;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_metrics))
}

/// Read the server's metrics
///
/// Answers 404 on a server with neither a metrics token nor an admin token.
#[utoipa::path(
    get, path = "/metrics", tag = "Server", security(("metrics" = []), ("admin" = [])),
    responses((status = 200, description = "Prometheus's text format", body = String, content_type = "text/plain"))
)]
async fn get_metrics(State(app): AppState, bearer: Result<Bearer>) -> Result<impl IntoResponse> {
    check_reader(&app.config, bearer)?;
    let levels = Levels {
        connections: app.guard.connections.held(()) as usize,
        sockets: app.switchboard.open_lines(),
        rooms: app.hall.rooms_in_memory(),
        bot_games: app.guard.bot_games.held(()) as usize,
        queue_depth: app.matchmaker.here.depth(),
        nodes: app.peers.others().map_or(1, Others::listed),
        nodes_unheard: app.peers.others().map_or(0, Others::unheard),
        database_up: app.store.is_up(),
    };
    let text = app.metrics.render(&levels).map_err(|_| Error::interrupted())?;
    Ok(([(header::CONTENT_TYPE, CONTENT_TYPE), (header::CACHE_CONTROL, "no-store")], text))
}

/// Never asks the database, whose outage is what a scrape is there to report.
fn check_reader(config: &Config, bearer: Result<Bearer>) -> Result<()> {
    let accepted = [config.metrics_token(), config.admin_token()];
    if accepted.iter().all(Option::is_none) {
        return Err(Code::NotFound.because("this server shows no metrics; they need --metrics-token or --admin-token"));
    }
    match bearer?.0 {
        Some(offered) if accepted.into_iter().flatten().any(|token| same_secret(&offered, token)) => Ok(()),
        _ => Err(Code::Unauthorized.because("this needs the metrics token, as \"Authorization: Bearer TOKEN\"")),
    }
}
