//! The AsyncAPI description of the socket. Its schemas are the OpenAPI description's.

use serde_json::{Map, Value, json};

use super::schemas::{FRAME_UNIONS, reference, referent, walk};
use super::{openapi, to_yaml};
use crate::http::routes::API_PREFIX;

/// The AsyncAPI description of the WebSocket, as YAML.
pub fn describe_socket() -> String {
    let api = openapi::document(Vec::new());
    let all = &api["components"]["schemas"];
    let frames_of = |union: &str| all[union]["oneOf"].as_array().into_iter().flatten().filter_map(referent);
    let (mut messages, mut schemas) = (Map::new(), Map::new());
    for name in FRAME_UNIONS.into_iter().flat_map(|(union, _)| frames_of(union)) {
        let kind = &all[name]["properties"]["type"]["enum"][0];
        messages.insert(name.to_owned(), json!({"name": kind, "payload": reference(name)}));
        collect(name, all, &mut schemas);
    }
    schemas.sort_keys();
    // An operation's action is the server's.
    let operation = |action: &str, summary: &str, union| {
        let messages = frames_of(union).map(|name| json!({"$ref": format!("#/channels/socket/messages/{name}")}));
        json!({"action": action, "summary": summary, "channel": {"$ref": "#/channels/socket"}, "messages": messages.collect::<Value>()})
    };
    to_yaml(&json!({
        "asyncapi": "3.0.0",
        "info": {
            "title": "Boardhall's WebSocket",
            "version": api["info"]["version"],
            "description": "One socket carries any number of matches, one JSON object a text frame. Sign in with the \
                `Authorization` header or an `auth` frame. A frame with an `id` gets exactly one `ok` or `error`. Ignore \
                fields, frame types and enumeration values that you do not know.",
            "license": {"name": api["info"]["license"]["name"]},
        },
        "defaultContentType": "application/json",
        "servers": {"local": {"host": "127.0.0.1:8080", "protocol": "ws"}},
        "channels": {"socket": {
            "address": format!("{API_PREFIX}/ws"),
            "bindings": {"ws": {"method": "GET", "query": {"type": "object", "properties": {
                "lean": {"type": "boolean", "description": "Asks for lean mode."},
                "fields": {"type": "string", "description": "The optional fields of lean frames that are wanted, with commas between."},
            }}}},
            "messages": messages,
        }},
        "operations": {
            "receiveFrame": operation("receive", "What a client sends", "ClientFrame"),
            "sendFrame": operation("send", "What the server sends", "ServerFrame"),
            "sendLeanFrame": operation("send", "What it sends in lean mode, in place of `moved` and `updated`", "LeanFrame"),
        },
        "components": {"schemas": schemas},
    }))
}

/// Copies a schema, and all that it refers to.
fn collect(name: &str, all: &Value, found: &mut Map<String, Value>) {
    let mut schema = all[name].clone();
    if found.insert(name.to_owned(), schema.clone()).is_none() {
        walk(&mut schema, &mut |node| referent(node).into_iter().for_each(|name| collect(name, all, found)));
    }
}
