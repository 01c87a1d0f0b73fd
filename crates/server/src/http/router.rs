//! Puts the routes behind the gate, and adds what every response gets.

use axum::Router;
use axum::http::{Method, Uri};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use tower_http::catch_panic::CatchPanicLayer;

use super::gate::admit;
use super::metering::attach_meter;
use super::request_id::trace_request;
use super::route::{Access, Policy, Rate, Route};
use super::state::ApiState;
use super::web::web_pages;
use crate::domain::{Code, Error, quoted};

/// A router for these routes, each behind the gate.
pub fn mount(routes: Vec<Route>, state: &ApiState) -> Router<ApiState> {
    routes.into_iter().fold(Router::new(), |router, route| {
        router.route(&route.path, route.handler.layer(from_fn_with_state((state.clone(), route.policy), admit)))
    })
}

/// The whole service: `routes`, with the browser client and the reference's `pages` beside them.
pub fn finish_router(routes: Router<ApiState>, pages: Router<ApiState>, state: ApiState) -> Router {
    let policy = Policy { access: Access::Open, rate: Rate::File, reshape: |response| response };
    routes
        .merge(web_pages().merge(pages).route_layer(from_fn_with_state((state.clone(), policy), admit)))
        .fallback(no_such_route)
        .method_not_allowed_fallback(no_such_method)
        .layer(CatchPanicLayer::custom(|_| Error::interrupted().into_response()))
        .layer(state.0.origins.layer())
        .layer(from_fn_with_state(state.clone(), attach_meter))
        .layer(from_fn_with_state(state.0.metrics.clone(), trace_request))
        .with_state(state)
}

async fn no_such_route(uri: Uri) -> Error {
    Code::NotFound.because(format!("there is no route {}; /docs lists them all", quoted(uri.path())))
}

pub async fn no_such_method(method: Method) -> Error {
    Code::MethodNotAllowed.because(format!("this route does not take {}", quoted(method.as_str())))
}
