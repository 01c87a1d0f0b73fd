//! Gathers the routes of the HTTP API, the socket and the Lichess adapter.

use axum::Router;

use crate::http::{
    ApiState, Route, api_routes, challenge_route, describe_routes, finish_router, mount, reference_pages,
};
use crate::lichess::{lichess_fallback, lichess_router};
use crate::ws::socket_route;

fn described_routes() -> Vec<Route> {
    api_routes().into_iter().chain([socket_route()]).collect()
}

/// The OpenAPI description of the whole API, as served at `/openapi.yaml`.
pub fn openapi_yaml() -> String {
    describe_routes(described_routes())
}

pub(super) fn router(state: ApiState) -> Router {
    let routes = mount(described_routes().into_iter().chain([challenge_route()]).collect(), &state)
        .merge(lichess_router(&state));
    finish_router(routes, reference_pages(openapi_yaml), lichess_fallback, state)
}
