//! Serves the descriptions, and the page that shows the API.

use std::future::ready;
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::asyncapi::describe_socket;
use crate::http::server_info::Addresses;
use crate::http::state::{ApiState, Use};

/// `/openapi.yaml`, `/asyncapi.yaml` and `/docs`.
pub fn reference_pages(openapi: fn() -> String) -> Router<ApiState> {
    // The default validator is a service on the internet.
    let docs = SwaggerUi::new("/docs").config(Config::from("../openapi.yaml").validator_url("none").use_base_layout());
    // Each text is made when it is first asked for.
    let (openapi, asyncapi) = (Arc::new(LazyLock::new(openapi)), Arc::new(LazyLock::new(describe_socket)));
    let openapi = move |State(addresses): Use<Addresses>| {
        let servers = (!addresses.prefix.is_empty()).then(|| format!("servers:\n- url: {}\n", addresses.prefix));
        ready(yaml(format!("{}{}", **openapi, servers.unwrap_or_default())))
    };
    let asyncapi = move || ready(yaml((**asyncapi).clone()));
    Router::new().route("/openapi.yaml", get(openapi)).route("/asyncapi.yaml", get(asyncapi)).merge(docs)
}

fn yaml(text: String) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/yaml")], text)
}
