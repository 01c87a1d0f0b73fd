//! The OpenAPI description of the routes.

use serde_json::{Map, Value, json};
use utoipa::OpenApi;

use super::schemas::{self, reference};
use super::to_yaml;
use crate::http::problem::Problem;
use crate::http::route::{Access, Description, Route};
use crate::wire::{ClientFrame, LeanFrame, ServerFrame};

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
pub fn describe_routes(routes: Vec<Route>) -> String {
    to_yaml(&document(routes))
}

pub(super) fn document(routes: Vec<Route>) -> Value {
    let mut api = Preface::openapi();
    api.info.contact = None;
    let mut paths = Map::new();
    for route in routes {
        let Some(Description { schemas, paths: described }) = route.description else { continue };
        api.components.get_or_insert_default().schemas.extend(schemas);
        for item in described.paths.values().map(|item| json!(item)) {
            for (method, operation) in item.as_object().into_iter().flatten() {
                let operation = complete(operation.clone(), &route.path, route.policy.access);
                paths.entry(&route.path).or_insert_with(|| json!({}))[method] = operation;
            }
        }
    }
    paths.sort_keys();
    let mut document = json!(api);
    document["paths"] = paths.into();
    document["webhooks"] = json!({"event": {"post": webhook()}});
    let bearer = |description| json!({"type": "http", "scheme": "bearer", "description": description});
    let components = &mut document["components"];
    components["securitySchemes"] = json!({
        "admin": bearer("The server's --admin-token, or the token of a player who is an admin"),
                "metrics": bearer("The server's --metrics-token or --admin-token"),
                "organiser": bearer("The token of a player who is an organiser"),
        "player": bearer("A player's token"),
    });
    components["responses"] = json!({"Problem": {
        "description": "A refusal, with a stable `code`",
        "content": {"application/problem+json": {"schema": reference("Problem")}},
    }});
    components["parameters"] = json!({"IdempotencyKey": header(
        "Idempotency-Key",
        "Makes the request safe to repeat for 24 hours. Up to 255 characters. Without a token it lasts 10 minutes, and \
        needs at least 32 that nobody could guess.",
    )});
    schemas::simplify(&mut document);
    document
}

/// Adds what follows from a route's policy and its status.
fn complete(mut operation: Value, path: &str, access: Access) -> Value {
    match access {
        Access::Open | Access::Reader => {}
        Access::Player => operation["security"] = json!([{"player": []}]),
        Access::Member => operation["security"] = json!([{"player": []}, {"admin": []}]),
        Access::Staff => operation["security"] = json!([{"organiser": []}, {"admin": []}]),
        Access::Admin => operation["security"] = json!([{"admin": []}]),
        Access::Metrics => operation["security"] = json!([{"metrics": []}, {"admin": []}]),
    }
    operation["responses"]["default"] = json!({"$ref": "#/components/responses/Problem"});
    // An optional body is left out, not null. Given the choice of null, a generated client cannot leave it out.
    if let Some(schema) = operation.pointer_mut("/requestBody/content/application~1json/schema")
        && schema["oneOf"][1]["type"] == "null"
    {
        *schema = schema["oneOf"][0].take();
    }
    // Asking for a queue ticket is safe to repeat as it is.
    if operation["responses"].get("201").is_some() && !path.ends_with("/queue") {
        let mut parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
        parameters.push(json!({"$ref": "#/components/parameters/IdempotencyKey"}));
        operation["parameters"] = parameters.into();
        operation["responses"]["201"]["headers"] = json!({"Idempotent-Replayed": {
            "description": "`true` if an earlier request with this key made it",
            "schema": {"type": "string"},
        }});
    }
    operation
}

fn webhook() -> Value {
    json!({
        "tags": ["Events"],
        "summary": "An event, as it is posted to a webhook",
        "operationId": "receive_event",
        "parameters": [
            header("webhook-id", "The event's id, the same on every try"),
            header("webhook-timestamp", "When this try was made, in seconds since 1970"),
            header("webhook-signature", "`v1,` and the base64 HMAC-SHA256 of `id.timestamp.body` under the hook's secret"),
        ],
        "requestBody": {"required": true, "content": {"application/json": {"schema": reference("Event")}}},
        "responses": {"2XX": {"description": "It is delivered"}, "410": {"description": "The hook is disabled"}},
    })
}

fn header(name: &str, description: &str) -> Value {
    json!({"name": name, "in": "header", "description": description, "schema": {"type": "string"}})
}
