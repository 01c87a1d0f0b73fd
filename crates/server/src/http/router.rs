//! Puts the routes behind the gate, and adds what every response gets.

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{Method, Uri};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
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

/// The whole service: `routes`, with the browser client and the reference's `pages` beside them. `unrouted` may
/// answer what none of those takes.
pub fn finish_router(
    routes: Router<ApiState>,
    pages: Router<ApiState>,
    unrouted: fn(&Method, &Uri) -> Option<Response>,
    state: ApiState,
) -> Router {
    let policy = Policy { access: Access::Open, rate: Rate::File, action: None, reshape: |response| response };
    routes
        .merge(web_pages().merge(pages).route_layer(from_fn_with_state((state.clone(), policy), admit)))
        .fallback(async move |method: Method, uri: Uri| unrouted(&method, &uri).ok_or_else(|| no_such_route(&uri)))
        .method_not_allowed_fallback(no_such_method)
        // Outermost first. Each further call of `layer` would box the route again, and copy it for every request.
        .layer((
            from_fn_with_state(state.clone(), trace_and_meter),
            state.0.origins.layer(),
            CatchPanicLayer::custom(|_| Error::interrupted().into_response()),
        ))
        .with_state(state)
}

async fn trace_and_meter(State(state): State<ApiState>, request: Request, next: Next) -> Response {
    trace_request(&state.0.metrics, request, |request| attach_meter(&state.0, request, next)).await
}

fn no_such_route(uri: &Uri) -> Error {
    Code::NotFound.because(format!("there is no route {}; /docs lists them all", quoted(uri.path())))
}

pub async fn no_such_method(method: Method) -> Error {
    Code::MethodNotAllowed.because(format!("this route does not take {}", quoted(method.as_str())))
}
