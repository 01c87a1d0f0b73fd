//! Serves the descriptions, and the page that shows the API.

use std::future::ready;
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::http::header;
use axum::routing::{MethodRouter, get};
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::asyncapi::describe_socket;
use crate::http::state::ApiState;

/// `/openapi.yaml`, `/asyncapi.yaml` and `/docs`.
pub fn reference_pages(openapi: fn() -> String) -> Router<ApiState> {
    // The default validator is a service on the internet.
    let docs = SwaggerUi::new("/docs").config(Config::from("/openapi.yaml").validator_url("none").use_base_layout());
    Router::new().route("/openapi.yaml", serve(openapi)).route("/asyncapi.yaml", serve(describe_socket)).merge(docs)
}

/// The text is made when it is first asked for.
fn serve(yaml: fn() -> String) -> MethodRouter<ApiState> {
    let text = Arc::new(LazyLock::new(yaml));
    get(move || ready(([(header::CONTENT_TYPE, "application/yaml")], (**text).clone())))
}
