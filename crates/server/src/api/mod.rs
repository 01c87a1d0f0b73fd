//! HTTP and WebSocket in, JSON out. Decisions are made elsewhere.

mod admin;
mod chat;
pub mod extract;
mod games;
mod gate;
mod health;
mod matches;
mod metrics;
mod openapi;
mod origins;
mod page;
mod pgn_export;
mod pgn_import;
mod play;
mod players;
mod queue;
mod ratings;
mod reply;
mod request_id;
mod server_info;
mod sessions;
mod socket;
mod tokens;
mod web;

use std::sync::Arc;

use axum::Router;
use axum::http::{Method, Uri};
use axum::response::IntoResponse;
use tower_http::catch_panic::CatchPanicLayer;
use utoipa_axum::router::OpenApiRouter;

pub use chat::chat_request;
pub use openapi::openapi_yaml;
pub use origins::Origins;
pub use reply::raw_refusal;

use crate::app::App;
use crate::error::{Code, Error, quoted};

type AppState = axum::extract::State<Arc<App>>;
type Routes = OpenApiRouter<Arc<App>>;

/// Each handler is registered once, for both the router and the OpenAPI description.
fn routes() -> Routes {
    let v1 = [
        games::routes(),
        pgn_import::routes(),
        server_info::routes(),
        sessions::routes(),
        players::routes(),
        tokens::routes(),
        ratings::routes(),
        matches::routes(),
        play::routes(),
        pgn_export::routes(),
        chat::routes(),
        queue::routes(),
        admin::routes(),
        socket::routes(),
    ];
    Routes::new()
        .nest("/api/v1", v1.into_iter().fold(Routes::new(), Routes::merge))
        .merge(health::routes())
        .merge(metrics::routes())
}

pub fn router(app: Arc<App>) -> Router {
    Router::from(routes())
        .merge(crate::lichess::routes())
        .route_layer(axum::middleware::from_fn_with_state(app.clone(), gate::admit))
        // A page is many files, which cost little and are not counted.
        .merge(openapi::pages())
        .merge(web::pages())
        .fallback(no_such_route)
        .method_not_allowed_fallback(no_such_method)
        .layer(CatchPanicLayer::custom(|_| Error::interrupted().into_response()))
        .layer(app.config.origins.layer())
        .layer(axum::middleware::from_fn_with_state(app.clone(), request_id::follow))
        .with_state(app)
}

async fn no_such_route(uri: Uri) -> Error {
    Code::NotFound.because(format!("there is no route {}; /docs lists them all", quoted(uri.path())))
}

pub async fn no_such_method(method: Method) -> Error {
    Code::MethodNotAllowed.because(format!("this route does not take {}", quoted(method.as_str())))
}
