//! The API's description, generated from the handlers, and the pages that show it.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::http::header;
use axum::routing::get;
use serde_json::json;
use utoipa::OpenApi;
use utoipa::openapi::security::{HttpAuthScheme, HttpBuilder, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{Content, Ref, RefOr, ResponseBuilder, Schema};
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::problem::Problem;
use super::route::{Access, Description, Route};
use super::state::ApiState;
use crate::wire::{ClientFrame, LeanFrame, ServerFrame};

/// Enumerations in replies, to which a later version may add values.
const OPEN_ENUMERATIONS: [&str; 10] = [
    "AbortReason",
    "Cause",
    "Channel",
    "ErrorCode",
    "Reason",
    "ResultCause",
    "Revocation",
    "Status",
    "TicketStatus",
    "Visibility",
];

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Boardhall",
        description = "Chess, Connect Four and tic-tac-toe over HTTP and WebSocket. A success reply, and any event, \
            means that the change is already on disk. Bodies are JSON whatever their `Content-Type`; `null` means \
            absent, and an unknown field is refused. Ignore fields, frame types and enumeration values that you do not know.",
        license(name = "MIT OR Apache-2.0", identifier = "MIT OR Apache-2.0"),
    ),
    components(schemas(Problem, ClientFrame, ServerFrame, LeanFrame))
)]
struct Preface;

/// The OpenAPI description of these routes, as YAML.
pub fn describe(routes: Vec<Route>) -> String {
    let mut api = Preface::openapi();
    api.info.contact = None;
    routes.into_iter().for_each(|route| add_route(&mut api, route));
    let components = api.components.get_or_insert_default();
    let problem = ResponseBuilder::new()
        .description("A refusal, with a stable `code`")
        .content("application/problem+json", Content::new(Some(Ref::from_schema_name("Problem"))))
        .build();
    components.responses.insert("Problem".to_owned(), problem.into());
    for (name, description) in [
        ("player", "A player's token"),
        ("admin", "The server's --admin-token"),
        ("metrics", "The server's --metrics-token"),
    ] {
        let bearer = HttpBuilder::new().scheme(HttpAuthScheme::Bearer).description(Some(description)).build();
        components.add_security_scheme(name, SecurityScheme::Http(bearer));
    }
    for name in OPEN_ENUMERATIONS {
        if let Some(RefOr::T(Schema::Object(schema))) = components.schemas.get_mut(name) {
            let known = json!(schema.enum_values.take());
            schema.extensions.get_or_insert_default().insert("x-extensible-enum".to_owned(), known);
        }
    }
    // YAML 1.1, which many tools still read, takes a bare `off` for false.
    api.to_yaml().expect("the description is plain data").replace("- off\n", "- 'off'\n")
}

fn add_route(api: &mut utoipa::openapi::OpenApi, route: Route) {
    let Some(Description { schemas, paths }) = route.description else { return };
    api.components.get_or_insert_default().schemas.extend(schemas);
    let schemes: &[&str] = match route.policy.access {
        Access::Open | Access::Reader => &[],
        Access::Player => &["player"],
        Access::Admin => &["admin"],
        Access::Metrics => &["metrics", "admin"],
    };
    let security: Vec<_> = schemes.iter().map(|&name| SecurityRequirement::new(name, [""; 0])).collect();
    for mut item in paths.paths.into_values() {
        for operation in
            [&mut item.get, &mut item.post, &mut item.put, &mut item.patch, &mut item.delete].into_iter().flatten()
        {
            operation.security = (!security.is_empty()).then(|| security.clone());
            operation.responses.responses.insert("default".to_owned(), RefOr::Ref(Ref::from_response_name("Problem")));
        }
        api.paths.paths.entry(route.path.clone()).or_default().merge_operations(item);
    }
}

/// `/openapi.yaml`, which `yaml` makes when it is first asked for, and `/docs`.
pub fn reference_pages(yaml: fn() -> String) -> Router<ApiState> {
    let text = Arc::new(LazyLock::new(yaml));
    let yaml = move || std::future::ready(([(header::CONTENT_TYPE, "application/yaml")], (**text).clone()));
    // The default validator is a service on the internet.
    let docs = SwaggerUi::new("/docs").config(Config::from("/openapi.yaml").validator_url("none").use_base_layout());
    Router::new().route("/openapi.yaml", get(yaml)).merge(docs)
}
