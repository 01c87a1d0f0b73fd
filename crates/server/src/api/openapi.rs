//! The API's description, generated from the handlers, and the pages that show it.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::http::header;
use axum::routing::get;
use serde_json::json;
use utoipa::OpenApi;
use utoipa::openapi::security::{HttpAuthScheme, HttpBuilder, SecurityScheme};
use utoipa::openapi::{Content, Ref, RefOr, ResponseBuilder, Schema};
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::reply::Problem;
use super::socket::ClientFrame;
use crate::app::App;
use crate::wire::ServerFrame;

/// Enumerations in replies, to which a later version may add values.
const OPEN_ENUMERATIONS: [&str; 8] =
    ["AbortReason", "Cause", "Channel", "ErrorCode", "Reason", "Status", "TicketStatus", "Visibility"];

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Boardhall",
        description = "Chess, Connect Four and tic-tac-toe over HTTP and WebSocket. A success reply, and any event, \
            means that the change is already on disk. Bodies are JSON whatever their `Content-Type`; `null` means \
            absent, and an unknown field is refused. Ignore fields, frame types and enumeration values that you do not know.",
        license(name = "MIT OR Apache-2.0", identifier = "MIT OR Apache-2.0"),
    ),
    components(schemas(Problem, ClientFrame, ServerFrame))
)]
struct Preface;

/// The OpenAPI description of the whole API, as served at `/openapi.yaml`.
pub fn openapi_yaml() -> String {
    let mut api = Preface::openapi().merge_from(super::routes().into_openapi());
    api.info.contact = None;
    describe_errors(&mut api);
    let components = api.components.get_or_insert_default();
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

fn describe_errors(api: &mut utoipa::openapi::OpenApi) {
    let problem = ResponseBuilder::new()
        .description("A refusal, with a stable `code`")
        .content("application/problem+json", Content::new(Some(Ref::from_schema_name("Problem"))))
        .build();
    api.components.get_or_insert_default().responses.insert("Problem".to_owned(), problem.into());
    for path in api.paths.paths.values_mut() {
        for operation in
            [&mut path.get, &mut path.post, &mut path.put, &mut path.patch, &mut path.delete].into_iter().flatten()
        {
            operation.responses.responses.insert("default".to_owned(), RefOr::Ref(Ref::from_response_name("Problem")));
        }
    }
}

pub fn pages() -> Router<Arc<App>> {
    static YAML: LazyLock<String> = LazyLock::new(openapi_yaml);
    let yaml = async || ([(header::CONTENT_TYPE, "application/yaml")], YAML.as_str());
    // The default validator is a service on the internet.
    let docs = SwaggerUi::new("/docs").config(Config::from("/openapi.yaml").validator_url("none").use_base_layout());
    Router::new().route("/openapi.yaml", get(yaml)).merge(docs)
}
