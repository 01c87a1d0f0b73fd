//! What an engine says of a finished match, or of one position.

use axum::extract::{Extension, State};
use axum::http::HeaderMap;
use axum::response::Response;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::games::AnalysisRequest;
use crate::domain::{Result, Viewer};
use crate::http::download::download_pgn;
use crate::http::extract::{Body, Id, Params, Segments, Wait};
use crate::http::json::Json;
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{Evaluations, Reviews};
use crate::support::ClientAddress;
use crate::wire::{EvaluationView, ReviewView};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(request_review), Access::Member, Rate::Command),
        Route::new(routes!(get_review), Access::Reader, Rate::Poll),
        Route::new(routes!(export_review), Access::Reader, Rate::Stream),
        Route::new(routes!(evaluate), Access::Member, Rate::Command),
    ]
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct WaitQuery {
    /// The longest wait in seconds, up to 50, for the review to be done or to fail.
    #[serde(default)]
    #[param(value_type = Option<f64>, minimum = 0)]
    wait: Wait,
}

/// Ask for a finished match's review
///
/// Asking again starts nothing new, so it is safe to repeat. A full queue is `unavailable`.
#[utoipa::path(post, path = "/matches/{id}/review", tag = "Reviews", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The review, as far as it has got", body = ReviewView)))]
async fn request_review(State(reviews): Use<Reviews>, viewer: Viewer, Id(id): Id) -> Result<Json<ReviewView>> {
    reviews.request(viewer, id).await.map(Json)
}

/// Get a match's review, or wait for it
#[utoipa::path(get, path = "/matches/{id}/review", tag = "Reviews", params(("id" = Uuid, Path), WaitQuery),
    responses((status = 200, description = "The review, as far as it has got", body = ReviewView)))]
async fn get_review(
    State(reviews): Use<Reviews>,
    Id(id): Id,
    Params(query): Params<WaitQuery>,
) -> Result<Json<ReviewView>> {
    reviews.poll(id, query.wait.0).await.map(Json)
}

/// Get a reviewed match of chess as annotated PGN
#[utoipa::path(get, path = "/matches/{id}/review/pgn", tag = "Reviews", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The game", content((String = "application/x-chess-pgn"), (String = "text/plain")))))]
async fn export_review(State(reviews): Use<Reviews>, request: HeaderMap, Id(id): Id) -> Result<Response> {
    Ok(download_pgn(format!("{id}-review"), &request, reviews.pgn(id).await?))
}

/// Evaluate a position
///
/// Nothing is stored. It is `not_allowed` while you are playing a rated match of this game.
#[utoipa::path(post, path = "/games/{game}/evaluation", tag = "Reviews", params(("game" = String, Path, example = "chess")),
    request_body = AnalysisRequest, responses((status = 200, description = "How the last position stands", body = EvaluationView)))]
async fn evaluate(
    State(evaluations): Use<Evaluations>,
    Extension(address): Extension<ClientAddress>,
    viewer: Viewer,
    Segments(game): Segments<String>,
    Body(asked): Body<AnalysisRequest>,
) -> Result<Json<EvaluationView>> {
    evaluations.evaluate(viewer, address, &game, &asked.options, asked.moves.unwrap_or_default().0).await.map(Json)
}
